//! Induction on the tower itself: `count`, `proof`, `keep`, `use` and `try`.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::base::{Kind, Result, limits};
use crate::graph::Bfs;
use crate::hanoi::{Action, Kept, Peg, Position, state_graph, tower_moves};
use crate::induction::recursion::BodyTrial;
use crate::render::numbers::{duration, moves, number, scientific};
use crate::render::{Page, Report, Summary, View};
use crate::syntax::{Args, body};
use crate::topics::Shell;
use crate::topics::towers::play::played;
use crate::topics::towers::play::{BoardChange, Played};

/// The number of disks that ends a command, which is the live game's if left out.
fn disks(shell: &Shell, args: &mut Args, limit: limits::Limit) -> Result<usize> {
    if args.is_empty() {
        return Ok(shell.game().position().disks());
    }
    let disks = args.count_up_to("a number of disks", limit)?;
    args.end().map(|()| disks)
}

pub struct Count {
    pub disks: usize,
}

impl Report for Count {
    fn summary(&self) -> Summary {
        Summary::of("disks", self.disks).with("moves_needed", tower_moves(self.disks))
    }
}

pub fn count(shell: &mut Shell, args: &mut Args) -> Result<Count> {
    Ok(Count { disks: disks(shell, args, limits::COUNTED_DISKS)? })
}

pub struct Theorem {
    pub disks: usize,
    pub searched_disks: usize,
    pub searched_positions: usize,
    pub searched_distance: usize,
}

impl Report for Theorem {
    fn summary(&self) -> Summary {
        Count { disks: self.disks }
            .summary()
            .with("searched_disks", self.searched_disks)
            .with("searched_positions", self.searched_positions)
            .with("searched_distance", self.searched_distance)
    }
}

pub fn proof(shell: &mut Shell, args: &mut Args) -> Result<Theorem> {
    let disks = disks(shell, args, limits::DISKS)?;
    let searched_disks = disks.min(limits::MEASURED_DISKS.max);
    let tower = |peg| state_graph::node_of(&Position::tower(searched_disks, peg));
    let graph = state_graph::build(searched_disks, &shell.context.cancel)?;
    let search = Bfs::run(&graph, tower(Peg::START), None, &shell.context.cancel)?;
    let searched_distance = search.distance(tower(Peg::GOAL)).unwrap_or_default() as usize;
    Ok(Theorem { disks, searched_disks, searched_positions: search.order().len(), searched_distance })
}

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
            .hint(format!("Solve `new {disks}` yourself, then type `keep`."))
            .at(span)
    })?;
    let moves = solution.moves().clone();
    shell.towers.game.perform(Action::Kept { solution, pegs }).map_err(|error| error.at(whole))?;
    Ok(played(shell, BoardChange::Used { disks, pegs, moves }))
}

pub struct TriedBody {
    pub text: String,
    pub trial: BodyTrial,
    live_disks: usize,
}

impl Report for TriedBody {
    /// `disks` and `moves_made` are those of the board that went wrong, or else of the tried size that is
    /// nearest to the live game's.
    fn summary(&self) -> Summary {
        let counts = &self.trial.counts;
        let (disks, moves_made) = match &self.trial.failure {
            Some(failure) => (failure.board.disks(), failure.moves_made),
            None => {
                let disks = self.live_disks.min(counts.len());
                (disks, disks.checked_sub(1).map_or(0, |index| counts[index]))
            }
        };
        Summary::of("body", self.text.as_str())
            .with("works", self.trial.works())
            .with("proved", self.trial.is_proved())
            .with("disks", disks)
            .with("moves_made", moves_made)
            .list("counts", counts.iter().copied())
    }
}

pub fn try_body(shell: &mut Shell, args: &mut Args) -> Result<TriedBody> {
    let (text, body) = args.parse_rest(|text| Ok((text, body::parse(text)?)))?;
    let trial = BodyTrial::run(&body, &shell.context.cancel)?;
    Ok(TriedBody { text: text.to_string(), trial, live_disks: shell.game().position().disks() })
}

/// To a person, `count` writes every digit up to this many disks, which is a few lines.
const FULLY_COUNTED_DISKS: usize = 2_000;
const TEMPLE_DISKS: usize = 64;

impl View for Count {
    fn show(&self, page: &mut Page) {
        let count = tower_moves(self.disks);
        let is_cut = page.audience.is_person() && self.disks > FULLY_COUNTED_DISKS;
        let written =
            if is_cut { format!("about {} moves", scientific(&count)) } else { counted(&count, "move") };
        let opening = format!("A tower of {} takes 2^{} - 1 = ", counted(self.disks, "disk"), self.disks);
        page.paragraph(Line::plain(opening).with(Role::Number, written).with(Role::Plain, "."));
        let temple =
            if self.disks == TEMPLE_DISKS { " The universe is about 14 billion years old." } else { "" };
        page.say(format!("At one move a second, that is {}.{temple}", duration(&count)));
    }
}

impl View for Keeping {
    fn show(&self, page: &mut Page) {
        let (disks, waste) = (self.solution.disks(), self.solution.waste());
        let replaced =
            self.replaced.as_ref().map(|old| format!(" It replaces your one of {}.", moves(old.moves())));
        let kept =
            format!("Kept your solution for {}: {}.", counted(disks, "disk"), moves(self.solution.moves()));
        page.say(kept + &replaced.unwrap_or_default());
        if waste > BigUint::ZERO {
            page.say(format!(
                "It wastes {}. A larger solution uses it twice, so the waste doubles with each disk:",
                moves(&waste)
            ));
            let row = |more: usize| {
                let (fewest, wasted) = (tower_moves(disks + more), &waste << more);
                [commas(disks + more), number(&(&fewest + &wasted)), number(&fewest), number(&wasted)]
                    .map(Line::plain)
                    .to_vec()
            };
            page.table(&["disks", "your moves", "fewest", "wasted"], (0..4).map(row));
        }
        page.tell(
            Role::Faint,
            format!(
                "After `new {}`, `use {disks} FROM TO` plays it on the top {}.",
                disks + 1,
                counted(disks, "disk")
            ),
        );
    }
}
