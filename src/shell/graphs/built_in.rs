//! The two graphs that every shell of an engine shares.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Named;
use crate::base::{Kind, Request, Result};
use crate::graph::{self, Graph};

pub struct BuiltIn {
    pub example: Named,
    /// A host may hand this over late.
    words: OnceCell<Named>,
}

impl Default for BuiltIn {
    fn default() -> BuiltIn {
        BuiltIn { example: Named::new("example", graph::example()), words: OnceCell::new() }
    }
}

impl BuiltIn {
    pub fn supply_words(&self, graph: Rc<Graph>) {
        self.words.get_or_init(|| Named { name: "words".into(), graph });
    }

    /// Until the word graph has arrived, this makes the engine ask for it.
    pub fn words(&self) -> Result<&Named> {
        let request = || Kind::Waiting(Request::WordGraph).error("The word graph has not arrived yet.");
        self.words.get().ok_or_else(request)
    }

    pub fn is_words(&self, named: &Named) -> bool {
        self.words.get().is_some_and(|words| words.is(named))
    }
}
