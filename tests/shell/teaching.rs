//! An instructor's side of a lesson: checking, recording and presenting.

use crate::support::{Lab, assert_says};

fn task(lines: &str) -> String {
    format!("# Title\n\n```task\nid: one\nask: Do it.\n{lines}\n```\n")
}

#[test]
fn the_built_in_lessons_pass_a_strict_check() {
    let run = Lab::new().run(&["check", "--strict"]).succeeded();
    assert_eq!((run.out.lines().count(), &*run.err), (19, ""));
}

#[test]
fn check_names_the_line_of_each_fault() {
    let sound = task("goal: number 2^3 - 1\nsolution: answer 7");
    Lab::new().write("a.md", &sound).run(&["check", "a.md"]).succeeded();
    let faults = [
        (task("gaol: solved\nsolution: auto"), 6, "`goal`"),
        (sound.repeat(2), 12, "repeated"),
        (task("goal: solved\nsolution: move 0 1"), 7, "does not meet"),
        (task("goal: solved\nsolution: solve"), 7, "refused"),
        (task("setup: solve\ngoal: solved\nsolution: auto"), 7, "starts solved"),
        (task("setup: graph random\ngoal: path A B\nsolution: answer A B"), 8, "does not meet"),
        ("```hanoi\nnew 2\nexpect disks = 3\n```\n".into(), 3, "Expected disks"),
        ("```hanoi\nnew 2\n".into(), 1, "never closed"),
        (String::new(), 1, "empty"),
        ("---\nformat: 2\n---\n".into(), 2, "newer version"),
    ];
    for (lesson, line, cause) in faults {
        let run = Lab::new().write("a.md", lesson).run(&["check", "a.md"]).failed_with(cause);
        assert_says(&run.err, &format!("a.md:{line}:"));
    }
}

#[test]
fn stale_output_warns_fails_when_strict_and_is_updated_in_place() {
    let lab = Lab::new();
    let lesson = |output: &str| {
        format!("Before.\r\n\r\n```hanoi\r\necho new\r\n```\r\n\r\n```output\r\n{output}\r\n```\r\nAfter.")
    };
    lab.write("a.md", lesson("old"));
    assert_says(&lab.run(&["check", "a.md"]).succeeded().err, "a.md:7: This output is stale");
    lab.run(&["check", "--strict", "a.md"]).failed_with("stale");
    lab.run(&["check", "--update", "a.md"]).succeeded();
    assert_eq!(lab.read("a.md"), lesson("new"));
}

#[test]
fn a_lesson_reads_beside_itself_and_writes_only_when_allowed() {
    let lab = Lab::new();
    lab.write("week 1/roads.txt", "A B\nB C\n");
    lab.write("week 1/a.md", "```hanoi\ngraph load roads.txt\nexpect node_count = 3\nsave out.json\n```\n");
    for mode in ["run", "check"] {
        lab.run(&[mode, "week 1/a.md"]).failed_with("--allow-write");
    }
    assert_says(&lab.run(&["learn", "week 1/a.md"]).err, "--allow-write");
    assert!(!lab.path("week 1/out.json").exists());
    lab.run(&["run", "week 1/a.md", "--allow-write"]).succeeded();
    assert!(lab.path("week 1/out.json").exists());
}

#[test]
fn a_lesson_that_would_share_a_built_in_ones_progress_is_pointed_out() {
    assert_says(
        &Lab::new().write("bfs.md", "# Mine\n").run(&["check", "bfs.md"]).succeeded().err,
        "another `id`",
    );
}

#[test]
fn a_recorded_draft_passes_check() {
    let lab = Lab::new();
    let typed = "# Mix them up.\nnew 4; scramble\nmvoe\ngraph random\nbfs A\nrecord draft.md\n";
    lab.pipe(&["--keep-going"], typed).failed_with("mvoe");
    let draft = lab.read("draft.md");
    assert_says(&draft, "Mix them up. ```hanoi new 4 scramble graph random bfs A ```");
    lab.run(&["check", "--strict", "draft.md"]).succeeded();
}

#[test]
fn improvising_does_not_change_the_next_block_and_prev_goes_back() {
    let lab = Lab::new();
    lab.write("a.md", "```hanoi\nnew 2\n```\n\n```hanoi\nmove 0 1\n```\n");
    let results = lab.pipe(&["present", "a.md", "--json"], "new 5\n\nprev\n\n").succeeded().lines();
    let positions: Vec<_> = results.iter().filter_map(|result| result["position"].as_str()).collect();
    assert_eq!(positions, ["01 - -", "01234 - -", "1 0 -", "01 - -", "1 0 -"]);
}

#[test]
fn a_broken_block_does_not_end_a_presentation() {
    let lab = Lab::new();
    let run = lab
        .write("a.md", "```hanoi\nmove 0 0\n```\n\nStill here.\n")
        .pipe(&["present", "a.md"], "\n")
        .succeeded();
    assert_says(&run.err, "a.md:2");
    assert_says(&run.out, "Still here.");
}

#[test]
fn a_presentation_can_jump_to_a_task_and_its_solution_shows_one_board() {
    let out =
        Lab::with_sample_lesson().pipe(&["present", "sample.md"], "task reuse\n\ntask 1\n").succeeded().out;
    let (_, jumped) = out.split_once("Task 3 of 12").unwrap();
    let (solution, _) = jumped.split_once("A model solution").unwrap().1.split_once("Task 1 of 12").unwrap();
    assert_says(solution, "use 1 0 1; move 0 2; use 1 1 2");
    assert_eq!(solution.matches("Position:").count(), 1);
}

#[test]
fn an_authors_comments_are_hidden_and_an_ask_keeps_its_list() {
    let hidden = "<!--\n```task\nSECRET\n```\n-->\n\nSeen <!-- SECRET --> too.\n\n";
    let lesson = task("\n  - one\n  - two\ngoal: number 2\nsolution: auto");
    let out = Lab::new().write("a.md", format!("{hidden}{lesson}")).run(&["run", "a.md"]).succeeded().out;
    assert!(!out.contains("SECRET") && out.contains("Do it.\n\n- one\n- two\n"), "{out}");
}

#[test]
fn run_plays_a_lesson_without_touching_progress() {
    let lab = Lab::with_sample_lesson();
    assert_eq!(lab.run(&["run", "sample.md"]).succeeded().out.matches("Correct!").count(), 12);
    assert!(!lab.path("home/progress.json").exists());
}

#[test]
fn a_picture_block_shows_only_what_it_draws_and_changes_nothing() {
    let lab = Lab::new();
    lab.write("l.md", "```hanoi picture\ngraph [('P', 'Q')]; new 5\ndraw graph\n```\n\n```hanoi\nshow\nexpect disks = 3\n```\n");
    let shown = lab.run(&["run", "l.md"]).succeeded().out;
    assert!(shown.starts_with("P---Q\n\nhanoi> show"), "{shown}");
}
