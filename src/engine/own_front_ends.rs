//! What this crate's front ends need of an engine, beyond what it promises to others.

use maud::Markup;

use super::Engine;
use super::table::TABLE;
use super::work::Outcome;
use crate::base::Result;
use crate::course::taking::hand_in::RestoreDoubt;
use crate::render::html::{Formatter, InView};
use crate::render::{Output, Shown};
use crate::session::Turn;
use crate::session::line_reading::length_of_words;
use crate::syntax::code;

impl Engine {
    /// Does something that needs nothing of the host, and leaves any waiting work as it is.
    pub(crate) fn act(
        &mut self,
        output: &mut dyn Output,
        action: impl FnOnce(&mut Turn) -> Result<()>,
    ) -> Outcome {
        match action(&mut Turn { session: &mut self.session, output, table: TABLE }) {
            Ok(()) => Outcome::Done,
            Err(error) => self.report(error, output),
        }
    }

    /// A block as HTML that is safe to put in a page, whoever wrote the lesson.
    pub(crate) fn html(&self, block: &Shown, in_view: InView) -> Markup {
        self.html_by(block, Formatter { in_view, ..Formatter::default() })
    }

    /// The same, with the open lesson's images.
    pub(crate) fn html_by(&self, block: &Shown, formatter: Formatter) -> Markup {
        let session = &self.session;
        let own = &session.shell.context.files;
        let open = session.lesson.as_ref().filter(|open| !open.lesson.is_built_in());
        let files = open.map_or_else(|| own.clone(), |open| open.lesson.files(own, false));
        Formatter { files: Some(&files), ..formatter }.block(block)
    }

    /// The lines of a paste, each to be entered in turn. Python code or an answer in words stays whole, empty lines and all.
    pub(crate) fn lines_of<'a>(&self, paste: &'a str) -> Vec<&'a str> {
        let paste = paste.strip_suffix('\n').unwrap_or(paste);
        if let Some(length) =
            length_of_words(&self.session, TABLE, paste).filter(|_| self.prompt().awaits.is_none())
        {
            return std::iter::once(paste[..length].trim_end()).chain(paste[length..].lines()).collect();
        }
        match code::split_paste(paste, &|word| TABLE.has(word)) {
            (source, commands) if self.prompt().awaits.is_none() && code::is_pasted_code(source) => {
                std::iter::once(source).chain(commands.lines()).collect()
            }
            _ => paste.split('\n').collect(),
        }
    }

    /// What to ask about before this hand-in is restored. A file that cannot be read is for `restore` to refuse.
    pub(crate) fn doubt_about(&mut self, file: &str) -> Option<RestoreDoubt> {
        self.session.progress.as_mut()?.refresh();
        RestoreDoubt::about(file, &self.session).ok()?
    }
}

#[cfg(feature = "terminal")]
impl Engine {
    /// Takes a line that is being read from `origin`, so that an error can say where it is.
    pub(crate) fn enter_from(
        &mut self,
        line: &str,
        origin: &str,
        number: usize,
        output: &mut dyn Output,
    ) -> Outcome {
        // In a lesson, a mistake is part of the work, and not a fault in a script.
        let place = (!self.is_in_lesson())
            .then(|| crate::base::error::LinePlace { origin: origin.into(), line: number });
        self.take_line(line, place, output)
    }

    /// Whether the next line is more of a Python function.
    pub(crate) fn is_in_code(&self) -> bool {
        self.input.is_in_code()
    }

    pub(crate) fn is_in_lesson(&self) -> bool {
        self.session.lesson.is_some()
    }
}

#[cfg(feature = "page")]
impl Engine {
    /// The page plays an animation after its command has ended, and says how far it got before it was stopped.
    pub(crate) fn stop_animation(&mut self, moves_shown: usize) {
        crate::topics::towers::solve::stop_solver_after(&mut self.session.shell, moves_shown);
    }

    /// Runs a line as it stands, and leaves any unfinished paste at the prompt alone.
    pub(crate) fn enter_whole(&mut self, line: &str, output: &mut dyn Output) -> Outcome {
        self.drop_work();
        self.work.runner.start_line(&crate::base::text::tidy(line), None);
        self.carry_on(output)
    }

    pub(crate) fn turn_card(
        &mut self,
        way: crate::course::taking::cards::CardTurn,
        output: &mut dyn Output,
    ) -> Outcome {
        self.drop_work();
        self.work.opening = Some(super::work::OpeningStep::TurnCard(way));
        self.carry_on(output)
    }

    /// Looks at the engine as the student does, with a task that has just been judged still open.
    pub(crate) fn as_seen<T>(&mut self, look: impl FnOnce(&mut Engine) -> T) -> T {
        let Some(judged) = self.session.judged_task().cloned() else { return look(self) };
        let open = self.session.task.replace(judged);
        let seen = look(self);
        self.session.task = open;
        seen
    }

    pub(crate) fn snapshot(&mut self) -> super::snapshot::Snapshot {
        if let Some(store) = &mut self.session.progress {
            store.refresh();
        }
        super::snapshot::Snapshot::of(&self.session, &mut self.statuses)
    }
}
