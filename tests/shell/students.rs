//! Whose work is whose: restoring another's hand-in, and renaming or removing a student.

use serde_json::json;

use crate::support::{Lab, assert_has, assert_says};

const FIRST_TASK: &str = "learn game; 0 1; 0 2; 1 2";
const OTHER_TASK: &str = "learn game; task three; 0 2; 0 1; 2 1; 0 2; 1 0; 1 2; 0 2";

fn with_anns_hand_in() -> Lab {
    let (school, lab) = (Lab::new(), Lab::new());
    school.run(&["--student", "alee", "-c", OTHER_TASK]).succeeded();
    school.run(&["--student", "alee", "handin", "--name", "Ann Lee", "-o", "ann.json"]).succeeded();
    lab.write("ann.json", school.read("ann.json"));
    lab
}

fn tasks_done(lab: &Lab, flags: &[&str]) -> u64 {
    let catalogue = lab.run(&[flags, &["learn", "--json"]].concat()).succeeded().lines().remove(0);
    catalogue["lessons"].as_array().unwrap().iter().map(|lesson| lesson["done"].as_u64().unwrap()).sum()
}

#[test]
fn another_students_hand_in_is_added_only_with_a_yes() {
    let lab = with_anns_hand_in();
    lab.run(&["-c", FIRST_TASK]).succeeded();
    lab.run(&["handin", "--name", "Ann Wu", "-o", "wu.json"]).succeeded();
    for (flags, done) in [(&["--student", "Ben"][..], 0), (&[], 1)] {
        lab.run(&[flags, &["restore", "ann.json"]].concat()).failed_with("This is the hand-in of Ann Lee");
        assert_eq!(tasks_done(&lab, flags), done);
        lab.run(&[flags, &["restore", "--yes", "ann.json"]].concat()).succeeded();
        assert_eq!(tasks_done(&lab, flags), done + 1);
    }
}

#[test]
fn a_students_own_hand_in_needs_no_yes_under_any_of_their_names() {
    let lab = with_anns_hand_in();
    for name in ["alee", "ann", "LEE, Ann"] {
        lab.run(&["--student", name, "restore", "ann.json"]).succeeded();
    }
}

#[test]
fn work_that_is_handed_in_under_a_second_name_says_so() {
    let lab = with_anns_hand_in();
    lab.run(&["restore", "ann.json"]).succeeded();
    let run = lab.run(&["handin", "--name", "Ben", "-o", "ben.json"]).succeeded();
    assert_says(&run.err, "this was the work of Ann Lee");
}

#[cfg(unix)]
#[test]
fn a_terminal_asks_first() {
    let lab = with_anns_hand_in();
    lab.run(&["-c", FIRST_TASK]).succeeded();
    for (answer, status, done) in [("\r", 1, 1), ("y\r", 0, 2)] {
        let mut pty = lab.open_terminal(crate::support::HANOI, &["restore", "ann.json"], (80, 24), &[]);
        pty.wait_for("[y/N]").press(answer);
        assert_eq!((pty.exit_status(), tasks_done(&lab, &[])), (status, done));
    }
}

#[test]
fn a_guest_takes_her_work_along_and_is_renamed_with_it() {
    let lab = Lab::new();
    lab.run(&["-c", &format!("{FIRST_TASK}; learn proving; task odd-numbers; 1")]).succeeded();
    lab.run(&["--student", "Ann", "-c", OTHER_TASK]).succeeded();
    lab.run(&["--student", "Ben", "-c", OTHER_TASK]).succeeded();
    lab.run(&["student", "claim", "ann"]).succeeded();
    lab.run(&["student", "rename", "Ann", "Ben"]).failed_with("Ben has work here already");
    lab.run(&["student", "rename", "Cy", "Di"]).failed_with("No work is kept here under Cy");
    lab.run(&["student", "rename", "Ann", "Ann Lee"]).succeeded();

    let done =
        [&[][..], &["--student", "Ann"], &["--student", "Ann Lee"]].map(|flags| tasks_done(&lab, flags));
    assert_eq!(done, [0, 0, 2]);
    let proof = lab.run(&["--student", "Ann Lee", "--json", "-c", "learn proving; task odd-numbers; prove"]);
    assert_has(proof.lines().last().unwrap(), json!({"asks": "hypothesis"}));
}

#[test]
fn a_student_who_is_removed_can_be_brought_back() {
    let lab = Lab::new();
    lab.run(&["--student", "Ann", "-c", FIRST_TASK]).succeeded();
    let removed = lab.run(&["student", "remove", "Ann", "--json"]).succeeded().lines().remove(0);
    assert_eq!(tasks_done(&lab, &["--student", "Ann"]), 0);
    lab.run(&["--student", "Ann", "restore", removed["file"].as_str().unwrap()]).succeeded();
    assert_eq!(tasks_done(&lab, &["--student", "Ann"]), 1);
}

#[test]
fn work_that_was_handed_in_as_anothers_is_not_claimed_into_a_students_own() {
    let lab = with_anns_hand_in();
    lab.run(&["restore", "ann.json"]).succeeded();
    lab.run(&["--student", "Ben", "-c", FIRST_TASK]).succeeded();
    lab.run(&["student", "claim", "Ben"]).failed_with("Ben has work here already");
    assert_eq!(tasks_done(&lab, &["--student", "Ben"]), 1);
}
