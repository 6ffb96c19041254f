//! `try`: the proof of a student's recursion, or the smallest board on which it goes wrong.

use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::hanoi::{Move, tower_moves};
use crate::induction::recursion::{
    BodyFailure, BodyFault, BodyStep, BodyTrial, FIRST_PAIR, Helper, OneLevel, PegName, Places, Size,
};
use crate::render::block::CallStack;
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::syntax::{Args, body};
use crate::topics::Shell;

const SHOWN_CALLS: usize = 6;
/// With more steps than this, the proof would not fit a small screen, so its middle is left out.
const SHOWN_STEPS: usize = 7;
const SHOWN_COUNTS: usize = 5;

pub struct TriedBody {
    pub text: String,
    pub trial: BodyTrial,
    live_disks: usize,
}

impl Report for TriedBody {
    /// `disks` and `moves_made` are those of the board that went wrong, or else of the tried size that is
    /// nearest to the live game's.
    fn summary(&self) -> Summary {
        let counts = &self.trial.counts;
        let (disks, moves_made) = match &self.trial.failure {
            Some(failure) => (failure.board.disks(), failure.moves_made),
            None => {
                let disks = self.live_disks.min(counts.len());
                (disks, disks.checked_sub(1).map_or(0, |index| counts[index]))
            }
        };
        Summary::of("body", self.text.as_str())
            .with("works", self.trial.works())
            .with("proved", self.trial.is_proved())
            .with("disks", disks)
            .with("moves_made", moves_made)
            .list("counts", counts.iter().copied())
    }
}

pub fn try_body(shell: &mut Shell, args: &mut Args) -> Result<TriedBody> {
    let (text, body) = args.parse_rest(|text| Ok((text, body::parse(text)?)))?;
    let trial = BodyTrial::run(&body, &shell.context.cancel)?;
    Ok(TriedBody { text: text.to_string(), trial, live_disks: shell.game().position().disks() })
}

impl View for TriedBody {
    fn show(&self, writer: &mut BlockWriter) {
        let counts = &self.trial.counts;
        match (&self.trial.failure, &self.trial.level) {
            (Some(failure), _) => return show_failure(writer, failure, counts.len()),
            (None, OneLevel::Holds(steps)) => show_proof(writer, steps),
            (None, OneLevel::StuckAt(index)) => {
                show_undecided(writer, counts.len(), &format!("That does not explain step {}.", index + 1))
            }
            (None, OneLevel::EndsElsewhere) => {
                show_undecided(writer, counts.len(), "That does not get both to b.")
            }
        }
        compare_counts(writer, counts);
    }
}

fn show_proof(writer: &mut BlockWriter, steps: &[(BodyStep, Places<PegName>)]) {
    for (label, text) in [
        ("Base case", "With m = 0 there is nothing to move, and helper does nothing."),
        ("Hypothesis", "Suppose that helper moves m-1 disks between any two pegs."),
        ("Step", "Then follow your steps for m disks, whichever pegs a and b are:"),
    ] {
        writer.item(Line::of(Role::Strong, label).padded(12), Line::plain(text));
    }
    let row = |when: Line, places: &Places<PegName>, why: Line| {
        let [smaller, largest] =
            [places.smaller, places.largest].map(|at| Line::plain(format!("on {}", peg(at))));
        vec![when, smaller, largest, why]
    };
    let mut rows: Vec<Vec<Line>> = steps
        .iter()
        .map(|&(step, places)| row(Line::of(Role::Name, written(step)), &places, reason(step)))
        .collect();
    if rows.len() > SHOWN_STEPS {
        let note = format!("... {} more steps", rows.len() - SHOWN_STEPS + 1);
        let folded = [&note, "", "", "checked in the same way"].map(|text| Line::of(Role::Faint, text));
        rows.splice(SHOWN_STEPS - 2..rows.len() - 1, [folded.to_vec()]);
    }
    let start = Places { smaller: PegName::A, largest: PegName::A };
    rows.insert(0, row(Line::plain("the start"), &start, Line::default()));
    writer.table(&["after", "m-1 smaller", "largest", "why"], rows);
    writer.lead(
        Role::Good,
        "Proved.",
        "It works for 0 disks, and whenever it works for m-1 it works for m. So it works for every tower. An argument \
         like this is called a proof by induction.",
    );
}

fn reason(step: BodyStep) -> Line {
    match step {
        BodyStep::Helper(Size::Fixed(_), ..) => Line::plain("the base case: nothing moves"),
        BodyStep::Helper(..) => Line::of(Role::Hypothesis, "by the hypothesis"),
        BodyStep::Move(..) => Line::plain("legal: no smaller disk is in the way"),
    }
}

fn peg(name: PegName) -> String {
    match name {
        PegName::A => "a".into(),
        PegName::B => "b".into(),
        PegName::C => "c".into(),
        PegName::Fixed(peg) => peg.to_string(),
    }
}

fn written(step: BodyStep) -> String {
    match step {
        BodyStep::Helper(Size::Relative(change), from, to) => {
            format!("helper(m{change:+}, {}, {})", peg(from), peg(to))
        }
        BodyStep::Helper(Size::Fixed(size), from, to) => {
            format!("helper({size}, {}, {})", peg(from), peg(to))
        }
        BodyStep::Move(from, to) => format!("move({}, {})", peg(from), peg(to)),
    }
}

fn show_undecided(writer: &mut BlockWriter, worked: usize, gap: &str) {
    writer.lead(
        Role::Warning,
        "Not proved.",
        format!("It works on every tower from 1 disk up to {worked}, between any two pegs, but cases are not a proof."),
    );
    writer.say(format!(
        "The check by induction cannot decide. It can follow steps in which `helper(m-1, ...)` carries all the smaller \
         disks, and `move` carries the largest. {gap}"
    ));
}

fn compare_counts(writer: &mut BlockWriter, counts: &[usize]) {
    let shown = &counts[..counts.len().min(SHOWN_COUNTS)];
    let taken = format!("For 1 to {} disks it takes {} moves.", shown.len(), listed(shown, "and"));
    let is_fewest = (1..).zip(counts).all(|(disks, &count)| tower_moves(disks) == count.into());
    writer.say(match is_fewest {
        true => format!("{taken} That is the fewest each time."),
        false => {
            format!("{taken} The fewest possible are {}.", listed((1..=shown.len()).map(tower_moves), "and"))
        }
    });
}

fn show_failure(writer: &mut BlockWriter, failure: &BodyFailure, worked: usize) {
    let (disks, Move { from, to }) = (counted(failure.board.disks(), "disk"), failure.pegs);
    let (opening, rest) = match worked {
        _ if failure.pegs != FIRST_PAIR => (
            format!("It goes wrong with {disks}, from peg {from} to peg {to}."),
            "helper must work whichever pegs a and b are, so call the pegs a, b and c, and not by number."
                .into(),
        ),
        0 => (format!("It goes wrong with {disks}."), String::new()),
        1 => (format!("It goes wrong with {disks}."), "It works for 1 disk.".into()),
        _ => (format!("It goes wrong with {disks}."), format!("It works for 1 to {worked} disks.")),
    };
    writer.lead(Role::Bad, &opening, rest);
    writer.say(diagnosis(failure));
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
    writer.add(Block::Crashed { position: failure.board.clone(), stack });
}

fn diagnosis(failure: &BodyFailure) -> String {
    let (made, target) = (counted(failure.moves_made, "move"), failure.pegs.to);
    match &failure.fault {
        BodyFault::Illegal { pegs, reason } => {
            format!(
                "After {made}, it tries an illegal move from peg {} to peg {}. {reason}",
                pegs.from, pegs.to
            )
        }
        BodyFault::SamePegs(peg) => {
            format!(
                "It calls helper with peg {peg} as both the start and the end, which leaves no one spare peg."
            )
        }
        BodyFault::JumpsPastBase { from, to } => format!(
            "It jumps over the base case: m goes from {from} straight to {to}. helper stops only when m is exactly \
             0, so every chain of calls must land there."
        ),
        BodyFault::Endless => {
            "The recursion never ends: m never reaches 0. Each call must be for fewer disks.".into()
        }
        BodyFault::Unfinished => match failure.board.tower_peg() {
            Some(peg) => {
                format!("It ends after {made} with the tower on the wrong peg: peg {peg}, not peg {target}.")
            }
            None => format!("It ends after {made} with the disks scattered, not as a tower on peg {target}."),
        },
    }
}
