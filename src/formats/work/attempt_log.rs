//! Keeps a task's log of attempts within its limits, as attempts are added and copies are merged.

use std::collections::BTreeSet;

use super::TaskWork;
use crate::base::order::sorted_by;
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::stamp::newest_that_fit;

/// Wrong attempts past this many are counted but not logged, so that no student can outgrow their file. Written
/// answers have a limit of their own.
const LOGGED_ATTEMPTS: usize = 50;
/// Nor are attempts past about this many bytes for one task, so that the file stays quick to rewrite.
pub const LOGGED_BYTES: usize = 100_000;

impl TaskWork {
    /// The two may share a past, so an attempt that both have counts once, and merging twice adds nothing.
    pub(super) fn merge(&mut self, mut other: TaskWork) {
        let most_counted = self.attempt_count().max(other.attempt_count());
        other.trim_written();
        let mut unmatched = self.attempts.clone();
        for attempt in other.attempts {
            match unmatched.iter().position(|own| *own == attempt) {
                Some(shared) => _ = unmatched.swap_remove(shared),
                None if self.has_room_for(&attempt) => self.attempts.push(attempt),
                None if attempt.correct => self.make_room_for_right(attempt),
                None => {}
            }
        }
        self.trim();
        let unlogged = most_counted.saturating_sub(self.attempts.len() as u64);
        self.unlogged_attempts = unlogged.try_into().unwrap_or(u32::MAX);
        self.hints = self.hints.max(other.hints);
        self.help = self.help.max(other.help);
        self.skipped |= other.skipped;
        self.shown.extend(other.shown);
        self.recalls.merge(&other.recalls);
        let copies = other.unfinished.into_iter().chain(self.unfinished.take());
        let in_order = sorted_by(copies, |unfinished| unfinished.time);
        for copy in in_order {
            self.leave(copy);
        }
    }

    /// In place of a wrong answer, or else of a right one that is too early to finish the task.
    fn make_room_for_right(&mut self, attempt: Attempt) {
        let is_outrun = |own: &Attempt| own.correct && own.misses < attempt.misses;
        let outrun = self.attempts.iter().position(is_outrun).filter(|_| !self.claims_done());
        if let Some(index) = self.attempts.iter().rposition(Attempt::is_wrong).or(outrun) {
            self.attempts.remove(index);
            self.attempts.push(attempt);
        }
    }

    fn has_room_for(&self, attempt: &Attempt) -> bool {
        let judged = self.attempts.iter().filter(|own| own.written().is_none());
        attempt.written().is_some() || judged.count() < LOGGED_ATTEMPTS
    }

    pub fn log(&mut self, attempt: Attempt) {
        if !self.has_room_for(&attempt) {
            // A wrong attempt never displaces what makes a task done. Until then it must be logged, to end a run.
            let may_drop_right = attempt.correct || !self.claims_done();
            let first_right = self.attempts.iter().position(|old| old.correct).filter(|_| may_drop_right);
            let dropped = self.attempts.iter().rposition(Attempt::is_wrong).or(first_right);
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
    pub(super) fn trim(&mut self) {
        self.trim_written();
        let judged = self.indices(|attempt| attempt.written().is_none());
        let size = |attempts: &[Attempt], index: usize| attempts[index].evidence.size();
        if judged.iter().map(|&index| size(&self.attempts, index)).sum::<usize>() <= LOGGED_BYTES {
            return;
        }
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.correct) {
            if let Evidence::Game(game) = &mut attempt.evidence {
                game.cut_detours();
            }
        }
        let by_worth =
            sorted_by(judged, |&index| (!self.attempts[index].correct, size(&self.attempts, index)));
        let (mut dropped, mut room) = (BTreeSet::new(), LOGGED_BYTES);
        for (rank, index) in by_worth.into_iter().enumerate() {
            let Attempt { correct, evidence, .. } = &self.attempts[index];
            if evidence.size() <= room || (rank == 0 && *correct) {
                room = room.saturating_sub(evidence.size());
            } else {
                dropped.insert(index);
            }
        }
        self.unlog(&dropped);
    }

    fn trim_written(&mut self) {
        let written = self.indices(|attempt| attempt.written().is_some());
        let mut dropped = BTreeSet::from_iter(written.clone());
        let measure = |&index: &usize| (self.attempts[index].time, self.attempts[index].evidence.size());
        for kept in newest_that_fit(written, measure) {
            dropped.remove(&kept);
        }
        self.unlog(&dropped);
    }

    fn indices(&self, is_wanted: impl Fn(&Attempt) -> bool) -> Vec<usize> {
        (0..self.attempts.len()).filter(|&index| is_wanted(&self.attempts[index])).collect()
    }

    fn unlog(&mut self, dropped: &BTreeSet<usize>) {
        self.unlogged_attempts = self.unlogged_attempts.saturating_add(dropped.len() as u32);
        let mut indices = 0..;
        self.attempts.retain(|_| indices.next().is_some_and(|index| !dropped.contains(&index)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::stamp::Stamp;
    use crate::formats::work::{HelpTaken, Unfinished, Work};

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
                was_shown: false,
                time: Stamp::UNKNOWN,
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
    fn merging_keeps_the_furthest_help_whichever_copy_is_newer() {
        let helped = |help, steps_of_help, time| {
            let mut task = TaskWork::default();
            task.note_help(help);
            let (time, answers) = (Stamp(time), Vec::new());
            task.leave(Unfinished {
                time,
                version: 1,
                first_seed: 2,
                seed: 2,
                is_shuffled: false,
                answers,
                code: String::new(),
                kept: None,
                steps_of_help,
            });
            task
        };
        let (further, newer) = (helped(HelpTaken::Lines, 3, 1), helped(HelpTaken::Hints, 1, 2));
        for (mut one, other) in [(further.clone(), newer.clone()), (newer, further)] {
            one.merge(other);
            assert_eq!(
                (one.help_taken(), one.unfinished.unwrap().steps_of_help),
                (Some(HelpTaken::Lines), 3)
            );
        }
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
