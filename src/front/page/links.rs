//! The commands in a link, which may come from anyone.

use crate::engine::table::TABLE;
use crate::session::Session;
use crate::syntax::line::Commands;
use crate::topics::command::{Extent, Takes};

/// Splits a stranger's line after its leading commands that only look or play, and so may run unasked.
pub fn split_harmless<'a>(line: &'a str, session: &Session) -> (&'a str, &'a str) {
    let (harmless, rest) = line.split_at(harmless_length(line, session));
    (harmless, rest.trim_start_matches(|mark: char| mark == ';' || mark.is_whitespace()))
}

/// The number of bytes at the start of `line` that hold only commands which look or play.
fn harmless_length(line: &str, session: &Session) -> usize {
    // In a lesson, even a move can be an attempt, which goes on the student's record.
    if session.lesson.is_some() {
        return 0;
    }
    let (mut commands, mut length) = (Commands::of_first_line(line), 0);
    while let Some(Ok(mut args)) = commands.next() {
        let mut end = args.span().end;
        let Some((entry, _)) = TABLE.find(&mut args) else { break };
        if !entry.is_harmless || (entry.takes == Takes::File && !args.is_empty()) {
            break;
        }
        if let Extent::While(continues) = entry.extent {
            end = end.max(commands.extend_while(args, continues).span().end);
        }
        length = end;
    }
    length
}
