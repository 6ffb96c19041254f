//! `race`: BFS and DFS from one start, compared.

use super::lookup::Wanted;
use super::run::{Method, Search};
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::puzzles::figures;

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
    shell.graphs.require_fit(query.is_fit())?;
    let run = |method| Search::new(query.clone(), method, &shell.context.cancel);
    Ok(Race { bfs: run(Method::Bfs)?, dfs: run(Method::Dfs)? })
}

impl View for Race {
    fn show(&self, writer: &mut BlockWriter) {
        writer.notes(&self.bfs.query.notes);
        let searches = [&self.bfs, &self.dfs];
        if let Some(picture) = figures::of_race(searches.map(|search| (search, search.events()))) {
            writer.figure(picture);
        }
        let steps = |search: &Search| search.path().map(|path| path.len() - 1);
        let row = |search: &Search| {
            vec![
                Line::of(Role::Strong, search.method().initials()),
                Line::of(Role::Number, commas(search.order().len())),
                Line::of(Role::Number, steps(search).map_or("none".into(), |steps| counted(steps, "step"))),
            ]
        };
        writer.table(&["search", "nodes explored", "path found"], searches.map(row));
        writer.say(match steps(&self.bfs).zip(steps(&self.dfs)) {
            None => "There is no path, so both had to explore all that they could reach.".into(),
            Some((fewest, found)) if fewest == found => {
                "DFS found a shortest path too, though it does not promise one.".into()
            }
            Some((fewest, found)) => {
                format!("The path that DFS found is {} too long.", counted(found - fewest, "step"))
            }
        });
    }
}
