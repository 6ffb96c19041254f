//! The two graphs that every shell of an engine shares.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::network::NamedGraph;
use crate::base::{Kind, Request, Result};
use crate::formats::graph::earlier_edition;
use crate::graph::{self, Graph, WORDS_EDITION};

#[derive(Clone, Debug)]
pub struct Words {
    pub graph: Rc<Graph>,
    /// How edition 1 differs from `graph`.
    pub edition_1: Rc<[u8]>,
}

/// What has come from the host, which may hand the word graph over late.
#[derive(Default)]
struct Delivery {
    words: OnceCell<(NamedGraph, Rc<[u8]>)>,
    /// Why the host cannot hand it over just now.
    refusal: RefCell<Option<String>>,
    /// Made only if stored work needs it.
    edition_1: OnceCell<NamedGraph>,
}

#[derive(Clone)]
pub struct BuiltInGraphs {
    pub example: NamedGraph,
    /// Of the word graph. It is an earlier one only while stored work is judged.
    pub edition: u32,
    /// Judging stored work shows nothing, so it is declined nothing.
    pub is_for_stored_work: bool,
    delivery: Rc<Delivery>,
}

impl Default for BuiltInGraphs {
    fn default() -> BuiltInGraphs {
        BuiltInGraphs {
            example: NamedGraph::new("example", graph::example()),
            edition: WORDS_EDITION,
            is_for_stored_work: false,
            delivery: Rc::default(),
        }
    }
}

impl BuiltInGraphs {
    pub fn supply_words(&self, Words { graph, edition_1 }: Words) {
        self.delivery.words.get_or_init(|| (NamedGraph::words(graph), edition_1));
    }

    pub fn refuse_words(&self, reason: Option<String>) {
        self.delivery.refusal.replace(reason);
    }

    /// For judging stored work that was done on that edition.
    pub fn at_edition(&self, edition: u32) -> BuiltInGraphs {
        BuiltInGraphs { edition, is_for_stored_work: true, ..self.clone() }
    }

    /// Until the word graph has arrived, this makes the engine ask for it.
    pub fn words(&self) -> Result<&NamedGraph> {
        let Some((current, difference)) = self.delivery.words.get() else {
            return Err(match &*self.delivery.refusal.borrow() {
                Some(reason) => Kind::Unavailable.error(reason),
                None => Kind::Waiting(Request::WordGraph).error("The word graph has not arrived yet."),
            });
        };
        match self.delivery.edition_1.get() {
            _ if self.edition != 1 => Ok(current),
            Some(first) => Ok(first),
            None => {
                let graph = Rc::new(earlier_edition(&current.graph, difference)?);
                Ok(self
                    .delivery
                    .edition_1
                    .get_or_init(|| NamedGraph { has_marks: false, ..NamedGraph::words(graph) }))
            }
        }
    }
}
