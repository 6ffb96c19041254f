//! Putting pieces of Python together, by their top-level parts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::parts::Setters;
use super::parts::{Part, parts};
use super::python::{tokens, whole_lines};

/// The text of each part, by its identity, so that two versions of some code can be compared.
pub struct Contents<'a>(BTreeMap<&'a str, Vec<&'a str>>);

impl<'a> Contents<'a> {
    pub fn of(code: &'a str) -> Contents<'a> {
        let mut contents: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for part in parts(code).into_iter().filter(|part| !part.text.trim().is_empty()) {
            contents.entry(part.identity()).or_default().push(part.text.trim());
        }
        Contents(contents)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn has_part(&self, part: Part) -> bool {
        self.0.get(part.identity()).is_some_and(|texts| texts.contains(&part.text.trim()))
    }

    pub fn is_within(&self, other: &Contents) -> bool {
        self.0.iter().all(|(key, texts)| other.0.get(key) == Some(texts))
    }

    /// Whether the two differ under this key only in comments and spacing.
    pub fn runs_as(&self, other: &Contents, key: &str) -> bool {
        self.lines_of_code(key) == other.lines_of_code(key)
    }

    /// Each with its indentation.
    fn lines_of_code(&self, key: &str) -> Vec<(usize, Vec<&'a str>)> {
        let lines = self.0.get(key).into_iter().flatten().flat_map(|text| whole_lines(text));
        let words = |line| Vec::from_iter(tokens(line).filter(|&word| word != "\n"));
        let read = lines.map(|line| (line.len() - line.trim_start().len(), words(line)));
        read.filter(|(_, words)| !words.is_empty()).collect()
    }

    /// The keys that only one has, or under which they have other text.
    pub fn differences(&self, other: &Contents<'a>) -> BTreeSet<&'a str> {
        let keys = self.0.keys().chain(other.0.keys());
        keys.copied().filter(|key| self.0.get(key) != other.0.get(key)).collect()
    }
}

/// `own`, with whatever `other` has under these keys in place of its own.
pub fn taking(own: &str, other: &str, keys: &BTreeSet<&str>) -> String {
    if keys.is_empty() {
        return own.to_string();
    }
    spliced(own, other, |part| keys.contains(part.identity()), |part| keys.contains(part.identity()))
}

/// `own` with all of `typed`, whose definitions and constants take the place of any with their names.
pub fn with_typed(own: &str, typed: &str) -> String {
    let (had, new) = (Contents::of(own), Contents::of(typed));
    let is_replaced = |part: Part| !part.key.is_empty() && new.has(part.key);
    spliced(own, typed, is_replaced, |part| !part.key.is_empty() || !had.has_part(part))
}

/// A part that is added goes where its namesake was, or else before the next that both have, so that it still comes
/// before what uses it.
fn spliced(
    own: &str,
    other: &str,
    is_dropped: impl Fn(Part) -> bool,
    is_added: impl Fn(Part) -> bool,
) -> String {
    let own = parts(own);
    let places: BTreeMap<&str, usize> =
        own.iter().enumerate().rev().map(|(index, part)| (part.identity(), index)).collect();
    let (mut added_before, mut place) = (vec![Vec::new(); own.len() + 1], own.len());
    for part in parts(other).into_iter().rev() {
        match places.get(part.identity()).filter(|_| !part.key.is_empty() || is_dropped(part)) {
            Some(&namesake) => place = namesake,
            None if part.is_import() && is_added(part) => {
                let top = own.iter().take_while(|first| first.key.starts_with("from __future__")).count();
                added_before[top].push(part);
                continue;
            }
            None => {}
        }
        if is_added(part) {
            added_before[place].push(part);
        }
    }

    let mut code = String::new();
    for (index, added) in added_before.iter().enumerate() {
        for part in added.iter().rev() {
            append_apart(&mut code, *part);
        }
        code.extend(own.get(index).filter(|&&part| !is_dropped(part)).map(|part| part.text));
    }
    code.trim_end().to_string()
}

fn append_apart(code: &mut String, part: Part) {
    let gap = if part.is_import() { "\n" } else { "\n\n" };
    while !code.is_empty() && !code.ends_with(gap) {
        code.push('\n');
    }
    code.extend([part.text.trim_end(), gap]);
}

/// Puts code that stands alone, such as a file, together with each earlier function whose name it does not take. The
/// rest goes, since an old constant could undo a new one, and an import that fails would spoil every later run.
pub fn with_earlier_functions(new: &str, earlier: &str) -> String {
    let taken: BTreeSet<&str> = parts(new).into_iter().flat_map(Part::names_bound).collect();
    let mut left = parts(earlier);
    left.retain(|part| {
        let bound = part.names_bound();
        bound.is_empty() || bound.iter().any(|name| !taken.contains(name))
    });
    let kept = with_all_they_use(&left, |index| left[index].definition().is_some());

    let (imports, others): (Vec<Part>, Vec<Part>) = kept.into_iter().partition(|part| part.is_import());
    let pieces = [joined(&imports), new.trim_end().to_string(), joined(&others)];
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The parts that are wanted, and all that they use. Each is known by its lines, counting from 1.
pub fn needed(code: &str, is_wanted: impl Fn(Part, Range<usize>) -> bool) -> String {
    let (all, mut starts) = (parts(code), vec![1]);
    for (index, part) in all.iter().enumerate() {
        starts.push(starts[index] + part.text.lines().count());
    }
    joined(&with_all_they_use(&all, |index| is_wanted(all[index], starts[index]..starts[index + 1])))
}

fn with_all_they_use<'a>(all: &[Part<'a>], is_wanted: impl Fn(usize) -> bool) -> Vec<Part<'a>> {
    let wanted: Vec<usize> = (0..all.len()).filter(|&index| is_wanted(index)).collect();
    // Comments set nothing, and most programs have no other part to leave out.
    let is_remark = |part: &Part| {
        part.text.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#'))
    };
    if all.iter().enumerate().all(|(index, part)| is_wanted(index) || is_remark(part)) {
        return wanted.into_iter().map(|index| all[index]).collect();
    }
    let reached = Setters::of(all).reach(wanted, all);
    reached.into_iter().map(|index| all[index]).collect()
}

pub fn joined(parts: &[Part]) -> String {
    let mut code = String::new();
    for part in parts {
        append_apart(&mut code, *part);
    }
    code.trim_end().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    const EARLIER: &str = "import a.b\nfrom c import d as e\nN = 1\nM = [\n    e,\n]\n@a.b.cache\ndef f(x=M):\n    return N\nprint(f())";

    #[test]
    fn typed_code_replaces_its_namesakes_however_broken_they_are() {
        let own = "LIMIT =\n\ndef half(n):\n    return (n //  # a gap\n\ndef g(): pass\nprint(g())";
        let typed = "import os\nLIMIT = 5\nSTEP = 2\ndef half(n): return 1\nprint(g())\nhalf(2)";
        let both = with_typed(own, typed);
        let expected = "import os\n\nLIMIT = 5\n\nSTEP = 2\n\ndef half(n): return 1\n\ndef g(): pass\nprint(g())\n\nhalf(2)";
        assert_eq!(both, expected);
        assert_eq!(with_typed(&both, typed), both);
    }

    #[test]
    fn parts_are_taken_changed_or_dropped_by_their_keys() {
        let (own, other) = ("def f(): 1\ndef g(): 1\ndef h(): 1\n", "def new(): 2\ndef g(): 2\ndef h(): 2");
        assert_eq!(taking(own, other, &["f", "g", "new"].into()), "def new(): 2\n\ndef g(): 2\n\ndef h(): 1");
        assert_eq!(taking(own, other, &[].into()), own);
    }

    #[test]
    fn an_earlier_function_keeps_what_it_uses() {
        let kept = "M = [\n    e,\n]\n\n@a.b.cache\ndef f(x=M):\n    return N";
        let new = "N = 2\ndef g(): return N";
        let both = with_earlier_functions(new, EARLIER);
        assert_eq!(both, format!("import a.b\nfrom c import d as e\n\n{new}\n\n{kept}"));
        assert_eq!(with_earlier_functions(new, &both), both);
    }

    #[test]
    fn a_function_that_is_defined_again_takes_its_imports_and_constants_with_it() {
        assert_eq!(with_earlier_functions("def f(): pass", EARLIER), "def f(): pass");
    }

    #[test]
    fn functions_are_told_apart_whatever_they_hold() {
        for helper in ["def h():\n    return [\n(0, 1),\n(1, 2)]", "def h():\n    return 1  # was '''"] {
            let earlier = format!("{helper}\n\ndef f(): return 0");
            let both = with_earlier_functions("def f(): return 1", &earlier);
            assert_eq!(both, format!("def f(): return 1\n\n{helper}"));
        }
    }
}
