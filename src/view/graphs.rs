//! A graph described, listed and measured.

use num_bigint::BigUint;

use super::names::{from_to, joined, names_line};
use super::numbers::{amount, number};
use super::{Page, View};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::graph::{Graph, WORDS_EDITION};
use crate::shell::Style;
use crate::shell::graphs::Network;
use crate::shell::graphs::choose::Described;
use crate::shell::graphs::measure::{Components, Diameter, Layers, Neighbors, NodeList};
use crate::syntax::word::quote;

/// A graph of up to this many nodes is listed whole.
pub(super) const SMALL_GRAPH: usize = 27;
const LISTED_NAMES: usize = 100;
const LISTED_ROWS: usize = 20;

impl Page<'_> {
    pub fn notes(&mut self, notes: &[String]) {
        notes.iter().for_each(|note| self.tell(Role::Faint, note));
    }

    /// Every node with its neighbours, in as many columns as fit.
    pub fn neighbour_lists(&mut self, graph: &Graph) {
        // A picture cannot take their place, because it does not show the order that breaks ties.
        self.picture(&|| Ok(super::svg::graph(graph, &[])));
        let entry = |node| {
            let neighbours = graph.neighbors(node).iter().map(|&next| graph.name(next));
            Line::of(Role::Strong, format!("{}: ", quote(graph.name(node))))
                .then(names_line(neighbours, SMALL_GRAPH))
        };
        let entries: Vec<Line> = graph.nodes().map(entry).collect();
        let width = super::table::widest(&entries) + 3;
        let columns =
            if self.style == Style::Words { 1 } else { (self.screen.width / (width + 2)).clamp(1, 3) };
        let column = |entries: &[Line]| entries.iter().map(|entry| entry.clone().padded(width)).collect();
        self.side_by_side(
            &entries.chunks(entries.len().div_ceil(columns).max(1)).map(column).collect::<Vec<_>>(),
        );
    }

    /// A list of names, either cut with a note or whole.
    fn name_list(&mut self, names: impl Iterator<Item = String>, total: &BigUint, all: bool, command: &str) {
        if !all {
            self.wrap(joined(names.map(|name| quote(&name)), total, LISTED_NAMES, " "));
            if *total > LISTED_NAMES.into() {
                self.tell(Role::Faint, format!("`{command} all` lists every one."));
            }
            return;
        }
        for name in names {
            self.line(Line::of(Role::Name, name));
            if !self.is_open() {
                break;
            }
        }
    }

    fn rows_left_out(&mut self, total: usize, shown: usize) {
        if total > shown {
            self.tell(
                Role::Faint,
                format!("{} more are left out. Add `all` to the command to see them.", commas(total - shown)),
            );
        }
    }
}

impl View for Described {
    fn show(&self, page: &mut Page) {
        page.notes(&self.notes);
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
        page.wrap(Line::plain("The graph ").with(Role::Strong, self.network.name()).with(Role::Plain, size));
        match &self.network {
            _ if self.is_words => page.say(format!(
                "It is edition {WORDS_EDITION} of the built-in word graph, in which words are joined when they are used in similar ways."
            )),
            Network::Stored(named) if named.graph.node_count() <= SMALL_GRAPH => page.neighbour_lists(&named.graph),
            Network::Stored(_) => {}
            Network::Hanoi { .. } => page.say("Each node is a position, and each edge is a legal move. The counts come from a formula."),
        }
    }
}

impl View for Neighbors {
    fn show(&self, page: &mut Page) {
        page.notes(&self.query.notes);
        let name = quote(&self.query.name(0));
        let end = if self.names.is_empty() { '.' } else { ':' };
        page.wrap(
            Line::of(Role::Name, &name)
                .with(Role::Plain, format!(" has {}{end}", counted(self.names.len(), "neighbour"))),
        );
        if !self.names.is_empty() {
            page.name_list(
                self.names.iter().cloned(),
                &self.names.len().into(),
                self.all,
                &format!("neighbors {name}"),
            );
        }
    }
}

impl View for NodeList {
    fn show(&self, page: &mut Page) {
        let total = self.network.node_count();
        page.wrap(Line::plain(format!("Nodes in the graph {}: {}.", self.network.name(), number(&total))));
        page.name_list(self.names(), &total, self.all, "nodes");
    }
}

impl View for Layers {
    fn show(&self, page: &mut Page) {
        page.notes(&self.query.notes);
        let shown = if self.all { self.sizes.len() } else { LISTED_ROWS };
        let largest = self.sizes.iter().copied().max().unwrap_or(1);
        let room = if page.style == Style::Words { 0 } else { page.screen.prose_width().saturating_sub(22) };
        let block = if page.screen.has_color { "█" } else { "#" };
        page.line(Line::of(Role::Faint, "distance     nodes"));
        for (distance, &size) in self.sizes.iter().enumerate().take(shown) {
            let bar = block.repeat((size * room.min(largest * 4)).div_ceil(largest));
            page.line(
                Line::plain(format!("{distance:>8} {:>9}  ", commas(size))).with(Role::Number, bar).trimmed(),
            );
        }
        page.rows_left_out(self.sizes.len(), shown);
        let reached: usize = self.sizes.iter().sum();
        let furthest = counted(self.sizes.len() - 1, "step");
        page.wrap(Line::of(Role::Name, quote(&self.query.name(0))).with(
            Role::Plain,
            format!(
                " reaches {} of {}, all within {furthest}.",
                commas(reached),
                counted(self.node_count, "node")
            ),
        ));
    }
}

impl View for Components {
    fn show(&self, page: &mut Page) {
        let graph = &self.named.graph;
        let direction = if graph.is_directed() { ", ignoring the direction of edges" } else { "" };
        let count = Line::of(Role::Number, counted(self.found.len(), "component"));
        page.wrap(
            count.with(Role::Plain, format!("{direction}. A component is a piece with no edge to the rest.")),
        );
        let mut largest_first: Vec<_> = self.found.iter().collect();
        largest_first.sort_by_key(|component| std::cmp::Reverse(component.size));
        let shown = if self.all { largest_first.len() } else { LISTED_ROWS / 2 };
        for component in largest_first.into_iter().take(shown) {
            let size = Line::plain(format!("  {} with ", counted(component.size, "node")));
            page.line(size.with(Role::Name, quote(graph.name(component.first))));
        }
        page.rows_left_out(self.found.len(), shown);
    }
}

impl View for Diameter {
    fn show(&self, page: &mut Page) {
        let [from, to] = self.pair.each_ref().map(|name| quote(name));
        let length = Line::plain("The diameter is ").with(Role::Number, number(&self.length));
        let claim = length.with(Role::Plain, ": no shortest path is longer than the one from ");
        page.wrap(claim.then(from_to(&from, &to)).with(Role::Plain, "."));
        page.tell(
            Role::Faint,
            match self.searches {
                Some(1) => "Found by 1 breadth-first search.".into(),
                Some(searches) => format!("Found by {} breadth-first searches.", commas(searches)),
                None => "This graph is too big to search, so the formula 2^n - 1 answered.".to_string(),
            },
        );
    }
}
