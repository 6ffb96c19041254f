//! The two graphs that every shell of an engine shares.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::Named;
use crate::base::{Kind, Request, Result};
use crate::graph::{self, Graph};

pub struct BuiltIn {
    pub example: Named,
    /// A host may hand this over late.
    words: OnceCell<Named>,
    /// Why the host cannot hand it over just now.
    pub refusal: RefCell<Option<String>>,
}

impl Default for BuiltIn {
    fn default() -> BuiltIn {
        BuiltIn {
            example: Named::new("example", graph::example()),
            words: OnceCell::new(),
            refusal: RefCell::default(),
        }
    }
}

impl BuiltIn {
    pub fn supply_words(&self, graph: Rc<Graph>) {
        self.words.get_or_init(|| Named { name: "words".into(), graph });
    }

    /// Until the word graph has arrived, this makes the engine ask for it.
    pub fn words(&self) -> Result<&Named> {
        self.words.get().ok_or_else(|| match &*self.refusal.borrow() {
            Some(reason) => Kind::Unavailable.error(reason),
            None => Kind::Waiting(Request::WordGraph).error("The word graph has not arrived yet."),
        })
    }

    pub fn is_words(&self, named: &Named) -> bool {
        self.words.get().is_some_and(|words| words.is(named))
    }
}
