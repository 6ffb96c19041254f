//! The progress file, which several shells may update at once.

use std::io;

use super::student_folder::Home;
use crate::base::storage::read_within;
use crate::base::{Error, Result, limits};
use crate::formats::Stored;
use crate::formats::progress::Progress;

const FILE: &str = "progress.json";

enum OnDisk {
    Nothing,
    /// As this store last read or wrote it.
    Unchanged,
    Sound(Progress, Vec<u8>),
    Damaged(Error),
    /// From a newer version, or unreadable: not ours to move or replace.
    Untouchable(Error),
}

/// Progress in memory, kept in step with the file whenever the file can be used.
pub struct ProgressStore {
    home: Home,
    progress: Progress,
    /// Changes that could not be written exist only here, until a later try succeeds.
    is_detached: bool,
    has_warned_of_file: bool,
    /// Of the file, when it was last the same as the progress here. Comparing them is quicker than parsing.
    known_bytes: Option<Vec<u8>>,
    warnings: Vec<String>,
}

impl ProgressStore {
    pub fn new(home: Home) -> ProgressStore {
        let progress = Progress::default();
        ProgressStore {
            home,
            progress,
            is_detached: false,
            has_warned_of_file: false,
            known_bytes: None,
            warnings: Vec::new(),
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    #[cfg(feature = "page")]
    pub fn path(&self) -> Option<std::path::PathBuf> {
        self.home.path(FILE).ok()
    }

    /// The progress, if it exists nowhere but here.
    pub fn unsaved(&self) -> Option<&Progress> {
        self.is_detached.then_some(&self.progress)
    }

    /// Takes over another store's unsaved progress.
    pub fn carry_on_from(&mut self, unsaved: Progress) {
        (self.progress, self.is_detached) = (unsaved, true);
    }

    /// Picks up what other shells have saved. A bad file is left for `update` to deal with.
    pub fn refresh(&mut self) {
        if let OnDisk::Sound(saved, bytes) = self.on_disk() {
            self.take_up(saved, bytes);
        }
    }

    fn take_up(&mut self, saved: Progress, bytes: Vec<u8>) {
        match self.is_detached {
            true => _ = self.progress.merge(saved),
            false => (self.progress, self.known_bytes) = (saved, Some(bytes)),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn on_disk(&self) -> OnDisk {
        let storage = &*self.home.storage;
        let Some(path) = self.home.path(FILE).ok().filter(|path| storage.find(path).exists()) else {
            return OnDisk::Nothing;
        };
        let placed = |error: Error| error.within(path.display());
        let bytes = match read_within(storage, &path, limits::TEXT_BYTES) {
            Ok(bytes) => bytes,
            Err(error) => return OnDisk::Untouchable(placed(error)),
        };
        if !self.is_detached && self.known_bytes.as_ref() == Some(&bytes) {
            return OnDisk::Unchanged;
        }
        match Progress::from_bytes(&bytes).map_err(placed) {
            Ok(progress) => OnDisk::Sound(progress, bytes),
            Err(error) if Progress::format_of(&bytes) > Some(Progress::FORMAT) => OnDisk::Untouchable(error),
            Err(error) => OnDisk::Damaged(error),
        }
    }

    /// The file as it stands, for a hand-in, where a file that cannot be read is an error.
    pub fn read_strictly(&self) -> Result<Progress> {
        match self.on_disk() {
            OnDisk::Nothing => Ok(Progress::default()),
            OnDisk::Unchanged => Ok(self.progress.clone()),
            OnDisk::Sound(progress, _) => Ok(progress),
            OnDisk::Damaged(error) | OnDisk::Untouchable(error) => Err(error),
        }
    }

    /// Reads, changes and writes under one lock, so that no other shell's work is lost.
    pub fn update(&mut self, change: impl FnOnce(&mut Progress)) {
        let lock = self.home.lock();
        let reloaded = self.reload();
        let before = self.progress.clone();
        change(&mut self.progress);
        let saved = lock.and_then(|_held| match reloaded? {
            true if self.is_detached || self.progress != before => self.write().map(|()| true),
            may_write => Ok(may_write),
        });
        self.is_detached = !matches!(saved, Ok(true));
        if let Err(error) = saved {
            self.warnings.extend(self.home.warning(&error));
        }
    }

    fn write(&mut self) -> io::Result<()> {
        self.progress.lessons.trim();
        let bytes = self.progress.to_bytes().map_err(io::Error::other)?;
        self.home.storage.write(&self.home.path(FILE)?, &bytes)?;
        self.known_bytes = Some(bytes);
        Ok(())
    }

    /// Returns whether the file may be written.
    fn reload(&mut self) -> io::Result<bool> {
        match self.on_disk() {
            OnDisk::Nothing | OnDisk::Unchanged => {}
            OnDisk::Sound(saved, bytes) => self.take_up(saved, bytes),
            OnDisk::Untouchable(error) => {
                if !std::mem::replace(&mut self.has_warned_of_file, true) {
                    self.warnings
                        .push(format!("{error} It was left as it is, and new work will not be saved."));
                }
                return Ok(false);
            }
            OnDisk::Damaged(error) => {
                let aside = self.home.unused_path("progress.damaged")?;
                self.home.storage.rename(&self.home.path(FILE)?, &aside)?;
                self.warnings.push(format!("{error} It was set aside as {}.", aside.display()));
            }
        }
        Ok(true)
    }
}
