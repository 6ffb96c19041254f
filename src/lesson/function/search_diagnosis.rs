//! Names the mistakes of a search. They go by the graph that the code read, whatever its parameters and its nodes are.

use super::case::WantedResult;
use super::search::SearchSuite;
use super::symptoms::Symptoms;
use crate::formats::python::EventKind;
use crate::formats::trials::TrialRun;
use crate::syntax::python::{PyValue, written_value};
use crate::topics::Slip;
use crate::topics::python::run::drawable;
use crate::topics::search::NamedGraph;

fn nodes_read(run: &TrialRun) -> Vec<&str> {
    run.events.iter().filter(|event| event.kind == EventKind::Read).map(|read| read.text.as_str()).collect()
}

fn graph_read(run: &TrialRun) -> Option<NamedGraph> {
    drawable(run.graph.as_deref()?).ok()
}

/// A loop that is endless for another reason may read one node for ever, so it takes a walk round the graph to be sure.
pub fn nothing_seen(run: &TrialRun) -> Option<Slip> {
    let (named, nodes) = (graph_read(run)?, nodes_read(run));
    let late = nodes.get(3 * named.graph.node_count()..)?;
    let is_led_to = |node: &&str| late.iter().any(|from| named.has_edge(from, node));
    let why = format!(
        "It explores {} again and again. Note each node as seen, and never take it twice.",
        late.first()?
    );
    late.iter().all(is_led_to).then(|| Slip::new("nothing marked as seen", why))
}

pub fn wrong_search(symptoms: Symptoms) -> Option<Slip> {
    let Symptoms { standard, run, planned, habits } = symptoms;
    standard.wrong_work(&run.trial)?;
    let own = written_value(run.trial.value.as_deref()?)?;
    let (search, right) = match &standard.case.wanted {
        WantedResult::Path { search, target } => ((**search).clone(), search.path_to(target)?),
        WantedResult::Distances(search) => ((**search).clone(), search.distances()),
        _ => {
            let named = graph_read(run)?;
            let start = named.graph.find(nodes_read(run).first()?)?;
            let right =
                standard.right_result(&run.trial).or_else(|| planned.solution.as_ref()?.value.clone())?;
            (SearchSuite::new(named, start).ok()?, written_value(&right)?)
        }
    };
    let is_too_far = match (names_on(&own), names_on(&right).filter(|right| search.is_shortest_path(right))) {
        (Some(nodes), Some(right)) => {
            if let Some(slip) = misshapen_path(&search, &nodes, right.first()?, right.last()?) {
                return Some(slip);
            }
            search.gap_in(&nodes, right.last()?).is_none()
        }
        _ => is_further(&own, &right),
    };
    let solution: Vec<&str> = planned.explored.iter().map(String::as_str).collect();
    let wants_a_queue = standard.case.search().is_some() || !explores_a_far_node_first(&search, &solution);
    let why = "It takes the newest node, as from a stack. A queue takes the one that has waited longest, from its front.";
    (is_too_far
        && habits.pops_newest
        && wants_a_queue
        && explores_a_far_node_first(&search, &nodes_read(run)))
    .then(|| Slip::new("stack for queue", why))
}

fn names_on(path: &PyValue) -> Option<Vec<String>> {
    let (PyValue::List(nodes) | PyValue::Tuple(nodes)) = path else { return None };
    nodes.iter().map(PyValue::name).collect()
}

fn misshapen_path(search: &SearchSuite, nodes: &[String], start: &String, target: &String) -> Option<Slip> {
    let is_right =
        |nodes: Vec<&String>| search.flaw_in(&Vec::from_iter(nodes.into_iter().cloned()), target).is_none();
    if is_right(nodes.iter().collect()) {
        return None;
    }
    if is_right(nodes.iter().rev().collect()) {
        return Some(Slip::new("path reversed", "That is the right path, backwards."));
    }
    let ends = [(Some(start), None), (None, Some(target)), (Some(start), Some(target))];
    let lacks_an_end = ends
        .into_iter()
        .any(|(before, after)| is_right(before.into_iter().chain(nodes).chain(after).collect()));
    lacks_an_end.then(|| Slip::new("path lacks an end", "A path names both its start and its target."))
}

/// Whether it is a larger distance, or has the same nodes with other distances or in another order.
fn is_further(own: &PyValue, right: &PyValue) -> bool {
    match (own, right) {
        (PyValue::Number(own), PyValue::Number(right)) => own > right,
        (PyValue::Dict(own), PyValue::Dict(right)) => own.keys().eq(right.keys()),
        (PyValue::List(own), PyValue::List(right)) => own.len() == right.len(),
        _ => false,
    }
}

fn explores_a_far_node_first(search: &SearchSuite, explored: &[&str]) -> bool {
    let mut unread: Vec<&str> = search.reached().collect();
    explored.iter().any(|&node| {
        unread.retain(|&other| other != node);
        unread.iter().any(|other| search.distance(other) < search.distance(node))
    })
}
