//! What a command is: a function that returns a reply, and an entry that describes it.

use std::rc::Rc;

use super::powers::Powers;
use super::quantity::{Listed, Quantity};
use super::shell::Shell;
use crate::base::{Error, Kind, Result};
use crate::render::{Report, View};
use crate::syntax::{Args, Word};

/// What a command returns: keys for programs, and a body for people.
pub trait Reply: Report + View {}

impl<T: Report + View> Reply for T {}

pub type ShellHandler = fn(&mut Shell, &mut Args) -> Result<Rc<dyn Reply>>;

/// The [`ShellHandler`] for a function that returns its own type of reply.
macro_rules! on_shell {
    ($function:path) => {
        |shell, args| Ok(std::rc::Rc::new($function(shell, args)?))
    };
}

pub(crate) use on_shell;

/// `Run` is the type of its function. A topic's commands need only the shell, and a session's need more.
#[derive(Clone, Copy)]
pub struct Entry<Run = ShellHandler> {
    /// One word or two.
    pub name: &'static str,
    pub arguments: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
    /// Each runs in a fresh shell.
    pub examples: &'static [&'static str],
    /// Its JSON keys.
    pub keys: &'static str,
    /// Only for a command that other code must find or recognise.
    pub verb: Option<Verb>,
    pub powers: Powers,
    pub takes: Takes,
    pub extent: Extent,
    /// Whether the shell must first be given the student's code, and what their call needs.
    pub needs_code: bool,
    pub replaces_last_result: bool,
    /// Whether `record` puts it in a lesson.
    pub is_recorded: bool,
    /// Whether it only looks or plays, so that a stranger's link may run it, if it is given no file.
    pub is_harmless: bool,
    /// How it answers a `number of` goal, if it can.
    pub quantity: Option<fn(&mut Shell, &mut Args) -> Result<Quantity>>,
    /// And a `list of` goal.
    pub list: Option<fn(&mut Shell, &mut Args) -> Result<Listed>>,
    pub run: Run,
}

/// What an entry has unless it says otherwise.
pub const fn usual<Run>(run: Run) -> Entry<Run> {
    Entry {
        name: "",
        arguments: "",
        aliases: &[],
        about: "",
        examples: &[],
        keys: "",
        verb: None,
        powers: Powers::empty(),
        takes: Takes::Nothing,
        extent: Extent::ToSemicolon,
        needs_code: false,
        replaces_last_result: true,
        is_recorded: true,
        is_harmless: false,
        quantity: None,
        list: None,
        run,
    }
}

pub const fn harmless<Run: Copy>(run: Run) -> Entry<Run> {
    Entry { is_harmless: true, ..usual(run) }
}

impl<Run> Entry<Run> {
    /// The same entry with another function.
    pub fn run_by<Other>(&self, run: Other) -> Entry<Other> {
        Entry {
            name: self.name,
            arguments: self.arguments,
            aliases: self.aliases,
            about: self.about,
            examples: self.examples,
            keys: self.keys,
            verb: self.verb,
            powers: self.powers,
            takes: self.takes,
            extent: self.extent,
            needs_code: self.needs_code,
            replaces_last_result: self.replaces_last_result,
            is_recorded: self.is_recorded,
            is_harmless: self.is_harmless,
            quantity: self.quantity,
            list: self.list,
            run,
        }
    }

    pub fn first_word(&self) -> &'static str {
        self.name.split_once(' ').map_or(self.name, |(first, _)| first)
    }

    pub fn second_word(&self) -> Option<&'static str> {
        self.name.split_once(' ').map(|(_, second)| second)
    }

    pub fn has_second_word(&self, word: &Word) -> bool {
        self.second_word().is_some_and(|second| word.is(second))
    }

    /// Takes this command's name from the front of `args`, if it is there.
    pub fn take_name(&self, args: &mut Args) -> bool {
        self.name.split(' ').all(|word| args.keyword(word))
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
    /// To a `;` or `#` that is outside Python's quotes.
    Python,
}

/// What the rest of the program knows a command by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    NewGame,
    Move,
    Undo,
    Redo,
    Hint,
    Answer,
    Guess,
    Try,
    DefineSequence,
    Prove,
    Keep,
    Help,
    Expect,
    /// Opens a trace.
    Trace,
    /// Opens a quiz.
    Quiz,
    Step,
    StepOver,
    StepBack,
    /// Takes a graph written as a Python literal.
    TypeGraph,
    /// Takes a graph from the lines that follow.
    PasteGraph,
    LoadGraph,
    LoadLadder,
    LoadGame,
    LoadPython,
    Source,
    Repeat,
    /// Takes a maze from the lines that follow, if they are one.
    Maze,
    /// Takes Python code.
    Define,
    Call,
    Submit,
    /// Searches, if it is given two names.
    DrawPath,
}
