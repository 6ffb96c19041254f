//! A task asks for the working: what is one step, what is a leap, and how far copying the goal gets a student.

use serde_json::{Value, json};

use crate::support::answers::course_answers;
use crate::support::in_project;
use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says};

const SQUARES: &str = "goal: proof 2^n > n^2 for n >= 5";
const SQUARES_SO_FAR: &str = "32, 25; 2^(k+1) > (k+1)^2; = 2*2^k; > 2k^2";
const POWERS: &str = "setup: define G(n) = sum of 3^k for k = 0 to n\ngoal: proof G(n) = (3^(n+1) - 1)/2";
const POWERS_SO_FAR: &str = "1; G(k+1) = (3^(k+2) - 1)/2; = G(k) + 3^(k+1); = (3^(k+1) - 1)/2 + 3^(k+1)";
const TOWER: &str = "goal: proof T(n) = 2^n - 1";
const TOWER_SO_FAR: &str = "1; T(k+1) = 2^(k+1) - 1; = 2T(k) + 1; = 2(2^k - 1) + 1";
const CUBES: &str = "goal: proof 1 + 8 + ... + n^3 = n^2(n+1)^2/4";
const EIGHTS: &str = "goal: proof 7 divides 8^n - 1";
const EIGHTS_SO_FAR: &str = "7; 7 divides 8^(k+1) - 1";

/// The reply to the last of some answers, of which each earlier one must be taken.
fn after(task: &str, answers: &str) -> (Student, Value) {
    let (mut student, mut last) = (Student::doing(&[task]), json!({"correct": true}));
    for answer in answers.split("; ") {
        assert_eq!(last["correct"], true, "before {answer} in {answers}: {last}");
        last = student.say(&format!("answer {answer}"));
    }
    (student, last)
}

#[test]
fn working_in_steps_that_a_teacher_would_take_does_the_task() {
    for (task, so_far, working) in [
        (SQUARES, SQUARES_SO_FAR, "= k^2 + k*k; >= k^2 + 5k; > k^2 + 2k + 1; = (k+1)^2"),
        (SQUARES, SQUARES_SO_FAR, ">= k^2 + 5k; > (k+1)^2"),
        (SQUARES, SQUARES_SO_FAR, "= (k+1)^2 + k^2 - 2k - 1; = (k+1)^2 + (k-1)^2 - 2; > (k+1)^2"),
        (SQUARES, SQUARES_SO_FAR, "2k^2 - (k+1)^2 = k^2 - 2k - 1 = k(k-2) - 1 > 0"),
        (SQUARES, SQUARES_SO_FAR, "2k^2 > k^2 + 2k + 1; k^2 - 2k - 1 > 0; (k-1)^2 > 2"),
        (SQUARES, SQUARES_SO_FAR, "k^2 >= 5k > 2k + 1"),
        (SQUARES, SQUARES_SO_FAR, "k^2 >= 5k; > k^2 + 2k + 1; = (k+1)^2"),
        (SQUARES, SQUARES_SO_FAR, "k >= 5; = k^2 + k^2; >= k^2 + 5k; qed"),
        (
            "goal: proof 2^n > n for all natural numbers n",
            "2^0 = 1 > 0",
            "2^(k+1) = 2^k + 2^k > k + 2^k >= k + 1",
        ),
        (
            "goal: proof 1 + 2 + ... + 2n = n(2n+1)",
            "3",
            "1 + ... + (2k+2) = 1 + ... + 2k + (2k+1) + (2k+2) = k(2k+1) + (2k+1) + (2k+2) = 2k^2 + 5k + 3; qed",
        ),
        (SQUARES, SQUARES_SO_FAR, "> (k+1)^2, since (k-1)^2 > 2"),
        (SQUARES, "32, 25", "(k+1)^2 = k^2 + 2k + 1; < k^2 + 5k; <= k^2 + k^2; = 2k^2; < 2*2^k; = 2^(k+1)"),
        (POWERS, POWERS_SO_FAR, "= (3^(k+1) - 1 + 2*3^(k+1))/2; = (3*3^(k+1) - 1)/2; = (3^(k+2) - 1)/2"),
        (POWERS, POWERS_SO_FAR, "= (3*3^(k+1) - 1)/2; qed"),
        (POWERS, POWERS_SO_FAR, "= 3^(k+1)/2 - 1/2 + 3^(k+1); = (3/2)3^(k+1) - 1/2; = (3^(k+2) - 1)/2"),
        (POWERS, POWERS_SO_FAR, "3^(k+1) - 1 + 2*3^(k+1) = 3^(k+2) - 1"),
        (TOWER, TOWER_SO_FAR, "= 2^(k+1) - 2 + 1; = 2^(k+1) - 1"),
        (TOWER, TOWER_SO_FAR, "= 2*2^k - 1; RHS = 2*2^k - 1"),
        (TOWER, "1; assume T(k) = 2^k - 1", "2T(k) = 2*2^k - 2; 2T(k) + 1 = 2*2^k - 1; T(k+1) = 2^(k+1) - 1"),
        (
            "goal: proof 1 + 3 + ... + (2n-1) = n^2",
            "1",
            "1 + ... + (2k-1) + (2k+1) = k^2 + 2k + 1; = (k+1)^2",
        ),
        (EIGHTS, EIGHTS_SO_FAR, "= 8(8^k - 1) + 7"),
        (EIGHTS, EIGHTS_SO_FAR, "= 8*8^k - 1; = 8(7p + 1) - 1; = 56p + 7"),
        (EIGHTS, EIGHTS_SO_FAR, "= 7*8^k + 8^k - 1"),
        ("goal: proof 1 + 2 + ... + n = n(n+1)/2", "1", "1 + ... + (k+1) = k(k+1)/2 + (k+1); = (k+1)(k+2)/2"),
        ("goal: proof n! > 2^n for n >= 4", "24, 16", "(k+1)! = (k+1)k! > (k+1)2^k >= 5*2^k > 2^(k+1)"),
        ("goal: proof 4^n ≡ 1 (mod 3)", "4", "4^(k+1) = 4*4^k ≡ 4*1 ≡ 1 (mod 3)"),
    ] {
        let (mut student, last) = after(task, &format!("{so_far}; {working}"));
        assert_eq!(last["task_done"], true, "{working}: {last}");
        assert_has(&student.grades(&["own.md"])[0], json!({"status": "done", "attempts": 1}));
    }
}

#[test]
fn a_leap_is_told_what_belongs_in_between_and_is_no_try() {
    for (task, so_far, leap, says) in [
        (SQUARES, SQUARES_SO_FAR, "> (k+1)^2", "k is at least 5"),
        (SQUARES, SQUARES_SO_FAR, "2k^2 > (k+1)^2", "do not show why"),
        (SQUARES, SQUARES_SO_FAR, "> (k+1)^2 + 0 = (k+1)^2", "do not show why"),
        (SQUARES, SQUARES_SO_FAR, "> k^2 + 2k + 1", "do not show why"),
        (SQUARES, SQUARES_SO_FAR, "qed", "`2k^2 >= (k+1)^2` is still to be shown"),
        (SQUARES, "32, 25; 2^(k+1) > (k+1)^2", "> (k+1)^2 + 0", "the hypothesis a line of its own"),
        (POWERS, POWERS_SO_FAR, "= (3^(k+2) - 1)/2", "common denominator"),
        (POWERS, "1", "G(k+1) = (3^(k+1) - 1)/2 + 3^(k+1)", "takes working to see"),
        (TOWER, TOWER_SO_FAR, "= 2^(k+1) - 1", "Multiply out"),
        (EIGHTS, EIGHTS_SO_FAR, "8^(k+1) ≡ 1 (mod 7)", "the hypothesis a line of its own"),
        (EIGHTS, EIGHTS_SO_FAR, "≡ 7 (mod 7)", "the hypothesis a line of its own"),
        (CUBES, "1; 1 + ... + (k+1)^3 = k^2(k+1)^2/4 + (k+1)^3", "= (k+1)^2(k+2)^2/4", "common denominator"),
        (TOWER, "1; T(k+1) = 2^(k+1) - 1; = 2T(k) + 1", "= 2^(k+1) - 1", "the hypothesis a line of its own"),
        (EIGHTS, "7; 7 divides 8^(k+1) - 1; = 8*8^k - 1", "qed", "still to be shown"),
    ] {
        let (mut student, last) = after(task, &format!("{so_far}; {leap}"));
        assert_has(
            &last,
            json!({"correct": false, "mistake": "leap", "undecided": false, "task_done": false}),
        );
        assert_says(last["feedback"].as_str().unwrap(), says);
        assert!(student.grades(&["own.md"]).iter().all(|row| row["attempts"] == 0), "{leap}");
    }
}

#[test]
fn a_task_may_let_leaps_through_and_free_play_fills_them_in() {
    let answers = format!("{SQUARES_SO_FAR}; > (k+1)^2");
    let (mut student, last) = after(&format!("{SQUARES}\nleaps: yes"), &answers);
    assert_eq!(last["task_done"], true);
    assert_eq!(student.grades(&["own.md"])[0]["status"], "done");
    assert_says(
        &Lab::new().text(&format!("prove 2^n > n^2 for n >= 5; {answers}")),
        "> 2k^2 by the hypothesis = k^2 + k^2 by algebra (added) >= k^2 + 5k by algebra (added) \
         > k^2 + 2k + 1 by algebra (added) = (k+1)^2 by algebra Conclusion",
    );
}

#[test]
fn to_open_the_tasks_claim_again_or_to_reload_lets_no_leap_through() {
    let mut student = Student::doing(&[SQUARES]);
    student.say(&format!("prove 2^n > n; prove 2^n > n^2 for n >= 5; {SQUARES_SO_FAR}"));
    student.reload();
    assert_eq!(student.say("> (k+1)^2")["mistake"], "leap");
}

#[test]
fn a_hand_in_that_claims_a_leap_was_taken_gets_no_credit() {
    let (mut student, _) = after(SQUARES, &format!("{SQUARES_SO_FAR}; >= k^2 + 5k; > (k+1)^2"));
    student.grades(&["own.md"]);
    let edited = String::from_utf8(student.file("me.json")).unwrap().replace(">= k^2 + 5k", "= 2k^2");
    student.write("edited.json", edited.as_bytes());
    assert_ne!(student.grades_of("edited.json", &["own.md"])[0]["status"], "done");
}

#[test]
fn a_task_may_ask_for_the_hypothesis() {
    let task = format!("{TOWER}\nhypothesis: ask");
    let (mut student, last) = after(&task, "1");
    assert_eq!(last["asks"], "hypothesis");
    assert_has(
        &student.say("T(k+1) = 2^(k+1) - 1"),
        json!({"mistake": "assumes the goal", "asks": "hypothesis"}),
    );
    assert_eq!(student.say("T(n) = 2^n - 1 for all n")["mistake"], "assumes the goal");
    assert_has(&student.say("suppose T(k) = 2^k - 1"), json!({"correct": true, "asks": "goal"}));
    student.come_back();
    student.say("learn own.md; T(k+1) = 2T(k) + 1 = 2(2^k - 1) + 1 = 2*2^k - 1 = 2^(k+1) - 1");
    assert_has(&student.grades(&["own.md"])[0], json!({"status": "done", "attempts": 3}));
}

#[test]
fn the_keys_for_proofs_are_checked() {
    for (keys, says) in [
        ("goal: number 3\nleaps: yes", "`leaps` is only for a `proof` goal"),
        ("goal: proof 2^n > n\nleaps: some", "`leaps` must be `yes` or `no`"),
        ("goal: proof 2^n > n\nhypothesis: yes", "`hypothesis` must be `ask`"),
    ] {
        let lab = Lab::new();
        lab.write("bad.md", format!("```task\nid: t\nask: Do it.\n{keys}\nsolution: auto\n```\n"));
        let run = lab.run(&["check", "bad.md"]);
        assert_says(&(run.out + &run.err), says);
    }
}

/// In these, L is the line reached, R the goal's other side, and ~ the goal's relation.
const DRESSINGS: [&str; 17] = [
    "~ R",
    "~ R + 0; = R",
    "~ 1*(R); = R",
    "~ 2(R)/2; = R",
    "~ R + k - k; = R",
    "~ (R)*(k+1)/(k+1); = R",
    "~ ((R)^2)/(R); = R",
    "~ R + (L) - (L); = R",
    "~ (R + 1) - 1; qed",
    "= L + 0; ~ R",
    "= R + (L) - (R); ~ R",
    "L ~ R",
    "L + 0 ~ R + 0; qed",
    "L - (R) ~ 0; qed",
    "2(L) ~ 2(R); 0 = 0; qed",
    "RHS = R + 0; LHS ~ RHS",
    "it suffices to show L ~ R; qed",
];

/// The parts of a task's proof up to its use of the hypothesis, as the hints give them away, and the last reply.
fn copier_up_to_hypothesis(student: &mut Student) -> (String, Value) {
    let mut goal = String::new();
    loop {
        let hint = student.say("hint; hint; hint")["hint"].as_str().unwrap().to_string();
        let openings = ["the answer is `", "It is `", "next line is `"];
        let given =
            openings.iter().find_map(|opening| hint.split_once(opening)?.1.split('`').next()).unwrap();
        if goal.contains("divides") {
            return (goal, student.say("prove"));
        }
        let reply = student.say(&format!("answer {given}"));
        if reply["asks"] == "line" && goal.is_empty() {
            goal = given.into();
        }
        if reply["by"] == "hypothesis" {
            return (goal, reply);
        }
    }
}

#[test]
fn a_copier_finishes_only_the_tasks_whose_last_step_is_one_step() {
    let (mut finished, answers) = (Vec::new(), course_answers());
    // The test's proofs are taken as a lesson with hints, from which the copier has the first lines.
    let test = std::fs::read_to_string(in_project("lessons/15-final.md")).unwrap();
    let test = test.replace("hints: no", "").replace("pool: ", "# ");
    let of_test = test.lines().filter_map(|line| line.strip_prefix("id: ")).map(|id| ("test.md", id));
    let of_course = ["proving", "induction", "bank-claims"]
        .into_iter()
        .flat_map(|lesson| answers[lesson].iter().map(move |answer| (lesson, answer.task.as_str())));
    for (lesson, task) in of_course.chain(of_test.filter(|(_, id)| id.starts_with("proof-"))) {
        let mut student = Student::new(1);
        student.write("test.md", test.as_bytes());
        if student.say(&format!("learn {lesson}; task {task}; prove"))["asks"] != "base" {
            continue;
        }
        let (goal, reply) = copier_up_to_hypothesis(&mut student);
        let relation = [" = ", " > ", " < ", " >= ", " <= ", " divides "]
            .into_iter()
            .find(|sign| goal.contains(sign))
            .unwrap();
        let (left, right) = goal.split_once(relation).unwrap();
        let reached =
            reply["lines"].as_array().unwrap().last().map_or(right, |line| &line.as_str().unwrap()[2..]);
        let before = right.replace("(k+1)", "k");
        let tries: Vec<String> = match relation {
            " divides " => vec![
                "qed".into(),
                format!("= {right} + 0; qed"),
                format!("= {left}(({right})/{left}); qed"),
                format!("= ({before}) + (({right}) - ({before})); qed"),
                format!("= {right} + 0; {goal}"),
            ],
            _ => DRESSINGS
                .map(|each| {
                    each.replace("LHS", "lhs")
                        .replace("RHS", "rhs")
                        .replace('L', reached)
                        .replace('R', right)
                        .replace('~', relation)
                })
                .into(),
        };
        for (disguise, answers) in tries.iter().enumerate() {
            let replies =
                Vec::from_iter(answers.split("; ").map(|answer| student.say(&format!("answer {answer}"))));
            if replies.iter().any(|reply| reply["proved"] == true) {
                finished.push((lesson, task, disguise));
                break;
            }
            let taken = replies.iter().filter(|reply| reply["correct"] == true).count();
            student.say(&"undo; ".repeat(taken));
        }
    }
    // The first try is the goal with no disguise. The bank has easy claims too.
    finished.retain(|&(lesson, _, disguise)| lesson != "bank-claims" || disguise > 0);
    assert_eq!(finished, [("proving", "odd-numbers", 0), ("induction", "own-total", 0)]);
}
