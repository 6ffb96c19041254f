//! The colours, pens and fonts that all pictures share.

use crate::render::figure::{Mark, NodeState};
pub const PAPER: &str = "#ffffff";
pub const INK: &str = "#1c2530";
pub const FAINT: &str = "#566270";
pub const ACCENT: &str = "#c2410c";

/// In the order of the terminal's disks, and pale enough to write on.
const DISKS: [&str; 6] = ["#f28b82", "#fdd663", "#81c995", "#78d9ec", "#8ab4f8", "#d7aefb"];

pub fn disk(number: usize) -> &'static str {
    DISKS[number % DISKS.len()]
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: &'static str,
    pub width: f64,
    pub dashes: Option<&'static str>,
    /// What a line in this pen means, for a theme that recolours it.
    pub class: Option<&'static str>,
}

impl Pen {
    pub const OUTLINE: Pen = Pen::solid(INK, 1.5);
    pub const EDGE: Pen = Pen::solid("#66727f", 1.8);
    pub const QUIET: Pen = Pen::solid("#a3adb8", 1.4);
    pub const MARKED: Pen = Pen::accent(4.5);

    pub const fn solid(color: &'static str, width: f64) -> Pen {
        Pen { color, width, dashes: None, class: None }
    }

    pub const fn accent(width: f64) -> Pen {
        Pen { class: Some("accent"), ..Pen::solid(ACCENT, width) }
    }

    pub const fn timber(width: f64) -> Pen {
        Pen { class: Some("timber"), ..Pen::solid(FAINT, width) }
    }

    pub const fn dashed(self) -> Pen {
        Pen { dashes: Some("4 8"), ..self }
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy)]
pub struct Look {
    /// What the shape means, for anyone who restyles the file.
    pub class: &'static str,
    pub fill: &'static str,
    pub pen: Pen,
}

impl Look {
    pub const NODE: Look = Look { class: "node", fill: "#eef4fb", pen: Pen::OUTLINE };
    pub const QUIET: Look = Look { class: "quiet", fill: PAPER, pen: Pen::QUIET };
    pub const MARKED: Look = Look { class: "marked", fill: "#ffe3c2", pen: Pen::accent(3.5) };
    pub const RIGHT: Look = Look { class: "right", fill: "#dcf3e1", pen: Pen::solid("#1e7b3a", 2.0) };
    pub const WRONG: Look = Look { class: "wrong", fill: "#fde0dd", pen: Pen::solid("#b3261e", 3.5) };

    /// Of a node's box. In BFS, each layer has its own colour.
    pub fn of_node(mark: Option<Mark>) -> Look {
        let Some(mark) = mark else { return Look::NODE };
        let fill = match (mark.distance(), mark.state) {
            (Some(distance), _) => disk(distance),
            (None, NodeState::Waiting | NodeState::End) => Look::NODE.fill,
            (None, _) => Look::MARKED.fill,
        };
        let pending = Pen { dashes: Some("4 4"), ..Pen::solid(INK, 2.5) };
        let (class, pen) = match (mark.state, mark.distance().is_some()) {
            (NodeState::Waiting, true) => ("layer waiting", pending),
            (NodeState::Current, true) => ("layer current", Pen::MARKED),
            (_, true) => ("layer", Pen::OUTLINE),
            (NodeState::Waiting, _) => ("node waiting", pending),
            (NodeState::Running, _) => ("seen waiting", pending),
            (NodeState::Current, _) => ("seen current", Pen::MARKED),
            (NodeState::Done, _) => ("seen", Pen::OUTLINE),
            (NodeState::End, _) => ("node target", Pen { dashes: Some("4 5"), ..Pen::accent(3.0) }),
            (NodeState::Right, _) => return Look::RIGHT,
            (NodeState::Wrong, _) => return Look::WRONG,
            (NodeState::OnPath | NodeState::Start | NodeState::Live, _) => return Look::MARKED,
        };
        Look { class, fill, pen }
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub color: &'static str,
    pub is_bold: bool,
}

impl Font {
    pub const NAME: Font = Font { size: 18.0, color: INK, is_bold: false };
    pub const NOTE: Font = Font { size: 14.0, color: FAINT, is_bold: false };

    pub const fn bold(self) -> Font {
        Font { is_bold: true, ..self }
    }

    pub const fn plain(self) -> Font {
        Font { is_bold: false, ..self }
    }

    pub const fn sized(self, size: f64) -> Font {
        Font { size, ..self }
    }

    pub fn line_height(self) -> f64 {
        1.25 * self.size
    }

    /// A generous guess, since the viewer chooses the typeface.
    pub fn width_of(self, text: &str) -> f64 {
        let ems = |c: char| match c {
            ' ' | '.' | ',' | ':' | '\'' | '(' | ')' | 'i' | 'j' | 'l' | 'I' => 0.3,
            '-' | '"' | 'f' | 'r' | 't' => 0.38,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 0.98,
            _ if c.is_uppercase() => 0.74,
            _ => 0.57 * unicode_width::UnicodeWidthChar::width(c).unwrap_or(1) as f64,
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.is_bold { 1.07 } else { 1.0 }
    }
}
