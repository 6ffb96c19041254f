//! Writing to the student's progress.

use crate::base::{Kind, Result};
use crate::formats::programs::Place;
use crate::formats::progress::Progress;
use crate::formats::stamp::Stamp;
use crate::formats::work::TaskWork;
use crate::lesson::{Task, library};
use crate::render::Complaint;
use crate::render::output::Concern;
use crate::session::Turn;

pub fn update_progress(turn: &mut Turn, change: impl FnOnce(&mut Progress)) -> Result<()> {
    let Some(store) = &mut turn.session.progress else {
        return Err(Kind::State.error("A lesson cannot open another lesson."));
    };
    store.update(change);
    for warning in store.take_warnings() {
        turn.output.complain(Complaint(Concern::Unsaved(warning)));
    }
    Ok(())
}

/// For a change that must be known to be newer than all that came before it.
pub fn update_stamped(turn: &mut Turn, change: impl FnOnce(&mut Progress, Stamp)) -> Result<()> {
    let clock = turn.session.shell.context.clock.clone();
    update_progress(turn, |progress| change(progress, progress.next_stamp(clock.as_deref())))
}

/// Picks up what other shells have saved.
pub fn reload_progress(turn: &mut Turn) -> Result<()> {
    update_progress(turn, |_| ())
}

/// Saves a change to the work on a task, if a student is doing it for credit.
pub fn log(turn: &mut Turn, task: &Task, change: impl FnOnce(&mut TaskWork, Stamp)) -> Result<()> {
    if turn.session.practice().is_some() { Ok(()) } else { log_even_in_practice(turn, task, change) }
}

pub fn log_even_in_practice(
    turn: &mut Turn,
    task: &Task,
    change: impl FnOnce(&mut TaskWork, Stamp),
) -> Result<()> {
    let Some(open) = turn.session.lesson.as_ref().filter(|open| !open.is_presented()) else { return Ok(()) };
    let lesson = open.lesson.clone();
    // The course's own tasks are known by their ids, however a release words them.
    let wording = if library::is_of_course(&lesson) { "" } else { &task.wording };
    update_stamped(turn, |progress, now| {
        change(progress.lessons.task_mut(&lesson.id, &task.id).turn_to(wording), now)
    })
}

/// Makes the changes to the student's code that turn `base` into `edited`.
pub fn save_code(turn: &mut Turn, place: &Place, base: &str, edited: &str) -> Result<()> {
    if turn.session.progress.is_none() {
        return Ok(());
    }
    update_stamped(turn, |progress, now| progress.programs.edit(place, base, edited, now))
}
