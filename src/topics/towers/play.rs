//! Playing by hand: `new`, `move`, `reset`, `scramble` and `hint`, and taking moves back.

use num_bigint::BigUint;

use super::played::{BoardChange, Played, played};
use crate::base::markup::Role;
use crate::base::text::{counted, listed};
use crate::base::{Error, Kind, Result, limits};
use crate::hanoi::{Action, DiskMove, Game, Move, Peg, Plan, Position};
use crate::render::numbers::moves;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::{Args, position};
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

/// Makes the board as it stands the start of the game, with no moves made.
pub fn restart_here(shell: &mut Shell) {
    if !shell.game().actions().is_empty() {
        shell.towers.game = Game::new(shell.game().position().clone());
        shell.leave_solver();
    }
}

fn start_game(shell: &mut Shell, position: Position, change: BoardChange) -> Played {
    shell.replace(Replaceable::Game(Game::new(position)));
    played(shell, change)
}

pub fn new(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let start = match args.final_position() {
        Some(position) => position?,
        None if args.end().is_ok() => Position::tower(shell.game().position().disks(), Peg::START),
        None => {
            let disks = args.count_up_to("a number of disks", limits::DISKS)?;
            args.keyword("disks");
            args.end().map_err(|error| {
                error.hint(format!("Give a number of disks, or a position. {}", position::FORMS))
            })?;
            Position::tower(disks, Peg::START)
        }
    };
    Ok(start_game(shell, start, BoardChange::Started))
}

pub fn make_move(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.unwrap_call();
    let span = args.span();
    let position = shell.game().position();
    let pegs = if args.keyword("disk") { disk_move(position, args)? } else { args.pegs()? };
    args.end()?;
    let made = position.check(pegs).map_err(|error| with_legal_moves(error, position).at(span))?;
    shell.towers.game.perform(Action::Move(pegs))?;
    shell.undo_stack.redoable.clear();
    Ok(played(shell, BoardChange::Moved(made)))
}

/// `move disk 0 to 1`, after the word "disk".
fn disk_move(position: &Position, args: &mut Args) -> Result<Move> {
    let word = args.item();
    let refuse = |reason: String| Err(Kind::IllegalMove.error(reason).at(word.span.clone()));
    let Ok(disk) = word.text.trim_end_matches(':').parse::<usize>() else {
        return Err(Kind::Syntax
            .error("A disk's number belongs here. Disk 0 is the smallest.")
            .at(word.span));
    };
    if disk >= position.disks() {
        return refuse(format!(
            "There is no disk {disk}: this game has {}, numbered from 0.",
            counted(position.disks(), "disk")
        ));
    }
    let from = position.peg_of(disk);
    if let Some(top) = position.top(from).filter(|&top| top != disk) {
        return refuse(format!("Disk {disk} is under disk {top}, and only the top disk of a peg can move."));
    }
    if args.clone().filter(|word| !word.is("to") && !word.is("peg")).count() > 1 {
        let pegs = args.pegs()?;
        return if pegs.from == from { Ok(pegs) } else { refuse(format!("Disk {disk} is on peg {from}.")) };
    }
    args.keyword("to");
    Ok(Move { from, to: args.peg()? })
}

fn with_legal_moves(error: Error, position: &Position) -> Error {
    let moves: Vec<String> =
        position.legal_moves().map(|made| format!("`move {} {}`", made.from, made.to)).collect();
    match moves.is_empty() {
        true => error.hint("This game has no disks. Try `new 3`."),
        false => error.hint(format!("The numbers are pegs, from and to. You can {}.", listed(moves, "or"))),
    }
}

fn steps(args: &mut Args) -> Result<usize> {
    Ok(args.repeats()?.try_into().unwrap_or(usize::MAX))
}

pub fn undo(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let before = shell.game().moves_made().clone();
    shell.towers.game.undo(steps(args)?)?;
    Ok(played(shell, BoardChange::Undid(before - shell.game().moves_made())))
}

pub fn redo(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let before = shell.game().moves_made().clone();
    shell.towers.game.redo(steps(args)?)?;
    Ok(played(shell, BoardChange::Redid(shell.game().moves_made() - before)))
}

pub fn reset(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    Ok(start_game(shell, shell.game().start().clone(), BoardChange::Reset))
}

pub fn show(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    Ok(played(shell, BoardChange::None))
}

pub fn scramble(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    shell.has_used_seed = true;
    let position = shell.towers.next_scramble();
    Ok(start_game(shell, position, BoardChange::Scrambled))
}

/// The next move of a shortest way from the board to a target.
pub struct NextMove {
    pub next: Option<DiskMove>,
    pub moves_left: BigUint,
    /// The move of the largest misplaced disk, which the next move prepares.
    pub aim: Option<DiskMove>,
}

impl NextMove {
    pub fn towards(position: &Position, target: &Position) -> NextMove {
        let plan = Plan::new(position, target);
        let largest = (0..position.disks()).rfind(|&disk| position.peg_of(disk) != target.peg_of(disk));
        let aim = largest.map(|disk| DiskMove { disk, from: position.peg_of(disk), to: target.peg_of(disk) });
        NextMove { next: plan.moves().next(), moves_left: plan.length(), aim }
    }
}

impl Report for NextMove {
    fn summary(&self) -> Summary {
        Summary::of("move", self.next.map(DiskMove::pegs)).with("moves_left", &self.moves_left)
    }
}

pub fn hint(shell: &mut Shell, args: &mut Args) -> Result<NextMove> {
    args.end()?;
    let position = shell.game().position();
    let traced =
        shell.activity.as_ref().filter(|activity| !activity.is_done()).and_then(|activity| activity.plan());
    Ok(NextMove::towards(position, &traced.map_or_else(|| position.solved(), |plan| plan.target().clone())))
}

impl View for NextMove {
    fn show(&self, writer: &mut BlockWriter) {
        let Some(next) = self.next else {
            return writer.say("The puzzle is solved. Try a bigger one with `new 4`.");
        };
        let why = match self.aim {
            Some(DiskMove { disk, to, .. }) if disk != next.disk => {
                format!(
                    "Disk {disk} is the largest one out of place, and this starts to clear its way to peg {to}."
                )
            }
            _ => format!("Disk {} is the largest one out of place, and it is free to move.", next.disk),
        };
        writer.say(format!("Try `move {} {}` ({next}). {why}", next.from, next.to));
        writer.tell(Role::Faint, format!("From here it can be done in {}.", moves(&self.moves_left)));
    }
}
