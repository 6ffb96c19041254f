//! Reads a typed line: which command it stands for, and how much of the line that takes. `docs/commands.md` sums
//! up the rules in the same order.

use super::lookup::{implied_by_shape, is_assignment, take_command_word};
use super::open_task::OpenTask;
use super::state::Session;
use super::table::{CommandTable, TableEntry};
use crate::base::error::Span;
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::lesson::description::Form;
use crate::lesson::mixed_lines::looks_like_arrangement;
use crate::syntax::help_request::sounds_like_help_request;
use crate::syntax::line::Commands;
use crate::syntax::proof_answer::has_relation;
use crate::syntax::proof_wording::begins_as_a_proof_does;
use crate::syntax::{Args, code};
use crate::topics::Verb;
use crate::topics::command::Extent;
use crate::topics::proofs::addressing::is_worded_like_a_command;
use crate::topics::proofs::proving::is_after_the_end;

pub struct ReadCommand<'a> {
    pub entry: &'static TableEntry,
    /// Where it begins in its line.
    pub start: usize,
    pub name: Span,
    pub args: Args<'a>,
}

/// Takes the next command of `line` from its `commands`, with any that follow and are part of it.
pub fn take_command<'a>(
    session: &Session,
    table: CommandTable,
    line: &'a str,
    commands: &mut Commands<'a>,
) -> Option<Result<ReadCommand<'a>>> {
    let reader = LineReader { session, table };
    // In these two, `;`, `#` and quotes are no marks of ours, so they come before the line is cut at those.
    if let Some(whole) = reader.own_words(line, commands).or_else(|| reader.python_code(line, commands)) {
        return Some(Ok(whole));
    }
    let piece = reader.next_piece(commands)?;
    Some(piece.and_then(|args| Ok(reader.with_its_rest(reader.by_the_rules(args)?, commands))))
}

/// The first rule that fits a piece of a line decides what it means.
const RULES: [LineRule; 7] = [
    request_for_help,
    line_of_the_open_proof,
    line_after_a_finished_proof,
    plain_answer_to_the_task,
    named_command,
    likely_answer,
    graph_or_move,
];

type LineRule = for<'a> fn(&LineReader, &Args<'a>) -> Ruling<'a>;

/// `None` if the rule does not fit.
type Ruling<'a> = Option<Result<ReadCommand<'a>>>;

/// Such as `idk`. Where something is being asked, `answer` gives a hint for it.
fn request_for_help<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let (word, after) = first_word(piece.rest());
    if (reader.table.has(word) && after.is_empty()) || !is_asking_for_help(reader.session, piece.rest()) {
        return None;
    }
    if reader.is_anything_asked() {
        return Some(Ok(reader.implied(Verb::Answer, piece)));
    }
    let mut help = reader.implied(Verb::Help, piece);
    help.args.take_verbatim();
    Some(Ok(help))
}

fn line_of_the_open_proof<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let text = piece.rest();
    let (word, after) = first_word(text);
    let proof = &reader.session.shell.open_draft()?.proof;
    let is_for_the_proof = match reader.table.has(word) {
        true => is_worded_like_a_command(proof, text),
        false => {
            word.len() < 2 || after.contains(['(', '^']) || has_relation(text) || begins_as_a_proof_does(text)
        }
    };
    is_for_the_proof.then(|| Ok(reader.implied(Verb::Answer, piece)))
}

/// A proof may end a line sooner than its writer expects.
fn line_after_a_finished_proof<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let (text, shell) = (piece.rest(), &reader.session.shell);
    // With nothing else to answer, even a line that cannot be read is best told so by the proof.
    let looks_like_one = shell.finished_proof().is_some()
        && !reader.is_anything_asked()
        && has_relation(text)
        && !is_assignment(text);
    let is_one_more = match reader.table.has(first_word(text).0) {
        true => {
            is_worded_like_a_command(&shell.finished_proof()?.proof, text) && is_after_the_end(shell, text)
        }
        false => looks_like_one || is_after_the_end(shell, text),
    };
    is_one_more.then(|| Ok(reader.implied(Verb::Answer, piece)))
}

/// The task's goal knows it for an answer, even if it looks like a graph or a mistyped command.
fn plain_answer_to_the_task<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let (open, text) = (reader.task_being_answered()?, piece.rest());
    let (word, after) = first_word(text);
    let could_be_one = match open.description.verb {
        Verb::Answer => !reader.table.has(word) && open.description.takes_as_answer(text),
        // `move(a, b)` begins the steps for `try`, though `move` is a command.
        _ => !reader.table.has(word) || after.starts_with('('),
    };
    (could_be_one && open.key.recognises(text)).then(|| Ok(reader.implied(open.description.verb, piece)))
}

fn named_command<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let mut args = piece.clone();
    let (entry, name) = reader.table.take_named(&mut args)?;
    Some(Ok(ReadCommand { entry, start: piece.span().start, name, args }))
}

/// While an answer is wanted, anything but a mistyped command or a pasted graph is one.
fn likely_answer<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    let (text, word) = (piece.rest(), take_command_word(&mut piece.clone()).text);
    let is_mistyped_command = || word.chars().count() > 1 && !reader.table.similar(word).is_empty();
    let is_graph = is_assignment(text) || text.starts_with('{');
    (reader.may_be_an_answer(text) && !is_graph && !is_mistyped_command())
        .then(|| Ok(reader.implied(Verb::Answer, piece)))
}

fn graph_or_move<'a>(reader: &LineReader, piece: &Args<'a>) -> Ruling<'a> {
    Some(Ok(reader.implied(implied_by_shape(piece.rest())?, piece)))
}

struct LineReader<'s> {
    session: &'s Session,
    table: CommandTable,
}

impl LineReader<'_> {
    fn python_code<'a>(&self, line: &str, commands: &mut Commands<'a>) -> Option<ReadCommand<'a>> {
        let (upcoming, is_first) = (commands.upcoming(), commands.rest().len() == line.len());
        // Anywhere else, `memo = {}` would be a graph.
        let sets_variable = self.session.judged_function().is_some()
            && is_assignment(upcoming)
            && !self.table.has(first_word(upcoming).0);
        (code::starts_code(upcoming) || sets_variable || (is_first && code::is_pasted_code(line))).then(
            || {
                let (source, _) = code::split_paste(upcoming, &|word| self.table.has(word));
                let args = commands.take_bytes(source.len());
                let start = args.span().start;
                ReadCommand { entry: self.table.entry(Verb::Define), start, name: start..start, args }
            },
        )
    }

    /// In a task that asks for them, a sentence or `answer` takes all the rest, line breaks too.
    fn own_words<'a>(&self, line: &'a str, commands: &mut Commands<'a>) -> Option<ReadCommand<'a>> {
        let open = self.task_being_answered().filter(|open| matches!(open.description.form, Form::Words))?;
        let rest = commands.upcoming();
        let (word, _) = first_word(rest);
        let name_length = match self.table.family(word).next() {
            Some(entry) => (entry.verb == Some(Verb::Answer)).then_some(word.len())?,
            None if code::starts_code(rest) || code::is_pasted_code(rest) => return None,
            None => (!rest.starts_with('#') && open.key.recognises(rest)).then_some(0)?,
        };
        let Span { start, end } = commands.take_all().span();
        let (name, args) = (start..start + name_length, Args::new(line, start + name_length..end));
        Some(ReadCommand { entry: self.table.entry(Verb::Answer), start, name, args })
    }

    /// Up to the next `;`. A command that takes Python, such as `call`, has it cut by Python's rules for quotes.
    fn next_piece<'a>(&self, commands: &mut Commands<'a>) -> Option<Result<Args<'a>>> {
        let upcoming = commands.upcoming();
        let takes_python = |entry: &TableEntry| {
            matches!(entry.extent, Extent::Python) && entry.take_name(&mut Args::of(upcoming))
        };
        match self.table.family(first_word(upcoming).0).any(takes_python) {
            true => Some(Ok(commands.take_python())),
            false => commands.next(),
        }
    }

    fn by_the_rules<'a>(&self, piece: Args<'a>) -> Result<ReadCommand<'a>> {
        RULES.iter().find_map(|rule| rule(self, &piece)).unwrap_or_else(|| Err(self.not_understood(&piece)))
    }

    /// Some commands go on past a `;`, as an answer does that has the rows of a matrix.
    fn with_its_rest<'a>(&self, command: ReadCommand<'a>, commands: &mut Commands<'a>) -> ReadCommand<'a> {
        let is_more_answer = |next: &str| self.session.wants_parts() && !self.table.has(first_word(next).0);
        let args = match command.entry.extent {
            Extent::ToSemicolon if command.entry.verb == Some(Verb::Answer) => {
                commands.extend_while(command.args, is_more_answer)
            }
            Extent::ToSemicolon | Extent::Python => command.args,
            Extent::While(continues) => commands.extend_while(command.args, continues),
            Extent::RestOfLine => commands.extend(command.args),
        };
        ReadCommand { args, ..command }
    }

    fn not_understood(&self, piece: &Args) -> Error {
        let (text, word) = (piece.rest(), first_word(piece.rest()).0);
        let error = self.table.not_found(piece, self.may_be_an_answer(text));
        match code::name_called(text) {
            Some(_) if !self.table.has(word) => {
                error.hint(format!("To run Python, put `call` in front: `call {}`.", excerpt(text)))
            }
            None if word == "return" => {
                error.hint("That belongs in a function. An empty line ends a `def`, so leave none inside.")
            }
            _ => error,
        }
    }

    /// A command whose name was left out, so that the whole piece is its arguments.
    fn implied<'a>(&self, verb: Verb, piece: &Args<'a>) -> ReadCommand<'a> {
        let name = piece.span();
        ReadCommand { entry: self.table.entry(verb), start: name.start, name, args: piece.clone() }
    }

    fn is_anything_asked(&self) -> bool {
        self.session.task.is_some() || self.session.is_asking()
    }

    /// The open task, unless a quiz or a proof is taking the answers.
    fn task_being_answered(&self) -> Option<&OpenTask> {
        self.session.task.as_ref().filter(|_| !self.session.is_asking())
    }

    fn may_be_an_answer(&self, text: &str) -> bool {
        let is_taken = |open: &OpenTask| {
            open.description.takes_as_answer(text)
                || (looks_like_arrangement(text) && open.offered_lines().is_some())
        };
        self.session.is_asking() || self.task_being_answered().is_some_and(is_taken)
    }
}

/// How much of a paste is an answer in words. It ends before a line that can only be a command.
#[cfg(any(feature = "terminal", feature = "page"))]
pub fn length_of_words(session: &Session, table: CommandTable, paste: &str) -> Option<usize> {
    let reader = LineReader { session, table };
    let first_line = paste.lines().next()?;
    reader.own_words(first_line, &mut Commands::new(first_line))?;
    let answer = format!("{} ", table.entry(Verb::Answer).name);
    let is_command = |line: &str| table.has(line.trim()) || line.starts_with(&answer);
    let lines = paste.split_inclusive('\n').enumerate();
    Some(lines.take_while(|(index, line)| *index == 0 || !is_command(line)).map(|(_, line)| line.len()).sum())
}

/// Whether this is a student asking for help, and not an answer that happens to read like that.
pub fn is_asking_for_help(session: &Session, text: &str) -> bool {
    if !sounds_like_help_request(text) {
        return false;
    }
    let searched =
        session.shell.activity().and_then(|open| open.search()).filter(|_| session.shell.is_quizzing());
    let is_node = searched.is_some_and(|search| search.named.graph.find(text).is_some());
    let judged = session.task.as_ref().filter(|open| open.instance.is_judged());
    !is_node && !judged.is_some_and(|open| open.key.recognises(text))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()))
}
