//! Telling a student's Python from commands, and where it ends.

use std::collections::HashSet;

use nom::Offset;

use super::python::{heading_colon, is_in_brackets, is_in_long_string, is_name, tokens};

/// Those of Python's that could begin a command, or follow its first word.
const KEYWORDS: [&str; 9] = ["and", "def", "else", "for", "if", "in", "is", "not", "or"];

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

/// Whether it is more than comments.
pub fn has_code(text: &str) -> bool {
    tokens(text).any(|word| word != "\n")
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

/// Whether a line that is not indented is a command, and no Python. `is_variable` is for one that could be either, as
/// `path` alone could.
pub fn looks_like_command(
    line: &str,
    is_command: &dyn Fn(&str) -> bool,
    is_variable: &dyn Fn(&str) -> bool,
) -> bool {
    let mut words = tokens(line).take_while(|&word| word != "\n");
    let Some(first) = words.next().filter(|first| line.starts_with(first) && !KEYWORDS.contains(first))
    else {
        return false;
    };
    let is_peg = |word: &str| ["0", "1", "2"].contains(&word);
    match words.next() {
        Some(second) if is_peg(first) && is_peg(second) => true,
        _ if !is_command(first) => false,
        Some(";") | None => !is_variable(first),
        Some(second) if second.ends_with('=') || !line[first.len()..].starts_with(' ') => false,
        // No two words follow each other in Python.
        Some(second) if second.starts_with(char::is_alphanumeric) && !KEYWORDS.contains(&second) => true,
        Some(_) => !is_variable(first),
    }
}

/// The code of a paste, and any commands after it. A bracket that was never closed does not swallow them.
pub fn split_paste<'a>(text: &'a str, is_command: &dyn Fn(&str) -> bool) -> (&'a str, &'a str) {
    let (mut variables, mut line) = (HashSet::new(), text);
    for word in tokens(text) {
        if word != "\n" {
            let is_outermost = !line.starts_with([' ', '\t']) && !line.starts_with("def ");
            variables.extend((is_outermost || text[..text.offset(word)].ends_with("def ")).then_some(word));
            continue;
        }
        let code = &text[..text.offset(word)];
        line = &text[code.len() + 1..];
        if looks_like_command(line, is_command, &|name| variables.contains(name)) {
            return if is_in_long_string(code) { (text, "") } else { (code, line) };
        }
    }
    (text, "")
}

/// The function's name, if the text is a call such as `fact(5)`.
pub fn name_called(text: &str) -> Option<&str> {
    text.split_once('(').map(|(name, _)| name).filter(|name| is_name(name) && text.ends_with(')'))
}

/// Whether more lines must follow this first one.
pub fn opens_block(line: &str) -> bool {
    let words: Vec<&str> = tokens(line).collect();
    let stops_short =
        is_in_brackets(line) || is_in_long_string(line) || matches!(words[..], [.., ":" | "\\"]);
    stops_short
        || matches!(words[..], ["@", ..])
        || (matches!(words[..], ["def", ..]) && heading_colon(line).is_none())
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
        for open in [
            "def f(n):",
            "def f(n):  # why",
            "def f(a,",
            "def f(n)",
            "@cache",
            "def f(s='): '):",
            "def f(): return [1",
        ] {
            assert!(opens_block(open), "{open}");
        }
        for whole in [
            "def f(n): return g(n)",
            "def f(n) -> int: return n",
            "import a",
            "def f(s='#'): return 1",
            "def f():return g(')')",
            "def f(): return 1,",
        ] {
            assert!(!opens_block(whole), "{whole}");
        }
    }

    #[test]
    fn code_ends_at_a_command_and_at_nothing_that_python_could_read() {
        let commands_in = |text| split_paste(text, &|word| ["show", "new", "path", "for"].contains(&word)).1;
        assert_eq!(commands_in("def f():\n  return 1\nshow\nx"), "show\nx");
        assert_eq!(commands_in("def f(): 1\nnew 3"), "new 3");
        for command in ["path [1, 2]", "new -/01/2", "path ./a.py", "0 2", "show; new"] {
            let text = format!("def f(path):\n  return (path\n{command}");
            assert_eq!(split_paste(&text, &|word| ["show", "new", "path"].contains(&word)).1, command);
        }
        for code in [
            "import a\nshow(3)\nnew = 1\nnew += 1\npath.pop()\npath [0]\nfor i in x: 1",
            "import a\npath, d = 1, 2\npath\npath if d else 1",
            "def show(): 1\nb = [\nshow\n]\nshow (1)",
            "def f():\n  '''\nshow\n",
            "def f():\n  show",
        ] {
            assert_eq!(commands_in(code), "", "{code}");
        }
    }
}
