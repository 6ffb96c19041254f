//! The style sheet that each cell's output carries.

use std::sync::LazyLock;

use crate::render::html::document::BLOCKS_SHEET;

/// The class is repeated to outweigh the notebook's own rules.
const SCOPE: &str = ".hanoi-output.hanoi-output.hanoi-output";

/// All is nested in one rule, so none of it can reach the notebook.
pub static STYLES: LazyLock<String> = LazyLock::new(|| {
    let rules = [include_str!("notebook.css"), &BLOCKS_SHEET.replace(".output", "&")].concat();
    format!("{SCOPE}{{{}}}", compact(&rules))
});

/// Without comments and spare spaces, since a notebook is saved with a copy in every cell.
fn compact(sheet: &str) -> String {
    let outside_comments =
        sheet.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    let words: Vec<&str> = outside_comments.flat_map(str::split_whitespace).collect();
    [(" {", "{"), ("{ ", "{"), ("; }", "}"), ("} ", "}"), ("; ", ";"), (": ", ":"), (", ", ",")]
        .iter()
        .fold(words.join(" "), |text, (spaced, tight)| text.replace(spaced, tight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_that_mean_something_are_kept() {
        let sheet =
            "/* Why. */\n& :is(a, b),\n& p\n  q {\n  margin: 0 1em; /* So. */\n  content: \"> \";\n}\n";
        assert_eq!(compact(sheet), r#"& :is(a,b),& p q{margin:0 1em;content:"> "}"#);
    }

    #[test]
    fn every_rule_is_inside_the_scope_and_every_variable_is_set() {
        let rules = STYLES.strip_prefix(SCOPE).unwrap().strip_prefix('{').unwrap().strip_suffix('}').unwrap();
        for rule in rules.split_terminator('}') {
            assert!(rule.starts_with('&') && rule.matches('{').count() == 1, "{rule}");
        }
        for used in rules.split("var(").skip(1) {
            let (name, _) = used.split_once(')').unwrap();
            assert!(rules.contains(&format!("{name}:")), "{name}");
        }
    }
}
