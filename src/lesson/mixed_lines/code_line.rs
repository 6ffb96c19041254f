//! Python as single lines that can be moved about.

use crate::syntax::python::{TokenKind, Tokenizer, tokens, whole_lines};

#[derive(Clone, Debug)]
pub struct CodeLine {
    /// With no indentation or comment.
    pub text: String,
    /// How far it was indented, in characters.
    pub margin: usize,
}

/// A statement that runs over several lines becomes one. Comments, docstrings and blank lines are left out.
pub fn code_lines(code: &str) -> Vec<CodeLine> {
    let read =
        |line: &str| CodeLine { text: on_one_line(line), margin: line.len() - line.trim_start().len() };
    let is_code = |line: &CodeLine| Tokenizer::new(&line.text).any(|token| token.kind != TokenKind::String);
    whole_lines(code).into_iter().map(read).filter(is_code).collect()
}

fn on_one_line(line: &str) -> String {
    let (mut text, mut end) = (String::new(), None);
    for token in Tokenizer::new(line).without_comments().filter(|token| token.kind != TokenKind::LineEnd) {
        let gap = end.map_or("", |end| &line[end..token.start]);
        let is_by_bracket = text.ends_with(['(', '[', '{']) || token.kind == TokenKind::ClosingBracket;
        text += match gap.contains('\n') {
            true if is_by_bracket => "",
            true => " ",
            false => gap,
        };
        text += token.text;
        end = Some(token.span().end);
    }
    text
}

/// Whether two lines differ only in their spacing, or in their kind of quotes.
pub fn reads_the_same(one: &str, other: &str) -> bool {
    let spelled = |line| Vec::from_iter(tokens(line).map(|token: &str| token.replace('"', "'")));
    spelled(one) == spelled(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_is_one_line_with_no_remarks() {
        let code = "def f(n):  # why\n    '''About\n    f.'''\n\n    # note\n    return g(\n        n,  # (\n        '#'\n    ) + \\\n  1";
        let lines = Vec::from_iter(code_lines(code).into_iter().map(|line| (line.margin, line.text)));
        assert_eq!(lines, [(0, "def f(n):".into()), (4, "return g(n, '#') + 1".into())]);
    }
}
