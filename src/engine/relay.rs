//! Python for a host that cannot block. A run is a request, and the step that wanted it is taken again with the answer.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::path::Path;

use serde::Serialize;

use crate::base::{Kind, Python, PythonOutput, Request, Result, Watch, limits};
use crate::topics::python::HARNESS;

/// What a host is to run, in a fresh Python: the script, and then its `serve(json.loads(job), send)`. The answer is all
/// that is given to `send`, which ends with an empty line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PythonJob {
    pub script: &'static str,
    pub job: String,
    /// It is to be stopped if it sends nothing at all for this long. The other two clocks start at its first line.
    pub start_seconds: usize,
    /// After this long, it is to be stopped.
    pub seconds: usize,
    /// And sooner, if it sends nothing for this long.
    pub quiet_seconds: usize,
    pub memory_bytes: usize,
}

impl PythonJob {
    /// That of every job, for a host that gets ready before it is asked.
    pub const SCRIPT: &str = HARNESS;
}

#[derive(Default)]
pub struct Relay {
    /// A step that has many runs to make may ask for them all, so that it need be taken again only once.
    asked: RefCell<VecDeque<PythonJob>>,
    /// One step may want several runs.
    answers: RefCell<HashMap<String, PythonOutput>>,
    refusal: RefCell<Option<String>>,
}

impl Relay {
    pub fn job(&self) -> Option<PythonJob> {
        self.asked.borrow().front().cloned()
    }

    pub fn answer(&self, output: PythonOutput) {
        if let Some(PythonJob { job, .. }) = self.asked.borrow_mut().pop_front() {
            self.answers.borrow_mut().insert(job, output);
        }
    }

    pub fn refuse(&self, reason: String) {
        self.asked.take();
        self.refusal.replace(Some(reason));
    }
}

impl Python for Relay {
    fn run(&self, script: &'static str, job: &str, watch: Watch) -> Result<PythonOutput> {
        if let Some(output) = self.answers.borrow().get(job) {
            return Ok(output.clone());
        }
        if let Some(reason) = &*self.refusal.borrow() {
            return Err(Kind::NoPython.error(reason));
        }
        let mut asked = self.asked.borrow_mut();
        if asked.iter().all(|waiting| waiting.job != job) {
            asked.push_back(PythonJob {
                script,
                job: job.into(),
                start_seconds: limits::PYTHON_START_SECONDS.max,
                seconds: watch.seconds,
                quiet_seconds: limits::PYTHON_SECONDS.max,
                memory_bytes: limits::PYTHON_MEMORY.max,
            });
        }
        Err(Kind::Waiting(Request::Python).error("Python has not answered yet."))
    }

    fn has_own_editor(&self) -> bool {
        true
    }

    fn edit_file(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn forget(&self) {
        self.asked.take();
        self.answers.take();
        self.refusal.take();
    }
}
