//! The inductive step: one level of a body, checked against the hypothesis.
//!
//! The claim for m is that `helper(m, a, b)` legally moves the m smallest disks from a to b, for any two different
//! pegs, and touches no larger disk. It holds for 0, where `helper` does nothing. If it holds for m - 1, the smaller
//! disks only ever move as one tower, so two pegs say where everything is, whatever m may be.
//!
//! A step is accepted only if it is right however many disks that tower has. So it is right for none too, which is
//! the level m = 1.

use super::body::{BodyStep, FIRST_PAIR, PegName, Size, pairs};
use crate::hanoi::{Move, Peg};

/// Where the disks are, between two steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places<P> {
    /// The tower of m - 1 disks.
    pub smaller: P,
    pub largest: P,
}

#[derive(Debug, PartialEq, Eq)]
pub enum OneLevel {
    /// Each step, with the places after it.
    Holds(Vec<(BodyStep, Places<PegName>)>),
    /// The hypothesis does not justify the step at this index. The body may be right all the same.
    StuckAt(usize),
    /// Every step is justified, but the disks do not end on b.
    EndsElsewhere,
}

impl OneLevel {
    pub fn check(body: &[BodyStep]) -> OneLevel {
        let mut walks = match pairs().map(|pegs| walk(body, pegs)).collect::<Result<Vec<_>, _>>() {
            Ok(walks) => walks,
            Err(gap) => return gap,
        };
        let name = |peg| match peg {
            _ if peg == FIRST_PAIR.from => PegName::A,
            _ if peg == FIRST_PAIR.to => PegName::B,
            _ => PegName::C,
        };
        let named = |Places { smaller, largest }| Places { smaller: name(smaller), largest: name(largest) };
        OneLevel::Holds(body.iter().copied().zip(walks.swap_remove(0).into_iter().map(named)).collect())
    }
}

/// The places after each step of a call between these pegs.
fn walk(body: &[BodyStep], pegs: Move) -> Result<Vec<Places<Peg>>, OneLevel> {
    let (mut places, mut walked) = (Places { smaller: pegs.from, largest: pegs.from }, Vec::new());
    for (index, &step) in body.iter().enumerate() {
        places = after(step, places, pegs).ok_or(OneLevel::StuckAt(index))?;
        walked.push(places);
    }
    let is_delivered = places == Places { smaller: pegs.to, largest: pegs.to };
    if is_delivered { Ok(walked) } else { Err(OneLevel::EndsElsewhere) }
}

fn after(step: BodyStep, places: Places<Peg>, pegs: Move) -> Option<Places<Peg>> {
    let (BodyStep::Helper(_, from, to) | BodyStep::Move(from, to)) = step;
    let (from, to) = (from.within(pegs), to.within(pegs));
    match step {
        BodyStep::Helper(Size::Fixed(0), ..) => Some(places),
        _ if from == to => None,
        BodyStep::Helper(Size::Relative(-1), ..) if places.smaller == from => {
            Some(Places { smaller: to, ..places })
        }
        BodyStep::Move(..) if places.largest == from && places.smaller == from.spare(to) => {
            Some(Places { largest: to, ..places })
        }
        _ => None,
    }
}
