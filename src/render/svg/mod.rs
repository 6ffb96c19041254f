//! Figures as SVG, one file for each kind.
//!
//! A picture has no ids, style sheets or scripts, so any number of them can be put straight into one web page.
//! Nothing is told by colour alone, so it survives a black and white printer.
//!
//! What a page may want to make clickable is a group with `data-peg`, `data-disk`, `data-node`, `data-call` or
//! `data-move`. The last two hold the number of the event in a trace. An edge has `data-from` and `data-to`. Each
//! part of a puzzle's grid, even a wall, has `data-cell`.

mod board;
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

pub fn draw(figure: &Figure) -> Svg {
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
