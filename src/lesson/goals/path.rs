//! `path A B`: the student names a shortest path.

use std::rc::Rc;

use num_bigint::BigUint;

use super::answers::{NONE, means_none, typed};
use crate::base::text::{counted, excerpt};
use crate::base::{Result, limits};
use crate::formats::work::Evidence;
use crate::hanoi::state_graph;
use crate::lesson::goal::{
    Answer, Command, CommandTable, Form, Goal, Judging, Key, Material, Room, Verdict, other_kind,
};
use crate::lesson::options::Choice;
use crate::shell::graphs::Named;
use crate::shell::graphs::lookup::{self, Wanted};
use crate::shell::graphs::path::Path;
use crate::shell::graphs::query::Nodes;
use crate::shell::{Powers, Shell, Verb};
use crate::syntax::word::quote;
use crate::syntax::{Args, names, position};

#[derive(Debug)]
struct PathGoal {
    /// These mean something only once the setup has chosen a graph.
    names: String,
}

pub fn parse(args: &mut Args, _: &[Choice]) -> Result<Box<dyn Goal>> {
    Ok(Box::new(PathGoal { names: args.take_verbatim().to_string() }))
}

impl Goal for PathGoal {
    fn prepare(&self, shell: &mut Shell, _: &dyn CommandTable) -> Result<Rc<dyn Key>> {
        let query = shell.graphs().query(&mut Args::of(&self.names), Wanted::Two)?;
        Ok(Rc::new(PathKey { shortest: shell.shortest_path(query)? }))
    }
}

struct PathKey {
    shortest: Path,
}

impl Key for PathKey {
    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Path(names) = evidence else { return Err(other_kind()) };
        Ok(judge_path(&self.shortest, names))
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        limits::AUTO_MOVES.check(self.shortest.distance().unwrap_or_default())?;
        let Some(names) = self.shortest.names() else { return Ok(Command::alone(Verb::Answer, NONE)) };
        let quoted: Vec<String> = names.map(|name| quote(&name)).collect();
        Ok(Command::alone(Verb::Answer, quoted.join(" -> ")))
    }

    fn refuses(&self) -> Powers {
        match self.shortest.query.network.has_positions() {
            true => Powers::SEARCHES | Powers::MOVES_BOARD | Powers::REVEALS_SOLUTION,
            false => Powers::SEARCHES,
        }
    }

    fn form(&self) -> Form {
        Form::Path
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &'static str {
        "Type `answer FIRST -> NEXT -> LAST`."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your path", lines: 2 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        let text = typed(args)?;
        let names = match means_none(text) {
            true => Vec::new(),
            false => names::parse(text).map_err(|error| error.at(args.span()))?,
        };
        Ok(Answer::Given(Evidence::Path(names)))
    }

    fn material(&self) -> Material<'_> {
        Material::Route(&self.shortest.query)
    }

    fn other_answers(&self) -> Option<String> {
        self.shortest.distance().map(|_| "Any path as short is right too.".into())
    }
}

fn judge_path(shortest: &Path, names: &[String]) -> Verdict {
    let (from, to) = (shortest.query.name(0), shortest.query.name(1));
    if names.is_empty() {
        return Verdict::right_if(
            shortest.distance().is_none(),
            format!("There is a path from {from} to {to}."),
        );
    }
    let walked = match walk(&shortest.query.nodes, names) {
        Ok(walked) => walked,
        Err(fault) => return Verdict::wrong(fault),
    };
    if from != to && (walked.first(), walked.last()) == (Some(&to), Some(&from)) {
        return Verdict::wrong(format!("That runs from {to} to {from}. Turn it round."));
    }
    if walked.first() != Some(&from) {
        return Verdict::wrong(format!(
            "The path must begin at {from}. Write every node, both ends included."
        ));
    }
    if walked.last() != Some(&to) {
        return Verdict::wrong(format!("Those steps are real, but the path must end at {to}."));
    }
    match shortest.distance().map(|fewest| BigUint::from(walked.len() - 1) - fewest) {
        Some(extra) if extra == 1u8.into() => {
            Verdict::wrong("That is a real path, but one step longer than the shortest.")
        }
        Some(extra) if extra > BigUint::ZERO => {
            Verdict::wrong(format!("That is a real path, but {extra} steps longer than the shortest."))
        }
        _ => Verdict::right(format!("That is a shortest path: {}.", counted(walked.len() - 1, "step"))),
    }
}

/// The exact names, if each is a node and has an edge to the next. `ends` says which graph is meant.
fn walk(ends: &Nodes, names: &[String]) -> Result<Vec<String>, String> {
    match ends {
        Nodes::Stored(named @ Named { graph, .. }, _) => follow(
            names,
            |name| lookup::node(graph, name).ok_or_else(|| named.no_node(name)),
            |from, to| graph.neighbors(*from).contains(to),
            |node| graph.name(*node).to_string(),
        ),
        Nodes::Positions(ends) => follow(
            names,
            |name| match position::parse(name) {
                Some(Ok(position)) if position.disks() == ends[0].disks() => Ok(position),
                _ => Err(format!("no node \"{}\"", excerpt(name))),
            },
            |from, to| state_graph::neighbors(from).any(|next| next == *to),
            |position| position.to_string(),
        ),
    }
}

fn follow<Node>(
    names: &[String],
    find: impl Fn(&str) -> Result<Node, String>,
    has_edge: impl Fn(&Node, &Node) -> bool,
    name_of: impl Fn(&Node) -> String,
) -> Result<Vec<String>, String> {
    let mut nodes = Vec::new();
    for name in names {
        nodes.push(find(name).map_err(|no_node| {
            format!("This task's graph has {no_node}. Put arrows (->) between the nodes.")
        })?);
    }
    for step in nodes.windows(2) {
        if !has_edge(&step[0], &step[1]) {
            return Err(format!("There is no edge from {} to {}.", name_of(&step[0]), name_of(&step[1])));
        }
    }
    Ok(nodes.iter().map(name_of).collect())
}
