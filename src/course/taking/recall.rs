//! Keeping the record of what a student remembers, in lessons and in practice.

use std::rc::Rc;

use super::log::log_even_in_practice;
use crate::base::Result;
use crate::course::player::Player;
use crate::formats::recall::Memory;
use crate::lesson::Task;
use crate::session::{Session, Turn};

/// With no clock, no time passes.
pub fn now(session: &Session) -> i64 {
    session.shell.context.clock.as_deref().map_or(0, |clock| clock.now_in_milliseconds())
}

impl Player {
    /// Its tasks that can be practised here, each with its place among the blocks.
    pub fn tasks_to_practise(&self) -> Vec<(usize, &Rc<Task>)> {
        let is_fit = |task: &Task| !self.lesson.is_test && task.sample.is_judged() && self.can_judge(task);
        self.lesson.tasks().filter(|(_, task)| is_fit(task)).collect()
    }

    /// A task with only one answer does not fade.
    pub fn memory(&self, task: &Task, session: &Session) -> Option<Memory> {
        match self.work(task, session)?.memory(now(session))? {
            Memory::Fading if !task.bears_repeating() => Some(Memory::Strong),
            memory => Some(memory),
        }
    }
}

/// For a miss, a skip or real help. In practice, the open task then comes back however it ends.
pub fn note_slip(turn: &mut Turn) -> Result<()> {
    let (Some(open), Some(practice)) = (turn.session.task.clone(), turn.session.practice_mut()) else {
        return Ok(());
    };
    practice.has_slipped = true;
    note(turn, &open.task, false)
}

/// For a right answer in practice.
pub fn note_right(turn: &mut Turn, task: &Task) -> Result<()> {
    let Some(practice) = turn.session.practice_mut() else { return Ok(()) };
    practice.right += 1;
    if practice.has_slipped { Ok(()) } else { note(turn, task, true) }
}

fn note(turn: &mut Turn, task: &Task, is_right: bool) -> Result<()> {
    let now = now(turn.session);
    log_even_in_practice(turn, task, |work, _| work.recalls.note(now, is_right))
}
