//! `graph knight` and `graph jugs`.

use crate::base::limits::{self, Limit};
use crate::base::{Kind, Result};
use crate::graph::puzzles::{Jugs, Knight, Puzzle};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::search::choose::{Described, choose};
use crate::topics::search::{NamedGraph, Network};

const CHESSBOARD: usize = 8;

pub fn knight(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let side = if args.is_empty() { CHESSBOARD } else { size(args, "a number", limits::BOARD_SIDE)? };
    args.end()?;
    let knight = Knight { side };
    let named = NamedGraph::new(&format!("knight {side}"), knight.graph()?).of_puzzle(Puzzle::Knight(knight));
    Ok(choose(shell, Network::Stored(named), Vec::new()))
}

pub fn jugs(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let first = size(args, "the size of a jug", limits::JUG_LITRES)?;
    let second = size(args, "the size of the other jug", limits::JUG_LITRES)?;
    args.end()?;
    let jugs = Jugs { sizes: [first, second] };
    let named =
        NamedGraph::new(&format!("jugs {first} {second}"), jugs.graph()?).of_puzzle(Puzzle::Jugs(jugs));
    Ok(choose(shell, Network::Stored(named), Vec::new()))
}

fn size(args: &mut Args, what: &str, limit: Limit) -> Result<usize> {
    let span = args.clone().next().map_or(args.span(), |word| word.span);
    match args.count_up_to(what, limit)? {
        0 => Err(Kind::Syntax.error("A size must be at least 1.").at(span)),
        size => Ok(size),
    }
}
