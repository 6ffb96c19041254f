//! A student's work on lessons, as progress files and hand-ins hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stored;
use super::save::Save;
use crate::base::text::tidy;

/// Wrong attempts past this many are counted but not logged, so that no student can outgrow their file.
const LOGGED_ATTEMPTS: usize = 50;

/// By lesson id and then task id, so that tasks can be added and reordered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work(pub BTreeMap<String, BTreeMap<String, TaskWork>>);

impl Work {
    pub fn task(&self, lesson: &str, task: &str) -> Option<&TaskWork> {
        self.0.get(lesson)?.get(task)
    }

    pub fn task_mut(&mut self, lesson: &str, task: &str) -> &mut TaskWork {
        self.0.entry(lesson.to_string()).or_default().entry(task.to_string()).or_default()
    }

    /// Takes in each task of `earlier` that is missing here, or that only it has done. Returns how many.
    pub fn absorb(&mut self, earlier: Work) -> usize {
        let mut taken = 0;
        for (lesson, tasks) in earlier.0 {
            for (task, work) in tasks {
                if self.task(&lesson, &task).is_none_or(|own| work.claims_done() && !own.claims_done()) {
                    *self.task_mut(&lesson, &task) = work;
                    taken += 1;
                }
            }
        }
        taken
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    Skipped,
    Open,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Done => "done",
            Status::Skipped => "skipped",
            Status::Open => "open",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskWork {
    pub attempts: Vec<Attempt>,
    pub unlogged_attempts: u32,
    pub hints: u32,
    pub skipped: bool,
}

impl TaskWork {
    pub fn claims_done(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.correct)
    }

    pub fn status(&self, is_done: bool) -> Status {
        match (is_done, self.skipped) {
            (true, _) => Status::Done,
            (false, true) => Status::Skipped,
            (false, false) => Status::Open,
        }
    }

    pub fn attempt_count(&self) -> u64 {
        self.attempts.len() as u64 + u64::from(self.unlogged_attempts)
    }

    pub fn log(&mut self, attempt: Attempt) {
        if self.attempts.len() >= LOGGED_ATTEMPTS {
            // Practice on a finished task may replace an attempt, but never the only right one.
            let dropped = self.attempts.iter().rposition(|old| !old.correct).or(attempt.correct.then_some(0));
            self.unlogged_attempts = self.unlogged_attempts.saturating_add(1);
            let Some(dropped) = dropped else { return };
            self.attempts.remove(dropped);
        }
        self.attempts.push(attempt);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// What the task's setup ran with. It has 32 bits, so that any JSON tool keeps it exact.
    pub seed: u32,
    pub correct: bool,
    pub evidence: Evidence,
}

/// What the student did, resolved so that replaying it runs no command. Goals with answers of one shape share a kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Game(Save),
    Path(Vec<String>),
    Number(String),
    Letters(String),
    Formula(String),
    Recursion(String),
    Quiz(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Drawn once, so that this student's random tasks stay the same and differ from others'.
    pub seed: Option<u32>,
    pub lessons: Work,
}

impl Stored for Progress {
    const KIND: &'static str = "hanoi-progress";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a progress file";
}

/// One student's name, however they space or capitalise it.
pub fn student_key(name: &str) -> String {
    tidy(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub student: String,
    pub lessons: Work,
}

impl HandIn {
    pub fn is_by(&self, student: &str) -> bool {
        student_key(&self.student) == student_key(student)
    }
}

impl Stored for HandIn {
    const KIND: &'static str = "hanoi-handin";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a hand-in";
}
