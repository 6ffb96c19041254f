//! Lessons as authors and their site generators write them.

use serde_json::json;

use crate::support::{Lab, Run, assert_has, assert_says};

const MATHS: &str = r"# Sums

Is $a_1 * b_1 * c \le 2^{n+1}$? Pay $5 and *then* $6, or $5-$6, for `$n` and `$m$`.

$$
\sum_{k=1}^{n} k = \frac{n(n+1)}{2}
$$
and so on.

```task
id: pick
ask: Which is $T_{n+1}$?
option: $2 \cdot T_n$
why: Add $2^{0}$.
option: $2 T_n + 1$, for $5
goal: choice b
hint: Try $n \ge 1$.
solution: answer b
```
";

fn with_lesson(text: &str) -> Lab {
    let lab = Lab::new();
    lab.write("a.md", text);
    lab
}

fn checked(lab: &Lab) -> Run {
    lab.run(&["check", "--strict", "a.md"])
}

fn taken(lab: &Lab, typed: &str) -> Run {
    lab.pipe(&["learn", "a.md"], typed).succeeded()
}

fn handout(lab: &Lab) -> String {
    lab.run(&["handout", "a.md", "--answers", "-o", "a.html"]).succeeded();
    lab.read("a.html")
}

#[test]
fn maths_is_readable_in_a_terminal() {
    let text = taken(&with_lesson(MATHS), "hint\nhint\nanswer a\ntasks").out;
    assert_says(&text, "Is a_1 * b_1 * c <= 2^(n+1)? Pay $5 and then $6, or $5-$6, for `$n` and `$m$`.");
    assert!(text.contains("\n    sum(k=1 to n) k = n(n+1)/2\nand so on."), "{text}");
    for phrase in ["Which is T_(n+1)?", "a) 2 * T_n", "b) 2 T_n + 1, for $5", "Try n >= 1.", "Add 2^0."] {
        assert_says(&text, phrase);
    }
    assert!(!text.contains(['\\', '{']), "{text}");
}

#[test]
fn maths_is_laid_out_in_a_handout() {
    let page = handout(&with_lesson(MATHS));
    assert_eq!(page.matches("<math").count(), 7);
    assert_says(&page, r#"<math display="block"><mrow><munderover>"#);
    assert_says(&page, "Pay $5 and <em>then</em> $6, or $5-$6, for <code>$n</code>");
}

#[test]
fn keep_going_may_follow_a_comma() {
    for label in ["hanoi,keep-going", "hanoi, keep-going"] {
        let lab = with_lesson(&format!("```{label}\nmove 1 2\necho after\n```\n"));
        assert_eq!(checked(&lab).succeeded().err, "");
        assert_says(&taken(&lab, "").out, "Peg 1 is empty");
    }
}

#[test]
fn check_warns_of_a_label_that_is_nearly_live() {
    for (label, meant) in [
        ("{.hanoi}", "hanoi"),
        ("sh hanoi", "hanoi"),
        ("hanoi,ignore", "hanoi"),
        ("hanoi-task", "task"),
        ("{tasks}", "task"),
        ("{.output}", "output"),
        ("hanoi,keep_going", "hanoi keep-going"),
        ("keep_going", "hanoi keep-going"),
    ] {
        let lab = with_lesson(&format!("Text.\n\n```{label}\nshow\n```\n"));
        let warning = format!(
            "a.md:3: This block is marked \"{label}\", so it is shown but not run. Did you mean `{meant}`?"
        );
        assert_says(&checked(&lab).succeeded().err, &warning);
        assert_eq!(taken(&lab, "").err, "");
    }
    for label in ["", "python", "bash", "python title=\"hanoi\"", "python hanoi.py", "text"] {
        assert_eq!(checked(&with_lesson(&format!("```{label}\nx\n```\n"))).succeeded().err, "", "{label}");
    }
}

#[test]
fn a_misspelt_label_is_still_an_error() {
    for (label, message) in [
        ("hanoi:", "mean `hanoi`?"),
        ("{hanoi}", "mean `hanoi`?"),
        ("tasks", "mean `task`?"),
        ("hanoi keep_going", "`hanoi keep-going`"),
    ] {
        checked(&with_lesson(&format!("```{label}\nshow\n```\n"))).failed_with(message);
    }
    checked(&with_lesson("```{.hanoi}\nshow\n```\n```output\n```\n")).failed_with("Did you mean `hanoi`?");
}

#[test]
fn a_reference_link_may_be_defined_beyond_a_live_block() {
    let lab = with_lesson(
        "See [one][Wiki], [wiki][], [wiki] and [none], not `[wiki]`.\n\n```hanoi\nshow\n```\n\n\
         ```task\nid: t\nask: Read [this][wiki].\ngoal: number 1\nsolution: answer 1\n```\n\n[wiki]: https://example.org/a_(b)\n",
    );
    let (text, address) = (taken(&lab, "").out, "(https://example.org/a_(b))");
    assert_says(
        &text,
        &format!("See one {address}, wiki {address}, wiki {address} and [none], not `[wiki]`."),
    );
    assert_says(&text, &format!("Read this {address}."));
    assert_eq!(handout(&lab).matches("<a href=").count(), 4);
}

#[test]
fn an_output_block_may_follow_a_comment() {
    let lesson = |output| {
        format!("```hanoi\necho hi\n```\n\n<!-- a\nnote -->\n<!-- more -->\n```output\n{output}```\n")
    };
    let lab = with_lesson(&lesson(""));
    checked(&lab).failed_with("a.md:8: This output is stale");
    lab.run(&["check", "--update", "a.md"]).succeeded();
    assert_eq!(lab.read("a.md"), lesson("hi\n"));
    checked(&lab).succeeded();
    checked(&with_lesson("```hanoi\nshow\n```\n<!-- a --> Text.\n\n```output\n```\n"))
        .failed_with("straight after");
}

#[test]
fn a_site_generators_front_matter_only_warns_and_only_in_check() {
    let lab = with_lesson(
        "---\nlayout: post\ntags:\n- id: no\n- b\ntitle: >-\n  Week one:\n  part two: towers\nauthor:\n  title: Dr\n  seed: none\n\
         summary: |\n  format: free\n\n  ---\nmenu: [\n  a,\n]\nid: week\nsed: 3\n---\n\nText.\n",
    );
    let run = checked(&lab).succeeded();
    assert_eq!(run.err.matches("unknown key").count(), 6, "{}", run.err);
    assert_says(
        &run.err,
        "a.md:20: The front matter has an unknown key \"sed\", which is ignored. Did you mean `seed`?",
    );
    assert_eq!(taken(&lab, "").err, "");
    assert_says(&handout(&lab), "<title>Week one: part two: towers</title>");
    let made = lab.run(&["--json", "handout", "a.md", "-o", "a.html"]).succeeded().lines();
    assert_has(&made[0], json!({"lesson": "week"}));
}
