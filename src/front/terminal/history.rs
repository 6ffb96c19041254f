//! Typed lines, one to a line of a text file.
//!
//! rustyline rewrites its own history file in place once it is full, which a kill can cut short. This one only
//! ever grows by a line or is replaced whole.

use std::fs::{self, File};
use std::io::{self, Write};

use crate::lesson::student_folder::Home;

const FILE: &str = "history";
pub const REMEMBERED_LINES: usize = 2_000;

pub fn load(home: &Home) -> io::Result<Vec<String>> {
    let _lock = home.lock()?;
    let path = home.path(FILE)?;
    let bytes = if path.try_exists()? { fs::read(&path)? } else { Vec::new() };
    let mut lines: Vec<String> = String::from_utf8_lossy(&bytes).lines().map(String::from).collect();
    if lines.len() > 2 * REMEMBERED_LINES {
        lines.drain(..lines.len() - REMEMBERED_LINES);
        home.storage.write(&path, (lines.join("\n") + "\n").as_bytes())?;
    }
    Ok(lines)
}

pub fn append(home: &Home, line: &str) -> io::Result<()> {
    let _lock = home.lock()?;
    let mut file = File::options().create(true).append(true).open(home.path(FILE)?)?;
    file.write_all(format!("{line}\n").as_bytes())
}
