//! Gives a lesson what the cells of a saved notebook hold. It is the student's work, whether or not they checked it.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::cell_run::{CellContent, SetTask};
use super::layout::is_personal;
use super::work::LabWork;
use crate::base::text::{excerpt, listed};
use crate::base::{Error, Kind, Result};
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
const BETWEEN_CELLS: &str = "\n\n[In another cell:]\n";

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
    let (overview, unrun) = (lab.overview(), Vec::new());
    let mut reader = CellReader { lab, overview, cells, runs_code, notes, unrun };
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
}

/// What one cell holds for one task.
struct HeldWork {
    set: SetTask,
    content: CellContent,
    /// Whether the cell's output is the verdict on it.
    is_checked: bool,
    may_be_computed: bool,
}

impl CellReader<'_> {
    fn read(&mut self) -> Result<()> {
        for cell in &self.cells.code {
            self.lab.take_loose_cell(LabCell(&cell.source));
        }
        let mut held = Vec::new();
        for cell in &self.cells.code {
            held.extend(self.held_in(cell));
        }
        held.extend(self.functions_without_a_cell(&held));
        let held = with_words_joined(held);
        // A function may use one from further down.
        for HeldWork { set, content, .. } in &held {
            self.lab.save_content(set, content);
        }
        // A host that cannot block is asked for all the runs of Python at once.
        let (mut waiting, mut right) = (Ok(()), BTreeSet::new());
        for own @ HeldWork { set, .. } in &held {
            // Of several copies of a cell, the right one's code is what other tasks use.
            if right.contains(&set.task.id) {
                continue;
            }
            self.lab.save_content(set, &own.content);
            match self.judge(own) {
                Err(error) if error.request().is_some() => waiting = Err(error),
                Err(error) if error.is_halt() || (self.runs_code && error.is_unrun_python()) => {
                    return Err(error);
                }
                Err(error) => self.notes.push(format!(
                    "What is written for {} could not be judged. {}",
                    set.task.id,
                    error.message()
                )),
                Ok(is_right) => right.extend(is_right.then_some(&set.task.id)),
            }
        }
        self.note_texts();
        waiting
    }

    fn held_in(&mut self, saved: &SavedCell) -> Vec<HeldWork> {
        let (cell, number) = (LabCell(&saved.source), saved.number);
        if !cell.has_check() && cell.value_of(ANSWER).is_some_and(|answer| !answer.text.is_empty()) {
            self.notes
                .push(format!("Cell {number} has an answer but no `lab.check` line, so it is not counted."));
        }
        let (mut held, is_checked) = (Vec::new(), saved.is_checked);
        for check in cell.checks() {
            let own = check.and_then(|(check, answer): (_, Option<CellAnswer>)| {
                let set = self.lab.set(&check.task, &self.overview)?;
                let is_answer = set.instance.function_name().is_none();
                let may_be_computed =
                    is_answer && answer.as_ref().is_some_and(|answer| answer.may_be_computed);
                let content = self.lab.content(&set, cell, answer.as_ref())?;
                let is_unanswered = is_answer
                    && !may_be_computed
                    && answer.as_ref().is_none_or(|answer| answer.text.is_empty());
                if is_unanswered
                    && matches!(content, CellContent::Nothing)
                    && !cell.all_writing(answer.as_ref()).is_empty()
                {
                    self.notes.push(format!(
                        "Cell {number} has writing for {} outside the quotes, which is not judged.",
                        set.task.id
                    ));
                }
                Ok(HeldWork { set, content, is_checked, may_be_computed })
            });
            match own {
                // The kernel knew better what it came to.
                Ok(own) if own.may_be_computed && is_checked => {}
                Ok(own) => held.push(own),
                Err(_) if saved.is_checked => {}
                Err(error) => self.notes.push(format!("Cell {number} is not counted. {}", error.message())),
            }
        }
        held
    }

    /// Those whose check line has been deleted.
    fn functions_without_a_cell(&self, found: &[HeldWork]) -> Vec<HeldWork> {
        let player = self.lab.player.as_set(&self.overview);
        let functions = player.lesson.tasks().filter(|(_, task)| task.sample.function_name().is_some());
        let lost = functions.filter(|(_, task)| found.iter().all(|own| own.set.task.id != task.id));
        let with_code = |set: SetTask| {
            let content = self.lab.content(&set, LabCell(""), None).ok()?;
            Some(HeldWork { set, content, is_checked: false, may_be_computed: false })
        };
        lost.filter_map(|(_, task)| with_code(self.lab.set(&task.id, &self.overview).ok()?)).collect()
    }

    /// Returns whether it was judged now, and is right.
    fn judge(&mut self, held: &HeldWork) -> Result<bool> {
        let HeldWork { set, content, .. } = held;
        let (id, work) = (&set.task.id, self.lab.work_on(&set.task));
        match content {
            CellContent::Nothing if !held.may_be_computed => return Ok(false),
            CellContent::Answer(words) if work.written() == Some(words) => return Ok(false),
            CellContent::Answer(_) if !set.instance.is_judged() => {}
            _ if held.is_checked => return Ok(false),
            CellContent::Code { .. } if !self.runs_code => {
                self.unrun.extend((!work.claims_done() && !self.unrun.contains(id)).then(|| id.clone()));
                return Ok(false);
            }
            _ => {}
        }
        let mut run = self.lab.begin(set)?;
        if is_personal(&run.open) && self.lab.student.is_empty() && !work.is_begun() {
            self.notes
                .push(format!("{id} differs between students, so with no name its answer cannot be judged."));
            return Ok(false);
        }
        let judged = run.judge(content);
        let is_right = run.work().claims_done();
        let has_stopped = judged.as_ref().is_err_and(Error::is_halt);
        if held.may_be_computed && set.instance.is_judged() && !is_right && !has_stopped {
            self.notes.extend((!work.claims_done()).then(|| format!("The answer to {id} was not checked, and may be one that Python works out. Its cell must be run, and the notebook saved again.")));
            return Ok(false);
        }
        self.lab.keep(&run, self.cells.lesson.wordings.get(id).map(String::as_str));
        judged.map(|()| is_right)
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

/// Where copies of a cell have different answers in words, the instructor reads them all.
fn with_words_joined(held: Vec<HeldWork>) -> Vec<HeldWork> {
    let mut joined: Vec<HeldWork> = Vec::new();
    for own in held {
        let is_rival = |other: &&mut HeldWork| {
            other.set.task.id == own.set.task.id && matches!(other.content, CellContent::Answer(_))
        };
        match (joined.iter_mut().find(is_rival).map(|other| &mut other.content), &own.content) {
            (Some(CellContent::Answer(earlier)), CellContent::Answer(words))
                if !own.set.instance.is_judged() =>
            {
                if earlier.split(BETWEEN_CELLS).all(|other| other != words) {
                    earlier.extend([BETWEEN_CELLS, words]);
                }
            }
            _ => joined.push(own),
        }
    }
    joined
}
