//! Small changes that make a right line wrong, as a student might.
//!
//! No Python is run, so these are only changes that all but always matter. `<` for `<=` is not among them, nor is
//! another number in a base case's test, since either is often just as good.

use std::ops::Range;

use super::code_line::CodeLine;
use crate::syntax::python::{is_name, tokens};

/// After one of these, `-` is a sign and `*` unpacks.
const KEYWORDS: [&str; 12] =
    ["and", "elif", "else", "for", "if", "in", "is", "lambda", "not", "or", "return", "while"];
const OPPOSITES: [(&str, &str); 6] =
    [("==", "!="), ("!=", "=="), ("<", ">"), (">", "<"), ("<=", ">"), (">=", "<")];

/// Gives the ways to spoil the line with this index.
type SlipFinder = fn(&[CodeLine], usize) -> Vec<String>;

/// The likeliest mistakes come first.
pub const KINDS_OF_SLIP: [SlipFinder; 2] = [likely_slips, other_slips];

fn likely_slips(lines: &[CodeLine], index: usize) -> Vec<String> {
    let line = LineOfWords::of(&lines[index].text);
    if matches!(line.words[..], ["def" | "class" | "import" | "from" | "@", ..]) {
        return Vec::new();
    }
    let is_one_way = is_test_with_one_branch(lines, index);
    let changed = (0..line.words.len())
        .filter_map(|at| wrong_value(&line, at).or_else(|| opposite_test(&line, at).filter(|_| is_one_way)));
    changed.chain(dropped_return(lines, index)).collect()
}

fn other_slips(lines: &[CodeLine], index: usize) -> Vec<String> {
    let printed = returned_value(&lines[index]).map(|value| format!("print({value})"));
    other_loop_variable(lines, index).into_iter().chain(printed).collect()
}

/// A wrong operator, or a number that is one out.
fn wrong_value(line: &LineOfWords, at: usize) -> Option<String> {
    let (before, from_here) = line.words.split_at(at);
    let is_after_value = before.last().is_some_and(|word| ends_value(word));
    let (length, new) = match (before, from_here) {
        (_, ["+" | "-", "1"] | ["+" | "-", "1", "," | ")" | "]", ..]) if is_after_value => (2, ""),
        (_, ["-", next, ..]) if is_after_value && *next != ">" => (1, "+"),
        (_, ["*", next, ..]) if is_after_value && *next != "*" => (1, "+"),
        (_, ["+", next, ..]) if is_after_value && next.parse::<u64>().is_ok() => (1, "-"),
        (_, ["+=", "1"]) => (1, "-="),
        (_, ["and", ..]) => (1, "or"),
        (_, ["or", ..]) => (1, "and"),
        ([.., "pop", "("], ["0", ")", ..]) => (1, ""),
        ([.., list, "["], ["0", "]", ..]) if ends_value(list) => (1, "1"),
        ([.., "["], ["1", ":", "]", ..]) => (1, "2"),
        (["return"], ["0"]) => (1, "1"),
        (["return"], ["1"]) => (1, "0"),
        _ => return None,
    };
    Some(line.with(at..at + length, new))
}

fn opposite_test(line: &LineOfWords, at: usize) -> Option<String> {
    if line.words[at..].starts_with(&["not", "in"]) {
        return Some(line.with(at..at + 2, "in"));
    }
    let is_comparison =
        at > 0 && ends_value(line.words[at - 1]) && line.words.get(at + 1) != Some(&line.words[at]);
    let (_, opposite) = OPPOSITES.iter().find(|(test, _)| is_comparison && *test == line.words[at])?;
    Some(line.with(at..at + 1, opposite))
}

/// Where there are two branches, the opposite test is just as good with the branches swapped.
fn is_test_with_one_branch(lines: &[CodeLine], index: usize) -> bool {
    let (test, later) = (&lines[index], &lines[index + 1..]);
    let (block, after) = later.split_at(later.iter().take_while(|line| line.margin > test.margin).count());
    let begins =
        |line: &CodeLine, words: &[&str]| tokens(&line.text).next().is_some_and(|word| words.contains(&word));
    begins(test, &["if"])
        && block.last().is_some_and(|last| !begins(last, &["return", "continue", "break", "raise"]))
        && !after.first().is_some_and(|next| begins(next, &["else", "elif"]))
}

/// Only from a call, and only where another `return` shows that results matter.
fn dropped_return(lines: &[CodeLine], index: usize) -> Option<String> {
    let value = returned_value(&lines[index])?;
    let has_call = Vec::from_iter(tokens(value)).windows(2).any(|pair| ends_value(pair[0]) && pair[1] == "(");
    (has_call && lines.iter().filter_map(returned_value).count() > 1).then(|| value.to_string())
}

fn returned_value(line: &CodeLine) -> Option<&str> {
    line.text.strip_prefix("return ").filter(|value| *value != "None")
}

/// As in `found.add(middle)` for `found.add(end)`.
fn other_loop_variable(lines: &[CodeLine], index: usize) -> Option<String> {
    let loops = lines[..index].iter().filter(|outer| outer.margin < lines[index].margin);
    let variables = Vec::from_iter(loops.filter_map(|outer| tokens(outer.text.strip_prefix("for ")?).next()));
    let [.., outer, inner] = variables[..] else { return None };
    let line = LineOfWords::of(&lines[index].text);
    let at = line.words.iter().position(|word| *word == inner).filter(|_| !line.words.contains(&outer))?;
    Some(line.with(at..at + 1, outer))
}

fn ends_value(word: &str) -> bool {
    let is_number = word.starts_with(|first: char| first.is_ascii_digit());
    is_number || [")", "]"].contains(&word) || (is_name(word) && !KEYWORDS.contains(&word))
}

struct LineOfWords<'a> {
    text: &'a str,
    words: Vec<&'a str>,
}

impl<'a> LineOfWords<'a> {
    fn of(text: &'a str) -> Self {
        LineOfWords { text, words: tokens(text).collect() }
    }

    /// The line, with `new` in place of some of its words.
    fn with(&self, replaced: Range<usize>, new: &str) -> String {
        let start_of = |word| nom::Offset::offset(self.text, word);
        let (first, last) = (self.words[replaced.start], self.words[replaced.end - 1]);
        let (before, after) = (&self.text[..start_of(first)], &self.text[start_of(last) + last.len()..]);
        format!("{}{new}{after}", if new.is_empty() { before.trim_end() } else { before })
    }
}

#[cfg(test)]
mod tests {
    use super::super::code_line::code_lines;
    use super::*;

    fn of_first_line(code: &str) -> Vec<String> {
        likely_slips(&code_lines(code), 0)
    }

    #[test]
    fn a_slip_changes_one_thing() {
        assert_eq!(
            of_first_line("return f(n - 1) * n\nreturn 1"),
            ["return f(n) * n", "return f(n - 1) + n", "f(n - 1) * n"]
        );
        assert_eq!(of_first_line("a = q.pop(0)"), ["a = q.pop()"]);
        assert_eq!(of_first_line("if a not in b:\n  b.add(a)"), ["if a in b:"]);
    }

    #[test]
    fn what_could_be_as_good_or_is_no_python_is_no_slip() {
        for code in [
            "if n == 0:\n  return 1",
            "if a < b:\n  c = a\nelse:\n  c = b",
            "if a << b:\n  f()",
            "return show(n)",
            "x = f(*a, **b) ** -c",
            "def f(n=a - b) -> int:",
        ] {
            assert_eq!(of_first_line(code), [""; 0], "{code}");
        }
    }
}
