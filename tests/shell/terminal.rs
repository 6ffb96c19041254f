//! The prompt, through a pseudo-terminal.

use crate::support::pty::{CTRL_C, CTRL_D, LEFT, UP};
use crate::support::{Lab, assert_says};

#[test]
fn the_greeting_shows_the_board_and_three_things_to_try() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    for part in ["The Towers of Hanoi", "peg 2", "move 0 1", "solve", "path Jewish Jamaican"] {
        assert_says(&pty.screen(), part);
    }
    assert_eq!(pty.press(CTRL_D).exit_status(), 0);
}

#[test]
fn a_line_can_be_edited_and_brought_back_after_a_crash() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    assert_says(&pty.enter(&format!("move  1{LEFT}{LEFT}0")).screen(), "disk 0: peg 0 -> peg 1");
    pty.kill();
    assert_says(&lab.terminal(&[]).enter(UP).screen(), "hanoi> move 0 1 disk 0: peg 0 -> peg 1");
}

#[test]
fn tab_completes_commands_names_and_files() {
    let lab = Lab::new();
    lab.write("my towns.txt", "A B\n");
    let mut pty = lab.terminal(&[]);
    assert_says(&pty.enter("neig\tnegri\t").screen(), "hanoi> neighbors Negril");
    assert_says(&pty.enter("graph lo\tmy\t").screen(), "The graph my towns.txt has 2 nodes");
    assert_says(
        &pty.enter("graph words").press("path \t\t").wait_for("path ").press_for_prompt(CTRL_C).screen(),
        "quit",
    );
}

#[test]
fn pasted_and_typed_ahead_lines_all_run() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.press("new 2\r0 1\r0 2\r1 2\r").wait_for("Solved!").wait_for_prompt();
    pty.enter("\x1b[200~graph = {\r  'X': ['Y'],  # one way\r}\rpath X Y\r\x1b[201~");
    assert_says(&pty.screen(), "X -> Y");
}

#[test]
fn ctrl_c_clears_the_line_and_keeps_the_game() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.enter("0 1").press("reset").wait_for("reset");
    for _ in 0..3 {
        pty.press_for_prompt(CTRL_C);
    }
    assert_says(&pty.enter("0 2").screen(), "2 moves made");
}

#[test]
fn ctrl_c_stops_each_long_command_and_keeps_the_game() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.enter("0 1");
    let endless = [
        "for n in 1 to 99999: diameter",
        "for n in 1 to 99999: layers 0-11/-/-",
        "for n in 1 to 99999: race cat banana",
    ];
    for (number, command) in endless.into_iter().enumerate() {
        pty.press(&format!("echo go {number}; {command}\r")).wait_for(&format!("\ngo {number}"));
        assert_says(&pty.press(CTRL_C).wait_for_prompt().screen(), "Stopped.");
    }
    assert_says(&pty.enter("0 2").screen(), "2 moves made");
}

#[test]
fn an_interrupted_animation_leaves_the_board_part_way_through_the_solution() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.press("new 12; animate speed 10\r").wait_for("disk 1: peg").press(CTRL_C).wait_for_prompt();
    let finished = pty.enter("solve").screen();
    assert_says(&finished, "4,095 moves made");
    assert!(!finished.contains("= 4,095 moves") && !finished.contains("nothing to do"), "{finished}");
}

#[test]
fn enter_repeats_the_last_stepping_command() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    assert_says(&pty.enter("trace solve").enter("").enter("").screen(), "Step 2 of 21");
    assert_says(&pty.enter("step 5").enter("").screen(), "Step 12 of 21");
    assert_says(&pty.enter("back").enter("").screen(), "Step 10 of 21");
}

#[test]
fn a_lesson_comes_a_screenful_at_a_time_and_its_prompt_names_the_task() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&["learn", "game"]);
    assert!(pty.screen().starts_with("The game"));
    while pty.line().contains("Enter for more") {
        pty.enter("");
    }
    assert_eq!(pty.line(), "[two] hanoi> ");
    assert_says(&pty.enter("help").enter("help move").enter("").screen(), "Move both disks");
}

#[test]
fn a_data_folder_that_cannot_be_made_is_one_warning() {
    let lab = Lab::new();
    let mut pty = lab.write("file", "").terminal_with(&[], (80, 200), &[("HANOI_HOME", "file/home")]);
    let screen = pty.enter("learn game").enter("0 1; 0 2").enter("1 2").screen();
    assert_eq!(screen.matches("warning").count(), 1, "{screen}");
    assert_says(&screen, "Correct!");
}

#[test]
fn two_shells_keep_each_others_history() {
    let lab = Lab::new();
    let (mut first, mut second) = (lab.terminal(&[]), lab.terminal(&[]));
    first.enter("echo a");
    second.enter("echo b");
    first.enter("echo c").kill();
    second.press(CTRL_D).exit_status();
    assert_eq!(lab.read("home/history"), "echo a\necho b\necho c\n");
}

#[test]
fn endless_output_does_not_flood_the_screen() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.enter("new 64; solution").enter("nodes all").enter("for n in 1 to 5000: echo $n");
    assert!(pty.raw.iter().filter(|&&byte| byte == b'\n').count() < 2_500);
    assert_says(&pty.screen(), "hidden");
}

#[test]
fn a_narrow_missing_or_resized_window_is_readable() {
    let lab = Lab::new();
    let mut pty = lab.terminal_with(&[], (0, 0), &[]);
    assert_says(&pty.enter("solve").screen(), "That is 3 + 1 + 3 = 7 moves");
    let mut pty = lab.terminal_with(&[], (80, 200), &[]);
    pty.resize((20, 200));
    // A word that the terminal had to break would be found in two pieces.
    let screen = pty.enter("new 5").enter("solve").enter("bfs A H").screen();
    assert_says(&screen, "The hypothesis: we can already move a smaller tower between any two pegs.");
    assert_says(&screen, "Path: A -> B -> D -> I -> H");
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes_and_no_color_gets_no_colour() {
    let lab = Lab::new();
    let mut dumb = lab.terminal_with(&[], (80, 24), &[("TERM", "dumb")]);
    dumb.enter("animate").enter("mvoe").enter("learn game").enter("");
    assert!(!dumb.raw.contains(&0x1b), "{}", dumb.raw.escape_ascii());

    let is_coloured = |variables| {
        let raw =
            String::from_utf8(lab.terminal_with(&[], (80, 24), variables).enter("solve; mvoe").raw.clone());
        raw.unwrap()
            .split("\x1b[")
            .skip(1)
            .any(|code| code.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with('m'))
    };
    assert!(is_coloured(&[]) && !is_coloured(&[("NO_COLOR", "1")]));
}

#[test]
fn a_slide_is_paged_unless_it_really_animates() {
    let lab = Lab::new();
    lab.write(
        "talk.md",
        "```hanoi\nfor n in 1 to 40: echo animate $n\n```\n\n```hanoi\nnew 12; animate speed 10; new 2; solve\n```",
    );
    let mut pty = lab.terminal(&["present", "talk.md"]);
    assert_says(&pty.line(), "Enter for more");
    while pty.line().contains("Enter for more") {
        pty.enter("");
    }
    pty.press("\r").wait_for("disk 1: peg").press(CTRL_C).wait_for_prompt();
    assert!(!pty.enter("solve").screen().contains("nothing to do"), "{}", pty.screen());
}

#[test]
fn a_tab_in_a_paste_that_is_not_marked_as_one_stays_a_tab() {
    let lab = Lab::new();
    let mut pty = lab.terminal(&[]);
    pty.enter("graph paste").enter("ne\tpa").enter("pa\tMay Pen").enter("end");
    assert_says(&pty.enter("path ne \"May Pen\"").screen(), "ne -> pa -> ");
}

#[test]
fn a_pasted_answer_in_words_keeps_its_lines_as_far_as_a_command() {
    let lab = Lab::with_sums();
    let mut pty = lab.terminal(&[]);
    pty.enter("learn sums.md; task why");
    pty.press("\x1b[200~It gets smaller each time.\n\nmove by move; so\nleave\x1b[201~\r")
        .wait_for("The lesson is closed");
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    assert_says(&lab.read("ann.json"), r#""written":"It gets smaller each time.\n\nmove by move; so""#);
}
