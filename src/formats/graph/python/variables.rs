//! The values that a program has given to its variables so far.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::network::NetworkxGraph;
use crate::base::limits::{CODE_STEPS, NESTING};
use crate::base::{Error, Result};
use crate::formats::graph::source::GraphText;
use crate::syntax::python::{self, DictEntries, KnownValues, Numeral, PyValue};

/// A place in the code. It is put into words only if it is reported, as that means counting lines.
#[derive(Clone, Copy)]
pub struct CodePlace<'a> {
    pub source: GraphText<'a>,
    pub offset: usize,
    /// Counted from 0.
    pub cell: usize,
}

/// Why a variable's value is not known.
#[derive(Clone)]
pub struct UnknownBecause<'a> {
    pub place: CodePlace<'a>,
    error: Error,
    is_located: bool,
    /// The variables that the statement read.
    pub read: Vec<usize>,
}

impl<'a> UnknownBecause<'a> {
    pub fn new(place: CodePlace<'a>, error: Error, read: Vec<usize>) -> Self {
        UnknownBecause { place, error, is_located: false, read }
    }

    /// For an error that names its line already.
    pub fn located(place: CodePlace<'a>, error: Error) -> Self {
        UnknownBecause { place, error, is_located: true, read: Vec::new() }
    }

    pub fn error(&self) -> Error {
        let CodePlace { source, offset, .. } = self.place;
        if self.is_located { self.error.clone() } else { source.locate(offset, self.error.clone()) }
    }
}

pub enum VariableContent {
    Data(PlainData),
    Network(Box<NetworkxGraph>),
    Unknown,
}

/// One value. A name that is assigned again has a new one, and the old one stays as a graph to pick.
pub struct Variable<'a> {
    pub name: &'a str,
    /// Where its value is written.
    pub place: CodePlace<'a>,
    pub content: VariableContent,
    pub doubt: Option<UnknownBecause<'a>>,
    /// Whether it went into another value, or says how a graph is drawn.
    pub is_used_up: bool,
    /// Whether it is written with other variables in it, as a search's first queue is.
    pub is_derived: bool,
    /// Whether it holds lists that other variables hold too.
    pub shares_lists: bool,
}

#[derive(Default)]
pub struct CodeVariables<'a> {
    pub all: Vec<Variable<'a>>,
    current: HashMap<&'a str, usize>,
    /// The variables that values have asked for since `take_read`.
    read: RefCell<Vec<usize>>,
    steps: Cell<usize>,
}

impl<'a> CodeVariables<'a> {
    pub fn index(&self, name: &str) -> Option<usize> {
        self.current.get(name).copied()
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Variable<'a>> {
        self.current.get(name).map(|&index| &mut self.all[index])
    }

    pub fn assign(
        &mut self,
        name: &'a str,
        place: CodePlace<'a>,
        content: VariableContent,
    ) -> &mut Variable<'a> {
        self.current.insert(name, self.all.len());
        let (is_used_up, is_derived, shares_lists) = (false, false, false);
        self.all.push_mut(Variable {
            name,
            place,
            content,
            doubt: None,
            is_used_up,
            is_derived,
            shares_lists,
        })
    }

    /// The value that `code` stands for. An error's span counts from the start of `code`.
    pub fn value(&self, code: &str) -> Result<PyValue> {
        python::parse_in(code, self)
    }

    pub fn take_read(&mut self) -> Vec<usize> {
        self.read.take()
    }

    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        CODE_STEPS.check(self.steps.get()).map(drop)
    }

    /// Charges for a copy, so that values made of each other cannot grow without end.
    fn spend_on(&self, literal: &PyValue, depth: usize) -> Result<()> {
        NESTING.check(depth)?;
        match literal {
            PyValue::Text(text) | PyValue::Number(Numeral(text)) => self.spend(1 + text.len() / 32),
            _ => {
                self.spend(1)?;
                literal.children().try_for_each(|child| self.spend_on(child, depth + 1))
            }
        }
    }
}

impl KnownValues for CodeVariables<'_> {
    fn variable(&self, name: &str) -> Option<PyValue> {
        let index = self.index(name)?;
        self.read.borrow_mut().push(index);
        let Variable { content: VariableContent::Data(data), doubt: None, .. } = &self.all[index] else {
            return None;
        };
        self.spend_on(&data.literal, 0).ok()?;
        Some(data.literal.clone())
    }

    fn range(&self, bounds: &[PyValue]) -> Option<PyValue> {
        let (start, end, step) = match bounds.iter().map(PyValue::integer).collect::<Option<Vec<_>>>()?[..] {
            [end] => (0, end, 1),
            [start, end] => (start, end, 1),
            [start, end, step] if step > 0 => (start, end, step),
            _ => return None,
        };
        let numbers = (start..end).step_by(step.try_into().ok()?);
        self.spend(numbers.size_hint().0).ok()?;
        Some(PyValue::List(numbers.map(|number| PyValue::Number(Numeral(number.to_string()))).collect()))
    }
}

/// A value that later statements may fill in: `graph['A'] = [...]`, `edges.append(...)`.
pub struct PlainData {
    pub literal: PyValue,
    /// Where each key of the dict is. It is made at the first change, as most values never have one.
    places: HashMap<PyValue, usize>,
}

impl PlainData {
    pub fn new(literal: PyValue) -> PlainData {
        PlainData { literal, places: HashMap::new() }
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
