//! Keeps a student's code with their progress, around each command that reads or changes it.

use std::rc::Rc;

use super::command::{Reply, Turn};
use super::lessons::log::update_progress;
use super::session::Session;
use crate::base::text::tidy;
use crate::base::{Result, limits};
use crate::shell::python::{Program, program};
use crate::syntax::{Args, code, merge};

impl Session {
    /// The student's code, with the open task's starter on top, unless they have a function of that name.
    pub fn code_with_starter(&self) -> String {
        let own =
            self.progress.as_ref().map_or(&self.shell.program.source, |store| &store.progress().code.text);
        let instance = self.task.as_ref().filter(|open| !open.is_starter_taken).map(|open| &open.instance);
        match instance.and_then(|instance| instance.starter.as_ref().zip(instance.goal.function_name())) {
            Some((starter, name)) if code::line_defining(own, name).is_none() => {
                merge::with_starter(own, starter)
            }
            _ => own.clone(),
        }
    }

    fn trusts_starter(&self) -> bool {
        self.task.as_ref().is_some_and(|open| open.start.context.python.python().is_ok())
    }
}

pub fn with_saved_code<R: Reply + 'static>(
    turn: &mut Turn,
    command: impl FnOnce(&mut Turn) -> Result<R>,
) -> Result<Rc<dyn Reply>> {
    let takes_starter = turn.session.trusts_starter();
    around(turn, takes_starter, command)
}

/// Anybody's starter may go into the editor, where the student sees it before they run it.
pub fn edit(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    args.end()?;
    around(turn, true, |turn| program::edit(&mut turn.session.shell))
}

fn around<R: Reply + 'static>(
    turn: &mut Turn,
    takes_starter: bool,
    command: impl FnOnce(&mut Turn) -> Result<R>,
) -> Result<Rc<dyn Reply>> {
    let session = &mut *turn.session;
    let Some(store) = &mut session.progress else { return Ok(Rc::new(command(turn)?)) };
    store.refresh();
    let saved = store.progress().code.text.clone();
    let before = if takes_starter { session.code_with_starter() } else { saved.clone() };
    session.shell.program.source.clone_from(&before);
    let had_file = session.shell.program.file.is_some();

    let reply = command(turn);
    // `edit` keeps what was written even when it fails. A starter that was only run is not yet the student's own.
    let Program { source, file } = turn.session.shell.program.clone();
    if source != before {
        // A file takes the place of their code, but must not cost them the functions that they have written here.
        let is_from_file = had_file || file.is_some();
        let kept = Some(merge::with_earlier_functions(&source, &saved))
            .filter(|kept| is_from_file && kept.len() <= limits::PYTHON_BYTES.max);
        save(turn, kept.unwrap_or(source), takes_starter && !is_from_file)?;
    }
    Ok(Rc::new(reply?))
}

/// For code from a front end's own editor, which showed any starter.
pub fn save_typed(turn: &mut Turn, source: &str) -> Result<()> {
    limits::PYTHON_BYTES.check(source.len())?;
    turn.session.shell.program.file = None;
    save(turn, tidy(source).into_owned(), true)
}

fn save(turn: &mut Turn, source: String, has_had_starter: bool) -> Result<()> {
    if let Some(open) = &mut turn.session.task {
        open.is_starter_taken |= has_had_starter;
    }
    update_progress(turn, |progress| progress.code.replace(source))
}
