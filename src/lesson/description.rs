//! A goal as plain data: what the prompt, the page and a handout need in order to put it to a student.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::hanoi::Position;
use crate::render::stage::OpenQuestion;
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::questioner::Questioner;
use crate::topics::search::Network;
use crate::topics::search::query::Query;
use crate::topics::stepping::Activity;
use crate::topics::{Powers, Verb};

pub struct Description {
    pub form: Form,
    pub material: Material,
    /// The graph that the goal is about, which the setup need not have chosen.
    pub network: Option<Network>,
    /// The command by which the task is done.
    pub verb: Verb,
    /// Whether `answer` hands its text to that command, in whose reply the goal then finds the attempt.
    pub passes_answers_on: bool,
    /// If the task is a run of questions, which `prepare` has opened in the student's shell.
    pub questioner: Option<&'static Questioner>,
    /// Whether an answer carries the code that it is about, so that the student's own can take the lesson's place.
    pub takes_own_code: bool,
    /// What would do this task's work.
    pub refuses: Powers,
    /// How to answer at the prompt.
    pub instructions: String,
    /// In their place, if the task's `allow:` gives the student this power.
    pub instructions_if_allowed: Option<(Powers, &'static str)>,
    /// What must still be said of the answer's form under a field of its own, which needs no command word.
    pub advice: Option<String>,
    /// For that field on a phone: rows with spaces between their keys.
    pub keys: &'static [&'static str],
    /// Whether an answer has parts, between which a student may well put `;`.
    pub has_parts: bool,
    /// If not, a line such as `0 2` is a move, since the student may be trying something on the board.
    pub two_pegs_may_answer: bool,
    pub room: RoomOnPaper,
    /// How the solution is reached, if that can be told for any instance.
    pub working: Option<String>,
    /// For a printed key: what is right besides the model solution.
    pub other_answers: Option<String>,
}

impl Description {
    /// Of a goal that takes a line of text by `answer`, and refuses nothing.
    pub fn new(instructions: impl Into<String>) -> Description {
        Description {
            form: Form::Text,
            material: Material::Setup,
            network: None,
            verb: Verb::Answer,
            passes_answers_on: false,
            questioner: None,
            takes_own_code: false,
            refuses: Powers::empty(),
            instructions: instructions.into(),
            instructions_if_allowed: None,
            advice: None,
            keys: &[],
            has_parts: false,
            two_pegs_may_answer: true,
            room: RoomOnPaper { prompt: "Your working and answer", lines: 2 },
            working: None,
            other_answers: None,
        }
    }

    pub fn of_questions(questioner: &'static Questioner) -> Description {
        Description { questioner: Some(questioner), ..Description::new(questioner.instructions) }
    }

    /// Whether a command is part of doing the task, and so is never refused.
    pub fn needs(&self, verb: Verb) -> bool {
        verb == self.verb || self.questioner.is_some_and(|questioner| questioner.opened_by == verb)
    }

    /// Whether a line with no command word may be meant for `answer`.
    pub fn takes_as_answer(&self, text: &str) -> bool {
        let is_two_pegs = matches!(text.as_bytes(), [b'0'..=b'2', b' ', b'0'..=b'2']);
        self.verb == Verb::Answer
            && !matches!(self.form, Form::Words)
            && (self.two_pegs_may_answer || !is_two_pegs)
    }
}

/// What a task is about, and so is shown with it.
pub enum Material {
    /// Whatever the setup made.
    Setup,
    Board {
        target: Position,
    },
    /// A graph, with the two ends of a path in it.
    Route(Query),
    /// As it was opened.
    Quiz(Activity),
    /// Before any answer.
    Proof(Rc<ProofDraft>),
}

/// The shape of an answer.
pub enum Form {
    Moves,
    Path,
    Text,
    /// Sentences, which take the rest of the line.
    Words,
    /// A line of text at the prompt, for which a page has controls of its own.
    Controls(OpenQuestion),
    Quiz,
    Proof,
    Code,
}

#[derive(Clone, Copy)]
pub struct RoomOnPaper {
    /// What to write.
    pub prompt: &'static str,
    pub lines: usize,
}

impl RoomOnPaper {
    pub fn for_moves(prompt: &'static str, moves: BigUint) -> RoomOnPaper {
        const MOVES_ON_A_LINE: usize = 8;
        const MOST_LINES: usize = 8;
        let lines = usize::try_from(moves).map_or(MOST_LINES, |moves| moves / MOVES_ON_A_LINE + 2);
        RoomOnPaper { prompt, lines: lines.min(MOST_LINES) }
    }
}
