//! The only code that writes SVG's own syntax. A canvas grows to hold whatever is drawn on it.

use maud::{Markup, html};

use super::palette::{FAINT, Font, INK, Look, PAPER, Pen};
use crate::base::markup::Line;
use crate::graph::{Point, bounding_box};
use crate::render::figure::Mark;
use crate::render::html::Text;

/// How every picture begins. A drawing program rewrites this, so a picture that was edited is not ours to replace.
const OPENING: &str = r#"<svg class="hanoi-picture" xmlns="http://www.w3.org/2000/svg""#;
const TYPEFACES: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const MARGIN: f64 = 14.0;
/// Just enough for a badge or a thick outline.
const TIGHT_MARGIN: f64 = 10.0;
const NARROWEST_CAPTION: f64 = 380.0;

/// Whether a file holds a picture that a canvas made.
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

fn rounded(length: f64) -> String {
    format!("{length:.1}")
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub struct Svg {
    pub markup: Markup,
    /// In pixels, at its full size.
    pub size: Point,
    /// What a screen reader says for it.
    pub title: String,
}

/// What a group stands for, so that a page can make it a button. Each becomes a `data-` attribute.
#[derive(Default)]
pub struct GroupData<'a> {
    pub peg: Option<usize>,
    pub disk: Option<usize>,
    pub node: Option<&'a str>,
    /// Of a puzzle's grid.
    pub cell: Option<String>,
    /// The two ends of an edge.
    pub edge: Option<[&'a str; 2]>,
    /// The number of an event in a trace.
    pub call: Option<String>,
    pub disk_move: Option<String>,
    /// Of a node from the start of BFS.
    pub distance: Option<usize>,
}

impl GroupData<'_> {
    pub fn node(name: &str) -> GroupData<'_> {
        GroupData { node: Some(name), ..GroupData::default() }
    }

    pub fn marked_node(name: &str, mark: Option<Mark>) -> GroupData<'_> {
        GroupData { distance: mark.and_then(Mark::distance), ..GroupData::node(name) }
    }

    pub fn edge<'a>(from: &'a str, to: &'a str) -> GroupData<'a> {
        GroupData { edge: Some([from, to]), ..GroupData::default() }
    }
}

#[derive(Default)]
pub struct Canvas {
    elements: Vec<Markup>,
    /// Points that the finished picture must include.
    reach: Vec<Point>,
    /// What a screen reader says for the picture.
    title: String,
    captions: Vec<String>,
}

impl Canvas {
    fn cover(&mut self, centre: Point, size: Point) {
        self.reach.extend([centre - size * 0.5, centre + size * 0.5]);
    }

    pub fn rectangle(&mut self, centre: Point, size: Point, radius: f64, Look { class, fill, pen }: Look) {
        self.cover(centre, size);
        let Point { x, y } = centre - size * 0.5;
        // Hundreds of disks are each a fraction of a pixel thick.
        let [y, height] = [y, size.y].map(|length| format!("{length:.2}"));
        self.elements.push(html! {
            rect class=(class) x=(rounded(x)) y=(y) width=(rounded(size.x)) height=(height) rx=(rounded(radius))
                fill=(fill) stroke=(pen.color) stroke-width=(rounded(pen.width)) stroke-dasharray=[pen.dashes] {}
        });
    }

    pub fn circle(&mut self, centre: Point, radius: f64, Look { class, fill, pen }: Look) {
        self.cover(centre, point(radius, radius) * 2.0);
        self.elements.push(html! {
            circle class=(class) cx=(rounded(centre.x)) cy=(rounded(centre.y)) r=(rounded(radius))
                fill=(fill) stroke=(pen.color) stroke-width=(rounded(pen.width)) {}
        });
    }

    /// A number on the top right corner of a box. It fits in the margin, so that a picture keeps its size as it is marked.
    pub fn badge(&mut self, centre: Point, size: Point, number: usize) {
        let Point { x, y } = centre + point(size.x / 2.0 - 3.0, 1.0 - size.y / 2.0);
        self.elements.push(html! {
            g.badge aria-hidden="true" {
                circle cx=(rounded(x)) cy=(rounded(y)) r="9" fill=(INK) {}
                text x=(rounded(x)) y=(rounded(y + 4.2)) font-size="12" font-weight="bold" fill=(PAPER) { (number) }
            }
        });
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

    /// A curve that is drawn toward one point.
    pub fn bow(&mut self, start: Point, bend: Point, end: Point, pen: Pen) {
        self.curve(start, [start, end].map(|end| end + (bend - end) * (2.0 / 3.0)), end, pen);
    }

    fn path(&mut self, steps: String, pen: Pen) {
        self.elements.push(html! {
            path class=[pen.class] d=(steps) fill="none" stroke=(pen.color) stroke-width=(rounded(pen.width))
                stroke-dasharray=[pen.dashes] {}
        });
    }

    /// Returns the middle of the arrowhead, where a line can end without blunting the tip.
    pub fn arrowhead(&mut self, tip: Point, coming_from: Point, pen: Pen) -> Point {
        let back = (coming_from - tip).unit() * (9.0 + 2.0 * pen.width);
        let side = point(-back.y, back.x) * 0.42;
        let corners = coordinates(&[tip, tip + back + side, tip + back - side]);
        self.elements.push(html! {
            polygon class={ "arrow" @if let Some(class) = pen.class { " " (class) } } points=(corners) fill=(pen.color) {}
        });
        tip + back * 0.7
    }

    pub fn text(&mut self, centre: Point, text: &str, font: Font) {
        self.cover(centre, point(font.width_of(text), font.line_height()));
        let Font { size, color, is_bold } = font;
        // Not every viewer can centre text by itself.
        let baseline = centre.y + 0.35 * size;
        self.elements.push(html! {
            text x=(rounded(centre.x)) y=(rounded(baseline)) font-size=(format!("{size:.0}")) fill=(color)
                font-weight=[is_bold.then_some("bold")] { (Text(text)) }
        });
    }

    /// Groups whatever `draw` draws. A browser shows the title under the pointer, and a screen reader says it.
    pub fn group(&mut self, data: GroupData, title: Option<&str>, draw: impl FnOnce(&mut Canvas)) {
        let outside = self.elements.len();
        draw(self);
        let inside = self.elements.split_off(outside);
        let GroupData { peg, disk, node, cell, edge, call, disk_move, distance } = data;
        let [from, to] = [0, 1].map(|end| edge.map(|ends| Text(ends[end])));
        self.elements.push(html! {
            g data-peg=[peg] data-disk=[disk] data-node=[node.map(Text)] data-cell=[cell] data-from=[from] data-to=[to]
                data-call=[call] data-move=[disk_move] data-distance=[distance] {
                @if let Some(title) = title { title { (Text(title)) } }
                (one_to_a_line(&inside))
            }
        });
    }

    pub fn caption(&mut self, text: &str) {
        self.captions.push(text.into());
    }

    pub fn titled(self, title: &str) -> Canvas {
        Canvas { title: title.into(), ..self }
    }

    /// With its captions under it.
    pub fn whole(mut self) -> Svg {
        for caption in std::mem::take(&mut self.captions) {
            self.write_underneath(&caption);
        }
        self.finish(MARGIN)
    }

    /// The picture alone, and its captions for a page to set in type that does not shrink with it.
    pub fn bare(self) -> (Svg, String) {
        (self.finish(TIGHT_MARGIN), self.captions.join(" "))
    }

    /// At a size that stays readable when a large picture is shrunk.
    fn write_underneath(&mut self, text: &str) {
        let (corner, size) = bounding_box(&self.reach);
        let font = Font { size: (size.x.max(size.y) / 55.0).max(16.0), color: FAINT, is_bold: false };
        let columns = size.x.max(NARROWEST_CAPTION) / (0.5 * font.size);
        let mut centre = corner + point(size.x / 2.0, size.y);
        for line in Line::plain(text).wrapped(columns as usize) {
            centre.y += font.line_height();
            self.text(centre, &line.to_string(), font);
        }
    }

    fn finish(&self, margin: f64) -> Svg {
        let (corner, size) = bounding_box(&self.reach);
        let (x, y) = ((corner.x - margin).floor(), (corner.y - margin).floor());
        let (width, height) = ((size.x + 2.0 * margin).ceil(), (size.y + 2.0 * margin).ceil());
        let [x, y, across, down] = [x, y, width, height].map(|length| length as i64);
        let markup = html! {
            svg class="hanoi-picture" xmlns="http://www.w3.org/2000/svg" width=(across) height=(down)
                viewBox={ (x) " " (y) " " (across) " " (down) } role="img" font-family=(TYPEFACES)
                text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" {
                "\n" title { (Text(&self.title)) }
                "\n" rect x=(x) y=(y) width=(across) height=(down) fill=(PAPER) {}
                (one_to_a_line(&self.elements))
            }
            "\n"
        };
        Svg { markup, size: point(width, height), title: self.title.clone() }
    }
}

/// For whoever opens the file in an editor.
fn one_to_a_line(elements: &[Markup]) -> Markup {
    html! { @for element in elements { "\n" (element) } "\n" }
}
