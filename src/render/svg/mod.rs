//! Pictures as SVG, one file for each kind.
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
mod label;
mod palette;
mod puzzle;
mod trail;
mod tree;
mod triangle;

pub use canvas::is_ours;

use super::block::{Animation, Block, Shown};
use super::figure::Picture;
use super::style::Style;

pub fn draw(picture: &Picture) -> String {
    match picture {
        Picture::Board(board) => board::board(board),
        Picture::Tree(activity) => tree::tree(activity),
        Picture::Triangle(triangle) => triangle::triangle(triangle),
        Picture::Graph(named, path) => graph::graph(&named.graph, path),
        Picture::Trail(trail) => trail::trail(trail),
        Picture::Puzzle(picture) => puzzle::puzzle(picture),
    }
}

impl Shown {
    /// Whether it is a puzzle's picture, which a front end may keep in view.
    pub(crate) fn is_staged_puzzle(&self) -> bool {
        let Block::Moment(blocks) = &self.block else { return false };
        matches!(&blocks[..], [Shown { block: Block::Picture(Picture::Puzzle(_)), .. }])
    }
}

/// The picture of a block, if it has one. A board in the `classic` or `words` style is meant as text.
pub fn of_block(shown: &Shown) -> Option<String> {
    let draws_boards = shown.style == Style::Color;
    match &shown.block {
        Block::Board(board) | Block::Animation(Animation { end: board, .. }) if draws_boards => {
            Some(board::board(board))
        }
        Block::Boards(captioned) if draws_boards => Some(board::boards(captioned)),
        Block::Neighbours(named) | Block::Drawing(named) => Some(graph::graph(&named.graph, &[])),
        Block::Picture(picture) | Block::Figure(picture) => Some(draw(picture)),
        Block::Moment(blocks) if shown.is_staged_puzzle() => of_block(&blocks[0]),
        _ => None,
    }
}
