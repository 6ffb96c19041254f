//! The code in a Jupyter notebook.

use serde::Deserialize;

use crate::base::text::tidy;

#[derive(Deserialize)]
struct Notebook {
    #[serde(rename = "nbformat")]
    _version: u32,
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// `None` if this is no notebook.
pub fn code_cells(text: &str) -> Option<Vec<String>> {
    let notebook: Notebook = serde_json::from_str(text).ok()?;
    let cells = notebook.cells.into_iter().filter(|cell| cell.cell_type == "code");
    let code = cells.map(|cell| match cell.source {
        Text::Whole(text) => tidy(&text).into_owned(),
        Text::Lines(lines) => tidy(&lines.concat()).into_owned(),
    });
    Some(code.collect())
}
