//! Commands that run other commands: scripts, `source` and `for`.

use std::rc::Rc;

use num_bigint::BigUint;

use super::input::Gatherer;
use super::session::{Flow, Session, Stop, Voice};
use crate::base::limits::{self, Limit};
use crate::base::{Kind, Result};
use crate::shell::Summary;
use crate::syntax::{Args, expression};

const FOR_EXAMPLE: &str = "For example: `for n in 1 to 6: count $n`.";

/// Keeps loops and scripts inside each other from running away.
#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    /// The rounds of all the enclosing loops, multiplied.
    rounds: usize,
    commands: usize,
    has_overrun: bool,
}

impl Nesting {
    pub fn is_outermost(&self) -> bool {
        self.depth == 0
    }

    /// Past one of these limits even `--keep-going` gives up the whole nest, or it would meet the limit again and again.
    pub fn is_unwinding(&self) -> bool {
        self.has_overrun && self.depth > 0
    }

    fn check(&mut self, limit: Limit, amount: impl TryInto<usize>) -> Result<usize> {
        limit.check(amount).inspect_err(|_| self.has_overrun = true)
    }

    pub fn count_command(&mut self) -> Result<()> {
        if self.is_outermost() {
            *self = Nesting { rounds: 1, ..Nesting::default() };
        }
        self.commands = self.check(limits::NESTED_COMMANDS, self.commands + 1)?;
        Ok(())
    }
}

impl Session<'_> {
    /// Runs each line of a text, whose first line has this number in `origin`.
    pub fn run_script(&mut self, text: &str, origin: &str, first_line: usize) -> Flow {
        let outer_place = self.place.take();
        let result = self.run_lines(text, &origin.into(), first_line);
        self.place = outer_place;
        result
    }

    fn run_lines(&mut self, text: &str, origin: &Rc<str>, first_line: usize) -> Flow {
        let (mut gatherer, mut outcome) = (Gatherer::default(), Ok(()));
        let mut lines = (first_line..).zip(text.lines()).peekable();
        while let Some((number, line)) = lines.next() {
            if !gatherer.is_waiting() {
                self.place = Some((origin.clone(), number));
            }
            let Some(whole) =
                gatherer.take(line).or_else(|| lines.peek().is_none().then(|| gatherer.finish()))
            else {
                continue;
            };
            if self.nesting.is_outermost() {
                self.console.start_screenful();
            }
            self.echo(&whole)?;
            let result = self.run_line(&whole);
            self.carry_on(result, &mut outcome)?;
        }
        outcome
    }

    fn nested(&mut self, rounds: BigUint, run: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (depth, outer_rounds, voice) = (self.nesting.depth, self.nesting.rounds, self.settings.voice);
        let rounds = self.nesting.check(limits::LOOP_ROUNDS, rounds * outer_rounds)?;
        self.nesting.depth = self.nesting.check(limits::SCRIPT_DEPTH, depth + 1)?;
        self.nesting.rounds = rounds;
        self.settings.voice = if voice == Voice::Echoed { Voice::Text } else { voice };
        let result = run(self);
        (self.nesting.depth, self.nesting.rounds, self.settings.voice) = (depth, outer_rounds, voice);
        result
    }
}

pub(super) fn source(session: &mut Session, args: &mut Args) -> Flow {
    let name = args.file()?.text;
    if name.to_ascii_lowercase().ends_with(".md") {
        return Err(Kind::BadFile
            .error("That is a lesson, and `source` runs scripts.")
            .hint(format!("Try `learn {name}`."))
            .into());
    }
    let text = session.shell.context.files.read_text(name)?;
    session.nested(1u8.into(), |session| session.run_script(&text, name, 1))
}

pub(super) fn repeat(session: &mut Session, args: &mut Args) -> Flow {
    let (name, first, last) = range(args)
        .map_err(|error| if error.kind == Kind::Syntax { error.hint(FOR_EXAMPLE) } else { error })?;
    let body = args.rest();
    session.nested(&last + 1u8 - &first, |session| {
        let mut outcome = Ok(());
        for value in
            std::iter::successors(Some(first), |value| Some(value + 1u8)).take_while(|value| *value <= last)
        {
            let result = session.run_line(&substitute(body, name, &value.to_string())?);
            session.carry_on(result, &mut outcome)?;
        }
        outcome
    })
}

/// `n in 1 to 6:`
fn range<'a>(args: &mut Args<'a>) -> Result<(&'a str, BigUint, BigUint)> {
    args.symbol("$");
    let name = args.take_while(is_name_character).text;
    if name.is_empty() || !args.keyword("in") {
        return Err(args.missing("a name and `in`"));
    }
    let (first, span) = args.take_count("the first number")?;
    if !args.keyword("to") {
        return Err(args.missing("`to`"));
    }
    let word = args.take_while(|c| c != ':');
    if !args.symbol(":") || args.is_empty() {
        return Err(args.missing("a colon and commands on the same line"));
    }
    let last = expression::count(word.text.trim_end())
        .map_err(|error| error.shifted(word.span.start).at(word.span))?;
    if first > &last + 1u8 {
        return Err(Kind::Syntax.error("`for` counts upwards, so the smaller number comes first.").at(span));
    }
    Ok((name, first, last))
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Replaces `$name` and `${name}`.
fn substitute(body: &str, name: &str, value: &str) -> Result<String> {
    let mut pieces = body.split('$');
    let mut line = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let braced = piece.strip_prefix('{').and_then(|inside| inside.strip_prefix(name)?.strip_prefix('}'));
        let rest = braced.or(piece.strip_prefix(name).filter(|rest| !rest.starts_with(is_name_character)));
        line.extend(rest.map_or(["$", piece], |rest| [value, rest]));
        limits::TEXT_BYTES.check(line.len())?;
    }
    Ok(line)
}

pub(super) fn quit(session: &mut Session, args: &mut Args) -> Flow {
    args.end()?;
    if session.settings.voice == Voice::Json {
        session.print_json(Summary::ok())?;
    }
    Err(Stop::Quit)
}
