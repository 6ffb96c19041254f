//! What a host provides, apart from storage: a way to stop, a clock, a meter, threads and Python.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

use super::error::{Kind, Result};

/// By default, work is never stopped.
#[derive(Clone, Default)]
pub struct Cancel(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Cancel {
    /// `should_stop` is called very often, and from any thread. Once true, it must stay so until the work ends.
    pub fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Cancel {
        Cancel(Some(Arc::new(should_stop)))
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.as_ref().is_some_and(|should_stop| should_stop())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Kind::Interrupted.error("Stopped.")) } else { Ok(()) }
    }
}

/// A moment is a number of seconds since the start of 1970 in UTC.
pub trait Clock {
    /// A thousand times finer than a moment, since it orders a student's changes.
    fn now_in_milliseconds(&self) -> i64;

    /// By how many seconds the user's clocks are ahead of UTC at a moment. Summer time changes it.
    fn offset_at(&self, moment: i64) -> i32;
}

pub type Meter = Rc<dyn Fn(&Headway)>;

#[non_exhaustive]
pub struct Headway<'a> {
    pub done: usize,
    /// The work is over when this much is done.
    pub total: usize,
    /// What is known so far, as a short phrase. Working it out takes time, so ask only in order to show it.
    pub findings: &'a dyn Fn() -> String,
}

impl Headway<'_> {
    pub(crate) const OVER: Headway<'static> = Headway { done: 1, total: 1, findings: &String::new };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threads {
    /// Everything runs on the caller's thread.
    One,
    #[default]
    All,
}

impl Threads {
    /// Never on wasm, where spawning a thread traps. The compiler then drops the threaded code.
    pub(crate) fn can_spawn(self) -> bool {
        self == Threads::All && !cfg!(target_family = "wasm")
    }

    /// The results are in the order of the items.
    pub(crate) fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        if self.can_spawn() { items.par_iter().map(work).collect() } else { items.iter().map(work).collect() }
    }

    /// For what takes long to free, while there is other work to get on with.
    pub(crate) fn discard(self, value: impl Send + 'static) {
        if self.can_spawn() {
            rayon::spawn(|| drop(value));
        }
    }
}

pub trait Python {
    /// Runs the script `harness` on the line `job`, until it ends, has taken the watch's seconds, or has said nothing
    /// for `limits::PYTHON_SECONDS`. Both clocks start at its first line, which may take `limits::PYTHON_START_SECONDS`.
    fn run(&self, harness: &'static str, job: &str, watch: Watch) -> Result<PythonOutput>;

    /// If not, `run` would find no Python to start.
    fn is_installed(&self) -> bool {
        true
    }

    /// Whether the host shows the code in an editor of its own, which needs no file.
    fn has_own_editor(&self) -> bool {
        false
    }

    /// Opens the user's editor, which may go on after this returns.
    fn edit_file(&self, path: &Path) -> Result<()>;

    /// Whether `edit_file` uses no other program, and so is over when it returns.
    fn edits_in_place(&self) -> bool {
        false
    }

    /// Makes a folder for the editor's files, for a user whose data folder cannot be written.
    fn spare_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Whether the user has said that the lesson with this fingerprint may run its Python. If they have not been asked,
    /// a host that can do so puts the question now, provided that it is given the lesson's title.
    fn has_leave(&self, _fingerprint: u64, _title: Option<&str>) -> bool {
        false
    }

    /// Says that no job so far will be given again.
    fn forget(&self) {}
}

/// How a run is followed while it lasts.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "terminal"), expect(dead_code, reason = "only a host that can block follows a run"))]
pub struct Watch<'a> {
    pub cancel: &'a Cancel,
    pub seconds: usize,
    /// Is given each line of the answer as it comes, if the host can block.
    pub on_line: &'a dyn Fn(&str),
}

/// All that the harness said before it ended or was stopped.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PythonOutput {
    pub text: String,
    pub is_out_of_time: bool,
}

impl PythonOutput {
    /// An empty line ends an answer.
    pub fn is_whole(&self) -> bool {
        self.text.ends_with("\n\n")
    }
}
