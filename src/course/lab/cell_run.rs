//! One run of a cell, in a session of its own. Its answer, hints and commands take the same way as typed ones.

use std::rc::Rc;

use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::course::taking::attempt::attempt;
use crate::formats::work::TaskWork;
use crate::lesson::description::Form;
use crate::lesson::goal::Answerer;
use crate::lesson::{Instance, Lettering, Task};
use crate::render::stage::PaneKind;
use crate::render::{Audience, Complaint, Output, Report, Shown, Summary, Transcript, Value};
use crate::session::cursor::{Course, Cursor, OpenLesson, TextStart};
use crate::session::line_reading::{ReadCommand, take_command};
use crate::session::open_task::OpenTask;
use crate::session::table::TableEntry;
use crate::session::{CommandTable, Session, Stop, Turn, dispatch};
use crate::syntax::Args;
use crate::syntax::line::Commands;
use crate::topics::Verb;

/// A task as this student is set it.
pub struct SetTask {
    /// Its lesson has only their task of each pool.
    pub player: Player,
    pub task: Rc<Task>,
    pub seed: u32,
    pub instance: Rc<Instance>,
}

pub enum CellContent {
    /// It is as it was handed out.
    Nothing,
    Code {
        source: String,
        #[cfg_attr(not(feature = "terminal"), expect(dead_code))]
        is_from_other_cell: bool,
    },
    Answer(String),
}

impl CellContent {
    pub fn of_answer(set: &SetTask, text: &str) -> CellContent {
        match text.trim() {
            text if text.is_empty() || Some(text) == set.instance.draft.as_deref() => CellContent::Nothing,
            text => CellContent::Answer(text.into()),
        }
    }
}

pub struct CellRun {
    pub session: Session,
    /// As it was before any answer.
    pub open: OpenTask,
    table: CommandTable,
    /// Of the last command that did not fail.
    pub last: KeptReply,
    /// The last that was given, of an answer in several lines.
    pub last_line: String,
    /// Then its attempts are not the student's.
    pub costs_nothing: bool,
}

pub struct KeptReply {
    pub said: Transcript,
    pub summary: Summary,
}

impl CellRun {
    pub fn begin(mut session: Session, set: &SetTask) -> Result<CellRun> {
        let SetTask { player, task, seed, .. } = set;
        let course = Course::new(0, session.shell.clone(), session.shell.clone(), TextStart::AtTheTop);
        let cursor = Cursor::Course(Box::new(course));
        session.lesson = Some(OpenLesson::new(player.lesson.clone(), player.style, cursor));
        let open = player.with_own_function(player.open(task, *seed, Lettering::AsWritten)?, &session);
        session.begin(open.clone());
        Ok(CellRun {
            session,
            open,
            table: player.table,
            last: KeptReply::default(),
            last_line: String::new(),
            costs_nothing: false,
        })
    }

    pub fn turn<'a>(&'a mut self, output: &'a mut dyn Output) -> Turn<'a> {
        Turn { session: &mut self.session, output, table: self.table }
    }

    /// All that this run has logged.
    pub fn work(&self) -> TaskWork {
        let lesson = self.session.lesson.as_ref().map_or("", |open| &open.lesson.id);
        let progress = self.session.progress.as_ref().map(|store| store.progress());
        let mut work = progress
            .and_then(|own| own.lessons.task(lesson, &self.open.task.id))
            .cloned()
            .unwrap_or_default();
        if self.costs_nothing {
            (work.attempts, work.recalls) = Default::default();
        }
        work
    }

    pub fn judge(&mut self, content: &CellContent) -> Result<()> {
        match (content, &self.open.description.form) {
            (CellContent::Nothing, _) => Ok(()),
            (CellContent::Code { .. }, _) => self.give(self.table.entry(Verb::Submit).name),
            // Even "I don't know" is for the teacher to read.
            (CellContent::Answer(words), Form::Words) => {
                let evidence = self.open.key.read_answer(&mut Args::of(words), Answerer::Student)?;
                self.keeping_reply(|turn| attempt(turn, evidence, None).and_then(|reply| turn.tell(&*reply)))
            }
            (CellContent::Answer(lines), Form::Moves | Form::Quiz | Form::Proof) => self.give_each(lines),
            (CellContent::Answer(text), _) => self.give(&self.as_command(text)),
        }
    }

    /// As far as the first that is wrong.
    fn give_each(&mut self, lines: &str) -> Result<()> {
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            self.last_line = excerpt(line).into();
            self.give(&self.as_command(line))?;
            if self.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.last.summary.get("correct"), Some(Value::Bool(false)))
    }

    fn is_stopped(&self) -> bool {
        self.session.task.is_none() || self.is_wrong()
    }

    fn as_command(&self, text: &str) -> String {
        let first_word = text.split_whitespace().next().unwrap_or_default();
        let is_own = |verb| self.table.entry(verb).name.eq_ignore_ascii_case(first_word);
        let is_command = match self.open.description.form {
            Form::Moves => true,
            Form::Quiz => is_own(Verb::Answer) || is_own(Verb::Move),
            _ => is_own(Verb::Answer) || is_own(self.open.description.verb),
        };
        if is_command { text.into() } else { format!("{} {text}", self.table.entry(Verb::Answer).name) }
    }

    /// `grade` runs these too, so they may only be the commands by which the task is done.
    pub fn give(&mut self, line: &str) -> Result<()> {
        let mut commands = Commands::new(line);
        while let Some(command) = take_command(&self.session, self.table, line, &mut commands) {
            let ReadCommand { entry, name, mut args, .. } = command?;
            if !self.is_part_of_an_answer(entry) {
                return Err(Kind::Syntax.error(format!("`{}` cannot be part of an answer.", entry.name)));
            }
            self.keeping_reply(|turn| {
                dispatch::run(turn, entry, name, &mut args, line).map(drop).map_err(Stop::into_error)
            })?;
            if self.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn is_part_of_an_answer(&self, entry: &TableEntry) -> bool {
        let OpenTask { description, rules, .. } = &self.open;
        match (entry.verb, &description.form) {
            (Some(Verb::Answer), _) | (Some(Verb::Move), Form::Quiz) => true,
            (Some(Verb::NewGame | Verb::Keep | Verb::Undo | Verb::Redo), Form::Moves) => true,
            (verb, Form::Moves) if rules.exempt.contains(&entry.name) => verb.is_none(),
            (verb, _) => verb == Some(description.verb),
        }
    }

    pub fn keeping_reply(&mut self, act: impl FnOnce(&mut Turn) -> Result<()>) -> Result<()> {
        let mut reply = KeptReply::default();
        act(&mut self.turn(&mut reply))?;
        self.last = reply;
        Ok(())
    }
}

impl Default for KeptReply {
    fn default() -> KeptReply {
        KeptReply { said: Transcript::new(Audience::Watcher), summary: Summary::default() }
    }
}

impl Output for KeptReply {
    fn audience(&self) -> Audience {
        self.said.audience()
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.said.show(block)
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.said.write(data)
    }

    fn complain(&mut self, _: Complaint) {}

    fn announce(&mut self, result: &dyn Report, _: bool, _: Option<PaneKind>) {
        self.summary = result.summary();
    }
}
