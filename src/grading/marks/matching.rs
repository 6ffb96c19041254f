//! Which student's work on which task a row of marks is about. A spreadsheet may have rewritten its cells, and late
//! hand-ins may have changed the class.

use std::collections::HashMap;

use super::table::{MarkRow, cell_of};
use crate::base::text::tidy;
use crate::course::examiner::Review;
use crate::formats::work::student_key;
use crate::grading::book::{Gradebook, TaskResults};
use crate::grading::name_matching::names::{NameIndex, without_id};

/// No number or date that a spreadsheet rewrites is longer.
const LONGEST_VALUE: usize = 30;

/// The indices of a student and a task.
pub type MarkedWork = (usize, usize);

pub enum RowSubject {
    Work(MarkedWork),
    /// The student's answer is not the one in the row.
    OtherAnswer(MarkedWork),
    UnknownStudent,
    UnknownTask,
}

pub struct RowMatcher<'a> {
    book: &'a Gradebook,
    by_name: HashMap<String, usize>,
    /// Gives an index of `namesakes`.
    loosely: NameIndex,
    namesakes: Vec<Vec<usize>>,
}

impl<'a> RowMatcher<'a> {
    pub fn new(book: &'a Gradebook) -> RowMatcher<'a> {
        let mut matcher = RowMatcher {
            book,
            by_name: HashMap::new(),
            loosely: NameIndex::default(),
            namesakes: Vec::new(),
        };
        for (index, student) in book.students.iter().enumerate() {
            for name in student.other_names.iter().chain([&student.name]) {
                // A number in place of an id goes by the order of the hand-ins, which a late one may change.
                if !name.contains(" (#") {
                    matcher.by_name.insert(student_key(name), index);
                }
                let group = matcher.loosely.find(without_id(name)).unwrap_or(matcher.namesakes.len());
                matcher.loosely.add(without_id(name), group);
                matcher.namesakes.resize_with(matcher.namesakes.len().max(group + 1), Vec::new);
                if !matcher.namesakes[group].contains(&index) {
                    matcher.namesakes[group].push(index);
                }
            }
        }
        matcher
    }

    pub fn subject_of(&self, row: &MarkRow) -> RowSubject {
        if let Some(&student) = self.by_name.get(&student_key(&row.student)) {
            return self.subject_for(student, row);
        }
        let namesakes =
            self.loosely.find(without_id(&row.student)).map_or(&[][..], |group| &self.namesakes[group]);
        if let ([only], true) = (namesakes, without_id(&row.student) == row.student) {
            return self.subject_for(*only, row);
        }
        // Only their own words can show which of several students, or of several ids, is meant.
        let is_theirs = |&student: &usize| match self.subject_for(student, row) {
            RowSubject::Work((_, task)) => {
                !row.answer.is_empty() && !self.book.tasks[task].task.sample.is_judged()
            }
            _ => false,
        };
        let has_that_name = |&student: &usize| self.book.students[student].name == row.student;
        match Vec::from_iter(namesakes.iter().copied().filter(is_theirs))[..] {
            [only] => self.subject_for(only, row),
            _ => namesakes
                .iter()
                .copied()
                .find(has_that_name)
                .map_or(RowSubject::UnknownStudent, |own| self.subject_for(own, row)),
        }
    }

    fn subject_for(&self, student: usize, row: &MarkRow) -> RowSubject {
        let work = &self.book.students[student];
        let set = || {
            let is_set = |&(task, results): &(usize, &TaskResults)| {
                work.marks[task].is_set && is_id(&results.lesson, &row.lesson)
            };
            self.book.tasks.iter().enumerate().filter(is_set)
        };
        let is_named = |results: &TaskResults| {
            [&results.task.id].into_iter().chain(&results.task.pool).any(|id| is_id(id, &row.task))
        };
        let named = set().find(|(_, results)| is_named(results));
        let is_about = |&(task, results): &(usize, &TaskResults)| {
            results.task.sample.is_judged() || is_answer(&row.answer, &work.reviews[task])
        };
        // A spreadsheet makes a date of the id 1-2, and 1.1 of 1.10.
        let mut renumbered = set().filter(|&(task, results)| {
            !results.task.id.contains(char::is_alphabetic)
                && work.reviews[task].written.as_deref().is_some_and(|own| is_exactly(own, &row.answer))
        });
        match (named, renumbered.next().filter(|_| renumbered.next().is_none())) {
            (Some(named), _) if is_about(&named) => RowSubject::Work((student, named.0)),
            (_, Some((task, _))) if row.task.contains(char::is_numeric) => RowSubject::Work((student, task)),
            (Some((task, _)), _) => RowSubject::OtherAnswer((student, task)),
            (None, _) => RowSubject::UnknownTask,
        }
    }
}

fn is_id(own: &str, cell: &str) -> bool {
    own.to_lowercase() == cell.to_lowercase()
}

fn is_exactly(answer: &str, cell: &str) -> bool {
    tidy(&cell_of(answer)) == tidy(&cell_of(cell))
}

/// Whether a cell holds the student's present answer, as far as can be told. An empty one stands for any.
fn is_answer(cell: &str, review: &Review) -> bool {
    let present = review.written.as_deref().unwrap_or_default();
    // A spreadsheet may save a `?` for any character that is not ASCII, and its own spelling of a number or a date.
    let letters =
        |text: &str| text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    let is_value = |text: &str| {
        let has_few_letters = text.chars().filter(|mark| mark.is_alphabetic()).count() <= "Sept".len();
        text.len() <= LONGEST_VALUE && text.contains(char::is_numeric) && has_few_letters
    };
    let may_be_rewritten =
        letters(&cell_of(present)) == letters(cell) || (is_value(present) && is_value(cell));
    let is_earlier = review.written_earlier.iter().any(|earlier| is_exactly(earlier, cell));
    cell.is_empty() || is_exactly(present, cell) || (may_be_rewritten && !is_earlier && !present.is_empty())
}
