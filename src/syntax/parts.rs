//! Python code as its top-level statements, and which of them the others need. This goes by indentation, so it works
//! on code that Python cannot read, and where there is no Python.

use nom::Offset;

use std::collections::{BTreeMap, BTreeSet};

use super::code::{is_import, name_defined};
use super::python::{heading_colon, is_name, tokens, whole_lines};

/// A line that begins with one of these belongs to the statement above it.
const CONTINUATIONS: [&str; 7] = ["else", "elif", "except", "finally", ")", "]", "}"];

/// A statement outside any function, with the comments right above it and all that is indented under it.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub text: &'a str,
    /// From its first line of code.
    statement: &'a str,
    /// The same in every version of this part: the name that it defines or sets, or the import itself. Any other
    /// statement has the empty key.
    pub key: &'a str,
}

/// No text is left out.
pub fn parts(code: &str) -> Vec<Part<'_>> {
    let mut cuts = vec![0];
    // Since the last line of code: the first comment, and the first of those that no blank line has followed.
    let (mut first_comment, mut heading) = (None, None);
    let mut is_after_decorator = false;
    for line in whole_lines(code) {
        let start = code.offset(line);
        if line.trim().is_empty() {
            heading = None;
        } else if line.starts_with('#') {
            first_comment.get_or_insert(start);
            heading.get_or_insert(start);
        } else {
            if !is_after_decorator && begins_statement(line) {
                cuts.extend(first_comment.into_iter().chain([heading.unwrap_or(start)]));
            }
            (first_comment, heading, is_after_decorator) = (None, None, line.starts_with('@'));
        }
    }
    cuts.extend(first_comment.into_iter().chain([code.len()]));
    cuts.dedup();
    cuts.windows(2).map(|ends| Part::new(&code[ends[0]..ends[1]])).collect()
}

fn begins_statement(line: &str) -> bool {
    !line.starts_with([' ', '\t']) && !tokens(line).next().is_some_and(|word| CONTINUATIONS.contains(&word))
}

/// Every word that could be a variable's name.
pub fn names_in(code: &str) -> impl Iterator<Item = &str> {
    // Names inside strings count too, for the sake of f-strings.
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| is_name(word))
}

impl<'a> Part<'a> {
    fn new(text: &'a str) -> Part<'a> {
        let is_code = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
        let statement = text.lines().find(is_code).map_or("", |first| &text[text.offset(first)..]);
        let mut part = Part { text, statement, key: "" };
        let import = part.is_import().then(|| part.statement.trim_end());
        part.key = part.definition().or(import).or_else(|| part.assignment()).unwrap_or_default();
        part
    }

    /// As `key`, but any other statement is known by its first line, so that two of them are not taken for one.
    pub fn identity(self) -> &'a str {
        if self.key.is_empty() {
            self.statement.lines().next().unwrap_or_default().trim_end()
        } else {
            self.key
        }
    }

    /// The name of the function or class that it defines.
    pub fn definition(self) -> Option<&'a str> {
        self.heading().and_then(name_defined)
    }

    pub fn function(self) -> Option<&'a str> {
        self.heading().filter(|line| line.starts_with("def ")).and_then(name_defined)
    }

    /// Its first line under any decorators.
    fn heading(self) -> Option<&'a str> {
        let mut lines = self.statement.lines();
        match self.statement.starts_with('@') {
            true => lines.find(|line| name_defined(line).is_some()),
            false => lines.next(),
        }
    }

    pub fn is_import(self) -> bool {
        is_import(self.statement)
    }

    /// The `x` of `x = 1`. The likes of `x = x + 1` add to what came before, and do not take its place.
    fn assignment(self) -> Option<&'a str> {
        let mut words = tokens(self.statement);
        let name = words.next().filter(|name| is_name(name))?;
        (words.next() == Some("=") && words.all(|word| word != name)).then_some(name)
    }

    /// The names that it gives a value.
    pub fn names_bound(self) -> Vec<&'a str> {
        match self.definition() {
            Some(name) => vec![name],
            None => self.simple_statements().flat_map(|line| names_before(line, &[":"])).collect(),
        }
    }

    /// The names whose values it may change. For a function, that is when it is called.
    pub fn names_changed(self) -> Vec<&'a str> {
        let mut names =
            Vec::from_iter(self.simple_statements().flat_map(|line| names_before(line, &["[", "."])));
        names.extend(
            tokens(self.statement).filter(|word| is_name(word)).skip(1).filter(|_| self.called().is_some()),
        );
        names
    }

    /// The `fill` of `fill(table)`, if it is such a call and does not just print.
    pub fn called(self) -> Option<&'a str> {
        let mut words = tokens(self.statement);
        let name = words.next().filter(|name| is_name(name) && *name != "print" && !opens_block(name))?;
        (words.next() == Some("(")).then_some(name)
    }

    pub fn gives_result(self) -> bool {
        let words: Vec<&str> = tokens(self.statement).collect();
        words.windows(2).any(|pair| pair[0] == "return" && pair[1] != "\n")
    }

    /// Its lines, without the headings of its blocks.
    fn simple_statements(self) -> impl Iterator<Item = &'a str> {
        whole_lines(self.statement).into_iter().map(after_heading)
    }
}

fn opens_block(word: &str) -> bool {
    ["def", "for", "if", "try", "while", "with"].contains(&word) || CONTINUATIONS.contains(&word)
}

fn after_heading(line: &str) -> &str {
    if !tokens(line).next().is_some_and(opens_block) {
        return line;
    }
    heading_colon(line).map_or("", |colon| &line[line.offset(colon) + 1..])
}

/// Those that a line imports, or begins with if `=` or one of these marks comes next.
fn names_before<'a>(line: &'a str, marks: &[&str]) -> Vec<&'a str> {
    let words: Vec<&str> = tokens(line).filter(|&word| word != "\n").collect();
    if is_import(line.trim_start()) {
        let items = words.rsplit(|&word| word == "import").next().unwrap_or_default();
        return items.split(|&word| word == ",").filter_map(name_imported).collect();
    }
    let targets = words.iter().position(|&word| word != "," && !is_name(word)).unwrap_or(words.len());
    let is_list_of_names = words[..targets].iter().skip(1).step_by(2).all(|&word| word == ",");
    match words.get(targets) {
        Some(&mark) if is_list_of_names && (mark.ends_with('=') || marks.contains(&mark)) => {
            words[..targets].iter().copied().step_by(2).collect()
        }
        _ => Vec::new(),
    }
}

/// `a.b` gives `a`, and `a as b` gives `b`.
fn name_imported<'a>(item: &[&'a str]) -> Option<&'a str> {
    let name = item.rsplit(|&word| word == "as").next()?;
    name.iter().copied().find(|&word| word == "*" || is_name(word))
}

/// For each name that some parts define, the places of all those that may have a hand in its value.
pub struct Setters<'a>(BTreeMap<&'a str, Vec<usize>>);

impl<'a> Setters<'a> {
    pub fn of(parts: &[Part<'a>]) -> Setters<'a> {
        let mut setters: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        let mut variables = BTreeSet::new();
        let mut procedures: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (index, &part) in parts.iter().enumerate() {
            let bound = part.names_bound();
            let mut changed = part.names_changed();
            if let Some(name) = part.definition() {
                procedures.insert(name, if part.gives_result() { Vec::new() } else { changed });
                changed = Vec::new();
            } else if let Some(called) = part.called() {
                changed.extend(procedures.get(called).into_iter().flatten());
            } else if !part.is_import() {
                variables.extend(bound.iter().copied());
            }
            // The likes of `random.seed(1)` count, and `timed(f)` does not.
            changed.retain(|name| {
                variables.contains(name) || (part.called().is_none() && setters.contains_key(name))
            });
            for name in BTreeSet::from_iter(bound.into_iter().chain(changed)) {
                setters.entry(name).or_default().push(index);
            }
        }
        Setters(setters)
    }

    /// Each with the place that defines it.
    pub fn names(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.0.iter().map(|(name, places)| (*name, places[0]))
    }

    pub fn places(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], |places| places)
    }

    /// These places, and those of all that they may need, going by words alone.
    pub fn reach(&self, mut unread: Vec<usize>, parts: &[Part]) -> BTreeSet<usize> {
        let (mut reached, mut seen) = (BTreeSet::new(), BTreeSet::new());
        while let Some(index) = unread.pop() {
            if reached.insert(index) {
                let new = names_in(parts[index].text).chain(["*"]).filter(|name| seen.insert(*name));
                unread.extend(new.flat_map(|name| self.places(name)));
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_statement_is_a_part_with_its_comments_and_decorators() {
        let expected = [
            ("# Ann's\n\n", ""),
            ("import a\n", "import a"),
            ("# Quick\n@cache(\n  9)\ndef f():\n# off\n    '''\ndef g():\n'''\n\n", "f"),
            ("def broken(n\n  return [\n", "broken"),
            ("class C: pass\n", "C"),
            ("n = [\n1]\n", "n"),
            ("n = n + 1\n", ""),
            ("try:\n  f()\nexcept E:\n  pass\n", ""),
            ("# The end", ""),
        ];
        let code = expected.map(|(text, _)| text).concat();
        assert_eq!(parts(&code).iter().map(|part| (part.text, part.key)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_part_names_what_it_sets() {
        for (code, names) in [
            ("import a.b, c as d", &["a", "d"][..]),
            ("from a import (b,\n c)", &["b", "c"]),
            ("a, b = f(c=1)", &["a", "b"]),
            ("size: int = 3", &["size"]),
            ("for i in range(3):\n    table[i] = i\n    seen = i", &["seen"]),
            ("try:\n    import x\nexcept E:\n    x = None", &["x", "x"]),
            ("print(a, end='')", &[]),
        ] {
            assert_eq!(parts(code)[0].names_bound(), names, "{code}");
        }
    }

    #[test]
    fn a_variable_is_set_by_all_that_may_fill_it_and_by_no_trial_of_a_function() {
        let fillers = ["T = []", "T[0] = 1", "for i in R: T.append(i)", "fill(3)", "shuffle(T)", "T += [1]"];
        let others = "def fill(n):\n  T.append(n)\ndef f(n):\n  T[n] = 1\n  return 1\nf(99)\nprint(T)\nU = T";
        let code = format!("{others}\n{}", fillers.join("\n"));
        let parts = parts(&code);
        let setters = Setters::of(&parts);
        assert_eq!(Vec::from_iter(setters.places("T").iter().map(|&at| parts[at].text.trim())), fillers);
    }
}
