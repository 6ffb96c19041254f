//! The lettered options of a task.

use crate::base::{Kind, Result};

#[derive(Clone, Debug)]
pub struct Choice {
    pub letter: char,
    pub text: String,
    /// What to tell a student who picks it.
    pub why: Option<String>,
}

/// Letters of options, however they are spaced or punctuated: `b a c`, `B, A, C`, `(b)` or `bac`.
pub fn letters(text: &str, options: &[Choice]) -> Result<String> {
    let Some(last) = options.last() else {
        return Err(Kind::Syntax.error("This goal needs `option:` lines."));
    };
    let letters: String =
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect();
    let is_option = |letter: char| ('a'..=last.letter).contains(&letter);
    if letters.is_empty() || !letters.chars().all(is_option) {
        return Err(Kind::Syntax.error(format!("The options are the letters a to {}.", last.letter)));
    }
    match letters.char_indices().find(|&(at, letter)| letters[..at].contains(letter)) {
        Some((_, letter)) => Err(Kind::Syntax
            .error(format!("Option {letter} is named twice. Give only letters, each at most once."))),
        None => Ok(letters),
    }
}

/// What to tell a student who picks this letter.
pub fn why(options: &[Choice], letter: char) -> Option<&str> {
    options.iter().find(|option| option.letter == letter)?.why.as_deref()
}
