//! Rewrites the HTML that notebooks mix into their Markdown, since a lesson shows HTML as it was typed.

use pulldown_cmark::{Event, Parser, Tag};

/// A lesson has nothing like these.
const UNSHOWN: [&str; 8] = ["table", "iframe", "video", "audio", "script", "style", "svg", "form"];
const LAYOUT: [&str; 10] =
    ["div", "p", "center", "ul", "ol", "figure", "figcaption", "section", "blockquote", "hr"];
const DECORATION: [&str; 7] = ["span", "font", "u", "small", "big", "mark", "ins"];

#[derive(Default)]
pub struct Rewritten {
    pub markdown: String,
    /// The name of an element that was left as it is.
    pub unshown: Option<String>,
    links: Vec<String>,
    /// In a block of HTML, indentation means nothing.
    is_in_block: bool,
    is_preformatted: bool,
}

impl Rewritten {
    pub fn of(text: &str) -> Rewritten {
        let (mut rewritten, mut from) = (Rewritten::default(), 0);
        for (event, span) in Parser::new(text).into_offset_iter() {
            if matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)) && span.start >= from {
                rewritten.markdown += &text[from..span.start];
                rewritten.is_in_block = matches!(event, Event::Start(_));
                from = span.end;
                rewritten.take_html(&text[span]);
            }
        }
        rewritten.markdown += &text[from..];
        rewritten
    }

    fn take_html(&mut self, mut html: &str) {
        while let Some(start) = html.find('<') {
            self.take_words(&html[..start]);
            let closer = if html[start..].starts_with("<!--") { "-->" } else { ">" };
            let (tag, rest) = html[start..].split_once(closer).unwrap_or((&html[start..], ""));
            let replacement = self.replacement(&tag[1..]);
            self.markdown += &replacement.unwrap_or_else(|| format!("{tag}{closer}"));
            html = rest;
        }
        self.take_words(html);
    }

    fn take_words(&mut self, words: &str) {
        for line in words.split_inclusive('\n') {
            let begins_line = self.markdown.is_empty() || self.markdown.ends_with('\n');
            let is_indented = begins_line && self.is_in_block && !self.is_preformatted;
            self.markdown += if is_indented { line.trim_start_matches([' ', '\t']) } else { line };
        }
    }

    /// `None` for a comment, and for what only looks like HTML, such as `<START>`.
    fn replacement(&mut self, tag: &str) -> Option<String> {
        let is_closing = tag.starts_with('/');
        let name = tag.trim_start_matches('/').split([' ', '\n', '/']).next()?.to_lowercase();
        let gap = if self.is_in_block { "\n\n" } else { " " };
        let text = match (name.as_str(), is_closing) {
            ("!--", _) if tag.contains("BEGIN QUESTION") || tag.contains("END QUESTION") => "",
            ("img", false) => {
                let caption = attribute(tag, "alt").unwrap_or_default().replace(['[', ']'], "");
                return Some(format!("![{caption}](<{}>)", attribute(tag, "src")?.replace('\n', "")));
            }
            ("a", false) => {
                self.links.push(attribute(tag, "href").unwrap_or_default());
                if self.links.last()?.is_empty() { "" } else { "[" }
            }
            ("a", true) => {
                let address = self.links.pop().filter(|address| !address.is_empty());
                return Some(address.map(|address| format!("](<{address}>)")).unwrap_or_default());
            }
            ("pre", _) => {
                self.is_preformatted = !is_closing;
                "\n```\n"
            }
            ("code", _) if self.is_preformatted => "",
            ("code" | "tt" | "kbd", _) => "`",
            ("b" | "strong", _) => "**",
            ("i" | "em", _) => "*",
            ("sup", false) => "^",
            ("sub", false) => "_",
            ("li", false) => "\n- ",
            ("li" | "sup" | "sub" | "img", true) => "",
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", false) => {
                return Some(format!("\n\n{} ", "#".repeat(name[1..].parse().ok()?)));
            }
            ("br" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => gap,
            (name, _) if LAYOUT.contains(&name) => gap,
            (name, _) if DECORATION.contains(&name) => "",
            _ => {
                self.unshown = self.unshown.take().or(UNSHOWN.contains(&name.as_str()).then_some(name));
                return None;
            }
        };
        Some(text.into())
    }
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let is_named = |&(at, _): &(usize, &str)| tag[..at].ends_with(char::is_whitespace);
    let mut values =
        tag.match_indices(name).filter(is_named).map(|(at, _)| tag[at + name.len()..].trim_start());
    let value = values.find_map(|rest| rest.strip_prefix('='))?.trim_start();
    let text = match value.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(&value[..1]).next(),
        None => value.split_whitespace().next(),
    };
    Some(html_escape::decode_html_entities(text?).into_owned())
}
