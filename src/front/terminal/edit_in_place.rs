//! `edit` for those who have chosen no editor: the file opens at the prompt.

use std::io;
use std::path::Path;

use rustyline::error::ReadlineError;

use super::disk::Disk;
use super::history;
use super::keyboard::{Keyboard, can_edit_code, unusable};
use crate::base::markup::{Line, Role};
use crate::base::storage::{Found, describe, read_within};
use crate::base::text::{decode, is_control};
use crate::base::{Kind, Result, Storage, limits};
use crate::syntax::python::{TokenKind, Tokenizer};

const HEADING: &str = "Your code. Move about it with the arrow keys.";
const GAP: &str = "...";

pub fn open(file: &Path) -> Result<()> {
    if !can_edit_code() {
        return Err(Kind::Unavailable
            .error("`edit` needs a terminal that it can draw on.")
            .hint("Set EDITOR to an editor that you like, or load code with `python FILE`."));
    }
    let old = read(file).map_err(|error| error.within(file.display()))?;
    let code = old.replace("\r\n", "\n");
    let code = code.trim_end();

    let keyboard = Keyboard::in_use().map_err(unusable)?;
    let edited = match keyboard.edit(&Line::of(Role::Faint, HEADING), code, first_place(code)) {
        Ok(edited) if edited == code => return Ok(()),
        Ok(edited) => edited,
        Err(ReadlineError::Interrupted) => return Err(Kind::Interrupted.error("Your code is as it was.")),
        Err(error) => return Err(unusable(error)),
    };
    write(file, &old, &edited).map_err(|error| {
        _ = keyboard.remember(&history::entry_for_code(&edited));
        error.within(file.display()).hint("The up arrow brings back what you wrote.")
    })
}

fn read(file: &Path) -> Result<String> {
    if matches!(Disk.find(file), Found::File { is_read_only: true, .. }) {
        return Err(describe(&io::ErrorKind::PermissionDenied.into(), "written"));
    }
    let text = decode(&read_within(&Disk, file, limits::PROGRAM_BYTES)?)?.into_owned();
    if text.lines().any(|line| line.contains(|character| is_control(character) && character != '\t')) {
        return Err(Kind::BadFile
            .error("This code has characters that a terminal cannot show.")
            .hint("Set EDITOR to an editor that you like."));
    }
    Ok(text)
}

fn write(file: &Path, old: &str, code: &str) -> Result<()> {
    if read(file)? != old {
        return Err(Kind::Io.error("Something else has changed this file, so your changes were not saved."));
    }
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let text = format!("{code}\n").replace('\n', line_end);
    limits::PROGRAM_BYTES.check(text.len())?;
    Disk.write(file, text.as_bytes()).map_err(|error| describe(&error, "written"))
}

/// Just after the first gap that a starter leaves to be filled, or else the end.
fn first_place(code: &str) -> usize {
    Tokenizer::new(code)
        .find(|token| token.kind == TokenKind::Operator && code[token.start..].starts_with(GAP))
        .map_or(code.len(), |dot| dot.start + GAP.len())
}
