//! `proof`: two inductions, and a check by search.

use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted};
use crate::base::{Result, limits};
use crate::graph::Bfs;
use crate::hanoi::{Peg, Position, state_graph, tower_moves};
use crate::render::figure::Drawing;
use crate::render::numbers::{moves, term};
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::towers::solution::{Count, disks};

const LABEL_WIDTH: usize = 12;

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

impl View for Theorem {
    fn show(&self, writer: &mut BlockWriter) {
        enough(writer, self.disks);
        writer.gap();
        no_fewer(writer, self.disks);
        writer.gap();
        writer.tell(Role::Heading, "Together");
        writer.say(format!(
            "2^n - 1 moves are enough, and no fewer will do. So that is the fewest, and for {} it is {}.",
            counted(self.disks, "disk"),
            moves(&tower_moves(self.disks))
        ));
        writer.gap();
        writer.say(format!(
            "As a check, breadth-first search has just visited all {} positions of {}, and its shortest solution has {}. \
             Checking cases is not a proof: there is always a larger n. The induction covers them all.",
            commas(self.searched_positions),
            counted(self.searched_disks, "disk"),
            counted(self.searched_distance, "move")
        ));
    }

    fn is_long_read(&self) -> bool {
        true
    }
}

fn part(writer: &mut BlockWriter, label: &str, text: impl AsRef<str>) {
    writer.item(Line::of(Role::Strong, label).padded(LABEL_WIDTH), Line::prose(Role::Plain, text));
}

fn hypothesis(writer: &mut BlockWriter) {
    let text = Line::plain("Suppose that the claim is true for n disks, for any two pegs.");
    writer.item(Line::of(Role::Hypothesis, "Hypothesis").padded(LABEL_WIDTH), text);
}

/// Two smaller disks as one tower, and the largest.
fn board(smaller: Peg, largest: Peg) -> Position {
    Position::new(vec![smaller, smaller, largest])
}

fn with_live_numbers(writer: &mut BlockWriter, disks: usize, bound: &str) {
    if disks >= 2 {
        let smaller = term(&tower_moves(disks - 1));
        part(
            writer,
            "",
            format!("With {disks} disks: {bound}{smaller} + 1 + {smaller} = {}.", moves(&tower_moves(disks))),
        );
    }
}

fn enough(writer: &mut BlockWriter, disks: usize) {
    writer.tell(Role::Heading, "Part 1 of 2: 2^n - 1 moves are enough");
    part(
        writer,
        "Claim",
        "For every n from 1 up, a tower of n disks can go from any peg to any other peg in 2^n - 1 moves.",
    );
    part(writer, "Base case", "One disk goes straight there: 1 move, and 2^1 - 1 = 1.");
    hypothesis(writer);
    part(
        writer,
        "Step",
        "Take n + 1 disks, going from peg 0 to peg 2, say. By the hypothesis, move the top n to peg 1. Move the \
         largest disk. By the hypothesis again, move the n on top of it. It is never in their way, as any disk may rest on it.",
    );
    writer.gap();
    writer.figure(Drawing::Boards(vec![
        ("after 2^n - 1 moves", board(Peg::MIDDLE, Peg::START)),
        ("after 1 more", board(Peg::MIDDLE, Peg::GOAL)),
        ("after 2^n - 1 more", board(Peg::GOAL, Peg::GOAL)),
    ]));
    writer.gap();
    part(
        writer,
        "Sum",
        "(2^n - 1) + 1 + (2^n - 1) = 2^(n+1) - 1, the claim for n + 1 disks. So 1 disk gives 2, which gives 3, and so on for ever.",
    );
    with_live_numbers(writer, disks, "");
}

fn no_fewer(writer: &mut BlockWriter, disks: usize) {
    writer.tell(Role::Heading, "Part 2 of 2: no fewer will do");
    part(
        writer,
        "Claim",
        "For every n from 1 up, every way of taking a tower of n disks from one peg to another has at least 2^n - 1 moves.",
    );
    part(writer, "Base case", "One disk must move at least once, and 2^1 - 1 = 1.");
    hypothesis(writer);
    part(
        writer,
        "Step",
        "Take any solution for n + 1 disks from peg 0 to peg 2, however clever. The largest disk must move, perhaps \
         many times. Look just before its first move. Nothing is on it, and the peg it goes to is empty, so the other n \
         are one tower on peg 1 or on peg 2.",
    );
    part(
        writer,
        "",
        "Until then only those n have moved. Take the largest disk away, and each of their moves is still legal: it was \
         under them all, and any of them may rest on a bare peg. So those moves are a legal game of n disks, from one \
         peg to another. By the hypothesis, there are at least 2^n - 1 of them.",
    );
    writer.gap();
    writer.figure(Drawing::Boards(vec![
        ("before its first move", board(Peg::MIDDLE, Peg::START)),
        ("or", board(Peg::GOAL, Peg::START)),
    ]));
    writer.gap();
    part(
        writer,
        "",
        "Now look just after its last move. It is alone on peg 2, and the peg it left is empty, so the other n are one \
         tower on peg 0 or on peg 1. From here only they move, so bringing them to peg 2 is a legal game of n disks too. By the \
         hypothesis again, it takes at least 2^n - 1 more moves.",
    );
    writer.gap();
    writer.figure(Drawing::Boards(vec![
        ("after its last move", board(Peg::MIDDLE, Peg::GOAL)),
        ("or", board(Peg::START, Peg::GOAL)),
    ]));
    writer.gap();
    part(
        writer,
        "Sum",
        "Those two stretches do not overlap, and between them the largest disk moves at least once. That makes at least \
         (2^n - 1) + 1 + (2^n - 1) = 2^(n+1) - 1 moves, the claim for n + 1 disks.",
    );
    with_live_numbers(writer, disks, "at least ");
}
