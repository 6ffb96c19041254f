//! What more `check` asks of a function task: that its solution copes with every input, and that no wrong program passes.

use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::lesson::function::{Sitting, SittingPurpose};
use crate::lesson::{Script, Verdict};
use crate::session::open_task::OpenTask;
use crate::topics::python::Program;

/// A wrong program that gets through one draw in a few would get a student through too.
const DRAWS: u32 = 2;

pub fn check_function(player: &Player, open: &OpenTask) -> Result<()> {
    let Some(function) = open.instance.goal.function() else { return Ok(()) };
    let verdict_on = |code: &Script, seed: u32| -> Result<Verdict> {
        let mut shell = open.start.clone();
        shell.program = Program::of(&code.text);
        let sitting = Sitting::new(&open.start.context.python, SittingPurpose::Checking, seed);
        let verdict = function
            .examine(&shell, &sitting)
            .and_then(|examined| function.judge_record(&examined.submission));
        verdict.map_err(
            |error| if error.is_halt() { error } else { error.on_line(player.lesson.place(code.line)) },
        )
    };
    let refusal = |message: String, code: &Script| {
        Kind::Expectation.error(message).on_line(player.lesson.place(code.line))
    };
    let draws = if function.code.has_inputs() { DRAWS } else { 1 };
    let has_more_cases = function.code.has_inputs() || function.has_hidden_cases();
    for seed in 0..draws {
        if let Some(solution) = open.instance.model_code.as_ref().filter(|_| has_more_cases)
            && let Verdict { correct: false, feedback, .. } = verdict_on(solution, seed)?
        {
            return Err(refusal(
                format!("The solution does not meet the goal of task \"{}\". {feedback}", open.task.id),
                solution,
            ));
        }
        for wrong in &function.code.wrong {
            if verdict_on(&wrong.code, seed)?.correct {
                return Err(refusal("This wrong program passes.".into(), &wrong.code)
                    .hint("Add a case that it fails."));
            }
        }
    }
    Ok(())
}
