//! `answer` in a function task: the mixed lines, as the student has arranged them, become their code and are submitted.

use super::submit::{Submitted, submit};
use crate::base::markup::Role;
use crate::base::{Kind, Result, limits};
use crate::course::own_code::{self, editing, editor_files};
use crate::lesson::mixed_lines::{MixedLines, PlacedLine, letter_of, read_arrangement};
use crate::render::block::Code;
use crate::render::stage::PaneKind;
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::session::Turn;
use crate::session::open_task::OpenTask;
use crate::syntax::{Args, code};
use crate::topics::Context;
use crate::topics::python::program::outlines;

pub struct Arranged {
    /// Without what is kept from the starter.
    code: String,
    has_versions: bool,
    /// The one that the code was being read from.
    left_file: Option<String>,
    submitted: Submitted,
}

impl Report for Arranged {
    fn summary(&self) -> Summary {
        self.submitted.summary().with("code", self.code.as_str())
    }
}

impl View for Arranged {
    fn show(&self, writer: &mut BlockWriter) {
        // Beside a stage, the verdict must come first: a phone has room for little else.
        writer.on_stage(|writer| writer.add(Block::Code(Code::whole(&self.code))));
        self.submitted.show(writer);
        let kept = if self.has_versions { " What you had before is kept among the `versions`." } else { "" };
        writer.tell(Role::Faint, format!("Those lines are now this task's code.{kept}"));
        if let Some(file) = &self.left_file {
            writer.tell(Role::Faint, format!("{file} is as it was, and is not read again."));
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        self.submitted.pane()
    }
}

/// A wait for Python runs this again from its start. By then the code may have been replaced, and replacing it with
/// itself changes nothing.
pub fn arrange(turn: &mut Turn, open: &OpenTask, mixed: &MixedLines, args: &mut Args) -> Result<Arranged> {
    let placed = read_arrangement(args, mixed.lines.len())?;
    // The lines are the lesson's own Python, which runs only if the lesson is trusted.
    open.start.context.python.python()?;
    let code = mixed.arranged(&placed);
    let program = mixed.program(&code);
    limits::PROGRAM_BYTES.check(program.len())?;
    check_readable(&turn.session.shell.context, &code, &placed)?;
    check_defines(&program, &open.function()?.name)?;

    editor_files::catch_up(turn)?;
    let place = turn.session.code_place();
    let left_file = turn.session.code_files.get(&place).and_then(|read| read.file.clone());
    own_code::replace(turn, &program)?;
    let saved = turn.session.programs().and_then(|programs| programs.get(&place));
    let has_versions = saved.is_some_and(|saved| !saved.earlier().is_empty());
    Ok(Arranged { code, has_versions, left_file, submitted: editing::running(turn, args, submit)? })
}

/// The student knows a line by its letter, where Python gives its number.
fn check_readable(context: &Context, code: &str, placed: &[PlacedLine]) -> Result<()> {
    let Some(fault) = outlines(context, &[code])?.remove(0).fault else { return Ok(()) };
    let at_fault = fault.line.and_then(|number| placed.get(number.checked_sub(1)?));
    let place =
        at_fault.map_or("those lines".into(), |line| format!("line {} in that place", letter_of(line.index)));
    // Python may add the number of another line.
    let why = fault.message.split(" on line ").next().unwrap_or_default().trim_end_matches('.');
    Err(Kind::Syntax
        .error(format!("Python cannot read {place}: {why}."))
        .hint("Indent by one more level after a colon, and only then. That does not count as a try."))
}

fn check_defines(program: &str, function: &str) -> Result<()> {
    let missing = || {
        Kind::Syntax
            .error(format!("Those lines do not define `{function}`."))
            .hint("The line that begins the function must be there, with no indentation. That does not count as a try.")
    };
    code::line_defining(program, function).map(drop).ok_or_else(missing)
}
