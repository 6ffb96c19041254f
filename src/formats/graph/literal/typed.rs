//! A graph that is typed as loosely as an answer may be: `{A: [B], B: [A]}`.

use std::collections::HashSet;

use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::syntax::names;
use crate::syntax::python::{self, Numeral, PyValue, is_bare_name, is_number};

/// Among other words, one of these shows that they are code.
const KEYWORDS: [&str; 8] = ["else", "for", "if", "in", "is", "lambda", "not", "or"];

/// The value as it would be with all its quotes and commas.
pub fn parse(text: &str) -> Result<PyValue> {
    let mut value = python::parse_typed(text)?;
    let keys = if let PyValue::Dict(entries) = &value { &entries[..] } else { &[] };
    let spelling = |(key, _): &(PyValue, PyValue)| match key {
        PyValue::Bare(name) | PyValue::Text(name) => Some(name.clone()),
        _ => None,
    };
    let nodes = ListedNodes(keys.iter().filter_map(spelling).collect());
    if let PyValue::Dict(entries) = &mut value {
        for (_, neighbors) in entries.iter_mut() {
            nodes.add_brackets(neighbors);
        }
    }
    nodes.add_quotes(&mut value)?;
    nodes.check_no_mistyped_number(&value)?;
    Ok(value)
}

/// The nodes that have a list of their own. They show where one name ends and the next begins.
struct ListedNodes(HashSet<String>);

impl ListedNodes {
    /// `A: B` is `A: [B]`. Numbers are left alone, as they could be distances.
    fn add_brackets(&self, neighbors: &mut PyValue) {
        if let PyValue::Bare(words) = neighbors
            && !is_number(words)
            && !matches!(meaning(words), Ok(PyValue::None))
            && let Some(names) = self.split(words)
        {
            *neighbors = PyValue::List(names.into_iter().map(PyValue::Bare).collect());
        }
    }

    fn add_quotes(&self, value: &mut PyValue) -> Result<()> {
        match value {
            PyValue::Bare(words) => *value = meaning(words)?,
            PyValue::Dict(entries) => {
                for (key, value) in entries.iter_mut() {
                    self.add_quotes(key)?;
                    self.add_quotes(value)?;
                }
            }
            PyValue::List(items) | PyValue::Tuple(items) | PyValue::Set(items) => {
                self.add_commas(items)?;
                items.iter_mut().try_for_each(|item| self.add_quotes(item))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// `[B C]` is two nodes if each is known, and `[May Pen]` is one if that is.
    fn add_commas(&self, items: &mut Vec<PyValue>) -> Result<()> {
        let is_alone = items.len() == 1;
        for item in &*items {
            let PyValue::Bare(words) = item else { continue };
            if !words.contains(' ') || self.0.contains(words) {
                continue;
            }
            // Where no node has a list, `(A B)` can only be an edge.
            let is_edge = is_alone && self.0.is_empty() && words.split_whitespace().count() == 2;
            let ends = || (is_edge && meaning(words).is_ok()).then(|| spaced(words));
            match (self.split(words).or_else(ends), is_alone) {
                (Some(names), true) => {
                    *items = names.into_iter().map(PyValue::Bare).collect();
                    break;
                }
                (None, false) if words.contains(char::is_alphabetic) => {}
                _ => {
                    meaning(words)?;
                    let message = format!("`{}` could be one name or several.", excerpt(words));
                    let hint = "Put commas between names, or quotes around a name that has a space.";
                    return Err(Kind::Syntax.error(message).hint(hint));
                }
            }
        }
        Ok(())
    }

    /// One word among numbers, such as the letter in `[[0, 1], [1, O]]`, is more likely a slip than a name.
    fn check_no_mistyped_number(&self, value: &PyValue) -> Result<()> {
        match value.texts()[..] {
            [word] if !self.0.contains(word) && has_number(value) => Err(Kind::Syntax
                .error(format!("`{}` is the only name among numbers.", excerpt(word)))
                .hint("If it is a name, put quotes around it.")),
            _ => Ok(()),
        }
    }

    fn split(&self, words: &str) -> Option<Vec<String>> {
        let is_node = |name: &str| self.0.contains(name);
        // The `2. 3` of a list is a mistyped comma.
        if words.split_whitespace().all(|word| is_number(word) && !word.ends_with('.')) {
            return Some(spaced(words));
        }
        // A sum such as `2 - 1` is no list.
        let names = names::read(words, &is_node).ok().filter(|_| words.contains(char::is_alphabetic));
        names.filter(|names| names.iter().all(|name| is_node(name)))
    }
}

fn has_number(value: &PyValue) -> bool {
    matches!(value, PyValue::Number(_)) || value.children().any(has_number)
}

/// Unlike the apostrophe in `O'Hare`, that in `B'` has lost its partner, or is code.
fn has_stray_quote(word: &str) -> bool {
    word.starts_with(['\'', '’']) || word.ends_with(['\'', '’'])
}

fn spaced(words: &str) -> Vec<String> {
    words.split_whitespace().map(String::from).collect()
}

fn meaning(words: &str) -> Result<PyValue> {
    let is_code =
        |word: &str| (word != words && KEYWORDS.contains(&word)) || !word.contains(char::is_alphanumeric);
    match words {
        "True" | "true" => Ok(PyValue::Bool(true)),
        "False" | "false" => Ok(PyValue::Bool(false)),
        "None" | "none" | "null" => Ok(PyValue::None),
        _ if is_number(words) => Ok(PyValue::Number(Numeral(words.into()))),
        _ if words.split_whitespace().any(has_stray_quote) => Err(Kind::Syntax
            .error(format!("A quote in `{}` has no partner.", excerpt(words)))
            .hint("Put a quote at each end of a name, or at neither.")),
        _ if is_bare_name(words) && !words.split_whitespace().any(is_code) => Ok(PyValue::Text(words.into())),
        _ => Err(Kind::Syntax
            .error(format!("`{}` is not a name, and code is not run.", excerpt(words)))
            .hint("If it is a name, put quotes around it.")),
    }
}
