//! The folder that holds one student's history and progress.

use std::any::Any;
use std::cell::Cell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use crate::base::Storage;
use crate::base::random::derive_seed;
use crate::base::text::fold;
use crate::formats::work::student_key;

const STUDENTS: &str = "students";

#[derive(Clone)]
pub struct Home {
    pub storage: Rc<dyn Storage>,
    /// The data folder, which is home to whoever gives no name.
    root: Option<PathBuf>,
    student: Option<String>,
    has_warned: Rc<Cell<bool>>,
}

impl Home {
    pub fn new(storage: Rc<dyn Storage>, root: Option<PathBuf>, student: Option<String>) -> Home {
        Home { storage, root, student, has_warned: Rc::default() }
    }

    /// Another student's home in the same data folder.
    pub fn of(&self, student: &str) -> Home {
        Home { student: Some(student.to_string()), ..self.clone() }
    }

    /// That of whoever gives no name.
    pub fn of_guest(&self) -> Home {
        Home { student: None, ..self.clone() }
    }

    /// The same student's, in another data folder.
    #[cfg(feature = "terminal")]
    pub fn under(&self, root: PathBuf) -> Home {
        Home::new(self.storage.clone(), Some(root), self.student.clone())
    }

    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    pub fn is(&self, other: &Home) -> bool {
        let real_folder = |home: &Home| home.folder().ok().map(|folder| self.storage.real_path(&folder));
        real_folder(self) == real_folder(other)
    }

    fn folder(&self) -> io::Result<PathBuf> {
        let root = self.root.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(match &self.student {
            Some(name) => root.join(STUDENTS).join(safe_name(name, &student_key(name))),
            None => root.clone(),
        })
    }

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(name))
    }

    /// The first of `STEM-1.json`, `STEM-2.json` and so on that is not taken.
    pub fn unused_path(&self, stem: &str) -> io::Result<PathBuf> {
        let folder = self.folder()?;
        let numbered = |number: usize| folder.join(format!("{stem}-{number}.json"));
        let taken = (1..).take_while(|&number| self.storage.find(&numbered(number)).exists()).count();
        Ok(numbered(taken + 1))
    }

    /// Whether anyone has kept separate progress here with `--student`.
    pub fn has_named_students(&self) -> bool {
        self.path(STUDENTS).is_ok_and(|folder| self.storage.find(&folder).exists())
    }

    /// Keeps other shells from writing here until the result is dropped.
    pub fn lock(&self) -> io::Result<Box<dyn Any>> {
        self.storage.lock(&self.folder()?)
    }

    /// The warning for a failed write, the first time only.
    pub fn warning(&self, error: &io::Error) -> Option<String> {
        if self.has_warned.replace(true) {
            return None;
        }
        let place = self.folder().map(|folder| format!(" in {}", folder.display())).unwrap_or_default();
        Some(format!(
            "History and progress cannot be saved{place}: {error}. Everything else works. \
             To keep them, set HANOI_HOME to a folder that you can write to."
        ))
    }
}

/// Readable, safe on any file system, and different for different keys.
pub(super) fn safe_name(name: &str, key: &str) -> String {
    let letters: String = fold(name).chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{letters}-{:016x}", derive_seed(0, &[key]))
}
