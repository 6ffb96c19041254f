//! Marks predictions of BFS and DFS.

use super::question::{Question, QuizVerdict, Slip};
use super::search_slips::{wrong_newcomers, wrong_node, wrong_queue, wrong_stack};
use crate::base::Result;
use crate::graph::NodeId;
use crate::syntax::word::quote;
use crate::syntax::{Args, names};
use crate::topics::search::lookup;
use crate::topics::search::run::{Search, Traversal};

fn expected(search: &Search, at: usize, question: &Question) -> Vec<NodeId> {
    match (&search.run, question) {
        (_, Question::Node) => search.next_visit(at).map(|(node, _)| node).into_iter().collect(),
        (Traversal::Bfs(bfs), Question::Newcomers) => bfs.round(at + 1).newly_seen.to_vec(),
        (Traversal::Bfs(bfs), _) => bfs.round(at).queue.to_vec(),
        (Traversal::Dfs(dfs), _) => dfs.stack_after(at),
    }
}

pub fn model(search: &Search, at: usize, question: &Question) -> String {
    let names: Vec<String> = search.named.names(&expected(search, at, question)).map(quote).collect();
    if names.is_empty() { "-".into() } else { names.join(" ") }
}

pub fn hint(search: &Search, at: usize, question: &Question) -> String {
    match (&search.run, question) {
        (Traversal::Bfs(_), Question::Node) => "Take the node that has waited longest: the front of the queue, on the left.".into(),
        (Traversal::Bfs(bfs), Question::Newcomers) => {
            let front = search.name(bfs.order()[at]);
            format!("{front} is at the front. Go along its list of neighbours, and leave out each one already seen.")
        }
        (Traversal::Bfs(bfs), _) => {
            let current = bfs.round(at).current.map_or("", |node| search.name(node));
            format!("Remove {current} from the front. Then add, at the back, each neighbour of {current} not seen before.")
        }
        (Traversal::Dfs(_), Question::Node) => {
            "Take the first unseen neighbour of the last node on the stack. If it has none, try the node before it.".into()
        }
        (Traversal::Dfs(_), _) => "The stack is the way from the start to the new node, without any dead ends.".into(),
    }
}

pub fn mark(search: &Search, at: usize, question: &Question, args: &mut Args) -> Result<QuizVerdict> {
    let graph = &search.named.graph;
    let expected = expected(search, at, question);
    let names = match args.rest() {
        "-" if expected.is_empty() => Vec::new(),
        text => names::read(text, &|name| lookup::node(graph, name).is_some())?,
    };
    let mut given = Vec::new();
    for name in &names {
        let Some(node) = lookup::node(graph, name) else {
            let why = format!("This graph has {}. Put spaces between names.", search.named.no_node(name));
            return Ok(QuizVerdict::Wrong(Slip::new("names something that is no node", why)));
        };
        given.push(node);
    }
    if given == expected {
        return Ok(right(search, at, question));
    }
    Ok(QuizVerdict::Wrong(match (&search.run, question, &given[..]) {
        (_, Question::Node, &[node]) => wrong_node(search, at, node),
        (_, Question::Node, _) => Slip::new(
            "names several nodes for one",
            "Name just one node: the one that the search takes next.",
        ),
        (Traversal::Bfs(bfs), Question::Newcomers, _) => wrong_newcomers(search, bfs, at, &given),
        (Traversal::Bfs(bfs), _, _) => wrong_queue(search, bfs, at, &given),
        (Traversal::Dfs(_), _, _) => wrong_stack(search, &expected, &given),
    }))
}

fn right(search: &Search, at: usize, question: &Question) -> QuizVerdict {
    let (to, asks_for_list) = match (search.next_visit(at), question) {
        (Some((node, to)), Question::Node) => (to, Some(node) != search.target),
        // Nobody joins in the round that takes the target, so there is nothing to ask about it.
        (Some((_, to)), Question::Newcomers) => match search.next_visit(to) {
            Some((next, end)) if Some(next) == search.target => (end, false),
            _ => (to, false),
        },
        (Some(_), _) => (at, false),
        (None, _) => (search.events(), false),
    };
    QuizVerdict::Right { remark: String::new(), to: to.into(), asks_for_list }
}
