//! What a session talks to: a terminal, or a transcript that stands in for one.

use crate::base::markup::Line;
use crate::base::{Cancel, Error, Result, limits};
use crate::shell::Style;
use crate::view::{self, Output, Page, Screen};

pub trait Console: Output {
    /// Writes errors and warnings, which go apart from results.
    fn complain(&mut self, lines: &dyn Fn(Screen) -> Vec<Line>);

    fn warn(&mut self, text: &str) {
        self.complain(&|screen| view::error::warning(text, screen));
    }

    /// Writes an error that points at no typed line.
    fn error(&mut self, error: &Error) {
        self.complain(&|screen| view::error::lines(error, "", None, screen));
    }

    /// Sends on anything held back, before a wait for input.
    fn flush(&mut self) {}

    /// Called before each typed line or lesson block, from which the rows on the screen are counted.
    fn start_screenful(&mut self) {}

    /// The rows written since then, if a person is there to press Enter for more.
    fn rows_used(&self) -> Option<usize> {
        None
    }

    /// Whether nothing more can be written, as when a pipe's reader has gone.
    fn is_closed(&self) -> bool {
        false
    }
}

pub enum Item {
    Line(Line),
    Picture(String),
}

/// Output kept in memory.
pub struct Transcript {
    screen: Screen,
    takes_pictures: bool,
    pub items: Vec<Item>,
}

impl Transcript {
    pub fn new(screen: Screen) -> Transcript {
        Transcript {
            screen: Screen { can_animate: false, ..screen },
            takes_pictures: false,
            items: Vec::new(),
        }
    }

    pub fn with_pictures(screen: Screen) -> Transcript {
        Transcript { takes_pictures: true, ..Transcript::new(screen) }
    }

    /// The lines that `write` puts on a page.
    pub fn of(screen: Screen, style: Style, write: impl FnOnce(&mut Page)) -> Result<Vec<Line>> {
        let mut transcript = Transcript::new(screen);
        Page::fill(&mut transcript, style, &Cancel::default(), write)?;
        Ok(transcript.into_lines())
    }

    pub fn into_lines(self) -> Vec<Line> {
        self.items
            .into_iter()
            .filter_map(|item| if let Item::Line(line) = item { Some(line) } else { None })
            .collect()
    }

    pub fn into_text(self) -> String {
        self.into_lines().iter().map(|line| format!("{line}\n")).collect()
    }
}

impl Output for Transcript {
    fn screen(&self) -> Screen {
        self.screen
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        limits::BLOCK_LINES.check(self.items.len() + 1)?;
        self.items.push(Item::Line(line.clone()));
        Ok(())
    }

    fn picture(&mut self, svg: &dyn Fn() -> Result<String>) -> bool {
        let drawn = || self.items.iter().filter(|item| matches!(item, Item::Picture(_))).count();
        let has_room = self.takes_pictures && drawn() < limits::BLOCK_PICTURES.max;
        let picture = has_room.then(svg).and_then(Result::ok);
        picture.map(|svg| self.items.push(Item::Picture(svg))).is_some()
    }
}

impl Console for Transcript {
    /// Whoever runs a block gets its failure back, and reports it in their own way.
    fn complain(&mut self, _: &dyn Fn(Screen) -> Vec<Line>) {}
}
