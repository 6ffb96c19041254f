//! One command: is it allowed, what does it mean for the task, and where does its reply go?

use std::rc::Rc;

use super::exhibit::Exhibit;
use super::runner::frame::Nested;
use super::settings::Stop;
use super::state::{Repeat, Session};
use super::table::{Handler, TableEntry, Turn};
use super::task_view::show_lost_exhibit;
use super::{panes, rules};
use crate::base::Result;
use crate::base::error::Span;
use crate::render::figure::Board;
use crate::render::output::{Passage, PassageKind};
use crate::render::{Audience, Transcript};
use crate::syntax::Args;
use crate::topics::Verb;
use crate::topics::command::Reply;
use crate::topics::towers::solve::stop_solver_after;

/// `name` is where the command's name is in its line, and `typed` is the whole command.
pub fn run(
    turn: &mut Turn,
    entry: &TableEntry,
    name: Span,
    args: &mut Args,
    typed: &str,
) -> Result<Option<Nested>, Stop> {
    rules::check_allowed(turn.session, entry, args).map_err(|error| error.at(name))?;
    // In a talk, the next command has the stage.
    if turn.session.course().is_none() {
        turn.session.forget_verdict();
    }
    let board_before = turn.session.task.as_ref().map(|_| Board::of(turn.session.shell.game()));
    let had_lost_exhibit = lost_exhibit(turn.session).is_some();
    let reply = match entry.run {
        Handler::Nest(nest) => return Ok(Some(nest(&turn.session.shell, args)?)),
        Handler::Control(control) => {
            control(turn, args)?;
            note_stepping(turn, entry, typed);
            return Ok(None);
        }
        Handler::OnShell(run) => (turn.table.run_on_shell)(turn, entry, run, args),
        Handler::OnTurn(run) => run(turn, args),
    };
    let mut reply = reply.map_err(|error| entry.with_usage(error))?;
    if let Some(board_before) = &board_before {
        reply = (turn.table.judge)(turn, entry.verb, reply, board_before)?;
    }
    deliver(turn, entry, reply)?;
    let has_moved =
        board_before.is_some_and(|before| before.position != *turn.session.shell.game().position());
    if let Some(lost) = lost_exhibit(turn.session).filter(|_| has_moved || !had_lost_exhibit) {
        turn.show(|writer| show_lost_exhibit(writer, &lost))?;
    }
    note_stepping(turn, entry, typed);
    Ok(None)
}

/// A trace or quiz of the student's own has the screen to itself.
fn lost_exhibit(session: &Session) -> Option<Exhibit> {
    session.task.as_ref().filter(|_| session.shell.activity().is_none())?.lost_exhibit(&session.shell)
}

fn deliver(turn: &mut Turn, entry: &TableEntry, reply: Rc<dyn Reply>) -> Result<()> {
    if entry.replaces_last_result {
        turn.session.shell.last = Some(reply.clone());
    }
    if let Some(pane) = reply.pane() {
        panes::bring_into_view(turn.session, pane);
    }
    let can_ask_for_more =
        turn.session.settings.voice.is_for_people() && turn.output.audience() == Audience::Typist;
    if !(reply.is_long_read() && can_ask_for_more) {
        let told = turn.tell(&*reply);
        if let Some(moves) = turn.output.take_moves_shown() {
            stop_solver_after(&mut turn.session.shell, moves);
        }
        return told;
    }
    let transcript = Transcript::of(Audience::Typist, turn.session.shell.style, |writer| reply.show(writer))?;
    turn.output.offer(Passage { kind: PassageKind::Reply, parts: vec![transcript.blocks] })?;
    Ok(())
}

/// Remembers what Enter is to repeat.
fn note_stepping(turn: &mut Turn, entry: &TableEntry, typed: &str) {
    let session = &mut *turn.session;
    let is_tracing = session.shell.activity().is_some_and(|open| open.quiz.is_none());
    match entry.verb {
        _ if !is_tracing => session.repeat = None,
        Some(verb @ (Verb::Step | Verb::StepOver | Verb::StepBack)) => {
            session.repeat =
                Some(Repeat { command: typed.to_lowercase(), goes_back: verb == Verb::StepBack });
        }
        Some(Verb::Trace) => {
            session.repeat =
                Some(Repeat { command: turn.table.entry(Verb::Step).name.into(), goes_back: false });
        }
        _ => {}
    }
}
