//! Titles that say a solution follows.

use super::python::words_of;
use crate::base::text::excerpt;

const FILLERS: &str = "the to q question exercise key model sample suggested possible reference official instructor instructors s";

#[derive(Clone, Copy, PartialEq)]
pub enum SolutionTitle {
    One,
    /// "Solutions" or "Answers".
    Several,
}

impl SolutionTitle {
    /// Such as "Sample solution", "Answer 2" or "Solutions (staff only)".
    pub fn of(title: &str) -> Option<SolutionTitle> {
        let words = words_of(&excerpt(title.split('(').next()?));
        let is_filler =
            |word: &str| word.starts_with(char::is_numeric) || FILLERS.split(' ').any(|own| own == word);
        match Vec::from_iter(words.iter().map(String::as_str).filter(|word| !is_filler(word)))[..] {
            ["answer" | "solution"] => Some(SolutionTitle::One),
            ["answers" | "solutions"] => Some(SolutionTitle::Several),
            _ => None,
        }
    }
}
