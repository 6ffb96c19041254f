//! Runs the examples in the README and `docs/`. `UPDATE_DOCS=1 cargo test` rewrites those that are out of date.
//!
//! A `console` block is typed into a fresh terminal, or into `sh` where its lines begin with `$`. In it, `...`
//! stands for any lines. A block marked `file=NAME` is saved under that name for the blocks after it.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::python::has_python;
use crate::support::{HANOI, Lab, finish, in_project};

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([in_project("README.md")])
}

/// Each fenced block's label and text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let events: Vec<Event> = Parser::new(page).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), Event::Text(text)] => {
            Some((label.to_string(), text.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn at_the_prompt(lab: &Lab, example: &str) -> String {
    let mut pty = lab.terminal_with(&["--seed", "1"], (80, 500), &[("NO_COLOR", "1")]);
    let greeting = pty.screen().lines().count() - 1;
    let mut lines = example.lines();
    while let Some(line) = lines.next() {
        if line.ends_with("hanoi>") {
            // A function is shown under its prompt, down to the empty line that finishes it.
            let code = lines.by_ref().take_while(|line| !line.is_empty());
            let replies = pty.screen().matches("Defined").count();
            pty.press(&String::from_iter(code.chain([""]).flat_map(|line| [line, "\r"])));
            // The prompt is drawn again on the way, so it alone does not show that the function is finished.
            pty.wait_until(|pty| pty.screen().matches("Defined").count() > replies).wait_for_prompt();
        } else if let Some((_, typed)) = line.split_once("hanoi> ").or_else(|| line.split_once("...> ")) {
            pty.enter(typed);
        } else if line.ends_with("...>") {
            pty.enter("");
        }
    }
    let screen = pty.screen();
    let lines: Vec<&str> = screen.lines().collect();
    lines[greeting..lines.len() - 1].iter().map(|line| format!("{line}\n")).collect()
}

fn in_sh(lab: &Lab, example: &str) -> String {
    let folder = Path::new(HANOI).parent().unwrap().display();
    let run = |typed: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("exec 2>&1; {typed}")]).current_dir(lab.path(""));
        command.envs(lab.variables()).env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        format!("$ {typed}\n{}", finish(command, "").out)
    };
    example.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
}

fn needs_python(page: &Path, example: &str) -> bool {
    page.ends_with("python.md")
        || ["graph explore", "python3", "--allow-python", "hanoi>\n"]
            .iter()
            .any(|sign| example.contains(sign))
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        ([line, rest @ ..], [same, others @ ..]) => {
            line.trim_end() == same.trim_end() && matches(rest, others)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    for path in pages() {
        let (lab, page) = (Lab::new(), fs::read_to_string(&path).unwrap());
        for (label, example) in blocks(&page) {
            if let Some((_, name)) = label.split_once("file=") {
                lab.write(name, &example);
            } else if label == "console" && (!needs_python(&path, &example) || has_python()) {
                let actual = if example.starts_with("$ ") {
                    in_sh(&lab, &example)
                } else {
                    at_the_prompt(&lab, &example)
                };
                if !matches(&example.lines().collect::<Vec<_>>(), &actual.lines().collect::<Vec<_>>()) {
                    assert!(
                        std::env::var_os("UPDATE_DOCS").is_some(),
                        "{}:\n{example}\nprints:\n{actual}",
                        path.display()
                    );
                    let fenced = |text| format!("console\n{text}```");
                    let updated =
                        fs::read_to_string(&path).unwrap().replacen(&fenced(&example), &fenced(&actual), 1);
                    fs::write(&path, updated).unwrap();
                }
            }
        }
    }
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |(event, span): (Event, Range<usize>)| {
        let Event::Start(Tag::Heading { .. }) = event else { return None };
        let title = page[span].trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        Some(title.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), ""))
    };
    Parser::new(page).into_offset_iter().filter_map(anchor).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_path_buf() } else { page.parent().unwrap().join(file) };
    let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|found| found == anchor);
    file.contains("://") || (target.exists() && (anchor.is_empty() || has_anchor()))
}

#[test]
fn every_link_leads_to_its_file_and_heading() {
    let mut broken = Vec::new();
    for path in pages().chain(["CHANGELOG.md", "tools/word_graph/README.md"].map(in_project)) {
        for event in Parser::new(&fs::read_to_string(&path).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !leads_somewhere(&path, &dest_url)
            {
                broken.push(format!("{}: {dest_url}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
