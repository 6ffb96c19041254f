//! A helper that does not recurse, and is at fault: the case passes with the solution's in its place.

use super::calls::{CallVerdict, ComparedCalls};
use super::comparison::{Aspect, CompareRules};
use super::difference::{quoted, surplus, wrong_result};
use super::fault::Standard;
use crate::formats::trials::{ComparedCall, Inquiry};
use crate::syntax::python::written_value;
use crate::topics::Slip;

/// Its calls that give a wrong result, each with that and the right one.
fn wrong_calls<'a>(
    inquiry: &'a Inquiry,
    standard: Standard<'a>,
) -> impl Iterator<Item = (&'a ComparedCall, &'a str, &'a str)> {
    let calls = ComparedCalls { inquiry, standard };
    let is_suspect = move |call: &&ComparedCall| {
        !call.is_recursive
            && inquiry.mended.contains_key(&call.function)
            && calls.verdict(call) == CallVerdict::Wrong
            && calls.is_comparable(call)
    };
    let with_results = |call: &'a ComparedCall| {
        Some((call, call.trial.as_ref()?.value.as_deref()?, call.solution.as_ref()?.value.as_deref()?))
    };
    inquiry.calls.iter().skip(1).filter(is_suspect).filter_map(with_results)
}

/// In a search over a puzzle, the first move that its rules do not allow, or else the first that is left out.
pub fn wrong_move(inquiry: &Inquiry, standard: Standard) -> Option<Slip> {
    let mut first_missing = None;
    for (call, own, right) in
        wrong_calls(inquiry, standard).filter(|(call, ..)| gives_moves(inquiry, &call.function))
    {
        let (own, right) = (written_value(own)?, written_value(right)?);
        let (own, right, name) = (own.as_slice()?, right.as_slice()?, &call.function);
        let state = quoted(call.arguments.first()?);
        if let Some(illegal) = own.iter().find(|next| !right.contains(next)) {
            let why = format!(
                "From {state}, your `{name}` moves to {}, which the rules do not allow.",
                quoted(&illegal.to_string())
            );
            return Some(Slip::new("illegal move", why));
        }
        first_missing = first_missing.or_else(|| {
            let missing = quoted(&surplus(right, own).first()?.to_string());
            Some(format!(
                "From {state}, the rules allow a move to {missing}, which your `{name}` leaves out."
            ))
        });
    }
    first_missing.map(|why| Slip::new("move left out", why))
}

/// Whether the states that the solution's function gives are like the one that it takes.
fn gives_moves(inquiry: &Inquiry, function: &str) -> bool {
    let calls = || inquiry.calls.iter().filter(|call| call.function == function);
    let gives_states = |call: &ComparedCall| {
        let state = written_value(call.arguments.first()?)?;
        let next = written_value(call.solution.as_ref()?.value.as_ref()?)?;
        let next = next.as_slice()?.first()?;
        let is_taken_up = calls().any(|later| later.arguments.first() == Some(&next.to_string()));
        Some(
            is_taken_up
                || (state.is_collection()
                    && next.kind() == state.kind()
                    && next.children().count() == state.children().count()),
        )
    };
    calls().any(|call| gives_states(call) == Some(true))
}

pub fn wrong_helper(inquiry: &Inquiry, standard: Standard) -> Option<String> {
    let any_order = CompareRules { aspects: vec![Aspect::Result], in_any_order: true, within: None };
    let all: Vec<_> = wrong_calls(inquiry, standard)
        .filter(|(_, own, right)| !standard.comparison.are_same_texts(own, right))
        .collect();
    // Another order may do no harm.
    let (call, own, right) =
        all.iter().find(|(_, own, right)| !any_order.are_same_texts(own, right)).or(all.first())?;
    let fault = wrong_result(own, right, &CompareRules::default());
    Some(format!("Look at `{}`. On the way, {} returns {fault}", call.function, quoted(&call.text())))
}
