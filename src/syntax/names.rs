//! A list of names as a student writes a path or a queue.

use super::python::{self, Numeral, OpenBrackets, PyValue};
use super::word::{is_quote, quoted};
use crate::base::{Kind, Result};

/// `-->` comes before `->`, which it contains.
const ARROWS: &[&str] = &["-->", "->", "=>", "→", ">"];

/// Splits at arrows if there are any, else at commas, else at spaces, honouring quotes. A Python list works too.
pub fn parse(text: &str) -> Result<Vec<String>> {
    let text = text.trim();
    let Some(inside) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return split(text);
    };
    let Ok(PyValue::List(items)) = python::parse(text) else {
        return split(inside);
    };
    let name = |item| match item {
        PyValue::Text(name) | PyValue::Number(Numeral(name)) => Ok(name),
        _ => Err(Kind::Syntax.error("This list must hold names and nothing else.")),
    };
    items.into_iter().map(name).collect()
}

/// How students say that a list has nothing in it.
const NOTHING: [&str; 8] = ["-", "none", "nothing", "nobody", "empty", "[]", "{}", "()"];

/// Takes the first way of splitting the text in which every piece is a name: `A-B-C` and `ABC` are two more ways.
/// If there is none, it is split as [`parse`] splits it.
pub fn read(text: &str, is_name: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let text = text.trim();
    if let Some(only) = name(text).filter(|whole| is_name(whole)) {
        return Ok(vec![only]);
    }
    if NOTHING.iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return Ok(Vec::new());
    }
    let inside = text.trim_start_matches(['(', '{']).trim_end_matches([')', '}', '.']);
    let is_gap = |c: char| c.is_whitespace() || ",;-–—>→".contains(c);
    let words = || inside.split(is_gap).filter(|word| !["", "to", "then", "and"].contains(word));
    let readings: [&dyn Fn() -> Option<Vec<String>>; 6] = [
        &|| parse(text).ok(),
        &|| parse(inside).ok(),
        // A position may end in a dash, which makes `->` look like `-->`.
        &|| Some(inside.split("->").filter_map(name).collect()),
        &|| Some(bracketed(text)?.into_iter().map(String::from).collect()),
        &|| Some(words().map(String::from).collect()),
        &|| Some(words().flat_map(str::chars).map(String::from).collect()),
    ];
    let is_sound = |names: &Vec<String>| !names.is_empty() && names.iter().all(|name| is_name(name));
    readings.iter().filter_map(|reading| reading()).find(is_sound).map_or_else(|| parse(text), Ok)
}

/// Names that each have their own brackets, and so need no quotes: `(0, 0) (3, 4)`.
pub fn bracketed(text: &str) -> Option<Vec<&str>> {
    let (mut names, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let after_type = rest.trim_start_matches(char::is_alphabetic);
        let end = after_type.starts_with(['(', '[', '{']).then(|| OpenBrackets::default().scan(rest))??;
        names.push(&rest[..end]);
        rest = rest[end..].trim_start_matches([' ', ',', '-', '>', '→']);
        rest = rest.strip_prefix("to ").unwrap_or(rest);
    }
    Some(names)
}

/// A path may also be written from its far end, as a walk back by parents is: `E <- J <- B`.
pub fn read_path(text: &str, is_name: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    for arrow in ["<-", "<--", "<=", "←", "<"] {
        let names: Vec<String> = text.rsplit(arrow).filter_map(name).collect();
        if names.len() > 1 && names.iter().all(|name| is_name(name)) {
            return Ok(names);
        }
    }
    read(text, is_name)
}

fn split(text: &str) -> Result<Vec<String>> {
    for separators in [ARROWS, &[","]] {
        let names =
            split_at(text, |rest| separators.iter().find_map(|separator| rest.strip_prefix(separator)))?;
        if names.len() > 1 {
            return Ok(names.into_iter().flatten().collect());
        }
    }
    Ok(split_at(text, |rest| rest.strip_prefix(char::is_whitespace))?.into_iter().flatten().collect())
}

/// The pieces between separators, with `None` for an empty one.
fn split_at<'a>(
    text: &'a str,
    separator: impl Fn(&'a str) -> Option<&'a str>,
) -> Result<Vec<Option<String>>> {
    let mut pieces = Vec::new();
    let (mut start, mut rest, mut at_word) = (text, text, true);
    while let Some(next) = rest.chars().next() {
        if at_word && is_quote(next) {
            rest = quoted(rest).map_err(|_| Kind::Syntax.error("A quote in this list is never closed."))?.0;
        } else if let Some(after) = separator(rest) {
            pieces.push(name(&start[..start.len() - rest.len()]));
            (start, rest, at_word) = (after, after, true);
        } else {
            (rest, at_word) = (&rest[next.len_utf8()..], next.is_whitespace() || next == ',');
        }
    }
    pieces.push(name(start));
    Ok(pieces)
}

fn name(piece: &str) -> Option<String> {
    match quoted(piece.trim()) {
        Ok(("", inside)) => Some(inside.to_string()),
        _ => Some(piece.trim().to_string()).filter(|name| !name.is_empty()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_list_gives_the_same_names() {
        for text in [
            "Kingston -> Spanish Town->O'Hare",
            "Kingston > Spanish Town → O'Hare",
            "Kingston, Spanish Town,O'Hare,",
            "Kingston “Spanish Town”  O'Hare",
            r#"['Kingston', 'Spanish Town', "O'Hare"]"#,
            "[Kingston, Spanish Town, O'Hare]",
        ] {
            assert_eq!(parse(text).unwrap(), ["Kingston", "Spanish Town", "O'Hare"], "{text}");
        }
    }

    #[test]
    fn a_path_is_split_wherever_that_gives_names() {
        let is_name = |name: &str| ["A", "B", "C", "A-B", "1/0/-", "-/0/1", "1/-/0"].contains(&name);
        for text in ["B-A-C", "BAC", "B – A – C", "C <- A <- B", "C←A←B", "(B, A, C)", "B to A then C."]
        {
            assert_eq!(read_path(text, &is_name).unwrap(), ["B", "A", "C"], "{text}");
        }
        for text in ["1/-/0->1/0/-->-/0/1", "-/0/1<-1/0/-<-1/-/0"] {
            assert_eq!(read_path(text, &is_name).unwrap(), ["1/-/0", "1/0/-", "-/0/1"], "{text}");
        }
        assert_eq!(read_path("A-B", &is_name).unwrap(), ["A-B"]);
        assert_eq!(read_path("A-Z", &is_name).unwrap(), ["A-Z"]);
    }

    #[test]
    fn quotes_hide_separators_and_arrows_outrank_commas() {
        assert_eq!(parse("'a -> b' \"c, d\"").unwrap(), ["a -> b", "c, d"]);
        assert_eq!(parse("0,1 - - -> 1 0 -").unwrap(), ["0,1 - -", "1 0 -"]);
    }
}
