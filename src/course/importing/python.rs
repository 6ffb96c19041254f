//! Small readings of a notebook's Python, which may have blanks in it and so is never parsed whole.

use std::collections::BTreeSet;

use nom::Offset;

use crate::lesson::function::stated_value;
use crate::syntax::code::unindented;
use crate::syntax::parts::Part;
use crate::syntax::python::{
    PyToken, TokenKind, Tokenizer, arguments, assignment, bracketed, heading_colon, is_keyword, is_name,
    tokens, whole_lines,
};

pub struct WrittenCall<'a> {
    /// Without the module or object before it.
    pub name: &'a str,
    pub is_plain: bool,
    pub positional: Vec<&'a str>,
    pub named: Vec<(&'a str, &'a str)>,
}

impl<'a> WrittenCall<'a> {
    /// `None` unless the whole text is one call.
    pub fn of(text: &'a str) -> Option<WrittenCall<'a>> {
        let callee = &text[..text.find('(')?];
        let is_word = |word: &str| is_name(word) && !is_keyword(word) && tokens(word).count() == 1;
        let (inside, rest) = bracketed(&text[callee.len()..])?;
        if !rest.trim().is_empty() || !callee.trim_end().split('.').all(is_word) {
            return None;
        }
        let all = arguments(inside);
        Some(WrittenCall {
            name: callee.trim_end().rsplit('.').next()?,
            is_plain: !callee.contains('.'),
            named: all.iter().filter_map(|argument| named_argument(argument)).collect(),
            positional: all.into_iter().filter(|argument| named_argument(argument).is_none()).collect(),
        })
    }

    pub fn argument(&self, names: &[&str]) -> Option<&'a str> {
        self.named.iter().find(|(name, _)| names.contains(name)).map(|&(_, value)| value)
    }
}

fn named_argument(argument: &str) -> Option<(&str, &str)> {
    assignment(argument).filter(|_| tokens(argument).nth(1) == Some("="))
}

/// A part's code on one line, with no comments. `None` for a block, or if a string in it takes several lines.
pub fn on_one_line(code: &str) -> Option<String> {
    let (mut line, mut end, mut has_ended) = (String::new(), 0, false);
    for token in Tokenizer::new(code).without_comments() {
        if token.kind == TokenKind::LineEnd {
            has_ended |= token.depth == 0 && !line.is_empty();
            continue;
        }
        if has_ended || token.text.contains('\n') {
            return None;
        }
        let is_tight =
            line.is_empty() || line.ends_with(['(', '[', '{']) || token.kind == TokenKind::ClosingBracket;
        line.extend([if token.start > end && !is_tight { " " } else { "" }, token.text]);
        end = token.span().end;
    }
    Some(line)
}

/// The pieces between each `divider` that is outside all brackets.
pub fn divided<'a>(text: &'a str, divider: &str) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for token in Tokenizer::new(text).filter(|token| token.depth == 0 && token.text == divider) {
        pieces.push(text[start..token.start].trim());
        start = token.span().end;
    }
    pieces.push(text[start..].trim());
    pieces
}

pub fn is_literal(text: &str) -> bool {
    stated_value(text).is_some()
}

/// The name that a statement sets, and its value on one line.
pub fn assigned(part: Part<'_>) -> Option<(&str, String)> {
    let line = on_one_line(part.text)?;
    let (name, value) = assignment(&line)?;
    Some((part.names_bound().into_iter().find(|&bound| bound == name)?, value.into()))
}

/// Each place where code names a variable or a function, and not a field or an argument.
pub fn variables(code: &str) -> Vec<PyToken<'_>> {
    let all: Vec<PyToken> = Tokenizer::new(code).without_comments().collect();
    let text_at = |index: usize| all.get(index).map_or("", |token| token.text);
    let is_variable = |&(index, token): &(usize, &PyToken)| {
        let is_argument = token.depth > 0 && text_at(index + 1) == "=";
        token.kind == TokenKind::Name
            && !is_keyword(token.text)
            && !is_argument
            && text_at(index.wrapping_sub(1)) != "."
    };
    all.iter().enumerate().filter(is_variable).map(|(_, token)| *token).collect()
}

/// The names whose values a part takes from outside itself.
pub fn free_names(part: Part<'_>) -> Vec<&str> {
    if part.is_import() {
        return Vec::new();
    }
    let words: Vec<&str> = tokens(part.text).collect();
    let mut own: BTreeSet<&str> = BTreeSet::new();
    for (index, &word) in words.iter().enumerate() {
        let ends: &[&str] = match word {
            "for" => &["in"],
            "lambda" | "def" | "class" => &[":"],
            "as" | "import" => &[":", "\n"],
            _ => continue,
        };
        own.extend(words[index + 1..].iter().take(50).take_while(|word| !ends.contains(word)));
    }
    if let Some(function) = WrittenFunction::of(part) {
        own.extend(function.parameters());
    }
    if part.definition().is_some() && !words.contains(&"global") {
        let sides = whole_lines(part.text).into_iter().map(|line| divided(line, "="));
        let targets = sides.filter(|sides| sides.len() > 1 && !sides[0].contains(['[', '.', '(']));
        own.extend(targets.flat_map(|sides| tokens(sides[0]).collect::<Vec<_>>()));
    }
    variables(part.text).into_iter().map(|token| token.text).filter(|name| !own.contains(name)).collect()
}

/// A function, cut in three. Together the pieces are all its text.
pub struct WrittenFunction<'a> {
    pub name: &'a str,
    /// To the colon, with any comments and decorators above.
    pub heading: &'a str,
    pub docstring: &'a str,
    pub body: &'a str,
}

impl<'a> WrittenFunction<'a> {
    pub fn of(part: Part<'a>) -> Option<WrittenFunction<'a>> {
        let name = part.function()?;
        let start = Tokenizer::new(part.text).find(|token| token.text == "def")?.start;
        let colon = part.text.offset(heading_colon(&part.text[start..])?);
        let (heading, rest) = part.text.split_at(colon + 1);
        let mut following = Tokenizer::new(rest).without_comments().filter(|token| token.text != "\n");
        let docstring = following.next().filter(|first| first.kind == TokenKind::String);
        let (docstring, body) = rest.split_at(docstring.map_or(0, |string| string.span().end));
        Some(WrittenFunction { name, heading, docstring, body })
    }

    pub fn parameters(&self) -> Vec<&'a str> {
        let opening = Tokenizer::new(self.heading).skip_while(|token| token.text != "def").nth(2);
        let inside = opening.and_then(|opening| bracketed(&self.heading[opening.start..]));
        let all = arguments(inside.map_or("", |(inside, _)| inside));
        all.into_iter().filter_map(|parameter| tokens(parameter).find(|word| is_name(word))).collect()
    }

    /// That of the lines under its heading.
    pub fn margin(&self) -> &'a str {
        let mut lines = [self.docstring, self.body].into_iter().flat_map(|text| text.lines().skip(1));
        let first = lines.find(|line| !line.trim().is_empty()).unwrap_or_default();
        Some(margin_of(first)).filter(|margin| !margin.is_empty()).unwrap_or("    ")
    }

    /// Its body, as if it stood alone.
    pub fn statements(&self) -> String {
        unindented(self.body)
    }
}

pub fn margin_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

pub fn comments(code: &str) -> impl Iterator<Item = &str> {
    let comments = Tokenizer::new(code).filter(|token| token.kind == TokenKind::Comment);
    comments.map(|comment| comment.text.trim_matches(['#', ' ']))
}

/// The words of a name or a sentence, in lower case. `assertEqual` and `check_1a` have two and three.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(text.chars()).zip(text.chars()) {
        let begins_word =
            (before.is_lowercase() && letter.is_uppercase()) || before.is_numeric() != letter.is_numeric();
        spaced.extend(begins_word.then_some(' ').into_iter().chain(letter.to_lowercase()));
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

pub fn has_word(words: &[String], any: &[&str]) -> bool {
    words.iter().any(|word| any.contains(&word.as_str()))
}
