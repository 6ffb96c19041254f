//! Figures as SVG, one file for each kind.
//!
//! A picture has no ids, style sheets or scripts, so any number of them can be put straight into one web page.
//! Nothing is told by colour alone, so it survives a black and white printer.
//!
//! What a page may want to make clickable is a group with `data-peg`, `data-disk`, `data-node`, `data-call` or
//! `data-move`. The last two hold the number of the event in a trace. An edge has `data-from` and `data-to`. Each
//! part of a puzzle's grid, even a wall, has `data-cell`. A node that BFS has reached has `data-distance`.

mod board;
mod call_tree;
mod canvas;
mod graph;
pub mod graph_layout;
mod label;
mod palette;
mod puzzle;
mod trail;
mod tree;
mod triangle;

pub use canvas::{Svg, is_ours};

use super::figure::{Drawing, Figure};
use canvas::Canvas;

pub fn draw(figure: &Figure) -> Svg {
    paint(figure).whole()
}

/// For a page, which has to fit a picture into whatever room there is.
pub struct Fittable {
    /// The same picture with less and less detail. Never empty.
    pub forms: Vec<Svg>,
    pub caption: String,
    /// Whether it can be of any length, and is better scrolled than shrunk.
    pub is_list: bool,
}

pub fn fittable(figure: &Figure) -> Fittable {
    let (canvases, is_list) = match &figure.drawing {
        Drawing::Tree(tree) if !tree.roots.is_empty() && !tree.is_of_search() => {
            (call_tree::forms(tree), false)
        }
        drawing => (vec![paint(figure)], matches!(drawing, Drawing::Tree(_) | Drawing::Trail(_))),
    };
    let (forms, mut captions): (Vec<Svg>, Vec<String>) = canvases.into_iter().map(Canvas::bare).unzip();
    Fittable { forms, caption: captions.swap_remove(0), is_list }
}

fn paint(figure: &Figure) -> Canvas {
    match &figure.drawing {
        Drawing::Board(board) => board::board(board),
        Drawing::Boards(captioned) => board::boards(captioned),
        Drawing::Tree(tree) => tree::tree(tree, &figure.marks),
        Drawing::Triangle(triangle) => triangle::triangle(triangle, &figure.marks),
        Drawing::Graph(graph, layout) => graph::graph(graph, layout, &figure.marks),
        Drawing::Trail(trail) => trail::trail(trail),
        Drawing::Puzzle(drawing) => puzzle::puzzle(drawing, &figure.panels()),
    }
}
