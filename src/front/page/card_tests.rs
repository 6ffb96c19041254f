//! Lessons as the page takes them.

use serde_json::{Value, json};

use super::tests::TestPage;
use crate::engine::WordGraph;
use crate::engine::table::TABLE;
use crate::lesson::library;

const LESSON: &str = "# Title\n\nRules.\n\n```task\nid: one\nask: First?\ngoal: number 1\nsolution: auto\n```\n\n\
    Between.\n\n```task\nid: two\nask: Second?\nvary: n = 2 to 99\ngoal: number $n\nmastery: yes\nsolution: auto\n```\n\n\
    ## Found\n\n- This.\n";

impl TestPage {
    fn learning(lesson: &str) -> TestPage {
        let mut page = TestPage::new();
        page.open(true, &[("l.md", lesson)]);
        page.enter("learn l.md");
        page
    }

    fn view(&mut self) -> Value {
        self.send("view", json!(null))
    }

    fn turn(&mut self, way: &str) -> Value {
        self.send("work", json!({"card": way}))
    }

    /// The card's face, and the words of its text and its question.
    fn card(&mut self) -> String {
        let view = self.view();
        let ask = view["stage"]["task"]["ask"].as_str().filter(|_| view["card"]["face"] != "text");
        let html = format!("{} {}", view["card"]["html"].as_str().unwrap(), ask.unwrap_or_default());
        let words: Vec<&str> = html.split('<').map(|part| part.rsplit('>').next().unwrap().trim()).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let face = if view["is_judged"] == true { "judged" } else { view["card"]["face"].as_str().unwrap() };
        format!("{face}: {}", words.join(" "))
    }

    fn card_after(&mut self, way: &str) -> String {
        assert_eq!(self.turn(way)["outcome"], "done");
        self.card()
    }
}

#[test]
fn a_verdict_waits_on_its_card_and_the_cards_go_both_ways() {
    let mut page = TestPage::learning(LESSON);
    assert_eq!(page.card(), "text: Title Rules.");
    assert_eq!(page.card_after("forward"), "task: Title Rules. First?");
    assert_eq!(page.enter("answer 2")["on_card"]["verdict"], json!({"tone": "wrong", "heading": "Not yet."}));
    assert_eq!(page.enter("answer 1")["on_card"]["verdict"], json!({"tone": "right", "heading": "Correct!"}));
    assert_eq!(page.card(), "judged: Title Rules. First?");
    assert_eq!(page.card_after("forward"), "text: Between.");
    assert_eq!(page.card_after("back"), "task: Title Rules. First?");
    page.enter("skip; skip");
    assert_eq!(page.card(), "end: Found This.");
    assert_eq!(page.card_after("back"), "task: Between. Second?");
    assert_eq!(page.card_after("first"), "text: Title Rules.");
}

#[test]
fn a_miss_stays_in_view_until_its_fresh_instance_is_asked_for() {
    let mut page = TestPage::learning(LESSON);
    page.enter("task two");
    let asked = page.view();
    page.enter("answer 1");
    let judged = page.view();
    assert_eq!([&judged["is_judged"], &judged["card"]["has_another"]], [true, true]);
    assert_eq!(judged["stage"]["question_key"], asked["stage"]["question_key"]);
    page.enter("");
    assert_eq!(page.card(), "task: Between. Second?");
    assert_ne!(page.view()["card"]["key"], asked["card"]["key"]);
}

#[test]
fn looking_back_keeps_the_game_and_a_win_keeps_its_board() {
    let mut page = TestPage::new();
    page.enter("learn game; task three; move 0 1");
    for way in ["back", "back", "forward", "forward"] {
        page.turn(way);
    }
    assert_eq!(page.view()["stage"]["pane"]["board"]["position"], "12 0 -");
    assert_eq!(page.enter("task three; task two; task three; mvoe")["outcome"], "failed");
    assert_eq!(page.view()["stage"]["pane"]["board"]["position"], "12 0 -");
    assert_ne!(page.view()["card"]["html"], "");
    let won = page.enter("task two; move 0 1; move 0 2; move 1 2");
    assert!(won["on_card"]["html"].as_str().unwrap().contains("fewest possible"), "{won}");
    assert_eq!(page.view()["stage"]["pane"]["board"]["position"], "- - 01");
}

#[test]
fn an_open_bracket_in_a_field_is_an_error_and_swallows_no_later_answer() {
    let mut page = TestPage::new();
    page.enter("learn bfs; task lists");
    assert_eq!(page.send("work", json!({"whole_line": "answer {"}))["outcome"], "failed");
    assert_eq!(page.view()["prompt"]["awaits"], json!(null));
}

#[test]
fn a_line_of_several_commands_goes_on_from_task_to_task() {
    let mut page = TestPage::learning(LESSON);
    assert_eq!(page.enter("learn l.md; answer 1; task")["outcome"], "done");
    assert_eq!(page.card(), "task: Between. Second?");
}

#[test]
fn a_card_and_a_verdict_come_back_in_another_worker() {
    let mut page = TestPage::learning(LESSON);
    for line in ["", "answer 1", ""] {
        page.enter(line);
        let exported = page.send("export", json!([]));
        let mut other = TestPage::new();
        let work = json!({"checkpoint": [{"attachment": 0}, []]});
        other.send_with("work", work, vec![page.bytes(&exported["state"])]);
        assert_eq!(other.card(), page.card());
    }
}

#[test]
fn a_task_that_needs_the_words_waits_and_can_be_passed_if_they_never_come() {
    let task =
        "```task\nid: t\nask: Well?\nsetup: graph words\ngoal: path cat dog\nsolution: auto\n```\n\nLast.";
    let mut page = TestPage::learning(task);
    assert_eq!(page.card(), "waiting: ");
    let refused = page.send("work", json!({"refusal": "No signal."}));
    assert_eq!(refused["on_card"]["html"], r#"<div class="error"><p class="strong">No signal.</p></div>"#);
    assert_eq!(page.card(), "broken: ");
    assert_eq!(page.turn("again")["outcome"], "waiting");
    page.send("work", json!({"refusal": "No signal."}));
    assert_eq!(page.card_after("forward"), "end: Last.");
}

#[test]
fn the_target_peg_is_marked_wherever_there_is_one() {
    for (line, target) in [
        ("show", json!(2)),
        ("trace solve to 1", json!(1)),
        ("learn game; task three-to-middle", json!(1)),
        ("learn game; task four-clear", json!(1)),
        ("learn game; task legal; show", json!(null)),
    ] {
        let mut page = TestPage::new();
        page.enter(line);
        assert_eq!(page.view()["stage"]["pane"]["board"]["target"], target, "{line}");
    }
}

#[test]
fn only_a_built_in_lessons_backticks_are_taken_for_maths() {
    let ask = "Is `2^3` the same as 2^3?";
    let mut page =
        TestPage::learning(&format!("```task\nid: t\nask: {ask}\ngoal: number 1\nsolution: auto\n```"));
    let html = page.view()["stage"]["task"]["ask"].to_string();
    assert!(html.contains(">2^3</code>") && html.contains("<msup>"), "{html}");
    page.enter("learn proving; task odd-numbers");
    assert!(page.view()["stage"]["task"]["ask"].to_string().contains("<msup>"));
}

/// What is set as code, and begins as a command does.
fn commands_in(seen: &Value) -> Vec<String> {
    // The course's Python has variables and statements by these names.
    let python = ["graph", "path", "stack", "for", "def", "move", "distance", "back", "new"];
    let text = seen.to_string();
    let codes = text.split("<code").skip(1).map(|rest| rest.split(['<', '>']).nth(1).unwrap());
    let is_command = |code: &&str| {
        let first = code.split(' ').next().unwrap();
        TABLE.has(first) && !(python.contains(code) || ["for", "def"].contains(&first) || code.contains("= "))
    };
    let told_to_type = ["Type <", "type <"].into_iter().filter(|words| text.contains(words));
    codes.filter(is_command).chain(told_to_type).map(String::from).collect()
}

#[test]
fn nothing_in_the_course_tells_someone_who_is_tapping_of_a_command() {
    let mut page = TestPage::new();
    page.send_with("work", json!({"words": {"attachment": 0}}), vec![WordGraph::embedded().pack().unwrap()]);
    let mut found = Vec::new();
    for lesson in library::ids().filter(|&id| id != "tour") {
        page.enter(&format!("learn {lesson}"));
        loop {
            let view = page.view();
            let mut seen = vec![view["card"]["html"].clone(), view["stage"].clone()];
            if view["card"]["face"] == "task" {
                seen.extend(["answer idk", "retry"].map(|line| page.enter(line)["on_card"]["html"].take()));
                seen.extend((0..6).map(|_| page.enter("hint")["on_card"]["html"].take()));
                page.enter(&format!("task {}", view["snapshot"]["task"]["id"].as_str().unwrap()));
                // No field has this answer, and a board or an editor has no field.
                if view["stage"]["question"]["form"] == "typed" {
                    seen.push(page.enter("answer (")["on_card"]["html"].take());
                    page.enter(&format!("task {}", view["snapshot"]["task"]["id"].as_str().unwrap()));
                }
            }
            found.extend(
                commands_in(&json!(seen)).iter().map(|code| format!("{}: {code}", view["card"]["key"])),
            );
            if view["card"]["face"] == "end" {
                assert!(
                    lesson.starts_with("bank-") || seen[0].to_string().contains("What you found"),
                    "{lesson}"
                );
                break;
            }
            page.turn("forward");
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn in_a_talk_an_answer_is_shown_with_its_question() {
    let task = "```task\nid: t\nask: Which?\noption: Red\noption: Blue\ngoal: choice b\nsolution: auto\n```";
    let mut page = TestPage::new();
    page.open(true, &[("l.md", task)]);
    page.send("work", json!({"job": {"job": "present", "lesson": "l.md"}}));
    page.enter("answer b");
    assert_eq!(page.view()["stage"]["question"]["form"], "one_option");
    let slide = page.enter("next");
    let question = slide["html"].as_str().unwrap();
    assert!(["Which?", "✗ a)", "✓ b)"].iter().all(|part| question.contains(part)), "{question}");
    assert!(slide["lesson_html"].as_str().unwrap().contains("A model solution"));
    assert_eq!(page.view()["stage"]["task"], json!(null));
}
