//! One attempt at a task, as it is stored.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::save::Save;
use super::stamp::Stamp;
use super::trials::{Habits, StoredTrials, Trial};
use crate::syntax::merge;

/// From this many misses on, a task with `mastery` takes two right answers in a row.
pub const MISSES_BEFORE_TWO_IN_A_ROW: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// What the task's instance was drawn from. It has 32 bits, so that any JSON tool keeps it exact.
    pub seed: u32,
    /// Of the word graph at the time, by which the attempt is always judged.
    #[serde(default = "first_edition")]
    pub edition: u32,
    /// Of the task's text at the time. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// The wrong answers before this one, counted only under `mastery`. A log may have gaps, so two right answers
    /// are known to be in a row by their having the same count.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub misses: u32,
    pub correct: bool,
    pub evidence: Evidence,
    /// Whether its instance had been worked out for the student.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_shown: bool,
    /// Only a written answer has one, and none had before format 3.
    #[serde(default, skip_serializing_if = "Stamp::is_unknown")]
    pub time: Stamp,
}

fn first_edition() -> u32 {
    1
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Attempt {
    /// The words, if they were left for the instructor.
    pub fn written(&self) -> Option<&str> {
        if let Evidence::Written(words) = &self.evidence { Some(words) } else { None }
    }

    pub(super) fn is_wrong(&self) -> bool {
        !self.correct && self.written().is_none()
    }

    /// Whether this right attempt makes its task done, given other right ones.
    pub fn completes<'a>(&self, others: impl IntoIterator<Item = &'a Attempt>) -> bool {
        let is_in_a_row = |other: &Attempt| {
            (other.version, other.misses) == (self.version, self.misses) && other.seed != self.seed
        };
        self.misses < MISSES_BEFORE_TWO_IN_A_ROW || others.into_iter().any(is_in_a_row)
    }
}

/// What the student did, resolved so that replaying it runs no command. Goals with answers of one shape share a kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Game(Save),
    /// Names of nodes.
    Path(Vec<String>),
    Number(String),
    /// As the lesson's author lettered the options, however they were shuffled.
    Letters(String),
    Formula(String),
    /// A body for `helper` from format 1, which was tried only from peg 0 to peg 2, and keeps that verdict.
    Recursion(String),
    /// A body for `helper`.
    Steps(String),
    /// The answers to a quiz. Before format 3 they may be the parts of a proof, which keep the verdicts that they had.
    Quiz(Vec<String>),
    /// Its parts, as they were typed. It was begun when tasks took leaps, and is judged by that rule.
    Proof(Vec<String>),
    /// The parts of a proof as they were typed, or a formula for the student's own function.
    Induction {
        answers: Vec<String>,
        /// The student's function that they are about, with its helpers. It is empty if the task's own was used.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        code: String,
    },
    /// As Python prints it.
    Value(String),
    /// Words for the instructor.
    Written(String),
    Code(Box<Submission>),
}

/// A student's Python, and what it did, so that it can be judged without being run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// With all that it borrowed.
    pub source: String,
    /// Of the built-in cases for solvers and searches, and of the `must` rules.
    #[serde(default = "first_edition")]
    pub edition: u32,
    /// What its inputs were drawn from.
    #[serde(default)]
    pub seed: u32,
    pub habits: Habits,
    pub mistake: Option<String>,
    /// What was said of that mistake.
    pub advice: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<StoredBlame>,
    /// One for each case, up to the first that failed. They come last, being the slowest to compare.
    pub trials: StoredTrials,
}

/// The innermost call that went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredBlame {
    pub part: InductionPart,
    pub call: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InductionPart {
    Base,
    Step,
    Call,
}

impl InductionPart {
    pub fn name(self) -> &'static str {
        match self {
            InductionPart::Base => "base",
            InductionPart::Step => "step",
            InductionPart::Call => "call",
        }
    }
}

/// Its trials are most of its size, and seldom differ where the rest does not.
impl Hash for Submission {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.source, self.seed).hash(state);
    }
}

impl Submission {
    /// The functions that ran, with all that they use.
    pub fn functions(&self) -> String {
        let spans = &self.habits.spans;
        if spans.is_empty() {
            return self.source.trim_end().to_string();
        }
        merge::needed(&self.source, |_, lines| spans.iter().any(|(first, _)| lines.contains(first)))
    }
}

impl Evidence {
    /// Whether it has no working, and so could by chance be right for another question too.
    pub fn is_bare_answer(&self) -> bool {
        matches!(self, Evidence::Number(_) | Evidence::Letters(_) | Evidence::Value(_) | Evidence::Written(_))
    }

    /// Those of a quiz or a proof, in order.
    pub fn answers(&self) -> Option<&[String]> {
        match self {
            Evidence::Induction { answers, .. } | Evidence::Proof(answers) | Evidence::Quiz(answers) => {
                Some(answers)
            }
            _ => None,
        }
    }

    /// How much of it must be parsed in order to judge it.
    pub fn text_length(&self) -> usize {
        let joined = |texts: &[String]| texts.iter().map(|text| text.len() + 1).sum::<usize>();
        match self {
            Evidence::Game(_) => 0,
            // About half of those bytes are JSON's keys and marks.
            Evidence::Code(code) => code.source.len() + code.trials.bytes() / 2,
            Evidence::Path(texts) | Evidence::Quiz(texts) | Evidence::Proof(texts) => joined(texts),
            Evidence::Induction { answers, code } => joined(answers) + code.len(),
            Evidence::Number(text)
            | Evidence::Letters(text)
            | Evidence::Formula(text)
            | Evidence::Recursion(text)
            | Evidence::Steps(text)
            | Evidence::Value(text)
            | Evidence::Written(text) => text.len(),
        }
    }

    /// About how many bytes it takes in a file.
    pub(super) fn size(&self) -> usize {
        match self {
            Evidence::Game(game) => game.size(),
            Evidence::Code(code) => {
                code.source.len() + code.trials.read().iter().flatten().map(Trial::size).sum::<usize>()
            }
            _ => self.text_length(),
        }
    }
}
