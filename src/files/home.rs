//! The folder that holds one student's history and progress.

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use etcetera::BaseStrategy;

use crate::base::random::derive_seed;
use crate::base::text::{fold, tidy};

const STUDENTS: &str = "students";

#[derive(Clone, Debug, Default)]
pub struct Home {
    folder: Option<PathBuf>,
    has_warned: Rc<Cell<bool>>,
}

impl Home {
    pub fn find(student: Option<&str>) -> Home {
        let chosen = std::env::var_os("HANOI_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("hanoi"));
        let folder = chosen.or_else(usual).map(|root| match student {
            Some(name) => root.join(STUDENTS).join(folder_name(name)),
            None => root,
        });
        Home { folder, ..Home::default() }
    }

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(folder.join(name))
    }

    /// Whether anyone has kept separate progress here with `--student`.
    pub fn has_named_students(&self) -> bool {
        self.path(STUDENTS).is_ok_and(|folder| folder.exists())
    }

    /// Keeps other shells from writing here until the result is dropped. A killed shell releases it too.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.path("")?)?;
        let file = File::options().create(true).append(true).read(true).open(self.path("lock")?)?;
        file.lock()?;
        Ok(file)
    }

    /// The warning for a failed write, the first time only.
    pub fn warning(&self, error: &io::Error) -> Option<String> {
        let place =
            self.folder.as_ref().map(|folder| format!(" in {}", folder.display())).unwrap_or_default();
        (!self.has_warned.replace(true)).then(|| {
            format!(
                "History and progress cannot be saved{place}: {error}. Everything else works. \
                 To keep them, set HANOI_HOME to a folder that you can write to."
            )
        })
    }
}

/// One student's name, however they space or capitalise it.
pub fn student_key(name: &str) -> String {
    tidy(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Readable, safe on any file system, and different for different students.
fn folder_name(student: &str) -> String {
    let letters: String = fold(student).chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{letters}-{:016x}", derive_seed(0, &[&student_key(student)]))
}
