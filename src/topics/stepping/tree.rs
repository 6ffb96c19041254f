//! The tree of calls, or of a search, as an outline that both text and SVG draw.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigUint;

use super::activity::{Activity, Subject};
use super::call_tree;
use crate::base::text::{commas, counted};
use crate::graph::{DfsEvent, NodeId};
use crate::hanoi::{Plan, PlanPart};
use crate::render::figure::tree::{Branch, StandsFor, TreeDrawing};
use crate::render::figure::{Drawing, Figure, NodeState};
use crate::render::numbers::moves;
use crate::topics::search::run::{Search, Traversal};

/// Of a deep stack, this many outer and inner calls are drawn.
const OUTER_CALLS: usize = 2;
const INNER_CALLS: usize = 4;
const SEARCH_NODES: usize = 40;

/// Calls still to come are opened if no more disks than this move.
const OPENED_DISKS: usize = 5;
const OPENED_DISKS_IN_TEXT: usize = 4;

/// With the solver's finished calls folded.
pub fn figure(activity: &Activity) -> Figure {
    outline(activity, true)
}

/// For the stage, where a small tree should keep its shape from one step to the next.
pub fn steady_figure(activity: &Activity) -> Figure {
    outline(activity, false)
}

fn outline(activity: &Activity, folds_finished: bool) -> Figure {
    let roots = match &activity.subject {
        Subject::Solver(plan) => {
            let stack_depth = plan.moment(&activity.at).stack.len();
            let opens_all = plan.moving_disks() <= OPENED_DISKS;
            let calls = Calls { plan, at: &activity.at, stack_depth, opens_all, folds_finished };
            calls.branches(plan.parts(), BigUint::ZERO, 0)
        }
        Subject::Search(search) => vec![search_tree(search, activity.shown_index())],
        Subject::Call(run) => call_tree::outline(run, activity.index(), activity.quiz.is_some()),
    };
    let is_crowded = activity.plan().is_some_and(|plan| plan.moving_disks() > OPENED_DISKS_IN_TEXT);
    Drawing::Tree(Rc::new(TreeDrawing { roots, is_crowded })).into()
}

struct Calls<'a> {
    plan: &'a Plan,
    at: &'a BigUint,
    stack_depth: usize,
    opens_all: bool,
    folds_finished: bool,
}

impl Calls<'_> {
    /// `start` is the number of events before the first of `parts`.
    fn branches(&self, parts: &[PlanPart], mut start: BigUint, depth: usize) -> Vec<Branch> {
        let branch = |part: &PlanPart| {
            let branch = self.branch(part, start.clone(), depth);
            start += part.events();
            branch
        };
        parts.iter().map(branch).collect()
    }

    fn branch(&self, part: &PlanPart, start: BigUint, depth: usize) -> Branch {
        let state = if *self.at <= start {
            NodeState::Waiting
        } else if *self.at >= &start + part.events() {
            NodeState::Done
        } else if depth + 1 == self.stack_depth {
            NodeState::Current
        } else {
            NodeState::Running
        };
        let call = match part {
            PlanPart::Move(made) => {
                return Branch {
                    label: made.to_string(),
                    note: String::new(),
                    state,
                    stands_for: StandsFor::Move(start + 1u8, *made),
                    children: Vec::new(),
                };
            }
            PlanPart::Call(call) => call,
        };
        if state == NodeState::Running
            && depth == OUTER_CALLS
            && self.stack_depth > OUTER_CALLS + INNER_CALLS + 1
        {
            return self.skip_down(part.clone(), start, depth);
        }
        let is_opened = match state {
            NodeState::Running | NodeState::Current => true,
            NodeState::Waiting => depth == 0 || self.opens_all,
            _ => depth == 0 || (self.opens_all && !self.folds_finished),
        };
        let is_opened = is_opened && call.disks > 1;
        let children = if is_opened {
            self.branches(&self.plan.open(call), &start + 1u8, depth + 1)
        } else {
            Vec::new()
        };
        Branch {
            label: call.to_string(),
            note: moves(&call.moves),
            state,
            stands_for: StandsFor::Call(start + 1u8),
            children,
        }
    }

    /// One branch that stands for the middle of a deep stack.
    fn skip_down(&self, mut part: PlanPart, mut start: BigUint, depth: usize) -> Branch {
        let landing = self.stack_depth - INNER_CALLS;
        for _ in depth..landing {
            let PlanPart::Call(call) = &part else { break };
            start += 1u8;
            for inner in self.plan.open(call) {
                part = inner;
                if *self.at < &start + part.events() {
                    break;
                }
                start += part.events();
            }
        }
        let label = format!("... {} more calls", commas(landing - depth));
        Branch {
            label,
            note: String::new(),
            state: NodeState::Running,
            stands_for: StandsFor::Nothing,
            children: vec![self.branch(&part, start, landing)],
        }
    }
}

fn search_tree(search: &Search, at: usize) -> Branch {
    let (mut states, mut seen): (HashMap<NodeId, NodeState>, Vec<NodeId>) = Default::default();
    let current = match &search.run {
        Traversal::Bfs(bfs) => {
            let round = bfs.round(at);
            seen.extend(bfs.order()[..at].iter().chain(round.queue));
            states.extend(bfs.order()[..at].iter().map(|&node| (node, NodeState::Done)));
            round.current
        }
        Traversal::Dfs(dfs) => {
            for event in &dfs.events()[..at] {
                match *event {
                    DfsEvent::Enter(node) => {
                        seen.push(node);
                        states.insert(node, NodeState::Running)
                    }
                    DfsEvent::Leave(node) => states.insert(node, NodeState::Done),
                };
            }
            dfs.stack_after(at).pop()
        }
    };
    states.extend(current.map(|node| (node, NodeState::Current)));
    let mut root = search_branch(search, search.start, &seen[..seen.len().min(SEARCH_NODES)], &states);
    if seen.len() > SEARCH_NODES {
        root.note = format!("the first {SEARCH_NODES} of {}", counted(seen.len(), "node"));
    }
    root
}

fn search_branch(
    search: &Search,
    node: NodeId,
    shown: &[NodeId],
    states: &HashMap<NodeId, NodeState>,
) -> Branch {
    let children = shown.iter().filter(|&&child| search.shown_parent(child) == Some(node));
    Branch {
        label: search.name(node).to_string(),
        note: String::new(),
        state: states.get(&node).copied().unwrap_or(NodeState::Waiting),
        stands_for: StandsFor::Node(node),
        children: children.map(|&child| search_branch(search, child, shown, states)).collect(),
    }
}
