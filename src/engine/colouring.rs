//! How the terminal colours a line as it is typed.

use crate::base::error::Span;
use crate::base::markup::Role;
use crate::session::CommandTable;
use crate::syntax::line::Commands;

/// The parts of a line that have a role, in order.
pub fn roles(line: &str, table: CommandTable) -> Vec<(Span, Role)> {
    let mut roles = Vec::new();
    let mut commands = Commands::of_first_line(line);
    for mut args in commands.by_ref().flatten() {
        // A command that is only implied, as in `0 1`, has no name to colour.
        if let Some((_, name)) = table.find(&mut args)
            && (name.end <= args.span().start || args.is_empty())
        {
            roles.push((name, Role::Command));
        }
        for word in args {
            if word.quoted {
                roles.push((word.span, Role::Name));
            } else if word.text.starts_with(|first: char| first.is_ascii_digit()) {
                roles.push((word.span, Role::Number));
            }
        }
    }
    let end = line.find('\n').unwrap_or(line.len());
    roles.extend(commands.rest().starts_with('#').then(|| (end - commands.rest().len()..end, Role::Faint)));
    roles
}
