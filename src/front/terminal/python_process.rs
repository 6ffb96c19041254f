//! One Python, which does one job.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::{PythonOutput, Result, Watch, limits};

const POLL: Duration = Duration::from_millis(20);

/// Says that it has started, and runs the harness, which comes on stdin because a command line may be too short for
/// it. The working folder leaves the path first, so that a student's `json.py` is not taken for Python's own.
const STARTER: &str = "import sys; assert sys.version_info >= (3, 8); sys.path[:] = filter(None, sys.path); \
                       import json; print('python', flush=True); exec(json.loads(sys.stdin.buffer.readline()))";

/// Dropping it ends the process, and any that it started, however the run goes.
pub struct PythonProcess {
    child: Child,
    /// Each is written as a line, and the input ends when this is dropped.
    input: Option<Sender<String>>,
}

impl PythonProcess {
    /// It loads the harness, and then waits for its job.
    pub fn start(program: &OsStr, harness: &str) -> io::Result<PythonProcess> {
        let mut command = Command::new(program);
        command
            .args(["-B", "-c", STARTER])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // So that what rests on the hash of a text is the same in every run.
        command.env("PYTHONHASHSEED", "0");
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, lines) = mpsc::channel::<String>();
        thread::spawn(move || {
            lines.into_iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        });
        _ = input.send(serde_json::Value::from(harness).to_string());
        Ok(PythonProcess { child, input: Some(input) })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// `None` if the program is no Python that will do.
    pub fn ask(mut self, job: &str, watch: Watch) -> Result<Option<PythonOutput>> {
        let Some(stdout) = self.child.stdout.take() else { return Ok(None) };
        _ = self.input.take().map(|input| input.send(job.into()));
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

impl Drop for PythonProcess {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
