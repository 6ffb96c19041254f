//! What every kind of goal provides. The kinds themselves are in `goals/`.

use std::fmt::Debug;
use std::rc::Rc;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::placed::{Problem, Script};
use super::verdict::Verdict;
use crate::base::{Cancel, Error, Kind, Result};
use crate::formats::evidence::Evidence;
use crate::formats::python::Overrun;
use crate::formats::save::Budget;
use crate::hanoi::Position;
use crate::render::Report;
use crate::syntax::Args;
use crate::topics::measures::Listed;
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::search::query::Query;
use crate::topics::search::{NamedGraph, Network};
use crate::topics::stepping::Activity;
use crate::topics::towers::play::Board;
use crate::topics::{Powers, Quantity, Shell, Verb};

/// What a task asks for, as its `goal:` line states it.
pub trait Goal: Debug {
    /// Makes the goal exact against the shell that the task's setup left, and readies that shell for the student.
    fn prepare(&self, shell: &mut Shell, commands: &dyn GoalCommands) -> Result<Rc<dyn Key>>;

    /// Is given the task's `case` and `must` lines.
    fn take_conditions(&mut self, cases: &[Script], musts: &[Script]) -> Result<(), Problem> {
        match cases.iter().chain(musts).next() {
            Some(first) => Err(Problem::new(first.line, "`case` and `must` are only for a `function` goal.")),
            None => Ok(()),
        }
    }

    /// The calls of those `case` lines that have no result yet.
    fn blank_cases(&self) -> Vec<Script> {
        Vec::new()
    }

    /// That of the function which the student must write.
    fn function_name(&self) -> Option<&str> {
        None
    }

    /// Whether it gives only the answer, so that the question is all in the task's wording.
    fn states_its_answer(&self) -> bool {
        false
    }

    /// If not, any answer closes the task, and is kept for a person to read.
    fn is_judged(&self) -> bool {
        true
    }
}

/// Runs a command, given its arguments, for the one number that it comes down to.
pub type Measure = fn(&mut Shell, &mut Args) -> Result<Quantity>;

/// Runs the command that a goal names.
pub trait GoalCommands {
    /// Takes the command's name, and leaves its arguments.
    fn measure(&self, command: &mut Args) -> Result<Measure>;

    fn list(&self, shell: &mut Shell, command: &mut Args) -> Result<Listed>;

    /// `command` lacks its first word.
    fn open_quiz(&self, shell: &mut Shell, command: &mut Args) -> Result<()>;
}

/// A goal made exact. It holds all that judging needs, so nothing that a student does to their shell can change it.
pub trait Key {
    /// Judges an attempt by its properties, so that every right answer passes, and says what is wrong with the
    /// rest. The live shell and `grade` both come here.
    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict>;

    /// The lines of `solution: auto`.
    fn solution(&self) -> Result<Vec<Vec<Command>>>;

    /// What would do this task's work.
    fn refuses(&self) -> Powers;

    fn form(&self) -> Form;

    /// How to answer at the prompt. `allowed` is what the task's `allow:` lets the student's commands do.
    fn instructions(&self, shell: &Shell, allowed: Powers) -> &str;

    /// What must still be said of the answer's form under a field of its own, which needs no command word.
    fn advice(&self) -> Option<&str> {
        None
    }

    fn room_on_paper(&self) -> Room;

    /// What `answer` was given. Text that is no answer at all is an error, and so costs no attempt.
    fn read_answer(&self, args: &mut Args) -> Result<Answer>;

    /// An answer that the lesson's author wrote, who letters the options in the order written.
    fn read_as_written(&self, args: &mut Args) -> Result<Answer> {
        self.read_answer(args)
    }

    /// One spelling for all answers of equal value, as Python would print it.
    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        match evidence {
            Evidence::Value(text) => Some(text.clone()),
            Evidence::Letters(letters) => {
                Some(letters.chars().map(String::from).collect::<Vec<_>>().join(" "))
            }
            _ => None,
        }
    }

    /// How the solution is reached, if that can be told for any instance.
    fn working(&self) -> Option<String> {
        None
    }

    /// The command by which the task is done.
    fn verb(&self) -> Verb {
        Verb::Answer
    }

    /// Whether a command is part of doing the task, and so is never refused.
    fn needs(&self, verb: Verb) -> bool {
        verb == self.verb()
    }

    /// Whether a line with no command word is meant as the answer.
    fn takes_as_answer(&self, _text: &str) -> bool {
        self.verb() == Verb::Answer
    }

    /// Whether an answer has parts, between which a student may well put `;`.
    fn has_parts(&self) -> bool {
        false
    }

    /// Whether such a line is plainly an answer, even if it looks like a mistyped command or a graph.
    fn recognises(&self, _text: &str) -> bool {
        false
    }

    /// Runs the student's code.
    fn examine(&self, _shell: &Shell) -> Result<Examined> {
        Err(Kind::State.error("This task does not ask for a function.").hint("`task` shows it again."))
    }

    /// Gives the shell the board or graph of a case that `examine` found to fail.
    fn set_up_case(&self, _index: usize, _shell: &mut Shell) -> Result<ToStep> {
        Err(other_kind())
    }

    /// Gives the `live` shell the board or graph that a call of the task's function needs, and says what that changed.
    fn set_up_call(&self, _call: &str, _start: &Shell, _live: &mut Shell) -> Result<Option<String>> {
        Ok(None)
    }

    /// A call to try the student's function with: that of the case which `failed`, if one did.
    fn example_call(&self, _failed: Option<usize>) -> Option<String> {
        None
    }

    /// The attempt that a command has just made, if it made one.
    fn evidence_in(&self, _done: &Done) -> Option<Evidence> {
        None
    }

    /// A hint that looks at the student's shell, for when the written ones have run out.
    fn live_hint(&self, shell: &Shell) -> Option<String> {
        shell.quiz_hint().ok().map(|notice| notice.text)
    }

    /// Where the student stands, to go with a written hint, if they have left the start that it was written for.
    fn bearings(&self, _shell: &Shell) -> Option<String> {
        None
    }

    /// The graph that the goal is about, which the setup need not have chosen.
    fn network(&self) -> Option<&Network> {
        None
    }

    fn material(&self) -> Material<'_> {
        Material::Setup
    }

    /// For a printed key: what is right besides the model solution.
    fn other_answers(&self) -> Option<String> {
        None
    }
}

/// What a task is about, and so is shown with it.
#[derive(Clone, Copy)]
pub enum Material<'a> {
    /// Whatever the setup made.
    Setup,
    Board {
        target: &'a Position,
    },
    /// A graph, with the two ends of a path in it.
    Route(&'a Query),
    /// As it was opened.
    Quiz(&'a Activity),
    /// Before any answer.
    Proof(&'a Rc<ProofDraft>),
}

/// The shape of an answer, from which a front end chooses its controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Moves,
    Path,
    Text,
    /// Sentences, which take the rest of the line.
    Words,
    Letter,
    Letters,
    LettersInOrder,
    Quiz,
    Proof,
    Code,
}

pub struct Examined {
    pub evidence: Evidence,
    /// The smallest call that fails.
    pub case: Option<String>,
    pub failure: Option<FailedCase>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FailedCase {
    pub index: usize,
    pub overrun: Option<Overrun>,
}

/// A failing call, as it can be traced, with the board or graph that it is made on.
pub struct ToStep {
    pub call: String,
    pub board: Option<Position>,
    pub graph: Option<NamedGraph>,
}

/// A command and its arguments.
pub struct Command(pub Verb, pub String);

impl Command {
    /// A solution that is this one command.
    pub fn alone(verb: Verb, arguments: impl Into<String>) -> Vec<Vec<Command>> {
        vec![vec![Command(verb, arguments.into())]]
    }
}

pub struct Room {
    /// What to write.
    pub prompt: &'static str,
    pub lines: usize,
}

impl Room {
    pub fn for_moves(prompt: &'static str, moves: BigUint) -> Room {
        const MOVES_ON_A_LINE: usize = 8;
        const MOST_LINES: usize = 8;
        let lines = usize::try_from(moves).map_or(MOST_LINES, |moves| moves / MOVES_ON_A_LINE + 2);
        Room { prompt, lines: lines.min(MOST_LINES) }
    }
}

pub enum Answer {
    Given(Evidence),
    /// The text is for the task's own command.
    ForOwnCommand,
}

/// A command that has just run while the task was open.
pub struct Done<'a> {
    pub verb: Option<Verb>,
    pub reply: &'a dyn Report,
    pub board_before: &'a Board,
    pub shell: &'a Shell,
}

pub struct Judging<'a> {
    /// What the task's `allow:` lets the student's commands do.
    pub allowed: Powers,
    pub budget: &'a mut Budget,
    pub cancel: &'a Cancel,
}

/// The error for stored evidence whose task has since been given another kind of goal.
pub fn other_kind() -> Error {
    Kind::State.error("That is an answer to another kind of task.")
}
