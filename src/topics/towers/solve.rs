//! `solve` and `animate`: the solver plays, and its recursion is written out with each line tied to the induction.

use std::time::Duration;

use super::played::show_ended;
use crate::base::markup::{Line, Role};
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::hanoi::{Action, Call, CallKind, DiskMove, Phase, Plan, PlanPart, Position};
use crate::render::block_writer::fits;
use crate::render::figure::Board;
use crate::render::numbers::{moves, number, term};
use crate::render::stage::PaneKind;
use crate::render::{Block, BlockWriter, Report, Style, Summary, View, block};
use crate::syntax::Args;
use crate::topics::Shell;

const USUAL_SPEED: u32 = 2;

/// The plan from `start` to the `[to PEG or POSITION]` that ends a command.
pub fn plan_from(start: &Position, args: &mut Args) -> Result<Plan> {
    if args.end().is_ok() {
        return Ok(Plan::new(start, &start.solved()));
    }
    let said_to = args.keyword("to");
    let span = args.span();
    let target = match args.final_position() {
        Some(position) => position?,
        None if said_to => Position::tower(start.disks(), args.peg()?),
        None => {
            return Err(Kind::Syntax
                .error("The solver starts from the board as it stands, and takes only a target after `to`.")
                .hint("Try `solve to 1`. For another number of disks, start with `new 4`.")
                .at(span));
        }
    };
    args.end()?;
    if target.disks() != start.disks() {
        let sizes = (counted(target.disks(), "disk"), start.disks());
        return Err(Kind::State
            .error(format!("That position has {}, but the game has {}.", sizes.0, sizes.1))
            .hint(format!("Start a game of that size with `new {}`.", target.disks()))
            .at(span));
    }
    Ok(Plan::new(start, &target))
}

/// Cuts the solver's latest action down to its first `moves` moves, because its animation was stopped there.
pub fn stop_solver_after(shell: &mut Shell, moves: usize) {
    let Some(Action::Solver { target, moves: planned }) = shell.game().actions().last().cloned() else {
        return;
    };
    shell.towers.game.retract();
    shell.leave_solver();
    let plan = Plan::new(shell.game().position(), &target);
    let replayed = shell.towers.follow(&plan, planned.min(moves.into()));
    debug_assert!(replayed.is_ok(), "a part of an action that was legal is legal");
}

pub struct Solved {
    pub plan: Plan,
    pub board: Board,
    pub ended: Option<&'static str>,
}

impl Report for Solved {
    fn summary(&self) -> Summary {
        self.board.summary()
    }
}

pub fn solve(shell: &mut Shell, args: &mut Args) -> Result<Solved> {
    let plan = plan_from(shell.game().position(), args)?;
    shell.towers.follow(&plan, plan.length())?;
    Ok(Solved { plan, board: Board::of(shell.game()), ended: shell.leave_solver() })
}

pub struct Animated {
    pub solved: Solved,
    pub pause: Duration,
}

impl Report for Animated {
    fn summary(&self) -> Summary {
        self.solved.summary()
    }
}

pub fn animate(shell: &mut Shell, args: &mut Args) -> Result<Animated> {
    let speed = match args.split_at_keyword("speed") {
        None => USUAL_SPEED,
        Some(mut setting) => {
            let (speed, span) = setting.take_count("a number of moves a second")?;
            if args.is_empty() {
                *args = setting;
            } else {
                setting.end()?;
            }
            let speed = limits::SPEED.check(&speed).map_err(|error| error.at(span.clone()))?;
            if speed == 0 {
                return Err(Kind::Syntax.error("The speed must be at least 1 move a second.").at(span));
            }
            speed as u32
        }
    };
    Ok(Animated { solved: solve(shell, args)?, pause: Duration::from_secs(1) / speed })
}

impl View for Animated {
    fn show(&self, writer: &mut BlockWriter) {
        let Solved { plan, board, ended } = &self.solved;
        show_ended(writer, *ended);
        writer.add(Block::Animation(block::Animation {
            plan: plan.clone(),
            end: board.clone(),
            pause: self.pause,
        }));
        writer.say(format!("The solver's moves: {}, the fewest possible.", number(&plan.length())));
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Board)
    }
}

/// Up to this many moving disks, every move is shown if there is room.
const SPELLED_OUT_DISKS: usize = 4;

/// Which calls are opened, to show the steps inside them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NarrationDetail {
    Every,
    /// Down to the base case, only the first call in each. The hypothesis stands for the others.
    FirstCalls,
    /// No smaller tower, and `gather` and `spread` this many calls deep.
    Outline(usize),
}

pub const NOTHING_TO_DO: &str = "The disks are already there, so there is nothing to do. Try `new 3`.";

impl View for Solved {
    fn show(&self, writer: &mut BlockWriter) {
        let details = [NarrationDetail::Every, NarrationDetail::FirstCalls, NarrationDetail::Outline(2)];
        let is_small = self.plan.moving_disks() <= SPELLED_OUT_DISKS;
        let mut possible =
            details.into_iter().filter(|detail| is_small || matches!(detail, NarrationDetail::Outline(_)));
        let fullest = possible.find(|&detail| fits(writer, |writer| self.narrate(writer, detail)));
        self.narrate(writer, fullest.unwrap_or(NarrationDetail::Outline(1)));
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Board)
    }
}

impl Solved {
    fn narrate(&self, writer: &mut BlockWriter, detail: NarrationDetail) {
        show_ended(writer, self.ended);
        let plan = &self.plan;
        if plan.parts().is_empty() {
            writer.say(NOTHING_TO_DO);
            return writer.board(&self.board);
        }
        writer.say(introduction(plan));
        let bar = if writer.style == Style::Words { "" } else { "| " };
        let mut story = Story { plan, detail, bar, rows: Vec::new(), moves_told: 0 };
        story.tell(plan.parts(), None, 0);
        writer.table(&[], story.rows);
        writer.gap();
        writer.board(&self.board);
        writer.say(conclusion(plan, matches!(detail, NarrationDetail::Outline(_))));
    }
}

pub fn introduction(plan: &Plan) -> String {
    let kinds: Vec<Option<CallKind>> = plan
        .parts()
        .iter()
        .map(|part| if let PlanPart::Call(call) = part { Some(call.kind) } else { None })
        .collect();
    match kinds[..] {
        [Some(CallKind::Tower { .. })] if plan.moving_disks() < plan.start().disks() => {
            "The larger disks are in place, and the rest are one tower. The hypothesis: any smaller tower can be moved.".into()
        }
        [Some(CallKind::Tower { .. })] if plan.moving_disks() == 1 => "One disk has 0 disks on top of it. That is the base case: there is nothing to do for them.".into(),
        [Some(CallKind::Tower { .. })] => "The hypothesis: we can already move a smaller tower between any two pegs.".into(),
        [Some(CallKind::Gather { .. })] => {
            "The hypothesis: we can already move a smaller tower between any two pegs. These disks are not one tower, \
             so the solver begins by gathering them.".into()
        }
        [Some(CallKind::Spread { .. })] => {
            "The target is scattered, and the hypothesis covers only a whole tower. So the solver spreads the disks out, largest first.".into()
        }
        _ => {
            let largest = plan.moving_disks().saturating_sub(1);
            let route = match kinds.iter().filter(|kind| kind.is_none()).count() {
                1 => format!("Disk {largest} is the largest that must move, and here it is best moved once."),
                _ => format!("Disk {largest} is the largest that must move, and here it is best moved twice."),
            };
            format!("{route} The smaller disks gather out of its way, and then spread to their places.")
        }
    }
}

fn conclusion(plan: &Plan, is_folded: bool) -> String {
    let total = plan.length();
    let parts = match plan.parts() {
        [PlanPart::Call(call)] => plan.open(call),
        parts => parts.to_vec(),
    };
    let sum = if parts.len() > 1 { format!("{} = ", sum_of(&parts)) } else { String::new() };
    let [PlanPart::Call(call @ Call { kind: CallKind::Tower { .. }, .. })] = plan.parts() else {
        return format!("The solver made {sum}{}, the fewest possible from that board.", moves(&total));
    };
    let base =
        if is_folded { " Each call leans on smaller ones, down to the base case of 0 disks." } else { "" };
    let formula = format!("2^{} - 1", call.disks);
    let which = if number(&total) == formula { String::new() } else { format!(", which is {formula}") };
    format!("That is {sum}{}{which}.{base} `proof` shows why no fewer will do.", moves(&total))
}

fn sum_of(parts: &[PlanPart]) -> String {
    parts.iter().map(|part| term(&part.moves())).collect::<Vec<_>>().join(" + ")
}

/// What a call is asked to do, in words.
pub fn purpose(call: &Call) -> String {
    let disks = counted(call.disks, "disk");
    match call.kind {
        CallKind::Tower { from, to } => format!("move {disks} from peg {from} to peg {to}"),
        CallKind::Gather { to } => format!("gather {disks} on peg {to}"),
        CallKind::Spread { from } => format!("spread {disks} out from peg {from}"),
    }
}

struct Story<'a> {
    plan: &'a Plan,
    detail: NarrationDetail,
    bar: &'static str,
    rows: Vec<Vec<Line>>,
    moves_told: usize,
}

impl Story<'_> {
    fn row(&mut self, depth: usize, what: Line, why: Line) {
        self.rows.push(vec![Line::of(Role::Faint, self.bar.repeat(depth)).then(what), why]);
    }

    fn made(&mut self, made: DiskMove) -> Line {
        self.moves_told += 1;
        let count = if self.detail == NarrationDetail::Every {
            format!("{}. ", self.moves_told)
        } else {
            String::new()
        };
        Line::of(Role::Number, count).with(Role::Plain, made.to_string())
    }

    fn tell(&mut self, parts: &[PlanPart], caller: Option<&Call>, depth: usize) {
        let mut phase = Phase::BeforeMove;
        for part in parts {
            match part {
                PlanPart::Call(call) => self.tell_call(call, caller, phase, depth),
                PlanPart::Move(made) => {
                    phase = Phase::AfterMove;
                    let what = self.made(*made);
                    self.row(
                        depth,
                        what,
                        Line::of(Role::Strong, format!("largest disk of these {}", made.disk + 1)),
                    );
                }
            }
        }
    }

    fn tell_call(&mut self, call: &Call, caller: Option<&Call>, phase: Phase, depth: usize) {
        let body = self.plan.open(call);
        if let [PlanPart::Move(made)] = body[..]
            && call.disks == 1
        {
            let what = self.made(made);
            return self.row(
                depth,
                what,
                Line::plain("one disk; the 0 above are the ").with(Role::Good, "base case"),
            );
        }
        let is_whole_job = caller.is_none() && self.plan.parts().len() == 1;
        let is_opened = match self.detail {
            NarrationDetail::Every => true,
            NarrationDetail::FirstCalls => phase == Phase::BeforeMove,
            NarrationDetail::Outline(deepest) => is_whole_job || (!call.is_tower() && depth < deepest),
        };
        let is_second = phase == Phase::AfterMove && caller.is_some_and(Call::is_tower);
        let hypothesis = if is_second { "hypothesis again" } else { "hypothesis" };
        let why = match (is_whole_job, call.is_tower(), is_opened) {
            (true, _, _) => Line::plain(purpose(call)),
            (_, true, true) => {
                // Outside any call, a tower goes between the two moves of the largest disk.
                let is_clearing = phase == Phase::BeforeMove || caller.is_none();
                let job = if is_clearing { "clear the way" } else { "back on top" };
                Line::of(Role::Hypothesis, hypothesis)
                    .with(Role::Plain, format!(": {job}, {} = {}", sum_of(&body), call.moves))
            }
            (_, true, false) => Line::of(Role::Hypothesis, format!("by the {hypothesis}"))
                .with(Role::Plain, format!(", {}", moves(&call.moves))),
            (_, false, true) => Line::plain(purpose(call)),
            (_, false, false) => {
                Line::plain(format!("{} in the same way, {}", call.name(), moves(&call.moves)))
            }
        };
        self.row(depth, Line::of(Role::Name, call.to_string()), why);
        if is_opened {
            self.tell(&body, Some(call), depth + 1);
        }
    }
}
