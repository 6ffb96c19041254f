//! Listing names: `neighbors` and `nodes`.

use num_bigint::BigUint;

use super::lookup::Wanted;
use super::network::Network;
use super::query::{Nodes, Query};
use crate::base::markup::{Line, Role};
use crate::base::text::counted;
use crate::base::{Result, limits};
use crate::hanoi::state_graph;
use crate::render::names::joined;
use crate::render::numbers::number;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::word::quote;
use crate::syntax::{Args, Word};
use crate::topics::Shell;

const LISTED_NAMES: usize = 100;

/// The `all` that may end a command whose list would be cut.
fn is_all(word: &Word) -> bool {
    word.is("all") || word.is("--all")
}

/// For a command that takes names, the first of which may be the word "all".
pub fn wants_all(args: &mut Args) -> bool {
    args.pop_if(is_all).is_some()
}

pub fn only_all(args: &mut Args) -> Result<bool> {
    let all = args.clone().next().is_some_and(|word| is_all(&word)) && args.next().is_some();
    args.end().map(|()| all)
}

pub struct Neighbors {
    pub query: Query,
    pub names: Vec<String>,
    pub all: bool,
}

impl Report for Neighbors {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.query.network.name())
            .with("node", self.query.name(0))
            .list("neighbors", self.names.iter().map(String::as_str))
    }
}

impl View for Neighbors {
    fn show(&self, writer: &mut BlockWriter) {
        writer.notes(&self.query.notes);
        let name = quote(&self.query.name(0));
        let end = if self.names.is_empty() { '.' } else { ':' };
        writer.paragraph(
            Line::of(Role::Name, &name)
                .with(Role::Plain, format!(" has {}{end}", counted(self.names.len(), "neighbour"))),
        );
        if !self.names.is_empty() {
            show_names(
                writer,
                self.names.iter().cloned(),
                &self.names.len().into(),
                self.all,
                &format!("neighbors {name}"),
            );
        }
    }
}

pub fn neighbors(shell: &mut Shell, args: &mut Args) -> Result<Neighbors> {
    let all = wants_all(args);
    let query = shell.graphs.query(args, Wanted::One)?;
    let names = match &query.nodes {
        Nodes::Stored(named, nodes) => {
            named.names(named.graph.neighbors(nodes[0])).map(String::from).collect()
        }
        Nodes::Positions(positions) => {
            state_graph::neighbors(&positions[0]).map(|next| next.to_string()).collect()
        }
    };
    Ok(Neighbors { query, names, all })
}

pub struct NodeList {
    pub network: Network,
    pub all: bool,
}

impl NodeList {
    pub fn names(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match &self.network {
            Network::Stored(named) => {
                Box::new(named.graph.nodes().map(|node| named.graph.name(node).to_string()))
            }
            Network::Hanoi { disks, .. } => {
                Box::new(state_graph::positions(*disks).map(|node| node.to_string()))
            }
        }
    }
}

impl Report for NodeList {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.network.name())
            .with("node_count", self.network.node_count())
            .list("nodes", self.names())
    }
}

impl View for NodeList {
    fn show(&self, writer: &mut BlockWriter) {
        let total = self.network.node_count();
        writer.paragraph(Line::plain(format!(
            "Nodes in the graph {}: {}.",
            self.network.name(),
            number(&total)
        )));
        show_names(writer, self.names(), &total, self.all, "nodes");
    }
}

pub fn nodes(shell: &mut Shell, args: &mut Args) -> Result<NodeList> {
    let (all, network) = (only_all(args)?, shell.graphs.current()?);
    if all {
        limits::GRAPH_NODES.check(network.node_count())?;
    }
    Ok(NodeList { network, all })
}

/// A list of names, either cut with a note or whole.
fn show_names(
    writer: &mut BlockWriter,
    names: impl Iterator<Item = String>,
    total: &BigUint,
    all: bool,
    command: &str,
) {
    if !all {
        writer.paragraph(joined(names.map(|name| quote(&name)), total, LISTED_NAMES, " "));
        if *total > LISTED_NAMES.into() {
            writer.tell(Role::Faint, format!("`{command} all` lists every one."));
        }
        return;
    }
    for name in names {
        writer.row(Line::of(Role::Name, name));
        if !writer.is_open() {
            break;
        }
    }
}
