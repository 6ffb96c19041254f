//! A students' copy as a notebook: a first cell that carries it, and then its text, with a cell for each task.

use serde_json::{Value, json};

use super::layout::{self, LabPiece, LabSection, alternatives, if_the_same, is_personal, starter_in_cell};
use super::markdown::{of_blocks, of_line, prose_in_cell};
use super::wording::how_to_answer;
use crate::base::markup::Line;
use crate::base::{Error, Kind, Result, limits};
use crate::course::player::Player;
use crate::formats::lab::saved::SavedLab;
use crate::formats::lab::{CarriedLesson, packed};
use crate::formats::notebook::{CellKind, Ipynb};
use crate::lesson::description::{Form, Material};
use crate::lesson::{Instance, Lettering, Task};
use crate::render::markdown::ParagraphKind;
use crate::render::{Audience, Transcript};
use crate::session::Turn;
use crate::session::open_task::OpenTask;
use crate::syntax::code::has_code;
use crate::syntax::lab_cell::{ANSWER, CheckLine, GIVEN_HEADING, LabCell};
use crate::topics::proofs::write_up::show_claim;

/// The carried lesson goes in place of `LESSON`.
const FIRST_CELL: &str = include_str!("first_cell.txt");

const HOW_TO_BEGIN: &str = "**To begin,** type your name in the cell below, and run it. (In Jupyter, click it to open it.) \
Run it again whenever you come back, or if Python says that `lab` is not defined.\n\n\
Then do the tasks in any order. Run a task's cell to `submit` it, as often as you like.\n\n\
**To hand in,** save this notebook with its outputs, and send it. In Colab, choose File, Download, Download .ipynb.";

/// Whether it is a shared notebook that has no name in it and has not been run, and so is nobody's hand-in.
pub fn is_untouched(bytes: &[u8]) -> bool {
    let Ok(notebook) = Ipynb::from_bytes(bytes) else { return false };
    notebook.cells.iter().all(|cell| cell.outputs.is_empty())
        && SavedLab::of(&notebook).is_ok_and(|saved| saved.is_some_and(|saved| saved.student.is_empty()))
}

/// `sealed` is the students' copy as one file.
pub fn notebook(player: &Player, sealed: String, turn: &mut Turn) -> Result<Vec<u8>> {
    let (lesson, mut sections) = (&player.lesson, layout::sections(&player.lesson));
    let Some(LabSection { story, .. }) = sections.first_mut() else {
        return Err(Kind::State
            .error("This lesson has no task to put in a notebook.")
            .hint("`handout` prints it."));
    };
    let mut writer = CellWriter { player, cells: Vec::new(), faults: Vec::new(), last_given: String::new() };
    let title = match story.first() {
        Some(LabPiece::Markdown(text, ParagraphKind::Heading)) if text.starts_with("# ") => {
            writer.text_of(&[story.remove(0)])?
        }
        _ => format!("# {}", of_line(&Line::plain(&lesson.title))),
    };
    writer.add(CellKind::Markdown, format!("{title}\n\n{HOW_TO_BEGIN}"));
    for (number, section) in (1..).zip(&sections) {
        writer.section(number, section)?;
    }
    let CellWriter { mut cells, faults, .. } = writer;
    limits::NOTEBOOK_CELLS.check(2 * cells.len())?;

    let texts = cells.iter().filter(|(kind, _)| *kind == CellKind::Markdown);
    let carried = CarriedLesson {
        id: lesson.id.clone(),
        wordings: lesson.tasks().map(|(_, task)| (task.id.clone(), task.wording.clone())).collect(),
        texts: texts.map(|(_, text)| LabCell(text).fingerprint()).collect(),
        copy: Some(sealed),
    };
    cells.insert(1, (CellKind::Code, FIRST_CELL.trim_end().replace("LESSON", &packed(&carried)?)));
    for fault in faults {
        turn.warn(format!("{}: {fault}", lesson.origin));
    }
    if lesson.tasks().any(|(_, task)| task.has_mastery) {
        turn.warn("In a notebook each student keeps one instance of a task, so `mastery` sets no fresh one after a miss.");
    }
    to_json(&cells)
}

struct CellWriter<'a> {
    player: &'a Player,
    cells: Vec<(CellKind, String)>,
    faults: Vec<String>,
    /// Tasks in a row often share their helpers.
    last_given: String,
}

impl CellWriter<'_> {
    fn add(&mut self, kind: CellKind, text: String) {
        if !text.trim().is_empty() {
            self.cells.push((kind, text.trim_end().into()));
        }
    }

    fn text_of(&mut self, pieces: &[LabPiece]) -> Result<String> {
        Ok(of_blocks(&layout::blocks(self.player, pieces, &mut self.faults)?).join("\n\n"))
    }

    fn section(&mut self, number: usize, LabSection { story, task, afterword }: &LabSection) -> Result<()> {
        self.player.context.cancel.check()?;
        let story = self.text_of(story)?;
        self.add(CellKind::Markdown, story);

        let open = self.player.open(task, 0, Lettering::AsWritten)?;
        let mut question = format!("### Task {number}\n\n{}", self.question(&open)?);
        if !afterword.is_empty() {
            question += "\n\n*When it is done, the lesson goes on under its cell.*";
        }
        self.add(CellKind::Markdown, question);

        let given = |instance: &Instance| Some(instance.goal.function()?.code.given.clone());
        if let Some(given) = if_the_same(task, given).filter(|own| has_code(own) && *own != self.last_given) {
            self.add(CellKind::Code, format!("{GIVEN_HEADING} Run this cell to use it yourself.\n{given}"));
            self.last_given = given;
        }
        let check = CheckLine { task: self.name_of(task), ..CheckLine::default() };
        self.add(CellKind::Code, format!("{}\n\n{}", self.room_for_work(&open), check.written()));
        Ok(())
    }

    fn question(&mut self, open: &OpenTask) -> Result<String> {
        if is_personal(open) {
            return Ok("This task is different for each student. Run its cell to see yours.".into());
        }
        let shown = Transcript::of(Audience::File, self.player.style, |writer| {
            writer.markdown(&prose_in_cell(open.instance.question_alone(), self.player, &mut self.faults));
            match &open.description.material {
                Material::Proof(opened) => show_claim(writer, &opened.proof),
                // Its cell shows it as it stands.
                Material::Quiz(_) => {}
                _ => open.view(&open.start).show_material(writer),
            }
        })?;
        Ok(of_blocks(&shown.blocks).join("\n\n"))
    }

    /// A pool's cell has the pool's name, unless a task has that too.
    fn name_of(&self, task: &Task) -> String {
        let is_free = |pool: &&String| self.player.lesson.tasks().all(|(_, other)| other.id != **pool);
        task.pool.as_ref().filter(is_free).unwrap_or(&task.id).clone()
    }

    fn room_for_work(&self, open: &OpenTask) -> String {
        let task = &open.task;
        let wants_code =
            Vec::from_iter(alternatives(self.player, task).map(|own| own.sample.function_name().is_some()));
        let how = match task.pool {
            Some(_) => "Run this cell to see your task.".into(),
            None => how_to_answer(open).replace('`', ""),
        };
        let has_lines = matches!(open.description.form, Form::Moves | Form::Quiz | Form::Proof | Form::Words);
        let draft = if_the_same(task, |instance| instance.draft.clone());
        match starter_in_cell(task) {
            Some(starter) if wants_code[0] => starter + "\n",
            _ if !wants_code.contains(&false) && is_personal(open) => {
                "# Run this cell to see your task, and then write your function here.\n".into()
            }
            _ if !wants_code.contains(&false) => format!("# {how}\n"),
            _ if has_lines || task.pool.is_some() => format!("# {how}\n{ANSWER} = \"\"\"\n\n\"\"\""),
            _ => format!("# {how}\n{ANSWER} = {}", Value::from(draft.unwrap_or_default())),
        }
    }
}

fn to_json(cells: &[(CellKind, String)]) -> Result<Vec<u8>> {
    let cell = |(index, (kind, text)): (usize, &(CellKind, String))| {
        let (id, source) = (format!("hanoi-{index}"), Vec::from_iter(text.split_inclusive('\n')));
        // Colab's way, and Jupyter's.
        let hidden = json!({"cellView": "form", "jupyter": {"source_hidden": true}});
        let metadata = if LabCell(text).is_first() { hidden } else { json!({}) };
        match kind {
            CellKind::Code => json!({
                "cell_type": "code", "id": id, "metadata": metadata, "source": source, "execution_count": null, "outputs": [],
            }),
            _ => json!({"cell_type": "markdown", "id": id, "metadata": {}, "source": source}),
        }
    };
    let notebook = json!({
        "cells": Value::from_iter(cells.iter().enumerate().map(cell)),
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    });
    let bytes = format!("{notebook:#}\n").into_bytes();
    // It has to come back, with its outputs.
    let too_large = |error: Error| error.hint("A notebook may take half of that. Share a zip instead.");
    limits::TEXT_BYTES.check(2 * bytes.len()).map(|_| bytes).map_err(too_large)
}
