//! Turns a JSON object of lists into batches of names, borrowed from the text where they can be.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::{fmt, mem};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::base::Result;
use crate::base::text::tidy;
use crate::base::{Error, limits};
use crate::formats::graph::partial::PartialGraph;

pub struct JsonFault {
    /// Says where the parse stopped.
    pub json: serde_json::Error,
    /// Why, if the JSON itself was sound.
    pub refusal: Option<Error>,
}

/// Takes a batch, or breaks to say that it wants no more.
type Receiver<'r, 'a> = &'r mut dyn FnMut(NameBatch<'a>) -> ControlFlow<()>;

pub fn parse<'a>(text: &'a str, receiver: Receiver<'_, 'a>) -> Result<(), JsonFault> {
    let mut sink = Sink { batch: NameBatch::new(), receiver, refusal: None };
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed =
        json.deserialize_map(ListsVisitor(&mut sink)).and_then(|()| json.end()).and_then(|()| sink.send());
    parsed.map_err(|json| JsonFault { json, refusal: sink.refusal })
}

struct Sink<'r, 'a> {
    batch: NameBatch<'a>,
    receiver: Receiver<'r, 'a>,
    /// serde's errors hold only text, so ours waits here while the parse unwinds.
    refusal: Option<Error>,
}

impl Sink<'_, '_> {
    /// The graph would refuse a long name too, but by then its line is not known.
    #[inline]
    fn check_length<E: de::Error>(&mut self, name: &str) -> Result<(), E> {
        limits::NAME_BYTES.check(name.len()).map(drop).map_err(|error| {
            self.refusal = Some(error);
            E::custom("refused")
        })
    }

    fn send<E: de::Error>(&mut self) -> Result<(), E> {
        match (self.receiver)(mem::replace(&mut self.batch, NameBatch::new())) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(E::custom("stopped")),
        }
    }
}

/// The whole object.
struct ListsVisitor<'s, 'r, 'de>(&'s mut Sink<'r, 'de>);

impl<'de> Visitor<'de> for ListsVisitor<'_, '_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("neighbour lists")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut lists: A) -> Result<(), A::Error> {
        let sink = self.0;
        while let Some(Name(key)) = lists.next_key()? {
            sink.check_length(&key)?;
            if sink.batch.is_full() {
                sink.send()?;
            }
            sink.batch.start_list(key.clone());
            lists.next_value_seed(NeighborsVisitor(sink, key))?;
        }
        Ok(())
    }
}

/// One node's list, and its key.
struct NeighborsVisitor<'s, 'r, 'de>(&'s mut Sink<'r, 'de>, Cow<'de, str>);

impl<'de> DeserializeSeed<'de> for NeighborsVisitor<'_, '_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for NeighborsVisitor<'_, '_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        let NeighborsVisitor(sink, key) = self;
        while let Some(Name(name)) = names.next_element()? {
            sink.check_length(&name)?;
            if sink.batch.is_full() {
                // A key that is given twice has its lists joined, so a list can be split anywhere.
                sink.send()?;
                sink.batch.start_list(key.clone());
            }
            sink.batch.push(name);
        }
        Ok(())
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

/// Enough that the threads seldom have to wake each other, and few enough to stay in the cache.
const NAMES: usize = 4_096;

pub struct NameBatch<'a> {
    /// Each list's key, then its neighbours.
    names: Vec<Cow<'a, str>>,
    list_starts: Vec<usize>,
}

impl<'a> NameBatch<'a> {
    pub fn new() -> Self {
        NameBatch { names: Vec::with_capacity(NAMES), list_starts: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.names.len() >= NAMES
    }

    pub fn start_list(&mut self, key: Cow<'a, str>) {
        self.list_starts.push(self.names.len());
        self.names.push(key);
    }

    #[inline]
    pub fn push(&mut self, neighbor: Cow<'a, str>) {
        self.names.push(neighbor);
    }

    pub fn add_to(&self, reading: &mut PartialGraph) -> Result<()> {
        let nodes = reading.nodes(&self.names)?;
        let ends = self.list_starts.iter().copied().skip(1).chain([nodes.len()]);
        let mut lists = self.list_starts.iter().zip(ends);
        lists.try_for_each(|(&start, end)| reading.list(nodes[start], &nodes[start + 1..end]))
    }
}
