//! `draw`: pictures as text, or as SVG files.

use super::command::{Entry, ShellHandler, Takes, Verb, harmless, on_shell};
use super::powers::Powers;
use super::search::lookup::Wanted;
use super::search::query::Query;
use super::search::{Network, pictures};
use super::shell::Shell;
use super::stepping::{trace, tree};
use crate::base::error::forgiving;
use crate::base::text::{counted, has_ending};
use crate::base::{Kind, Result};
use crate::render::block::InText;
use crate::render::figure::{Board, Drawing, Figure};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View, svg};
use crate::syntax::Args;

const fn drawing(run: ShellHandler) -> Entry {
    Entry { arguments: "[FILE.svg]", keys: "picture file", takes: Takes::File, ..harmless(run) }
}

pub const PICTURES: &[Entry] = &[
    Entry {
        name: "draw board",
        about: "Draws the board: as text, or as SVG in a file.",
        examples: &["draw board board.svg"],
        ..drawing(on_shell!(board))
    },
    Entry {
        name: "draw tree",
        about: "Draws the tree of calls, or that of the open search.",
        examples: &["step 8; draw tree tree.svg"],
        powers: Powers::REVEALS_SOLUTION.union(Powers::COUNTS).union(Powers::FOLLOWS_TRACE),
        ..drawing(on_shell!(tree))
    },
    Entry {
        name: "draw graph",
        powers: Powers::LISTS_EDGES,
        about: "Draws the current graph. The Hanoi graph is a triangle with the live position marked: as text up to 3 \
                disks, and as SVG up to 7.",
        examples: &["graph hanoi 2; draw graph", "graph example; draw graph example.svg"],
        ..drawing(on_shell!(graph))
    },
    Entry {
        name: "draw path",
        verb: Some(Verb::DrawPath),
        arguments: "[A B] [FILE.svg]",
        about: "Draws a shortest path from A to B, or else the last path found. In a large graph, it is shown among its \
                near neighbours.",
        examples: &["path cat banana; draw path path.svg", "draw path A H"],
        ..drawing(on_shell!(path))
    },
];

pub struct Pictured {
    /// The word after `draw`.
    subject: &'static str,
    figure: Figure,
    file: Option<String>,
    pane: Option<PaneKind>,
    /// What was assumed.
    notes: Vec<String>,
}

impl Report for Pictured {
    fn summary(&self) -> Summary {
        Summary::of("picture", self.subject).with("file", self.file.as_deref())
    }
}

impl View for Pictured {
    fn show(&self, writer: &mut BlockWriter) {
        writer.notes(&self.notes);
        match &self.file {
            Some(file) => {
                writer.figure_as(self.figure.clone(), InText::Nothing);
                writer.say(format!("Drew the {} in {file}. A web browser opens it.", self.subject));
            }
            None => writer.figure(self.figure.clone()),
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        self.pane
    }
}

fn board(shell: &mut Shell, args: &mut Args) -> Result<Pictured> {
    draw(shell, args, "board", Drawing::Board(Board::of(shell.game())).into())
}

fn tree(shell: &mut Shell, args: &mut Args) -> Result<Pictured> {
    let shown = trace::tree(shell, &mut Args::of(""))?;
    draw(shell, args, "tree", tree::figure(&shown.0.activity))
}

/// Until a graph is chosen, this draws that of the game, because the word graph could never be drawn.
fn graph(shell: &mut Shell, args: &mut Args) -> Result<Pictured> {
    let (graphs, live) = (shell.graphs(), shell.game().position());
    let network = graphs.chosen().cloned().unwrap_or_else(|| Network::hanoi(live.disks()));
    let note = match network.hanoi_disks() {
        _ if graphs.chosen().is_none() => {
            Some("No graph is chosen, so this is the graph of your game.".into())
        }
        Some(disks) if disks != live.disks() => Some(format!(
            "Your game has {}, so it is not in this graph. `new {disks}` starts one that is.",
            counted(live.disks(), "disk")
        )),
        _ => None,
    };
    let drawn = draw(shell, args, "graph", pictures::of_graph(&network, Some(live))?)?;
    Ok(Pictured { notes: note.into_iter().collect(), ..drawn })
}

fn path(shell: &mut Shell, args: &mut Args) -> Result<Pictured> {
    if let Some((ends, mut file)) = named_ends(shell, args)? {
        let path = shell.graphs.shortest_path(ends, &shell.context.cancel)?;
        let drawn = draw(shell, &mut file, "path", pictures::of_path(&path)?)?;
        let notes = path.query.notes.clone();
        shell.graphs.remember_path(path);
        return Ok(Pictured { notes, pane: Some(PaneKind::Path), ..drawn });
    }
    let path = shell.graphs().last_path().ok_or_else(|| {
        Kind::State
            .error("There is no path to draw yet.")
            .hint("Name its ends, as in `draw path cat banana`, or finish a search that has a target.")
    })?;
    draw(shell, args, "path", pictures::of_path(path)?)
}

/// The two nodes that `draw path` is to search between, if it names any, and the arguments after them.
pub fn named_ends<'a>(shell: &Shell, args: &Args<'a>) -> Result<Option<(Query, Args<'a>)>> {
    let (mut names, mut file) = (args.clone(), args.clone());
    let has_file = names.pop_if(|word| is_svg(word.text)).is_some();
    let word_count = names.clone().count();
    if word_count < 2 {
        return Ok(None);
    }
    file.nth(word_count - 1);
    let ends = shell.graphs().query(&mut names, Wanted::Two);
    // A file's name may have spaces in it, so words that are not nodes may all be part of that.
    let may_be_file = has_file && shell.graphs().last_path().is_some();
    let ends = if may_be_file { forgiving(ends)? } else { Some(ends?) };
    Ok(ends.map(|ends| (ends, file)))
}

fn is_svg(name: &str) -> bool {
    has_ending(name, &[".svg"])
}

/// Writes the picture to the file that `args` names, if it names one.
fn draw(shell: &Shell, args: &mut Args, subject: &'static str, figure: Figure) -> Result<Pictured> {
    let file = svg_name(args)?;
    if let Some(file) = file {
        let text = svg::draw(&figure).markup.into_string();
        shell.context.cancel.check()?;
        shell.context.files.write(file, text.as_bytes(), "a picture from `draw`", svg::is_ours)?;
    }
    Ok(Pictured { subject, figure, file: file.map(String::from), pane: None, notes: Vec::new() })
}

fn svg_name<'a>(args: &mut Args<'a>) -> Result<Option<&'a str>> {
    if args.end().is_ok() {
        return Ok(None);
    }
    let file = args.file()?;
    if !is_svg(file.text) {
        return Err(Kind::Syntax
            .error("A picture is saved as SVG, so the file's name must end with .svg.")
            .hint("With no name, it is drawn on the screen.")
            .at(file.span));
    }
    Ok(Some(file.text))
}
