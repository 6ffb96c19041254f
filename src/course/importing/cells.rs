//! What each cell is for, as nbgrader's metadata, Otter's blocks and tags say.

use serde_json::Value;

use super::markers::label_of;
use crate::formats::notebook::{CellKind, Ipynb, IpynbCell};

const REMOVING_TAGS: [&str; 4] = ["remove-cell", "remove_cell", "otter_ignore", "instructor"];

pub struct SourceCell<'a> {
    /// Counting all cells, from 1.
    pub number: usize,
    pub role: CellRole,
    /// Without any settings that stood in it.
    pub text: String,
    /// Which of the `MarkedQuestion`s it is part of.
    pub question: Option<usize>,
    pub saved: &'a IpynbCell,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellRole {
    Ordinary,
    /// Students write here, so all that it holds may be the solution.
    Answer,
    /// The same, where a person does the marking.
    ManualAnswer,
    /// A question that has no cell for its answer.
    ManualQuestion,
    Tests,
    HiddenTests,
    /// Students ran it without seeing it.
    Folded,
    /// Students never got it.
    Removed,
}

#[derive(Default)]
pub struct MarkedQuestion {
    pub name: Option<String>,
    pub points: Option<f64>,
    points_of_tests: Option<f64>,
    is_manual: bool,
}

impl MarkedQuestion {
    pub fn worth(&self) -> Option<f64> {
        self.points.or(self.points_of_tests)
    }
}

#[derive(Default)]
pub struct Lab<'a> {
    pub cells: Vec<SourceCell<'a>>,
    pub questions: Vec<MarkedQuestion>,
    /// The cells that held only settings.
    pub settings: Vec<usize>,
    /// Otter's question that has begun and not ended.
    open: Option<usize>,
    /// That of Otter's block inside it.
    block: Option<CellRole>,
    /// In Otter's first format nothing ends: the answer is the next cell, and each test has a label.
    is_first_format: bool,
}

impl<'a> Lab<'a> {
    pub fn of(notebook: &'a Ipynb) -> Lab<'a> {
        let mut lab = Lab::default();
        // Otter's are raw cells, but people make them of any kind.
        let has_end = notebook.cells.iter().any(|cell| label_of(&cell.source) == "END SOLUTION");
        for (number, saved) in (1..).zip(&notebook.cells) {
            let cell =
                SourceCell { number, role: CellRole::Ordinary, text: String::new(), question: None, saved };
            let is_marker =
                has_end && ["BEGIN SOLUTION", "END SOLUTION"].contains(&&*label_of(&saved.source));
            for (text, is_fenced) in around_settings(saved) {
                let is_settings = (is_fenced || is_marker || saved.kind == CellKind::Raw)
                    && lab.take_settings(&text, number);
                if !is_settings {
                    lab.add(SourceCell { text, ..cell });
                }
            }
        }
        lab
    }

    /// `false` if the text is none of Otter's.
    fn take_settings(&mut self, text: &str, number: usize) -> bool {
        let first = text.trim_start().lines().next().unwrap_or_default();
        match label_of(first).as_str() {
            "BEGIN QUESTION" => {
                self.is_first_format = !first.starts_with('#');
                (self.open, self.block) = (Some(self.questions.len()), None);
                self.questions.push(MarkedQuestion {
                    name: setting(text, "name").map(String::from),
                    points: setting(text, "points").and_then(total),
                    is_manual: is_set(text, "manual"),
                    points_of_tests: None,
                });
                self.block = self.is_first_format.then(|| self.answer_role());
            }
            "END QUESTION" => (self.open, self.block) = (None, None),
            "BEGIN SOLUTION" => self.block = Some(self.answer_role()),
            "BEGIN TESTS" => self.block = Some(CellRole::Tests),
            "END SOLUTION" | "END TESTS" | "BEGIN PROMPT" | "END PROMPT" => self.block = None,
            "ASSIGNMENT CONFIG" | "BEGIN ASSIGNMENT" => self.settings.push(number),
            _ => return false,
        }
        true
    }

    fn answer_role(&self) -> CellRole {
        let is_manual = self.open.is_some_and(|open| self.questions[open].is_manual);
        if is_manual { CellRole::ManualAnswer } else { CellRole::Answer }
    }

    fn add(&mut self, mut cell: SourceCell<'a>) {
        let heading = cell.text.lines().next().filter(|first| first.starts_with('#')).map(label_of);
        let heading = heading.unwrap_or_default();
        let is_labelled_test = self.is_first_format && ["TEST", "HIDDEN TEST"].contains(&heading.as_str());
        let block = if self.is_first_format { self.block.take() } else { self.block };
        cell.question = self.open.filter(|_| !self.is_first_format || is_labelled_test || block.is_some());
        cell.role = match block {
            _ if is_labelled_test => self.take_test(&mut cell, &heading),
            Some(CellRole::Tests) => self.take_test(&mut cell, &heading),
            Some(role) => role,
            None if heading == "IGNORE" || is_tagged(&cell.saved.metadata, &REMOVING_TAGS) => {
                CellRole::Removed
            }
            None if is_folded(&cell.saved.metadata) => CellRole::Folded,
            None => CellRole::Ordinary,
        };
        if is_tagged(&cell.saved.metadata, &["solution", "answer", "otter_assign_solution_cell"]) {
            cell.role = self.answer_role();
        }
        self.take_nbgraders(&mut cell);
        self.cells.push(cell);
    }

    fn take_test(&mut self, cell: &mut SourceCell, heading: &str) -> CellRole {
        let (settings, code) = cell.text.split_once("# END TEST CONFIG").unwrap_or(("", &cell.text));
        if let (Some(open), Some(points)) = (self.open, setting(settings, "points").and_then(total)) {
            *self.questions[open].points_of_tests.get_or_insert(0.0) += points;
        }
        let is_hidden = heading.contains("HIDDEN") || is_set(settings, "hidden");
        cell.text = code.to_string();
        if is_hidden { CellRole::HiddenTests } else { CellRole::Tests }
    }

    fn take_nbgraders(&mut self, cell: &mut SourceCell) {
        let marks = &cell.saved.metadata["nbgrader"];
        let has = |key: &str| marks[key] == true;
        cell.role = match (has("solution"), has("grade")) {
            _ if has("task") => CellRole::ManualQuestion,
            (true, true) => CellRole::ManualAnswer,
            (true, false) => CellRole::Answer,
            (false, true) => CellRole::Tests,
            (false, false) => return,
        };
        // Otherwise nbgrader made it up.
        let name = marks["grade_id"].as_str().filter(|name| !name.starts_with("cell-")).map(String::from);
        let points = marks["points"].as_f64().or_else(|| total(marks["points"].as_str()?));
        let points = points.filter(|_| cell.role != CellRole::Answer);
        cell.question = Some(self.questions.len());
        self.questions.push(MarkedQuestion { name, points, ..MarkedQuestion::default() });
    }
}

/// A cell's text in pieces, each with whether it stood in one of the fences that hold Otter's settings in Markdown.
fn around_settings(cell: &IpynbCell) -> Vec<(String, bool)> {
    let lines: Vec<&str> = cell.source.lines().collect();
    let (mut pieces, mut start, mut index) = (Vec::new(), 0, 0);
    let mut questions = Vec::new();
    while cell.kind == CellKind::Markdown && index + 1 < lines.len() {
        let is_first_format = lines[index].trim() == "```" && lines[index + 1].starts_with("BEGIN ");
        if is_first_format || lines[index].trim() == "```otter" {
            let inside = lines[index + 1..].iter().take_while(|line| line.trim() != "```").count();
            pieces.push((lines[start..index].join("\n"), false));
            // In the first format the whole cell is the question, wherever its settings stand.
            let list = if is_first_format { &mut questions } else { &mut pieces };
            list.push((lines[index + 1..][..inside].join("\n"), true));
            index = lines.len().min(index + inside + 2);
            start = index;
        } else {
            index += 1;
        }
    }
    pieces.push((lines[start..].join("\n"), false));
    pieces.retain(|(text, _)| start == 0 || !text.trim().is_empty());
    pieces.into_iter().chain(questions).collect()
}

/// With any lines of YAML's list that follow it.
fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("\n{key}:"))?;
    let length = rest.match_indices('\n').find(|&(at, _)| !rest[at + 1..].starts_with([' ', '-']));
    Some(rest[..length.map_or(rest.len(), |(at, _)| at)].trim().trim_matches(['"', '\'']))
}

fn is_set(text: &str, key: &str) -> bool {
    setting(text, key).is_some_and(|value| value.to_lowercase().starts_with("true"))
}

/// Of one number, or a list of them.
fn total(points: &str) -> Option<f64> {
    let numbers =
        points.split(|c: char| c.is_whitespace() || "[,]-".contains(c)).filter(|word| !word.is_empty());
    numbers.map(|number| number.parse::<f64>().ok()).sum()
}

fn is_folded(metadata: &Value) -> bool {
    metadata["cellView"] == "form"
        || metadata["jupyter"]["source_hidden"] == true
        || is_tagged(metadata, &["hide-input", "hide-cell", "remove-input"])
}

fn is_tagged(metadata: &Value, any: &[&str]) -> bool {
    let tags = metadata["tags"].as_array().into_iter().flatten().filter_map(Value::as_str);
    tags.map(str::to_lowercase).any(|tag| any.contains(&tag.as_str()))
}
