//! How far the present student has got with a lesson.

use std::borrow::Cow;
use std::rc::Rc;

use crate::base::Result;
use crate::course::examiner::Examiner;
use crate::course::player::Player;
use crate::formats::save::Budget;
use crate::formats::status::Status;
use crate::formats::work::TaskWork;
use crate::lesson::listing::{ListedTask, TaskList, WayOn};
use crate::lesson::{Lettering, Task, library};
use crate::session::Session;

const DROPPED: &str = "No longer in the course. It still counts.";

/// [`Player::status`], or something quicker that remembers its answers.
pub type StatusFinder<'a> = &'a mut dyn FnMut(&Player, &Rc<Task>, &Session) -> Result<Status>;

impl Player {
    /// On every wording that the task's ids have had.
    pub fn all_work<'a>(&self, task: &Task, session: &'a Session) -> Option<&'a TaskWork> {
        session.progress.as_ref()?.progress().lessons.task(&self.lesson.id, &task.id)
    }

    pub fn work<'a>(&self, task: &Task, session: &'a Session) -> Option<Cow<'a, TaskWork>> {
        self.all_work(task, session).map(|all| task.own_part_of(all))
    }

    /// A task that was done is judged again, as `grade` will judge it, since the lesson may have changed.
    pub fn status(&self, task: &Rc<Task>, session: &Session) -> Result<Status> {
        let Some(all) = self.all_work(task, session) else { return Ok(Status::Open) };
        if all.wordings().all(|work| work.right_attempts().next().is_none() && work.written().is_none()) {
            return Ok(self.claimed_status(task, session));
        }
        let (mut examiner, mut budget) = (Examiner::lazy(self.clone()), Budget::new(&self.context.cancel));
        let work = examiner.work_on(task, all, &mut budget);
        match work.and_then(|work| examiner.status(task, &work, &mut budget)) {
            // It is not the student's fault that the task no longer opens.
            Err(error) if error.request().is_none() => Ok(self.claimed_status(task, session)),
            status => status,
        }
    }

    /// By the student's own record.
    pub fn claimed_status(&self, task: &Task, session: &Session) -> Status {
        self.work(task, session).map_or(Status::Open, |work| work.status(work.claims_done()))
    }

    /// If not, it asks for code, and there is no Python here.
    pub fn can_judge(&self, task: &Task) -> bool {
        task.sample.function_name().is_none() || self.context.python.is_installed()
    }

    /// Of the lesson's tasks, and then of any that the student did before the course dropped them.
    pub fn statuses(&self, session: &Session, status_of: StatusFinder) -> Result<Vec<(Rc<Task>, Status)>> {
        let mut statuses = Vec::new();
        for (_, task) in self.lesson.tasks() {
            statuses.push((task.clone(), status_of(self, task, session)?));
        }
        let work = session.progress.as_ref().map(|store| &store.progress().lessons);
        for task in work.into_iter().flat_map(|work| library::dropped_but_done(&self.lesson, work)) {
            if status_of(self, &task, session)? == Status::Done {
                statuses.push((task, Status::Done));
            }
        }
        Ok(statuses)
    }

    pub fn task_list(&self, session: &Session) -> Result<TaskList> {
        let mut tasks = Vec::new();
        for (task, status) in self.statuses(session, &mut Player::status)? {
            let ask = if self.lesson.has(&task) { self.ask(&task, session) } else { DROPPED.into() };
            tasks.push(ListedTask { id: task.id.clone(), status, ask });
        }
        let open = session.task.as_ref().map(|open| open.task.id.clone());
        Ok(TaskList { lesson: self.lesson.id.clone(), open, tasks })
    }

    /// From the status of each of the lesson's tasks, in order.
    pub fn way_on(&self, statuses: impl Iterator<Item = Status>, session: &Session) -> WayOn {
        let (next, extras) = library::after(&self.lesson);
        let mut way_on = WayOn { is_test: self.lesson.is_test, next, extras, revise: Vec::new() };
        for ((_, task), status) in self.lesson.tasks().zip(statuses) {
            let attempts = self.work(task, session).map_or(0, |work| work.attempt_count());
            let lesson = task.to_revise(status, attempts).filter(|_| self.can_judge(task)).map(String::from);
            way_on.revise.extend(lesson.filter(|lesson| !way_on.revise.contains(lesson)));
        }
        way_on
    }

    /// With the values that this student has, or will have.
    fn ask(&self, task: &Rc<Task>, session: &Session) -> String {
        let open = session.task.as_ref().filter(|open| Rc::ptr_eq(&open.task, task));
        let unfinished = self.work(task, session).and_then(|work| Some(work.unfinished.as_ref()?.seed));
        let seed = open.map(|open| open.seed).or(unfinished);
        let seed = seed.unwrap_or_else(|| self.seed_for(task, session.students_seed()));
        task.instance(seed, Lettering::AsWritten).unwrap_or_else(|_| task.sample.clone()).ask.clone()
    }
}
