//! Tests of a student's Python, which need one on the machine.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use hanoi_shell::{Answer, PythonJob};
use serde_json::Value;

use super::Lab;

/// The interpreter itself. What is on the path may be a script that takes longer to find it than it takes to run.
pub static PYTHON: LazyLock<Option<String>> = LazyLock::new(|| {
    let usual = if cfg!(windows) { "python" } else { "python3" };
    let mut command = Command::new(std::env::var("HANOI_PYTHON").unwrap_or(usual.into()));
    let output = command.args(["-c", "import sys; print(sys.executable, end='')"]).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
});

/// Runs a job as a host that is asked for Python would.
pub fn answer_to(job: PythonJob) -> Answer {
    let script = "import json, sys; script, job = json.load(sys.stdin); __name__ = 'harness'; exec(script); \
                  out = sys.stdout.buffer; serve(json.loads(job), lambda text: (out.write(text.encode()), out.flush()))";
    let mut child = Command::new(PYTHON.as_ref().unwrap())
        .args(["-S", "-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    serde_json::to_writer(std::io::BufWriter::new(child.stdin.take().unwrap()), &(job.script, job.job))
        .unwrap();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    Answer::Python { text, is_out_of_time: false }
}

/// Without one, a test says that it is skipped. In CI, it fails.
pub fn has_python() -> bool {
    if PYTHON.is_some() {
        return true;
    }
    let test = std::thread::current().name().unwrap_or_default().to_string();
    assert!(std::env::var_os("HANOI_TESTS_NEED_PYTHON").is_none(), "{test} needs Python");
    // `eprintln!` would be captured, and never seen.
    writeln!(std::io::stderr(), "SKIPPED, as there is no Python: {test}").unwrap();
    false
}

macro_rules! needs_python {
    () => {
        if !$crate::support::python::has_python() {
            return;
        }
    };
}
pub(crate) use needs_python;

impl Lab {
    /// The results of piped lines, failures included.
    pub fn piped(&self, lines: &str) -> Vec<Value> {
        self.pipe(&["--json", "--keep-going"], lines).lines()
    }

    pub fn last_piped(&self, lines: &str) -> Value {
        self.piped(lines).pop().unwrap()
    }
}
