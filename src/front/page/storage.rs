//! Files in memory, with a note of which have changed, so that the page can store them.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::memory::MemoryStorage;
use crate::base::storage::{Found, Storage};

#[derive(Default)]
pub struct WatchedStorage {
    pub unwatched: MemoryStorage,
    changed: RefCell<BTreeSet<PathBuf>>,
}

impl WatchedStorage {
    pub fn take_changed(&self) -> Vec<String> {
        self.changed.take().iter().map(|path| path.to_string_lossy().into_owned()).collect()
    }
}

impl Storage for WatchedStorage {
    fn find(&self, path: &Path) -> Found {
        self.unwatched.find(path)
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.unwatched.read(path, most)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.changed.borrow_mut().insert(path.into());
        self.unwatched.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.changed.borrow_mut().extend([from.into(), to.into()]);
        self.unwatched.rename(from, to)
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        self.unwatched.lock(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.unwatched.list(folder)
    }
}
