//! What a task refuses, which follows from its goal and from what each command can do.

use super::open_task::Rules;
use super::state::Session;
use super::table::{CommandTable, TableEntry};
use crate::base::error::forgiving;
use crate::base::{Kind, Result};
use crate::lesson::description::Description;
use crate::lesson::{Instance, Lesson, Script};
use crate::syntax::Args;
use crate::topics::search::lookup::Wanted;
use crate::topics::search::{Network, neighbors};
use crate::topics::{Powers, Shell, Verb, draw};

pub fn of_task(task: &Instance, goal: &Description, lesson: &Lesson, table: CommandTable) -> Result<Rules> {
    let mut exempt = named(&task.allow, lesson, table)?;
    if exempt.iter().any(|entry| entry.verb == Some(Verb::Trace)) {
        exempt.extend(table.entries().filter(|entry| entry.powers.contains(Powers::FOLLOWS_TRACE)));
    }
    Ok(Rules {
        // A lesson that refuses `graph` or `draw` has never refused `neighbors` by that.
        refused: goal.refuses | (powers(&named(&task.refuse, lesson, table)?) - Powers::LISTS_EDGES),
        allowed: powers(&exempt),
        exempt: exempt.iter().map(|entry| entry.name).collect(),
    })
}

fn powers(entries: &[&TableEntry]) -> Powers {
    entries.iter().map(|entry| entry.powers).collect::<Powers>() - Powers::FOLLOWS_TRACE
}

/// The commands that `allow:` or `refuse:` lines name. A first word alone names all that begin with it.
fn named(lines: &[Script], lesson: &Lesson, table: CommandTable) -> Result<Vec<&'static TableEntry>> {
    let mut entries = Vec::new();
    for Script { text, line } in lines {
        for group in text.split([',', ';']) {
            let mut words = group.split_whitespace().map(|word| word.trim_matches('`')).peekable();
            while let Some(word) = words.next() {
                let family: Vec<&TableEntry> = table.family(word).collect();
                if family.is_empty() {
                    return Err(table.unknown(word, false).on_line(lesson.place(*line)));
                }
                let following = words.peek().copied();
                match family.iter().find(|entry| following.is_some() && entry.second_word() == following) {
                    Some(exact) => {
                        entries.push(*exact);
                        words.next();
                    }
                    None => entries.extend(family),
                }
            }
        }
    }
    Ok(entries)
}

pub fn check_allowed(session: &Session, entry: &TableEntry, args: &Args) -> Result<()> {
    let Some(open) = session.task.as_ref().filter(|open| !open.is_unguarded) else { return Ok(()) };
    if entry.verb.is_some_and(|verb| open.description.needs(verb)) || open.rules.exempt.contains(&entry.name)
    {
        return Ok(());
    }
    let refused = powers_now(entry, args, &session.shell)? & open.rules.refused;
    if refused.is_empty() {
        return Ok(());
    }
    let hint = match session.lesson {
        Some(_) if open.is_in_test => "`skip` moves on.",
        Some(_) => "`hint` gives help, and `skip` moves on.",
        None => "`allow:` in the task lifts this.",
    };
    let reason = refused.described();
    Err(Kind::Locked
        .error(format!("`{}` is refused during this task, because it {reason}.", entry.name))
        .hint(hint))
}

/// What a command would do with these arguments, in this shell.
fn powers_now(entry: &TableEntry, args: &Args, shell: &Shell) -> Result<Powers> {
    let followed = shell.activity().filter(|_| entry.powers.contains(Powers::FOLLOWS_TRACE));
    let (powers, network) = match followed.and_then(|open| Some((open, open.search()?))) {
        // After a quiz, `step` starts the solver.
        Some((open, search)) if open.quiz.is_some() => {
            (entry.powers | Powers::SEARCHES, search.query.network.clone())
        }
        Some((_, search)) => (Powers::SEARCHES, search.query.network.clone()),
        None if entry.powers.contains(Powers::SEARCHES) => (entry.powers, searched_network(args, shell)?),
        None if entry.verb == Some(Verb::DrawPath) => match draw::named_ends(shell, args)? {
            Some((ends, _)) => (Powers::SEARCHES, ends.network),
            None => return Ok(entry.powers),
        },
        None => return Ok(entry.powers),
    };
    // A path between positions is a solution.
    Ok(if network.has_positions() { powers | Powers::REVEALS_SOLUTION | Powers::COUNTS } else { powers })
}

fn searched_network(args: &Args, shell: &Shell) -> Result<Network> {
    let mut names = args.clone();
    neighbors::wants_all(&mut names);
    match forgiving(shell.graphs().query(&mut names, Wanted::OneOrTwo))? {
        Some(query) => Ok(query.network),
        None => shell.graphs().current(),
    }
}
