//! Putting pieces of Python together, and taking them apart. This goes by indentation, so it works where there is no Python.

use std::ops::Range;

use nom::Offset;

use super::code::{definition_in, is_import, line_defining, top_level_statements};

const SECOND_COPY: &str = "# Another copy of your code had this instead:\n";

/// Puts on top of `own` all of a starter that it lacks.
pub fn with_starter(own: &str, starter: &str) -> String {
    let missing: String = top_level_parts(starter).into_iter().filter(|part| !has(own, part)).collect();
    one_after_another(&missing, own)
}

/// Adds the imports and definitions of `earlier` that `own` lacks. Its other lines may no longer run.
pub fn with_earlier_functions(own: &str, earlier: &str) -> String {
    let is_kept = |part: &&str| definition_in(part).is_some() && !has(own, part);
    let functions: String = top_level_parts(earlier).into_iter().filter(is_kept).collect();
    if functions.is_empty() {
        return own.to_string();
    }
    let imports = earlier.lines().filter(|line| is_import(line) && !has_lines(own, line));
    one_after_another(own, &(imports.map(|line| format!("{line}\n")).collect::<String>() + &functions))
}

/// Adds all of `other` that `own` lacks. Where they define a name differently, the other's is kept as a comment.
pub fn with_other_copy(own: &str, other: &str) -> String {
    let mut added = String::new();
    for part in top_level_parts(other).iter().filter(|part| !has_lines(own, part)) {
        let as_comment: String = part.trim_end().lines().map(|line| format!("# {line}\n")).collect();
        if !has(own, part) {
            added += part;
        } else if !has_lines(own, &as_comment) {
            added += &format!("{SECOND_COPY}{as_comment}\n");
        }
    }
    one_after_another(own, &added)
}

/// Drops each definition whose lines, counting from 1, are not `wanted`.
pub fn keeping_definitions(code: &str, wanted: impl Fn(Range<usize>) -> bool) -> String {
    let (mut kept, mut next_line) = (String::new(), 1);
    for part in top_level_parts(code) {
        let lines = next_line..next_line + part.lines().count();
        next_line = lines.end;
        if definition_in(part).is_none() || wanted(lines) {
            kept += part;
        }
    }
    kept.trim().to_string()
}

/// A definition counts as there if its name is.
fn has(code: &str, part: &str) -> bool {
    definition_in(part).map_or_else(|| has_lines(code, part), |name| line_defining(code, name).is_some())
}

fn has_lines(code: &str, lines: &str) -> bool {
    lines.trim().is_empty() || format!("\n{code}\n").contains(&format!("\n{}\n", lines.trim()))
}

fn one_after_another(first: &str, second: &str) -> String {
    match (first.trim(), second.trim()) {
        (_, "") => first.to_string(),
        ("", _) => second.to_string(),
        _ => format!("{}\n\n\n{}", first.trim_end(), second.trim_end()),
    }
}

/// Each definition with its decorators, and each stretch of code between them.
fn top_level_parts(code: &str) -> Vec<&str> {
    let (mut parts, mut start, mut is_in_definition) = (Vec::new(), 0, false);
    // A bracket too many stays with the definition that it follows.
    for statement in top_level_statements(code).into_iter().filter(|statement| !statement.starts_with(')')) {
        let is_definition = statement.starts_with('@') || definition_in(statement).is_some();
        if is_definition || is_in_definition {
            parts.push(&code[start..code.offset(statement)]);
            (start, is_in_definition) = (code.offset(statement), is_definition);
        }
    }
    parts.push(&code[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHER: &str =
        "import a\n@cache\ndef f():\n    return 1\n\ndef g():\n    '''\ndef f():\n'''\nn = f()";
    const G: &str = "def g():\n    '''\ndef f():\n'''";

    #[test]
    fn what_a_starter_adds_goes_on_top() {
        let merged = with_starter("import a\ndef f(): pass", OTHER);
        assert_eq!(merged, format!("{G}\nn = f()\n\n\nimport a\ndef f(): pass"));
        assert_eq!(with_starter(&merged, OTHER), merged);
    }

    #[test]
    fn of_earlier_code_only_the_functions_and_their_imports_are_kept() {
        assert_eq!(
            with_earlier_functions("def f(): pass", OTHER),
            format!("def f(): pass\n\n\nimport a\n{G}")
        );
    }

    #[test]
    fn another_copy_loses_nothing_and_is_added_once() {
        let merged = with_other_copy("import a\ndef f(): pass", OTHER);
        let rival = "# @cache\n# def f():\n#     return 1\n";
        assert_eq!(merged, format!("import a\ndef f(): pass\n\n\n{SECOND_COPY}{rival}\n{G}\nn = f()"));
        assert_eq!(with_other_copy(&merged, OTHER), merged);
        assert_eq!(with_other_copy("", OTHER), OTHER);
    }
}
