//! `hanoi cells`, which a notebook talks to. `python/tests/` has the other side.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Lab, assert_error, assert_has, assert_says};

const LONG_WORK: &str = "graph words; for n in 1 to 100000: diameter";

pub struct Cells {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Cells {
    pub fn open(lab: &Lab) -> Cells {
        let mut child = lab.command(&["cells"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Cells { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn send(&mut self, request: Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{request}").unwrap();
    }

    fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.reply()
    }

    fn run(&mut self, text: &str) -> Value {
        self.ask(json!({"run": text}))
    }

    pub fn html(&mut self, text: &str) -> String {
        self.run(text)["html"].as_str().unwrap().into()
    }
}

impl Drop for Cells {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

fn frame_count(html: &str) -> usize {
    html.matches(r#"<div class="frame""#).count()
}

#[test]
fn a_reply_has_the_json_and_the_text_of_the_command_line() {
    let lab = Lab::new();
    for commands in ["new 2; move 0 1", "path A H", "count 20", "trace bfs A H; step 2"] {
        assert_eq!(Cells::open(&lab).run(commands)["data"], lab.last(commands), "{commands}");
    }
    let reply = Cells::open(&lab).run("move 0 1");
    assert_eq!(reply["text"], lab.text("move 0 1"));
    assert_says(reply["html"].as_str().unwrap(), "<svg");
}

#[test]
fn a_cell_stops_at_its_first_failure_and_the_game_goes_on() {
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    assert_error(&cells.run("move 0 1\n\nmove 0 1\nmove 0 2")["data"]["error"], "illegal_move", "larger");
    assert_eq!(cells.run("quit")["data"], json!({"ok": true}));
    assert_has(&cells.run("show")["data"], json!({"position": "12 0 -"}));
}

#[test]
fn a_line_that_is_no_request_is_answered_with_an_error() {
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    cells.send(json!({"dance": true}));
    assert_error(&cells.reply()["data"]["error"], "syntax", "not a request");
}

#[test]
fn a_stop_falls_only_on_the_requests_before_it() {
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    cells.run("move 0 1");
    cells.send(json!({"id": 7, "run": LONG_WORK}));
    cells.send(json!("stop"));
    cells.send(json!({"id": 8, "run": "show"}));
    let (stopped, next) = (cells.reply(), cells.reply());
    assert_eq!((&stopped["id"], &stopped["data"]["error"]["kind"]), (&json!(7), &json!("interrupted")));
    assert_eq!((&next["id"], &next["data"]["position"]), (&json!(8), &json!("12 0 -")));
}

#[test]
fn work_stops_when_the_input_ends() {
    let run = Lab::new().pipe(&["cells"], json!({"run": LONG_WORK}).to_string()).succeeded();
    assert_eq!(run.lines()[0]["data"]["error"]["kind"], "interrupted");
}

#[test]
fn a_trace_has_a_frame_for_each_event_and_stays_where_it_was() {
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    let html = cells.html("new 2; trace solve; step 2");
    assert_eq!((frame_count(&html), html.matches(r#""frame" hidden"#).count()), (10, 9));
    assert_says(&html, r#"max="9" value="2""#);
    assert_has(&cells.run("stack")["data"], json!({"event": 2, "moves_made": 0}));
    assert_eq!(frame_count(&cells.html("new 2; animate")), 4);
}

#[test]
fn a_search_is_marked_on_its_graph() {
    let html = Cells::open(&Lab::new()).html("trace bfs A H");
    assert_says(&html, "<title>A, waiting, distance 0</title>");
    assert_says(&html, "<title>H, current, distance 4, from ");
}

#[test]
fn a_long_trace_has_a_slider_over_part_of_it() {
    let html = Cells::open(&Lab::new()).html("new 64; trace solve; step to 2^60");
    assert_says(&html, "The slider covers steps 1,152,921,504,606,846,976 to");
    assert!(frame_count(&html) > 1 && html.len() < 5_000_000);
}

#[test]
fn a_quiz_has_no_slider_to_give_its_answers_away() {
    assert_eq!(frame_count(&Cells::open(&Lab::new()).html("quiz bfs A H")), 0);
}

#[test]
fn endless_output_is_cut_and_the_last_result_is_still_given() {
    let reply = Cells::open(&Lab::new()).run("for n in 1 to 3000: echo $n");
    assert_eq!(reply["data"]["text"], "3000");
    assert_says(reply["text"].as_str().unwrap(), "Output past 1,000 lines is hidden.");
}

#[test]
fn names_stay_text() {
    let html = Cells::open(&Lab::new()).html("graph {'<b>': ['<i>']}; trace bfs '<b>' '<i>'");
    assert!(html.contains("&lt;b&gt;") && !html.contains("<b>") && !html.contains("<i>"));
}

#[test]
fn a_lesson_is_taken_cell_by_cell_and_handed_in() {
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    assert_says(&cells.html("learn game"), "Move both disks");
    assert_says(&cells.html(""), "Move both disks");
    assert_has(&cells.run("move 0 1\nmove 0 2\nmove 1 2")["data"], json!({"task": "two", "task_done": true}));
    assert_error(&cells.run("handin")["data"]["error"], "syntax", "--name");
    let handed_in = cells.run("leave\nhandin --name 'Ann Lee' -o ann.json");
    assert_has(&handed_in["data"], json!({"student": "Ann Lee", "done": 1}));
    assert_says(&lab.read("ann.json"), "Ann Lee");
}
