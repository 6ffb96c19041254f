//! Marks predictions of BFS and DFS, and names the mistake.

use std::collections::HashSet;

use super::question::{Marked, Question};
use crate::base::Result;
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::shell::graphs::lookup;
use crate::shell::graphs::run::{Run, Search};
use crate::syntax::word::quote;
use crate::syntax::{Args, names};

const TIE: &str =
    "That breaks a tie another way. It could work, but here neighbours are taken in the order listed.";

/// The node that is visited next, and the number of the event that visits it.
fn next_visit(search: &Search, at: usize) -> Option<(NodeId, usize)> {
    match &search.run {
        Run::Bfs(bfs) => Some((*bfs.order().get(at)?, at + 1)),
        Run::Dfs(dfs) => dfs.events().iter().enumerate().skip(at).find_map(|(index, event)| match event {
            DfsEvent::Enter(node) => Some((*node, index + 1)),
            DfsEvent::Leave(_) => None,
        }),
    }
}

fn expected(search: &Search, at: usize, question: &Question) -> Vec<NodeId> {
    match (&search.run, question) {
        (_, Question::Node) => next_visit(search, at).map(|(node, _)| node).into_iter().collect(),
        (Run::Bfs(bfs), _) => bfs.round(at).queue.to_vec(),
        (Run::Dfs(dfs), _) => dfs.stack_after(at),
    }
}

pub(super) fn model(search: &Search, at: usize, question: &Question) -> String {
    let names: Vec<String> = search.named.names(&expected(search, at, question)).map(quote).collect();
    if names.is_empty() { "-".into() } else { names.join(" ") }
}

pub(super) fn hint(search: &Search, at: usize, question: &Question) -> String {
    match (&search.run, question) {
        (Run::Bfs(_), Question::Node) => "Take the node that has waited longest: the front of the queue, on the left.".into(),
        (Run::Bfs(bfs), _) => {
            let current = bfs.round(at).current.map_or("", |node| search.name(node));
            format!("Remove {current} from the front. Then add, at the back, each neighbour of {current} not seen before.")
        }
        (Run::Dfs(_), Question::Node) => {
            "Take the first unseen neighbour of the last node on the stack. If it has none, try the node before it.".into()
        }
        (Run::Dfs(_), _) => "The stack is the way from the start to the new node, without any dead ends.".into(),
    }
}

pub(super) fn mark(search: &Search, at: usize, question: &Question, args: &mut Args) -> Result<Marked> {
    let graph = &search.named.graph;
    let expected = expected(search, at, question);
    let text = args.rest();
    let whole = args.clone().take_rest().text;
    let names = match lookup::node(graph, whole) {
        _ if text == "-" && (expected.is_empty() || graph.find(text).is_none()) => Vec::new(),
        Some(_) => vec![whole.to_string()],
        None => names::parse(text)?,
    };
    let mut given = Vec::new();
    for name in &names {
        let Some(node) = lookup::node(graph, name) else {
            let no_node = search.named.no_node(name);
            return Ok(Marked::Wrong(format!("This graph has {no_node}. Put spaces between names.")));
        };
        given.push(node);
    }
    if given == expected {
        return Ok(right(search, at, question));
    }
    Ok(Marked::Wrong(match (&search.run, question, &given[..]) {
        (Run::Bfs(bfs), Question::Node, &[node]) => wrong_bfs_node(search, bfs, at, node),
        (Run::Dfs(dfs), Question::Node, &[node]) => wrong_dfs_node(search, dfs, at, node),
        (_, Question::Node, _) => "Name just one node: the one that the search takes next.".into(),
        (Run::Bfs(bfs), _, _) => wrong_queue(search, bfs, at, &given),
        (Run::Dfs(_), _, _) => wrong_stack(search, &expected, &given),
    }))
}

fn right(search: &Search, at: usize, question: &Question) -> Marked {
    let next = next_visit(search, at);
    let (to, asks_for_list) = match next {
        Some((node, to)) if *question == Question::Node => (to, Some(node) != search.target),
        Some(_) => (at, false),
        None => (search.events(), false),
    };
    Marked::Right { remark: String::new(), to: to.into(), asks_for_list }
}

fn wrong_bfs_node(search: &Search, bfs: &Bfs, at: usize, node: NodeId) -> String {
    let (name, queue) = (search.name(node), bfs.round(at).queue);
    if bfs.order()[..at].contains(&node) {
        format!("{name} is already seen and has had its turn. BFS takes each node once.")
    } else if !queue.contains(&node) {
        format!("{name} is not in the queue: it is not a neighbour of any node taken so far.")
    } else if queue.last() == Some(&node) {
        let tie = if bfs.parent(node) == bfs.parent(queue[0]) { ", even in a tie" } else { "" };
        format!("{name} is taken from the wrong end. BFS takes the front of the queue, on the left{tie}.")
    } else if bfs.distance(node) == bfs.distance(queue[0]) {
        format!("{name} is just as near, so that breaks a tie another way. BFS takes the front of the queue.")
    } else {
        format!("{name} must wait its turn. BFS takes the front of the queue, on the left.")
    }
}

fn wrong_queue(search: &Search, bfs: &Bfs, at: usize, given: &[NodeId]) -> String {
    let round = bfs.round(at);
    let current = round.current.unwrap_or(search.start);
    let here = search.name(current);
    let (mut listed, queue): (HashSet<NodeId>, HashSet<NodeId>) =
        (HashSet::new(), round.queue.iter().copied().collect());
    for &node in given {
        let name = search.name(node);
        if node == current {
            return format!("{name} has just been taken, so it is no longer in the queue.");
        } else if !listed.insert(node) || (!queue.contains(&node) && bfs.order()[..at].contains(&node)) {
            return format!("{name} is already seen, so it does not join the queue again.");
        } else if !queue.contains(&node) {
            return format!("{name} is not a neighbour of {here}, so it does not join the queue now.");
        }
    }
    let waiting = &round.queue[..round.queue.len() - round.newly_seen.len()];
    if let Some(&node) = round.queue.iter().find(|node| !listed.contains(node)) {
        return match waiting.contains(&node) {
            true => format!(
                "{} is missing. It was waiting in the queue, and has not had its turn.",
                search.name(node)
            ),
            false => format!("A neighbour of {here} is missing: one that has not been seen before."),
        };
    }
    if given.starts_with(waiting) {
        TIE.into()
    } else if given.iter().filter(|node| waiting.contains(node)).eq(waiting) {
        "Those are the right nodes, but the new ones joined at the wrong end. They go at the back, on the right.".into()
    } else {
        "Those are the right nodes, but the ones that were waiting must keep their order, front first.".into()
    }
}

fn wrong_dfs_node(search: &Search, dfs: &Dfs, at: usize, node: NodeId) -> String {
    let name = search.name(node);
    let is_next_to = |from: NodeId| search.named.graph.neighbors(from).contains(&node);
    let Some(caller) = next_visit(search, at).and_then(|(next, _)| dfs.parent(next)) else {
        return format!("The search begins at its start, not at {name}.");
    };
    if dfs.events()[..at].iter().any(|event| matches!(event, DfsEvent::Enter(seen) if *seen == node)) {
        format!("{name} is already seen. DFS visits each node once.")
    } else if is_next_to(caller) {
        TIE.into()
    } else if dfs.stack_after(at).into_iter().any(is_next_to) {
        format!(
            "{name} comes from the wrong end of the stack. DFS goes on from the newest node that has an unseen neighbour."
        )
    } else {
        format!("{name} is not a neighbour of any node on the stack.")
    }
}

fn wrong_stack(search: &Search, expected: &[NodeId], given: &[NodeId]) -> String {
    if given.iter().rev().eq(expected) {
        "That is written from the wrong end. Put the start first and the newest node last.".into()
    } else if let Some(&node) = given.iter().find(|node| !expected.contains(node)) {
        format!(
            "{} is not on the stack, which holds only calls that have begun and not returned.",
            search.name(node)
        )
    } else {
        "The stack holds every node on the way from the start to the new node, in that order.".into()
    }
}
