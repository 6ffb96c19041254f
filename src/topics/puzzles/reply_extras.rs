//! What replies add when the graph is a puzzle's: its picture, and its paths in its own words.

use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::graph::NodeId;
use crate::graph::puzzles::{Jugs, Puzzle};
use crate::render::figure::Figure;
use crate::render::names::PATH_NAMES;
use crate::render::{BlockWriter, Style};
use crate::topics::search::NamedGraph;

/// A larger jug is not drawn litre by litre.
const DRAWN_LITRES: usize = 9;

pub fn stage(writer: &mut BlockWriter, figure: Option<Figure>) {
    if let Some(figure) = figure {
        writer.on_stage(|writer| writer.figure(figure));
    }
}

pub fn explanation(puzzle: &Puzzle, name: &str) -> String {
    match puzzle {
        Puzzle::Maze(_) => "Each open cell is a node: r1c2 is in row 1 and column 2.".into(),
        Puzzle::Knight(_) => "Each square is a node, and each knight's move is an edge.".into(),
        Puzzle::Jugs(_) => "Each node gives the litres in both jugs. An edge fills, empties or pours.".into(),
        Puzzle::Explored(_) => {
            format!("Each node is a state, with an edge to each that {name} returns for it.")
        }
    }
}

/// Whether [`tell_path`] gives the nodes too.
pub fn has_table(puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Maze(_) => false,
        Puzzle::Knight(_) | Puzzle::Jugs(_) => true,
        Puzzle::Explored(explored) => explored.has_words(),
    }
}

/// Says nothing unless the graph is a puzzle's, and has words for its moves.
pub fn tell_path(writer: &mut BlockWriter, named: &NamedGraph, path: &[NodeId]) {
    let Some(puzzle) = named.puzzle.as_deref() else { return };
    let words = |step: &[NodeId]| puzzle.move_in_words(&named.graph, step[0], step[1]).unwrap_or_default();
    if named.maze().is_some() {
        return tell_way(writer, &path.windows(2).map(words).collect::<Vec<_>>());
    }
    if !has_table(puzzle) {
        return;
    }
    let moves = std::iter::once("start".to_string()).chain(path.windows(2).map(words));
    let is_drawn = writer.style != Style::Words;
    let row = |(step, (name, made)): (usize, (&str, String))| {
        let mut row = vec![Line::plain(step.to_string()), Line::plain(made), Line::of(Role::Name, name)];
        if let (Puzzle::Jugs(jugs), true) = (puzzle, is_drawn) {
            row.extend(water(*jugs, name));
        }
        row
    };
    let rows: Vec<Vec<Line>> = named.names(path).zip(moves).take(PATH_NAMES).enumerate().map(row).collect();
    writer.table(&["step", "move", puzzle.noun(), ""][..rows[0].len()], rows);
    if path.len() > PATH_NAMES {
        writer.tell(Role::Faint, format!("... ({} more)", commas(path.len() - PATH_NAMES)));
    }
}

/// Such as "Go down 3, right 2."
fn tell_way(writer: &mut BlockWriter, directions: &[String]) {
    let mut stretches = directions.chunk_by(|one, next| one == next);
    let told: Vec<String> =
        stretches.by_ref().take(PATH_NAMES).map(|same| format!("{} {}", same[0], same.len())).collect();
    match stretches.count() {
        _ if told.is_empty() => {}
        0 => writer.say(format!("Go {}.", told.join(", "))),
        more => writer.say(format!("Go {}, and on round {}.", told.join(", "), counted(more, "more corner"))),
    }
}

/// Such as `[~~~] [~~   ]`.
fn water(jugs: Jugs, name: &str) -> Option<Line> {
    let amounts = jugs.amounts(name).filter(|_| jugs.sizes.iter().all(|&size| size <= DRAWN_LITRES))?;
    let jug = |(amount, size): (usize, usize)| {
        Line::plain("[")
            .with(Role::Name, "~".repeat(amount) + &".".repeat(size - amount))
            .with(Role::Plain, "]")
    };
    Some(Line::joined(amounts.into_iter().zip(jugs.sizes).map(jug), " "))
}
