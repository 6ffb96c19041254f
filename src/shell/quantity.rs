//! The one number that some replies come down to, which a task can ask a student to work out.

use num_bigint::BigUint;

use super::Powers;
use super::graphs::Network;
use super::graphs::measure::{Components, Diameter};
use super::graphs::route::{Distance, Paths};
use super::induction::Count;
use crate::hanoi::tower_moves;

pub struct Quantity {
    /// `None` for the distance to a node that cannot be reached.
    pub value: Option<BigUint>,
    pub is_distance: bool,
    /// What a command would need in order to find it.
    pub worked_out_by: Powers,
}

impl Quantity {
    fn of_graph(network: &Network, value: Option<BigUint>) -> Quantity {
        let worked_out_by = match network {
            Network::Hanoi { .. } => Powers::SEARCHES | Powers::SOLVES,
            Network::Stored(_) => Powers::SEARCHES,
        };
        Quantity { value, is_distance: false, worked_out_by }
    }
}

impl From<Count> for Quantity {
    fn from(count: Count) -> Quantity {
        Quantity { value: Some(tower_moves(count.disks)), is_distance: false, worked_out_by: Powers::SOLVES }
    }
}

impl From<Distance> for Quantity {
    fn from(Distance(path): Distance) -> Quantity {
        Quantity { is_distance: true, ..Quantity::of_graph(&path.query.network, path.distance()) }
    }
}

impl From<Paths> for Quantity {
    fn from(paths: Paths) -> Quantity {
        Quantity::of_graph(&paths.query.network, Some(paths.count))
    }
}

impl From<Diameter> for Quantity {
    fn from(diameter: Diameter) -> Quantity {
        Quantity { is_distance: true, ..Quantity::of_graph(&diameter.network, Some(diameter.length)) }
    }
}

impl From<Components> for Quantity {
    fn from(components: Components) -> Quantity {
        Quantity::of_graph(&components.network, Some(components.found.len().into()))
    }
}
