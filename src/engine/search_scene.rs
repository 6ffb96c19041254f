//! A search part way through, as marks to put on a picture of its graph.

use serde::Serialize;

use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::shell::graphs::run::{Run, Search};
use crate::shell::stepping::Activity;
use crate::view::picture::Picture;
use crate::view::svg;

/// Where the graph is too large to draw, only this many of the nodes seen are listed.
const MARKS_WITHOUT_PICTURE: usize = 60;
const WAITING_NODES: usize = 40;

#[derive(Serialize)]
pub struct SearchScene {
    /// In the order that the nodes were seen.
    marks: Vec<Mark>,
    /// The queue from its front, or the stack from its start, cut short. `None` where a quiz asks for a stack.
    waiting: Option<Vec<String>>,
    waiting_count: usize,
    /// In place of a graph that cannot be drawn.
    tree: Option<String>,
}

#[derive(Serialize)]
struct Mark {
    name: String,
    state: State,
    /// Only BFS finds distances.
    distance: Option<u32>,
    parent: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Waiting,
    Current,
    Done,
}

struct Standing {
    seen: Vec<NodeId>,
    current: Option<NodeId>,
    waiting: Option<Vec<NodeId>>,
}

impl SearchScene {
    pub fn of(activity: &Activity, search: &Search, is_graph_drawn: bool) -> SearchScene {
        let Standing { seen, current, waiting } = match &search.run {
            Run::Bfs(bfs) => bfs_standing(bfs, activity),
            Run::Dfs(dfs) => dfs_standing(dfs, activity),
        };
        let (name, listed) = (|node| search.name(node).to_string(), waiting.as_deref().unwrap_or_default());
        let mark = |&node: &NodeId| {
            let (distance, parent) = match &search.run {
                Run::Bfs(bfs) => (bfs.distance(node), bfs.parent(node)),
                // The way back from the newest node is the stack, which a quiz may be asking for.
                Run::Dfs(dfs) => (None, dfs.parent(node).filter(|_| waiting.is_some())),
            };
            let state = match current == Some(node) {
                true => State::Current,
                false if listed.contains(&node) => State::Waiting,
                false => State::Done,
            };
            Mark { name: name(node), state, distance, parent: parent.map(name) }
        };
        let most = if is_graph_drawn { seen.len() } else { MARKS_WITHOUT_PICTURE };
        SearchScene {
            marks: seen.iter().take(most).map(mark).collect(),
            waiting: waiting
                .as_ref()
                .map(|nodes| nodes.iter().copied().take(WAITING_NODES).map(name).collect()),
            waiting_count: listed.len(),
            tree: (!is_graph_drawn).then(|| svg::draw(&Picture::Tree(activity.clone()))),
        }
    }
}

/// While a quiz asks for the queue, the node has been taken but the queue is still as it was.
fn bfs_standing(bfs: &Bfs, activity: &Activity) -> Standing {
    let rounds = activity.shown_index();
    let queue = bfs.round(rounds).queue;
    Standing {
        seen: bfs.seen()[..rounds + queue.len()].to_vec(),
        current: bfs.round(activity.index()).current,
        waiting: Some(queue.to_vec()),
    }
}

fn dfs_standing(dfs: &Dfs, activity: &Activity) -> Standing {
    let events = &dfs.events()[..activity.index()];
    let visits = events.iter().filter(|event| matches!(event, DfsEvent::Enter(_))).count();
    let stack = dfs.stack_after(activity.index());
    Standing {
        seen: dfs.order()[..visits].to_vec(),
        current: stack.last().copied(),
        waiting: (!activity.is_secret()).then_some(stack),
    }
}
