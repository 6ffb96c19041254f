//! Which student's work on which task a row of marks is about. A spreadsheet may have rewritten its cells, and late
//! hand-ins may have changed the class.

use std::collections::HashMap;

use super::table::{MarkRow, cell_of};
use crate::base::text::tidy;
use crate::course::examiner::Review;
use crate::formats::points::Points;
use crate::formats::work::student_key;
use crate::grading::book::Gradebook;
use crate::grading::name_matching::names::{Closeness, NameIndex, closeness, without_id};

/// The indices of a student and a task.
pub type MarkedWork = (usize, usize);

pub enum RowSubject {
    Work(MarkedWork),
    /// The row's name is not enough to go by, and the instructor should know whom it was taken for.
    LikelyWork(MarkedWork),
    /// The student's answer is not the one in the row.
    OtherAnswer(MarkedWork),
    UnknownStudent,
    UnknownTask,
}

pub struct RowMatcher<'a> {
    book: &'a Gradebook,
    by_name: HashMap<String, usize>,
    names: NameIndex,
    /// For each group of `names`, its students.
    namesakes: HashMap<usize, Vec<usize>>,
}

impl<'a> RowMatcher<'a> {
    pub fn new(book: &'a Gradebook) -> RowMatcher<'a> {
        let (mut by_name, mut names) = (HashMap::new(), NameIndex::default());
        let mut namesakes: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, student) in book.students.iter().enumerate() {
            for name in student.other_names.iter().chain([&student.name]) {
                by_name.insert(student_key(name), index);
                let group = namesakes.entry(names.group_of(without_id(name), index)).or_default();
                if group.last() != Some(&index) {
                    group.push(index);
                }
            }
        }
        RowMatcher { book, by_name, names, namesakes }
    }

    pub fn subject_of(&self, row: &MarkRow) -> RowSubject {
        let named = self.by_name.get(&student_key(&row.student)).copied();
        // A number in place of an id goes by the order of the hand-ins, which can change.
        if let Some(student) = named.filter(|_| !row.student.contains(" (#")) {
            return self.subject_for(student, row);
        }
        let group = self.names.find(without_id(&row.student)).and_then(|group| self.namesakes.get(&group));
        let namesakes = group.map_or(&[][..], Vec::as_slice);
        if let &[only] = namesakes
            && closeness(&self.book.students[only].name, &row.student) <= Closeness::InOrder
        {
            return self.subject_for(only, row);
        }
        // Only their own words can show which of several students, ids or orders of a name is meant.
        let own_words = |&student: &usize| match self.subject_for(student, row) {
            RowSubject::Work(work) if self.has_written(work, row) => Some(work),
            _ => None,
        };
        match (
            &Vec::from_iter(namesakes.iter().filter_map(own_words))[..],
            named.map(|student| self.subject_for(student, row)),
        ) {
            (&[work], _) if named == Some(work.0) => RowSubject::Work(work),
            (&[work], _) | (_, Some(RowSubject::Work(work))) => RowSubject::LikelyWork(work),
            (_, subject) => subject.unwrap_or(RowSubject::UnknownStudent),
        }
    }

    fn subject_for(&self, student: usize, row: &MarkRow) -> RowSubject {
        let (tasks, work) = (&self.book.tasks, &self.book.students[student]);
        let set = || {
            (0..tasks.len())
                .filter(|&task| work.marks[task].is_set && is_id(&tasks[task].lesson, &row.lesson))
        };
        let named = set().find(|&task| {
            [&tasks[task].task.id].into_iter().chain(&tasks[task].task.pool).any(|id| is_id(id, &row.task))
        });
        // A spreadsheet makes a date of the id 1-2, and 1.1 of 1.10, which may be another task's.
        let may_be_meant = |&task: &usize| {
            is_rewritten(&tasks[task].task.id, &row.task) && self.has_written((student, task), row)
        };
        let is_settled = named.is_some_and(|task| self.has_written((student, task), row));
        match (named, &Vec::from_iter(set().filter(may_be_meant))[..]) {
            (_, &[task]) if !is_settled => RowSubject::Work((student, task)),
            (Some(task), _) if tasks[task].task.sample.is_judged() || is_about(row, &work.reviews[task]) => {
                RowSubject::Work((student, task))
            }
            (Some(task), _) => RowSubject::OtherAnswer((student, task)),
            (None, _) => RowSubject::UnknownTask,
        }
    }

    fn has_written(&self, (student, task): MarkedWork, row: &MarkRow) -> bool {
        let written = self.book.students[student].reviews[task].written.as_deref();
        written.is_some_and(|own| {
            as_cell(own) == as_cell(&row.answer) || is_rewritten(&as_cell(own), &row.answer)
        })
    }
}

fn is_id(own: &str, cell: &str) -> bool {
    own.to_lowercase() == cell.to_lowercase()
}

fn as_cell(text: &str) -> String {
    tidy(&cell_of(text)).into_owned()
}

/// Whether a row is about the student's present answer in words.
fn is_about(row: &MarkRow, review: &Review) -> bool {
    let (cell, present) = (as_cell(&row.answer), as_cell(review.written.as_deref().unwrap_or_default()));
    if cell.is_empty() {
        // A zero for no answer is no mark for one that came late.
        return present.is_empty() || row.lacks_answer || Points::parse(&row.points) != Some(Points::NONE);
    }
    let is_earlier = review.written_earlier.iter().any(|earlier| as_cell(earlier) == cell);
    cell == present || (is_rewritten(&present, &cell) && !is_earlier)
}

/// Whether a spreadsheet may have saved this text as that cell: as its own spelling of a number, a date or a truth value,
/// or with a `?` for a character that is not ASCII.
fn is_rewritten(text: &str, cell: &str) -> bool {
    let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let numbers_in = |text: &str| {
        Vec::from_iter(text.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse::<u32>))
    };
    let (own_numbers, saved_numbers) = (numbers_in(text), numbers_in(cell));
    // One may have become a month's name.
    let keeps_its_numbers = || {
        own_numbers.iter().filter(|own| !saved_numbers.contains(own)).count()
            <= usize::from(cell.contains(char::is_alphabetic))
    };
    let could_be_date = (2..=3).contains(&own_numbers.len())
        && text.chars().all(|mark| mark.is_ascii_digit() || "./-".contains(mark));
    let is_date = || {
        let letters = cell.chars().filter(|mark| mark.is_alphabetic()).count();
        matches!((saved_numbers.len(), letters), (3, 0) | (1..=2, 3..=5))
            && cell.chars().all(|mark| mark.is_alphanumeric() || "./- ".contains(mark))
    };
    let is_same_unit = |(own, saved): (u16, u16)| own == saved || (own > 0x7f && saved == u16::from(b'?'));
    let has_lost_characters = text.encode_utf16().count() == cell.encode_utf16().count()
        && text.encode_utf16().zip(cell.encode_utf16()).all(is_same_unit);
    number(text).is_some_and(|own| number(cell) == Some(own))
        || (could_be_date && is_date() && keeps_its_numbers())
        || (["TRUE", "FALSE"].contains(&cell) && text.eq_ignore_ascii_case(cell))
        || has_lost_characters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_makes_of_a_text_is_told_from_another_text() {
        for (text, cell) in [
            ("007", "7"),
            ("1.10", "1,1"),
            ("1/2", "02-Jan"),
            ("3.5", "03. Mai"),
            ("1-2", "01.02.2027"),
            ("True", "TRUE"),
            ("café ✓", "caf? ?"),
        ] {
            assert!(is_rewritten(text, cell), "{text}");
        }
        for (text, cell) in [
            ("2^n - 1", "n^2 + 5"),
            ("n + 1", "n - 1"),
            ("Да", "Не"),
            ("3.5", "4.5"),
            ("1", "2"),
            ("1/2", "1/3"),
            ("3/4", "01. Feb"),
            ("Yes", "yes"),
        ] {
            assert!(!is_rewritten(text, cell), "{text}");
        }
    }
}
