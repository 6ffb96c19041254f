//! The session as a person at the keyboard meets it: the greeting, the prompt, and what Enter alone does.

use serde::Serialize;

use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::excerpt;
use crate::course::present;
use crate::course::taking::cards;
use crate::render::figure::Board;
use crate::render::{Audience, View};
use crate::session::cursor::Cursor;
use crate::session::runner::Runner;
use crate::session::{Flow, Session, Turn};
use crate::topics::asking;
use crate::topics::questioner::Questioner;

pub fn greet(turn: &mut Turn) -> Result<()> {
    const TRIES: [(&str, &str); 3] = [
        ("move 0 1", "take the top disk from peg 0 to peg 1"),
        ("solve", "see recursion finish the job, and why it works"),
        ("path Jewish Jamaican", "find a shortest chain of related words"),
    ];
    let board = Board::of(turn.session.shell.game());
    turn.show(|writer| {
        writer.lead(
            Role::Heading,
            "The Towers of Hanoi.",
            "Get every disk to peg 2, one at a time, and never put a larger disk on a smaller one.",
        );
        writer.board(&board);
        writer.gap();
        let row = |(command, what)| vec![Line::plain("  ").with(Role::Command, command), Line::plain(what)];
        writer.table(&[], TRIES.map(row));
        writer.gap();
        writer.say("`learn` starts a course, `help` lists every command, and `quit` leaves.");
    })
}

/// What a prompt has to say.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Prompt {
    /// What an unfinished paste is waiting for.
    pub awaits: Option<&'static str>,
    /// The slide, the task and the trace, quiz or proof, as far as there are any.
    pub modes: Vec<String>,
    /// Whether to say that Enter shows more of a lesson.
    pub has_more: bool,
    /// Whether Enter alone would go on with a lesson or presentation.
    pub enter_reads_on: bool,
}

impl Prompt {
    pub(crate) fn of(session: &Session, awaits: Option<&'static str>) -> Prompt {
        let mut modes = Vec::new();
        if let Some(Cursor::Presentation(presentation)) = session.lesson.as_ref().map(|lesson| &lesson.cursor)
        {
            modes.push(format!("{}/{}", presentation.shown(), presentation.slides.len()));
        }
        modes.extend(session.practice().map(|_| "practice".to_string()));
        if let Some(open) = &session.task {
            modes.push(excerpt(&open.task.id).into_owned());
        }
        let trace = session.shell.activity().filter(|_| session.repeat.is_some() && is_stepping(session));
        let questioner = asking::questioner(&session.shell);
        modes.extend(trace.map(|open| open.noun().to_string()));
        modes.extend(questioner.map(|questioner| questioner.noun.to_string()));
        let is_held_up = trace.is_some() || questioner.is_some_and(|questioner| questioner.holds_up_reading);
        Prompt {
            awaits,
            modes,
            has_more: session.is_reading() && !is_held_up,
            enter_reads_on: matches!(
                OnEnter::of(session, Audience::Typist),
                OnEnter::ReadOn | OnEnter::NextSlide
            ),
        }
    }
}

fn is_stepping(session: &Session) -> bool {
    session.shell.activity().is_some_and(|open| open.quiz.is_none() && !open.is_done())
}

enum OnEnter {
    Repeat(String),
    AskAgain(&'static Questioner),
    ReadOn,
    NextSlide,
    ShowTask,
}

impl OnEnter {
    /// The innermost mode gets it. A blank line in a pipe neither steps nor asks again.
    fn of(session: &Session, audience: Audience) -> OnEnter {
        let is_typed = audience == Audience::Typist;
        let own = session.own_questioner().filter(|_| is_typed);
        match (&session.repeat, own) {
            (Some(repeat), _) if is_typed && (is_stepping(session) || repeat.goes_back) => {
                OnEnter::Repeat(repeat.command.clone())
            }
            (_, Some(questioner)) if questioner.holds_up_reading => OnEnter::AskAgain(questioner),
            _ if session.is_reading() => OnEnter::ReadOn,
            _ if session.lesson.as_ref().is_some_and(|lesson| lesson.is_presented()) => OnEnter::NextSlide,
            (_, Some(questioner)) => OnEnter::AskAgain(questioner),
            _ => OnEnter::ShowTask,
        }
    }
}

pub fn empty_line(turn: &mut Turn, runner: &mut Runner) -> Flow {
    match OnEnter::of(turn.session, turn.output.audience()) {
        OnEnter::Repeat(command) => runner.start_line(&command, None),
        OnEnter::AskAgain(questioner) => {
            if let Some(question) = (questioner.question)(&turn.session.shell) {
                turn.show(|writer| question.show(writer))?;
            }
        }
        OnEnter::ReadOn => cards::read_on(turn)?,
        OnEnter::NextSlide => present::next_slide(turn)?,
        OnEnter::ShowTask => {
            if let Some(open) = &turn.session.task {
                let posed = open.posed(&turn.session.shell);
                turn.show(|writer| posed.show(writer))?;
            }
        }
    }
    Ok(())
}
