//! What a front end with pictures and a pointer needs of an engine, beyond lines and snapshots.

use std::path::PathBuf;

use maud::Markup;
use serde::Serialize;

use super::Engine;
use super::table::TABLE;
use crate::base::text::decode;
use crate::base::{Kind, Result, limits};
use crate::course::taking::hand_in::RestoreDoubt;
use crate::formats::hand_in::HandIn;
use crate::formats::progress::Progress;
use crate::formats::save::Save;
use crate::formats::{Stored, graph as graph_files};
use crate::hanoi::state_graph;
use crate::lesson::description::Form;
use crate::lesson::library::{self, LessonSource};
use crate::render::html::{Formatter, InView};
use crate::render::stage::{PaneKind, Stage};
use crate::render::{Block, Shown};
use crate::session::{CommandTable, Session, panes};
use crate::syntax::line::Commands;
use crate::syntax::{code, position};
use crate::topics::command::{Extent, Takes};
use crate::topics::search::Network;

/// An animation longer than this skips to its end.
const PLAYED_MOVES: usize = 4_095;
const OFFERED_NEIGHBOURS: usize = 200;

/// What a file is for, as far as can be told without opening it properly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FileKind {
    Lesson,
    Script,
    Save,
    HandIn,
    /// Functions, and not a graph.
    Python,
    /// Perhaps a graph, which has no mark of its own.
    Other,
}

/// The solver's moves, for a front end to play at its own pace. It is read by serialising it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback {
    /// Each peg's disks before the first move, from the top.
    pegs: [Vec<usize>; 3],
    moves: Vec<PlayedMove>,
    pause_ms: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayedMove {
    from: usize,
    to: usize,
    /// Afterwards, if it is a node of a Hanoi graph that can be drawn.
    position: Option<String>,
}

impl Engine {
    /// A block as HTML that is safe to put in a page, whoever wrote the lesson.
    pub fn html(&self, block: &Shown, in_view: InView) -> Markup {
        let session = self.session();
        let own = &session.shell.context.files;
        let folder = session.lesson.as_ref().and_then(|open| open.lesson.folder.as_deref());
        let files = folder.map_or_else(|| own.clone(), |folder| own.within(folder, false));
        Formatter { in_view, files: Some(&files) }.block(block)
    }

    /// If the block is an animation that ends at the board as it stands.
    pub fn playback(&self, block: &Shown) -> Option<Playback> {
        let Block::Animation(animation) = &block.block else { return None };
        let game = self.session.shell.game();
        if (game.position(), game.moves_made()) != (&animation.end.position, &animation.end.moves_made) {
            return None;
        }
        let start = animation.plan.start();
        let is_drawn = start.disks() <= limits::DRAWN_GRAPH_DISKS.max;
        let mut moves = Vec::new();
        for (made, board) in animation.frames().take(PLAYED_MOVES + 1) {
            let position = is_drawn.then(|| board.position.to_string());
            moves.extend(made.map(|made| PlayedMove {
                from: made.from.index(),
                to: made.to.index(),
                position,
            }));
        }
        let pegs = start.stacks();
        Some(Playback { pegs, moves, pause_ms: animation.pause.as_millis() as u64 })
    }

    pub fn stage(&self) -> Stage {
        super::stage::stage(&self.session)
    }

    /// For a tab that has been pressed.
    pub fn show_pane(&mut self, pane: PaneKind) {
        self.session.shell.focus = Some(pane);
    }

    /// A node's neighbours in the graph of the task's path, for building a path where there is no picture to press.
    pub fn neighbours(&self, name: &str) -> Vec<String> {
        match self.session.task.as_ref().and_then(panes::route).map(|ends| &ends.network) {
            Some(Network::Stored(named)) => {
                let nodes = named.graph.find(name).map_or(&[][..], |node| named.graph.neighbors(node));
                named.names(nodes).take(OFFERED_NEIGHBOURS).map(String::from).collect()
            }
            Some(Network::Hanoi { .. }) => match position::parse(name) {
                Some(Ok(position)) => {
                    state_graph::neighbors(&position).map(|next| next.to_string()).collect()
                }
                _ => Vec::new(),
            },
            None => Vec::new(),
        }
    }

    /// Splits a stranger's line after its leading commands that only look or play, and so may run unasked.
    pub fn split_harmless<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let (harmless, rest) = line.split_at(harmless_length(line, self.session(), TABLE));
        (harmless, rest.trim_start_matches(|mark: char| mark == ';' || mark.is_whitespace()))
    }

    pub fn kind_of(&self, file: &str) -> FileKind {
        let files = &self.session().shell.context.files;
        if library::is_lesson(file, files) {
            return FileKind::Lesson;
        }
        match files.read(file, limits::TEXT_BYTES) {
            Ok(bytes) if HandIn::is_marked(&bytes) => FileKind::HandIn,
            Ok(bytes) if Save::is_marked(&bytes) => FileKind::Save,
            _ if file.to_ascii_lowercase().ends_with(".hanoi") => FileKind::Script,
            Ok(bytes) if file.to_ascii_lowercase().ends_with(".py") && self.is_code(file, &bytes) => {
                FileKind::Python
            }
            _ => FileKind::Other,
        }
    }

    /// A file may have both functions and a graph. It is taken for the graph, unless a function is being asked for.
    fn is_code(&self, file: &str, bytes: &[u8]) -> bool {
        let Session { shell, task, .. } = self.session();
        let is_asked_for = task.as_ref().is_some_and(|open| open.description.form == Form::Code);
        bytes.len() <= limits::PYTHON_BYTES.max
            && decode(bytes).is_ok_and(|text| code::has_definition(&text))
            && (is_asked_for
                || graph_files::read(bytes, file, Default::default(), &shell.context.cancel).is_err())
    }

    /// The Markdown of a built-in lesson or a file.
    pub fn lesson_text(&self, name: &str) -> Result<String> {
        Ok(LessonSource::find(name, &self.session().shell.context.files)?.text)
    }

    /// What to ask about before this hand-in is restored. A file that cannot be read is for `restore` to refuse.
    pub fn doubt_about(&mut self, file: &str) -> Option<RestoreDoubt> {
        self.session.progress.as_mut()?.refresh();
        RestoreDoubt::about(file, &self.session).ok()?
    }

    /// Where in the storage this student's progress is.
    pub fn progress_path(&self) -> Option<PathBuf> {
        self.session().progress.as_ref()?.path()
    }

    /// Adds the work in a progress file, for a host whose engines each have their own copy of the storage.
    pub fn merge_progress(&mut self, bytes: &[u8]) -> Result<()> {
        let other = Progress::from_bytes(bytes)?;
        let store =
            self.session.progress.as_mut().ok_or_else(|| Kind::State.error("No progress is kept here."))?;
        store.update(|progress| {
            // The stored seed wins, so that all the copies come to agree.
            progress.seed = other.seed.or(progress.seed);
            progress.merge(other);
        });
        Ok(())
    }
}

/// The number of bytes at the start of `line` that hold only commands which look or play.
pub fn harmless_length(line: &str, session: &Session, table: CommandTable) -> usize {
    // In a lesson, even a move can be an attempt, which goes on the student's record.
    if session.lesson.is_some() {
        return 0;
    }
    let (mut commands, mut length) = (Commands::of_first_line(line), 0);
    while let Some(Ok(mut args)) = commands.next() {
        let mut end = args.span().end;
        let Some((entry, _)) = table.find(&mut args) else { break };
        if !entry.is_harmless || (entry.takes == Takes::File && !args.is_empty()) {
            break;
        }
        if let Extent::While(continues) = entry.extent {
            end = end.max(commands.extend_while(args, continues).span().end);
        }
        length = end;
    }
    length
}
