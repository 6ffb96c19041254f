//! Taking a trace or quiz to one of its events, and what a reply holds of it there.

use num_bigint::BigUint;

use super::activity::{Activity, Subject};
use crate::base::Result;
use crate::formats::python::EventKind;
use crate::hanoi::SolverFrame;
use crate::render::figure::Board;
use crate::render::{Report, Summary};
use crate::topics::Shell;
use crate::topics::python::CallRun;
use crate::topics::python::call::raised_summary;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Opened,
    Stepped,
    /// A whole call, or a whole layer, as one step.
    Leapt,
    Back,
    /// Already at the end that the command heads for.
    Stuck,
}

/// An activity with the live board, as a reply holds them.
#[derive(Clone)]
pub struct Paused {
    pub activity: Activity,
    pub board: Board,
}

impl Report for Paused {
    fn summary(&self) -> Summary {
        let activity = &self.activity;
        let state = match &activity.subject {
            Subject::Solver(plan) => {
                let frames =
                    plan.moment(&activity.at).stack.into_iter().map(|SolverFrame { call, .. }| {
                        let (from, to) = call.pegs();
                        Summary::of("kind", call.name())
                            .with("disks", call.disks)
                            .with("from", from)
                            .with("to", to)
                    });
                self.board.summary().list("stack", frames)
            }
            Subject::Search(search) => {
                Summary::of("graph", &*search.named.name).and(search.state(activity.index()))
            }
            Subject::Call(run) => {
                let board = if activity.drives_board() { self.board.summary() } else { Summary::default() };
                board.and(call_state(run, activity.index()))
            }
        };
        Summary::of("done", activity.is_done()).and(state).with("event", &activity.at)
    }
}

fn call_state(run: &CallRun, at: usize) -> Summary {
    let frames = run.stack(at).into_iter().map(|call| {
        let event = &run.events()[call.begins];
        let arguments = event.variables.iter().map(|(_, value)| value.as_str());
        Summary::of("function", event.text.as_str()).list("args", arguments)
    });
    let last = at.checked_sub(1).map(|index| &run.events()[index]);
    let variables = last.iter().flat_map(|event| &event.variables);
    let locals =
        variables.fold(Summary::default(), |all, (name, value)| all.with(name.clone(), value.as_str()));
    let returned = last.filter(|event| event.kind == EventKind::Return).map(|event| event.text.as_str());
    let raised = run.recording.outcome.raised.as_ref().filter(|_| at == run.events().len());
    Summary::default()
        .list("stack", frames)
        .with("locals", locals)
        .with("returned", returned)
        .with("raised", raised.map(raised_summary))
}

pub fn paused(shell: &Shell, activity: Activity) -> Paused {
    Paused { activity, board: Board::of(shell.game()) }
}

/// Takes an activity to another event and makes it the open one. The solver's moves so far stay one action.
pub fn seek(shell: &mut Shell, mut activity: Activity, to: BigUint) -> Result<Paused> {
    if let Some(search) = activity.search() {
        shell.graphs.require_fit_up_to(search, usize::try_from(&to).unwrap_or(usize::MAX))?;
    }
    if let Some(plan) = activity.plan() {
        let (before, after) = (plan.moment(&activity.at).moves_made, plan.moment(&to).moves_made);
        if before != after {
            if before > BigUint::ZERO {
                shell.towers.game.retract();
            }
            shell.towers.follow(plan, after)?;
        }
    }
    if let Subject::Call(run) = &activity.subject {
        let after = run.moves_made(usize::try_from(&to).unwrap_or_default());
        shell.towers.follow_moves(&run.moves, run.moves_made(activity.index()), after)?;
    }
    activity.at = to;
    if let Some(search) = activity.search().filter(|_| activity.is_done()) {
        shell.graphs.remember_path_of(search);
    }
    shell.activity = Some(activity.clone());
    Ok(paused(shell, activity))
}
