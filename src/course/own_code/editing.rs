//! Gives the commands that read, change or run code the code of the open task, or of free play.

use super::changes::take_whole;
use super::editor_files;
use super::offers::{self, Leave};
use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::course::taking::log::save_code;
use crate::formats::stamp::Stamp;
use crate::induction::origin::CodeAuthor;
use crate::session::open_task::OpenTask;
use crate::session::{Session, Turn};
use crate::syntax::Args;
use crate::syntax::merge::Contents;
use crate::syntax::parts::names_in;
use crate::topics::proofs::from_code::functions::CodeInReach;
use crate::topics::python::Program;
use crate::topics::python::borrowing::code_to_borrow;
use crate::topics::python::program::check_code;
use crate::topics::python::program::{self, CodeChange, Functions};

/// Brings the shell's program up to date. A lesson's own commands have no progress, and only that program.
fn take_up_code(turn: &mut Turn) -> Result<()> {
    if turn.session.progress.is_none() {
        return Ok(());
    }
    editor_files::catch_up(turn)?;
    let session = &mut *turn.session;
    // What is run is worth keeping, however little the next typing changes it.
    session.typed_at = Stamp::UNKNOWN;
    let place = session.code_place();
    let Some(last_read) = session.code_files.get(&place).cloned() else {
        session.shell.program = Program::of(session.saved_code().unwrap_or(session.trusted_starter()));
        return Ok(());
    };
    session.shell.program = last_read.clone();
    let source = session.shell.program.current_source(&session.shell.context.files).map_err(|error| {
        session.code_files.remove(&place);
        error.hint("From now on, your code is what that file last held. `python FILE` reads a file again.")
    })?;
    if source != last_read.source {
        session.shell.program.source.clone_from(&source);
        session.code_files.insert(place.clone(), session.shell.program.clone());
        save_code(turn, &place, &last_read.source, &source)?;
    }
    Ok(())
}

/// For a command that runs the code, on a call that is in `args` if it has any.
pub fn running<R>(
    turn: &mut Turn,
    args: &mut Args,
    command: impl FnOnce(&mut Turn, &mut Args) -> Result<R>,
) -> Result<R> {
    take_up_code(turn)?;
    if would_run_starter(turn.session, args.rest()) {
        ask_for_leave(turn)?;
        take_up_code(turn)?;
    }
    let session = &mut *turn.session;
    session.shell.program.given = session.task.as_ref().map_or(Ok(""), OpenTask::given_code)?.into();
    turn.session.shell.program.borrowed = borrowed_for(args.rest(), turn)?;
    command(turn, args)
}

fn ask_for_leave(turn: &Turn) -> Result<()> {
    Player::current(turn)?.context.python.python().map(drop)
}

/// Without leave, it fails only if the student has nothing of their own to take the place of the lesson's code.
fn borrowed_for(call: &str, turn: &Turn) -> Result<String> {
    let borrow = |leave| code_to_borrow(&turn.session.shell, call, &offers::in_reach_of(turn.session, leave));
    let best = borrow(Leave::Given)?;
    match best.has_lessons_code.then(|| ask_for_leave(turn)) {
        Some(Err(refusal)) => Some(borrow(Leave::Refused)?)
            .filter(|own| !own.has_lessons_code)
            .map(|own| own.code)
            .ok_or(refusal),
        _ => Ok(best.code),
    }
}

/// Until a student has written anything, their code is the starter, which is the lesson's Python.
fn would_run_starter(session: &Session, call: &str) -> bool {
    let is_left_out = session.progress.is_some()
        && session.saved_code().is_none()
        && session.trusted_starter() != session.starter();
    let starter = Contents::of(session.starter());
    is_left_out && (call.trim().is_empty() || names_in(call).any(|name| starter.has(name)))
}

/// For a command that only reads the text of functions, and so needs no Python.
pub fn reading(turn: &mut Turn) -> Result<CodeInReach> {
    take_up_code(turn)?;
    let session = &*turn.session;
    let source =
        if session.progress.is_some() { &code_in_editor(turn) } else { &session.shell.program.source };
    let own = CodeInReach::new(CodeAuthor::Student, source);
    Ok(offers::code_in_reach(session, &session.code_place(), own))
}

pub fn define(turn: &mut Turn, args: &mut Args) -> Result<Functions> {
    take_up_code(turn)?;
    let session = &mut *turn.session;
    let (before, starter) = (session.shell.program.source.clone(), session.trusted_starter().to_string());
    let defined = program::define(&mut session.shell, args, &starter)?;
    let place = session.code_place();
    session.code_files.remove(&place);
    save_code(turn, &place, &before, &defined.source)?;
    Ok(defined)
}

pub fn python(turn: &mut Turn, args: &mut Args) -> Result<Functions> {
    if args.is_empty() {
        turn.session.shell.context.python.python()?;
        take_up_code(turn)?;
        let source = turn.session.shell.program.current_source(&turn.session.shell.context.files)?;
        match check_code(&turn.session.shell.context, &source, None) {
            Err(fault) if fault.kind == Kind::Syntax => turn.warn(fault.to_string()),
            checked => checked?,
        }
        return Ok(Functions {
            change: CodeChange::None(offers::other_functions(turn.session, &source)),
            source,
        });
    }
    let loaded = program::load(&mut turn.session.shell, args)?;
    if turn.session.progress.is_some() {
        take_whole(turn, &loaded.source)?;
        let session = &mut *turn.session;
        // A file that is written afresh for the next task is no longer the last one's.
        session.code_files.retain(|_, other| other.file != session.shell.program.file);
        session.code_files.insert(session.code_place(), session.shell.program.clone());
    }
    Ok(loaded)
}

/// Whatever was saved is kept, however the editor ends, and even if Python cannot read it.
pub fn edit(turn: &mut Turn, args: &mut Args) -> Result<Functions> {
    args.end()?;
    let context = turn.session.shell.context.clone();
    let python = context.python.python()?;
    take_up_code(turn)?;
    let before = code_in_editor(turn);
    if python.has_own_editor() || turn.session.progress.is_none() {
        return Ok(Functions { change: CodeChange::Edited, source: before });
    }

    let file = turn.session.shell.program.file.clone();
    let path = match &file {
        Some(file) => context.files.locate(file),
        None => editor_files::write(turn.session, python)?,
    };
    let ending = python.edit_file(&path);
    take_up_code(turn)?;
    let source = code_in_editor(turn);
    if python.edits_in_place() {
        ending?;
    } else if source == before {
        return ending.map(|()| Functions { change: CodeChange::NotYetEdited, source });
    }
    check_code(&turn.session.shell.context, &source, file.as_deref())?;
    Ok(Functions { change: CodeChange::Edited, source })
}

fn code_in_editor(turn: &Turn) -> String {
    match &turn.session.shell.program {
        Program { source, file: Some(_), .. } => source.clone(),
        _ => turn.session.code_to_edit().to_string(),
    }
}
