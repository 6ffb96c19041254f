//! The tree of a student's own calls, in which a call that has been made before is pointed out.

use crate::base::text::{commas, counted, excerpt};
use crate::render::figure::NodeState;
use crate::render::figure::tree::{Branch, StandsFor};
use crate::topics::python::CallRun;
use crate::topics::python::run::RecordedCall;

/// A larger tree is opened only along the stack.
const WHOLE_TREE: usize = 70;
const MOST_CHILDREN: usize = 8;
/// Of a deep stack, only this many of the innermost calls are drawn.
const DEEPEST: usize = 12;

/// In a quiz, the calls that are still to come are the secret.
pub fn outline(run: &CallRun, at: usize, is_quiz: bool) -> Vec<Branch> {
    let known = run.calls.partition_point(|call| !is_quiz || call.begins < at);
    // A call that has just returned is still the present one, as it is on the stack.
    let has_just_ended =
        |before: usize| !is_quiz && run.call_of(before).is_some_and(|call| call.ends == Some(before));
    let stack_at =
        at.checked_sub(1).filter(|&before| at < run.events().len() && has_just_ended(before)).unwrap_or(at);
    let stack: Vec<usize> =
        run.unfinished(stack_at).into_iter().map(|index| run.calls[index].first).collect();
    let tree = CallTreeBuilder { run, at, present: stack.first().copied(), known };
    match stack.get(DEEPEST - 1).filter(|_| stack.len() > DEEPEST) {
        Some(&outermost) => {
            let label = format!("... {} more calls", commas(stack.len() - DEEPEST));
            vec![skipped(label, NodeState::Running, vec![tree.branch(outermost, 1)])]
        }
        None => tree.branches(&run.first_calls, 0),
    }
}

struct CallTreeBuilder<'a> {
    run: &'a CallRun,
    at: usize,
    present: Option<usize>,
    /// How many of the calls may be shown.
    known: usize,
}

impl CallTreeBuilder<'_> {
    fn state(&self, index: usize) -> NodeState {
        let RecordedCall { begins, finishes, .. } = self.run.calls[index];
        match finishes {
            _ if self.at <= begins => NodeState::Waiting,
            _ if self.present == Some(index) => NodeState::Current,
            Some(last) if self.at > last => NodeState::Done,
            _ => NodeState::Running,
        }
    }

    /// Of many, those around the present one.
    fn branches(&self, calls: &[usize], depth: usize) -> Vec<Branch> {
        let calls = &calls[..calls.partition_point(|&index| index < self.known)];
        let present = calls.partition_point(|&index| self.state(index) == NodeState::Done);
        let first = present.saturating_sub(MOST_CHILDREN / 2).min(calls.len().saturating_sub(MOST_CHILDREN));
        let end = calls.len().min(first + MOST_CHILDREN);
        let others = |count: usize, state| {
            (count > 0).then(|| skipped(format!("... {}", counted(count, "more call")), state, Vec::new()))
        };
        let shown = calls[first..end].iter().map(|&index| self.branch(index, depth));
        others(first, NodeState::Done)
            .into_iter()
            .chain(shown)
            .chain(others(calls.len() - end, NodeState::Waiting))
            .collect()
    }

    fn branch(&self, index: usize, depth: usize) -> Branch {
        let (call, state) = (&self.run.calls[index], self.state(index));
        let is_small = self.known <= WHOLE_TREE && depth < 2 * DEEPEST;
        let is_opened = is_small || depth == 0 || matches!(state, NodeState::Running | NodeState::Current);
        let value = self.run.returned(call).filter(|value| call.finishes < Some(self.at) && *value != "None");
        let yielded = self.run.yielded(call, self.at).join(", ");
        let notes = [
            (!yielded.is_empty()).then(|| format!("yields {}", excerpt(&yielded))),
            value.map(|value| format!("= {}", excerpt(value))),
            (self.run.moves.is_empty() && self.run.is_repeat(index)).then(|| "(again)".to_string()),
            (!is_opened && !call.inner.is_empty()).then(|| "...".to_string()),
        ];
        Branch {
            label: excerpt(&self.run.label(call)).into_owned(),
            note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
            state,
            stands_for: StandsFor::Call((call.begins + 1).into()),
            children: if is_opened { self.branches(&call.inner, depth + 1) } else { Vec::new() },
        }
    }
}

fn skipped(label: String, state: NodeState, children: Vec<Branch>) -> Branch {
    Branch { label, note: String::new(), state, stands_for: StandsFor::Nothing, children }
}
