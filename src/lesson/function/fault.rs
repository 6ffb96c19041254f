//! Whether one trial passes its case, and if not, what was expected and what came.

use super::case::{FunctionCase, WantedResult};
use super::comparison::{Aspect, CompareRules, changed_argument};
use super::difference::{quoted, value_in_words, where_it_differs, wrong_printout, wrong_result};
use crate::base::text::{counted, excerpt};
use crate::formats::trials::Trial;
use crate::hanoi::{Move, Position};
use crate::syntax::python::{PyValue, reading};
use crate::topics::python::overrun::past_limit_of_case;
use crate::topics::python::run::play;

/// A case, with the rules of its task.
#[derive(Clone, Copy)]
pub struct Standard<'a> {
    pub case: &'a FunctionCase,
    /// It has no aspects if there is a check.
    pub comparison: &'a CompareRules,
    pub has_check: bool,
}

impl Standard<'_> {
    pub fn fault(self, trial: &Trial) -> Option<String> {
        let call = || quoted(&self.case.short_call());
        if let WantedResult::Tower { disks, pegs } = self.case.wanted {
            let cut_off = cut_off(trial).map(|fate| format!("{} {fate}", call()));
            return tower_fault(disks, pegs, &trial.moves, cut_off, &call());
        }
        let fault = cut_off(trial).or_else(|| self.wrong_work(trial)).or_else(|| self.side_effect(trial))?;
        Some(format!("{} {fault}", call()))
    }

    /// Worded to follow the call, as are the next three.
    pub fn wrong_work(self, trial: &Trial) -> Option<String> {
        let value = trial.value.as_deref().unwrap_or_default();
        let of_result = self.flaw(value, trial).map(|flaw| format!("returns {flaw}"));
        complaint(trial, value).or(of_result).or_else(|| self.other_difference(trial))
    }

    fn other_difference(self, trial: &Trial) -> Option<String> {
        let mut others =
            self.comparison.aspects.iter().filter(|&&aspect| aspect != Aspect::Result).peekable();
        others.peek()?;
        let Some(right) = trial.solution.as_deref() else { return Some("is not on record in full.".into()) };
        Some(match others.find(|&&aspect| !self.comparison.agrees_in(aspect, trial, right))? {
            Aspect::Printed => wrong_printout(&trial.printed, &right.printed),
            _ => wrong_arguments(trial, right),
        })
    }

    fn side_effect(self, trial: &Trial) -> Option<String> {
        if trial.changes_input {
            return Some("gives the right answer, but changes what it was given.".into());
        }
        // Where there is a check, the harness reports only a later value that it refuses.
        let wrong = |later: &Option<String>| {
            later
                .as_deref()
                .filter(|later| self.has_check || self.flaw(later, trial).is_some())
                .map(value_in_words)
        };
        let after_others = wrong(&trial.second_value)
            .map(|again| format!("is right the first time, but after other calls it gives {again}."));
        after_others.or_else(|| {
            let other = wrong(&trial.reordered_value)?;
            Some(format!(
                "is right only when a set gives its items in one order. In another, it gives {other}."
            ))
        })
    }

    /// The one result that is right, as text, if there is only one.
    pub fn right_result(self, trial: &Trial) -> Option<String> {
        match &self.case.wanted {
            WantedResult::Value(right) => Some(right.to_string()),
            WantedResult::Distances(search) => Some(search.distances().to_string()),
            _ if trial.stated.is_some() => trial.stated.clone(),
            WantedResult::Judged if self.comparison.has(Aspect::Result) => {
                trial.solution.as_ref()?.value.clone()
            }
            _ => None,
        }
    }

    /// What is wrong with this as the trial's result. It is worded to follow "returns".
    pub fn flaw(self, value: &str, trial: &Trial) -> Option<String> {
        let shown = || value_in_words(value);
        let unless = |right: &str| {
            (!self.comparison.are_same_texts(value, right))
                .then(|| wrong_result(value, right, self.comparison))
        };
        match (&self.case.wanted, self.right_result(trial)) {
            (WantedResult::Distances(search), Some(right)) => unless(&right).map(|flaw| {
                let wrong = reading::from_repr(value).and_then(|given| search.wrong_distance(&given));
                wrong.map_or(flaw, |wrong| format!("{}, {wrong}.", shown()))
            }),
            (_, Some(right)) => unless(&right),
            (WantedResult::Path { search, target }, _) => {
                let flaw = match (search.distance(target), reading::names_in(value)) {
                    (None, _) if value == PyValue::None.to_string() => return None,
                    (None, _) => "and should return `None`, as there is no path".into(),
                    (Some(steps), None) => {
                        format!(
                            "and should return a list of the nodes on a path of {}",
                            counted(steps, "step")
                        )
                    }
                    (Some(_), Some(nodes)) => search.flaw_in(&nodes, target)?,
                };
                Some(format!("{}, {flaw}.", shown()))
            }
            (wanted, None) => {
                let needs_result = matches!(wanted, WantedResult::Expression(_))
                    || (matches!(wanted, WantedResult::Judged) && self.comparison.has(Aspect::Result));
                needs_result.then(|| format!("{}, and the right result is not on record.", shown()))
            }
        }
    }
}

/// Worded to follow the call, if it did not return.
pub fn cut_off(trial: &Trial) -> Option<String> {
    if let Some(overrun) = trial.limit {
        return Some(format!("does not finish. {}", past_limit_of_case(overrun)));
    }
    let raised = trial.raised.as_ref()?;
    let place = raised.line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let cause = raised.message.trim_end_matches('.');
    let colon = if cause.is_empty() { "" } else { ": " };
    Some(format!("raises {}{place}{colon}{cause}.", raised.kind))
}

fn complaint(trial: &Trial, value: &str) -> Option<String> {
    let result = || value_in_words(value);
    match (&trial.complaint, &trial.baffles_check) {
        (Some(said), _) if value == "None" && !trial.printed.is_empty() => {
            Some(format!("is not right. {said}"))
        }
        (Some(said), _) => Some(format!("returns {}. {said}", result())),
        (_, Some(error)) => Some(format!(
            "returns {}, which is not the kind of answer that this task wants ({error}).",
            result()
        )),
        _ => None,
    }
}

fn wrong_arguments(own: &Trial, right: &Trial) -> String {
    let Some(index) = changed_argument(own, right) else { return "is not on record in full.".into() };
    let which =
        if own.arguments.len() == 1 { "its argument".into() } else { format!("argument {}", index + 1) };
    let (own, right) = (&own.arguments[index], &right.arguments[index]);
    let place = where_it_differs(own, right, &CompareRules::default());
    format!("leaves {which} as {}, and should leave it as {}.{place}", quoted(own), quoted(right))
}

/// An illegal move comes before whatever else went wrong, since the run would have ended there.
pub fn tower_fault(
    disks: usize,
    pegs: Move,
    moves: &str,
    cut_off: Option<String>,
    call: &str,
) -> Option<String> {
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
