//! The part of `check --update` that gives each `case` without a result the one from its task's solution.

use std::rc::Rc;

use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::lesson::function::FunctionSpec;
use crate::lesson::library::LessonSource;
use crate::lesson::{Script, Task};
use crate::session::Turn;
use crate::topics::Shell;

/// Returns how many it filled in. If one cannot be, the file is left as it was.
pub fn fill_cases(turn: &Turn, name: &str) -> Result<usize> {
    let files = &turn.session.shell.context.files;
    let source = LessonSource::find(name, files)?;
    // Its problems are reported by the check that follows.
    let Ok(lesson) = source.parse() else { return Ok(0) };
    let player = Player::new(Rc::new(lesson), turn.session, turn.table);
    let mut results = Vec::new();
    for (_, task) in player.lesson.tasks() {
        for blank in task.sample.goal.function().map(FunctionSpec::blank_cases).unwrap_or_default() {
            let result = result_of(&blank, task, &player)
                .map_err(|error| error.on_line(player.lesson.place(blank.line)));
            results.push((blank.line, result?));
        }
    }
    if !results.is_empty() {
        source.rewrite(files, |lines| {
            for (number, result) in &results {
                let line = &mut lines[number - 1];
                *line = format!("{} -> {result}", line.trim_end().trim_end_matches("->").trim_end());
            }
        })?;
    }
    Ok(results.len())
}

fn result_of(blank: &Script, task: &Task, player: &Player) -> Result<String> {
    let refusal = |reason: &str| Kind::BadFile.error(format!("This case cannot be filled in, as {reason}."));
    let written = player.lesson.text.lines().nth(blank.line - 1).unwrap_or_default();
    if task.has_variables() {
        return Err(refusal("its task varies").hint("Work its result out with `let`."));
    }
    if !written.contains(&blank.text) {
        return Err(refusal("it takes several lines"));
    }
    let function = task.sample.goal.function().ok_or_else(|| refusal("its task asks for no function"))?;
    function.solutions_result(&Shell::new(player.context.clone(), 0), &blank.text)
}
