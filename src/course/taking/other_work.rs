//! Work that is stored under a lesson's ids and is not its own, or is its own and is stored under another id.

use super::log::{log, update_progress};
use crate::base::Result;
use crate::course::own_code;
use crate::course::player::Player;
use crate::formats::evidence::Attempt;
use crate::formats::programs::{Place, Purpose};
use crate::lesson::{Lesson, Task};
use crate::session::Turn;

/// For a task whose ids have been those of another question. Gives what the student is to be told, as plain text.
pub fn set_aside_other_work(turn: &mut Turn, player: &Player, task: &Task) -> Result<Vec<String>> {
    let Some(all) = player.all_work(task, turn.session) else { return Ok(Vec::new()) };
    let Some(other) = task.others_in(all).filter(|other| !other.attempts.is_empty()).last() else {
        return Ok(Vec::new());
    };
    let mut remarks = Vec::new();
    if task.own_part_of(all).attempts.is_empty() {
        let wording = other.wording.lines().next().unwrap_or_default();
        remarks.push(format!("Your earlier answer is kept, but it was to another wording: {wording}"));
        remarks.extend(other.written().map(|words| format!("You wrote: {words}")));
    }

    let is_of_another_goal = |attempt: &Attempt| attempt.version != Some(task.version);
    let was_last = !task.is_worded_as(all) && all.attempts.last().is_some_and(is_of_another_goal);
    if was_last && task.sample.function_name().is_some() {
        let (lesson, purpose) = (player.lesson.id.clone(), Purpose::Credit);
        if own_code::go_back_to_starter(turn, &Place::Task { lesson, task: task.id.clone(), purpose })? {
            remarks.push("Your code for that is among this task's earlier versions.".into());
        }
        // From here on, the code is this wording's.
        log(turn, task, |_, _| ())?;
    }
    Ok(remarks)
}

/// Before format 3, a link could change a lesson's id.
pub fn take_up_work_from_old_link(turn: &mut Turn, lesson: &Lesson) -> Result<()> {
    let Some(old) = lesson.id_from_old_link() else { return Ok(()) };
    update_progress(turn, |progress| {
        progress.lessons.rename_lesson(&old, &lesson.id);
        progress.programs.rename_lesson(&old, &lesson.id);
    })
}
