//! Where Python's lines, statements and brackets end.

use nom::Offset;
use serde::{Deserialize, Serialize};

use super::tokens::{TokenKind, Tokenizer, tokens};

const BLOCK_WORDS: [&str; 13] = [
    "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async",
    "match",
];

#[derive(Clone, Copy, Debug)]
pub struct PyStatement<'a> {
    /// With the lines that are indented under it.
    pub text: &'a str,
    pub first_word: &'a str,
}

/// The statements of `text`. Where `is_opened` holds for the line that heads a block, that line is left out, and
/// the statements of the block are given as if they stood alone.
pub fn statements<'a>(text: &'a str, is_opened: impl Fn(PyStatement) -> bool) -> Vec<PyStatement<'a>> {
    let mut statements: Vec<PyStatement> = Vec::new();
    let mut block_indent = None;
    for line in pieces(text, "\n") {
        let start = text.offset(line);
        let indent = start - text[..start].rfind('\n').map_or(0, |end| end + 1);
        if let Some(block) =
            statements.last_mut().filter(|_| block_indent.is_some_and(|outer| indent > outer))
        {
            block.text = &text[text.offset(block.text)..start + line.len()];
            continue;
        }
        block_indent = None;
        let statement = |text| PyStatement { text, first_word: tokens(text).next().unwrap_or_default() };
        let head = statement(line);
        if !BLOCK_WORDS.contains(&head.first_word) {
            statements.extend(pieces(line, ";").map(statement));
        } else if !(line.ends_with(':') && is_opened(head)) {
            statements.push(head);
            block_indent = Some(indent);
        }
    }
    statements
}

/// Lines with their ends, each joined to those that its brackets, strings and backslashes run on to.
pub fn whole_lines(text: &str) -> Vec<&str> {
    let (mut lines, mut start, mut tokens) = (Vec::new(), 0, Tokenizer::new(text));
    while let Some(token) = tokens.find(|token| token.kind == TokenKind::LineEnd) {
        // A bracket that was never closed must not swallow the next definition.
        if token.depth == 0 || tokens.rest().starts_with("def ") || tokens.rest().starts_with("class ") {
            lines.push(&text[start..tokens.offset()]);
            (start, tokens.depth) = (tokens.offset(), 0);
        }
    }
    lines.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
    lines
}

/// The first `:` of a line that is outside all brackets, which ends the heading of a block.
pub fn heading_colon(line: &str) -> Option<&str> {
    Tokenizer::new(line).find(|token| token.depth == 0 && token.text == ":").map(|colon| colon.text)
}

/// Splits `name = value` or `name: type = value` into the name and the text from the value on.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokenizer::new(text);
    // Python would refuse `2d_grid = ...` and `grid := ...`, but what they mean is plain.
    let is_word = |kind| matches!(kind, TokenKind::Name | TokenKind::Number);
    let name = tokens.next().filter(|name| name.start == 0 && is_word(name.kind))?;
    let mut mark = tokens.next()?;
    if mark.text == ":" {
        mark = tokens.find(|token| {
            token.text == "=" || matches!(token.kind, TokenKind::LineEnd | TokenKind::String)
        })?;
    }
    let value = tokens.rest().trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
    matches!(mark.text, "=" | ":=").then_some((name.text, value))
}

/// Whether the text stops inside brackets.
pub fn is_in_brackets(text: &str) -> bool {
    let mut tokens = Tokenizer::new(text);
    tokens.by_ref().for_each(drop);
    tokens.depth > 0
}

/// Whether the text stops inside triple quotes.
pub fn is_in_long_string(text: &str) -> bool {
    Tokenizer::new(text).any(|token| token.kind == TokenKind::UnclosedLongString)
}

/// Counts open brackets, across as many lines as it is fed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct OpenBrackets {
    open: usize,
}

impl OpenBrackets {
    /// Where the last open bracket closes, if that happens in `text`.
    pub fn scan(&mut self, text: &str) -> Option<usize> {
        let mut tokens = Tokenizer::new(text);
        tokens.depth = self.open;
        let closer = tokens.find(|token| token.kind == TokenKind::ClosingBracket && token.depth == 0);
        self.open = tokens.depth;
        closer.map(|closer| closer.span().end)
    }

    pub fn are_open(self) -> bool {
        self.open > 0
    }
}

/// What is inside the brackets that `code` starts with, and what follows them.
pub fn bracketed(code: &str) -> Option<(&str, &str)> {
    let end = code.starts_with(['(', '[', '{']).then(|| OpenBrackets::default().scan(code))??;
    Some((&code[1..end - 1], &code[end..]))
}

/// The arguments between the brackets of a call.
pub fn arguments(text: &str) -> Vec<&str> {
    pieces(text, ",").collect()
}

/// Splits at each `divider` that is outside all brackets. No piece is empty, or has a comment at either end.
fn pieces<'a>(text: &'a str, divider: &'static str) -> impl Iterator<Item = &'a str> {
    let mut tokens = Tokenizer::new(text).without_comments();
    std::iter::from_fn(move || {
        let first = tokens.find(|token| token.text != divider && token.kind != TokenKind::LineEnd)?;
        let others = tokens.by_ref().take_while(|token| token.depth > 0 || token.text != divider);
        let last = others.filter(|token| token.kind != TokenKind::LineEnd).last().unwrap_or(first);
        Some(&text[first.start..last.span().end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_ends_with_its_brackets_strings_and_block() {
        let code = "a = [1, # ]\n 2]; b = ';\\''\n\nfor x in a:\n  # note\n  f(x); g()\nc = \"\"\"\n(\"\"\" \\\n + 1 # note\n\
                    try:\n  it's\n  d";
        let found: Vec<_> =
            statements(code, |head| head.first_word == "try").iter().map(|each| each.text).collect();
        let expected = [
            "a = [1, # ]\n 2]",
            "b = ';\\''",
            "for x in a:\n  # note\n  f(x); g()",
            "c = \"\"\"\n(\"\"\" \\\n + 1",
            "it's",
            "d",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_line_runs_on_while_something_is_open() {
        let lines =
            ["a = [\n(0, 1),\n2]\n", "\n", "b = 1 \\\n+ 2 # (\n", "c = '''\nd'''\n", "e = (\n", "def f(): 1"];
        assert_eq!(whole_lines(&lines.concat()), lines);
    }

    #[test]
    fn quotes_in_comments_and_strings_open_nothing() {
        for closed in ["a # '''", "a = '\"\"\"'", "'''a\"\"\"'''", "a = ''"] {
            assert!(!is_in_long_string(closed), "{closed}");
        }
        for open in ["'''", "a # '''\n'''b", "\"\"\"it's\n"] {
            assert!(is_in_long_string(open), "{open}");
        }
    }
}
