//! Choosing the current graph: a built-in one, or one that is written out.

use std::path::Path;
use std::rc::Rc;

use num_bigint::BigUint;

use super::network::{NamedGraph, Network};
use super::pictures;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, listed};
use crate::base::{Kind, Result, limits};
use crate::formats::graph as formats;
use crate::formats::graph::{Format, GraphOptions, Loaded};
use crate::graph::puzzles::Puzzle;
use crate::graph::{self, WORDS_EDITION};
use crate::hanoi::state_graph;
use crate::render::names::SMALL_GRAPH;
use crate::render::numbers::{amount, number};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::{Args, line};
use crate::topics::Shell;
use crate::topics::puzzles::{figures, reply_extras};
use crate::topics::undo_stack::Replaceable;

const PRACTICE_NODES: usize = 8;

pub struct Described {
    pub network: Network,
    /// For a graph that was just read: how, and anything that was skipped.
    pub notes: Vec<String>,
}

impl Described {
    pub fn arc_count(&self) -> BigUint {
        match &self.network {
            Network::Stored(named) => named.graph.arc_count().into(),
            Network::Hanoi { disks, .. } => state_graph::arc_count(*disks),
        }
    }

    pub fn is_directed(&self) -> bool {
        matches!(&self.network, Network::Stored(named) if named.graph.is_directed())
    }
}

impl Report for Described {
    fn summary(&self) -> Summary {
        let summary = Summary::of("graph", &*self.network.name())
            .with("node_count", self.network.node_count())
            .with("arc_count", self.arc_count())
            .with("directed", self.is_directed())
            .list("notes", self.notes.iter().map(String::as_str));
        if self.network.is_words() { summary.with("edition", graph::WORDS_EDITION as usize) } else { summary }
    }
}

pub fn choose(shell: &mut Shell, network: Network, mut notes: Vec<String>) -> Described {
    shell.replace(Replaceable::Graph(Some(network.clone())));
    shell.graphs.flooded_from = None;
    if let Some(ended) = shell.activity.take_if(|open| open.search().is_some()).filter(|open| !open.is_done())
    {
        notes.push(format!("That ends the {}.", ended.noun()));
    }
    Described { network, notes }
}

pub fn adopt(shell: &mut Shell, origin: &str, loaded: Loaded) -> Described {
    let Loaded { graph, understood, mut notes, maze, .. } = loaded;
    notes.insert(0, format!("Read as {understood}."));
    let name = Path::new(origin).file_name().map_or(origin.into(), |name| name.to_string_lossy());
    let puzzle = maze.map(|maze| Rc::new(Puzzle::Maze(maze)));
    choose(shell, Network::Stored(NamedGraph { puzzle, ..NamedGraph::new(&name, graph) }), notes)
}

pub fn read_pasted(shell: &mut Shell, text: &str, options: GraphOptions) -> Result<Described> {
    read_graph(shell, text.as_bytes(), "pasted", GraphOptions { is_typed: true, ..options })
}

pub fn read_graph(shell: &mut Shell, bytes: &[u8], origin: &str, options: GraphOptions) -> Result<Described> {
    let options = GraphOptions { threads: shell.context.threads, ..options };
    Ok(adopt(shell, origin, formats::read(bytes, origin, options, &shell.context.cancel)?))
}

/// `graph`, and `graph LITERAL`.
pub fn describe(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    if args.is_empty() {
        let network = shell.graphs.current()?;
        shell.graphs.flooded_from = None;
        return Ok(Described { network, notes: Vec::new() });
    }
    args.symbol("=");
    if !line::starts_literal(args.rest()) && !args.rest().contains(": [") {
        return Err(Kind::Syntax
            .error("This is not a way to choose a graph.")
            .hint("Try `graph example`, `graph load FILE` or `graph paste`. `help graph` lists them all.")
            .at(args.span()));
    }
    let options = options(args)?;
    read_pasted(shell, args.rest(), options)
}

/// The `[directed|undirected] [as FORMAT] [pick GRAPH]` that ends a command, in any order.
pub fn options<'a>(args: &mut Args<'a>) -> Result<GraphOptions<'a>> {
    let mut options = GraphOptions::default();
    loop {
        let mut shorter = args.clone();
        let Some(last) = shorter.pop_if(|word| !word.quoted) else { return Ok(options) };
        if shorter.pop_if(|word| word.is("pick")).is_some() {
            options.pick = Some(last.text);
        } else if last.is("directed") || last.is("undirected") {
            options.directed = Some(last.is("directed"));
        } else if last.is("maze") && shorter.pop_if(|word| word.is("as")).is_some() {
            options.is_maze = true;
        } else if shorter.pop_if(|word| word.is("as")).is_some() {
            let names = Format::ALL.map(Format::name).into_iter().chain(["maze"]);
            let formats = listed(names.map(|name| format!("`{name}`")), "and");
            let unknown = || Kind::Syntax.error(format!("The formats are {formats}.")).at(last.span.clone());
            options.format =
                Some(Format::ALL.into_iter().find(|format| last.is(format.name())).ok_or_else(unknown)?);
        } else {
            return Ok(options);
        }
        *args = shorter;
    }
}

pub fn words(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    args.end()?;
    Ok(choose(shell, Network::Stored(shell.context.built_in.words()?.clone()), Vec::new()))
}

pub fn example(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    args.end()?;
    Ok(choose(shell, Network::Stored(shell.context.built_in.example.clone()), Vec::new()))
}

pub fn hanoi(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let live = shell.game().position().disks();
    let disks = if args.is_empty() { live } else { args.count_up_to("a number of disks", limits::DISKS)? };
    args.end()?;
    Ok(choose(shell, Network::hanoi(disks), Vec::new()))
}

pub fn random(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let span = args.span();
    let nodes =
        if args.is_empty() { PRACTICE_NODES } else { args.count_up_to("a number", limits::RANDOM_NODES)? };
    args.end()?;
    if nodes == 0 {
        return Err(Kind::Syntax.error("A practice graph needs at least one node.").at(span));
    }
    shell.has_used_seed = true;
    let graph = graph::random(nodes, shell.graphs.seeds.next_u64());
    Ok(choose(shell, Network::Stored(NamedGraph::new("random", graph)), Vec::new()))
}

impl View for Described {
    fn show(&self, writer: &mut BlockWriter) {
        writer.narrate(|writer| writer.notes(&self.notes));
        let (nodes, arcs) = (self.network.node_count(), self.arc_count());
        let links = match (&self.network, self.is_directed()) {
            (_, true) => format!("{}, directed", counted(&arcs, "one-way edge")),
            (Network::Stored(named), false) => {
                let graph = &named.graph;
                let loops = graph.nodes().filter(|&node| graph.neighbors(node).contains(&node)).count();
                format!(
                    "{}, undirected ({} neighbour entries)",
                    counted((&arcs + loops) / 2u8, "edge"),
                    commas(&arcs)
                )
            }
            (Network::Hanoi { .. }, false) => format!("{} edges, undirected", number(&(&arcs / 2u8))),
        };
        let size = format!(" has {} and {links}.", amount(&nodes, "node"));
        let summary =
            Line::plain("The graph ").with(Role::Strong, self.network.name()).with(Role::Plain, size);
        writer.narrate(|writer| writer.paragraph(summary));
        match &self.network {
            _ if self.network.is_words() => writer.say(format!(
                "It is edition {WORDS_EDITION} of the built-in word graph, in which words are joined when they are used in similar ways."
            )),
            Network::Stored(named @ NamedGraph { puzzle: Some(puzzle), .. }) => {
                writer.say(reply_extras::explanation(puzzle, &named.name));
                reply_extras::stage(writer, figures::plain(named));
            }
            Network::Stored(named) if named.graph.node_count() <= SMALL_GRAPH => pictures::show_with_lists(writer, named),
            Network::Stored(_) => {}
            Network::Hanoi { .. } => writer.narrate(|writer| {
                writer.say("Each node is a position, and each edge is a legal move. The counts come from a formula.")
            }),
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Graph)
    }
}
