//! Python values, printed as Python prints them.
//!
//! The parser gives a value as it was written, since a graph goes by the order and the spelling of its nodes. `reading`
//! gives it with its numbers worked out and its sets and dicts sorted. Two such are equal when Python's are.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use num_bigint::BigInt;
use num_traits::Signed;

use crate::base::text::is_control;
use crate::induction::number::{self, Number};

/// A fraction with more decimal places than this is printed as a fraction.
const MOST_PLACES: usize = 15;

/// Unlike in Python, `True` is not 1: a student who gives one for the other has misread the code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PyValue {
    None,
    Bool(bool),
    Number(Numeral),
    Text(String),
    List(Vec<PyValue>),
    Tuple(Vec<PyValue>),
    Set(Vec<PyValue>),
    Dict(DictEntries),
    /// Typed with no quotes, and perhaps with spaces in it. What it means depends on what was asked for.
    Bare(String),
}

/// A number as it is spelt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Numeral(pub String);

impl Numeral {
    /// Of a whole number, a decimal or a fraction.
    pub fn value(&self) -> Option<Number> {
        match self.0.split_once('.') {
            Some((whole, part)) => format!("{whole}{part}/1{}", "0".repeat(part.len())).parse().ok(),
            None => self.0.parse().ok(),
        }
    }
}

impl Ord for Numeral {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_value = match (self.0.parse::<i64>(), other.0.parse::<i64>()) {
            (Ok(own), Ok(other)) => own.cmp(&other),
            _ => self.value().cmp(&other.value()),
        };
        by_value.then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Numeral {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Keys with their values. Collecting sorts them, and keeps the last value of a key that comes twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DictEntries(pub(super) Vec<(PyValue, PyValue)>);

impl DictEntries {
    pub fn keys(&self) -> impl Iterator<Item = &PyValue> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &PyValue> {
        self.iter().map(|(_, value)| value)
    }

    pub fn get(&self, key: &PyValue) -> Option<&PyValue> {
        self.iter().rfind(|(other, _)| other == key).map(|(_, value)| value)
    }
}

impl FromIterator<(PyValue, PyValue)> for DictEntries {
    fn from_iter<I: IntoIterator<Item = (PyValue, PyValue)>>(entries: I) -> Self {
        DictEntries(BTreeMap::from_iter(entries).into_iter().collect())
    }
}

impl IntoIterator for DictEntries {
    type Item = (PyValue, PyValue);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Deref for DictEntries {
    type Target = Vec<(PyValue, PyValue)>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for DictEntries {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl PyValue {
    /// Equal numbers get the same spelling.
    pub fn number(number: Number) -> PyValue {
        PyValue::Number(Numeral(decimal(&number).unwrap_or_else(|| number.to_string())))
    }

    pub fn set(items: impl IntoIterator<Item = PyValue>) -> PyValue {
        PyValue::Set(BTreeSet::from_iter(items).into_iter().collect())
    }

    pub fn of_names(names: impl IntoIterator<Item = impl Into<String>>) -> PyValue {
        PyValue::List(names.into_iter().map(|name| PyValue::Text(name.into())).collect())
    }

    pub fn integer(&self) -> Option<i64> {
        if let PyValue::Number(Numeral(digits)) = self { digits.parse().ok() } else { None }
    }

    /// The items of a list, a tuple or a set.
    pub fn as_slice(&self) -> Option<&[PyValue]> {
        match self {
            PyValue::List(items) | PyValue::Tuple(items) | PyValue::Set(items) => Some(items),
            _ => None,
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<PyValue>> {
        match self {
            PyValue::List(items) | PyValue::Tuple(items) | PyValue::Set(items) => Some(items),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<Vec<&PyValue>> {
        self.as_slice().map(Vec::from_iter)
    }

    pub fn is_collection(&self) -> bool {
        self.as_slice().is_some() || matches!(self, PyValue::Dict(_))
    }

    /// Its items, or its keys and values.
    pub fn children(&self) -> impl Iterator<Item = &PyValue> {
        let entries = if let PyValue::Dict(entries) = self { &entries[..] } else { &[] };
        let items = self.as_slice().unwrap_or_default();
        items.iter().chain(entries.iter().flat_map(|(key, value)| [key, value]))
    }

    /// All the texts in it, however deep.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            PyValue::Text(text) => vec![text],
            PyValue::Dict(entries) => {
                entries.keys().chain(entries.values()).flat_map(PyValue::texts).collect()
            }
            _ => self.items().into_iter().flatten().flat_map(PyValue::texts).collect(),
        }
    }

    /// Whether it is a number, or holds numbers and nothing else.
    pub fn is_numeric(&self) -> bool {
        match self.items() {
            Some(items) => !items.is_empty() && items.into_iter().all(PyValue::is_numeric),
            None => matches!(self, PyValue::Number(_)),
        }
    }

    /// Text or a number, as the name of a node.
    pub fn name(&self) -> Option<String> {
        match self {
            PyValue::Text(name) => Some(name.clone()),
            PyValue::Number(_) => Some(self.to_string()),
            _ => None,
        }
    }

    /// Worded to follow "is".
    pub fn kind(&self) -> &'static str {
        match self {
            PyValue::None => "None",
            PyValue::Bool(_) => "True or False",
            PyValue::Number(_) => "a number",
            PyValue::Text(_) | PyValue::Bare(_) => "text",
            PyValue::List(_) => "a list",
            PyValue::Tuple(_) => "a tuple",
            PyValue::Set(_) => "a set",
            PyValue::Dict(_) => "a dict",
        }
    }
}

impl Display for PyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = || self.items().unwrap_or_default().iter().map(ToString::to_string).collect::<Vec<_>>();
        match self {
            PyValue::None => f.write_str("None"),
            PyValue::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            PyValue::Number(Numeral(spelling)) | PyValue::Bare(spelling) => f.write_str(spelling),
            PyValue::Text(text) => f.write_str(&quoted(text)),
            PyValue::List(_) => write!(f, "[{}]", items().join(", ")),
            PyValue::Tuple(only) if only.len() == 1 => write!(f, "({},)", only[0]),
            PyValue::Tuple(_) => write!(f, "({})", items().join(", ")),
            PyValue::Set(none) if none.is_empty() => f.write_str("set()"),
            PyValue::Set(_) => write!(f, "{{{}}}", items().join(", ")),
            PyValue::Dict(entries) => {
                let entries: Vec<String> =
                    entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

/// Whether words with no quotes around them could be a name, and are plainly no code.
pub fn is_bare_name(words: &str) -> bool {
    words.chars().all(|c| c.is_alphanumeric() || " _-/.'’".contains(c))
}

fn decimal(fraction: &Number) -> Option<String> {
    if fraction.is_integer() {
        return None;
    }
    let scaled = |places| fraction.abs() * number::whole(num_traits::pow(BigInt::from(10), places));
    let places = (1..=MOST_PLACES).find(|&places| scaled(places).is_integer())?;
    let digits = format!("{:0>width$}", scaled(places).to_string(), width = places + 1);
    let (whole, part) = digits.split_at(digits.len() - places);
    Some(format!("{}{whole}.{part}", if fraction.is_negative() { "-" } else { "" }))
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut written = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => written.extend(character.escape_default()),
            _ if character == quote => written.extend(['\\', quote]),
            _ if is_control(character) => written += &format!("\\u{:04x}", u32::from(character)),
            _ => written.push(character),
        }
    }
    written.push(quote);
    written
}
