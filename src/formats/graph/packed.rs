//! A graph in few bytes, for programs only: how the word graph travels, and how an exported engine holds a graph.
//!
//! After the header come the number of nodes, each node's name and number of neighbours, and then every list of
//! neighbours. Numbers are little-endian, and the whole is gzipped.

use serde::{Deserialize, Serialize};

use super::export::gzip;
use super::maze;
use super::source::GraphText;
use super::unpack::inflate;
use crate::base::{Cancel, Error, Kind, Result, limits};
use crate::formats::stored::damaged;
use crate::graph::puzzles::{Explored, Jugs, Knight, Puzzle};
use crate::graph::{Builder, Graph, NodeId};

/// With the version of the format.
const HEADER: &[u8] = b"hanoi-graph 1\n";

/// Two bytes for each arc make the word graph a third smaller than four would, even after gzip.
fn bytes_for_a_node(node_count: usize) -> usize {
    if node_count <= 1 << 16 { 2 } else { 4 }
}

pub fn pack(graph: &Graph, cancel: &Cancel) -> Result<Vec<u8>> {
    let mut bytes = HEADER.to_vec();
    bytes.extend((graph.node_count() as u32).to_le_bytes());
    for node in graph.nodes() {
        let name = graph.name(node);
        bytes.extend((name.len() as u16).to_le_bytes());
        bytes.extend(name.as_bytes());
        bytes.extend((graph.neighbors(node).len() as u32).to_le_bytes());
    }
    let width = bytes_for_a_node(graph.node_count());
    for node in graph.nodes() {
        for neighbor in graph.neighbors(node) {
            bytes.extend(&neighbor.to_le_bytes()[..width]);
        }
    }
    gzip(&bytes, cancel)
}

pub fn unpack(packed: &[u8], cancel: &Cancel) -> Result<Graph> {
    let bytes = inflate(packed, limits::GRAPH_BYTES, cancel)?;
    let body = bytes.strip_prefix(HEADER);
    let mut reader = UnreadBytes(body.ok_or_else(|| Kind::BadFile.error("This is not a packed graph."))?);
    let node_count = reader.number(4)?;

    let (mut builder, mut list_lengths) = (Builder::default(), Vec::new());
    for node in 0..node_count {
        let name_length = reader.number(2)?;
        let name = str::from_utf8(reader.take(name_length)?).map_err(damaged)?;
        if builder.node(name)? as usize != node {
            return Err(damaged("two nodes have one name"));
        }
        list_lengths.push(reader.number(4)?);
    }

    let (width, mut neighbors) = (bytes_for_a_node(node_count), Vec::new());
    for (node, length) in (0..).zip(list_lengths) {
        neighbors.clear();
        for _ in 0..length {
            match reader.number(width)? {
                neighbor if neighbor < node_count => neighbors.push(neighbor as NodeId),
                _ => return Err(damaged("an edge leads to no node")),
            }
        }
        builder.arcs(node, &neighbors)?;
    }
    Ok(builder.build())
}

struct UnreadBytes<'a>(&'a [u8]);

impl<'a> UnreadBytes<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(cut_short)
    }

    fn number(&mut self, width: usize) -> Result<usize> {
        let mut bytes = [0; 4];
        bytes[..width].copy_from_slice(self.take(width)?);
        Ok(u32::from_le_bytes(bytes) as usize)
    }
}

fn cut_short() -> Error {
    damaged("it was cut short")
}

/// How an exported engine holds what a graph's nodes stand for.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PuzzleState {
    /// As it is typed.
    Maze(String),
    Knight(usize),
    Jugs([usize; 2]),
    Explored(Explored),
}

pub fn pack_puzzle(puzzle: &Puzzle) -> Result<Vec<u8>> {
    let state = match puzzle {
        Puzzle::Maze(maze) => PuzzleState::Maze(maze.to_string()),
        Puzzle::Knight(knight) => PuzzleState::Knight(knight.side),
        Puzzle::Jugs(jugs) => PuzzleState::Jugs(jugs.sizes),
        Puzzle::Explored(explored) => PuzzleState::Explored(explored.clone()),
    };
    serde_json::to_vec(&state).map_err(damaged)
}

pub fn unpack_puzzle(bytes: &[u8], cancel: &Cancel) -> Result<Puzzle> {
    Ok(match serde_json::from_slice(bytes).map_err(damaged)? {
        PuzzleState::Maze(rows) => Puzzle::Maze(maze::read(GraphText::new(&rows, "a maze", cancel))?.0),
        PuzzleState::Knight(side) => Puzzle::Knight(Knight { side: limits::BOARD_SIDE.check(side)? }),
        PuzzleState::Jugs(sizes) => {
            limits::JUG_LITRES.check(sizes[0].max(sizes[1]))?;
            Puzzle::Jugs(Jugs { sizes })
        }
        PuzzleState::Explored(explored) => Puzzle::Explored(explored),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::example;
    use crate::graph::words;

    fn lists(graph: &Graph) -> Vec<(&str, &[NodeId])> {
        graph.nodes().map(|node| (graph.name(node), graph.neighbors(node))).collect()
    }

    /// Directed, and with too many nodes for two bytes each.
    fn long_chain() -> Graph {
        let mut builder = Builder::default();
        for number in 0..70_000 {
            let node = builder.node(&format!("é{number}")).unwrap();
            builder.arc(node, node.saturating_sub(1)).unwrap();
        }
        builder.build()
    }

    #[test]
    fn a_graph_comes_back_with_its_nodes_and_neighbours_in_order() {
        let cancel = Cancel::default();
        for graph in [example(), long_chain(), words()] {
            let packed = pack(&graph, &cancel).unwrap();
            assert!(packed.len() < 4_000_000);
            assert!(lists(&unpack(&packed, &cancel).unwrap()) == lists(&graph));
        }
    }

    #[test]
    fn every_spoiled_byte_gives_a_graph_or_an_error() {
        let cancel = Cancel::default();
        let sound =
            inflate(&pack(&example(), &cancel).unwrap(), limits::GRAPH_BYTES, &cancel).unwrap().to_vec();
        for index in 0..sound.len() {
            assert_eq!(unpack(&sound[..index], &cancel).unwrap_err().kind, Kind::BadFile);
            let mut spoiled = sound.clone();
            spoiled[index] ^= 0x40;
            assert!(unpack(&spoiled, &cancel).iter().all(|graph| graph.node_count() == 9));
        }
    }
}
