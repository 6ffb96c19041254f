//! A dict or a list that later statements fill in: `graph['A'] = [...]`, `edges.append(...)`.

use std::collections::HashMap;

use crate::formats::graph::literal::items_of;
use crate::syntax::python::Literal;

pub struct Data {
    pub literal: Literal,
    /// Where each key of the dict is. It is made at the first change, as most values never have one.
    places: HashMap<Literal, usize>,
}

impl Data {
    pub fn new(literal: Literal) -> Data {
        Data { literal, places: HashMap::new() }
    }

    /// `name[keys...] = value`. Like the others here, it gives `None` for what it cannot follow.
    pub fn set(&mut self, keys: &[Literal], value: Literal) -> Option<()> {
        *self.item(keys, Literal::None)? = value;
        Some(())
    }

    /// `name[keys...].method(argument)`.
    pub fn call(&mut self, keys: &[Literal], method: &str, argument: Literal) -> Option<()> {
        if let (Literal::Dict(entries), "update", []) = (&argument, method, keys) {
            return entries
                .iter()
                .try_for_each(|(key, value)| self.set(std::slice::from_ref(key), value.clone()));
        }
        match (self.item(keys, Literal::List(Vec::new()))?, method) {
            (Literal::List(items), "append" | "add") => items.push(argument),
            (Literal::List(items), "extend" | "update") => items.extend_from_slice(items_of(&argument)?),
            _ => return None,
        }
        Some(())
    }

    /// A key that is missing is added, as in a `defaultdict`. The last one gets the value `fresh`.
    fn item(&mut self, keys: &[Literal], fresh: Literal) -> Option<&mut Literal> {
        let mut item = &mut self.literal;
        for (depth, key) in keys.iter().enumerate() {
            item = match item {
                Literal::List(items) => items.get_mut(usize::try_from(key.integer()?).ok()?)?,
                Literal::Dict(entries) => {
                    let place = match depth {
                        0 => top_place(&mut self.places, entries, key),
                        _ => entries.iter().rposition(|(other, _)| other == key).unwrap_or(entries.len()),
                    };
                    if place == entries.len() {
                        let is_last = depth + 1 == keys.len();
                        entries.push((
                            key.clone(),
                            if is_last { fresh.clone() } else { Literal::Dict(Vec::new()) },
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
fn top_place(places: &mut HashMap<Literal, usize>, entries: &[(Literal, Literal)], key: &Literal) -> usize {
    if places.is_empty() {
        places.extend(entries.iter().enumerate().map(|(place, (key, _))| (key.clone(), place)));
    }
    *places.entry(key.clone()).or_insert(entries.len())
}
