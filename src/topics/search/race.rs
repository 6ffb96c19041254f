//! `race`: BFS and DFS from one start, compared.

use super::lookup::Wanted;
use super::run::{Method, Search};
use crate::base::Result;
use crate::render::{Report, Summary};
use crate::syntax::Args;
use crate::topics::Shell;

pub struct Race {
    pub bfs: Search,
    pub dfs: Search,
}

impl Report for Race {
    fn summary(&self) -> Summary {
        let result = |search: &Search| {
            Summary::of("explored", search.order().len())
                .with("steps", search.path().map(|path| path.len() - 1))
        };
        Summary::of("graph", &*self.bfs.named.name)
            .with("bfs", result(&self.bfs))
            .with("dfs", result(&self.dfs))
    }
}

pub fn race(shell: &mut Shell, args: &mut Args) -> Result<Race> {
    let query = shell.graphs.query(args, Wanted::Two)?;
    shell.require_fit(query.is_fit())?;
    let run = |method| Search::new(query.clone(), method, &shell.context.cancel);
    Ok(Race { bfs: run(Method::Bfs)?, dfs: run(Method::Dfs)? })
}
