//! Finds a graph in Python code, without running it.
//!
//! `program` follows the statements that it understands. For any other, `effects` works out which variables it could
//! change, and those can then not be loaded. `choice` settles which variable is the graph.

mod choice;
mod effects;
mod network;
mod program;
mod uses;
mod variables;

use super::source::GraphText;
use super::{GraphOptions, Loaded};
use crate::base::Result;
use crate::base::limits::LITERAL_BYTES;
use crate::formats::notebook::{CellKind, Ipynb, is_notebook};
use crate::syntax::python::{self, is_name};
use program::FollowedCode;

const SAMPLE_LINES: usize = 100;

pub fn read_code(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    if !source.lines().take(SAMPLE_LINES).any(|(_, line)| is_code(line.trim())) {
        return Ok(None);
    }
    let loaded = read_cells(source, &[source], options)?;
    check_brackets_close(source)?;
    Ok(Some(loaded))
}

/// An open bracket hides the lines below it, which may add to the graph. In a notebook, such a cell never ran.
fn check_brackets_close(source: GraphText) -> Result<()> {
    match python::statements(source.text, |_| false).last() {
        Some(last) if last.text.contains('\n') && python::is_in_brackets(last.text) => Err(source
            .fault(source.offset_of(last.text), "A bracket in the code that starts here is never closed.")
            .hint("Look for a missing bracket or quote.")),
        _ => Ok(()),
    }
}

pub fn read_notebook(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    if !is_notebook(source.text.as_bytes()) {
        return Ok(None);
    }
    let notebook = Ipynb::parse(source.text).map_err(|error| error.within(source.origin))?;
    let code = notebook.cells.into_iter().filter(|cell| cell.kind == CellKind::Code);
    let texts: Vec<String> = code.map(|cell| cell.source).collect();
    let origins: Vec<_> = (1..=texts.len()).map(|cell| format!("{}, cell {cell}", source.origin)).collect();
    let cells: Vec<_> =
        texts.iter().zip(&origins).map(|(text, origin)| GraphText { text, origin, ..source }).collect();
    read_cells(source, &cells, options).map(Some)
}

fn read_cells(file: GraphText, cells: &[GraphText], options: GraphOptions) -> Result<Loaded> {
    let bytes: usize = cells.iter().map(|cell| cell.text.len()).sum();
    LITERAL_BYTES.check(bytes).map_err(|error| error.within(file.origin))?;
    let program = FollowedCode::follow(file, cells, options)?;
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
