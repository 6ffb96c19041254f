//! `trace`, and the commands that move through a trace or look at it.

use std::rc::Rc;

use num_bigint::BigUint;

use super::activity::{Activity, Subject};
use super::moment::{Motion, Paused, paused, seek};
use super::solver_frames::{call_stack, frame};
use super::{call_frames, search_frames, tree};
use crate::base::markup::Role;
use crate::base::{Kind, Result};
use crate::formats::python::Record;
use crate::hanoi::{Plan, PlanPart};
use crate::render::block_writer::fits;
use crate::render::stage::PaneKind;
use crate::render::summary::Notice;
use crate::render::{Audience, Block, BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::python::CallRun;
use crate::topics::python::call::run_or_start;
use crate::topics::search::run::Method;
use crate::topics::towers::solve::plan_from;

pub struct Stepped {
    pub now: Paused,
    pub motion: Motion,
}

impl Report for Stepped {
    fn summary(&self) -> Summary {
        self.now.summary()
    }
}

pub fn solver(shell: &Shell, args: &mut Args) -> Result<Activity> {
    Ok(Activity::new(Subject::Solver(Rc::new(plan_from(shell.game().position(), args)?))))
}

pub fn search(shell: &Shell, args: &mut Args, method: Method) -> Result<Activity> {
    Ok(Activity::new(Subject::Search(Rc::new(shell.graphs.search(args, method, &shell.context.cancel)?))))
}

fn open(shell: &mut Shell, activity: Activity) -> Result<Stepped> {
    Ok(Stepped { now: seek(shell, activity, BigUint::ZERO)?, motion: Motion::Opened })
}

pub fn trace_solve(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    open(shell, solver(shell, args)?)
}

pub fn trace_bfs(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    open(shell, search(shell, args, Method::Bfs)?)
}

pub fn trace_dfs(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    open(shell, search(shell, args, Method::Dfs)?)
}

pub fn trace_call(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    open_run(shell, run_or_start(shell, args, Record::All, None)?, None)
}

/// At its start, or else just inside the call with this number.
pub fn open_run(shell: &mut Shell, run: CallRun, number: Option<usize>) -> Result<Stepped> {
    let at = number.and_then(|number| run.numbered(number)).map_or(0, |call| call.begins + 1);
    let activity = Activity::new(Subject::Call(Rc::new(run)));
    Ok(Stepped { now: seek(shell, activity, at.into())?, motion: Motion::Opened })
}

/// The open trace, if there is one. An unfinished quiz cannot be stepped.
fn open_trace(shell: &Shell) -> Result<Option<Activity>> {
    match &shell.activity {
        Some(open) if open.is_open_quiz() => Err(Kind::State
            .error("A quiz is open, and it moves on only when you answer.")
            .hint("Type `answer ...`, `hint` for help, or `stop` to end it.")),
        open => Ok(open.clone().filter(|open| open.quiz.is_none())),
    }
}

fn trace_or_start(shell: &Shell) -> Result<Activity> {
    open_trace(shell)?.map_or_else(|| solver(shell, &mut Args::of("")), Ok)
}

fn advance(shell: &mut Shell, trace: Activity, to: BigUint, motion: Motion) -> Result<Stepped> {
    let motion = if trace.is_done() { Motion::Stuck } else { motion };
    let to = to.min(trace.subject.events());
    Ok(Stepped { now: seek(shell, trace, to)?, motion })
}

fn nothing_open() -> crate::base::Error {
    Kind::State.error("No trace is open.").hint("Start one with `trace solve` or `trace bfs A H`.")
}

pub fn step(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    let steps = args.repeats()?;
    let trace = trace_or_start(shell)?;
    let to = &trace.at + steps;
    advance(shell, trace, to, Motion::Stepped)
}

pub fn step_over(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    args.end()?;
    let mut trace = trace_or_start(shell)?;
    let landing = match &trace.subject {
        Subject::Solver(plan) => {
            plan.next_call(&trace.at).map(|call| &trace.at + PlanPart::Call(call).events())
        }
        Subject::Search(search) => search.leap_from(trace.index()).map(BigUint::from),
        Subject::Call(run) => run.leap_from(trace.index()).map(BigUint::from),
    };
    let Some(to) = landing else { return step(shell, args) };
    trace.leaps.push((trace.at.clone(), to.clone()));
    advance(shell, trace, to, Motion::Leapt)
}

pub fn step_to(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    let (event, _) = args.take_count("the number of an event")?;
    args.end()?;
    let mut trace = trace_or_start(shell)?;
    let to = event.min(trace.subject.events());
    trace.leaps.retain(|(_, end)| *end <= to);
    let motion = if to < trace.at { Motion::Back } else { Motion::Stepped };
    Ok(Stepped { now: seek(shell, trace, to)?, motion })
}

pub fn finish(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    args.end()?;
    let trace = open_trace(shell)?.ok_or_else(nothing_open)?;
    let end = trace.subject.events();
    advance(shell, trace, end, Motion::Stepped)
}

pub fn back(shell: &mut Shell, args: &mut Args) -> Result<Stepped> {
    let mut steps = args.repeats()?;
    let mut trace =
        open_trace(shell)?.ok_or_else(|| nothing_open().hint("To take back a move, type `undo`."))?;
    let motion = if trace.at == BigUint::ZERO { Motion::Stuck } else { Motion::Back };
    let mut to = trace.at.clone();
    while let Some((start, end)) = trace.leaps.pop_if(|(_, end)| &to - &*end < steps) {
        steps -= &to - end + 1u8;
        to = start;
    }
    to -= steps.min(to.clone());
    Ok(Stepped { now: seek(shell, trace, to)?, motion })
}

pub struct Stack(pub Paused);

impl Report for Stack {
    fn summary(&self) -> Summary {
        self.0.summary()
    }
}

pub fn stack(shell: &mut Shell, args: &mut Args) -> Result<Stack> {
    args.end()?;
    Ok(Stack(paused(shell, shell.activity.clone().ok_or_else(nothing_open)?)))
}

pub struct ShownTree(pub Paused);

impl Report for ShownTree {
    fn summary(&self) -> Summary {
        self.0.summary()
    }
}

/// With nothing open, the tree is that of solving from the board as it stands.
pub fn tree(shell: &mut Shell, args: &mut Args) -> Result<ShownTree> {
    args.end()?;
    let position = shell.game().position();
    let start = if position.is_solved() { shell.game().start() } else { position };
    let unopened = || Activity::new(Subject::Solver(Rc::new(Plan::new(start, &start.solved()))));
    Ok(ShownTree(paused(shell, shell.activity.clone().unwrap_or_else(unopened))))
}

pub fn stop(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let (stopped, way_back) = match (shell.activity.take(), &mut shell.proofs.proving) {
        (Some(open), _) => (open.noun(), ""),
        (None, Some(proving)) if !proving.is_closed => {
            proving.is_closed = true;
            ("proof", " `prove` opens it again.")
        }
        _ => return Err(Kind::State.error("No trace, quiz or proof is open.")),
    };
    Ok(Notice::new(format!("The {stopped} is closed.{way_back}"), Summary::of("stopped", stopped)))
}

impl View for Stepped {
    fn show(&self, writer: &mut BlockWriter) {
        let activity = &self.now.activity;
        if self.motion == Motion::Stuck && activity.subject.events() > BigUint::ZERO {
            return writer.say(match activity.is_done() {
                true => "The trace is at its end. `back` goes back, and `stop` closes it.",
                false => "The trace is at its start. `step` goes forward.",
            });
        }
        let is_brief = !fits(writer, |writer| self.show_frame(writer, false));
        self.show_frame(writer, is_brief);
    }

    fn is_frame(&self) -> bool {
        self.motion != Motion::Stuck
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(self.now.activity.pane())
    }
}

impl Stepped {
    /// A brief frame of a search has only the lines of code that have just run.
    fn show_frame(&self, writer: &mut BlockWriter, is_brief: bool) {
        let activity = &self.now.activity;
        match &activity.subject {
            Subject::Solver(plan) => frame(writer, plan, &self.now, self.motion),
            Subject::Search(run) => {
                search_frames::frame(writer, run, activity.index(), self.motion, is_brief)
            }
            Subject::Call(run) => call_frames::frame(writer, run, &self.now, self.motion),
        }
        if self.motion == Motion::Opened && !activity.is_done() {
            let repeat = if writer.audience == Audience::Typist { " Enter repeats." } else { "" };
            writer
                .tell(Role::Faint, format!("Type `step`, `step over`, `back`, `finish` or `tree`.{repeat}"));
        }
    }
}

impl View for Stack {
    fn show(&self, writer: &mut BlockWriter) {
        let activity = &self.0.activity;
        match &activity.subject {
            _ if activity.is_secret() => writer.say("That is what the quiz is asking you."),
            Subject::Solver(plan) => writer.add(Block::Stack(call_stack(&plan.moment(&activity.at).stack))),
            Subject::Search(run) => search_frames::state(writer, run, activity.index()),
            Subject::Call(run) => writer.add(Block::Stack(call_frames::call_stack(run, activity.index()))),
        }
    }
}

impl View for ShownTree {
    fn show(&self, writer: &mut BlockWriter) {
        match &self.0.activity.subject {
            Subject::Call(run) if run.calls.is_empty() => writer.say("That makes no call of your functions."),
            _ => writer.figure(tree::figure(&self.0.activity)),
        }
    }
}
