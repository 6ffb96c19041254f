//! The gradebook as one web page. It leads with what to teach again.

use maud::{Markup, html};

use super::book::{CodeGroup, CodeOutcome, Gradebook, RankedTexts, StudentText, TaskResults};
use super::tables::{self, first_try_rate, to_the_minute};
use crate::base::text::{counted, listed};
use crate::formats::time::Zone;
use crate::render::html::Text;
use crate::render::html::document::DocumentKind;
use crate::render::html::prose::{self, Medium};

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
            (section("Wrong answers and mistakes", task_by_task(book, |task| misses(task, MANY))))
            (section("Written answers", task_by_task(book, written_answers)))
            (section("Code, by mistake", task_by_task(book, code_groups)))
        }
    }
}

/// Nothing, if it would be empty.
fn section(heading: &str, contents: Markup) -> Markup {
    html! { @if !contents.0.is_empty() { section { h2 { (heading) } (contents) } } }
}

/// A card for each task about which there is something to `say`.
fn task_by_task(book: &Gradebook, say: fn(&TaskResults) -> Markup) -> Markup {
    html! {
        @for task in &book.tasks {
            @let said = say(task);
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
            article {
                h3 { (Text(&task.id())) }
                p {
                    (first_try_rate(task)) " right first time: " (task.first_try) " of the " (task.tried) " who tried. "
                    @if task.done == task.tried { "All got it in the end." }
                    @else { (task.tried - task.done) " never got it." }
                }
                (question(task))
                (misses(task, FEW))
            }
        }
    }
}

fn question(task: &TaskResults) -> Markup {
    let (instance, sample) = (&task.task.sample, &task.sample);
    html! {
        div.posed {
            (prose::paragraph(&instance.ask, Medium::Screen))
            @if !sample.material.is_empty() { pre.material tabindex="0" { (lines(&sample.material)) } }
            @if !instance.options.is_empty() {
                ol type="a" { @for option in instance.options.iter() { li { (prose::sentence(&option.text)) } } }
            }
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

fn written_answers(task: &TaskResults) -> Markup {
    let list = |answers: &[StudentText]| {
        html! { dl { @for answer in answers { dt { (Text(&answer.student)) } dd { (Text(&answer.text)) } } } }
    };
    html! {
        @if !task.written.is_empty() { (list(&task.written)) }
        @for (wording, answers) in &task.written_to_others {
            h4 { "Not counted: in answer to another wording" }
            p { (Text(wording)) }
            (list(answers))
        }
    }
}

fn code_groups(task: &TaskResults) -> Markup {
    html! {
        @for CodeGroup { outcome, programs } in &task.code {
            details open[matches!(outcome, CodeOutcome::Mistake(_))] {
                summary {
                    b { (counted(programs.len(), "student")) } ": "
                    @match outcome {
                        CodeOutcome::Mistake(name) => (Text(name)),
                        CodeOutcome::UnnamedMistake => "wrong in other ways",
                        CodeOutcome::Right => "right",
                    }
                }
                dl {
                    @for (code, students) in authors_by_code(programs) {
                        dt { (Text(&students.join("; "))) }
                        dd { pre { (lines(code)) } }
                    }
                }
            }
        }
    }
}

/// Students who wrote the very same code are listed together.
fn authors_by_code(programs: &[StudentText]) -> Vec<(&str, Vec<&str>)> {
    let mut alike: Vec<(&str, Vec<&str>)> = Vec::new();
    for StudentText { student, text } in programs {
        match alike.iter_mut().find(|(code, _)| code == text) {
            Some((_, students)) => students.push(student),
            None => alike.push((text, vec![student])),
        }
    }
    alike
}

/// For a `pre`, in which line breaks and tabs are not spelled out.
fn lines(text: &str) -> Markup {
    html! { @for line in text.lines() { (Text(&line.replace('\t', "    "))) "\n" } }
}
