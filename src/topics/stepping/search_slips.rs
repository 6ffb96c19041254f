//! Names the mistake in a wrong prediction of BFS or DFS.

use std::collections::HashSet;

use super::question::Slip;
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::topics::search::run::{Search, Traversal};

const SEEN_AGAIN: &str = "takes a node that was already seen";
const NOT_A_NEIGHBOUR: &str = "goes to a node that is no neighbour";
const WRONG_END: &str = "uses the wrong end of the queue";
const NEIGHBOUR_MISSED: &str = "leaves out a new neighbour";

fn tie() -> Slip {
    Slip::new(
        "does not take neighbours in the order listed",
        "That breaks a tie another way. It could work, but here neighbours are taken in the order listed.",
    )
}

/// For a node that is given where the search takes another, after `at` events.
pub fn wrong_node(search: &Search, at: usize, node: NodeId) -> Slip {
    match &search.run {
        Traversal::Bfs(bfs) => wrong_bfs_node(search, bfs, at, node),
        Traversal::Dfs(dfs) => wrong_dfs_node(search, dfs, at, node),
    }
}

fn wrong_bfs_node(search: &Search, bfs: &Bfs, at: usize, node: NodeId) -> Slip {
    let (name, queue) = (search.name(node), bfs.round(at).queue);
    if bfs.order()[..at].contains(&node) {
        Slip::new(
            SEEN_AGAIN,
            format!("{name} is already seen and has had its turn. BFS takes each node once."),
        )
    } else if !queue.contains(&node) {
        let why = format!("{name} is not in the queue: it is not a neighbour of any node taken so far.");
        Slip::new(NOT_A_NEIGHBOUR, why)
    } else if bfs.distance(node) == bfs.distance(queue[0]) && queue.last() != Some(&node) {
        let why = format!(
            "{name} is just as near, so that breaks a tie another way. BFS takes the front of the queue."
        );
        Slip { why, ..tie() }
    } else if queue.last() == Some(&node) {
        let is_tie = bfs.parent(node) == bfs.parent(queue[0]);
        let even = if is_tie { ", even in a tie" } else { "" };
        let why = format!(
            "{name} is taken from the wrong end. BFS takes the front of the queue, on the left{even}."
        );
        if is_tie { Slip { why, ..tie() } } else { Slip::new(WRONG_END, why) }
    } else {
        let why = format!("{name} must wait its turn. BFS takes the front of the queue, on the left.");
        Slip::new("takes a far node before a near one", why)
    }
}

/// For the whole queue after round `at`.
pub fn wrong_queue(search: &Search, bfs: &Bfs, at: usize, given: &[NodeId]) -> Slip {
    let round = bfs.round(at);
    let current = round.current.unwrap_or(search.start);
    let here = search.name(current);
    let (mut listed, queue): (HashSet<NodeId>, HashSet<NodeId>) =
        (HashSet::new(), round.queue.iter().copied().collect());
    for &node in given {
        let name = search.name(node);
        if node == current {
            let why = format!("{name} has just been taken, so it is no longer in the queue.");
            return Slip::new("leaves the node that was taken in the queue", why);
        } else if !listed.insert(node) || (!queue.contains(&node) && bfs.order()[..at].contains(&node)) {
            return Slip::new(
                SEEN_AGAIN,
                format!("{name} is already seen, so it does not join the queue again."),
            );
        } else if !queue.contains(&node) {
            let why = format!("{name} is not a neighbour of {here}, so it does not join the queue now.");
            return Slip::new(NOT_A_NEIGHBOUR, why);
        }
    }
    let waiting = &round.queue[..round.queue.len() - round.newly_seen.len()];
    if let Some(&node) = round.queue.iter().find(|node| !listed.contains(node)) {
        if !waiting.contains(&node) {
            return neighbour_missed(here);
        }
        let why = format!(
            "{} is missing. It was waiting in the queue, and has not had its turn.",
            search.name(node)
        );
        return Slip::new("drops a waiting node from the queue", why);
    }
    if given.starts_with(waiting) {
        tie()
    } else if given.iter().filter(|node| waiting.contains(node)).eq(waiting) {
        let why = "Those are the right nodes, but the new ones joined at the wrong end. They go at the back, on the right.";
        Slip::new(WRONG_END, why)
    } else {
        let why =
            "Those are the right nodes, but the ones that were waiting must keep their order, front first.";
        Slip::new("reorders the queue", why)
    }
}

fn neighbour_missed(here: &str) -> Slip {
    Slip::new(
        NEIGHBOUR_MISSED,
        format!("A neighbour of {here} is missing: one that has not been seen before."),
    )
}

/// For the nodes that join the queue in the round that follows `at` rounds.
pub fn wrong_newcomers(search: &Search, bfs: &Bfs, at: usize, given: &[NodeId]) -> Slip {
    let (queue, after) = (bfs.round(at).queue, bfs.round(at + 1));
    let (seen, here) = (&bfs.seen()[..at + queue.len()], search.name(queue[0]));
    let neighbours = |node: NodeId| search.named.graph.neighbors(node);
    let brings = |node: &&NodeId| neighbours(**node).iter().filter(|next| !seen.contains(next)).eq(given);
    if let Some(&other) = queue[1..].last().filter(brings).filter(|_| !given.is_empty()) {
        let other = search.name(other);
        let why = format!(
            "That is what {other} would bring, but {other} is at the back. BFS takes the front, on the left."
        );
        return Slip::new(WRONG_END, why);
    }
    if given == after.queue || given == &queue[..1] {
        let why =
            format!("{here} is taken. Name only the nodes that it brings in, and not those already seen.");
        return Slip::new("names nodes that are not new", why);
    }
    for (index, &node) in given.iter().enumerate() {
        let name = search.name(node);
        if seen.contains(&node) || given[..index].contains(&node) {
            let why = format!(
                "{name} is already seen, so it does not join again. A node is seen as soon as it joins the queue."
            );
            return Slip::new(SEEN_AGAIN, why);
        } else if !neighbours(queue[0]).contains(&node) {
            return Slip::new(
                NOT_A_NEIGHBOUR,
                format!("{here} is at the front, and {name} is not its neighbour."),
            );
        }
    }
    if given.len() < after.newly_seen.len() { neighbour_missed(here) } else { tie() }
}

fn wrong_dfs_node(search: &Search, dfs: &Dfs, at: usize, node: NodeId) -> Slip {
    let name = search.name(node);
    let is_next_to = |from: NodeId| search.named.graph.neighbors(from).contains(&node);
    let Some(caller) = search.next_visit(at).and_then(|(next, _)| dfs.parent(next)) else {
        return Slip::new(
            "does not begin at the start",
            format!("The search begins at its start, not at {name}."),
        );
    };
    if dfs.events()[..at].iter().any(|event| matches!(event, DfsEvent::Enter(seen) if *seen == node)) {
        Slip::new(SEEN_AGAIN, format!("{name} is already seen. DFS visits each node once."))
    } else if is_next_to(caller) {
        tie()
    } else if dfs.stack_after(at).into_iter().any(is_next_to) {
        let why = format!(
            "{name} comes from the wrong end of the stack. DFS goes on from the newest node that has an unseen neighbour."
        );
        Slip::new("goes back before a dead end", why)
    } else {
        Slip::new(NOT_A_NEIGHBOUR, format!("{name} is not a neighbour of any node on the stack."))
    }
}

pub fn wrong_stack(search: &Search, expected: &[NodeId], given: &[NodeId]) -> Slip {
    if given.iter().rev().eq(expected) {
        let why = "That is written from the wrong end. Put the start first and the newest node last.";
        Slip::new("writes the stack backwards", why)
    } else if let Some(&node) = given.iter().find(|node| !expected.contains(node)) {
        let name = search.name(node);
        let why =
            format!("{name} is not on the stack, which holds only calls that have begun and not returned.");
        Slip::new("keeps a finished call on the stack", why)
    } else {
        let why = "The stack holds every node on the way from the start to the new node, in that order.";
        Slip::new("leaves a waiting call off the stack", why)
    }
}
