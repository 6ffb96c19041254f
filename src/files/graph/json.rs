//! The fast path for JSON neighbour lists: names go from the text straight into the graph.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::reading::Reading;
use super::source::Source;
use super::{Format, Loaded, Options};
use crate::base::text::tidy;
use crate::base::{Cancel, Error, Kind, Result};
use crate::graph::NodeId;

/// Gives `None` for anything but an object of lists of names. `literal` reads more shapes, and explains faults.
pub fn read(source: Source, options: Options) -> Result<Option<Loaded>> {
    if !source.text.trim_start().starts_with('{') || options.format.is_some_and(|f| f != Format::Adjacency) {
        return Ok(None);
    }
    let mut sink = Sink { reading: Reading::default(), cancel: source.cancel, refusal: None };
    let mut json = serde_json::Deserializer::from_str(source.text);
    let Err(fault) = json.deserialize_map(Lists(&mut sink)).and_then(|()| json.end()) else {
        return Ok(Some(sink.reading.finish_as_written(Format::Adjacency, "in JSON")));
    };
    let error = match sink.refusal {
        Some(refusal) => refusal,
        None if source.text.len() <= crate::base::limits::LITERAL_BYTES.max => return Ok(None),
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
    cancel: &'a Cancel,
    /// serde's errors hold only text, so ours waits here while the parse unwinds.
    refusal: Option<Error>,
}

impl Sink<'_> {
    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }
}

/// The whole object.
struct Lists<'s, 'a>(&'s mut Sink<'a>);

impl<'de> Visitor<'de> for Lists<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("neighbour lists")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut lists: A) -> Result<(), A::Error> {
        let sink = self.0;
        while let Some(node) = lists.next_key_seed(Name(sink, Reading::declare))? {
            sink.cancel.check().map_err(|error| sink.refuse(error))?;
            lists.next_value_seed(Neighbors(sink, node))?;
        }
        Ok(())
    }
}

/// One node's list.
struct Neighbors<'s, 'a>(&'s mut Sink<'a>, NodeId);

impl<'de> DeserializeSeed<'de> for Neighbors<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Neighbors<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        let Neighbors(sink, node) = self;
        let add = |reading: &mut Reading, name: &str| reading.neighbor(node, name);
        while names.next_element_seed(Name(sink, add))?.is_some() {}
        Ok(())
    }
}

/// A string or whole number, and what to do with it.
struct Name<'s, 'a, F>(&'s mut Sink<'a>, F);

impl<'de, T, F: FnOnce(&mut Reading, &str) -> Result<T>> DeserializeSeed<'de> for Name<'_, '_, F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<T, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, T, F: FnOnce(&mut Reading, &str) -> Result<T>> Visitor<'de> for Name<'_, '_, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_borrowed_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        let Name(sink, add) = self;
        add(&mut sink.reading, name).map_err(|error| sink.refuse(error))
    }

    /// Only a string with escapes comes here. They hid its characters when the whole text was tidied.
    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        self.visit_borrowed_str(&tidy(name))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_borrowed_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_borrowed_str(&number.to_string())
    }
}
