//! What a picture shows, for text and SVG both to draw, and the kind of picture that suits a graph or a path.

pub mod arrangement;
pub mod puzzle;
pub mod trail;
pub mod tree;
pub mod triangle;

use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::graph::NodeId;
use crate::graph::puzzles::Puzzle;
use crate::hanoi::{Position, state_graph};
use crate::topics::search::query::{self, Path, Way};
use crate::topics::search::{NamedGraph, Network};
use crate::topics::stepping::Activity;
use crate::topics::towers::play::Board;
use puzzle::PuzzlePicture;
use trail::Trail;
use triangle::{Marked, Triangle};

#[derive(Clone)]
pub enum Picture {
    Board(Board),
    /// The tree of calls, or of a search.
    Tree(Activity),
    Triangle(Triangle),
    /// A whole graph, with a path through it that may be empty.
    Graph(NamedGraph, Vec<NodeId>),
    Trail(Trail),
    Puzzle(PuzzlePicture),
}

impl From<PuzzlePicture> for Picture {
    fn from(picture: PuzzlePicture) -> Picture {
        Picture::Puzzle(picture)
    }
}

impl Picture {
    /// `live` is marked if the graph is the Hanoi graph of its size.
    pub fn of_graph(network: &Network, live: Option<&Position>) -> Result<Picture> {
        const INSTEAD: &str = "`path A B` and then `draw path` shows a part of it.";
        match *network {
            Network::Hanoi { disks, .. } => {
                limits::DRAWN_GRAPH_DISKS.check(disks).map_err(|error| error.hint(INSTEAD))?;
                let live = live.filter(|live| live.disks() == disks);
                let marked = live.cloned().map_or(Marked::Nothing, Marked::Live);
                Ok(Picture::Triangle(Triangle { disks, marked }))
            }
            Network::Stored(ref named) => {
                if let Some(picture) = PuzzlePicture::of(named) {
                    return Ok(picture.into());
                }
                let is_grid = matches!(named.puzzle.as_deref(), Some(Puzzle::Maze(_) | Puzzle::Jugs(_)));
                let limit = if is_grid { limits::DRAWN_CELLS } else { limits::DRAWN_NODES };
                limits::DRAWN_NODES
                    .check(named.graph.node_count())
                    .map_err(|_| limit.exceeded().hint(INSTEAD))?;
                Ok(Picture::Graph(named.clone(), Vec::new()))
            }
        }
    }

    /// A path in its whole graph if that can be drawn, and otherwise among its near neighbours.
    pub fn of_path(path: &Path) -> Result<Picture> {
        if let Way::Nodes(named, nodes) = &path.way
            && let Some(picture) = PuzzlePicture::of(named)
        {
            return Ok(picture.with_path(nodes).into());
        }
        let disks = path.query.network.hanoi_disks().filter(|&disks| disks <= limits::DRAWN_GRAPH_DISKS.max);
        let on_triangle = |disks, stops| Picture::Triangle(Triangle { disks, marked: Marked::Path(stops) });
        Ok(match (&path.way, disks) {
            (Way::Solver(plan), Some(disks)) => on_triangle(disks, query::positions(plan).collect()),
            (Way::Solver(plan), None) => Picture::Trail(Trail::along_plan(plan)),
            (Way::Nodes(_, nodes), Some(disks)) => {
                let all: Vec<Position> = state_graph::positions(disks).collect();
                on_triangle(disks, nodes.iter().map(|&node| all[node as usize].clone()).collect())
            }
            (Way::Nodes(named, nodes), None) if named.graph.node_count() <= limits::DRAWN_NODES.max => {
                Picture::Graph(named.clone(), nodes.clone())
            }
            (Way::Nodes(named, nodes), None) => Picture::Trail(Trail::through(named, nodes)),
            (Way::Unreachable { .. }, _) => {
                let [from, to] = [0, 1].map(|end| excerpt(&path.query.name(end)).into_owned());
                return Err(Kind::State
                    .error(format!("There is no path from {from} to {to}, so there is none to draw."))
                    .hint("Find another with `path A B`."));
            }
        })
    }
}
