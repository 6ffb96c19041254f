//! The progress file, which several shells may update at once.

use std::io;
use std::path::PathBuf;

use super::home::Home;
use crate::base::storage::read_within;
use crate::base::{Error, Result, limits};
use crate::formats::Stored;
use crate::formats::work::Progress;

const FILE: &str = "progress.json";

enum OnDisk {
    Nothing,
    Sound(Progress),
    Damaged(Error),
    /// From a newer version, or unreadable: not ours to move or replace.
    Untouchable(Error),
}

/// Progress in memory, kept in step with the file for as long as the file can be used.
pub struct ProgressStore {
    home: Home,
    progress: Progress,
    /// Changes that could not be written exist only here, so reading the file again would lose them.
    is_detached: bool,
    warnings: Vec<String>,
}

impl ProgressStore {
    pub fn new(home: Home) -> ProgressStore {
        ProgressStore { home, progress: Progress::default(), is_detached: false, warnings: Vec::new() }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn path(&self) -> Option<PathBuf> {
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
        if let (false, OnDisk::Sound(progress)) = (self.is_detached, self.on_disk()) {
            self.progress = progress;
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
            self.progress.lessons.trim();
            let bytes = self.progress.to_bytes().map_err(io::Error::other)?;
            self.home.storage.write(&self.home.path(FILE)?, &bytes)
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
                let is_taken = |number: &usize| self.home.storage.find(&numbered(*number)).exists();
                let aside = numbered((1..).take_while(is_taken).count() + 1);
                self.home.storage.rename(&path, &aside)?;
                self.warnings.push(format!("{error} It was set aside as {}.", aside.display()));
            }
        }
        Ok(())
    }
}
