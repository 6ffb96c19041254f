//! Real files.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::lock::lock;
use super::replace::{remove_leftovers, replace};
use crate::base::Storage;
use crate::base::storage::Found;

pub struct Disk;

/// Where history and progress are kept.
pub fn data_folder() -> Option<PathBuf> {
    match std::env::var_os("HANOI_HOME") {
        Some(chosen) if !chosen.is_empty() => Some(chosen.into()),
        _ => Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("hanoi")),
    }
}

impl Storage for Disk {
    fn find(&self, path: &Path) -> Found {
        match fs::metadata(path) {
            Ok(file) if file.is_file() => {
                Found::File { bytes: file.len(), is_read_only: file.permissions().readonly() }
            }
            Ok(_) => Found::Other,
            Err(_) => Found::Nothing,
        }
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most as u64) as usize);
        file.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(folder)?;
        let lock = lock(folder)?;
        remove_leftovers(folder);
        Ok(lock)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        fs::canonicalize(Path::new(".").join(path)).unwrap_or_else(|_| path.to_path_buf())
    }

    fn user_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
}
