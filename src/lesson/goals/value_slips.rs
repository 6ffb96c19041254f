//! How a wrong value differs from the right one.
//!
//! Nothing here says which item is wrong, or in which direction, as that would let a value be found piece by piece.

use std::collections::BTreeSet;

use crate::syntax::python::PyValue;
use crate::topics::Slip;

pub fn diagnose(given: &PyValue, right: &PyValue) -> Option<Slip> {
    match (given, right) {
        (PyValue::Text(given), PyValue::Text(right)) => of_text(given, right),
        (PyValue::Dict(given), PyValue::Dict(right)) if given.keys().eq(right.keys()) => Some(Slip::new(
            "has the right keys, with a wrong value",
            "The keys are right, but not all the values.",
        )),
        (PyValue::Dict(_), PyValue::Dict(_)) => {
            Some(Slip::new("has the wrong keys", "Those are not the keys that the dict has."))
        }
        _ if given.kind() == right.kind() => {
            of_items(&given.items()?, &right.items()?, matches!(right, PyValue::Set(_)))
        }
        _ => Some(of_kind(given, right)),
    }
}

fn of_kind(given: &PyValue, right: &PyValue) -> Slip {
    let bare = |value: &PyValue| value.name().unwrap_or_else(|| value.to_string());
    let (is, must_be) = (given.kind(), right.kind());
    match (given.items(), right.items()) {
        _ if bare(given) == bare(right) => Slip::new(
            "mixes up text and other values",
            format!(
                "Nearly: that is {is}, and the answer is {must_be}. In Python, it is the quotes that make text."
            ),
        ),
        (Some(given), Some(right)) if BTreeSet::from_iter(&given) == BTreeSet::from_iter(&right) => {
            Slip::new(
                "has the right items in the wrong brackets",
                format!("The items are right, but those brackets make {is}, and the answer is {must_be}."),
            )
        }
        _ => Slip::new(
            "gives another kind of value",
            format!("That is {is}, and the answer is another kind of value."),
        ),
    }
}

fn of_text(given: &str, right: &str) -> Option<Slip> {
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    if given.to_lowercase() == right.to_lowercase() {
        Some(Slip::new("has the wrong capitals", "Nearly. To Python, capitals and small letters differ."))
    } else if unspaced(given) == unspaced(right) {
        Some(Slip::new(
            "has the wrong spaces",
            "Nearly. Check the spaces, and use quotes if one is at an end.",
        ))
    } else if given.chars().rev().eq(right.chars()) {
        Some(backwards())
    } else {
        None
    }
}

fn of_items(given: &[&PyValue], right: &[&PyValue], is_set: bool) -> Option<Slip> {
    let sorted = |items: &[&PyValue]| {
        let mut sorted: Vec<PyValue> = items.iter().copied().cloned().collect();
        sorted.sort();
        sorted
    };
    let spelled = |items: &[&PyValue]| items.iter().map(|item| item.name()).collect::<Option<Vec<_>>>();
    if given.iter().rev().eq(right) {
        Some(backwards())
    } else if sorted(given) == sorted(right) {
        Some(Slip::new(
            "has the right items in the wrong order",
            "Those are the right items, but not in that order.",
        ))
    } else if spelled(given).is_some() && spelled(given) == spelled(right) {
        Some(Slip::new(
            "mixes up text and other values",
            "Nearly. Check which items are text, and so need quotes.",
        ))
    } else if given.len() < right.len() {
        Some(Slip::new("has too few items", "There is more to the answer than that."))
    } else if given.len() > right.len() && !is_set {
        Some(Slip::new("has too many items", "That has more items than the answer."))
    } else {
        None
    }
}

fn backwards() -> Slip {
    Slip::new("gives it backwards", "That is backwards. Which end comes first?")
}
