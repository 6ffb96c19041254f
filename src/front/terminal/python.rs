//! The Python on this machine, as a child process for each run.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::signal::Interrupts;
use super::{edit_in_place, question, text_editor};
use crate::base::text::excerpt;
use crate::base::{Kind, Python, PythonOutput, Result, Watch, limits};

const VARIABLE: &str = "HANOI_PYTHON";
const USUAL_NAMES: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };
const POLL: Duration = Duration::from_millis(20);

/// Says that it has started, and runs the harness, which comes on stdin because a command line may be too short for
/// it. The working folder leaves the path first, so that a student's `json.py` is not taken for Python's own.
const STARTER: &str = "import sys; assert sys.version_info >= (3, 8); sys.path[:] = filter(None, sys.path); \
                       import json; print('python', flush=True); exec(json.loads(sys.stdin.buffer.readline()))";

#[derive(Default)]
pub struct ChildPython {
    interrupts: Interrupts,
    /// By the fingerprint of each lesson that has been asked about.
    leave: RefCell<HashMap<u64, bool>>,
}

impl ChildPython {
    pub fn new(interrupts: Interrupts) -> ChildPython {
        ChildPython { interrupts, leave: RefCell::default() }
    }
}

impl Python for ChildPython {
    fn run(&self, harness: &'static str, job: &str, watch: Watch) -> Result<PythonOutput> {
        let input = format!("{}\n{job}\n", serde_json::Value::from(harness));
        let chosen = env::var_os(VARIABLE).filter(|name| !name.is_empty());
        let names = chosen
            .clone()
            .map_or_else(|| USUAL_NAMES.iter().map(OsString::from).collect(), |name| vec![name]);
        for name in names {
            let Ok(child) = start(&name) else { continue };
            if let Some(answer) = Running(child).ask(input.clone(), watch)? {
                return Ok(answer);
            }
        }
        Err(Kind::NoPython.error(match chosen {
            Some(name) => {
                format!("{VARIABLE} names {}, which did not start as Python 3.8 or later.", name.display())
            }
            None => format!(
                "This needs Python 3.8 or later, and none was found. Install it, or set {VARIABLE} to it."
            ),
        }))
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

fn start(program: &OsString) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.args(["-B", "-c", STARTER]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // So that a set has the same order in every run.
    command.env("PYTHONHASHSEED", "0");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}

/// Ends the process, and any that it started, however the run goes.
struct Running(Child);

impl Running {
    /// `None` if the program is no Python that will do.
    fn ask(&mut self, input: String, watch: Watch) -> Result<Option<PythonOutput>> {
        let (Some(mut stdin), Some(stdout)) = (self.0.stdin.take(), self.0.stdout.take()) else {
            return Ok(None);
        };
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let bounded = stdout.take(limits::PYTHON_MEMORY.max as u64);
            BufReader::new(bounded).lines().map_while(io::Result::ok).try_for_each(|line| sender.send(line))
        });

        let after = |seconds: usize| Instant::now() + Duration::from_secs(seconds as u64);
        let mut deadline = after(limits::PYTHON_START_SECONDS.max);
        let mut next_line_due = deadline;
        let mut output: Option<PythonOutput> = None;
        while !output.as_ref().is_some_and(PythonOutput::is_whole) {
            watch.cancel.check()?;
            match (lines.recv_timeout(POLL), &mut output) {
                (Ok(line), Some(output)) => {
                    if output.text.is_empty() {
                        deadline = after(watch.seconds);
                    }
                    (watch.on_line)(&line);
                    output.text.extend([&line, "\n"]);
                    next_line_due = after(limits::PYTHON_SECONDS.max);
                }
                (Ok(line), None) => output = (line.trim() == "python").then(PythonOutput::default),
                (Err(RecvTimeoutError::Disconnected), _) => break,
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if Instant::now() > deadline.min(next_line_due) {
                return Ok(Some(PythonOutput { is_out_of_time: true, ..output.unwrap_or_default() }));
            }
        }
        Ok(output)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
