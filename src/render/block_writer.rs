//! What views write on. Blocks go out as they are made, so a billion of them need no memory.

use super::block::{Block, InText, Shown, Table};
use super::figure::{Board, Figure};
use super::maths;
use super::output::{Audience, Complaint, Output};
use super::stage::PaneKind;
use super::style::Style;
use super::summary::Notice;
use super::text::Screen;
use crate::base::markup::{Line, Role};
use crate::base::{Cancel, Error, Result};

/// The part of a reply that people read.
pub trait View {
    fn show(&self, writer: &mut BlockWriter);

    /// The pane of the stage that it brings into view.
    fn pane(&self) -> Option<PaneKind> {
        None
    }

    /// Whether it is long enough to be read a screenful at a time.
    fn is_long_read(&self) -> bool {
        false
    }

    /// Whether it is the open trace at one of its events.
    fn is_frame(&self) -> bool {
        false
    }
}

/// After its first failure a page ignores what it is given, so views need not check each block.
pub struct BlockWriter<'a> {
    pub audience: Audience,
    pub style: Style,
    output: &'a mut dyn Output,
    cancel: &'a Cancel,
    failure: Option<Error>,
}

impl<'a> BlockWriter<'a> {
    pub fn fill(
        output: &'a mut dyn Output,
        style: Style,
        cancel: &'a Cancel,
        write: impl FnOnce(&mut BlockWriter),
    ) -> Result<()> {
        let mut writer = BlockWriter { audience: output.audience(), style, output, cancel, failure: None };
        write(&mut writer);
        writer.failure.map_or(Ok(()), Err)
    }

    /// Long loops stop when this turns false.
    pub fn is_open(&self) -> bool {
        self.failure.is_none() && !self.output.is_full()
    }

    pub fn add(&mut self, block: Block) {
        if self.is_open() {
            let shown = Shown { block, style: self.style };
            self.failure = self.cancel.check().and_then(|()| self.output.show(shown)).err();
        }
    }

    /// What `write` would have added.
    pub fn collect(&self, write: impl FnOnce(&mut BlockWriter)) -> Vec<Shown> {
        blocks_of(self.audience, self.style, write)
    }

    pub fn gap(&mut self) {
        self.add(Block::Gap);
    }

    pub fn paragraph(&mut self, line: Line) {
        self.add(Block::Paragraph(line));
    }

    /// A paragraph in which backticks mark what to type.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.tell(Role::Plain, text);
    }

    pub fn tell(&mut self, role: Role, text: impl AsRef<str>) {
        self.paragraph(Line::prose(role, text));
    }

    /// A paragraph that opens with a word in its own role, such as "Right." The rest may be an author's, with maths.
    pub fn lead(&mut self, role: Role, opening: &str, text: impl AsRef<str>) {
        self.paragraph(Line::led(role, opening, maths::sentence(text.as_ref())));
    }

    /// The advice is faint, and a card leaves out what it says of typing.
    pub fn say_with_advice(&mut self, text: impl AsRef<str>, advice: impl AsRef<str>) {
        self.paragraph(
            maths::sentence(text.as_ref()).with(Role::Plain, " ").then(Line::prose(Role::Faint, advice)),
        );
    }

    pub fn verdict(&mut self, role: Role, heading: &'static str, reasons: impl AsRef<str>) {
        self.add(Block::Verdict { role, heading, reasons: maths::sentence(reasons.as_ref()) });
    }

    /// What was assumed.
    pub fn notes(&mut self, notes: &[String]) {
        for note in notes {
            self.tell(Role::Faint, note);
        }
    }

    pub fn item(&mut self, label: Line, body: Line) {
        self.add(Block::Item { label, body });
    }

    pub fn row(&mut self, line: Line) {
        self.add(Block::Row(line));
    }

    /// `headings` may be empty.
    pub fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<Line>>) {
        let headings = headings.iter().map(|heading| heading.to_string()).collect();
        self.add(Block::Table(Table { headings, rows: rows.into_iter().collect() }));
    }

    pub fn markdown(&mut self, text: &str) {
        self.add(Block::Markdown(text.to_string()));
    }

    pub fn figure(&mut self, figure: impl Into<Figure>) {
        self.figure_as(figure, InText::Whole);
    }

    pub fn figure_as(&mut self, figure: impl Into<Figure>, in_text: InText) {
        self.add(Block::Figure(Box::new(figure.into()), in_text));
    }

    /// Adds what a pane of the stage shows too.
    pub fn on_stage(&mut self, write: impl FnOnce(&mut BlockWriter)) {
        self.add(Block::OnStage(self.collect(write)));
    }

    pub fn narrate(&mut self, write: impl FnOnce(&mut BlockWriter)) {
        self.add(Block::Narration(self.collect(write)));
    }

    pub fn board(&mut self, board: &Board) {
        self.add(Block::Board(board.clone()));
    }
}

/// For what is known to be short.
pub fn blocks_of(audience: Audience, style: Style, write: impl FnOnce(&mut BlockWriter)) -> Vec<Shown> {
    let mut collected = Collected(audience, Vec::new());
    let cancel = Cancel::default();
    write(&mut BlockWriter { audience, style, output: &mut collected, cancel: &cancel, failure: None });
    collected.1
}

struct Collected(Audience, Vec<Shown>);

impl Output for Collected {
    fn audience(&self) -> Audience {
        self.0
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.1.push(block);
        Ok(())
    }

    /// A page only shows blocks.
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn complain(&mut self, _: Complaint) {}
}

/// Whether it fits a small terminal, between the command and the next prompt. A file has room for anything.
pub fn fits(writer: &BlockWriter, write: impl FnOnce(&mut BlockWriter)) -> bool {
    let rows = || writer.collect(write).iter().map(|block| block.to_text().lines().count()).sum::<usize>();
    !writer.audience.is_person() || rows() + 2 <= Screen::PLAIN.height
}

impl View for Notice {
    fn show(&self, writer: &mut BlockWriter) {
        if !self.text.is_empty() {
            // It may repeat an author's hints.
            writer.paragraph(maths::sentence(&self.text));
        }
    }
}
