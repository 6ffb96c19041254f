//! The statuses of tasks. Finding one replays the student's work, which is too slow to do for every snapshot.

use std::rc::Rc;

use super::table::TABLE;
use crate::course::player::Player;
use crate::formats::status::Status;
use crate::formats::work::TaskWork;
use crate::lesson::library::{self, LessonSource};
use crate::lesson::listing::ListedLesson;
use crate::lesson::{Lesson, Task};
use crate::session::Session;

#[derive(Default)]
pub struct StatusCache {
    course: Vec<Rc<Lesson>>,
    known: Vec<KnownStatus>,
}

struct KnownStatus {
    task: Rc<Task>,
    work: TaskWork,
    status: Status,
}

impl StatusCache {
    pub fn forget_closed_lessons(&mut self) {
        self.known.retain(|known| Rc::strong_count(&known.task) > 1);
    }

    pub fn course(&mut self, session: &Session) -> Vec<ListedLesson> {
        if self.course.is_empty() {
            let open =
                |id| LessonSource::find(id, &session.shell.context.files).and_then(|source| source.open());
            self.course = library::ids().flat_map(open).map(Rc::new).collect();
        }
        let mut listings = Vec::new();
        for lesson in self.course.clone() {
            let statuses = self.statuses(&Player::new(lesson.clone(), session, TABLE), session);
            listings.push(ListedLesson::of(&lesson, statuses.into_iter()));
        }
        listings
    }

    pub fn statuses(&mut self, player: &Player, session: &Session) -> Vec<Status> {
        player.lesson.tasks().map(|(_, task)| self.status(player, task, session)).collect()
    }

    fn status(&mut self, player: &Player, task: &Rc<Task>, session: &Session) -> Status {
        let Some(work) = player.all_work(task, session) else { return Status::Open };
        if let Some(known) =
            self.known.iter().find(|known| Rc::ptr_eq(&known.task, task) && known.work == *work)
        {
            return known.status;
        }
        // A snapshot cannot wait for the word graph, so until then the student's own record is believed.
        let Ok(status) = player.status(task, session) else { return player.claimed_status(task, session) };
        self.known.retain(|known| !Rc::ptr_eq(&known.task, task));
        self.known.push(KnownStatus { task: task.clone(), work: work.clone(), status });
        status
    }
}
