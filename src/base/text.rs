//! Small jobs on text: decoding, comparing loosely, and wording numbers and lists.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Kind, Result};

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Kind::BadFile.error("This is not UTF-8 text.").hint("Save it as UTF-8 and try again."));
    }
    Ok(text)
}

/// Undoes what editors do to text unasked: other line ends, non-breaking spaces and decomposed accents.
pub fn tidy(text: &str) -> Cow<'_, str> {
    const HARD_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    // Each step frees the copy before it, as a graph's text can be hundreds of megabytes.
    let mut text = Cow::Borrowed(text);
    for line_end in ["\r\n", "\r"] {
        if text.contains('\r') {
            text = text.replace(line_end, "\n").into();
        }
    }
    if !text.is_ascii() && text.contains(HARD_SPACES) {
        text = text.replace(HARD_SPACES, " ").into();
    }
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The form in which names are compared when case and accents are ignored.
pub fn fold(name: &str) -> String {
    let letters = name.nfd().filter(|&c| !is_combining_mark(c));
    letters.map(|c| if c == '’' { '\'' } else { c }).flat_map(char::to_lowercase).collect()
}

/// Whether a file's name has one of these endings, in any case.
pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Whether a character would act on a terminal instead of being shown by it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out control characters, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(spell).collect())
}

/// The parts of a sentence, each with whether it is between backticks. If one is unpaired, none is markup.
pub fn backticked(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let has_pairs = text.matches('`').count().is_multiple_of(2);
    text.split(move |c| has_pairs && c == '`').zip([false, true].into_iter().cycle())
}

/// Shortens users' text so that a message which quotes it stays readable.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => Cow::Owned(format!("{}...", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

pub fn first_sentence(text: &str) -> &str {
    let ends_one =
        |&(at, _): &(usize, &str)| !["e.g", "i.e", "etc"].iter().any(|short| text[..at].ends_with(short));
    text.match_indices(". ").find(ends_one).map_or(text, |(at, _)| &text[..=at])
}

/// The candidates that `typed` could be a misspelling of, nearest first.
pub fn near<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>, most: usize) -> Vec<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let allowed = if length <= 4 { 1 } else { 2 };
    let mut found: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .collect();
    found.sort_by_key(|&(distance, _)| distance);
    let nearest = found.first().map(|&(distance, _)| distance);
    let equally_near = found.into_iter().take_while(|&(distance, _)| Some(distance) == nearest);
    equally_near.take(most).map(|(_, name)| name).collect()
}

/// A whole number with thousands commas.
pub fn commas(number: impl Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) && grouped != "-" {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 move", "1,023 moves".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = commas(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_decoded_or_refused_by_name() {
        assert_eq!(decode(b"\xef\xbb\xbfshow").unwrap(), "show");
        assert_eq!(decode(b"\xff\xfeh\0i\0").unwrap(), "hi");
        assert!(decode(b"R\xedos").unwrap_err().to_string().contains("Save it as UTF-8"));
    }

    #[test]
    fn editors_habits_are_undone() {
        assert_eq!(tidy("Ocho\u{a0}Ri\u{301}os\r\n"), "Ocho Ríos\n");
        assert_eq!(fold("Ocho Ríos"), "ocho rios");
    }

    #[test]
    fn numbers_and_lists_are_worded() {
        assert_eq!([commas(999), commas(1000), commas(-123_456)], ["999", "1,000", "-123,456"]);
        assert_eq!([counted(1, "move"), counted(1023, "move")], ["1 move", "1,023 moves"]);
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn only_the_nearest_names_are_suggested() {
        assert_eq!(near("mvoe", ["solve", "move"], 3), ["move"]);
        assert_eq!(near("jamiaca", ["Jamaican", "Jamaica"], 3), ["Jamaica"]);
    }
}
