//! Joins the lines of a pasted graph into one command.

use serde::{Deserialize, Serialize};

use super::command::Table;
use super::runner::frame::Place;
use crate::base::limits;
use crate::shell::Verb;
use crate::syntax::Args;
use crate::syntax::line::{Brackets, Commands, starts_literal};

/// The line that closes a `graph paste`.
pub const END_OF_PASTE: &str = "end";

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Until {
    Closed(Brackets),
    EndOfPaste,
}

/// Lines that come one at a time from a front end.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Input {
    gatherer: Gatherer,
    /// That of the first line gathered.
    place: Option<Place>,
}

impl Input {
    /// Returns a whole line of commands with its place, unless more lines are needed.
    pub fn take(
        &mut self,
        line: &str,
        place: Option<Place>,
        table: Table,
    ) -> Option<(String, Option<Place>)> {
        if !self.gatherer.is_waiting() {
            self.place = place;
        }
        Some((self.gatherer.take(line, table)?, self.place.take()))
    }

    pub fn finish(&mut self) -> (String, Option<Place>) {
        (self.gatherer.finish(), self.place.take())
    }

    /// What the lines so far are waiting for, for the prompt to say.
    pub fn waits_for(&self) -> Option<&'static str> {
        match self.gatherer.until {
            Some(Until::EndOfPaste) => Some("type end to finish"),
            Some(Until::Closed(_)) => Some("a bracket is open"),
            None => None,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gatherer {
    text: String,
    until: Option<Until>,
}

impl Gatherer {
    pub fn is_waiting(&self) -> bool {
        self.until.is_some()
    }

    /// Returns a whole line of commands, unless more lines are needed.
    pub fn take(&mut self, line: &str, table: Table) -> Option<String> {
        match &mut self.until {
            None => self.until = opened_by(line, table),
            Some(Until::EndOfPaste) if line.trim().eq_ignore_ascii_case(END_OF_PASTE) => {
                return Some(self.finish());
            }
            Some(Until::EndOfPaste) => self.text.push('\n'),
            Some(Until::Closed(brackets)) => {
                self.text.push('\n');
                if brackets.scan(line).is_some() {
                    self.until = None;
                }
            }
        }
        self.text.push_str(line);
        // Past the limit there is no use in waiting: running the text gets it refused.
        (self.until.is_none() || self.text.len() > limits::TEXT_BYTES.max).then(|| self.finish())
    }

    /// What has been gathered, whole or not.
    pub fn finish(&mut self) -> String {
        self.until = None;
        std::mem::take(&mut self.text)
    }
}

fn is_paste(mut command: Args, table: Table) -> bool {
    table.entry(Verb::PasteGraph).take_name(&mut command)
}

/// Whether the lines after the first are the data of a `graph paste`.
pub fn carries_paste(text: &str, table: Table) -> bool {
    let last_command = || Commands::of_first_line(text).flatten().last();
    text.contains('\n') && last_command().is_some_and(|command| is_paste(command, table))
}

fn opened_by(line: &str, table: Table) -> Option<Until> {
    // Most lines can be seen to be whole without being parsed.
    let paste_word = table.entry(Verb::PasteGraph).second_word().unwrap_or_default();
    if !line.contains(['{', '[']) && !line.to_ascii_lowercase().contains(paste_word) {
        return None;
    }
    let last = Commands::new(line).flatten().last();
    if last.clone().is_some_and(|command| is_paste(command, table)) {
        return Some(Until::EndOfPaste);
    }
    // A quote inside an open literal can end the list of commands early, so the first command is tried too.
    let last_start = last.map_or(0, |command| command.span().start);
    open_literal(&line[last_start..], table).or_else(|| open_literal(line, table)).map(Until::Closed)
}

fn open_literal(text: &str, table: Table) -> Option<Brackets> {
    let mut command = Args::of(text);
    table.entry(Verb::TypeGraph).take_name(&mut command);
    let mut brackets = Brackets::default();
    let is_open =
        starts_literal(command.rest()) && brackets.scan(command.rest()).is_none() && brackets.are_open();
    is_open.then_some(brackets)
}
