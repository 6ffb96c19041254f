//! The files that `edit` gives to an editor. Many editors return at once and save later, even after the shell has
//! closed. So each file stays, beside a record of what was last read from it, and any shell takes in what has changed.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::random::derive_seed;
use crate::base::storage::{describe, read_within};
use crate::base::text::{decode, tidy};
use crate::base::{Kind, Python, Result, Storage, limits};
use crate::course::taking::log::reload_progress;
use crate::course::taking::log::save_code;
use crate::formats::Stored;
use crate::formats::programs::Place;
use crate::session::{Session, Turn};

const FOLDER: &str = "editor";
const CODE: &str = "py";
const RECORD: &str = "json";

#[derive(Serialize, Deserialize)]
struct LastRead {
    place: Place,
    text: String,
}

impl Stored for LastRead {
    const KIND: &'static str = "hanoi-edit";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "the record of an editor's file";
}

fn folder(session: &Session) -> Option<PathBuf> {
    session.spare_folder.clone().or_else(|| session.progress.as_ref()?.home().path(FOLDER).ok())
}

/// Puts the code in use into its file, and gives that.
pub fn write(session: &mut Session, python: &dyn Python) -> Result<PathBuf> {
    write_in_folder(session).or_else(|error| {
        session.spare_folder = Some(python.spare_folder().ok_or(error)?);
        write_in_folder(session)
    })
}

fn write_in_folder(session: &Session) -> Result<PathBuf> {
    let (storage, place) = (session.shell.context.files.storage(), session.code_place());
    let folder =
        folder(session).ok_or_else(|| Kind::Io.error("There is no folder for the editor's file."))?;
    let path = folder.join(file_stem(&place)).with_extension(CODE);
    let _lock = storage.lock(&folder).map_err(|error| describe(&error, "written"))?;
    // What could not be read is still only there.
    if !storage.find(&path).exists() || read_code(storage, &path).is_ok() {
        let text = session.code_to_edit().trim_end().to_string();
        write_bytes(storage, &path, format!("{text}\n").as_bytes())?;
        write_bytes(storage, &path.with_extension(RECORD), &LastRead { place, text }.to_bytes()?)?;
    }
    Ok(path)
}

/// Readable, safe on any file system, and different for different places.
fn file_stem(place: &Place) -> String {
    let Place::Task { lesson, task, purpose } = place else { return "free-play".into() };
    let letters: String = task.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-').take(24).collect();
    format!("{letters}-{:08x}", derive_seed(*purpose as u64, &[lesson, task]) as u32)
}

/// Picks up what other shells have saved, and what any editor has.
pub fn catch_up(turn: &mut Turn) -> Result<()> {
    if turn.session.progress.is_none() {
        return Ok(());
    }
    reload_progress(turn)?;
    take_in(turn)
}

pub fn take_in(turn: &mut Turn) -> Result<()> {
    let files = turn.session.shell.context.files.clone();
    let storage = files.storage();
    let paths = folder(turn.session).and_then(|folder| storage.list(&folder).ok()).unwrap_or_default();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == CODE)) {
        let record = path.with_extension(RECORD);
        let last_read = read_within(storage, &record, limits::TEXT_BYTES);
        let Ok(LastRead { place, text: before }) = last_read.and_then(|bytes| LastRead::from_bytes(&bytes))
        else {
            continue;
        };
        match read_code(storage, path) {
            Ok(text) if text == before => {}
            Ok(text) => {
                save_code(turn, &place, &before, &text)?;
                write_bytes(storage, &record, &LastRead { place, text }.to_bytes()?)?;
            }
            Err(error) => turn.warn(format!("What was saved in the editor has not been read. {error}")),
        }
    }
    Ok(())
}

fn read_code(storage: &dyn Storage, path: &Path) -> Result<String> {
    let bytes = read_within(storage, path, limits::PROGRAM_BYTES);
    let text = bytes.and_then(|bytes| Ok(tidy(&decode(&bytes)?).trim_end().to_string()));
    text.map_err(|error| error.within(path.display()))
}

fn write_bytes(storage: &dyn Storage, path: &Path, bytes: &[u8]) -> Result<()> {
    storage.write(path, bytes).map_err(|error| describe(&error, "written").within(path.display()))
}
