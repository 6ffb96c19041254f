//! What to say of a name that is not in a graph. Unfit words get no help, and are not said back.

use super::network::{NamedGraph, Network};
use crate::base::text::{excerpt, fold, listed, near};
use crate::graph::word_notes::{is_near_offence, is_unfit, names_a_group};
use crate::syntax::word::quote;
use crate::topics::puzzles::names::why_no_state;

/// A name of more words than this is judged by its first few, and a message shows no more than those.
const WORDS_READ: usize = 30;

fn words_of(typed: &str) -> impl Iterator<Item = &str> {
    std::iter::once(typed).chain(typed.split_whitespace().take(WORDS_READ))
}

impl Network {
    pub fn no_node(&self, typed: &str) -> String {
        match self {
            Network::Stored(named) => named.no_node(typed),
            Network::Hanoi { .. } => format!("no node \"{}\"", excerpt(typed)),
        }
    }
}

impl NamedGraph {
    /// Other graphs have names of their own, whose slips may be near to anything.
    pub fn shuns(&self, typed: &str) -> bool {
        self.is_words && words_of(typed).any(|word| is_unfit(word) || is_near_offence(word, 1))
    }

    /// As in `no node "Kingstn"`.
    pub fn no_node(&self, typed: &str) -> String {
        match self.shuns(typed) || words_of(typed).any(is_unfit) {
            true => "no such node".into(),
            false => format!("no node \"{}\"", excerpt(typed)),
        }
    }

    pub fn suggestion(&self, typed: &str) -> String {
        if let Some(puzzle) = &self.puzzle {
            return why_no_state(puzzle, typed);
        }
        let graph = &self.graph;
        let mut close: Vec<&str> =
            graph.find_loosely(typed).into_iter().take(4).map(|node| graph.name(node)).collect();
        if close.is_empty() {
            close = near(typed, graph.nodes().map(|node| graph.name(node)), 3);
            close.retain(|name| !would_insult(typed, name));
        }
        if close.is_empty() {
            return "`nodes` lists its names.".into();
        }
        format!("Did you mean {}?", listed(close.iter().map(|name| format!("`{}`", quote(name))), "or"))
    }
}

/// Whether `name` is a people or a country, and what was typed is just as near to a slur.
fn would_insult(typed: &str, name: &str) -> bool {
    let edits = || strsim::osa_distance(&fold(typed), &fold(name));
    names_a_group(name) && (is_unfit(typed) || is_near_offence(typed, edits()))
}
