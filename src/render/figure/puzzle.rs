//! A puzzle as it is seen, with a path or a search marked on it.

use std::collections::HashMap;
use std::rc::Rc;

use super::arrangement::Arrangement;
use crate::base::text::counted;
use crate::graph::NodeId;
use crate::graph::puzzles::Puzzle;
use crate::topics::search::NamedGraph;
use crate::topics::search::query::{Nodes, Query};
use crate::topics::search::run::{Method, Search, Standing, Traversal};
use crate::topics::stepping::Activity;

#[derive(Clone)]
pub struct PuzzlePicture {
    pub named: NamedGraph,
    pub puzzle: Rc<Puzzle>,
    pub arrangement: Rc<Arrangement>,
    /// The puzzle is drawn once for each, side by side. There is at least one.
    pub panels: Vec<Panel>,
}

#[derive(Clone, Default)]
pub struct Panel {
    pub title: Option<String>,
    pub marks: HashMap<NodeId, Mark>,
    /// May be empty.
    pub path: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// By BFS, at this distance from its start.
    Flooded(usize),
    /// By DFS, which has since gone back.
    Explored,
    Queued,
    Stacked,
    Current,
    /// On the path, after this many steps.
    Step(usize),
    /// Of a path that is yet to be found.
    Start,
    End,
}

impl PuzzlePicture {
    /// With nothing marked. `None` unless the graph is a puzzle's, and small enough to draw.
    pub fn of(named: &NamedGraph) -> Option<PuzzlePicture> {
        let puzzle = named.puzzle.clone()?;
        let arrangement = Rc::new(Arrangement::of(&puzzle, &named.graph)?);
        Some(PuzzlePicture { named: named.clone(), puzzle, arrangement, panels: vec![Panel::default()] })
    }

    pub fn with_path(self, path: &[NodeId]) -> PuzzlePicture {
        PuzzlePicture { panels: vec![Panel::default().with_path(path)], ..self }
    }

    /// Only a chessboard needs this. A maze has its own letters, and other states are found by their names.
    pub fn with_ends(self, query: &Query) -> PuzzlePicture {
        let (Puzzle::Knight(_), Nodes::Stored(_, ends)) = (&*self.puzzle, &query.nodes) else { return self };
        let marks = ends.iter().copied().zip([Mark::Start, Mark::End]).collect();
        PuzzlePicture { panels: vec![Panel { marks, ..Panel::default() }], ..self }
    }

    pub fn with_distances(self, distances: impl Iterator<Item = (NodeId, usize)>) -> PuzzlePicture {
        let marks = distances.map(|(node, distance)| (node, Mark::Flooded(distance))).collect();
        PuzzlePicture { panels: vec![Panel { marks, ..Panel::default() }], ..self }
    }

    /// As in a quiz, after `at` events.
    pub fn of_search(search: &Search, at: usize, is_secret: bool) -> Option<PuzzlePicture> {
        let plain = PuzzlePicture::of(&search.named)?;
        Some(PuzzlePicture { panels: vec![Panel::of_search(search, at, is_secret)], ..plain })
    }

    /// Each after so many events.
    pub fn of_both(searches: [(&Search, usize); 2]) -> Option<PuzzlePicture> {
        let plain = PuzzlePicture::of(&searches[0].0.named)?;
        let panel = |(search, at)| Panel {
            title: Some(score(search, at, plain.puzzle.noun())),
            ..Panel::of_search(search, at, false)
        };
        Some(PuzzlePicture { panels: searches.map(panel).into(), ..plain })
    }

    /// Beside a search of a maze goes the other kind of search, once it has explored as many cells.
    pub fn of_trace(search: &Search, at: usize) -> Option<PuzzlePicture> {
        let alone = PuzzlePicture::of_search(search, at, false)?;
        let Some(rival) = search.named.maze().and_then(|_| search.rival()) else { return Some(alone) };
        PuzzlePicture::of_both([(search, at), (&rival, rival.events_to_explore(search.explored_after(at)))])
    }

    pub fn of_activity(activity: &Activity, search: &Search) -> Option<PuzzlePicture> {
        match activity.quiz {
            Some(_) => PuzzlePicture::of_search(search, activity.index(), activity.is_secret()),
            None => PuzzlePicture::of_trace(search, activity.index()),
        }
    }

    /// Each panel as a picture of its own.
    pub fn apart(&self) -> Vec<PuzzlePicture> {
        self.panels
            .iter()
            .map(|panel| PuzzlePicture { panels: vec![panel.clone()], ..self.clone() })
            .collect()
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> + Clone {
        self.panels.iter().flat_map(|panel| panel.marks.values().copied())
    }

    /// Such as "A maze of 9 rows by 17 columns".
    pub fn subject(&self) -> String {
        match &*self.puzzle {
            Puzzle::Maze(maze) => {
                format!("A maze of {} by {}", counted(maze.rows(), "row"), counted(maze.columns(), "column"))
            }
            Puzzle::Knight(knight) => format!("A chessboard of {0} by {0} squares", knight.side),
            Puzzle::Jugs(jugs) => {
                format!("The states of jugs of {} and {} litres", jugs.sizes[0], jugs.sizes[1])
            }
            Puzzle::Explored(_) => format!("The states that {} reaches, by distance", self.named.name),
        }
    }
}

impl Panel {
    fn with_path(mut self, path: &[NodeId]) -> Panel {
        self.marks.extend(path.iter().enumerate().map(|(step, &node)| (node, Mark::Step(step))));
        Panel { path: path.to_vec(), ..self }
    }

    fn of_search(search: &Search, at: usize, is_secret: bool) -> Panel {
        let Standing { seen, current, waiting } = search.standing(at, is_secret);
        let explored = |node| match &search.run {
            Traversal::Bfs(bfs) => Mark::Flooded(bfs.distance(node).unwrap_or_default() as usize),
            Traversal::Dfs(_) => Mark::Explored,
        };
        let waits = if search.method() == Method::Bfs { Mark::Queued } else { Mark::Stacked };

        let mut panel = Panel::default();
        panel.marks.extend(seen.into_iter().map(|node| (node, explored(node))));
        panel.marks.extend(waiting.into_iter().flatten().map(|node| (node, waits)));
        let is_over = at == search.events() && !is_secret;
        if is_over {
            return panel.with_path(&search.path().unwrap_or_default());
        }
        panel.marks.extend(current.map(|node| (node, Mark::Current)));
        panel
    }
}

/// Such as "BFS: 41 cells, path of 20".
fn score(search: &Search, at: usize, noun: &str) -> String {
    let ending = match (search.target, search.path()) {
        _ if at < search.events() => " so far".into(),
        (None, _) => String::new(),
        (_, Some(path)) => format!(", path of {}", path.len() - 1),
        (_, None) => ", no path".into(),
    };
    format!("{}: {}{ending}", search.method().initials(), counted(search.explored_after(at), noun))
}
