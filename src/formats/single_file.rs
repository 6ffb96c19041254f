//! Before format 3, progress and hand-ins held all of a student's code as one text. It becomes free play's, whole, and
//! each task gets what was submitted to it.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::programs::{Place, Programs, Purpose};
use super::stamp::Stamp;
use super::time::Time;
use super::work::Work;
use crate::syntax::merge::{self, Contents};
use crate::syntax::parts::{names_in, parts};

// Those formats have no stamps, so they are given these, which are all before any clock's.
/// Between two copies of a task's code, one that has passed is taken for the newer.
const PASSED: u64 = 10_000;
/// The one text was what every submission had been cut from.
const IN_A_HAND_IN: u64 = 100_000;
/// A hand-in was written from progress, which may have gone on since.
const IN_PROGRESS: u64 = 10_000_000_000;

pub fn of_progress(text: &str, changes: u32, work: &Work) -> Programs {
    programs(text, Stamp(IN_PROGRESS + u64::from(changes)), work)
}

pub fn of_hand_in(text: &str, time: Option<Time>, work: &Work) -> Programs {
    let seconds = time.and_then(|time| u32::try_from(time.seconds()).ok()).unwrap_or(0);
    programs(text, Stamp(IN_A_HAND_IN + u64::from(seconds)), work)
}

fn programs(text: &str, stamp: Stamp, work: &Work) -> Programs {
    let mut programs = Programs::default();
    programs.edit(&Place::FreePlay, "", text, stamp);
    for (lesson, tasks) in &work.0 {
        for (task, work) in tasks {
            let place = Place::Task { lesson: lesson.clone(), task: task.clone(), purpose: Purpose::Credit };
            let (mut before, mut has_passed) = (String::new(), false);
            for (number, attempt) in (1..).zip(&work.attempts) {
                let Evidence::Code(submission) = &attempt.evidence else { continue };
                has_passed |= attempt.correct;
                let code = submission.functions();
                programs.edit(&place, &before, &code, Stamp(number + if has_passed { PASSED } else { 0 }));
                before = code;
            }
            if !has_passed {
                programs.edit(&place, &before, &with_helpers_of(text, &before), Stamp(PASSED));
            }
        }
    }
    programs
}

/// A helper may have been mended since the submission, and a task's own copy would hide that.
fn with_helpers_of(single_file: &str, submitted: &str) -> String {
    let (all, mut keys) = (Contents::of(single_file), BTreeSet::new());
    for part in parts(submitted) {
        keys.extend(names_in(part.text).filter(|&name| name != part.key));
    }
    let own = Contents::of(submitted);
    let changed = own.differences(&all);
    keys.retain(|key| own.has(key) && all.has(key) && changed.contains(key));
    merge::taking(submitted, single_file, &keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_gets_the_mended_helper_and_its_own_function_as_submitted() {
        let (submitted, later) = ("def h(): 1\ndef f(): f(h())", "def h(): 2\ndef f(): 3\ndef g(): 4");
        assert_eq!(with_helpers_of(later, submitted), "def h(): 2\n\ndef f(): f(h())");
    }
}
