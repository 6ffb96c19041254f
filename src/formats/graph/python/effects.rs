//! Which variables a statement could change, when it is not understood.

use std::collections::{HashMap, HashSet};

use super::uses::{NameUse, UseKind, uses};
use crate::syntax::python::{self, Tokenizer, is_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mutation {
    /// The name is given another value.
    Replaced,
    /// As in `name[key] = value`, which cannot add an edge to a networkx graph.
    ItemSet,
    InPlace,
    /// It is passed to an unknown function whose result is dropped, and which is so there for its effect.
    Passed,
}

#[derive(Default)]
pub struct Effects<'a> {
    pub changes: Vec<(&'a str, Mutation)>,
    /// Each name that is given a part of another's value, with that other.
    pub parts: Vec<(&'a str, &'a str)>,
    pub read: HashSet<&'a str>,
    /// Those that say how a graph is drawn.
    pub drawing: Vec<&'a str>,
}

struct FunctionEffects<'a> {
    parameters: Vec<&'a str>,
    changed_parameters: HashMap<&'a str, Mutation>,
    changed_globals: Vec<(&'a str, Mutation)>,
    mentioned: HashSet<&'a str>,
}

/// The functions and classes that the file defines.
#[derive(Default)]
pub struct DefinedFunctions<'a>(HashMap<&'a str, FunctionEffects<'a>>);

impl<'a> DefinedFunctions<'a> {
    /// Takes in a `def` or a `class`, which changes nothing until it is called.
    pub fn define(&mut self, code: &'a str) {
        let tokens: Vec<&str> = python::tokens(code).collect();
        let Some(&name) = tokens.get(1) else { return };
        let parameters = parameters(code);
        let harmless = |parameters| FunctionEffects {
            parameters,
            changed_parameters: HashMap::new(),
            changed_globals: Vec::new(),
            mentioned: HashSet::new(),
        };
        // A call to itself does nothing that the rest of the body does not.
        self.0.insert(name, harmless(Vec::new()));
        let effects = self.effects(code);

        let global_lines =
            tokens.split(|&token| token == "\n").filter(|line| line.first() == Some(&"global"));
        let globals: HashSet<&str> = global_lines.flatten().copied().collect();
        let replaced = effects.changes.iter().filter(|(_, change)| *change == Mutation::Replaced);
        let locals: HashSet<&str> =
            replaced.map(|(name, _)| *name).filter(|name| !globals.contains(name)).collect();
        let is_parameter: HashSet<&str> = parameters.iter().copied().collect();
        let mut function = harmless(parameters);
        for (name, change) in SharedLists::from(&effects.parts).spread(effects.changes) {
            if is_parameter.contains(name) && change != Mutation::Replaced {
                let worst = function.changed_parameters.entry(name).or_insert(change);
                *worst = if *worst == change { change } else { Mutation::InPlace };
            } else if !is_parameter.contains(name) && !locals.contains(name) {
                function.changed_globals.push((name, change));
            }
        }
        function.mentioned = effects.read;
        self.0.insert(name, function);
    }

    /// What the code does itself, and to the arguments of its calls.
    pub fn effects(&self, code: &'a str) -> Effects<'a> {
        let uses = uses(code);
        let mut effects = Effects::default();
        for each in &uses {
            if own_change(each) != Some(Mutation::Replaced) {
                effects.read.insert(each.name);
            }
            effects.changes.extend(own_change(each).map(|change| (each.name, change)));
            effects.changes.extend(self.change_as_argument(each, &uses).map(|change| (each.name, change)));
            if !each.attributes.contains(&"copy") {
                effects.parts.extend(each.given_to.iter().map(|&part| (part, each.name)));
            }
            if each.argument.is_some_and(|argument| argument.position > 0 && draws(&uses[argument.call])) {
                effects.drawing.push(each.name);
            }
        }
        effects
    }

    /// What the functions among `names`, and those that they call, do to variables outside them. Gives the work
    /// that it took too.
    pub fn global_changes(&self, names: &HashSet<&'a str>) -> (Vec<(&'a str, Mutation)>, usize) {
        let (mut changes, mut work) = (Vec::new(), 0);
        let mut seen = names.clone();
        let mut waiting: Vec<&str> = names.iter().copied().collect();
        while let Some(name) = waiting.pop() {
            let Some(function) = self.0.get(name) else { continue };
            work += function.mentioned.len() + function.changed_globals.len();
            changes.extend(&function.changed_globals);
            waiting.extend(function.mentioned.iter().filter(|name| seen.insert(name)));
        }
        (changes, work)
    }

    fn change_as_argument(&self, each: &NameUse, uses: &[NameUse]) -> Option<Mutation> {
        let argument = each.argument?;
        let call = &uses[argument.call];
        match self.0.get(call.name).filter(|_| call.attributes.is_empty()) {
            Some(function) => {
                let parameter = argument.keyword.or(function.parameters.get(argument.position).copied())?;
                function.changed_parameters.get(parameter).copied()
            }
            None => (each.is_bare && call.stands_alone && !only_looks(call)).then_some(Mutation::Passed),
        }
    }
}

fn own_change(each: &NameUse) -> Option<Mutation> {
    match (each.role, each.is_bare) {
        _ if each.attributes.iter().any(|method| changes_its_owner(method)) => Some(Mutation::InPlace),
        (UseKind::Read, _) => None,
        (UseKind::Assigned, true) => Some(Mutation::Replaced),
        (UseKind::Updated, true) => Some(Mutation::InPlace),
        (UseKind::Assigned | UseKind::Updated, false) => Some(Mutation::ItemSet),
    }
}

/// The names in the brackets of `def name(...)`.
fn parameters(definition: &str) -> Vec<&str> {
    let brackets =
        Tokenizer::new(definition).nth(2).and_then(|next| python::bracketed(&definition[next.start..]));
    let declared = brackets.map(|(inside, _)| python::arguments(inside)).unwrap_or_default();
    declared.into_iter().filter_map(|each| python::tokens(each).find(|token| is_name(token))).collect()
}

/// For each name, the names whose values it shares a list with. Changing the one changes the others.
#[derive(Default)]
pub struct SharedLists<'a>(HashMap<&'a str, HashSet<&'a str>>);

impl<'a> SharedLists<'a> {
    fn from(pairs: &[(&'a str, &'a str)]) -> Self {
        let mut parts = SharedLists::default();
        for (part, whole) in pairs {
            parts.add(part, whole);
        }
        parts
    }

    pub fn add(&mut self, part: &'a str, whole: &'a str) {
        self.0.entry(part).or_default().insert(whole);
    }

    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// These changes, and those that they bring about.
    pub fn spread(&self, mut changes: Vec<(&'a str, Mutation)>) -> Vec<(&'a str, Mutation)> {
        let mut seen: HashSet<_> = changes.iter().copied().collect();
        let mut next = 0;
        while let Some(&(name, change)) = changes.get(next) {
            if matches!(change, Mutation::ItemSet | Mutation::InPlace) {
                let wholes = self.0.get(name).into_iter().flatten().map(|&whole| (whole, change));
                changes.extend(wholes.filter(|whole| seen.insert(*whole)));
            }
            next += 1;
        }
        changes
    }
}

// What is known of the methods and functions of Python, numpy and networkx.
const CHANGING_METHODS: [&str; 17] = [
    "add",
    "append",
    "appendleft",
    "clear",
    "discard",
    "extend",
    "fill",
    "insert",
    "pop",
    "popitem",
    "popleft",
    "put",
    "remove",
    "resize",
    "reverse",
    "setdefault",
    "sort",
];
const LIBRARIES: [&str; 7] = ["nx", "networkx", "np", "numpy", "plt", "pd", "json"];
/// Those libraries change an argument only in functions with one of these words in their name.
const CHANGING_WORDS: [&str; 8] = ["add", "copyto", "fill", "place", "put", "relabel", "shuffle", "swap"];
const LOOKING_WORDS: [&str; 20] = [
    "assert", "bfs", "check", "dfs", "display", "draw", "get", "is", "layout", "len", "list", "plot",
    "pprint", "print", "show", "sorted", "test", "to", "type", "write",
];

/// Whether a method changes the list, dict, set, array or networkx graph that it belongs to.
fn changes_its_owner(method: &str) -> bool {
    CHANGING_METHODS.contains(&method)
        || ["add_", "remove_", "clear_", "__"].iter().any(|start| method.starts_with(start))
        || method.ends_with("update")
}

/// Whether a function from outside the file is known to leave its arguments as they are.
fn only_looks(call: &NameUse) -> bool {
    let mut words = call.last_word().split('_');
    if LIBRARIES.contains(&call.name) {
        return !words.any(|word| CHANGING_WORDS.contains(&word));
    }
    let is_method = !call.attributes.is_empty() && changes_its_owner(call.last_word());
    is_method
        || call.last_word().ends_with("_layout")
        || words.next().is_some_and(|word| LOOKING_WORDS.contains(&word))
}

/// Whether the arguments after the first say only how a graph is drawn.
fn draws(call: &NameUse) -> bool {
    let name = call.last_word();
    name.starts_with("draw") || name.ends_with("_layout") || name.ends_with("_attributes")
}
