//! A run of the solver as numbered events (calls, moves and returns), any of which can be reached directly.

use num_bigint::BigUint;

use super::{Call, DiskMove, Plan, PlanPart};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolverEvent {
    Call(Call),
    Move(DiskMove),
    Return(Call),
}

/// Which side of its own move a call is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    BeforeMove,
    AfterMove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverFrame {
    pub call: Call,
    pub phase: Phase,
}

/// The solver just after some number of events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SolverMoment {
    /// The latest event, unless the run has not begun.
    pub event: Option<SolverEvent>,
    /// Outermost first.
    pub stack: Vec<SolverFrame>,
    pub moves_made: BigUint,
}

impl PlanPart {
    /// Each call makes exactly one move itself, so a call has three events for every move inside it.
    pub fn events(&self) -> BigUint {
        match self {
            PlanPart::Call(call) => &call.moves * 3u8,
            PlanPart::Move(_) => BigUint::from(1u8),
        }
    }
}

impl Plan {
    pub fn events(&self) -> BigUint {
        self.parts().iter().map(PlanPart::events).sum()
    }

    pub fn moment(&self, events: &BigUint) -> SolverMoment {
        let mut moment = SolverMoment::default();
        let mut left = events.clone();
        let mut waiting: Vec<PlanPart> = self.parts().iter().rev().cloned().collect();
        while let Some(part) = waiting.pop().filter(|_| left > BigUint::ZERO) {
            let whole = part.events();
            moment.event = Some(match part {
                PlanPart::Call(call) if whole > left => {
                    left -= 1u8;
                    waiting = self.open(&call).into_iter().rev().collect();
                    moment.stack.push(SolverFrame { call: call.clone(), phase: Phase::BeforeMove });
                    SolverEvent::Call(call)
                }
                PlanPart::Call(call) => {
                    left -= whole;
                    moment.moves_made += &call.moves;
                    SolverEvent::Return(call)
                }
                PlanPart::Move(made) => {
                    left -= whole;
                    moment.moves_made += 1u8;
                    if let Some(frame) = moment.stack.last_mut() {
                        frame.phase = Phase::AfterMove;
                    }
                    SolverEvent::Move(made)
                }
            });
        }
        moment
    }

    /// The call that the event after `events` makes, if that event is a call.
    pub fn next_call(&self, events: &BigUint) -> Option<Call> {
        match self.moment(&(events + 1u8)).event {
            Some(SolverEvent::Call(call)) => Some(call),
            _ => None,
        }
    }

    /// The first move after `events`, and its number among the events.
    pub fn next_move(&self, events: &BigUint) -> Option<(DiskMove, BigUint)> {
        let mut number = BigUint::ZERO;
        let mut waiting: Vec<Option<PlanPart>> = self.parts().iter().rev().cloned().map(Some).collect();
        // `None` stands for a return.
        while let Some(next) = waiting.pop() {
            match next {
                Some(part) if &number + part.events() <= *events => number += part.events(),
                Some(PlanPart::Move(made)) => return Some((made, number + 1u8)),
                Some(PlanPart::Call(call)) => {
                    number += 1u8;
                    waiting.push(None);
                    waiting.extend(self.open(&call).into_iter().rev().map(Some));
                }
                None => number += 1u8,
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::hanoi::testing::{seeded, two_positions};

    /// Every event with the calls open after it, by running the recursion in full.
    fn run(plan: &Plan, parts: &[PlanPart], stack: &mut Vec<Call>, log: &mut Vec<(SolverEvent, Vec<Call>)>) {
        for part in parts {
            match part {
                PlanPart::Move(made) => log.push((SolverEvent::Move(*made), stack.clone())),
                PlanPart::Call(call) => {
                    stack.push(call.clone());
                    log.push((SolverEvent::Call(call.clone()), stack.clone()));
                    run(plan, &plan.open(call), stack, log);
                    stack.pop();
                    log.push((SolverEvent::Return(call.clone()), stack.clone()));
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn jumping_to_an_event_equals_running_to_it((start, target) in two_positions(5)) {
            let plan = Plan::new(&start, &target);
            let mut log = Vec::new();
            run(&plan, plan.parts(), &mut Vec::new(), &mut log);
            prop_assert_eq!(plan.events(), log.len().into());
            for (index, (event, stack)) in log.iter().enumerate() {
                let moment = plan.moment(&(index + 1).into());
                prop_assert_eq!(moment.event.as_ref(), Some(event));
                prop_assert_eq!(&moment.stack.into_iter().map(|frame| frame.call).collect::<Vec<_>>(), stack);
                let next = log.iter().enumerate().skip(index).find_map(|(at, (event, _))| match event {
                    SolverEvent::Move(made) => Some((*made, (at + 1).into())),
                    _ => None,
                });
                prop_assert_eq!(plan.next_move(&index.into()), next);
            }
        }
    }
}
