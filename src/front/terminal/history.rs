//! What was typed, one entry to a line of a text file. A function is one entry.
//!
//! rustyline rewrites its own history file in place once it is full, which a kill can cut short. This one only
//! ever grows by a line or is replaced whole.

use std::fs::{self, File};
use std::io::{self, Write};

use crate::base::text::is_control;
use crate::lesson::student_folder::Home;
use crate::syntax::code::unindented;

const FILE: &str = "history";
pub const REMEMBERED_LINES: usize = 2_000;
const LONGEST_LINE: usize = 2_000;
const LONGEST_CODE: usize = 20_000;
/// Stands for a line break in the file. It is a control character, which no entry has.
const LINE_BREAK: &str = "\u{1e}";

/// `None` if it is not worth remembering. Only code is entered as many lines at once.
pub fn entry_for(typed: &str) -> Option<String> {
    let is_code = typed.contains('\n');
    let is_too_long = typed.len() > if is_code { LONGEST_CODE } else { LONGEST_LINE };
    let is_unfit = |character| is_control(character) && !(is_code && matches!(character, '\n' | '\t'));
    let is_worth_it = !typed.trim().is_empty() && !is_too_long && !typed.contains(is_unfit);
    is_worth_it.then(|| if is_code { entry_for_code(typed) } else { typed.into() })
}

/// It begins with a line break, which puts it under the prompt, and tells the code editor to open it.
pub fn entry_for_code(code: &str) -> String {
    format!("\n{}", unindented(code))
}

pub fn load(home: &Home) -> io::Result<Vec<String>> {
    let _lock = home.lock()?;
    let path = home.path(FILE)?;
    let bytes = if path.try_exists()? { fs::read(&path)? } else { Vec::new() };
    let mut lines: Vec<String> = String::from_utf8_lossy(&bytes).lines().map(String::from).collect();
    if lines.len() > 2 * REMEMBERED_LINES {
        lines.drain(..lines.len() - REMEMBERED_LINES);
        home.storage.write(&path, (lines.join("\n") + "\n").as_bytes())?;
    }
    Ok(lines.iter().map(|line| line.replace(LINE_BREAK, "\n")).collect())
}

pub fn append(home: &Home, entry: &str) -> io::Result<()> {
    let _lock = home.lock()?;
    let mut file = File::options().create(true).append(true).open(home.path(FILE)?)?;
    file.write_all((entry.replace('\n', LINE_BREAK) + "\n").as_bytes())
}
