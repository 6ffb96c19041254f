//! A name in a rounded box that is just large enough for it.

use super::canvas::{Canvas, GroupData, point};
use super::palette::{Font, Look};
use crate::base::markup::Line;
use crate::graph::Point;
use crate::render::figure::{Mark, NodeNumber};
use crate::syntax::word::quote;

const COLUMNS: usize = 24;
const MOST_LINES: usize = 3;

/// Cuts the middle out of a long text, since long names often begin alike.
fn shortened(text: &str, most: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= most {
        return text.to_string();
    }
    let (start, end) = (&characters[..most / 2], &characters[characters.len() - (most - 1) / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}

/// A name as a caption gives it.
pub fn mention(name: &str) -> String {
    quote(&shortened(name, COLUMNS))
}

/// The steps of a path are plain from its arrows, and need no numbers.
pub fn draw_badge(canvas: &mut Canvas, centre: Point, size: Point, mark: Option<Mark>) {
    if let Some(NodeNumber::Distance(number) | NodeNumber::Turn(number)) = mark.and_then(|mark| mark.number) {
        canvas.badge(centre, size, number);
    }
}

pub struct Label {
    pub name: String,
    lines: Vec<(String, Font)>,
    pub size: Point,
    radius: f64,
}

impl Label {
    pub fn new(name: &str, font: Font) -> Label {
        let mut lines: Vec<String> = Line::plain(name).wrapped(COLUMNS).iter().map(Line::to_string).collect();
        if lines.len() > MOST_LINES {
            lines.splice(1..lines.len() - 1, [format!("{} …", lines[1])]);
        }
        Label::fitted(
            name.to_string(),
            lines.iter().map(|line| (shortened(line, COLUMNS + 2), font)).collect(),
        )
    }

    /// A narrow upright box, for a number that stands for a thing.
    pub fn token(text: &str, font: Font) -> Label {
        let size = point(font.width_of(text) + 0.7 * font.size, font.line_height() + 0.4 * font.size);
        Label { name: text.into(), lines: vec![(text.into(), font)], size, radius: 0.3 * font.size }
    }

    /// With less space round its text.
    pub fn snug(self) -> Label {
        let size =
            self.size - point(1.0, 1.0) * (0.4 * self.lines.first().map_or(0.0, |(_, font)| font.size));
        Label { size, radius: self.radius.min(size.y / 2.0), ..self }
    }

    /// Adds a line of small print, unless it is empty.
    pub fn with_note(mut self, note: &str, font: Font) -> Label {
        self.lines.extend((!note.is_empty()).then(|| (note.to_string(), font)));
        Label::fitted(self.name, self.lines)
    }

    fn fitted(name: String, lines: Vec<(String, Font)>) -> Label {
        let em = lines.first().map_or(0.0, |(_, font)| font.size);
        let width = lines.iter().map(|(text, font)| font.width_of(text)).fold(0.0, f64::max) + 1.1 * em;
        let height = lines.iter().map(|(_, font)| font.line_height()).sum::<f64>() + 0.7 * em;
        // A name of one letter gets a circle.
        let radius = if lines.len() == 1 { height / 2.0 } else { 0.6 * em };
        Label { name, lines, size: point(width.max(height), height), radius }
    }

    /// Whether a point, measured from the box's centre, is within `margin` of the box.
    pub fn covers(&self, offset: Point, margin: f64) -> bool {
        let beyond = |offset: f64, side: f64| (offset.abs() - side / 2.0 + self.radius).max(0.0);
        point(beyond(offset.x, self.size.x), beyond(offset.y, self.size.y)).length() <= self.radius + margin
    }

    /// Where a line that leaves the centre in this direction crosses the outline.
    pub fn rim(&self, direction: Point) -> Point {
        let (direction, mut inside, mut outside) = (direction.unit(), 0.0, self.size.length());
        while outside - inside > 0.2 {
            let middle = f64::midpoint(inside, outside);
            if self.covers(direction * middle, 1.0) { inside = middle } else { outside = middle }
        }
        direction * outside
    }

    /// How far apart the two centres must be in this direction, for `gap` to be left between the boxes.
    pub fn least_distance(&self, other: &Label, direction: Point, gap: f64) -> f64 {
        let (size, radius) =
            (self.size + other.size + point(gap, gap) * 2.0, self.radius + other.radius + gap);
        Label { name: String::new(), lines: Vec::new(), size, radius }.rim(direction).length()
    }

    /// Draws it as the node that has its name. `title` is that name, with what its mark means.
    pub fn draw_node(&self, canvas: &mut Canvas, centre: Point, mark: Option<Mark>, title: &str) {
        self.draw(GroupData::marked_node(&self.name, mark), title, canvas, centre, Look::of_node(mark));
        draw_badge(canvas, centre, self.size, mark);
    }

    pub fn draw(&self, data: GroupData, title: &str, canvas: &mut Canvas, centre: Point, look: Look) {
        canvas.group(data, Some(title), |canvas| {
            canvas.rectangle(centre, self.size, self.radius, look);
            let mut top = centre.y - self.lines.iter().map(|(_, font)| font.line_height()).sum::<f64>() / 2.0;
            for (text, font) in &self.lines {
                canvas.text(point(centre.x, top + font.line_height() / 2.0), text, *font);
                top += font.line_height();
            }
        });
    }
}
