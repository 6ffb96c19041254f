//! One call that a function must get right.

use super::search::SearchSuite;
use super::trying::set_tower;
use crate::base::{Kind, Result};
use crate::formats::trials::CaseInput;
use crate::hanoi::{Move, Position};
use crate::syntax::python::{PyValue, bracketed, is_plain_data, reading, written_value};
use crate::topics::Shell;
use crate::topics::search::NamedGraph;
use crate::topics::search::choose::read_pasted;

#[derive(Clone, Debug)]
pub struct FunctionCase {
    /// As Python.
    pub call: String,
    pub wanted: WantedResult,
    /// The first edition of the suites to have it.
    pub since: u32,
}

#[derive(Clone, Debug)]
pub enum WantedResult {
    Value(PyValue),
    /// It uses names that the task gives, so Python works it out.
    Expression(String),
    /// Whatever the task's `compare` or `check` asks for.
    Judged,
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

    /// From `NAME(ARGS) -> RESULT`, on this line of its lesson. With `has_given`, those may be any Python.
    pub fn stated(name: &str, text: &str, line: usize, has_given: bool) -> Result<FunctionCase> {
        let refusal = || {
            Kind::Syntax
                .error(format!("A case is `{name}(ARGUMENTS) -> RESULT`, all written as Python values."))
        };
        let (arguments, rest) = text
            .strip_prefix(name)
            .filter(|rest| rest.starts_with('('))
            .and_then(bracketed)
            .ok_or_else(refusal)?;
        if !has_given && stated_value(&format!("[{arguments}]")).is_none() {
            return Err(refusal());
        }
        let wanted = match rest.trim().strip_prefix("->").map(str::trim) {
            None if !rest.is_empty() => return Err(refusal()),
            None | Some("") => WantedResult::Blank { line },
            Some(result) if let Some(value) = stated_value(result) => WantedResult::Value(value),
            Some(result) if has_given => WantedResult::Expression(result.into()),
            Some(_) => return Err(refusal()),
        };
        Ok(FunctionCase::new(&text[..text.len() - rest.len()], wanted))
    }

    /// Shorter calls are smaller, and of two as long, the one with the lower digits.
    pub fn size(&self) -> (usize, String) {
        (self.call.len(), self.call.clone())
    }

    pub fn input(&self) -> CaseInput {
        let result =
            if let WantedResult::Expression(text) = &self.wanted { Some(text.clone()) } else { None };
        CaseInput { call: self.call.clone(), drawn: None, result }
    }

    pub fn search(&self) -> Option<&SearchSuite> {
        match &self.wanted {
            WantedResult::Path { search, .. } | WantedResult::Distances(search) => Some(search),
            _ => None,
        }
    }

    /// Whether it is one of those that come with a goal such as `finds paths`.
    pub fn is_built_in(&self) -> bool {
        self.search().is_some() || matches!(self.wanted, WantedResult::Tower { .. })
    }

    /// With `graph` for the graph, which is shown beside it.
    pub fn short_call(&self) -> String {
        self.search().map_or(self.call.clone(), |search| self.call.replace(&search.literal(), "graph"))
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
}

/// As loosely as any value in a lesson, or else as Python writes it.
pub fn stated_value(text: &str) -> Option<PyValue> {
    let loose =
        (reading::is_literal(text) && reading::stated(text).is_ok()).then(|| reading::value(text).ok());
    loose.flatten().or_else(|| written_value(text).filter(is_plain_data))
}
