//! The Hanoi graph as its triangle. The more nodes it has, the less is shown of each.

use super::board::Build;
use super::canvas::{Canvas, GroupData, point};
use super::label::{Label, draw_badge};
use super::palette::{self, ACCENT, Font, INK, Look, Pen};
use crate::base::text::counted;
use crate::graph::Point;
use crate::hanoi::{Peg, Position};
use crate::render::figure::triangle::{Triangle, TriangleSpot};
use crate::render::figure::{Mark, Marks, NodeState};

/// The length of a side, when nodes are dots.
const DOTTED_SIDE: f64 = 1_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeDetail {
    Boards,
    Names,
    Dots,
}

pub fn triangle(triangle: &Triangle, marks: &Marks) -> Canvas {
    let (detail, edge) = match triangle.disks {
        ..=3 => (NodeDetail::Boards, 116.0),
        4 => (NodeDetail::Names, 86.0),
        disks => (NodeDetail::Dots, DOTTED_SIDE / f64::from(1 << disks)),
    };
    let at = |spot: TriangleSpot| point(spot.column as f64, spot.row as f64 * 3f64.sqrt()) * (edge / 2.0);
    let place = |position: &Position| at(TriangleSpot::of(position));
    let positions = triangle.positions();
    let path: Vec<&Position> = marks.path.iter().map(|&node| &positions[node as usize]).collect();

    let mut canvas = Canvas::default();
    let pen = Pen { width: (edge / 8.0).min(Pen::EDGE.width), ..Pen::EDGE };
    for (from, to) in triangle.edges() {
        canvas.line(&[at(from), at(to)], pen);
    }
    if path.len() > 1 {
        canvas.line(&path.iter().copied().map(place).collect::<Vec<_>>(), Pen { width: 6.0, ..Pen::MARKED });
    }
    for (node, position) in (0..).zip(&positions) {
        let (centre, name, mark) = (place(position), position.to_string(), marks.get(node));
        let title = marks.in_words(node, |node| positions[node as usize].to_string());
        match detail {
            NodeDetail::Boards => {
                let size = point(98.0, 76.0);
                canvas.group(GroupData::marked_node(&name, mark), Some(&title), |canvas| {
                    canvas.rectangle(centre, size, 10.0, Look::of_node(mark));
                    Build::THUMBNAIL.draw(canvas, centre + point(0.0, 2.0), position);
                    canvas.text(centre + point(0.0, 21.0), &name, Font::NAME.sized(24.0));
                });
                draw_badge(&mut canvas, centre, size, mark);
            }
            NodeDetail::Names => {
                Label::new(&name, Font::NAME.sized(17.0)).snug().draw_node(&mut canvas, centre, mark, &title)
            }
            NodeDetail::Dots => {
                canvas.group(GroupData::marked_node(&name, mark), Some(&title), |canvas| {
                    canvas.circle(centre, edge / 5.0, dot(mark))
                });
            }
        }
    }
    let live = triangle.live(marks);
    if detail == NodeDetail::Dots {
        for end in live.iter().chain(path.first().copied()).chain(path.iter().copied().skip(1).last()) {
            canvas.circle(place(end), 13.0, Look { fill: "none", pen: Pen::MARKED, ..Look::MARKED });
        }
        name_corners(&mut canvas, triangle.disks, place);
    }
    canvas.caption(&caption(triangle, live, &path));
    canvas.titled(&triangle.size())
}

fn dot(mark: Option<Mark>) -> Look {
    let (class, fill, width) = match mark.map(|mark| (mark.state, mark.distance())) {
        Some((NodeState::Current | NodeState::End, _)) => ("dot accent", ACCENT, 22.0),
        Some((NodeState::OnPath | NodeState::Live, _)) => ("dot accent", ACCENT, 0.0),
        Some((_, Some(distance))) => ("layer", palette::disk(distance), 0.0),
        _ => ("dot", INK, 0.0),
    };
    Look { class, fill, pen: Pen::solid(fill, width) }
}

fn name_corners(canvas: &mut Canvas, disks: usize, place: impl Fn(&Position) -> Point) {
    for (peg, offset) in Peg::ALL.into_iter().zip([-32.0, 32.0, 32.0]) {
        let tower = Position::tower(disks, peg);
        canvas.text(place(&tower) + point(0.0, offset), &tower.to_string(), Font::NAME.sized(22.0).bold());
    }
}

fn caption(triangle: &Triangle, live: Option<Position>, path: &[&Position]) -> String {
    let size = triangle.size();
    match (live, path) {
        (Some(position), _) => format!("{size} The game is at \"{position}\"."),
        (_, [from, .., to]) => {
            format!("{size} The path from \"{from}\" to \"{to}\" takes {}.", counted(path.len() - 1, "move"))
        }
        _ => size,
    }
}
