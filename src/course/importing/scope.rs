//! What a notebook has defined so far, and which of that some code needs.

use std::collections::{BTreeMap, BTreeSet};

use super::python::{WrittenCall, assigned, free_names, is_literal, variables};
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::tokens;

/// A longer value is easier to read under its name.
const LONGEST_WRITTEN_OUT: usize = 100;
const LONGEST_SECRET: usize = 10_000;
const BUILT_IN: &str = "abs all any bin bool bytes chr complex dict divmod enumerate filter float format frozenset hex \
    int isinstance iter len list map max min next object ord pow print range repr reversed round set slice sorted str sum \
    tuple type zip";
const STANDARD_MODULES: &str = "__future__ abc array bisect calendar cmath collections copy csv dataclasses datetime \
    decimal doctest enum fractions functools hashlib heapq io itertools json math numbers operator os pathlib pprint \
    queue random re statistics string sys textwrap time timeit typing unittest";

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Public,
    /// Part of a solution or a hidden test, or made from one.
    Secret,
}

#[derive(Clone, Copy, PartialEq)]
enum EntryKind {
    Import,
    /// Or a class.
    Function,
    Statement,
}

struct ScopeEntry {
    text: String,
    visibility: Visibility,
    kind: EntryKind,
    /// The places of those that set the names in a statement, when it ran. A function's are looked up when it is called.
    needs: Vec<usize>,
    unknown: Option<String>,
    /// What may be written in place of its name.
    value: Option<String>,
    /// That of a library which Python does not come with.
    library: Option<String>,
}

#[derive(Default)]
pub struct NotebookScope {
    definitions: Vec<ScopeEntry>,
    /// For each name, the place that last set or changed it.
    setters: BTreeMap<String, usize>,
}

/// Places in the scope, which are in the notebook's order.
#[derive(Default)]
pub struct Needs {
    pub public: BTreeSet<usize>,
    pub secret: BTreeSet<usize>,
    /// A name that a statement uses and that nothing defines.
    pub unknown: Option<String>,
}

impl NotebookScope {
    pub fn add(&mut self, part: Part, visibility: Visibility) {
        let kind = match part.definition() {
            Some(_) => EntryKind::Function,
            None if part.is_import() => EntryKind::Import,
            None => EntryKind::Statement,
        };
        let mut set = part.names_bound();
        let used = if kind == EntryKind::Statement { names_read(part) } else { Vec::new() };
        let unknown = used.iter().find(|name| self.is_unknown(name) && !set.contains(name));
        let needs: Vec<usize> = used.iter().filter_map(|name| self.place(name)).collect();
        let is_from_secret =
            needs.iter().any(|&place| self.definitions[place].visibility == Visibility::Secret);
        let is_plain =
            |value: &str| is_literal(value) || (is_from_secret && WrittenCall::of(value).is_some());
        let value = assigned(part).map(|(_, value)| self.written_out(&value, visibility));
        let definition = ScopeEntry {
            text: part.text.trim_matches('\n').trim_end().into(),
            visibility: if is_from_secret { Visibility::Secret } else { visibility },
            kind,
            needs,
            unknown: unknown.map(|name| name.to_string()),
            value: value.filter(|value| value.len() <= LONGEST_SECRET && is_plain(value)),
            library: library_of(part),
        };
        // Of all that is asked of a module, only `random.seed(1)` changes what it gives later.
        let is_changed =
            |name: &&str| self.kind_of(name) == Some(EntryKind::Statement) || part.text.contains(".seed(");
        set.extend(part.names_changed().into_iter().filter(|name| used.contains(name)).filter(is_changed));
        self.setters.extend(set.into_iter().map(|name| (name.into(), self.definitions.len())));
        self.definitions.push(definition);
    }

    /// A name that the student gives a value, with the code by which the instructor does.
    pub fn add_secret(&mut self, name: &str, code: &str) -> usize {
        self.setters.insert(name.into(), self.definitions.len());
        self.definitions.push(ScopeEntry {
            text: code.trim_matches('\n').trim_end().into(),
            visibility: Visibility::Secret,
            kind: EntryKind::Function,
            needs: Vec::new(),
            unknown: None,
            value: None,
            library: None,
        });
        self.definitions.len() - 1
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.setters.get(name).copied()
    }

    fn kind_of(&self, name: &str) -> Option<EntryKind> {
        Some(self.definitions[self.place(name)?].kind)
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.kind_of(name) == Some(EntryKind::Function)
    }

    fn is_unknown(&self, name: &str) -> bool {
        self.place(name).is_none() && !is_built_in(name)
    }

    /// Code with values in place of its variables, where they are plain. A secret must not rest on what is shown.
    pub fn written_out(&self, code: &str, visibility: Visibility) -> String {
        let mut written = code.to_string();
        for name in variables(code).iter().rev() {
            let Some(place) = self.place(name.text) else { continue };
            let ScopeEntry { value: Some(value), visibility: own, .. } = &self.definitions[place] else {
                continue;
            };
            let is_wanted =
                value.len() <= LONGEST_WRITTEN_OUT || [visibility, *own].contains(&Visibility::Secret);
            if is_wanted && written.len() <= LONGEST_SECRET {
                written.replace_range(name.span(), value);
            }
        }
        written
    }

    pub fn needs<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Needs {
        let (mut needs, mut unread) = (Needs::default(), Vec::new());
        for name in names {
            needs.unknown = needs.unknown.or_else(|| self.is_unknown(name).then(|| name.into()));
            unread.extend(self.place(name));
        }
        while let Some(place) = unread.pop() {
            let definition: &ScopeEntry = &self.definitions[place];
            let is_public = definition.visibility == Visibility::Public;
            if (if is_public { &mut needs.public } else { &mut needs.secret }).insert(place) {
                needs.unknown = needs.unknown.or_else(|| definition.unknown.clone());
                unread.extend(&definition.needs);
                if definition.kind == EntryKind::Function {
                    unread.extend(
                        names_in_code(&definition.text).into_iter().filter_map(|name| self.place(name)),
                    );
                }
            }
        }
        needs
    }

    pub fn code(&self, places: &BTreeSet<usize>) -> String {
        let (mut code, mut wants_gap) = (String::new(), false);
        for definition in
            places.iter().map(|&place| &self.definitions[place]).filter(|own| !own.text.is_empty())
        {
            let stands_apart = definition.kind != EntryKind::Statement;
            let has_gap = !code.is_empty() && (wants_gap || stands_apart);
            code.extend([if has_gap { "\n" } else { "" }, &definition.text, "\n"]);
            wants_gap = stands_apart;
        }
        code
    }

    pub fn libraries(&self, places: &BTreeSet<usize>) -> BTreeSet<&str> {
        places.iter().filter_map(|&place| self.definitions[place].library.as_deref()).collect()
    }
}

pub fn is_built_in(name: &str) -> bool {
    BUILT_IN.split(' ').any(|own| own == name)
}

/// All that this code takes from outside itself.
pub fn names_in_code(code: &str) -> Vec<&str> {
    parts(code).into_iter().flat_map(names_read).collect()
}

fn names_read(part: Part<'_>) -> Vec<&str> {
    let mut names = free_names(part);
    // `x = 1` reads no `x`, but `x += 1` and a loop that sets `x` may.
    names.retain(|&name| name != part.key);
    names
}

fn library_of(part: Part) -> Option<String> {
    let module = tokens(part.text).filter(|&word| word != "\n").nth(1).filter(|_| part.is_import())?;
    (!STANDARD_MODULES.split(' ').any(|own| own == module)).then(|| module.into())
}
