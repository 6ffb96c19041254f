//! The letters and names that a formula may use.

use std::rc::Rc;

use crate::base::text::listed;
use crate::induction::expression::{Expression, Sequence};

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub variable: char,
    pub sequences: &'a [Rc<Sequence>],
    /// The name of the sequence that is being defined.
    pub own: Option<&'a str>,
    pub witnesses: &'a [Expression],
}

pub(super) enum FormulaWord<'a> {
    Alone(Expression),
    /// Its index follows. `None` is the sequence that is being defined.
    Sequence(Option<&'a Rc<Sequence>>),
}

impl<'a> Vocabulary<'a> {
    pub fn new(variable: char, sequences: &'a [Rc<Sequence>]) -> Self {
        Vocabulary { variable, sequences, own: None, witnesses: &[] }
    }

    /// The word that `input` begins with, and what follows it.
    pub(super) fn word<'i>(&self, input: &'i str) -> Option<(&'i str, FormulaWord<'a>)> {
        let (name, after) = input.split_at(input.find(|c: char| !c.is_alphabetic()).unwrap_or(input.len()));
        let index = after.trim_start();
        if index.starts_with(['(', '[']) {
            let mut known = self.sequences.iter();
            let exact = known.clone().find(|sequence| sequence.name == name);
            if self.own == Some(name) {
                return Some((index, FormulaWord::Sequence(None)));
            }
            // A phone changes the case of a first letter unasked.
            if let Some(sequence) =
                exact.or_else(|| known.find(|sequence| sequence.name.eq_ignore_ascii_case(name)))
            {
                return Some((index, FormulaWord::Sequence(Some(sequence))));
            }
        }
        let letter = name.chars().next()?;
        let rest = &input[letter.len_utf8()..];
        // As in `kF(k)`, but not in a word that only begins with the letter.
        if rest.starts_with(char::is_alphabetic) && !self.starts_one_word(rest) {
            return None;
        }
        if letter.eq_ignore_ascii_case(&self.variable) {
            return Some((rest, FormulaWord::Alone(Expression::N)));
        }
        let is_named =
            |witness: &&Expression| matches!(witness, Expression::Witness(own, _) if *own == letter);
        Some((rest, FormulaWord::Alone(self.witnesses.iter().find(is_named)?.clone())))
    }

    fn starts_one_word(&self, input: &str) -> bool {
        let name = input.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        name.chars().count() == 1
            || self.own == Some(name)
            || self.sequences.iter().any(|sequence| sequence.name == name)
    }

    pub(super) fn described(&self) -> String {
        let names = self.sequences.iter().map(|sequence| sequence.name.as_str()).chain(self.own);
        let terms = names.map(|name| format!("{name}(...)"));
        let witnesses = self.witnesses.iter().map(|witness| witness.typed(self.variable));
        let words = [self.variable.to_string()].into_iter().chain(witnesses).chain(terms);
        format!("You may use {}, with numbers, brackets and + - * / ^ and !.", listed(words, "and"))
    }
}
