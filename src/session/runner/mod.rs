//! Runs lines, scripts and loops one command at a time. What is left to do is a stack of frames and not of calls,
//! so work can stop between any two commands to wait for the host, and go on later.

use super::input::{END_OF_PASTE, Gatherer, carries_paste};
use super::line_reading::{self, ReadCommand};
use super::recorder::Typed;
use super::settings::{Flow, OnError, Stop, Voice};
use super::table::{TableEntry, Turn};
use super::{dispatch, failure};
use crate::base::error::LinePlace;
use crate::base::{Error, Result, limits};
use crate::render::Block;
use crate::syntax::Args;
use crate::syntax::line::Commands;
use crate::topics::Verb;
use frame::{Frame, Nested, PendingLine, RunningScript};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

pub mod frame;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Runner {
    frames: Vec<Frame>,
    /// Since the outermost `for` or `source` began.
    nested_commands: usize,
    /// The first failure that work went on after.
    failure: Option<Error>,
}

impl Runner {
    /// Runs a script to its end. If it must wait for the host, it has to be run again from its start.
    pub fn run(script: RunningScript, turn: &mut Turn) -> Flow {
        let mut runner = Runner::default();
        runner.start_script(script);
        runner.finish(turn)
    }

    /// The same for whatever has been started.
    pub fn finish(mut self, turn: &mut Turn) -> Flow {
        while !self.is_idle() {
            match self.step(turn) {
                Ok(()) => {}
                Err(stop) if stop.is_waiting() => return Err(stop),
                Err(stop) => self.recover(turn, stop)?,
            }
        }
        self.outcome()
    }

    pub fn start_line(&mut self, text: &str, place: Option<LinePlace>) {
        self.frames.push(Frame::Line(PendingLine { text: text.into(), bookmark: None, place }));
    }

    pub fn start_script(&mut self, script: RunningScript) {
        self.frames.push(Frame::Script(script));
    }

    pub fn is_idle(&self) -> bool {
        self.frames.is_empty()
    }

    /// Whether no command is left, though there may be frames to drop.
    pub fn has_run_all(&self) -> bool {
        let is_used_up = |frame: &Frame| match frame {
            Frame::Line(PendingLine { text, bookmark: Some(bookmark), .. }) => {
                Commands::from_bookmark(text, bookmark).rest().trim().is_empty()
            }
            _ => false,
        };
        self.frames.iter().all(is_used_up)
    }

    /// How the work that has just ended went.
    pub fn outcome(&mut self) -> Flow {
        std::mem::take(self).failure.map_or(Ok(()), |error| Err(Stop::Failed(error)))
    }

    /// Runs one command, or takes one line. A step that must wait changes nothing, and so can be taken again.
    pub fn step(&mut self, turn: &mut Turn) -> Flow {
        match self.frames.last_mut() {
            None => {}
            Some(Frame::Line(line)) => {
                let line = line.clone();
                return self.step_line(&line, turn);
            }
            Some(Frame::Script(script)) => {
                let place = script.place.clone();
                match whole_line(script, turn) {
                    Some(text) => self.start_script_line(&text, place, turn)?,
                    None => _ = self.frames.pop(),
                }
            }
            Some(Frame::Loop(rounds)) => match rounds.next_line() {
                Ok(Some(text)) => self.start_line(&text, self.line().and_then(|line| line.place.clone())),
                Ok(None) => _ = self.frames.pop(),
                Err(error) => return Err(self.overrun(error, turn)),
            },
            Some(Frame::Nest { command, .. }) => {
                let command = command.take();
                self.frames.pop();
                if let Some(command) = command {
                    self.record(turn, || Typed::Command(command));
                }
            }
        }
        Ok(())
    }

    /// Reports a failure. Fails in turn, with nothing left to run, unless the session is to keep going.
    pub fn recover(&mut self, turn: &mut Turn, stop: Stop) -> Flow {
        match self.reported(turn, stop) {
            Stop::Failed(error) if turn.session.settings.on_error != OnError::Stop && !error.is_halt() => {
                self.failure.get_or_insert(error);
                for frame in &mut self.frames {
                    if let Frame::Nest { command, .. } = frame {
                        *command = None;
                    }
                }
                Ok(())
            }
            stop => {
                *self = Runner::default();
                Err(stop)
            }
        }
    }

    fn reported(&self, turn: &mut Turn, stop: Stop) -> Stop {
        let Stop::Error(error) = stop else { return stop };
        match self.line() {
            Some(line) => failure::report_at(turn, error, line.text.clone(), line.place.as_ref()),
            None => failure::report(turn, error),
        }
    }

    /// The innermost line being run.
    fn line(&self) -> Option<&PendingLine> {
        self.frames
            .iter()
            .rev()
            .find_map(|frame| if let Frame::Line(line) = frame { Some(line) } else { None })
    }

    /// For each `for` or `source` being run, outermost first, its rounds with those of the loops around it.
    fn nests(&self) -> impl Iterator<Item = usize> {
        self.frames
            .iter()
            .filter_map(|frame| if let Frame::Nest { rounds, .. } = frame { Some(*rounds) } else { None })
    }

    fn is_outermost(&self) -> bool {
        self.nests().next().is_none()
    }

    /// Past a limit on nesting, even `--keep-going` gives up the whole nest, or it would meet the limit again and again.
    fn overrun(&mut self, error: Error, turn: &mut Turn) -> Stop {
        let stop = self.reported(turn, error.into());
        if let Some(outermost) = self.frames.iter().position(|frame| matches!(frame, Frame::Nest { .. })) {
            self.frames.truncate(outermost);
        }
        stop
    }

    fn record(&self, turn: &mut Turn, item: impl FnOnce() -> Typed) {
        if self.is_outermost() && turn.session.is_free_play() {
            turn.session.recorder.note(item);
        }
    }

    fn start_script_line(&mut self, text: &str, place: LinePlace, turn: &mut Turn) -> Flow {
        if self.is_outermost() {
            turn.output.begin_reply();
            if let Err(error) = echo(text, turn) {
                self.frames.clear();
                return Err(error.into());
            }
        }
        self.start_line(text, Some(place));
        Ok(())
    }

    fn step_line(&mut self, line: &PendingLine, turn: &mut Turn) -> Flow {
        let text = &*line.text;
        if let Err(error) = limits::TEXT_BYTES.check(text.len()) {
            let stop = self.reported(turn, error.into());
            self.frames.pop();
            return Err(stop);
        }
        let mut commands = match &line.bookmark {
            Some(bookmark) => Commands::from_bookmark(text, bookmark),
            None if carries_paste(text, turn.table) => Commands::of_first_line(text),
            None => Commands::new(text),
        };
        let command = line_reading::take_command(turn.session, turn.table, text, &mut commands);
        let Some(command) = command else {
            if let Some(comment) = commands.rest().strip_prefix('#') {
                self.record(turn, || {
                    Typed::Comment(comment.lines().next().unwrap_or_default().trim().into())
                });
            }
            self.frames.pop();
            return Ok(());
        };

        let (own_frame, commands_before) = (self.frames.len() - 1, self.nested_commands);
        let result = command.map_err(Stop::from).and_then(|command| self.run_command(text, command, turn));
        if result.as_ref().is_err_and(Stop::is_waiting) {
            self.nested_commands = commands_before;
        } else if let Some(Frame::Line(line)) = self.frames.get_mut(own_frame) {
            line.bookmark = Some(commands.bookmark());
        }
        result
    }

    fn run_command(&mut self, line: &str, command: ReadCommand, turn: &mut Turn) -> Flow {
        turn.session.shell.context.cancel.check()?;
        self.nested_commands = if self.is_outermost() { 1 } else { self.nested_commands + 1 };
        limits::NESTED_COMMANDS.check(self.nested_commands).map_err(|error| self.overrun(error, turn))?;

        let ReadCommand { entry, start, name, mut args } = command;
        let typed = &line[start..args.span().end.max(name.end)];

        match dispatch::run(turn, entry, name, &mut args, typed)? {
            Some(nested) => self.nest(nested, typed).map_err(|error| self.overrun(error, turn))?,
            None if entry.is_recorded => self.record(turn, || recorded(entry, typed, &line[start..], &args)),
            None => {}
        }
        Ok(())
    }

    fn nest(&mut self, nested: Nested, typed: &str) -> Result<()> {
        let (own_rounds, frame) = match nested {
            Nested::Script(script) => (BigUint::from(1u8), Frame::Script(script)),
            Nested::Loop(rounds) => (rounds.rounds(), Frame::Loop(rounds)),
        };
        let rounds = limits::LOOP_ROUNDS.check(own_rounds * self.nests().last().unwrap_or(1))?;
        limits::SCRIPT_DEPTH.check(self.nests().count() + 1)?;
        self.frames.extend([Frame::Nest { rounds, command: Some(typed.to_string()) }, frame]);
        Ok(())
    }
}

/// The script's next line, with any that continue it.
fn whole_line(script: &mut RunningScript, turn: &Turn) -> Option<String> {
    let mut gatherer = Gatherer::default();
    while let Some(line) = script.next_line() {
        if let Some(whole) = gatherer.take(line, turn.table, turn.session) {
            return Some(whole);
        }
    }
    gatherer.is_waiting().then(|| gatherer.finish())
}

/// A lesson shows its commands as if they were typed, but for those that only check it.
fn echo(text: &str, turn: &mut Turn) -> Result<()> {
    if turn.session.settings.voice != Voice::Echoed || text.trim().is_empty() {
        return Ok(());
    }
    let after_check = text.trim_start().strip_prefix(turn.table.entry(Verb::Expect).name);
    if after_check.is_some_and(|rest| rest.starts_with(' ')) {
        return Ok(());
    }
    turn.show(|writer| writer.add(Block::Typed(text.to_string())))
}

/// `to_the_end` is the command with all that follows it, which for a paste is its graph.
fn recorded(entry: &TableEntry, typed: &str, to_the_end: &str, args: &Args) -> Typed {
    Typed::Command(match entry.verb {
        Some(Verb::PasteGraph) => format!("{to_the_end}\n{END_OF_PASTE}"),
        Some(Verb::Maze) if args.lines_after().is_some() => format!("{to_the_end}\n{END_OF_PASTE}"),
        // An empty line ends it.
        Some(Verb::Define) => format!("{typed}\n"),
        _ => typed.to_string(),
    })
}
