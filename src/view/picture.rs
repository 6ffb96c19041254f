//! Chooses the kind of picture that suits a graph or a path, and shows a picture as text or as SVG.

use super::graphs::SMALL_GRAPH;
use super::names::arrows;
use super::trail::Trail;
use super::triangle::{Marked, Triangle};
use super::{Page, View, svg};
use crate::base::markup::Role;
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result, limits};
use crate::graph::NodeId;
use crate::hanoi::{Position, state_graph};
use crate::shell::game::Board;
use crate::shell::graphs::route::{self, Path, Way};
use crate::shell::graphs::{Named, Network};
use crate::shell::stepping::trace::Tree;

pub enum Picture {
    Board(Board),
    Tree(Tree),
    Triangle(Triangle),
    /// A whole graph, with a path through it that may be empty.
    Graph(Named, Vec<NodeId>),
    Trail(Trail),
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
                limits::DRAWN_NODES.check(named.graph.node_count()).map_err(|error| error.hint(INSTEAD))?;
                Ok(Picture::Graph(named.clone(), Vec::new()))
            }
        }
    }

    /// A path in its whole graph if that can be drawn, and otherwise among its near neighbours.
    pub fn of_path(path: &Path) -> Result<Picture> {
        let disks = path.query.network.hanoi_disks().filter(|&disks| disks <= limits::DRAWN_GRAPH_DISKS.max);
        let on_triangle = |disks, stops| Picture::Triangle(Triangle { disks, marked: Marked::Path(stops) });
        Ok(match (&path.way, disks) {
            (Way::Solver(plan), Some(disks)) => on_triangle(disks, route::positions(plan).collect()),
            (Way::Solver(plan), None) => Picture::Trail(Trail::along_plan(plan)),
            (Way::Nodes(_, nodes), Some(disks)) => {
                let all: Vec<Position> = state_graph::positions(disks).collect();
                on_triangle(disks, nodes.iter().map(|&node| all[node as usize].clone()).collect())
            }
            (Way::Nodes(named, nodes), None) if named.graph.node_count() <= limits::DRAWN_NODES.max => {
                Picture::Graph(named.clone(), nodes.clone())
            }
            (Way::Nodes(named, nodes), None) => Picture::Trail(Trail::through(&named.graph, nodes)),
            (Way::Unreachable { .. }, _) => {
                let [from, to] = [0, 1].map(|end| excerpt(&path.query.name(end)).into_owned());
                return Err(Kind::State
                    .error(format!("There is no path from {from} to {to}, so there is none to draw."))
                    .hint("Find another with `path A B`."));
            }
        })
    }

    pub fn to_svg(&self) -> String {
        match self {
            Picture::Board(board) => svg::board(board),
            Picture::Tree(tree) => svg::tree(&tree.0.activity),
            Picture::Triangle(triangle) => svg::triangle(triangle),
            Picture::Graph(named, path) => svg::graph(&named.graph, path),
            Picture::Trail(trail) => svg::trail(trail),
        }
    }
}

impl View for Picture {
    fn show(&self, page: &mut Page) {
        match self {
            Picture::Board(board) => page.board(board),
            Picture::Tree(tree) => tree.show(page),
            Picture::Triangle(triangle) => triangle.show(page),
            Picture::Trail(trail) => trail.show(page),
            Picture::Graph(named, path) if !path.is_empty() => {
                if named.graph.node_count() > SMALL_GRAPH {
                    return Trail::through(&named.graph, path).show(page);
                }
                page.neighbour_lists(&named.graph);
                page.wrap(arrows(named.names(path), &path.len().into(), " -> "));
                page.offer_svg("path");
            }
            Picture::Graph(named, _) => {
                page.say(format!("{}, each with its neighbours:", counted(named.graph.node_count(), "node")));
                page.neighbour_lists(&named.graph);
                page.offer_svg("graph");
            }
        }
    }
}

impl Page<'_> {
    /// Says how to get the picture that text has stood in for.
    pub(super) fn offer_svg(&mut self, subject: &str) {
        self.tell(Role::Faint, format!("`draw {subject} {subject}.svg` saves this as a picture."));
    }
}
