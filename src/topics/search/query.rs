//! The graph and the nodes that a command asks about, and the path between them.

use num_bigint::BigUint;

use super::network::{NamedGraph, Network};
use crate::base::{Cancel, Result};
use crate::graph::NodeId;
use crate::hanoi::{Plan, Position, state_graph};
use crate::render::Summary;

#[derive(Clone, Debug)]
pub enum Nodes {
    Stored(NamedGraph, Vec<NodeId>),
    Positions(Vec<Position>),
}

#[derive(Clone, Debug)]
pub struct Query {
    pub network: Network,
    pub nodes: Nodes,
    /// What was assumed, to be said in the answer.
    pub notes: Vec<String>,
}

impl Query {
    pub fn in_memory(&self, cancel: &Cancel) -> Result<(NamedGraph, Vec<NodeId>)> {
        match &self.nodes {
            Nodes::Stored(named, nodes) => Ok((named.clone(), nodes.clone())),
            Nodes::Positions(positions) => {
                Ok((self.network.in_memory(cancel)?, positions.iter().map(state_graph::node_of).collect()))
            }
        }
    }

    pub fn names(&self) -> Vec<String> {
        match &self.nodes {
            Nodes::Stored(named, nodes) => named.names(nodes).map(String::from).collect(),
            Nodes::Positions(positions) => positions.iter().map(Position::to_string).collect(),
        }
    }

    pub fn name(&self, index: usize) -> String {
        match &self.nodes {
            Nodes::Stored(named, nodes) => named.graph.name(nodes[index]).to_string(),
            Nodes::Positions(positions) => positions[index].to_string(),
        }
    }
}

#[derive(Debug)]
pub enum Way {
    Nodes(NamedGraph, Vec<NodeId>),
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
