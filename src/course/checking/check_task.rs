//! What `check` asks of a task: that every instance opens and is solved, and that its wrong answers are wrong.

use std::collections::HashSet;
use std::rc::Rc;

use super::check_function::check_function;
use crate::base::{Error, Kind, Result};
use crate::course::player::Player;
use crate::formats::save::Budget;
use crate::lesson::{Lettering, Task};
use crate::session::open_task::OpenTask;

/// A task with a random setup is tried as this many different students would get it.
const RANDOM_SETUPS: usize = 20;
/// Enough draws to meet every value of a short range or list.
const DRAWS: u64 = 300;
const DIFFERENT_DRAWS: usize = 60;

pub fn check_task(player: &Player, task: &Rc<Task>) -> Result<()> {
    let (mut met, mut tried) = (HashSet::new(), 0);
    let mut is_ever_wrong = vec![false; task.sample.foreseen.len()];
    let mut has_random_setup = false;
    for student in 0..DRAWS {
        let seed = player.seed_for(task, student);
        let values = task.values(seed).unwrap_or_default();
        let is_new = met.insert(values.clone());
        if tried >= DIFFERENT_DRAWS || !(is_new || (has_random_setup && tried < RANDOM_SETUPS)) {
            continue;
        }
        let for_others = |error: Error| match (values.as_str(), student) {
            ("", 0) => error,
            ("", _) => error.hint(
                "The setup is random, and this happens for some students. `solution: auto` adapts to each.",
            ),
            _ => Error { message: format!("{} That is with {values}.", error.message), ..error },
        };
        let open = player.open(task, seed, Lettering::AsWritten).map_err(for_others)?;
        player.verify(&open).map_err(for_others)?;
        if tried == 0 {
            check_function(player, &open).map_err(for_others)?;
        }
        for (is_wrong, so_far) in
            are_wrong(player, &open).map_err(for_others)?.into_iter().zip(&mut is_ever_wrong)
        {
            *so_far |= is_wrong;
        }
        (has_random_setup, tried) = (open.start.has_used_seed(), tried + 1);
        if !open.is_random() {
            break;
        }
    }
    // For some values, a slip may happen to give the right answer. That does no harm.
    match task.sample.foreseen.iter().zip(is_ever_wrong).find(|(_, is_wrong)| !is_wrong) {
        Some((wrong, _)) => Err(Kind::BadFile
            .error("This `wrong` answer is right.")
            .on_line(player.lesson.place(wrong.answer.line))),
        None => Ok(()),
    }
}

fn are_wrong(player: &Player, open: &OpenTask) -> Result<Vec<bool>> {
    let mut verdicts = Vec::new();
    for wrong in &open.instance.foreseen {
        let placed = |error: Error| {
            Error {
                message: format!("This `wrong` is no answer to the task. {}", error.message),
                hint: None,
                ..error
            }
            .on_line(player.lesson.place(wrong.answer.line))
        };
        let evidence = open.read_foreseen(wrong).map_err(placed)?;
        verdicts
            .push(!open.judge(&evidence, &mut Budget::new(&player.context.cancel)).map_err(placed)?.correct);
    }
    Ok(verdicts)
}
