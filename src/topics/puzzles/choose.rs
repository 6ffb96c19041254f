//! Choosing a puzzle as the current graph, and changing a maze.

use crate::base::limits::{self, Limit};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::graph::puzzles::{Cell, Jugs, Knight, Maze, Puzzle, Tile, random_maze};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::search::choose::choose;
use crate::topics::search::choose::read_graph;
use crate::topics::search::choose::{self, Described};
use crate::topics::search::{NamedGraph, Network};

/// Two of these fit side by side in a terminal, with a search's queue under them.
const USUAL_MAZE: (usize, usize) = (9, 17);
const CHESSBOARD: usize = 8;

fn choose_maze(shell: &mut Shell, name: &str, maze: Maze, notes: Vec<String>) -> Result<Described> {
    let named = NamedGraph::new(name, maze.graph(&shell.context.cancel)?).of_puzzle(Puzzle::Maze(maze));
    Ok(choose(shell, Network::Stored(named), notes))
}

/// The rows of a typed maze are on the lines that were gathered after the command's own.
pub fn maze(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    // In `graph maze = {...}`, it is the name of a Python variable.
    if args.rest().starts_with('=') {
        return choose::describe(shell, args);
    }
    if let Some(rows) = args.lines_after() {
        return read_graph(
            shell,
            rows.as_bytes(),
            "maze",
            GraphOptions { is_maze: true, ..GraphOptions::default() },
        );
    }
    let span = args.span();
    let (rows, columns) = if args.is_empty() { USUAL_MAZE } else { maze_size(args)? };
    if rows.min(columns) < 3 || rows.max(columns) < 5 {
        return Err(Kind::Syntax
            .error("That leaves no room for a start and an end, as the outer walls are counted too.")
            .hint("The smallest is `graph maze 3 5`.")
            .at(span));
    }
    let mut seeds = shell.graphs.seeds.clone();
    let described = choose_maze(shell, "maze", random_maze(rows, columns, seeds.next_u64()), Vec::new())?;
    (shell.graphs.seeds, shell.has_used_seed) = (seeds, true);
    Ok(described)
}

fn maze_size(args: &mut Args) -> Result<(usize, usize)> {
    let rows = args.count_up_to("a number of rows", limits::MAZE_SIDE)?;
    _ = args.keyword("by") || args.keyword("x");
    let columns = args.count_up_to("a number of columns", limits::MAZE_SIDE)?;
    args.end().map(|()| (rows, columns))
}

fn size(args: &mut Args, what: &str, limit: Limit) -> Result<usize> {
    let span = args.clone().next().map_or(args.span(), |word| word.span);
    match args.count_up_to(what, limit)? {
        0 => Err(Kind::Syntax.error("A size must be at least 1.").at(span)),
        size => Ok(size),
    }
}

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

/// Makes a changed copy of the current maze the current graph. `change` gives any note on what it did.
fn edit(shell: &mut Shell, change: impl FnOnce(&mut Maze) -> Result<Option<String>>) -> Result<Described> {
    let chosen = shell.graphs.chosen().and_then(Network::stored);
    let Some((name, mut maze)) = chosen.and_then(|named| Some((named.name.clone(), named.maze()?.clone())))
    else {
        return Err(Kind::State
            .error("The current graph is not a maze.")
            .hint("`graph maze 9 17` makes one."));
    };
    let note = change(&mut maze)?;
    if !maze.cells().any(|cell| maze.is_open(cell)) {
        return Err(Kind::State.error("That would leave no open cell.").hint("Open another first."));
    }
    choose_maze(shell, &name, maze, note.into_iter().collect())
}

fn cell(maze: &Maze, args: &mut Args) -> Result<Cell> {
    let word = args.item();
    if word.text.is_empty() {
        return Err(args.missing("a cell, such as r1c2,"));
    }
    maze.cell(word.text).filter(|&cell| maze.contains(cell)).ok_or_else(|| {
        let last = Cell { row: maze.rows() - 1, column: maze.columns() - 1 };
        Kind::UnknownName
            .error(format!("The maze has no cell \"{}\".", excerpt(word.text)))
            .hint(format!("Its cells run from r0c0 to {last}."))
            .at(word.span)
    })
}

fn lay(maze: &mut Maze, args: &mut Args, tile: Tile) -> Result<Option<String>> {
    let mut note = None;
    loop {
        let cell = cell(maze, args)?;
        maze.set(cell, tile);
        if tile == Tile::Wall && maze.is_open(cell) {
            note = Some("S and E stay open. `maze start` and `maze end` move them.".into());
        }
        if args.is_empty() {
            return Ok(note);
        }
    }
}

pub fn wall(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| lay(maze, args, Tile::Wall))
}

pub fn open(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| lay(maze, args, Tile::Open))
}

pub fn start(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| {
        maze.set_start(cell(maze, args)?);
        args.end().map(|()| None)
    })
}

pub fn end(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| {
        maze.set_end(cell(maze, args)?);
        args.end().map(|()| None)
    })
}

pub fn clear(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    args.end()?;
    edit(shell, |maze| {
        let (rows, columns) = (1..maze.rows() - 1, 1..maze.columns() - 1);
        for cell in maze.cells().filter(|cell| rows.contains(&cell.row) && columns.contains(&cell.column)) {
            maze.set(cell, Tile::Open);
        }
        Ok(None)
    })
}
