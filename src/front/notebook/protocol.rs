//! `hanoi cells`: a notebook's requests and their replies, each one line of JSON. `docs/scripting.md` lists them.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{env, thread};

use serde::{Deserialize, Serialize};

use super::cell::{CellOutput, CellReply};
use super::lab::{FirstCell, OpenLab, TaskCell};
use crate::base::storage::describe;
use crate::base::{Cancel, Kind, Python, PythonOutput, Result, Watch};
use crate::engine::{Engine, Host, Job, Options, Outcome};
use crate::front::terminal::{ChildPython, WorkCommand};

/// Stops the work on every request before it, and has no reply.
const STOP: &[u8] = br#""stop""#;

#[derive(Deserialize)]
struct CellRequest {
    /// Comes back with the reply.
    id: Option<u64>,
    /// Where files are from now on, since a notebook can change its folder.
    folder: Option<PathBuf>,
    /// Where progress is kept from now on.
    home: Option<PathBuf>,
    #[serde(flatten)]
    action: CellAction,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum CellAction {
    Run(String),
    Define(String),
    Submit { code: String, function: String },
    Handin { name: String, file: String },
    Restore(String),
    RestoreAnyway(String),
    Lab(FirstCell),
    LabCell(TaskCell),
}

#[derive(Serialize)]
struct Response {
    id: Option<u64>,
    #[serde(flatten)]
    reply: CellReply,
}

/// Requests count from 1. Going by numbers, a stop that comes late cannot fall on the next request.
#[derive(Default)]
struct Turns {
    running: AtomicUsize,
    last_stopped: AtomicUsize,
}

impl Turns {
    fn is_stopped(&self) -> bool {
        self.last_stopped.load(Ordering::Relaxed) >= self.running.load(Ordering::Relaxed)
    }
}

/// Answers requests until the input ends.
pub fn serve(host: impl FnOnce(Cancel) -> Host, options: Options) -> Result<()> {
    let turns = Arc::new(Turns::default());
    let watched = turns.clone();
    let mut host = host(Cancel::when(move || watched.is_stopped()));
    host.python = Some(Rc::new(WithoutEditor::default()));
    let mut engine = Engine::new(host, Options { json: false, ..options });
    let mut lab = None;

    for (number, line) in (1..).zip(listen(turns.clone())) {
        turns.running.store(number, Ordering::Relaxed);
        match send(&respond(&mut engine, &mut lab, &line)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            sent => sent.map_err(|error| describe(&error, "written"))?,
        }
    }
    Ok(())
}

/// Reads on another thread, so that a stop is heard while a command runs. Unlike a signal, that works everywhere.
fn listen(turns: Arc<Turns>) -> mpsc::Receiver<Vec<u8>> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut received = 0;
        for line in io::stdin().lock().split(b'\n').map_while(io::Result::ok) {
            if line.trim_ascii() == STOP {
                turns.last_stopped.store(received, Ordering::Relaxed);
            } else if sender.send(line).is_ok() {
                received += 1;
            }
        }
        // The notebook has gone, and nothing may run on without it.
        turns.last_stopped.store(received, Ordering::Relaxed);
    });
    requests
}

fn send(response: &Response) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all((serde_json::to_string(response)? + "\n").as_bytes())?;
    out.flush()
}

fn respond(engine: &mut Engine, lab: &mut Option<OpenLab>, line: &[u8]) -> Response {
    let request = serde_json::from_slice::<CellRequest>(line)
        .map_err(|error| Kind::Syntax.error(format!("That line is not a request: {error}.")));
    let id = request.as_ref().ok().and_then(|request| request.id);
    let mut cell = CellOutput::default();
    let outcome = request.and_then(|request| perform(engine, lab, request, &mut cell));
    let outcome = outcome.unwrap_or_else(|error| engine.report(error, &mut cell));
    Response { id, reply: cell.into_reply(&outcome, engine) }
}

/// Fails with an error that has not been reported.
fn perform(
    engine: &mut Engine,
    lab: &mut Option<OpenLab>,
    request: CellRequest,
    cell: &mut CellOutput,
) -> Result<Outcome> {
    if let Some(folder) = request.folder {
        env::set_current_dir(&folder).map_err(|error| describe(&error, "opened").within(folder.display()))?;
    }
    if let Some(failed @ Outcome::Failed(_)) = request.home.map(|root| engine.move_home(root, cell)) {
        return Ok(failed);
    }
    Ok(match request.action {
        CellAction::Run(text) => engine.run_cell(&text, WorkCommand::job_in, cell),
        CellAction::Define(code) => engine.define_from_notebook(&code, cell),
        CellAction::Submit { code, function } => engine.submit_from_notebook(&code, &function, cell),
        CellAction::Handin { name, file } => engine.start(Job::Handin { name, file }, cell),
        CellAction::Restore(file) => engine.start(Job::Restore { file, yes: false }, cell),
        CellAction::RestoreAnyway(file) => engine.start(Job::Restore { file, yes: true }, cell),
        CellAction::Lab(first) => OpenLab::open(first, lab, engine, cell).map(|()| Outcome::Done)?,
        CellAction::LabCell(task_cell) => {
            let no_lab = || Kind::State.error("The lab is not open.").hint("Run the first cell.");
            lab.as_mut().ok_or_else(no_lab)?.check(task_cell, cell);
            Outcome::Done
        }
    })
}

/// An editor would have no terminal, and would take the requests for typing.
#[derive(Default)]
struct WithoutEditor(ChildPython);

impl Python for WithoutEditor {
    fn run(&self, harness: &'static str, job: &str, watch: Watch) -> Result<PythonOutput> {
        self.0.run(harness, job, watch)
    }

    fn edit_file(&self, _: &Path) -> Result<()> {
        Err(Kind::Unavailable
            .error("In a notebook, a cell is the editor.")
            .hint("Write your function in one, and then run `hanoi_shell.shared().submit(your_function)`."))
    }
}
