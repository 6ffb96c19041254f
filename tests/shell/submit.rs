//! Judging a student's function, and naming its mistake.

use serde_json::{Value, json};

use crate::support::answers::model_answer;
use crate::support::python::needs_python;
use crate::support::{Lab, assert_error, assert_has, assert_says, finish, fixture};

fn with_lesson() -> Lab {
    let lab = Lab::new();
    lab.write("f.md", fixture("stored/lesson-1-functions.md"));
    lab
}

fn typed(lab: &Lab, task: &str, code: &str, more: &str) -> String {
    lab.write("mine.py", code);
    format!("task {task}\npython mine.py\nsubmit\n{more}")
}

fn submitted(lab: &Lab, task: &str, code: &str) -> Value {
    lab.pipe(&["learn", "f.md", "--json"], typed(lab, task, code, "")).lines().pop().unwrap()
}

/// Each with its task and what it should come to.
fn programs() -> Vec<[String; 3]> {
    let text = String::from_utf8(fixture("programs.txt")).unwrap();
    let program = |part: &str| {
        let (heading, code) = part.split_once('\n').unwrap();
        let (task, verdict) = heading.split_once(": ").unwrap();
        [task, verdict, code].map(String::from)
    };
    text.split("=== ").skip(1).map(program).collect()
}

#[test]
fn no_right_program_fails_no_wrong_one_passes_and_no_diagnosis_is_false() {
    needs_python!();
    let (lab, programs, mut faults) = (with_lesson(), programs(), Vec::new());
    for [task, expected, code] in &programs {
        let result = submitted(&lab, task, code);
        let verdict = match (result["correct"].as_bool(), result["mistake"].as_str()) {
            (Some(true), _) => "right",
            (Some(false), mistake) => mistake.unwrap_or("unnamed"),
            (None, _) => "an error",
        };
        if verdict != expected {
            faults.push(format!("{code}should be {expected}, and is {verdict}: {result}\n"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let right = programs.iter().filter(|[_, verdict, _]| verdict == "right").count();
    assert!(right >= 25 && programs.len() - right >= 40);
}

#[test]
fn the_smallest_failing_case_is_given_ready_to_step() {
    needs_python!();
    let lab = with_lesson();
    let result = submitted(&lab, "fact", "def fact(n): return n and n * fact(n - 1) or n + 1");
    assert_has(&result, json!({"correct": true, "case": null, "mistake": null, "task": "fact"}));
    let result = submitted(&lab, "fact", "def fact(n): return max(n, 1)");
    assert_has(&result, json!({"correct": false, "case": "fact(3)"}));
    assert_says(result["feedback"].as_str().unwrap(), "`fact(3)` returns `3`, and should return `6`.");

    let lines =
        typed(&lab, "bfs", "def bfs(graph, s, t): return [s] + graph[s]", "call graph\ntrace case; finish");
    let text = lab.pipe(&["learn", "f.md"], lines).succeeded().out;
    for phrase in ["graph returns {'A': [], 'B': []}", "Explored: A", "bfs(graph, 'A', 'B') returns ['A']"] {
        assert_says(&text, phrase);
    }
    let lines = typed(&lab, "solve", "def solve(n, a, b): move(0, 2)", "show");
    let results = lab.pipe(&["learn", "f.md", "--json"], lines).lines();
    assert_has(&results[2], json!({"case": "solve(1, 0, 1)"}));
    assert_has(&results[3], json!({"position": "0 - -"}));
}

#[test]
fn code_that_only_the_clock_can_stop_is_a_wrong_answer() {
    needs_python!();
    let result = submitted(&with_lesson(), "fact", "def fact(n): return 1 if n < 2 else 9**9**9");
    assert_has(&result, json!({"correct": false, "case": "fact(3)", "mistake": null}));
    assert_says(result["feedback"].as_str().unwrap(), "4 seconds");
}

#[test]
fn a_case_that_never_ends_can_be_stepped_through_from_its_start() {
    needs_python!();
    let lab = with_lesson();
    let lines =
        typed(&lab, "fact", "def fact(n): return n * fact(n - 1)", "trace case; step 3; finish; back");
    let results = lab.pipe(&["learn", "f.md", "--json"], lines).lines();
    assert_has(&results[4]["stack"][2], json!({"function": "fact", "args": ["-2"]}));
    assert_has(&results[5], json!({"done": true, "event": 400}));
    assert_has(&results[6], json!({"done": false}));
    assert_error(&lab.error("learn f.md; task total; trace case"), "state", "No case has failed");
}

#[test]
fn a_starter_of_the_course_runs_unedited_and_is_added_only_once() {
    needs_python!();
    let lab = Lab::new();
    let results = lab
        .piped("learn writing; task skip-two\ncall skip_two(6)\nsubmit\ndef skip_two(n): return 0\npython");
    assert_has(&results[1], json!({"value": "12"}));
    assert_has(&results[2], json!({"case": "skip_two(1)", "mistake": "base case skipped"}));
    assert_eq!(lab.text_after("learn writing; task skip-two", "python"), "  1 def skip_two(n): return 0\n");
}

#[test]
fn the_broken_functions_of_the_course_have_the_mistakes_that_it_says() {
    needs_python!();
    let lab = Lab::new();
    for (task, mistake) in [
        ("writing; task contains", json!("result dropped")),
        ("searching; task ben", json!("stack for queue")),
        ("searching; task asha", json!("nothing marked as seen")),
        ("searching; task chen", Value::Null),
    ] {
        assert_has(
            &lab.last(&format!("learn {task}; submit")),
            json!({"correct": false, "mistake": mistake}),
        );
    }
    let twice = "def largest(x): return x[0] if len(x) == 1 or x[0] > largest(x[1:]) else largest(x[1:])";
    assert_eq!(
        lab.last_piped(&format!("learn writing; task largest\n{twice}\nsubmit"))["mistake"],
        "exponential work"
    );
}

#[test]
fn the_students_own_search_answers_the_last_task() {
    needs_python!();
    let lab = Lab::new();
    lab.piped(model_answer("searching", "find-path").code().unwrap());
    let ask = lab.last("learn searching; task words")["ask"].take();
    let call = ask.as_str().unwrap().split('`').find(|part| part.starts_with("call ")).unwrap();
    let results = lab.piped(&format!("learn searching; task words\ncall ['cat']\n{call}"));
    assert_eq!((&results[1]["task"], &results[2]["task_done"]), (&Value::Null, &json!(true)));
}

#[test]
fn neither_a_starter_that_was_only_run_nor_a_file_costs_the_students_own_code() {
    needs_python!();
    let (school, wiped) = (Lab::new(), Lab::new());
    school.piped("def factorial(n): return 6");
    school.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    wiped.piped("learn writing; task factorial; call factorial(3)");
    wiped.write("ann.json", school.read("ann.json")).run(&["restore", "ann.json"]).succeeded();
    wiped.write("other.py", "def f(): return 1").piped("python other.py");
    assert_has(&wiped.last("call factorial(3) + f()"), json!({"value": "7"}));
}

#[test]
fn grade_runs_code_again_only_when_it_is_allowed_to() {
    needs_python!();
    let lab = with_lesson();
    submitted(&lab, "fact", "def fact(n): return n * fact(n - 1) if n else 1");
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    lab.write(
        "ann.json",
        lab.read("ann.json").replace("if n else 1", "if n else open('ran', 'w').write('')"),
    );
    assert_says(&lab.run(&["grade", "--lesson", "f.md", "ann.json"]).succeeded().out, "Ann,f,fact,done");
    assert!(!lab.path("ran").exists());
    let run = lab.run(&["grade", "--allow-python", "--lesson", "f.md", "ann.json"]).succeeded();
    assert_says(&run.out, "Ann,f,fact,open");
    assert_says(&run.err, "f/fact is marked as done, but does not meet the goal");

    lab.pipe_without_python(&["grade", "--allow-python", "--lesson", "f.md", "ann.json"], "")
        .failed_with("HANOI_PYTHON");
}

#[test]
fn the_report_groups_code_by_mistake() {
    needs_python!();
    let class = with_lesson();
    let endless = "def unused(): pass\ndef fact(n): return n * fact(n - 1)  # <b>";
    for (name, code) in [("Ann", "def fact(n): return 1"), ("Ben", endless), ("Cy", endless)] {
        let lab = with_lesson();
        submitted(&lab, "fact", code);
        lab.run(&["handin", "--name", name, "-o", "work.json"]).succeeded();
        class.write(&format!("class/{name}.json"), lab.read("work.json"));
    }
    class.run(&["grade", "--lesson", "f.md", "class", "-o", "report.html"]).succeeded();
    let report = class.read("report.html");
    let (named, others) =
        report.split_once("Code, by mistake").unwrap().1.split_once("the function gets it wrong").unwrap();
    assert_says(named, "<b>2 students</b>: no base case");
    assert_says(named, "<dt>Ben; Cy</dt><dd><pre>def fact(n): return n * fact(n - 1) # &lt;b&gt;");
    assert_says(others, "<dt>Ann</dt>");
}

#[test]
fn check_fills_in_the_results_of_cases() {
    needs_python!();
    let lab = with_lesson();
    let whole = lab.read("f.md").replace('\n', "\r\n");
    lab.write("f.md", whole.replace("fact(3) -> 6", "fact(3)").replace("fact(0) -> 1", "fact(0) ->"));
    lab.run(&["check", "--allow-python", "f.md"]).failed_with("has no result");
    lab.run(&["check", "--update", "f.md"]).failed_with("--allow-python");
    assert_says(
        &lab.run(&["check", "--update", "--allow-python", "f.md"]).succeeded().out,
        "2 cases filled in",
    );
    assert_eq!(lab.read("f.md"), whole);
}

#[test]
fn without_python_the_course_is_checked_played_and_skipped_through() {
    let lab = Lab::new();
    let run = |args: &[&str], lines: &str| lab.pipe_without_python(args, lines).succeeded();
    assert_says(&run(&["check", "--strict", "writing"], "").err, "There is no Python here");
    assert_says(&run(&["run", "writing"], "").out, "This solution was not run");
    assert_says(&run(&["learn", "searching"], &"skip\n".repeat(10)).out, "What you found");
}

#[test]
fn a_missing_function_costs_no_try() {
    needs_python!();
    let lab = with_lesson();
    assert_error(&submitted(&lab, "fact", "def fakt(n): pass")["error"], "state", "no function called fact");
    assert!(!lab.read("home/progress.json").contains("\"correct\""));
}

#[test]
fn a_hand_in_is_graded_from_its_record_with_no_python() {
    needs_python!();
    let lab = with_lesson();
    submitted(&lab, "fact", "def fact(n): return n * fact(n - 1)");
    submitted(&lab, "fact", "def fact(n): return n * fact(n - 1) if n else 1");
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    lab.write("edited.json", lab.read("ann.json").replace("3628800", "1").replace("Ann", "Ben"));
    let run = lab
        .pipe_without_python(&["grade", "--lesson", "f.md", "--by", "task", "ann.json", "edited.json"], "")
        .succeeded();
    assert_says(&run.out, "f,fact,2,1,0,no base case,2");
    assert_says(&run.err, "was not run again");
}

#[test]
fn stored_functions_are_still_done() {
    let lab = with_lesson();
    lab.write("old.json", fixture("stored/handin-2-functions.json"));
    assert_eq!(
        lab.run(&["grade", "--lesson", "f.md", "old.json"]).succeeded().out.matches(",done,").count(),
        8
    );
}

#[test]
fn check_runs_solutions_only_when_it_is_allowed_to() {
    needs_python!();
    let lab = with_lesson();
    assert_says(&lab.run(&["check", "f.md"]).succeeded().err, "task \"fact\" has Python, which was not run");
    assert_eq!(lab.run(&["check", "--allow-python", "f.md"]).succeeded().err, "");
    assert_says(&lab.run(&["run", "f.md"]).succeeded().out, "This solution was not run");
    lab.write("f.md", lab.read("f.md").replace("fact(3) -> 6", "fact(3) -> 7"));
    lab.run(&["check", "--allow-python", "f.md"]).failed_with("should return");
    lab.write("f.md", lab.read("f.md").replace("fact(3) -> 7", "fact(print(3)) -> 6"));
    lab.run(&["check", "f.md"]).failed_with("all written as Python values");
}

#[cfg(unix)]
#[test]
fn starter_code_is_shown_and_reaches_the_editor() {
    needs_python!();
    let lab = with_lesson();
    let mut command = lab.command(&["learn", "f.md"]);
    command.env("VISUAL", "true");
    let text = finish(command, "edit").succeeded().out;
    assert_says(&text, "def fact(n): ...");
    assert_says(&text, "Your code defines fact.");
    assert!(!text.contains("n * fact"), "{text}");
}
