//! The number or the list that some commands come down to, which a task can ask a student to work out.

use num_bigint::BigUint;

use super::powers::Powers;
use super::search::Network;
use super::search::bfs_dfs::Searched;
use super::search::measure::{Components, MeasuredDiameter};
use super::search::neighbors::{self, Neighbors, NodeList};
use super::search::paths::{Distance, Paths};
use super::search::run::{Method, Search};
use super::shell::Shell;
use super::towers::solution::Count;
use crate::base::{Error, Kind, Result};
use crate::hanoi::tower_moves;
use crate::syntax::Args;

pub struct Quantity {
    /// `None` for the distance to a node that cannot be reached.
    pub value: Option<BigUint>,
    pub unit: Unit,
    /// What a command would need in order to find it.
    pub worked_out_by: Powers,
    /// The graph that it was measured on.
    pub network: Option<Network>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Along a path.
    Steps,
    /// For a whole tower.
    Moves,
    Things,
}

impl Quantity {
    fn of_graph(network: &Network, value: Option<BigUint>) -> Quantity {
        let worked_out_by = match network {
            Network::Hanoi { .. } => Powers::SEARCHES | Powers::SOLVES,
            Network::Stored(_) => Powers::SEARCHES,
        };
        Quantity { value, unit: Unit::Things, worked_out_by, network: Some(network.clone()) }
    }
}

impl From<Count> for Quantity {
    fn from(count: Count) -> Quantity {
        let value = Some(tower_moves(count.disks));
        Quantity { value, unit: Unit::Moves, worked_out_by: Powers::SOLVES, network: None }
    }
}

/// The steps of the path that it finds.
impl TryFrom<Searched> for Quantity {
    type Error = Error;

    fn try_from(Searched { search, .. }: Searched) -> Result<Quantity> {
        if search.target.is_none() {
            return Err(Kind::Syntax.error("A search gives a number of steps only if it has a target."));
        }
        let steps = search.path().map(|path| (path.len() - 1).into());
        Ok(Quantity { unit: Unit::Steps, ..Quantity::of_graph(&search.query.network, steps) })
    }
}

impl From<Neighbors> for Quantity {
    fn from(Neighbors { query, names, .. }: Neighbors) -> Quantity {
        let worked_out_by = Powers::SEARCHES | Powers::LISTS_EDGES;
        Quantity { worked_out_by, ..Quantity::of_graph(&query.network, Some(names.len().into())) }
    }
}

impl From<NodeList> for Quantity {
    fn from(NodeList { network, .. }: NodeList) -> Quantity {
        Quantity {
            worked_out_by: Powers::LISTS_EDGES,
            ..Quantity::of_graph(&network, Some(network.node_count()))
        }
    }
}

impl From<Distance> for Quantity {
    fn from(Distance(path): Distance) -> Quantity {
        Quantity { unit: Unit::Steps, ..Quantity::of_graph(&path.query.network, path.distance()) }
    }
}

impl From<Paths> for Quantity {
    fn from(paths: Paths) -> Quantity {
        Quantity::of_graph(&paths.query.network, Some(paths.count))
    }
}

impl From<MeasuredDiameter> for Quantity {
    fn from(diameter: MeasuredDiameter) -> Quantity {
        Quantity { unit: Unit::Steps, ..Quantity::of_graph(&diameter.network, Some(diameter.length)) }
    }
}

impl From<Components> for Quantity {
    fn from(components: Components) -> Quantity {
        Quantity::of_graph(&components.network, Some(components.found.len().into()))
    }
}

pub enum Listed {
    /// The nodes, in the order that the search takes them.
    Order(Search),
    /// The sizes of this search's layers.
    Layers(Search),
    Neighbours(Neighbors),
}

pub fn bfs(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    shell.graphs.whole_search(args, Method::Bfs, &shell.context.cancel).map(Listed::Order)
}

pub fn dfs(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    shell.graphs.whole_search(args, Method::Dfs, &shell.context.cancel).map(Listed::Order)
}

pub fn layers(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    match shell.graphs.whole_search(args, Method::Bfs, &shell.context.cancel)? {
        Search { target: Some(_), .. } => Err(Kind::Syntax.error("`layers` takes one name.")),
        search => Ok(Listed::Layers(search)),
    }
}

pub fn neighbours(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    neighbors::neighbors(shell, args).map(Listed::Neighbours)
}
