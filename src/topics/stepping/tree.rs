//! The tree of calls, or of a search, as an outline that both text and SVG draw.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::activity::{Activity, Subject};
use super::own_tree;
use crate::base::text::{commas, counted};
use crate::graph::{DfsEvent, NodeId};
use crate::hanoi::{Plan, PlanPart};
use crate::render::figure::tree::{Branch, Stage, StandsFor};
use crate::render::numbers::moves;
use crate::topics::search::run::{Search, Traversal};

/// Of a deep stack, this many outer and inner calls are drawn.
const OUTER_CALLS: usize = 2;
const INNER_CALLS: usize = 4;
const SEARCH_NODES: usize = 40;

/// The roots of an activity's tree.
pub fn outline(activity: &Activity, opened_disks: usize) -> Vec<Branch> {
    match &activity.subject {
        Subject::Solver(plan) => {
            let stack_depth = plan.moment(&activity.at).stack.len();
            let calls =
                Calls { plan, at: &activity.at, stack_depth, opens_all: plan.moving_disks() <= opened_disks };
            calls.branches(plan.parts(), BigUint::ZERO, 0)
        }
        Subject::Search(search) => vec![search_tree(search, activity.shown_index())],
        Subject::Call(run) => own_tree::outline(run, activity.index(), activity.quiz.is_some()),
    }
}

struct Calls<'a> {
    plan: &'a Plan,
    at: &'a BigUint,
    stack_depth: usize,
    opens_all: bool,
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
        let stage = if *self.at <= start {
            Stage::Waiting
        } else if *self.at >= &start + part.events() {
            Stage::Done
        } else if depth + 1 == self.stack_depth {
            Stage::Current
        } else {
            Stage::Running
        };
        let call = match part {
            PlanPart::Move(made) => {
                return Branch {
                    label: made.to_string(),
                    note: String::new(),
                    stage,
                    stands_for: StandsFor::Move(start + 1u8),
                    children: Vec::new(),
                };
            }
            PlanPart::Call(call) => call,
        };
        if stage == Stage::Running && depth == OUTER_CALLS && self.stack_depth > OUTER_CALLS + INNER_CALLS + 1
        {
            return self.skip_down(part.clone(), start, depth);
        }
        let is_opened = match stage {
            Stage::Running | Stage::Current => true,
            Stage::Waiting => depth == 0 || self.opens_all,
            Stage::Done => depth == 0,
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
            stage,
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
            stage: Stage::Running,
            stands_for: StandsFor::SkippedCalls,
            children: vec![self.branch(&part, start, landing)],
        }
    }
}

fn search_tree(search: &Search, at: usize) -> Branch {
    let (mut stages, mut seen): (HashMap<NodeId, Stage>, Vec<NodeId>) = Default::default();
    let current = match &search.run {
        Traversal::Bfs(bfs) => {
            let round = bfs.round(at);
            seen.extend(bfs.order()[..at].iter().chain(round.queue));
            stages.extend(bfs.order()[..at].iter().map(|&node| (node, Stage::Done)));
            round.current
        }
        Traversal::Dfs(dfs) => {
            for event in &dfs.events()[..at] {
                match *event {
                    DfsEvent::Enter(node) => {
                        seen.push(node);
                        stages.insert(node, Stage::Running)
                    }
                    DfsEvent::Leave(node) => stages.insert(node, Stage::Done),
                };
            }
            dfs.stack_after(at).pop()
        }
    };
    stages.extend(current.map(|node| (node, Stage::Current)));
    let mut root = search_branch(search, search.start, &seen[..seen.len().min(SEARCH_NODES)], &stages);
    if seen.len() > SEARCH_NODES {
        root.note = format!("the first {SEARCH_NODES} of {}", counted(seen.len(), "node"));
    }
    root
}

fn search_branch(search: &Search, node: NodeId, shown: &[NodeId], stages: &HashMap<NodeId, Stage>) -> Branch {
    let children = shown.iter().filter(|&&child| search.shown_parent(child) == Some(node));
    Branch {
        label: search.name(node).to_string(),
        note: String::new(),
        stage: stages.get(&node).copied().unwrap_or(Stage::Waiting),
        stands_for: StandsFor::Node,
        children: children.map(|&child| search_branch(search, child, shown, stages)).collect(),
    }
}
