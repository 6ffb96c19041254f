//! Whether Python may be run here, and the exchange with the harness.

use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::overrun::{cause_of_silence, past_limit};
use crate::base::{Cancel, Error, Files, Kind, Python, PythonOutput, Result, Watch, limits};
use crate::formats::harness::{Breakdown, HarnessJob, READY};
use crate::formats::python::Raised;

const NO_TRY: &str = "That is no mistake of yours, and does not count as a try.";

/// The files of `harness/`, as `build.rs` joins them.
pub const HARNESS: &str = include_str!(concat!(env!("OUT_DIR"), "/harness.py"));

#[derive(Clone)]
pub enum Interpreter {
    Ready(Rc<dyn Python>),
    /// The commands are a lesson's, whose own text has been shown and agreed to.
    Agreed(Rc<dyn Python>),
    /// The host has none.
    Missing,
    /// The commands are a lesson's, which nobody has vouched for. The host may ask, once they need Python.
    Unvouched(Rc<dyn Python>, Rc<LessonToAskAbout>),
}

pub struct LessonToAskAbout {
    pub title: String,
    pub fingerprint: u64,
}

impl Interpreter {
    pub fn python(&self) -> Result<&dyn Python> {
        match self {
            Interpreter::Ready(python) | Interpreter::Agreed(python) => Ok(&**python),
            Interpreter::Unvouched(python, lesson)
                if python.has_leave(lesson.fingerprint, Some(&lesson.title)) =>
            {
                Ok(&**python)
            }
            Interpreter::Missing => Err(Kind::NoPython
                .error("Python cannot be run here.")
                .hint("The `hanoi` command and the full web site can run it.")),
            Interpreter::Unvouched(..) => Err(Kind::Untrusted
                .error("This lesson has Python of its own, which has not been run.")
                .hint("If you trust the lesson, give `--allow-python` (in a notebook, `allow_python=True`). If you are taking it, type `trust`.")),
        }
    }

    /// The one for a lesson that is not built in.
    pub fn lent(&self, lesson: LessonToAskAbout, is_agreed: bool) -> Interpreter {
        match self {
            Interpreter::Ready(python) if is_agreed => Interpreter::Agreed(python.clone()),
            Interpreter::Ready(python) | Interpreter::Agreed(python) | Interpreter::Unvouched(python, _) => {
                Interpreter::Unvouched(python.clone(), Rc::new(lesson))
            }
            Interpreter::Missing => Interpreter::Missing,
        }
    }

    /// Whether there is one, with or without leave to use it.
    pub fn is_installed(&self) -> bool {
        match self {
            Interpreter::Ready(python) | Interpreter::Agreed(python) | Interpreter::Unvouched(python, _) => {
                python.is_installed()
            }
            Interpreter::Missing => false,
        }
    }

    /// Asks nobody.
    pub fn lacks_leave(&self) -> bool {
        matches!(self, Interpreter::Unvouched(python, lesson) if !python.has_leave(lesson.fingerprint, None))
    }

    /// For a command that takes code or commands from a file. `trust` shows only those that the lesson carries.
    pub fn check_may_read_code(&self, file: &str, files: &Files) -> Result<()> {
        match self {
            Interpreter::Agreed(_) if !files.carries_code(file) => Err(Kind::Untrusted
                .error("This lesson takes code from another file, which you were not shown.")
                .hint("If you trust that too, give `--allow-python`.")),
            _ => Ok(()),
        }
    }

    pub fn output_of(&self, job: &HarnessJob, seconds: usize, cancel: &Cancel) -> Result<PythonOutput> {
        self.watched_output_of(job, Watch { cancel, seconds, on_line: &|_| () })
    }

    /// Gives only what the student's code is to answer for. Any other failure is an error, and so is no attempt.
    pub fn watched_output_of(&self, job: &HarnessJob, watch: Watch) -> Result<PythonOutput> {
        let output = self.python()?.run(HARNESS, &serde_json::to_string(job).map_err(garbled)?, watch)?;
        let Some(text) = output.text.strip_prefix(READY) else {
            let fate =
                if output.is_out_of_time { "took too long to start" } else { "stopped as it was starting" };
            return Err(Kind::NoPython
                .error(format!("Python {fate}, so your code was not run."))
                .hint("Try again."));
        };
        match Breakdown::at_end_of(text) {
            Some(Breakdown::Broken(Raised { kind, message, .. })) => Err(Kind::Unavailable
                .error(format!("hanoi failed while it watched your code, with {kind}: {message}."))
                .hint(NO_TRY)),
            Some(Breakdown::Faulty(fault)) => Err(lessons_fault(&fault)),
            None => Ok(PythonOutput { text: text.to_string(), ..output }),
        }
    }

    /// For a job whose answer is one line.
    pub fn ask<Answer: DeserializeOwned>(&self, job: &HarnessJob, cancel: &Cancel) -> Result<Answer> {
        match self.output_of(job, limits::PYTHON_SECONDS.max, cancel)? {
            output if output.is_whole() => serde_json::from_str(&output.text).map_err(garbled),
            output => Err(past_limit(cause_of_silence(&output), None)),
        }
    }
}

/// For what is wrong with the Python that comes with a task.
pub fn lessons_fault(fault: &str) -> Error {
    Kind::BadFile
        .error(format!("{}.", fault.trim_end_matches('.')))
        .hint("The fault is the lesson's, so no try is counted.")
}

pub fn garbled(_: serde_json::Error) -> Error {
    unreadable()
}

pub fn unreadable() -> Error {
    Kind::Unavailable.error("Python's answer could not be read.")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::HARNESS;
    use crate::syntax::parts::parts;

    #[test]
    fn no_file_of_the_harness_hides_a_name_of_another() {
        let mut names = HashSet::new();
        for name in parts(HARNESS).iter().filter(|part| !part.is_import()).flat_map(|part| part.names_bound())
        {
            assert!(names.insert(name), "{name}");
        }
        assert!(names.contains("serve"));
    }
}
