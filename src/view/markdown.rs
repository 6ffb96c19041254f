//! A lesson's prose as lines of text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Page;
use crate::base::markup::{Line, Role};

/// What GitHub renders beyond plain Markdown, as far as a terminal can follow.
pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

/// Deeper quotes and lists are not indented any further.
const DEEPEST_MARGIN: usize = 8;

impl Page<'_> {
    pub fn markdown(&mut self, text: &str) {
        let mut writer = Writer::default();
        for event in Parser::new_ext(&without_comments(text), OPTIONS) {
            writer.take(event, self);
        }
        writer.flush(self);
    }
}

/// Comments are an author's notes, which GitHub hides too.
pub(super) fn without_comments(markdown: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (event, span) in Parser::new_ext(markdown, OPTIONS).into_offset_iter() {
        if !matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)) {
            continue;
        }
        let mut at = span.start.max(from);
        while let Some(start) = markdown.get(at..span.end).and_then(|rest| rest.find("<!--")) {
            let start = at + start;
            kept.push_str(&markdown[from..start]);
            at = markdown[start..span.end].find("-->").map_or(span.end, |end| start + end + "-->".len());
            from = at;
        }
    }
    kept + &markdown[from..]
}

#[derive(Default)]
struct Writer {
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

impl Writer {
    fn take(&mut self, event: Event, page: &mut Page) {
        let role = self.roles.last().copied().unwrap_or(Role::Plain);
        match event {
            Event::Start(tag) => self.open(tag, page),
            Event::End(tag) => self.close(tag, page),
            Event::Text(text) | Event::Html(text) if self.is_verbatim => {
                for line in text.lines() {
                    let margin = self.margin(page);
                    page.line(
                        margin
                            .with(Role::Plain, "    ")
                            .with(Role::Plain, line.replace('\t', "    "))
                            .trimmed(),
                    );
                }
            }
            Event::Text(text) | Event::InlineHtml(text) => {
                self.line.push(role, &text.replace(['\t', '\n'], " "))
            }
            Event::Code(text) => self.line = std::mem::take(&mut self.line).then(page.screen.command(&text)),
            Event::SoftBreak => self.line.push(role, " "),
            Event::HardBreak => self.flush(page),
            Event::TaskListMarker(is_ticked) => self.line.push(role, if is_ticked { "[x] " } else { "[ ] " }),
            Event::Rule => {
                self.line.push(Role::Faint, "----------");
                self.end_block(page);
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag, page: &mut Page) {
        match tag {
            Tag::Heading { .. } => self.roles.push(Role::Heading),
            Tag::Strong | Tag::Emphasis => self.roles.push(Role::Strong),
            Tag::Strikethrough => self.roles.push(Role::Faint),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self.links.push(dest_url.to_string()),
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                self.flush(page);
                self.is_verbatim = true;
            }
            Tag::BlockQuote(_) => self.margins.push("| ".into()),
            Tag::List(first) => {
                self.flush(page);
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.margins.push(number.map_or("- ".into(), |number| format!("{number}. ")));
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, page: &mut Page) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough => _ = self.roles.pop(),
            TagEnd::Link | TagEnd::Image => {
                let address = self.links.pop().filter(|address| !self.line.to_string().ends_with(address));
                address.into_iter().for_each(|address| self.line.push(Role::Faint, &format!(" ({address})")));
            }
            TagEnd::Heading(_) => {
                self.roles.pop();
                self.end_block(page);
            }
            TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock => self.end_block(page),
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush(page);
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.needs_gap |= self.lists.is_empty();
            }
            TagEnd::TableCell => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut self.line)))
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                if let Some((first, others)) = rows.split_first() {
                    let headings: Vec<String> = first.iter().map(Line::to_string).collect();
                    self.margin(page);
                    page.table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), others);
                }
                self.end_block(page);
            }
            _ => {}
        }
    }

    /// Begins a line: any gap that is owed, then the margins, whose bullets are used up by it.
    fn margin(&mut self, page: &mut Page) -> Line {
        if std::mem::take(&mut self.needs_gap) {
            page.blank();
        }
        let shown = self.margins.iter().take(DEEPEST_MARGIN).map(String::as_str).collect::<String>();
        let bullets = self.margins.iter_mut().take(DEEPEST_MARGIN).filter(|margin| !margin.starts_with('|'));
        bullets.for_each(|margin| *margin = " ".repeat(margin.len()));
        Line::of(Role::Faint, shown)
    }

    fn flush(&mut self, page: &mut Page) {
        if !self.line.is_empty() {
            let indent: usize = self.margins.iter().take(DEEPEST_MARGIN).map(String::len).sum();
            for line in
                std::mem::take(&mut self.line).wrapped(page.screen.prose_width().saturating_sub(indent))
            {
                let margin = self.margin(page);
                page.line(margin.then(line));
            }
        }
    }

    fn end_block(&mut self, page: &mut Page) {
        self.flush(page);
        (self.is_verbatim, self.needs_gap) = (false, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_dropped_except_in_code() {
        let text = "<!-- one\ntwo -->\n\na <!-- three --> b `<!-- kept -->`\n\n<div><!-- four --></div>\n\n<!-- open";
        assert_eq!(without_comments(text), "\n\na  b `<!-- kept -->`\n\n<div></div>\n\n");
    }
}
