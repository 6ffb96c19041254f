//! A small graph drawn with characters, so exactly that its edges can be copied down from the picture alone.

mod grid;
mod paint;
mod piece;
mod place;
mod rails;
#[cfg(test)]
mod tests;

use super::sheet::{Screen, Sheet};
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::listed;
use crate::graph::{Graph, NodeId};
use crate::render::Style;
use crate::render::names::SMALL_GRAPH;
use crate::syntax::word::quote;
pub use paint::Picked;
use piece::SketchPiece;

/// A drawing of up to this many rows leaves room on a small screen for a question about it.
const NEAT_ROWS: usize = 10;
/// Between pieces of the graph that stand side by side.
const PIECE_GAP: usize = 7;

/// Whether the graph has a compact drawing on 80 columns: at most 10 rows, with no edges that cross.
pub fn is_neat(graph: &Graph) -> bool {
    on_grid(graph, Picked::NOTHING, Screen::PLAIN.width).is_some_and(|lines| lines.len() <= NEAT_ROWS)
}

impl Sheet {
    pub fn drawing(&mut self, graph: &Graph) {
        let width = self.screen.prose_width();
        if self.style == Style::Words || graph.node_count() > SMALL_GRAPH {
            self.edges_in_words(graph);
        } else if let Some(lines) = on_grid(graph, Picked::NOTHING, width) {
            self.lines.extend(lines);
        } else if let Some(lines) = rails::draw(graph, width) {
            self.lines.extend(lines);
            self.tell(Role::Faint, rails::legend(graph));
        } else {
            self.edges_in_words(graph);
        }
    }

    /// For above the neighbour lists, to which rails or words would add nothing.
    pub fn drawing_if_plain(&mut self, graph: &Graph, picked: Picked) {
        if self.style != Style::Words
            && let Some(lines) = on_grid(graph, picked, self.screen.prose_width())
        {
            self.lines.extend(lines);
            self.line(Line::default());
        }
    }

    fn edges_in_words(&mut self, graph: &Graph) {
        let (has_some, has_none) = match graph.is_directed() {
            true => ("points to", "points to nothing"),
            false => ("is joined to", "is joined to nothing"),
        };
        for node in graph.nodes() {
            let name =
                |&other: &NodeId| if other == node { "itself".into() } else { quote(graph.name(other)) };
            let rest = match graph.neighbors(node) {
                [] => format!(" {has_none}."),
                others => format!(" {has_some} {}.", listed(others.iter().map(name), "and")),
            };
            self.wrap(&Line::of(Role::Strong, quote(graph.name(node))).with(Role::Plain, rest));
        }
    }
}

/// The graph's pieces, set out like words on a page. `None` if no place was found for some edge.
fn on_grid(graph: &Graph, picked: Picked, width: usize) -> Option<Vec<Line>> {
    if graph.node_count() > SMALL_GRAPH {
        return None;
    }
    let (mut lines, mut top): (Vec<Line>, usize) = (Vec::new(), 0);
    for piece in SketchPiece::all_of(graph) {
        let drawn = paint::paint(&piece, &place::place(&piece, width)?, picked);
        let mut left = if lines.is_empty() { 0 } else { widest(&lines[top..]) + PIECE_GAP };
        if left + widest(&drawn) > width {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + drawn.len()), Line::default());
        for (line, part) in lines[top..].iter_mut().zip(drawn) {
            *line = std::mem::take(line).padded(left).then(part);
        }
    }
    Some(lines)
}
