//! `source`, `for`, `quit`, `echo` and `style`.

use num_bigint::BigUint;

use super::runner::frame::{Loop, Nested, RunningScript};
use super::settings::{Flow, Stop, Voice};
use super::table::Turn;
use crate::base::markup::Line;
use crate::base::template::is_name_character;
use crate::base::text::has_ending;
use crate::base::{Kind, Result};
use crate::render::summary::Notice;
use crate::render::{BlockWriter, Report, Style, Summary, View};
use crate::syntax::{Args, expression};
use crate::topics::Shell;

const FOR_EXAMPLE: &str = "For example: `for n in 1 to 6: count $n`.";

pub fn source(shell: &Shell, args: &mut Args) -> Result<Nested> {
    let name = args.file()?.text;
    if has_ending(name, &[".md"]) {
        return Err(Kind::BadFile
            .error("That is a lesson, and `source` runs scripts.")
            .hint(format!("Try `learn {name}`.")));
    }
    shell.context.python.check_may_read_code(name, &shell.context.files)?;
    Ok(Nested::Script(RunningScript::new(shell.context.files.read_text(name)?, name, 1)))
}

pub fn repeat(_: &Shell, args: &mut Args) -> Result<Nested> {
    loop_of(args).map(Nested::Loop)
}

pub fn loop_of(args: &mut Args) -> Result<Loop> {
    let (name, first, last) = range(args)
        .map_err(|error| if error.kind == Kind::Syntax { error.hint(FOR_EXAMPLE) } else { error })?;
    Ok(Loop { name: name.to_string(), body: args.rest().to_string(), next: first, last })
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

pub fn quit(turn: &mut Turn, args: &mut Args) -> Flow {
    args.end()?;
    if turn.session.settings.voice == Voice::Json {
        turn.write_json(Summary::ok())?;
    }
    Err(Stop::Quit)
}

pub struct Echo(pub String);

impl Report for Echo {
    fn summary(&self) -> Summary {
        Summary::of("text", self.0.as_str())
    }
}

impl View for Echo {
    fn show(&self, writer: &mut BlockWriter) {
        writer.row(Line::plain(&self.0));
    }
}

pub fn echo(_: &mut Shell, args: &mut Args) -> Result<Echo> {
    Ok(Echo(args.map(|word| word.text).collect::<Vec<_>>().join(" ")))
}

pub fn style(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    if let Some(word) = args.next() {
        let unknown =
            || Kind::UnknownName.error("The styles are `color`, `classic` and `words`.").at(word.span);
        let style = Style::named(word.text).ok_or_else(unknown)?;
        args.end()?;
        shell.style = style;
    }
    let name = shell.style.name();
    Ok(Notice::new(format!("Boards are drawn in the {name} style."), Summary::of("style", name)))
}
