//! `help`, from the command table.

use super::table::{CommandTable, TableEntry, Turn};
use crate::base::markup::{Line, Role};
use crate::base::{Error, Kind, Result};
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::syntax::Args;

pub enum Help {
    Overview(CommandTable),
    Commands(Vec<&'static TableEntry>),
}

pub fn help(turn: &mut Turn, args: &mut Args) -> Result<Help> {
    let table = turn.table;
    args.unwrap_call();
    let Some(word) = args.next() else { return Ok(Help::Overview(table)) };

    let family: Vec<&TableEntry> = table.family(word.text).collect();
    if let Some(second) = args.next()
        && let Some(exact) = family.iter().find(|entry| entry.has_second_word(&second))
    {
        return Ok(Help::Commands(vec![exact]));
    }
    if !family.is_empty() {
        return Ok(Help::Commands(family));
    }
    match table.sections.iter().find(|(topic, _)| word.is(topic.split(' ').next().unwrap_or(topic))) {
        Some((_, entries)) => Ok(Help::Commands(entries.iter().collect())),
        None => Err(Error { kind: Kind::UnknownName, ..table.unknown(word.text, false) }.at(word.span)),
    }
}

impl Report for Help {
    fn summary(&self) -> Summary {
        let entries = match self {
            Help::Overview(table) => table.entries().collect(),
            Help::Commands(entries) => entries.clone(),
        };
        let described = entries.into_iter().map(|entry| {
            Summary::of("name", entry.name)
                .with("usage", entry.usage())
                .with("about", entry.about)
                .with("examples", Value::List(entry.examples.iter().map(|&example| example.into()).collect()))
                .list("keys", entry.keys.split_whitespace())
        });
        Summary::default().list("commands", described)
    }
}

impl View for Help {
    fn show(&self, writer: &mut BlockWriter) {
        match self {
            Help::Overview(table) => show_overview(writer, *table),
            Help::Commands(entries) => {
                for (index, entry) in entries.iter().enumerate() {
                    if index > 0 {
                        writer.gap();
                    }
                    show_command(writer, entry);
                }
            }
        }
    }

    fn is_long_read(&self) -> bool {
        true
    }
}

fn show_command(writer: &mut BlockWriter, entry: &TableEntry) {
    writer.paragraph(Line::of(Role::Command, entry.name).with(Role::Plain, format!(" {}", entry.arguments)));
    writer.item(Line::plain("  "), Line::prose(Role::Plain, entry.about));
    for (index, line) in entry.examples.iter().flat_map(|example| example.lines()).enumerate() {
        let label = Line::of(Role::Faint, if index == 0 { "  Try:" } else { "" });
        writer.item(label.padded(7), Line::of(Role::Command, line));
    }
}

/// What a beginner wants first, each as it would be typed.
const FIRST_COMMANDS: [(&str, &str); 10] = [
    ("learn", "start the course, or go on with it"),
    ("move 0 1", "take the top disk from peg 0 to peg 1"),
    ("undo", "take that back"),
    ("new 4", "start again with 4 disks"),
    ("hint", "get help with the game or a task"),
    ("solve", "see recursion finish the job, and why it works"),
    ("step", "follow the solver one step at a time"),
    ("proof", "see why no one can do it in fewer moves"),
    ("path cat dog", "find a shortest chain of related words"),
    ("quit", "leave; your progress in the course is kept"),
];

fn show_overview(writer: &mut BlockWriter, table: CommandTable) {
    writer.table(
        &[],
        FIRST_COMMANDS.map(|(typed, what)| vec![Line::of(Role::Command, typed), Line::plain(what)]),
    );
    writer.gap();
    writer.say(
        "`help move` explains one command, with examples. Tab completes names, the up arrow brings back a line, and \
         Ctrl-C stops a command.",
    );
    writer.gap();
    writer.tell(Role::Heading, "Every command");
    let rows = table.sections.iter().map(|(topic, entries)| {
        let families = entries.chunk_by(|one, next| one.first_word() == next.first_word());
        vec![Line::of(Role::Strong, topic), Line::joined(families.map(family_line), ", ")]
    });
    writer.table(&[], rows);
}

/// Such as `trace solve|bfs|dfs`, or `step [over]` where the first word is a command by itself.
fn family_line(family: &[TableEntry]) -> Line {
    let first = family[0].first_word();
    let seconds = family.iter().filter_map(TableEntry::second_word).collect::<Vec<_>>().join("|");
    let written = match family[0].second_word() {
        _ if seconds.is_empty() => first.to_string(),
        None => format!("{first} [{seconds}]"),
        Some(_) => format!("{first} {seconds}"),
    };
    Line::of(Role::Command, written)
}
