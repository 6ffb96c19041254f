//! The page as it is being written. Blocks are pictures where they can be, and otherwise the shell's own text.

use crate::base::markup::{Line, Piece, Role};
use crate::base::{Result, limits};
use crate::lesson::{self, Lesson};
use crate::render::escape::escaped;
use crate::render::html::Image;
use crate::render::html::prose::{self, Medium};
use crate::render::text::{self, Screen};
use crate::render::{Block, Shown, svg};

/// How every handout begins.
const OPENING: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="generator" content="hanoi handout"/>
"#;
/// The policy makes the browser refuse scripts and requests, as a second guard.
const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
"#;
const STYLE: &str = include_str!("style.css");

/// Whether a file holds a handout.
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

pub struct Handout {
    html: String,
    /// Lines of output, gathered so that they share one `pre`.
    lines: Vec<String>,
}

impl Handout {
    /// A worksheet, which is the whole lesson.
    pub fn new(lesson: &Lesson, with_answers: bool) -> Handout {
        let has_tasks = lesson.tasks().next().is_some();
        let mut handout = Handout::titled(&lesson.title, with_answers && has_tasks);
        if has_tasks {
            handout.header(with_answers);
        }
        if !matches!(lesson.blocks.first(), Some(lesson::LessonBlock::Prose(text)) if prose::opens_with_heading(text))
        {
            handout.push(&format!("<h1>{}</h1>", escaped(&lesson.title)));
        }
        handout
    }

    pub fn titled(title: &str, with_answers: bool) -> Handout {
        let (title, suffix) = (escaped(title), if with_answers { " (answers)" } else { "" });
        let html = format!(
            "{OPENING}{HEAD}<title>{title}{suffix}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n"
        );
        Handout { html, lines: Vec::new() }
    }

    fn header(&mut self, with_answers: bool) {
        self.push(match with_answers {
            true => r#"<header class="answers">With answers</header>"#,
            false => "<header><span>Name</span><span>Date</span></header>",
        });
    }

    /// Begins one version of a test, on a page of its own. A test with only one has no `number`.
    pub fn begin_version(&mut self, title: &str, number: Option<usize>, with_answers: bool) {
        self.header(with_answers);
        let number = number.map(|number| format!(" <small>Version {number}</small>")).unwrap_or_default();
        self.push(&format!("<h1>{}{number}</h1>", escaped(title)));
    }

    /// In bytes, so far.
    pub fn size(&self) -> usize {
        self.html.len()
    }

    /// `find_image` gives the image at an address, if it can be included.
    pub fn prose(&mut self, markdown: &str, find_image: &mut dyn FnMut(&str) -> Option<Image>) -> Result<()> {
        self.push(&prose::to_html(markdown, Medium::Paper, find_image)?);
        Ok(())
    }

    /// What a `hanoi` block printed.
    pub fn demo(&mut self, blocks: &[Shown]) {
        self.enclose("demo", |handout| handout.blocks(blocks));
    }

    pub fn blocks(&mut self, blocks: &[Shown]) {
        let mut pictures_left = limits::BLOCK_PICTURES.max;
        for shown in blocks {
            let picture = if pictures_left > 0 { svg::of_block(shown) } else { None };
            if let Some(picture) = picture {
                self.push(&format!("<figure>{picture}</figure>"));
                pictures_left -= 1;
                // A picture cannot take the place of the lists, because it does not show the order that breaks ties.
                if !matches!(shown.block, Block::Neighbours(_)) {
                    continue;
                }
            }
            for line in text::lines(shown, Screen::PLAIN) {
                self.line(&line);
            }
        }
    }

    fn line(&mut self, line: &Line) {
        let piece = |Piece { role, text }: &Piece| match class(*role) {
            Some(class) => format!(r#"<span class="{class}">{}</span>"#, escaped(text)),
            None => escaped(text),
        };
        self.lines.push(line.pieces().iter().map(piece).collect());
    }

    /// Puts whatever `write` adds in a box of this class. A box that would be empty is left out.
    pub fn enclose(&mut self, class: &str, write: impl FnOnce(&mut Handout)) {
        self.end_lines();
        let before = self.html.len();
        self.push(&format!(r#"<div class="{class}">"#));
        let opened = self.html.len();
        write(self);
        self.end_lines();
        if self.html.len() == opened { self.html.truncate(before) } else { self.push("</div>") }
    }

    pub fn finish(mut self) -> String {
        self.push("</main>\n</body>\n</html>");
        self.html
    }

    pub fn push(&mut self, html: &str) {
        self.end_lines();
        self.html.extend([html, "\n"]);
    }

    fn end_lines(&mut self) {
        let text = std::mem::take(&mut self.lines).join("\n");
        if !text.trim().is_empty() {
            self.html.extend(["<pre>", text.trim_matches('\n'), "</pre>\n"]);
        }
    }
}

fn class(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Plain | Role::Maths | Role::Disk(_) => return None,
        Role::Heading | Role::Strong | Role::Number => "strong",
        Role::Faint => "faint",
        Role::Command | Role::Code => "command",
        Role::Name => "name",
        Role::Good => "good",
        Role::Bad | Role::Warning => "bad",
        Role::Current => "current",
        Role::Hypothesis => "hypothesis",
    })
}
