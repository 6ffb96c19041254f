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

    pub fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.0, OPTIONS | Options::ENABLE_MATH)
    }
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
