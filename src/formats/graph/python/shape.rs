//! The few shapes of statement that are understood.

use crate::syntax::python::{self, bracketed, is_name};

pub enum Shape<'a> {
    /// `name = value`
    Assignment { name: &'a str, value: &'a str },
    /// `name[key] = value`
    ItemAssignment { name: &'a str, keys: Vec<&'a str>, value: &'a str },
    /// `name[key].method(arguments)`, with any number of keys. `name += value` is a call of `extend`.
    Method { name: &'a str, keys: Vec<&'a str>, method: &'a str, arguments: Vec<&'a str> },
}

impl<'a> Shape<'a> {
    pub fn of(code: &'a str) -> Option<Shape<'a>> {
        if let Some((name, value)) = python::assignment(code) {
            return Some(Shape::Assignment { name, value: value.trim_start_matches(['\\', '\n', ' ']) });
        }
        let name = python::tokens(code).next().filter(|token| is_name(token))?;
        let (mut keys, mut rest) = (Vec::new(), code[name.len()..].trim_start());
        while rest.starts_with('[') {
            let (key, after) = bracketed(rest)?;
            keys.push(key);
            rest = after.trim_start();
        }
        if let Some(value) = rest.strip_prefix("+=") {
            return Some(Shape::Method { name, keys, method: "extend", arguments: vec![value] });
        }
        if let Some(value) = rest.strip_prefix('=').filter(|value| !value.starts_with('=')) {
            return Some(Shape::ItemAssignment { name, keys, value });
        }
        let (method, arguments) = call(rest.strip_prefix('.')?)?;
        Some(Shape::Method { name, keys, method, arguments })
    }
}

/// The function and the arguments, if `code` is one call and nothing more.
pub fn call(code: &str) -> Option<(&str, Vec<&str>)> {
    let length = code.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '.')))?;
    let (function, rest) = code.split_at(length);
    let (arguments, after) = bracketed(Some(rest.trim_start()).filter(|rest| rest.starts_with('('))?)?;
    after.is_empty().then(|| (function, python::arguments(arguments)))
}
