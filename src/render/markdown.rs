//! What every formatter of Markdown shares.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::maths::Latex;

/// What GitHub renders beyond plain Markdown, apart from maths.
const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

/// An author's Markdown, made ready to be shown.
pub struct Prose(String);

impl Prose {
    pub fn new(markdown: &str) -> Prose {
        Prose(with_stray_dollars_escaped(&without_comments(markdown)))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.0, OPTIONS | Options::ENABLE_MATH)
    }
}

/// Opens an address that holds the image itself.
pub const EMBEDDED: &str = "data:";

/// What follows a link's words or an image's caption, where only text can be shown.
pub fn shown_address(address: &str) -> &str {
    if address.starts_with(EMBEDDED) { "an image" } else { address }
}

/// HTML is shown as it was typed, but for the data of any image in it.
pub fn without_base64(html: &str) -> String {
    let mut pieces = html.split(";base64,");
    let first = pieces.next().unwrap_or_default().to_string();
    let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    pieces.fold(first, |kept, piece| kept + ";base64,..." + piece.trim_start_matches(is_digit))
}

/// Opens a comment whose words a card shows in place of the next paragraph.
const ON_A_CARD: &str = "<!-- on a card:";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParagraphKind {
    Heading,
    Words,
    List,
    /// Code, a table, an image or displayed maths.
    Picture,
}

/// Each outermost part of the text, as Markdown.
pub fn paragraphs_on_cards(markdown: &str) -> Vec<(String, ParagraphKind)> {
    paragraphs_worded(markdown, |_, on_a_card| on_a_card)
}

/// The same for any medium. Where a card has other words, `choose` is given the paragraph and those.
pub fn paragraphs_worded(
    markdown: &str,
    choose: for<'a> fn(&'a str, &'a str) -> &'a str,
) -> Vec<(String, ParagraphKind)> {
    let (mut paragraphs, mut end) = (Vec::new(), 0);
    let mut replacement: Option<&str> = None;
    for (event, span) in Parser::new_ext(markdown, OPTIONS).into_offset_iter() {
        let (Event::Start(tag), true) = (event, span.start >= end) else { continue };
        end = span.end;
        // Indented code begins after its indentation.
        let text = &markdown[markdown[..span.start].rfind('\n').map_or(0, |at| at + 1)..end];
        let kind = match tag {
            Tag::Heading { .. } => ParagraphKind::Heading,
            Tag::List(_) => ParagraphKind::List,
            Tag::CodeBlock(_) | Tag::Table(_) => ParagraphKind::Picture,
            _ if text.starts_with("![") || text.starts_with("$$") => ParagraphKind::Picture,
            _ => ParagraphKind::Words,
        };
        let other_words = text.trim().strip_prefix(ON_A_CARD).and_then(|rest| rest.strip_suffix("-->"));
        let (text, kind) =
            match std::mem::replace(&mut replacement, other_words).map(|words| choose(text, words.trim())) {
                Some(words) if words != text => (words, ParagraphKind::Words),
                _ => (text, kind),
            };
        if !without_comments(text).trim().is_empty() {
            paragraphs.push((text.to_string(), kind));
        }
    }
    // No paragraph came after it.
    let last = replacement.map(|words| choose("", words.trim())).filter(|words| !words.is_empty());
    paragraphs.extend(last.map(|words| (words.to_string(), ParagraphKind::Words)));
    paragraphs
}

/// The parser would pair the dollars of `$5-$6`, or a price with a dollar in some code after it.
fn with_stray_dollars_escaped(markdown: &str) -> String {
    let (mut escaped, mut copied_to, mut formula_end) = (String::new(), 0, 0);
    let mut is_verbatim = false;
    for (event, span) in Parser::new_ext(markdown, OPTIONS).into_offset_iter() {
        match event {
            Event::Start(
                Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. },
            ) => is_verbatim = true,
            Event::End(TagEnd::CodeBlock | TagEnd::Link) => is_verbatim = false,
            Event::Text(_) if !is_verbatim => {
                for at in markdown[span.clone()].match_indices('$').map(|(at, _)| span.start + at) {
                    if at < formula_end.max(copied_to) || markdown[..at].ends_with('\\') {
                        continue;
                    }
                    if let Some(formula) = Latex::opening(&markdown[at..]) {
                        formula_end = at + formula.as_typed().len();
                    } else {
                        escaped.extend([&markdown[copied_to..at], "\\"]);
                        copied_to = at;
                    }
                }
            }
            _ => {}
        }
    }
    escaped + &markdown[copied_to..]
}

/// Comments are an author's notes, which GitHub hides too.
fn without_comments(markdown: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_dropped_except_in_code() {
        let text = "<!-- one\ntwo -->\n\na <!-- three --> b `<!-- kept -->`\n\n<div><!-- four --></div>\n\n<!-- open";
        assert_eq!(without_comments(text), "\n\na  b `<!-- kept -->`\n\n<div></div>\n\n");
    }
}
