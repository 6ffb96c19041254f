//! `compare`: what of a call must agree with the solution's, and how closely.

use num_traits::Signed;

use crate::base::{Kind, Result};
use crate::formats::trials::Trial;
use crate::induction::number::{Number, whole};
use crate::syntax::python::{PyValue, written_value};

/// Numbers that are not both whole are equal if they differ by one part in this many.
const ROUNDING: u64 = 1_000_000_000_000;

#[derive(Clone, Debug, Default)]
pub struct CompareRules {
    pub aspects: Vec<Aspect>,
    /// These two are for the result.
    pub in_any_order: bool,
    pub within: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Result,
    Printed,
    Arguments,
}

impl CompareRules {
    /// Takes in one `compare` line.
    pub fn add(&mut self, text: &str) -> Result<()> {
        let text = text.to_lowercase();
        let aspect = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["result"] => Aspect::Result,
            ["result", "in", "any", "order"] => {
                self.in_any_order = true;
                Aspect::Result
            }
            ["result", "within", margin] if let Some(PyValue::Number(margin)) = written_value(margin) => {
                self.within = margin.value().map(|margin| margin.abs());
                Aspect::Result
            }
            ["printed"] => Aspect::Printed,
            ["arguments"] => Aspect::Arguments,
            _ => {
                return Err(Kind::Syntax.error(
                    "`compare` takes one of `result`, `result in any order`, `result within 1e-6`, `printed` and `arguments`.",
                ));
            }
        };
        self.include(aspect);
        Ok(())
    }

    pub fn include(&mut self, aspect: Aspect) {
        if !self.has(aspect) {
            self.aspects.push(aspect);
        }
    }

    pub fn has(&self, aspect: Aspect) -> bool {
        self.aspects.contains(&aspect)
    }

    /// The first way in which one finished call is not as another.
    pub fn disagreement(&self, own: &Trial, right: &Trial) -> Option<Aspect> {
        self.aspects.iter().copied().find(|&aspect| !self.agrees_in(aspect, own, right))
    }

    pub fn agrees_in(&self, aspect: Aspect, own: &Trial, right: &Trial) -> bool {
        match aspect {
            Aspect::Result => match (&own.value, &right.value) {
                (Some(own), Some(right)) => self.are_same_texts(own, right),
                (own, right) => own == right,
            },
            Aspect::Printed => printed_lines(&own.printed) == printed_lines(&right.printed),
            Aspect::Arguments => {
                own.arguments.len() == right.arguments.len() && changed_argument(own, right).is_none()
            }
        }
    }

    pub fn are_same_texts(&self, own: &str, right: &str) -> bool {
        own == right
            || match (generated_items(own), generated_items(right)) {
                (Some(own), Some(right)) => self.are_same_texts(own, right),
                _ => written_value(right).is_some_and(|right| self.is_value(own, &right)),
            }
    }

    fn is_value(&self, own: &str, right: &PyValue) -> bool {
        written_value(own).is_some_and(|own| self.are_same(&own, right))
    }

    fn are_same(&self, own: &PyValue, right: &PyValue) -> bool {
        match (own, right) {
            (PyValue::List(own), PyValue::List(right)) | (PyValue::Tuple(own), PyValue::Tuple(right))
                if self.in_any_order =>
            {
                let [own, right] = [own, right].map(|items| {
                    let mut items: Vec<&PyValue> = items.iter().collect();
                    items.sort();
                    items
                });
                own.len() == right.len()
                    && own.iter().zip(right).all(|(own, right)| self.are_close(own, right))
            }
            _ => self.are_close(own, right),
        }
    }

    pub fn are_close(&self, own: &PyValue, right: &PyValue) -> bool {
        match (own, right) {
            _ if own == right => true,
            (PyValue::Number(own), PyValue::Number(right)) => {
                own.value().zip(right.value()).is_some_and(|(own, right)| {
                    let gap = (&own - &right).abs();
                    // Two right ways of working out a float may round differently.
                    let is_rounding =
                        !(own.is_integer() && right.is_integer()) && &gap * whole(ROUNDING) <= right.abs();
                    is_rounding || self.within.as_ref().is_some_and(|margin| gap <= *margin)
                })
            }
            _ => {
                own.is_collection()
                    && own.kind() == right.kind()
                    && own.children().count() == right.children().count()
                    && own.children().zip(right.children()).all(|(own, right)| self.are_close(own, right))
            }
        }
    }
}

/// The list of a generator's items.
pub fn generated_items(text: &str) -> Option<&str> {
    text.strip_prefix("generator(")?.strip_suffix(')')
}

/// The index of the first that the two calls leave differently.
pub fn changed_argument(own: &Trial, right: &Trial) -> Option<usize> {
    let exact = CompareRules::default();
    own.arguments.iter().zip(&right.arguments).position(|(own, right)| !exact.are_same_texts(own, right))
}

/// Nobody can see spaces at the end of a line, or empty lines at the end of it all.
pub fn printed_lines(printed: &str) -> Vec<&str> {
    printed.trim_end().lines().map(str::trim_end).collect()
}
