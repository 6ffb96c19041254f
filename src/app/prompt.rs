//! The session as a person at the keyboard meets it: the greeting, the prompt, and what Enter alone does.

use std::rc::Rc;
use std::time::Duration;

use super::pager::Pager;
use super::session::{Flow, Session, Stop};
use super::table::Entry;
use crate::base::markup::{Line, Role};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::lesson::Key;
use crate::shell::game::Board;
use crate::view::{Page, View};

pub(super) const PROMPT: &str = "hanoi> ";

/// A command as if it had been typed. Any further lines of it continue the first.
pub(super) fn show_as_typed(page: &mut Page, command: &str) {
    let prompts = std::iter::once(PROMPT).chain(std::iter::repeat("  ...> "));
    for (prompt, line) in prompts.zip(command.lines()) {
        page.hang(Line::of(Role::Faint, prompt), Line::of(Role::Command, line));
    }
}

impl Session<'_> {
    pub fn greet(&mut self) -> Result<()> {
        let board = Board::of(self.shell.game());
        self.show(|page| {
            page.lead(
                Role::Heading,
                "The Towers of Hanoi.",
                "Get every disk to peg 2, one at a time, and never put a larger disk on a smaller one.",
            );
            page.board(&board);
            page.blank();
            let tries = [
                ("move 0 1", "take the top disk from peg 0 to peg 1"),
                ("solve", "see recursion finish the job, and why it works"),
                ("path Jewish Jamaican", "find a shortest chain of related words"),
            ];
            let rows = tries.map(|(command, what)| {
                vec![Line::plain("  ").with(Role::Command, command), Line::plain(what)]
            });
            page.table(&[], &rows);
            page.blank();
            page.say("`learn` starts a course, `help` lists every command, and `quit` leaves.");
        })
    }

    pub fn prompt(&self) -> Line {
        if let Some(awaited) = self.gatherer.waits_for() {
            return Line::of(Role::Faint, format!("[{awaited}] ...> "));
        }
        let activity = self
            .shell
            .activity()
            .filter(|open| open.is_open_quiz() || (self.repeated.is_some() && !open.is_done()));
        let is_unread =
            !self.unread_reply.is_empty() || (activity.is_none() && !self.unread_lesson.is_empty());
        let modes = [
            self.presentation.as_ref().map(|presentation| presentation.position()),
            self.task.as_ref().map(|open| excerpt(&open.task.id).into_owned()),
            activity.map(|open| open.noun().to_string()),
            is_unread.then(|| "Enter for more".into()),
        ];
        let modes = modes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Line::of(Role::Warning, if modes.is_empty() { modes } else { format!("[{modes}] ") })
            .with(Role::Strong, PROMPT)
    }

    /// Takes one line of input. `place` says where it came from, unless it was typed.
    pub fn enter(&mut self, line: &str, place: Option<(Rc<str>, usize)>) -> Flow {
        if !self.gatherer.is_waiting() {
            self.place = place.filter(|_| !self.is_forgiving());
        }
        let Some(whole) = self.gatherer.take(line) else { return Ok(()) };
        self.console.start_screenful();
        if whole.trim().is_empty() {
            let result = self.empty_line();
            return self.reported(result, "");
        }
        self.unread_reply = Pager::default();
        self.run_line(&whole)
    }

    /// Runs what is left of a paste when the input ends.
    pub fn end_input(&mut self) -> Flow {
        let unfinished = self.gatherer.finish();
        self.run_line(&unfinished)
    }

    /// Ctrl-C at the prompt.
    pub fn abandon_line(&mut self) {
        self.gatherer.finish();
        self.unread_reply = Pager::default();
    }

    /// In a lesson, mistakes are part of the work, so they never end piped input.
    pub fn is_forgiving(&self) -> bool {
        self.course.is_some() || self.presentation.is_some()
    }

    /// Whether this text would be an answer, if it has no command word.
    pub(super) fn is_asking(&self, text: &str) -> bool {
        // Two pegs cannot be a number or a letter, and the student may be trying something on the board.
        let is_move = || matches!(text.as_bytes(), [b'0'..=b'2', b' ', b'0'..=b'2']);
        match self.task.as_ref().map(|open| &open.key) {
            _ if self.shell.is_quizzing() => true,
            Some(Key::Number { .. } | Key::Letters { .. }) => !is_move(),
            key => key.is_some_and(|key| key.command() == "answer"),
        }
    }

    /// The innermost mode gets it.
    fn empty_line(&mut self) -> Flow {
        let is_interactive = self.console.rows_used().is_some();
        let is_stepping = self.shell.activity().is_some_and(|open| open.quiz.is_none() && !open.is_done());
        let is_own_quiz =
            self.shell.is_quizzing() && !self.task.as_ref().is_some_and(|open| open.is_quiz_of(&self.shell));
        if !self.unread_reply.is_empty() {
            self.wipe_prompt()?;
            Ok(self.unread_reply.turn(self.console)?)
        } else if let Some(command) = self
            .repeated
            .clone()
            .filter(|command| is_interactive && (is_stepping || command.starts_with("back")))
        {
            self.run_line(&command)
        } else if is_own_quiz && is_interactive {
            let question = self.shell.question()?;
            Ok(self.show(|page| question.show(page))?)
        } else if !self.unread_lesson.is_empty() {
            self.wipe_prompt()?;
            self.turn_lesson_page()
        } else if self.presentation.is_some() {
            self.wipe_prompt()?;
            self.next_slide()
        } else {
            Ok(self.repeat_task()?)
        }
    }

    /// Lets the text run on where the prompt that asked for Enter was.
    fn wipe_prompt(&mut self) -> Result<()> {
        if self.console.rows_used().is_some() && self.console.screen().can_animate {
            let rows = self.prompt().width() / self.console.screen().width + 1;
            self.console.wipe_after(Duration::ZERO, rows)?;
        }
        Ok(())
    }

    pub(super) fn note_stepping(&mut self, entry: &Entry, text: &str) {
        match entry.name {
            "step" | "step over" | "back" if self.shell.activity().is_some() => {
                self.repeated = Some(text.to_lowercase())
            }
            "trace solve" | "trace bfs" | "trace dfs" => self.repeated = Some("step".into()),
            _ if self.shell.activity().is_none_or(|open| open.quiz.is_some()) => self.repeated = None,
            _ => {}
        }
    }
}

impl Stop {
    pub fn is_interruption(&self) -> bool {
        matches!(self, Stop::Error(error) | Stop::Failed(error) if error.kind == Kind::Interrupted)
    }
}
