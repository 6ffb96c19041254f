//! The ways in which a notebook leaves room for a student's answer.

use super::python::{WrittenFunction, comments, has_word, is_literal, margin_of, on_one_line, words_of};
use crate::syntax::code::has_code;
use crate::syntax::python::{TokenKind, Tokenizer, tokens, whole_lines};

const WORDS_IN_A_PLACEHOLDER: usize = 16;

/// Such as "YOUR CODE HERE", "TODO" or "Type your answer here".
pub fn is_placeholder(text: &str) -> bool {
    let words = words_of(text);
    let has = |any: &[&str]| has_word(&words, any);
    let has_pair = |first: &str, any: &[&str]| {
        words.windows(2).any(|pair| pair[0] == first && has_word(&pair[1..], any))
    };
    let is_short = words.len() <= WORDS_IN_A_PLACEHOLDER;
    let ends_with_here = words.last().is_some_and(|last| last == "here");
    let is_invitation = (has(&["your"]) && has(&["here"]) || ends_with_here)
        && has(&["code", "answer", "answers", "solution", "response", "thoughts", "explanation", "work"]);
    let opens_with_one = words.len() > 2 && words[0] == "your" && words[2] == "here";
    opens_with_one
        || has(&["todo", "fixme"])
        || (is_short
            && (is_invitation || has_pair("fill", &["in", "me", "this"]) || has_pair("double", &["click"])))
}

pub fn has_placeholder(code: &str) -> bool {
    comments(code).any(is_placeholder)
}

fn is_blank_word(word: &str) -> bool {
    ["?", "NotImplementedError", "NotImplemented", "TODO", "FILL_IN", "FIXME"].contains(&word)
        || word.starts_with("___")
}

/// Whether code has `...`, `____` or the like, or stops at an `=`.
pub fn has_blank(code: &str) -> bool {
    let words: Vec<&str> = tokens(code).chain(["\n"]).collect();
    words.iter().any(|word| is_blank_word(word))
        || words.windows(3).any(|three| three == ["."; 3])
        || whole_lines(code)
            .into_iter()
            .any(|line| tokens(line).filter(|&word| word != "\n").last() == Some("="))
}

/// A comment in the place of an item hides the closing bracket, and with it all the lines below.
pub fn with_brackets_closed(code: &str) -> String {
    let closed = |line: &str| {
        let comment =
            Tokenizer::new(line).find(|token| token.kind == TokenKind::Comment && token.depth > 0)?;
        let words = comment.text.trim_end().trim_end_matches([']', ')', '}', ':']);
        let closers = &comment.text[words.len()..];
        (is_placeholder(words) && closers.contains([']', ')', '}']))
            .then(|| format!("{}...{closers}", &line[..comment.start]))
    };
    code.lines().map(|line| closed(line).unwrap_or_else(|| line.into()) + "\n").collect()
}

/// Whether a student has still to write some of a function.
pub fn is_unfinished(function: &WrittenFunction) -> bool {
    let lines = whole_lines(function.body);
    let Some(last) = lines.iter().rposition(|line| has_code(line)) else { return true };
    let is_at_margin =
        !lines[..last].iter().any(|line| line.contains('\n')) || margin_of(lines[last]) == function.margin();
    let ending = on_one_line(lines[last]).unwrap_or_default();
    if has_blank(function.body) || ending == "pass" || ending.ends_with(':') {
        return true;
    }
    if is_at_margin && ending.starts_with("return") && !is_token_ending(lines[last]) {
        return false;
    }
    (0..lines.len()).any(|index| has_placeholder(lines[index]) && !is_filled_in(&lines[index..]))
}

/// Whether a comment that leaves room for an answer has one under it, or so it seems.
pub fn may_be_answered(body: &str) -> bool {
    let lines = whole_lines(body);
    let is_answered = |rest: &[&str]| {
        let next = rest.iter().find(|line| has_code(line));
        !has_code(rest[0])
            && has_placeholder(rest[0])
            && is_filled_in(rest)
            && next.is_some_and(|next| !has_blank(next))
    };
    (0..lines.len()).any(|index| is_answered(&lines[index..]))
}

/// Whether real code follows the placeholder with which these lines begin.
fn is_filled_in(lines: &[&str]) -> bool {
    let next = lines.iter().find(|line| has_code(line));
    next.is_some_and(|next| margin_of(next).len() >= margin_of(lines[0]).len() && !is_token_ending(next))
}

/// The likes of `return total` and `x = None`, which a starter often has.
fn is_token_ending(line: &str) -> bool {
    let line = on_one_line(line).unwrap_or_default();
    match line.strip_prefix("return") {
        Some(value) => tokens(value).count() <= 1 || is_literal(value.trim()),
        None => line == "pass" || line.ends_with("= None"),
    }
}
