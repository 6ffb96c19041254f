//! An empty folder with its own data folder, and ways to run `hanoi` in it.

pub mod answers;
pub mod class;
pub mod lab_notebook;
#[cfg(unix)]
pub mod pty;
pub mod python;
pub mod student;

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
const ENTROPY: &str = "HANOI_TEST_ENTROPY";

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/fixtures").join(name)).unwrap()
}

/// It differs for each process that a test starts, and is the same whenever that test is run.
fn next_entropy() -> String {
    thread_local!(static STARTED: Cell<u64> = const { Cell::new(0) });
    STARTED.set(STARTED.get() + 1);
    let mut hasher = DefaultHasher::new();
    (std::env::var(ENTROPY).ok(), std::thread::current().name(), STARTED.get()).hash(&mut hasher);
    hasher.finish().to_string()
}

pub struct Lab(TempDir);

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn succeeded(self) -> Run {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn failed_with(self, message: &str) -> Run {
        assert_eq!(self.status, 1, "{}{}", self.out, self.err);
        assert_says(&self.err, message);
        self
    }
}

impl Lab {
    pub fn new() -> Lab {
        Lab(tempfile::Builder::new().prefix("hanoi lab ").tempdir().unwrap())
    }

    /// A lab that holds `sample.md`, a lesson with one task for each kind of goal.
    pub fn with_sample_lesson() -> Lab {
        let lab = Lab::new();
        lab.write("sample.md", fixture("stored/lesson-1.md"));
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Lab {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What every `hanoi` that is started here has in its environment.
    pub fn variables(&self) -> [(&'static str, OsString); 2] {
        [("HANOI_HOME", self.path("home").into()), (ENTROPY, next_entropy().into())]
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(HANOI);
        command.args(arguments).current_dir(self.0.path()).envs(self.variables());
        if let Some(python) = python::PYTHON.as_ref().filter(|_| cfg!(unix)) {
            command.env("HANOI_PYTHON", python);
        }
        command
    }

    pub fn pipe(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
        finish(self.command(arguments), input)
    }

    pub fn pipe_without_python(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = self.command(arguments);
        command.env("HANOI_PYTHON", "no-such-python");
        finish(command, input)
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    /// One result for each command, failed or not.
    pub fn results(&self, commands: &str) -> Vec<Value> {
        self.run(&["--json", "--keep-going", "-c", commands]).lines()
    }

    /// The last result of commands that must all succeed.
    #[track_caller]
    pub fn last(&self, commands: &str) -> Value {
        self.run(&["--json", "-c", commands]).succeeded().lines().pop().unwrap()
    }

    /// The `error` of commands that must fail.
    #[track_caller]
    pub fn error(&self, commands: &str) -> Value {
        let run = self.run(&["--json", "-c", commands]);
        assert_eq!(run.status, 1, "{commands}: {}", run.out);
        run.lines().pop().unwrap()["error"].take()
    }

    #[track_caller]
    pub fn text(&self, commands: &str) -> String {
        self.run(&["-c", commands]).succeeded().out
    }

    /// What the last of the commands prints, with `setup` run before it.
    #[track_caller]
    pub fn text_after(&self, setup: &str, commands: &str) -> String {
        self.text(&format!("{setup}; echo CUT; {commands}")).split_once("CUT\n").unwrap().1.to_string()
    }

    /// The results of lines typed into `sample.md`.
    #[track_caller]
    pub fn learn(&self, typed: &str) -> Vec<Value> {
        self.pipe(&["learn", "sample.md", "--json"], typed).succeeded().lines()
    }
}

pub fn finish(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Finds a phrase however it is wrapped.
#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(flat(text).contains(&flat(phrase)), "no {phrase:?} in:\n{text}");
}

/// Checks the given keys, and ignores any others.
#[track_caller]
pub fn assert_has(result: &Value, keys: Value) {
    for (key, value) in keys.as_object().unwrap() {
        assert_eq!(result.get(key), Some(value), "{key} in {result}");
    }
}

#[track_caller]
pub fn assert_error(error: &Value, kind: &str, phrase: &str) {
    assert_eq!(error["kind"], kind, "{error}");
    assert_says(error["message"].as_str().unwrap(), phrase);
}

/// What a handout or a report shows, with its empty tags closed, so that an XML parser can stand in for a browser.
pub fn main_as_xml(page: &str) -> String {
    page[page.find("<main>").unwrap()..page.find("</body>").unwrap()].replace("<hr>", "<hr/>")
}
