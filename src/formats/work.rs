//! A student's work on lessons, as progress files and hand-ins hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stored;
use super::save::Save;
use crate::base::text::tidy;

/// Wrong attempts past this many are counted but not logged, so that no student can outgrow their file.
const LOGGED_ATTEMPTS: usize = 50;
/// Nor are attempts past about this many bytes for one task, so that the file stays quick to rewrite.
const LOGGED_BYTES: usize = 100_000;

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

    /// Adds all of `other` that is not here already. Returns how many tasks that changed.
    pub fn merge(&mut self, other: Work) -> usize {
        let mut changed = 0;
        for (lesson, tasks) in other.0 {
            for (task, work) in tasks {
                let own = self.task_mut(&lesson, &task);
                let before = own.clone();
                own.merge(work);
                changed += usize::from(*own != before);
            }
        }
        changed
    }

    /// For work from a release that logged attempts of any size.
    pub fn trim(&mut self) {
        for task in self.0.values_mut().flat_map(|tasks| tasks.values_mut()) {
            task.trim();
        }
    }

    pub fn done_count(&self) -> usize {
        self.0.values().flat_map(|tasks| tasks.values()).filter(|task| task.claims_done()).count()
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

    /// The two may share a past, so an attempt that both have counts once, and merging twice adds nothing.
    fn merge(&mut self, other: TaskWork) {
        let most_counted = self.attempt_count().max(other.attempt_count());
        let mut unmatched = self.attempts.clone();
        for attempt in other.attempts {
            match unmatched.iter().position(|own| *own == attempt) {
                Some(shared) => _ = unmatched.swap_remove(shared),
                None if self.attempts.len() < LOGGED_ATTEMPTS => self.attempts.push(attempt),
                // A full log still makes room for a right answer.
                None if attempt.correct => {
                    if let Some(wrong) = self.attempts.iter_mut().rfind(|own| !own.correct) {
                        *wrong = attempt;
                    }
                }
                None => {}
            }
        }
        self.trim();
        let unlogged = most_counted.saturating_sub(self.attempts.len() as u64);
        self.unlogged_attempts = unlogged.try_into().unwrap_or(u32::MAX);
        self.hints = self.hints.max(other.hints);
        self.skipped |= other.skipped;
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
        self.trim();
    }

    /// Brings the log within its size. A task that was done stays done, and every attempt is still counted.
    fn trim(&mut self) {
        let size =
            |attempts: &[Attempt]| attempts.iter().map(|attempt| attempt.evidence.size()).sum::<usize>();
        if size(&self.attempts) <= LOGGED_BYTES {
            return;
        }
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.correct) {
            if let Evidence::Game(game) = &mut attempt.evidence {
                game.cut_detours();
            }
        }
        let mut by_worth: Vec<usize> = (0..self.attempts.len()).collect();
        by_worth.sort_by_cached_key(|&index| {
            (!self.attempts[index].correct, self.attempts[index].evidence.size())
        });
        let (mut is_kept, mut room) = (vec![false; self.attempts.len()], LOGGED_BYTES);
        for (rank, index) in by_worth.into_iter().enumerate() {
            let Attempt { correct, evidence, .. } = &self.attempts[index];
            is_kept[index] = evidence.size() <= room || (rank == 0 && *correct);
            room = room.saturating_sub(if is_kept[index] { evidence.size() } else { 0 });
        }
        let dropped = is_kept.iter().filter(|&&is_kept| !is_kept).count();
        self.unlogged_attempts = self.unlogged_attempts.saturating_add(dropped as u32);
        let mut is_kept = is_kept.into_iter();
        self.attempts.retain(|_| is_kept.next() == Some(true));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// What the task's setup ran with. It has 32 bits, so that any JSON tool keeps it exact.
    pub seed: u32,
    /// Of the word graph at the time, by which the attempt is always judged.
    #[serde(default = "first_edition")]
    pub edition: u32,
    pub correct: bool,
    pub evidence: Evidence,
}

fn first_edition() -> u32 {
    1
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

impl Evidence {
    /// How much of it must be parsed in order to judge it.
    pub fn text_length(&self) -> usize {
        match self {
            Evidence::Game(_) => 0,
            Evidence::Path(texts) | Evidence::Quiz(texts) => texts.iter().map(|text| text.len() + 1).sum(),
            Evidence::Number(text)
            | Evidence::Letters(text)
            | Evidence::Formula(text)
            | Evidence::Recursion(text) => text.len(),
        }
    }

    /// About how many bytes it takes in a file.
    fn size(&self) -> usize {
        if let Evidence::Game(game) = self { game.size() } else { self.text_length() }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A negative number is a wrong answer.
    fn work(answers: impl IntoIterator<Item = i32>) -> Work {
        let mut work = Work::default();
        for answer in answers {
            let evidence = Evidence::Number(answer.abs().to_string());
            work.task_mut("lesson", "task").log(Attempt {
                seed: 0,
                edition: 2,
                correct: answer > 0,
                evidence,
            });
        }
        work
    }

    #[test]
    fn merging_keeps_both_sides_and_counts_their_shared_past_once() {
        let mut merged = work([-1, -1, 7]);
        assert_eq!(merged.merge(work([-1, -2, 8])), 1);
        assert_eq!(merged, work([-1, -1, 7, -2, 8]));
        assert_eq!(merged.merge(work([-1, -2, 8])), 0);
    }

    #[test]
    fn a_full_log_takes_a_right_answer_and_does_not_grow() {
        let mut merged = work(-80..0);
        assert_eq!([merged.merge(work([-99, 7])), merged.merge(work([-99, 7]))], [1, 0]);
        let task = merged.task("lesson", "task").unwrap();
        assert_eq!(
            (task.claims_done(), task.attempts.len(), task.attempt_count()),
            (true, LOGGED_ATTEMPTS, 80)
        );
    }
}
