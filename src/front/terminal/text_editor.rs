//! Starting the editor that the user has chosen.

use std::env;
use std::fmt::Display;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::base::{Error, Kind, Result};

pub fn is_chosen() -> bool {
    choices().next().is_some()
}

pub fn open(file: &Path) -> Result<()> {
    let chosen = choices().next().unwrap_or_default();
    // A name that this machine lacks gives way to the next choice, but a wrong path is a mistake to point out.
    let tried = if chosen.contains(['/', '\\']) { 1 } else { usize::MAX };
    let Some((program, arguments)) = choices().take(tried).find_map(|command| program_in(&command)) else {
        return Err(fault(format!("there is no program at {chosen}")));
    };
    let status = Command::new(program).args(arguments).arg(file).status().map_err(fault)?;
    if status.success() { Ok(()) } else { Err(fault(status)) }
}

fn choices() -> impl Iterator<Item = String> {
    ["VISUAL", "EDITOR"].into_iter().flat_map(env::var).filter(|value| !value.trim().is_empty())
}

/// With its arguments.
fn program_in(command: &str) -> Option<(PathBuf, Vec<String>)> {
    if let Some((program, arguments)) = unquoted_path_in(command.trim()) {
        return Some((program, words(arguments)));
    }
    let mut words = words(command).into_iter();
    // Unlike `Command`, this finds the likes of `code.cmd` on Windows.
    Some((which::which(words.next()?).ok()?, words.collect()))
}

/// Such as `C:\Program Files\Vim\vim.exe -f`, which a Unix shell's rules would cut at its space, and strip of backslashes.
fn unquoted_path_in(command: &str) -> Option<(PathBuf, &str)> {
    let ends = command.match_indices(' ').map(|(at, _)| at).chain([command.len()]);
    ends.rev().map(|end| command.split_at(end)).find_map(|(program, arguments)| {
        let spellings = [program.to_string(), format!("{program}{}", env::consts::EXE_SUFFIX)];
        let found =
            spellings.into_iter().find(|name| name.contains(['/', '\\']) && Path::new(name).is_file())?;
        Some((path::absolute(found).ok()?, arguments))
    })
}

fn words(command: &str) -> Vec<String> {
    shell_words::split(command).unwrap_or_else(|_| command.split_whitespace().map(String::from).collect())
}

fn fault(cause: impl Display) -> Error {
    Kind::Unavailable
        .error(format!("The editor did not finish: {cause}."))
        .hint("Set EDITOR to the one that you like, or use `python FILE`.")
}
