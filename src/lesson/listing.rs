//! How far a student has got, as `learn` and `tasks` report it.

use std::rc::Rc;

use serde::Serialize;

use super::{Lesson, Task};
use crate::formats::work::Status;
use crate::shell::{Report, Summary};

#[derive(Serialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub done: usize,
    pub tasks: usize,
}

impl Listing {
    pub fn of(lesson: &Lesson, list: &TaskList) -> Listing {
        Listing {
            id: lesson.id.clone(),
            title: lesson.title.clone(),
            done: list.tasks.iter().filter(|(_, status)| *status == Status::Done).count(),
            tasks: list.tasks.len(),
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
    pub tasks: Vec<(Rc<Task>, Status)>,
}

impl Report for TaskList {
    fn summary(&self) -> Summary {
        let tasks = self.tasks.iter().map(|(task, status)| {
            Summary::of("id", task.id.as_str()).with("status", status.name()).with("ask", task.ask.as_str())
        });
        Summary::of("lesson", self.lesson.as_str()).with("task", self.open.clone()).list("tasks", tasks)
    }
}
