use proptest::prelude::*;

use super::body::pairs;
use super::run::run;
use super::*;
use crate::base::Cancel;
use crate::hanoi::Peg;
use crate::hanoi::testing::seeded;
use crate::syntax::body::parse;

const BEST: &str = "helper(m-1,a,c), move(a,b), helper(m-1,c,b)";
const THROUGH_PEG_1: &str = "helper(m-1,a,b), move(a,1), helper(m-1,b,a), move(1,b), helper(m-1,a,b)";
const NAMES: [PegName; 3] = [PegName::A, PegName::B, PegName::C];

fn tried(text: &str) -> BodyTrial {
    BodyTrial::run(&parse(text).unwrap(), &Cancel::default()).unwrap()
}

fn released(text: &str) -> BodyTrial {
    BodyTrial::from_first_peg(&parse(text).unwrap(), &Cancel::default()).unwrap()
}

fn any_step() -> impl Strategy<Value = BodyStep> {
    let peg = || {
        let fixed = prop::sample::select(&Peg::ALL[..]).prop_map(PegName::Fixed);
        prop_oneof![4 => prop::sample::select(&NAMES[..]), 1 => fixed]
    };
    let size = prop_oneof![
        3 => Just(Size::Relative(-1)),
        1 => (-2..=1).prop_map(Size::Relative),
        1 => (-1..=2).prop_map(Size::Fixed),
    ];
    (prop::option::of(size), peg(), peg()).prop_map(|(size, from, to)| {
        size.map_or(BodyStep::Move(from, to), |size| BodyStep::Helper(size, from, to))
    })
}

/// A body that is right: it wanders by legal steps, and then goes home.
fn right_body() -> impl Strategy<Value = Vec<BodyStep>> {
    prop::collection::vec((0..3usize, any::<bool>()), 0..3).prop_map(|wandering| {
        let (mut smaller, mut largest, mut body) = (0, 0, Vec::new());
        for (to, is_largest) in wandering.into_iter().chain([(1, true), (1, false)]) {
            let moves_largest = is_largest && to != largest;
            let aside = if moves_largest { 3 - largest - to } else { to };
            if aside != smaller {
                body.push(BodyStep::Helper(Size::Relative(-1), NAMES[smaller], NAMES[aside]));
                smaller = aside;
            }
            if moves_largest {
                body.push(BodyStep::Move(NAMES[largest], NAMES[to]));
                largest = to;
            }
        }
        body
    })
}

/// Random bodies are nearly all plainly wrong, so these are right ones with a few steps added or changed.
fn nearly_right_body() -> impl Strategy<Value = Vec<BodyStep>> {
    let edits = prop::collection::vec((any::<prop::sample::Index>(), any_step(), any::<bool>()), 0..3);
    (right_body(), edits).prop_map(|(mut body, edits)| {
        for (place, step, replaces) in edits {
            let at = place.index(body.len());
            body.splice(at..at + usize::from(replaces), [step]);
        }
        body
    })
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn whatever_is_proved_works_on_every_board(body in nearly_right_body()) {
        if matches!(OneLevel::check(&body), OneLevel::Holds(_)) {
            for (disks, pegs) in (1..=4).flat_map(|disks| pairs().map(move |pegs| (disks, pegs))) {
                prop_assert!(run(&body, disks, pegs).result.is_ok(), "{} disks, {:?}", disks, pegs);
            }
        }
    }

    #[test]
    fn a_body_that_moves_the_smaller_disks_as_one_tower_is_proved(body in right_body()) {
        prop_assert!(matches!(OneLevel::check(&body), OneLevel::Holds(_)));
    }
}

#[test]
fn a_body_must_work_between_all_pegs_though_it_once_did_not() {
    let failure = tried(THROUGH_PEG_1).failure.unwrap();
    assert_eq!((failure.board.disks(), failure.pegs.to), (1, Peg::MIDDLE));
    let before = released(THROUGH_PEG_1);
    assert!(before.works() && !before.is_proved());
    assert_eq!(before.counts[..3], [2, 8, 26]);
    assert_eq!(released(BEST).steps, (1..=10).map(|disks| 3 * ((1 << disks) - 1)).sum::<usize>());
}

#[test]
fn passing_every_case_is_not_a_proof() {
    let trial = tried(&format!("{BEST}, move(b,c), move(c,b)"));
    assert!(trial.works() && !trial.is_proved());
    assert_eq!(trial.level, OneLevel::StuckAt(3));
}

#[test]
fn a_body_too_wasteful_to_run_on_every_size_is_still_proved() {
    let text = format!("{}{BEST}", "helper(m-1,a,b), helper(m-1,b,a), ".repeat(4));
    let trial = tried(&text);
    assert!(trial.works() && trial.is_proved() && trial.counts.len() < 10);
    assert!(!released(&text).works());
}

#[test]
fn each_mistake_has_its_name() {
    for (text, mistake) in [
        ("helper(m-2,a,c), move(a,b), helper(m-2,c,b)", "jumps past the base case"),
        ("move(a,b), helper(m-2,a,b)", "jumps past the base case"),
        ("helper(m,a,c)", "never reaches the base case"),
        ("helper(m-1,a,c), helper(1,a,b), helper(m-1,c,b)", "never reaches the base case"),
        (THROUGH_PEG_1, "works only between some pegs"),
        ("helper(m-1,a,a), move(a,b)", "gives a call the same peg twice"),
        ("move(a,a)", "moves a disk to its own peg"),
        ("move(c,b)", "moves from an empty peg"),
        ("helper(m-1,a,b), move(a,b)", "puts a larger disk on a smaller"),
        ("move(a,c)", "ends on the wrong peg"),
        ("move(a,b)", "leaves disks behind"),
    ] {
        let trial = tried(text);
        assert!(!trial.is_proved(), "{text}");
        assert_eq!(trial.failure.unwrap().mistake(), mistake, "{text}");
    }
}
