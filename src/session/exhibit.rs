//! The board, graph or question that goes with a task. The terminal, the page and a handout all ask here.

use crate::hanoi::Position;
use crate::lesson::description::{Description, Material};
use crate::lesson::{Instance, Showing};
use crate::render::block::InText;
use crate::render::figure::triangle::NAMED_DISKS;
use crate::render::figure::{Board, Drawing, Figure};
use crate::render::names::{SMALL_GRAPH, neighbour_list};
use crate::render::text::sketch;
use crate::render::{BlockWriter, View};
use crate::topics::proofs::proving::{ProofProgress, proof_so_far};
use crate::topics::puzzles::figures;
use crate::topics::search::{NamedGraph, Network, pictures};
use crate::topics::stepping::quiz::{Asked, asked_again};
use crate::topics::{Powers, Shell};

const LISTS_IN_A_ROW: usize = 3;

pub enum Exhibit {
    Nothing,
    Question(Box<Asked>),
    Proof(ProofProgress),
    Board(Board),
    Boards {
        now: Position,
        goal: Position,
    },
    /// With its picture and its lists.
    Graph(NamedGraph),
    Picture(NamedGraph),
    Lists(NamedGraph),
    /// The Hanoi graph, or a puzzle.
    Other(Figure),
    /// A graph that is too large for text.
    Large(Figure),
}

impl Exhibit {
    /// Only a goal that is reached by playing shows the `live` shell. Any other is about the shell at its `start`.
    pub fn of(instance: &Instance, description: &Description, start: &Shell, live: &Shell) -> Exhibit {
        let network = description.network.as_ref().or(start.graphs().chosen());
        match (&description.material, instance.showing, network) {
            (Material::Quiz(_), ..) => {
                asked_again(live).map_or(Exhibit::Nothing, |asked| Exhibit::Question(Box::new(asked)))
            }
            (Material::Proof(_), ..) => proof_so_far(live).map_or(Exhibit::Nothing, Exhibit::Proof),
            (Material::Board { target }, ..) if target.is_solved() => Exhibit::Board(Board::of(live.game())),
            (Material::Board { target }, ..) => {
                Exhibit::Boards { now: live.game().position().clone(), goal: target.clone() }
            }
            (_, Showing::Nothing, _) => Exhibit::Nothing,
            (_, Showing::Board, _) => Exhibit::Board(Board::of(start.game())),
            (_, Showing::Usual, None) if !start.sequences().current().is_hanoi() => Exhibit::Nothing,
            // A setup that chose no graph must have been for the board.
            (_, Showing::Usual, None) if !instance.setup.is_empty() => {
                Exhibit::Board(Board::of(start.game()))
            }
            (material, Showing::Usual | Showing::Picture, Some(Network::Stored(named)))
                if named.puzzle.is_some() =>
            {
                let figure = match material {
                    Material::Route(query) => figures::with_ends(named, query),
                    _ => figures::plain(named),
                };
                figure.map_or(Exhibit::Nothing, Exhibit::Other)
            }
            (_, showing, Some(Network::Stored(named))) if named.graph.node_count() <= SMALL_GRAPH => {
                match showing {
                    Showing::Lists => Exhibit::Lists(named.clone()),
                    Showing::Usual if !description.refuses.contains(Powers::LISTS_EDGES) => {
                        Exhibit::Graph(named.clone())
                    }
                    _ => Exhibit::Picture(named.clone()),
                }
            }
            // Unasked, the triangle would give away the answer to a question about its shape or size.
            (Material::Route(_), Showing::Usual, Some(network)) | (_, Showing::Picture, Some(network))
                if network.hanoi_disks().is_some_and(|disks| disks <= NAMED_DISKS) =>
            {
                pictures::of_graph(network, Some(start.game().position()))
                    .map_or(Exhibit::Nothing, Exhibit::Other)
            }
            (_, Showing::Usual, Some(network @ Network::Stored(_))) => {
                pictures::of_graph(network, None).map_or(Exhibit::Nothing, Exhibit::Large)
            }
            _ => Exhibit::Nothing,
        }
    }

    /// Whether it is a board or graph that the `live` shell no longer has, though answers are still judged by it.
    pub fn is_gone_from(&self, live: &Shell) -> bool {
        match self {
            Exhibit::Board(board) => board.position != *live.game().position(),
            Exhibit::Graph(named) => {
                !live.graphs().chosen().and_then(Network::stored).is_some_and(|own| own.is(named))
            }
            _ => false,
        }
    }
}

impl View for Exhibit {
    fn show(&self, writer: &mut BlockWriter) {
        match self {
            Exhibit::Nothing => {}
            Exhibit::Question(asked) => asked.show(writer),
            Exhibit::Proof(progress) => progress.show(writer),
            Exhibit::Board(board) => writer.board(board),
            Exhibit::Boards { now, goal } => {
                writer.figure(Drawing::Boards(vec![("now", now.clone()), ("goal", goal.clone())]))
            }
            Exhibit::Graph(named) if sketch::is_neat(&named.graph) => {
                writer.figure_as(named.drawing(), InText::Sketch);
                show_lists(writer, named);
            }
            Exhibit::Graph(named) => pictures::show_with_lists(writer, named),
            Exhibit::Picture(named) => writer.figure_as(named.drawing(), InText::Sketch),
            Exhibit::Lists(named) => show_lists(writer, named),
            Exhibit::Other(figure) => writer.figure(figure.clone()),
            Exhibit::Large(figure) => writer.figure_as(figure.clone(), InText::Nothing),
        }
    }
}

/// They are set closer than a [`Block::Neighbours`](crate::render::Block::Neighbours), to leave room for the question.
fn show_lists(writer: &mut BlockWriter, NamedGraph { graph, .. }: &NamedGraph) {
    let lists: Vec<_> = graph.nodes().map(|node| neighbour_list(graph, node)).collect();
    let is_short = lists.iter().all(|list| list.width() <= 24);
    let row_count = lists.len().div_ceil(if is_short { LISTS_IN_A_ROW } else { 1 });
    writer.table(&[], (0..row_count).map(|row| lists.iter().skip(row).step_by(row_count).cloned().collect()));
}
