//! Finds a graph in Python code, without running it.
//!
//! `program` follows the statements that it understands. For any other, `effects` works out which variables it could
//! change, and those can then not be loaded. `choice` settles which variable is the graph.

mod choice;
mod data;
mod effects;
mod functions;
mod network;
mod notebook;
mod program;
mod scan;
mod shape;
mod variables;

use super::source::Source;
use super::{Loaded, Options};
use crate::base::Result;
use crate::base::limits::LITERAL_BYTES;
use crate::syntax::python::{self, is_name};
use program::Program;

const SAMPLE_LINES: usize = 100;

pub fn read_code(source: Source, options: Options) -> Result<Option<Loaded>> {
    if !source.lines().take(SAMPLE_LINES).any(|(_, line)| is_code(line.trim())) {
        return Ok(None);
    }
    read_cells(source, &[source], options).map(Some)
}

pub fn read_notebook(source: Source, options: Options) -> Result<Option<Loaded>> {
    let Some(texts) = notebook::code_cells(source.text) else { return Ok(None) };
    let origins: Vec<_> = (1..=texts.len()).map(|cell| format!("{}, cell {cell}", source.origin)).collect();
    let cells: Vec<_> =
        texts.iter().zip(&origins).map(|(text, origin)| Source { text, origin, ..source }).collect();
    read_cells(source, &cells, options).map(Some)
}

fn read_cells(file: Source, cells: &[Source], options: Options) -> Result<Loaded> {
    let bytes: usize = cells.iter().map(|cell| cell.text.len()).sum();
    LITERAL_BYTES.check(bytes).map_err(|error| error.within(file.origin))?;
    let mut program = Program::follow(file, cells, false, options)?;
    if !choice::has_any(&program) {
        // The graph may be written inside a function, such as `main`.
        program =
            Some(Program::follow(file, cells, true, options)?).filter(choice::has_any).unwrap_or(program);
    }
    choice::load(program, file, cells, options).map(|loaded| Loaded { could_be_picked: true, ..loaded })
}

/// Whether a line is one that Python has, and no table.
fn is_code(line: &str) -> bool {
    let is_assigned_brackets = python::assignment(line).is_some_and(|(_, value)| {
        value
            .trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '.' | '_'))
            .starts_with(['[', '{', '('])
    });
    is_assigned_brackets
        || match python::tokens(line).take(4).collect::<Vec<_>>()[..] {
            ["import", _, "as", _] | ["from", _, "import", _] | ["def", _, "(", _] => true,
            [name, ".", method, "("] => is_name(name) && method.starts_with("add_"),
            _ => false,
        }
}
