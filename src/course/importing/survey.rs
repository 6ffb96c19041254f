//! What must be known of the whole lab before its first cell is read.

use std::collections::{BTreeMap, BTreeSet};

use super::answer_key::DefinitionsByName;
use super::cells::{CellRole, Lab};
use super::checks::{from_doctest, has_check, is_checkers_name};
use super::machinery::PlainCode;
use super::markers::CellVersions;
use super::python::{WrittenCall, on_one_line};
use super::scope::{NotebookScope, Visibility, is_built_in, names_in_code};
use crate::formats::notebook::{CellKind, Ipynb};
use crate::syntax::parts::parts;
use crate::syntax::python::tokens;

pub struct LabSurvey {
    /// Whether the lab marks its solutions, so that unmarked code is meant to be seen.
    pub has_markers: bool,
    /// The names that a test mentions.
    pub checked: BTreeSet<String>,
    /// Those of them that it calls.
    called: BTreeSet<String>,
    /// The checkers that a statement of its own calls.
    pub checkers: BTreeSet<String>,
    /// As code, those that Otter keeps in a student's notebook for each question.
    pub stored_tests: BTreeMap<String, String>,
    in_lab: DefinitionsByName,
    /// From other files.
    pub solutions: DefinitionsByName,
}

impl LabSurvey {
    pub fn of(notebook: &Ipynb, lab: &Lab, solutions: DefinitionsByName) -> LabSurvey {
        let cells = || lab.cells.iter().filter(|cell| cell.saved.kind == CellKind::Code);
        let mut survey = LabSurvey {
            has_markers: false,
            checked: BTreeSet::new(),
            called: BTreeSet::new(),
            checkers: BTreeSet::new(),
            stored_tests: stored_tests(notebook),
            in_lab: DefinitionsByName::of(cells().map(|cell| cell.text.as_str())),
            solutions,
        };
        for cell in cells() {
            survey.has_markers |= cell.role == CellRole::Answer
                || CellVersions::of_code(&cell.text).is_some_and(|versions| versions.has_solution());
            survey.take(
                &PlainCode::of(&cell.text).code,
                matches!(cell.role, CellRole::Tests | CellRole::HiddenTests),
            );
        }
        for tests in survey.stored_tests.clone().values() {
            survey.take(tests, true);
        }
        survey
    }

    fn take(&mut self, code: &str, is_all_tests: bool) {
        if !is_all_tests && !has_check(code, &is_checkers_name) {
            return;
        }
        // A test may get its result in one statement, and check it in the next.
        for part in parts(code).into_iter().filter(|part| part.definition().is_none_or(is_checkers_name)) {
            let is_suite = part.definition().is_some() && has_check(part.text, &is_checkers_name);
            let names = if is_suite { tokens(part.text).skip(2).collect() } else { names_in_code(part.text) };
            let line = on_one_line(part.text).unwrap_or_default();
            let called = WrittenCall::of(&line).map(|call| call.name);
            self.checkers.extend(called.filter(|name| is_checkers_name(name)).map(String::from));
            if is_all_tests || called.is_none_or(is_checkers_name) || line.contains("==") {
                self.called.extend(
                    names
                        .iter()
                        .filter(|name| part.text.contains(&format!("{name}(")))
                        .map(|name| name.to_string()),
                );
                self.checked.extend(names.into_iter().map(String::from));
            }
        }
    }

    /// Whether a test calls it, and neither Python nor the lab defines it.
    pub fn is_only_called(&self, name: &str) -> bool {
        self.called.contains(name)
            && self.in_lab.all(name).is_empty()
            && !is_built_in(name)
            && !is_checkers_name(name)
    }

    /// The other files' text for the `nth` definition of a name in the lab, if it is plain which that is.
    pub fn solution(&self, name: &str, nth: usize) -> Option<&str> {
        let (theirs, own) = (self.solutions.all(name), self.in_lab.all(name));
        let text = if theirs.len() == own.len() {
            theirs.get(nth)
        } else {
            theirs.last().filter(|_| own.len() <= 1)
        };
        text.map(String::as_str)
    }

    /// A scope with all that only the other files define.
    pub fn solutions_helpers(&self) -> NotebookScope {
        let mut scope = NotebookScope::default();
        let only_theirs = self.solutions.0.iter().filter(|(name, _)| self.in_lab.all(name).is_empty());
        let mut all: Vec<_> =
            only_theirs.flat_map(|(_, texts)| texts.last()).flat_map(|text| parts(text)).collect();
        all.sort_by_key(|part| (!part.is_import(), part.definition().is_none()));
        for part in all {
            scope.add(part, Visibility::Secret);
        }
        scope
    }
}

fn stored_tests(notebook: &Ipynb) -> BTreeMap<String, String> {
    let code_of = |test: &serde_json::Value| {
        let suites = test["suites"].as_array().into_iter().flatten();
        let cases = suites.flat_map(|suite| suite["cases"].as_array()).flatten();
        cases
            .filter(|case| case["hidden"] != true)
            .filter_map(|case| case["code"].as_str())
            .map(from_doctest)
            .collect()
    };
    let tests = notebook.metadata["otter"]["tests"].as_object().into_iter().flatten();
    tests
        .map(|(name, test)| (name.clone(), code_of(test)))
        .filter(|(_, code): &(String, String)| !code.is_empty())
        .collect()
}
