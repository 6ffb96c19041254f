//! What every kind of goal provides. The kinds themselves are in `goals/`.

use std::fmt::Debug;
use std::rc::Rc;

use num_bigint::BigUint;
use serde::Serialize;

use crate::base::{Cancel, Error, Kind, Result};
use crate::formats::save::Budget;
use crate::formats::work::Evidence;
use crate::hanoi::Position;
use crate::shell::game::Board;
use crate::shell::graphs::query::Query;
use crate::shell::stepping::Activity;
use crate::shell::{Powers, Quantity, Report, Shell, Verb};
use crate::syntax::Args;

/// What a task asks for, as its `goal:` line states it.
pub trait Goal: Debug {
    /// Makes the goal exact against the shell that the task's setup left, and readies that shell for the student.
    fn prepare(&self, shell: &mut Shell, commands: &dyn CommandTable) -> Result<Rc<dyn Key>>;
}

/// Runs the command that a goal names.
pub trait CommandTable {
    fn quantity(&self, shell: &mut Shell, command: &mut Args) -> Result<Quantity>;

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
    fn instructions(&self, shell: &Shell, allowed: Powers) -> &'static str;

    fn room_on_paper(&self) -> Room;

    /// What `answer` was given. Text that is no answer at all is an error, and so costs no attempt.
    fn read_answer(&self, args: &mut Args) -> Result<Answer>;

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

    /// The attempt that a command has just made, if it made one.
    fn evidence_in(&self, _done: &Done) -> Option<Evidence> {
        None
    }

    /// A hint that looks at the student's shell, for when the written ones have run out.
    fn live_hint(&self, shell: &Shell) -> Option<String> {
        shell.quiz_hint().ok().map(|notice| notice.text)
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
}

/// The shape of an answer, from which a front end chooses its controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Moves,
    Path,
    Text,
    Letter,
    LettersInOrder,
    Quiz,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub correct: bool,
    pub feedback: String,
}

impl Verdict {
    pub fn right(feedback: impl Into<String>) -> Verdict {
        Verdict { correct: true, feedback: feedback.into() }
    }

    pub fn wrong(feedback: impl Into<String>) -> Verdict {
        Verdict { correct: false, feedback: feedback.into() }
    }

    pub fn right_if(correct: bool, otherwise: impl Into<String>) -> Verdict {
        if correct { Verdict::right("") } else { Verdict::wrong(otherwise) }
    }
}

/// The error for stored evidence whose task has since been given another kind of goal.
pub fn other_kind() -> Error {
    Kind::State.error("That is an answer to another kind of task.")
}
