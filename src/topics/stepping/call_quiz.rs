//! The quiz on a student's own function: they predict each call, move and returned value.

use super::question::{Question, QuizVerdict, Slip};
use crate::base::{Kind, Result};
use crate::formats::python::{Event, EventKind};
use crate::syntax::Args;
use crate::syntax::python::reading::{self, AnswerReader};
use crate::syntax::python::{PyValue, arguments, assignment};
use crate::topics::python::CallRun;

/// The number of events before the next that is asked about, from `at` on. With no more, it is all of them.
pub fn next_stop(run: &CallRun, at: usize) -> usize {
    // A value that is cut short, or is no literal, cannot be typed.
    let can_be_typed = |text: &str| !text.contains("...") && !text.contains('<');
    let is_asked = |&index: &usize| {
        let Event { kind, text, variables, .. } = &run.events()[index];
        match kind {
            EventKind::Call => {
                index > 0 && !text.starts_with("__") && variables.iter().all(|(_, value)| can_be_typed(value))
            }
            EventKind::Return => text != "None" && can_be_typed(text),
            EventKind::Yield => can_be_typed(text),
            EventKind::Move => true,
            EventKind::Raise | EventKind::Read | EventKind::Resume => false,
        }
    };
    (at..run.events().len()).find(is_asked).unwrap_or(run.events().len())
}

pub fn question(run: &CallRun, at: usize) -> Question {
    match (run.events()[at].kind, run.call_of(at)) {
        (EventKind::Call, _) => Question::OwnCall,
        (EventKind::Return, Some(call)) => Question::Returned(run.label(call)),
        (EventKind::Yield, Some(call)) => Question::Yielded(run.label(call)),
        _ => Question::Move,
    }
}

pub fn model(run: &CallRun, at: usize) -> String {
    match (run.events()[at].kind, run.call_of(at)) {
        (EventKind::Call, Some(call)) => run.label(call),
        (EventKind::Move, _) => {
            let pegs = run.moves[run.moves_made(at)].pegs();
            format!("{} {}", pegs.from, pegs.to)
        }
        _ => run.events()[at].text.clone(),
    }
}

pub fn hint(run: &CallRun, at: usize) -> String {
    let Some(line) = run.events()[at].line else { return "Look at the call that you gave.".into() };
    let text = run.recording.source.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
    format!("It happens on line {line}: `{text}`. Put in the values of the call that is running.")
}

pub fn mark(run: &CallRun, at: usize, args: &mut Args) -> Result<QuizVerdict> {
    let (event, right) = (&run.events()[at], model(run, at));
    let (slip, remark) = match event.kind {
        EventKind::Call => (call_slip(run, at, args.rest()), format!("The call is {right}.")),
        EventKind::Move => {
            let made = run.moves[run.moves_made(at)];
            let pegs = args.pegs().map_err(|error| error.hint("Give the move as two pegs: `answer 0 1`."))?;
            args.end()?;
            let slip = Slip::new(
                "predicts another move",
                "Which line runs next, and what are its pegs in this call?",
            );
            ((pegs != made.pegs()).then_some(slip), format!("{made}."))
        }
        _ if args.rest().contains("...") => return Err(Kind::Syntax.error("Give the whole value.")),
        EventKind::Yield => (value_slip(run, at, args.rest()), format!("It yields {right}.")),
        _ => (value_slip(run, at, args.rest()), format!("It returns {right}.")),
    };
    Ok(slip.map_or_else(
        || QuizVerdict::Right { remark, to: next_stop(run, at + 1).into(), asks_for_list: false },
        QuizVerdict::Wrong,
    ))
}

/// Whether what was typed stands for the value with this `repr`.
fn means(typed: &str, repr: &str) -> bool {
    let is_equal = |right: PyValue| AnswerReader::PLAIN.read(typed, &right).is_ok_and(|given| given == right);
    typed == repr || reading::value(repr).is_ok_and(is_equal)
}

/// The function's name and the brackets may be left out, and so may a method's object, and an argument that has its default.
fn means_call(typed: &str, call: &Event, run: &CallRun) -> bool {
    let is_method = call.variables.first().is_some_and(|(name, _)| name == "self");
    let without_owner = typed.rfind(&format!(".{}(", call.text)).map_or(typed, |dot| &typed[dot + 1..]);
    gives_values(typed, call, &call.variables, run)
        || (is_method && gives_values(without_owner, call, &call.variables[1..], run))
}

fn gives_values(typed: &str, call: &Event, variables: &[(String, String)], run: &CallRun) -> bool {
    let parameters = run.parameters(call);
    let wanted = parameters.bound(variables);
    let after_name = typed.strip_prefix(&call.text).map(str::trim_start);
    let bracketed = after_name.and_then(|rest| rest.strip_prefix('(')?.strip_suffix(')'));
    let typed = bracketed.unwrap_or(typed).trim();
    let values: Vec<&str> = wanted.iter().map(|argument| argument.value).collect();
    let is_loosely_right = match values[..] {
        [] => typed.is_empty(),
        [only] => means(typed, only),
        _ => means(typed, &format!("({})", values.join(", "))),
    };
    let (by_name, by_place): (Vec<&str>, Vec<&str>) =
        arguments(typed).into_iter().partition(|text| assignment(text).is_some());
    let mut by_name: Vec<(&str, &str)> = by_name.into_iter().filter_map(assignment).collect();
    let mut by_place = by_place.into_iter();
    let are_all_given = wanted.iter().all(|argument| {
        let named = by_name
            .iter()
            .position(|(name, _)| name.trim() == argument.name)
            .map(|place| by_name.remove(place).1);
        let given = named.or_else(|| if argument.needs_name { None } else { by_place.next() });
        given
            .or(parameters.default_of(argument.name))
            .is_some_and(|given| means(given.trim(), argument.value))
    });
    is_loosely_right || (are_all_given && by_name.is_empty() && by_place.next().is_none())
}

fn call_slip(run: &CallRun, at: usize, typed: &str) -> Option<Slip> {
    let is_given = |begins: usize| means_call(typed, &run.events()[begins], run);
    if is_given(at) {
        return None;
    }
    let caller = run.running(at);
    let mut later = run.calls.iter().filter(|call| call.begins > at);
    let is_waiting = |index: usize| run.calls[index].begins < at;
    Some(if caller.is_some_and(|caller| is_given(run.calls[caller].begins)) {
        Slip::new("repeats the running call", "That is the call that is running. What does it pass on?")
    } else if later.any(|call| call.caller.is_some_and(is_waiting) && is_given(call.begins)) {
        Slip::new(
            "skips ahead",
            "That call does come, but later. Each call is finished before the next begins.",
        )
    } else {
        Slip::new(
            "predicts another call",
            "Find the next line that makes a call, and work out its arguments.",
        )
    })
}

fn value_slip(run: &CallRun, at: usize, typed: &str) -> Option<Slip> {
    if means(typed, &run.events()[at].text) {
        return None;
    }
    let mut inner = run.calls.iter().filter(|call| call.caller == run.running(at));
    Some(match inner.any(|call| run.returned(call).is_some_and(|value| means(typed, value))) {
        true => Slip::new(
            "gives the inner call's value",
            "That is what a smaller call gave. What is done with it?",
        ),
        false => Slip::new("predicts another value", "Work out the `return` line, with this call's values."),
    })
}
