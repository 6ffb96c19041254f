//! `bfs` and `dfs`.

use super::listing::code;
use super::lookup::Wanted;
use super::pictures;
use super::run::{Method, Search, Traversal};
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::graph::{Bfs, Dfs, DfsEvent, NodeId};
use crate::render::block::Code;
use crate::render::names::{SMALL_GRAPH, arrows, joined, names_line};
use crate::render::stage::PaneKind;
use crate::render::{Block, Page, Report, Summary, View};
use crate::syntax::Args;
use crate::syntax::word::quote;
use crate::topics::Shell;
use crate::topics::puzzles::{figures, telling};
use crate::topics::stepping::Question;
use crate::topics::stepping::trace::Motion;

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
    let all = !is_target && super::measure::wants_all(args);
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
    fn list(&self, nodes: &[NodeId]) -> Line {
        names_line(self.named.names(nodes), NAMES_IN_A_LIST)
    }

    fn node(&self, node: NodeId) -> Line {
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
    fn show(&self, page: &mut Page) {
        let search = &self.search;
        page.notes(&search.query.notes);
        page.tell(Role::Faint, search.convention());
        let picture = figures::of_search(search, search.events(), false);
        match &search.run {
            _ if picture.is_some() && !self.all => {
                page.tell(Role::Faint, "Add `--all` to the command for a table of the whole search.");
            }
            Traversal::Bfs(bfs) if self.all || bfs.seen().len() <= TABULATED_NODES => {
                rounds(page, search, bfs)
            }
            Traversal::Dfs(dfs) if self.all || dfs.order().len() <= TABULATED_NODES => {
                calls(page, search, dfs)
            }
            Traversal::Bfs(bfs) => layers(page, search, bfs),
            Traversal::Dfs(dfs) => {
                page.item(Line::plain("Visited, in order: "), search.list(dfs.order()));
                page.tell(Role::Faint, "Add `--all` to the command for every call.");
            }
        }
        if let Some(picture) = picture {
            page.figure(picture);
        }
        outcome(page, search);
    }

    fn pane(&self) -> Option<PaneKind> {
        self.search.path().map(|_| PaneKind::Path)
    }
}

fn long_table(page: &mut Page, headings: &[&str], mut rows: impl Iterator<Item = Vec<Line>>) {
    while page.is_open() {
        let part: Vec<Vec<Line>> = rows.by_ref().take(ROWS_AT_ONCE).collect();
        if part.is_empty() {
            break;
        }
        page.table(headings, part);
    }
}

fn rounds(page: &mut Page, search: &Search, bfs: &Bfs) {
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
    long_table(page, &headings, (0..=bfs.order().len()).map(row));
    page.gap();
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
        page,
        &["distance", "node (and its parent)"],
        bfs.layer_sizes().into_iter().enumerate().map(layer),
    );
}

fn layers(page: &mut Page, search: &Search, bfs: &Bfs) {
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
    page.table(&["distance", "nodes seen", "the first of them"], rows);
    let more = sizes.len().checked_sub(SUMMARISED_LAYERS).filter(|&more| more > 0);
    let more = more.map(|more| format!("Another {} follow. ", counted(more, "layer"))).unwrap_or_default();
    page.tell(
        Role::Faint,
        format!(
            "{more}This sums up {}. Add `--all` to the command for each one.",
            counted(bfs.order().len(), "round")
        ),
    );
}

fn calls(page: &mut Page, search: &Search, dfs: &Dfs) {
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
    long_table(page, &["event", "node", "stack, from the start"], dfs.events().iter().map(row));
    page.item(Line::plain("Visited, in order: "), search.list(dfs.order()));
}

/// The newest end of a stack is the one that matters.
fn stack_line(search: &Search, stack: &[NodeId]) -> Line {
    let hidden = stack.len().saturating_sub(NAMES_IN_A_LIST);
    let earlier = if hidden > 0 { format!("({} earlier) ", commas(hidden)) } else { String::new() };
    Line::of(Role::Faint, earlier).then(search.list(&stack[hidden..]))
}

/// How the search ended.
pub fn outcome(page: &mut Page, search: &Search) {
    let reached = counted(search.order().len(), "node");
    let Some(target) = search.target else {
        return page
            .say(format!("The search reached {reached} of {}.", commas(search.named.graph.node_count())));
    };
    let Some(path) = search.path() else {
        return page.paragraph(
            Line::plain("There is no path to ")
                .then(search.node(target))
                .with(Role::Plain, format!(": the search reached {reached}.")),
        );
    };
    // On a puzzle, the picture shows the way back, and needs the room. A detour is not the parents' way.
    if search.named.puzzle.is_none() && search.detour.is_none() {
        let back: Vec<NodeId> = path.iter().rev().copied().collect();
        page.item(
            Line::plain("Walk back by parents: "),
            arrows(search.named.names(&back), &back.len().into(), " <- "),
        );
    }
    let caveat =
        if matches!(search.run, Traversal::Dfs(_)) { "; DFS does not promise the shortest" } else { "" };
    let length = format!(" ({}{caveat})", counted(path.len() - 1, "step"));
    page.item(
        Line::plain("Path: "),
        arrows(search.named.names(&path), &path.len().into(), " -> ").with(Role::Plain, length),
    );
    if search.named.maze().is_some() {
        telling::tell_path(page, &search.named, &path);
    }
    super::route::caution(page, &search.named, &[path[0], target]);
}

fn field(page: &mut Page, label: &str, value: Line) {
    page.item(Line::of(Role::Faint, label).padded(16), value);
}

/// The queue or the stack after some events.
pub fn state(page: &mut Page, search: &Search, at: usize) {
    match &search.run {
        Traversal::Bfs(bfs) => {
            let round = bfs.round(at);
            field(page, "frontier", search.list(round.frontier));
            field(page, "next frontier", search.list(round.next_frontier));
            field(page, "queue (both)", search.list(round.queue));
        }
        Traversal::Dfs(dfs) => field(page, "stack", stack_line(search, &dfs.stack_after(at))),
    }
}

fn neighbours(page: &mut Page, search: &Search, node: NodeId) {
    let label = Line::of(Role::Faint, format!("{} leads to ", quote(search.name(node)))).padded(16);
    page.item(label, names_line(search.named.names(search.named.graph.neighbors(node)), 60));
}

fn opening(page: &mut Page, search: &Search) {
    page.notes(&search.query.notes);
    if search.named.graph.node_count() <= SMALL_GRAPH && search.named.puzzle.is_none() {
        pictures::show_with_lists(page, &search.named);
    }
    page.say(search.convention());
}

pub fn frame(page: &mut Page, search: &Search, at: usize, motion: Motion, is_brief: bool) {
    if motion == Motion::Opened {
        opening(page, search);
    }
    let (unit, leap) = match search.run {
        Traversal::Bfs(_) => ("Round", "That was the rest of a layer as one step."),
        Traversal::Dfs(_) => ("Step", "That was a whole call as one step."),
    };
    page.tell(Role::Heading, format!("{unit} {} of {}", commas(at), commas(search.events())));
    let picture = figures::of_trace(search, at);
    let is_crowded = is_brief && picture.is_some();
    telling::stage(page, picture);
    if !is_crowded {
        page.on_stage(|page| page.add(Block::Code(Code { is_brief, ..code(search, at) })));
    } else if at == search.events() {
        return outcome(page, search);
    }
    // The search stops at its target without looking at the neighbours.
    let stop = |node| (Some(node) == search.target).then_some(". It is the target, so the search stops.");
    match (&search.run, at.checked_sub(1)) {
        (_, None) => field(page, "start", search.node(search.start)),
        (Traversal::Bfs(bfs), Some(index)) => {
            let current = bfs.order()[index];
            let distance = format!(" at distance {}", bfs.distance(current).unwrap_or_default());
            field(
                page,
                "current",
                search.node(current).with(Role::Plain, distance + stop(current).unwrap_or_default()),
            );
            if stop(current).is_none() {
                neighbours(page, search, current);
                field(page, "newly seen", search.list(bfs.round(at).newly_seen));
            }
        }
        (Traversal::Dfs(dfs), Some(index)) => match dfs.events()[index] {
            DfsEvent::Enter(node) => {
                field(page, "call", search.node(node).with(Role::Plain, stop(node).unwrap_or_default()));
                if stop(node).is_none() {
                    neighbours(page, search, node);
                }
            }
            DfsEvent::Leave(node) => field(
                page,
                "return from",
                search.node(node).with(Role::Plain, ", which has no unseen neighbour left"),
            ),
        },
    }
    state(page, search, at);
    if motion == Motion::Leapt {
        page.say(leap);
    }
    if at == search.events() {
        outcome(page, search);
    }
}

/// What a student needs in order to answer a quiz's question, and no more.
pub fn setting(page: &mut Page, search: &Search, at: usize, question: &Question, is_opening: bool) {
    if is_opening {
        opening(page, search);
    }
    let is_secret = matches!(question, Question::Queue | Question::Stack);
    telling::stage(page, figures::of_search(search, at, is_secret));
    match (&search.run, question) {
        (Traversal::Bfs(bfs), Question::Node) => field(page, "queue", search.list(bfs.round(at).queue)),
        (Traversal::Bfs(bfs), Question::Newcomers) => {
            let queue = bfs.round(at).queue;
            field(page, "seen so far", stack_line(search, &bfs.seen()[..at + queue.len()]));
            field(page, "queue", search.list(queue));
            // The lists may have scrolled away. Both ends get theirs, so that the student still has to choose.
            let mut ends = vec![queue[0], queue[queue.len() - 1]];
            ends.sort_by_key(|&node| search.name(node));
            ends.dedup();
            for node in ends {
                neighbours(page, search, node);
            }
        }
        (Traversal::Bfs(bfs), _) => {
            let before = bfs.round(at - 1).queue;
            field(page, "queue was", search.list(before));
            field(page, "seen so far", stack_line(search, &bfs.seen()[..at - 1 + before.len()]));
            neighbours(page, search, bfs.order()[at - 1]);
        }
        (Traversal::Dfs(_), Question::Node) if at == 0 => field(page, "start", search.node(search.start)),
        (Traversal::Dfs(dfs), Question::Node) => {
            let visited = search.explored_after(at);
            field(page, "seen so far", stack_line(search, &dfs.order()[..visited]));
            let stack = dfs.stack_after(at);
            for &node in &stack[stack.len().saturating_sub(4)..] {
                neighbours(page, search, node);
            }
        }
        (Traversal::Dfs(_), _) => {}
    }
}
