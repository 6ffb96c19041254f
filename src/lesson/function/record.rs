//! Whether the record of a submission hangs together. It comes from the student's machine, so it may have been edited.

use super::case::FunctionCase;
use crate::formats::evidence::Submission;
use crate::formats::python::Habits;
use crate::syntax::parts::{names_in, parts};
use crate::syntax::python::tokens;

/// Whether it could be what its code did, when `function` was tried on these cases.
pub fn is_of(
    Submission { source, trials, habits, .. }: &Submission,
    function: &str,
    cases: &[&FunctionCase],
) -> bool {
    let are_calls_the_same = trials
        .iter()
        .zip(cases)
        .all(|(trial, case)| trial.call.as_ref().is_none_or(|call| *call == case.call));
    let could_define_it = tokens(source).any(|word| word == function) || source.contains("import *");
    trials.len() <= cases.len() && are_calls_the_same && could_define_it && are_habits_of(habits, source)
}

fn are_habits_of(habits: &Habits, source: &str) -> bool {
    let lines: Vec<&str> = source.lines().collect();
    let text_of = |&(first, last): &(usize, usize)| Some(lines.get(first.checked_sub(1)?..last)?.join("\n"));
    let Some(functions) = habits.spans.iter().map(text_of).collect::<Option<Vec<String>>>() else {
        return false;
    };
    // The lines of a lambda may hold other code too.
    let has_loop = |text: &String| {
        tokens(text).next() == Some("def") && tokens(text).any(|word| word == "for" || word == "while")
    };
    // An early record has no spans.
    let could_any_recurse = match &functions[..] {
        [] => could_recurse(source, source),
        all => all.iter().any(|text| could_recurse(text, source)),
    };
    (habits.has_loop || !functions.iter().any(has_loop)) && (!habits.recurses || could_any_recurse)
}

/// A function cannot, unless it names something that the source defines, or has a function inside it.
fn could_recurse(function: &str, source: &str) -> bool {
    let after_its_name = function.split_once('(').filter(|(start, _)| start.trim().starts_with("def "));
    let words: Vec<&str> = tokens(source).collect();
    let mut defined: Vec<&str> =
        words.windows(2).filter(|pair| pair[0] == "def").map(|pair| pair[1]).collect();
    defined.extend(parts(source).into_iter().flat_map(|part| part.names_bound()).chain(["lambda"]));
    names_in(after_its_name.map_or(function, |(_, rest)| rest)).any(|name| defined.contains(&name))
}
