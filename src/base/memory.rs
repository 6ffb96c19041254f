//! Storage that lasts as long as the program.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::storage::{Found, Storage, normalised};

/// A folder exists for as long as it has a file in it.
#[derive(Debug, Default)]
pub struct MemoryStorage {
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Storage for MemoryStorage {
    fn find(&self, path: &Path) -> Found {
        let (files, path) = (self.files.borrow(), normalised(path));
        match files.get(&path) {
            Some(bytes) => Found::File { bytes: bytes.len() as u64, is_read_only: false },
            None if files.keys().any(|file| file.starts_with(&path)) => Found::Other,
            None => Found::Nothing,
        }
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.files.borrow().get(&normalised(path)) {
            Some(bytes) => Ok(bytes[..bytes.len().min(most)].to_vec()),
            None if self.find(path).exists() => Err(io::ErrorKind::IsADirectory.into()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(normalised(path), bytes.to_vec());
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = self.files.borrow_mut();
        let bytes = files.remove(&normalised(from)).ok_or(io::ErrorKind::NotFound)?;
        files.insert(normalised(to), bytes);
        Ok(())
    }

    /// Engines that share this storage share a thread too, so they already take turns.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let (files, normal) = (self.files.borrow(), normalised(folder));
        let child = |file: &PathBuf| Some(folder.join(file.strip_prefix(&normal).ok()?.iter().next()?));
        let mut children: Vec<PathBuf> = files.keys().filter_map(child).collect();
        children.dedup();
        if children.is_empty() { Err(io::ErrorKind::NotADirectory.into()) } else { Ok(children) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_however_its_path_is_spelled() {
        let storage = MemoryStorage::default();
        storage.write(Path::new("./week/one.md"), b"lesson").unwrap();
        assert_eq!(storage.read(Path::new("other/../week/one.md"), 4).unwrap(), b"less");
        assert_eq!(storage.find(Path::new("week")), Found::Other);
        assert_eq!(storage.find(Path::new("wee")), Found::Nothing);
        assert_eq!(storage.read(Path::new("week"), 9).unwrap_err().kind(), io::ErrorKind::IsADirectory);
    }

    #[test]
    fn a_folder_lists_each_thing_in_it_once() {
        let storage = MemoryStorage::default();
        for file in ["class/ann/1.json", "class/ann/2.json", "class/ben.json", "classes.csv"] {
            storage.write(Path::new(file), b"").unwrap();
        }
        assert_eq!(storage.list(Path::new("class")).unwrap(), ["class/ann", "class/ben.json"].map(Path::new));
        assert_eq!(storage.list(Path::new("classes.csv")).unwrap_err().kind(), io::ErrorKind::NotADirectory);
    }
}
