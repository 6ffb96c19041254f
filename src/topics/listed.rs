//! The list that some commands come down to, which a task can ask a student to work out.

use super::search::measure::{self, Neighbors};
use super::search::run::{Method, Search};
use super::shell::Shell;
use crate::base::{Kind, Result};
use crate::syntax::Args;

pub enum Listed {
    /// The nodes, in the order that the search takes them.
    Order(Search),
    /// The sizes of this search's layers.
    Layers(Search),
    Neighbours(Neighbors),
}

pub fn bfs(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    shell.whole_search(args, Method::Bfs).map(Listed::Order)
}

pub fn dfs(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    shell.whole_search(args, Method::Dfs).map(Listed::Order)
}

pub fn layers(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    match shell.whole_search(args, Method::Bfs)? {
        Search { target: Some(_), .. } => Err(Kind::Syntax.error("`layers` takes one name.")),
        search => Ok(Listed::Layers(search)),
    }
}

pub fn neighbours(shell: &mut Shell, args: &mut Args) -> Result<Listed> {
    measure::neighbors(shell, args).map(Listed::Neighbours)
}
