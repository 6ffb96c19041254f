//! The graph and the nodes that a command asks about.

use super::network::{Named, Network};
use crate::base::{Cancel, Result};
use crate::graph::NodeId;
use crate::hanoi::{Position, state_graph};

#[derive(Clone, Debug)]
pub enum Nodes {
    Stored(Named, Vec<NodeId>),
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
    pub fn in_memory(&self, cancel: &Cancel) -> Result<(Named, Vec<NodeId>)> {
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
