//! Joins the lines of a pasted graph, or of a Python function, into one command.

use serde::{Deserialize, Serialize};

use super::state::Session;
use super::table::CommandTable;
use crate::base::error::LinePlace;
use crate::base::limits;
use crate::formats::graph::starts_maze;
use crate::syntax::line::{Commands, starts_literal};
use crate::syntax::python::{OpenBrackets, is_in_long_string};
use crate::syntax::{Args, code};
use crate::topics::Verb;

/// The line that closes a `graph paste`.
pub const END_OF_PASTE: &str = "end";

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Until {
    Closed(OpenBrackets),
    EndOfPaste,
    /// The next line, which shows whether a maze is being typed.
    FirstRow,
    /// Which ends a block of Python.
    EmptyLine,
    /// An empty line too, after an answer in words.
    EndOfWords,
}

/// Lines that come one at a time from a front end.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Input {
    gatherer: Gatherer,
    /// That of the first line gathered.
    place: Option<LinePlace>,
}

impl Input {
    /// Returns a whole line of commands with its place, unless more lines are needed.
    pub fn take(
        &mut self,
        line: &str,
        place: Option<LinePlace>,
        table: CommandTable,
        session: &Session,
    ) -> Option<(String, Option<LinePlace>)> {
        if !self.gatherer.is_waiting() {
            self.place = place;
        }
        Some((self.gatherer.take(line, table, session)?, self.place.take()))
    }

    pub fn finish(&mut self) -> (String, Option<LinePlace>) {
        (self.gatherer.finish(), self.place.take())
    }

    #[cfg(feature = "terminal")]
    pub fn is_in_code(&self) -> bool {
        matches!(self.gatherer.until, Some(Until::EmptyLine))
    }

    /// What the lines so far are waiting for, for the prompt to say.
    pub fn waits_for(&self) -> Option<&'static str> {
        match self.gatherer.until {
            Some(Until::EndOfPaste) => Some("type end to finish"),
            Some(Until::FirstRow) => Some("type rows, or Enter for a random maze"),
            Some(Until::EndOfWords) => Some("an empty line ends your answer"),
            Some(Until::Closed(_)) => Some("a bracket is open"),
            Some(Until::EmptyLine) => Some("an empty line finishes"),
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
    pub fn take(&mut self, line: &str, table: CommandTable, session: &Session) -> Option<String> {
        match &mut self.until {
            None if code::is_pasted_code(line) => return Some(code::unindented(line)),
            None => self.until = opened_by(line, table, session),
            Some(Until::EmptyLine) if line.is_empty() && !is_in_long_string(&self.text) => {
                return Some(self.finish());
            }
            Some(Until::EndOfWords) if line.trim().is_empty() => return Some(self.finish()),
            // The empty line is easily forgotten.
            Some(Until::EmptyLine) if is_command_after(&self.text, line, table) => {
                return Some(format!("{}\n{line}", self.finish()));
            }
            Some(Until::EndOfPaste | Until::FirstRow) if line.trim().eq_ignore_ascii_case(END_OF_PASTE) => {
                return Some(self.finish());
            }
            Some(Until::FirstRow) if starts_maze(line) || is_row_of_other_marks(line, table) => {
                self.text.push('\n');
                self.until = Some(Until::EndOfPaste);
            }
            // The maze is a random one, and this is the next command.
            Some(Until::FirstRow) => {
                self.text.push_str(if line.trim().is_empty() { "" } else { "; " });
                self.until = opened_by(line, table, session);
            }
            Some(Until::EndOfPaste | Until::EmptyLine | Until::EndOfWords) => self.text.push('\n'),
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

fn is_command_after(code: &str, line: &str, table: CommandTable) -> bool {
    let is_command = |word: &str| table.has(word);
    code::looks_like_command(line, &is_command, &|_| false)
        && !code::split_paste(&format!("{code}\n{line}"), &is_command).1.is_empty()
}

fn is_paste(mut command: Args, table: CommandTable) -> bool {
    table.entry(Verb::PasteGraph).take_name(&mut command)
}

/// Such as `OOOOO` or `~~~~~`. It is refused as a row, which explains more than refusing it as a command.
fn is_row_of_other_marks(line: &str, table: CommandTable) -> bool {
    let marks = line.trim();
    let first_word = marks.split(|mark: char| !mark.is_alphabetic()).next().unwrap_or_default();
    let is_comment = marks.starts_with('#') && !marks.ends_with('#');
    let is_command = [marks, first_word].iter().any(|word| table.has(word));
    marks.split_whitespace().count() == 1 && !is_comment && !is_command && !starts_literal(marks)
}

/// Whether `line` ends with a `graph maze` that has no size.
fn asks_for_rows(line: &str, table: CommandTable) -> bool {
    Commands::new(line).flatten().last().is_some_and(|mut command| {
        let ends_line = line[command.span().end..].trim().is_empty();
        ends_line && table.entry(Verb::Maze).take_name(&mut command) && command.is_empty()
    })
}

/// Whether the lines after the first are the data of a `graph paste`, or the rows of a maze.
pub fn carries_paste(text: &str, table: CommandTable) -> bool {
    let last_command = || Commands::of_first_line(text).flatten().last();
    text.split_once('\n').is_some_and(|(first_line, _)| {
        !code::is_pasted_code(text)
            && (last_command().is_some_and(|command| is_paste(command, table))
                || asks_for_rows(first_line, table))
    })
}

fn opened_by(line: &str, table: CommandTable, session: &Session) -> Option<Until> {
    if code::starts_code(line.trim_start()) {
        return code::opens_block(line).then_some(Until::EmptyLine);
    }
    if session.wants_words()
        && !session.is_asking()
        && line.trim().eq_ignore_ascii_case(table.entry(Verb::Answer).name)
    {
        return Some(Until::EndOfWords);
    }
    // Most lines can be seen to be whole without being parsed.
    let lower = line.to_ascii_lowercase();
    let mentions = |verb| lower.contains(table.entry(verb).second_word().unwrap_or_default());
    if !line.contains(['{', '[']) && !mentions(Verb::PasteGraph) && !mentions(Verb::Maze) {
        return None;
    }
    if asks_for_rows(line, table) {
        return Some(Until::FirstRow);
    }
    let last = Commands::new(line).flatten().last();
    if last.clone().is_some_and(|command| is_paste(command, table)) {
        return Some(Until::EndOfPaste);
    }
    // A quote inside an open literal can end the list of commands early, so the first command is tried too.
    let last_start = last.map_or(0, |command| command.span().start);
    open_literal(&line[last_start..], table, session)
        .or_else(|| open_literal(line, table, session))
        .map(Until::Closed)
}

fn open_literal(text: &str, table: CommandTable, session: &Session) -> Option<OpenBrackets> {
    let mut command = Args::of(text);
    table.entry(Verb::TypeGraph).take_name(&mut command);
    // An answer goes on to the next line only if it has parts, and plainly stops in the middle.
    if session.wants_parts() && text.trim_end().ends_with(['{', '[', ',']) {
        table.entry(Verb::Answer).take_name(&mut command);
    }
    let mut brackets = OpenBrackets::default();
    let is_open =
        starts_literal(command.rest()) && brackets.scan(command.rest()).is_none() && brackets.are_open();
    is_open.then_some(brackets)
}
