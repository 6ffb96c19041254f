//! The lettered options of a task.

use crate::base::random::{Random, derive_seed};
use crate::base::text::fold;
use crate::base::{Kind, Result};

#[derive(Clone, Debug)]
pub struct Choice {
    /// As the student sees it.
    pub letter: char,
    /// As its place in the lesson gives it. Goals and stored answers use this one.
    pub written_letter: char,
    pub text: String,
    /// The text with the names of its variables, and so the same for every instance.
    pub unfilled: String,
    /// What to tell a student who picks it.
    pub why: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lettering {
    AsWritten,
    Shuffled,
}

/// In the order that they are shown.
#[derive(Clone, Debug, Default)]
pub struct TaskOptions(Vec<Choice>);

impl TaskOptions {
    pub fn new(mut choices: Vec<Choice>, lettering: Lettering, seed: u32) -> TaskOptions {
        if lettering == Lettering::Shuffled
            && !choices.iter().any(|choice| names_others(choice, choices.len()))
        {
            // "None of the above" must keep the same ones above it.
            let movable = choices.iter().position(|choice| choice.text.to_lowercase().contains("the above"));
            let movable = ..movable.unwrap_or(choices.len());
            Random::new(derive_seed(seed.into(), &["options"])).shuffle(&mut choices[movable]);
            for (letter, choice) in ('a'..='z').zip(&mut choices) {
                choice.letter = letter;
            }
        }
        TaskOptions(choices)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn are_shuffled(&self) -> bool {
        self.iter().any(|choice| choice.letter != choice.written_letter)
    }

    pub fn written(&self, written_letter: char) -> Option<&Choice> {
        self.iter().find(|choice| choice.written_letter == written_letter)
    }

    /// The letter that the student sees.
    pub fn shown(&self, written_letter: char) -> char {
        self.written(written_letter).map_or(written_letter, |choice| choice.letter)
    }

    /// Letters, however they are spaced or punctuated: `b a c`, `B, A and C`, `option (b)` or `bac`.
    pub fn letters(&self, text: &str) -> Result<String> {
        let Some(last) = self.0.last() else {
            return Err(Kind::Syntax.error("This goal needs `option:` lines."));
        };
        let text = text.to_ascii_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric());
        let letters: String = words
            .filter(|word| !["and", "then", "option", "options", "line", "lines"].contains(word))
            .collect();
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

    /// The written letters of what a student gives: letters as they see them, or the words of one option.
    pub fn chosen(&self, text: &str) -> Result<String> {
        self.reading(text).map_or_else(|| self.lettered(text), |choice| Ok(choice.written_letter.to_string()))
    }

    /// The written letters, of letters as the student sees them.
    pub fn lettered(&self, text: &str) -> Result<String> {
        let letters = self.letters(text)?;
        let lettered = |letter| self.iter().find(|choice| choice.letter == letter);
        Ok(letters.chars().filter_map(lettered).map(|choice| choice.written_letter).collect())
    }

    /// The one option that reads like this. A small letter by itself is always an option's letter.
    pub fn reading(&self, text: &str) -> Option<&Choice> {
        let bare = |text: &str| text.replace(['`', '"', '\'', ' '], "").trim_end_matches('.').to_string();
        let typed = bare(text);
        let is_letter = typed.len() == 1 && typed.chars().all(|c| c.is_ascii_alphabetic());
        let reads_so = |choice: &&Choice| match is_letter {
            true => bare(&choice.text) == typed && typed != typed.to_lowercase(),
            false => fold(&bare(&choice.text)) == fold(&typed),
        };
        let mut found = self.iter().filter(reads_so);
        found.next().filter(|_| found.next().is_none())
    }

    /// Whether a capital letter, such as a node's name, is spoken of by options other than the one with that letter.
    pub fn speak_of(&self, capital: &str) -> bool {
        let mentions =
            |choice: &&Choice| choice.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == capital);
        self.iter().filter(mentions).any(|choice| !capital.eq_ignore_ascii_case(&choice.letter.to_string()))
    }
}

/// As "Both a and b" does, which would no longer be true of shuffled options.
fn names_others(choice: &Choice, option_count: usize) -> bool {
    let text = choice.text.to_lowercase();
    let words = text.split([' ', ',', '.', '(', ')']).filter(|word| !word.is_empty());
    let is_joining = |word: &&str| {
        ["both", "neither", "only", "and", "or", "nor", "but", "not", "option", "options"].contains(word)
    };
    let (joining, rest): (Vec<&str>, Vec<&str>) = words.partition(is_joining);
    let is_other = |word: &&str| {
        ('a'..='z')
            .take(option_count)
            .any(|letter| letter != choice.written_letter && word.chars().eq([letter]))
    };
    !joining.is_empty() && !rest.is_empty() && rest.iter().all(is_other)
}
