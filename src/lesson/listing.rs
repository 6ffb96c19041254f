//! How far a student has got, as `learn` and `tasks` report it.

use serde::Serialize;

use super::document::Lesson;
use crate::formats::status::Status;
use crate::render::{Report, Summary};

#[derive(Serialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub done: usize,
    pub tasks: usize,
}

impl Listing {
    /// From the status of each of its tasks.
    pub fn of(lesson: &Lesson, statuses: impl Iterator<Item = Status>) -> Listing {
        Listing {
            id: lesson.id.clone(),
            title: lesson.title.clone(),
            done: statuses.filter(|&status| status == Status::Done).count(),
            tasks: lesson.tasks().count(),
        }
    }
}

pub struct Catalogue(pub Vec<Listing>);

impl Report for Catalogue {
    fn summary(&self) -> Summary {
        let lessons = self.0.iter().map(|Listing { id, title, done, tasks }| {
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
