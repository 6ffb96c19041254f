//! Starting the editor that the user has chosen.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::base::{Error, Kind, Result};

pub fn open(file: &Path) -> Result<()> {
    let chosen = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var).find(|value| !value.trim().is_empty());
    // An editor that nobody chose would wait for ever on a pipe.
    if chosen.is_none() && !io::stdin().is_terminal() {
        return Err(Kind::Unavailable
            .error("`edit` needs a terminal.")
            .hint("`python FILE` loads code from a file."));
    }
    let chosen = chosen.unwrap_or_default();
    if let Some((program, arguments)) = unquoted_path_in(chosen.trim()) {
        let status = Command::new(program).args(words(arguments)).arg(file).status().map_err(fault)?;
        return if status.success() { Ok(()) } else { Err(fault(status)) };
    }
    // The library would pass over it in silence, and open another.
    if chosen.contains(['/', '\\']) && words(&chosen).first().is_some_and(|program| is_missing(program)) {
        return Err(fault(format!("there is no program at {chosen}")));
    }
    edit::edit_file(file).map_err(fault)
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

/// A bare name is looked for on the path.
fn is_missing(program: &str) -> bool {
    program.contains(['/', ':']) && !Path::new(program).exists()
}

fn fault(cause: impl Display) -> Error {
    Kind::Unavailable
        .error(format!("The editor did not finish: {cause}."))
        .hint("Set EDITOR to the one that you like, or use `python FILE`.")
}
