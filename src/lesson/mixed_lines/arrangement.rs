//! Reading an answer such as `c >a >>d >b`.

use crate::base::{Kind, Result};
use crate::syntax::Args;

pub const HOW_TO_ARRANGE: &str =
    "Give the letters in order, with a `>` for each level of indentation, as in `answer c >a >>d >b`.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedLine {
    /// Among the mixed lines.
    pub index: usize,
    pub depth: usize,
}

pub fn letter_of(index: usize) -> char {
    ('a'..='z').nth(index).unwrap_or('?')
}

/// For a line that was typed without `answer`.
pub fn looks_like_arrangement(text: &str) -> bool {
    text.contains('>') && text.split([' ', ',', '>']).all(|word| word.len() <= 1)
}

/// `count` is how many lines there are to choose from.
pub fn read_arrangement(args: &mut Args, count: usize) -> Result<Vec<PlacedLine>> {
    let whole = args.span();
    let (mut placed, mut depth) = (Vec::<PlacedLine>::new(), 0);
    for (offset, typed) in args.take_verbatim().char_indices() {
        let (span, letter) =
            (whole.start + offset..whole.start + offset + typed.len_utf8(), typed.to_ascii_lowercase());
        match (0..count).find(|&index| letter_of(index) == letter) {
            Some(index) if placed.iter().any(|line| line.index == index) => {
                let error = Kind::Syntax.error(format!("Line {letter} is there twice."));
                return Err(error.hint("Each line can be used only once.").at(span));
            }
            Some(index) => placed.push(PlacedLine { index, depth: std::mem::take(&mut depth) }),
            None if typed == '>' => depth += 1,
            None if typed == ',' || typed.is_whitespace() => {}
            None if typed.is_ascii_alphabetic() => {
                let advice = format!("They go from a to {}. `task` shows them again.", letter_of(count - 1));
                return Err(Kind::Syntax.error(format!("There is no line {letter}.")).hint(advice).at(span));
            }
            None => {
                return Err(Kind::Syntax
                    .error("That is not the letter of a line.")
                    .hint(HOW_TO_ARRANGE)
                    .at(span));
            }
        }
    }
    match (depth, placed.is_empty()) {
        (0, false) => Ok(placed),
        (0, true) => Err(args.missing("the letters of the lines").hint(HOW_TO_ARRANGE)),
        _ => Err(Kind::Syntax
            .error("A `>` goes before the letter that it indents.")
            .hint(HOW_TO_ARRANGE)
            .at(whole)),
    }
}
