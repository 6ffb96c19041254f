//! What the shell shows, pinned whole. `INSTA_UPDATE=always cargo test` takes a change that is meant.

use std::collections::BTreeSet;

use crate::notebook::Cells;
use crate::support::{Lab, Run};

fn help_examples() -> Vec<String> {
    let help = Lab::new().last("help");
    let examples = help["commands"].as_array().unwrap().iter().flat_map(|entry| entry["examples"].as_array());
    let examples = examples.flatten().map(|example| example.as_str().unwrap().to_string());
    // Python words its own results, and the course has tests of its own.
    let needs_more = ["def ", "call ", "python", "learn", "practice", "help", "words.txt", "script.hanoi"];
    let mut seen = BTreeSet::new();
    examples
        .filter(|example| {
            !needs_more.iter().any(|word| example.contains(word)) && seen.insert(example.clone())
        })
        .collect()
}

/// Each example runs in a fresh shell.
fn transcript(
    examples: impl IntoIterator<Item = String>,
    flags: &[&str],
    shown: impl Fn(Run) -> String,
) -> String {
    let section = |example| {
        let run = Lab::new().pipe(&[&["--seed", "1"], flags].concat(), format!("{example}\n"));
        format!("hanoi> {example}\n{}\n", shown(run))
    };
    examples.into_iter().map(section).collect()
}

/// One tag to a line, without the style sheet or what is inside pictures. `pictures.rs` tests those.
fn outline(html: &str) -> String {
    let (before, rest) = html.split_once("<style>").unwrap_or((html, "</style>"));
    let laid_out = format!("{before}{}", rest.split_once("</style>").unwrap().1).replace("><", ">\n<");
    let mut is_picture = false;
    let outside_pictures = laid_out.lines().filter(|line| {
        is_picture = (is_picture || line.starts_with("<svg")) && !line.starts_with("</svg");
        !is_picture
    });
    outside_pictures.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_help_examples_as_text() {
    insta::assert_snapshot!(transcript(help_examples(), &[], |run| run.out + &run.err));
}

/// Replies that no example in `help` reaches, most of them to a student who has gone wrong.
#[test]
fn further_replies_as_text() {
    let lines = [
        "quiz solve; answer 0 1",
        "new 1; move 0 1; move 1 2; keep; new 2; use 1 0 1; move 0 2; use 1 1 2",
        "try helper(m-1, a, b), move(a, b), helper(m-1, c, b)",
        "define S(n) = sum of k for k = 1 to n; guess n^2 - n + 1",
        "trace bfs A D; finish",
        "quiz bfs B H; answer B; answer C A D",
        "graph hanoi 8; diameter",
        "graph maze 7 13; race S E",
        "draw graph",
    ];
    insta::assert_snapshot!(transcript(lines.map(String::from), &[], |run| run.out + &run.err));
}

/// Scripts depend on these.
#[test]
fn the_json_keys_of_the_help_examples() {
    let keys_of_last_reply = |run: Run| {
        let last = run.lines().pop().unwrap_or_default();
        let keys = last.as_object().into_iter().flat_map(|reply| reply.keys().cloned());
        keys.collect::<Vec<_>>().join(" ") + "\n"
    };
    insta::assert_snapshot!(transcript(help_examples(), &["--json"], keys_of_last_reply));
}

#[test]
fn a_cell_as_html() {
    let cell = "new 2; move 0 1; graph {'A': ['B'], 'B': []}; layers A; prove 2^n > n; move 5 5";
    let lab = Lab::new();
    insta::assert_snapshot!(outline(&Cells::open(&lab).html(cell)));
}

#[test]
fn a_lesson_played_through() {
    insta::assert_snapshot!(Lab::with_sample_lesson().run(&["run", "sample.md"]).succeeded().out);
}

#[test]
fn a_lesson_on_paper() {
    let lab = Lab::with_sample_lesson();
    lab.run(&["handout", "sample.md", "--answers", "-o", "key.html"]).succeeded();
    insta::assert_snapshot!(outline(&lab.read("key.html")));
}
