//! `help`, from the command table.

use super::table::{self, Entry, TOPICS};
use crate::base::markup::{Line, Role};
use crate::base::{Kind, Result};
use crate::shell::{Report, Shell, Summary, Value};
use crate::syntax::Args;
use crate::view::{Page, View};

/// With no entries, the overview.
pub struct Help(Vec<&'static Entry>);

pub fn help(_: &mut Shell, args: &mut Args) -> Result<Help> {
    args.unwrap_call();
    let Some(word) = args.next() else { return Ok(Help(Vec::new())) };
    let second = args.next();
    let family = table::family(word.text);
    let exact = family
        .clone()
        .find(|entry| entry.words().1.zip(second.as_ref()).is_some_and(|(name, second)| second.is(name)));
    let topic = || {
        TOPICS
            .iter()
            .filter(|(topic, _)| word.is(topic.split(' ').next().unwrap_or(topic)))
            .flat_map(|(_, entries)| *entries)
    };
    let found = [exact.into_iter().collect::<Vec<_>>(), family.collect(), topic().collect()]
        .into_iter()
        .find(|found| !found.is_empty());
    found.map(Help).ok_or_else(|| {
        crate::base::Error { kind: Kind::UnknownName, ..table::unknown(word.text, false) }.at(word.span)
    })
}

impl Report for Help {
    fn summary(&self) -> Summary {
        let entries = if self.0.is_empty() { table::entries().collect() } else { self.0.clone() };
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
    fn show(&self, page: &mut Page) {
        if self.0.is_empty() {
            return overview(page);
        }
        for (index, entry) in self.0.iter().enumerate() {
            if index > 0 {
                page.blank();
            }
            page.wrap(Line::of(Role::Command, entry.name).with(Role::Plain, format!(" {}", entry.arguments)));
            page.hang(Line::plain("  "), page.prose(entry.about));
            let lines = entry.examples.iter().flat_map(|example| example.lines());
            for (index, line) in lines.enumerate() {
                page.hang(
                    Line::of(Role::Faint, if index == 0 { "  Try:" } else { "" }).padded(7),
                    Line::of(Role::Command, line),
                );
            }
        }
    }

    fn is_long_read(&self) -> bool {
        true
    }
}

fn overview(page: &mut Page) {
    let row = |(topic, entries): &(&str, &[Entry])| {
        let families = entries.chunk_by(|a, b| a.words().0 == b.words().0).map(|family| {
            let seconds: Vec<&str> = family.iter().filter_map(|entry| entry.words().1).collect();
            let seconds = match (seconds.join("|"), family[0].words().1) {
                (seconds, _) if seconds.is_empty() => seconds,
                (seconds, None) => format!(" [{seconds}]"),
                (seconds, Some(_)) => format!(" {seconds}"),
            };
            Line::of(Role::Command, format!("{}{seconds}", family[0].words().0))
        });
        vec![
            Line::of(Role::Strong, topic),
            families.reduce(|line, next| line.with(Role::Plain, ", ").then(next)).unwrap_or_default(),
        ]
    };
    page.table(&[], &TOPICS.iter().map(row).collect::<Vec<_>>());
    page.blank();
    page.say("`help move` explains one command, with examples. Tab completes names, the up arrow brings back a line, and Ctrl-C stops a command.");
}
