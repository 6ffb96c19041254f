//! The teachers' lessons that have been opened here. Each is kept whole in the data folder, under its id, so that it
//! outlasts its download.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Lesson;
use super::library::{self, LessonSource};
use super::student_folder::{Home, safe_name};
use crate::base::carried::CarriedFiles;
use crate::base::order::sorted_by;
use crate::base::storage::read_within;
use crate::base::text::{excerpt, fold};
use crate::base::{Result, limits};
use crate::formats::Stored;
use crate::formats::sealed::SealedLesson;

const FOLDER: &str = "lessons";

#[derive(Serialize, Deserialize)]
struct KeptRecord {
    /// Where it was last opened from.
    file: String,
    sealed: String,
}

impl Stored for KeptRecord {
    const KIND: &'static str = "hanoi-kept-lesson";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a kept lesson";
}

pub struct KeptLesson {
    /// It carries its files. Its `origin` is its name, which `learn` takes.
    pub lesson: Rc<Lesson>,
    /// Where it was last opened from.
    pub file: String,
    /// In the data folder.
    pub path: PathBuf,
}

impl KeptLesson {
    fn read(path: PathBuf, home: &Home) -> Result<KeptLesson> {
        let bytes = read_within(&*home.storage, &path, limits::TEXT_BYTES)?;
        let KeptRecord { file, sealed } = KeptRecord::from_bytes(&bytes)?;
        let folder = Path::new(&file).parent().unwrap_or(Path::new("")).to_path_buf();
        let lesson = LessonSource::from_bytes(sealed.as_bytes(), &file)?.open()?;
        let lesson = Rc::new(Lesson { origin: name_for(&lesson.id), folder: Some(folder), ..lesson });
        Ok(KeptLesson { lesson, file, path })
    }

    pub fn name(&self) -> &str {
        &self.lesson.origin
    }
}

/// The built-in lessons keep their own names.
fn name_for(id: &str) -> String {
    if library::built_in(id).is_some() { format!("my-{id}") } else { id.into() }
}

/// They are shared by all the students of a data folder, and read when they are first wanted.
pub struct KeptLessons {
    home: Home,
    known: RefCell<Option<Vec<Rc<KeptLesson>>>>,
}

impl KeptLessons {
    pub fn new(home: &Home) -> KeptLessons {
        KeptLessons { home: home.of_guest(), known: RefCell::default() }
    }

    /// Another shell may have kept one since.
    pub fn refresh(&self) {
        self.known.take();
    }

    /// In the order of their names. One that is damaged, or from a newer version, is passed over.
    pub fn all(&self) -> Vec<Rc<KeptLesson>> {
        self.known.borrow_mut().get_or_insert_with(|| self.read_all()).clone()
    }

    fn read_all(&self) -> Vec<Rc<KeptLesson>> {
        let paths =
            self.home.path(FOLDER).and_then(|folder| self.home.storage.list(&folder)).unwrap_or_default();
        let read = paths.into_iter().filter_map(|path| KeptLesson::read(path, &self.home).ok());
        let in_place = read.filter(|kept| self.path_for(&kept.lesson.id).is_ok_and(|path| path == kept.path));
        sorted_by(Vec::from_iter(in_place.map(Rc::new)), |kept| kept.name().to_string())
    }

    fn path_for(&self, id: &str) -> io::Result<PathBuf> {
        Ok(self.home.path(FOLDER)?.join(format!("{}.json", safe_name(id, id))))
    }

    pub fn with_id(&self, id: &str) -> Option<Rc<KeptLesson>> {
        self.all().into_iter().find(|kept| kept.lesson.id == id)
    }

    /// By its name, or else by that of the file that it came in, with or without the ending.
    pub fn named(&self, name: &str) -> Option<Rc<KeptLesson>> {
        let (all, folded) = (self.all(), fold(name));
        let is_its_file = |kept: &KeptLesson| {
            let file = Path::new(&kept.file);
            [file.file_stem(), file.file_name()]
                .into_iter()
                .flatten()
                .any(|own| fold(&own.to_string_lossy()) == folded)
        };
        let by_name = || all.iter().find(|kept| fold(kept.name()) == folded);
        let by_file = || {
            Some(all.iter().filter(|kept| is_its_file(kept)).collect::<Vec<_>>())
                .filter(|found| found.len() == 1)?
                .pop()
        };
        all.iter().find(|kept| kept.name() == name).or_else(by_name).or_else(by_file).cloned()
    }

    /// In the place of any with its id, unless that has tasks and this has none. Gives a warning, if one is due.
    pub fn keep(&self, lesson: &Lesson, files: CarriedFiles, file: String) -> Option<String> {
        let old = self.with_id(&lesson.id);
        let is_same = |old: &KeptLesson| {
            old.file == file && old.lesson.text == lesson.text && old.lesson.carried.as_ref() == Some(&files)
        };
        if old.as_deref().is_some_and(|old| is_same(old) || (old.lesson.has_tasks() && !lesson.has_tasks())) {
            return None;
        }
        let clash = old.filter(|old| old.lesson.title != lesson.title && old.file != file).map(|old| {
            let (title, id) = (excerpt(&old.lesson.title), excerpt(&lesson.id));
            format!("This takes the place of \"{title}\", which has the id {id} too, so they share their work. If they are two lessons, tell your teacher.")
        });
        let sealed = SealedLesson { id: lesson.id.clone(), text: lesson.text.clone(), files }
            .to_markdown(&lesson.title);
        self.refresh();
        match sealed.and_then(|sealed| KeptRecord { file, sealed }.to_bytes()) {
            Ok(bytes) => {
                self.write(&lesson.id, &bytes).map_or_else(|error| self.home.warning(&error), |()| clash)
            }
            Err(error) => Some(format!("This lesson is not kept, so keep its file. {error}")),
        }
    }

    fn write(&self, id: &str, bytes: &[u8]) -> io::Result<()> {
        let (storage, path) = (&self.home.storage, self.path_for(id)?);
        let _lock = storage.lock(&self.home.path(FOLDER)?)?;
        let is_newer =
            |old: Vec<u8>| KeptRecord::format_of(&old).is_some_and(|format| format > KeptRecord::FORMAT);
        if read_within(&**storage, &path, limits::TEXT_BYTES).is_ok_and(is_newer) {
            return Ok(());
        }
        storage.write(&path, bytes)
    }
}
