//! Lines being laid out for one screen.

use crate::base::markup::{Line, Role};
use crate::render::Style;
use crate::render::maths::Latex;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
    /// What does not fit would scroll away, or be folded.
    pub is_terminal: bool,
    pub has_color: bool,
}

impl Screen {
    /// A file, a pipe, or the `output` block of a lesson.
    pub const PLAIN: Screen = Screen { width: 80, height: 24, is_terminal: false, has_color: false };

    /// Sentences wider than this are hard to read, however wide the window.
    pub fn prose_width(&self) -> usize {
        self.width.min(100)
    }

    /// Without colour, backticks make what to type stand out.
    pub fn code(&self, text: &str) -> Line {
        match self.has_color {
            true => Line::of(Role::Command, text),
            false => Line::of(Role::Command, format!("`{text}`")),
        }
    }

    /// The line with any code and maths in it shown as this screen can.
    pub fn marked(&self, line: &Line) -> Line {
        let mut marked = Line::default();
        for piece in line.pieces() {
            marked = marked.then(match piece.role {
                Role::Code => self.code(&piece.text),
                Role::Maths => Line::plain(Latex::inline(&piece.text).to_text()),
                role => Line::of(role, &piece.text),
            });
        }
        marked
    }
}

pub struct Sheet {
    pub screen: Screen,
    pub style: Style,
    pub lines: Vec<Line>,
}

impl Sheet {
    pub fn new(screen: Screen, style: Style) -> Sheet {
        Sheet { screen, style, lines: Vec::new() }
    }

    pub fn line(&mut self, line: Line) {
        self.lines.push(line);
    }

    pub fn wrap(&mut self, line: &Line) {
        self.hang(Line::default(), line);
    }

    pub fn tell(&mut self, role: Role, text: impl AsRef<str>) {
        self.wrap(&Line::prose(role, text));
    }

    /// Wraps a line beside a label.
    pub fn hang(&mut self, label: Line, body: &Line) {
        self.lines.extend(hanging(label, &self.screen.marked(body), self.screen.prose_width()));
    }
}

pub fn hanging(label: Line, body: &Line, width: usize) -> Vec<Line> {
    let indent = label.width();
    if indent > width / 2 {
        return label.then(body.clone()).unindented().wrapped(width);
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(Line::default().padded(indent)));
    labels.zip(body.wrapped(width - indent)).map(|(label, line)| label.then(line).trimmed()).collect()
}
