//! A student's own function part way through, for a front end to keep in view.

use std::rc::Rc;

use serde::Serialize;

use super::drawings::Drawings;
use crate::base::markup::Line;
use crate::graph::NodeId;
use crate::render::figure::Picture;
use crate::render::html::Formatter;
use crate::render::{Block, Shown, Style, svg};
use crate::topics::python::CallRun;
use crate::topics::search::Network;
use crate::topics::stepping::Activity;
use crate::topics::stepping::call_frames::{Focus, call_stack, explored};

const MOST_LINES: usize = 200;

#[derive(Serialize)]
pub struct CallScene {
    code: String,
    stack: Option<String>,
    variables: String,
    moves_disks: bool,
    /// `None` if there is only one call, or the graph needs the room.
    tree: Option<String>,
    graph: Option<Rc<str>>,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Mark {
    name: String,
    /// Its place among the nodes whose lists have been read, from 1. With none, it has only been in such a list.
    turn: Option<usize>,
    is_latest: bool,
    /// The first node in whose list it was.
    found_from: Option<String>,
}

impl CallScene {
    pub(super) fn of(activity: &Activity, run: &CallRun, drawings: &mut Drawings) -> CallScene {
        let html = |block| Formatter::default().block(&Shown { block, style: Style::Color });
        let at = activity.index();
        let focus = Focus::of(run, at, activity.quiz.is_some());
        let lines =
            focus.variable_lines().into_iter().chain(explored(run, at).filter(|_| run.graph.is_none()));
        let graph = run.graph.clone().and_then(|named| drawings.searched(&Network::Stored(named)));
        let has_tree = run.calls.len() > 1 && !run.reads_graph();
        CallScene {
            code: focus.code(MOST_LINES).map(Block::Code).map(html).unwrap_or_default(),
            stack: focus.needs_stack().then(|| html(Block::Stack(call_stack(run, focus.stack_at)))),
            variables: lines.map(|line: Line| html(Block::Paragraph(line))).collect(),
            moves_disks: activity.drives_board(),
            tree: has_tree.then(|| svg::draw(&Picture::Tree(activity.clone()))),
            graph,
            marks: marks(run, at),
        }
    }
}

fn marks(run: &CallRun, at: usize) -> Vec<Mark> {
    let Some(graph) = run.graph.as_ref().map(|named| &named.graph) else { return Vec::new() };
    let read = run.lit_nodes(at);
    let mut turns: Vec<NodeId> = Vec::new();
    for node in &read {
        if !turns.contains(node) {
            turns.push(*node);
        }
    }
    let mark = |node: NodeId| {
        let turn = turns.iter().position(|&other| other == node);
        let earlier = &turns[..turn.unwrap_or(turns.len())];
        let finder = earlier.iter().find(|&&other| graph.neighbors(other).contains(&node));
        (turn.is_some() || finder.is_some()).then(|| Mark {
            name: graph.name(node).into(),
            turn: turn.map(|index| index + 1),
            is_latest: read.last() == Some(&node),
            found_from: finder.map(|&other| graph.name(other).into()),
        })
    };
    graph.nodes().filter_map(mark).collect()
}
