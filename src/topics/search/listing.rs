//! The Python of BFS and DFS, as the course gives it, with the lines that one step of a trace has run.

use super::run::{Search, Traversal};
use crate::graph::{Bfs, DfsEvent};
use crate::render::block::Code;

const BFS: [(&str, &str); 12] = [
    ("def bfs(graph, start, target):", ""),
    ("    parent = {start: None}", "every node seen so far"),
    ("    queue = [start]", ""),
    ("    while queue:", "while anyone is waiting"),
    ("        node = queue.pop(0)", "leave from the front"),
    ("        if node == target:", ""),
    ("            return route(parent, node)", ""),
    ("        for other in graph[node]:", ""),
    ("            if other not in parent:", "not seen before?"),
    ("                parent[other] = node", ""),
    ("                queue.append(other)", "join at the back"),
    ("    return None", ""),
];
const DFS: [(&str, &str); 5] = [
    ("def dfs(graph, node, seen):", ""),
    ("    seen.append(node)", ""),
    ("    for other in graph[node]:", ""),
    ("        if other not in seen:", ""),
    ("            dfs(graph, other, seen)", ""),
];

/// `at` is the number of events so far.
pub fn code(search: &Search, at: usize) -> Code {
    let (listing, current) = match &search.run {
        Traversal::Bfs(bfs) => (&BFS[..], lines_of_round(search, bfs, at)),
        Traversal::Dfs(dfs) => match dfs.events()[..at].last() {
            Some(DfsEvent::Enter(_)) => (&DFS[..], vec![1, 2]),
            // A return comes back to the call that it was made from.
            Some(&DfsEvent::Leave(node)) if node != search.start => (&DFS[..], vec![5]),
            _ => (&DFS[..], Vec::new()),
        },
    };
    let lines = listing.iter().map(|&(text, comment)| (text.into(), comment.to_string())).collect();
    Code { lines, first_number: 1, current, is_brief: false }
}

fn lines_of_round(search: &Search, bfs: &Bfs, at: usize) -> Vec<usize> {
    let round = bfs.round(at);
    match round.current {
        None => vec![1, 2, 3],
        taken if taken == search.target => vec![5, 6, 7],
        _ if round.queue.is_empty() => vec![5, 8, 9, 12],
        _ if round.newly_seen.is_empty() => vec![5, 8, 9],
        _ => vec![5, 8, 9, 10, 11],
    }
}
