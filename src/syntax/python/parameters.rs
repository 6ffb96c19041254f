//! The parameters in a function's heading, which say how a call of it may be written.

use super::statements::{arguments, bracketed};
use super::tokens::is_name;

#[derive(Default)]
pub struct Parameters<'a>(Vec<Parameter<'a>>);

struct Parameter<'a> {
    name: &'a str,
    passing: Passing,
    default: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Plain,
    ByName,
    /// `*args`.
    Spread,
    /// `**options`.
    SpreadByName,
}

impl<'a> Parameters<'a> {
    /// Of the function with this name that begins on this line, perhaps with a decorator. A lambda has none.
    pub fn of(source: &'a str, line: usize, function: &str) -> Parameters<'a> {
        let start: usize = source.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let heading = source[start..].split_once(&format!("def {function}"));
        let listed =
            heading.and_then(|(_, rest)| bracketed(rest.trim_start())).map_or("", |(inside, _)| inside);
        let (mut parameters, mut usual) = (Vec::new(), Passing::Plain);
        for text in arguments(listed) {
            let (heading, default) =
                text.split_once('=').map_or((text, None), |(one, other)| (one, Some(other.trim())));
            let name = heading.trim_start_matches('*').split(':').next().unwrap_or_default().trim();
            let passing = match heading.len() - heading.trim_start_matches('*').len() {
                0 => usual,
                1 => Passing::Spread,
                _ => Passing::SpreadByName,
            };
            usual = if passing == Passing::Plain { usual } else { Passing::ByName };
            parameters.extend(is_name(name).then_some(Parameter { name, passing, default }));
        }
        Parameters(parameters)
    }

    fn find(&self, name: &str) -> Option<&Parameter<'a>> {
        self.0.iter().find(|parameter| parameter.name == name)
    }

    pub fn default_of(&self, name: &str) -> Option<&'a str> {
        self.find(name)?.default
    }

    /// The arguments of a call that gives its parameters these values, in the order in which they would be typed.
    pub fn bound(&self, values: &'a [(String, String)]) -> Vec<PassedArgument<'a>> {
        let (mut by_place, mut by_name) = (Vec::new(), Vec::new());
        for (name, value) in values {
            let items = || bracketed(value).map_or(vec![value.as_str()], |(inside, _)| arguments(inside));
            match self.find(name).map_or(Passing::Plain, |parameter| parameter.passing) {
                Passing::Plain => by_place.push(PassedArgument { name, value, needs_name: false }),
                Passing::ByName => by_name.push(PassedArgument { name, value, needs_name: true }),
                Passing::Spread => {
                    by_place.extend(items().into_iter().map(|value| PassedArgument {
                        name: "",
                        value,
                        needs_name: false,
                    }));
                }
                Passing::SpreadByName => by_name.extend(items().into_iter().map(|item| {
                    let (name, value) = item.split_once(": ").unwrap_or(("", item));
                    PassedArgument { name: name.trim_matches('\''), value, needs_name: !name.is_empty() }
                })),
            }
        }
        by_place.into_iter().chain(by_name).collect()
    }

    pub fn spelled(&self, values: &'a [(String, String)]) -> Vec<String> {
        let spell = |PassedArgument { name, value, needs_name }| {
            if needs_name { format!("{name}={value}") } else { value.to_string() }
        };
        self.bound(values).into_iter().map(spell).collect()
    }
}

pub struct PassedArgument<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub needs_name: bool,
}
