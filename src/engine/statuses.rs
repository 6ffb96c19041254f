//! The statuses of tasks. Finding one replays the student's work, which is too slow to do for every snapshot.

use std::rc::Rc;

use crate::base::Result;
use crate::course::player::Player;
use crate::formats::status::Status;
use crate::formats::work::TaskWork;
use crate::lesson::Task;
use crate::session::Session;

#[derive(Default)]
pub struct StatusCache {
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

    pub fn finder(&mut self) -> impl FnMut(&Player, &Rc<Task>, &Session) -> Result<Status> {
        |player, task, session| Ok(self.status(player, task, session))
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
