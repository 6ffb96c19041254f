//! Sorts a class's code for one task by what is wrong with it.
//!
//! Programs go together if they have the same named mistake. Without one, they must have the same blame and the same
//! kind of ending, and agree on every call that both were tried on: each student has a draw of inputs of their own.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::book::{CodeExample, CodeGroup, Student, StudentProgram};
use super::name_matching::names::words;
use crate::base::order::sorted_by;
use crate::base::text::fold;
use crate::course::examiner::{Miss, Review};
use crate::formats::evidence::{InductionPart, StoredBlame};
use crate::lesson::Task;
use crate::lesson::function::Misbehaviour;
use crate::lesson::mixed_lines::code_line::code_lines;
use crate::syntax::python::{is_keyword, tokens};

const NAME_LIKE_BUILT_INS: [&str; 8] = ["all", "any", "len", "max", "min", "ord", "set", "sum"];

/// The commonest fault comes first, and the right code last.
pub fn of<'a>(task: &Task, class: impl Iterator<Item = (&'a Student, &'a Review)>) -> Vec<CodeGroup> {
    let starter = task.sample.starter.as_deref();
    let is_starter =
        |code: &str| starter.is_some_and(|starter| tokens(code.trim()).eq(tokens(starter.trim())));
    let (mut faults, mut right) = (Vec::<SharedFault>::new(), Vec::new());
    for (student, review) in class {
        // To submit the starter as it stands is no misunderstanding.
        let is_own_code = |miss: &&Miss| miss.code.as_deref().is_some_and(|code| !is_starter(code));
        for miss in review.misses.iter().filter(is_own_code) {
            let found = faults.iter().position(|fault| fault.takes(miss)).unwrap_or(faults.len());
            faults.resize_with(faults.len().max(found + 1), SharedFault::default);
            faults[found].add(student, miss);
        }
        let program = |code| StudentProgram { student: student.name.clone(), code, feedback: String::new() };
        right.extend(review.right_code.clone().map(program));
    }
    let groups = faults.iter().filter_map(|fault| fault.group(task));
    let mut groups = sorted_by(groups, |group| {
        (Reverse(group.programs.len()), group.mistake.is_none(), group.heading.clone())
    });
    if !right.is_empty() {
        groups.push(CodeGroup { heading: "right".into(), mistake: None, programs: right, example: None });
    }
    groups
}

#[derive(Default)]
struct SharedFault<'a> {
    misses: Vec<(&'a Student, &'a Miss)>,
    /// Of all of them.
    outcomes: HashMap<u64, Option<u64>>,
}

impl<'a> SharedFault<'a> {
    fn takes(&self, miss: &Miss) -> bool {
        let Some((_, first)) = self.misses.first().filter(|(_, first)| first.mistake == miss.mistake) else {
            return false;
        };
        let agrees =
            |(call, outcome): &(u64, Option<u64>)| self.outcomes.get(call).is_none_or(|own| own == outcome);
        match (&first.misbehaviour, &miss.misbehaviour) {
            _ if miss.mistake.is_some() => true,
            (Some(own), Some(other)) => {
                (part(own), &own.ending) == (part(other), &other.ending) && other.outcomes.iter().all(agrees)
            }
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    fn add(&mut self, student: &'a Student, miss: &'a Miss) {
        self.misses.pop_if(|(last, _)| last.name == student.name);
        self.misses.push((student, miss));
        self.outcomes.extend(miss.misbehaviour.iter().flat_map(|own| own.outcomes.iter().copied()));
    }

    fn group(&self, task: &Task) -> Option<CodeGroup> {
        let size = |&&(_, miss): &&(&Student, &Miss)| {
            (
                miss.misbehaviour.as_ref().map(|own| (own.call.len(), own.call.clone())),
                miss.code.as_deref().map(str::len),
            )
        };
        let &(author, smallest) = self.misses.iter().min_by_key(size)?;
        let (misbehaviour, unnamed) =
            (smallest.misbehaviour.as_deref(), |text: &str| without_name(text, author, task));
        let example = CodeExample {
            code: unnamed(&plain_code(smallest.code.as_deref()?)),
            call: misbehaviour.map(|own| own.call.clone()),
            fault: unnamed(misbehaviour.map_or(&smallest.feedback, |own| &own.fault)),
            blame: misbehaviour
                .and_then(|own| own.blame.clone())
                .map(|blame| StoredBlame { call: unnamed(&blame.call), ..blame }),
        };
        let program = |&(student, miss): &(&Student, &Miss)| {
            Some(StudentProgram {
                student: student.name.clone(),
                code: miss.code.clone()?,
                feedback: miss.feedback.clone(),
            })
        };
        Some(CodeGroup {
            heading: smallest
                .mistake
                .clone()
                .or(misbehaviour.map(heading))
                .unwrap_or("wrong in other ways".into()),
            mistake: smallest.mistake.clone(),
            programs: self.misses.iter().filter_map(program).collect(),
            example: Some(example),
        })
    }
}

fn part(misbehaviour: &Misbehaviour) -> Option<InductionPart> {
    misbehaviour.blame.as_ref().map(|blame| blame.part)
}

fn heading(misbehaviour: &Misbehaviour) -> String {
    let ending = &misbehaviour.ending;
    match part(misbehaviour) {
        Some(InductionPart::Base) => format!("the base case {ending}"),
        Some(InductionPart::Step) => format!("the step {ending}"),
        Some(InductionPart::Call) => format!("a smaller call {ending}"),
        None => format!("the function {ending}"),
    }
}

/// Without the comments and docstrings, which is where students sign their work.
fn plain_code(code: &str) -> String {
    let lines = code_lines(code).into_iter().map(|line| " ".repeat(line.margin) + &line.text);
    lines.collect::<Vec<_>>().join("\n")
}

/// Python's own words are left, and so are the task's, as a student may be called Max or Len.
fn without_name(text: &str, student: &Student, task: &Task) -> String {
    let instance = &task.sample;
    let tasks_text = [&instance.ask].into_iter().chain(instance.model_code.as_ref().map(|code| &code.text));
    let tasks_words: HashSet<&str> = tasks_text.flat_map(|text| pieces(text)).collect();
    let names = Vec::from_iter(student.other_names.iter().chain([&student.name]).map(|name| words(name)));
    let is_theirs =
        |word: &str| names.iter().any(|name| name.concat() == word || name.iter().any(|own| own == word));
    let is_name = |word: &str| {
        let folded = fold(word);
        let is_spared = word.chars().count() < 2
            || tasks_words.contains(word)
            || is_keyword(word)
            || NAME_LIKE_BUILT_INS.contains(&word);
        !is_spared
            && (is_theirs(&folded)
                || folded.strip_suffix('s').is_some_and(|stem| stem.len() > 2 && is_theirs(stem)))
    };
    pieces(text).into_iter().map(|piece| if is_name(piece) { "name" } else { piece }).collect()
}

/// The words of a text, those in `camelCase` too, and what is between them.
fn pieces(text: &str) -> Vec<&str> {
    let marks = || text.char_indices();
    let begins_piece = |((_, before), (at, mark)): ((usize, char), (usize, char))| {
        (before.is_alphabetic() != mark.is_alphabetic() || (before.is_lowercase() && mark.is_uppercase()))
            .then_some(at)
    };
    let bounds = Vec::from_iter(
        [0].into_iter().chain(marks().zip(marks().skip(1)).filter_map(begins_piece)).chain([text.len()]),
    );
    bounds.windows(2).map(|piece| &text[piece[0]..piece[1]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Lesson;

    #[test]
    fn a_name_is_taken_out_of_code_however_it_is_written_and_python_is_not() {
        let lesson = Lesson::parse("```task\nid: t\nask: ?\ngoal: text\n```\n", "l.md").unwrap();
        let student =
            Student { name: "Ann Len".into(), other_names: vec!["Annie Or".into()], ..Student::default() };
        let cleaned = without_name(
            "annie_sum = len(anns) or annLenTotal + annlen",
            &student,
            lesson.tasks().next().unwrap().1,
        );
        assert_eq!(cleaned, "name_sum = len(name) or namenameTotal + name");
    }
}
