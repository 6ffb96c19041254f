//! The Python on this machine, as a child process for each run.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::python_process::PythonProcess;
use super::signal::Interrupts;
use super::{edit_in_place, question, text_editor};
use crate::base::text::excerpt;
use crate::base::{Cancel, Kind, Python, PythonOutput, Result, Watch, limits};

const VARIABLE: &str = "HANOI_PYTHON";
const USUAL_NAMES: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

#[derive(Default)]
pub struct ChildPython {
    interrupts: Interrupts,
    /// By the fingerprint of each lesson that has been asked about.
    leave: RefCell<HashMap<u64, bool>>,
    /// For the next job. Starting takes longer than most jobs do, so it is done while the last one runs.
    spare: RefCell<Option<(OsString, PythonProcess)>>,
    /// A run still looks afresh, as Python may be installed while the shell is open.
    was_found: Cell<Option<bool>>,
}

impl ChildPython {
    pub fn new(interrupts: Interrupts) -> ChildPython {
        ChildPython { interrupts, ..ChildPython::default() }
    }
}

fn chosen_name() -> Option<OsString> {
    env::var_os(VARIABLE).filter(|name| !name.is_empty())
}

fn names() -> Vec<OsString> {
    chosen_name().map_or_else(|| USUAL_NAMES.iter().map(OsString::from).collect(), |name| vec![name])
}

fn is_python(name: &OsStr) -> bool {
    let watch = Watch { cancel: &Cancel::default(), seconds: limits::PYTHON_SECONDS.max, on_line: &|_| () };
    PythonProcess::start(name, "").is_ok_and(|process| matches!(process.ask("", watch), Ok(Some(_))))
}

impl Python for ChildPython {
    fn run(&self, harness: &'static str, job: &str, watch: Watch) -> Result<PythonOutput> {
        let spare =
            self.spare.take().and_then(|(name, mut process)| process.is_alive().then_some((name, process)));
        let fresh = names()
            .into_iter()
            .filter_map(|name| Some((name.clone(), PythonProcess::start(&name, harness).ok()?)));
        for (name, process) in spare.into_iter().chain(fresh) {
            self.spare.replace(PythonProcess::start(&name, harness).ok().map(|next| (name, next)));
            // An interrupt leaves no Python behind.
            if let Some(answer) = process.ask(job, watch).inspect_err(|_| drop(self.spare.take()))? {
                self.was_found.set(Some(true));
                return Ok(answer);
            }
        }
        self.spare.take();
        Err(Kind::NoPython.error(match chosen_name() {
            Some(name) => {
                format!("{VARIABLE} names {}, which did not start as Python 3.8 or later.", name.display())
            }
            None => format!(
                "This needs Python 3.8 or later, and none was found. Install it, or set {VARIABLE} to it."
            ),
        }))
    }

    fn is_installed(&self) -> bool {
        let is_found = self.was_found.get().unwrap_or_else(|| names().iter().any(|name| is_python(name)));
        self.was_found.set(Some(is_found));
        is_found
    }

    fn edit_file(&self, path: &Path) -> Result<()> {
        if self.edits_in_place() { edit_in_place::open(path) } else { text_editor::open(path) }
    }

    fn edits_in_place(&self) -> bool {
        !text_editor::is_chosen()
    }

    fn has_leave(&self, fingerprint: u64, title: Option<&str>) -> bool {
        let mut leave = self.leave.borrow_mut();
        if let Some(title) = title.filter(|_| !leave.contains_key(&fingerprint) && question::can_ask()) {
            let situation = format!("The lesson \"{}\" has Python of its own.", excerpt(title));
            let question = "It could do whatever you can on this computer. Do you trust it to run?";
            leave.insert(
                fingerprint,
                question::is_agreed(&situation, question, &self.interrupts).unwrap_or(false),
            );
        }
        leave.get(&fingerprint) == Some(&true)
    }

    fn spare_folder(&self) -> Option<PathBuf> {
        Some(tempfile::Builder::new().prefix("hanoi-").tempdir().ok()?.keep())
    }
}
