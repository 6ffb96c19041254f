//! The latest pictures of a graph and of a path, since laying one out can take longer than a command may.

use std::rc::Rc;

use crate::render::figure::Picture;
use crate::render::svg;
use crate::topics::search::Network;
use crate::topics::search::query::Path;

/// `None` if it cannot be drawn.
type Svg = Option<Rc<str>>;

#[derive(Default)]
pub struct Drawings {
    graph: Option<(Network, Svg)>,
    /// The one that a student's function has read.
    searched: Option<(Network, Svg)>,
    path: Option<(Rc<Path>, Svg)>,
}

impl Drawings {
    pub fn graph(&mut self, network: &Network) -> Svg {
        redrawn(&mut self.graph, network)
    }

    pub fn searched(&mut self, network: &Network) -> Svg {
        redrawn(&mut self.searched, network)
    }

    pub fn path(&mut self, path: &Rc<Path>) -> Svg {
        self.path.take_if(|(drawn, _)| !Rc::ptr_eq(drawn, path));
        let draw = || Picture::of_path(path).ok().map(|picture| svg::draw(&picture).into());
        self.path.get_or_insert_with(|| (path.clone(), draw())).1.clone()
    }
}

fn redrawn(latest: &mut Option<(Network, Svg)>, network: &Network) -> Svg {
    latest.take_if(|(drawn, _)| !drawn.is(network));
    let draw = || Picture::of_graph(network, None).ok().map(|picture| svg::draw(&picture).into());
    latest.get_or_insert_with(|| (network.clone(), draw())).1.clone()
}
