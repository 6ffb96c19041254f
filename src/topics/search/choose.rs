//! Choosing, loading and saving the current graph.

use std::path::Path;
use std::rc::Rc;

use num_bigint::BigUint;

use super::network::{NamedGraph, Network};
use crate::base::text::listed;
use crate::base::{Kind, Result, limits};
use crate::formats::graph as formats;
use crate::formats::graph::{Export, Format, GraphOptions, Loaded};
use crate::graph;
use crate::graph::puzzles::{Maze, Puzzle};
use crate::hanoi::state_graph;
use crate::render::summary::Notice;
use crate::render::{Report, Summary};
use crate::syntax::{Args, line};
use crate::topics::Shell;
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
    if let Some(ended) = shell.activity.take_if(|open| open.search().is_some()).filter(|open| !open.is_done())
    {
        notes.push(format!("That ends the {}.", ended.noun()));
    }
    Described { network, notes }
}

fn adopt(shell: &mut Shell, origin: &str, loaded: Loaded) -> Described {
    let Loaded { graph, understood, mut notes, maze, .. } = loaded;
    notes.insert(0, format!("Read as {understood}."));
    let name = Path::new(origin).file_name().map_or(origin.into(), |name| name.to_string_lossy());
    let puzzle = maze.map(|maze| Rc::new(Puzzle::Maze(maze)));
    choose(shell, Network::Stored(NamedGraph { puzzle, ..NamedGraph::new(&name, graph) }), notes)
}

pub fn load_graph(shell: &mut Shell, name: &str, options: GraphOptions) -> Result<Described> {
    let bytes = shell.context.files.read(name, limits::GRAPH_BYTES)?;
    read_graph(shell, &bytes, name, options)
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
        return Ok(Described { network: shell.graphs.current()?, notes: Vec::new() });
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
fn options<'a>(args: &mut Args<'a>) -> Result<GraphOptions<'a>> {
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

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let options = options(args)?;
    load_graph(shell, args.file()?.text, options)
}

/// The options are on the command's first line, and the graph on those that were gathered after it.
pub fn paste(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let (first_line, text) = args.line_and_rest();
    // `options` never takes the first word, which is a file's name in other commands.
    let padded = format!("paste {first_line}");
    let mut settings = Args::of(&padded);
    let options = options(&mut settings).map_err(|error| error.within("graph paste"))?;
    settings.next();
    settings
        .end()
        .map_err(|error| error.within("graph paste").hint("The graph goes on the lines that follow."))?;
    read_pasted(shell, text, options)
}

pub fn ladder(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let name = args.file()?.text;
    let bytes = shell.context.files.read(name, limits::GRAPH_BYTES)?;
    Ok(adopt(shell, name, formats::read_ladder(&bytes, name, &shell.context.cancel)?))
}

pub fn save(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    let file = args.file()?;
    if let Some(network) = shell.graphs.chosen()
        && let Some(maze) = network.stored().and_then(NamedGraph::maze)
        && file.text.to_ascii_lowercase().ends_with(".txt")
    {
        save_maze(shell, maze, file.text)?;
        let summary =
            Described { network: network.clone(), notes: Vec::new() }.summary().with("file", file.text);
        return Ok(Notice::new(format!("Saved the maze to {}.", file.text), summary));
    }
    let export = Export::for_name(file.text).map_err(|error| error.at(file.span))?;
    let network = shell.graphs.current()?;
    let named = network.in_memory(&shell.context.cancel)?;
    let written = formats::write(&named.graph, export, &shell.context.cancel)?;
    let files = &shell.context.files;
    files.write(file.text, &written.bytes, "a graph of that kind", |old| export.recognises(old))?;
    let saved = format!("Saved the {} graph to {}.", named.name, file.text);
    let text = [&[saved], &written.notes[..]].concat().join(" ");
    Ok(Notice::new(text, Described { network, notes: written.notes }.summary().with("file", file.text)))
}

fn save_maze(shell: &Shell, maze: &Maze, file: &str) -> Result<()> {
    let maze_in = |old: &[u8], is_maze: bool| {
        let options = GraphOptions { is_maze, ..GraphOptions::default() };
        formats::read(old, file, options, &shell.context.cancel).ok()?.maze
    };
    // A matrix reads as a maze if it is asked to, so it must be one unasked, or just as it would be saved.
    let is_maze = |old: &[u8]| {
        maze_in(old, false).is_some()
            || maze_in(old, true).is_some_and(|maze| maze.to_string().as_bytes() == old)
    };
    shell.context.files.write(file, maze.to_string().as_bytes(), "a maze", is_maze)
}
