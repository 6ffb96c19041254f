//! Making a maze, changing it and saving it: `graph maze` and the `maze` commands.

use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::formats::graph as formats;
use crate::formats::graph::GraphOptions;
use crate::graph::puzzles::{Cell, Maze, Puzzle, Tile, random_maze};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::search::choose::{self, Described, choose, read_graph};
use crate::topics::search::{NamedGraph, Network};

/// Two of these fit side by side in a terminal, with a search's queue under them.
const USUAL_MAZE: (usize, usize) = (9, 17);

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

/// One or more, to the end of the command.
fn cells(maze: &Maze, args: &mut Args) -> Result<Vec<Cell>> {
    let mut cells = vec![cell(maze, args)?];
    while !args.is_empty() {
        cells.push(cell(maze, args)?);
    }
    Ok(cells)
}

fn lay(maze: &mut Maze, cells: Vec<Cell>, tile: Tile) -> Option<String> {
    for &cell in &cells {
        maze.set(cell, tile);
    }
    let has_spared_an_end = tile == Tile::Wall && cells.into_iter().any(|cell| maze.is_open(cell));
    has_spared_an_end.then(|| "S and E stay open. `maze start` and `maze end` move them.".into())
}

fn is_inner(maze: &Maze, cell: Cell) -> bool {
    (1..maze.rows() - 1).contains(&cell.row) && (1..maze.columns() - 1).contains(&cell.column)
}

pub fn wall(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| Ok(lay(maze, cells(maze, args)?, Tile::Wall)))
}

pub fn open(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| Ok(lay(maze, cells(maze, args)?, Tile::Open)))
}

/// A stroke of a finger. The border is where a new wall is most often begun, and is opened only on purpose.
pub fn draw(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    edit(shell, |maze| {
        let stroke = cells(maze, args)?;
        let inner: Vec<Cell> = stroke.iter().copied().filter(|&cell| is_inner(maze, cell)).collect();
        Ok(match stroke[0] {
            first if maze.is_open(first) => lay(maze, stroke, Tile::Wall),
            first if is_inner(maze, first) => lay(maze, inner, Tile::Open),
            _ if inner.is_empty() => lay(maze, stroke, Tile::Open),
            _ => lay(maze, stroke, Tile::Wall),
        })
    })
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
        let inner = maze.cells().filter(|&cell| is_inner(maze, cell)).collect();
        Ok(lay(maze, inner, Tile::Open))
    })
}

pub fn save_maze(shell: &Shell, maze: &Maze, file: &str) -> Result<()> {
    let maze_in = |old: &[u8], is_maze: bool| {
        let options = GraphOptions { is_maze, ..GraphOptions::default() };
        formats::read(old, file, options, &shell.context.cancel).ok()?.maze
    };
    // A matrix reads as a maze if it is asked to, so it must be one unasked, or just as it would be saved.
    let is_maze = |old: &[u8]| {
        maze_in(old, false).is_some()
            || maze_in(old, true).is_some_and(|maze| maze.to_string().as_bytes() == old)
    };
    shell.context.files.write(file, maze.to_string().as_bytes(), "a maze", is_maze)
}
