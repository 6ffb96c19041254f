//! How much of a stranger's commands may run unasked.

use crate::session::command::{Extent, Takes};
use crate::session::{Session, Table};
use crate::syntax::line::Commands;

/// The number of bytes at the start of `line` that hold only commands which look or play.
pub fn harmless_length(line: &str, session: &Session, table: Table) -> usize {
    // In a lesson, even a move can be an attempt, which goes on the student's record.
    if session.lesson.is_some() {
        return 0;
    }
    let (mut commands, mut length) = (Commands::of_first_line(line), 0);
    while let Some(Ok(mut args)) = commands.next() {
        let mut end = args.span().end;
        let Ok((entry, _)) = table.find(&mut args, false) else { break };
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
