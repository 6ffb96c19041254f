//! A cell of Markdown as the paragraphs of a lesson, and which of them put a question.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::blanks::is_placeholder;
use super::html::Rewritten;
use super::images::ImageStore;
use super::python::{has_word, words_of};
use super::solution_title::SolutionTitle;
use crate::base::text::excerpt;
use crate::formats::notebook::IpynbCell;
use crate::lesson::inert;
use crate::render::markdown::{EMBEDDED, shown_address};
use crate::syntax::code::unindented;

/// A longer question keeps its opening paragraphs in the prose above it.
const ASK_BYTES: usize = 700;
const ASK_BLOCKS: usize = 20;
const COMMANDS: [&str; 22] = [
    "write",
    "implement",
    "complete",
    "define",
    "create",
    "fill",
    "explain",
    "describe",
    "give",
    "name",
    "state",
    "prove",
    "show",
    "compute",
    "calculate",
    "find",
    "use",
    "print",
    "list",
    "answer",
    "try",
    "finish",
];

#[derive(Clone)]
pub struct ProseBlock {
    pub text: String,
    pub kind: ProseKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ProseKind {
    Heading,
    Words,
    /// Fenced code, a table or a list of one level.
    Material,
    /// What an `ask` cannot hold.
    Other,
}

/// With a sentence for each thing that a lesson cannot show.
pub fn blocks(text: &str, cell: &IpynbCell, images: &mut ImageStore) -> (Vec<ProseBlock>, Vec<String>) {
    let Rewritten { markdown, unshown, .. } = Rewritten::of(text);
    let advice = |name| format!("A lesson shows the <{name}> above as it was typed. Put it in Markdown.");
    let mut faults = Vec::from_iter(unshown.map(advice));
    let markdown = inert(&with_own_images(&markdown, cell, images, &mut faults));
    let (mut blocks, mut end) = (Vec::new(), 0);
    let mut add = |text: &str, kind| {
        blocks.extend(
            (!text.trim().is_empty())
                .then(|| ProseBlock { text: text.trim_matches('\n').trim_end().into(), kind }),
        );
    };
    for (event, span) in Parser::new_ext(&markdown, Options::ENABLE_TABLES).into_offset_iter() {
        let (Event::Start(tag), true) = (event, span.start >= end) else { continue };
        let start = markdown[..span.start].rfind('\n').map_or(0, |at| at + 1).max(end);
        // Rules, and the definitions of links.
        add(&markdown[end..start], ProseKind::Other);
        end = span.end;
        add(&markdown[start..end], kind_of(&tag, markdown[start..end].trim_end()));
    }
    add(&markdown[end..], ProseKind::Other);
    (blocks, faults)
}

fn kind_of(tag: &Tag, text: &str) -> ProseKind {
    let is_item = |line: &str| line.starts_with(|c: char| c.is_ascii_digit() || "-*".contains(c));
    let is_flat = || {
        ["- ", "* ", "1. "].iter().any(|start| text.trim_start().starts_with(start))
            && unindented(text).lines().all(is_item)
    };
    match tag {
        Tag::Heading { .. } => ProseKind::Heading,
        _ if text.contains("![") => ProseKind::Other,
        Tag::Paragraph if !text.contains("  \n") => ProseKind::Words,
        Tag::List(_) if is_flat() => ProseKind::Material,
        Tag::CodeBlock(_) | Tag::Table(_) if text.starts_with(['`', '~', '|']) => ProseKind::Material,
        _ => ProseKind::Other,
    }
}

fn with_own_images(
    markdown: &str,
    cell: &IpynbCell,
    images: &mut ImageStore,
    faults: &mut Vec<String>,
) -> String {
    let (mut text, mut from) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    // An image may have had its data in one.
    let definitions =
        events.reference_definitions().iter().filter(|(_, link)| link.dest.starts_with(EMBEDDED));
    let embedded: Vec<&str> = definitions.map(|(_, link)| &markdown[link.span.clone()]).collect();
    while let Some((event, span)) = events.next() {
        let (Event::Start(Tag::Image { dest_url, .. }), true) = (event, span.start >= from) else { continue };
        let inside = events.by_ref().take_while(|(event, _)| *event != Event::End(TagEnd::Image));
        let words = |(event, _)| {
            if let Event::Text(words) | Event::Code(words) = event {
                Some(words.replace(['[', ']'], ""))
            } else {
                None
            }
        };
        let caption =
            Some(inside.filter_map(words).collect::<String>()).filter(|caption| !caption.is_empty());
        let shown = excerpt(caption.as_deref().unwrap_or(shown_address(&dest_url))).into_owned();
        let caption = caption.unwrap_or_else(|| "A picture".into());
        text += &markdown[from..span.start];
        from = span.end;
        match images.copy(&dest_url, cell) {
            Ok(name) => text += &format!("![{caption}]({name})"),
            Err(_) if dest_url.contains("colab-badge") => text += "Open in Colab",
            Err(_) if dest_url.starts_with("http") => {
                text += &format!("![{caption}](<{dest_url}>)");
                faults.push(format!("The image \"{shown}\" is on the web, so students get only its address. Save it beside the lesson and name that file, or take it out."));
            }
            Err(error) => {
                text += &format!("![{caption}](<{}>)", shown_address(&dest_url));
                faults.push(format!(
                    "The image \"{shown}\" was not copied. {} Put it beside the lesson, and name it above.",
                    error.unplaced()
                ));
            }
        }
    }
    embedded.into_iter().fold(text + &markdown[from..], |text, definition| text.replace(definition, ""))
}

impl ProseBlock {
    /// The "2.1" of "### 2.1 Leaves", "**2.1**" or "Question 2.1:".
    pub fn label(&self) -> Option<String> {
        let is_marked =
            self.kind == ProseKind::Heading || self.text.starts_with("**") || self.is_named_question();
        let words = words_of(self.text.lines().next().filter(|_| is_marked)?);
        let is_number = |word: &&String| word.starts_with(char::is_numeric);
        let skipped =
            usize::from(self.is_named_question() || has_word(&words[..1.min(words.len())], &["part"]));
        let numbers: Vec<&str> =
            words.iter().skip(skipped).take_while(is_number).map(String::as_str).collect();
        (!numbers.is_empty()).then(|| numbers.join("-"))
    }

    pub fn begins_with(&self, any: &[&str]) -> bool {
        words_of(&excerpt(&self.text)).first().is_some_and(|first| any.contains(&first.as_str()))
    }

    pub fn is_named_question(&self) -> bool {
        self.begins_with(&["question", "exercise", "problem", "q"])
    }

    pub fn asks(&self) -> bool {
        self.asks_outright() || (self.kind == ProseKind::Words && self.is_named_question())
    }

    /// With a question mark, or a command such as "Prove".
    pub fn asks_outright(&self) -> bool {
        let is_command =
            |sentence: &str| has_word(&words_of(sentence).into_iter().take(2).collect::<Vec<_>>(), &COMMANDS);
        self.kind == ProseKind::Words
            && (self.text.contains('?') || self.text.split(['.', ':', '\n']).any(is_command))
    }

    pub fn heading_level(&self) -> Option<usize> {
        let marks = self.text.trim_start().chars().take_while(|&mark| mark == '#').count();
        // One with no `#` is underlined.
        let underlined = if self.text.ends_with('=') { 1 } else { 2 };
        (self.kind == ProseKind::Heading).then_some(if marks > 0 { marks } else { underlined })
    }

    /// A heading, or the words in bold or before a colon with which a paragraph opens, and what follows that.
    fn title(&self) -> Option<(&str, &str)> {
        let bold = self.text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let runs_on = |title: &str, rest: &str| {
            title.ends_with(char::is_alphabetic) && rest.trim_start().starts_with(char::is_lowercase)
        };
        let bold = bold.filter(|(title, rest)| !runs_on(title, rest));
        let before_colon =
            self.text.split_once(':').filter(|(title, _)| !title.replace('*', "").starts_with("Answer the"));
        let shortest = [bold, before_colon].into_iter().flatten().min_by_key(|(title, _)| title.len());
        shortest.or((self.kind == ProseKind::Heading).then_some((&self.text, "")))
    }

    pub fn solution_title(&self) -> Option<SolutionTitle> {
        SolutionTitle::of(self.title()?.0)
    }

    pub fn is_only_a_title(&self) -> bool {
        self.solution_title().is_some()
            && self.title().is_some_and(|(_, after)| !after.contains(char::is_alphanumeric))
    }

    /// Such as "*Your answer here*", or "**Answer:**" at the end of its cell.
    pub fn is_room_for_answer(&self, is_last: bool) -> bool {
        let is_invitation = self.begins_with(&["your", "type", "write", "put", "enter", "answer", "double"])
            && !self.text.contains('`');
        self.kind == ProseKind::Words
            && ((is_invitation && is_placeholder(&self.text))
                || (is_last && self.begins_with(&["answer"]) && self.is_only_a_title()))
    }

    /// What follows "Hint:".
    fn hint(&self) -> Option<String> {
        let (title, hint) = self.text.split_once(':').filter(|_| self.kind == ProseKind::Words)?;
        let is_wrapped =
            title.starts_with(['*', '_']) && !title.ends_with(['*', '_']) && !hint.starts_with(['*', '_']);
        let hint = hint.trim_start_matches(['*', '_']).trim().replace('\n', " ");
        let hint = if is_wrapped { hint.trim_end_matches('.').trim_end_matches(['*', '_']) } else { &hint };
        (words_of(title) == ["hint"] && !hint.is_empty() && !hint.contains("](")).then(|| hint.into())
    }
}

#[derive(Default)]
pub struct Asking {
    /// Paragraphs of Markdown.
    pub ask: Vec<String>,
    pub hints: Vec<String>,
}

impl Asking {
    /// Takes the question off the end of the prose that leads to it.
    pub fn taken_from(prose: &mut Vec<ProseBlock>) -> Asking {
        let mut hints = Vec::new();
        let fits = |block: &ProseBlock| matches!(block.kind, ProseKind::Words | ProseKind::Material);
        let mut start = prose.iter().rposition(|block| !fits(block)).map_or(0, |last| last + 1);
        start = start.max(prose.len().saturating_sub(ASK_BLOCKS));
        start = start.max(prose.iter().rposition(|block| block.label().is_some()).unwrap_or(0));
        while prose[start..].iter().map(|block| block.text.len()).sum::<usize>() > ASK_BYTES
            && let Some(later) =
                prose[start + 1..].iter().position(|block| block.asks() && block.hint().is_none())
        {
            start += later + 1;
        }
        // Code is what the next words are about.
        while start > 0
            && start < prose.len()
            && prose[start - 1].kind == ProseKind::Material
            && prose[start].text.contains('?')
        {
            start -= 1;
        }
        let mut ask = Vec::new();
        for block in prose.split_off(start) {
            match block.hint() {
                Some(hint) => hints.push(hint),
                None => ask.push(block.text),
            }
        }
        Asking { ask, hints }
    }
}
