//! The gradebook as one web page. It leads with what to teach again.

use std::collections::HashMap;

use maud::{Markup, html};

use super::book::{
    CodeExample, CodeGroup, Gradebook, RankedTexts, Student, StudentProgram, StudentText, TaskResults,
};
use super::question::{self, lines};
use super::tables::{self, first_try_rate, to_the_minute};
use crate::base::text::{counted, listed};
use crate::formats::evidence::{InductionPart, StoredBlame};
use crate::formats::time::Zone;
use crate::render::html::Text;
use crate::render::html::document::DocumentKind;
use crate::render::html::prose;

pub const REPORT: DocumentKind = DocumentKind { generator: "hanoi grade", sheet: include_str!("report.css") };

/// How many wrong answers or mistakes are listed for a task to reteach, and for a task in the full list.
const FEW: usize = 3;
const MANY: usize = 12;

pub fn page(book: &Gradebook, zone: Zone) -> String {
    REPORT.page(&title(book), body(book, zone))
}

fn title(book: &Gradebook) -> String {
    match book.titles.len() {
        1..=2 => format!("Grades: {}", listed(&book.titles, "and")),
        lessons => format!("Grades: {}", counted(lessons, "lesson")),
    }
}

pub fn body(book: &Gradebook, zone: Zone) -> Markup {
    html! {
        div.report {
            h1 { (Text(&title(book))) }
            (overview(book, zone))
            (section("What to reteach", reteaching(book)))
            (section("Notes", notes(book)))
            (section("The test", tables::tests(book)))
            (section("Students", tables::students(book, zone)))
            (section("Tasks", tables::tasks(book)))
            (section("Wrong answers and mistakes", task_by_task(book, |_, task| misses(task, MANY))))
            (section("Written answers", task_by_task(book, |index, task| written_answers(book, index, task))))
            (section("Code, by mistake", task_by_task(book, |_, task| code_groups(task))))
        }
    }
}

/// Nothing, if it would be empty.
fn section(heading: &str, contents: Markup) -> Markup {
    html! { @if !contents.0.is_empty() { section { h2 { (heading) } (contents) } } }
}

/// A card for each task about which there is something to `say`.
fn task_by_task(book: &Gradebook, say: impl Fn(usize, &TaskResults) -> Markup) -> Markup {
    html! {
        @for (index, task) in book.tasks.iter().enumerate() {
            @let said = say(index, task);
            @if !said.0.is_empty() { article { h3 { (Text(&task.id())) } (question(task)) (said) } }
        }
    }
}

fn overview(book: &Gradebook, zone: Zone) -> Markup {
    let handed_in = || book.students.iter().filter(|student| !student.receipts.is_empty());
    let count = |lateness| handed_in().filter(|student| book.is_late(student) == lateness).count();
    let (present, late, untimed) = (handed_in().count(), count(Some(true)), count(None));
    html! {
        p {
            @if present < book.students.len() { (present) " of " }
            (counted(book.students.len(), "student")) " handed in work on " (counted(book.columns().len(), "task")) "."
            @if let Some(due) = book.due {
                " It was due by " (to_the_minute(due, zone)) ", and by the students' own clocks " (late) " came late."
                @if untimed > 0 { " For " (untimed) ", there is no time to go by." }
            }
            @if book.unmarked_answers() > 0 { " Not marked yet: " (counted(book.unmarked_answers(), "written answer")) "." }
            @if !book.errors.is_empty() {
                " " strong { (counted(book.errors.len(), "file")) " could not be graded:" } " see the notes."
            }
        }
    }
}

fn reteaching(book: &Gradebook) -> Markup {
    let hardest = book.to_reteach();
    html! {
        @if book.tasks.iter().all(|task| task.tried == 0) {
            p { "There is no work on these lessons. The notes may say why." }
        } @else if hardest.is_empty() {
            p { "Nobody went wrong on a task that they tried." }
        }
        @for task in hardest {
            details.project { summary { span { "Project" } span { "Close" } } }
            article tabindex="0" {
                h3 { (Text(&task.id())) }
                p {
                    (first_try_rate(task)) " right first time: " (task.first_try) " of the " (task.tried) " who tried. "
                    @if task.done == task.tried { "All got it in the end." }
                    @else { (task.tried - task.done) " never got it." }
                }
                (question(task))
                @if task.commonest_fault().is_some() { (shared_faults(task)) } @else { (misses(task, FEW)) }
            }
        }
    }
}

/// The commonest in full, and the next few in a line each. It names nobody.
fn shared_faults(task: &TaskResults) -> Markup {
    let faults = task.code.iter().filter_map(|group| Some((group, group.example.as_ref()?)));
    let heading = |group: &CodeGroup| html! { b { (counted(group.programs.len(), "student")) } ": " (prose::sentence(&group.heading)) };
    html! {
        @for (group, CodeExample { code, call, fault, blame }) in faults.clone().take(1) {
            p.commonest { (heading(group)) }
            pre.example { (lines(code)) }
            p { (prose::sentence(fault)) @if let Some(blame) = blame { " " (blame_in_words(blame, call.as_deref())) } }
        }
        @for (group, example) in faults.skip(1).take(FEW - 1) {
            p.faint { (heading(group)) ". " (prose::sentence(&example.fault)) }
        }
    }
}

fn blame_in_words(StoredBlame { part, call }: &StoredBlame, failing_call: Option<&str>) -> Markup {
    let what_it_did = match part {
        InductionPart::Base => " makes no smaller call, and is wrong.",
        InductionPart::Step => " has only right answers from its smaller calls, and is still wrong.",
        InductionPart::Call => " begins a chain of calls that gives no answer.",
    };
    html! { @if failing_call == Some(call) { "It" } @else { "Inside it, " code { (Text(call)) } } (what_it_did) }
}

fn question(task: &TaskResults) -> Markup {
    let sample = &task.sample;
    html! {
        div.posed {
            (question::question(&task.task.sample, &sample.material))
            @if let Some(answer) = &sample.answer { p { "Right: " code { (Text(answer)) } } }
            @if sample.varies { p { "This task varies, so each student had an instance of their own." } }
            @if task.had_other_text > 0 {
                p {
                    (counted(task.had_other_text, "student"))
                    " had another question here, from another release of the course."
                }
            }
        }
    }
}

fn misses(task: &TaskResults, most: usize) -> Markup {
    html! {
        (ranking("Mistakes", &task.mistakes, most, prose::sentence))
        (ranking("Wrong answers", &task.wrong, most, |answer| html! { code { (Text(answer)) } }))
    }
}

fn ranking(heading: &str, texts: &RankedTexts, most: usize, to_html: fn(&str) -> Markup) -> Markup {
    html! {
        @if !texts.is_empty() {
            h4 { (heading) }
            ul.misses {
                @for (text, times) in texts.iter().take(most) {
                    li { b { (counted(times, "student")) } " " span { (to_html(text)) } }
                }
                @if texts.len() > most { li.faint { "and " (texts.len() - most) " more" } }
            }
        }
    }
}

fn notes(book: &Gradebook) -> Markup {
    html! {
        @if !book.errors.is_empty() || !book.warnings.is_empty() {
            ul.notes {
                @for error in &book.errors { li.fault { (prose::sentence(&error.to_string())) } }
                @for warning in &book.warnings { li { (prose::sentence(warning)) } }
            }
        }
    }
}

fn written_answers(book: &Gradebook, index: usize, task: &TaskResults) -> Markup {
    let list = |answers: &[StudentText]| {
        html! { dl { @for answer in answers { dt { (Text(&answer.student)) } dd { (lines(&answer.text)) } } } }
    };
    let answers = book
        .students
        .iter()
        .filter_map(|student| Some((student, student.reviews.get(index)?.written.as_ref()?)));
    let marked = |(student, answer): (&Student, &String)| {
        html! {
            dt {
                (Text(&student.name))
                @if let Some(given) = student.marks[index].given { " " em { (given) " of " (task.task.points()) } }
            }
            dd { (lines(answer)) }
            @if let Some(comment) = student.comment_on(index) { dd.comment { (lines(comment)) } }
        }
    };
    html! {
        @if !task.written.is_empty() { dl { @for answer in answers { (marked(answer)) } } }
        @for (wording, answers) in &task.written_to_others {
            h4 { "Not counted: in answer to another wording" }
            p { (Text(wording)) }
            (list(answers))
        }
    }
}

fn code_groups(task: &TaskResults) -> Markup {
    html! {
        @for CodeGroup { heading, programs, example, .. } in &task.code {
            details open[example.is_some()] {
                summary { b { (counted(programs.len(), "student")) } ": " (Text(heading)) }
                dl {
                    @for (program, students) in authors_by_code(programs) {
                        dt { (Text(&students.join("; "))) }
                        dd {
                            pre { (lines(&program.code)) }
                            @if !program.feedback.is_empty() { p.faint { (prose::sentence(&program.feedback)) } }
                        }
                    }
                }
            }
        }
    }
}

/// Students who wrote the very same code are listed together.
fn authors_by_code(programs: &[StudentProgram]) -> Vec<(&StudentProgram, Vec<&str>)> {
    let mut alike: Vec<(&StudentProgram, Vec<&str>)> = Vec::new();
    let mut places = HashMap::new();
    for program in programs {
        let place = *places.entry(&program.code).or_insert(alike.len());
        alike.resize_with(alike.len().max(place + 1), || (program, Vec::new()));
        alike[place].1.push(&program.student);
    }
    alike
}
