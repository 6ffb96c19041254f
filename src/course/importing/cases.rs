//! Gives each test to the task that it is about, or says why it cannot.

use super::cells::{CellRole, SourceCell};
use super::checks::{CheckReader, Expectation};
use super::draft::DraftGoal;
use super::drafter::Drafter;
use super::python::{WrittenCall, WrittenFunction, divided, is_literal, on_one_line};
use super::scope::{Visibility, names_in_code};
use crate::base::limits;
use crate::base::text::excerpt;
use crate::lesson::function::stated_value;
use crate::syntax::code::{has_code, unindented};
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::{arguments, bracketed, tokens};

/// A sentence on why a test is no case.
type Placing = Result<(), String>;

const NO_CASE: &str = "This test is more than a call and its result.";

impl Drafter<'_> {
    pub fn take_tests(&mut self, cell: &SourceCell, code: &str, visibility: Visibility) {
        let is_all_tests =
            matches!(cell.role, CellRole::Tests | CellRole::HiddenTests) || visibility == Visibility::Secret;
        // A test that is left to do needs the statements that lead up to it.
        let (mut suites, mut set_up) = (Vec::new(), String::new());
        for part in parts(code).into_iter().filter(|part| has_code(part.text)) {
            let line = on_one_line(part.text).unwrap_or_default();
            let call = WrittenCall::of(&line);
            let stored = call.as_ref().and_then(|call| {
                self.survey.stored_tests.get(call.positional.first()?.trim_matches(['"', '\'']))
            });
            if let Some(stored) = stored
                .cloned()
                .filter(|stored| line.starts_with("grader.check") && !stored.contains("grader"))
            {
                self.take_tests(cell, &stored, visibility);
            } else if call.is_some_and(|call| suites.contains(&call.name)) {
                // Its tests have been read.
            } else if let Some(name) = part.definition().filter(|_| self.is_test(part)) {
                suites.push(name);
                self.take_suite(cell, part, visibility);
            } else if self.is_test(part)
                || self.is_block_of_trials(part)
                || (is_all_tests && self.is_comparison(part, &line))
            {
                if let Err(reason) = self.take_test(cell, &line, visibility) {
                    self.unplaced(cell, part, &std::mem::take(&mut set_up), &reason, visibility);
                }
            } else if self.is_checker(part) {
                self.defined.add(part);
            } else {
                set_up += if part.is_import() { "" } else { part.text };
                self.take_statement(cell, part, visibility);
            }
        }
    }

    /// A function or a class of tests, which are read as if they stood alone.
    fn take_suite(&mut self, cell: &SourceCell, part: Part, visibility: Visibility) {
        let methods = || unindented(part.text.split_once(":\n").map_or("", |(_, body)| body));
        let body = WrittenFunction::of(part).map_or_else(methods, |function| function.statements());
        match tokens(&body).filter(|&word| word == "def" || word == "class").count() > limits::CASES.max {
            true => self.unplaced(cell, part, "", NO_CASE, visibility),
            false => self.take_tests(cell, &body, visibility),
        }
    }

    /// In a cell of tests, Otter takes any value that is shown for one.
    fn is_comparison(&self, part: Part, line: &str) -> bool {
        let is_trial = WrittenCall::of(line)
            .is_some_and(|call| call.name == "print" || self.tasks.contains_key(call.name));
        !line.is_empty()
            && !is_trial
            && part.names_bound().is_empty()
            && self.students_name_in(line).is_some()
    }

    /// A loop or an `if` that tries the student's work out may be all the test that there is.
    pub fn is_block_of_trials(&self, part: Part) -> bool {
        let opening = tokens(part.text).find(|&word| word != "\n");
        matches!(opening, Some("for" | "if" | "while" | "try" | "with"))
            && self.students_name_in(part.text).is_some()
    }

    fn students_name_in(&self, code: &str) -> Option<String> {
        names_in_code(code).into_iter().find(|name| self.tasks.contains_key(*name)).map(String::from)
    }

    fn unplaced(
        &mut self,
        cell: &SourceCell,
        part: Part,
        set_up: &str,
        reason: &str,
        visibility: Visibility,
    ) {
        let name = self.students_name_in(&self.scope.written_out(part.text, visibility));
        if let Some(DraftGoal::Value { wanted: Some(_), tests, .. }) =
            name.and_then(|name| self.goal_of(&name))
        {
            let test = on_one_line(part.text).unwrap_or_else(|| part.text.trim().into());
            // A name alone is compared with the solution's.
            tests.is_exact |= tokens(&test).count() == 1;
            tests.other.get_or_insert(test);
            return;
        }
        let key = if visibility == Visibility::Secret { "hidden" } else { "case" };
        self.leave_to_do(
            cell,
            &format!("{reason} Write it as a `{key}` line or a `python judge` if it matters."),
            &format!("{set_up}{}", part.text),
        );
    }

    /// One that is no test. It may define something, or try the student's function out.
    pub fn take_statement(&mut self, cell: &SourceCell, part: Part, visibility: Visibility) {
        let line = on_one_line(part.text).unwrap_or_default();
        if part.names_bound().is_empty() && self.students_name_in(&line).is_some() {
            // What only shows the function at work is no loss.
            let is_test = line.starts_with("print(")
                && line.contains("==")
                && self.take_test(cell, &line, visibility).is_ok();
            if !is_test {
                self.take_trial(cell, &self.scope.written_out(&line, visibility), visibility);
            }
        } else if has_code(part.text) {
            for name in part.names_bound() {
                self.tasks.remove(name);
            }
            self.scope.add(part, visibility);
        }
    }

    fn take_trial(&mut self, cell: &SourceCell, line: &str, visibility: Visibility) {
        let Some(call) = WrittenCall::of(line) else { return };
        let is_bare = call.name != "print";
        for got in if is_bare { vec![line] } else { call.positional } {
            let trial = Expectation { got: got.into(), ..Expectation::default() };
            let is_test = visibility == Visibility::Secret || cell.role == CellRole::Tests;
            let has_printed = cell.saved.outputs.iter().any(|output| !output.text.is_empty());
            let prints = (!is_test || (has_printed && visibility == Visibility::Public)).then_some(is_bare);
            _ = self.add_case(cell, trial, visibility, prints);
        }
    }

    fn take_test(&mut self, cell: &SourceCell, line: &str, visibility: Visibility) -> Placing {
        let line = self.scope.written_out(line, visibility);
        if self.students_name_in(&line).is_none() {
            return Err(if line.is_empty() {
                NO_CASE
            } else {
                "This test is about nothing that a task asks for."
            }
            .into());
        }
        let reader = CheckReader { is_students: &|name| self.tasks.contains_key(name) };
        for mut expectation in reader.read(&line).ok_or(NO_CASE)? {
            if let Some(checker) = &expectation.checker {
                expectation.wanted =
                    self.defined.wanted_by(checker).or_else(|| self.survey.solutions.wanted_by(checker));
            }
            match WrittenCall::of(&expectation.got) {
                Some(_) => self.add_case(cell, expectation, visibility, None)?,
                None => self.set_values(cell, &expectation)?,
            }
        }
        Ok(())
    }

    /// `trial` is set for a call that the notebook only makes, and says whether the function does its own printing.
    fn add_case(
        &mut self,
        cell: &SourceCell,
        mut case: Expectation,
        visibility: Visibility,
        trial: Option<bool>,
    ) -> Placing {
        let name = WrittenCall::of(&case.got).filter(|call| call.is_plain).ok_or(NO_CASE)?.name.to_string();
        let given = case.got[name.len()..].trim_start().to_string();
        let code = format!("{given}\n{}", case.wanted.as_deref().unwrap_or_default());
        let names = names_in_code(&code);
        let needs = self.scope.needs(names.iter().copied());
        if let Some(unknown) = needs.unknown {
            return Err(format!(
                "This test needs `{}`, which the notebook does not define.",
                excerpt(&unknown)
            ));
        }
        if !needs.secret.is_empty() {
            return Err("This test rests on a value that students must make, or must not see.".into());
        }
        let meanings: Vec<_> = names.iter().map(|&name| (name.to_string(), self.scope.place(name))).collect();
        let Some(DraftGoal::Function(function)) = self.goal_of(&name) else { return Err(NO_CASE.into()) };
        if let Some((changed, _)) =
            meanings.iter().find(|(name, now)| function.meanings.get(name).is_some_and(|then| then != now))
        {
            return Err(format!("`{changed}` has changed since an earlier case, and a task gives only one."));
        }
        if !function.has_room() {
            return Err(limits::CASES.exceeded().message().into());
        }
        if trial.is_some() && !function.cases.is_empty() {
            return Ok(());
        }
        function.meanings.extend(meanings);
        function.given.extend(needs.public);
        case.got = format!("{name}{given}");
        match (trial, visibility) {
            (Some(prints), _) => function.trials.push((case.got, prints)),
            (None, Visibility::Public) => function.cases.push(case),
            (None, Visibility::Secret) => function.hidden.push(case),
        }
        self.credit(cell, self.tasks[&name]);
        Ok(())
    }

    /// For a variable, or a list of them.
    fn set_values(&mut self, cell: &SourceCell, expectation: &Expectation) -> Placing {
        let items =
            |list| bracketed(list).filter(|(_, rest)| rest.is_empty()).map(|(inside, _)| arguments(inside));
        let wanted = expectation.wanted.as_deref();
        let (names, values) = match items(&expectation.got) {
            Some(names) => (names, wanted.and_then(items)),
            None => (divided(&expectation.got, ","), wanted.map(|wanted| vec![wanted])),
        };
        let values = values.filter(|values| values.len() == names.len());
        for (index, name) in names.into_iter().enumerate() {
            let Some(DraftGoal::Value { wanted, tests, .. }) = self.goal_of(name) else {
                return Err(NO_CASE.into());
            };
            match values.as_ref().map(|values| values[index]) {
                Some(value)
                    if is_literal(value) && expectation.within.is_none() && !expectation.in_any_order =>
                {
                    if stated_value(wanted.get_or_insert_with(|| value.into())) != stated_value(value) {
                        return Err("This test wants another value.".into());
                    }
                    tests.is_exact = true;
                }
                Some(_) => return Err("This test wants no one plain value.".into()),
                // A checker knows the answer, and keeps it to itself.
                None => tests.is_exact = true,
            }
            self.credit(cell, self.tasks[name]);
        }
        Ok(())
    }
}
