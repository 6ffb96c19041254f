//! The instructor's own marks and comments, laid over the verdicts.

mod matching;
pub mod table;

use super::book::{Gradebook, Student, TaskResults};
use super::notes::{about, quoted};
use crate::base::error::LinePlace;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};
use crate::formats::points::Points;
use crate::formats::status::Status;
use matching::{MarkedWork, RowMatcher, RowSubject};
use table::{MarkRow, MarksTable};

/// What the instructor should know about the rows.
#[derive(Default)]
struct MarkNotes {
    refused: Vec<String>,
    changed: Vec<MarkedWork>,
    guessed: Vec<MarkedWork>,
    lowered: Vec<MarkedWork>,
    strays: Vec<String>,
}

/// Gives notes on the rows that do not simply count. A slip in a file is an error, as the instructor can mend it there.
pub(super) fn apply(book: &mut Gradebook, table: MarksTable) -> Result<Vec<String>> {
    let matcher = RowMatcher::new(book);
    // A browser has the marks for every lesson.
    let is_of_these =
        |row: &&MarkRow| table.file.is_some() || book.tasks.iter().any(|task| task.lesson == row.lesson);
    let subjects =
        Vec::from_iter(table.rows.iter().filter(is_of_these).map(|row| (row, matcher.subject_of(row))));
    let mut notes = MarkNotes::default();
    for (row, subject) in subjects {
        let Some((student, task)) = notes.take(row, subject) else {
            book.unused_marks.push(row.clone());
            continue;
        };
        let (work, results) = (&mut book.students[student], &book.tasks[task]);
        let was_done = work.marks[task].is_done();
        match (give(work, task, results, row), &table.file) {
            (Ok(()), _) => {
                notes.lowered.extend((was_done && !work.marks[task].is_done()).then_some((student, task)))
            }
            (Err(error), Some(file)) => {
                return Err(error.on_line(LinePlace { origin: file.as_str().into(), line: row.line }));
            }
            (Err(error), None) => {
                notes.refused.push(format!("{} That mark is not counted.", error.message));
                work.mark_rows.entry(task).or_insert(MarkRow { points: String::new(), ..row.clone() });
            }
        }
    }
    book.given_marks = Some(table);
    Ok(notes.in_words(book))
}

impl MarkNotes {
    /// Gives the work that the row counts for, if any.
    fn take(&mut self, row: &MarkRow, subject: RowSubject) -> Option<MarkedWork> {
        let (student, task) =
            (quoted(&row.student), format!("{}/{}", excerpt(&row.lesson), excerpt(&row.task)));
        match subject {
            RowSubject::Work(work) => return Some(work),
            RowSubject::LikelyWork(work) => {
                self.guessed.push(work);
                return Some(work);
            }
            RowSubject::OtherAnswer(work) => self.changed.push(work),
            RowSubject::UnknownStudent => {
                self.strays.push(format!("{task} for {student} (no one student has that name)"))
            }
            RowSubject::UnknownTask => {
                self.strays.push(format!("{task} for {student} (who was set no such task)"))
            }
        }
        None
    }

    fn in_words(mut self, book: &Gradebook) -> Vec<String> {
        self.changed.retain(|&(student, task)| book.students[student].marks[task].given.is_none());
        let described = |work: Vec<MarkedWork>| {
            let one = |(student, task): MarkedWork| {
                format!("{} for {}", book.tasks[task].id(), quoted(&book.students[student].name))
            };
            work.into_iter().map(one).collect()
        };
        let notes = [
            about(described(self.changed), |list| {
                format!("The answer is not the one that was marked, and so needs marking again, in {list}.")
            }),
            about(described(self.guessed), |list| {
                format!("The name in a mark could be another student's. Check {list}.")
            }),
            about(described(self.lowered), |list| {
                format!("Your mark takes points from work that is judged right, in {list}.")
            }),
            about(self.strays, |list| format!("These marks are not counted: {list}.")),
        ];
        self.refused.into_iter().chain(notes.into_iter().flatten()).collect()
    }
}

fn give(student: &mut Student, task: usize, results: &TaskResults, row: &MarkRow) -> Result<()> {
    let refusal =
        |fault: String| -> Error { Kind::BadFile.error(format!("{} has {fault}.", quoted(&student.name))) };
    let (id, most, given) = (results.id(), results.task.points(), Points::parse(&row.points));
    if given.is_none() && !row.points.is_empty() {
        return Err(refusal(format!(
            "\"{}\" for {id}, which is not a number of points",
            excerpt(&row.points)
        ))
        .hint("Write one such as 2 or 0.5. If the spreadsheet makes a date of that, write 0,5."));
    }
    if let Some(given) = given.filter(|&given| given > most) {
        return Err(refusal(format!("{given} points for {id}, which is worth {most}"))
            .hint("`points:` in the lesson sets what a task is worth."));
    }
    let is_at_odds =
        |other: &&MarkRow| (Points::parse(&other.points), &other.comment) != (given, &row.comment);
    if let Some(other) = student.mark_rows.get(&task).filter(is_at_odds) {
        return Err(refusal(format!("two different marks for {id}"))
            .hint(format!("Delete this row, or the one on line {}.", other.line)));
    }

    student.mark_rows.insert(task, row.clone());
    let mark = &mut student.marks[task];
    if let Some(given) = given {
        (mark.given, mark.is_on_record) = (Some(given), false);
        mark.status = match mark.status {
            _ if given == most => Status::Done,
            Status::Done => Status::Open,
            status => status,
        };
    }
    Ok(())
}

/// One question after another, so that each is marked for the whole class at once. No row that was given is left out.
pub(super) fn by_answer(book: &Gradebook) -> MarksTable {
    let mut rows = Vec::new();
    for (task, results) in book.tasks.iter().enumerate() {
        let has_row = |student: &&Student| {
            student.marks[task].is_set
                && (student.reviews[task].written.is_some() || student.mark_rows.contains_key(&task))
        };
        rows.extend(book.students.iter().filter(has_row).map(|student| row_of(student, task, results)));
    }
    rows.extend_from_slice(&book.unused_marks);
    match &book.given_marks {
        Some(given) => given.with_rows(rows),
        None => MarksTable::new(rows),
    }
}

/// With any mark and comment that it has been given.
pub(super) fn row_of(student: &Student, task: usize, results: &TaskResults) -> MarkRow {
    let given = student.mark_rows.get(&task).cloned().unwrap_or_default();
    MarkRow {
        student: student.name.clone(),
        lesson: results.lesson.clone(),
        task: results.task.id.clone(),
        answer: student.reviews[task].written.clone().unwrap_or(given.answer),
        ..given
    }
}
