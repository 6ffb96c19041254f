//! The lab that a shared notebook has opened: its first cell, and each cell that checks a task.

use maud::{Markup, html};
use serde::Deserialize;

use super::cell::CellOutput;
use crate::base::text::tidy;
use crate::base::{Kind, Result};
use crate::course::lab::checking::CheckedCell;
use crate::course::lab::saved::carried_player;
use crate::course::lab::work::LabWork;
use crate::course::taking::students::checked_name;
use crate::engine::Engine;
use crate::engine::table::TABLE;
use crate::formats::hand_in::HandIn;
use crate::formats::lab::{CarriedLesson, Unpacker, packed};
use crate::formats::progress::Progress;
use crate::formats::work::is_one_person;
use crate::lesson::progress::ProgressStore;
use crate::render::{BlockWriter, Complaint, Output, Summary};
use crate::syntax::lab_cell::LabCell;

#[derive(Deserialize)]
pub struct FirstCell {
    name: String,
    /// As the cell carries it.
    lesson: String,
    /// The whole notebook as it was last saved, where the kernel can get it.
    saved: Option<String>,
}

#[derive(Deserialize)]
pub struct TaskCell {
    source: String,
    /// What Python made of its `answer`.
    answer: Option<String>,
    /// The cells that have been run since the last request.
    #[serde(default)]
    earlier: Vec<String>,
}

pub struct OpenLab {
    work: LabWork,
    /// The last name that was given.
    owner: String,
    /// Where this machine keeps that student's work. Work with no name could be anybody's, and is not kept.
    store: Option<ProgressStore>,
}

impl OpenLab {
    /// To run that cell is to let the lesson's Python run.
    pub fn open(
        first: FirstCell,
        last: &mut Option<OpenLab>,
        engine: &Engine,
        cell: &mut CellOutput,
    ) -> Result<()> {
        let name = if first.name.trim().is_empty() { String::new() } else { checked_name(&first.name)? };
        let carried = Unpacker::default()
            .all_in::<CarriedLesson>(&first.lesson)
            .pop()
            .unwrap_or_else(|| Err(Kind::BadFile.error("This cell has lost its lesson.")));
        let carried =
            carried.map_err(|error| error.hint("Copy this cell in again from a fresh notebook."))?;
        let mut player = carried_player(&carried, &engine.session, TABLE)?;
        player.context.python = engine.session.shell.context.python.clone();

        let home = engine.session.progress.as_ref().map(|store| store.home().of(&name));
        let store = home.filter(|_| !name.is_empty()).map(ProgressStore::new);
        let mut lab = OpenLab { work: LabWork::new(player, &name, Progress::default()), owner: name, store };
        match last.take() {
            Some(last) if is_one_person(&last.owner, &lab.owner) => {
                lab.work.progress = last.work.progress;
                lab.owner = if lab.owner.is_empty() { last.owner } else { lab.owner };
            }
            Some(last) => cell.complain(Complaint::warning(format!(
                "What was checked as {} stays under that name. Run your cells again to have them checked as yours.",
                last.owner
            ))),
            None => {}
        }
        let saved = first.saved.and_then(|text| HandIn::read(text.as_bytes()).ok().flatten());
        if let Some(saved) =
            saved.filter(|saved| saved.is_on(&carried.id) && is_one_person(&saved.student, &lab.owner))
        {
            lab.work.progress.lessons.merge(saved.lessons);
        }
        lab.save(cell);
        let shell = &engine.session.shell;
        BlockWriter::fill(cell, shell.style, &shell.context.cancel, |writer| lab.work.greet(writer))?;
        let records = lab.work.all_records().map(|record| packed(&record)).collect::<Result<Vec<_>>>()?;
        cell.conclude(Summary::default(), None, hidden(&records));
        *last = Some(lab);
        Ok(())
    }

    /// A mistake is part of the work, so it is shown, and is no failure of the request.
    pub fn check(&mut self, task_cell: TaskCell, output: &mut CellOutput) {
        for earlier in &task_cell.earlier {
            self.work.take_loose_cell(LabCell(&tidy(earlier)));
        }
        let source = tidy(&task_cell.source);
        let cell = LabCell(&source);
        let (checks, mut records, mut last) = (cell.checks(), Vec::new(), None);
        let computed = task_cell.answer.as_deref().filter(|_| checks.len() == 1);
        let mut summary = Summary::default();
        for check in checks {
            let checked = check.and_then(|check| self.work.check(cell, check, computed, output));
            match checked.and_then(|checked| Ok((checked.record.as_ref().map(packed).transpose()?, checked)))
            {
                Ok((record, CheckedCell { summary: own, session, .. })) => {
                    records.extend(record);
                    (summary, last) = (own, Some(session));
                }
                Err(error) => output.complain(Complaint::of_error(&error)),
            }
        }
        self.save(output);
        output.conclude(summary, last, hidden(&records));
    }

    /// And takes up what the machine had kept.
    fn save(&mut self, cell: &mut CellOutput) {
        let Some(store) = &mut self.store else { return };
        store.update(|kept| _ = kept.merge(self.work.progress.clone()));
        self.work.progress = store.progress().clone();
        for warning in store.take_warnings() {
            cell.complain(Complaint::warning(warning));
        }
    }
}

fn hidden(records: &[String]) -> Markup {
    html! { @for record in records { span hidden data-record=(record) {} } }
}
