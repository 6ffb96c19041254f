//! Reads graphs as instructors have them, and writes them for other tools.
//!
//! The content decides how a file is read, never its name. A reader takes only what it fully understands, and
//! otherwise names the line and the cause.

mod edition;
mod export;
mod format;
mod json;
mod labelled;
mod ladder;
mod literal;
mod maze;
mod packed;
mod partial;
mod python;
mod self_declaring;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod unpack;

pub use edition::earlier_edition;
pub use export::{Export, write};
pub use format::{Format, GraphOptions};
pub use maze::is_first_line as starts_maze;
pub use packed::{pack, pack_puzzle, unpack, unpack_puzzle};
pub use partial::Loaded;

use crate::base::text::counted;
use crate::base::{Cancel, Error, Kind, Result};
use maze::Likeness;
use source::GraphText;

const IF_A_MAZE: &str = "If this is a maze, add `as maze`.";
const IF_NO_MAZE: &str = "If this is no maze, add `as edges` or `as adjacency`.";

/// Gives `None` for a text that is not of its kind.
type FormatReader = fn(GraphText, GraphOptions) -> Result<Option<Loaded>>;

/// In the order in which they are tried. A text that none of them knows is a table.
const READERS: [FormatReader; 7] = [
    json::read,
    python::read_notebook,
    self_declaring::read,
    literal::read,
    literal::read_typed,
    python::read_code,
    labelled::read,
];

/// `origin` names the file in messages.
pub fn read(bytes: &[u8], origin: &str, options: GraphOptions, cancel: &Cancel) -> Result<Loaded> {
    let loaded = load(bytes, origin, cancel, |source| read_text(source, options))?;
    if options.pick.is_some() && !loaded.could_be_picked {
        let error = Kind::BadFile.error("This holds only one graph, so there is none to pick.");
        return Err(error.hint("`pick` is for notebooks and other Python code.").within(origin));
    }
    if options.directed == Some(false) { loaded.both_ways(cancel) } else { Ok(loaded) }
}

/// A maze's rows would pass for comments or edges, so a text that is plainly a drawing is never read as a table. One
/// that only may be a maze is taken for one if it is no other kind of graph.
fn read_text(source: GraphText, options: GraphOptions) -> Result<Loaded> {
    if options.is_maze {
        return read_maze(source, options);
    }
    let other = || {
        let known = READERS.iter().find_map(|reader| reader(source, options).transpose());
        known.unwrap_or_else(|| table::read(source, options))
    };
    let has_nodes = |loaded: &Loaded| loaded.graph.node_count() > 0;
    match options.format.map_or_else(|| maze::likeness(source), |_| Likeness::None) {
        Likeness::None => other(),
        Likeness::Drawing => read_maze(source, options).or_else(|refusal| {
            // Python code can have both a drawing and a graph.
            let readers: [FormatReader; 2] = [literal::read, python::read_code];
            let code = readers.iter().find_map(|reader| reader(source, options).ok().flatten());
            code.filter(|_| !maze::is_list(source)).ok_or_else(|| with_advice(refusal, IF_NO_MAZE))
        }),
        Likeness::Marks => match other().ok().filter(has_nodes) {
            Some(mut loaded) => {
                loaded.notes.push(IF_A_MAZE.into());
                Ok(loaded)
            }
            None => read_maze(source, options),
        },
        Likeness::Bits { rows, columns } => match other() {
            Ok(matrix) if rows == columns && matrix.graph.node_count() == rows => Ok(matrix),
            Ok(_) => Err(Kind::BadFile
                .error("This grid of 0 and 1 could be a maze, or a list of edges or neighbours.")
                .hint("Add `as maze`, `as edges` or `as adjacency` to say which.")
                .within(source.origin)),
            Err(error) => Err(with_advice(error, IF_A_MAZE)),
        },
    }
}

fn with_advice(error: Error, advice: &str) -> Error {
    let hint = error.hint.as_ref().map_or(advice.into(), |hint| format!("{hint} {advice}"));
    if error.kind == Kind::BadFile { error.hint(hint) } else { error }
}

fn read_maze(source: GraphText, options: GraphOptions) -> Result<Loaded> {
    if options.directed == Some(true) {
        let error = Kind::BadFile.error("In a maze, every step goes both ways.");
        return Err(error.hint("Leave out `directed`.").within(source.origin));
    }
    let (maze, notes) = maze::read(source)?;
    Ok(Loaded {
        graph: maze.graph(source.cancel)?,
        understood: format!(
            "a maze of {} by {}",
            counted(maze.rows(), "row"),
            counted(maze.columns(), "column")
        ),
        notes,
        maze: Some(maze),
        could_be_picked: false,
    })
}

/// Joins the words of a word list wherever one letter differs.
pub fn read_ladder(bytes: &[u8], origin: &str, cancel: &Cancel) -> Result<Loaded> {
    load(bytes, origin, cancel, ladder::read)
}

fn load(
    bytes: &[u8],
    origin: &str,
    cancel: &Cancel,
    reader: impl Fn(GraphText) -> Result<Loaded>,
) -> Result<Loaded> {
    let loaded = unpack::with_text(bytes, origin, cancel, reader)?;
    if loaded.graph.node_count() == 0 {
        return Err(Kind::BadFile.error("There is no graph here: it names no nodes.").within(origin));
    }
    Ok(loaded)
}
