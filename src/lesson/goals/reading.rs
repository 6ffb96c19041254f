//! What several kinds of goal share in reading an answer.

use crate::base::Result;
use crate::lesson::goal::FinishedCommand;
use crate::render::Value;
use crate::syntax::{Args, position};
use crate::topics::search::{NamedGraph, Network, lookup};
use crate::topics::{Shell, Verb};

/// The answer where there is no path, and so no distance.
pub const NONE: &str = "none";

/// The answer as it was typed, which must not be empty.
pub fn typed<'a>(args: &Args<'a>) -> Result<&'a str> {
    if args.is_empty() { Err(args.missing("your answer")) } else { Ok(args.rest()) }
}

pub fn means_none(text: &str) -> bool {
    const WAYS: [&str; 19] = [
        NONE,
        "no",
        "no path",
        "no route",
        "no way",
        "no such path",
        "-",
        "[]",
        "null",
        "unreachable",
        "not reachable",
        "not connected",
        "impossible",
        "infinity",
        "infinite",
        "inf",
        "∞",
        "math.inf",
        "float('inf')",
    ];
    let text = text.to_lowercase();
    let openings = ["there is ", "there's ", "there’s ", "it is ", "it's ", "it’s "];
    let words = openings.iter().find_map(|opening| text.strip_prefix(opening)).unwrap_or(&text);
    WAYS.contains(&words.trim_end_matches(['.', '!']))
}

/// The graph that a task's setup chose, unless it is the Hanoi graph.
pub fn stored_graph(shell: &Shell) -> Option<NamedGraph> {
    if let Some(Network::Stored(named)) = shell.graphs().chosen() { Some(named.clone()) } else { None }
}

/// A node's own spelling of its name.
pub fn exact_name(network: &Network, typed: &str) -> Option<String> {
    match network {
        Network::Stored(NamedGraph { graph, .. }) => {
            lookup::node(graph, typed).map(|node| graph.name(node).into())
        }
        Network::Hanoi { disks, .. } => {
            Some(position::parse(typed)?.ok().filter(|position| position.disks() == *disks)?.to_string())
        }
    }
}

/// The text under `key` in the reply, if the command was `verb` or an answer that was passed on to it.
pub fn text_given(command: &FinishedCommand, verb: Verb, key: &str) -> Option<String> {
    if command.verb != Some(verb) && command.verb != Some(Verb::Answer) {
        return None;
    }
    match command.reply.summary().get(key) {
        Some(Value::Text(text)) => Some(text.clone()),
        _ => None,
    }
}
