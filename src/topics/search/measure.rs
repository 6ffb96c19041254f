//! Measuring a graph: `layers`, `components` and `diameter`.

use std::rc::Rc;

use num_bigint::BigUint;

use super::lookup::Wanted;
use super::neighbors::{only_all, wants_all};
use super::network::{NamedGraph, Network};
use super::query::Query;
use super::{marks, pictures};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::base::{Headway, Kind, Result, limits};
use crate::graph::{self, Bfs, Component};
use crate::hanoi::{Peg, Position, tower_moves};
use crate::render::block_writer::fits;
use crate::render::figure::Figure;
use crate::render::names::from_to;
use crate::render::numbers::number;
use crate::render::stage::PaneKind;
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::syntax::word::quote;
use crate::topics::puzzles::{figures, reply_extras};
use crate::topics::{Context, Shell};

/// A large Hanoi graph is too slow to measure by search, so formulas answer where there are any.
pub fn needs_formula(network: &Network) -> bool {
    network.hanoi_disks().is_some_and(|disks| disks > limits::MEASURED_DISKS.max)
}

pub struct Layers {
    pub query: Query,
    pub sizes: Vec<usize>,
    /// Of a puzzle.
    pub picture: Option<Figure>,
    /// Whether the graph's pane shows the distances.
    pub is_on_stage: bool,
    pub node_count: usize,
    pub all: bool,
}

impl Report for Layers {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.query.network.name()).list("sizes", self.sizes.iter().copied())
    }
}

pub fn layers(shell: &mut Shell, args: &mut Args) -> Result<Layers> {
    let all = wants_all(args);
    let query = shell.graphs.query(args, Wanted::One)?;
    let (named, nodes) = query.in_memory(&shell.context.cancel)?;
    let bfs = Bfs::run(&named.graph, nodes[0], None, &shell.context.cancel)?;
    let is_on_stage = shell.graphs.chosen().is_some_and(|chosen| chosen.is(&query.network))
        && pictures::of_graph(&query.network, None).is_ok();
    if is_on_stage {
        shell.graphs.flooded_from = Some(Rc::new(query.clone()));
    }
    let picture = figures::plain(&named).map(|picture| picture.marked(marks::of_flood(&bfs)));
    Ok(Layers {
        query,
        sizes: bfs.layer_sizes(),
        picture,
        is_on_stage,
        node_count: named.graph.node_count(),
        all,
    })
}

pub struct Components {
    pub network: Network,
    pub named: NamedGraph,
    pub found: Vec<Component>,
    pub all: bool,
}

impl Report for Components {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.named.name)
            .with("count", self.found.len())
            .list("sizes", self.found.iter().map(|component| component.size))
    }
}

pub fn components(shell: &mut Shell, args: &mut Args) -> Result<Components> {
    let all = only_all(args)?;
    let network = shell.graphs.current()?;
    let named = network.in_memory(&shell.context.cancel)?;
    Ok(Components { found: graph::components(&named.graph, &shell.context.cancel)?, network, named, all })
}

pub struct MeasuredDiameter {
    pub network: Network,
    pub length: BigUint,
    pub pair: [String; 2],
    /// `None` if a formula answered.
    pub searches: Option<usize>,
}

impl Report for MeasuredDiameter {
    fn summary(&self) -> Summary {
        Summary::of("graph", &*self.network.name())
            .with("diameter", &self.length)
            .list("pair", self.pair.clone())
            .with("method", if self.searches.is_some() { "search" } else { "formula" })
    }
}

pub fn diameter(shell: &mut Shell, args: &mut Args) -> Result<MeasuredDiameter> {
    args.end()?;
    let network = shell.graphs.current()?;
    if let Some(disks) = network.hanoi_disks().filter(|_| needs_formula(&network)) {
        let pair = [Peg::START, Peg::GOAL].map(|peg| Position::tower(disks, peg).to_string());
        return Ok(MeasuredDiameter { network, length: tower_moves(disks), pair, searches: None });
    }
    let NamedGraph { graph, .. } = network.in_memory(&shell.context.cancel)?;
    let Context { threads, cancel, meter, .. } = &shell.context;
    let found = graph::diameter(&graph, *threads, cancel, &mut |headway| meter(headway));
    meter(&Headway::OVER);
    let found = found?.ok_or_else(|| Kind::State.error("This graph has no nodes, so it has no diameter."))?;
    let pair = [found.pair.0, found.pair.1].map(|node| graph.name(node).to_string());
    Ok(MeasuredDiameter { network, length: found.length.into(), pair, searches: Some(found.searches) })
}

const LISTED_ROWS: usize = 20;

fn show_rows_left_out(writer: &mut BlockWriter, total: usize, shown: usize) {
    if total > shown {
        let left_out = commas(total - shown);
        writer.tell(
            Role::Faint,
            format!("{left_out} more are left out. Add `all` to the command to see them."),
        );
    }
}

impl View for Layers {
    fn show(&self, writer: &mut BlockWriter) {
        writer.notes(&self.query.notes);
        let show_picture = |writer: &mut BlockWriter| match self.picture.clone() {
            Some(picture) if !self.is_on_stage => writer.figure(picture),
            picture => reply_extras::stage(writer, picture),
        };
        let show_both = |writer: &mut BlockWriter| {
            show_picture(writer);
            self.show_chart(writer);
            self.show_reach(writer);
        };
        if self.all || self.picture.is_none() || fits(writer, show_both) {
            return show_both(writer);
        }
        show_picture(writer);
        self.show_reach(writer);
        writer.tell(Role::Faint, "Add `all` to the command for a chart of the layers' sizes.");
    }

    fn pane(&self) -> Option<PaneKind> {
        self.is_on_stage.then_some(PaneKind::Graph)
    }
}

impl Layers {
    fn show_chart(&self, writer: &mut BlockWriter) {
        let shown = if self.all { self.sizes.len() } else { LISTED_ROWS };
        let largest = self.sizes.iter().copied().max().unwrap_or(1);
        writer.add(Block::Chart { sizes: self.sizes.iter().copied().take(shown).collect(), largest });
        show_rows_left_out(writer, self.sizes.len(), shown);
    }

    fn show_reach(&self, writer: &mut BlockWriter) {
        let reached: usize = self.sizes.iter().sum();
        let furthest = counted(self.sizes.len() - 1, "step");
        writer.paragraph(Line::of(Role::Name, quote(&self.query.name(0))).with(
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
    fn show(&self, writer: &mut BlockWriter) {
        let graph = &self.named.graph;
        let direction = if graph.is_directed() { ", ignoring the direction of edges" } else { "" };
        let count = Line::of(Role::Number, counted(self.found.len(), "component"));
        writer.paragraph(
            count.with(Role::Plain, format!("{direction}. A component is a piece with no edge to the rest.")),
        );
        let mut largest_first: Vec<_> = self.found.iter().collect();
        largest_first.sort_by_key(|component| std::cmp::Reverse(component.size));
        let shown = if self.all { largest_first.len() } else { LISTED_ROWS / 2 };
        for component in largest_first.into_iter().take(shown) {
            let size = Line::plain(format!("  {} with ", counted(component.size, "node")));
            writer.row(size.with(Role::Name, quote(graph.name(component.first))));
        }
        show_rows_left_out(writer, self.found.len(), shown);
    }
}

impl View for MeasuredDiameter {
    fn show(&self, writer: &mut BlockWriter) {
        let [from, to] = self.pair.each_ref().map(|name| quote(name));
        let length = Line::plain("The diameter is ").with(Role::Number, number(&self.length));
        let claim = length.with(Role::Plain, ": no shortest path is longer than the one from ");
        writer.paragraph(claim.then(from_to(&from, &to)).with(Role::Plain, "."));
        writer.tell(
            Role::Faint,
            match self.searches {
                Some(1) => "Found by 1 breadth-first search.".into(),
                Some(searches) => format!("Found by {} breadth-first searches.", commas(searches)),
                None => "This graph is too big to search, so the formula 2^n - 1 answered.".to_string(),
            },
        );
    }
}
