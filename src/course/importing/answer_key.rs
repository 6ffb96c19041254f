//! Solutions and checkers that are kept apart from the lab, as in a filled-in copy or a module.

use std::collections::BTreeMap;

use super::checks::{CheckReader, Expectation};
use super::machinery::PlainCode;
use super::markers::CellVersions;
use super::python::{WrittenCall, WrittenFunction, assigned, is_literal, on_one_line};
use crate::syntax::code::has_code;
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::{tokens, whole_lines};

/// Each text that defines a name, in order.
#[derive(Default)]
pub struct DefinitionsByName(pub BTreeMap<String, Vec<String>>);

impl DefinitionsByName {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> DefinitionsByName {
        let mut all = DefinitionsByName::default();
        for versions in cells.filter_map(CellVersions::of_code) {
            for part in parts(&PlainCode::of(&versions.instructors).code) {
                all.add(part);
            }
        }
        all
    }

    pub fn add(&mut self, part: Part) {
        if !part.key.is_empty() {
            self.0.entry(part.key.into()).or_default().push(part.text.into());
        }
    }

    pub fn all(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], |texts| texts)
    }

    /// What a checker wants, if its definition says so plainly.
    pub fn wanted_by(&self, checker: &str) -> Option<String> {
        let part = *parts(self.all(checker).last()?).iter().find(|part| part.key == checker)?;
        let Some(function) = WrittenFunction::of(part) else {
            // Such as `check_3 = make_checker(6)`.
            let (_, value) = assigned(part)?;
            let call = WrittenCall::of(&value).filter(|call| call.named.is_empty())?;
            return call
                .positional
                .first()
                .filter(|only| call.positional.len() == 1 && is_literal(only))
                .map(|only| only.to_string());
        };
        let (answer, body) = (*function.parameters().first()?, function.statements());
        let first = on_one_line(whole_lines(&body).into_iter().find(|line| has_code(line))?)?;
        // With `elif`, the first test may be for a wrong answer.
        let condition = first.strip_prefix("if ").filter(|_| tokens(&body).all(|word| word != "elif"));
        let line = condition.map_or(&*first, |condition| condition.trim_end_matches(':'));
        match &(CheckReader { is_students: &|name| name == answer }).read(line)?[..] {
            [Expectation { got, wanted: Some(wanted), in_any_order: false, within: None, .. }]
                if got == answer && is_literal(wanted) && got != line =>
            {
                Some(wanted.clone())
            }
            _ => None,
        }
    }
}
