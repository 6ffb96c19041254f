//! HTML, links and files.

use super::{enter, host, options};
use crate::engine::{Engine, FileKind};
use crate::render::html::InView;
use crate::render::{Audience, Transcript};

#[test]
fn a_link_runs_only_as_far_as_it_looks_or_plays() {
    let mut engine = Engine::new(host(&[]), options(false));
    for (harmless, rest) in [
        ("new 2; 0 1; draw board; path cat dog", ""),
        ("try move(a, b); move(b, c)", "keep"),
        ("show", "draw board a.svg; show"),
        ("", "for n in 1 to 2: save a.json"),
        ("", "learn game"),
        ("", "graph load a.csv"),
    ] {
        let line = [harmless, rest].join("; ");
        assert_eq!(engine.split_harmless(line.trim_start_matches("; ")), (harmless, rest));
    }
    enter(&mut engine, "learn game");
    assert_eq!(engine.split_harmless("move 0 1"), ("", "move 0 1"));
}

#[test]
fn a_file_is_known_by_what_it_holds() {
    let hand_in = include_str!("../../../tests/fixtures/stored/handin-1.json");
    let save = include_str!("../../../tests/fixtures/stored/save-1.json");
    let engine =
        Engine::new(host(&[("a", hand_in), ("b", &hand_in[..99]), ("c", save), ("d", "{}")]), options(false));
    let kinds = ["a", "b", "c", "d", "e.md"].map(|file| engine.kind_of(file));
    assert_eq!(
        kinds,
        [FileKind::HandIn, FileKind::HandIn, FileKind::Save, FileKind::Other, FileKind::Lesson]
    );
}

#[test]
fn whatever_a_lesson_says_stays_text_in_html() {
    let lesson = "# <evil>\n\n<evil onload=x>\n\n[a](javascript:evil) ![b](\"><evil>) <evil>\n\n| <evil> |\n|:-:|\n| a |\n\n\
        ```hanoi keep-going\necho <evil>\n<evil>\ngraph {'\"><evil>': ['b']}; draw graph; bfs b; trace bfs b; tree\n\
        path '\"><evil>' b; draw path; nodes all; style words; graph\n```\n\n\
        ```task\nid: <evil>\nask: <evil>\noption: <evil>\ngoal: choice a\nsolution: auto\n```";
    let mut engine = Engine::new(host(&[("l.md", lesson)]), options(false));
    let mut transcript = Transcript::new(Audience::Typist);
    let _ = engine.enter("learn l.md; tasks", &mut transcript);
    let mut html: String =
        transcript.blocks.iter().map(|block| engine.html(block, InView::default()).into_string()).collect();
    let stage = serde_json::to_value(engine.stage()).unwrap();
    html += &format!("{}{}", stage["task"]["ask"], stage["question"]["options"]);
    assert!(html.matches("&lt;evil&gt;").count() > 15, "{html}");
    assert!(!html.contains("<evil") && !html.contains("href") && !html.contains("style="), "{html}");
}

#[test]
fn a_confined_lesson_reads_nothing_outside_its_folder() {
    let lesson = "```hanoi\ngraph load own.csv\n```\n\n```hanoi\ngraph load ../marks.csv\n```";
    let files = [("week/one.md", lesson), ("week/own.csv", "A,B"), ("marks.csv", "Ann,Ben")];
    let output = enter(&mut Engine::new(host(&files), options(false)), "learn week/one.md");
    let said = output.results + &output.complaints;
    assert!(said.contains("2 nodes") && said.contains("its own folder") && !said.contains("Ann"), "{said}");
}
