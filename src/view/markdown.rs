//! What every formatter of Markdown shares.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// What GitHub renders beyond plain Markdown.
pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

/// Comments are an author's notes, which GitHub hides too.
pub fn without_comments(markdown: &str) -> String {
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
