//! How far a line of Python is indented. `above` is always the code before that line.

use crate::syntax::code::opens_block;
use crate::syntax::python::{heading_colon, is_in_brackets, is_in_long_string, tokens, whole_lines};

const HEADINGS: [&str; 6] = ["class", "elif", "else", "for", "if", "while"];
/// Nothing in the same block can run after one of these.
const BLOCK_ENDS: [&str; 5] = ["break", "continue", "pass", "raise", "return"];

pub fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level of indentation. Python refuses a mixture of tabs and spaces.
pub fn level(code: &str) -> &'static str {
    if code.lines().any(|line| line.starts_with('\t')) { "\t" } else { "    " }
}

/// For the line after `before`, which stops where Enter was pressed.
pub fn of_next_line(before: &str, level: &str) -> String {
    let (above, line) = before.rsplit_once('\n').unwrap_or(("", before));
    if line.trim().is_empty() || is_in_long_string(before) {
        return margin(line).into();
    }
    let statement = whole_lines(before).pop().unwrap_or(line);
    let (own, word) = (margin(statement), first_word(statement));
    // The body still goes in its place if the colon was forgotten.
    let lacks_colon = HEADINGS.contains(&word) && heading_colon(statement).is_none();
    if is_in_brackets(statement) && statement.contains('\n') {
        margin(line).into()
    } else if lacks_colon || (opens_block(statement) && word != "@") {
        format!("{own}{level}")
    } else if BLOCK_ENDS.contains(&word) {
        headings_around(above, own).next().map_or("", margin).into()
    } else {
        own.into()
    }
}

/// One level less than `own`, or as far as the heading of its block if that is nearer.
pub fn one_less<'a>(above: &str, own: &'a str, level: &str) -> &'a str {
    let heading = headings_around(above, own).next().map_or("", margin);
    let last_stop = own.len().saturating_sub(1) / level.len() * level.len();
    &own[..last_stop.max(heading.len())]
}

/// For a line such as `else:`, that of the statement which it carries on.
pub fn of_branch<'a>(above: &'a str, line: &str) -> Option<&'a str> {
    let (partners, may_follow): (&[&str], &[&str]) = match first_word(line) {
        "elif" => (&["if", "elif"], &[]),
        // A loop seldom has an `else`, so one is not looked for further out.
        "else" => (&["if", "elif", "except"], &["for", "while"]),
        "except" | "finally" => (&["try", "except"], &["else"]),
        _ => return None,
    };
    let own = margin(line);
    let neighbour = statements_upwards(above).find(|other| margin(other).len() <= own.len());
    let neighbour = neighbour.filter(|other| margin(other) == own).map_or("", first_word);
    if partners.contains(&neighbour) || may_follow.contains(&neighbour) {
        return None;
    }
    headings_around(above, own).find(|heading| partners.contains(&first_word(heading))).map(margin)
}

fn first_word(statement: &str) -> &str {
    tokens(statement).next().unwrap_or_default()
}

fn statements_upwards(above: &str) -> impl Iterator<Item = &str> {
    whole_lines(above).into_iter().rev().filter(|line| !first_word(line).trim().is_empty())
}

/// Those of the blocks that hold a line with this indentation, from the innermost.
fn headings_around<'a>(above: &'a str, own: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut depth = own.len();
    statements_upwards(above).filter(move |statement| {
        let is_further_out = margin(statement).len() < depth;
        depth = depth.min(margin(statement).len());
        is_further_out
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_indents_and_the_end_of_a_block_steps_out() {
        for (before, spaces) in [
            ("def f(n):", 4),
            ("def f(n):  # why", 4),
            ("def f(n)", 4),
            ("@cache", 0),
            ("def f(n):\n    if n", 8),
            ("def f(n):\n    if n: return 1", 4),
            ("def f(n):\n    a = ':'  # b:", 4),
            ("def f(n):\n    returned = 1", 4),
            ("def f(n):\n  if n:\n# note\n\n    return 1", 2),
            ("def f(n):\n    return [", 8),
            ("def f(n):\n    return [\n      1,", 6),
            ("def f(n):\n    return [\n      1]", 0),
            ("def f(a,\n      b):", 4),
            ("def f(n):\n    '''Gives:", 4),
        ] {
            assert_eq!(of_next_line(before, "    "), " ".repeat(spaces), "{before}");
        }
    }

    #[test]
    fn a_level_is_taken_off_in_the_width_that_the_code_uses() {
        assert_eq!(one_less("def f():\n", "        ", "    "), "    ");
        assert_eq!(one_less("def f():\n", "     ", "    "), "    ");
        assert_eq!(one_less("def f():\n  if a:\n", "    ", "    "), "  ");
        assert_eq!(one_less("def f():\n", "\t\t", level("if a:\n\tb")), "\t");
    }

    #[test]
    fn a_branch_goes_under_the_statement_that_it_carries_on() {
        assert_eq!(of_branch("if a:\n  for b in c:\n    d\n", "    else"), Some(""));
        assert_eq!(of_branch("if a:\n  if b:\n    c\n", "    elif d"), Some("  "));
        assert_eq!(of_branch("if a:\n  if b:\n    c\n  else:\n    d\n", "    else"), Some(""));
        assert_eq!(of_branch("try:\n  if a:\n    b\n", "    except E"), Some(""));
        assert_eq!(of_branch("if a:\n  if b:\n    return\n", "  else"), None);
        assert_eq!(of_branch("if a:\n  for b in c:\n    d\n", "  else"), None);
        assert_eq!(of_branch("if a:\n  b\n", "  elsewhere"), None);
    }
}
