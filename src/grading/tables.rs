//! The report's tables, by student and by task.

use super::book::{Gradebook, Student, TaskMark, TaskResults};
use super::pieces::{each, rate, when};
use crate::base::order::sorted_by;
use crate::base::text::counted;
use crate::formats::status::{Score, Status};
use crate::formats::time::Zone;
use crate::render::escape::escaped;

/// The indices of the tasks, with stray ones out of the way at the end.
fn order(book: &Gradebook) -> Vec<usize> {
    sorted_by(0..book.tasks.len(), |&task| book.tasks[task].is_stray)
}

/// It scrolls sideways by itself, and so must be within reach of the keyboard.
fn table(label: &str, headings: &str, rows: &str) -> String {
    format!(
        "<div class=\"wide\" role=\"group\" aria-label=\"{label}\" tabindex=\"0\">\n<table>\n\
         <thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n</div>\n"
    )
}

fn headings(texts: &[&str]) -> String {
    each(texts, |text| format!("<th>{text}</th>"))
}

pub fn students(book: &Gradebook, zone: Zone) -> String {
    let order = order(book);
    let name = |task: &TaskResults| if book.titles.len() == 1 { task.task.id.clone() } else { task.id() };
    let all_headings = headings(&["Student", "Done", "First try", "Handed in, by their clock"])
        + &each(&order, |&task| {
            format!("<th class=\"upright\"><span>{}</span></th>", escaped(&name(&book.tasks[task])))
        })
        + &headings(&["Files"]);
    let key = "<p class=\"faint\">✓ done, ✗ tried but not done, – skipped, ✎ written. A number counts the attempts.</p>\n";
    table(
        "Grades by student",
        &all_headings,
        &each(&book.students, |student| student_row(book, student, &order, zone)),
    ) + key
}

fn student_row(book: &Gradebook, student: &Student, order: &[usize], zone: Zone) -> String {
    let flag = |is_so: bool, text: &str| if is_so { format!(" <em>{text}</em>") } else { String::new() };
    let handed_in = student.handed_in.map(|time| when(time, zone)).unwrap_or_default()
        + &flag(book.is_late(student) == Some(true), "late")
        + &flag(student.receipts.is_empty(), "nothing");
    let files = each(&student.receipts, |receipt| {
        let time = receipt.time.map(|time| format!(", {}", when(time, zone))).unwrap_or_default();
        let details = if student.receipts.len() > 1 {
            format!(" ({} done{}{time})", receipt.score.done, receipt.score.and_written())
        } else {
            String::new()
        };
        format!("<div>{}{details}</div>", escaped(&receipt.file))
    });
    format!(
        "<tr><th scope=\"row\">{}{}</th><td>{} of {}{}</td><td>{}</td><td>{handed_in}</td>{}<td class=\"faint\">{files}</td></tr>\n",
        escaped(&student.name),
        flag(student.is_off_roster, "not on the roster"),
        student.score().done,
        book.tasks.len(),
        student.score().and_written(),
        student.first_try,
        each(order, |&task| mark_cell(student.marks[task])),
    )
}

fn mark_cell(mark: TaskMark) -> String {
    let sign = match mark.status {
        Status::Done => "✓",
        Status::Written => "✎",
        Status::Skipped => "–",
        Status::Open if mark.attempts > 0 => "✗",
        Status::Open => return "<td></td>".into(),
    };
    let attempts =
        if mark.attempts > 1 { format!("<small>{}</small>", mark.attempts) } else { String::new() };
    let status = mark.status.name();
    format!(
        r#"<td class="is-{status}" title="{status}, {}">{sign}{attempts}</td>"#,
        counted(mark.hints, "hint")
    )
}

pub fn tasks(book: &Gradebook) -> String {
    let row = |task: &TaskResults| {
        let commonest = task.commonest_wrong();
        format!(
            "<tr><th scope=\"row\">{}</th><td>{}</td><td>{} of {}{}</td><td>{}</td><td>{}</td>\
             <td class=\"words\">{}</td><td>{}</td></tr>\n",
            escaped(&task.id()),
            task.tried,
            task.done,
            task.students,
            Score { done: task.done, written: task.written.len() }.and_written(),
            task.first_try,
            rate(task),
            commonest.map(|(text, _)| escaped(text)).unwrap_or_default(),
            commonest.map(|(_, times)| times.to_string()).unwrap_or_default(),
        )
    };
    let headings =
        headings(&["Task", "Tried", "Done", "First try", "Of those who tried", "Commonest wrong", "Times"]);
    table("Grades by task", &headings, &each(order(book), |task| row(&book.tasks[task])))
}
