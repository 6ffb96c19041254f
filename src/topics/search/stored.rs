//! Graphs, queries and paths as an exported shell holds them, and the way back.

use std::rc::Rc;

use super::built_in::BuiltInGraphs;
use super::network::{NamedGraph, Network};
use super::query::{Nodes, Path, Query, Way};
use super::state::Graphs;
use crate::base::{Result, limits};
use crate::formats::shell::{GraphState, PathState, QueryState, ShellState, WayState};
use crate::formats::stored::damaged;
use crate::graph::NodeId;
use crate::hanoi::Plan;
use crate::topics::Context;
use crate::topics::towers::state::position_with;

/// Numbers the graphs that it meets, so that one which several shells share is listed once.
pub struct GraphExporter<'a> {
    pub built_in: &'a BuiltInGraphs,
    pub graphs: &'a mut Vec<NamedGraph>,
}

impl GraphExporter<'_> {
    pub fn network(&mut self, network: &Network) -> GraphState {
        match network {
            Network::Hanoi { disks, .. } => GraphState::Hanoi(*disks),
            Network::Stored(named) if named.is_words => GraphState::Words,
            Network::Stored(named) if self.built_in.example.is(named) => GraphState::Example,
            Network::Stored(named) => {
                let known = self.graphs.iter().position(|listed| listed.is(named));
                GraphState::Packed(known.unwrap_or_else(|| {
                    self.graphs.push(named.clone());
                    self.graphs.len() - 1
                }))
            }
        }
    }

    pub fn query(&mut self, query: &Query) -> QueryState {
        QueryState { graph: self.network(&query.network), names: query.names(), notes: query.notes.clone() }
    }

    pub fn path(&mut self, path: &Path) -> PathState {
        let way = match &path.way {
            Way::Nodes(named, nodes) => WayState::Nodes(named.names(nodes).map(String::from).collect()),
            Way::Solver(_) => WayState::Solver,
            Way::Unreachable { reached } => WayState::Unreachable { reached: *reached },
        };
        PathState { query: self.query(&path.query), way }
    }
}

pub struct GraphImporter<'a> {
    pub context: &'a Context,
    /// In the order that the exporter listed them.
    pub graphs: &'a [NamedGraph],
}

impl GraphImporter<'_> {
    pub fn state(&self, state: &ShellState) -> Result<Graphs> {
        let chosen = state.graph.as_ref().map(|graph| self.network(graph)).transpose()?;
        let last_path = state.last_path.as_ref().map(|path| self.path(path)).transpose()?;
        // An earlier release may have kept a path that this one does not show.
        let last_path = last_path.filter(Path::is_fit).map(Rc::new);
        let flooded_from =
            state.flooded_from.as_ref().map(|start| self.query(start)).transpose()?.map(Rc::new);
        Ok(Graphs {
            chosen,
            last_path,
            flooded_from,
            ..Graphs::new(self.context.built_in.clone(), state.graph_seed)
        })
    }

    pub fn network(&self, state: &GraphState) -> Result<Network> {
        let named = match *state {
            GraphState::Hanoi(disks) => return Ok(Network::hanoi(limits::DISKS.check(disks)?)),
            GraphState::Words => self.context.built_in.words()?,
            GraphState::Example => &self.context.built_in.example,
            GraphState::Packed(index) => {
                self.graphs.get(index).ok_or_else(|| damaged("a graph is missing"))?
            }
        };
        Ok(Network::Stored(named.clone()))
    }

    pub fn query(&self, state: &QueryState) -> Result<Query> {
        if state.names.is_empty() {
            return Err(damaged("a search has no start"));
        }
        let network = self.network(&state.graph)?;
        let nodes = match &network {
            Network::Stored(named) => Nodes::Stored(named.clone(), nodes(named, &state.names)?),
            Network::Hanoi { disks, .. } => Nodes::Positions(
                state.names.iter().map(|name| position_with(name, *disks)).collect::<Result<_>>()?,
            ),
        };
        Ok(Query { network, nodes, notes: state.notes.clone() })
    }

    pub fn path(&self, state: &PathState) -> Result<Path> {
        let query = self.query(&state.query)?;
        let way = match (&state.way, &query.nodes) {
            _ if state.query.names.len() != 2 => return Err(damaged("a path lacks an end")),
            (WayState::Unreachable { reached }, _) => Way::Unreachable { reached: *reached },
            (WayState::Solver, Nodes::Positions(ends)) => Way::Solver(Plan::new(&ends[0], &ends[1])),
            (WayState::Nodes(names), _) if !names.is_empty() => {
                let named = query.network.in_memory(&self.context.cancel)?;
                let nodes = nodes(&named, names)?;
                Way::Nodes(named, nodes)
            }
            _ => return Err(damaged("a path does not fit its graph")),
        };
        Ok(Path { query, way })
    }
}

fn nodes(named: &NamedGraph, names: &[String]) -> Result<Vec<NodeId>> {
    names.iter().map(|name| named.graph.find(name).ok_or_else(|| damaged("a node is missing"))).collect()
}
