//! Taking a trace or quiz to one of its events, and what a reply holds of it there.

use num_bigint::BigUint;

use super::activity::{Activity, Subject};
use crate::base::Result;
use crate::hanoi::Frame;
use crate::shell::game::Board;
use crate::shell::{Report, Shell, Summary};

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
                let frames = plan.moment(&activity.at).stack.into_iter().map(|Frame { call, .. }| {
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
        };
        Summary::of("done", activity.is_done()).and(state).with("event", &activity.at)
    }
}

impl Shell {
    pub(super) fn paused(&self, activity: Activity) -> Paused {
        Paused { activity, board: Board::of(&self.game) }
    }

    /// Takes an activity to another event and makes it the open one. The solver's moves so far stay one action.
    pub(super) fn seek(&mut self, mut activity: Activity, to: BigUint) -> Result<Paused> {
        if let Some(plan) = activity.plan() {
            let (before, after) = (plan.moment(&activity.at).moves_made, plan.moment(&to).moves_made);
            if before != after {
                if before > BigUint::ZERO {
                    self.game.retract();
                }
                self.follow(plan, after)?;
            }
        }
        activity.at = to;
        self.activity = Some(activity.clone());
        Ok(self.paused(activity))
    }
}
