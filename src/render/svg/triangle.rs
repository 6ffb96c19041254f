//! The Hanoi graph as its triangle. The more nodes it has, the less is shown of each.

use super::board::Build;
use super::canvas::{Canvas, DataAttribute, point};
use super::label::Label;
use super::palette::{ACCENT, Font, INK, Look, Pen};
use crate::base::text::counted;
use crate::graph::Point;
use crate::hanoi::{Peg, Position, state_graph};
use crate::render::figure::triangle::{Marked, Triangle, TriangleSpot};

/// The length of a side, when nodes are dots.
const DOTTED_SIDE: f64 = 1_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeDetail {
    Boards,
    Names,
    Dots,
}

pub fn triangle(triangle: &Triangle) -> String {
    let (detail, edge) = match triangle.disks {
        ..=3 => (NodeDetail::Boards, 116.0),
        4 => (NodeDetail::Names, 86.0),
        disks => (NodeDetail::Dots, DOTTED_SIDE / f64::from(1 << disks)),
    };
    let at = |spot: TriangleSpot| point(spot.column as f64, spot.row as f64 * 3f64.sqrt()) * (edge / 2.0);
    let place = |position: &Position| at(TriangleSpot::of(position));
    let marked = triangle.marked.positions();

    let mut canvas = Canvas::default();
    let pen = Pen { width: (edge / 8.0).min(Pen::EDGE.width), ..Pen::EDGE };
    for (from, to) in triangle.edges() {
        canvas.line(&[at(from), at(to)], pen);
    }
    if marked.len() > 1 {
        canvas.line(&marked.iter().map(place).collect::<Vec<_>>(), Pen { width: 6.0, ..Pen::MARKED });
    }
    for position in state_graph::positions(triangle.disks) {
        let (centre, name, is_marked) = (place(&position), position.to_string(), marked.contains(&position));
        let look = if is_marked { Look::MARKED } else { Look::NODE };
        match detail {
            NodeDetail::Boards => canvas.group(DataAttribute::node(&name), Some(&name), |canvas| {
                canvas.rectangle(centre, point(90.0, 62.0), 10.0, look);
                Build::THUMBNAIL.draw(canvas, centre + point(0.0, 4.0), &position);
                canvas.text(centre + point(0.0, 18.0), &name, Font::NAME.sized(16.0));
            }),
            NodeDetail::Names => Label::new(&name, Font::NAME.sized(14.0)).draw(&mut canvas, centre, look),
            NodeDetail::Dots => {
                let fill = if is_marked { ACCENT } else { INK };
                let dot = Look { class: "node", fill, pen: Pen::solid(fill, 0.0) };
                canvas.group(DataAttribute::node(&name), Some(&name), |canvas| {
                    canvas.circle(centre, edge / 5.0, dot)
                });
            }
        }
    }
    if detail == NodeDetail::Dots {
        for end in marked.first().into_iter().chain(marked.iter().skip(1).last()) {
            canvas.circle(place(end), 13.0, Look { fill: "none", pen: Pen::MARKED, ..Look::MARKED });
        }
        name_corners(&mut canvas, triangle.disks, place);
    }
    canvas.caption(&caption(triangle));
    canvas.finish(&triangle.size())
}

fn name_corners(canvas: &mut Canvas, disks: usize, place: impl Fn(&Position) -> Point) {
    for (peg, offset) in Peg::ALL.into_iter().zip([-32.0, 32.0, 32.0]) {
        let tower = Position::tower(disks, peg);
        canvas.text(place(&tower) + point(0.0, offset), &tower.to_string(), Font::NAME.sized(22.0).bold());
    }
}

fn caption(triangle: &Triangle) -> String {
    let size = triangle.size();
    match (&triangle.marked, triangle.marked.positions()) {
        (Marked::Live(position), _) => format!("{size} The game is at \"{position}\"."),
        (_, path @ [from, .., to]) => {
            format!("{size} The path from \"{from}\" to \"{to}\" takes {}.", counted(path.len() - 1, "move"))
        }
        _ => size,
    }
}
