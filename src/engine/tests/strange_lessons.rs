//! A lesson may come from anyone.

use super::{enter, host, options};
use crate::engine::Engine;
use crate::render::html::InView;
use crate::render::{Audience, Transcript};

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
