//! Puts a notebook's functions, which stand alone, together with the code that the student had before.

use std::collections::HashSet;

use crate::syntax::code::{definition_in, is_import, top_level_statements};

/// Keeps each earlier function whose name `new` does not take, with the imports and constants that it uses. The rest
/// goes, since an old constant could undo a new one, and an import that fails would spoil every later run.
pub fn joined(new: &str, earlier: &str) -> String {
    let own = top_level_statements(new);
    let taken: HashSet<&str> = own.iter().flat_map(|statement| names_bound(statement)).collect();
    let mut left = top_level_statements(earlier);
    left.retain(|statement| names_bound(statement).iter().any(|name| !taken.contains(name)));

    let mut is_kept: Vec<bool> = left.iter().map(|statement| definition_in(statement).is_some()).collect();
    let mut unread: Vec<usize> = (0..left.len()).filter(|&index| is_kept[index]).collect();
    while let Some(user) = unread.pop() {
        let used: HashSet<&str> = words(left[user]).chain(["*"]).collect();
        for (index, statement) in left.iter().enumerate() {
            if !is_kept[index] && names_bound(statement).iter().any(|name| used.contains(name)) {
                is_kept[index] = true;
                unread.push(index);
            }
        }
    }

    let kept =
        left.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(statement, _)| statement.trim_end());
    let (imports, others): (Vec<&str>, Vec<&str>) = kept.partition(|statement| is_import(statement));
    let parts = [imports.join("\n"), new.trim().to_string(), others.join("\n\n")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn names_bound(statement: &str) -> Vec<&str> {
    if let Some(name) = definition_in(statement) {
        return vec![name];
    }
    if is_import(statement) {
        let items = statement.split_once("import ").map_or("", |(_, items)| items).split(',');
        return items.filter_map(name_imported).collect();
    }
    let target = statement.lines().next().and_then(|line| line.split_once('='));
    target.map(|(target, _)| words(target).collect()).unwrap_or_default()
}

/// `a.b` gives `a`, and `a as b` gives `b`.
fn name_imported(item: &str) -> Option<&str> {
    let name = item.rsplit(" as ").next()?;
    if name.trim() == "*" { Some("*") } else { words(name).next() }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const EARLIER: &str = "import a.b\nfrom c import d as e\nN = 1\nM = [\n    e,\n]\n@a.b.cache\ndef f(x=M):\n    return N\nprint(f())";

    #[test]
    fn an_earlier_function_keeps_what_it_uses() {
        let kept = "M = [\n    e,\n]\n\n@a.b.cache\ndef f(x=M):\n    return N";
        let new = "N = 2\ndef g(): return N";
        let both = joined(new, EARLIER);
        assert_eq!(both, format!("import a.b\nfrom c import d as e\n\n{new}\n\n{kept}"));
        assert_eq!(joined(new, &both), both);
    }

    #[test]
    fn a_function_that_is_defined_again_takes_its_imports_and_constants_with_it() {
        assert_eq!(joined("def f(): pass", EARLIER), "def f(): pass");
    }

    #[test]
    fn functions_are_told_apart_whatever_they_hold() {
        for helper in ["def h():\n    return [\n(0, 1),\n(1, 2)]", "def h():\n    return 1  # was '''"] {
            let earlier = format!("{helper}\n\ndef f(): return 0");
            assert_eq!(joined("def f(): return 1", &earlier), format!("def f(): return 1\n\n{helper}"));
        }
    }
}
