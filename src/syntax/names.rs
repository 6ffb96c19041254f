//! A list of names as a student writes a path or a queue.

use super::python::{self, Literal};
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
    let Ok(Literal::List(items)) = python::parse(text) else {
        return split(inside);
    };
    let name = |item| match item {
        Literal::Text(name) | Literal::Number(name) => Ok(name),
        _ => Err(Kind::Syntax.error("This list must hold names and nothing else.")),
    };
    items.into_iter().map(name).collect()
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
    fn quotes_hide_separators_and_arrows_outrank_commas() {
        assert_eq!(parse("'a -> b' \"c, d\"").unwrap(), ["a -> b", "c, d"]);
        assert_eq!(parse("0,1 - - -> 1 0 -").unwrap(), ["0,1 - -", "1 0 -"]);
    }
}
