//! `path A B`: the student names a shortest path.

use std::rc::Rc;

use num_bigint::BigUint;

use super::reading::{NONE, exact_name, means_none, typed};
use crate::base::text::counted;
use crate::base::{Result, limits};
use crate::formats::evidence::Evidence;
use crate::hanoi::state_graph;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, Material, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, FinishedCommand, Goal, GoalCommands, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::render::summary;
use crate::syntax::python::{PyValue, reading};
use crate::syntax::word::quote;
use crate::syntax::{Args, names, position};
use crate::topics::search::lookup::Wanted;
use crate::topics::search::query::Path;
use crate::topics::search::word_screening::declined;
use crate::topics::search::{NamedGraph, Network};
use crate::topics::{Powers, Shell, Slip, Verb};

#[derive(Debug)]
struct PathGoal {
    /// These mean something only once the setup has chosen a graph.
    names: String,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(PathGoal { names: args.take_verbatim().to_string() }))
}

impl Goal for PathGoal {
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        let query = shell.graphs().query(&mut Args::of(&self.names), Wanted::Two)?;
        Ok(Rc::new(PathKey { shortest: shell.graphs().any_shortest_path(query, &shell.context.cancel)? }))
    }
}

struct PathKey {
    shortest: Path,
}

impl AnswerKey for PathKey {
    fn describe(&self) -> Description {
        let query = &self.shortest.query;
        Description {
            form: Form::Path,
            material: Material::Route(query.clone()),
            network: Some(query.network.clone()),
            refuses: match query.network.has_positions() {
                true => Powers::SEARCHES | Powers::MOVES_BOARD | Powers::REVEALS_SOLUTION,
                false => Powers::SEARCHES,
            },
            instructions_if_allowed: Some((
                Powers::RUNS_CODE,
                "A `call` that returns the path answers it, as does `answer FIRST -> NEXT -> LAST`.",
            )),
            room: RoomOnPaper { prompt: "Your path", lines: 2 },
            other_answers: self.shortest.distance().map(|_| "Any path as short is right too.".into()),
            advice: Some("Give its nodes in order, with commas between.".into()),
            ..Description::new("Type `answer FIRST -> NEXT -> LAST`.")
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let (text, network) = (typed(args)?, &self.shortest.query.network);
        let is_name = |name: &str| exact_name(network, name).is_some();
        // A word such as "impossible" is a path only from itself to itself.
        if means_none(text) && !(is_name(text) && self.shortest.distance() == Some(BigUint::ZERO)) {
            return Ok(Evidence::Path(Vec::new()));
        }
        let names = names::read_path(text, &is_name).map_err(|error| error.at(args.span()))?;
        let exact = names.into_iter().map(|name| exact_name(network, &name).unwrap_or(name));
        Ok(Evidence::Path(exact.collect()))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Path(names) = evidence else { return Err(other_kind()) };
        Ok(judge_path(&self.shortest, names))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        limits::AUTO_MOVES.check(self.shortest.distance().unwrap_or_default())?;
        if !self.shortest.is_fit() {
            return Err(declined());
        }
        let Some(names) = self.shortest.names() else {
            return Ok(SolutionCommand::alone(Verb::Answer, NONE));
        };
        let quoted: Vec<String> = names.map(|name| quote(&name)).collect();
        Ok(SolutionCommand::alone(Verb::Answer, quoted.join(" -> ")))
    }

    fn recognises(&self, text: &str) -> bool {
        let is_name = |name: &str| exact_name(&self.shortest.query.network, name).is_some();
        let is_path = |names: Vec<String>| names.len() > 1 && names.iter().all(|name| is_name(name));
        means_none(text) || names::read_path(text, &is_name).is_ok_and(is_path)
    }

    /// Where a task allows `call`, a list that runs between the two ends is the student's answer.
    fn evidence_in(&self, command: &FinishedCommand) -> Option<Evidence> {
        let summary = (command.verb == Some(Verb::Call)).then(|| command.reply.summary())?;
        let Some(summary::Value::Text(repr)) = summary.get("value") else { return None };
        let names = reading::names_in(repr)?;
        let has_both_ends = self.shortest.query.names().iter().all(|end| names.contains(end));
        has_both_ends.then_some(Evidence::Path(names))
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let Evidence::Path(names) = evidence else { return None };
        let exact =
            |name: &String| exact_name(&self.shortest.query.network, name).unwrap_or_else(|| name.clone());
        Some(
            if names.is_empty() { PyValue::None } else { PyValue::of_names(names.iter().map(exact)) }
                .to_string(),
        )
    }
}

fn judge_path(shortest: &Path, names: &[String]) -> Verdict {
    let (from, to) = (shortest.query.name(0), shortest.query.name(1));
    match (names, shortest.distance()) {
        ([], None) => return Verdict::right(""),
        ([], Some(_)) => {
            return Verdict::mistaken(
                "says that there is no path",
                format!("There is a path from {from} to {to}."),
            );
        }
        _ => {}
    }
    let walked = match walk(&shortest.query.network, names) {
        Ok(walked) => walked,
        Err(slip) => return slip.into(),
    };
    if from != to && (walked.first(), walked.last()) == (Some(&to), Some(&from)) {
        return Verdict::mistaken("is backwards", format!("That runs from {to} to {from}. Turn it round."));
    }
    if walked.first() != Some(&from) {
        let why = format!("The path must begin at {from}. Write every node, both ends included.");
        return Verdict::mistaken("leaves out the start", why);
    }
    if walked.last() != Some(&to) {
        return Verdict::mistaken(
            "stops short",
            format!("Those steps are real, but the path must end at {to}."),
        );
    }
    let extra = shortest.distance().map_or(BigUint::ZERO, |fewest| BigUint::from(walked.len() - 1) - fewest);
    if extra == BigUint::ZERO {
        return Verdict::right(format!("That is a shortest path: {}.", counted(walked.len() - 1, "step")));
    }
    let extra = if extra == 1u8.into() { "one step".into() } else { counted(extra, "step") };
    Verdict::mistaken(
        "gives a path that is not shortest",
        format!("That is a real path, but {extra} longer than the shortest."),
    )
}

/// The exact names, if each is a node and has an edge to the next.
fn walk(network: &Network, names: &[String]) -> Result<Vec<String>, Slip> {
    let mut walked = Vec::new();
    for name in names {
        let why =
            || format!("This task's graph has {}. Put arrows (->) between the nodes.", network.no_node(name));
        walked.push(
            exact_name(network, name).ok_or_else(|| Slip::new("names something that is no node", why()))?,
        );
    }
    let rule = match network {
        Network::Stored(NamedGraph { puzzle: Some(puzzle), .. }) => format!(" {}", puzzle.rule()),
        _ => String::new(),
    };
    match walked.windows(2).find(|step| !has_edge(network, &step[0], &step[1])) {
        Some(step) => Err(Slip::new(
            "steps where there is no edge",
            format!("There is no edge from {} to {}.{rule}", step[0], step[1]),
        )),
        None => Ok(walked),
    }
}

fn has_edge(network: &Network, from: &str, to: &str) -> bool {
    match (network, position::parse(from)) {
        (Network::Stored(named), _) => named.has_edge(from, to),
        (Network::Hanoi { .. }, Some(Ok(from))) => {
            state_graph::neighbors(&from).any(|next| next.to_string() == to)
        }
        _ => false,
    }
}
