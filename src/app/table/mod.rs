//! The one table of commands. Parsing, help, completion, suggestions and the reference page all read it.

mod game;
mod graphs;
mod lessons;
mod recursion;
mod scripting;

use std::rc::Rc;

use super::Reply;
use super::session::{Flow, Session};
use crate::base::error::Span;
use crate::base::text::{excerpt, listed, near};
use crate::base::{Error, Kind, Result};
use crate::shell::Powers;
use crate::syntax::Args;
use crate::syntax::line::starts_literal;

#[derive(Clone, Copy)]
pub enum Run {
    Reply(fn(&mut Session, &mut Args) -> Result<Rc<dyn Reply>>),
    /// Runs other commands or a lesson, and has no reply of its own.
    Control(fn(&mut Session, &mut Args) -> Flow),
}

/// A command that needs only the shell.
macro_rules! on_shell {
    ($function:path) => {
        super::Run::Reply(|session, args| Ok(std::rc::Rc::new($function(&mut session.shell, args)?)))
    };
}

macro_rules! on_session {
    ($function:path) => {
        super::Run::Reply(|session, args| Ok(std::rc::Rc::new($function(session, args)?)))
    };
}

use {on_session, on_shell};

/// What Tab offers after a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Nodes,
    File,
    Lesson,
    Task,
    Command,
    Words(&'static [&'static str]),
}

/// How much of a line belongs to a command.
#[derive(Clone, Copy)]
pub enum Extent {
    ToSemicolon,
    /// Past each `;` that is followed by text which this accepts.
    While(fn(&str) -> bool),
    RestOfLine,
}

pub struct Entry {
    /// One word or two.
    pub name: &'static str,
    pub arguments: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
    /// Each runs in a fresh shell.
    pub examples: &'static [&'static str],
    /// Its JSON keys.
    pub keys: &'static str,
    pub powers: Powers,
    pub takes: Takes,
    pub extent: Extent,
    pub replaces_last_result: bool,
    pub run: Run,
}

/// What an entry has unless it says otherwise.
const fn usual(run: Run) -> Entry {
    Entry {
        name: "",
        arguments: "",
        aliases: &[],
        about: "",
        examples: &[],
        keys: "",
        powers: Powers::empty(),
        takes: Takes::Nothing,
        extent: Extent::ToSemicolon,
        replaces_last_result: true,
        run,
    }
}

pub const TOPICS: &[(&str, &[Entry])] = &[
    ("Game", game::GAME),
    ("Solver", game::SOLVER),
    ("Stepping", recursion::STEPPING),
    ("Induction", recursion::INDUCTION),
    ("Choosing a graph", graphs::CHOOSING),
    ("Asking a graph", graphs::ASKING),
    ("Pictures", graphs::PICTURES),
    ("Lessons", lessons::LESSONS),
    ("Scripting", scripting::SCRIPTING),
    ("Help", scripting::HELP),
];

pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    TOPICS.iter().flat_map(|(_, entries)| *entries)
}

/// The entries that begin with this word.
pub fn family(word: &str) -> impl Iterator<Item = &'static Entry> + Clone {
    let is_named = |entry: &&Entry| {
        std::iter::once(&entry.words().0).chain(entry.aliases).any(|name| name.eq_ignore_ascii_case(word))
    };
    entries().filter(is_named)
}

impl Entry {
    pub fn words(&self) -> (&'static str, Option<&'static str>) {
        self.name.split_once(' ').map_or((self.name, None), |(first, second)| (first, Some(second)))
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_string()
    }

    /// Gives a syntax error something to try next, if it has nothing.
    pub fn with_usage(&self, error: Error) -> Error {
        match (error.kind, &error.hint) {
            (Kind::Syntax, None) => {
                error.hint(format!("The form is `{}`. `help {}` has examples.", self.usage(), self.name))
            }
            _ => error,
        }
    }
}

/// Takes a command's name from the front of `args`. `is_asking` makes text that is no command an answer.
pub fn find(args: &mut Args, is_asking: bool) -> Result<(&'static Entry, Span)> {
    let whole = args.clone();
    let word = args.take_while(|c| c.is_alphabetic() || c == '.' || c == '_');
    let members = family(word.text);
    let mut after_second = args.clone();
    let second = after_second.next();
    let is_second =
        |entry: &&Entry| entry.words().1.zip(second.as_ref()).is_some_and(|(name, second)| second.is(name));
    if let Some((entry, second)) = members.clone().find(is_second).zip(second.as_ref()) {
        *args = after_second;
        return Ok((entry, word.span.start..second.span.end));
    }
    let is_assignment = whole.rest().contains('=') && starts_literal(whole.rest()) && !word.is("graph");
    if let Some(entry) = members.clone().find(|entry| entry.words().1.is_none() && !is_assignment) {
        return Ok((entry, word.span));
    }
    if let Some(entry) = implied(whole.rest(), word.text, is_asking)
        .and_then(|name| entries().find(|entry| entry.name == name))
    {
        *args = whole;
        return Ok((entry, args.span()));
    }
    let forms: Vec<String> = members.map(|entry| format!("`{}`", entry.name)).collect();
    if !forms.is_empty() {
        let span = second.map_or(word.span, |second| second.span);
        return Err(Kind::Syntax.error(format!("This must be {}.", listed(forms, "or"))).at(span));
    }
    let first = whole.clone().next().unwrap_or(word.clone());
    Err(unknown(first.text, is_asking).at(if word.text.is_empty() { first.span } else { word.span }))
}

/// The command that a line with no command word stands for.
fn implied(text: &str, first_word: &str, is_asking: bool) -> Option<&'static str> {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    let is_mistyped_command = first_word.chars().count() > 1 && !similar(first_word).is_empty();
    let is_assignment = text.contains('=') && starts_literal(text);
    if is_asking && !is_mistyped_command && !is_assignment && !text.starts_with('{') {
        Some("answer")
    } else if starts_literal(text) {
        Some("graph")
    } else {
        is_number.then_some("move")
    }
}

/// The command words that this one could be a misspelling of.
fn similar(word: &str) -> Vec<&'static str> {
    let mut close = near(word, entries().map(|entry| entry.words().0), 12);
    close.dedup();
    close
}

pub fn unknown(typed: &str, is_asking: bool) -> Error {
    let word = typed.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let close = similar(word);
    let hint = match entries()
        .find(|entry| entry.words().1.is_some_and(|second| second.eq_ignore_ascii_case(word)))
    {
        Some(entry) => format!("Did you mean `{}`?", entry.name),
        None if !close.is_empty() && !is_asking => {
            format!("Did you mean {}?", listed(close.iter().take(3).map(|name| format!("`{name}`")), "or"))
        }
        None if is_asking => match close.first() {
            Some(name) => format!("Did you mean `{name}`? To answer, begin with `answer`."),
            None => "To answer, begin with `answer`. `help` lists the other commands.".into(),
        },
        None => "`help` lists the commands.".into(),
    };
    Kind::Syntax.error(format!("There is no command \"{}\".", excerpt(typed))).hint(hint)
}
