//! Names the mistake behind a failing case. A name is given only where the run leaves no doubt of it.

use std::collections::HashSet;

use super::case::WantedResult;
use super::comparison::Aspect;
use super::fault::Standard;
use super::search_diagnosis::{nothing_seen, wrong_search};
use super::symptoms::Symptoms;
use crate::formats::python::{Event, EventKind, Overrun, PitfallKind};
use crate::formats::trials::{Habits, TrialRun};
use crate::syntax::python::PyValue;
use crate::topics::Slip;
use crate::topics::python::explaining;

/// Every case's standard is in `standards`, in step with `runs`.
pub fn diagnose(symptoms: Symptoms, standards: &[Standard], runs: &[TrialRun]) -> Option<Slip> {
    let Symptoms { standard, run, habits, .. } = symptoms;
    if let Some(line) = habits.blanks.first() {
        return Some(Slip::new(
            "unfinished",
            format!("Line {line} still has `...` where your own code should go."),
        ));
    }
    match run.trial.limit {
        Some(Overrun::Depth) => return endless_recursion(run, habits),
        Some(_) => return nothing_seen(run).or_else(|| exponential(run)).or_else(|| endless_loop(run)),
        None => {}
    }
    let exception = || explaining::of_exception(run.trial.raised.as_ref()?);
    if let WantedResult::Tower { .. } = standard.case.wanted {
        return fixed_spare(run, runs).or_else(|| printed_moves(run, habits)).or_else(exception);
    }
    if run.trial.value.is_some() && standard.wrong_work(&run.trial).is_none() {
        return side_effect(run);
    }
    runs_off_the_end(run, habits)
        .or_else(|| printed_answers(standards, runs, run))
        .or_else(|| returned_printout(standard, run))
        .or_else(|| pitfall(symptoms, true))
        .or_else(|| lost_result(run, habits).filter(|_| wants_result(standard, run)))
        .or_else(exception)
        .or_else(|| wrong_search(symptoms))
        .or_else(|| pitfall(symptoms, false))
}

/// Whether `None` is a wrong result, or has been tripped over.
fn wants_result(standard: Standard, run: &TrialRun) -> bool {
    trips_on_none(run)
        || (gives_none(run) && (standard.has_check || standard.flaw("None", &run.trial).is_some()))
}

/// One on a line that ran. `is_of_none` chooses between a method that gives `None` and an early `return`.
fn pitfall(Symptoms { standard, run, habits, .. }: Symptoms, is_of_none: bool) -> Option<Slip> {
    let has_none_inside = run.trial.value.as_ref().is_some_and(|value| value.contains("None"))
        && standard.right_result(&run.trial).is_some_and(|right| !right.contains("None"));
    let mut met = habits.pitfalls.iter().filter(|pitfall| {
        run.lines.contains(&pitfall.line)
            && matches!(pitfall.kind, PitfallKind::GivesNone { .. }) == is_of_none
    });
    met.find_map(|pitfall| explaining::of_pitfall(pitfall, has_none_inside || wants_result(standard, run)))
}

fn endless_loop(run: &TrialRun) -> Option<Slip> {
    let stuck = run.stuck_loop.as_ref().filter(|stuck| stuck.is_unchanging)?;
    Some(Slip::new("endless loop", explaining::of_loop(stuck)))
}

fn returned_printout(standard: Standard, run: &TrialRun) -> Option<Slip> {
    let right = &run.trial.solution.as_ref().filter(|_| standard.comparison.has(Aspect::Printed))?.printed;
    let returned =
        run.trial.value.as_ref().filter(|_| run.trial.printed.is_empty() && !right.trim().is_empty())?;
    let is_the_printout =
        [right.trim_end(), right].iter().any(|text| *returned == PyValue::Text(text.to_string()).to_string());
    (is_the_printout || returned == right.trim())
        .then(|| Slip::new("return for print", "It returns that. This task wants it shown, with `print`."))
}

fn calls(run: &TrialRun) -> impl Iterator<Item = &Event> {
    run.events.iter().filter(|event| event.kind == EventKind::Call)
}

/// The calls that are on the stack when the record ends, of the function that is innermost.
fn descent(run: &TrialRun) -> Vec<&Event> {
    let mut stack = Vec::new();
    for event in &run.events {
        match event.kind {
            kind if kind.enters_call() => stack.push(event),
            kind if kind.leaves_call() => _ = stack.pop(),
            _ => {}
        }
    }
    let innermost = stack.last().map(|call| call.text.as_str());
    stack.into_iter().filter(|call| Some(call.text.as_str()) == innermost).collect()
}

fn no_base_case(function: &str) -> Slip {
    let why = format!(
        "`{function}` always makes another call. It needs a base case: an `if` that returns without one."
    );
    Slip::new("no base case", why)
}

/// A recursion on a list or a text that has no base case fails on the empty one, and so never goes deep.
fn runs_off_the_end(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let call = calls(run).last().filter(|call| has_nothing_left(call))?;
    let is_off_the_end = run.trial.raised.as_ref()?.kind == "IndexError";
    (is_off_the_end && habits.recurses && habits.without_choices.contains(&call.text))
        .then(|| no_base_case(&call.text))
}

fn has_nothing_left(call: &Event) -> bool {
    call.variables.first().is_some_and(|(_, value)| ["''", "[]", "()"].contains(&value.as_str()))
}

fn endless_recursion(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let stack = descent(run);
    let function = &stack.last()?.text;
    if habits.without_choices.contains(function) {
        return Some(no_base_case(function));
    }
    if run.graph.is_some() {
        return nothing_seen(run);
    }
    let mut seen = HashSet::new();
    if let Some(repeated) = stack.iter().find(|call| call.is_whole() && !seen.insert(&call.variables)) {
        if has_nothing_left(repeated) {
            let why = format!(
                "It reaches `{}`, and calls itself again. No base case catches that.",
                repeated.variables[0].1
            );
            return Some(Slip::new("base case skipped", why));
        }
        let why = "A call comes round again with the same arguments, so it never gets nearer to a base case.";
        return Some(Slip::new("call gets no smaller", why));
    }
    // The one argument that is tested against a number, and that goes steadily one way.
    let mut tested =
        habits.equalities.iter().filter(|(own, ..)| own == function).filter_map(|(_, name, base)| {
            let value =
                |call: &&Event| call.variables.iter().find(|(own, _)| own == name)?.1.parse::<i64>().ok();
            Some((name, *base, stack.iter().map(value).collect::<Option<Vec<i64>>>()?))
        });
    let (name, base, values) = tested.next().filter(|(_, _, values)| values.len() > 3)?;
    let first_few = format!("`{name}` goes {}, {}, {} and so on", values[0], values[1], values[2]);
    if values.is_sorted_by(|one, next| one > next) && values[values.len() - 1] < base {
        return Some(match values.contains(&base) {
            true => Slip::new(
                "no base case",
                format!(
                    "`{name}` reaches {base}, and the calls go on. A base case must `return` before any call."
                ),
            ),
            false => Slip::new("base case skipped", format!("{first_few}, and is never exactly {base}.")),
        });
    }
    let grows = values.is_sorted_by(|one, next| one < next) && values[0] > base;
    grows
        .then(|| Slip::new("call gets no smaller", format!("{first_few}, which is away from the base case.")))
}

fn exponential(run: &TrialRun) -> Option<Slip> {
    let distinct: HashSet<_> = calls(run).map(|call| (&call.text, &call.variables)).collect();
    // A loop that calls a helper for ever has many calls too, but none inside another.
    let is_recursive = descent(run).len() > 3;
    let why = "It makes the same calls many times over. Make each only once, and keep its result.";
    (is_recursive && calls(run).count() > 3 * distinct.len()).then(|| Slip::new("exponential work", why))
}

/// The peg to which a call first sends a smaller tower, with the call's own two pegs.
fn spare_used(run: &TrialRun) -> Option<(&str, [&str; 2])> {
    let calls: Vec<&Event> = calls(run).filter(|call| call.variables.len() >= 3).take(3).collect();
    // The first may only hand the work to a helper.
    let [outer, inner] = *calls.windows(2).find(|pair| pair[0].text == pair[1].text)? else { return None };
    Some((&inner.variables[2].1, [&outer.variables[1].1, &outer.variables[2].1]))
}

fn fixed_spare(failed: &TrialRun, runs: &[TrialRun]) -> Option<Slip> {
    let (spare, _) = spare_used(failed)?;
    let used: Vec<_> = runs.iter().filter_map(spare_used).collect();
    let is_fixed =
        used.iter().all(|(other, _)| *other == spare) && used.iter().any(|(_, own)| own.contains(&spare));
    let why = format!(
        "It always takes peg {spare} as the spare. The spare is whichever peg is neither the start nor the finish."
    );
    is_fixed.then(|| Slip::new("fixed spare peg", why))
}

fn printed_moves(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let is_printing =
        run.trial.moves.is_empty() && run.trial.raised.is_none() && !run.trial.printed.is_empty();
    let has_move = habits.names.iter().any(|name| name == "move");
    (is_printing && !has_move).then(|| Slip::new("print for move", "It prints, but printing moves nothing."))
}

fn side_effect(run: &TrialRun) -> Option<Slip> {
    if run.trial.changes_input {
        return Some(Slip::new("input changed", "Whoever called it may still need that. Work on a copy."));
    }
    if run.trial.reordered_value.is_some() {
        let why = "A set has no order that can be relied on. Use a list, or `sorted`.";
        return Some(Slip::new("order of a set", why));
    }
    let why =
        "A list, dict or set that is a default argument is made only once, so it remembers the last call.";
    run.changes_default.then(|| Slip::new("mutable default", why))
}

fn gives_none(run: &TrialRun) -> bool {
    run.trial.value.as_deref() == Some("None")
}

fn trips_on_none(run: &TrialRun) -> bool {
    explaining::trips_on_none(run.trial.raised.as_ref())
}

/// One case might print its answer by chance, so all those that wrongly give `None` must.
fn printed_answers(standards: &[Standard], runs: &[TrialRun], failed: &TrialRun) -> Option<Slip> {
    let lacking = |(standard, run): &(&Standard, &TrialRun)| {
        gives_none(run) && standard.flaw("None", &run.trial).is_some()
    };
    let all: Vec<_> = standards.iter().zip(runs).filter(lacking).collect();
    let is_sure = all.iter().any(|(_, run)| !run.trial.printed.trim().is_empty())
        && all.iter().all(|(standard, run)| prints_answer(**standard, run));
    (is_sure && (gives_none(failed) || trips_on_none(failed))).then(|| {
        Slip::new("print for return", "It prints the answer. Only `return` hands it back to the caller.")
    })
}

/// As the end of the last line, after any label, or as the names on a path.
fn prints_answer(standard: Standard, run: &TrialRun) -> bool {
    let last = run.trial.printed.lines().last().unwrap_or_default();
    let mut endings = std::iter::once(last).chain(last.match_indices(' ').map(|(at, _)| &last[at + 1..]));
    endings.any(|text| {
        let names = text.split(|mark: char| !mark.is_alphanumeric()).filter(|name| !name.is_empty());
        let readings =
            [text.to_string(), PyValue::Text(text.into()).to_string(), PyValue::of_names(names).to_string()];
        readings.iter().any(|repr| standard.flaw(repr, &run.trial).is_none())
    })
}

/// A call ends with a value, and then its caller, which is the same function or makes no use of it, ends with none.
fn lost_result(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let (mut stack, mut handed_up) = (Vec::<&Event>::new(), None::<&Event>);
    for event in &run.events {
        match event.kind {
            EventKind::Call => {
                stack.push(event);
                handed_up = None;
            }
            EventKind::Return => {
                let call = stack.pop()?;
                if let Some(inner) = handed_up.filter(|_| event.text == "None") {
                    let line = inner.line?;
                    let is_unused = habits.unused_results.contains(&line);
                    let fate =
                        if is_unused { "nothing is done with it" } else { "its caller then returns `None`" };
                    let why =
                        format!("The call on line {line} gives a result, and {fate}. Is a `return` missing?");
                    if is_unused || inner.text == call.text {
                        return Some(Slip::new("result dropped", why));
                    }
                }
                handed_up = (event.text != "None").then_some(call);
            }
            // A generator's `None` is no result.
            EventKind::Yield => return None,
            _ => {}
        }
    }
    None
}
