//! `bfs` and `dfs`.

use super::lookup::Wanted;
use super::run::{Method, Search, Traversal};
use super::{neighbors, paths};
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::render::names::{arrows, joined, names_line};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::syntax::word::quote;
use crate::topics::Shell;
use crate::topics::puzzles::{figures, reply_extras};

pub struct Searched {
    pub search: Search,
    pub all: bool,
}

impl Report for Searched {
    fn summary(&self) -> Summary {
        let Search { named, target, .. } = &self.search;
        let summary = Summary::of("graph", &*named.name).list("order", named.names(self.search.order()));
        match target {
            Some(_) => {
                summary.list_or_null("path", self.search.path().as_deref().map(|path| named.names(path)))
            }
            None => summary,
        }
    }
}

fn narrate(shell: &mut Shell, args: &mut Args, method: Method) -> Result<Searched> {
    // `all` is also a word, so it is a setting only where it cannot be the target.
    let is_target = args.clone().count() == 2 && shell.graphs.query(&mut args.clone(), Wanted::Two).is_ok();
    let all = !is_target && neighbors::wants_all(args);
    let search = shell.graphs.whole_search(args, method, &shell.context.cancel)?;
    shell.graphs.remember_path_of(&search);
    Ok(Searched { search, all })
}

pub fn bfs(shell: &mut Shell, args: &mut Args) -> Result<Searched> {
    narrate(shell, args, Method::Bfs)
}

pub fn dfs(shell: &mut Shell, args: &mut Args) -> Result<Searched> {
    narrate(shell, args, Method::Dfs)
}

/// A run that sees more nodes than this is summarised.
const TABULATED_NODES: usize = 30;
const NAMES_IN_A_LIST: usize = 14;
const SUMMARISED_LAYERS: usize = 20;
/// A long table is laid out in parts, so that it needs little memory.
const ROWS_AT_ONCE: usize = 1_000;

impl Search {
    pub fn list(&self, nodes: &[NodeId]) -> Line {
        names_line(self.named.names(nodes), NAMES_IN_A_LIST)
    }

    pub fn node(&self, node: NodeId) -> Line {
        Line::of(Role::Name, quote(self.name(node)))
    }

    pub fn convention(&self) -> &'static str {
        match self.run {
            Traversal::Bfs(_) => {
                "Each round takes the node at the front (left) of the queue. Its unseen neighbours join at the back, in \
                 the order listed, and count as seen from then on."
            }
            Traversal::Dfs(_) => {
                "Each call visits its first unseen neighbour, in the order listed, and returns when it has none left."
            }
        }
    }
}

impl View for Searched {
    fn show(&self, writer: &mut BlockWriter) {
        let search = &self.search;
        writer.notes(&search.query.notes);
        writer.tell(Role::Faint, search.convention());
        let picture = figures::of_search(search, search.events(), false);
        match &search.run {
            _ if picture.is_some() && !self.all => {
                writer.tell(Role::Faint, "Add `--all` to the command for a table of the whole search.");
            }
            Traversal::Bfs(bfs) if self.all || bfs.seen().len() <= TABULATED_NODES => {
                rounds(writer, search, bfs)
            }
            Traversal::Dfs(dfs) if self.all || dfs.order().len() <= TABULATED_NODES => {
                calls(writer, search, dfs)
            }
            Traversal::Bfs(bfs) => layers(writer, search, bfs),
            Traversal::Dfs(dfs) => {
                writer.item(Line::plain("Visited, in order: "), search.list(dfs.order()));
                writer.tell(Role::Faint, "Add `--all` to the command for every call.");
            }
        }
        if let Some(picture) = picture {
            writer.figure(picture);
        }
        outcome(writer, search);
    }

    fn pane(&self) -> Option<PaneKind> {
        self.search.path().map(|_| PaneKind::Path)
    }
}

fn long_table(writer: &mut BlockWriter, headings: &[&str], mut rows: impl Iterator<Item = Vec<Line>>) {
    while writer.is_open() {
        let part: Vec<Vec<Line>> = rows.by_ref().take(ROWS_AT_ONCE).collect();
        if part.is_empty() {
            break;
        }
        writer.table(headings, part);
    }
}

fn rounds(writer: &mut BlockWriter, search: &Search, bfs: &Bfs) {
    let row = |number: usize| {
        let round = bfs.round(number);
        let current = round.current.map_or(Line::plain("-"), |node| search.node(node));
        let mut lists =
            [round.frontier, round.next_frontier, round.newly_seen].map(|nodes| search.list(nodes));
        if round.current.is_some() && round.current == search.target {
            lists[2] = Line::of(Role::Good, "the target: stop");
        }
        [Line::plain(number.to_string()), current].into_iter().chain(lists).collect()
    };
    let headings = ["round", "current", "queue: frontier", "then next frontier", "newly seen"];
    long_table(writer, &headings, (0..=bfs.order().len()).map(row));
    writer.gap();
    let mut rest = bfs.seen();
    let layer = |(distance, size): (usize, usize)| {
        let nodes =
            rest.split_off(..size).unwrap_or_default().iter().map(|&node| match search.shown_parent(node) {
                Some(parent) => {
                    search.node(node).with(Role::Faint, format!(" (from {})", quote(search.name(parent))))
                }
                None if node == search.start => search.node(node).with(Role::Faint, " (the start)"),
                None => search.node(node),
            });
        vec![Line::plain(distance.to_string()), Line::joined(nodes, ", ")]
    };
    long_table(
        writer,
        &["distance", "node (and its parent)"],
        bfs.layer_sizes().into_iter().enumerate().map(layer),
    );
}

fn layers(writer: &mut BlockWriter, search: &Search, bfs: &Bfs) {
    let sizes = bfs.layer_sizes();
    let mut rest = bfs.seen();
    let row = |(distance, &size): (usize, &usize)| {
        let layer = rest.split_off(..size).unwrap_or_default();
        let fit = layer.iter().filter(|&&node| search.is_fit_way_to(node));
        vec![
            Line::plain(distance.to_string()),
            Line::of(Role::Number, commas(size)),
            joined(fit.map(|&node| quote(search.name(node))), &size.into(), 4, " "),
        ]
    };
    let rows: Vec<Vec<Line>> = sizes.iter().take(SUMMARISED_LAYERS).enumerate().map(row).collect();
    writer.table(&["distance", "nodes seen", "the first of them"], rows);
    let more = sizes.len().checked_sub(SUMMARISED_LAYERS).filter(|&more| more > 0);
    let more = more.map(|more| format!("Another {} follow. ", counted(more, "layer"))).unwrap_or_default();
    writer.tell(
        Role::Faint,
        format!(
            "{more}This sums up {}. Add `--all` to the command for each one.",
            counted(bfs.order().len(), "round")
        ),
    );
}

fn calls(writer: &mut BlockWriter, search: &Search, dfs: &Dfs) {
    let mut stack = Vec::new();
    let row = |event: &DfsEvent| {
        let (verb, node) = match *event {
            DfsEvent::Enter(node) => {
                stack.push(node);
                ("call", node)
            }
            DfsEvent::Leave(node) => {
                stack.pop();
                ("return", node)
            }
        };
        vec![Line::plain(verb), search.node(node), stack_line(search, &stack)]
    };
    long_table(writer, &["event", "node", "stack, from the start"], dfs.events().iter().map(row));
    writer.item(Line::plain("Visited, in order: "), search.list(dfs.order()));
}

/// The newest end of a stack is the one that matters.
pub fn stack_line(search: &Search, stack: &[NodeId]) -> Line {
    let hidden = stack.len().saturating_sub(NAMES_IN_A_LIST);
    let earlier = if hidden > 0 { format!("({} earlier) ", commas(hidden)) } else { String::new() };
    Line::of(Role::Faint, earlier).then(search.list(&stack[hidden..]))
}

/// How the search ended.
pub fn outcome(writer: &mut BlockWriter, search: &Search) {
    let reached = counted(search.order().len(), "node");
    let Some(target) = search.target else {
        return writer
            .say(format!("The search reached {reached} of {}.", commas(search.named.graph.node_count())));
    };
    let Some(path) = search.path() else {
        return writer.paragraph(
            Line::plain("There is no path to ")
                .then(search.node(target))
                .with(Role::Plain, format!(": the search reached {reached}.")),
        );
    };
    // On a puzzle, the picture shows the way back, and needs the room. A detour is not the parents' way.
    if search.named.puzzle.is_none() && search.detour.is_none() {
        let back: Vec<NodeId> = path.iter().rev().copied().collect();
        writer.item(
            Line::plain("Walk back by parents: "),
            arrows(search.named.names(&back), &back.len().into(), " <- "),
        );
    }
    let caveat =
        if matches!(search.run, Traversal::Dfs(_)) { "; DFS does not promise the shortest" } else { "" };
    let length = format!(" ({}{caveat})", counted(path.len() - 1, "step"));
    writer.item(
        Line::plain("Path: "),
        arrows(search.named.names(&path), &path.len().into(), " -> ").with(Role::Plain, length),
    );
    if search.named.maze().is_some() {
        reply_extras::tell_path(writer, &search.named, &path);
    }
    paths::caution(writer, &search.named, &[path[0], target]);
}
