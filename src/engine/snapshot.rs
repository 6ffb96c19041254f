//! What a front end shows around the stage: the open lesson, and the student's progress.

use serde::Serialize;

use super::statuses::StatusCache;
use super::table::TABLE;
use crate::course::player::Player;
use crate::lesson::listing::{ListedLesson, score_in_words};
use crate::session::Session;
use crate::session::cursor::{Cursor, OpenLesson};

/// It is read by serialising it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    task: Option<TaskPlace>,
    lesson: Option<LessonProgress>,
    /// The built-in course.
    lessons: Vec<ListedLesson>,
    style: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskPlace {
    id: String,
    number: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LessonProgress {
    id: String,
    title: String,
    tasks: Vec<TaskStatus>,
    /// As a sentence.
    score: Option<String>,
    /// For a presentation, how many slides have been shown, and how many there are.
    slides: Option<[usize; 2]>,
    /// In practice, how many answers have been right.
    practised: Option<usize>,
    /// Whether any of its tasks asks for code, so that Python is worth fetching early.
    needs_python: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskStatus {
    id: String,
    status: &'static str,
}

impl Snapshot {
    pub fn of(session: &Session, statuses: &mut StatusCache) -> Snapshot {
        statuses.forget_closed_lessons();
        Snapshot {
            task: session
                .task
                .as_ref()
                .map(|open| TaskPlace { id: open.task.id.clone(), number: open.number }),
            lesson: session.lesson.as_ref().map(|open| lesson_progress(open, session, statuses)),
            lessons: statuses.course(session),
            style: session.shell.style.name(),
        }
    }
}

fn lesson_progress(open: &OpenLesson, session: &Session, cache: &mut StatusCache) -> LessonProgress {
    let statuses = cache.statuses(&Player::of(open, session, TABLE), session);
    let score = score_in_words(statuses.iter().copied());
    let tasks = open.lesson.tasks().zip(statuses);
    let tasks = tasks.map(|((_, task), status)| TaskStatus { id: task.id.clone(), status: status.name() });
    let slides = match &open.cursor {
        Cursor::Presentation(presentation) => Some([presentation.shown(), presentation.slides.len()]),
        Cursor::Course(_) => None,
    };
    LessonProgress {
        id: open.lesson.id.clone(),
        title: open.lesson.title.clone(),
        tasks: tasks.collect(),
        score,
        slides,
        practised: session.practice().map(|practice| practice.right),
        needs_python: open.lesson.tasks().any(|(_, task)| task.sample.function_name().is_some()),
    }
}
