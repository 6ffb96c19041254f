//! What the shell shows, pinned whole. `cargo insta review` takes a change that is meant.

use std::collections::BTreeSet;

use crate::notebook::Cells;
use crate::support::Lab;

fn help_examples(lab: &Lab) -> Vec<String> {
    let help = lab.last("help");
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

fn transcript_of_examples(flags: &[&str]) -> String {
    let shown = |example: &String| {
        let run = Lab::new().pipe(&[&["--seed", "1"], flags].concat(), format!("{example}\n"));
        format!("hanoi> {example}\n{}{}\n", run.out, run.err)
    };
    help_examples(&Lab::new()).iter().map(shown).collect()
}

/// One tag to a line, without the style sheet.
fn laid_out(html: &str) -> String {
    let (before, rest) = html.split_once("<style>").unwrap_or((html, "</style>"));
    format!("{before}{}", rest.split_once("</style>").unwrap().1).replace("><", ">\n<")
}

#[test]
fn the_help_examples_as_text() {
    insta::assert_snapshot!(transcript_of_examples(&[]));
}

#[test]
fn the_help_examples_as_json() {
    insta::assert_snapshot!(transcript_of_examples(&["--json"]));
}

#[test]
fn a_cell_as_html() {
    let cell = "new 2; move 0 1; graph {'A': ['B'], 'B': []}; layers A; prove 2^n > n; move 5 5";
    insta::assert_snapshot!(laid_out(&Cells::open(&Lab::new()).html(cell)));
}

#[test]
fn each_kind_of_picture_as_svg() {
    let pictures = [
        "new 1; step 2; draw tree",
        "graph hanoi 1; draw graph",
        "graph {'A': ['B', 'C'], 'B': ['C']}; draw path A C",
        "graph maze\n#S#\n#.E\nend\ndraw path S E",
    ];
    let drawn = |commands: &&str| {
        let lab = Lab::new();
        lab.pipe(&[], format!("{commands} picture.svg\n")).succeeded();
        laid_out(&lab.read("picture.svg"))
    };
    insta::assert_snapshot!(pictures.iter().map(drawn).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_lesson_played_through() {
    insta::assert_snapshot!(Lab::with_sample_lesson().run(&["run", "sample.md"]).succeeded().out);
}

#[test]
fn a_lesson_on_paper() {
    let lab = Lab::with_sample_lesson();
    lab.run(&["handout", "sample.md", "--answers", "-o", "key.html"]).succeeded();
    let page = laid_out(&lab.read("key.html"));
    let mut is_picture = false;
    let outside_pictures = page.lines().filter(|line| {
        is_picture = (is_picture || line.starts_with("<svg")) && !line.starts_with("</svg");
        !is_picture
    });
    insta::assert_snapshot!(outside_pictures.collect::<Vec<_>>().join("\n"));
}
