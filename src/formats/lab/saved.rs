//! A notebook that a student has saved, as a hand-in. Its outputs say what was checked, and its cells what they wrote.

use std::collections::BTreeSet;

use super::{CarriedLesson, CellRecord, Unpacker};
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result, limits};
use crate::formats::notebook::{CellKind, Ipynb, IpynbCell};
use crate::formats::time::Time;
use crate::formats::work::{Work, is_one_person};
use crate::syntax::lab_cell::{LabCell, NAME};

/// What is left to do with a saved notebook once its records are read, and needs its lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedCells {
    /// Only its id is known if the first cell has gone.
    pub lesson: CarriedLesson,
    pub code: Vec<SavedCell>,
    /// The cells of text that the student has added or changed.
    pub own_texts: Vec<SavedCell>,
    /// What whoever reads it should know.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedCell {
    /// From 1, counting every cell.
    pub number: usize,
    pub source: String,
    /// Whether its output is the verdict on this very text.
    pub is_checked: bool,
}

#[derive(Default)]
pub struct SavedLab {
    /// Empty if none was typed.
    pub student: String,
    /// That of the last check.
    pub time: Option<Time>,
    pub work: Work,
    pub cells: SavedCells,
}

/// What one cell carries.
struct Carried<'a> {
    number: usize,
    cell: &'a IpynbCell,
    lesson: Option<CarriedLesson>,
    records: Vec<CellRecord>,
}

impl SavedLab {
    /// `None` for a notebook that `share` did not make.
    pub fn of(notebook: &Ipynb) -> Result<Option<SavedLab>> {
        // Cells that were merged are still judged one by one.
        let counts = notebook.cells.iter().map(|cell| LabCell(&cell.source).check_count().max(1));
        limits::NOTEBOOK_CELLS.check(counts.sum::<usize>())?;
        let (mut saved, mut unpacker) = (SavedLab::default(), Unpacker::default());
        let mut cells = Vec::new();
        for (number, cell) in (1..).zip(&notebook.cells) {
            cells.push(Carried::by(number, cell, &mut unpacker, &mut saved.cells.notes)?);
        }
        if !saved.find_lesson_and_name(&cells) {
            return match cells.iter().any(|own| own.cell.kind == CellKind::Code && own.text().has_check()) {
                true => Err(Kind::BadFile
                    .error("This notebook has lost its first cell, which says what lesson it is and whose.")
                    .hint("Copy that cell in from a fresh notebook, and type the name in it.")),
                false => Ok(None),
            };
        }
        let mut is_in_other_lab = false;
        for carried in cells {
            if let Some(lesson) = &carried.lesson {
                is_in_other_lab = lesson.id != saved.cells.lesson.id;
                saved.cells.notes.extend(is_in_other_lab.then(|| {
                    let (number, id) = (carried.number, excerpt(&lesson.id));
                    format!(
                        "Cell {number} begins another lab, {id}, of which only what was checked is counted."
                    )
                }));
            }
            saved.take(carried, is_in_other_lab);
        }
        saved.cells.notes.dedup();
        Ok(Some(saved))
    }

    /// Returns whether there was anything to go by.
    fn find_lesson_and_name(&mut self, cells: &[Carried]) -> bool {
        let records = || cells.iter().flat_map(|own| &own.records);
        let names: Vec<String> = match (cells.iter().find_map(|own| own.lesson.clone()), records().next()) {
            (Some(lesson), _) => {
                self.cells.lesson = lesson;
                let firsts = cells.iter().filter(|own| own.lesson.is_some());
                firsts.filter_map(|own| Some(own.text().value_of(NAME)?.text)).collect()
            }
            (None, Some(record)) => {
                self.cells.lesson.id.clone_from(&record.lesson);
                self.cells
                    .notes
                    .push("The first cell has gone, so the name is taken from the checks.".into());
                records().map(|record| record.student.clone()).collect()
            }
            (None, None) => return false,
        };
        let names = BTreeSet::from_iter(names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()));
        let fullest = names.iter().max_by_key(|name| name.len()).copied().unwrap_or_default();
        if names.iter().all(|name| is_one_person(name, fullest)) {
            self.student = fullest.into();
        } else {
            let names = listed(names.iter().take(5).map(|name| excerpt(name)), "and");
            self.cells.notes.push(format!("It has the names {names}, so it is counted for none of them."));
        }
        true
    }

    fn take(&mut self, carried: Carried, mut is_in_other_lab: bool) {
        let (number, fingerprint) = (carried.number, carried.text().fingerprint());
        let mut is_checked = false;
        for record in carried.records {
            if record.lesson != self.cells.lesson.id && !std::mem::replace(&mut is_in_other_lab, true) {
                let id = excerpt(&record.lesson);
                self.cells
                    .notes
                    .push(format!("Cell {number} is from another lab, {id}, and counts only there."));
            }
            if !is_one_person(&record.student, &self.student) {
                self.cells.notes.push(format!(
                    "Cell {number} was checked under the name {}. That verdict is not counted, and what the cell holds is taken as unchecked.",
                    excerpt(&record.student)
                ));
                continue;
            }
            if self.student.is_empty() && !record.student.is_empty() {
                let note = format!("Some cells were checked under the name {}.", excerpt(&record.student));
                self.cells.notes.extend((!self.cells.notes.contains(&note)).then_some(note));
            }
            is_checked |= record.cell == Some(fingerprint);
            self.time = self.time.max(record.time);
            self.work.merge(Work([(record.lesson, [(record.task, record.work)].into())].into()));
        }
        let cell = SavedCell { number, source: carried.cell.source.clone(), is_checked };
        let texts = &self.cells.lesson.texts;
        match carried.cell.kind {
            _ if is_in_other_lab || carried.lesson.is_some() || cell.source.trim().is_empty() => {}
            CellKind::Code => self.cells.code.push(cell),
            _ if texts.is_empty() || texts.contains(&fingerprint) => {}
            _ => self.cells.own_texts.push(cell),
        }
    }
}

impl<'a> Carried<'a> {
    /// A record that cannot be read leaves its cell unchecked.
    fn by(
        number: usize,
        cell: &'a IpynbCell,
        unpacker: &mut Unpacker,
        notes: &mut Vec<String>,
    ) -> Result<Carried<'a>> {
        let lesson = unpacker.all_in(&cell.source).into_iter().next().transpose()?;
        let mut records = Vec::new();
        for html in cell.outputs.iter().filter_map(|output| output.data.text("text/html")) {
            for record in unpacker.all_in(&html) {
                match record {
                    Ok(record) => records.push(record),
                    Err(error) if error.kind == Kind::Limit => return Err(error),
                    Err(error) => notes.push(format!("The record in cell {number} is passed over. {error}")),
                }
            }
        }
        Ok(Carried { number, cell, lesson, records })
    }

    fn text(&self) -> LabCell<'a> {
        LabCell(&self.cell.source)
    }
}
