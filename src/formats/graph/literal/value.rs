//! A part of a literal that can find its own line when it is at fault.

use std::borrow::Cow;

use crate::base::text::tidy;
use crate::base::{Error, Kind, Result};
use crate::formats::graph::source::Source;
use crate::syntax::python::{self, Literal};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub literal: &'a Literal,
    pub source: Source<'a>,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Offset(usize),
    /// An item of a list, or a key of a dict.
    Item(&'a Value<'a>, usize),
    AfterKey(&'a Value<'a>, usize),
}

impl<'a> Value<'a> {
    pub fn whole(source: Source<'a>, offset: usize, literal: &'a Literal) -> Self {
        Value { literal, source, place: Place::Offset(offset) }
    }

    /// Nothing, unless this is a list, a set or a tuple.
    pub fn items(&self) -> impl Iterator<Item = Value<'_>> {
        let items = items_of(self.literal).unwrap_or_default().iter().enumerate();
        items.map(|(index, literal)| Value { literal, source: self.source, place: Place::Item(self, index) })
    }

    /// Nothing, unless this is a dict.
    pub fn entries(&self) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
        let entries = if let Literal::Dict(entries) = self.literal { &entries[..] } else { &[] };
        entries.iter().enumerate().map(|(index, (key, value))| {
            let key = Value { literal: key, source: self.source, place: Place::Item(self, index) };
            (key, Value { literal: value, source: self.source, place: Place::AfterKey(self, index) })
        })
    }

    /// The value under one of these keys.
    pub fn field(&self, keys: &[&str]) -> Option<Value<'_>> {
        let is_wanted = |key: &Value| matches!(key.literal, Literal::Text(key) if keys.contains(&&**key));
        self.entries().find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
    }

    pub fn name(&self) -> Result<Cow<'a, str>> {
        match self.literal {
            Literal::Text(name) | Literal::Number(name) => Ok(tidy(name)),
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
        let (parent, index) = match self.place {
            Place::Offset(offset) => return offset,
            Place::Item(parent, index) | Place::AfterKey(parent, index) => (parent.offset(), index),
        };
        let text = self.source.text;
        let item = parent + python::item_offset(&text[parent..], index).unwrap_or(0);
        match self.place {
            Place::AfterKey(..) => item + python::value_offset(&text[item..]).unwrap_or(0),
            _ => item,
        }
    }
}

/// As Python prints it: `(0, 1)` or `('A', 2)`.
fn tuple_name(literal: &Literal) -> Option<String> {
    match literal {
        Literal::Tuple(parts) if parts.len() > 1 => {
            let spell = |part: &Literal| match part {
                Literal::Number(digits) => Some(digits.clone()),
                Literal::Text(text) => Some(format!("'{text}'")),
                inner => tuple_name(inner),
            };
            Some(format!("({})", parts.iter().map(spell).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => None,
    }
}

pub fn items_of(literal: &Literal) -> Option<&[Literal]> {
    match literal {
        Literal::List(items) | Literal::Tuple(items) => Some(items),
        _ => None,
    }
}

pub fn is_collection(literal: &Literal) -> bool {
    matches!(literal, Literal::List(_) | Literal::Tuple(_) | Literal::Dict(_))
}
