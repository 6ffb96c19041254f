//! The figure that suits a graph or a path, and the panes that show them.

use std::rc::Rc;

use super::marks;
use super::network::{NamedGraph, Network};
use super::query::{self, Nodes, Path, Query, Way};
use crate::base::text::excerpt;
use crate::base::{Cancel, Kind, Result, limits};
use crate::graph::puzzles::Puzzle;
use crate::graph::{Bfs, NodeId, WordMarks};
use crate::hanoi::{Position, state_graph};
use crate::render::block::InText;
use crate::render::figure::trail::Trail;
use crate::render::figure::triangle::Triangle;
use crate::render::figure::{Drawing, Figure, Marks, NodeState};
use crate::render::names::SMALL_GRAPH;
use crate::render::stage::{Content, GraphPane, Pane, UndoButtons};
use crate::render::{Block, BlockWriter, Style};
use crate::topics::Shell;
use crate::topics::puzzles::figures;
use crate::topics::towers::pane::live_board;
use crate::topics::undo_stack::{Direction, Replaceable};

/// `live` is marked if the graph is the Hanoi graph of its size.
pub fn of_graph(network: &Network, live: Option<&Position>) -> Result<Figure> {
    const INSTEAD: &str = "`path A B` and then `draw path` shows a part of it.";
    match *network {
        Network::Hanoi { disks, .. } => {
            limits::DRAWN_GRAPH_DISKS.check(disks).map_err(|error| error.hint(INSTEAD))?;
            let live = live.filter(|live| live.disks() == disks);
            let marks = Marks::of(live.map(|live| (state_graph::node_of(live), NodeState::Live)));
            Ok(Figure::from(Drawing::Triangle(Triangle { disks })).marked(marks))
        }
        Network::Stored(ref named) => {
            if let Some(figure) = figures::plain(named) {
                return Ok(figure);
            }
            let is_grid = matches!(named.puzzle.as_deref(), Some(Puzzle::Maze(_) | Puzzle::Jugs(_)));
            let limit = if is_grid { limits::DRAWN_CELLS } else { limits::DRAWN_NODES };
            limits::DRAWN_NODES
                .check(named.graph.node_count())
                .map_err(|_| limit.exceeded().hint(INSTEAD))?;
            Ok(named.drawing().into())
        }
    }
}

/// A path in its whole graph if that can be drawn, and otherwise among its near neighbours.
pub fn of_path(path: &Path) -> Result<Figure> {
    let whole = of_graph(&path.query.network, None).ok();
    Ok(match (&path.way, whole) {
        (Way::Nodes(_, nodes), Some(whole)) => whole.with_path(nodes),
        (Way::Nodes(named, nodes), None) => Drawing::Trail(Rc::new(trail(named, nodes))).into(),
        (Way::Solver(plan), Some(whole)) => {
            whole.with_path(&Vec::from_iter(query::positions(plan).map(|each| state_graph::node_of(&each))))
        }
        (Way::Solver(plan), None) => Drawing::Trail(Rc::new(Trail::along_plan(plan))).into(),
        (Way::Unreachable { .. }, _) => {
            let [from, to] = [0, 1].map(|end| excerpt(&path.query.name(end)).into_owned());
            return Err(Kind::State
                .error(format!("There is no path from {from} to {to}, so there is none to draw."))
                .hint("Find another with `path A B`."));
        }
    })
}

fn trail(named: &NamedGraph, path: &[NodeId]) -> Trail {
    let held = path.iter().fold(WordMarks::default(), |held, &node| held | named.marks(node));
    Trail::through(&named.graph, path, |next| !held.clash_with(named.marks(next)))
}

/// A small graph's lists, under its picture where there are pictures.
pub fn show_with_lists(writer: &mut BlockWriter, named: &NamedGraph) {
    if writer.style != Style::Words {
        writer.on_stage(|writer| writer.figure_as(named.drawing(), InText::Nothing));
    }
    writer.add(Block::Neighbours(named.graph.clone()));
}

/// For a small graph that is no puzzle's.
pub fn lists(network: &Network) -> Option<Content> {
    let named =
        network.stored().filter(|named| named.puzzle.is_none() && named.graph.node_count() <= SMALL_GRAPH)?;
    Some(Block::Neighbours(named.graph.clone()).into())
}

/// Whether the chosen graph is drawn, and is that of the game's positions.
pub fn has_board_beside(shell: &Shell) -> bool {
    let disks = shell.game().position().disks();
    disks <= limits::DRAWN_GRAPH_DISKS.max
        && shell.graphs().chosen().and_then(Network::hanoi_disks) == Some(disks)
}

/// The distances that `layers` last found, if that was on this graph. It is one that can be drawn, and so is small.
fn flood(shell: &Shell, network: &Network) -> Option<Marks> {
    let start = shell.graphs().flooded_from.as_ref().filter(|start| start.network.is(network))?;
    let (named, nodes) = start.in_memory(&Cancel::default()).ok()?;
    Some(marks::of_flood(&Bfs::run(&named.graph, nodes[0], None, &Cancel::default()).ok()?))
}

pub fn graph_pane(shell: &Shell, may_list: bool, is_free: bool) -> Pane {
    let network = shell.graphs().chosen();
    let figure = network.and_then(|network| {
        Some(of_graph(network, None).ok()?.marked(flood(shell, network).unwrap_or_default()))
    });
    let is_maze =
        is_free && figure.is_some() && network.and_then(Network::stored).and_then(NamedGraph::maze).is_some();
    let [can_undo, can_redo] = [Direction::Undo, Direction::Redo].map(|direction| {
        network.is_some() && matches!(shell.next_replaced(direction), Some(Replaceable::Graph(_)))
    });
    Pane::Graph(GraphPane {
        name: network.map(|network| network.name().to_string()),
        figure,
        lists: network.filter(|_| may_list).and_then(lists),
        board: has_board_beside(shell).then(|| live_board(shell)),
        is_maze,
        // A maze always has the buttons, so that it does not move under the finger at the first stroke.
        history: (is_maze || can_undo || can_redo).then_some(UndoButtons { can_undo, can_redo }),
        is_free,
        disks: shell.game().position().disks(),
    })
}

/// For a task that asks for a path between the two nodes of `ends`.
pub fn route_pane(ends: &Query, may_list: bool) -> Pane {
    let marked = |figure: Figure| {
        let nodes = match &ends.nodes {
            Nodes::Stored(_, nodes) => nodes.clone(),
            Nodes::Positions(positions) => positions.iter().map(state_graph::node_of).collect(),
        };
        figure.marked(Marks::of(nodes.into_iter().zip([NodeState::Start, NodeState::End])))
    };
    let figure = of_graph(&ends.network, None).ok().map(marked);
    Pane::Route {
        start: ends.name(0),
        end: ends.name(1),
        figure,
        lists: lists(&ends.network).filter(|_| may_list),
    }
}
