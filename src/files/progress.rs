//! The progress file, which several shells may update at once.

use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::access::{self, write_atomically};
use super::work::Work;
use super::{Home, Stored};
use crate::base::{Error, Result, limits};

const FILE: &str = "progress.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Drawn once, so that this student's random tasks stay the same and differ from others'.
    pub seed: Option<u32>,
    pub lessons: Work,
}

impl Stored for Progress {
    const KIND: &'static str = "hanoi-progress";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a progress file";
}

enum OnDisk {
    Nothing,
    Sound(Progress),
    Damaged(Error),
    /// From a newer version, or unreadable: not ours to move or replace.
    Untouchable(Error),
}

/// Progress in memory, kept in step with the file for as long as the file can be used.
#[derive(Debug, Default)]
pub struct ProgressStore {
    home: Home,
    progress: Progress,
    /// Changes that could not be written exist only here, so reading the file again would lose them.
    is_detached: bool,
    warnings: Vec<String>,
}

impl ProgressStore {
    pub fn new(home: Home) -> ProgressStore {
        ProgressStore { home, ..ProgressStore::default() }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn on_disk(&self) -> OnDisk {
        let Some(path) = self.home.path(FILE).ok().filter(|path| path.exists()) else {
            return OnDisk::Nothing;
        };
        let placed = |error: Error| error.within(path.display());
        let bytes = match access::read(&path, limits::TEXT_BYTES) {
            Ok(bytes) => bytes,
            Err(error) => return OnDisk::Untouchable(placed(error)),
        };
        match Progress::from_bytes(&bytes).map_err(placed) {
            Ok(progress) => OnDisk::Sound(progress),
            Err(error) if Progress::format_of(&bytes) > Some(Progress::FORMAT) => OnDisk::Untouchable(error),
            Err(error) => OnDisk::Damaged(error),
        }
    }

    /// The file as it stands, for a hand-in, where a file that cannot be read is an error.
    pub fn read_strictly(&self) -> Result<Progress> {
        match self.on_disk() {
            OnDisk::Nothing => Ok(Progress::default()),
            OnDisk::Sound(progress) => Ok(progress),
            OnDisk::Damaged(error) | OnDisk::Untouchable(error) => Err(error),
        }
    }

    /// Reads, changes and writes under one lock, so that no other shell's work is lost.
    pub fn update(&mut self, change: impl FnOnce(&mut Progress)) {
        if self.is_detached {
            return change(&mut self.progress);
        }
        let lock = self.home.lock();
        let reloaded = self.reload();
        let before = self.progress.clone();
        change(&mut self.progress);
        let saved = lock.and_then(|_held| {
            reloaded?;
            if self.is_detached || self.progress == before {
                return Ok(());
            }
            write_atomically(&self.home.path(FILE)?, &self.progress.to_bytes().map_err(io::Error::other)?)
        });
        if let Err(error) = saved {
            self.is_detached = true;
            self.warnings.extend(self.home.warning(&error));
        }
    }

    fn reload(&mut self) -> io::Result<()> {
        match self.on_disk() {
            OnDisk::Nothing => {}
            OnDisk::Sound(progress) => self.progress = progress,
            OnDisk::Untouchable(error) => {
                self.is_detached = true;
                self.warnings.push(format!("{error} It was left as it is, and new work will not be saved."));
            }
            OnDisk::Damaged(error) => {
                let path = self.home.path(FILE)?;
                let numbered = |number| path.with_extension(format!("damaged-{number}.json"));
                let aside = numbered((1..).take_while(|&number| numbered(number).exists()).count() + 1);
                fs::rename(&path, &aside)?;
                self.warnings.push(format!("{error} It was set aside as {}.", aside.display()));
            }
        }
        Ok(())
    }
}
