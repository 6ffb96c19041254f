//! A student's work on lessons, as progress files and hand-ins hold it.

mod attempt_log;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::attempt_log::LOGGED_BYTES;
use super::evidence::Attempt;
use super::recall::{Memory, Recalls};
use super::save::Save;
use super::stamp::Stamp;
use super::status::{Score, Status};
use crate::base::text::{fold, tidy};

/// By lesson id and then task id, so that tasks can be added and reordered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work(pub BTreeMap<String, BTreeMap<String, TaskWork>>);

impl Work {
    /// On all the task's wordings.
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
                own.merge_wordings(work);
                changed += usize::from(*own != before);
            }
        }
        changed
    }

    /// Moves the work under one lesson id to another.
    pub fn rename_lesson(&mut self, old: &str, new: &str) {
        if let Some(tasks) = self.0.remove(old) {
            self.merge(Work(BTreeMap::from([(new.to_string(), tasks)])));
        }
    }

    /// On each wording of each task.
    pub fn all(&self) -> impl Iterator<Item = &TaskWork> {
        self.0.values().flat_map(|tasks| tasks.values()).flat_map(TaskWork::wordings)
    }

    /// For work from a release that logged attempts of any size.
    pub fn trim(&mut self) {
        for task in self.0.values_mut().flat_map(|tasks| tasks.values_mut()) {
            task.trim();
        }
    }

    pub fn latest_stamp(&self) -> Stamp {
        let stamps = self.all().flat_map(|task| {
            task.attempts
                .iter()
                .map(|attempt| attempt.time)
                .chain(task.unfinished.as_ref().map(|left| left.time))
        });
        stamps.max().unwrap_or_default()
    }

    /// By the student's own record.
    pub fn score(&self) -> Score {
        let status = |task: &TaskWork| {
            let statuses: Vec<Status> = task.wordings().map(|work| work.status(work.claims_done())).collect();
            statuses.into_iter().rfind(|status| status.is_answered())
        };
        Score::of(self.0.values().flat_map(|tasks| tasks.values()).filter_map(status))
    }

    /// Practice leaves a record too, which is no work.
    pub fn lessons_begun(&self) -> impl Iterator<Item = &str> {
        let begun = self.0.iter().filter(|(_, tasks)| tasks.values().any(TaskWork::is_begun));
        begun.map(|(lesson, _)| lesson.as_str())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskWork {
    pub attempts: Vec<Attempt>,
    pub unlogged_attempts: u32,
    pub hints: u32,
    /// The furthest that was taken before the task was done. Read it with `help_taken`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    help: Option<HelpTaken>,
    pub skipped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Unfinished>,
    /// The instances that have been worked out for the student.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub shown: BTreeSet<Drawn>,
    /// From the lesson and from practice. It earns no credit.
    #[serde(default, skip_serializing_if = "Recalls::is_empty")]
    pub recalls: Recalls,
    /// The question that all this answers. It is empty for the built-in course, and before format 3.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wording: String,
    /// The work on other wordings, as when two lessons share an id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    others: BTreeMap<String, TaskWork>,
}

impl TaskWork {
    /// The work on each, with the one that was last worked on at the end.
    pub fn wordings(&self) -> impl Iterator<Item = &TaskWork> {
        self.others.values().chain([self])
    }

    pub fn is_begun(&self) -> bool {
        self.wordings().any(|work| {
            work.attempt_count() > 0 || work.hints > 0 || work.skipped || work.unfinished.is_some()
        })
    }

    pub fn engagement(&self, status: Status) -> Engagement {
        match self.attempt_count() {
            _ if status.is_answered() => Engagement::Answered,
            0 if self.is_begun() => Engagement::Opened,
            0 => Engagement::Untouched,
            attempts => Engagement::Tried(attempts),
        }
    }

    /// Whether the student has given a wrong answer, or been shown a part of the right one.
    pub fn has_stumbled(&self) -> bool {
        self.attempts.iter().any(Attempt::is_wrong) || self.help > Some(HelpTaken::Hints)
    }

    /// `None` for a task that the student has yet to try. What was done before times were kept is due.
    pub fn memory(&self, now: i64) -> Option<Memory> {
        self.recalls.memory(now).or(match self.claims_done() {
            _ if self.has_stumbled() => Some(Memory::Missed),
            true => Some(Memory::Fading),
            false => self.skipped.then_some(Memory::Missed),
        })
    }

    /// Earlier formats only count the hints.
    pub fn help_taken(&self) -> Option<HelpTaken> {
        self.help.or((self.hints > 0).then_some(HelpTaken::Hints))
    }

    pub fn note_help(&mut self, help: HelpTaken) {
        self.hints = self.hints.saturating_add(1);
        self.help = self.help.max(Some(help));
    }

    /// Makes the work on this wording the one in hand.
    pub fn turn_to(&mut self, wording: &str) -> &mut TaskWork {
        if self.wording != wording {
            let mut others = std::mem::take(&mut self.others);
            let wanted = TaskWork { wording: wording.into(), ..others.remove(wording).unwrap_or_default() };
            let last = std::mem::replace(self, wanted);
            if last != TaskWork::default() {
                others.insert(last.wording.clone(), last);
            }
            self.others = others;
        }
        self
    }

    /// The work on several wordings of one question, as if it had had only one.
    pub fn joined(parts: Vec<&TaskWork>) -> Cow<'_, TaskWork> {
        if let [only] = parts[..] {
            return Cow::Borrowed(only);
        }
        let mut all = TaskWork::default();
        for part in parts {
            all.attempts.extend_from_slice(&part.attempts);
            all.unlogged_attempts = all.unlogged_attempts.saturating_add(part.unlogged_attempts);
            all.hints = all.hints.saturating_add(part.hints);
            all.help = all.help.max(part.help);
            all.skipped |= part.skipped;
            all.unfinished = part.unfinished.clone().or(all.unfinished);
            all.shown.extend(part.shown.iter().cloned());
            all.recalls.merge(&part.recalls);
        }
        Cow::Owned(all)
    }

    fn merge_wordings(&mut self, mut other: TaskWork) {
        let in_hand = if *self == TaskWork::default() { other.wording.clone() } else { self.wording.clone() };
        for work in std::mem::take(&mut other.others).into_values().chain([other]) {
            self.turn_to(&work.wording).merge(work);
        }
        self.turn_to(&in_hand);
    }

    /// By the student's own record, which only a replay can confirm.
    pub fn claims_done(&self) -> bool {
        self.completing_attempts().next().is_some()
    }

    /// The same, counting only this version of the task.
    pub fn claims_done_at(&self, version: u32) -> bool {
        self.completing_attempts().any(|attempt| attempt.version == Some(version))
    }

    fn completing_attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.right_attempts().filter(|attempt| attempt.completes(self.right_attempts()))
    }

    pub fn right_attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.correct)
    }

    /// How many wrong answers this version of the task has had under `mastery`.
    pub fn misses(&self, version: u32) -> u32 {
        let own = self.attempts.iter().filter(|attempt| attempt.version == Some(version));
        own.map(|attempt| attempt.misses.saturating_add(u32::from(!attempt.correct))).max().unwrap_or(0)
    }

    /// The newest words that were left for the instructor.
    pub fn written(&self) -> Option<&str> {
        self.newest_written()?.written()
    }

    pub fn newest_written(&self) -> Option<&Attempt> {
        self.attempts.iter().filter(|attempt| attempt.written().is_some()).max_by_key(|attempt| attempt.time)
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

    /// Notes where the student has got to, unless the task is done.
    pub fn leave(&mut self, mut now: Unfinished) {
        if let Some(before) = self.unfinished.as_ref().filter(|before| before.is_of(now.version, now.seed)) {
            now.steps_of_help = now.steps_of_help.max(before.steps_of_help);
        }
        self.unfinished = Some(now).filter(|_| !self.claims_done());
    }
}

/// Copies of a student's work may have met different tasks of one pool. The one with the most of this is theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engagement {
    Untouched,
    Opened,
    Tried(u64),
    Answered,
}

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HelpTaken {
    Hints,
    /// Those of a function's solution, mixed up, or the next of a proof.
    Lines,
    /// Or the task worked out.
    Solution,
}

impl HelpTaken {
    pub const ALL: [HelpTaken; 3] = [HelpTaken::Hints, HelpTaken::Lines, HelpTaken::Solution];

    pub fn name(self) -> &'static str {
        match self {
            HelpTaken::Hints => "hints",
            HelpTaken::Lines => "lines",
            HelpTaken::Solution => "solution",
        }
    }
}

/// An instance of a task. Its values last through most changes to the task, which its seed alone would not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Drawn {
    pub values: String,
    pub seed: u32,
}

/// Where a student had got to in a task that is not done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    /// Format 2 only counts its changes.
    #[serde(alias = "changes")]
    pub time: Stamp,
    /// Of the task's text.
    pub version: u32,
    /// Those of the student's first instance, and of the one that they have now.
    pub first_seed: u32,
    pub seed: u32,
    pub is_shuffled: bool,
    /// The right answers so far in the task's quiz.
    pub answers: Vec<String>,
    /// The student's function that they are about, if any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// The kept solutions.
    pub kept: Option<Save>,
    /// How many have been taken with this instance of a function task.
    #[serde(default)]
    pub steps_of_help: usize,
}

impl Unfinished {
    pub fn is_of(&self, version: u32, seed: u32) -> bool {
        (self.version, self.seed) == (version, seed)
    }
}

/// One student's name, however they space or capitalise it.
pub fn student_key(name: &str) -> String {
    tidy(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether one name is the other, or part of it, as "Ann" is of "Lee, Ann".
pub fn is_one_person(one: &str, other: &str) -> bool {
    let words = |name: &str| -> BTreeSet<String> {
        fold(name).split([' ', ',', '.']).filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let (one, other) = (words(one), words(other));
    one.is_subset(&other) || other.is_subset(&one)
}
