//! `solved [in N]` and `position POSITION [in N]`: the student moves the disks.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::base::text::{commas, counted};
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::formats::save::Save;
use crate::hanoi::plan::distance;
use crate::hanoi::{DiskMove, Game, Plan, PlanPart, Position};
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, Material, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, FinishedCommand, Goal, GoalCommands, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::syntax::{Args, position};
use crate::topics::towers::play::NextMove;
use crate::topics::towers::play::restart_here;
use crate::topics::{Powers, Shell, Verb};

const TOO_FAR: &str =
    "From here it would take too many moves. Go back with `undo`, or start again with `retry`.";

#[derive(Debug)]
struct BoardGoal {
    /// `None` means solved.
    target: Option<Position>,
    within: Option<BigUint>,
}

pub fn parse_solved(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(BoardGoal { within: parse_limit(args)?, target: None }))
}

pub fn parse_position(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    let within = parse_limit(args)?;
    let Some(target) = args.final_position() else {
        return Err(Kind::Syntax.error("This goal needs a position.").hint(position::FORMS));
    };
    Ok(Box::new(BoardGoal { target: Some(target?), within }))
}

/// The `[in N]` that ends the goal.
fn parse_limit(args: &mut Args) -> Result<Option<BigUint>> {
    let Some(mut limit) = args.split_at_keyword("in") else { return Ok(None) };
    let (moves, _) = limit.take_count("a number of moves")?;
    limit.keyword("moves");
    limit.end()?;
    Ok(Some(moves))
}

impl Goal for BoardGoal {
    /// The board as the setup left it becomes the start of the game.
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        restart_here(shell);
        let start = shell.game().position().clone();
        let target = self.target.clone().unwrap_or_else(|| start.solved());
        if target.disks() != start.disks() {
            let message =
                format!("The goal has {} disks, but the setup leaves {}.", target.disks(), start.disks());
            return Err(Kind::BadFile.error(message));
        }
        if target == start {
            return Err(
                Kind::BadFile.error("This task starts solved: its setup leaves the board at the goal.")
            );
        }
        shell.towers.aim = Some(target.clone()).filter(|target| !target.is_solved());
        Ok(Rc::new(BoardKey { start, target, within: self.within.clone() }))
    }
}

struct BoardKey {
    start: Position,
    target: Position,
    within: Option<BigUint>,
}

impl BoardKey {
    fn is_in_reach(&self, game: &Game) -> bool {
        let fewest = game.moves_made() + distance(game.position(), &self.target);
        *game.position() != self.target && self.within.as_ref().is_none_or(|within| fewest <= *within)
    }

    fn next_move(&self, shell: &Shell) -> String {
        let game = shell.game();
        if *game.start() != self.start {
            return "This is not the task's board. `retry` brings it back.".into();
        }
        let Some(next) =
            NextMove::towards(game.position(), &self.target).next.filter(|_| self.is_in_reach(game))
        else {
            return TOO_FAR.into();
        };
        format!("From this board, you can `move {} {}`, which takes disk {}.", next.from, next.to, next.disk)
    }

    /// Where the student stands, if they have left the start that the hints were written for.
    fn bearings(&self, shell: &Shell) -> Option<String> {
        let game =
            Some(shell.game()).filter(|game| *game.start() == self.start && !game.actions().is_empty())?;
        if !self.is_in_reach(game) {
            return Some(TOO_FAR.into());
        }
        let plan = Plan::new(game.position(), &self.target);
        let planned = plan
            .parts()
            .iter()
            .find_map(|part| if let PlanPart::Move(made) = part { Some(*made) } else { None });
        let NextMove { next, aim, .. } = NextMove::towards(game.position(), &self.target);
        let DiskMove { disk, from, to } = planned.or(aim)?;
        let opening = format!("On your board, disk {disk} is the largest that is out of place");
        Some(match next?.disk == disk {
            true => format!("{opening}, and its way is clear."),
            false => format!(
                "{opening}. To move it to peg {to}, get every smaller disk on to peg {}.",
                from.spare(to)
            ),
        })
    }

    fn judge_game(&self, game: &Game, allowed: Powers) -> Verdict {
        if *game.start() != self.start {
            return Verdict::mistaken(
                "starts from another board",
                "That game did not begin from the task's board, so it does not count. `retry` brings the board back.",
            );
        }
        if *game.position() != self.target {
            return Verdict::wrong("The disks are not where the task wants them.");
        }
        let used_solver = game.used_solver() && !allowed.contains(Powers::MOVES_BOARD);
        let used_kept = game.solutions_used().next().is_some() && !allowed.contains(Powers::REPLAYS_KEPT);
        if used_solver || used_kept {
            return Verdict::wrong("Not all of those moves were your own. `retry` starts again.");
        }

        let (made, fewest) = (game.moves_made(), distance(&self.start, &self.target));
        let reached = if self.target.is_solved() { "Solved" } else { "That is the position" };
        let moves = counted(made, "move");
        match &self.within {
            Some(within) if made > within => Verdict::mistaken(
                "takes too many moves",
                format!("{reached}, but in {moves} where {} will do. `retry` starts again.", commas(within)),
            ),
            _ if *made > fewest && !self.target.is_solved() => {
                Verdict::right(format!("{reached}, in {moves}. The fewest is {}.", commas(fewest)))
            }
            _ => Verdict::right(""),
        }
    }
}

impl AnswerKey for BoardKey {
    fn describe(&self) -> Description {
        Description {
            form: Form::Moves,
            material: Material::Board { target: self.target.clone() },
            verb: Verb::Move,
            refuses: Powers::MOVES_BOARD | Powers::REVEALS_SOLUTION | Powers::REPLAYS_KEPT,
            instructions_if_allowed: Some((Powers::REPLAYS_KEPT, "Type `move FROM TO` or `use N FROM TO`.")),
            room: RoomOnPaper::for_moves(
                "Your moves, each as two pegs, from and to",
                distance(&self.start, &self.target),
            ),
            ..Description::new("Type `move FROM TO`, with the numbers of two pegs, or `undo`.")
        }
    }

    fn read_answer(&self, _: &mut Args, _: Answerer) -> Result<Evidence> {
        Err(Kind::State
            .error("This task does not take `answer`.")
            .hint("Move the disks with `move FROM TO`."))
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Game(save) = evidence else { return Err(other_kind()) };
        let (game, _) = save.replay(judging.budget)?;
        Ok(self.judge_game(&game, judging.allowed))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let plan = Plan::new(&self.start, &self.target);
        limits::AUTO_MOVES.check(plan.length())?;
        let moves =
            plan.moves().map(|made| SolutionCommand(Verb::Move, format!("{} {}", made.from, made.to)));
        Ok(vec![moves.collect()])
    }

    /// Any command that brings the board to the target is an attempt.
    fn evidence_in(&self, command: &FinishedCommand) -> Option<Evidence> {
        let (game, before) = (command.shell.game(), command.board_before);
        let has_changed = before.position != *game.position() || before.moves_made != *game.moves_made();
        (has_changed && *game.position() == self.target).then(|| Evidence::Game(Save::of(game, [])))
    }

    fn live_hint(&self, shell: &Shell, written: Option<&str>) -> Option<String> {
        match written {
            Some(written) => Some(format!("{} From the start: {written}", self.bearings(shell)?)),
            None => Some(self.next_move(shell)),
        }
    }
}
