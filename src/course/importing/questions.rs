//! Finds the functions and the variables that a cell leaves to the student.

use super::blanks::{has_blank, has_placeholder, is_placeholder, is_unfinished, may_be_answered};
use super::cells::CellRole;
use super::checks::{from_doctest, is_checkers_name};
use super::code_cells::CellCode;
use super::draft::{DraftGoal, DraftPart, DraftTask, ValueTests};
use super::drafter::Drafter;
use super::function_task::DraftFunction;
use super::prose::Asking;
use super::python::{
    WrittenCall, WrittenFunction, assigned, comments, has_word, is_literal, on_one_line, variables, words_of,
};
use super::scope::{Visibility, names_in_code};
use crate::base::text::backticked;
use crate::course::checking::check::fenced;
use crate::syntax::code::has_code;
use crate::syntax::parts::{Part, names_in, parts};
use crate::syntax::python::tokens;

impl Drafter<'_> {
    /// `false` if the cell has none, and then nothing is changed.
    pub fn take_questions(&mut self, code: &CellCode) -> bool {
        let mut all = code.all.clone();
        // Otter's prompt may be all that there is of a question.
        let prompts = code
            .shown
            .iter()
            .copied()
            .filter(|prompt| !prompt.key.is_empty() && all.iter().all(|own| own.key != prompt.key));
        let prompts: Vec<Part> = prompts.collect();
        all.extend(prompts);
        let mut goals: Vec<Option<DraftGoal>> = all
            .iter()
            .map(|&part| self.function_in(part, code).or_else(|| self.value_in(part, code)))
            .collect();
        let joined = self.join_helpers(&mut goals);
        let count = goals.iter().flatten().count();
        if count == 0 {
            return false;
        }
        let (mut helpers, mut outline) = (Vec::new(), String::new());
        let last = goals.iter().rposition(Option::is_some).unwrap_or_default();
        let mut functions = Vec::new();
        for (index, (&part, goal)) in all.iter().zip(goals).enumerate() {
            match goal {
                Some(DraftGoal::Function(function)) => {
                    functions.push(function.name.clone());
                    self.add_function(code, *function, &helpers);
                }
                Some(value) => self.add_value(code, part, value, &std::mem::take(&mut outline), count > 1),
                None if joined.contains(&index) => {}
                None if self.is_test(part) || self.is_block_of_trials(part) => {
                    self.take_tests(code.cell, part.text, Visibility::Public)
                }
                None if self.is_checker(part) => self.defined.add(part),
                None => {
                    let visibility = code.visibility(part);
                    if index > last && visibility == Visibility::Public {
                        self.note_leftover(code, part);
                    }
                    self.take_statement(code.cell, part, visibility);
                    if visibility == Visibility::Public && (index < last || part.definition().is_some()) {
                        helpers.extend(part.names_bound());
                        outline += if has_code(part.text) { part.text } else { "" };
                    }
                }
            }
        }
        // A helper may stand below the function that calls it.
        for name in functions {
            if let Some(DraftPart::Task(DraftTask { goal: DraftGoal::Function(function), .. })) =
                self.tasks.get(&name).map(|&place| &mut self.parts[place])
            {
                function.gather_needs(&self.scope);
            }
        }
        true
    }

    /// What follows a cell's last question is shown only where a task needs it, or makes a case of it.
    fn note_leftover(&mut self, code: &CellCode, part: Part) {
        let is_trial = |name| name == "print" || self.tasks.contains_key(name);
        let line = on_one_line(part.text).unwrap_or_default();
        if !has_code(part.text)
            || part.is_import()
            || WrittenCall::of(&line).is_some_and(|call| is_trial(call.name))
        {
            return;
        }
        if part.names_bound().is_empty() && tokens(&line).count() > 1 {
            self.leave_to_do(code.cell, "This followed the task's code, and has no place in the task. Move it to the prose if students should see it.", part.text);
        } else {
            self.left_out.insert(code.cell.number);
        }
    }

    fn function_in(&self, part: Part, code: &CellCode) -> Option<DraftGoal> {
        let written = WrittenFunction::of(part)?;
        let name = written.name;
        let shown = code.shown.iter().copied().find(|own| own.function() == Some(name));
        let heading = &written.heading[written.heading.rfind("\ndef ").map_or(0, |at| at + 1)..];
        let is_checked = self.survey.checked.contains(name) && !self.survey.checkers.contains(name);
        let is_same = |other: &str| {
            tokens(other).filter(|&word| word != "\n").eq(tokens(part.text).filter(|&word| word != "\n"))
        };
        let supplied = self
            .survey
            .solution(name, self.defined.all(name).len())
            .filter(|other| !is_same(other) && is_finished(other));
        let blank_under = |opening: &str| format!("{opening}\n{}# Your code here", written.margin());
        let does_nothing = !part.gives_result()
            && tokens(written.body).all(|word| !["print", "yield", "]", "."].contains(&word));
        let is_earlier_task = self.tasks.contains_key(name);
        let (starter, solution, is_solution_assumed) = if code.visibility(part) == Visibility::Secret {
            let is_only = code.all.iter().filter(|own| own.function().is_some()).count() == 1;
            if shown.is_none() && !is_checked && !is_only && !is_earlier_task {
                return None;
            }
            (shown.map_or_else(|| blank_under(heading), |shown| shown.text.into()), Some(part.text), false)
        } else if is_unfinished(&written)
            || (is_checked && does_nothing)
            || (supplied.is_some() && (is_checked || has_placeholder(written.body)))
        {
            (part.text.into(), supplied, false)
        } else if is_checked && self.leans_on_blank(part, code) {
            (part.text.into(), Some(part.text), false)
        } else if has_placeholder(written.body)
            || is_earlier_task
            || (!self.survey.has_markers && (is_checked || self.is_asked_for(name)))
        {
            // Its comments may give the solution away.
            let docstring = written
                .docstring
                .lines()
                .skip(1)
                .skip_while(|line| !has_code(line))
                .map(|line| format!("\n{line}"));
            (blank_under(&(heading.to_string() + &docstring.collect::<String>())), Some(part.text), true)
        } else {
            return None;
        };
        let may_show_answer = starter == part.text && may_be_answered(written.body);
        let (name, heading, solution) = (name.into(), heading.into(), solution.map(String::from));
        let function = DraftFunction {
            name,
            heading,
            starter,
            solution,
            is_solution_assumed,
            may_show_answer,
            ..DraftFunction::default()
        };
        Some(DraftGoal::Function(Box::new(function)))
            .filter(|_| code.cell.role != CellRole::Folded || is_earlier_task)
    }

    /// Whether it calls an untested function of its cell that the student is to write.
    fn leans_on_blank(&self, part: Part, code: &CellCode) -> bool {
        let called = names_in_code(part.text);
        code.shown.iter().copied().filter_map(WrittenFunction::of).any(|other| {
            called.contains(&other.name) && !self.survey.checked.contains(other.name) && is_unfinished(&other)
        })
    }

    /// An untested function becomes part of the task of a tested one that calls it. Gives the places of those that did.
    fn join_helpers(&self, goals: &mut [Option<DraftGoal>]) -> Vec<usize> {
        let mut joined = Vec::new();
        for index in 0..goals.len() {
            let Some(DraftGoal::Function(helper)) = &goals[index] else { continue };
            let is_caller = |goal: &Option<DraftGoal>| matches!(goal, Some(DraftGoal::Function(caller)) if self.survey.checked.contains(&caller.name) && caller.names_used().contains(&helper.name.as_str()));
            if let Some(caller) =
                goals.iter().position(is_caller).filter(|_| !self.survey.checked.contains(&helper.name))
                && let Some(DraftGoal::Function(helper)) = goals[index].take()
                && let Some(DraftGoal::Function(caller)) = &mut goals[caller]
            {
                caller.join(*helper);
                joined.push(index);
            }
        }
        joined
    }

    /// The heading of a function that the prose asks for and a test calls, where the notebook leaves even that to write.
    pub fn missing_heading(&self) -> Option<String> {
        let words = || self.pending.iter().map(|block| block.text.as_str());
        let is_missing = |name: &&str| {
            self.survey.is_only_called(name) && !self.tasks.contains_key(*name) && self.is_asked_for(name)
        };
        let name = words().flat_map(names_in).find(is_missing)?;
        let calls = words().flat_map(backticked).filter_map(|(text, _)| WrittenCall::of(text));
        let mut own = calls.filter(|call| {
            call.name == name
                && call.positional.iter().all(|word| variables(word).len() == 1 && tokens(word).count() == 1)
        });
        Some(format!("def {name}({}):", own.next().map_or("...".into(), |call| call.positional.join(", "))))
    }

    /// Whether a sentence just above says to write it.
    fn is_asked_for(&self, name: &str) -> bool {
        let mut sentences =
            self.pending.iter().filter(|block| block.asks()).flat_map(|block| block.text.split(". "));
        sentences.any(|sentence| {
            has_word(&words_of(sentence), &["write", "implement", "complete", "define", "finish"])
                && names_in(sentence).any(|word| word == name)
        })
    }

    fn value_in(&self, part: Part, code: &CellCode) -> Option<DraftGoal> {
        let (name, value) = assigned(part)?;
        let is_checked = self.survey.checked.contains(name) && !is_checkers_name(name);
        let is_secret = code.visibility(part) == Visibility::Secret;
        let is_shown_blank = code.shown.iter().any(|own| own.key == name);
        let is_blank = has_blank(part.text) || (value == "None" && has_placeholder(code.instructors));
        // As in `answer = 0` above `check_3(answer)`.
        let is_handed_over = || {
            let is_given_it =
                |check: &Part| check.called().is_some_and(is_checkers_name) && is_argument(name, check);
            is_literal(&value)
                && (is_checked && has_placeholder(part.text) || code.all.iter().any(is_given_it))
        };
        let supplied = self
            .survey
            .solution(name, self.defined.all(name).len())
            .and_then(|text| Some(assigned(*parts(text).iter().find(|own| own.key == name)?)?.1));
        let wanted = match is_secret {
            true if is_checked || (is_shown_blank && is_literal(&value)) => Some(value),
            false if is_blank && (is_checked || supplied.as_deref().is_some_and(is_literal)) => supplied,
            false if is_handed_over() => supplied,
            _ => return None,
        };
        Some(DraftGoal::Value {
            name: name.into(),
            wanted: wanted.filter(|wanted| is_literal(wanted)),
            tests: ValueTests::default(),
        })
    }

    fn add_function(&mut self, code: &CellCode, mut function: DraftFunction, helpers: &[&str]) {
        let name = function.name.clone();
        function.place = self.scope.add_secret(&name, function.solution.as_deref().unwrap_or_default());
        // A solution may follow its question in a cell of its own.
        let is_asked_again = self.is_asked_for(&name) || has_placeholder(code.students) && !code.is_marked;
        if let Some(DraftGoal::Function(earlier)) = self.goal_of(&name)
            && earlier.solution.is_none()
            && function.solution.is_some()
            && !is_asked_again
        {
            (earlier.solution, earlier.is_solution_assumed) =
                (function.solution, function.is_solution_assumed);
            earlier.place = function.place;
            return self.credit(code.cell, self.tasks[&name]);
        }
        // No code may name a helper yet, so those just above, and those that the words name, are given too.
        let quoted =
            backticked(&self.story).filter(|&(_, is_code)| is_code).flat_map(|(text, _)| names_in(text));
        let named = quoted
            .chain(comments(&function.starter).flat_map(names_in))
            .filter(|word| self.scope.is_function(word));
        let nearby = self.fresh_helpers.iter().map(String::as_str).chain(helpers.iter().copied());
        for helper in named.chain(nearby).filter(|&helper| helper != name) {
            let needs = self.scope.needs([helper]);
            if needs.secret.is_empty()
                && needs.unknown.is_none()
                && self.scope.libraries(&needs.public).is_empty()
            {
                function.given.extend(needs.public);
            }
        }
        let examples = from_doctest(&function.starter);
        let asking = Asking::taken_from(&mut self.pending);
        self.add_task(code.cell, asking, DraftGoal::Function(Box::new(function)), "");
        if !self.survey.checked.contains(&name) {
            self.take_tests(code.cell, &examples, Visibility::Public);
        }
    }

    /// `outline` is the code that stands above it.
    fn add_value(
        &mut self,
        code: &CellCode,
        part: Part,
        goal: DraftGoal,
        outline: &str,
        is_one_of_many: bool,
    ) {
        let DraftGoal::Value { name, .. } = &goal else { return };
        let shown = code.shown.iter().copied().find(|own| own.key == name);
        let remarks = comments(shown.map_or("", |shown| shown.text))
            .filter(|line| !line.is_empty() && !is_placeholder(line));
        let remarks = remarks.collect::<Vec<_>>().join(" ");
        let mut asking =
            if is_one_of_many { Asking::default() } else { Asking::taken_from(&mut self.pending) };
        asking.ask.extend((!outline.is_empty()).then(|| fenced("python", &format!("{}\n", outline.trim()))));
        asking.ask.extend((!remarks.is_empty()).then_some(remarks));
        asking.ask.extend((is_one_of_many || asking.ask.is_empty()).then(|| format!("What is `{name}`?")));
        self.scope.add_secret(name, "");
        let is_worked_out = !has_blank(part.text) && matches!(goal, DraftGoal::Value { wanted: None, .. });
        let working = if is_worked_out { part.text } else { "" };
        self.add_task(code.cell, asking, goal, working);
    }
}

/// The copy that is said to be filled in may not be.
fn is_finished(code: &str) -> bool {
    parts(code).into_iter().filter_map(WrittenFunction::of).all(|function| !is_unfinished(&function))
}

/// Whether the variable is handed to the checker as it is, or in a list.
fn is_argument(name: &str, check: &Part) -> bool {
    let words: Vec<&str> = tokens(check.text).collect();
    words.iter().filter(|&&word| word == "(").count() == 1
        && words.iter().skip_while(|&&word| word != "(").find(|word| !["(", "["].contains(word))
            == Some(&name)
}
