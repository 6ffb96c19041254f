//! One student's marks.

use std::collections::BTreeMap;

use crate::course::examiner::Review;
use crate::formats::points::Points;
use crate::formats::stamp::Stamp;
use crate::formats::status::{Score, Status};
use crate::formats::time::Time;
use crate::formats::work::{Engagement, HelpTaken};
use crate::grading::marks::table::MarkRow;
use crate::lesson::Task;

#[derive(Clone)]
pub struct Receipt {
    pub file: String,
    pub time: Option<Time>,
    /// Of the tasks that count.
    pub score: Score,
}

#[derive(Clone, Copy)]
pub struct TaskMark {
    pub status: Status,
    pub attempts: u64,
    pub hints: u32,
    pub help: Option<HelpTaken>,
    /// Of the live answer, if it is in words.
    pub written_at: Stamp,
    pub engagement: Engagement,
    /// If not, the student had another task of its pool, or never did it before the course dropped it.
    pub is_set: bool,
    /// Whether it is done only by the student's own record of what their code did.
    pub is_on_record: bool,
    /// By the instructor. All of a task's points make it done, and any fewer do not.
    pub given: Option<Points>,
}

impl TaskMark {
    pub const UNTOUCHED: TaskMark = TaskMark {
        status: Status::Open,
        attempts: 0,
        hints: 0,
        help: None,
        written_at: Stamp::UNKNOWN,
        engagement: Engagement::Untouched,
        is_set: true,
        is_on_record: false,
        given: None,
    };

    pub fn score(marks: &[TaskMark]) -> Score {
        Score::of(marks.iter().filter(|mark| mark.is_set).map(|mark| mark.status))
    }

    pub fn is_done(self) -> bool {
        self.status == Status::Done
    }

    pub fn earned(self, task: &Task) -> Points {
        self.given.unwrap_or(if self.is_done() { task.points() } else { Points::NONE })
    }

    pub fn awaits_marking(self) -> bool {
        self.status == Status::Written && self.given.is_none()
    }

    pub fn was_tried(self) -> bool {
        self.attempts > 0 || self.hints > 0 || self.status != Status::Open
    }
}

/// All that one student handed in.
#[derive(Default)]
pub struct Student {
    pub name: String,
    pub other_names: Vec<String>,
    pub is_off_roster: bool,
    /// Oldest first.
    pub receipts: Vec<Receipt>,
    /// When the last of the work that counts came in.
    pub handed_in: Option<Time>,
    /// One for each task.
    pub marks: Vec<TaskMark>,
    pub reviews: Vec<Review>,
    /// The instructor's, by the index of their task.
    pub mark_rows: BTreeMap<usize, MarkRow>,
}

impl Student {
    pub fn score(&self) -> Score {
        TaskMark::score(&self.marks)
    }

    pub fn first_try(&self) -> usize {
        let tasks = self.marks.iter().zip(&self.reviews);
        tasks.filter(|(mark, review)| mark.is_set && mark.is_done() && review.is_first_try).count()
    }

    pub fn rests_on_record(&self) -> bool {
        self.marks.iter().any(|mark| mark.is_set && mark.is_on_record)
    }

    pub fn comment_on(&self, task: usize) -> Option<&str> {
        Some(&*self.mark_rows.get(&task)?.comment).filter(|comment| !comment.is_empty())
    }

    /// How many tasks they were set.
    pub fn total(&self) -> usize {
        self.marks.iter().filter(|mark| mark.is_set).count()
    }

    /// For the one of these tasks that they were set.
    pub fn mark_in(&self, tasks: &[usize]) -> Option<(usize, TaskMark)> {
        tasks.iter().map(|&task| (task, self.marks[task])).find(|(_, mark)| mark.is_set)
    }
}
