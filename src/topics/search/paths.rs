//! Shortest paths: `path`, `distance` and `paths`.

use std::rc::Rc;

use num_bigint::BigUint;

use super::lookup::Wanted;
use super::network::NamedGraph;
use super::query::{Nodes, Path, Query, Way};
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, excerpt};
use crate::graph::puzzles::Puzzle;
use crate::graph::{self, NodeId};
use crate::hanoi::Plan;
use crate::render::names::{PATH_NAMES, arrows, from_to};
use crate::render::numbers::{number, steps};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::syntax::Args;
use crate::syntax::word::quote;
use crate::topics::Shell;
use crate::topics::puzzles::{figures, reply_extras};

const LISTED_PATHS: usize = 5;

pub struct WholePath(pub Rc<Path>);

impl Report for WholePath {
    fn summary(&self) -> Summary {
        self.0.summary().list_or_null("path", self.0.names())
    }
}

pub fn path(shell: &mut Shell, args: &mut Args) -> Result<WholePath> {
    let path =
        Rc::new(shell.graphs.shortest_path(shell.graphs.query(args, Wanted::Two)?, &shell.context.cancel)?);
    shell.graphs.last_path = Some(path.clone());
    Ok(WholePath(path))
}

pub struct Distance(pub Path);

impl Report for Distance {
    fn summary(&self) -> Summary {
        self.0.summary()
    }
}

pub fn distance(shell: &mut Shell, args: &mut Args) -> Result<Distance> {
    let query = shell.graphs.query(args, Wanted::Two)?;
    shell.graphs.require_fit(query.is_fit())?;
    shell.graphs.any_shortest_path(query, &shell.context.cancel).map(Distance)
}

pub struct Paths {
    pub query: Query,
    pub count: BigUint,
    pub distance: Option<BigUint>,
    /// Only fit ones. Empty when the count came from a formula.
    pub first: Vec<Vec<String>>,
}

impl Paths {
    pub fn is_from_formula(&self) -> bool {
        self.distance.is_some() && self.first.is_empty()
    }
}

impl Report for Paths {
    fn summary(&self) -> Summary {
        let first =
            self.first.iter().map(|path| Value::List(path.iter().map(|name| name.as_str().into()).collect()));
        Summary::of("graph", &*self.query.network.name())
            .with("count", &self.count)
            .with("distance", self.distance.as_ref())
            .list("paths", first)
            .with("method", if self.is_from_formula() { "formula" } else { "search" })
    }
}

pub fn paths(shell: &mut Shell, args: &mut Args) -> Result<Paths> {
    let query = shell.graphs.query(args, Wanted::Two)?;
    if let Nodes::Positions(ends) = &query.nodes
        && super::measure::needs_formula(&query.network)
    {
        let plan = Plan::new(&ends[0], &ends[1]);
        let count = (1 + u8::from(plan.is_tied())).into();
        return Ok(Paths { count, distance: Some(plan.length()), first: Vec::new(), query });
    }
    let (named, ends) = query.in_memory(&shell.context.cancel)?;
    let (is_fit, cancel) = (|path: &[NodeId]| named.is_fit(path), &shell.context.cancel);
    let found = graph::shortest_paths(&named.graph, ends[0], ends[1], LISTED_PATHS, is_fit, cancel)?;
    shell.graphs.require_fit(found.distance.is_none() || !found.first.is_empty())?;
    let first = found.first.iter().map(|path| named.names(path).map(String::from).collect()).collect();
    Ok(Paths { query, count: found.count, distance: found.distance.map(BigUint::from), first })
}

/// Follows a path that starts or ends at a word for people.
pub fn caution(writer: &mut BlockWriter, named: &NamedGraph, ends: &[NodeId]) {
    if ends.iter().any(|&end| named.marks(end).name_people()) {
        writer.tell(
            Role::Faint,
            "These links reflect how words are used on the web, not what people are like.",
        );
    }
}

impl Query {
    fn caution(&self, writer: &mut BlockWriter) {
        if let Nodes::Stored(named, ends) = &self.nodes {
            caution(writer, named, ends);
        }
    }
}

impl Path {
    /// Says why there is no path, or else returns its length.
    fn introduce(&self, writer: &mut BlockWriter) -> Option<BigUint> {
        writer.notes(&self.query.notes);
        if let Way::Unreachable { reached } = self.way {
            let (from, to) = (self.query.name(0), self.query.name(1));
            writer.paragraph(Line::plain(format!(
                "There is no path from {from} to {to}: the search reached {}.",
                counted(reached, "node")
            )));
        }
        self.distance()
    }

    fn method(&self) -> &'static str {
        if matches!(self.way, Way::Solver(_)) {
            " The solver's formula gives this, with no search."
        } else {
            ""
        }
    }
}

impl View for WholePath {
    fn show(&self, writer: &mut BlockWriter) {
        let (Some(length), Some(names)) = (self.0.introduce(writer), self.0.names()) else { return };
        let on_graph = if let Way::Nodes(named, nodes) = &self.0.way { Some((named, nodes)) } else { None };
        if let Some((named, nodes)) = on_graph {
            // The table of a student's own puzzle says all that its picture would.
            let is_told =
                matches!(named.puzzle.as_deref(), Some(Puzzle::Explored(words)) if words.has_words());
            let picture = figures::plain(named).filter(|_| !is_told);
            reply_extras::stage(writer, picture.map(|picture| picture.with_path(nodes)));
        }
        if !on_graph.and_then(|(named, _)| named.puzzle.as_deref()).is_some_and(reply_extras::has_table) {
            writer.paragraph(arrows(names, &(&length + 1u8), " -> "));
        }
        if let Some((named, nodes)) = on_graph {
            reply_extras::tell_path(writer, named, nodes);
        }
        let rest = if length >= PATH_NAMES.into() { " With `--json`, a script gets more." } else { "" };
        writer.tell(Role::Faint, format!("A shortest path: {}.{}{rest}", steps(&length), self.0.method()));
        self.0.query.caution(writer);
    }

    fn pane(&self) -> Option<PaneKind> {
        self.0.distance().map(|_| PaneKind::Path)
    }
}

impl View for Distance {
    fn show(&self, writer: &mut BlockWriter) {
        let Some(length) = self.0.introduce(writer) else { return };
        let ends = [0, 1].map(|index| excerpt(&quote(&self.0.query.name(index))).into_owned());
        let opening = Line::plain("From ").then(from_to(&ends[0], &ends[1])).with(Role::Plain, " is ");
        let exact = if writer.audience.is_person() { steps(&length) } else { counted(&length, "step") };
        writer.paragraph(
            opening.with(Role::Number, exact).with(Role::Plain, ".").with(Role::Faint, self.0.method()),
        );
        self.0.query.caution(writer);
    }
}

impl View for Paths {
    fn show(&self, writer: &mut BlockWriter) {
        writer.notes(&self.query.notes);
        let Some(length) = &self.distance else {
            return writer.paragraph(Line::plain(format!(
                "There is no path from {} to {}.",
                self.query.name(0),
                self.query.name(1)
            )));
        };
        let noun = if self.count == 1u8.into() { "path" } else { "paths" };
        let rest = match BigUint::from(self.first.len()) {
            _ if self.is_from_formula() => ". A formula gives this count, with no search.".into(),
            // Any that are not fit have been passed over.
            shown if shown < self.count && self.query.network.is_words() => ", including:".into(),
            shown if shown < self.count => format!(". The first {shown} are:"),
            _ => ":".to_string(),
        };
        writer.paragraph(
            Line::of(Role::Number, number(&self.count))
                .with(Role::Plain, format!(" shortest {noun} of {}{rest}", steps(length))),
        );
        for path in &self.first {
            writer.item(Line::plain("  "), arrows(path.iter(), &path.len().into(), " -> "));
        }
        self.query.caution(writer);
    }
}
