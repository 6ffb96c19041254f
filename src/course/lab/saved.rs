//! Gives a lesson what the cells of a saved notebook hold. It is the student's work, whether or not they checked it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cell_run::{CellContent, SetTask};
use super::layout::is_personal;
use super::work::LabWork;
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::course::taking::choosing::keep;
use crate::formats::hand_in::HandIn;
use crate::formats::lab::CarriedLesson;
use crate::formats::lab::saved::{SavedCell, SavedCells};
use crate::formats::stamp::Stamp;
use crate::lesson::Task;
use crate::lesson::library::LessonSource;
use crate::session::{CommandTable, Session, Turn};
use crate::syntax::lab_cell::{ANSWER, CellAnswer, LabCell};

/// Of the end of a file's name, where that stands for a student's.
const FILE_NAME_BYTES: usize = 200;

/// For the students' copy that a notebook carries.
pub fn carried_player(carried: &CarriedLesson, session: &Session, table: CommandTable) -> Result<Player> {
    let copy =
        carried.copy.as_ref().ok_or_else(|| Kind::BadFile.error("This notebook has lost its lesson."))?;
    let lesson = LessonSource::from_bytes(copy.as_bytes(), "this lab")?.open()?;
    Ok(Player::new(Rc::new(lesson), session, table))
}

/// By the instructor's own lessons, since a student can change the one in their notebook. Returns the notes on it.
pub fn take_in_to_grade<'a>(
    hand_in: &mut HandIn,
    file: &str,
    mut players: impl Iterator<Item = &'a Player>,
    runs_code: bool,
) -> Result<Vec<String>> {
    let Some(cells) = hand_in.cells.take() else { return Ok(Vec::new()) };
    let mut notes = match players.find(|player| player.lesson.id == cells.lesson.id) {
        Some(player) => take_in(hand_in, &cells, player, runs_code, "`--allow-python` judges it.")?,
        None => {
            let id = excerpt(&cells.lesson.id);
            let note = format!(
                "This notebook is for the lesson {id}, which is not being graded. Give it with `--lesson FILE`."
            );
            [&cells.notes[..], &[note]].concat()
        }
    };
    if hand_in.student.is_empty() {
        hand_in.student = format!(
            "No name in {}",
            &file[file.ceil_char_boundary(file.len().saturating_sub(FILE_NAME_BYTES))..]
        );
        notes.push("No name was typed in this notebook, so it is listed under the name of its file.".into());
    }
    Ok(notes)
}

/// By the lesson that the notebook carries, which is kept so that the student can go on with it. No code is run.
/// Returns the notes on it.
pub fn take_in_to_restore(hand_in: &mut HandIn, turn: &mut Turn) -> Result<Vec<String>> {
    let Some(cells) = hand_in.cells.take() else { return Ok(Vec::new()) };
    if cells.lesson.copy.is_none() {
        return Ok(
            [&cells.notes[..], &["Without that cell, only the verdicts can be restored.".into()]].concat()
        );
    }
    let player = carried_player(&cells.lesson, turn.session, turn.table)?;
    let notes = take_in(hand_in, &cells, &player, false, "It is restored, for you to `submit`.")?;
    // One that is here already may be newer, or the instructor's own.
    if turn.session.kept_lessons.as_ref().is_some_and(|kept| kept.with_id(&player.lesson.id).is_none()) {
        keep(&player, turn)?;
    }
    Ok(notes)
}

/// `remedy` is for code that is not run.
fn take_in(
    hand_in: &mut HandIn,
    cells: &SavedCells,
    player: &Player,
    runs_code: bool,
    remedy: &str,
) -> Result<Vec<String>> {
    let notes = cells.notes.clone();
    let mut lab = LabWork::new(player.clone(), &hand_in.student, hand_in.clone().into_progress());
    // So that it comes to the same whenever it is read.
    lab.player.context.clock = None;
    lab.since = hand_in.time.map(Stamp::from).unwrap_or_default();
    let (overview, unrun, written) = (lab.overview(), Vec::new(), BTreeMap::new());
    let mut reader = CellReader { lab, overview, cells, runs_code, notes, unrun, written };
    reader.read()?;
    let CellReader { lab, mut notes, unrun, .. } = reader;
    if !unrun.is_empty() {
        notes.push(format!(
            "The code for {} was not checked as it now stands. {remedy}",
            listed(unrun, "and")
        ));
    }
    *hand_in = HandIn::new(&hand_in.student, None, hand_in.time, lab.progress);
    Ok(notes)
}

struct CellReader<'a> {
    lab: LabWork,
    /// Of the work that the outputs recorded.
    overview: Session,
    cells: &'a SavedCells,
    runs_code: bool,
    notes: Vec<String>,
    /// The tasks whose code was not judged.
    unrun: Vec<String>,
    /// By task, the words in its last cell so far.
    written: BTreeMap<String, String>,
}

impl CellReader<'_> {
    fn read(&mut self) -> Result<()> {
        let mut contents = Vec::new();
        for cell in &self.cells.code {
            self.lab.take_loose_cell(LabCell(&cell.source));
        }
        for cell in &self.cells.code {
            contents
                .extend(self.contents_of(cell).into_iter().map(|(set, content)| (Some(cell), set, content)));
        }
        let orphans = self.functions_without_a_cell(&contents);
        contents.extend(orphans.into_iter().map(|(set, content)| (None, set, content)));
        // A function may use one from further down.
        for (_, set, content) in &contents {
            self.lab.save_content(set, content);
        }
        // A host that cannot block is asked for all the runs of Python at once.
        let mut waiting = Ok(());
        for (cell, set, content) in &contents {
            match self.judge(set, content, cell.is_some_and(|cell| cell.is_checked)) {
                Err(error) if error.request().is_some() => waiting = Err(error),
                Err(error) if error.is_halt() || (self.runs_code && error.is_unrun_python()) => {
                    return Err(error);
                }
                Err(error) => self.notes.push(format!(
                    "What is written for {} could not be judged. {}",
                    set.task.id,
                    error.message()
                )),
                Ok(()) => {}
            }
        }
        self.note_texts();
        waiting
    }

    fn contents_of(&mut self, saved: &SavedCell) -> Vec<(SetTask, CellContent)> {
        let (cell, number) = (LabCell(&saved.source), saved.number);
        if !cell.has_check() && cell.value_of(ANSWER).is_some_and(|answer| !answer.text.is_empty()) {
            self.notes
                .push(format!("Cell {number} has an answer but no `lab.check` line, so it is not counted."));
        }
        let mut contents = Vec::new();
        for check in cell.checks() {
            let content = check.and_then(|(check, answer): (_, Option<CellAnswer>)| {
                let set = self.lab.set(&check.task, &self.overview)?;
                // The kernel knew better what it came to.
                let answer = answer.filter(|answer| !(answer.may_be_computed && saved.is_checked));
                let content = self.lab.content(&set, cell, answer.as_ref().map(|answer| &*answer.text))?;
                Ok((set, content))
            });
            match content {
                Ok((set, CellContent::Nothing)) if is_answered_outside_quotes(&set, saved) => {
                    self.notes.push(format!(
                        "Cell {number} has writing for {} outside the quotes, which is not judged.",
                        set.task.id
                    ));
                }
                Ok(content) => contents.push(content),
                Err(_) if saved.is_checked => {}
                Err(error) => self.notes.push(format!("Cell {number} is not counted. {}", error.message())),
            }
        }
        contents
    }

    /// Those whose check line has been deleted.
    fn functions_without_a_cell(
        &self,
        found: &[(Option<&SavedCell>, SetTask, CellContent)],
    ) -> Vec<(SetTask, CellContent)> {
        let player = self.lab.player.as_set(&self.overview);
        let functions = player.lesson.tasks().filter(|(_, task)| task.sample.function_name().is_some());
        let lost = functions.filter(|(_, task)| found.iter().all(|(_, set, _)| set.task.id != task.id));
        let with_code = |set: SetTask| Some((self.lab.content(&set, LabCell(""), None).ok()?, set));
        lost.filter_map(|(_, task)| with_code(self.lab.set(&task.id, &self.overview).ok()?))
            .map(|(content, set)| (set, content))
            .collect()
    }

    fn judge(&mut self, set: &SetTask, content: &CellContent, is_checked: bool) -> Result<()> {
        let (id, work) = (&set.task.id, self.lab.work_on(&set.task));
        match content {
            CellContent::Nothing => return Ok(()),
            CellContent::Answer(words) if !set.instance.is_judged() => {
                if self.written.insert(id.clone(), words.clone()).is_some_and(|earlier| earlier != *words) {
                    self.notes
                        .push(format!("{id} has different answers in several cells, and the last is taken."));
                }
                if work.written() == Some(words) {
                    return Ok(());
                }
            }
            _ if is_checked => return Ok(()),
            CellContent::Code { .. } if !self.runs_code => {
                self.unrun.extend((!work.claims_done() && !self.unrun.contains(id)).then(|| id.clone()));
                return Ok(());
            }
            _ => {}
        }
        let mut run = self.lab.begin(set)?;
        if is_personal(&run.open) && self.lab.student.is_empty() && !work.is_begun() {
            self.notes
                .push(format!("{id} differs between students, so with no name its answer cannot be judged."));
            return Ok(());
        }
        let judged = run.judge(content);
        self.lab.keep(&run, self.cells.lesson.wordings.get(id).map(String::as_str));
        judged
    }

    fn note_texts(&mut self) {
        let player = self.lab.player.as_set(&self.overview);
        let is_unwritten =
            |task: &Task| !task.sample.is_judged() && self.lab.work_on(task).written().is_none();
        if !self.cells.own_texts.is_empty() && player.lesson.tasks().any(|(_, task)| is_unwritten(task)) {
            let numbers = listed(self.cells.own_texts.iter().take(10).map(|cell| cell.number), "and");
            self.notes.push(format!("A written answer is missing, and may be in a cell of text that was added or changed: {numbers}."));
        }
    }
}

fn is_answered_outside_quotes(set: &SetTask, saved: &SavedCell) -> bool {
    let cell = LabCell(&saved.source);
    let is_empty =
        cell.checks().into_iter().flatten().filter_map(|(_, answer)| answer).all(|own| own.text.is_empty());
    set.instance.function_name().is_none() && is_empty && cell.writing_elsewhere().is_some()
}
