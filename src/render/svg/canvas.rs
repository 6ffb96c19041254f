//! The only code that writes SVG's own syntax. A canvas grows to hold whatever is drawn on it.

use super::palette::{FAINT, Font, Look, PAPER, Pen};
use crate::base::markup::Line;
use crate::graph::{Point, bounding_box};
use crate::render::escape::{escaped, escaped_attribute};

/// How every picture begins. A drawing program rewrites this, so a picture that was edited is not ours to replace.
const OPENING: &str = r#"<svg class="hanoi-picture" xmlns="http://www.w3.org/2000/svg""#;
const TYPEFACES: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const MARGIN: f64 = 14.0;
const NARROWEST_CAPTION: f64 = 380.0;

/// Whether a file holds a picture that a canvas made.
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

fn stroke(Pen { color, width, is_dashed }: Pen) -> String {
    let dashes = if is_dashed { r#" stroke-dasharray="4 8""# } else { "" };
    format!(r#"stroke="{color}" stroke-width="{width:.1}"{dashes}"#)
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// A data attribute: what a group stands for, and which one.
pub struct DataAttribute(pub &'static str, pub String);

impl DataAttribute {
    pub fn node(name: &str) -> Option<DataAttribute> {
        Some(DataAttribute("node", name.to_string()))
    }
}

#[derive(Default)]
pub struct Canvas {
    elements: Vec<String>,
    /// Points that the finished picture must include.
    reach: Vec<Point>,
}

impl Canvas {
    fn cover(&mut self, centre: Point, size: Point) {
        self.reach.extend([centre - size * 0.5, centre + size * 0.5]);
    }

    pub fn rectangle(&mut self, centre: Point, size: Point, radius: f64, look: Look) {
        self.cover(centre, size);
        let (Point { x, y }, Look { class, fill, pen }) = (centre - size * 0.5, look);
        self.elements.push(format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.2}" width="{:.1}" height="{:.2}" rx="{radius:.1}" fill="{fill}" {}/>"#,
            size.x,
            size.y,
            stroke(pen)
        ));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, Look { class, fill, pen }: Look) {
        self.cover(centre, point(radius, radius) * 2.0);
        let Point { x, y } = centre;
        self.elements.push(format!(
            r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" {}/>"#,
            stroke(pen)
        ));
    }

    /// Straight lines from each point to the next.
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.reach.extend(points);
        self.path(format!("M{}", coordinates(points)), pen);
    }

    /// A curve that sets out toward the first handle and arrives from the second.
    pub fn curve(&mut self, from: Point, handles: [Point; 2], to: Point, pen: Pen) {
        self.reach.extend([from, to, (from + to + (handles[0] + handles[1]) * 3.0) * 0.125]);
        self.path(format!("M{} C{}", coordinates(&[from]), coordinates(&[handles[0], handles[1], to])), pen);
    }

    fn path(&mut self, steps: String, pen: Pen) {
        self.elements.push(format!(r#"<path d="{steps}" fill="none" {}/>"#, stroke(pen)));
    }

    /// Returns the middle of the arrowhead, where a line can end without blunting the tip.
    pub fn arrowhead(&mut self, tip: Point, coming_from: Point, pen: Pen) -> Point {
        let back = (coming_from - tip).unit() * (9.0 + 2.0 * pen.width);
        let side = point(-back.y, back.x) * 0.42;
        let corners = coordinates(&[tip, tip + back + side, tip + back - side]);
        self.elements.push(format!(r#"<polygon class="arrow" points="{corners}" fill="{}"/>"#, pen.color));
        tip + back * 0.7
    }

    pub fn text(&mut self, centre: Point, text: &str, font: Font) {
        self.cover(centre, point(font.width_of(text), font.line_height()));
        let Font { size, color, is_bold } = font;
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        // Not every viewer can centre text by itself.
        let (x, baseline) = (centre.x, centre.y + 0.35 * size);
        self.elements.push(format!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.0}" fill="{color}"{weight}>{}</text>"#,
            escaped(text)
        ));
    }

    /// Groups whatever `draw` draws. A browser shows the title under the pointer.
    pub fn group(
        &mut self,
        data: impl IntoIterator<Item = DataAttribute>,
        title: Option<&str>,
        draw: impl FnOnce(&mut Canvas),
    ) {
        let attribute =
            |DataAttribute(name, value)| format!(r#" data-{name}="{}""#, escaped_attribute(&value));
        let attributes: String = data.into_iter().map(attribute).collect();
        let title = title.map(|title| format!("<title>{}</title>", escaped(title)));
        self.elements.push(format!("<g{attributes}>{}", title.unwrap_or_default()));
        draw(self);
        self.elements.push("</g>".into());
    }

    /// Writes under all that has been drawn, at a size that stays readable when a large picture is shrunk.
    pub fn caption(&mut self, text: &str) {
        let (corner, size) = bounding_box(&self.reach);
        let font = Font { size: (size.x.max(size.y) / 55.0).max(16.0), color: FAINT, is_bold: false };
        let columns = size.x.max(NARROWEST_CAPTION) / (0.5 * font.size);
        let mut centre = corner + point(size.x / 2.0, size.y);
        for line in Line::plain(text).wrapped(columns as usize) {
            centre.y += font.line_height();
            self.text(centre, &line.to_string(), font);
        }
    }

    /// `title` is what a screen reader says for the picture.
    pub fn finish(self, title: &str) -> String {
        let (corner, size) = bounding_box(&self.reach);
        let (x, y) = ((corner.x - MARGIN).floor(), (corner.y - MARGIN).floor());
        let (width, height) = ((size.x + 2.0 * MARGIN).ceil(), (size.y + 2.0 * MARGIN).ceil());
        let size = format!(r#"width="{width}" height="{height}""#);
        let lines = [
            format!(
                r#"{OPENING} {size} viewBox="{x} {y} {width} {height}" role="img" font-family="{TYPEFACES}" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escaped(title)),
            format!(r#"<rect x="{x}" y="{y}" {size} fill="{PAPER}"/>"#),
            self.elements.join("\n"),
            "</svg>\n".into(),
        ];
        lines.join("\n")
    }
}
