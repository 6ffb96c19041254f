//! The protocol as the page uses it, and the TypeScript that is made from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::PageWorker;
use super::protocol::{PageRequest, PageResponse};
use crate::engine::WordGraph;

/// Each type that is reached, by its name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a file of its own.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.found.insert(name.clone(), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_types_are_those_in_rust() {
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    declarations.visit::<PageRequest>();
    declarations.visit::<PageResponse>();
    declarations.visit::<crate::grading::page_view::GradingView>();
    let mut generated = String::from(
        "// Generated from `src/front/page/protocol.rs` by `UPDATE_DOCS=1 cargo test`. Do not edit it.\n",
    );
    for line in declarations.found.values().flat_map(|text| text.lines()) {
        generated += &format!("{}\n", line.trim_end().replace(" } | { ", " }\n  | { "));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/src/engine/protocol.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "run `UPDATE_DOCS=1 cargo test`");
}

pub struct TestPage {
    worker: PageWorker,
    /// Those of the last response.
    attached: Vec<Vec<u8>>,
}

impl TestPage {
    pub fn new() -> TestPage {
        let mut page = TestPage { worker: PageWorker::new(None, Rc::new(|_| ())), attached: Vec::new() };
        page.open(true, &[]);
        page
    }

    pub fn open(&mut self, is_staged: bool, files: &[(&str, &str)]) -> Value {
        let names: Vec<Value> =
            files.iter().enumerate().map(|(index, (name, _))| json!([name, {"attachment": index}])).collect();
        let setup = json!({
            "files": names, "student": null, "entropy": 1, "is_staged": is_staged,
            "has_python": true, "runs_handed_in_code": false,
        });
        self.send_with("open", setup, files.iter().map(|(_, text)| text.as_bytes().to_vec()).collect())
    }

    /// The page's types rest on a response having its request's key.
    pub fn send_with(&mut self, key: &str, argument: Value, attached: Vec<Vec<u8>>) -> Value {
        let response;
        (response, self.attached) =
            self.worker.respond(json!({key: argument}).to_string().as_bytes(), attached).unwrap();
        serde_json::from_str::<Value>(&response).unwrap().get(key).unwrap().clone()
    }

    pub fn send(&mut self, key: &str, argument: Value) -> Value {
        self.send_with(key, argument, Vec::new())
    }

    pub fn enter(&mut self, line: &str) -> Value {
        self.send("work", json!({"line": line}))
    }

    pub fn bytes(&self, attachment: &Value) -> Vec<u8> {
        self.attached[attachment["attachment"].as_u64().unwrap() as usize].clone()
    }
}

#[test]
fn each_question_gets_its_own_answer() {
    let mut page = TestPage::new();
    assert_eq!(page.enter("graph {'A': ['B', 'C'], 'B': ['A'], 'C': ['A']}")["outcome"], "done");
    for (key, argument, answer) in [
        (
            "complete",
            json!("echo é; solv"),
            json!({"kept": "echo é; ", "words": ["solve"], "with_files": false}),
        ),
        ("lines_of", json!("new 2\nshow\n"), json!(["new 2", "show"])),
        ("split_harmless", json!("show; save a"), json!(["show", "save a"])),
        ("quote", json!(["a", "a b"]), json!(["a", "\"a b\""])),
        ("show_pane", json!("graph"), json!(null)),
        ("versions", json!(null), json!({"is_code": true, "answer": null, "earlier": []})),
        ("kind_of", json!("a.hanoi"), json!("script")),
        ("file", json!("missing"), json!(null)),
        ("doubt_about", json!("missing"), json!(null)),
        ("stop_animation", json!(0), json!(null)),
        ("abandon", json!(null), json!(null)),
    ] {
        assert_eq!(page.send(key, argument), answer, "{key}");
    }
    assert!(page.send("lesson_text", json!("game"))["text"].as_str().unwrap().contains("id: game"));
    assert!(page.send("lesson_text", json!("missing.md"))["problem"].is_string());
    assert!(page.send_with("merge_progress", json!({"attachment": 0}), vec![b"{".into()]).is_string());
    assert_eq!(page.send("view", json!(null))["prompt"]["awaits"], json!(null));
}

#[test]
fn the_page_is_told_only_of_the_files_that_the_engine_wrote() {
    let mut page = TestPage::new();
    page.send_with("put_file", json!(["g.csv", {"attachment": 0}]), vec![b"A,B".into()]);
    let reply = page.enter("graph load g.csv; draw graph g.svg");
    let [changed] = &reply["changed"].as_array().unwrap()[..] else { panic!("{reply}") };
    assert_eq!(changed[0], "g.svg");
    assert!(String::from_utf8(page.bytes(&changed[1])).unwrap().contains("<svg"));
    assert_eq!(page.enter("show")["changed"], json!([]));
    let file = page.send("file", json!("g.csv"));
    assert_eq!(page.bytes(&file), b"A,B");
}

#[test]
fn a_checkpoint_opens_in_another_worker_and_a_graph_is_sent_once() {
    let mut page = TestPage::new();
    page.enter("graph {'A': ['B'], 'B': ['A']}");
    let exported = page.send("export", json!([]));
    let key = &exported["graphs"][0][0];
    let attached = vec![page.bytes(&exported["state"]), page.bytes(&exported["graphs"][0][1])];
    assert_eq!(page.send("export", json!([key]))["graphs"], json!([[key, null]]));

    let mut other = TestPage::new();
    let work = json!({"checkpoint": [{"attachment": 0}, [[key, {"attachment": 1}]]]});
    assert_eq!(other.send_with("work", work, attached)["outcome"], "done");
    assert_eq!(other.send("complete", json!("path "))["words"], json!(["A", "B"]));
}

#[test]
fn the_word_graph_is_asked_for_until_it_comes_and_then_outlasts_the_shell() {
    let mut page = TestPage::new();
    assert_eq!(page.enter("path cat dog")["outcome"], "waiting");
    let refused = page.send("work", json!({"refusal": "It cannot be reached."}));
    assert_eq!([&refused["outcome"], &refused["error"]], ["failed", "It cannot be reached."]);

    assert_eq!(page.enter("path cat dog")["outcome"], "waiting");
    let packed = WordGraph::embedded().pack().unwrap();
    let reply = page.send_with("work", json!({"words": {"attachment": 0}}), vec![packed]);
    assert!(reply["html"].as_str().unwrap().contains("dog"), "{reply}");
    page.open(false, &[]);
    assert_eq!(page.enter("path cat dog")["outcome"], "done");
}

#[test]
fn a_slide_is_kept_apart_from_the_reply_and_an_endless_reply_is_cut() {
    let mut page = TestPage::new();
    page.open(true, &[("l.md", "# Title\n\nSome prose.")]);
    let reply = page.send("work", json!({"job": {"job": "present", "lesson": "l.md"}}));
    let [html, lesson] = ["html", "lesson_html"].map(|key| reply[key].as_str().unwrap());
    assert!(html.is_empty() && lesson.contains("Some prose."), "{reply}");
    assert_eq!(reply["is_cut"], false);
    assert_eq!(page.enter("for n in 1 to 2000: echo n")["is_cut"], true);
}

#[test]
fn a_check_gives_each_problem_its_line() {
    let lesson = "---\nid: game\ncolour: red\n---\n\n```hanoi\nshow\nmove 1 2\n```\n";
    let mut page = TestPage::new();
    page.open(false, &[("a: b.md", lesson)]);
    let job = json!({"job": "check", "lessons": ["a: b.md"], "strict": false, "update": false});
    let reply = page.send("work", json!({"job": job}));
    let problems = reply["problems"].as_array().unwrap();
    let expected =
        [(false, None, "A built-in lesson"), (false, Some(3), "The front matter"), (true, Some(8), "Peg 1")];
    assert_eq!(problems.len(), expected.len(), "{reply}");
    for (problem, (is_error, line, opening)) in problems.iter().zip(expected) {
        let found = json!([problem["is_error"], problem["place"], problem["line"]]);
        assert_eq!(found, json!([is_error, "a: b.md", line]));
        assert!(problem["message"].as_str().unwrap().starts_with(opening), "{problem}");
    }
}

#[test]
fn a_problem_has_a_remedy_only_if_that_would_mend_it() {
    let task = "```task\nid: t\nask: Go.\ngoal: function f\ncase: f(2)\n```\n\n```python solution\ndef f(n): return n\n```\n";
    for (lesson, remedy) in [
        ("```hanoi\necho new\n```\n\n```output\nold\n```\n", json!("rewrite_outputs")),
        (task, json!("fill_cases")),
        ("---\ncolour: red\n---\n", json!(null)),
    ] {
        let mut page = TestPage::new();
        page.open(false, &[("l.md", lesson)]);
        let job = json!({"job": "check", "lessons": ["l.md"], "strict": false, "update": false});
        let reply = page.send("work", json!({"job": job}));
        assert_eq!(reply["problems"][0].get("remedy"), Some(&remedy), "{reply}");
    }
}

#[test]
fn grading_sends_the_body_of_the_report_that_it_writes() {
    let mut page = TestPage::new();
    page.open(false, &[("ann.json", include_str!("../../../tests/fixtures/stored/handin-1.json"))]);
    let job = json!({
        "job": "gradebook", "lessons": ["game"], "paths": ["ann.json", "lost.json"], "output": "r.html", "page": {"are_lessons_chosen": true, "is_roster_chosen": false, "written_lessons": [], "marks": [], "same": []},
    });
    let reply = page.send("work", json!({"job": job}));
    let view: Value = serde_json::from_str(reply["data"].as_str().unwrap()).unwrap();
    let (body, report) = (view["report_html"].as_str().unwrap(), page.bytes(&reply["changed"][0][1]));
    assert!(body.starts_with("<div class=\"report\">") && String::from_utf8(report).unwrap().contains(body));
    let last = reply["problems"].as_array().unwrap().last().unwrap();
    assert_eq!(json!([last["is_error"], last["place"]]), json!([true, "lost.json"]));
}

#[test]
fn a_path_that_cannot_be_drawn_is_built_from_each_nodes_neighbours() {
    let mut page = TestPage::new();
    let task = "```task\nid: t\nask: Well?\nsetup: graph hanoi 8\ngoal: path \"0-7 - -\" \"- - 0-7\"\nsolution: auto\n```";
    page.open(true, &[("l.md", task)]);
    page.enter("learn l.md");
    let pane = &page.send("view", json!(null))["stage"]["pane"];
    assert_eq!([&pane["kind"], &pane["figure"]], [&json!("route"), &json!(null)]);
    assert_eq!(page.send("neighbours", pane["start"].clone()), json!(["1234567 0 -", "1234567 - 0"]));
}

#[test]
fn a_link_runs_only_as_far_as_it_looks_or_plays() {
    let mut page = TestPage::new();
    for (harmless, rest) in [
        ("new 2; 0 1; draw board; path cat dog", ""),
        ("try move(a, b); move(b, c)", "keep"),
        ("show", "draw board a.svg; show"),
        ("", "for n in 1 to 2: save a.json"),
        ("", "learn game"),
        ("", "graph load a.csv"),
    ] {
        let line = [harmless, rest].join("; ");
        assert_eq!(
            page.send("split_harmless", json!(line.trim_start_matches("; "))),
            json!([harmless, rest])
        );
    }
    page.enter("learn game");
    assert_eq!(page.send("split_harmless", json!("move 0 1")), json!(["", "move 0 1"]));
}

#[test]
fn the_lesson_in_a_folder_is_the_one_with_tasks_and_the_authors_own_comes_first() {
    let copy = include_str!("../../../tests/fixtures/stored/copy-1.md");
    let own = "```task\nid: t\nask: Why?\ngoal: text\n```\n";
    let mut page = TestPage::new();
    page.open(
        true,
        &[("g/README.md", "# Read me"), ("g/copy.md", copy), ("g/own.md", own), ("g/a.txt", "A B")],
    );
    let names = ["g/a.txt", "g/README.md", "g/copy.md", "g/own.md"];
    let chosen = [1, 2, 3, 4].map(|count| page.send("lesson_among", json!(names[..count])));
    assert_eq!(json!(chosen), json!([null, "g/README.md", "g/copy.md", "g/own.md"]));
}

#[test]
fn a_file_is_known_by_what_it_holds() {
    let hand_in = include_str!("../../../tests/fixtures/stored/handin-1.json");
    let save = include_str!("../../../tests/fixtures/stored/save-1.json");
    let mut page = TestPage::new();
    page.open(true, &[("a", hand_in), ("b", &hand_in[..99]), ("c", save), ("d", "{}")]);
    let kinds = ["a", "b", "c", "d", "e.md", "f.hanoi"].map(|file| page.send("kind_of", json!(file)));
    assert_eq!(kinds, ["hand_in", "hand_in", "save", "other", "lesson", "script"]);
}
