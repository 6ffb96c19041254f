//! A task that asks for a function, as it is gathered, and its text.

use std::collections::{BTreeMap, BTreeSet};

use super::checks::Expectation;
use super::python::{has_word, is_literal, words_of};
use super::scope::{NotebookScope, names_in_code};
use crate::base::limits;
use crate::base::text::{excerpt, listed};
use crate::course::checking::check::fenced;
use crate::lesson::fields::{GIVEN, MODEL_CODE, STARTER};
use crate::lesson::to_do::to_do_line;
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::bracketed;

/// Prose may only mention recursion, so whether to require it is left to the instructor.
pub const OFFERED_RULE: &str = "# must: recurse";

/// No wrong answer is likely to be this near.
const HARMLESS_MARGIN: f64 = 1e-3;

#[derive(Default)]
pub struct DraftFunction {
    pub name: String,
    /// What comes before the place where a missing solution is to be written.
    pub heading: String,
    pub starter: String,
    pub solution: Option<String>,
    /// Nothing in the notebook said that this is the solution.
    pub is_solution_assumed: bool,
    /// Its starter has code where a student was to write.
    pub may_show_answer: bool,
    pub cases: Vec<Expectation>,
    pub hidden: Vec<Expectation>,
    /// Calls that the notebook only makes, each with whether it was left to print for itself.
    pub trials: Vec<(String, bool)>,
    /// These three are places in the scope.
    pub place: usize,
    pub given: BTreeSet<usize>,
    pub solutions_helpers: BTreeSet<usize>,
    /// What its code calls before the notebook has defined it.
    pub later: Vec<String>,
    /// The place that sets each name in its cases.
    pub meanings: BTreeMap<String, Option<usize>>,
}

impl DraftFunction {
    pub fn names_used(&self) -> Vec<&str> {
        let code = [self.starter.as_str(), self.solution.as_deref().unwrap_or_default()];
        let own: Vec<&str> = code.into_iter().flat_map(parts).filter_map(Part::definition).collect();
        code.into_iter().flat_map(names_in_code).filter(|name| !own.contains(name)).collect()
    }

    /// Makes a helper that the student writes part of this task.
    pub fn join(&mut self, helper: DraftFunction) {
        let both = |own: &str, other: &str| format!("{}\n\n{other}", own.trim_end());
        self.starter = both(&self.starter, &helper.starter);
        self.is_solution_assumed |= helper.is_solution_assumed;
        self.may_show_answer |= helper.may_show_answer;
        if let Some(own) = self.solution.take() {
            self.heading = both(&own, &helper.heading);
            self.solution = helper.solution.map(|other| both(&own, &other));
        }
    }

    /// What its starter and its solution use is given, but for the secrets, which join the solution.
    pub fn gather_needs(&mut self, scope: &NotebookScope) {
        let used = self.names_used();
        let needs = scope.needs(used.iter().copied());
        self.later = used.into_iter().filter(|name| scope.place(name).is_none()).map(String::from).collect();
        self.given.extend(needs.public);
        self.solutions_helpers.extend(needs.secret.into_iter().filter(|&place| place != self.place));
    }

    /// Two functions may call each other.
    pub fn gather_later_solutions(&mut self, scope: &NotebookScope) {
        let needs = scope.needs(self.later.iter().map(String::as_str).filter(|name| scope.is_function(name)));
        self.given.extend(needs.public);
        self.solutions_helpers.extend(needs.secret.into_iter().filter(|&place| place != self.place));
    }

    /// The calls that it only makes count where the notebook checks none.
    fn shown_cases(&self) -> Vec<Expectation> {
        let trial = |(call, _): &(String, bool)| Expectation { got: call.clone(), ..Expectation::default() };
        if self.cases.is_empty() { self.trials.iter().map(trial).collect() } else { self.cases.clone() }
    }

    pub fn has_room(&self) -> bool {
        [self.cases.len(), self.hidden.len(), self.trials.len()]
            .into_iter()
            .all(|count| count < limits::CASES.max)
    }

    pub fn lines(&self, cell: usize, ask: &[String], scope: &NotebookScope) -> Vec<String> {
        let (shown, mut lines) = (self.shown_cases(), vec![format!("goal: function {}", self.name)]);
        for (key, cases) in [("case", &shown), ("hidden", &self.hidden)] {
            for Expectation { got, wanted, .. } in cases {
                let line = format!(
                    "{key}: {got}{}",
                    wanted.as_ref().map(|wanted| format!(" -> {wanted}")).unwrap_or_default()
                );
                lines.extend((!lines.contains(&line)).then_some(line));
            }
        }
        let all = || shown.iter().chain(&self.hidden);
        let within = all().filter_map(|case| case.within).reduce(f64::max);
        let mut comparisons =
            Vec::from_iter(within.map(|margin| format!("result within {}", shortly(margin))));
        let has_any_order = all().any(|case| case.in_any_order);
        comparisons.extend(has_any_order.then(|| "result in any order".into()));
        if comparisons.is_empty() && shown.iter().any(|case| case.wanted.is_none()) {
            comparisons.push("result".into());
        }
        if self.cases.is_empty() && self.trials.iter().any(|&(_, prints)| prints) {
            comparisons.push("printed".into());
        }
        lines.extend(comparisons.into_iter().map(|comparison| format!("compare: {comparison}")));
        let words = words_of(&ask.join(" "));
        if has_word(&words, &["recursive", "recursion", "recursively"])
            && !has_word(&words, &["non", "not", "without"])
        {
            lines.push(OFFERED_RULE.into());
        }
        let mut lacks = Vec::new();
        if shown.is_empty() {
            lacks.push(format!(
                "`{0}` has no cases that students can try. Add lines such as `case: {0}(3) -> 6`.",
                self.name
            ));
        }
        if self.may_show_answer {
            lacks.push(
                "The starter has code under its placeholder. If that is an answer, take it out.".into(),
            );
        }
        lacks.extend(disagreement(all(), within.unwrap_or_default(), has_any_order));
        let libraries = scope.libraries(&self.given);
        if !libraries.is_empty() {
            lacks.push(format!("What is given imports {}, which the page lacks and students may too. Put it in plain Python if you can.", listed(libraries, "and")));
        }
        lines.extend(lacks.iter().map(|message| to_do_line(cell, message)));
        lines
    }

    pub fn blocks(&self, cell: usize, scope: &NotebookScope) -> String {
        let mut given = scope.code(&self.given);
        if given.is_empty()
            && !self.shown_cases().iter().chain(&self.hidden).all(|case| self.is_literal(case))
        {
            given = "# With this block, a case may be any Python.\n".into();
        }
        let name = &self.name;
        let own = match &self.solution {
            Some(code) if self.is_solution_assumed => {
                let doubt = format!(
                    "`{name}` was already written, with no markers, and is taken for the solution. Move to the starter any of it that students should see."
                );
                format!("{}\n{code}", to_do_line(cell, &doubt))
            }
            Some(code) => code.clone(),
            None => format!(
                "{}\n    {}",
                self.heading,
                to_do_line(cell, &format!("Write the solution of `{name}` here."))
            ),
        };
        let solution = format!("{}\n{own}", scope.code(&self.solutions_helpers));
        let blocks = [(GIVEN, &given), (STARTER, &self.starter), (MODEL_CODE, &solution)];
        let block = |(label, code): (&str, &String)| {
            format!("\n{}", fenced(label, &format!("{}\n", code.trim_matches('\n').trim_end())))
        };
        blocks.into_iter().filter(|(_, code)| !code.trim().is_empty()).map(block).collect()
    }

    fn is_literal(&self, case: &Expectation) -> bool {
        let arguments = case.got.strip_prefix(&self.name).and_then(bracketed);
        arguments.is_some_and(|(arguments, _)| is_literal(&format!("[{arguments}]")))
            && case.wanted.as_deref().is_none_or(is_literal)
    }
}

/// A task compares all its cases in one way, which is the loosest of its tests'.
fn disagreement<'a>(
    mut cases: impl Iterator<Item = &'a Expectation>,
    margin: f64,
    has_any_order: bool,
) -> Option<String> {
    let is_stricter = |case: &&Expectation| {
        let has_items = case.wanted.as_ref().is_none_or(|wanted| wanted.contains(','));
        (margin > HARMLESS_MARGIN && 2.0 * case.within.unwrap_or_default() < margin)
            || (has_any_order && !case.in_any_order && has_items)
    };
    let call = excerpt(&cases.find(is_stricter)?.got);
    Some(format!(
        "The test of `{call}` was stricter than `compare` is, and that holds for every case. Tighten it if it matters."
    ))
}

/// To two figures, as in `2.5e-6`.
fn shortly(margin: f64) -> String {
    format!("{margin:.1e}").replace(".0e", "e")
}
