//! The replies of playing by hand.

use num_bigint::BigUint;

use super::play::{Change, History, NextMove, Played, Win};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::hanoi::{Action, DiskMove, Game};
use crate::render::numbers::{moves, number};
use crate::render::{Page, View};

/// To a person, `history` shows this many of the latest actions.
const RECENT_ACTIONS: usize = 40;

/// `activity` names the trace or quiz that a change to the board ended, if it ended one.
pub fn show_ended(page: &mut Page, activity: Option<&str>) {
    if let Some(noun) = activity {
        page.tell(Role::Warning, format!("The board has changed, so that ends the {noun}."));
    }
}

impl View for Played {
    fn show(&self, page: &mut Page) {
        let disks = counted(self.board.position.disks(), "disk");
        match &self.change {
            Change::None => {}
            Change::Started if self.aim.is_some() => page.say(format!("A new game with {disks}.")),
            Change::Started if self.board.position.is_solved() => {
                page.say(format!("A new game with {disks}, already solved."))
            }
            Change::Started => {
                let them = if self.board.position.disks() == 1 { "it" } else { "them all" };
                page.say(format!("A new game with {disks}. The goal is to get {them} to peg 2."))
            }
            Change::Scrambled => page.say("The disks are scrambled, and a new game starts here."),
            Change::Reset => page.say("Back to the start."),
            Change::Moved(made) => page.tell(Role::Strong, made.to_string()),
            Change::Undid(count) => page.say(format!("Took back {}.", moves(count))),
            Change::Redid(count) => page.say(format!("Made {} again.", moves(count))),
            Change::BroughtBack => page.say(format!("Your game with {disks} is back.")),
            Change::Loaded(name) => page.say(format!("Loaded the game in {name}.")),
            Change::Ran(count) => page.say(format!("Your code made {}.", counted(count, "move"))),
            Change::Jumped => page
                .say(format!("The standard solution for {disks}, after {}:", moves(&self.board.moves_made))),
            Change::Used { disks, pegs, moves: count } => page.say(format!(
                "Your solution for {} carried them from peg {} to peg {} in {}.",
                counted(disks, "disk"),
                pegs.from,
                pegs.to,
                moves(count)
            )),
        }
        show_ended(page, self.ended);
        page.board(&self.board);
        if let Some(aim) = &self.aim {
            let wrong_peg =
                if self.board.position.is_solved() { "Peg 2 is not the goal this time. " } else { "" };
            page.tell(Role::Faint, format!("{wrong_peg}The goal is \"{aim}\". `task` shows it."));
        }
        if let Some(win) = &self.win {
            show_win(page, win, &self.board.moves_made);
        }
    }
}

fn show_win(page: &mut Page, win: &Win, made: &BigUint) {
    let help = if win.used_solver { ", with the solver's help" } else { "" };
    let verdict = match *made == win.fewest {
        true => format!("You took {}{help}, which is the fewest possible.", moves(made)),
        false => format!("You took {}{help}. The fewest possible is {}.", moves(made), number(&win.fewest)),
    };
    page.lead(Role::Good, "Solved!", verdict);
}

impl View for NextMove {
    fn show(&self, page: &mut Page) {
        let Some(next) = self.next else {
            return page.say("The puzzle is solved. Try a bigger one with `new 4`.");
        };
        let why = match self.aim {
            Some(DiskMove { disk, to, .. }) if disk != next.disk => {
                format!(
                    "Disk {disk} is the largest one out of place, and this starts to clear its way to peg {to}."
                )
            }
            _ => format!("Disk {} is the largest one out of place, and it is free to move.", next.disk),
        };
        page.say(format!("Try `move {} {}` ({next}). {why}", next.from, next.to));
        page.tell(Role::Faint, format!("From here it can be done in {}.", moves(&self.moves_left)));
    }
}

impl View for History {
    fn show(&self, page: &mut Page) {
        let actions = self.0.actions();
        if actions.is_empty() {
            return page.say("No moves have been made in this game.");
        }
        let hidden = if page.audience.is_person() { actions.len().saturating_sub(RECENT_ACTIONS) } else { 0 };
        if hidden > 0 {
            page.tell(
                Role::Faint,
                format!("{} earlier steps are left out. `save FILE` keeps them all.", commas(hidden)),
            );
        }
        let mut replay = Game::new(self.0.start().clone());
        for (index, action) in actions.iter().enumerate() {
            if index >= hidden {
                page.item(
                    Line::of(Role::Faint, format!("{:>3}. ", index + 1)),
                    Line::plain(describe(action, &replay)),
                );
            }
            if replay.perform(action.clone()).is_err() || !page.is_open() {
                break;
            }
        }
        page.tell(Role::Faint, format!("{} in all. Each line is one `undo`.", moves(self.0.moves_made())));
    }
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
