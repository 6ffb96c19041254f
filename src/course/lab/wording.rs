//! Words for someone whose answer is a cell.

use crate::lesson::description::Form;
use crate::render::html::card::value_in;
use crate::session::open_task::OpenTask;

/// A cell has no use for these: it is its own editor, and each run starts the task again.
const NOT_IN_A_CELL: [&str; 10] =
    ["edit", "def", "retry", "undo", "skip", "task", "tasks", "reread", "versions", "recover 1"];

pub fn is_not_in_a_cell(code: &str) -> bool {
    NOT_IN_A_CELL.contains(&code)
}

/// Of a command that takes an answer, only what would go between the quotes.
pub fn as_in_a_cell(code: &str) -> &str {
    let pattern = || code.strip_prefix("answer ").filter(|rest| rest.starts_with(char::is_uppercase));
    value_in(code).or_else(pattern).unwrap_or(code)
}

pub fn how_to_answer(open: &OpenTask) -> String {
    let description = &open.description;
    let how = match (&description.form, open.instance.function_name()) {
        (_, Some(name)) => return format!("Write `{name}` in this cell, and run it."),
        (Form::Moves, _) => "Write your moves between the quotes, one on each line, such as `move 0 1`.",
        (Form::Quiz, _) => {
            "Write one answer on each line, between the quotes. Run the cell to get each question."
        }
        (Form::Proof, _) => {
            "Write your proof between the quotes. Run the cell after each line, to see what is next."
        }
        (Form::Words, _) => "Write in your own words between the quotes, on as many lines as you like.",
        _ => {
            let wanted =
                description.instructions.strip_prefix("Type `").and_then(|rest| rest.split_once("` and "));
            let advice = description.advice.clone().or(wanted.map(|(_, wanted)| format!("Give {wanted}")));
            return format!(
                "{} Put it between the quotes.",
                advice.as_deref().unwrap_or("Give your answer.")
            );
        }
    };
    how.into()
}
