//! What Tab offers, and how a line is coloured as it is typed.

use super::session::Session;
use super::table::{self, Takes};
use crate::base::error::Span;
use crate::base::markup::Role;
use crate::base::text::{fold, is_control};
use crate::lesson::library;
use crate::shell::graphs::Network;
use crate::shell::graphs::measure::NodeList;
use crate::syntax::Args;
use crate::syntax::line::Commands;
use crate::syntax::word::{is_quote, quote};

/// More would scroll off the screen, and tens of thousands would break the line editor.
const MOST_OFFERED: usize = 60;
const MOST_NAMES_READ: usize = 1_000_000;
/// The nodes of a larger Hanoi graph are too long to be worth offering.
const MOST_DISKS: usize = 8;

/// The names that a session knows at one moment.
#[derive(Default)]
pub struct Vocabulary {
    network: Option<Network>,
    tasks: Vec<String>,
}

pub struct Offer {
    /// Where the text that the words replace begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether file names belong here too.
    pub with_files: bool,
}

impl Session<'_> {
    pub fn vocabulary(&self) -> Vocabulary {
        let tasks =
            self.course.iter().flat_map(|course| course.lesson().tasks()).map(|(_, task)| task.id.clone());
        let searched =
            self.shell.activity().and_then(|open| open.search()).filter(|_| self.shell.is_quizzing());
        let network =
            searched.map_or_else(|| self.shell.graphs().current(), |search| search.query.network.clone());
        Vocabulary { network: Some(network), tasks: tasks.collect() }
    }
}

impl Vocabulary {
    /// `line` ends at the cursor.
    pub fn complete(&self, line: &str) -> Offer {
        let start = word_start(line);
        let before = line[..start].rsplit([';', ':', '\n']).next().unwrap_or_default();
        let typed = fold(line[start..].trim_start_matches(is_quote));
        let mut args = Args::of(before);
        let takes = if args.is_empty() {
            Takes::Command
        } else {
            table::find(&mut args, false).map_or(Takes::Nothing, |(entry, _)| entry.takes)
        };
        let family = if takes == Takes::Command { args.rest() } else { before.trim() };
        let seconds = table::family(family).filter_map(|entry| entry.words().1).map(String::from);
        let others: Box<dyn Iterator<Item = String>> = match takes {
            Takes::Command if args.is_empty() => {
                Box::new(table::entries().map(|entry| entry.words().0.to_string()))
            }
            Takes::Nodes => Box::new(self.nodes(&typed).into_iter()),
            Takes::Lesson => Box::new(library::ids().map(String::from)),
            Takes::Task => Box::new(self.tasks.iter().cloned()),
            Takes::Words(words) => Box::new(words.iter().map(|word| word.to_string())),
            _ => Box::new(std::iter::empty()),
        };
        let mut words: Vec<String> = seconds
            .chain(others)
            .filter(|word| fold(word).starts_with(&typed))
            .map(|word| quote(&word))
            .collect();
        words.sort();
        words.dedup();
        Offer { start, words, with_files: matches!(takes, Takes::File | Takes::Lesson) }
    }

    /// If there are too many, an even sample with the first and last, so that what they share is still right.
    fn nodes(&self, typed: &str) -> Vec<String> {
        let Some(network) = self
            .network
            .clone()
            .filter(|network| network.hanoi_disks().is_none_or(|disks| disks <= MOST_DISKS))
        else {
            return Vec::new();
        };
        let is_match = |name: &String| fold(name).starts_with(typed) && !name.contains(is_control);
        let mut names: Vec<String> =
            NodeList { network, all: true }.names().take(MOST_NAMES_READ).filter(is_match).collect();
        names.sort();
        let last = names.last().cloned();
        let stride = names.len().div_ceil(MOST_OFFERED).max(1);
        names.into_iter().step_by(stride).chain(last).collect()
    }
}

/// Where the last word begins, counting an open quote as part of it.
fn word_start(line: &str) -> usize {
    let (mut start, mut is_quoted) = (0, false);
    for (at, c) in line.char_indices() {
        if is_quote(c) && (is_quoted || at == start) {
            is_quoted = !is_quoted;
        } else if !is_quoted && (c.is_whitespace() || c == ';') {
            start = at + c.len_utf8();
        }
    }
    start
}

/// The parts of a line that have a role, in order.
pub fn roles(line: &str) -> Vec<(Span, Role)> {
    let mut roles = Vec::new();
    let mut commands = Commands::of_first_line(line);
    for mut args in commands.by_ref().flatten() {
        match table::find(&mut args, false) {
            Ok((_, name)) if name.end <= args.span().start || args.is_empty() => {
                roles.push((name, Role::Command))
            }
            _ => {}
        }
        roles.extend(args.filter_map(|word| match word.text.starts_with(|c: char| c.is_ascii_digit()) {
            _ if word.quoted => Some((word.span, Role::Name)),
            is_number => is_number.then_some((word.span, Role::Number)),
        }));
    }
    let end = line.find('\n').unwrap_or(line.len());
    roles.extend(commands.rest().starts_with('#').then(|| (end - commands.rest().len()..end, Role::Faint)));
    roles
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::graphs::Named;

    fn offered(line: &str) -> Vec<String> {
        let network = Some(Network::Stored(Named::new("words", crate::graph::words())));
        Vocabulary { network, tasks: vec!["two-disks".into()] }.complete(line).words
    }

    #[test]
    fn tab_offers_what_fits_the_command() {
        assert_eq!(offered("sol"), ["solution", "solve"]);
        assert_eq!(offered("new 3; graph l"), ["ladder", "load"]);
        assert_eq!(offered("help trace b"), ["bfs"]);
        assert_eq!(offered("style c"), ["classic", "color"]);
        assert_eq!(offered("task t"), ["two-disks"]);
        assert_eq!(offered("path cat jamaicans"), ["Jamaicans"]);
    }

    #[test]
    fn a_huge_list_is_sampled() {
        assert!((2..=MOST_OFFERED + 1).contains(&offered("path ").len()));
    }

    #[test]
    fn a_line_is_coloured_by_its_parts() {
        let expected = [
            (0..4, Role::Command),
            (5..10, Role::Name),
            (12..13, Role::Number),
            (14..15, Role::Number),
            (16..20, Role::Faint),
        ];
        assert_eq!(roles("path \"a b\"; 0 1 # go"), expected);
    }
}
