//! The names of a puzzle's states: the ways to type one, and why another is not there.

use crate::graph::NodeId;
use crate::graph::puzzles::{Jugs, Knight, Maze, Puzzle};
use crate::syntax::python::reading;
use crate::topics::search::NamedGraph;

/// For a name that is not in the puzzle's graph.
pub fn why_no_state(puzzle: &Puzzle, typed: &str) -> String {
    match puzzle {
        Puzzle::Maze(maze) => match maze.cell(typed) {
            Some(cell) if maze.contains(cell) => "That cell is a wall.".into(),
            None if typed.eq_ignore_ascii_case(Maze::START) => "`maze start CELL` puts it in.".into(),
            None if typed.eq_ignore_ascii_case(Maze::END) => "`maze end CELL` puts it in.".into(),
            _ => format!("Its cells run from r0c0 to r{}c{}.", maze.rows() - 1, maze.columns() - 1),
        },
        Puzzle::Knight(Knight { side }) => {
            format!(
                "Its squares run from a1 to {}.",
                Knight::name(side.saturating_sub(1), side.saturating_sub(1))
            )
        }
        Puzzle::Jugs(jugs) if jugs.amounts(typed).is_some() => {
            "No moves lead to those amounts from two empty jugs.".into()
        }
        Puzzle::Jugs(jugs) => format!("Give the amount in each jug, from 0/0 to {}.", Jugs::name(jugs.sizes)),
        Puzzle::Explored(_) => "No state that was reached is written like that. `nodes` lists them.".into(),
    }
}

/// In a maze, `S` and `E` also answer to their rows and columns.
pub fn name_in_maze(named: &NamedGraph, typed: &str) -> Option<String> {
    named.maze().and_then(|maze| Some(maze.name(maze.cell(typed)?)))
}

/// In a student's own puzzle, a state's texts need no quotes, and its sets may be in any order.
pub fn explored_state(named: &NamedGraph, typed: &str) -> Option<NodeId> {
    let Some(Puzzle::Explored(_)) = named.puzzle.as_deref() else { return None };
    let graph = &named.graph;
    let state = typed.ends_with([')', ']', '}']).then(|| reading::value(typed).ok())??;
    let printed = state.to_string();
    if !printed.contains('{') && !printed.contains("set()") {
        return graph.find(&printed);
    }
    // Counting commas is much quicker than reading a name.
    let commas = |name: &str| name.matches(',').count();
    let wanted = commas(&printed);
    let mut likely = graph.nodes().filter(|&node| commas(graph.name(node)) == wanted);
    likely.find(|&node| reading::from_repr(graph.name(node)).as_ref() == Some(&state))
}
