use super::book::{Gradebook, Receipt, Student, StudentText, TaskMark, TaskResults};
use super::{csv, report};
use crate::base::Kind;
use crate::course::examiner::Review;
use crate::formats::status::Status;
use crate::formats::time::Zone;
use crate::lesson::Lesson;

const UTC: Zone = Zone(None);
const HOSTILE: &str = "=<script>\u{1b}\"";

/// A choice that ten students handed in and tried.
fn task(id: &str, done: usize, first_try: usize) -> TaskResults {
    let text = format!(
        "```task\nid: {id}\nask: Which?\noption: The largest.\noption: The smallest.\ngoal: choice b\nsolution: auto\n```\n"
    );
    let lesson = Lesson::parse(&text, "week.md").unwrap();
    TaskResults {
        students: 10,
        tried: 10,
        done,
        first_try,
        ..TaskResults::new(&lesson, lesson.tasks().next().unwrap().1)
    }
}

fn tally(counts: &[(&str, usize)]) -> Vec<(String, usize)> {
    counts.iter().map(|(text, times)| (text.to_string(), *times)).collect()
}

fn book(tasks: Vec<TaskResults>) -> Gradebook {
    Gradebook { titles: vec!["Week".into()], tasks, ..Gradebook::default() }
}

fn essay(text: &str) -> TaskResults {
    let written = (0..10).map(|_| StudentText { student: text.into(), text: text.into() }).collect();
    let lesson = Lesson::parse("```task\nid: essay\nask: Why?\ngoal: text\n```\n", "week.md").unwrap();
    let own = lesson.tasks().next().unwrap().1.clone();
    TaskResults { task: own, written, only_written: 10, ..task("essay", 0, 0) }
}

/// Of two tasks, they have answered the second. It is their name and their file's too.
fn essayist(text: &str) -> Student {
    Student {
        name: text.into(),
        receipts: vec![Receipt { file: text.into(), time: None, score: Default::default() }],
        marks: vec![
            TaskMark::UNTOUCHED,
            TaskMark { status: Status::Written, attempts: 1, ..TaskMark::UNTOUCHED },
        ],
        reviews: vec![Review::default(), Review { written: Some(text.into()), ..Review::default() }],
        ..Student::default()
    }
}

#[test]
fn reteaching_starts_where_most_stumbled() {
    let unreached = TaskResults { tried: 1, ..task("unreached", 0, 0) };
    let stray = TaskResults { is_stray: true, ..task("stray", 0, 0) };
    let book = book(vec![
        task("easy", 10, 10),
        unreached,
        task("hard", 10, 2),
        task("harder", 5, 2),
        stray,
        // Nobody wrote anything, and so there is nothing to show a class.
        TaskResults { written: Vec::new(), ..essay("") },
        essay("Hm."),
    ]);
    let ids: Vec<String> = book.to_reteach().iter().map(|task| task.id()).collect();
    assert_eq!(ids, ["week/harder", "week/hard", "week/unreached"]);
    assert!(!format!("{:?}", book.most_missed()).contains("essay"));
}

#[test]
fn the_report_leads_with_rates_mistakes_and_the_options_chosen() {
    let (wrong, mistakes) = (tally(&[("a", 6)]), tally(&[("Counts `m` twice", 7), ("Forgets the base", 2)]));
    let mut book = book(vec![TaskResults { wrong, mistakes, ..task("hard", 9, 2) }, essay("It halves.")]);
    book.students.push(essayist("It halves."));
    let page = report::page(&book, UTC);
    let mut rest = page.as_str();
    for expected in [
        "What to reteach",
        "20%</b> right first time: 2 of the 10 who tried",
        "<li>The largest.</li>",
        "7 students</b> <span>Counts <code>m</code> twice",
        "2 students</b> <span>Forgets the base",
        "6 students</b> <span><code>a</code>",
        "<h2>Students",
        "<h2>Tasks",
        "<dd>It halves.</dd>",
    ] {
        rest = rest.split_once(expected).expect(expected).1;
    }
}

#[test]
fn a_shared_mistake_stands_in_for_answers_that_all_differ() {
    let varied = |wrong| TaskResults { wrong, mistakes: tally(&[("One too many", 5)]), ..task("t", 5, 5) };
    let csv = csv::by_task(&book(vec![varied(tally(&[("8", 1), ("16", 1)])), varied(tally(&[("8", 2)]))]));
    assert!(csv.ends_with("\nweek,t,10,5,5,One too many,5\nweek,t,10,5,5,8,2\n"), "{csv}");
}

#[test]
fn what_students_wrote_stays_text() {
    let hostile = || tally(&[(HOSTILE, 2)]);
    let mut book =
        book(vec![TaskResults { wrong: hostile(), mistakes: hostile(), ..task("t", 0, 0) }, essay(HOSTILE)]);
    book.students.push(essayist(HOSTILE));
    (book.titles, book.warnings) = (vec![HOSTILE.into()], vec![HOSTILE.into()]);
    book.errors.push(Kind::BadFile.error(HOSTILE));

    let page = report::page(&book, UTC);
    assert!(!page.contains("<script") && !page.contains('\u{1b}'));
    roxmltree::Document::parse(&page[page.find("<main>").unwrap()..page.find("</body>").unwrap()]).unwrap();
    let cell = r#""'=<script>\u{1b}""""#;
    assert!(csv::by_student(&book, UTC).ends_with(&format!("\n{cell},0,2,0,,,{cell},0,0\n")));
    assert!(csv::by_task(&book).contains(&format!(",{cell},2\n")));
}
