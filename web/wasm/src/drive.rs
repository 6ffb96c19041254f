//! Files in memory, with a note of which have changed, so that the page can store them.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use hanoi_shell::{Found, MemoryStorage, Storage};

#[derive(Default)]
pub struct Drive {
    pub files: MemoryStorage,
    changed: RefCell<BTreeSet<PathBuf>>,
}

impl Drive {
    pub fn take_changed(&self) -> Vec<String> {
        self.changed.take().iter().map(|path| path.to_string_lossy().into_owned()).collect()
    }
}

impl Storage for Drive {
    fn find(&self, path: &Path) -> Found {
        self.files.find(path)
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.files.read(path, most)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.changed.borrow_mut().insert(path.into());
        self.files.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.changed.borrow_mut().extend([from.into(), to.into()]);
        self.files.rename(from, to)
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        self.files.lock(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }
}
