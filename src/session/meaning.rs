//! Which command a line stands for, and how much of the line it takes, given what the student is being asked.

use super::state::Session;
use super::table::{CommandTable, TableEntry};
use crate::base::error::Span;
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::lesson::description::Form;
use crate::syntax::line::Commands;
use crate::syntax::plea::is_plea;
use crate::syntax::{Args, code};
use crate::topics::Verb;
use crate::topics::command::Extent;

pub struct Command<'a> {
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
) -> Option<Result<Command<'a>>> {
    let upcoming = commands.upcoming();
    let is_code =
        code::starts_code(upcoming) || (commands.rest().len() == line.len() && code::is_pasted_code(line));
    // In code and in a student's own words, `;`, `#` and quotes are no marks of ours.
    if is_code {
        let args = commands.take_bytes(code::split_paste(upcoming, &|word| table.has(word)).0.len());
        let start = args.span().start;
        return Some(Ok(Command { entry: table.entry(Verb::Define), start, name: start..start, args }));
    }
    if let Some(offset) = own_words_start(session, table, upcoming) {
        let Span { start, end } = commands.take_all().span();
        let args = Args::new(line, start + offset..end);
        return Some(Ok(Command {
            entry: table.entry(Verb::Answer),
            start,
            name: start..start + offset,
            args,
        }));
    }

    let takes_python = |entry: &TableEntry| {
        matches!(entry.extent, Extent::Python) && entry.take_name(&mut Args::of(upcoming))
    };
    let first = if table.family(first_word(upcoming).0).any(takes_python) {
        Ok(commands.take_python())
    } else {
        commands.next()?
    };
    Some(first.and_then(|args| extended(session, table, args, commands)))
}

fn extended<'a>(
    session: &Session,
    table: CommandTable,
    mut args: Args<'a>,
    commands: &mut Commands<'a>,
) -> Result<Command<'a>> {
    let start = args.span().start;
    let (entry, name) = find(session, table, &mut args)?;
    let args = match entry.extent {
        Extent::ToSemicolon if entry.verb == Some(Verb::Answer) => {
            commands.extend_while(args, |next| continues_answer(session, table, next))
        }
        Extent::ToSemicolon | Extent::Python => args,
        Extent::While(continues) => commands.extend_while(args, continues),
        Extent::RestOfLine => commands.extend(args),
    };
    Ok(Command { entry, start, name, args })
}

/// Whether this is a student asking for help, and not an answer that happens to read like that.
pub fn is_asking_for_help(session: &Session, text: &str) -> bool {
    if !is_plea(text) {
        return false;
    }
    let searched =
        session.shell.activity().and_then(|open| open.search()).filter(|_| session.shell.is_quizzing());
    let is_node = searched.is_some_and(|search| search.named.graph.find(text).is_some());
    let judged = session.task.as_ref().filter(|open| open.instance.is_judged());
    !is_node && !judged.is_some_and(|open| open.key.recognises(text))
}

/// Takes the command's name from the front of `args`, unless the command is only implied.
fn find(session: &Session, table: CommandTable, args: &mut Args) -> Result<(&'static TableEntry, Span)> {
    let (text, span) = (args.rest(), args.span());
    let (word, after) = first_word(text);
    let is_command = table.has(word);
    let is_asked = session.task.is_some() || session.is_asking();

    if !(is_command && after.is_empty()) && is_asking_for_help(session, text) {
        if is_asked {
            return Ok((table.entry(Verb::Answer), span));
        }
        args.take_verbatim();
        return Ok((table.entry(Verb::Help), span));
    }
    let is_algebra = word.len() < 2 || after.contains(['=', '<', '>', '(', '^']);
    if session.shell.open_draft().is_some() && !is_command && is_algebra {
        return Ok((table.entry(Verb::Answer), span));
    }
    // A proof may end a line sooner than its writer expects.
    let is_one_more = text.starts_with(['=', '<', '>'])
        || (text.starts_with(|c: char| c.is_ascii_digit()) && text.contains('('));
    if session.shell.draft().is_some() && !is_asked && is_one_more {
        return Err(Kind::State
            .error("The proof is already finished.")
            .hint("`prove` shows it again.")
            .at(span));
    }
    let task = session.task.as_ref().filter(|_| !session.is_asking());
    // `move(a, b)` begins a body, though `move` is a command.
    if let Some(open) =
        task.filter(|open| open.description.takes_as_answer(text) || open.description.verb != Verb::Answer)
        && (!is_command || (after.starts_with('(') && open.description.verb != Verb::Answer))
        && open.key.recognises(text)
    {
        return Ok((table.entry(open.description.verb), span));
    }
    let is_asking = session.is_asking() || task.is_some_and(|open| open.description.takes_as_answer(text));
    let found = table.find(args, is_asking);
    found.map_err(|error| match code::name_called(text) {
        Some(_) if !is_command => {
            error.hint(format!("To run Python, put `call` in front: `call {}`.", excerpt(text)))
        }
        None if word == "return" => {
            error.hint("That belongs in a function. An empty line ends a `def`, so leave none inside.")
        }
        _ => error,
    })
}

/// Whether the rest of a line is a student's own words, in which `;`, `#` and quotes mean nothing.
/// If so, gives the length of what comes before the words.
fn own_words_start(session: &Session, table: CommandTable, rest: &str) -> Option<usize> {
    let key = &session
        .task
        .as_ref()
        .filter(|open| open.description.form == Form::Words && !session.is_asking())?
        .key;
    let (word, after) = first_word(rest);
    match table.family(word).next() {
        Some(entry) => (entry.verb == Some(Verb::Answer)).then_some(rest.len() - after.len()),
        None => (!rest.starts_with('#') && key.recognises(rest)).then_some(0),
    }
}

/// Whether text after an answer and a `;` is more of that answer, as the rows of a matrix are.
fn continues_answer(session: &Session, table: CommandTable, text: &str) -> bool {
    session.wants_parts() && !table.has(first_word(text).0)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()))
}
