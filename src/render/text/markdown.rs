//! A lesson's prose as lines of text.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::sheet::Sheet;
use crate::base::markup::{Line, Role};
use crate::render::markdown::{Prose, shown_address, without_base64};
use crate::render::maths::Latex;

/// Deeper quotes and lists are not indented any further.
const DEEPEST_MARGIN: usize = 8;

impl Sheet {
    pub fn markdown(&mut self, text: &str) {
        let mut writer = MarkdownWriter::default();
        for event in Prose::new(text).events() {
            writer.take(event, self);
        }
        writer.flush(self);
    }
}

#[derive(Default)]
struct MarkdownWriter {
    line: Line,
    roles: Vec<Role>,
    /// What each enclosing quote or list item puts before the next line.
    margins: Vec<String>,
    /// The next number of each enclosing list, if it is numbered.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    rows: Vec<Vec<Line>>,
    is_verbatim: bool,
    needs_gap: bool,
}

impl MarkdownWriter {
    fn take(&mut self, event: Event, sheet: &mut Sheet) {
        let role = self.roles.last().copied().unwrap_or(Role::Plain);
        match event {
            Event::Start(tag) => self.open(tag, sheet),
            Event::End(tag) => self.close(tag, sheet),
            Event::Html(html) | Event::InlineHtml(html) => {
                self.take(Event::Text(without_base64(&html).into()), sheet)
            }
            Event::Text(text) if self.is_verbatim => {
                for line in text.lines() {
                    let indented = format!("    {}", line.replace('\t', "    "));
                    let margin = self.margin(sheet);
                    sheet.line(margin.with(Role::Plain, indented).trimmed());
                }
            }
            Event::Text(text) => self.line.push(role, &text.replace(['\t', '\n'], " ")),
            Event::Code(text) => self.line = std::mem::take(&mut self.line).then(sheet.screen.code(&text)),
            Event::InlineMath(latex) => self.line.push(role, &Latex::inline(&latex).to_text()),
            // A cell has room for one line only.
            Event::DisplayMath(latex) if !self.rows.is_empty() => {
                self.line.push(role, &Latex::inline(&latex).to_text())
            }
            Event::DisplayMath(latex) => self.display(Latex { latex: &latex, is_display: true }, sheet),
            Event::SoftBreak => self.line.push(role, " "),
            Event::HardBreak => self.flush(sheet),
            Event::TaskListMarker(is_ticked) => self.line.push(role, if is_ticked { "[x] " } else { "[ ] " }),
            Event::Rule => {
                self.line.push(Role::Faint, "----------");
                self.end_block(sheet);
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag, sheet: &mut Sheet) {
        match tag {
            Tag::Heading { .. } => self.roles.push(Role::Heading),
            Tag::Strong | Tag::Emphasis => self.roles.push(Role::Strong),
            Tag::Strikethrough => self.roles.push(Role::Faint),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(shown_address(&dest_url).into())
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                self.flush(sheet);
                self.is_verbatim = true;
            }
            Tag::BlockQuote(_) => self.margins.push("| ".into()),
            Tag::List(first) => {
                self.flush(sheet);
                self.lists.push(first);
            }
            Tag::Item => {
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.margins.push(format!("{number}. "));
                    *number += 1;
                } else {
                    self.margins.push("- ".into());
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, sheet: &mut Sheet) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough => _ = self.roles.pop(),
            TagEnd::Link | TagEnd::Image => {
                if let Some(address) =
                    self.links.pop().filter(|address| !self.line.to_string().ends_with(address))
                {
                    self.line.push(Role::Faint, &format!(" ({address})"));
                }
            }
            TagEnd::Heading(_) => {
                self.roles.pop();
                self.end_block(sheet);
            }
            TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock => self.end_block(sheet),
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush(sheet);
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.needs_gap |= self.lists.is_empty();
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.line));
                }
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                if let Some((first, others)) = rows.split_first() {
                    let headings: Vec<String> = first.iter().map(Line::to_string).collect();
                    self.margin(sheet);
                    sheet.table(&headings, others);
                }
                self.end_block(sheet);
            }
            _ => {}
        }
    }

    fn display(&mut self, formula: Latex, sheet: &mut Sheet) {
        self.flush(sheet);
        for row in formula.to_text().lines() {
            let margin = self.margin(sheet);
            sheet.hang(margin.with(Role::Plain, "    "), &Line::plain(row));
        }
    }

    /// Begins a line: any gap that is owed, then the margins, whose bullets are used up by it.
    fn margin(&mut self, sheet: &mut Sheet) -> Line {
        if std::mem::take(&mut self.needs_gap) {
            sheet.line(Line::default());
        }
        let shown = self.margins.iter().take(DEEPEST_MARGIN).map(String::as_str).collect::<String>();
        for bullet in self.margins.iter_mut().take(DEEPEST_MARGIN).filter(|margin| !margin.starts_with('|')) {
            *bullet = " ".repeat(bullet.len());
        }
        Line::of(Role::Faint, shown)
    }

    fn flush(&mut self, sheet: &mut Sheet) {
        // Text that follows a displayed formula begins with a space.
        self.line = std::mem::take(&mut self.line).unindented();
        if !self.line.is_empty() {
            let indent: usize = self.margins.iter().take(DEEPEST_MARGIN).map(String::len).sum();
            for line in
                std::mem::take(&mut self.line).wrapped(sheet.screen.prose_width().saturating_sub(indent))
            {
                let margin = self.margin(sheet);
                sheet.line(margin.then(line));
            }
        }
    }

    fn end_block(&mut self, sheet: &mut Sheet) {
        self.flush(sheet);
        (self.is_verbatim, self.needs_gap) = (false, true);
    }
}
