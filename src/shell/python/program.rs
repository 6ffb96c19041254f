//! `def`, `python` and `edit`: the commands that change the student's code.

use super::source::Program;
use crate::base::text::{excerpt, tidy};
use crate::base::{Error, Kind, Result, limits};
use crate::formats::python::{Definition, Job, Outline, Outlines, Raised};
use crate::shell::{Report, Shell, Summary};
use crate::syntax::{Args, code};

pub enum Change {
    /// With the names that were defined, and the file that is no longer read.
    Defined(Vec<String>, Option<String>),
    /// With the file, and the functions from before that it lacks.
    Loaded(String, Vec<String>),
    Edited,
    /// The code is only being shown.
    None,
}

pub struct Functions {
    pub change: Change,
    pub names: Vec<String>,
    pub source: String,
}

impl Report for Functions {
    fn summary(&self) -> Summary {
        Summary::default().list("functions", self.names.iter().map(String::as_str))
    }
}

impl Shell {
    fn outlines<const N: usize>(&self, sources: [&str; N]) -> Result<[Outline; N]> {
        for source in sources {
            limits::PYTHON_BYTES.check(source.len())?;
        }
        let Outlines { outlines } = self.context.python.ask(&Job::Outline(&sources), &self.context.cancel)?;
        outlines.try_into().map_err(|_| Kind::Unavailable.error("Python's answer was incomplete."))
    }

    /// The code as it is now, which for a file is as it was last saved.
    pub(super) fn source(&self) -> Result<String> {
        let source = match &self.program.file {
            Some(file) => self.context.files.read_text(file)?,
            None => self.program.source.clone(),
        };
        limits::PYTHON_BYTES.check(source.len())?;
        Ok(source)
    }

    fn adopt_code(&mut self, source: String, file: Option<String>, change: Change) -> Result<Functions> {
        let [outline] = self.outlines([&source])?;
        if let Some(fault) = &outline.fault {
            let error = syntax_error(fault, &source);
            return Err(file.map_or(error.clone(), |file| error.within(excerpt(&file))));
        }
        self.program = Program { source: source.clone(), file };
        Ok(Functions { change, names: function_names(&outline.definitions), source })
    }
}

fn function_names(definitions: &[Definition]) -> Vec<String> {
    let mut names = Vec::new();
    for Definition { name, .. } in definitions.iter().filter(|definition| definition.is_function) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}

pub(super) fn syntax_error(fault: &Raised, source: &str) -> Error {
    let text = fault.line.and_then(|line| source.lines().nth(line.checked_sub(1)?));
    let place = fault.line.map_or("it".into(), |line| format!("line {line}"));
    let error =
        Kind::Syntax.error(format!("Python cannot read {place}: {}.", fault.message.trim_end_matches('.')));
    match text.map(str::trim).filter(|text| !text.is_empty()) {
        Some(text) => error.hint(format!("That line is `{}`", text.replace('`', "'"))),
        None => error.hint("Check the end of the code."),
    }
}

/// `args` is the whole of the code, its first word included.
pub fn define(shell: &mut Shell, args: &mut Args) -> Result<Functions> {
    let (old_source, typed) = (shell.source()?, args.take_verbatim());
    let [old, new] = shell.outlines([&old_source, typed])?;
    if let Some(fault) = &new.fault {
        return Err(syntax_error(fault, typed));
    }
    if let Some(fault) = &old.fault {
        return Err(syntax_error(fault, &old_source).within("Your earlier code"));
    }
    let source = joined(&old_source, &old.definitions, typed, &new.definitions);
    limits::PYTHON_BYTES.check(source.len())?;
    let defined = new.definitions.iter().map(|definition| definition.name.clone()).collect();
    let change = Change::Defined(defined, shell.program.file.take());
    shell.program.source.clone_from(&source);
    let all: Vec<Definition> = old.definitions.into_iter().chain(new.definitions).collect();
    Ok(Functions { change, names: function_names(&all), source })
}

/// The new code takes the place of the first thing that it defines again, and any others go. Or else it comes last.
fn joined(old: &str, old_definitions: &[Definition], new: &str, new_definitions: &[Definition]) -> String {
    let is_replaced = |old: &&Definition| new_definitions.iter().any(|new| new.name == old.name);
    let replaced: Vec<&Definition> = old_definitions.iter().filter(is_replaced).collect();
    if replaced.is_empty() {
        let is_repeated = new_definitions.is_empty() && old.lines().any(|line| line == new);
        return match (is_repeated, new.lines().all(code::is_import)) {
            (true, _) => old.to_string(),
            // An import must come before whatever uses it.
            (_, true) => format!("{new}\n{old}").trim().to_string(),
            _ => format!("{}\n\n{new}", old.trim_end()).trim().to_string(),
        };
    }
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(old.lines()) {
        if number == replaced[0].first {
            lines.push(new);
        } else if !replaced.iter().any(|old| (old.first..=old.last).contains(&number)) {
            lines.push(line);
        }
    }
    lines.join("\n")
}

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Functions> {
    shell.context.python.python()?;
    if args.is_empty() {
        return shell.adopt_code(shell.source()?, shell.program.file.clone(), Change::None);
    }
    shell.context.python.check_may_read_code()?;
    let file = args.file()?.text.to_string();
    let source = shell.context.files.read_text(&file)?;
    limits::PYTHON_BYTES.check(source.len())?;
    let earlier = shell.program.source.lines().filter_map(code::name_defined);
    let set_aside =
        earlier.filter(|name| code::line_defining(&source, name).is_none()).map(String::from).collect();
    shell.adopt_code(source, Some(file.clone()), Change::Loaded(file, set_aside))
}

pub fn edit(shell: &mut Shell) -> Result<Functions> {
    let python = shell.context.python.python()?;
    if let Some(file) = &shell.program.file {
        python.edit_file(&shell.context.files.locate(file))?;
    } else {
        let written = python.edit(&format!("{}\n", shell.program.source))?;
        // It is kept even if Python cannot read it, so that a slip loses no work.
        shell.program.source = tidy(&written).trim_end().to_string();
    }
    shell.adopt_code(shell.source()?, shell.program.file.clone(), Change::Edited)
}
