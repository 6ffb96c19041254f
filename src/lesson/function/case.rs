//! One call that a function must get right, and whether it did.

use super::search::SearchSuite;
use super::trying::set_tower;
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result};
use crate::formats::python::Trial;
use crate::hanoi::{Move, Position};
use crate::syntax::python::{PyValue, reading};
use crate::topics::Shell;
use crate::topics::python::overrun::past_limit_of_case;
use crate::topics::python::run::play;
use crate::topics::search::NamedGraph;
use crate::topics::search::choose::read_pasted;

#[derive(Clone, Debug)]
pub struct FunctionCase {
    /// As Python, with literals for arguments.
    pub call: String,
    pub wanted: WantedResult,
    /// The first edition of the suites to have it.
    pub since: u32,
}

#[derive(Clone, Debug)]
pub enum WantedResult {
    Value(PyValue),
    Tower {
        disks: usize,
        pegs: Move,
    },
    Path {
        search: Box<SearchSuite>,
        target: String,
    },
    Distances(Box<SearchSuite>),
    /// The author has left it for `check --update` to fill in.
    Blank {
        line: usize,
    },
}

/// A failing call, as it can be traced, with the board or graph that it is made on.
pub struct CaseToTrace {
    pub call: String,
    pub board: Option<Position>,
    pub graph: Option<NamedGraph>,
}

impl FunctionCase {
    pub fn new(call: impl Into<String>, wanted: WantedResult) -> FunctionCase {
        FunctionCase { call: call.into(), wanted, since: 1 }
    }

    /// From `NAME(ARGS) -> LITERAL`, on this line of its lesson.
    pub fn stated(name: &str, text: &str, line: usize) -> Result<FunctionCase> {
        let is_value =
            |text: &str| !text.is_empty() && reading::is_literal(text) && reading::stated(text).is_ok();
        let is_call = |call: &str| {
            let arguments =
                call.strip_prefix(name).and_then(|rest| rest.strip_prefix('(')?.strip_suffix(')'));
            arguments.is_some_and(|arguments| is_value(&format!("[{arguments}]")))
        };
        // An arrow may be inside a string too.
        let mut readings = text.match_indices("->").map(|(at, _)| (text[..at].trim(), text[at + 2..].trim()));
        if let Some((call, result)) = readings.find(|(call, result)| is_call(call) && is_value(result)) {
            return Ok(FunctionCase::new(call, WantedResult::Value(reading::value(result)?)));
        }
        match text.strip_suffix("->").unwrap_or(text).trim() {
            call if is_call(call) => Ok(FunctionCase::new(call, WantedResult::Blank { line })),
            _ => Err(Kind::Syntax
                .error(format!("A case is `{name}(ARGUMENTS) -> RESULT`, all written as Python values."))),
        }
    }

    /// Shorter calls are smaller, and of two as long, the one with the lower digits.
    pub fn size(&self) -> (usize, String) {
        (self.call.len(), self.call.clone())
    }

    pub fn search(&self) -> Option<&SearchSuite> {
        match &self.wanted {
            WantedResult::Path { search, .. } | WantedResult::Distances(search) => Some(search),
            _ => None,
        }
    }

    /// With `graph` for the graph, which is shown beside it.
    pub fn short_call(&self) -> String {
        self.search().map_or(self.call.clone(), |search| self.call.replace(&search.literal(), "graph"))
    }

    /// The call, if a record of it must have that too.
    pub fn recorded_call(&self) -> Option<String> {
        matches!(self.wanted, WantedResult::Value(_)).then(|| self.call.clone())
    }

    /// Makes the shell's board or graph that of this case.
    pub fn set_up(&self, shell: &mut Shell) -> Result<CaseToTrace> {
        let mut to_step = CaseToTrace { call: self.short_call(), board: None, graph: None };
        if let WantedResult::Tower { disks, pegs } = self.wanted {
            to_step.board = Some(set_tower(disks, pegs.from, shell)?);
        }
        if let Some(search) = self.search() {
            read_pasted(shell, &search.literal(), Default::default())?;
            to_step.graph = Some(search.named.clone());
        }
        Ok(to_step)
    }

    /// What was expected and what came, unless the case is passed.
    pub fn fault(&self, trial: &Trial) -> Option<String> {
        let call = format!("`{}`", self.short_call());
        let cut_off = match (&trial.raised, trial.limit) {
            (_, Some(overrun)) => Some(format!("{call} does not finish. {}", past_limit_of_case(overrun))),
            (Some(raised), _) => {
                let place = raised.line.map(|line| format!(" on line {line}")).unwrap_or_default();
                let cause = raised.message.trim_end_matches('.');
                let colon = if cause.is_empty() { "" } else { ": " };
                Some(format!("{call} raises {}{place}{colon}{cause}.", raised.kind))
            }
            _ => None,
        };
        if let WantedResult::Tower { disks, pegs } = self.wanted {
            return tower_fault(disks, pegs, &trial.moves, cut_off, &call);
        }
        if cut_off.is_some() {
            return cut_off;
        }
        let repr = trial.value.as_deref().unwrap_or_default();
        if let Some(flaw) = self.flaw(repr) {
            return Some(format!("{call} returns {}, {flaw}.", shown(repr)));
        }
        if trial.changes_input {
            return Some(format!("{call} returns the right answer, but changes what it was given."));
        }
        let again = trial.second_value.as_deref().filter(|again| self.flaw(again).is_some())?;
        Some(format!("{call} is right the first time, but after other calls it gives {}.", shown(again)))
    }

    /// Worded to follow the value.
    pub fn flaw(&self, repr: &str) -> Option<String> {
        let given = reading::from_repr(repr);
        let should_be = |right: &PyValue| {
            let is_right = repr == right.to_string() || given.as_ref() == Some(right);
            // `{}` and `['a']` look like sets to a beginner.
            let is_of_parts = |value: &&PyValue| value.items().is_some() || matches!(value, PyValue::Dict(_));
            let kinds = given.as_ref().filter(is_of_parts).zip(Some(right).filter(is_of_parts));
            let wanted = shortened(&right.to_string());
            (!is_right).then(|| match kinds.filter(|(given, right)| given.kind() != right.kind()) {
                Some((given, _)) => {
                    format!("which is {}, and should return {}: `{wanted}`", given.kind(), right.kind())
                }
                None if repr == "<generator>" => {
                    format!("and not {}: it should return `{wanted}`", right.kind())
                }
                None => format!("and should return `{wanted}`"),
            })
        };
        match &self.wanted {
            WantedResult::Value(right) => should_be(right),
            WantedResult::Tower { .. } | WantedResult::Blank { .. } => None,
            WantedResult::Distances(search) => should_be(&search.distances())
                .map(|flaw| given.as_ref().and_then(|given| search.wrong_distance(given)).unwrap_or(flaw)),
            WantedResult::Path { search, target } => match (search.distance(target), reading::names_in(repr))
            {
                (None, _) => should_be(&PyValue::None).map(|flaw| format!("{flaw}, as there is no path")),
                (Some(steps), None) => Some(format!(
                    "and should return a list of the nodes on a path of {}",
                    counted(steps, "step")
                )),
                (Some(_), Some(nodes)) => search.flaw_in(&nodes, target),
            },
        }
    }
}

/// The harness gives only the class of what is no plain value, as in `<generator>`.
fn shown(repr: &str) -> String {
    match repr.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        Some(class @ ("generator" | "function")) => format!("a {class}"),
        Some(class) => format!("an object of the class `{}`", shortened(class)),
        None => format!("`{}`", shortened(repr)),
    }
}

fn shortened(repr: &str) -> String {
    if repr.len() <= 160 { repr.replace('`', "'") } else { excerpt(repr).into_owned() }
}

/// An illegal move comes before whatever else went wrong, since the run would have ended there.
fn tower_fault(disks: usize, pegs: Move, moves: &str, cut_off: Option<String>, call: &str) -> Option<String> {
    let mut board = Position::tower(disks, pegs.from);
    for (number, pair) in (1..).zip(moves.split_terminator(';')) {
        let (from, to) = pair.split_once(',').unwrap_or((pair, ""));
        if let Err(error) = play(&mut board, from, to) {
            let (from, to) = (excerpt(from), excerpt(to));
            return Some(format!("In {call}, move {number} is `move({from}, {to})`. {}", error.message));
        }
    }
    cut_off.or_else(|| match moves {
        _ if board == Position::tower(disks, pegs.to) => None,
        "" => Some(format!("{call} makes no move. A disk is moved by calling `move(a, b)`.")),
        _ => Some(format!("{call} leaves the disks at \"{board}\", and not as a tower on peg {}.", pegs.to)),
    })
}
