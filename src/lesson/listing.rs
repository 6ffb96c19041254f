//! How far a student has got, as `learn` and `tasks` report it.

use serde::Serialize;

use super::document::Lesson;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::formats::status::{Score, Status};
use crate::render::block::TaskRow;
use crate::render::{Block, BlockWriter, Report, Summary, View, maths};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedLesson {
    pub id: String,
    pub title: String,
    pub done: usize,
    pub tasks: usize,
}

impl ListedLesson {
    /// From the status of each of its tasks.
    pub fn of(lesson: &Lesson, statuses: impl Iterator<Item = Status>) -> ListedLesson {
        ListedLesson {
            id: lesson.id.clone(),
            title: lesson.title.clone(),
            done: statuses.filter(|&status| status == Status::Done).count(),
            tasks: lesson.tasks().count(),
        }
    }
}

pub struct Catalogue(pub Vec<ListedLesson>);

impl Report for Catalogue {
    fn summary(&self) -> Summary {
        let lessons = self.0.iter().map(|ListedLesson { id, title, done, tasks }| {
            Summary::of("id", id.as_str())
                .with("title", title.as_str())
                .with("done", *done)
                .with("tasks", *tasks)
        });
        Summary::default().list("lessons", lessons)
    }
}

pub struct TaskList {
    pub lesson: String,
    pub open: Option<String>,
    pub tasks: Vec<ListedTask>,
}

pub struct ListedTask {
    pub id: String,
    pub status: Status,
    pub ask: String,
}

impl Report for TaskList {
    fn summary(&self) -> Summary {
        let tasks = self.tasks.iter().map(|task| {
            Summary::of("id", task.id.as_str())
                .with("status", task.status.name())
                .with("ask", task.ask.as_str())
        });
        Summary::of("lesson", self.lesson.as_str()).with("task", self.open.clone()).list("tasks", tasks)
    }
}

impl View for Catalogue {
    fn show(&self, writer: &mut BlockWriter) {
        let row = |(number, ListedLesson { id, title, done, tasks }): (usize, &ListedLesson)| {
            let progress = match tasks {
                0 => Line::of(Role::Faint, "no tasks"),
                _ => Line::of(
                    if done == tasks { Role::Good } else { Role::Plain },
                    format!("{done} of {tasks} done"),
                ),
            };
            vec![Line::plain(number.to_string()), Line::of(Role::Command, id), Line::plain(title), progress]
        };
        writer.table(&["", "name", "lesson", "progress"], self.0.iter().enumerate().map(row));
        if let Some(ListedLesson { id, .. }) = self.0.iter().find(|listing| listing.done < listing.tasks) {
            writer.gap();
            writer.say(format!(
                "Next for you: `learn {id}` at the hanoi prompt, or `hanoi learn {id}` outside it."
            ));
        }
    }
}

impl View for TaskList {
    fn show(&self, writer: &mut BlockWriter) {
        if self.tasks.is_empty() {
            return writer.say("This lesson has no tasks.");
        }
        let rows = self.tasks.iter().map(|task| TaskRow {
            id: task.id.clone(),
            is_open: self.open.as_ref() == Some(&task.id),
            status: task.status,
            ask: first_paragraph(&task.ask),
        });
        writer.add(Block::Tasks(rows.collect()));
        writer.tell(Role::Faint, "`task ID` goes to any of them, and `leave` closes the lesson.");
    }
}

impl TaskList {
    /// `following` is the next lesson of the course, if there is one.
    pub fn show_ending(&self, writer: &mut BlockWriter, following: Option<&str>) {
        let left: Vec<String> = self
            .tasks
            .iter()
            .filter(|task| !task.status.is_answered())
            .map(|task| format!("`task {}`", task.id))
            .collect();
        let rest = if left.is_empty() {
            String::new()
        } else {
            format!("To try the rest, type {}. ", listed(left, "or"))
        };
        let score =
            score_in_words(self.tasks.iter().map(|task| task.status)).map(|score| format!("{score} {rest}"));
        let next = following.map(|id| format!("Next is `learn {id}`.")).unwrap_or_default();
        writer.lead(Role::Good, "That is the end of the lesson.", score.unwrap_or_default() + &next);
    }
}

/// From the status of each of a lesson's tasks, if it has any.
pub fn score_in_words(statuses: impl ExactSizeIterator<Item = Status>) -> Option<String> {
    let (all, score) = (statuses.len(), Score::of(statuses));
    Some(match score {
        _ if all == 0 => return None,
        Score { done, .. } if done == all => format!("You have finished every task: {all} of {all}."),
        Score { done, written: 0 } => format!("You have finished {done} of {}.", counted(all, "task")),
        _ => format!("You have {} for your teacher to read.", score.out_of(all)),
    })
}

fn first_paragraph(ask: &str) -> String {
    let paragraph = ask.split("\n\n").next().unwrap_or_default();
    maths::flattened(&paragraph.replace('\n', " ")).replace('`', "")
}
