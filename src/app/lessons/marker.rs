//! Marks one hand-in at a time against a set of lessons.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::open_task::OpenTask;
use super::player::Player;
use crate::base::text::{excerpt, listed};
use crate::base::{Cancel, Kind, Result, limits};
use crate::formats::save::Budget;
use crate::formats::stored::damaged;
use crate::formats::work::{HandIn, Status, TaskWork};
use crate::graph::WORDS_EDITION;
use crate::shell::Summary;

/// One student's result on one task.
pub struct Row {
    pub student: String,
    pub lesson: String,
    pub task: String,
    pub status: Status,
    pub attempts: u64,
    pub hints: u32,
}

impl Row {
    pub fn summary(&self) -> Summary {
        Summary::of("student", self.student.as_str())
            .with("lesson", self.lesson.as_str())
            .with("task", self.task.as_str())
            .with("status", self.status.name())
            .with("attempts", num_bigint::BigUint::from(self.attempts))
            .with("hints", self.hints as usize)
    }
}

pub struct Marker {
    players: Vec<Player>,
    /// Each task opened with seed 0, by lesson and task, and then by edition of the word graph. One whose setup is
    /// not random is the same for any seed.
    opened: HashMap<(String, String), HashMap<u32, OpenTask>>,
    cancel: Cancel,
    /// What the instructor should know about the hand-ins marked so far.
    pub doubts: Vec<String>,
}

impl Marker {
    /// Opens every task now, so that a fault in a lesson is never blamed on a student.
    pub fn new(players: Vec<Player>, cancel: &Cancel) -> Result<Marker> {
        let mut opened = HashMap::new();
        for player in &players {
            for (_, task) in player.lesson.tasks() {
                let editions = HashMap::from([(WORDS_EDITION, player.reopen(task, 0, WORDS_EDITION)?)]);
                if opened.insert((player.lesson.id.clone(), task.id.clone()), editions).is_some() {
                    return Err(Kind::BadFile
                        .error(format!("Two of the lessons have the id \"{}\".", player.lesson.id)));
                }
            }
        }
        Ok(Marker { players, opened, cancel: cancel.clone(), doubts: Vec::new() })
    }

    pub fn mark(&mut self, hand_in: &HandIn) -> Result<Vec<Row>> {
        if limits::NAME_BYTES.check(hand_in.student.trim().len())? == 0 {
            return Err(damaged("it names no student"));
        }
        let (mut budget, mut rows, untouched) = (Budget::new(&self.cancel), Vec::new(), TaskWork::default());
        for player in &self.players {
            let lesson = &player.lesson.id;
            for (_, task) in player.lesson.tasks() {
                let work = hand_in.lessons.task(lesson, &task.id).unwrap_or(&untouched);
                let edition = work.attempts.first().map_or(WORDS_EDITION, |attempt| attempt.edition);
                let editions = self.opened.entry((lesson.clone(), task.id.clone())).or_default();
                let open = match editions.entry(edition.min(WORDS_EDITION)) {
                    Entry::Occupied(open) => open.get().clone(),
                    Entry::Vacant(place) => place.insert(player.reopen(task, 0, edition)?).clone(),
                };
                let is_done = player.replays(open, work, &mut budget)?;
                if work.claims_done() && !is_done {
                    self.doubts.push(format!(
                        "{lesson}/{} is marked as done, but does not meet the goal. The task or the hand-in has changed, or the answer is too costly to judge.",
                        task.id
                    ));
                }
                let (student, lesson, task) = (hand_in.student.clone(), lesson.clone(), task.id.clone());
                rows.push(Row {
                    student,
                    lesson,
                    task,
                    status: work.status(is_done),
                    attempts: work.attempt_count(),
                    hints: work.hints,
                });
            }
        }
        let is_graded = |lesson: &str, task: &str| self.opened.contains_key(&(lesson.into(), task.into()));
        let ungraded = hand_in.lessons.0.iter().filter_map(|(lesson, tasks)| {
            let task = tasks.keys().find(|task| !is_graded(lesson, task))?;
            Some(format!("{}/{}", excerpt(lesson), excerpt(task)))
        });
        let ids = listed(ungraded.take(10), "and");
        if !ids.is_empty() {
            self.doubts
                .push(format!("Work such as {ids} was not graded, as no lesson has that id and task. Give it with `--lesson FILE`."));
        }
        Ok(rows)
    }
}
