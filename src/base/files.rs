//! File access as a value that is passed in, so that a lesson can be given less of it than a person has.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::carried::{CarriedFiles, is_code};
use super::error::{Kind, Result};
use super::limits::{self, Limit};
use super::storage::{Found, Storage, describe, read_within};
use super::text::{decode, excerpt, tidy};

#[derive(Clone)]
pub struct Files {
    storage: Rc<dyn Storage>,
    /// What names are relative to. Empty for the working folder.
    folder: PathBuf,
    may_write: bool,
    /// Whether a lesson is refused the files outside its folder.
    confines_lessons: bool,
    /// These are found before any in the folder.
    carried: CarriedFiles,
    /// `None` for a person.
    reads: Option<Rc<LessonReads>>,
}

#[derive(Default)]
struct LessonReads {
    names: RefCell<BTreeSet<String>>,
    /// The first file outside the lesson's folder.
    stray: OnceCell<PathBuf>,
}

impl Files {
    /// The access of the person running the shell.
    pub fn unrestricted(storage: Rc<dyn Storage>, confines_lessons: bool) -> Files {
        Files {
            storage,
            folder: PathBuf::new(),
            may_write: true,
            confines_lessons,
            carried: CarriedFiles::default(),
            reads: None,
        }
    }

    /// The access of a lesson in `folder`.
    pub fn within(&self, folder: &Path, carried: CarriedFiles, may_write: bool) -> Files {
        Files { folder: folder.to_path_buf(), may_write, carried, reads: Some(Rc::default()), ..self.clone() }
    }

    pub fn read_only(&self) -> Files {
        Files { may_write: false, ..self.clone() }
    }

    /// The first file outside its folder that a lesson has read.
    pub fn read_outside_folder(&self) -> Option<PathBuf> {
        self.reads.as_ref()?.stray.get().cloned()
    }

    fn note_name(&self, name: &str) {
        if let Some(reads) = &self.reads {
            reads.names.borrow_mut().insert(name.to_string());
        }
    }

    /// Those that a lesson has looked for, found or not, as it spelled them.
    pub fn names_asked_for(&self) -> BTreeSet<String> {
        self.reads.as_ref().map(|reads| reads.names.borrow().clone()).unwrap_or_default()
    }

    /// For walking through folders, where names need not be text. It is not confined, so a lesson must not get it.
    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    pub fn locate(&self, name: &str) -> PathBuf {
        match (name.strip_prefix("~/"), self.storage.user_folder()) {
            (Some(rest), Some(user_folder)) => user_folder.join(rest),
            _ => self.folder.join(name),
        }
    }

    /// Whether this is among the code that a lesson carries.
    pub fn carries_code(&self, name: &str) -> bool {
        is_code(name) && self.carried.get(name).is_some()
    }

    pub fn find(&self, name: &str) -> Found {
        self.note_name(name);
        match self.carried.get(name) {
            Some(bytes) => Found::File { bytes: bytes.len() as u64, is_read_only: true },
            None => self.storage.find(&self.locate(name)),
        }
    }

    pub fn read(&self, name: &str, limit: Limit) -> Result<Vec<u8>> {
        let path = self.locate(name);
        let bytes = match self.carried.get(name) {
            Some(bytes) => limit.check(bytes.len()).map(|_| bytes.to_vec()),
            None => self.note_reading(&path).and_then(|()| read_within(&*self.storage, &path, limit)),
        };
        self.note_name(name);
        bytes.map_err(|error| error.within(excerpt(name)))
    }

    fn note_reading(&self, path: &Path) -> Result<()> {
        let Some(reads) = &self.reads else { return Ok(()) };
        let real = self.storage.real_path(path);
        if real.starts_with(self.storage.real_path(&self.folder)) {
            return Ok(());
        }
        if self.confines_lessons {
            return Err(Kind::Locked.error("Here, a lesson may read only the files in its own folder."));
        }
        if self.storage.find(path).exists() {
            reads.stray.get_or_init(|| real);
        }
        Ok(())
    }

    pub fn read_text(&self, name: &str) -> Result<String> {
        text_of(&self.read(name, limits::TEXT_BYTES)?, name)
    }

    /// Writes a whole file or nothing. An existing file is replaced only if `is_same_kind` accepts its bytes.
    pub fn write(
        &self,
        name: &str,
        bytes: &[u8],
        kind: &str,
        is_same_kind: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        self.check_replaceable(name, kind, is_same_kind)?;
        let written = self.storage.write(&self.locate(name), bytes);
        written.map_err(|error| describe(&error, "written").within(excerpt(name)))
    }

    pub fn check_replaceable(
        &self,
        name: &str,
        kind: &str,
        is_same_kind: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        if !self.may_write {
            return Err(Kind::Locked
                .error(format!("A lesson may not write files, and this one tried to write {name}."))
                .hint("If you trust the lesson, run it again with `--allow-write`."));
        }
        let found = self.find(name);
        let is_replaceable = match found {
            Found::Nothing | Found::File { bytes: 0, .. } => true,
            Found::File { .. } => self.read(name, limits::GRAPH_BYTES).is_ok_and(|old| is_same_kind(&old)),
            Found::Other => false,
        };
        if !is_replaceable {
            return Err(Kind::Io
                .error(format!("{name} already exists and is not {kind}, so it was left as it is."))
                .hint("Choose another name, or delete that file first."));
        }
        if let Found::File { is_read_only: true, .. } = found {
            return Err(Kind::Io.error(format!("{name} is read-only.")).hint("Choose another name."));
        }
        Ok(())
    }
}

/// The tidy text of the file with this name.
pub fn text_of(bytes: &[u8], name: &str) -> Result<String> {
    Ok(tidy(&decode(bytes).map_err(|error| error.within(name))?).into_owned())
}
