//! Writes a gradebook out, in the form that was asked for.

use super::arguments::{GradesBy, GradesFormat, Grading};
use super::book::Gradebook;
use super::marks::table::MarksTable;
use super::page_view::GradingView;
use super::{csv, feedback, marks, report};
use crate::base::text::counted;
use crate::base::{Files, Kind, Result};
use crate::formats::time::Zone;
use crate::render::{Report, Summary};
use crate::session::{Turn, Voice};

pub fn publish(turn: &mut Turn, book: &Gradebook, grading: &Grading, form: GradesFormat) -> Result<()> {
    let context = turn.session.shell.context.clone();
    let zone = Zone(context.clock.as_deref());
    // A mistyped path must not replace last week's grades with nothing.
    let [file, folder] =
        [&grading.output, &grading.feedback].map(|name| name.as_deref().filter(|_| !book.files.is_empty()));
    let pages = folder.map(|folder| feedback::prepare(book, folder, &context.files)).transpose()?;
    if let Some(file) = file {
        write(file, &text(book, form, zone), book, form, &context.files)?;
    }
    if let Some(note) = pages.map(|pages| pages.write(&context.files)).transpose()?.flatten() {
        turn.warn(note);
    }

    if turn.session.settings.voice == Voice::Json {
        let outcome = book.errors.first().map_or_else(Summary::ok, Summary::of_error);
        return turn.write_json(outcome.and(book.summary()).with("file", file).with("feedback", folder));
    }
    if grading.page.is_some() && form == GradesFormat::Report {
        turn.output.write(&GradingView::of(book, zone).to_json()?)?;
    }
    let students = counted(book.students.len(), "student");
    let contents = match form {
        GradesFormat::Table(GradesBy::Answer) => counted(book.written_answers(), "written answer"),
        _ => format!("{students} and {}", counted(book.columns().len(), "task")),
    };
    // What is said of files would spoil a table on stdout.
    if grading.output.is_none() && (grading.feedback.is_none() || grading.by.is_some()) {
        return turn.output.write(&text(book, form, zone));
    }
    turn.show(|writer| {
        if let Some(file) = file {
            writer.say(format!("Wrote {file}: {contents}."));
        }
        if let Some(folder) = folder {
            writer.say(format!("Wrote {folder}: a page each for {students}."));
        }
    })
}

fn text(book: &Gradebook, form: GradesFormat, zone: Zone) -> String {
    match form {
        GradesFormat::Plain => csv::by_file(book),
        GradesFormat::Table(GradesBy::Student) => csv::by_student(book, zone),
        GradesFormat::Table(GradesBy::Task) => csv::by_task(book),
        GradesFormat::Table(GradesBy::Answer) => marks::by_answer(book).to_csv(),
        GradesFormat::Report => report::page(book, zone),
    }
}

fn write(file: &str, text: &str, book: &Gradebook, form: GradesFormat, files: &Files) -> Result<()> {
    if form == GradesFormat::Report {
        return files.write(file, text.as_bytes(), "a report of grades", |old| report::REPORT.is_ours(old));
    }
    let is_carried_over = |old: &MarksTable| {
        form == GradesFormat::Table(GradesBy::Answer)
            && book.given_marks.as_ref().is_some_and(|given| given.rows == old.rows)
    };
    let old_table = files.find(file).is_file().then(|| MarksTable::in_file(file, files).ok()).flatten();
    if old_table.as_ref().is_some_and(|old| !old.rows.is_empty() && !is_carried_over(old)) {
        return Err(Kind::Io
            .error(format!("{file} has marks that would be lost, so it was left as it is."))
            .hint("Choose another name."));
    }
    let bytes = [csv::BYTE_ORDER_MARK, text].concat().into_bytes();
    files.write(file, &bytes, "a table of grades", |old| csv::is_ours(old) || old_table.is_some())
}
