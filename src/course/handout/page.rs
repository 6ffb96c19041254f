//! The page as it is being written.

use maud::{Markup, html};

use crate::base::{Result, limits};
use crate::lesson::{Lesson, LessonBlock};
use crate::render::Shown;
use crate::render::html::document::DocumentKind;
use crate::render::html::{Formatter, Text, as_text, prose};

pub const HANDOUT: DocumentKind =
    DocumentKind { generator: "hanoi handout", sheet: include_str!("style.css") };

pub struct Handout {
    title: String,
    parts: Vec<Markup>,
    bytes: usize,
}

impl Handout {
    /// A worksheet, which is the whole lesson.
    pub fn of_lesson(lesson: &Lesson, with_answers: bool) -> Result<Handout> {
        let has_tasks = lesson.has_tasks();
        let has_heading = matches!(lesson.blocks.first(), Some(LessonBlock::Prose(text)) if prose::opens_with_heading(text));
        let mut handout = Handout::titled(&lesson.title, with_answers && has_tasks);
        handout.add(html! {
            @if has_tasks { (header(with_answers)) }
            @if !has_heading { h1 { (Text(&lesson.title)) } }
        })?;
        Ok(handout)
    }

    pub fn titled(title: &str, with_answers: bool) -> Handout {
        let title = if with_answers { format!("{title} (answers)") } else { title.to_string() };
        Handout { title, parts: Vec::new(), bytes: 0 }
    }

    /// Begins one version of a test, on a page of its own. A test with only one has no `number`.
    pub fn begin_version(&mut self, title: &str, number: Option<usize>, with_answers: bool) -> Result<()> {
        self.add(html! {
            (header(with_answers))
            h1 { (Text(title)) @if let Some(number) = number { " " small { "Version " (number) } } }
        })
    }

    /// Fails once the page is too large.
    pub fn add(&mut self, part: Markup) -> Result<()> {
        self.bytes = limits::HANDOUT_BYTES.check(self.bytes + part.0.len())?;
        self.parts.push(part);
        Ok(())
    }

    pub fn finish(self) -> String {
        HANDOUT.page(&self.title, html! { @for part in self.parts { (part) } })
    }
}

fn header(with_answers: bool) -> Markup {
    html! {
        @if with_answers { header.answers { "With answers" } } @else { header { span { "Name" } span { "Date" } } }
    }
}

/// Blocks in a box of this class, unless there are none. Past the limit, pictures are shown as text.
pub fn boxed(class: &str, blocks: &[Shown]) -> Markup {
    let mut pictures = 0;
    let mut draw = |shown: &Shown| {
        let is_picture = shown.block.is_picture();
        pictures += usize::from(is_picture);
        let is_spare = is_picture && pictures > limits::BLOCK_PICTURES.max;
        if is_spare { as_text(shown) } else { Formatter::default().block(shown) }
    };
    html! { @if !blocks.is_empty() { div class=(class) { @for shown in blocks { (draw(shown)) } } } }
}
