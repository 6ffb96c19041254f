//! Figures of a puzzle, with a search or a race marked on it. Each is `None` unless the graph is a puzzle's, and
//! small enough to draw.

use std::rc::Rc;

use crate::base::text::counted;
use crate::graph::puzzles::Puzzle;
use crate::render::figure::puzzle::{Arrangement, PuzzleDrawing};
use crate::render::figure::{Drawing, Figure, Marks, NodeState};
use crate::topics::search::query::{Nodes, Query};
use crate::topics::search::run::Search;
use crate::topics::search::{NamedGraph, marks};

pub fn plain(named: &NamedGraph) -> Option<Figure> {
    let puzzle = named.puzzle.clone()?;
    let arrangement = Arrangement::of(&puzzle, &named.graph)?;
    let drawing = PuzzleDrawing { name: named.name.clone(), graph: named.graph.clone(), puzzle, arrangement };
    Some(Drawing::Puzzle(Rc::new(drawing)).into())
}

/// Only a chessboard has its ends marked. A maze has its own letters, and other states are found by their names.
pub fn with_ends(named: &NamedGraph, query: &Query) -> Option<Figure> {
    let marks = match (named.puzzle.as_deref()?, &query.nodes) {
        (Puzzle::Knight(_), Nodes::Stored(_, ends)) => {
            Marks::of(ends.iter().copied().zip([NodeState::Start, NodeState::End]))
        }
        _ => Marks::default(),
    };
    Some(plain(named)?.marked(marks))
}

/// As in a quiz, after `at` events.
pub fn of_search(search: &Search, at: usize, is_secret: bool) -> Option<Figure> {
    Some(plain(&search.named)?.marked(marks::of_search(search, at, is_secret, usize::MAX)))
}

/// Each after so many events.
pub fn of_race(searches: [(&Search, usize); 2]) -> Option<Figure> {
    let named = &searches[0].0.named;
    let (drawing, noun) = (plain(named)?.drawing, named.puzzle.as_ref()?.noun());
    let [marks, rival] = searches.map(|(search, at)| Marks {
        title: Some(score(search, at, noun)),
        ..marks::of_search(search, at, false, usize::MAX)
    });
    Some(Figure { drawing, marks, rival: Some(rival) })
}

/// Beside a search of a maze goes the other kind of search, once it has explored as many cells.
pub fn of_trace(search: &Search, at: usize) -> Option<Figure> {
    let alone = of_search(search, at, false)?;
    let Some(rival) = search.named.maze().and_then(|_| search.rival()) else { return Some(alone) };
    of_race([(search, at), (&rival, rival.events_to_explore(search.explored_after(at)))])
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
