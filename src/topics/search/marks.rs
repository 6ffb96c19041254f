//! A search part way through, as marks on a drawing of its graph.

use super::run::{Method, Search, Standing, Traversal};
use crate::graph::Bfs;
use crate::render::figure::{Mark, Marks, NodeNumber, NodeState};

/// After `at` events, for the first `most` nodes that were seen. `is_secret` is whether a quiz asks for the queue or
/// the stack.
pub fn of_search(search: &Search, at: usize, is_secret: bool, most: usize) -> Marks {
    let Standing { seen, current, waiting } = search.standing(at, is_secret);
    let mark = |node| match &search.run {
        Traversal::Bfs(bfs) => Mark {
            state: NodeState::Done,
            number: bfs.distance(node).map(|distance| NodeNumber::Distance(distance as usize)),
            parent: search.shown_parent(node),
        },
        // The way back from the newest node is the stack.
        Traversal::Dfs(_) => {
            Mark { parent: search.shown_parent(node).filter(|_| !is_secret), ..NodeState::Done.into() }
        }
    };
    let mut marks = Marks::of(seen.into_iter().take(most).map(|node| (node, mark(node))));

    let waits = if search.method() == Method::Bfs { NodeState::Waiting } else { NodeState::Running };
    // A finished puzzle shows its path, in which the last node taken is nothing special.
    let has_path = search.named.puzzle.is_some() && at == search.events() && !is_secret;
    let current = current.filter(|_| !has_path).map(|node| (node, NodeState::Current));
    for (node, state) in waiting.into_iter().flatten().map(|node| (node, waits)).chain(current) {
        marks.nodes.entry(node).and_modify(|mark| mark.state = state);
    }
    if has_path { marks.with_path(&search.path().unwrap_or_default()) } else { marks }
}

/// Every node that BFS reached, with its distance.
pub fn of_flood(bfs: &Bfs) -> Marks {
    let flooded = |node| Mark {
        number: bfs.distance(node).map(|distance| NodeNumber::Distance(distance as usize)),
        ..NodeState::Done.into()
    };
    Marks::of(bfs.seen().iter().map(|&node| (node, flooded(node))))
}
