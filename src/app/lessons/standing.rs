//! How far the present student has got with a lesson.

use std::rc::Rc;

use super::examiner::Examiner;
use super::player::Player;
use crate::app::session::Session;
use crate::base::Result;
use crate::formats::save::Budget;
use crate::formats::work::{Status, TaskWork};
use crate::lesson::listing::{ListedTask, TaskList};
use crate::lesson::{Lettering, Task};

impl Player {
    pub fn work<'a>(&self, task: &Task, session: &'a Session) -> Option<&'a TaskWork> {
        session.progress.as_ref()?.progress().lessons.task(&self.lesson.id, &task.id)
    }

    /// A task that was done is judged again, as `grade` will judge it, since the lesson may have changed.
    pub fn status(&self, task: &Rc<Task>, session: &Session) -> Result<Status> {
        let Some(work) = self.work(task, session) else { return Ok(Status::Open) };
        if !work.claims_done() && work.written().is_none() {
            return Ok(work.status(false));
        }
        match Examiner::lazy(self.clone()).status(task, work, &mut Budget::new(&self.context.cancel)) {
            // It is not the student's fault that the task no longer opens.
            Err(error) if error.request().is_none() => Ok(work.status(work.claims_done())),
            status => status,
        }
    }

    pub fn task_list(&self, session: &Session) -> Result<TaskList> {
        let mut tasks = Vec::new();
        for (_, task) in self.lesson.tasks() {
            let (status, ask) = (self.status(task, session)?, self.ask(task, session));
            tasks.push(ListedTask { id: task.id.clone(), status, ask });
        }
        let open = session.task.as_ref().map(|open| open.task.id.clone());
        Ok(TaskList { lesson: self.lesson.id.clone(), open, tasks })
    }

    /// With the values that this student has, or will have.
    fn ask(&self, task: &Rc<Task>, session: &Session) -> String {
        let open = session.task.as_ref().filter(|open| Rc::ptr_eq(&open.task, task));
        let unfinished = self.work(task, session).and_then(|work| work.unfinished.as_ref());
        let seed = open.map(|open| open.seed).or(unfinished.map(|unfinished| unfinished.seed));
        let seed = seed.unwrap_or_else(|| self.seed_for(task, session.students_seed()));
        task.instance(seed, Lettering::AsWritten).unwrap_or_else(|_| task.sample.clone()).ask.clone()
    }
}
