//! A part of a literal that can find its own line when it is at fault.

use std::borrow::Cow;

use crate::base::text::tidy;
use crate::base::{Error, Kind, Result};
use crate::formats::graph::source::GraphText;
use crate::syntax::python::{self, Numeral, PyValue};

#[derive(Clone, Copy)]
pub struct LocatedValue<'a> {
    pub literal: &'a PyValue,
    pub source: GraphText<'a>,
    place: Whereabouts<'a>,
}

#[derive(Clone, Copy)]
enum Whereabouts<'a> {
    Offset(usize),
    /// An item of a list, or a key of a dict.
    Item(&'a LocatedValue<'a>, usize),
    AfterKey(&'a LocatedValue<'a>, usize),
}

impl<'a> LocatedValue<'a> {
    pub fn whole(source: GraphText<'a>, offset: usize, literal: &'a PyValue) -> Self {
        LocatedValue { literal, source, place: Whereabouts::Offset(offset) }
    }

    /// Nothing, unless this is a list, a set or a tuple.
    pub fn items(&self) -> impl Iterator<Item = LocatedValue<'_>> {
        let items = self.literal.as_slice().unwrap_or_default().iter().enumerate();
        items.map(|(index, literal)| LocatedValue {
            literal,
            source: self.source,
            place: Whereabouts::Item(self, index),
        })
    }

    /// Nothing, unless this is a dict.
    pub fn entries(&self) -> impl Iterator<Item = (LocatedValue<'_>, LocatedValue<'_>)> {
        let entries = if let PyValue::Dict(entries) = self.literal { &entries[..] } else { &[] };
        entries.iter().enumerate().map(|(index, (key, value))| {
            let key =
                LocatedValue { literal: key, source: self.source, place: Whereabouts::Item(self, index) };
            (
                key,
                LocatedValue {
                    literal: value,
                    source: self.source,
                    place: Whereabouts::AfterKey(self, index),
                },
            )
        })
    }

    /// The value under one of these keys.
    pub fn field(&self, keys: &[&str]) -> Option<LocatedValue<'_>> {
        let is_wanted =
            |key: &LocatedValue| matches!(key.literal, PyValue::Text(key) if keys.contains(&&**key));
        self.entries().find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
    }

    pub fn name(&self) -> Result<Cow<'a, str>> {
        match self.literal {
            PyValue::Text(name) | PyValue::Number(Numeral(name)) => Ok(tidy(name)),
            literal => match tuple_name(literal) {
                Some(name) => Ok(Cow::Owned(tidy(&name).into_owned())),
                None => {
                    Err(self.fault("A node's name must be text in quotes, a number, or a tuple of those."))
                }
            },
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        self.locate(Kind::BadFile.error(message))
    }

    pub fn locate(&self, error: Error) -> Error {
        self.source.locate(self.offset(), error)
    }

    fn offset(&self) -> usize {
        let (parent, index, is_after_key) = match self.place {
            Whereabouts::Offset(offset) => return offset,
            Whereabouts::Item(parent, index) => (parent.offset(), index, false),
            Whereabouts::AfterKey(parent, index) => (parent.offset(), index, true),
        };
        parent + python::item_offset(&self.source.text[parent..], index, is_after_key).unwrap_or(0)
    }
}

/// As Python prints it: `(0, 1)` or `('A', 2)`.
fn tuple_name(literal: &PyValue) -> Option<String> {
    match literal {
        PyValue::Tuple(parts) if parts.len() > 1 => {
            let spell = |part: &PyValue| match part {
                PyValue::Number(Numeral(digits)) => Some(digits.clone()),
                PyValue::Text(text) => Some(format!("'{text}'")),
                inner => tuple_name(inner),
            };
            Some(format!("({})", parts.iter().map(spell).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => None,
    }
}
