//! The report's tables, by student and by task.

use maud::{Markup, html};

use super::book::{GradeColumn, Gradebook, Student, TaskMark, TaskResults};
use crate::base::order::sorted_by;
use crate::base::text::{counted, listed};
use crate::formats::status::{Score, Status};
use crate::formats::time::{Time, Zone};
use crate::formats::work::HelpTaken;
use crate::render::html::Text;

pub fn students(book: &Gradebook, zone: Zone) -> Markup {
    let columns = sorted_by(book.columns(), |column| book.tasks[column.tasks[0]].is_stray);
    let name = |column: &GradeColumn| if book.titles.len() == 1 { column.name.clone() } else { column.id() };
    let headings = html! {
        th { "Student" } @if book.has_points() { th { "Points" } } th { "Done" } th { "First try" } th { "Handed in, by their clock" }
        @for column in &columns { th.upright { span { (Text(&name(column))) } } }
        th { "Files" }
    };
    let has_points = book.has_points();
    let rows =
        html! { @for student in &book.students { (student_row(book, student, &columns, has_points, zone)) } };
    html! {
        (table("Grades by student", headings, rows))
        p.faint { "✓ done, ✗ tried but not done, – skipped, ✎ written. A small number counts the attempts, and one in place of a sign is your mark." }
        @if book.students.iter().any(Student::rests_on_record) {
            p.faint { "Own record: a dotted ✓ rests on what the student's own computer said that their code did." }
        }
        p.faint {
            "The furthest help taken:"
            @for (help, end) in HelpTaken::ALL.into_iter().zip([",", ",", "."]) {
                " " (help_sign(help)) " " (help_in_words(help)) (end)
            }
        }
    }
}

/// Nothing, if no lesson is a test.
pub fn tests(book: &Gradebook) -> Markup {
    let mut columns = book.columns();
    columns.retain(|column| book.tasks[column.tasks[0]].is_in_test);
    let headings = html! {
        th { "Student" } @for column in &columns { th colspan="2" { (Text(&column.id())) } } th { "To go back to" }
    };
    let row = |student: &Student| {
        html! {
            th scope="row" { (Text(&student.name)) }
            @for (task, mark) in columns.iter().filter_map(|column| student.mark_in(&column.tasks)) {
                (mark_cell(mark))
                td.faint { @if mark.was_tried() { (Text(&book.tasks[task].task.id)) } }
            }
            td.words { (Text(&listed(book.to_revise(student), "and"))) }
        }
    };
    let rows = html! { @for student in &book.students { tr { (row(student)) } } };
    html! { @if !columns.is_empty() { (table("Tests by student", headings, rows)) } }
}

pub fn tasks(book: &Gradebook) -> Markup {
    let headings = html! {
        th { "Task" } th { "Tried" } th { "Done" } th { "First try" }
        th { "Of those who tried" } th { "Commonest wrong" } th { "Times" }
        th { "Hints" } th { "Lines" } th { "Solution" }
    };
    html! {
        (table("Grades by task", headings, html! { @for task in order(book) { (task_row(&book.tasks[task])) } }))
        p.faint {
            "The last three columns count students by the furthest help that they took: "
            (listed(HelpTaken::ALL.map(help_in_words), "or")) "."
        }
    }
}

fn help_in_words(help: HelpTaken) -> &'static str {
    match help {
        HelpTaken::Hints => "hints",
        HelpTaken::Lines => "a function's lines to put in order",
        HelpTaken::Solution => "the solution",
    }
}

fn help_sign(help: HelpTaken) -> Markup {
    html! { abbr class={ "help-" (help.name()) } title=(help_in_words(help)) { (help.name()[..1].to_uppercase()) } }
}

/// The indices of the tasks, with stray ones out of the way at the end.
fn order(book: &Gradebook) -> Vec<usize> {
    sorted_by(0..book.tasks.len(), |&task| book.tasks[task].is_stray)
}

/// It scrolls sideways by itself, and so must be within reach of the keyboard.
fn table(label: &str, headings: Markup, rows: Markup) -> Markup {
    html! {
        div.wide role="group" aria-label=(label) tabindex="0" {
            table { thead { tr { (headings) } } tbody { (rows) } }
        }
    }
}

fn student_row(
    book: &Gradebook,
    student: &Student,
    columns: &[GradeColumn],
    has_points: bool,
    zone: Zone,
) -> Markup {
    let flag = |is_so: bool, text: &str| html! { @if is_so { " " em { (text) } } };
    html! {
        tr {
            th scope="row" { (Text(&student.name)) (flag(student.is_off_roster, "not on the roster")) }
            @if has_points { @let (points, most) = book.points(student); td { (points) " of " (most) } }
            td { (student.score().done) " of " (student.total()) (student.score().and_written()) (flag(student.rests_on_record(), "own record")) }
            td { (student.first_try()) }
            td {
                @if let Some(time) = student.handed_in { (to_the_minute(time, zone)) }
                (flag(book.is_late(student) == Some(true), "late"))
                (flag(student.receipts.is_empty(), "nothing"))
            }
            @for column in columns { (mark_cell(student.mark_in(&column.tasks).map_or(TaskMark::UNTOUCHED, |(_, mark)| mark))) }
            td.faint { (files(student, zone)) }
        }
    }
}

fn files(student: &Student, zone: Zone) -> Markup {
    html! {
        @for receipt in &student.receipts {
            div {
                (Text(&receipt.file))
                @if student.receipts.len() > 1 {
                    " (" (receipt.score.done) " done" (receipt.score.and_written())
                    @if let Some(time) = receipt.time { ", " (to_the_minute(time, zone)) }
                    ")"
                }
            }
        }
    }
}

fn mark_cell(mark: TaskMark) -> Markup {
    let given = mark.given.map(|points| points.to_string());
    let sign = match mark.status {
        _ if let Some(given) = &given => given,
        Status::Done => "✓",
        Status::Written => "✎",
        Status::Skipped => "–",
        Status::Open if mark.attempts > 0 => "✗",
        Status::Open if mark.help.is_some() => "",
        Status::Open => return html! { td {} },
    };
    let status = mark.status.name();
    html! {
        td class={ "is-" (status) @if mark.is_on_record { " on-record" } } title={ (status) ", " (counted(mark.hints, "hint")) } {
            (sign) @if mark.attempts > 1 && given.is_none() { small { (mark.attempts) } }
            @if let Some(help) = mark.help { (help_sign(help)) }
        }
    }
}

fn task_row(task: &TaskResults) -> Markup {
    let score = Score { done: task.done, written: task.only_written };
    html! {
        tr {
            th scope="row" { (Text(&task.id())) }
            td { (task.tried) }
            td { (task.done) " of " (task.students) (score.and_written()) }
            td { (task.first_try) }
            td { (first_try_rate(task)) }
            td.words { @if let Some((text, _)) = task.commonest_wrong() { (Text(text)) } }
            td { @if let Some((_, times)) = task.commonest_wrong() { (times) } }
            @for help in HelpTaken::ALL { td { (task.helped_by(help)) } }
        }
    }
}

pub fn to_the_minute(time: Time, zone: Zone) -> String {
    let local = time.local(zone);
    local.rsplit_once(':').map_or("", |(minute, _)| minute).to_string()
}

/// The share of those who tried that were right first time.
pub fn first_try_rate(task: &TaskResults) -> Markup {
    let judged = task.first_try + task.stumbled();
    html! {
        @if let Some(percent) = (100 * task.first_try + judged / 2).checked_div(judged) {
            meter max="100" value=(percent) aria-hidden="true" {} " " b { (percent) "%" }
        }
    }
}
