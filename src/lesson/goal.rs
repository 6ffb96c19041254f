//! What a task asks for, as its `goal:` line states it.

use num_bigint::BigUint;

use super::task::Choice;
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::hanoi::Position;
use crate::syntax::{Args, expression, position};

#[derive(Clone, Debug)]
pub enum Goal {
    /// No target means solved.
    Board {
        target: Option<Position>,
        within: Option<BigUint>,
    },
    /// The names, which mean something only once the setup has chosen a graph.
    Path(String),
    Number(BigUint),
    NumberOf(String),
    Formula,
    /// With the moves that it must take for three disks, if the task wants a particular method.
    Recursion(Option<BigUint>),
    Choice(char),
    /// Each order that is accepted.
    Order(Vec<String>),
    Quiz(String),
}

impl Goal {
    pub(super) fn parse(text: &str, options: &[Choice]) -> Result<Goal> {
        let mut args = Args::of(text);
        let kind = args.word("a goal")?.text.to_ascii_lowercase();
        let rest = |args: &mut Args| std::mem::replace(args, Args::of("")).rest().to_string();
        let goal = match kind.as_str() {
            "solved" => Goal::Board { within: within(&mut args)?, target: None },
            "position" => {
                let within = within(&mut args)?;
                let target = args
                    .final_position()
                    .ok_or_else(|| Kind::Syntax.error("This goal needs a position.").hint(position::FORMS))?;
                Goal::Board { target: Some(target?), within }
            }
            "path" => Goal::Path(rest(&mut args)),
            "number" if args.keyword("of") => Goal::NumberOf(rest(&mut args)),
            "number" => Goal::Number(args.parse_rest(expression::count)?),
            "formula" => Goal::Formula,
            "recursion" if args.keyword("taking") => {
                Goal::Recursion(Some(args.parse_rest(expression::count)?))
            }
            "recursion" => Goal::Recursion(None),
            "choice" => match letters(&rest(&mut args), options)?.chars().collect::<Vec<_>>()[..] {
                [letter] => Goal::Choice(letter),
                _ => return Err(Kind::Syntax.error("A `choice` goal names one letter.")),
            },
            "order" => {
                let text = rest(&mut args).to_ascii_lowercase();
                Goal::Order(text.split(" or ").map(|order| letters(order, options)).collect::<Result<_>>()?)
            }
            "quiz" => Goal::Quiz(rest(&mut args)),
            _ => {
                return Err(Kind::Syntax
                    .error(format!("There is no goal \"{}\".", excerpt(&kind)))
                    .hint("The goals are solved, position, path, number, formula, recursion, choice, order and quiz."));
            }
        };
        args.end().map(|()| goal)
    }
}

/// The `[in N]` that ends a goal.
fn within(args: &mut Args) -> Result<Option<BigUint>> {
    let Some(mut limit) = args.split_at_keyword("in") else { return Ok(None) };
    let (moves, _) = limit.take_count("a number of moves")?;
    limit.keyword("moves");
    limit.end().map(|()| Some(moves))
}

/// Letters of options, however they are spaced or punctuated: `b a c`, `B, A, C`, `(b)` or `bac`.
pub(super) fn letters(text: &str, options: &[Choice]) -> Result<String> {
    let Some(last) = options.last() else {
        return Err(Kind::Syntax.error("This goal needs `option:` lines."));
    };
    let letters: String =
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect();
    let is_option = |letter: char| ('a'..=last.letter).contains(&letter);
    if letters.is_empty() || !letters.chars().all(is_option) {
        return Err(Kind::Syntax.error(format!("The options are the letters a to {}.", last.letter)));
    }
    match letters.char_indices().find(|&(at, letter)| letters[..at].contains(letter)) {
        Some((_, letter)) => Err(Kind::Syntax
            .error(format!("Option {letter} is named twice. Give only letters, each at most once."))),
        None => Ok(letters),
    }
}
