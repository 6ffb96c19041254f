//! What a front end shows around the stage: the open lesson, and the student's progress.

use serde::Serialize;

use super::statuses::StatusCache;
use super::table::TABLE;
use crate::course::player::Player;
use crate::course::taking::catalogue::catalogue;
use crate::lesson::listing::{ListedLesson, WayOn, score_in_words};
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
    teachers_lessons: Vec<ListedLesson>,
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
    /// For a teacher's lesson, the file in which it is kept.
    kept_in: Option<String>,
    tasks: Vec<TaskStatus>,
    /// As a sentence.
    score: Option<String>,
    way_on: WayOn,
    /// For a presentation, how many slides have been shown, and how many there are.
    slides: Option<[usize; 2]>,
    practised: Option<PracticeScore>,
    /// Whether any of its tasks asks for code, so that Python is worth fetching early.
    needs_python: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PracticeScore {
    right: usize,
    due: usize,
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
        let catalogue = catalogue(session, TABLE, &mut statuses.finder()).unwrap_or_default();
        Snapshot {
            task: session
                .task
                .as_ref()
                .map(|open| TaskPlace { id: open.task.id.clone(), number: open.number }),
            lesson: session.lesson.as_ref().map(|open| lesson_progress(open, session, statuses)),
            lessons: catalogue.course,
            teachers_lessons: catalogue.teachers,
            style: session.shell.style.name(),
        }
    }
}

fn lesson_progress(open: &OpenLesson, session: &Session, cache: &mut StatusCache) -> LessonProgress {
    let player = Player::of(open, session, TABLE);
    let statuses = player.statuses(session, &mut cache.finder()).unwrap_or_default();
    let score = score_in_words(statuses.iter().map(|(_, status)| *status));
    let tasks = statuses.iter().filter(|(task, _)| open.lesson.has(task));
    let tasks = tasks.map(|(task, status)| TaskStatus { id: task.id.clone(), status: status.name() });
    let slides = match &open.cursor {
        Cursor::Presentation(presentation) => Some([presentation.shown(), presentation.slides.len()]),
        Cursor::Course(_) => None,
    };
    let kept = session.kept_lessons.as_ref().filter(|_| !open.lesson.is_built_in());
    let kept = kept.and_then(|kept| kept.with_id(&open.lesson.id));
    LessonProgress {
        id: open.lesson.id.clone(),
        title: open.lesson.title.clone(),
        kept_in: kept.map(|kept| kept.path.to_string_lossy().into_owned()),
        tasks: tasks.collect(),
        score,
        way_on: player.way_on(statuses.iter().map(|(_, status)| *status), session),
        slides,
        practised: session
            .practice()
            .map(|practice| PracticeScore { right: practice.right, due: practice.due }),
        needs_python: open.lesson.tasks().any(|(_, task)| task.sample.function_name().is_some()),
    }
}
