//! Finding commands in the table: by what was typed, or by what they do.

use super::table::{CommandTable, Handler, TableEntry};
use crate::base::error::Span;
use crate::base::text::{excerpt, listed, near};
use crate::base::{Error, Kind, Result};
use crate::lesson::goal::{GoalCommands, Measure};
use crate::syntax::line::starts_literal;
use crate::syntax::{Args, Word};
use crate::topics::quantity::Listed;
use crate::topics::{Shell, Verb};

impl CommandTable {
    pub fn entries(self) -> impl Iterator<Item = &'static TableEntry> + Clone {
        self.sections.iter().flat_map(|(_, entries)| entries)
    }

    /// The entries that begin with this word.
    pub fn family(self, word: &str) -> impl Iterator<Item = &'static TableEntry> + Clone {
        self.entries().filter(|entry| {
            entry.first_word().eq_ignore_ascii_case(word)
                || entry.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(word))
        })
    }

    /// Whether a command begins with this word.
    pub fn has(self, word: &str) -> bool {
        self.family(word).next().is_some()
    }

    /// The first entry for a verb.
    pub fn entry(self, verb: Verb) -> &'static TableEntry {
        match self.entries().find(|entry| entry.verb == Some(verb)) {
            Some(entry) => entry,
            None => unreachable!("the table has a command for {verb:?}"),
        }
    }

    /// Takes a command's name from the front of `args`, if it is there.
    pub fn take_named(self, args: &mut Args) -> Option<(&'static TableEntry, Span)> {
        let mut after_first = args.clone();
        let first = take_command_word(&mut after_first);
        let mut family = self.family(first.text);

        let mut after_second = after_first.clone();
        if let Some(second) = after_second.next()
            && let Some(entry) = family.clone().find(|entry| entry.has_second_word(&second))
        {
            *args = after_second;
            return Some((entry, first.span.start..second.span.end));
        }

        let entry = family.find(|entry| entry.second_word().is_none())?;
        // In `path = [...]`, the first word is the name of a Python variable.
        if is_assignment(args.rest()) && entry.verb != Some(Verb::TypeGraph) {
            return None;
        }
        *args = after_first;
        Some((entry, first.span))
    }

    /// The command that `args` stands for when nothing is being asked. It takes the name, unless that is only implied.
    pub fn find(self, args: &mut Args) -> Option<(&'static TableEntry, Span)> {
        self.take_named(args).or_else(|| Some((self.entry(implied_by_shape(args.rest())?), args.span())))
    }

    /// The error for text that stands for no command.
    pub fn not_found(self, text: &Args, is_asking: bool) -> Error {
        let mut after_first = text.clone();
        let first = take_command_word(&mut after_first);
        let forms: Vec<String> = self.family(first.text).map(|entry| format!("`{}`", entry.name)).collect();
        if !forms.is_empty() {
            let span = after_first.next().map_or(first.span, |second| second.span);
            return Kind::Syntax.error(format!("This must be {}.", listed(forms, "or"))).at(span);
        }
        let typed = text.clone().next().unwrap_or(first.clone());
        let span = if first.text.is_empty() { typed.span } else { first.span };
        self.unknown(typed.text, is_asking).at(span)
    }

    /// Takes a command's name, and gives the function by which it yields `what` to a goal.
    fn ability<F>(self, command: &mut Args, of: fn(&TableEntry) -> Option<F>, what: &str) -> Result<F> {
        let word = command.word("a command")?;
        self.family(word.text).find_map(of).ok_or_else(|| {
            let able =
                self.entries().filter(|entry| of(entry).is_some()).map(|entry| format!("`{}`", entry.name));
            Kind::Syntax.error(format!("The commands that give {what} are {}.", listed(able, "and")))
        })
    }

    /// The command words that this one could be a misspelling of.
    pub fn similar(self, word: &str) -> Vec<&'static str> {
        let mut words: Vec<&str> = Vec::new();
        for first in self.entries().map(TableEntry::first_word) {
            if !words.contains(&first) {
                words.push(first);
            }
        }
        near(word, words, 12)
    }

    pub fn unknown(self, typed: &str, is_asking: bool) -> Error {
        let word = typed.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let ends_with_word =
            |entry: &&TableEntry| entry.second_word().is_some_and(|second| second.eq_ignore_ascii_case(word));
        let close = self.similar(word);
        let hint = match (self.entries().find(ends_with_word), close.first(), is_asking) {
            (Some(entry), ..) => format!("Did you mean `{}`?", entry.name),
            (None, Some(_), false) => {
                format!(
                    "Did you mean {}?",
                    listed(close.iter().take(3).map(|name| format!("`{name}`")), "or")
                )
            }
            (None, Some(name), true) => format!("Did you mean `{name}`? To answer, begin with `answer`."),
            (None, None, true) => "To answer, begin with `answer`. `help` lists the other commands.".into(),
            (None, None, false) => "`help` lists the commands.".into(),
        };
        Kind::Syntax.error(format!("There is no command \"{}\".", excerpt(typed))).hint(hint)
    }
}

pub fn take_command_word<'a>(args: &mut Args<'a>) -> Word<'a> {
    args.take_while(|letter| letter.is_alphabetic() || letter == '.' || letter == '_')
}

/// A Python literal is a graph, and a line that begins with a digit is a move.
pub fn implied_by_shape(text: &str) -> Option<Verb> {
    match starts_literal(text) {
        true => Some(Verb::TypeGraph),
        false => text.starts_with(|first: char| first.is_ascii_digit()).then_some(Verb::Move),
    }
}

pub fn is_assignment(text: &str) -> bool {
    text.contains('=') && starts_literal(text)
}

impl GoalCommands for CommandTable {
    fn measure(&self, command: &mut Args) -> Result<Measure> {
        self.ability(command, |entry| entry.quantity, "a number")
    }

    fn list(&self, shell: &mut Shell, command: &mut Args) -> Result<Listed> {
        self.ability(command, |entry| entry.list, "a list")?(shell, command)
    }

    fn open_quiz(&self, shell: &mut Shell, command: &mut Args) -> Result<()> {
        let mut quizzes = self.entries().filter(|entry| entry.verb == Some(Verb::Quiz) && !entry.needs_code);
        let names: Vec<String> =
            quizzes.clone().filter_map(TableEntry::second_word).map(|name| format!("`{name}`")).collect();
        let word = command.word(&listed(&names, "or"))?;
        let is_named = |entry: &&TableEntry| {
            entry.second_word().is_some_and(|name| name.eq_ignore_ascii_case(word.text))
        };
        match quizzes.find(is_named).map(|entry| entry.run) {
            Some(Handler::OnShell(open)) => open(shell, command).map(drop),
            _ => Err(Kind::Syntax.error(format!("The quizzes are {}.", listed(&names, "and")))),
        }
    }
}
