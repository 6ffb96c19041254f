//! A pane where nothing can be pressed: on paper, and in a notebook.

use super::block::InText;
use super::block_writer::BlockWriter;
use super::figure::tree::Branch;
use super::figure::triangle::{NAMED_DISKS, Triangle};
use super::figure::{Drawing, Figure};
use super::stage::{CallPane, Content, GraphPane, Pane, SearchPane};

/// A larger tree would crowd out the frames of a notebook's slider.
const MOST_CALLS: usize = 31;

impl Pane {
    /// What a student needs of it to answer on paper.
    pub fn print(self, writer: &mut BlockWriter) {
        let (figure, lists) = match self {
            Pane::Board { board, goal: Some(goal), .. } => {
                return writer.figure(Drawing::Boards(vec![("now", board.board.position), ("goal", goal)]));
            }
            Pane::Board { board, .. }
            | Pane::Solver { board, .. }
            | Pane::Call(CallPane { board: Some(board), .. }) => {
                return writer.board(&board.board);
            }
            Pane::Task { figure, lists }
            | Pane::Route { figure, lists, .. }
            | Pane::Graph(GraphPane { figure, lists, .. }) => (figure, lists),
            Pane::Search(SearchPane { figure, lists, .. }) => (Some(figure.drawing.into()), lists),
            _ => return,
        };
        if let Some(figure) = figure.filter(has_named_nodes) {
            writer.figure_as(figure, InText::Nothing);
        }
        if let Some(Content::Blocks(blocks)) = lists {
            for shown in blocks {
                writer.add(shown.block);
            }
        }
    }

    /// The figure that the text of a trace's frame lacks. That text has its own boards and puzzles.
    pub fn figure_beside_text(self) -> Option<Figure> {
        match self {
            Pane::Search(SearchPane { figure, .. }) => {
                Some(figure).filter(|figure| has_named_nodes(figure) && !figure.is_puzzle())
            }
            Pane::Call(CallPane { graph, tree, .. }) => graph.or(tree.filter(is_small_tree)),
            _ => None,
        }
    }
}

fn has_named_nodes(figure: &Figure) -> bool {
    match figure.drawing {
        Drawing::Triangle(Triangle { disks }) => disks <= NAMED_DISKS,
        Drawing::Tree(_) => false,
        _ => true,
    }
}

fn is_small_tree(figure: &Figure) -> bool {
    fn size(branches: &[Branch]) -> usize {
        branches.iter().map(|branch| 1 + size(&branch.children)).sum()
    }
    matches!(&figure.drawing, Drawing::Tree(tree) if size(&tree.roots) <= MOST_CALLS)
}
