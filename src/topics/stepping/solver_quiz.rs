//! Marks predictions of the solver's moves and sub-calls.

use num_bigint::BigUint;

use super::question::{Question, QuizVerdict, Slip};
use crate::base::text::counted;
use crate::base::{Kind, Result};
use crate::hanoi::plan::distance;
use crate::hanoi::{Call, CallKind, DiskMove, Move, Plan, SolverEvent};
use crate::syntax::Args;

/// Sub-calls are asked about once the student has seen this many moves.
const WARM_UP_MOVES: u8 = 4;
const ILLEGAL: &str = "makes an illegal move";

pub fn question(plan: &Plan, at: &BigUint) -> Question {
    let mut now = plan.moment(at);
    let is_due =
        now.moves_made >= WARM_UP_MOVES.into() && plan.next_call(at).is_some_and(|call| call.is_tower());
    match (now.event, now.stack.pop()) {
        (Some(SolverEvent::Move(after)), Some(frame)) if is_due => {
            Question::Call { after, caller: frame.call }
        }
        _ => Question::Move,
    }
}

pub fn model(plan: &Plan, at: &BigUint, question: &Question) -> String {
    match (question, plan.next_call(at), plan.next_move(at)) {
        (Question::Call { .. }, Some(call), _) => call.to_string(),
        (_, _, Some((made, _))) => format!("{} {}", made.from, made.to),
        _ => String::new(),
    }
}

pub fn hint(plan: &Plan, at: &BigUint, question: &Question) -> String {
    if let Question::Call { after, .. } = question {
        return format!(
            "Which disks are smaller than disk {}, where are they waiting, and where is it now?",
            after.disk
        );
    }
    let Some((made, number)) = plan.next_move(at) else { return String::new() };
    let stack = plan.moment(&number).stack;
    let waiting = stack.iter().rev().find(|frame| frame.call.disks > made.disk + 1).or(stack.last());
    match waiting.map(|frame| (frame.call.disks, frame.call.pegs().1)) {
        Some((disks, Some(to))) => format!(
            "The solver is bringing {} to peg {to}. Which is the largest of them that is not there yet, and \
             what is in its way?",
            counted(disks, "disk")
        ),
        _ => "Find the largest disk that is not in its place. What is in its way?".into(),
    }
}

pub fn mark(plan: &Plan, at: &BigUint, question: &Question, args: &mut Args) -> Result<QuizVerdict> {
    ["move", "tower", "helper"].into_iter().any(|name| args.symbol(name));
    args.unwrap_call();
    let mut ahead = args.clone();
    let is_move = ahead.pegs().is_ok() && ahead.is_empty();
    let expected = plan.next_call(at).filter(|_| matches!(question, Question::Call { .. }));
    match expected {
        Some(call) if !is_move => mark_call(&call, at, args),
        skipped => {
            let pegs = args.pegs().and_then(|pegs| args.end().map(|()| pegs));
            let pegs = match pegs {
                Err(error) if error.kind == Kind::IllegalMove => {
                    return Ok(QuizVerdict::Wrong(Slip::new(ILLEGAL, error.to_string())));
                }
                other => other
                    .map_err(|error| error.hint("Give the move as two pegs, from and to: `answer 0 1`."))?,
            };
            Ok(mark_move(plan, at, pegs, skipped))
        }
    }
}

/// A student who gives the next move where a call was asked for is told the call, and goes on.
fn mark_move(plan: &Plan, at: &BigUint, pegs: Move, skipped: Option<Call>) -> QuizVerdict {
    let board = plan.position_after(&plan.moment(at).moves_made);
    let made = match board.check(pegs) {
        Ok(made) => made,
        Err(error) => {
            return QuizVerdict::Wrong(Slip::new(
                ILLEGAL,
                format!("That move is illegal. {}", error.message),
            ));
        }
    };
    let after = board.after(made);
    match plan.next_move(at) {
        Some((expected, number)) if expected == made => {
            let call = skipped.map(|call| format!(" It is the first move of {call}.")).unwrap_or_default();
            let to = if after == *plan.target() { plan.events() } else { number };
            QuizVerdict::Right { remark: format!("{made}.{call}"), to, asks_for_list: false }
        }
        expected => {
            let extra = distance(&after, plan.target()) + 1u8 - distance(&board, plan.target());
            QuizVerdict::Wrong(legal_but_wrong(made, expected.map(|(expected, _)| expected.disk), &extra))
        }
    }
}

fn legal_but_wrong(made: DiskMove, expected_disk: Option<usize>, extra: &BigUint) -> Slip {
    let longer = format!("the way would be {} longer", counted(extra, "move"));
    if *extra == BigUint::ZERO {
        let why =
            "That starts a way that is just as short, but the solver breaks ties by the lower peg numbers.";
        Slip::new("breaks a tie another way", why)
    } else if expected_disk == Some(made.disk) {
        let why =
            format!("Disk {} is the right disk, but peg {} is the wrong peg: {longer}.", made.disk, made.to);
        Slip::new("sends the right disk to the wrong peg", why)
    } else {
        let why = format!("Moving disk {} is legal, but {longer}. Another disk moves next.", made.disk);
        Slip::new("moves the wrong disk", why)
    }
}

fn mark_call(call: &Call, at: &BigUint, args: &mut Args) -> Result<QuizVerdict> {
    let form = "Give the call as a number of disks and two pegs: `answer 2 0 1`.";
    let word = args.item();
    let disks: usize = word.text.parse().map_err(|_| Kind::Syntax.error(form).at(word.span))?;
    let pegs = args.pegs().and_then(|pegs| args.end().map(|()| pegs)).map_err(|error| error.hint(form))?;
    Ok(match call.kind {
        _ if disks != call.disks => QuizVerdict::Wrong(Slip::new(
            "gives a call the wrong size",
            format!(
                "That is the wrong number of disks. The call moves every disk smaller than disk {}.",
                call.disks
            ),
        )),
        CallKind::Tower { from, .. } if from != pegs.from => QuizVerdict::Wrong(Slip::new(
            "looks for the smaller tower on the wrong peg",
            format!("The size is right, but those disks are not waiting on peg {}.", pegs.from),
        )),
        CallKind::Tower { to, .. } if to != pegs.to => QuizVerdict::Wrong(Slip::new(
            "sends the smaller tower to the wrong peg",
            format!("The start is right, but they must land on top of disk {}.", call.disks),
        )),
        _ => QuizVerdict::Right {
            remark: format!("{call} is the hypothesis again."),
            to: at + 1u8,
            asks_for_list: false,
        },
    })
}
