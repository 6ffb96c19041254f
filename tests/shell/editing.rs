//! Writing code at the prompt, with no other editor.

use crate::support::pty::{BACKSPACE, CTRL_C, CTRL_D, DOWN, END, LEFT, Pty, UP};
use crate::support::python::needs_python;
use crate::support::{Lab, assert_says};

const FOOTER: &str = "an empty last line finishes";

/// Sends the keys all at once, and waits for the reply.
#[track_caller]
fn expect<'a>(pty: &'a mut Pty, keys: &str, reply: &str) -> &'a mut Pty {
    pty.press(keys).wait_for(reply).wait_for_prompt()
}

#[test]
fn a_function_is_indented_as_it_is_typed_and_its_lines_are_aligned() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.press("def f(n):\r").wait_for(FOOTER);
    expect(&mut pty, "if n:\rn = 7\relse:\rreturn 1\rreturn n\r\rcall f(3)\r", "f(3) returns 7");
    let code = "hanoi>\ndef f(n):\n    if n:\n        n = 7\n    else:\n        return 1\n    return n\n";
    assert!(pty.screen().contains(code) && !pty.screen().contains(FOOTER), "{}", pty.screen());
}

#[test]
fn indentation_may_be_typed_or_pasted_and_a_command_ends_the_function() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    let functions = [
        "def f(n):\r    if not n:\r        n = 99\r    return n\r\r",
        "def f(n):\r\tif not n:\r\t\tn = 99\r\treturn n\r",
        "def f(n):\rif n:\rreturn n\rn = 99\r",
        "def f(n):\r\x1b[200~    a = n\r    return a\x1b[201~\r",
        "\x1b[200~\rdef f(n):\r    a = n\r\r    return a\r\x1b[201~\r",
    ];
    for (n, keys) in (1..).zip(functions) {
        expect(&mut pty, &format!("{keys}call f({n})\r"), &format!("f({n}) returns {n}"));
    }
}

#[test]
fn the_up_arrow_brings_back_a_whole_function_even_a_faulty_one_from_an_earlier_shell() {
    needs_python!();
    let lab = Lab::new();
    lab.write("home/history", "echo old\\n\n");
    expect(&mut lab.terminal(&[]), "def f(n)\rreturn 2 * n\r\r", "cannot read line 1").kill();
    let mut pty = lab.terminal(&[]);
    pty.press(&UP.repeat(3)).wait_for("hanoi> echo old\\n");
    expect(&mut pty, &format!("{DOWN}{UP}{END}:{UP}{CTRL_D}call f(4)\r"), "f(4) returns 8");
    assert_eq!(lab.read("home/history").lines().count(), 4);
}

#[test]
fn edit_mends_a_starter_in_place() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.enter("learn searching; task ben");
    expect(&mut pty, &format!("edit\r{}{END}{LEFT}0{CTRL_D}submit\r", UP.repeat(5)), "Correct!");
}

#[test]
fn edit_starts_at_the_gap_and_may_be_left_with_no_change() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal_with(&[], (80, 24), &[("NO_COLOR", "1")]);
    pty.enter("learn puzzles; task river").press("edit\r").wait_until(|pty| pty.line() == "    ...");
    pty.press("oops").wait_for("...oops");
    expect(&mut pty, CTRL_C, "Your code is as it was.");
    expect(&mut pty, &format!("edit\r{CTRL_D}"), "Your code defines river");
    let since_cancelling = pty.screen().split("as it was").last().unwrap().to_string();
    assert!(
        !since_cancelling.contains("still open") && !since_cancelling.contains("oops"),
        "{since_cancelling}"
    );
}

#[test]
fn tall_code_scrolls_and_a_file_keeps_its_line_ends_and_tabs() {
    needs_python!();
    let lab = Lab::new();
    let body: String = (2..=40).map(|line| format!("\ta = {line}\r\n")).collect();
    lab.write("mine.py", format!("def f():\r\n{body}"));
    let mut pty = lab.terminal(&[]);
    pty.enter("python mine.py").press("edit\r").wait_for("[line 40 of 40]");
    pty.press(&format!("\rreturn b{}", UP.repeat(50))).wait_for("def f():\n        a = 2\n");
    expect(&mut pty, &format!("{END}\rb = 8{BACKSPACE}9{CTRL_D}call f()\r"), "f() returns 9");
    assert_eq!(lab.read("mine.py"), format!("def f():\r\n\tb = 9\r\n{body}\treturn b\r\n"));
}

#[test]
fn a_line_that_wraps_disturbs_nothing_above_it() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal_with(&[], (40, 24), &[]);
    let long = "1".repeat(50);
    pty.enter("echo kept");
    expect(&mut pty, &format!("def f():\ra = {long}\rb = 2{UP}{END}{long}{CTRL_D}"), "Defined f");
    assert!(pty.screen().contains("kept\nhanoi>\ndef f():\n    a = 1"), "{}", pty.screen());
}

#[test]
fn a_file_that_changes_meanwhile_is_left_alone_and_the_typing_is_not_lost() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.write("mine.py", "def f():\n    return 1\n").terminal(&[]);
    pty.enter("python mine.py").press("edit\r").wait_for(FOOTER);
    lab.write("mine.py", "def f():\n    return 2\n");
    expect(&mut pty, &format!("5{CTRL_D}"), "Something else has changed");
    expect(&mut pty, &format!("{UP}{CTRL_D}call f()\r"), "f() returns 15");
    assert_says(&lab.read("mine.py"), "return 2");
}

#[test]
fn a_dumb_terminal_takes_a_function_line_by_line() {
    needs_python!();
    let lab = Lab::new();
    let mut pty = lab.terminal_with(&[], (80, 24), &[("TERM", "dumb")]);
    assert_says(&pty.enter("def f():").enter("  return 1").enter("").screen(), "Defined f");
    assert_says(&pty.enter("edit").screen(), "Set EDITOR");
}
