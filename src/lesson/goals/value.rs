//! `value LITERAL [or LITERAL]... [in any brackets]`: the student gives an equal Python value.

use std::rc::Rc;

use super::reading::{exact_name, typed};
use super::value_slips::diagnose;
use crate::base::{Kind, Result};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::Description;
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, GoalMarking, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::render::stage::DIGITS;
use crate::syntax::python::PyValue;
use crate::syntax::python::reading::{self, AnswerReader};
use crate::syntax::{Args, code};
use crate::topics::search::Network;
use crate::topics::{Shell, Verb};

#[derive(Clone, Debug)]
struct ValueGoal {
    /// Never empty.
    accepted: Vec<PyValue>,
    /// For a question that is not about Python, where a list, a tuple and a set are all just the items.
    takes_any_brackets: bool,
    /// Whether the author wrote it with bare words, and so not as Python.
    has_bare_words: bool,
    /// In which a name may be typed in any case, if the task has a graph.
    network: Option<Network>,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    if args.is_empty() {
        return Err(Kind::Syntax.error("This goal needs a value, as in `value [1, 2, 3]`."));
    }
    let text = args.take_verbatim();
    let stripped = text.strip_suffix(" in any brackets");
    // An `or` inside quotes or brackets leaves them open, so what comes before it does not read.
    let (mut accepted, mut pending) = (Vec::new(), String::new());
    for piece in stripped.unwrap_or(text).split_inclusive(" or ") {
        pending += piece;
        if let Some(value) = pending.strip_suffix(" or ").and_then(|text| reading::stated(text).ok()) {
            accepted.push(value);
            pending.clear();
        }
    }
    let hint = "Write the value itself, as Python would print it. Nothing here is run.";
    accepted.push(reading::stated(&pending).map_err(|error| error.hint(hint))?);
    let (takes_any_brackets, has_bare_words) = (stripped.is_some(), !reading::is_literal(&pending));
    Ok(Box::new(ValueGoal { accepted, takes_any_brackets, has_bare_words, network: None }))
}

impl Goal for ValueGoal {
    fn marking(&self) -> GoalMarking {
        GoalMarking::Stated
    }

    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(ValueGoal { network: shell.graphs().chosen().cloned(), ..self.clone() }))
    }
}

impl ValueGoal {
    /// Whatever was left out is supplied in the way that makes it right, if any does.
    fn read(&self, text: &str) -> Result<PyValue> {
        let text = without_its_name(text);
        let name_node = |word: &str| {
            self.network
                .as_ref()
                .and_then(|network| exact_name(network, word))
                .or_else(|| self.word_meant(word))
        };
        let plain = AnswerReader { takes_any_brackets: self.takes_any_brackets, ..AnswerReader::PLAIN };
        let naming = AnswerReader { exact_name: &name_node, ..plain };
        let series = self.as_series(text);
        for (reader, text) in [(plain, text), (naming, text), (plain, &series), (naming, &series)] {
            let is_meant = |right: &&PyValue| reader.read(text, right).as_ref() == Ok(right);
            if let Some(right) = self.accepted.iter().find(is_meant) {
                return Ok(right.clone());
            }
        }
        let given = naming.read(&series, &self.accepted[0])?;
        if code::name_called(text).is_some()
            && !reading::is_literal(text)
            && given.items().is_some()
            && !self.wants_items()
        {
            return Err(Kind::Syntax
                .error("That is a call.")
                .hint("Work it out, and give the value that it returns."));
        }
        let is_remark = !given.is_numeric() && !reading::is_literal(&series) && has_digit(text);
        let is_run_together = |size| !text.contains(['(', '[', '{']) && text.split(',').count() > size;
        if self.takes_any_brackets && self.group_size().is_some_and(is_run_together) {
            return Err(Kind::Syntax
                .error("That has several groups.")
                .hint("Put each in brackets of its own."));
        }
        if self.wants_numbers() && is_remark {
            return Err(Kind::Syntax
                .error("That has words among its numbers.")
                .hint("Give just the numbers, with commas between them."));
        }
        Ok(given)
    }

    /// The goal's own spelling of a word. Capitals matter only in Python, and a sentence begins with one anywhere.
    fn word_meant(&self, typed: &str) -> Option<String> {
        let words: Vec<&str> = self.accepted.iter().flat_map(PyValue::texts).collect();
        let is_meant = |word: &&&str| match self.takes_any_brackets {
            true => word.to_lowercase() == typed.to_lowercase(),
            false => self.has_bare_words && capitalised(word) == typed,
        };
        words.iter().find(is_meant).filter(|_| !words.contains(&typed)).map(|word| word.to_string())
    }

    fn wants_items(&self) -> bool {
        self.accepted[0].items().is_some()
    }

    /// If the items are themselves collections, how many the first holds.
    fn group_size(&self) -> Option<usize> {
        Some(self.accepted[0].items()?.first()?.items()?.len())
    }

    fn wants_numbers(&self) -> bool {
        self.wants_items() && self.accepted.iter().all(PyValue::is_numeric)
    }

    /// With commas for `1, 2 and 3`, and for `123` where three digits are wanted.
    fn as_series(&self, text: &str) -> String {
        let Some(items) = self.accepted[0].items().filter(|_| !text.contains(['\'', '"'])) else {
            return text.to_string();
        };
        let are_digits = self.wants_numbers() && items.iter().all(|item| item.to_string().len() == 1);
        let is_run_together = text.len() == items.len() && text.bytes().all(|byte| byte.is_ascii_digit());
        match self.takes_any_brackets && are_digits && is_run_together {
            true => text.chars().map(String::from).collect::<Vec<_>>().join(", "),
            false => reading::without_conjunctions(text),
        }
    }
}

/// The question's own code may give it one, as in `memo = {3: 20}`. In `n = 4, 3` only a part is named.
fn without_its_name(text: &str) -> &str {
    let Some((name, value)) = text.split_once(" = ") else { return text };
    let is_whole = reading::is_literal(value) && (value.starts_with(['[', '{', '(']) || !value.contains(','));
    if name.chars().all(char::is_alphabetic) && is_whole { value } else { text }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

impl AnswerKey for ValueGoal {
    fn describe(&self) -> Description {
        let others: Vec<String> = self.accepted[1..].iter().map(PyValue::to_string).collect();
        let wanted = match (self.takes_any_brackets, self.wants_numbers()) {
            (true, true) if self.group_size().is_some() => "each group of numbers in brackets of its own",
            (true, true) => "the numbers, with commas between",
            (true, false) => "the items, with commas between",
            (false, _) => "the value, as in Python",
        };
        Description {
            has_parts: self.wants_items() || matches!(self.accepted[0], PyValue::Dict(_)),
            two_pegs_may_answer: self.wants_items(),
            other_answers: (!others.is_empty()).then(|| format!("Also right: {}.", others.join(" or "))),
            advice: Some(format!("Give {wanted}.")),
            keys: if self.accepted[0].texts().is_empty() {
                &[DIGITS, ", - : ( ) [ ] { }"]
            } else {
                &[", ' ( ) [ ] { }"]
            },
            ..Description::new(format!("Type `answer` and {wanted}."))
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let value =
            self.read(typed(args)?).map_err(|error| error.shifted(args.span().start).at(args.span()))?;
        Ok(Evidence::Value(value.to_string()))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Value(text) = evidence else { return Err(other_kind()) };
        let given = reading::value(text)?;
        if self.accepted.contains(&given) {
            return Ok(Verdict::right(""));
        }
        let has_its_kind = self.accepted.iter().any(|right| right.kind() == given.kind());
        let mut comparable =
            self.accepted.iter().filter(|right| !has_its_kind || right.kind() == given.kind());
        let slip = comparable.find_map(|right| diagnose(&given, right));
        Ok(slip.map_or_else(|| Verdict::wrong("That is not it. Check your working."), Verdict::from))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let written =
            match self.accepted[0].items().filter(|items| self.takes_any_brackets && items.len() > 1) {
                Some(items) => items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
                None => self.accepted[0].to_string(),
            };
        Ok(SolutionCommand::alone(Verb::Answer, written))
    }

    fn recognises(&self, text: &str) -> bool {
        let is_known = |value: PyValue| {
            self.accepted.contains(&value) || matches!(value, PyValue::Bool(_) | PyValue::None)
        };
        let is_series = self.wants_numbers() && has_digit(text) && text.contains(',');
        reading::is_literal(text) || text.starts_with('{') || is_series || self.read(text).is_ok_and(is_known)
    }
}
