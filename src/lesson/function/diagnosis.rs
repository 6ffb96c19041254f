//! Names the mistake behind a failing case. A name is given only where the run leaves no doubt of it.

use std::collections::HashSet;

use super::case::{FunctionCase, WantedResult};
use super::search::SearchSuite;
use crate::formats::python::{Event, EventKind, Habits, Overrun, TrialRun};
use crate::syntax::python::{PyValue, reading};
use crate::topics::Slip;

/// `runs[failed]` is the first to fail its case.
pub fn diagnose(cases: &[FunctionCase], runs: &[TrialRun], failed: usize, habits: &Habits) -> Option<Slip> {
    let (case, run) = (&cases[failed], &runs[failed]);
    if let Some(line) = habits.blanks.first() {
        return Some(Slip::new(
            "unfinished",
            format!("Line {line} still has `...` where your own code should go."),
        ));
    }
    match run.trial.limit {
        Some(Overrun::Depth) => return endless_recursion(case, run, habits),
        Some(_) => return nothing_seen(case, run).or_else(|| exponential(run)),
        None => {}
    }
    if let WantedResult::Tower { .. } = case.wanted {
        return fixed_spare(runs, failed).or_else(|| printed_moves(run, habits));
    }
    let is_right_once = run.trial.value.as_ref().is_some_and(|value| case.flaw(value).is_none());
    if is_right_once {
        return side_effect(run);
    }
    runs_off_the_end(run, habits)
        .or_else(|| printed_answers(cases, runs, failed))
        .or_else(|| lost_result(run, habits))
        .or_else(|| wrong_search(case, run, habits))
}

fn calls(run: &TrialRun) -> impl Iterator<Item = &Event> {
    run.events.iter().filter(|event| event.kind == EventKind::Call)
}

fn nodes_read(run: &TrialRun) -> impl Iterator<Item = &str> {
    run.events.iter().filter(|event| event.kind == EventKind::Read).map(|read| read.text.as_str())
}

/// The calls that are on the stack when the record ends, of the function that is innermost.
fn descent(run: &TrialRun) -> Vec<&Event> {
    let mut stack = Vec::new();
    for event in &run.events {
        match event.kind {
            EventKind::Call => stack.push(event),
            EventKind::Return | EventKind::Raise => _ = stack.pop(),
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

fn endless_recursion(case: &FunctionCase, run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let stack = descent(run);
    let function = &stack.last()?.text;
    if habits.without_choices.contains(function) {
        return Some(no_base_case(function));
    }
    if case.search().is_some() {
        return nothing_seen(case, run);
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

/// A loop that is endless for another reason may read one node for ever, so it takes a walk round the graph to be sure.
fn nothing_seen(case: &FunctionCase, run: &TrialRun) -> Option<Slip> {
    let (named, nodes) = (&case.search()?.named, nodes_read(run).collect::<Vec<_>>());
    let late = nodes.get(3 * named.graph.node_count()..)?;
    let is_led_to = |node: &&str| late.iter().any(|from| named.has_edge(from, node));
    let why = format!(
        "It explores {} again and again. Note each node as seen, and never take it twice.",
        late.first()?
    );
    late.iter().all(is_led_to).then(|| Slip::new("nothing marked as seen", why))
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

fn fixed_spare(runs: &[TrialRun], failed: usize) -> Option<Slip> {
    let (spare, _) = spare_used(&runs[failed])?;
    let used: Vec<_> = runs.iter().filter_map(spare_used).collect();
    let is_fixed =
        used.iter().all(|(other, _)| *other == spare) && used.iter().any(|(_, own)| own.contains(&spare));
    let why = format!(
        "It always takes peg {spare} as the spare. The spare is whichever peg is neither the start nor the finish."
    );
    is_fixed.then(|| Slip::new("fixed spare peg", why))
}

fn printed_moves(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let is_printing = run.trial.moves.is_empty() && run.trial.raised.is_none() && !run.printed.is_empty();
    let has_move = habits.names.iter().any(|name| name == "move");
    (is_printing && !has_move).then(|| Slip::new("print for move", "It prints, but printing moves nothing."))
}

fn side_effect(run: &TrialRun) -> Option<Slip> {
    if run.trial.changes_input {
        return Some(Slip::new("input changed", "Whoever called it may still need that. Work on a copy."));
    }
    let why =
        "A list, dict or set that is a default argument is made only once, so it remembers the last call.";
    run.changes_default.then(|| Slip::new("mutable default", why))
}

fn gives_none(run: &TrialRun) -> bool {
    run.trial.value.as_deref() == Some("None")
}

fn trips_on_none(run: &TrialRun) -> bool {
    run.trial.raised.as_ref().is_some_and(|raised| raised.message.contains("NoneType"))
}

/// One case might print its answer by chance, so all those that wrongly give `None` must.
fn printed_answers(cases: &[FunctionCase], runs: &[TrialRun], failed: usize) -> Option<Slip> {
    let lacking = |(case, run): &(&FunctionCase, &TrialRun)| gives_none(run) && case.flaw("None").is_some();
    let all: Vec<_> = cases.iter().zip(runs).filter(lacking).collect();
    let is_sure = all.iter().any(|(_, run)| !run.printed.trim().is_empty())
        && all.iter().all(|(case, run)| prints_answer(case, &run.printed));
    (is_sure && (gives_none(&runs[failed]) || trips_on_none(&runs[failed]))).then(|| {
        Slip::new("print for return", "It prints the answer. Only `return` hands it back to the caller.")
    })
}

/// As the end of the last line, after any label, or as the names on a path.
fn prints_answer(case: &FunctionCase, printed: &str) -> bool {
    let last = printed.lines().last().unwrap_or_default();
    let mut endings = std::iter::once(last).chain(last.match_indices(' ').map(|(at, _)| &last[at + 1..]));
    endings.any(|text| {
        let names = text.split(|mark: char| !mark.is_alphanumeric()).filter(|name| !name.is_empty());
        let readings =
            [text.to_string(), PyValue::Text(text.into()).to_string(), PyValue::of_names(names).to_string()];
        readings.iter().any(|repr| case.flaw(repr).is_none())
    })
}

/// A call ends with a value, and then its caller, which is the same function or makes no use of it, ends with none.
fn lost_result(run: &TrialRun, habits: &Habits) -> Option<Slip> {
    if !gives_none(run) && !trips_on_none(run) {
        return None;
    }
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
            _ => {}
        }
    }
    None
}

fn wrong_search(case: &FunctionCase, run: &TrialRun, habits: &Habits) -> Option<Slip> {
    let repr = run.trial.value.as_deref()?;
    let is_too_far = match &case.wanted {
        WantedResult::Path { search, target } => {
            let (start, nodes) = (&search.name(search.start).to_string(), reading::names_in(repr)?);
            let is_right = |nodes: Vec<String>| search.flaw_in(&nodes, target).is_none();
            if is_right(nodes.iter().rev().cloned().collect()) {
                return Some(Slip::new("path reversed", "That is the right path, backwards."));
            }
            for (before, after) in [(Some(start), None), (None, Some(target)), (Some(start), Some(target))] {
                if is_right(before.into_iter().chain(&nodes).chain(after).cloned().collect()) {
                    return Some(Slip::new(
                        "path lacks an end",
                        "A path names both its start and its target.",
                    ));
                }
            }
            search.gap_in(&nodes, target).is_none()
        }
        WantedResult::Distances(search) => {
            matches!(reading::from_repr(repr)?, PyValue::Dict(found) if found.len() == search.reached().len())
        }
        _ => false,
    };
    let why = "It takes the newest node, as from a stack. A queue takes the one that has waited longest, from its front.";
    (is_too_far && habits.pops_newest && explores_a_far_node_first(case.search()?, run))
        .then(|| Slip::new("stack for queue", why))
}

fn explores_a_far_node_first(search: &SearchSuite, run: &TrialRun) -> bool {
    let mut unread: Vec<&str> = search.reached().collect();
    nodes_read(run).any(|node| {
        unread.retain(|&other| other != node);
        unread.iter().any(|other| search.distance(other) < search.distance(node))
    })
}
