//! Works out which graph and which nodes the names in a command mean.

use super::built_in::BuiltInGraphs;
use super::network::{NamedGraph, Network};
use super::query::{Nodes, Query};
use crate::base::text::{counted, excerpt, near, tidy};
use crate::base::{Error, Kind, Result};
use crate::graph::{Graph, NodeId};
use crate::hanoi::Position;
use crate::syntax::python::reading;
use crate::syntax::{Args, Word, names, position};
use crate::topics::puzzles::names::{explored_state, name_in_maze};

/// Names of more words than this need their quotes.
const LOOSE_WORDS: usize = 8;

/// How many names a command takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    One,
    OneOrTwo,
    Two,
}

pub struct Lookup<'a> {
    pub current: Network,
    pub built_in: &'a BuiltInGraphs,
    /// Until a graph is chosen, the example graph's names work too.
    pub is_chosen: bool,
}

impl Lookup<'_> {
    pub fn query(&self, args: &mut Args, wanted: Wanted) -> Result<Query> {
        let words: Vec<Word> = args.clone().collect();
        let plain = match (wanted, words.len()) {
            (Wanted::One | Wanted::OneOrTwo, 1) | (Wanted::Two | Wanted::OneOrTwo, 2) => self.find(&words),
            (_, count) if count < 2 => {
                let what = if wanted == Wanted::Two { "two names" } else { "a name" };
                let end = args.span().end;
                Err(Args::of("").missing(what).shifted(end))
            }
            _ => Err(Kind::Syntax
                .error("There are too many names here.")
                .hint("Put quotes around a name that has spaces in it, as in \"Spanish Town\".")
                .at(args.span())),
        };
        let found = plain.or_else(|error| self.reread(args, &words, wanted).unwrap_or(Err(error)));
        found.map_err(|error| self.shunned(&words).unwrap_or(error))
    }

    /// The error to give in place of any that would show an unfit word, or offer another for it.
    fn shunned(&self, words: &[Word]) -> Option<Error> {
        let Network::Stored(named) = &self.current else { return None };
        let is_shunned = |word: &Word| node(&named.graph, word.text).is_none() && named.shuns(word.text);
        let which = match (words.iter().take(LOOSE_WORDS).position(is_shunned)?, words.len()) {
            (_, 1) => "That word",
            (0, 2) => "The first word",
            (_, 2) => "The second word",
            _ => "One of those words",
        };
        Some(Kind::UnknownName.error(format!("{which} is not in the word graph.")))
    }

    /// Other ways that people write names: `A to B`, `A, B`, `(graph, 'A', 'B')`, or with spaces and no quotes.
    /// Gives nothing unless exactly one reading makes sense.
    fn reread(&self, args: &Args, words: &[Word], wanted: Wanted) -> Option<Result<Query>> {
        let word = |text| Word { text, quoted: true, span: args.span() };
        let fits = |count: usize| count == 1 && wanted != Wanted::Two || count == 2 && wanted != Wanted::One;
        if let Some(names) = names::bracketed(args.rest()).filter(|names| fits(names.len())) {
            let words: Vec<Word> = names.into_iter().map(word).collect();
            if let Some(found) = self.resolve(&words) {
                return Some(found);
            } else if self.current.stored().is_some_and(|named| named.puzzle.is_some()) && words.len() == 2 {
                return Some(Err(self.explain(&words)));
            }
        }
        let mut inside = args.clone();
        inside.unwrap_call();
        let is_listed = inside.rest().contains([',', '>', '→']) && position::parse(args.rest()).is_none();
        if is_listed || inside.rest() != args.rest() {
            let mut names = names::parse(inside.rest()).ok()?;
            if names.len() > 1 && names[0].ends_with("graph") {
                names.remove(0);
            }
            if fits(names.len()) {
                let words: Vec<Word> =
                    names.iter().map(|text| Word { text, quoted: true, span: args.span() }).collect();
                return Some(self.find(&words));
            }
        }
        let words = if words.len() > 2 && words[0].is("from") { &words[1..] } else { words };
        if let ([first, to, second], true) = (words, fits(2))
            && to.is("to")
        {
            return Some(self.find(&[first.clone(), second.clone()]));
        }
        if words.len() > LOOSE_WORDS {
            return None;
        }
        let join = |words: &[Word]| words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
        let mut readings = vec![vec![join(words)]];
        for split in 1..words.len() {
            let second = if words[split].is("to") { split + 1 } else { split };
            readings.push(vec![join(&words[..split]), join(&words[second..])]);
        }
        let mut found = readings
            .iter()
            .filter(|names| fits(names.len()))
            .filter_map(|names| self.resolve(&names.iter().map(|name| word(name)).collect::<Vec<_>>())?.ok());
        found.next().filter(|_| found.next().is_none()).map(Ok)
    }

    fn find(&self, words: &[Word]) -> Result<Query> {
        self.resolve(words).unwrap_or_else(|| Err(self.explain(words)))
    }

    fn resolve(&self, words: &[Word]) -> Option<Result<Query>> {
        let current = &self.current;
        if let Network::Stored(named) = current
            && let Some(query) = in_stored(named, words)
        {
            return Some(Ok(query));
        }
        if !self.is_chosen
            && let Some(mut query) = in_stored(&self.built_in.example, words)
        {
            query.notes.insert(0, "Using the lecture's example graph, which has the nodes A to I.".into());
            return Some(Ok(query));
        }
        let read =
            |word: &Word| Some(position::parse(word.text)?.map_err(|error| error.at(word.span.clone())));
        let positions: Result<Vec<Position>> = words.iter().map(read).collect::<Option<_>>()?;
        Some(positions.and_then(|positions| in_hanoi(current.clone(), positions, words)))
    }

    /// Why some names are not all nodes of one graph.
    fn explain(&self, words: &[Word]) -> Error {
        let (current, example) = (&self.current, &self.built_in.example);
        let is_in = |named: &NamedGraph, word: &Word| node_of(named, word.text).is_some();
        let is_known = |word: &&Word| match current {
            Network::Stored(named) => is_in(named, word),
            Network::Hanoi { .. } => position::parse(word.text).is_some(),
        };
        let is_example = |word: &&Word| !self.is_chosen && is_in(example, word);
        let is_position = |word: &&Word| position::parse(word.text).is_some();
        let mut unknown = words.iter().filter(|word| !is_known(word));
        let word =
            unknown.clone().find(|word| !is_example(word) && !is_position(word)).or_else(|| unknown.next());
        let word = word.unwrap_or(&words[0]);
        let typed = excerpt(word.text);
        if words.iter().any(|other| is_example(&other)) && !is_example(&word) && !is_known(&word) {
            let message = format!("The example graph has no node \"{typed}\".");
            return Kind::UnknownName.error(message).hint("Its nodes are A to I.").at(word.span.clone());
        }
        let elsewhere = self.way_to_other_graph(words);
        let hint = match (current, elsewhere) {
            // A puzzle's own states can be words too, as `S` and `E` are.
            (Network::Stored(named), elsewhere) if named.puzzle.is_some() => {
                let elsewhere = elsewhere.filter(|_| !words.iter().any(|word| is_known(&word)));
                [named.suggestion(word.text)].into_iter().chain(elsewhere).collect::<Vec<_>>().join(" ")
            }
            (_, Some(way)) => way,
            _ if is_example(&word) => "It is in the example graph, but the other name is not.".into(),
            _ if is_position(&word) => "It is a position, so the other name must be one too.".into(),
            (Network::Hanoi { .. }, None) => position::FORMS.into(),
            (Network::Stored(named), None) => named.suggestion(word.text),
        };
        let message = format!("The {} graph has no node \"{typed}\".", current.name());
        Kind::UnknownName.error(message).hint(hint).at(word.span.clone())
    }

    /// How to get to the built-in graph that has all these names, if one has.
    fn way_to_other_graph(&self, words: &[Word]) -> Option<String> {
        let has_all = |named: &NamedGraph| words.iter().all(|word| node_of(named, word.text).is_some());
        if has_all(&self.built_in.example) {
            return Some("The example graph has it: type `graph example` first.".into());
        }
        // A hint is not worth waiting for, so until the word graph is here, this goes by how the names look.
        let is_unknown_word = |word: &Word| {
            word.text.len() > 2
                && word.text.chars().all(char::is_alphabetic)
                && self.current.stored().is_none_or(|named| {
                    near(word.text, named.graph.nodes().map(|node| named.graph.name(node)), 1).is_empty()
                })
        };
        let are_words = self.built_in.words().map_or_else(|_| words.iter().all(is_unknown_word), has_all);
        are_words.then(|| "To get back to the words, type `graph words` first.".into())
    }
}

/// The node with this exact name, or else the only one that matches with case and accents ignored.
pub fn node(graph: &Graph, typed: &str) -> Option<NodeId> {
    let typed = tidy(typed);
    let as_position = || graph.find(&position::parse(&typed)?.ok()?.to_string());
    let loosely = || <[NodeId; 1]>::try_from(graph.find_loosely(&typed)).ok().map(|[only]| only);
    graph.find(&typed).or_else(as_position).or_else(loosely).or_else(|| graph.find(&as_printed(&typed)?))
}

/// A tuple or list as Python would print it, such as `(0, 1)` for `(0,1)`.
fn as_printed(typed: &str) -> Option<String> {
    typed.starts_with(['(', '[']).then(|| reading::from_repr(typed))?.map(|value| value.to_string())
}

fn node_of(named: &NamedGraph, typed: &str) -> Option<NodeId> {
    node(&named.graph, name_in_maze(named, typed).as_deref().unwrap_or(typed))
        .or_else(|| explored_state(named, typed))
}

fn in_stored(named: &NamedGraph, words: &[Word]) -> Option<Query> {
    let nodes: Vec<NodeId> = words.iter().map(|word| node_of(named, word.text)).collect::<Option<_>>()?;
    let is_exact =
        |typed, name| tidy(typed) == name || as_printed(typed).is_some_and(|printed| printed == name);
    let inexact = words.iter().zip(named.names(&nodes)).filter(|(word, name)| !is_exact(word.text, *name));
    let notes = inexact.map(|(word, name)| format!("Taking \"{}\" to mean {name}.", word.text)).collect();
    Some(Query { network: Network::Stored(named.clone()), nodes: Nodes::Stored(named.clone(), nodes), notes })
}

fn in_hanoi(current: Network, positions: Vec<Position>, words: &[Word]) -> Result<Query> {
    let disks = positions[0].disks();
    if let Some((other, word)) = positions.iter().zip(words).find(|(other, _)| other.disks() != disks) {
        let sizes = (counted(other.disks(), "disk"), disks);
        return Err(Kind::UnknownName
            .error(format!("This position has {}, but the first has {}.", sizes.0, sizes.1))
            .hint("Both must have the same disks.")
            .at(word.span.clone()));
    }
    let (network, notes) = match current.hanoi_disks() == Some(disks) {
        true => (current, Vec::new()),
        false => {
            (Network::hanoi(disks), vec![format!("Using the Hanoi graph of {}.", counted(disks, "disk"))])
        }
    };
    Ok(Query { network, nodes: Nodes::Positions(positions), notes })
}
