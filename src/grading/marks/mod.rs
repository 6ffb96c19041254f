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

/// Gives notes on the rows that do not count. A slip in a file is an error, as the instructor can mend it there.
pub(super) fn apply(book: &mut Gradebook, table: MarksTable) -> Result<Vec<String>> {
    let matcher = RowMatcher::new(book);
    let subjects = Vec::from_iter(table.rows.iter().map(|row| matcher.subject_of(row)));
    let (mut notes, mut changed, mut strangers, mut lowered) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (row, subject) in table.rows.iter().zip(subjects) {
        match subject {
            RowSubject::Work((student, task)) => {
                let was_done = book.students[student].marks[task].is_done();
                match (give(&mut book.students[student], task, &book.tasks[task], row), &table.file) {
                    (Ok(()), _) if was_done && !book.students[student].marks[task].is_done() => {
                        lowered.push((student, task))
                    }
                    (Ok(()), _) => {}
                    (Err(error), Some(file)) => {
                        return Err(error.on_line(LinePlace { origin: file.as_str().into(), line: row.line }));
                    }
                    (Err(error), None) => notes.push(format!("{} That mark is not counted.", error.message)),
                }
                continue;
            }
            RowSubject::OtherAnswer(work) => changed.push(work),
            _ if table.file.is_none() => continue,
            RowSubject::UnknownStudent => {
                strangers.push(format!("line {} (no one student is {})", row.line, quoted(&row.student)))
            }
            RowSubject::UnknownTask => {
                let task = format!("{}/{}", excerpt(&row.lesson), excerpt(&row.task));
                strangers.push(format!(
                    "line {} ({} was set no task {task})",
                    row.line,
                    quoted(&row.student)
                ));
            }
        }
        book.unused_marks.push(row.clone());
    }

    changed.retain(|&(student, task)| book.students[student].marks[task].given.is_none());
    let described = |work: Vec<MarkedWork>| {
        let one = |(student, task): MarkedWork| {
            format!("{} for {}", book.tasks[task].id(), quoted(&book.students[student].name))
        };
        work.into_iter().map(one).collect()
    };
    notes.extend(about(described(changed), |list| {
        format!("The answer is not the one that was marked, and so needs marking again, in {list}.")
    }));
    notes.extend(about(described(lowered), |list| {
        format!("Your mark takes points from work that is judged right, in {list}.")
    }));
    notes.extend(about(strangers, |list| format!("These marks are not counted: {list}.")));
    book.given_marks = Some(table);
    Ok(notes)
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
