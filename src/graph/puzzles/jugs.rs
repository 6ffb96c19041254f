//! Two jugs with no marks on them, a tap and a drain.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};

use crate::base::Result;
use crate::graph::{Builder, Graph};

/// How much is in each jug.
type Amounts = [usize; 2];

/// Each has the jug that it acts on, which is 0 or 1.
#[derive(Clone, Copy)]
enum JugMove {
    Fill(usize),
    Empty(usize),
    /// Into the other, until this one is empty or that one is full.
    Pour(usize),
}

/// In the order of each state's neighbours.
const MOVES: [JugMove; 6] = [
    JugMove::Fill(0),
    JugMove::Fill(1),
    JugMove::Empty(0),
    JugMove::Empty(1),
    JugMove::Pour(0),
    JugMove::Pour(1),
];

#[derive(Clone, Copy, Debug)]
pub struct Jugs {
    pub sizes: Amounts,
}

impl Jugs {
    pub fn name([first, second]: Amounts) -> String {
        format!("{first}/{second}")
    }

    /// From a name such as `0/5`, if the jugs can hold that much.
    pub fn amounts(self, name: &str) -> Option<Amounts> {
        let (first, second) = name.split_once('/')?;
        let amounts = [first.parse().ok()?, second.parse().ok()?];
        (amounts[0] <= self.sizes[0] && amounts[1] <= self.sizes[1]).then_some(amounts)
    }

    /// Such as "the big jug".
    pub fn called(self, jug: usize) -> &'static str {
        match self.sizes[jug].cmp(&self.sizes[1 - jug]) {
            Ordering::Less => "the small jug",
            Ordering::Greater => "the big jug",
            Ordering::Equal => ["the first jug", "the second jug"][jug],
        }
    }

    fn after(self, mut amounts: Amounts, made: JugMove) -> Amounts {
        match made {
            JugMove::Fill(jug) => amounts[jug] = self.sizes[jug],
            JugMove::Empty(jug) => amounts[jug] = 0,
            JugMove::Pour(jug) => {
                let other = 1 - jug;
                let poured = amounts[jug].min(self.sizes[other] - amounts[other]);
                amounts[jug] -= poured;
                amounts[other] += poured;
            }
        }
        amounts
    }

    /// All that can be reached from two empty jugs. A move that changes nothing is no edge.
    pub fn graph(self) -> Result<Graph> {
        let mut builder = Builder::default();
        let (mut seen, mut queue) = (HashSet::from([[0, 0]]), VecDeque::from([[0, 0]]));
        while let Some(amounts) = queue.pop_front() {
            let mut results = MOVES.map(|made| self.after(amounts, made)).to_vec();
            results.retain(|&result| result != amounts);
            queue.extend(results.iter().filter(|&&result| seen.insert(result)));
            builder.list(&Jugs::name(amounts), &results.into_iter().map(Jugs::name).collect::<Vec<_>>())?;
        }
        Ok(builder.build())
    }

    pub(super) fn move_in_words(self, from: &str, to: &str) -> Option<String> {
        let (from, to) = (self.amounts(from)?, self.amounts(to)?);
        Some(match MOVES.into_iter().find(|&made| self.after(from, made) == to)? {
            JugMove::Fill(jug) => format!("fill {}", self.called(jug)),
            JugMove::Empty(jug) => format!("empty {}", self.called(jug)),
            JugMove::Pour(jug) => format!("pour {} into {}", self.called(jug), self.called(1 - jug)),
        })
    }
}
