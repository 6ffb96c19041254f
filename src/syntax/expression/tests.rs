use proptest::prelude::*;

use super::*;
use crate::hanoi::testing::seeded;
use crate::hanoi::tower_moves;
use crate::induction::algebra::Algebra;
use crate::induction::conjecture::Conjecture;
use crate::induction::definition::Sequences;

#[test]
fn counts_are_exact() {
    for (text, value) in [
        ("1,023", "1023"),
        ("2^63-1", "9223372036854775807"),
        ("(2 + 3)*4", "20"),
        ("2**3**2", "512"),
        ("10-2^2", "6"),
    ] {
        assert_eq!(count(text).unwrap().to_string(), value);
    }
}

#[test]
fn bad_counts_are_refused_by_kind() {
    for text in ["-1", "1/2", "1/0", "1,23", "n", "", "(1", "2^(1/2)"] {
        assert_eq!(count(text).unwrap_err().kind, Kind::Syntax, "{text}");
    }
    for text in ["9^9^9^9", &"(".repeat(100_000), &"1+".repeat(100_000), &"9".repeat(100_000), "99999!"] {
        assert_eq!(count(text).unwrap_err().kind, Kind::Limit);
    }
}

#[test]
fn formulas_with_two_readings_need_brackets() {
    for text in ["2^2n", "1/2n"] {
        assert!(formula(text).unwrap_err().to_string().contains("Add brackets"));
    }
    assert_eq!(formula("T(n) = 2n"), formula("2*n"));
    assert_eq!(formula("2^x").unwrap_err().span, Some(2..3));
}

fn formulas() -> impl Strategy<Value = String> {
    let leaf =
        prop::sample::select(&["n", "1", "2", "3", "(1/2)", "(-1)", "0", "2^n", "(2^n-1)", "(n-1)"][..]);
    leaf.prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        (inner.clone(), "[-+*/^]", inner)
            .prop_map(|(left, operator, right)| format!("({left}{operator}{right})"))
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn multiplying_out_keeps_every_value_and_prints_back(text in formulas()) {
        let expression = formula(&text).unwrap();
        if let Some(sum) = Algebra::new(1, &Default::default()).as_sum(&expression) {
            let printed = formula(&sum.to_string()).unwrap();
            for n in 1..6 {
                prop_assert_eq!(printed.value_at(n, &Default::default()).unwrap(), expression.value_at(n, &Default::default()).unwrap());
            }
        }
    }

    #[test]
    fn guess_never_proves_a_formula_that_is_wrong_somewhere(a in formulas(), b in formulas(), twin: bool) {
        let text = format!("2^n - 1 + {a} - {}", if twin { &a } else { &b });
        let expression = formula(&text).unwrap();
        let guess = Conjecture::check(&expression, Sequences::default().current(), &Default::default(), &Default::default());
        let is_right = |n| expression.value_at(n, &Default::default()).is_ok_and(|value| value == number::whole(tower_moves(n)));
        let first_wrong = (1..40).find(|&n| !is_right(n));
        prop_assert!(!(guess.is_proved() && first_wrong.is_some()));
        if Algebra::new(1, &Default::default()).as_sum(&expression).is_some() {
            prop_assert_eq!(guess.is_proved(), first_wrong.is_none());
            prop_assert_eq!(guess.counterexample.map(|found| found.n as usize), first_wrong);
        }
    }

    #[test]
    fn errors_point_inside_the_text(text in "[0-9n()^*/+!,. é=-]{0,14}") {
        for error in [count(&text).err(), formula(&text).err()].into_iter().flatten() {
            prop_assert!(text.get(error.span.unwrap()).is_some());
        }
    }
}
