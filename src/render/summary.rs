//! The keys and values of a result, which JSON, `expect` and lesson goals all read.

use std::borrow::Cow;
use std::io;

use num_bigint::{BigInt, BigUint};
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use crate::base::text::is_control;
use crate::base::{Error, limits};
use crate::formats::points::Points;
use crate::hanoi::{Move, Peg};
use crate::induction::number::Number;

/// The part of a reply that programs read.
pub trait Report {
    fn summary(&self) -> Summary;
}

impl Report for Summary {
    fn summary(&self) -> Summary {
        self.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(BigInt),
    /// The only numbers that are not whole.
    Points(Points),
    Text(String),
    List(Vec<Value>),
    Object(Summary),
}

/// Keys in the order they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary(Vec<(Cow<'static, str>, Value)>);

impl Summary {
    pub fn of(key: &'static str, value: impl Into<Value>) -> Summary {
        Summary::default().with(key, value)
    }

    pub fn ok() -> Summary {
        Summary::of("ok", true)
    }

    pub fn of_error(error: &Error) -> Summary {
        Summary::of("ok", false)
            .with("error", Summary::of("kind", error.kind.name()).with("message", error.to_string()))
    }

    pub fn with(mut self, key: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Summary {
        let key = key.into();
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((key, value.into())),
        }
        self
    }

    /// Adds a list, cut at the limit.
    pub fn list(self, key: &'static str, items: impl IntoIterator<Item = impl Into<Value>>) -> Summary {
        let mut items = items.into_iter();
        let summary = self
            .with(key, Value::List(items.by_ref().take(limits::JSON_ITEMS.max).map(Into::into).collect()));
        if items.next().is_some() { summary.with("truncated", true) } else { summary }
    }

    pub fn list_or_null(
        self,
        key: &'static str,
        items: Option<impl IntoIterator<Item = impl Into<Value>>>,
    ) -> Summary {
        match items {
            Some(items) => self.list(key, items),
            None => self.with(key, Value::Null),
        }
    }

    pub fn and(self, more: Summary) -> Summary {
        more.0.into_iter().fold(self, |summary, (key, value)| summary.with(key, value))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|(key, _)| key)
    }
}

impl Value {
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::with_capacity(256);
        let written = self.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, TerminalSafe));
        debug_assert!(written.is_ok(), "writing to memory cannot fail");
        String::from_utf8(bytes).unwrap_or_default()
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Number(number) => match u64::try_from(number) {
                Ok(small) => serializer.serialize_u64(small),
                Err(_) => exactly(number.to_string(), serializer),
            },
            Value::Points(points) => exactly(points.to_string(), serializer),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Object(summary) => serializer.collect_map(summary.entries()),
        }
    }
}

fn exactly<S: Serializer>(number: String, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(number).map_err(S::Error::custom)?.serialize(serializer)
}

/// Also escapes the control characters that JSON allows, since JSON is often printed to a terminal.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if !fragment.contains(is_control) {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match is_control(c) {
            true => write!(writer, "\\u{:04x}", u32::from(c)),
            false => write!(writer, "{c}"),
        })
    }
}

macro_rules! conversions {
    ($($type:ty => $convert:expr;)*) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Value {
                $convert(value)
            }
        })*
    };
}

conversions! {
    bool => Value::Bool;
    BigUint => |number: BigUint| Value::Number(number.into());
    i64 => |number: i64| Value::Number(number.into());
    &Number => |number: &Number| match number.is_integer() {
        true => Value::Number(number.to_integer()),
        false => Value::Text(number.to_string()),
    };
    Points => Value::Points;
    String => Value::Text;
    Summary => Value::Object;
    &BigUint => |number: &BigUint| Value::Number(number.clone().into());
    usize => |number: usize| Value::Number(number.into());
    &str => |text: &str| Value::Text(text.to_string());
    Peg => |peg: Peg| Value::from(peg.index());
    Move => |pegs: Move| Value::List(vec![pegs.from.into(), pegs.to.into()]);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

/// A reply that is one sentence and a few keys.
pub struct Notice {
    pub text: String,
    pub summary: Summary,
}

impl Notice {
    pub fn new(text: impl Into<String>, summary: Summary) -> Notice {
        Notice { text: text.into(), summary }
    }
}

impl Report for Notice {
    fn summary(&self) -> Summary {
        self.summary.clone()
    }
}
