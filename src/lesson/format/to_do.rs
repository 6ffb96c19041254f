//! What `import` has left for the author to settle. A to-do may hold a solution, so none of it is ever shown.

use super::fence::{Fence, FenceMarking, code_key, fences, first_line_of};
use super::front_matter;
use crate::base::text::is_control;
use crate::lesson::fields::{Fields, markdown};
use crate::lesson::source_lines::{Problem, Script};

/// Opens a comment, in a task or its code, that says what the task lacks. A `hanoi todo` block begins with one.
const TO_DO: &str = "# TO DO (";
pub const TO_DO_OPTION: &str = "todo";

pub fn to_do_line(cell: usize, message: &str) -> String {
    format!("{TO_DO}cell {cell}): {}", message.replace('\n', " "))
}

/// Those of a whole lesson, which may have other faults too.
pub fn to_dos(lesson: &str) -> Vec<Problem> {
    let (_, body) = front_matter::split(lesson);
    let mut found = Vec::new();
    for fence in fences(body, first_line_of(body, lesson)) {
        let mut marked = marked_lines(&fence.body, fence.lines.start + 1);
        match fence.marking() {
            FenceMarking::Live("hanoi", options) if options == [TO_DO_OPTION] => {
                let unworded = || Problem::new(fence.lines.start, "This is still to do.");
                found.push(marked.next().unwrap_or_else(unworded).hint("Then delete this block."));
            }
            FenceMarking::Live("task", _) => found.extend(marked.map(line_to_delete)),
            _ if code_key(&fence).is_some() => found.extend(marked.map(line_to_delete)),
            _ => {}
        }
    }
    found
}

fn line_to_delete(problem: Problem) -> Problem {
    problem.hint("Then delete this line.")
}

fn marked_lines(text: &str, first_line: usize) -> impl Iterator<Item = Problem> {
    (first_line..).zip(text.lines()).filter_map(|(number, line)| {
        let rest = line.trim().strip_prefix(TO_DO)?.replace(is_control, " ");
        Some(Problem::new(number, format!("To do ({rest}")))
    })
}

/// The prose that stands for a block, if it or the `code` that follows it has something still to do.
pub fn stand_in<'a>(fence: &'a Fence, code: impl Iterator<Item = &'a str>) -> Option<String> {
    let note = format!("> *This part is not ready yet. See line {} of the lesson.*\n", fence.lines.start);
    let is_marked = |text| marked_lines(text, 0).next().is_some();
    match fence.marking() {
        _ if !fence.is_closed => None,
        FenceMarking::Live("hanoi", options) if options == [TO_DO_OPTION] => Some(note),
        FenceMarking::Live("task", _) if code.chain([fence.body.as_str()]).any(is_marked) => {
            let fields = Fields::read(&Script { text: fence.body.clone(), line: 0 }, &mut Vec::new());
            let ask = fields.first("ask").map(|ask| markdown(&ask.text));
            Some(format!("{}\n\n{note}", ask.unwrap_or_default()))
        }
        _ => None,
    }
}
