//! Which of the student's code is in use, and keeping it with their progress.

use crate::base::Result;
use crate::course::taking::log::update_stamped;
use crate::formats::programs::{Place, Programs, Purpose};
use crate::session::{Session, Turn};

impl Session {
    /// The open task has its own code, and so has free play.
    pub fn code_place(&self) -> Place {
        let (Some(open), Some(lesson)) = (&self.task, &self.lesson) else { return Place::FreePlay };
        let purpose = match self.practice() {
            Some(_) => Purpose::Practice,
            None if lesson.is_presented() => Purpose::Presentation,
            None => Purpose::Credit,
        };
        Place::Task { lesson: lesson.lesson.id.clone(), task: open.task.id.clone(), purpose }
    }

    /// The code that an editor shows. Anybody's starter may go there, where the student sees it before they run it.
    pub fn code_to_edit(&self) -> &str {
        self.saved_code().unwrap_or(self.starter())
    }

    pub fn programs(&self) -> Option<&Programs> {
        Some(&self.progress.as_ref()?.progress().programs)
    }

    pub fn saved_code(&self) -> Option<&str> {
        self.programs()?.text(&self.code_place())
    }

    fn starter(&self) -> &str {
        self.task.as_ref().and_then(|open| open.instance.starter.as_deref()).unwrap_or_default()
    }

    pub fn trusted_starter(&self) -> &str {
        let is_trusted = self.task.as_ref().is_some_and(|open| open.start.context.python.python().is_ok());
        if is_trusted { self.starter() } else { "" }
    }

    pub fn judged_function(&self) -> Option<&str> {
        self.task.as_ref()?.instance.function_name()
    }
}

/// Makes the changes that turn `base` into `edited`.
pub fn save(turn: &mut Turn, place: &Place, base: &str, edited: &str) -> Result<()> {
    if turn.session.progress.is_none() {
        return Ok(());
    }
    update_stamped(turn, |progress, now| progress.programs.edit(place, base, edited, now))
}
