//! A dict or a list that later statements fill in: `graph['A'] = [...]`, `edges.append(...)`.

use std::collections::HashMap;

use crate::syntax::python::{DictEntries, PyValue};

pub struct Data {
    pub literal: PyValue,
    /// Where each key of the dict is. It is made at the first change, as most values never have one.
    places: HashMap<PyValue, usize>,
}

impl Data {
    pub fn new(literal: PyValue) -> Data {
        Data { literal, places: HashMap::new() }
    }

    /// `name[keys...] = value`. Like the others here, it gives `None` for what it cannot follow.
    pub fn set(&mut self, keys: &[PyValue], value: PyValue) -> Option<()> {
        *self.item(keys, PyValue::None)? = value;
        Some(())
    }

    /// `name[keys...].method(argument)`.
    pub fn call(&mut self, keys: &[PyValue], method: &str, argument: PyValue) -> Option<()> {
        if let (PyValue::Dict(entries), "update", []) = (&argument, method, keys) {
            return entries
                .iter()
                .try_for_each(|(key, value)| self.set(std::slice::from_ref(key), value.clone()));
        }
        match (self.item(keys, PyValue::List(Vec::new()))?, method) {
            (PyValue::List(items) | PyValue::Set(items), "append" | "add") => items.push(argument),
            (PyValue::List(items) | PyValue::Set(items), "extend" | "update") => {
                items.extend_from_slice(argument.as_slice()?)
            }
            _ => return None,
        }
        Some(())
    }

    /// A key that is missing is added, as in a `defaultdict`. The last one gets the value `fresh`.
    fn item(&mut self, keys: &[PyValue], fresh: PyValue) -> Option<&mut PyValue> {
        let mut item = &mut self.literal;
        for (depth, key) in keys.iter().enumerate() {
            item = match item {
                PyValue::List(items) => items.get_mut(usize::try_from(key.integer()?).ok()?)?,
                PyValue::Dict(entries) => {
                    let place = match depth {
                        0 => top_place(&mut self.places, entries, key),
                        _ => entries.iter().rposition(|(other, _)| other == key).unwrap_or(entries.len()),
                    };
                    if place == entries.len() {
                        let is_last = depth + 1 == keys.len();
                        entries.push((
                            key.clone(),
                            if is_last { fresh.clone() } else { PyValue::Dict(DictEntries::default()) },
                        ));
                    }
                    &mut entries[place].1
                }
                _ => return None,
            };
        }
        Some(item)
    }
}

/// Where `key` is, or will be.
fn top_place(places: &mut HashMap<PyValue, usize>, entries: &[(PyValue, PyValue)], key: &PyValue) -> usize {
    if places.is_empty() {
        places.extend(entries.iter().enumerate().map(|(place, (key, _))| (key.clone(), place)));
    }
    *places.entry(key.clone()).or_insert(entries.len())
}
