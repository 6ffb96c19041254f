//! What a task says of its function: its name, its cases, and its rules.

use std::borrow::Cow;

use super::case::{FunctionCase, WantedResult};
use super::comparison::{Aspect, CompareRules};
use super::fault::Standard;
use super::must::{self, Must};
use super::suites::Suite;
use super::task_code::TaskCode;
use crate::base::{Kind, Result, limits};
use crate::lesson::fields::{Fields, JUDGE, STARTER, one_line};
use crate::lesson::source_lines::{Problem, Script};
use crate::syntax::Args;
use crate::syntax::python::{is_name, tokens};

#[derive(Clone, Debug)]
pub struct FunctionSpec {
    pub name: String,
    pub code: TaskCode,
    pub(super) suite: Option<Suite>,
    /// The suite's fixed ones, and then the author's. In each, the smallest come first.
    pub(super) cases: Vec<FunctionCase>,
    pub(super) hidden: Vec<FunctionCase>,
    pub(super) comparison: CompareRules,
    pub(super) has_check: bool,
    /// Each with its line.
    pub(super) musts: Vec<(Must, usize)>,
}

impl FunctionSpec {
    /// From `NAME [PROPERTY]`.
    pub fn parse(args: &mut Args) -> Result<FunctionSpec> {
        let name = args.word("the function's name")?.text;
        let suite = match args.take_verbatim().to_lowercase().as_str() {
            _ if !is_name(name) => {
                return Err(Kind::Syntax.error("Give the function's name alone, with no brackets."));
            }
            "" => None,
            "solves hanoi" => Some(Suite::Towers),
            "finds paths" => Some(Suite::Paths),
            "finds distances" => Some(Suite::Distances),
            _ => {
                return Err(Kind::Syntax
                    .error("After the name may come `solves hanoi`, `finds paths` or `finds distances`."));
            }
        };
        Ok(FunctionSpec {
            name: name.into(),
            code: TaskCode::default(),
            suite,
            cases: suite.map_or(Ok(Vec::new()), |suite| suite.fixed_cases(name))?,
            hidden: Vec::new(),
            comparison: CompareRules::default(),
            has_check: false,
            musts: Vec::new(),
        })
    }

    /// With the rest of its task.
    pub fn with_conditions(mut self, fields: &Fields) -> Result<FunctionSpec, Problem> {
        self.code = TaskCode::of(fields)?;
        self.has_check = self.code.has_check();
        let own_judging = fields.first(JUDGE).or(fields.first("compare"));
        if let (Some(_), Some(first)) = (self.suite, own_judging) {
            let message = "This goal draws its own inputs and judges its own results.";
            return Err(Problem::new(first.line, message)
                .hint("Leave out `compare` and the judge, or write `function NAME` alone."));
        }
        for Script { text, line } in fields.all("compare") {
            self.comparison.add(&one_line(text)).map_err(|error| Problem { line: *line, error })?;
        }
        if self.has_check {
            self.comparison.aspects.clear();
        } else if self.comparison.aspects.is_empty() {
            self.comparison.include(Aspect::Result);
        }
        let stated = self.stated_cases(fields, "case", own_judging.is_some())?;
        self.cases.extend(stated);
        self.hidden = self.stated_cases(fields, "hidden", self.suite.is_none())?;
        for Script { text, line } in fields.all("must") {
            let musts = must::parse(&one_line(text)).map_err(|error| Problem { line: *line, error })?;
            self.musts.extend(musts.into_iter().map(|must| (must, *line)));
        }
        Ok(self)
    }

    fn stated_cases(
        &self,
        fields: &Fields,
        key: &'static str,
        is_judged: bool,
    ) -> Result<Vec<FunctionCase>, Problem> {
        let mut cases = Vec::new();
        for Script { text, line } in fields.all(key) {
            let stated =
                || FunctionCase::stated(&self.name, &one_line(text), *line, !self.code.given.is_empty());
            let case = limits::CASES.check(cases.len() + 1).and_then(|_| stated());
            let mut case = case.map_err(|error| Problem { line: *line, error })?;
            if is_judged && matches!(case.wanted, WantedResult::Blank { .. }) {
                case.wanted = WantedResult::Judged;
            }
            cases.push(case);
        }
        cases.sort_by_cached_key(FunctionCase::size);
        Ok(cases)
    }

    /// Fails unless there are cases, and a way to judge each.
    pub fn check_cases(&self) -> Result<()> {
        if self.cases.is_empty() && !self.code.has_inputs() {
            let example =
                format!("Add lines such as `case: {}(3) -> 6`, or a judge with `inputs`.", self.name);
            return Err(Kind::BadFile.error("This goal has nothing to try the function on.").hint(example));
        }
        if let Some(blank) = self.blank_cases().first() {
            return Err(Kind::BlankCase
                .error(format!("The case on line {} has no result.", blank.line))
                .hint("`hanoi check --update --allow-python` fills it in from the solution."));
        }
        if self.code.solution.is_none() && (self.rests_on_solution() || self.hidden_rest_on_solution()) {
            return Err(Kind::BadFile
                .error("This task judges a function by its solution, and has none.")
                .hint("Follow the task with a block marked `python solution`."));
        }
        Ok(())
    }

    /// The calls of those `case` lines that have no result yet.
    pub fn blank_cases(&self) -> Vec<Script> {
        let blank = |case: &FunctionCase| match case.wanted {
            WantedResult::Blank { line } => Some(Script { text: case.call.clone(), line }),
            _ => None,
        };
        self.cases.iter().chain(&self.hidden).filter_map(blank).collect()
    }

    /// Whether a student's verdict depends on what the solution does.
    pub fn rests_on_solution(&self) -> bool {
        let has_open_results = self.code.has_inputs() || self.cases.iter().any(is_left_open);
        self.comparison.aspects.iter().any(|&aspect| aspect != Aspect::Result || has_open_results)
            || self.has(&Must::BeFast)
    }

    fn hidden_rest_on_solution(&self) -> bool {
        !self.has_check && self.hidden.iter().any(is_left_open)
    }

    /// If not, its literal cases are enough to judge by.
    pub fn needs_lessons_python(&self) -> bool {
        self.rests_on_solution() || !self.code.given.is_empty() || !self.code.judge.is_empty()
    }

    pub fn has_hidden_cases(&self) -> bool {
        !self.hidden.is_empty()
    }

    pub(super) fn has(&self, must: &Must) -> bool {
        self.musts.iter().any(|(own, _)| own == must)
    }

    /// All but those that the task's `inputs` draws, and the hidden ones. A suite's are drawn only if they are reached.
    pub(super) fn cases_of(&self, edition: u32, seed: u32) -> impl Iterator<Item = Cow<'_, FunctionCase>> {
        let drawn = self
            .suite
            .into_iter()
            .flat_map(move |suite| suite.drawn_cases(&self.name, seed).unwrap_or_default());
        let all = self.cases.iter().map(Cow::Borrowed).chain(drawn.map(Cow::Owned));
        all.filter(move |case| case.since <= edition.max(1))
    }

    pub(super) fn standard<'a>(&'a self, case: &'a FunctionCase) -> Standard<'a> {
        Standard { case, comparison: &self.comparison, has_check: self.has_check }
    }

    /// What `check` refuses, though a student can take the task.
    pub fn slips(&self, fields: &Fields) -> Vec<Problem> {
        let starter = fields.first(STARTER).map_or("", |starter| &starter.text);
        let wrong = self.code.wrong.iter().map(|program| program.code.text.as_str());
        let code: Vec<&str> = [starter, &self.code.given].into_iter().chain(wrong).collect();
        let is_in_task = |name: &str| code.iter().any(|code| tokens(code).any(|word| word == name));
        let misspelt = self
            .musts
            .iter()
            .filter_map(|(must, line)| Some(Problem::new(*line, must.misspelling(is_in_task)?)));
        let is_given = self.code.given_names().contains(&self.name.as_str());
        let clash = fields.first("goal").filter(|_| is_given).map(|goal| {
            Problem::new(goal.line, format!("The task gives `{}`, so no student can write it.", self.name))
        });
        misspelt.chain(clash).collect()
    }
}

fn is_left_open(case: &FunctionCase) -> bool {
    matches!(case.wanted, WantedResult::Judged)
}
