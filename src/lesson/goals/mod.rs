//! The kinds of goal. A new kind is one file here, and one entry in [`KINDS`].

mod answers;
mod board;
mod choice;
mod formula;
mod number;
mod order;
mod path;
mod quiz;
mod recursion;

use super::goal::Goal;
use super::options::Choice;
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result};
use crate::syntax::Args;

/// Reads what follows the goal's first word, given the task's options.
type Parser = fn(&mut Args, &[Choice]) -> Result<Box<dyn Goal>>;

const KINDS: &[(&str, Parser)] = &[
    ("solved", board::parse_solved),
    ("position", board::parse_position),
    ("path", path::parse),
    ("number", number::parse),
    ("formula", formula::parse),
    ("recursion", recursion::parse),
    ("choice", choice::parse),
    ("order", order::parse),
    ("quiz", quiz::parse),
];

pub fn parse(text: &str, options: &[Choice]) -> Result<Box<dyn Goal>> {
    let mut args = Args::of(text);
    let word = args.word("a goal")?.text.to_ascii_lowercase();
    let Some((_, parser)) = KINDS.iter().find(|(name, _)| *name == word) else {
        let names = listed(KINDS.iter().map(|(name, _)| name), "and");
        return Err(Kind::Syntax
            .error(format!("There is no goal \"{}\".", excerpt(&word)))
            .hint(format!("The goals are {names}.")));
    };
    let goal = parser(&mut args, options)?;
    args.end()?;
    Ok(goal)
}
