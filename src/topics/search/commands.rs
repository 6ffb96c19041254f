//! The table's entries for choosing a graph and asking about it.

use super::{bfs_dfs, choose, files, measure, neighbors, paths, race};
use crate::topics::command::{Entry, ShellHandler, Takes, harmless, on_shell, usual};
use crate::topics::{Powers, Verb, quantity};

pub const GRAPH: &str = "graph node_count arc_count directed notes";

pub const CHOOSING: &[Entry] = &[
    Entry {
        name: "graph",
        powers: Powers::LISTS_EDGES,
        verb: Some(Verb::TypeGraph),
        arguments: "[LITERAL]",
        about: "Describes the current graph. Given a Python dict or list, which may run over several lines, it makes that \
                the current graph.",
        examples: &["graph", "graph {'A': ['B', 'C'], 'B': ['C']}", "graph [(0, 1), (1, 2)]"],
        keys: GRAPH,
        ..harmless(on_shell!(choose::describe))
    },
    Entry {
        name: "graph words",
        about: "Chooses the built-in graph of related English words.",
        examples: &["graph words"],
        keys: "graph node_count arc_count directed notes edition",
        ..harmless(on_shell!(choose::words))
    },
    Entry {
        name: "graph example",
        powers: Powers::LISTS_EDGES,
        about: "Chooses the lecture's small graph, with nodes A to I.",
        examples: &["graph example"],
        keys: GRAPH,
        ..harmless(on_shell!(choose::example))
    },
    Entry {
        name: "graph hanoi",
        arguments: "[N]",
        about: "Chooses the graph of all positions of N disks, joined by legal moves.",
        examples: &["graph hanoi 3"],
        keys: GRAPH,
        ..harmless(on_shell!(choose::hanoi))
    },
    Entry {
        name: "graph random",
        arguments: "[N]",
        about: "Makes a connected practice graph of N nodes, or 8. The same `--seed` always gives the same graph.",
        examples: &["graph random 6"],
        keys: GRAPH,
        ..harmless(on_shell!(choose::random))
    },
    Entry {
        name: "graph load",
        powers: Powers::LISTS_EDGES,
        verb: Some(Verb::LoadGraph),
        arguments: "FILE [directed|undirected] [as FORMAT] [pick GRAPH]",
        about: "Reads neighbour lists, an edge list, a 0/1 matrix, a maze, a notebook, networkx code, or a file such as \
                DOT or GraphML. FORMAT is adjacency, edges, counted, matrix or maze. `pick` chooses among a notebook's graphs.",
        examples: &["graph example; graph save towns.csv; graph load towns.csv"],
        keys: GRAPH,
        takes: Takes::File,
        ..usual(on_shell!(files::load))
    },
    Entry {
        name: "graph paste",
        verb: Some(Verb::PasteGraph),
        arguments: "[directed|undirected] [as FORMAT] [pick GRAPH]",
        about: "Reads a graph in any of those formats from the lines that follow, up to one that says end.",
        examples: &["graph paste\nKingston,Portmore\nPortmore,Spanish Town\nend"],
        keys: GRAPH,
        ..usual(on_shell!(files::paste))
    },
    Entry {
        name: "graph ladder",
        verb: Some(Verb::LoadLadder),
        arguments: "FILE",
        about: "Reads a list of words, one to a line, and joins those that differ in one letter.",
        examples: &["graph ladder words.txt"],
        keys: GRAPH,
        takes: Takes::File,
        ..usual(on_shell!(files::ladder))
    },
    Entry {
        name: "graph save",
        powers: Powers::LISTS_EDGES,
        arguments: "FILE",
        about: "Writes the current graph as .json, .json.gz, .csv or .dot, by the end of the name. A maze may also be .txt.",
        examples: &["graph hanoi 2; graph save hanoi.json"],
        keys: "graph node_count arc_count directed notes file",
        takes: Takes::File,
        ..usual(on_shell!(files::save))
    },
];

const fn searching(run: ShellHandler) -> Entry {
    Entry { powers: Powers::SEARCHES, takes: Takes::Nodes, ..harmless(run) }
}

pub const ASKING: &[Entry] = &[
    Entry {
        name: "path",
        arguments: "A B",
        about: "Finds a shortest path: the one that breadth-first search finds. A and B may be words, nodes of the current \
                graph, or positions. A path of built-in words that could insult people is not shown.",
        examples: &["path Jewish Jamaican", "path A H", "path \"012 - -\" \"- - 012\""],
        keys: "graph distance path",
        ..searching(on_shell!(paths::path))
    },
    Entry {
        name: "distance",
        arguments: "A B",
        about: "Gives the number of steps in a shortest path.",
        examples: &["distance cat banana", "distance \"2 - 01\" \"01 - 2\""],
        keys: "graph distance",
        quantity: Some(|shell, args| Ok(paths::distance(shell, args)?.into())),
        ..searching(on_shell!(paths::distance))
    },
    Entry {
        name: "paths",
        arguments: "A B",
        about: "Counts the shortest paths, and lists the first few.",
        examples: &["paths cat banana"],
        keys: "graph count distance paths method",
        quantity: Some(|shell, args| Ok(paths::paths(shell, args)?.into())),
        ..searching(on_shell!(paths::paths))
    },
    Entry {
        name: "bfs",
        arguments: "A [B] [--all]",
        about: "Shows breadth-first search round by round, then distances, parents and the walk back. A long run is summed \
                up by layer, unless you add --all.",
        examples: &["bfs A H", "bfs cat banana"],
        keys: "graph order path",
        quantity: Some(|shell, args| bfs_dfs::bfs(shell, args)?.try_into()),
        list: Some(quantity::bfs),
        ..searching(on_shell!(bfs_dfs::bfs))
    },
    Entry {
        name: "dfs",
        arguments: "A [B] [--all]",
        about: "Shows recursive depth-first search, call by call. The path that it finds need not be the shortest.",
        examples: &["dfs A H"],
        keys: "graph order path",
        quantity: Some(|shell, args| bfs_dfs::dfs(shell, args)?.try_into()),
        list: Some(quantity::dfs),
        ..searching(on_shell!(bfs_dfs::dfs))
    },
    Entry {
        name: "race",
        arguments: "A B",
        about: "Runs BFS and DFS from A to B, and compares their work and their paths. On a puzzle, it draws the two side \
                by side.",
        examples: &["graph maze 9 17; race S E", "race A H"],
        keys: "graph bfs dfs",
        ..searching(on_shell!(race::race))
    },
    Entry {
        name: "neighbors",
        powers: Powers::LISTS_EDGES,
        arguments: "A [all]",
        aliases: &["neighbours"],
        about: "Lists the nodes one step from A, in the order that searches take them.",
        examples: &["neighbors Jamaica", "neighbors B"],
        keys: "graph node neighbors",
        takes: Takes::Nodes,
        quantity: Some(|shell, args| Ok(neighbors::neighbors(shell, args)?.into())),
        list: Some(quantity::neighbours),
        ..harmless(on_shell!(neighbors::neighbors))
    },
    Entry {
        name: "nodes",
        powers: Powers::LISTS_EDGES,
        arguments: "[all]",
        about: "Lists the nodes of the current graph.",
        examples: &["graph hanoi 2; nodes"],
        keys: "graph node_count nodes",
        takes: Takes::Words(&["all"]),
        quantity: Some(|shell, args| Ok(neighbors::nodes(shell, args)?.into())),
        ..harmless(on_shell!(neighbors::nodes))
    },
    Entry {
        name: "layers",
        arguments: "A [all]",
        about: "Charts how many nodes lie at each distance from A. On a puzzle, it draws the distances.",
        examples: &["layers Jamaica"],
        keys: "graph sizes",
        list: Some(quantity::layers),
        ..searching(on_shell!(measure::layers))
    },
    Entry {
        name: "components",
        arguments: "[all]",
        about: "Counts the separate pieces of the graph, ignoring the direction of edges.",
        examples: &["graph example; components"],
        keys: "graph count sizes",
        takes: Takes::Words(&["all"]),
        quantity: Some(|shell, args| Ok(measure::components(shell, args)?.into())),
        ..searching(on_shell!(measure::components))
    },
    Entry {
        name: "diameter",
        about: "Finds the longest of all the shortest paths, and two nodes that far apart.",
        examples: &["graph hanoi 5; diameter"],
        keys: "graph diameter pair method",
        takes: Takes::Nothing,
        quantity: Some(|shell, args| Ok(measure::diameter(shell, args)?.into())),
        ..searching(on_shell!(measure::diameter))
    },
];
