//! `graph where COMMAND = N [and ...]`: the student makes a graph of which those things are true.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigUint;

use super::reading::{NONE, typed};
use super::{graph_search, written_graph};
use crate::base::error::forgiving;
use crate::base::text::{commas, counted, listed};
use crate::base::{Error, Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, Judging, Measure, SolutionCommand, other_kind,
};
use crate::syntax::line::starts_literal;
use crate::syntax::python::PyValue;
use crate::syntax::{Args, expression};
use crate::topics::search::Network;
use crate::topics::search::choose::read_pasted;
use crate::topics::{Quantity, Shell, Unit, Verb};

/// Reading a graph, in operations of a replay for each byte.
const COST_OF_A_BYTE: usize = 10;

#[derive(Clone, Debug)]
struct Condition {
    command: String,
    /// `None` if there is to be no path.
    wanted: Option<BigUint>,
}

#[derive(Debug)]
struct GraphWhereGoal(Vec<Condition>);

pub fn parse(args: &mut Args) -> Result<Box<dyn Goal>> {
    let mut conditions = Vec::new();
    loop {
        let later = args.split_at_keyword("and");
        let condition = args.take_verbatim().replace("==", "=");
        let [command, wanted] = condition.split('=').collect::<Vec<_>>()[..] else {
            return Err(Kind::Syntax.error(
                "Each condition is `COMMAND = N`, as in `distance A B = 3`, with `and` between them.",
            ));
        };
        let wanted = if wanted.trim().eq_ignore_ascii_case(NONE) {
            None
        } else {
            Some(expression::count(wanted.trim())?)
        };
        conditions.push(Condition { command: command.trim().to_string(), wanted });
        match later {
            Some(later) => *args = later,
            None => return Ok(Box::new(GraphWhereGoal(conditions))),
        }
    }
}

impl Goal for GraphWhereGoal {
    fn prepare(&self, shell: &mut Shell, commands: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        let mut tests = Vec::new();
        for condition in &self.0 {
            let mut arguments = Args::of(&condition.command);
            let measure = commands.measure(&mut arguments)?;
            tests.push(MeasuredCondition {
                condition: condition.clone(),
                measure,
                arguments: arguments.rest().to_string(),
            });
        }
        Ok(Rc::new(GraphWhereKey { tests, shell: Shell::new(shell.context.clone(), 0) }))
    }
}

struct MeasuredCondition {
    condition: Condition,
    measure: Measure,
    arguments: String,
}

struct GraphWhereKey {
    tests: Vec<MeasuredCondition>,
    /// In which a student's graph is measured.
    shell: Shell,
}

impl GraphWhereKey {
    /// The nodes that the conditions speak of.
    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for word in self.tests.iter().flat_map(|test| Args::of(&test.arguments)) {
            if !names.iter().any(|name| name == word.text) {
                names.push(word.text.to_string());
            }
        }
        names
    }

    /// A shell with this graph chosen, as `graph LITERAL` would choose it.
    fn shell_with(&self, literal: &str) -> Result<(Shell, Network)> {
        let mut shell = self.shell.clone();
        let network = read_pasted(&mut shell, literal, Default::default())?.network;
        limits::ANSWER_NODES.check(network.node_count())?;
        Ok((shell, network))
    }

    /// What each condition's command gives, or `None` where it names a node that the graph lacks.
    fn measure(&self, literal: &str) -> Result<Vec<Option<Quantity>>> {
        let (mut shell, network) = self.shell_with(literal)?;
        let mut found = Vec::new();
        for test in &self.tests {
            let quantity = forgiving((test.measure)(&mut shell, &mut Args::of(&test.arguments)))?;
            found.push(
                quantity.filter(|quantity| quantity.network.as_ref().is_some_and(|used| used.is(&network))),
            );
        }
        Ok(found)
    }

    /// How far a graph is from meeting the conditions.
    fn shortfall(&self, literal: &str) -> Result<usize> {
        const FAR: usize = 100;
        let mut shortfall = 0;
        for (test, found) in self.tests.iter().zip(self.measure(literal)?) {
            shortfall += match (found.map(|quantity| quantity.value), &test.condition.wanted) {
                (Some(value), wanted) if value == *wanted => 0,
                (Some(Some(value)), Some(wanted)) => {
                    usize::try_from(wanted.max(&value) - wanted.min(&value)).map_or(FAR, |gap| gap.min(FAR))
                }
                _ => FAR,
            };
        }
        Ok(shortfall)
    }
}

impl AnswerKey for GraphWhereKey {
    fn describe(&self) -> Description {
        Description {
            advice: Some("Give your edges, like `A-B, B-C`, or a Python dict.".into()),
            keys: &["- ,"],
            has_parts: true,
            room: RoomOnPaper { prompt: "Your graph", lines: 5 },
            other_answers: Some("Many other graphs are right too.".into()),
            ..Description::new("Type `answer` and your edges, like `A-B, B-C`, or a Python dict.")
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let (text, names) = (typed(args)?, self.names());
        let is_name = |word: &str| word.chars().count() == 1 || names.iter().any(|name| name == word);
        let read = || -> Result<String> {
            // A literal means just what it means to `graph`.
            if text.starts_with(['{', '[']) && self.shell_with(text).is_ok() {
                return Ok(text.to_string());
            }
            let literal = as_edges(written_graph::read(text, &is_name)?, text).to_string();
            self.shell_with(&literal).map(|_| literal)
        };
        let hint = "Write edges, as in `A-B, B-C`, or lists of neighbours, as in `{A: [B], B: [A]}`.";
        let unread = |error: Error| match error.kind {
            Kind::BadFile => Kind::Syntax.error("That cannot be read as a graph.").hint(hint),
            _ => error,
        };
        Ok(Evidence::Value(read().map_err(|error| unread(error).shifted(args.span().start).at(args.span()))?))
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Value(literal) = evidence else { return Err(other_kind()) };
        judging.budget.spend(literal.len() * COST_OF_A_BYTE * self.tests.len())?;
        let mut held = Vec::new();
        for (MeasuredCondition { condition: Condition { command, wanted }, arguments, .. }, found) in
            self.tests.iter().zip(self.measure(literal)?)
        {
            let Some(Quantity { value, unit, .. }) = found else {
                let names = listed(Args::of(arguments).map(|word| word.text), "and");
                return Ok(Verdict::mistaken(
                    "lacks a node that the task names",
                    format!("Your graph must include {names}."),
                ));
            };
            let worded = |value: &Option<BigUint>| match (value, unit) {
                (None, _) => "no path".to_string(),
                (Some(steps), Unit::Steps) => counted(steps, "step"),
                (Some(count), _) => commas(count),
            };
            if value != *wanted {
                let fine = if held.is_empty() {
                    String::new()
                } else {
                    format!("Good so far: {}. ", listed(&held, "and"))
                };
                let feedback = format!(
                    "{fine}In your graph, `{command}` gives {}, and the task wants {}.",
                    worded(&value),
                    worded(wanted)
                );
                return Ok(Verdict::mistaken(
                    format!("makes a graph in which `{command}` is wrong"),
                    feedback,
                ));
            }
            held.push(format!("`{command}` gives {}", worded(&value)));
        }
        Ok(Verdict::right(format!("In your graph, {}.", listed(held, "and"))))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let found = graph_search::find(self.names(), &|graph| self.shortfall(&graph.to_string()))?;
        let graph = found.ok_or_else(|| {
            Kind::Limit
                .error("No such graph turned up in a short search.")
                .hint("Write one, as `solution: answer ...`.")
        })?;
        Ok(SolutionCommand::alone(Verb::Answer, graph.to_string()))
    }

    fn recognises(&self, text: &str) -> bool {
        starts_literal(text)
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let Evidence::Value(literal) = evidence else { return None };
        let (_, Network::Stored(named)) = self.shell_with(literal).ok()? else { return None };
        let graph = &named.graph;
        let list = |node| {
            (PyValue::Text(graph.name(node).into()), PyValue::of_names(named.names(graph.neighbors(node))))
        };
        Some(PyValue::Dict(graph.nodes().map(list).collect()).to_string())
    }
}

/// Pairs that were typed with no brackets are edges, which as lists could be taken for something else. Only a dict can
/// hold a one-way edge, or a node that has none.
fn as_edges(graph: PyValue, typed: &str) -> PyValue {
    let PyValue::List(rows) = &graph else { return graph };
    let is_one_way = written_graph::has_arrows(typed);
    let mut lists = BTreeMap::<PyValue, Vec<PyValue>>::new();
    for row in rows {
        match row.items().as_deref() {
            _ if typed.contains("[[") => return graph,
            Some(&[alone]) => _ = lists.entry(alone.clone()).or_default(),
            Some(&[from, to]) => {
                lists.entry(from.clone()).or_default().push(to.clone());
                let back = lists.entry(to.clone()).or_default();
                back.extend((!is_one_way && from != to).then(|| from.clone()));
            }
            _ => return graph,
        }
    }
    PyValue::Dict(lists.into_iter().map(|(node, list)| (node, PyValue::List(list))).collect())
}
