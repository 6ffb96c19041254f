//! A graph as a student writes it: a Python literal, or something looser, such as `A-B B-C` or `A: B, B: A C`.

use std::collections::BTreeMap;

use crate::base::{Kind, Result, limits};
use crate::syntax::names;
use crate::syntax::python::reading;
use crate::syntax::python::{PyValue, assignment};

const FORMS: &str =
    "Write edges, as in `A-B, B-C`, or lists of neighbours, as in `{A: [B], B: [A, C], C: [B]}`.";

/// A dict of lists, or a list of pairs or of rows. Whether that makes sense as a graph is for the goal to say.
pub fn read(text: &str, is_name: &dyn Fn(&str) -> bool) -> Result<PyValue> {
    limits::ANSWER_BYTES.check(text.len())?;
    let text = assignment(text).map_or(text, |(_, value)| value);
    let value = match text.contains(['[', '(']) {
        true => reading::value(text)?,
        false if text.contains(':') && !text.contains(": {") => {
            lists(&text.trim_matches(['{', '}']).replace(';', ","), is_name)
        }
        false if text.contains('{') => reading::value(text)?,
        false => rows(text, is_name)?,
    };
    match value {
        PyValue::Dict(entries) => {
            Ok(PyValue::Dict(entries.into_iter().map(|(node, list)| (node, spread(list, is_name))).collect()))
        }
        // `(A, B)` is one edge.
        PyValue::Tuple(pair) if pair.len() == 2 && pair.iter().all(|end| end.name().is_some()) => {
            Ok(PyValue::List(vec![PyValue::Tuple(pair)]))
        }
        _ => match value.items() {
            Some(items) => {
                Ok(PyValue::List(items.into_iter().map(|item| spread(item.clone(), is_name)).collect()))
            }
            None => Err(Kind::Syntax.error("That is not a graph.").hint(FORMS)),
        },
    }
}

/// Makes items of bare words that had no commas between them, as in `[B C]` or `A-B`.
fn spread(list: PyValue, is_name: &dyn Fn(&str) -> bool) -> PyValue {
    let words = |text: &str| {
        names::read(text, is_name).unwrap_or_default().into_iter().map(|word| node(&word)).collect()
    };
    match (&list, list.items().as_deref()) {
        (PyValue::Text(text), _) => PyValue::List(words(text)),
        (PyValue::Number(_), _) => PyValue::List(vec![list]),
        (_, Some([PyValue::Text(text)])) if text.contains(' ') => PyValue::List(words(text)),
        _ => list,
    }
}

fn node(word: &str) -> PyValue {
    let number =
        reading::value(word).ok().filter(|value| value.to_string() == word && value.name().is_some());
    number.unwrap_or_else(|| PyValue::Text(word.trim_matches(['\'', '"']).to_string()))
}

/// `A: B C, B: A`, with or without the commas. Each colon comes after a node, and begins its list.
fn lists(text: &str, is_name: &dyn Fn(&str) -> bool) -> PyValue {
    let (mut entries, mut pieces) = (BTreeMap::new(), text.split(':').map(str::trim).peekable());
    let mut key = pieces.next().unwrap_or_default();
    while let Some(piece) = pieces.next() {
        let at_comma = piece.rsplit_once(',').filter(|(_, after)| is_name(after.trim()));
        let (list, next_key) = match pieces.peek() {
            Some(_) => at_comma.or(piece.rsplit_once(char::is_whitespace)).unwrap_or(("", piece)),
            None => (piece, ""),
        };
        entries.insert(node(key), PyValue::Text(list.trim().trim_end_matches(',').to_string()));
        key = next_key.trim();
    }
    PyValue::Dict(entries.into_iter().collect())
}

/// Each way to join two nodes, and the one mark that stands for it. Longer ones come first.
const JOINS: [(&str, &str); 11] = [
    ("<->", "="),
    ("↔", "="),
    ("-->", ">"),
    ("->", ">"),
    ("→", ">"),
    ("<--", "<"),
    ("<-", "<"),
    ("←", "<"),
    ("--", "-"),
    ("–", "-"),
    ("—", "-"),
];
const MARKS: [char; 4] = ['-', '=', '>', '<'];

/// Whether edges were typed with arrows, so that each pair goes only one way.
pub fn has_arrows(text: &str) -> bool {
    text.contains(['>', '<', '→', '←', '↔'])
}

/// `A-B B-C`, `A-B-C`, `AB, BC`, or a matrix as `0 1, 1 0` or `01 10`.
fn rows(typed: &str, is_name: &dyn Fn(&str) -> bool) -> Result<PyValue> {
    let mut text = reading::without_conjunctions(typed);
    for (join, mark) in JOINS {
        text = text.replace(join, mark);
    }
    for mark in MARKS {
        text = text.split(mark).map(str::trim).collect::<Vec<_>>().join(&mark.to_string());
    }
    // In `0,1; 1,0`, the commas are inside the rows.
    let separators: &[char] =
        if text.contains(';') && !text.contains(MARKS) { &[';'] } else { &[',', '/', ';'] };
    let pieces: Vec<&str> = match text.contains(separators) {
        true => text.split(separators).map(str::trim).filter(|piece| !piece.is_empty()).collect(),
        false => text.split_whitespace().collect(),
    };
    let mut rows = Vec::new();
    for piece in pieces {
        if piece.contains(MARKS) {
            rows.extend(chain(piece, has_arrows(typed))?);
        } else {
            let is_cell = |word: &str| word == "0" || word == "1" || (word != piece && is_name(word));
            rows.push(PyValue::List(names::read(piece, &is_cell)?.iter().map(|word| node(word)).collect()));
        }
    }
    Ok(PyValue::List(rows))
}

/// The edges of `A-B>C`. Among arrows, a plain line goes both ways.
fn chain(piece: &str, is_among_arrows: bool) -> Result<Vec<PyValue>> {
    let names: Vec<&str> = piece.split(MARKS).collect();
    if names.contains(&"") {
        return Err(Kind::Syntax.error("An edge needs a node at each end.").hint(FORMS));
    }
    let mut edges = Vec::new();
    for (ends, mark) in names.windows(2).zip(piece.matches(MARKS)) {
        if mark != "<" {
            edges.push(PyValue::Tuple(vec![node(ends[0]), node(ends[1])]));
        }
        if mark != ">" && is_among_arrows {
            edges.push(PyValue::Tuple(vec![node(ends[1]), node(ends[0])]));
        }
    }
    Ok(edges)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reread(text: &str) -> String {
        read(text, &|name| ["A", "B", "C", "Port Royal"].contains(&name))
            .unwrap()
            .to_string()
            .replace('(', "[")
            .replace(')', "]")
    }

    #[test]
    fn each_form_may_be_written_loosely() {
        for (plain, spellings) in [
            (
                "{'A': ['B', 'C'], 'B': [], 'C': ['A']}",
                &[
                    "A: B C, B: -, C: A",
                    "A: B, C B: C: A",
                    "A: B, C; B: ; C: A",
                    "g = {A: [B C], B: [], C: [A]}",
                    "{A: BC, B:, C: A}",
                ][..],
            ),
            (
                "[['A', 'B'], ['B', 'C']]",
                &[
                    "A-B B-C",
                    "A - B - C",
                    "AB, BC",
                    "A B, B C",
                    "(A,B) (B,C)",
                    "[A-B, B->C]",
                    "A--B; B -- C",
                    "A-B and B-C.",
                    "A->B, C<-B",
                ],
            ),
            ("[['A', 'B'], ['B', 'A'], ['B', 'C']]", &["A<->B->C", "A-B, B → C"]),
            (
                "[[0, 1], [1, 0]]",
                &["01 10", "0 1, 1 0", "0 1 / 1 0", "[[0 1] [1 0]]", "0,1; 1,0", "[0 1; 1 0]"],
            ),
            ("{'A': ['Port Royal'], 'Port Royal': ['A']}", &["A: Port Royal, Port Royal: A"]),
        ] {
            for text in spellings.iter().chain([&plain]) {
                assert_eq!(reread(text), plain, "{text}");
            }
        }
    }

    #[test]
    fn no_node_has_an_empty_name() {
        for text in ["A-", "-B", "A---B", "A-B, ->C"] {
            assert!(read(text, &|_| true).is_err(), "{text}");
        }
    }
}
