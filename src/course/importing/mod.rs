//! `hanoi import`: drafts a lesson from a lab notebook, and runs none of its code.
//!
//! `cells`, `markers` and `machinery` undo each tool's conventions. The `drafter` then goes through the cells:
//! `words` sorts the prose, `code_cells` sorts the code, `questions` makes its tasks, and `cases` gives them their tests,
//! as `checks` reads them. What cannot be placed becomes a to-do in the `draft`, which `check` then fails on.

mod answer_key;
mod blanks;
mod cases;
mod cells;
mod checks;
mod code_cells;
mod draft;
mod drafter;
mod function_task;
mod html;
mod images;
mod machinery;
mod markers;
mod prose;
mod python;
mod questions;
mod revealing;
mod scope;
mod solution_title;
mod survey;
#[cfg(test)]
mod tests;
mod unanswered;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checking::record::{check_lessons_name, own_id};
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, decode, listed, tidy};
use crate::base::{Cancel, Files, Kind, Result, limits};
use crate::formats::lab::saved::SavedLab;
use crate::formats::notebook::{CellKind, Ipynb, is_notebook};
use crate::lesson::source_lines::Problem;
use crate::lesson::{FORMAT, to_do};
use crate::render::summary::Report;
use crate::render::{BlockWriter, Summary, View};
use crate::session::Turn;
use crate::syntax::parts::parts;
use answer_key::DefinitionsByName;
use cells::Lab;
use draft::{DraftGoal, DraftPart};
use drafter::Drafter;
use images::ImageStore;
use survey::LabSurvey;

pub struct ImportedLesson {
    pub text: String,
    id: String,
    images: BTreeMap<String, Vec<u8>>,
    judged: usize,
    written: usize,
    /// How many judged tasks lack their solution.
    unsolved: usize,
    /// The cells of which some or all only set up the notebook.
    left_out: BTreeSet<usize>,
}

pub fn import(turn: &mut Turn, notebook: &str, file: &str, solutions: &[String]) -> Result<()> {
    check_lessons_name(file, "hanoi import lab.ipynb -o lab.md")?;
    let context = &turn.session.shell.context;
    let files = &context.files;
    let bytes = files.read(notebook, limits::IMPORTED_FILE_BYTES)?;
    let lab = Ipynb::from_bytes(&bytes).map_err(|error| error.within(notebook))?;
    if matches!(SavedLab::of(&lab), Ok(Some(_))) {
        let error = Kind::BadFile.error("This notebook was made from a lesson, by `hanoi share`.");
        return Err(error.hint("Edit that lesson, or give this to `hanoi grade`.").within(notebook));
    }
    let mut solved = Vec::new();
    for name in solutions {
        solved.extend(
            code_in(&files.read(name, limits::IMPORTED_FILE_BYTES)?).map_err(|error| error.within(name))?,
        );
    }
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let folder =
        files.within(files.locate(notebook).parent().unwrap_or(Path::new("")), Default::default(), false);
    let draft = |solved: &[String]| ImportedLesson::of(&lab, solved, &stem, Some(&folder), &context.cancel);
    let lesson = draft(&solved).map_err(|error| error.within(notebook))?;

    // The solutions may have been found since the first import.
    let is_untouched = |old: &[u8]| {
        old == lesson.text.as_bytes() || draft(&[]).is_ok_and(|plain| old == plain.text.as_bytes())
    };
    files.write(file, lesson.text.as_bytes(), "an untouched draft of this notebook", is_untouched)?;
    for (name, image) in &lesson.images {
        files.write(
            &Path::new(file).with_file_name(name).to_string_lossy(),
            image,
            "the same image",
            |old| old == image,
        )?;
    }
    turn.tell(&ImportReply { to_dos: to_do::to_dos(&lesson.text), lesson, file })
}

/// The cells of a notebook, or the whole of a Python file.
fn code_in(bytes: &[u8]) -> Result<Vec<String>> {
    if !is_notebook(bytes) {
        limits::IMPORTED_CODE_BYTES.check(bytes.len())?;
        return Ok(vec![tidy(&decode(bytes)?).into_owned()]);
    }
    let notebook = Ipynb::from_bytes(bytes)?;
    check_importable(&notebook)?;
    Ok(notebook
        .cells
        .into_iter()
        .filter(|cell| cell.kind == CellKind::Code)
        .map(|cell| cell.source)
        .collect())
}

fn check_importable(notebook: &Ipynb) -> Result<()> {
    limits::IMPORTED_CELLS.check(notebook.cells.len())?;
    let code = notebook.cells.iter().filter(|cell| cell.kind == CellKind::Code);
    limits::IMPORTED_CODE_BYTES.check(code.clone().map(|cell| cell.source.len()).sum::<usize>())?;
    limits::IMPORTED_STATEMENTS.check(code.map(|cell| parts(&cell.source).len()).sum::<usize>())?;
    let language = notebook.metadata["kernelspec"]["language"].as_str();
    if language.is_some_and(|language| !language.to_lowercase().starts_with("python")) {
        return Err(Kind::BadFile.error("This notebook is not in Python, and a lesson's code must be."));
    }
    Ok(())
}

impl ImportedLesson {
    /// `solved` is code from other files, and `folder` is where the notebook's images are.
    pub fn of(
        notebook: &Ipynb,
        solved: &[String],
        stem: &str,
        folder: Option<&Files>,
        cancel: &Cancel,
    ) -> Result<ImportedLesson> {
        check_importable(notebook)?;
        let lab = Lab::of(notebook);
        let survey = LabSurvey::of(notebook, &lab, DefinitionsByName::of(solved.iter().map(String::as_str)));
        let mut drafter = Drafter::new(&lab, survey, ImageStore::new(stem, folder));
        for cell in &lab.cells {
            cancel.check()?;
            drafter.take(cell);
        }
        drafter.finish();
        if drafter.parts.is_empty() {
            return Err(Kind::BadFile.error("This notebook is empty, or only sets things up."));
        }

        let id = own_id(stem, 0, notebook.cells.iter().map(|cell| cell.source.as_str()));
        let note = what_is_left_out(&drafter.left_out).map(|note| format!("# {note}\n")).unwrap_or_default();
        let mut text = format!("---\nid: {id}\nformat: {FORMAT}\n{note}---\n");
        for part in &drafter.parts {
            text.extend(["\n", &part.to_markdown(&drafter.scope)]);
            limits::TEXT_BYTES.check(text.len())?;
        }
        let count = |is_counted: fn(&DraftGoal) -> bool| {
            drafter
                .parts
                .iter()
                .filter(|part| matches!(part, DraftPart::Task(task) if is_counted(&task.goal)))
                .count()
        };
        Ok(ImportedLesson {
            text,
            id,
            judged: count(|goal| !matches!(goal, DraftGoal::Text)),
            written: count(|goal| matches!(goal, DraftGoal::Text)),
            unsolved: count(DraftGoal::is_unsolved),
            images: drafter.images.files,
            left_out: drafter.left_out,
        })
    }
}

fn what_is_left_out(cells: &BTreeSet<usize>) -> Option<String> {
    let noun = if cells.len() == 1 { "cell" } else { "cells" };
    let note =
        format!("The set-up, checkers or folded code in {noun} {} is not shown.", listed(cells, "and"));
    (!cells.is_empty()).then_some(note)
}

struct ImportReply<'a> {
    lesson: ImportedLesson,
    file: &'a str,
    to_dos: Vec<Problem>,
}

impl Report for ImportReply<'_> {
    fn summary(&self) -> Summary {
        let ImportReply { lesson, file, to_dos } = self;
        let entry = |to_do: &Problem| Summary::of("line", to_do.line).with("message", to_do.error.message());
        Summary::of("file", *file)
            .with("lesson", lesson.id.as_str())
            .with("judged", lesson.judged)
            .with("written", lesson.written)
            .list("images", lesson.images.keys().map(String::as_str))
            .list("left_out", lesson.left_out.iter().copied())
            .list("to_do", to_dos.iter().map(entry))
    }
}

impl View for ImportReply<'_> {
    fn show(&self, writer: &mut BlockWriter) {
        let ImportReply { lesson, file, to_dos } = self;
        let images = match lesson.images.len() {
            0 => String::new(),
            count => format!(", with {} beside it", counted(count, "image")),
        };
        writer.say(format!(
            "Wrote {file}: {} and {}{images}.",
            counted(lesson.judged, "judged task"),
            counted(lesson.written, "written answer")
        ));
        writer.notes(what_is_left_out(&lesson.left_out).as_slice());
        if lesson.text.contains(function_task::OFFERED_RULE) {
            writer.say(
                "To require recursion where a task speaks of it, delete the `#` of its `# must: recurse`.",
            );
        }
        writer.gap();
        for Problem { line, error } in to_dos {
            writer.item(
                Line::of(Role::Faint, format!("line {line:<4} ")),
                Line::prose(Role::Plain, error.message()),
            );
        }
        let check = format!("`hanoi check --allow-python {file}`");
        if to_dos.is_empty() {
            return writer.say(format!("Nothing is left to do. Read it through, and run {check}."));
        }
        writer.gap();
        writer.say(format!("Settle each TO DO in the file and delete it. {check} fails until then."));
        if lesson.unsolved > 0 {
            writer.tell(
                Role::Faint,
                "If you have a filled-in copy or the checkers' module, import again with `--solutions FILE`.",
            );
        }
    }
}
