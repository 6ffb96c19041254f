//! Follows a program's statements in order, and keeps what is known of its variables.

use super::effects::{DefinedFunctions, Mutation, SharedLists};
use super::network::{self, NetworkxGraph};
use super::uses;
use super::variables::{CodePlace, CodeVariables, PlainData, UnknownBecause, VariableContent};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::literal::LocatedValue;
use crate::formats::graph::source::{GraphText, is_comment};
use crate::syntax::python::{self, PyStatement, PyValue, bracketed, is_name};

pub struct FollowedCode<'a> {
    pub variables: CodeVariables<'a>,
    /// The first statement that was not understood.
    pub other_code: Option<CodePlace<'a>>,
    pub first_definition: Option<CodePlace<'a>>,
    /// The variables that went into such a statement, where it built something. It may have been the graph.
    pub built_on: Vec<(usize, CodePlace<'a>)>,
    definitions: DefinedFunctions<'a>,
    parts: SharedLists<'a>,
    options: GraphOptions<'a>,
    /// Of the statement being followed.
    place: CodePlace<'a>,
}

impl<'a> FollowedCode<'a> {
    pub fn follow(file: GraphText<'a>, cells: &[GraphText<'a>], options: GraphOptions<'a>) -> Result<Self> {
        let mut program = FollowedCode {
            variables: CodeVariables::default(),
            other_code: None,
            first_definition: None,
            built_on: Vec::new(),
            definitions: DefinedFunctions::default(),
            parts: SharedLists::default(),
            options,
            place: CodePlace { source: file, offset: 0, cell: 0 },
        };
        let runs_once = |head: PyStatement| {
            matches!(head.first_word, "try" | "with") || head.text.starts_with("if __name__ ==")
        };
        for (cell, &source) in cells.iter().enumerate() {
            for statement in python::statements(source.text, runs_once) {
                source.cancel.check()?;
                let offset = source.offset_of(statement.text);
                program.place = CodePlace { source, offset, cell };
                program.run(statement).map_err(|error| source.locate(offset, error))?;
            }
        }
        Ok(program)
    }

    fn run(&mut self, statement: PyStatement<'a>) -> Result<()> {
        let code = statement.text;
        let is_understood = match (statement.first_word, FollowedStatement::of(code)) {
            ("import" | "from", _) => true,
            ("def" | "class", _) => {
                self.variables.spend(uses::cost(code))?;
                self.first_definition.get_or_insert(self.place);
                self.definitions.define(code);
                true
            }
            ("%" | "!", _) => self.pass_over(statement).map(|()| true)?,
            _ if is_comment(code) => true,
            ("else" | "try" | "finally", _) | (_, None) => false,
            (_, Some(FollowedStatement::Assignment { name, value })) => {
                self.assign(statement, name, value).map(|()| true)?
            }
            (_, Some(FollowedStatement::ItemAssignment { name, keys, value })) => {
                self.change_data(name, &keys, None, value)
            }
            (_, Some(FollowedStatement::Method { name, keys, method, arguments })) => {
                match (&arguments[..], name) {
                    ([graph, rest @ ..], "nx" | "networkx") => self.add_to_network(graph, method, rest),
                    _ if keys.is_empty() && self.add_to_network(name, method, &arguments) => true,
                    ([argument], _) => self.change_data(name, &keys, Some(method), argument),
                    _ => false,
                }
            }
        };
        self.variables.take_read();
        if !is_understood {
            self.pass_over(statement)?;
        }
        self.variables.spend(1)
    }

    fn place_of(&self, code: &str) -> CodePlace<'a> {
        CodePlace { offset: self.place.source.offset_of(code), ..self.place }
    }

    /// The value of `code`, or why it is not known. That may be an earlier doubt about a variable in it.
    fn value(&mut self, code: &'a str) -> Result<(PyValue, Vec<usize>), Box<UnknownBecause<'a>>> {
        let value = self.variables.value(code);
        let read = self.variables.take_read();
        value.map(|literal| (literal, read.clone())).map_err(|error| {
            let earlier = read.last().and_then(|&index| self.variables.all[index].doubt.clone());
            let mut place = self.place_of(code);
            place.offset += error.span.as_ref().map_or(0, |span| span.start);
            Box::new(earlier.unwrap_or(UnknownBecause::new(place, error, read)))
        })
    }

    fn assign(&mut self, statement: PyStatement<'a>, name: &'a str, code: &'a str) -> Result<()> {
        let place = self.place_of(code);
        if let Some((is_directed, data)) = constructed(code) {
            let mut network = NetworkxGraph::new(is_directed, self.options);
            let filled = self
                .with_values(data.as_slice(), |values| values.iter().try_for_each(|data| network.fill(data)));
            self.parts.forget(name);
            self.variables.assign(name, place, VariableContent::Network(Box::new(network))).doubt = filled;
            return Ok(());
        }
        match self.value(code) {
            Ok((literal, read)) => {
                self.parts.forget(name);
                let shares_lists = self.share(name, &read);
                let is_derived = !read.is_empty() && !shares_lists;
                let variable =
                    self.variables.assign(name, place, VariableContent::Data(PlainData::new(literal)));
                (variable.is_derived, variable.shares_lists) = (is_derived, shares_lists);
            }
            Err(doubt) => {
                self.pass_over(statement)?;
                self.variables.assign(name, place, VariableContent::Unknown).doubt = Some(*doubt);
            }
        }
        Ok(())
    }

    /// Notes that `name` now holds the lists among these variables, and says whether there are any.
    fn share(&mut self, name: &'a str, read: &[usize]) -> bool {
        let mut shares_lists = false;
        for &index in read {
            let other = &mut self.variables.all[index];
            if matches!(&other.content, VariableContent::Data(data) if data.literal.is_collection()) {
                (other.is_used_up, shares_lists) = (true, true);
                self.parts.add(name, other.name);
                self.parts.add(other.name, name);
            }
        }
        shares_lists
    }

    /// Gives the values of `arguments` to `apply`, and uses up the variables among them.
    fn with_values(
        &mut self,
        arguments: &[&'a str],
        apply: impl FnOnce(&[LocatedValue]) -> Result<()>,
    ) -> Option<UnknownBecause<'a>> {
        let (mut literals, mut first_doubt) = (Vec::new(), None);
        for code in arguments {
            if let Some(variable) = self.variables.get_mut(code) {
                variable.is_used_up |= !matches!(variable.content, VariableContent::Network(_));
            }
            match self.value(code) {
                Ok((literal, _)) => literals.push((self.place_of(code), literal)),
                Err(doubt) => first_doubt = first_doubt.or(Some(*doubt)),
            }
        }
        let values: Vec<_> =
            literals.iter().map(|(at, literal)| LocatedValue::whole(at.source, at.offset, literal)).collect();
        if first_doubt.is_some() {
            return first_doubt;
        }
        let error = apply(&values).err()?;
        // Finding the error's line took a pass over the code so far. Past the limit, `run` stops.
        let _ = self.variables.spend(self.place.offset / 16);
        Some(UnknownBecause::located(self.place, error))
    }

    fn add_to_network(&mut self, name: &str, function: &str, arguments: &[&'a str]) -> bool {
        let Some(arguments) = network::argument_count(function).and_then(|count| arguments.get(..count))
        else {
            return false;
        };
        let Some(index) = self.variables.index(name) else { return false };
        let variable = &mut self.variables.all[index];
        if !matches!(variable.content, VariableContent::Network(_)) {
            return false;
        }
        let is_in_doubt = variable.doubt.is_some();
        let mut content = std::mem::replace(&mut variable.content, VariableContent::Unknown);
        let doubt = self.with_values(arguments, |values| match &mut content {
            VariableContent::Network(network) if !is_in_doubt => network.add(function, values),
            _ => Ok(()),
        });
        let variable = &mut self.variables.all[index];
        variable.content = content;
        variable.doubt = variable.doubt.take().or(doubt);
        true
    }

    /// Follows `name[keys] = code`, or with a method, `name[keys].method(code)`.
    fn change_data(&mut self, name: &'a str, keys: &[&'a str], method: Option<&str>, code: &'a str) -> bool {
        let Ok(keys) = keys.iter().map(|key| self.variables.value(key)).collect::<Result<Vec<_>>>() else {
            return false;
        };
        self.variables.take_read();
        let Ok((value, read)) = self.value(code) else { return false };
        let Some(variable) = self.variables.get_mut(name) else { return false };
        // A list that is held twice would change in both places.
        let is_inside = keys.len() > usize::from(method.is_none());
        let changed = match (&mut variable.content, method) {
            _ if is_inside && variable.shares_lists => None,
            (VariableContent::Data(data), None) => data.set(&keys, value),
            (VariableContent::Data(data), Some(method)) => data.call(&keys, method, value),
            _ => None,
        };
        if changed.is_none() {
            return false;
        }
        let sharers = self.parts.spread(vec![(name, Mutation::InPlace)]);
        // Past the limit, `run` stops at the end of this statement.
        let _ = self.variables.spend(sharers.len());
        for (other, _) in sharers.into_iter().skip(1) {
            self.doubt(other, format!("This changes a list that `{}` holds too.", excerpt(other)), &[]);
        }
        if self.share(name, &read)
            && let Some(variable) = self.variables.get_mut(name)
        {
            variable.shares_lists = true;
        }
        true
    }

    /// Puts in doubt whatever a statement that is not understood could change.
    fn pass_over(&mut self, statement: PyStatement<'a>) -> Result<()> {
        self.variables.spend(uses::cost(statement.text))?;
        self.other_code.get_or_insert(self.place);
        let effects = self.definitions.effects(statement.text);
        let (mut changes, work) = self.definitions.global_changes(&effects.read);
        changes.extend(&effects.changes);
        for (name, _) in changes.iter().filter(|(_, change)| *change == Mutation::Replaced) {
            self.parts.forget(name);
        }
        for (part, whole) in effects.parts {
            self.parts.add(part, whole);
        }
        let changes = self.parts.spread(changes);
        let read: Vec<usize> = effects.read.iter().filter_map(|name| self.variables.index(name)).collect();
        self.variables.spend(work + changes.len() * (1 + read.len()))?;

        for name in effects.drawing {
            if let Some(variable) = self.variables.get_mut(name) {
                variable.is_used_up |= !matches!(variable.content, VariableContent::Network(_));
            }
        }
        if changes.iter().any(|(_, change)| *change != Mutation::Replaced) || statement.text.contains(" for ")
        {
            self.built_on.extend(read.iter().map(|&index| (index, self.place)));
        }
        let subject = if matches!(statement.first_word, "for" | "while") { "This loop" } else { "This line" };
        for (name, change) in changes {
            let Some(variable) = self.variables.get_mut(name) else { continue };
            let is_safe = match change {
                // Each cell of a notebook may draw a graph of its own under the same name.
                Mutation::Replaced => variable.place.cell < self.place.cell && !effects.read.contains(name),
                Mutation::ItemSet => matches!(variable.content, VariableContent::Network(_)),
                Mutation::InPlace | Mutation::Passed => false,
            };
            if !is_safe {
                self.doubt(
                    name,
                    format!("{subject} could change `{}`, and code is not run.", excerpt(name)),
                    &read,
                );
            } else if change == Mutation::Replaced {
                self.variables.assign(name, self.place, VariableContent::Unknown);
            }
        }
        Ok(())
    }

    fn doubt(&mut self, name: &str, message: String, read: &[usize]) {
        let place = self.place;
        if let Some(variable) = self.variables.get_mut(name) {
            let error = Kind::BadFile.error(message);
            variable.doubt.get_or_insert(UnknownBecause::new(place, error, read.to_vec()));
        }
    }
}

/// If `code` makes a networkx graph: whether that is directed, and the code for what it starts with.
fn constructed(code: &str) -> Option<(bool, Option<&str>)> {
    let (function, arguments) = call(code)?;
    let (named, plain): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|code| python::assignment(code).is_some());
    let named = || named.iter().filter_map(|code| python::assignment(code));
    let is_directed = match function.rsplit('.').next()? {
        "from_edgelist" | "from_dict_of_lists" | "from_dict_of_dicts" => {
            let kind = named().find(|(name, _)| *name == "create_using").map(|(_, kind)| kind);
            kind.or(plain.get(1).copied()).map_or(Some(false), network::constructor)?
        }
        _ if plain.len() > 1 || named().any(|(name, _)| name != "name") => return None,
        _ => network::constructor(function)?,
    };
    Some((is_directed, plain.first().copied()))
}

/// The few shapes of statement that are understood.
enum FollowedStatement<'a> {
    /// `name = value`
    Assignment { name: &'a str, value: &'a str },
    /// `name[key] = value`
    ItemAssignment { name: &'a str, keys: Vec<&'a str>, value: &'a str },
    /// `name[key].method(arguments)`, with any number of keys. `name += value` is a call of `extend`.
    Method { name: &'a str, keys: Vec<&'a str>, method: &'a str, arguments: Vec<&'a str> },
}

impl<'a> FollowedStatement<'a> {
    fn of(code: &'a str) -> Option<FollowedStatement<'a>> {
        if let Some((name, value)) = python::assignment(code) {
            return Some(FollowedStatement::Assignment {
                name,
                value: value.trim_start_matches(['\\', '\n', ' ']),
            });
        }
        let name = python::tokens(code).next().filter(|token| is_name(token))?;
        let (mut keys, mut rest) = (Vec::new(), code[name.len()..].trim_start());
        while rest.starts_with('[') {
            let (key, after) = bracketed(rest)?;
            keys.push(key);
            rest = after.trim_start();
        }
        if let Some(value) = rest.strip_prefix("+=") {
            return Some(FollowedStatement::Method { name, keys, method: "extend", arguments: vec![value] });
        }
        if let Some(value) = rest.strip_prefix('=').filter(|value| !value.starts_with('=')) {
            return Some(FollowedStatement::ItemAssignment { name, keys, value });
        }
        let (method, arguments) = call(rest.strip_prefix('.')?)?;
        Some(FollowedStatement::Method { name, keys, method, arguments })
    }
}

/// The function and the arguments, if `code` is one call and nothing more.
fn call(code: &str) -> Option<(&str, Vec<&str>)> {
    let length = code.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '.')))?;
    let (function, rest) = code.split_at(length);
    let (arguments, after) = bracketed(Some(rest.trim_start()).filter(|rest| rest.starts_with('('))?)?;
    after.is_empty().then(|| (function, python::arguments(arguments)))
}
