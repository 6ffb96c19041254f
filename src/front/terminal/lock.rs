//! Taking turns at a folder, even on a network drive that has no locks.

use std::any::Any;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(10);
/// A turn takes milliseconds, so a marker that outlasts this many pauses was left by a shell that was killed.
const PAUSES: usize = 200;

pub fn lock(folder: &Path) -> io::Result<Box<dyn Any>> {
    let file = File::options().create(true).append(true).read(true).open(folder.join("lock"))?;
    // The system's lock is the better one, since a killed shell releases it.
    Ok(match file.lock() {
        Ok(()) => Box::new(file),
        Err(_) => Box::new(LockFile::take(folder.join("locked"))),
    })
}

/// An empty folder, which only one shell can make.
struct LockFile(PathBuf);

impl LockFile {
    fn take(path: PathBuf) -> LockFile {
        for _ in 0..PAUSES {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => sleep(PAUSE),
                _ => break,
            }
        }
        LockFile(path)
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        _ = fs::remove_dir(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_take_turns_and_one_that_was_left_behind_is_taken_over() {
        let folder = tempfile::tempdir().unwrap();
        let (marker, count) = (folder.path().join("locked"), folder.path().join("count"));
        fs::create_dir(&marker).unwrap();
        drop(LockFile::take(marker.clone()));
        assert!(!marker.exists());

        fs::write(&count, "").unwrap();
        let add_marks = || {
            for _ in 0..20 {
                let _turn = LockFile::take(marker.clone());
                fs::write(&count, fs::read_to_string(&count).unwrap() + "|").unwrap();
            }
        };
        std::thread::scope(|threads| _ = [threads.spawn(add_marks), threads.spawn(add_marks)]);
        assert_eq!(fs::read(&count).unwrap().len(), 40);
    }
}
