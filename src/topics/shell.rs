//! The state that commands act on, and what it is lent by whoever runs it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::proofs::draft::Proving;
use super::python::{Interpreter, Program};
use super::replaced::Replacements;
use super::search::built_in::BuiltInGraphs;
use super::search::state::Graphs;
use super::stepping::Activity;
use crate::base::random::{Random, derive_seed};
use crate::base::{Cancel, Clock, Files, Meter, Threads};
use crate::hanoi::{Game, Kept, Peg, Position};
use crate::induction::definition::Sequences;
use crate::render::{Report, Style};

#[derive(Clone)]
pub struct Shell {
    pub context: Context,
    pub style: Style,
    /// The result that `expect` checks.
    pub last: Option<Rc<dyn Report>>,
    /// Where a task wants the disks, if that is not simply on the last peg.
    pub aim: Option<Position>,
    pub program: Program,
    pub(super) game: Game,
    /// By number of disks.
    pub(super) kept: BTreeMap<usize, Rc<Kept>>,
    pub(super) graphs: Graphs,
    pub(super) activity: Option<Activity>,
    pub(super) sequences: Sequences,
    pub(super) proving: Option<Proving>,
    pub(super) replacements: Replacements,
    pub(super) scrambles: Random,
    pub(super) has_used_seed: bool,
}

impl Shell {
    pub fn new(context: Context, seed: u64) -> Shell {
        Shell {
            graphs: Graphs::new(context.built_in.clone(), seed),
            context,
            style: Style::default(),
            last: None,
            aim: None,
            program: Program::default(),
            game: Game::new(Position::tower(3, Peg::START)),
            kept: BTreeMap::new(),
            activity: None,
            sequences: Sequences::default(),
            proving: None,
            replacements: Replacements::default(),
            scrambles: Random::new(derive_seed(seed, &["scramble"])),
            has_used_seed: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn graphs(&self) -> &Graphs {
        &self.graphs
    }

    /// Whether another seed could have led to another state.
    pub fn has_used_seed(&self) -> bool {
        self.has_used_seed
    }

    /// The open trace or quiz.
    pub fn activity(&self) -> Option<&Activity> {
        self.activity.as_ref()
    }

    pub fn close_activity(&mut self) {
        self.activity = None;
    }

    /// Makes the board as it stands the start of the game, with no moves made.
    pub fn restart_here(&mut self) {
        if !self.game.actions().is_empty() {
            self.game = Game::new(self.game.position().clone());
            self.leave_solver();
        }
    }

    /// From the smallest.
    pub fn kept_solutions(&self) -> impl Iterator<Item = &Rc<Kept>> {
        self.kept.values()
    }

    /// Each takes the place of any for its size.
    pub fn keep_solutions(&mut self, solutions: Vec<Rc<Kept>>) {
        self.kept.extend(solutions.into_iter().map(|solution| (solution.disks(), solution)));
    }

    /// Adds another shell's kept solutions, for the sizes that this one lacks.
    pub fn with_solutions_of(mut self, other: &Shell) -> Shell {
        for (&disks, solution) in &other.kept {
            self.kept.entry(disks).or_insert_with(|| solution.clone());
        }
        self
    }

    /// Closes a trace or quiz that moves the disks, which cannot go on once the board has changed. Returns which it was.
    pub(super) fn leave_solver(&mut self) -> Option<&'static str> {
        let closed = self.activity.take_if(|activity| activity.drives_board())?;
        (!closed.is_done()).then(|| closed.noun())
    }
}

#[derive(Clone)]
pub struct Context {
    pub files: Files,
    pub cancel: Cancel,
    pub threads: Threads,
    pub meter: Meter,
    pub clock: Option<Rc<dyn Clock>>,
    pub python: Interpreter,
    pub built_in: Rc<BuiltInGraphs>,
}
