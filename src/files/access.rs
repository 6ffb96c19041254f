//! File access as a value that is passed in, so that a lesson can be given less of it than a person has.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::base::limits::{self, Limit};
use crate::base::text::{decode, excerpt, tidy};
use crate::base::{Error, Kind, Result};

#[derive(Clone, Debug)]
pub struct Files {
    /// What names are relative to. Empty for the working folder.
    folder: PathBuf,
    may_write: bool,
}

impl Files {
    /// The access of the person running the shell.
    pub fn unrestricted() -> Files {
        Files::within(Path::new(""), true)
    }

    pub fn within(folder: &Path, may_write: bool) -> Files {
        Files { folder: folder.to_path_buf(), may_write }
    }

    pub fn read_only(&self) -> Files {
        Files::within(&self.folder, false)
    }

    pub fn locate(&self, name: &str) -> PathBuf {
        let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or_else(|| self.folder.join(name), |(rest, home)| home.join(rest))
    }

    pub fn read(&self, name: &str, limit: Limit) -> Result<Vec<u8>> {
        read(&self.locate(name), limit).map_err(|error| error.within(excerpt(name)))
    }

    pub fn read_text(&self, name: &str) -> Result<String> {
        let bytes = self.read(name, limits::TEXT_BYTES)?;
        Ok(tidy(&decode(&bytes).map_err(|error| error.within(name))?).into_owned())
    }

    /// Writes a whole file or nothing. An existing file is replaced only if `is_same_kind` accepts its bytes.
    pub fn write(
        &self,
        name: &str,
        bytes: &[u8],
        kind: &str,
        is_same_kind: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        if !self.may_write {
            return Err(Kind::Locked
                .error(format!("A lesson may not write files, and this one tried to write {name}."))
                .hint("If you trust the lesson, run it again with `--allow-write`."));
        }
        let path = self.locate(name);
        if let Ok(existing) = fs::metadata(&path) {
            let holds_same_kind = || read(&path, limits::GRAPH_BYTES).is_ok_and(|old| is_same_kind(&old));
            if !existing.is_file() || (existing.len() > 0 && !holds_same_kind()) {
                return Err(Kind::Io
                    .error(format!("{name} already exists and is not {kind}, so it was left as it is."))
                    .hint("Choose another name, or delete that file first."));
            }
            if existing.permissions().readonly() {
                return Err(Kind::Io.error(format!("{name} is read-only.")).hint("Choose another name."));
            }
        }
        write_atomically(&path, bytes).map_err(|error| describe(&error, "written").within(excerpt(name)))
    }
}

pub(super) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let unreadable = |error| describe(&error, "read");
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::with_capacity(limit.check(file.metadata().map_err(unreadable)?.len())?);
    // Devices and pipes report no length.
    file.take(limit.max as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limit.check(bytes.len()).map(|_| bytes)
}

/// Replaces a file so that a crash leaves the old contents or the new, never a part.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

pub fn describe(error: &io::Error, done: &str) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Kind::Io.error("There is no such file or folder.").hint("Check the spelling.")
        }
        io::ErrorKind::IsADirectory => Kind::Io.error("This is a folder, not a file."),
        _ => Kind::Io.error(format!("This cannot be {done}: {error}.")),
    }
}
