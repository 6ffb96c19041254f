//! The files that the page hands over: those that are dropped on it, and the progress that other tabs have stored.

use std::rc::Rc;

use serde::Serialize;

use crate::base::carried::{CarriedFiles, portable_name, stays_inside};
use crate::base::text::{decode, has_ending, tidy};
use crate::base::{Kind, Result, limits};
use crate::course::player::Player;
use crate::course::sharing::used_files::UsedFiles;
use crate::engine::table::TABLE;
use crate::formats::hand_in::HandIn;
use crate::formats::notebook::is_notebook;
use crate::formats::progress::Progress;
use crate::formats::save::Save;
use crate::formats::sealed::is_sealed;
use crate::formats::zip::is_zip;
use crate::formats::{Stored, graph as graph_files};
use crate::lesson::description::Form;
use crate::lesson::library::{self, LessonSource};
use crate::lesson::packed::lesson_in_zip;
use crate::session::Session;
use crate::syntax::code;

/// What a file is for, as far as can be told without opening it properly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    Lesson,
    /// Any but a students' copy.
    Zip,
    Script,
    Save,
    HandIn,
    /// Functions, and not a graph.
    Python,
    /// Perhaps a graph, which has no mark of its own.
    Other,
}

impl FileKind {
    pub fn of(file: &str, session: &Session) -> FileKind {
        let files = &session.shell.context.files;
        match files.read(file, limits::TEXT_BYTES) {
            Ok(bytes) if is_students_copy(&bytes) => FileKind::Lesson,
            _ if has_ending(file, &[".zip"]) => FileKind::Zip,
            _ if library::is_lesson(file, files) => FileKind::Lesson,
            Ok(bytes) if HandIn::is_marked(&bytes) || is_saved_lab(&bytes) => FileKind::HandIn,
            Ok(bytes) if Save::is_marked(&bytes) => FileKind::Save,
            _ if has_ending(file, &[".hanoi"]) => FileKind::Script,
            Ok(bytes) if has_ending(file, &[".py"]) && is_code(file, &bytes, session) => FileKind::Python,
            _ => FileKind::Other,
        }
    }
}

/// Of the files of a dropped folder, a lesson with tasks comes before notes, and the author's own before a students' copy.
pub fn lesson_among(names: Vec<String>, session: &Session) -> Option<String> {
    let rank = |name: &String| {
        let source = LessonSource::find(name, &session.shell.context.files).unwrap_or_default();
        (
            source.open().is_ok_and(|lesson| !lesson.has_tasks()),
            source.carried.is_some(),
            name.matches('/').count(),
        )
    };
    names.into_iter().filter(|name| FileKind::of(name, session) == FileKind::Lesson).min_by_key(rank)
}

/// Whatever it has been renamed to.
fn is_students_copy(bytes: &[u8]) -> bool {
    match is_zip(bytes) {
        true => is_zip_of_copy(bytes),
        false => decode(bytes).is_ok_and(|text| is_sealed(&tidy(&text))),
    }
}

/// A zip of a class's work may have a copy of the lesson in it too.
fn is_zip_of_copy(bytes: &[u8]) -> bool {
    let has_work = |files: &CarriedFiles| {
        files.iter().any(|(_, bytes)| HandIn::is_marked(bytes) || is_saved_lab(bytes) || is_zip(bytes))
    };
    lesson_in_zip(bytes).is_ok_and(|(lesson, files)| is_sealed(&lesson.text) && !has_work(&files))
}

/// Any other notebook may have a graph in it.
fn is_saved_lab(bytes: &[u8]) -> bool {
    is_notebook(bytes) && !matches!(HandIn::read(bytes), Ok(None))
}

/// A file may have both functions and a graph. It is taken for the graph, unless a function is being asked for.
fn is_code(file: &str, bytes: &[u8], session: &Session) -> bool {
    let Session { shell, task, .. } = session;
    let is_asked_for = task.as_ref().is_some_and(|open| matches!(open.description.form, Form::Code));
    bytes.len() <= limits::PYTHON_BYTES.max
        && decode(bytes).is_ok_and(|text| code::has_definition(&text))
        && (is_asked_for
            || graph_files::read(bytes, file, Default::default(), &shell.context.cancel).is_err())
}

/// The names of those that a lesson uses and does not carry, for the page to fetch from the lesson's address.
pub fn files_beside(file: &str, session: &Session) -> Result<Vec<String>> {
    let lesson = Rc::new(LessonSource::find(file, &session.shell.context.files)?.open()?);
    let used = UsedFiles::of(&Player::new(lesson.clone(), session, TABLE), TABLE)?;
    let is_carried = |name: &str| lesson.carried.as_ref().is_some_and(|files| files.get(name).is_some());
    let names = used.names().map(|name| portable_name(name));
    Ok(names.filter(|name| stays_inside(name) && !is_carried(name)).take(limits::SHARED_FILES.max).collect())
}

/// Adds the work in a progress file, since each tab has its own copy of the storage.
pub fn merge_progress(bytes: &[u8], session: &mut Session) -> Result<()> {
    let other = Progress::from_bytes(bytes)?;
    let store = session.progress.as_mut().ok_or_else(|| Kind::State.error("No progress is kept here."))?;
    store.update(|progress| {
        // The stored seed wins, so that all the copies come to agree.
        progress.seed = other.seed.or(progress.seed);
        progress.merge(other);
    });
    Ok(())
}
