//! What views write on. Lines go out as they are made, so a billion of them need no memory.

use std::time::Duration;

use crate::base::markup::{Line, Role};
use crate::base::text::backticked;
use crate::base::{Cancel, Error, Result};
use crate::shell::Style;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
    /// A person is watching, so endless output is cut.
    pub is_terminal: bool,
    pub can_animate: bool,
    pub has_color: bool,
}

impl Screen {
    /// A file, a pipe, or the `output` block of a lesson.
    pub const PLAIN: Screen =
        Screen { width: 80, height: 24, is_terminal: false, can_animate: false, has_color: false };

    /// Sentences wider than this are hard to read, however wide the window.
    pub fn prose_width(&self) -> usize {
        self.width.min(100)
    }

    /// A sentence in which backticks mark what to type. Without colour, the backticks stay to do that job.
    pub fn prose(&self, role: Role, text: &str) -> Line {
        backticked(text).fold(Line::default(), |line, (part, is_command)| match is_command {
            true => line.then(self.command(part)),
            false => line.with(role, part),
        })
    }

    pub fn command(&self, text: &str) -> Line {
        if self.has_color {
            Line::of(Role::Command, text)
        } else {
            Line::of(Role::Command, format!("`{text}`"))
        }
    }
}

/// Where lines end up.
pub trait Output {
    fn screen(&self) -> Screen;

    fn line(&mut self, line: &Line) -> Result<()>;

    /// Whether further lines would be hidden, so that making them is wasted work.
    fn is_full(&self) -> bool {
        false
    }

    /// Whole lines of plain text, many at once.
    fn raw(&mut self, text: &str) -> Result<()> {
        text.lines().try_for_each(|line| self.line(&Line::plain(line)))
    }

    /// Waits, then takes back the last `lines` lines. Called only where the screen can animate.
    fn wipe_after(&mut self, _pause: Duration, _lines: usize) -> Result<()> {
        Ok(())
    }

    /// Offers a picture in place of text. Returns whether it was taken.
    fn picture(&mut self, _svg: &dyn Fn() -> Result<String>) -> bool {
        false
    }
}

/// After its first failure a page ignores what it is given, so views need not check each line.
pub struct Page<'a> {
    pub screen: Screen,
    pub style: Style,
    output: &'a mut dyn Output,
    cancel: &'a Cancel,
    failure: Option<Error>,
    frames: usize,
    frame_height: usize,
}

impl<'a> Page<'a> {
    pub fn fill(
        output: &'a mut dyn Output,
        style: Style,
        cancel: &'a Cancel,
        write: impl FnOnce(&mut Page),
    ) -> Result<()> {
        let mut page = Page {
            screen: output.screen(),
            style,
            output,
            cancel,
            failure: None,
            frames: 0,
            frame_height: 0,
        };
        write(&mut page);
        page.failure.map_or(Ok(()), Err)
    }

    /// Long loops stop when this turns false.
    pub fn is_open(&self) -> bool {
        self.failure.is_none() && !self.output.is_full()
    }

    pub fn frames_shown(&self) -> usize {
        self.frames
    }

    fn send(&mut self, write: impl FnOnce(&mut dyn Output) -> Result<()>) {
        if self.is_open() {
            self.failure = self.cancel.check().and_then(|()| write(self.output)).err();
        }
    }

    pub fn line(&mut self, line: Line) {
        self.send(|output| output.line(&line));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    pub fn blank(&mut self) {
        self.line(Line::default());
    }

    pub fn raw(&mut self, text: &str) {
        self.send(|output| output.raw(text));
    }

    pub fn prose(&self, text: impl AsRef<str>) -> Line {
        self.screen.prose(Role::Plain, text.as_ref())
    }

    pub fn wrap(&mut self, line: Line) {
        self.hang(Line::default(), line);
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.tell(Role::Plain, text);
    }

    pub fn tell(&mut self, role: Role, text: impl AsRef<str>) {
        self.wrap(self.screen.prose(role, text.as_ref()));
    }

    /// A sentence that opens with a word in its own role, such as "Right."
    pub fn lead(&mut self, role: Role, opening: &str, text: impl AsRef<str>) {
        self.wrap(Line::of(role, opening).with(Role::Plain, " ").then(self.prose(text)));
    }

    /// Wraps a line beside a label.
    pub fn hang(&mut self, label: Line, body: Line) {
        self.lines(hanging(label, &body, self.screen.prose_width()));
    }

    /// Shows lines in place of the last frame, once that has had its time.
    pub fn frame(&mut self, lines: Vec<Line>, pause: Duration) {
        let replaced = self.frame_height;
        if self.frames > 0 {
            self.send(|output| output.wipe_after(pause, replaced));
        }
        if self.is_open() {
            // A frame is never left half drawn, so the board on the screen is the board in the game.
            self.failure = lines.iter().try_for_each(|line| self.output.line(line)).err();
            self.frames += 1;
            self.frame_height =
                lines.iter().map(|line| line.width().max(1).div_ceil(self.screen.width)).sum();
        }
    }

    pub fn picture(&mut self, svg: &dyn Fn() -> Result<String>) -> bool {
        self.output.picture(svg)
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
