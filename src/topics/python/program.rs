//! `def` and `python`: the commands that change the student's code.

use super::explaining;
use super::modules::read_code;
use super::state::Program;
use crate::base::markup::Role;
use crate::base::text::{excerpt, listed};
use crate::base::{Error, Kind, Result, limits};
use crate::formats::harness::HarnessJob;
use crate::formats::python::{Outline, Outlines, Raised};
use crate::render::block::Code;
use crate::render::stage::PaneKind;
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::syntax::merge::{self, Contents};
use crate::syntax::parts::{Part, parts};
use crate::topics::{Context, Shell};

pub enum CodeChange {
    /// With the names that were defined, and the file that is no longer read.
    Defined(Vec<String>, Option<String>),
    /// With the file.
    Loaded(String),
    Edited,
    /// With the number of the version.
    Recovered(usize),
    /// The editor has returned, and the file that it was given is as it was.
    NotYetEdited,
    /// The code is only being shown, with the student's functions from elsewhere that it may call.
    None(Vec<String>),
}

pub struct Functions {
    pub change: CodeChange,
    pub source: String,
}

impl Functions {
    pub fn names(&self) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        parts(&self.source).into_iter().filter_map(Part::function).filter(|name| seen.insert(*name)).collect()
    }
}

impl Report for Functions {
    fn summary(&self) -> Summary {
        Summary::default().list("functions", self.names())
    }
}

/// One for each source. Nothing is run.
pub fn outlines(context: &Context, sources: &[&str]) -> Result<Vec<Outline>> {
    let Outlines { outlines } = context.python.ask(&HarnessJob::Outline(sources), &context.cancel)?;
    match outlines.len() == sources.len() {
        true => Ok(outlines),
        false => Err(Kind::Unavailable.error("Python's answer was incomplete.")),
    }
}

pub fn readable_parts(context: &Context, code: &str) -> Result<String> {
    let texts: Vec<&str> = parts(code).iter().map(|part| part.text).collect();
    let outlines = if texts.is_empty() { Vec::new() } else { outlines(context, &texts)? };
    Ok(texts
        .into_iter()
        .zip(outlines)
        .filter(|(_, read)| read.fault.is_none())
        .map(|(text, _)| text)
        .collect())
}

/// Fails if Python cannot read it.
pub fn check_code(context: &Context, source: &str, file: Option<&str>) -> Result<()> {
    let Some(fault) = outlines(context, &[source])?.remove(0).fault else { return Ok(()) };
    let error = syntax_error(&fault, source);
    Err(file.map_or(error.clone(), |file| error.within(excerpt(file))))
}

pub fn syntax_error(fault: &Raised, source: &str) -> Error {
    let text = fault.line.and_then(|line| source.lines().nth(line.checked_sub(1)?));
    let place = fault.line.map_or("it".into(), |line| format!("line {line}"));
    let error =
        Kind::Syntax.error(format!("Python cannot read {place}: {}.", fault.message.trim_end_matches('.')));
    match text.map(str::trim).filter(|text| !text.is_empty()) {
        Some(text) => {
            let advice = explaining::of_syntax(fault, text).map(|advice| format!(". {advice}"));
            error.hint(format!("That line is `{}`{}", text.replace('`', "'"), advice.unwrap_or_default()))
        }
        None => error.hint("Check the end of the code."),
    }
}

/// `args` is the whole of the code, its first word included.
pub fn define(shell: &mut Shell, args: &mut Args, starter: &str) -> Result<Functions> {
    let (old_source, typed) = (shell.program.current_source(&shell.context.files)?, args.take_verbatim());
    if typed.trim().is_empty() {
        return Err(Kind::Syntax.error("`def` needs the rest of its line, as in `def double(n):`.").hint(
            "Then type the function's other lines, and an empty one. `edit` opens the code that is there.",
        ));
    }
    limits::PYTHON_BYTES.check(typed.len())?;
    let joined = merge::with_typed(&old_source, typed);
    limits::PROGRAM_BYTES.check(joined.len())?;

    let (starter, all) = (Contents::of(starter), parts(&joined));
    let is_stray_line = |part: Part| part.definition().is_none() && part.text.trim().lines().count() == 1;
    let unseen: Vec<&str> = all
        .iter()
        .filter(|&&part| starter.has_part(part) || is_stray_line(part))
        .map(|part| part.text)
        .collect();
    let outlines = outlines(&shell.context, &[&[typed], &unseen[..]].concat())?;
    if let Some(fault) = &outlines[0].fault {
        return Err(syntax_error(fault, typed));
    }
    // At a prompt, a gap in the starter or a stray line is out of sight, and would stop every run.
    let has_gap = |text: &str| {
        unseen.iter().zip(&outlines[1..]).any(|(part, outline)| *part == text && outline.fault.is_some())
    };
    let source = String::from_iter(all.iter().map(|part| part.text).filter(|text| !has_gap(text)));

    let defined = parts(typed).into_iter().filter_map(Part::definition).map(String::from).collect();
    let change = CodeChange::Defined(defined, shell.program.file.take());
    shell.program = Program::of(source.trim_end());
    Ok(Functions { change, source: shell.program.source.clone() })
}

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Functions> {
    shell.context.python.python()?;
    let file = args.file()?.text;
    shell.context.python.check_may_read_code(file, &shell.context.files)?;
    let source = read_code(&shell.context.files, file)?;
    check_code(&shell.context, &source, Some(file))?;
    shell.program = Program { file: Some(file.into()), ..Program::of(&source) };
    Ok(Functions { change: CodeChange::Loaded(file.into()), source })
}

impl View for Functions {
    fn show(&self, writer: &mut BlockWriter) {
        let names = self.names();
        let all = if names.is_empty() { "no functions".into() } else { listed(names, "and") };
        match &self.change {
            CodeChange::Defined(names, left_file) => {
                writer.say(match &names[..] {
                    [] => "That is now part of your code.".into(),
                    [only] => format!("Defined {only}. Run it with `call {only}(...)`."),
                    _ => format!("Defined {}. Run one with `call NAME(...)`.", listed(names, "and")),
                });
                if let Some(file) = left_file {
                    writer.tell(
                        Role::Faint,
                        format!("Your code is now a copy of {file}, which is not read again."),
                    );
                }
            }
            CodeChange::Loaded(file) => {
                writer.say(format!("{file} defines {all}. It is read again before each run."))
            }
            CodeChange::Edited => {
                writer.say(format!("Your code defines {all}."));
            }
            CodeChange::NotYetEdited => {
                writer.say(format!("Your code defines {all}. Nothing has changed yet."));
                writer.tell(Role::Faint, "If your editor is still open, save there, and go on here.");
            }
            CodeChange::Recovered(number) => {
                writer
                    .say(format!("Version {number} is back. What it replaced is now among the `versions`."));
                writer.add(Block::Code(Code::whole(&self.source)));
            }
            CodeChange::None(others) => {
                match self.source.is_empty() {
                    true => writer.say(
                        "You have no code here yet. Type `def` and a function, or `python FILE`, or `edit`.",
                    ),
                    false => writer.add(Block::Code(Code::whole(&self.source))),
                }
                if !others.is_empty() {
                    let names = listed(others, "and");
                    writer.tell(Role::Faint, format!("From your other code, you can also call {names}."));
                }
            }
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        matches!(self.change, CodeChange::Edited | CodeChange::Recovered(_)).then_some(PaneKind::Code)
    }
}
