use super::*;
use crate::internals::probes::notebook_of;
use crate::lesson::{Lesson, LessonBlock};

const STUB: &str = "@@m\nWrite `f`.\n@@c\ndef f(n):\n    # YOUR CODE HERE\n";

fn drafted(cells: &str) -> String {
    let notebook = Ipynb::parse(&notebook_of(cells)).unwrap();
    ImportedLesson::of(&notebook, &[], "lab", None, &Cancel::default()).unwrap().text
}

fn lines_with(text: &str, starts: &[&str]) -> String {
    Vec::from_iter(text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)))).join("; ")
}

/// All that a student would be shown, once each task is let through.
fn shown(draft: &str) -> String {
    let is_settled = |line: &&str| !line.trim_start().starts_with("# TO DO");
    let text =
        Vec::from_iter(draft.lines().filter(is_settled)).join("\n").replace("goal: value\n", "goal: text\n");
    let words = |block: &LessonBlock| match block {
        LessonBlock::Prose(text) => text.clone(),
        LessonBlock::Task(task) => format!("{}{:?}", task.sample.ask, task.sample.hints),
        LessonBlock::Demo(demo) => demo.commands.text.clone(),
    };
    Lesson::parse(&text, "lab.md").unwrap().blocks.iter().map(words).collect()
}

#[test]
fn each_way_of_writing_a_test_gives_its_case() {
    for (test, expected) in [
        ("assert f(1) == [2], 'no, ' + str(1)", "case: f(1) -> [2]"),
        ("assert (2 == f(1))", "case: f(1) -> 2"),
        ("assert f(1) is None and f(2)", "case: f(1) -> None; case: f(2) -> True"),
        ("assert not f('a or b')", "case: f('a or b') -> False"),
        ("assert f([1,  # one\n  2]) == \\\n  3", "case: f([1, 2]) -> 3"),
        ("assert_equal(want=2, got=f(1))", "case: f(1) -> 2"),
        ("assert_equals(2, f(1))", "case: f(1) -> 2"),
        ("check_answer(f(1), 'two')", "case: f(1) -> 'two'"),
        ("check_answer(f(1), 'q1')", "case: f(1); compare: result"),
        ("tries = 0\ncheck_2b(f(1), tries)", "case: f(1); compare: result"),
        ("def check_2(got):\n    assert got == 7\ncheck_2(f(1))", "case: f(1) -> 7"),
        ("### AUTOTEST f(1); f(2)", "case: f(1); case: f(2); compare: result; compare: printed"),
        ("print(f(1) == 2)", "case: f(1) -> 2"),
        ("print('It is', f(1))", "case: f(1); compare: result"),
        ("f(1)", "case: f(1); compare: result; compare: printed"),
        ("assert math.isclose(f(1), 2.5, abs_tol=0.01)", "case: f(1) -> 2.5; compare: result within 1e-2"),
        ("assert f(1) == pytest.approx(200.0)", "case: f(1) -> 200.0; compare: result within 2e-4"),
        ("assert round(f(1), 2) == 3.14", "case: f(1) -> 3.14; compare: result within 5e-3"),
        ("assert set(f(1)) == {1, 2}", "case: f(1) -> [1, 2]; compare: result in any order"),
        (
            "class TestF(TestCase):\n  def test_one(self):\n    self.assertAlmostEqual(f(1), 0.5, places=3)",
            "case: f(1) -> 0.5; compare: result within 5e-4",
        ),
        ("xs = [1]\nassert f(xs) == 1\nxs = [2]\nassert f(xs) == 2", "case: f([1]) -> 1; case: f([2]) -> 2"),
        ("xs = [1]\nxs.append(2)\nassert f(xs) == 1", "case: f(xs) -> 1; xs = [1]; xs.append(2)"),
    ] {
        let draft = drafted(&format!("{STUB}@@c\n{test}"));
        assert_eq!(lines_with(&draft, &["case", "compare", "xs", "```hanoi"]), expected, "{test}");
    }
}

#[test]
fn a_test_that_is_no_case_is_kept_as_a_to_do() {
    for test in [
        "assert f(1) != 2",
        "assert f(1) is not None",
        "assert not f(1) == 2",
        "assert f(1) == 1 or f(1) == 2",
        "assert f(1) > 2",
        "assert f(1) == f(2)",
        "assert f(f(1)) == 2",
        "assert f(1)[0] == 2",
        "assert len(f(1)) == 2",
        "assert isinstance(f(1), int)",
        "assert f(nowhere) == 2",
        "assert_not_equal(f(1), 2)",
        "assert_raises(ValueError, f, 0)",
        "check_is_path(f(1))",
        "for n in range(3):\n    assert f(n) == n",
        "try:\n    f(0)\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError",
    ] {
        let draft = drafted(&format!("{STUB}@@c\n{test}"));
        assert_eq!(lines_with(&draft, &["case"]), "", "{test}");
        assert!(draft.contains("# TO DO (cell 3): This test") && draft.contains(test), "{draft}");
    }
}

#[test]
fn a_solution_is_kept_and_never_shown() {
    let solved = "def f(n):\n    return SECRET + n\n";
    for cells in [
        format!("@@c\n{solved}assert f(1) == 2"),
        format!("@@m\nWrite a function `f`.\n@@c\n{solved}"),
        format!("{STUB}    return SECRET + n"),
        format!("{STUB}@@c\n{solved}"),
        format!("{STUB}@@c\n#@title Solution\n{solved}"),
        format!("{STUB}@@m\n### Solution\n@@c\ndef g(n):\n    return SECRET"),
        format!("{STUB}@@m\n**Solution:**\n\n```python\n{solved}```"),
        format!("{STUB}@@m\n<details><summary>Peek</summary>\n\nSECRET\n</details>"),
        "@@c\ndef f(n):\n    ### BEGIN SOLUTION\n    return SECRET".into(),
        "@@c\ndef f(n):\n    return SECRET\n    ### END SOLUTION".into(),
        "@@c\ndef f(n):\n    #Begin solution\n    return SECRET\n    #End solution".into(),
        "@@c\n# Solution\nprint(SECRET)".into(),
        "@@c\nxs = [\n# BEGIN SOLUTION\nSECRET,\n# END SOLUTION\n]".into(),
        "@@c\n# YOUR CODE HERE\nprint(SECRET[0])".into(),
        "@@c\nanswer = 'SECRET'\ncheck_3(answer)".into(),
        "@@c\nkey = 'SECRET' # SOLUTION\n@@c\nprint(key)".into(),
        "@@c {\"tags\": [\"remove-cell\"]}\nprint('SECRET')".into(),
        "@@m\nWhy?\n\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===".into(),
        "@@m\nWhy?\n\nAnswer: SECRET".into(),
        "@@r\nSECRET".into(),
        "@@m\nWhy?\n@@m\n**Answer** SECRET".into(),
        "@@m\nWhy?\n@@m\n**Solution.** SECRET".into(),
        "@@m\nWhy?\n@@m\nSuggested solution: SECRET".into(),
        "@@m\nWhy?\n@@m\n#### Solution (instructors only)\nSECRET".into(),
        "@@m\nWhy?\n@@m\n## Solutions\n@@m\n### 1.1\nIt is.\n@@c\nx = 1\n@@m\n### Question 2\nSECRET".into(),
        "@@m\nWhy?\n@@m\n## Solution\n@@c\nx = 1\n@@c\nprint('SECRET')".into(),
        "@@m\nWhy?\n@@m\n### BEGIN SOLUTION\n@@m\nSECRET\n@@m\n### END SOLUTION".into(),
        "@@m\nWhy?\n@@m\n## Solutions\n\n**Answer:**\n@@m\nSECRET".into(),
        "@@m {\"nbgrader\": {\"solution\": true}}\nSECRET.\nAccept any such answer here.".into(),
        "@@c\n# Sample solution\nprint(SECRET)".into(),
        "@@c {\"cellView\": \"form\"}\n#@title Click to see the answer\nprint('SECRET')".into(),
        format!("{STUB}### BEGIN HIDDEN TESTS\nxs = ['SECRET'] * 2\nassert f(xs) == 1\n### END HIDDEN TESTS"),
        include_str!("../../../tests/fixtures/labs/nbgrader.cells").into(),
        include_str!("../../../tests/fixtures/labs/otter.cells").into(),
    ] {
        let draft = drafted(&cells);
        assert!(draft.contains("SECRET") && !shown(&draft).contains("SECRET"), "{draft}");
    }
}

#[test]
fn what_follows_a_solution_is_shown_again() {
    for cells in [
        "@@m\n## Solutions\n\nIt is.\n\n### More\n@@m\n## Next\n\nPLAIN",
        "@@m\n### Solution\n@@c\nx = 1\n@@m\nPLAIN",
        "@@m\n### Solution\n\nIt is.\n\n**2.1** PLAIN",
        "@@m\nAnswer: 7\n@@m\nPLAIN",
        "@@m\n**Answer** the question: is it PLAIN?",
        "@@m\n**Solutions** to a puzzle are PLAIN.",
        "@@m\n# Solutions (Lab 3)\n@@m\n## Question 1\n\nPLAIN",
        "@@c\npath = [1]\n# Show the solution\nprint('PLAIN')",
        "@@c\n# An example solution (for 2 disks)\nPLAIN = [1]",
    ] {
        assert!(shown(&drafted(cells)).contains("PLAIN"), "{cells}");
    }
}

#[test]
fn a_stub_or_a_test_is_not_taken_for_more_of_a_solution() {
    for title in ["## Solution", "## Solutions"] {
        let stub = "def g(n):\n    # Solution here\n    pass";
        let draft = drafted(&format!(
            "{STUB}@@m\n{title}\n@@c\ndef f(n):\n    return n\n@@c\nassert f(1) == 1\n@@c\n{stub}"
        ));
        assert!(draft.contains("case: f(1) -> 1") && draft.contains("Write the solution of `g`"), "{draft}");
    }
}

#[test]
fn each_guess_that_could_mislead_is_a_to_do() {
    let solved = "@@c\ndef f(n):\n    return n # SOLUTION\n";
    for (cells, wanted) in [
        (
            "@@c\ndef f(n):\n    # TODO\n    n += 1\n    raise NotImplementedError()".into(),
            "under its placeholder",
        ),
        (
            "@@c\ndef f(n):\n    ### START CODE HERE\n    r = n\n    ### END CODE HERE\n    return r".into(),
            "under its placeholder",
        ),
        (
            format!("{solved}@@c\nassert isclose(f(1), 0.5)\nassert isclose(f(2e9), 1e9)"),
            "`f(1)` was stricter",
        ),
        (format!("{solved}@@c\nassert f(3) == [0, 1]\nassert set(f(2)) == {{0, 1}}"), "`f(3)` was stricter"),
        (format!("{solved}plt.plot([f(n) for n in range(9)])"), "has no place in the task"),
        ("@@c\nx = 12 # SOLUTION\n@@c\nassert x > 10".into(), "tested `assert x > 10`"),
        ("@@c\nx = 5 # SOLUTION\n@@c\nassert x == 4".into(), "tested `assert x == 4`"),
        (
            "@@m\n**Question 6.** Why is it so?\n@@m\nNow for graphs.\n@@m\n## End".into(),
            "no room for an answer",
        ),
    ] {
        let draft = drafted(&cells);
        assert!(lines_with(&draft, &["# TO DO"]).contains(wanted), "{draft}");
    }
    for exact in [
        "assert x > 10\nassert x == 12",
        "### BEGIN HIDDEN TESTS\n### AUTOTEST type(x); x\n### END HIDDEN TESTS",
    ] {
        let draft = drafted(&format!("@@c\nx = 12 # SOLUTION\n@@c\n{exact}"));
        assert_eq!(lines_with(&draft, &["# TO DO", "goal"]), "goal: value 12");
    }
}

#[test]
fn an_output_is_shown_unless_it_is_asked_for_or_cannot_be() {
    for (prose, output, wanted) in [
        ("Look.", serde_json::json!({"text": "32"}), "That prints:"),
        ("What does this print?", serde_json::json!({"text": "32"}), "may answer the question"),
        ("Look.", serde_json::json!({"text": "1\n".repeat(50)}), "is left out"),
        (
            "Look.",
            serde_json::json!({"data": {"text/html": "<table>", "text/plain": "<HTML>"}}),
            "is left out",
        ),
    ] {
        let mut notebook = Ipynb::parse(&notebook_of(&format!("@@m\n{prose}\n@@c\nprint(2**5)"))).unwrap();
        notebook.cells[1].outputs.push(serde_json::from_value(output).unwrap());
        let draft = ImportedLesson::of(&notebook, &[], "lab", None, &Cancel::default()).unwrap().text;
        assert!(lines_with(&draft, &["That", "# TO DO"]).contains(wanted), "{draft}");
    }
}

#[test]
fn a_starter_keeps_what_students_were_given() {
    for starter in [
        "def f(n):\n    total = 0\n    # YOUR CODE HERE\n    return total",
        "def f(n):\n    if n == 0:\n        return ____\n    return 1 + f(n - 1)",
        "def f(n):\n    # YOUR CODE HERE\n    raise NotImplementedError()",
        "def f(n):\n    \"\"\"Doubles.\"\"\"",
        "def f(n):\n    return g(n, [])\n\ndef g(n, seen):\n    pass",
    ] {
        let draft = drafted(&format!("@@c\n{starter}\n\nassert f(1) == 2"));
        assert!(draft.contains(&format!("```python starter\n{starter}\n```")), "{draft}");
        assert_eq!(to_do::to_dos(&draft).len(), 1, "{draft}");
    }
}

#[test]
fn a_function_that_only_the_prose_and_its_tests_name_gets_a_heading() {
    let draft = drafted("@@m\nWrite `area(w, h)`.\n@@c\n# Your code here\n@@c\nassert area(2, 3) == 6");
    assert_eq!(
        lines_with(&draft, &["case", "def"]),
        "case: area(2, 3) -> 6; def area(w, h):; def area(w, h):"
    );
}

#[test]
fn a_filled_in_copy_gives_each_answer_in_turn_and_leaks_none_if_the_two_are_swapped() {
    let blank = ["x = ...\ncheck_1(x)", "x = ...\ncheck_2(x)", "def f(n):\n    pass\nassert f(1) == 2"];
    let filled =
        ["x = 1\ncheck_1(x)", "x = 2\ncheck_2(x)", "def f(n):\n    return SECRET + n\nassert f(1) == 2"];
    let with = |lab: [&str; 3], copy: [&str; 3]| {
        let notebook = Ipynb::parse(&notebook_of(&format!("@@c\n{}", lab.join("\n@@c\n")))).unwrap();
        ImportedLesson::of(&notebook, &copy.map(String::from), "lab", None, &Cancel::default()).unwrap().text
    };
    let draft = with(blank, filled);
    assert_eq!(lines_with(&draft, &["goal: value", "# TO DO"]), "goal: value 1; goal: value 2");
    for draft in [draft, with(filled, blank)] {
        assert!(draft.contains("SECRET") && !shown(&draft).contains("SECRET"), "{draft}");
    }
}

#[test]
fn each_blank_variable_is_a_task() {
    let blanks = "@@c\na = [# FILL IN, # FILL IN]\nb =\nassert [a, b] == [[1, 2], 'x']";
    assert_eq!(lines_with(&drafted(blanks), &["goal"]), "goal: value [1, 2]; goal: value 'x'");
    let form = "@@c\n#@markdown What is a queue?\nwords = \"\" #@param {type:\"string\"}";
    assert_eq!(lines_with(&drafted(form), &["ask", "goal"]), "ask: What is a queue?; goal: text");
}

#[test]
fn a_question_in_prose_needs_no_cell() {
    let draft =
        drafted("@@m\nWhat next? Read on.\n\n**Question 2:** Why does it end?\n@@m\n## More\n\nDone.\n@@c\n");
    assert_eq!(lines_with(&draft, &["id: q", "ask"]), "id: q2; ask: **Question 2:** Why does it end?");

    let sections = "@@m\n## Exercise 4\nProve it.\n## Question 5\nUse these.\n@@m\n**5.1** Why? Be brief.\n@@c\n# Your answer here";
    assert_eq!(
        lines_with(&drafted(sections), &["id: q", "ask", "# TO DO"]),
        "id: q4; ask: Prove it.; id: q5-1; ask: **5.1** Why? Be brief."
    );
}

#[test]
fn each_of_nbgraders_answers_keeps_its_question_and_its_points() {
    let cell = r#"@@m {"nbgrader": {"solution": true, "grade": true, "points": 2}}"#;
    let draft = drafted(&format!("{cell}\nWhy?\n\nYOUR ANSWER HERE\n{cell}\nYOUR ANSWER HERE"));
    assert_eq!(
        lines_with(&draft, &["ask", "points"]),
        "ask: Why?; points: 2; ask: Answer the question above.; points: 2"
    );
}

#[test]
fn the_notebooks_own_blocks_stay_prose() {
    let draft = drafted(
        "@@m\n```output\n1\n```\n\n```hanoi\nsave x\n```\n\n```tasks\nopen\n@@m\n<!-- open\n@@m\nWhy?\n@@c\n",
    );
    let lesson = Lesson::parse(&draft, "lab.md").unwrap();
    assert_eq!((lesson.blocks.len(), lesson.tasks().count()), (2, 1));
}

#[test]
fn html_becomes_markdown() {
    let draft = drafted("@@m\n<h2>Big</h2>\n\n<b>One</b> <a href='https://a.b'>link</a>, <START> and `<b>`.");
    assert!(draft.ends_with("## Big\n\n**One** [link](<https://a.b>), <START> and `<b>`.\n"), "{draft}");
}

#[test]
fn a_graph_that_the_notebook_draws_is_drawn() {
    let draft = drafted(
        "@@c\nimport networkx as nx\nG = nx.Graph()\nG.add_edge('a', 'b')\nnx.draw(G)\n@@c\nplt.plot([1])",
    );
    assert!(draft.contains(r#"graph { "a": ["b"], "b": ["a"] }; draw graph"#), "{draft}");
    assert!(draft.contains("(cell 2): This draws a picture"), "{draft}");
}

#[test]
fn otters_first_format_and_its_stored_tests_are_read() {
    let first = "@@m\nWrite it.\n\n```\nBEGIN QUESTION\nname: q1\npoints:\n  - 1\n  - 2\n```\n@@c\ndef f(n):\n    return n # SOLUTION\n\
        @@c\n## Test ##\nf(1) == 1\n@@c\n## Hidden Test ##\nf(2)";
    assert_eq!(
        lines_with(&drafted(first), &["points", "case", "hidden"]),
        "points: 3; case: f(1) -> 1; hidden: f(2)"
    );

    let mut notebook = Ipynb::parse(&notebook_of(&format!("{STUB}@@c\ngrader.check(\"q1\")"))).unwrap();
    notebook.metadata =
        serde_json::json!({"otter": {"tests": {"q1": {"suites": [{"cases": [{"code": ">>> f(1)\n2\n"}]}]}}}});
    let draft = ImportedLesson::of(&notebook, &[], "lab", None, &Cancel::default()).unwrap().text;
    assert_eq!(lines_with(&draft, &["case"]), "case: f(1) -> 2");
}
