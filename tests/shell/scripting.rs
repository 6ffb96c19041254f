//! The command line, scripts, and the contract of `--json`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Lab, assert_says};

#[test]
fn a_script_stops_at_its_first_failure_and_names_the_line() {
    let lab = Lab::new();
    lab.write("a.hanoi", "echo one\n\n# comment\nmove 1 2\necho two\n");
    assert_eq!(lab.run(&["run", "a.hanoi"]).failed_with("a.hanoi:4").out, "one\n");
    assert_eq!(lab.run(&["run", "a.hanoi", "--keep-going"]).failed_with("a.hanoi:4").out, "one\ntwo\n");
    assert_eq!(lab.run(&["-c", "source a.hanoi; echo three"]).failed_with("a.hanoi:4").out, "one\n");
    lab.pipe(&[], lab.read("a.hanoi")).failed_with("<stdin>:4");
}

#[test]
fn wrong_usage_has_status_two() {
    for arguments in [&["--colour"][..], &["run"], &["--style", "fancy"], &["-c", "show", "learn"]] {
        let run = Lab::new().run(arguments);
        assert_eq!((run.status, &*run.out), (2, ""), "{arguments:?}");
    }
}

#[test]
fn repeated_arguments_share_one_shell_and_exit_ends_it() {
    let run = Lab::new().run(&["--json", "-c", "new 2", "-c", "0 1; exit", "-c", "0 2"]).succeeded();
    assert_eq!(run.lines()[1]["position"], "1 0 -");
    assert_eq!(run.lines()[2..], [json!({"ok": true})]);
}

#[test]
fn for_and_source_print_only_their_commands_lines() {
    let lab = Lab::new();
    lab.write("loop.hanoi", "for n in 1 to 3: count $n; echo ${n}x");
    let results = lab.results("source loop.hanoi");
    assert_eq!(results.len(), 6);
    assert_eq!(results[4]["moves_needed"], 7);
    assert_eq!(results[5]["text"], "3x");
}

#[test]
fn echo_and_expect_leave_the_last_result() {
    let lab = Lab::new();
    lab.last(
        "path A H; echo Let's go; expect distance = 2^2; expect path = A B D I H; expect graph = example",
    );
    assert_eq!(lab.error("solve; expect moves_made = 8")["kind"], "expectation");
    assert_eq!(lab.text(r"echo Let's go to C:\new#1 # comment"), "Let's go to C:\\new#1\n");
}

#[test]
fn a_program_can_hold_a_conversation() {
    let lab = Lab::new();
    let mut child = lab.command(&["--json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for (command, position) in [("move 0 1", "12 0 -"), ("move 0 2", "2 0 1")] {
        writeln!(input, "{command}").unwrap();
        assert_says(&answers.next().unwrap().unwrap(), position);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn off_a_terminal_there_is_no_prompt_colour_or_animation() {
    let lab = Lab::new();
    let out = lab.pipe(&[], "new 20\nanimate\nhelp\nproof\n").succeeded().out;
    assert!(!out.contains('\x1b') && !out.contains("hanoi>"), "{out}");
    assert!(lab.run(&["--color", "always", "-c", "show"]).out.contains('\x1b'));
}

#[test]
fn completions_and_the_manual_page_know_every_subcommand() {
    for arguments in [&["completions", "bash"][..], &["completions", "powershell"], &["man"]] {
        let out = Lab::new().run(arguments).succeeded().out;
        assert!(["learn", "present", "handout", "grade"].iter().all(|name| out.contains(name)), "{out}");
    }
}
