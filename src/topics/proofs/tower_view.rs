//! `count` and `keep`.

use num_bigint::BigUint;

use super::tower::{Count, Keeping};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::hanoi::tower_moves;
use crate::render::numbers::{duration, moves, number, scientific};
use crate::render::{Page, View};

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
