//! `count`, `guess`, `keep` and `try`.

use num_bigint::BigUint;

use crate::base::limits;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, excerpt};
use crate::hanoi::tower_moves;
use crate::induction::guess::{Counterexample, Guess, Working};
use crate::induction::number::NoValue;
use crate::induction::recursion::{Failure, Fault, Helper};
use crate::shell::induction::{Count, Guessed, Keeping, Tried};
use crate::view::block::CallStack;
use crate::view::numbers::{duration, moves, number, scientific};
use crate::view::{Block, Page, View};

/// To a person, `count` writes every digit up to this many disks, which is a few lines.
const FULLY_COUNTED_DISKS: usize = 2_000;
const TEMPLE_DISKS: usize = 64;
const SHOWN_CALLS: usize = 6;

impl View for Count {
    fn show(&self, page: &mut Page) {
        let count = tower_moves(self.disks);
        let is_cut = page.audience.is_person() && self.disks > FULLY_COUNTED_DISKS;
        let written =
            if is_cut { format!("about {} moves", scientific(&count)) } else { counted(&count, "move") };
        let opening = format!("A tower of {} takes 2^{} - 1 = ", counted(self.disks, "disk"), self.disks);
        page.paragraph(Line::plain(opening).with(Role::Number, written).with(Role::Plain, "."));
        let temple =
            if self.disks == TEMPLE_DISKS { " The universe is about 14 billion years old." } else { "" };
        page.say(format!("At one move a second, that is {}.{temple}", duration(&count)));
    }
}

impl View for Guessed {
    fn show(&self, page: &mut Page) {
        let guess = &self.guess;
        page.paragraph(
            Line::plain("Your formula: ")
                .with(Role::Strong, excerpt(&self.formula))
                .with(Role::Plain, ". Call it f(n)."),
        );
        let first = match &guess.first_value {
            Ok(value) => format!("One disk takes 1 move, and f(1) = {}.", excerpt(&value.to_string())),
            Err(NoValue::Undefined) => "One disk takes 1 move, but f(1) has no value.".into(),
            Err(_) => "f(1) cannot be worked out exactly.".into(),
        };
        finding(page, "Base case", guess.base(), &first);
        finding(
            page,
            "Step",
            guess.step(),
            "One more disk takes twice the moves and one more, so f(n+1) must equal 2 f(n) + 1.",
        );
        if let Some(working) = &guess.working {
            show_working(page, working);
        }
        conclude(page, guess);
    }
}

fn finding(page: &mut Page, label: &str, holds: Option<bool>, why: &str) {
    let (role, word) = match holds {
        Some(true) => (Role::Good, "holds. "),
        Some(false) => (Role::Bad, "fails. "),
        None => (Role::Warning, "undecided. "),
    };
    page.item(Line::of(Role::Strong, label).padded(11), Line::of(role, word).with(Role::Plain, why));
}

fn show_working(page: &mut Page, working: &Working) {
    let rows = [
        ("f(n)", &working.formula),
        ("f(n+1)", &working.next),
        ("2 f(n) + 1", &working.doubled),
        ("difference", &working.difference),
    ];
    for (side, sum) in rows {
        let whole = sum.to_string();
        let written = if whole.len() > 300 { excerpt(&whole).into_owned() } else { whole };
        page.item(Line::plain(format!("{side:>21} = ")), Line::of(Role::Number, written));
    }
}

fn conclude(page: &mut Page, guess: &Guess) {
    if guess.is_proved() {
        let why = "It is right for 1 disk, and whenever it is right for n disks it is right for n + 1. So it is right for every n.";
        return page.lead(Role::Good, "Proved.", why);
    }
    let Some(Counterexample { n, value, moves: truth }) = &guess.counterexample else {
        let checked = format!(
            "No wrong value turned up in a search that goes as far as n = {}, but checking cases proves nothing.",
            limits::SEARCHED_VALUES.max
        );
        let class = "The algebra here covers sums of terms like 3 * n^2 * 2^n, and this formula is not one.";
        return page.lead(Role::Warning, "This cannot be decided here.", format!("{class} {checked}"));
    };
    let gives = value
        .as_ref()
        .map_or("has no value, and so is".into(), |value| format!("gives {},", excerpt(&value.to_string())));
    let lesson = match (guess.base(), guess.step()) {
        (Some(false), Some(true)) => " A step with no base case proves nothing.".into(),
        _ if *n > 2 => {
            format!(" It fits the first {} cases, which is why checking cases is not a proof.", n - 1)
        }
        _ => String::new(),
    };
    page.lead(Role::Bad, "Wrong.", format!("At n = {n} it {gives} not {}.{lesson}", number(truth)));
}

impl View for Keeping {
    fn show(&self, page: &mut Page) {
        let (disks, waste) = (self.solution.disks(), self.solution.waste());
        let replaced =
            self.replaced.as_ref().map(|old| format!(" It replaces your one of {}.", moves(old.moves())));
        let kept =
            format!("Kept your solution for {}: {}.", counted(disks, "disk"), moves(self.solution.moves()));
        page.say(kept + &replaced.unwrap_or_default());
        if waste > BigUint::ZERO {
            page.say(format!(
                "It wastes {}. A larger solution uses it twice, so the waste doubles with each disk:",
                moves(&waste)
            ));
            let row = |more: usize| {
                let (fewest, wasted) = (tower_moves(disks + more), &waste << more);
                [commas(disks + more), number(&(&fewest + &wasted)), number(&fewest), number(&wasted)]
                    .map(Line::plain)
                    .to_vec()
            };
            page.table(&["disks", "your moves", "fewest", "wasted"], (0..4).map(row));
        }
        page.tell(
            Role::Faint,
            format!(
                "After `new {}`, `use {disks} FROM TO` plays it on the top {}.",
                disks + 1,
                counted(disks, "disk")
            ),
        );
    }
}

impl View for Tried {
    fn show(&self, page: &mut Page) {
        let counts = &self.trial.counts;
        if let Some(failure) = &self.trial.failure {
            return show_failure(page, failure, counts.len());
        }
        page.lead(Role::Good, "It works", format!("on every tower from 1 disk up to {}.", counts.len()));
        let row = |(disks, &count): (usize, &usize)| {
            [commas(disks), commas(count), commas(tower_moves(disks))].map(Line::plain).to_vec()
        };
        page.table(&["disks", "your moves", "fewest"], (1..).zip(counts).map(row));
        let is_fewest = (1..).zip(counts).all(|(disks, &count)| tower_moves(disks) == count.into());
        page.say(if is_fewest {
            "That is the fewest each time."
        } else {
            "It takes more moves than it needs. Can you find a shorter body?"
        });
    }
}

fn show_failure(page: &mut Page, failure: &Failure, worked: usize) {
    let fine = match worked {
        0 => String::new(),
        1 => " It works for 1 disk.".into(),
        _ => format!(" It works for 1 to {worked} disks."),
    };
    page.lead(
        Role::Bad,
        &format!("It goes wrong with {}.", counted(failure.board.disks(), "disk")),
        fine.trim_start(),
    );
    let made = counted(failure.moves_made, "move");
    page.say(match &failure.fault {
        Fault::Illegal { pegs, reason } => format!(
            "After {made}, it tries an illegal move from peg {} to peg {}. {reason}",
            pegs.from, pegs.to
        ),
        Fault::SamePegs(peg) => format!(
            "It calls helper with peg {peg} as both the start and the end, which leaves no one spare peg."
        ),
        Fault::Endless => {
            "The recursion never ends: m never reaches 0. Each call must be for fewer disks.".into()
        }
        Fault::Unfinished => match failure.board.tower_peg() {
            Some(peg) => {
                format!("It ends after {made} with the tower on the wrong peg: peg {peg}, not peg 2.")
            }
            None => format!("It ends after {made} with the disks scattered, not as a tower on peg 2."),
        },
    });
    let call = |Helper { m, a, b, step }: &Helper| {
        Line::of(Role::Name, format!("helper({m}, {a}, {b})"))
            .with(Role::Faint, format!(" at step {}", step + 1))
    };
    let note = match failure.stack.len() {
        0 => Some(Line::plain("(every call has returned)")),
        1..=SHOWN_CALLS => None,
        _ => Some(Line::of(Role::Faint, "and so on")),
    };
    let stack = CallStack { calls: failure.stack.iter().take(SHOWN_CALLS).map(call).collect(), note };
    page.add(Block::Crashed { position: failure.board.clone(), stack });
}
