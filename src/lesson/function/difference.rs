//! Says where a value or a printout differs from the right one.

use std::collections::HashMap;

use super::comparison::{CompareRules, generated_items, printed_lines};
use crate::base::text::{counted, excerpt, listed};
use crate::syntax::python::{DictEntries, PyValue, written_value};

/// A value as short as this is taken in at a glance.
const PLAIN_TO_SEE: usize = 16;
const SHOWN_LENGTH: usize = 160;
const SHOWN_ITEMS: usize = 3;

/// As code in a sentence, and not too long for one.
pub fn quoted(text: &str) -> String {
    let text = if text.len() <= SHOWN_LENGTH { text.into() } else { excerpt(text) };
    format!("`{}`", text.replace('`', "'"))
}

/// The harness gives only the class of what it cannot look into, as in `<function>`.
pub fn value_in_words(text: &str) -> String {
    match text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        Some(class @ ("generator" | "function")) => format!("a {class}"),
        Some("ellipsis") => quoted("..."),
        Some(class) => format!("an object of the class {}", quoted(class)),
        None => {
            generated_items(text).map_or(quoted(text), |items| format!("a generator of {}", quoted(items)))
        }
    }
}

/// Worded to follow "returns", for a result that is wrong.
pub fn wrong_result(own: &str, right: &str, comparison: &CompareRules) -> String {
    let (shown, wanted) = (value_in_words(own), value_in_words(right));
    let [own_value, right_value] = [own, right].map(written_value);
    match (&own_value, &right_value) {
        // `{}` and `['a']` look like sets to a beginner.
        (Some(own), Some(right))
            if own.is_collection() && right.is_collection() && own.kind() != right.kind() =>
        {
            format!("{shown}, which is {}, and should return {}: {wanted}.", own.kind(), right.kind())
        }
        (_, Some(value)) if generated_items(own).is_some() && generated_items(right).is_none() => {
            format!("a generator, and not {}: it should return {wanted}.", value.kind())
        }
        _ => {
            let order = if comparison.in_any_order { ", in any order" } else { "" };
            format!("{shown}, and should return {wanted}{order}.{}", where_it_differs(own, right, comparison))
        }
    }
}

/// A sentence with a space before it, or nothing if the two say it all.
pub fn where_it_differs(own: &str, right: &str, comparison: &CompareRules) -> String {
    let read = |text: &str| written_value(generated_items(text).unwrap_or(text));
    let place = read(own).zip(read(right)).and_then(|(own, right)| difference(&own, &right, comparison));
    let is_needed = own.len().max(right.len()) > PLAIN_TO_SEE;
    place.filter(|_| is_needed).map(|place| format!(" {place}")).unwrap_or_default()
}

fn difference(own: &PyValue, right: &PyValue, comparison: &CompareRules) -> Option<String> {
    match (own, right) {
        (PyValue::Dict(own), PyValue::Dict(right)) => of_dicts(own, right, comparison),
        (PyValue::Set(own), PyValue::Set(right)) => of_members(own, right, ""),
        (PyValue::List(own), PyValue::List(right)) | (PyValue::Tuple(own), PyValue::Tuple(right)) => {
            match of_members(own, right, "") {
                members if comparison.in_any_order => members,
                None => Some(format!(
                    "It has the right items in another order. {}",
                    of_places(own, right, comparison)?
                )),
                Some(members) if own.len() != right.len() => Some(members),
                Some(_) => of_places(own, right, comparison),
            }
        }
        (PyValue::Text(own), PyValue::Text(right)) => {
            let same = own.chars().zip(right.chars()).take_while(|(own, right)| own == right).count();
            (same > 0).then(|| format!("They first differ at index {same}."))
        }
        _ => None,
    }
}

fn of_dicts(own: &DictEntries, right: &DictEntries, comparison: &CompareRules) -> Option<String> {
    let [own_keys, right_keys] = [own, right].map(|entries| entries.keys().cloned().collect::<Vec<_>>());
    of_members(&own_keys, &right_keys, "the key ").or_else(|| {
        let differs =
            |((_, own), (_, right)): &(&(_, PyValue), &(_, PyValue))| !comparison.are_close(own, right);
        let ((key, own), (_, right)) = own.iter().zip(right.iter()).find(differs)?;
        Some(format!("For the key {}, it has {} in place of {}.", item(key), item(own), item(right)))
    })
}

fn of_places(own: &[PyValue], right: &[PyValue], comparison: &CompareRules) -> Option<String> {
    let index = own.iter().zip(right).position(|(own, right)| !comparison.are_close(own, right))?;
    Some(format!("At index {index}, it has {} in place of {}.", item(&own[index]), item(&right[index])))
}

fn of_members(own: &[PyValue], right: &[PyValue], noun: &str) -> Option<String> {
    let some = |items: Vec<&PyValue>, others: &[PyValue]| {
        let name = |value: &&PyValue| {
            format!("{}{noun}{}", if others.contains(value) { "another " } else { "" }, item(value))
        };
        let more =
            items.len().checked_sub(SHOWN_ITEMS).filter(|&more| more > 0).map(|more| format!("{more} more"));
        (!items.is_empty()).then(|| listed(items.iter().take(SHOWN_ITEMS).map(name).chain(more), "and"))
    };
    let lacking = some(surplus(right, own), own).map(|items| format!("lacks {items}"));
    let extra = some(surplus(own, right), right).map(|items| format!("should not have {items}"));
    let faults: Vec<String> = lacking.into_iter().chain(extra).collect();
    (!faults.is_empty()).then(|| format!("It {}.", faults.join(", and ")))
}

/// The items that are left when each of `others` has cancelled one.
pub fn surplus<'a>(items: &'a [PyValue], others: &'a [PyValue]) -> Vec<&'a PyValue> {
    let mut unmatched = HashMap::<&PyValue, usize>::new();
    for other in others {
        *unmatched.entry(other).or_default() += 1;
    }
    let mut left = Vec::new();
    for item in items {
        match unmatched.get_mut(item) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(item),
        }
    }
    left
}

fn item(value: &PyValue) -> String {
    quoted(&value.to_string())
}

/// Worded to follow a call, for a printout that is wrong.
pub fn wrong_printout(own: &str, right: &str) -> String {
    let (own, right) = (printed_lines(own), printed_lines(right));
    let same = own.iter().zip(&right).take_while(|(own, right)| own == right).count();
    let line =
        |text: &str| if text.is_empty() { "an empty line".into() } else { quoted(&format!("{text:?}")) };
    let (count, wanted) = (counted(own.len(), "line"), counted(right.len(), "line"));
    match (own.get(same), right.get(same)) {
        (None, Some(first)) if same == 0 => {
            format!("prints nothing. It should print {wanted}, starting with {}.", line(first))
        }
        (None, Some(next)) => {
            format!("prints {count}, and should print {wanted}. The next should be {}.", line(next))
        }
        (Some(first), None) if same == 0 => format!("prints {}, and should print nothing.", line(first)),
        (Some(next), None) => {
            format!("prints {count}, and should stop after {wanted}. It goes on with {}.", line(next))
        }
        (own, right) => format!(
            "prints {} as line {}, where it should print {}.",
            line(own.unwrap_or(&"")),
            same + 1,
            line(right.unwrap_or(&""))
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_value_is_shown_by_where_it_differs() {
        for (own, right, words) in [
            (
                "{'a': 1, 'b': 2, 'c': 3}",
                "{'c': 3, 'b': 5, 'a': 1}",
                "For the key `'b'`, it has `2` in place of `5`.",
            ),
            (
                "{'a': 1, 'b': 2, 'c': 3}",
                "{'a': 1, 'b': 2, 'd': 3}",
                "It lacks the key `'d'`, and should not have the key `'c'`.",
            ),
            ("{1, 2, 3, 4, 5, 6, 7}", "{7, 1}", "It should not have `2`, `3`, `4` and 2 more."),
            ("[1, 2, 3, 4, 5, 6]", "[1, 2, 3, 3, 4, 5, 6]", "It lacks another `3`."),
            ("[1, 2, 3, 4, 5, 6]", "[1, 2, 3, 4, 9, 6]", "At index 4, it has `5` in place of `9`."),
            (
                "[1, 2, 4, 3, 5, 6]",
                "[1, 2, 3, 4, 5, 6]",
                "It has the right items in another order. At index 2, it has `4` in place of `3`.",
            ),
            ("[1]", "[2]", ""),
        ] {
            assert_eq!(where_it_differs(own, right, &CompareRules::default()).trim(), words);
        }
    }

    #[test]
    fn a_printout_is_shown_by_its_first_wrong_line() {
        for (own, words) in [
            ("", "prints nothing. It should print 2 lines, starting with `\"a\"`."),
            ("a\n", "prints 1 line, and should print 2 lines. The next should be `\" b\"`."),
            ("a\nb\n", "prints `\"b\"` as line 2, where it should print `\" b\"`."),
            ("a\n b\nc", "prints 3 lines, and should stop after 2 lines. It goes on with `\"c\"`."),
        ] {
            assert_eq!(wrong_printout(own, "a\n b\n"), words);
        }
    }
}
