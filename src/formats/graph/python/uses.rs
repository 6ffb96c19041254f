//! Finds each use of a name in a piece of code, and what is done with it there.

use crate::syntax::python::{self, is_name};

/// A name, with the `.parts`, `[keys]` and `(arguments)` that follow it.
pub struct NameUse<'a> {
    pub name: &'a str,
    /// The words after dots.
    pub attributes: Vec<&'a str>,
    /// Whether nothing follows the name.
    pub is_bare: bool,
    pub role: UseKind,
    /// The call that this is an argument of.
    pub argument: Option<Argument<'a>>,
    /// Whether it starts its statement. The result of a call there is dropped.
    pub stands_alone: bool,
    /// The names that are given this value, or parts of it.
    pub given_to: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UseKind {
    Read,
    /// Left of `=`, or after `for` or `del`.
    Assigned,
    /// Left of `+=` or its like.
    Updated,
}

#[derive(Clone, Copy)]
pub struct Argument<'a> {
    /// The index of the function's `NameUse`.
    pub call: usize,
    pub position: usize,
    pub keyword: Option<&'a str>,
}

impl<'a> NameUse<'a> {
    /// The `draw` of `nx.draw`.
    pub fn last_word(&self) -> &'a str {
        self.attributes.last().unwrap_or(&self.name)
    }
}

/// What is known between one pair of brackets, or outside all of them.
#[derive(Default)]
struct BracketLevel<'a> {
    /// The use that the last token belonged to.
    current: Option<usize>,
    /// The use that these brackets follow.
    owner: Option<usize>,
    argument: Option<Argument<'a>>,
    /// The uses of this statement that an `=` would assign to.
    targets: Vec<usize>,
    /// The names between `for` and `in`.
    loop_names: Vec<&'a str>,
    is_before_in: bool,
}

#[derive(Default)]
struct UseFinder<'a> {
    uses: Vec<NameUse<'a>>,
    level: BracketLevel<'a>,
    outer_levels: Vec<BracketLevel<'a>>,
    /// The names before the last `=`.
    assigned: Vec<&'a str>,
}

/// Longer lists of names before `=` or `in` are not written by people, and would cost their length squared.
const MOST_TARGETS: usize = 20;
const KEYWORDS: [&str; 12] =
    ["and", "or", "not", "is", "if", "elif", "else", "while", "return", "del", "with", "lambda"];

pub fn uses(code: &str) -> Vec<NameUse<'_>> {
    let (mut scanner, mut previous) = (UseFinder::default(), "\n");
    let mut tokens = python::tokens(code).peekable();
    while let Some(token) = tokens.next() {
        scanner.take(previous, token, tokens.peek().unwrap_or(&"\n"));
        previous = token;
    }
    scanner.uses
}

/// The steps that `uses` is charged. Names and brackets are what takes its memory.
pub fn cost(code: &str) -> usize {
    10 * python::tokens(code).filter(|&token| is_name(token) || matches!(token, "(" | "[" | "{")).count()
}

impl<'a> UseFinder<'a> {
    fn take(&mut self, previous: &str, token: &'a str, next: &str) {
        let current = self.level.current.take();
        match token {
            "." => self.level.current = current,
            _ if previous == "." && is_name(token) => self.extend(current, Some(token)),
            "(" | "[" | "{" => self.open(token, current),
            ")" | "]" | "}" => self.close(),
            "," => {
                if let Some(argument) = self.level.argument.as_mut().filter(|_| self.level.owner.is_some()) {
                    (argument.position, argument.keyword) = (argument.position + 1, None);
                }
            }
            "for" => (self.level.is_before_in, self.level.loop_names) = (true, Vec::new()),
            "in" => self.level.is_before_in = false,
            "=" if self.outer_levels.is_empty() => self.assign(),
            "+=" | "-=" | "*=" | "|=" | "&=" | "^=" | "/=" => {
                if let Some(index) = current {
                    self.uses[index].role = UseKind::Updated;
                }
            }
            // The colon of `name: type = value` ends no statement.
            ":" if self.level.targets.len() == 1
                && self.uses[self.level.targets[0]].stands_alone
                && next != "\n" => {}
            "\n" | ";" | ":" if self.outer_levels.is_empty() => self.level = BracketLevel::default(),
            _ if KEYWORDS.contains(&token) || !is_name(token) => {}
            _ if next == "=" && !self.outer_levels.is_empty() => {
                if let Some(argument) = &mut self.level.argument {
                    argument.keyword = Some(token);
                }
            }
            _ => self.start(previous, token),
        }
    }

    fn start(&mut self, previous: &str, name: &'a str) {
        let level = &mut self.level;
        let given_to = match previous {
            _ if level.is_before_in => Vec::new(),
            "=" if self.outer_levels.is_empty() => self.assigned.clone(),
            _ => level.loop_names.clone(),
        };
        // The variable of a comprehension is its own.
        let is_assigned = previous == "del" || (level.is_before_in && self.outer_levels.is_empty());
        if level.is_before_in && level.loop_names.len() < MOST_TARGETS {
            level.loop_names.push(name);
        }
        level.current = Some(self.uses.len());
        level.targets.push(self.uses.len());
        self.uses.push(NameUse {
            name,
            attributes: Vec::new(),
            is_bare: true,
            role: if is_assigned { UseKind::Assigned } else { UseKind::Read },
            argument: level.argument,
            stands_alone: self.outer_levels.is_empty() && matches!(previous, "\n" | ";" | ":"),
            given_to,
        });
    }

    fn extend(&mut self, current: Option<usize>, attribute: Option<&'a str>) {
        self.level.current = current;
        if let Some(index) = current {
            self.uses[index].is_bare = false;
            self.uses[index].attributes.extend(attribute);
        }
    }

    fn open(&mut self, bracket: &str, owner: Option<usize>) {
        let argument = match owner {
            Some(call) if bracket == "(" => Some(Argument { call, position: 0, keyword: None }),
            Some(_) => None,
            None => self.level.argument,
        };
        let (loop_names, is_before_in) = (self.level.loop_names.clone(), self.level.is_before_in);
        let inner = BracketLevel { owner, argument, loop_names, is_before_in, ..BracketLevel::default() };
        self.outer_levels.push(std::mem::replace(&mut self.level, inner));
    }

    fn close(&mut self) {
        let Some(outer) = self.outer_levels.pop() else { return };
        let inner = std::mem::replace(&mut self.level, outer);
        if inner.owner.is_none() && self.outer_levels.is_empty() {
            self.level.targets.extend(inner.targets);
        }
        if self.level.is_before_in {
            self.level.loop_names = inner.loop_names;
        }
        self.extend(inner.owner, None);
    }

    fn assign(&mut self) {
        self.assigned.clear();
        for index in self.level.targets.drain(..) {
            let target = &mut self.uses[index];
            target.role = UseKind::Assigned;
            if target.is_bare && self.assigned.len() < MOST_TARGETS {
                self.assigned.push(target.name);
            }
        }
    }
}
