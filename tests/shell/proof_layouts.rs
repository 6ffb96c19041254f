//! Proofs as people lay them out, and the notation that they use.

use serde_json::{Value, json};

use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says, fixture};

/// The last reply, if every line was taken.
fn taken<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<Value, String> {
    let mut student = Student::new(1);
    lines.into_iter().try_fold(Value::Null, |_, line| match student.say(line) {
        reply if reply["ok"] == true && reply["correct"] != false => Ok(reply),
        reply => Err(format!("{line}: {reply}")),
    })
}

/// The checker was fitted to these, so fewer of a fresh set would go through unchanged.
#[test]
fn published_layouts_go_through_as_written() {
    let text = String::from_utf8(fixture("layouts.txt")).unwrap().replace("\r\n", "\n");
    let proofs: Vec<&str> = text.split("\n\n").skip(1).collect();
    let mut proved = 0;
    for proof in &proofs {
        let outcome = taken(proof.lines().filter(|line| !line.starts_with('#')));
        let is_proved = outcome.as_ref().is_ok_and(|last| last["proved"] == true);
        assert_eq!(
            is_proved,
            !proof.contains("# not taken:") && !proof.contains("# out of reach:"),
            "{proof}\n{outcome:?}"
        );
        proved += usize::from(is_proved);
    }
    let in_reach = proofs.iter().filter(|proof| !proof.contains("# out of reach:")).count();
    assert!(100 * proved >= 85 * in_reach, "{proved} of {in_reach}");
}

#[test]
fn claims_are_read_in_the_words_and_signs_of_a_book() {
    for (typed, claim, from) in [
        ("that 3^n > n for all positive integers n", "3^n > n", 1),
        ("by induction that for all integers n >= 5, 2^n > n^2", "2^n > n^2", 5),
        ("2^{n+1} ⩾ n + 2 for every non-negative integer n.", "2^(n+1) >= n + 2", 0),
        ("2ⁿ⁺¹ > n² for all n ∈ ℕ", "2^(n+1) > n^2", 1),
        ("3 ∣ 4ⁿ − 1 (n > 2)", "3 divides 4^n - 1", 3),
        ("1 + 2 + … + n = ½n(n+1)", "1 + 2 + ... + n = 1/2*n*(n+1)", 1),
        ("3 + 4 + ... + (n-1) + n >= n", "3 + 4 + ... + n >= n", 4),
        ("4^n = 1 mod 3 for n at least 2", "4^n ≡ 1 (mod 3)", 2),
        ("n^2 + n + 1 is odd", "n^2 + n + 1 is odd", 1),
        ("u_n = 2*3^(n-1)", "u(n) = 2*3^(n-1)", 1),
        ("uₙ₊₁ > u_{n}", "u(n+1) > u(n)", 1),
    ] {
        let reply = taken(["define u_1 = 2, u_(n+1) = 3u_n", &format!("prove {typed}")]).unwrap();
        assert_has(&reply, json!({"claim": claim, "from": from, "in_reach": true}));
    }
}

#[test]
fn the_letter_of_a_sum_is_not_taken_for_a_sequence() {
    let reply = taken(["define S(n) = sum of t(t+3) for t = 1 to n", "values 2"]).unwrap();
    assert_eq!(reply["values"], json!([4, 14]));
}

#[test]
fn each_way_of_working_is_printed_in_a_sound_order() {
    const EVENS: &str = "define S(n) = sum of 2k for k = 1 to n; prove S(n) = n(n+1); LHS = 2";
    for (proof, printed) in [
        (
            format!("{EVENS}; S(k) + 2(k+1) = (k+1)(k+2); = k(k+1) + 2(k+1); qed"),
            "S(k+1) = S(k) + 2(k+1) by the definition = k(k+1) + 2(k+1) by the hypothesis = (k+1)(k+2) by algebra",
        ),
        (
            format!("{EVENS}; RHS = k^2 + 3k + 2; LHS = S(k) + 2k + 2 = k(k+1) + 2k + 2; = k^2 + 3k + 2"),
            "= k(k+1) + 2k + 2 by the hypothesis = k^2 + 3k + 2 by algebra = (k+1)(k+2) by algebra",
        ),
        (
            "prove 2^n > n^2 for n >= 5; 2^5 = 32 > 25 = 5^2; 2^(k+1) = 2*2^k > 2k^2; show that 2k^2 > (k+1)^2; \
             <=> k^2 - 2k - 1 > 0; <=> (k-1)^2 > 2"
                .into(),
            "(k-1)^2 > 2 by algebra k^2 - 2k - 1 > 0 from the lines above So 2^(k+1) = 2 * 2^k by algebra \
             > 2k^2 by the hypothesis > (k+1)^2 from the lines above",
        ),
        (
            "define a(0) = 1, a(1) = 2, a(n+2) = a(n+1) + 2a(n); prove a(n) = 2^n; 1; 2; a(k+2) = 2^(k+2); \
             = a(k+1) + 2a(k); = 2^(k+1) + 2*2^k; = 2^(k+2)"
                .into(),
            "Take any k >= 0, and suppose that a(k+1) = 2^(k+1) and a(k) = 2^k. Step We must show that a(k+2) = 2^(k+2).",
        ),
        (
            "define f(n) = 4^n + 2; prove 3 divides f(n); 6; 3 divides f(k+1); f(k+1) - f(k) = 3*4^k".into(),
            "f(k+1) - f(k) = 3 * 4^k by the definition So f(k+1) = f(k) + 3 * 4^k from the lines above",
        ),
        (
            "prove 3^n is odd; 3; assume 3^k = 2j + 1; 3^(k+1) = 3(2j + 1) = 2(3j + 1) + 1".into(),
            "= 2(3j+1) + 1 by algebra is odd by algebra",
        ),
    ] {
        let text = Lab::new().text(&format!("{proof}; prove"));
        assert_says(text.rsplit_once("By induction on n.").expect(&text).1, printed);
    }
}

#[test]
fn the_hypothesis_rearranged_is_not_yet_a_proof() {
    let reply = taken("prove 3 divides 4^n - 1; 3; 3 divides 4^(k+1) - 1; 4^k = 3m + 1".split("; ")).unwrap();
    assert_has(&reply, json!({"proved": false, "by": "hypothesis"}));
}

#[test]
fn a_step_with_its_base_put_off_is_not_yet_a_proof() {
    let mut student = Student::new(1);
    let reply = student.say("prove T(n) = 2^n; assume T(k) = 2^k; T(k+1) = 2T(k) + 1");
    assert_has(&reply, json!({"correct": true, "asks": "line"}));
    let reply = student.say("prove n + 1 = n; assume k + 1 = k; k + 2 = k + 1; = k + 1");
    assert_has(&reply, json!({"proved": false, "asks": "base"}));
    assert_has(&student.say("2"), json!({"proved": false, "mistake": "false base"}));
}

#[test]
fn words_that_change_a_line_are_read_or_refused_and_never_dropped() {
    const DOUBLING: &str = "prove 2^n > n; 2, 1; 2^(k+1) = 2*2^k > 2k";
    const FOURS: &str = "prove 3 divides 4^n - 1; 3; 4^(k+1) - 1 = 4*4^k - 1";
    for (so_far, line) in [
        ("prove 2^n > n", "2 is less than 1"),
        ("prove 2^n > n", "2 > 1 is false"),
        ("prove 2^n > n", "0 = 0 divides 5"),
        ("prove 2^n > n; assume 2^k > k; 2^(k+1) = 2*2^k > 2k >= k + 1", "true for n = k + 1"),
        (DOUBLING, "2k is less than k + 1"),
        (DOUBLING, "it is false that 2k >= k + 1"),
        (DOUBLING, "= 2k divided by 7"),
        (DOUBLING, "we need to show 2^(k+1) < k + 1"),
        (DOUBLING, "multiply both sides by 3"),
        (FOURS, "= 4(4^k - 1) + 3, which is a multiple of 6"),
        (FOURS, "≡ 3 (mod 5) ≡ 0 (mod 3)"),
        (FOURS, "3 does not divide 4*4^k - 1"),
    ] {
        let mut student = Student::new(1);
        let before = student.say(so_far);
        let reply = student.say(&format!("answer {line}"));
        let after = student.say("prove");
        assert!(
            before["ok"] == true && (after["asks"] == "base" || reply["correct"] != true),
            "{line}: {reply}"
        );
        assert_eq!((&after["lines"], &after["asks"]), (&before["lines"], &before["asks"]), "{line}");
    }
    for claim in ["n < 2^n mod 3", "2n > n for all integers n", "T(n) = 2^n is even"] {
        assert_eq!(Student::new(1).say(&format!("prove {claim}"))["ok"], false, "{claim}");
    }
}

#[test]
fn a_multiple_may_have_any_letter_and_the_goal_its_own() {
    for proof in [
        "3; assume 4^k - 1 = 3N; show 4^(k+1) - 1 = 3t for some integer t; 4^(k+1) - 1 = 4(3N + 1) - 1; = 12N + 3",
        "3; 4^(k+1) - 1 = 3p; = 4(3m + 1) - 1; = 12m + 3 = 3M, where M = 4m + 1",
    ] {
        let reply = taken(["prove 3 divides 4^n - 1"].into_iter().chain(proof.split("; "))).unwrap();
        assert_eq!(reply["proved"], true, "{proof}");
    }
}

#[test]
fn a_name_stands_for_one_sequence_only() {
    let mut student = Student::new(1);
    student.say("define A(n) = 2A(n-1), A(1) = 1; define S(n) = 1 + (A(1) + ... + A(n)); define A(n) = 3A(n-1), A(1) = 1");
    assert_eq!(student.say("prove S(n) = 1 + (A(1) + ... + A(n))")["ok"], false);
    student.say("define T(n) = 3T(n-1), T(1) = 3; prove T(n) = 3^n; 3; let f(n) = T(n)");
    assert_eq!(student.say("f(k+1) = 2f(k) + 1")["correct"], false);
}

#[test]
fn names_that_are_built_on_each_other_are_not_all_written_out() {
    let mut student = Student::new(1);
    student.say("prove 2^n > n; 2, 1; let a(n) = n + n");
    for (name, earlier) in ('b'..='j').zip('a'..) {
        assert_eq!(
            student.say(&format!("let {name}(n) = 0{}", format!(" + {earlier}(n)").repeat(6)))["correct"],
            true
        );
    }
    assert_eq!(student.say("j(k+1) < k + 1")["correct"], false);
}
