//! A path running down the page, with a few neighbours of each of its nodes to either side.

use super::canvas::{Canvas, GroupData, point};
use super::label::{Label, mention};
use super::palette::{ACCENT, Font, Look, Pen};
use crate::base::text::counted;
use crate::graph::Point;
use crate::render::figure::trail::Trail;
use crate::render::numbers::steps;

const NEIGHBOUR: Font = Font::NAME.sized(16.0);
const NEIGHBOUR_GAP: f64 = 5.0;
/// Between the path's widest box and the neighbours.
const SIDE_GAP: f64 = 110.0;
/// The least length of an arrow along the path.
const STEP: f64 = 36.0;

pub fn trail(trail: &Trail) -> Canvas {
    let labels: Vec<Label> = (trail.stops.iter())
        .map(|stop| {
            let note = counted(stop.neighbour_count, "neighbour");
            Label::new(&stop.name, Font::NAME.sized(20.0).bold()).with_note(&note, Font::NOTE)
        })
        .collect();
    let beside: Vec<Vec<Label>> = (trail.stops.iter())
        .map(|stop| stop.beside.iter().map(|name| Label::new(name, NEIGHBOUR)).collect())
        .collect();
    let reach = labels.iter().map(|label| label.size.x / 2.0).fold(0.0, f64::max) + SIDE_GAP;
    let row = beside.iter().flatten().map(|label| label.size.y).fold(0.0, f64::max) + NEIGHBOUR_GAP;

    let (mut centres, mut bottom) = (Vec::new(), 0.0);
    for (index, (label, beside)) in labels.iter().zip(&beside).enumerate() {
        let height = (label.size.y + STEP).max(row * beside.len().div_ceil(2) as f64 + 2.0 * NEIGHBOUR_GAP);
        bottom += if trail.gap_before(index).is_some() { 2.0 * STEP } else { 0.0 };
        centres.push(point(0.0, bottom + height / 2.0));
        bottom += height;
    }

    let mut canvas = Canvas::default();
    for (index, stop) in trail.stops.iter().enumerate() {
        let rows = stop.beside.len().div_ceil(2) as f64;
        for (place, (name, label)) in stop.beside.iter().zip(&beside[index]).enumerate() {
            let side = if place % 2 == 0 { -1.0 } else { 1.0 };
            let inner = centres[index] + point(side * reach, ((place / 2) as f64 - (rows - 1.0) / 2.0) * row);
            // A neighbour that several nodes of the path share is drawn once, and joined to each.
            for other in (0..labels.len()).filter(|&other| trail.stops[other].neighbours.contains(name)) {
                let from = centres[other] + point(side * labels[other].size.x / 2.0, 0.0);
                let to = if trail.is_directed { canvas.arrowhead(inner, from, Pen::QUIET) } else { inner };
                canvas.line(&[from, to], Pen::QUIET);
            }
            let centre = inner + point(side * label.size.x / 2.0, 0.0);
            label.draw(GroupData::node(name), name, &mut canvas, centre, Look::QUIET);
        }
    }
    for index in 1..labels.len() {
        let from = centres[index - 1] + point(0.0, labels[index - 1].size.y / 2.0);
        let to = centres[index] - point(0.0, labels[index].size.y / 2.0 + 2.0);
        draw_step(&mut canvas, from, to, trail.gap_before(index));
    }
    for (label, centre) in labels.iter().zip(centres) {
        label.draw(GroupData::node(&label.name), &label.name, &mut canvas, centre, Look::MARKED);
    }

    let [from, to] = [0, labels.len() - 1].map(|end| mention(&trail.stops[end].name));
    let title = format!("The path from {from} to {to} takes {}.", steps(&trail.steps));
    canvas.caption(&format!("{title} Some neighbours of its nodes are beside it."));
    canvas.titled(&title)
}

/// `gap` says how many steps the arrow stands for, if it is more than one.
fn draw_step(canvas: &mut Canvas, from: Point, to: Point, gap: Option<String>) {
    let end = canvas.arrowhead(to, from, Pen::MARKED);
    canvas.line(&[from, end], if gap.is_some() { Pen::MARKED.dashed() } else { Pen::MARKED });
    if let Some(gap) = gap {
        let font = Font { color: ACCENT, ..Font::NAME.bold() };
        canvas.text((from + to) * 0.5 + point(font.width_of(&gap) / 2.0 + 14.0, 0.0), &gap, font);
    }
}
