//! Files, wherever the host keeps them.

use std::any::Any;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::limits::Limit;
use super::{Error, Kind, Result};

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    File {
        bytes: u64,
        is_read_only: bool,
    },
    /// A folder, a device or a pipe.
    Other,
}

pub trait Storage {
    fn find(&self, path: &Path) -> Found;

    /// Reads a file, or its first `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Replaces a file so that a crash leaves the old contents or the new, never a part.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Makes a folder if need be, and keeps other engines from locking it until the result is dropped.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;

    /// With any that it is in. Where a folder exists for as long as it has a file, there is nothing to do.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The files and folders in a folder, each as `folder` joined with its name.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::NotADirectory.into())
    }

    /// The one path of a file or folder that exists, once any links have been followed.
    fn real_path(&self, path: &Path) -> PathBuf {
        normalised(path)
    }

    /// The folder that `~/` stands for, if there is one.
    fn user_folder(&self) -> Option<PathBuf> {
        None
    }
}

impl Found {
    pub(crate) fn exists(self) -> bool {
        self != Found::Nothing
    }

    pub(crate) fn is_file(self) -> bool {
        matches!(self, Found::File { .. })
    }
}

/// One spelling for each path, so that `./a` and `b/../a` are both `a`.
pub fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

pub fn read_within(storage: &dyn Storage, path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if let Found::File { bytes, .. } = storage.find(path) {
        limit.check(bytes)?;
    }
    // Devices and pipes report no length.
    let bytes = storage.read(path, limit.max + 1).map_err(|error| describe(&error, "read"))?;
    limit.check(bytes.len())?;
    Ok(bytes)
}

/// `action` is as in "this cannot be read".
pub fn describe(error: &io::Error, action: &str) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Kind::Io.error("There is no such file or folder.").hint("Check the spelling.")
        }
        io::ErrorKind::IsADirectory => Kind::Io.error("This is a folder, not a file."),
        _ => Kind::Io.error(format!("This cannot be {action}: {error}.")),
    }
}
