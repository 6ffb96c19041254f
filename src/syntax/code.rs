//! Telling a student's Python from commands, and where it ends.

use super::python::{is_in_long_string, is_name};

/// Whether text begins as Python code does, and as no command or answer would.
pub fn starts_code(text: &str) -> bool {
    // This is asked of every command, and the end of a line of many may be far off.
    if !["def ", "class ", "import ", "from ", "@"].iter().any(|start| text.starts_with(start)) {
        return false;
    }
    let line = text.lines().next().unwrap_or_default();
    let is_dotted_name = |name: &str| name.trim_end_matches(',').split('.').all(is_name);
    let names_before =
        |rest: &str, marks: &[char]| rest.split_once(marks).is_some_and(|(name, _)| is_name(name.trim()));
    match line.split_once(' ').unwrap_or((line, "")) {
        ("def", rest) => names_before(rest, &['(']),
        ("class", rest) => names_before(rest, &['(', ':']) && rest.contains(':'),
        ("import", rest) => rest.split_whitespace().next().is_some_and(is_dotted_name),
        ("from", rest) => {
            rest.split_once(" import ").is_some_and(|(module, _)| is_dotted_name(module.trim()))
        }
        _ => line.strip_prefix('@').is_some_and(|rest| rest.split('(').next().is_some_and(is_dotted_name)),
    }
}

pub fn is_import(line: &str) -> bool {
    (line.starts_with("import ") || line.starts_with("from ")) && starts_code(line)
}

/// The name of the function or class that a line begins, unless it is indented.
pub fn name_defined(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("def ").or_else(|| line.strip_prefix("class "))?;
    Some(rest.split_once(['(', ':'])?.0.trim())
}

pub fn has_definition(code: &str) -> bool {
    code.lines().any(|line| name_defined(line).is_some())
}

/// Counting from 1. Of two definitions, it is the last that holds.
pub fn line_defining(code: &str, name: &str) -> Option<usize> {
    (1..)
        .zip(code.lines())
        .filter(|(_, line)| name_defined(line) == Some(name))
        .last()
        .map(|(number, _)| number)
}

/// A paste is code if it starts as code, after any comments, or if a function is defined further down in it.
pub fn is_pasted_code(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let Some(first) = lines.next().filter(|_| text.contains('\n')) else { return false };
    let is_python =
        |line: &str| line.contains(" = ") || line.starts_with("\"\"\"") || line.starts_with("'''");
    starts_code(first.trim_start()) || (is_python(first) && has_definition(text))
}

/// Whether a line is a command that runs code, and so is no part of it.
pub fn runs_code(line: &str) -> bool {
    let after_command = ["call ", "trace call ", "quiz call ", "graph explore "]
        .iter()
        .find_map(|start| line.strip_prefix(start));
    after_command.is_some_and(|rest| !rest.starts_with('=')) || line.trim_end() == "submit"
}

/// The code of a paste, and any commands after it, which begin with a line that runs that code.
pub fn split_paste(text: &str) -> (&str, &str) {
    let mut line_ends = text.match_indices('\n').map(|(at, _)| at);
    let is_last =
        |&at: &usize| text[at + 1..].lines().next().is_some_and(runs_code) && !is_in_long_string(&text[..at]);
    line_ends.find(is_last).map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}

/// The function's name, if the text is a call such as `fact(5)`.
pub fn name_called(text: &str) -> Option<&str> {
    text.split_once('(').map(|(name, _)| name).filter(|name| is_name(name) && text.ends_with(')'))
}

/// Whether more lines must follow this first one.
pub fn opens_block(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default().trim();
    let has_body =
        code.rsplit_once(')').is_some_and(|(_, after)| after.contains(':')) || code.contains("): ");
    code.starts_with('@') || code.ends_with([':', '(', ',']) || (code.starts_with("def") && !has_body)
}

/// Without the indentation that all its lines share, as when it was copied from inside a page.
pub fn unindented(code: &str) -> String {
    let lines = || code.lines().skip_while(|line| line.trim().is_empty());
    let margin = lines().next().map_or("", |first| &first[..first.len() - first.trim_start().len()]);
    let moved: Vec<&str> = lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).collect();
    moved.join("\n").trim_end().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_told_from_answers_that_begin_alike() {
        for code in
            ["def f(n):", "def f (n): return 1", "class A:", "import a.b, c", "from a import b", "@a.b(1)"]
        {
            assert!(starts_code(code), "{code}");
        }
        for other in ["def", "class was fun", "from A to B", "import", "@", "define T(n) = 1"] {
            assert!(!starts_code(other), "{other}");
        }
    }

    #[test]
    fn a_line_with_a_body_is_whole() {
        assert!(
            ["def f(n):", "def f(n):  # why", "def f(a,", "def f(n)", "@cache"].map(opens_block) == [true; 5]
        );
        assert!(
            ["def f(n): return g(n)", "def f(n) -> int: return n", "import a"].map(opens_block) == [false; 3]
        );
    }
}
