//! A path that has been found, or the lack of one.

use num_bigint::BigUint;

use super::network::Named;
use super::query::Query;
use crate::graph::NodeId;
use crate::hanoi::{Plan, Position};
use crate::render::Summary;

#[derive(Debug)]
pub enum Way {
    Nodes(Named, Vec<NodeId>),
    /// Between two positions the solver gives BFS's path without a search.
    Solver(Plan),
    Unreachable {
        reached: usize,
    },
}

#[derive(Debug)]
pub struct Path {
    pub query: Query,
    pub way: Way,
}

/// Every position along a plan, with the start first.
pub fn positions(plan: &Plan) -> impl Iterator<Item = Position> {
    let later = plan.moves().scan(plan.start().clone(), |position, made| {
        *position = position.after(made);
        Some(position.clone())
    });
    std::iter::once(plan.start().clone()).chain(later)
}

impl Path {
    pub fn distance(&self) -> Option<BigUint> {
        match &self.way {
            Way::Nodes(_, nodes) => Some((nodes.len() - 1).into()),
            Way::Solver(plan) => Some(plan.length()),
            Way::Unreachable { .. } => None,
        }
    }

    pub fn names(&self) -> Option<Box<dyn Iterator<Item = String> + '_>> {
        match &self.way {
            Way::Nodes(named, nodes) => Some(Box::new(named.names(nodes).map(String::from))),
            Way::Solver(plan) => Some(Box::new(positions(plan).map(|position| position.to_string()))),
            Way::Unreachable { .. } => None,
        }
    }

    pub fn summary(&self) -> Summary {
        let summary = Summary::of("graph", &*self.query.network.name()).with("distance", self.distance());
        match self.way {
            Way::Unreachable { reached } => summary.with("reached", reached),
            _ => summary,
        }
    }
}
