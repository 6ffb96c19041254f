//! A search part way through, as marks to put on a picture of its graph.

use serde::Serialize;

use crate::graph::NodeId;
use crate::render::figure::Picture;
use crate::render::figure::puzzle::PuzzlePicture;
use crate::render::html::Formatter;
use crate::render::{Block, Shown, Style, svg};
use crate::topics::search::listing;
use crate::topics::search::run::{Search, Standing, Traversal};
use crate::topics::stepping::Activity;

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
    /// A puzzle's picture with the search drawn on it, and then any with the other kind of search.
    panels: Vec<String>,
    /// In place of a graph that cannot be drawn.
    tree: Option<String>,
    /// `None` in a quiz, where the lines that have run would hint at the answer.
    code: Option<String>,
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

impl SearchScene {
    pub fn of(activity: &Activity, search: &Search, is_graph_drawn: bool) -> SearchScene {
        let Standing { seen, current, waiting } = search.standing(activity.index(), activity.is_secret());
        let on_puzzle = PuzzlePicture::of_activity(activity, search);
        let (name, listed) = (|node| search.name(node).to_string(), waiting.as_deref().unwrap_or_default());
        let mark = |&node: &NodeId| {
            let (distance, parent) = match &search.run {
                Traversal::Bfs(bfs) => (bfs.distance(node), search.shown_parent(node)),
                // The way back from the newest node is the stack, which a quiz may be asking for.
                Traversal::Dfs(_) => (None, search.shown_parent(node).filter(|_| waiting.is_some())),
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
            panels: on_puzzle
                .iter()
                .flat_map(PuzzlePicture::apart)
                .map(|panel| svg::draw(&panel.into()))
                .collect(),
            tree: (!is_graph_drawn).then(|| svg::draw(&Picture::Tree(activity.clone()))),
            code: activity.quiz.is_none().then(|| {
                let block = Block::Code(listing::code(search, activity.index()));
                Formatter::default().block(&Shown { block, style: Style::Color })
            }),
        }
    }
}
