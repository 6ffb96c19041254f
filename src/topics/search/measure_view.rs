//! A graph described, listed and measured.

use num_bigint::BigUint;

use super::choose::Described;
use super::measure::{Components, Diameter, Layers, Neighbors, NodeList};
use super::network::{Named, Network};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::graph::WORDS_EDITION;
use crate::render::figure::puzzle::PuzzlePicture;
use crate::render::fit::fits;
use crate::render::names::{SMALL_GRAPH, from_to, joined};
use crate::render::numbers::{amount, number};
use crate::render::{Block, Page, View};
use crate::syntax::word::quote;
use crate::topics::puzzles::telling;

const LISTED_NAMES: usize = 100;
const LISTED_ROWS: usize = 20;

/// A list of names, either cut with a note or whole.
fn show_names(
    page: &mut Page,
    names: impl Iterator<Item = String>,
    total: &BigUint,
    all: bool,
    command: &str,
) {
    if !all {
        page.paragraph(joined(names.map(|name| quote(&name)), total, LISTED_NAMES, " "));
        if *total > LISTED_NAMES.into() {
            page.tell(Role::Faint, format!("`{command} all` lists every one."));
        }
        return;
    }
    for name in names {
        page.row(Line::of(Role::Name, name));
        if !page.is_open() {
            break;
        }
    }
}

fn show_rows_left_out(page: &mut Page, total: usize, shown: usize) {
    if total > shown {
        let left_out = commas(total - shown);
        page.tell(
            Role::Faint,
            format!("{left_out} more are left out. Add `all` to the command to see them."),
        );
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
        page.paragraph(
            Line::plain("The graph ").with(Role::Strong, self.network.name()).with(Role::Plain, size),
        );
        match &self.network {
            _ if self.network.is_words() => page.say(format!(
                "It is edition {WORDS_EDITION} of the built-in word graph, in which words are joined when they are used in similar ways."
            )),
            Network::Stored(named @ Named { puzzle: Some(puzzle), .. }) => {
                page.say(telling::explanation(puzzle, &named.name));
                telling::stage(page, PuzzlePicture::of(named));
            }
            Network::Stored(named) if named.graph.node_count() <= SMALL_GRAPH => page.add(Block::Neighbours(named.clone())),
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
        page.paragraph(
            Line::of(Role::Name, &name)
                .with(Role::Plain, format!(" has {}{end}", counted(self.names.len(), "neighbour"))),
        );
        if !self.names.is_empty() {
            show_names(
                page,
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
        page.paragraph(Line::plain(format!(
            "Nodes in the graph {}: {}.",
            self.network.name(),
            number(&total)
        )));
        show_names(page, self.names(), &total, self.all, "nodes");
    }
}

impl View for Layers {
    fn show(&self, page: &mut Page) {
        page.notes(&self.query.notes);
        let picture = self.query.network.stored().and_then(PuzzlePicture::of);
        let picture = picture.map(|picture| picture.with_distances(self.distances()));
        let show_picture = |page: &mut Page| {
            if let Some(picture) = &picture {
                page.add(Block::Picture(picture.clone().into()));
            }
        };
        let show_both = |page: &mut Page| {
            show_picture(page);
            self.show_chart(page);
            self.show_reach(page);
        };
        if self.all || picture.is_none() || fits(page, show_both) {
            return show_both(page);
        }
        show_picture(page);
        self.show_reach(page);
        page.tell(Role::Faint, "Add `all` to the command for a chart of the layers' sizes.");
    }
}

impl Layers {
    fn show_chart(&self, page: &mut Page) {
        let shown = if self.all { self.sizes.len() } else { LISTED_ROWS };
        let largest = self.sizes.iter().copied().max().unwrap_or(1);
        page.add(Block::Chart { sizes: self.sizes.iter().copied().take(shown).collect(), largest });
        show_rows_left_out(page, self.sizes.len(), shown);
    }

    fn show_reach(&self, page: &mut Page) {
        let reached: usize = self.sizes.iter().sum();
        let furthest = counted(self.sizes.len() - 1, "step");
        page.paragraph(Line::of(Role::Name, quote(&self.query.name(0))).with(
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
        page.paragraph(
            count.with(Role::Plain, format!("{direction}. A component is a piece with no edge to the rest.")),
        );
        let mut largest_first: Vec<_> = self.found.iter().collect();
        largest_first.sort_by_key(|component| std::cmp::Reverse(component.size));
        let shown = if self.all { largest_first.len() } else { LISTED_ROWS / 2 };
        for component in largest_first.into_iter().take(shown) {
            let size = Line::plain(format!("  {} with ", counted(component.size, "node")));
            page.row(size.with(Role::Name, quote(graph.name(component.first))));
        }
        show_rows_left_out(page, self.found.len(), shown);
    }
}

impl View for Diameter {
    fn show(&self, page: &mut Page) {
        let [from, to] = self.pair.each_ref().map(|name| quote(name));
        let length = Line::plain("The diameter is ").with(Role::Number, number(&self.length));
        let claim = length.with(Role::Plain, ": no shortest path is longer than the one from ");
        page.paragraph(claim.then(from_to(&from, &to)).with(Role::Plain, "."));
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
