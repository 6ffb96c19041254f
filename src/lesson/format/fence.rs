//! Finds a lesson's fenced blocks, and tells from its label what each one is.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::base::text::near;
use crate::lesson::fields::{CODE_BLOCKS, sentence};

const KINDS: [&str; 3] = ["hanoi", "task", "output"];
pub const KEEP_GOING: &str = "keep-going";

pub struct Fence {
    pub label: String,
    pub body: String,
    pub bytes: Range<usize>,
    pub lines: Range<usize>,
    pub is_closed: bool,
}

pub enum FenceMarking<'a> {
    /// The kind of block, and its options.
    Live(&'static str, Vec<&'a str>),
    /// A slip of a letter or two in this kind.
    Misspelt(&'static str),
    /// Only prose, but it looks meant for this label. Another tool may own it, so it is no fault.
    NearMiss(&'static str),
    Prose,
}

impl Fence {
    pub fn marking(&self) -> FenceMarking<'_> {
        let mut words = self.label.split_whitespace();
        let first = words.next().unwrap_or_default();
        if let Some(kind) = KINDS.into_iter().find(|kind| kind.eq_ignore_ascii_case(first)) {
            return FenceMarking::Live(kind, words.collect());
        }
        // rustdoc and mdBook put a comma before an option.
        if let Some((kind, option)) = self.label.split_once(',')
            && kind.eq_ignore_ascii_case("hanoi")
            && option.trim() == KEEP_GOING
            && self.is_closed
        {
            return FenceMarking::Live("hanoi", vec![KEEP_GOING]);
        }
        match near(first, KINDS, 1).pop() {
            Some(meant) => FenceMarking::Misspelt(meant),
            None => resembled(&self.label.to_ascii_lowercase())
                .map_or(FenceMarking::Prose, FenceMarking::NearMiss),
        }
    }
}

fn resembled(label: &str) -> Option<&'static str> {
    // A setting such as `title="hanoi"`, or a file's name after the language, says nothing about the kind.
    let is_telling = |&(index, word): &(usize, &str)| {
        index == 0 || !word.trim_start_matches(['{', '.']).contains(['=', '.'])
    };
    let telling = label.split_whitespace().enumerate().filter(is_telling);
    let words: Vec<&str> = telling
        .flat_map(|(_, word)| word.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    if words.concat().contains("keepgoing") {
        return Some("hanoi keep-going");
    }
    let named = ["task", "hanoi"].into_iter().find(|kind| words.contains(kind));
    named.or_else(|| near(words.first()?, KINDS, 1).pop())
}

/// For a block of code that belongs to the task before it.
pub fn code_key(fence: &Fence) -> Option<&'static str> {
    CODE_BLOCKS.into_iter().find(|key| sentence(&fence.label).eq_ignore_ascii_case(key))
}

pub fn first_line_of(body: &str, text: &str) -> usize {
    1 + line_breaks(&text[..text.len() - body.len()])
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub fn fences(text: &str, first_line: usize) -> Vec<Fence> {
    let (mut found, mut open) = (Vec::new(), None);
    let (mut line, mut counted_to) = (first_line, 0);
    for (event, bytes) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), _) => {
                line += line_breaks(&text[counted_to..bytes.start]);
                counted_to = bytes.start;
                let lines = line..line + text[bytes.clone()].lines().count();
                open = Some(Fence {
                    label: label.to_string(),
                    body: String::new(),
                    bytes,
                    lines,
                    is_closed: false,
                });
            }
            (Event::Text(body), Some(fence)) => fence.body.push_str(&body),
            (Event::End(TagEnd::CodeBlock), Some(fence)) => {
                fence.is_closed = fence.lines.len() > fence.body.lines().count() + 1;
                found.extend(open.take());
            }
            _ => {}
        }
    }
    found
}
