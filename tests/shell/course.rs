//! The built-in course: its screens, its help, the answers that it states by hand, and work stored on it.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_shell::Job;
use serde_json::{Value, json};

use crate::support::answers::course_answers;
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says, fixture, in_project};

/// Each task of the course and its bank, as a line that opens it.
fn every_task() -> Vec<String> {
    let tasks_of = |(id, tasks): (String, Vec<_>)| {
        (1..=tasks.len()).map(move |number| format!("learn {id}; task {number}"))
    };
    course_answers().into_iter().flat_map(tasks_of).collect()
}

/// The id and the text of each lesson after the tour, in order.
fn lessons() -> Vec<(String, String)> {
    let catalogue = Student::new(0).say("learn");
    let with_text = |(number, lesson): (usize, &Value)| {
        let id = lesson["id"].as_str().unwrap().to_string();
        let text = std::fs::read_to_string(in_project(&format!("lessons/{number}-{id}.md"))).unwrap();
        (id, text.replace("\r\n", "\n"))
    };
    catalogue["lessons"].as_array().unwrap().iter().enumerate().skip(1).map(with_text).collect()
}

fn words_outside_blocks(text: &str) -> usize {
    let (mut words, mut fence) = (0, None);
    for line in text.lines() {
        let ticks = &line[..line.len() - line.trim_start_matches('`').len()];
        match fence {
            Some(opening) => fence = fence.filter(|_| line != opening),
            None if ticks.len() >= 3 => fence = Some(ticks),
            None => words += line.split_whitespace().count(),
        }
    }
    words
}

#[test]
#[expect(clippy::print_stdout, reason = "it shows an author the size of the course")]
fn the_course_has_little_to_read_and_much_to_write() {
    let (answers, lessons) = (course_answers(), lessons());
    let (mut words, mut blank) = (0, 0);
    for (id, text) in lessons.iter().filter(|(id, _)| id != "final") {
        assert!(words_outside_blocks(text) < 55 * answers[id].len(), "{id}");
        words += words_outside_blocks(text);
        let starters = text.split("```python starter\n").skip(1);
        blank += starters.filter(|code| code.lines().skip(1).take(2).eq(["    ...", "```"])).count();
    }
    let tasks =
        Vec::from_iter(lessons.iter().filter(|(id, _)| id != "final").flat_map(|(id, _)| &answers[id]));
    let code = tasks.iter().filter(|task| task.code().is_some()).count();
    let first = 1 + tasks.iter().position(|task| task.code().is_some()).unwrap();
    println!(
        "{} tasks, {words} words; {code} ask for code, {blank} from a blank page, first at {first}",
        tasks.len()
    );
    assert!(code >= 35 && 2 * blank >= code && first <= 20);
    assert_eq!(lessons.last().unwrap().0, "final");
    for (bank, least) in [("bank-recursions", 30), ("bank-claims", 20), ("bank-puzzles", 8)] {
        assert!(answers[bank].len() >= least, "{bank}");
    }
}

#[test]
fn the_path_leads_past_the_extras_and_past_what_was_skipped() {
    let mut student = Student::new(0);
    student.come_back_for_text();
    for (id, _) in &lessons()[..11] {
        assert_says(&student.read("learn"), &format!("Next for you: `learn {id}`"));
        student.read(&format!("learn {id}{}", "; skip".repeat(course_answers()[id].len())));
    }
    assert_says(&student.read("learn"), "Next for you: `learn final`");
    let ending = student.read("learn puzzles; task river; skip");
    assert_says(&ending, "Next is `learn final`. Before or after it, there are extras: `learn layers`,");
    assert_says(&student.read("learn layers; task 7; skip"), "Next is `learn words`.");
}

/// The table is right for the visible cases, and for nothing else.
#[test]
fn a_table_of_the_visible_cases_finishes_no_task() {
    needs_python!();
    let mut texts = Vec::from_iter(lessons().into_iter().map(|(_, text)| text));
    let bank = |name| std::fs::read_to_string(in_project(&format!("lessons/bank/{name}.md"))).unwrap();
    texts.extend(["recursions", "puzzles"].map(bank));
    let mut count = 0;
    for text in texts {
        let lab = Lab::new();
        // Without its rules, a task has only its inputs to stop the table.
        let text = text.replace("\r\n", "\n").replace("\npool: ", "\n# ").replace("\nmust: ", "\n# ");
        lab.write("copy.md", &text);
        let mut typed = String::new();
        for task in text.split("`task\nid: ").skip(1).filter(|task| task.contains("\ncase: ")) {
            let (id, keys) = task.split_once('\n').unwrap();
            let name = between(keys, "goal: function ", "\n");
            let solution =
                between(keys, "```python solution\n", "```").replace(&format!("{name}("), "right(");
            let calls = keys.split("\ncase: ").skip(1).map(|case| case.replace("\n  ", " "));
            let calls = calls.map(|case| {
                case.lines().next().unwrap().split(" -> ").next().unwrap().replacen(name, "key", 1)
            });
            let table = format!(
                "def key(*arguments):\n    return repr(arguments)\n\ndef {name}(*arguments):\n    \
                 return right(*arguments) if key(*arguments) in [{}] else None\n",
                Vec::from_iter(calls).join(", ")
            );
            lab.write(&format!("{id}.py"), solution + &table);
            typed += &format!("task {id}; python {id}.py; submit\n");
        }
        for result in lab.pipe(&["--allow-python", "--json", "learn", "copy.md"], typed).succeeded().lines() {
            assert_ne!(result["correct"], true, "{result}");
            count += usize::from(result["correct"] == false);
        }
    }
    assert!(count >= 85, "{count}");
}

#[test]
fn every_task_fits_on_a_screen_of_80_by_24() {
    for seed in 0..3 {
        let mut student = Student::new(seed);
        student.come_back_for_text();
        for opening in every_task() {
            student.read(&opening);
            let shown = student.read("task");
            assert!(
                shown.lines().count() <= 22 && shown.lines().all(|line| line.chars().count() <= 80),
                "{shown}"
            );
            assert!(!shown.contains('$'), "{shown}");
        }
    }
}

#[test]
fn hints_never_come_to_a_dead_end() {
    let mut student = Student::new(0);
    for opening in every_task().into_iter().filter(|opening| !opening.starts_with("learn final")) {
        student.say(&opening);
        for _ in 0..5 {
            assert!(
                student.say("hint")["hint"].as_str().is_some_and(|hint| !hint.contains('$')),
                "{opening}"
            );
        }
    }
}

/// Meets every instance of a task, and gives the answer that `solve` works out from its question and a spare shell.
fn solve_each_instance(
    lesson: &str,
    task: &str,
    instances: usize,
    solve: impl Fn(&str, &mut Student) -> String,
) {
    let mut met = BTreeSet::new();
    for seed in 0..200 {
        let mut student = Student::new(seed);
        student.say(&format!("learn {lesson}; task {task}"));
        let question = format!("{} {}", student.ask(), student.say("show")["position"]);
        if met.insert(question.clone()) {
            let result = student.say(&format!("answer {}", solve(&question, &mut Student::new(0))));
            assert_has(&result, json!({"task_done": true}));
        }
        if met.len() == instances {
            return;
        }
    }
    panic!("{task} has only {} instances", met.len());
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn neighbours(node: &str, shell: &mut Student) -> Vec<String> {
    serde_json::from_value(shell.say(&format!("neighbors {node}"))["neighbors"].take()).unwrap()
}

#[test]
fn the_legal_moves_are_those_that_the_game_allows() {
    solve_each_instance("game", "legal", 8, |question, shell| {
        let moves = ('a'..).zip(["0 1", "0 2", "1 0", "1 2", "2 0", "2 1"]);
        let position = between(question, "\"", "\"");
        moves
            .filter(|(_, pegs)| shell.say(&format!("new {position}; move {pegs}"))["ok"] == true)
            .map(|(letter, _)| letter)
            .collect()
    });
}

#[test]
fn a_formula_first_fails_where_guess_says() {
    solve_each_instance("counting", "first-miss", 6, |question, shell| {
        let formula = between(question, "`", "`");
        let n = shell.say(&format!("guess {formula}"))["counterexample"].take();
        // `count` echoes the number that its argument comes to.
        let value =
            shell.say(&format!("count ({})", formula.replace('n', &format!("({n})"))))["disks"].take();
        format!("{n} {value}")
    });
}

#[test]
fn the_damaged_searches_do_what_their_tasks_say() {
    solve_each_instance("bfs", "forgetful", 6, |question, shell| {
        let mut queue = vec![between(question, "search from ", ",").to_string()];
        shell.say("graph example");
        for _ in 0..3 {
            let front = queue.remove(0);
            queue.extend(neighbours(&front, shell));
        }
        queue.join(" ")
    });
    solve_each_instance("layers", "wrong-end", 6, |question, shell| {
        let start = between(question, "paper from ", ",").to_string();
        let (mut paths, mut waiting) = (BTreeMap::from([(start.clone(), start.clone())]), vec![start]);
        shell.say("graph example");
        while let Some(node) = waiting.pop() {
            for next in neighbours(&node, shell) {
                if !paths.contains_key(&next) {
                    paths.insert(next.clone(), format!("{} -> {next}", paths[&node]));
                    waiting.push(next);
                }
            }
        }
        paths[between(question, "find to ", "?")].clone()
    });
}

#[test]
fn the_corners_of_the_word_graph_are_really_in_it() {
    solve_each_instance("words", "overlap", 6, |question, shell| {
        let (start, mut layer_2) = (between(question, "The start is ", ","), BTreeSet::new());
        for list in between(question, "```text\n", "\n```").lines() {
            let (word, listed) = list.split_once(": ").unwrap();
            assert_eq!(shell.say(&format!("distance {start} {word}"))["distance"], 1);
            for next in listed.split(' ') {
                assert!(neighbours(word, shell).iter().any(|real| real == next), "{word} {next}");
                layer_2.extend(
                    (shell.say(&format!("distance {start} {next}"))["distance"] == 2).then_some(next),
                );
            }
        }
        Vec::from_iter(layer_2).join(" ")
    });
}

#[test]
fn work_on_the_course_as_first_set_is_done_in_learn_too() {
    let mut student = Student::new(0);
    student.write("old.json", &fixture("stored/course-1.json"));
    student.start(Job::Restore { file: "old.json".into(), yes: false });
    let catalogue = student.say("learn");
    let done: u64 =
        catalogue["lessons"].as_array().unwrap().iter().map(|lesson| lesson["done"].as_u64().unwrap()).sum();
    assert_eq!(done, 65);

    // A miss at the task as it is now takes nothing away.
    student.say("learn counting; task five; answer 1; answer 1; answer 1");
    assert_eq!(student.grades(&[]).iter().filter(|row| row["status"] == "done").count(), 65);
}

#[test]
fn the_answer_to_a_retired_task_earns_nothing_today() {
    let mut student = Student::new(0);
    student.say("learn counting; answer 31");
    assert_has(&student.grades(&[])[0], json!({"task": "five", "status": "open", "attempts": 1}));
}

#[test]
fn a_body_that_needs_one_pair_of_pegs_fails_now_but_keeps_its_stored_verdict() {
    let body = "helper(m-1,a,b),move(a,1),helper(m-1,b,a),move(1,b),helper(m-1,a,b)";
    let mut student = Student::new(0);
    assert_eq!(student.say(&format!("learn recursion; task mend; try {body}"))["correct"], false);
    let mend =
        |rows: Vec<Value>| rows.into_iter().find(|row| row["task"] == "mend").unwrap()["status"].take();
    assert_eq!(mend(student.grades(&[])), "open");

    let mut old: Value = serde_json::from_slice(&fixture("stored/course-1.json")).unwrap();
    old["lessons"]["recursion"]["mend"]["attempts"][0]["evidence"]["recursion"] = json!(body);
    student.write("old.json", old.to_string().as_bytes());
    assert_eq!(mend(student.grades_of("old.json", &[])), "done");
}

#[test]
fn the_next_move_of_a_stack_is_that_of_its_lowest_call_at_line_3() {
    solve_each_instance("recursion", "read-stack", 40, |question, _| {
        let numbers = |line: &str| -> Vec<usize> {
            line.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
        };
        let calls: Vec<_> = question.lines().filter(|line| line.starts_with("tower(")).map(numbers).collect();
        for pair in calls.windows(2) {
            let [disks, from, to, line] = pair[0][..] else { panic!("{question}") };
            let spare = 3 - from - to;
            assert_eq!(
                pair[1][..3],
                if line == 3 { [disks - 1, from, spare] } else { [disks - 1, spare, to] }
            );
        }
        let next = calls.iter().rfind(|call| call.get(3) == Some(&3)).unwrap();
        format!("{} {} {}", next[0] - 1, next[1], next[2])
    });
}
