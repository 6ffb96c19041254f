//! What to say of a name that is not in a graph. Unfit words get no help, and are not said back.

use super::network::{NamedGraph, Network};
use crate::base::text::{excerpt, fold, listed, near};
use crate::graph::puzzles::{Jugs, Knight, Maze, Puzzle};
use crate::graph::word_notes::{is_near_offence, is_unfit, names_a_group};
use crate::syntax::word::quote;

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

/// For a name that is not in the puzzle's graph.
fn why_no_state(puzzle: &Puzzle, typed: &str) -> String {
    match puzzle {
        Puzzle::Maze(maze) => match maze.cell(typed) {
            Some(cell) if maze.contains(cell) => "That cell is a wall.".into(),
            None if typed.eq_ignore_ascii_case(Maze::START) => "`maze start CELL` puts it in.".into(),
            None if typed.eq_ignore_ascii_case(Maze::END) => "`maze end CELL` puts it in.".into(),
            _ => format!("Its cells run from r0c0 to r{}c{}.", maze.rows() - 1, maze.columns() - 1),
        },
        Puzzle::Knight(Knight { side }) => {
            format!(
                "Its squares run from a1 to {}.",
                Knight::name(side.saturating_sub(1), side.saturating_sub(1))
            )
        }
        Puzzle::Jugs(jugs) if jugs.amounts(typed).is_some() => {
            "No moves lead to those amounts from two empty jugs.".into()
        }
        Puzzle::Jugs(jugs) => format!("Give the amount in each jug, from 0/0 to {}.", Jugs::name(jugs.sizes)),
        Puzzle::Explored(_) => "No state that was reached is written like that. `nodes` lists them.".into(),
    }
}

/// Whether `name` is a people or a country, and what was typed is just as near to a slur.
fn would_insult(typed: &str, name: &str) -> bool {
    let edits = || strsim::osa_distance(&fold(typed), &fold(name));
    names_a_group(name) && (is_unfit(typed) || is_near_offence(typed, edits()))
}
