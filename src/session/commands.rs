//! The table's entries for scripts, settings and help.

use super::table::{Handler, TableEntry, on_turn};
use super::{expect, help, scripting};
use crate::render::Style;
use crate::topics::Verb;
use crate::topics::command::{Entry, Extent, Takes, harmless, on_shell, usual};

pub const SCRIPTING: &[TableEntry] = &[
    Entry {
        name: "echo",
        arguments: "TEXT",
        about: "Prints the text.",
        examples: &["echo Let's go"],
        keys: "text",
        replaces_last_result: false,
        ..harmless(Handler::OnShell(on_shell!(scripting::echo)))
    },
    Entry {
        name: "expect",
        verb: Some(Verb::Expect),
        arguments: "KEY = VALUE",
        about: "Fails unless a JSON key of the last result has this value. A dot goes inside a value, as in stack.0.kind.",
        examples: &["solve; expect moves_made = 7", "path A D; expect path = A B D"],
        keys: "key value",
        replaces_last_result: false,
        ..harmless(on_turn!(expect::expect))
    },
    Entry {
        name: "source",
        verb: Some(Verb::Source),
        arguments: "FILE",
        about: "Runs the commands in a file.",
        examples: &["source script.hanoi"],
        takes: Takes::File,
        ..usual(Handler::Nest(scripting::source))
    },
    Entry {
        name: "for",
        verb: Some(Verb::Repeat),
        arguments: "NAME in FIRST to LAST: COMMANDS",
        about: "Runs the rest of the line once for each number, with $NAME or ${NAME} standing for it.",
        examples: &["for n in 1 to 6: count $n"],
        extent: Extent::RestOfLine,
        ..usual(Handler::Nest(scripting::repeat))
    },
];

pub const SETTINGS: &[TableEntry] = &[Entry {
    name: "style",
    arguments: "[NAME]",
    about: "Chooses how boards look: color, classic (the lecture's picture) or words (for screen readers).",
    examples: &["style classic; show"],
    keys: "style",
    takes: Takes::Words(&Style::NAMES),
    ..harmless(Handler::OnShell(on_shell!(scripting::style)))
}];

pub const HELP: &[TableEntry] = &[
    Entry {
        name: "help",
        verb: Some(Verb::Help),
        arguments: "[COMMAND]",
        about: "Lists the commands, or explains one.",
        examples: &["help", "help move"],
        keys: "commands",
        takes: Takes::Command,
        is_recorded: false,
        ..harmless(on_turn!(help::help))
    },
    Entry {
        name: "quit",
        aliases: &["exit"],
        about: "Leaves the shell. So does Ctrl-D.",
        examples: &["quit"],
        ..usual(Handler::Control(scripting::quit))
    },
];
