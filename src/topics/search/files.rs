//! Graphs in files and pastes: `graph load`, `graph paste`, `graph ladder` and `graph save`.

use super::choose::{Described, adopt, options, read_graph, read_pasted};
use super::network::NamedGraph;
use crate::base::text::has_ending;
use crate::base::{Result, limits};
use crate::formats::graph as formats;
use crate::formats::graph::{Export, GraphOptions};
use crate::render::Report;
use crate::render::summary::Notice;
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::puzzles::maze::save_maze;

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let options = options(args)?;
    load_graph(shell, args.file()?.text, options)
}

pub fn load_graph(shell: &mut Shell, name: &str, options: GraphOptions) -> Result<Described> {
    let bytes = shell.context.files.read(name, limits::GRAPH_BYTES)?;
    read_graph(shell, &bytes, name, options)
}

/// The options are on the command's first line, and the graph on those that were gathered after it.
pub fn paste(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let (first_line, text) = args.line_and_rest();
    // `options` never takes the first word, which is a file's name in other commands.
    let padded = format!("paste {first_line}");
    let mut settings = Args::of(&padded);
    let options = options(&mut settings).map_err(|error| error.within("graph paste"))?;
    settings.next();
    settings
        .end()
        .map_err(|error| error.within("graph paste").hint("The graph goes on the lines that follow."))?;
    read_pasted(shell, text, options)
}

pub fn ladder(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let name = args.file()?.text;
    let bytes = shell.context.files.read(name, limits::GRAPH_BYTES)?;
    Ok(adopt(shell, name, formats::read_ladder(&bytes, name, &shell.context.cancel)?))
}

pub fn save(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    let file = args.file()?;
    if let Some(network) = shell.graphs.chosen()
        && let Some(maze) = network.stored().and_then(NamedGraph::maze)
        && has_ending(file.text, &[".txt"])
    {
        save_maze(shell, maze, file.text)?;
        let summary =
            Described { network: network.clone(), notes: Vec::new() }.summary().with("file", file.text);
        return Ok(Notice::new(format!("Saved the maze to {}.", file.text), summary));
    }
    let export = Export::for_name(file.text).map_err(|error| error.at(file.span))?;
    let network = shell.graphs.current()?;
    let named = network.in_memory(&shell.context.cancel)?;
    let written = formats::write(&named.graph, export, &shell.context.cancel)?;
    let files = &shell.context.files;
    files.write(file.text, &written.bytes, "a graph of that kind", |old| export.recognises(old))?;
    let saved = format!("Saved the {} graph to {}.", named.name, file.text);
    let text = [&[saved], &written.notes[..]].concat().join(" ");
    Ok(Notice::new(text, Described { network, notes: written.notes }.summary().with("file", file.text)))
}
