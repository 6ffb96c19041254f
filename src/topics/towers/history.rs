//! A game's record: `history`, `save` and `load`.

use super::played::{BoardChange, Played, played};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::base::{Result, limits};
use crate::formats::Stored;
use crate::formats::save::{Budget, Save};
use crate::hanoi::{Action, Game};
use crate::render::numbers::moves;
use crate::render::summary::Notice;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

/// To a person, `history` shows this many of the latest actions.
const RECENT_ACTIONS: usize = 40;

pub struct History(pub Game);

impl Report for History {
    fn summary(&self) -> Summary {
        let actions = self.0.actions().iter().map(|action| {
            let entry = match action {
                Action::Move(pegs) => Summary::of("kind", "move").with("from", pegs.from).with("to", pegs.to),
                Action::Solver { target, .. } => {
                    Summary::of("kind", "solver").with("target", target.to_string())
                }
                Action::Kept { solution, pegs } => Summary::of("kind", "use")
                    .with("disks", solution.disks())
                    .with("from", pegs.from)
                    .with("to", pegs.to),
            };
            entry.with("moves", action.moves())
        });
        Summary::of("start", self.0.start().to_string())
            .with("moves_made", self.0.moves_made())
            .list("actions", actions)
    }
}

impl View for History {
    fn show(&self, writer: &mut BlockWriter) {
        let actions = self.0.actions();
        if actions.is_empty() {
            return writer.say("No moves have been made in this game.");
        }
        let hidden =
            if writer.audience.is_person() { actions.len().saturating_sub(RECENT_ACTIONS) } else { 0 };
        if hidden > 0 {
            writer.tell(
                Role::Faint,
                format!("{} earlier steps are left out. `save FILE` keeps them all.", commas(hidden)),
            );
        }
        let mut replay = Game::new(self.0.start().clone());
        for (index, action) in actions.iter().enumerate() {
            if index >= hidden {
                writer.item(
                    Line::of(Role::Faint, format!("{:>3}. ", index + 1)),
                    Line::plain(describe(action, &replay)),
                );
            }
            if replay.perform(action.clone()).is_err() || !writer.is_open() {
                break;
            }
        }
        writer.tell(Role::Faint, format!("{} in all. Each line is one `undo`.", moves(self.0.moves_made())));
    }
}

pub fn history(shell: &mut Shell, args: &mut Args) -> Result<History> {
    args.end()?;
    Ok(History(shell.game().clone()))
}

fn describe(action: &Action, before: &Game) -> String {
    match action {
        Action::Move(pegs) => before.position().check(*pegs).map(|made| made.to_string()).unwrap_or_default(),
        Action::Solver { moves: count, .. } => format!("the solver made {}", moves(count)),
        Action::Kept { solution, pegs } => format!(
            "your solution for {}, from peg {} to peg {}: {}",
            counted(solution.disks(), "disk"),
            pegs.from,
            pegs.to,
            moves(solution.moves())
        ),
    }
}

pub fn save(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    let name = args.file()?.text;
    let save = Save::of(shell.game(), shell.towers.kept.values());
    // A save too long to replay would be work lost, so find that out now.
    save.replay(&mut Budget::new(&shell.context.cancel))?;
    shell.context.files.write(name, &save.to_bytes()?, Save::CALLED, Save::is_replaceable)?;
    Ok(Notice::new(format!("Saved the game. `load {name}` brings it back."), Summary::of("file", name)))
}

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let name = args.file()?.text;
    let bytes = shell.context.files.read(name, limits::TEXT_BYTES)?;
    let replayed =
        Save::from_bytes(&bytes).and_then(|save| save.replay(&mut Budget::new(&shell.context.cancel)));
    let (game, kept) = replayed.map_err(|error| match Save::format_of(&bytes) {
        Some(_) => error.within(name),
        None => error.within(name).hint("`load` opens what `save` wrote. For a graph, use `graph load`."),
    })?;
    shell.towers.keep_solutions(kept);
    shell.replace(Replaceable::Game(game));
    Ok(played(shell, BoardChange::Loaded(name.to_string())))
}
