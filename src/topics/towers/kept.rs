//! `keep` and `use`: a student's own solution as the hypothesis for a larger tower.

use std::rc::Rc;

use num_bigint::BigUint;

use super::played::{BoardChange, Played, played};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::base::{Kind, Result, limits};
use crate::hanoi::{Action, Kept, tower_moves};
use crate::render::numbers::{moves, number};
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;

pub struct Keeping {
    pub solution: Rc<Kept>,
    pub replaced: Option<Rc<Kept>>,
}

impl Report for Keeping {
    fn summary(&self) -> Summary {
        Summary::of("disks", self.solution.disks())
            .with("moves_made", self.solution.moves())
            .with("moves_needed", tower_moves(self.solution.disks()))
            .with("waste", self.solution.waste())
    }
}

impl View for Keeping {
    fn show(&self, writer: &mut BlockWriter) {
        let (disks, waste) = (self.solution.disks(), self.solution.waste());
        let replaced =
            self.replaced.as_ref().map(|old| format!(" It replaces your one of {}.", moves(old.moves())));
        let kept =
            format!("Kept your solution for {}: {}.", counted(disks, "disk"), moves(self.solution.moves()));
        writer.say(kept + &replaced.unwrap_or_default());
        if waste > BigUint::ZERO {
            writer.say(format!(
                "It wastes {}. A larger solution uses it twice, so the waste doubles with each disk:",
                moves(&waste)
            ));
            let row = |more: usize| {
                let (fewest, wasted) = (tower_moves(disks + more), &waste << more);
                [commas(disks + more), number(&(&fewest + &wasted)), number(&fewest), number(&wasted)]
                    .map(Line::plain)
                    .to_vec()
            };
            writer.table(&["disks", "your moves", "fewest", "wasted"], (0..4).map(row));
        }
        writer.tell(
            Role::Faint,
            format!(
                "After `new {}`, `use {disks} FROM TO` plays it on the top {}.",
                disks + 1,
                counted(disks, "disk")
            ),
        );
    }
}

pub fn keep(shell: &mut Shell, args: &mut Args) -> Result<Keeping> {
    args.end()?;
    let solution = Rc::new(Kept::new(shell.game())?);
    Ok(Keeping { replaced: shell.towers.kept.insert(solution.disks(), solution.clone()), solution })
}

pub fn use_kept(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let whole = args.span();
    let (disks, span) = args.take_count("a number of disks")?;
    let disks = limits::DISKS.check(&disks).map_err(|error| error.at(span.clone()))?;
    let pegs = args.pegs()?;
    args.end()?;
    let solution = shell.towers.kept.get(&disks).cloned().ok_or_else(|| {
        let largest = shell.towers.kept.keys().last().map(|size| format!(" Your largest is for {size}."));
        let others = largest.unwrap_or_default();
        Kind::State
            .error(format!("You have not kept a solution for {}.{others}", counted(disks, "disk")))
            .hint(format!("Use a smaller tower, or solve `new {disks}` and then type `keep`."))
            .at(span)
    })?;
    let moves = solution.moves().clone();
    shell.towers.game.perform(Action::Kept { solution, pegs }).map_err(|error| error.at(whole))?;
    Ok(played(shell, BoardChange::Used { disks, pegs, moves }))
}
