//! The fast path for JSON neighbour lists: names go from the text straight into the graph.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::literal::LITERAL_BYTES;
use super::reading::Reading;
use super::source::Source;
use super::{Format, Loaded, Options};
use crate::base::text::tidy;
use crate::base::{Cancel, Error, Kind, Result, limits};
use crate::graph::NodeId;

/// The most names that wait to be looked up together.
const BATCH: usize = 256;

/// Gives `None` for anything but an object of lists of names. `literal` reads more shapes, and explains faults.
pub fn read(source: Source, options: Options) -> Result<Option<Loaded>> {
    if !source.text.trim_start().starts_with('{') || options.format.is_some_and(|f| f != Format::Adjacency) {
        return Ok(None);
    }
    let mut sink =
        Sink { reading: Reading::default(), waiting: Vec::new(), cancel: source.cancel, refusal: None };
    let mut json = serde_json::Deserializer::from_str(source.text);
    let Err(fault) = json.deserialize_map(Lists(&mut sink)).and_then(|()| json.end()) else {
        return Ok(Some(sink.reading.finish_as_written(Format::Adjacency, "in JSON")));
    };
    let error = match sink.refusal {
        Some(refusal) => refusal,
        None if source.text.len() <= LITERAL_BYTES.max => return Ok(None),
        None if fault.is_eof() => Kind::BadFile
            .error("This JSON is incomplete: it was cut short.")
            .hint("Download or copy it again."),
        None => Kind::BadFile
            .error(format!("This stops being JSON neighbour lists at column {}.", fault.column()))
            .hint(r#"They look like {"A": ["B", "C"], "B": []}."#),
    };
    Err(source.locate_on_line(fault.line(), error))
}

struct Sink<'a> {
    reading: Reading,
    waiting: Vec<Cow<'a, str>>,
    cancel: &'a Cancel,
    /// serde's errors hold only text, so ours waits here while the parse unwinds.
    refusal: Option<Error>,
}

impl Sink<'_> {
    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }

    fn add_waiting<E: de::Error>(&mut self, node: NodeId) -> Result<(), E> {
        let added = self.cancel.check().and_then(|()| self.reading.neighbors(node, &self.waiting));
        self.waiting.clear();
        added.map_err(|error| self.refuse(error))
    }
}

/// The whole object.
struct Lists<'s, 'de>(&'s mut Sink<'de>);

impl<'de> Visitor<'de> for Lists<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("neighbour lists")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut lists: A) -> Result<(), A::Error> {
        let sink = self.0;
        while let Some(Name(name)) = lists.next_key()? {
            let node = sink.reading.declare(&name).map_err(|error| sink.refuse(error))?;
            lists.next_value_seed(Neighbors(sink, node))?;
        }
        Ok(())
    }
}

/// One node's list.
struct Neighbors<'s, 'de>(&'s mut Sink<'de>, NodeId);

impl<'de> DeserializeSeed<'de> for Neighbors<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Neighbors<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        let Neighbors(sink, node) = self;
        while let Some(Name(name)) = names.next_element()? {
            // A name that will be refused does not wait, so that the error gives its line.
            let is_too_long = name.len() > limits::NAME_BYTES.max;
            sink.waiting.push(name);
            if is_too_long || sink.waiting.len() == BATCH {
                sink.add_waiting(node)?;
            }
        }
        sink.add_waiting(node)
    }
}

/// A string or whole number.
struct Name<'de>(Cow<'de, str>);

impl<'de> Deserialize<'de> for Name<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(NameVisitor).map(Name)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(name.into())
    }

    /// Only a string with escapes comes here. They hid its characters when the whole text was tidied.
    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(tidy(name).into_owned().into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(number.to_string().into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(number.to_string().into())
    }
}
