//! A student's work on lessons, as progress files and hand-ins hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stored;
use super::evidence::{Attempt, Evidence};
use super::save::Save;
use crate::base::text::tidy;

/// Wrong attempts past this many are counted but not logged, so that no student can outgrow their file.
const LOGGED_ATTEMPTS: usize = 50;
/// Nor are attempts past about this many bytes for one task, so that the file stays quick to rewrite.
pub const LOGGED_BYTES: usize = 100_000;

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
    /// Answered in words, which only a person can judge.
    Written,
    Skipped,
    Open,
}

impl Status {
    /// Whether a lesson goes past such a task.
    pub fn is_answered(self) -> bool {
        matches!(self, Status::Done | Status::Written)
    }

    pub fn name(self) -> &'static str {
        match self {
            Status::Done => "done",
            Status::Written => "written",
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Unfinished>,
}

impl TaskWork {
    /// By the student's own record, which only a replay can confirm.
    pub fn claims_done(&self) -> bool {
        self.right_attempts().any(|attempt| attempt.completes(self.right_attempts()))
    }

    pub fn right_attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.correct)
    }

    /// How many wrong answers this version of the task has had under `mastery`.
    pub fn misses(&self, version: u32) -> u32 {
        let own = self.attempts.iter().filter(|attempt| attempt.version == Some(version));
        own.map(|attempt| attempt.misses.saturating_add(u32::from(!attempt.correct))).max().unwrap_or(0)
    }

    /// The latest words that were left for the instructor.
    pub fn written(&self) -> Option<&str> {
        self.attempts.iter().rev().find_map(|attempt| match &attempt.evidence {
            Evidence::Written(words) => Some(words.as_str()),
            _ => None,
        })
    }

    pub fn status(&self, is_done: bool) -> Status {
        match is_done {
            true => Status::Done,
            false if self.written().is_some() => Status::Written,
            false if self.skipped => Status::Skipped,
            false => Status::Open,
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
        let copies = other.unfinished.into_iter().chain(self.unfinished.take());
        self.unfinished = copies.max_by_key(|unfinished| unfinished.changes).filter(|_| !self.claims_done());
    }

    /// Notes where the student has got to, unless the task is done.
    pub fn leave(&mut self, now: Unfinished) {
        let changes = self.unfinished.as_ref().map_or(0, |before| before.changes.saturating_add(1));
        self.unfinished = Some(Unfinished { changes, ..now }).filter(|_| !self.claims_done());
    }

    pub fn log(&mut self, attempt: Attempt) {
        if self.attempts.len() >= LOGGED_ATTEMPTS {
            // A wrong attempt never displaces what makes a task done. Until then it must be logged, to end a run.
            let may_drop_right = attempt.correct || !self.claims_done();
            let dropped = self.attempts.iter().rposition(|old| !old.correct).or(may_drop_right.then_some(0));
            self.unlogged_attempts = self.unlogged_attempts.saturating_add(1);
            let Some(dropped) = dropped else { return };
            self.attempts.remove(dropped);
        }
        self.attempts.push(attempt);
        self.trim();
        if self.claims_done() {
            self.unfinished = None;
        }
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
        let latest_words =
            self.attempts.iter().rposition(|attempt| matches!(attempt.evidence, Evidence::Written(_)));
        by_worth.sort_by_cached_key(|&index| {
            (!self.attempts[index].correct, Some(index) != latest_words, self.attempts[index].evidence.size())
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

/// Where a student had got to in a task that is not done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    /// Goes up with each change, so that the later of two copies is known.
    pub changes: u32,
    /// Of the task's text.
    pub version: u32,
    /// Those of the student's first instance, and of the one that they have now.
    pub first_seed: u32,
    pub seed: u32,
    pub is_shuffled: bool,
    /// The right answers so far in the task's quiz.
    pub answers: Vec<String>,
    /// The kept solutions.
    pub kept: Option<Save>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Drawn once, so that this student's random tasks stay the same and differ from others'.
    pub seed: Option<u32>,
    pub lessons: Work,
    #[serde(default, skip_serializing_if = "OwnCode::is_untouched")]
    pub code: OwnCode,
}

/// The student's own Python.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnCode {
    pub text: String,
    /// Goes up with each change, so that the later of two copies is known.
    changes: u32,
}

impl OwnCode {
    fn is_untouched(&self) -> bool {
        self.changes == 0
    }

    pub fn replace(&mut self, text: String) {
        if text != self.text {
            *self = OwnCode { text, changes: self.changes.saturating_add(1) };
        }
    }

    pub fn keep_later(&mut self, other: OwnCode) {
        if other.changes > self.changes {
            *self = other;
        }
    }
}

impl Stored for Progress {
    const KIND: &'static str = "hanoi-progress";
    const FORMAT: u64 = 2;
    const CALLED: &'static str = "a progress file";
}

/// One student's name, however they space or capitalise it.
pub fn student_key(name: &str) -> String {
    tidy(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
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
                version: None,
                misses: 0,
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
