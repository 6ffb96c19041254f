//! A saved game: its start and its actions, which are replayed through the rules when it is opened.

use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::stored::{Stored, damaged};
use crate::base::{Cancel, Kind, Result, limits};
use crate::hanoi::{Action, Game, Kept, Move, Peg, Position};
use crate::syntax::{expression, position};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Save {
    game: SavedPlay,
    /// Every kept solution that is needed, each before those built on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<SavedPlay>,
    /// The solutions that `use` can name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kept: Vec<usize>,
}

impl Stored for Save {
    const KIND: &'static str = "hanoi-save";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a saved game";
}

/// Big numbers are strings, because many JSON tools round them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SavedPlay {
    start: String,
    actions: Vec<SavedStep>,
    /// This and `moves_made` follow from the rest, so they show up an edit.
    position: String,
    moves_made: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Move([usize; 2]),
    Solver { target: String, moves: String },
    Use { solution: usize, pegs: [usize; 2] },
}

/// The work left to a replay. It counts operations, not time, so a file gets the same result on any machine.
pub struct Budget {
    spent: usize,
    is_limited: bool,
    cancel: Cancel,
}

impl Budget {
    pub fn new(cancel: &Cancel) -> Budget {
        Budget { spent: 0, is_limited: true, cancel: cancel.clone() }
    }

    /// For a game that this program held a moment ago, which must come back however long it is.
    pub fn unlimited(cancel: &Cancel) -> Budget {
        Budget { is_limited: false, ..Budget::new(cancel) }
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    pub fn spend(&mut self, operations: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(operations);
        if self.is_limited {
            limits::REPLAY_OPERATIONS.check(self.spent)?;
        }
        self.cancel.check()
    }
}

impl Save {
    pub fn of<'a>(game: &Game, kept: impl IntoIterator<Item = &'a Rc<Kept>>) -> Save {
        let mut table = SolutionTable::default();
        let kept = kept.into_iter().map(|solution| table.index(solution)).collect();
        Save { game: table.played(game), solutions: table.solutions, kept }
    }

    pub fn replay(&self, budget: &mut Budget) -> Result<(Game, Vec<Rc<Kept>>)> {
        self.rebuild(budget).map_err(|error| match error.kind {
            Kind::Limit | Kind::Interrupted => error,
            _ => damaged(error.message),
        })
    }

    /// About how many bytes it takes in a file.
    pub fn size(&self) -> usize {
        let size = |step: &SavedStep| match step {
            SavedStep::Move(_) => 15,
            SavedStep::Solver { target, moves } => 35 + target.len() + moves.len(),
            SavedStep::Use { .. } => 35,
        };
        let games = self.solutions.iter().chain([&self.game]);
        games
            .map(|game| game.start.len() + game.position.len() + game.actions.iter().map(size).sum::<usize>())
            .sum()
    }

    /// Leaves out each stretch of the game that came back to where it began. A damaged game is left as it is.
    pub fn cut_detours(&mut self) {
        let replayed = self.replay(&mut Budget::new(&Cancel::default()));
        if let Ok(direct) = replayed.and_then(|(game, _)| game.without_detours()) {
            *self = Save::of(&direct, []);
        }
    }

    fn rebuild(&self, budget: &mut Budget) -> Result<(Game, Vec<Rc<Kept>>)> {
        let mut solutions = Vec::new();
        for played in &self.solutions {
            solutions.push(Rc::new(Kept::new(&played.replay(&solutions, budget)?)?));
        }
        let kept = self.kept.iter().map(|&index| solution(&solutions, index)).collect::<Result<_>>()?;
        Ok((self.game.replay(&solutions, budget)?, kept))
    }
}

impl SavedPlay {
    fn replay(&self, solutions: &[Rc<Kept>], budget: &mut Budget) -> Result<Game> {
        let mut game = Game::new(read_position(&self.start)?);
        let whole_board = game.start().disks() + 1;
        budget.spend(whole_board)?;
        for step in &self.actions {
            budget.spend(if matches!(step, SavedStep::Move(_)) { 1 } else { whole_board })?;
            game.perform(match step {
                SavedStep::Move(pegs) => Action::Move(read_pegs(*pegs)?),
                SavedStep::Solver { target, moves } => {
                    Action::Solver { target: read_position(target)?, moves: expression::digits(moves)? }
                }
                SavedStep::Use { solution: index, pegs } => {
                    Action::Kept { solution: solution(solutions, *index)?, pegs: read_pegs(*pegs)? }
                }
            })?;
        }
        if game.position().to_string() != self.position || game.moves_made().to_string() != self.moves_made {
            return Err(Kind::BadFile.error("its moves do not lead to the position and count that it states"));
        }
        Ok(game)
    }
}

fn solution(solutions: &[Rc<Kept>], index: usize) -> Result<Rc<Kept>> {
    solutions
        .get(index)
        .cloned()
        .ok_or_else(|| Kind::BadFile.error("it uses a solution that it does not hold"))
}

pub fn read_position(text: &str) -> Result<Position> {
    position::parse(text).unwrap_or_else(|| Err(Kind::BadFile.error("a position in it cannot be read")))
}

fn read_pegs([from, to]: [usize; 2]) -> Result<Move> {
    let pegs = Peg::new(from).zip(Peg::new(to)).map(|(from, to)| Move { from, to });
    pegs.ok_or_else(|| Kind::BadFile.error("it names a peg that does not exist"))
}

/// Numbers kept solutions, so that one used twice is written once.
#[derive(Default)]
struct SolutionTable {
    solutions: Vec<SavedPlay>,
    indices: HashMap<*const Kept, usize>,
}

impl SolutionTable {
    fn index(&mut self, solution: &Rc<Kept>) -> usize {
        // Solutions can be built on each other too deeply for recursion.
        let mut waiting = vec![solution];
        while let Some(&next) = waiting.last() {
            let is_new = |solution: &&Rc<Kept>| !self.indices.contains_key(&Rc::as_ptr(solution));
            if let Some(part) = next.game().solutions_used().find(is_new) {
                waiting.push(part);
            } else if waiting.pop().is_some_and(|next| is_new(&next)) {
                let played = self.played(next.game());
                self.indices.insert(Rc::as_ptr(next), self.solutions.len());
                self.solutions.push(played);
            }
        }
        self.indices[&Rc::as_ptr(solution)]
    }

    fn played(&mut self, game: &Game) -> SavedPlay {
        let numbers = |pegs: &Move| [pegs.from.index(), pegs.to.index()];
        let actions = game.actions().iter().map(|action| match action {
            Action::Move(pegs) => SavedStep::Move(numbers(pegs)),
            Action::Solver { target, moves } => {
                SavedStep::Solver { target: target.to_string(), moves: moves.to_string() }
            }
            Action::Kept { solution, pegs } => {
                let known = self.indices.get(&Rc::as_ptr(solution)).copied();
                SavedStep::Use {
                    solution: known.unwrap_or_else(|| self.index(solution)),
                    pegs: numbers(pegs),
                }
            }
        });
        SavedPlay {
            start: game.start().to_string(),
            actions: actions.collect(),
            position: game.position().to_string(),
            moves_made: game.moves_made().to_string(),
        }
    }
}
