//! The gradebook as one web page, which runs no scripts and fetches nothing. It leads with what to teach again.

use super::book::{CodeGroup, CodeOutcome, Gradebook, Tally, TaskResults, Written};
use super::pieces::{each, rate, when};
use super::tables;
use crate::base::text::{counted, listed};
use crate::formats::time::Zone;
use crate::lesson::Choice;
use crate::render::escape::escaped;
use crate::render::html::prose::{self, Medium};

/// How every report begins. The policy makes the browser refuse scripts and requests, as a second guard.
const OPENING: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="generator" content="hanoi grade"/>
"#;
const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
"#;
/// The site shows `.report` with the second sheet, in colours of its own.
const STYLE: &str = concat!(include_str!("page.css"), include_str!("report.css"));

/// How many wrong answers or mistakes are listed for a task to reteach, and for a task in the full list.
const FEW: usize = 3;
const MANY: usize = 12;

/// Whether a file holds a report.
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

pub fn page(book: &Gradebook, zone: Zone) -> String {
    let title = escaped(&match book.titles.len() {
        1..=2 => format!("Grades: {}", listed(&book.titles, "and")),
        lessons => format!("Grades: {}", counted(lessons, "lesson")),
    });
    let parts = [
        overview(book, zone),
        section("What to reteach", &reteaching(book)),
        section("Notes", &notes(book)),
        section("Students", &tables::students(book, zone)),
        section("Tasks", &tables::tasks(book)),
        section("Wrong answers and mistakes", &each(&book.tasks, all_misses)),
        section("Written answers", &each(&book.tasks, written_answers)),
        section(
            "Code, by mistake",
            &each(&book.tasks, |task| about_task(task, &each(&task.code, code_group))),
        ),
    ]
    .concat();
    format!(
        "{OPENING}{HEAD}<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <main>\n<div class=\"report\">\n<h1>{title}</h1>\n{parts}</div>\n</main>\n</body>\n</html>\n"
    )
}

/// Nothing, if it would be empty.
fn section(heading: &str, html: &str) -> String {
    if html.is_empty() { String::new() } else { format!("<section>\n<h2>{heading}</h2>\n{html}</section>\n") }
}

fn overview(book: &Gradebook, zone: Zone) -> String {
    let handed_in = || book.students.iter().filter(|student| !student.receipts.is_empty());
    let count = |lateness| handed_in().filter(|student| book.is_late(student) == lateness).count();
    let (present, late, untimed) = (handed_in().count(), count(Some(true)), count(None));
    let mut text = match book.students.len() {
        all if all == present => format!("{} handed in", counted(all, "student")),
        all => format!("{present} of {} handed in", counted(all, "student")),
    };
    text += &format!(" work on {}.", counted(book.tasks.len(), "task"));
    if let Some(due) = book.due {
        text +=
            &format!(" It was due by {}, and by the students' own clocks {late} came late.", when(due, zone));
        if untimed > 0 {
            text += &format!(" For {untimed}, there is no time to go by.");
        }
    }
    if !book.errors.is_empty() {
        text += &format!(
            " <strong>{} could not be graded:</strong> see the notes.",
            counted(book.errors.len(), "file")
        );
    }
    format!("<p>{text}</p>\n")
}

fn reteaching(book: &Gradebook) -> String {
    let card = |task: &TaskResults| {
        let (first_try, tried) = (task.first_try, task.tried);
        let ending = match tried - task.done {
            0 => "All got it in the end.".to_string(),
            unfinished => format!("{unfinished} never got it."),
        };
        format!(
            "<article>\n<h3>{}</h3>\n<p>{} right first time: {first_try} of the {tried} who tried. {ending}</p>\n{}{}</article>\n",
            escaped(&task.id()),
            rate(task),
            question(task),
            misses(task, FEW),
        )
    };
    match book.to_reteach() {
        _ if book.tasks.iter().all(|task| task.tried == 0) => {
            "<p>There is no work on these lessons. The notes may say why.</p>\n".into()
        }
        tasks if tasks.is_empty() => "<p>Nobody went wrong on a task that they tried.</p>\n".into(),
        tasks => each(tasks, card),
    }
}

fn question(task: &TaskResults) -> String {
    let sample = &task.task.sample;
    let mut html = prose::paragraph(&sample.ask, Medium::Screen);
    if !task.sample.material.is_empty() {
        html += &format!(
            "<pre class=\"material\" tabindex=\"0\">{}</pre>\n",
            each(task.sample.material.lines(), |line| escaped(line) + "\n")
        );
    }
    if !sample.options.is_empty() {
        let option = |choice: &Choice| format!("<li>{}</li>\n", prose::sentence(&choice.text));
        html += &format!("<ol type=\"a\">\n{}</ol>\n", each(sample.options.iter(), option));
    }
    if let Some(answer) = &task.sample.answer {
        html += &format!("<p>Right: <code>{}</code></p>\n", escaped(answer));
    }
    if task.sample.varies {
        html += "<p>This task varies, so each student had an instance of their own.</p>\n";
    }
    if task.had_other_text > 0 {
        let students = counted(task.had_other_text, "student");
        html +=
            &format!("<p>{students} had another question here, from another release of the course.</p>\n");
    }
    format!("<div class=\"posed\">{html}</div>\n")
}

fn misses(task: &TaskResults, most: usize) -> String {
    let answers =
        tally("Wrong answers", &task.wrong, most, &|answer| format!("<code>{}</code>", escaped(answer)));
    tally("Mistakes", &task.mistakes, most, &prose::sentence) + &answers
}

fn tally(heading: &str, tally: &Tally, most: usize, to_html: &dyn Fn(&str) -> String) -> String {
    if tally.is_empty() {
        return String::new();
    }
    let item = |(text, times): &(String, usize)| {
        format!("<li><b>{}</b> <span>{}</span></li>\n", counted(times, "student"), to_html(text))
    };
    let mut items = each(tally.iter().take(most), item);
    if tally.len() > most {
        items += &format!("<li class=\"faint\">and {} more</li>\n", tally.len() - most);
    }
    format!("<h4>{heading}</h4>\n<ul class=\"misses\">\n{items}</ul>\n")
}

fn notes(book: &Gradebook) -> String {
    let errors = each(&book.errors, |error| {
        format!("<li class=\"fault\">{}</li>\n", prose::sentence(&error.to_string()))
    });
    let items = errors + &each(&book.warnings, |text| format!("<li>{}</li>\n", prose::sentence(text)));
    if items.is_empty() { items } else { format!("<ul class=\"notes\">\n{items}</ul>\n") }
}

fn all_misses(task: &TaskResults) -> String {
    about_task(task, &misses(task, MANY))
}

fn written_answers(task: &TaskResults) -> String {
    let answer = |Written { student, text }: &Written| {
        format!("<dt>{}</dt><dd>{}</dd>\n", escaped(student), escaped(text))
    };
    let list = |answers: &[Written]| format!("<dl>\n{}</dl>\n", each(answers, answer));
    let own = if task.written.is_empty() { String::new() } else { list(&task.written) };
    let others = each(&task.written_to_others, |(wording, answers)| {
        format!(
            "<h4>Not counted: in answer to another wording</h4>\n<p>{}</p>\n{}",
            escaped(wording),
            list(answers)
        )
    });
    about_task(task, &(own + &others))
}

/// Students who wrote the very same code are listed together.
fn code_group(CodeGroup { outcome, programs }: &CodeGroup) -> String {
    let mut alike: Vec<(&str, Vec<&str>)> = Vec::new();
    for Written { student, text } in programs {
        match alike.iter_mut().find(|(code, _)| code == text) {
            Some((_, students)) => students.push(student),
            None => alike.push((text, vec![student])),
        }
    }
    let listing = each(&alike, |(code, students)| {
        let lines = each(code.lines(), |line| escaped(&line.replace('\t', "    ")) + "\n");
        format!("<dt>{}</dt><dd><pre>{lines}</pre></dd>\n", escaped(&students.join("; ")))
    });
    let (heading, openness) = match outcome {
        CodeOutcome::Mistake(name) => (escaped(name), " open=\"open\""),
        CodeOutcome::UnnamedMistake => ("wrong in other ways".into(), ""),
        CodeOutcome::Right => ("right".into(), ""),
    };
    let students = counted(programs.len(), "student");
    format!(
        "<details{openness}><summary><b>{students}</b>: {heading}</summary>\n<dl>\n{listing}</dl></details>\n"
    )
}

/// Nothing, if there is nothing to say.
fn about_task(task: &TaskResults, html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    format!("<article>\n<h3>{}</h3>\n{}{html}</article>\n", escaped(&task.id()), question(task))
}
