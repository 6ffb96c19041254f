//! `bfs` and `dfs`.

use std::rc::Rc;

use super::lookup::Wanted;
use super::path::{Path, Way};
use super::run::{Method, Search};
use crate::base::Result;
use crate::render::{Report, Summary};
use crate::syntax::Args;
use crate::topics::Shell;

impl Shell {
    /// Runs a search from the start, and to any target, that `args` names.
    pub fn search(&self, args: &mut Args, method: Method) -> Result<Search> {
        let query = self.graphs.query(args, Wanted::OneOrTwo)?;
        self.require_fit(query.is_fit())?;
        Search::new(query, method, &self.context.cancel)
    }

    /// The same, to be shown all at once.
    pub fn whole_search(&self, args: &mut Args, method: Method) -> Result<Search> {
        let search = self.search(args, method)?;
        self.require_fit_up_to(&search, search.events()).map(|()| search)
    }

    /// Makes it the path that `draw path` draws.
    pub fn remember_path(&mut self, path: Path) {
        self.graphs.last_path = Some(Rc::new(path));
    }

    pub fn remember_path_of(&mut self, search: &Search) {
        if let Some(nodes) = search.path() {
            self.remember_path(Path {
                query: search.query.clone(),
                way: Way::Nodes(search.named.clone(), nodes),
            });
        }
    }
}

pub struct Searched {
    pub search: Search,
    pub all: bool,
}

impl Report for Searched {
    fn summary(&self) -> Summary {
        let Search { named, target, .. } = &self.search;
        let summary = Summary::of("graph", &*named.name).list("order", named.names(self.search.order()));
        match target {
            Some(_) => {
                summary.list_or_null("path", self.search.path().as_deref().map(|path| named.names(path)))
            }
            None => summary,
        }
    }
}

fn narrate(shell: &mut Shell, args: &mut Args, method: Method) -> Result<Searched> {
    // `all` is also a word, so it is a setting only where it cannot be the target.
    let is_target = args.clone().count() == 2 && shell.graphs.query(&mut args.clone(), Wanted::Two).is_ok();
    let all = !is_target && super::measure::wants_all(args);
    let search = shell.whole_search(args, method)?;
    shell.remember_path_of(&search);
    Ok(Searched { search, all })
}

pub fn bfs(shell: &mut Shell, args: &mut Args) -> Result<Searched> {
    narrate(shell, args, Method::Bfs)
}

pub fn dfs(shell: &mut Shell, args: &mut Args) -> Result<Searched> {
    narrate(shell, args, Method::Dfs)
}
