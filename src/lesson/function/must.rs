//! `must`: conditions on how a function is written.

use crate::base::{Kind, Result};
use crate::formats::python::Habits;
use crate::lesson::verdict::Verdict;
use crate::syntax::python::is_name;

#[derive(Clone, Debug)]
pub enum Must {
    Recurse,
    AvoidLoops,
    /// A function, method or module.
    Avoid(String),
}

pub fn parse(text: &str) -> Result<Vec<Must>> {
    let words: Vec<&str> =
        text.split([' ', ',', '`', '(', ')']).filter(|word| !["", "and"].contains(word)).collect();
    let avoided = |&name: &&str| if name == "loops" { Must::AvoidLoops } else { Must::Avoid(name.into()) };
    match words[..] {
        ["recurse"] => Ok(vec![Must::Recurse]),
        ["avoid", ref names @ ..] if !names.is_empty() && names.iter().all(|name| is_name(name)) => {
            Ok(names.iter().map(avoided).collect())
        }
        _ => {
            Err(Kind::Syntax
                .error("This is `must: recurse`, or `must: avoid` with `loops` or Python's names."))
        }
    }
}

impl Must {
    pub fn broken_by(&self, habits: &Habits) -> Option<Verdict> {
        let (mistake, rule): (String, String) = match self {
            Must::Recurse if !habits.recurses => {
                ("no recursion".into(), "a function that calls itself".into())
            }
            Must::AvoidLoops if habits.has_loop => {
                ("uses a loop".into(), "no `for` or `while`, even in a comprehension".into())
            }
            Must::Avoid(name) if habits.names.contains(name) => {
                (format!("uses {name}"), format!("no use of `{name}`"))
            }
            _ => return None,
        };
        Some(Verdict::mistaken(mistake, format!("It gives the right answers, but this task wants {rule}.")))
    }
}
