//! A position as text, in each of the three styles.

use super::sheet::{Sheet, hanging};
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::hanoi::{Peg, Position};
use crate::render::Style;
use crate::render::figure::Board;
use crate::render::numbers::{moves, number};

/// Off a terminal the classic picture need not fit, but it must still end.
const LARGEST_CLASSIC: usize = 64;
/// The rows that a picture leaves for its base, its labels and the text around it.
const SPARE_ROWS: usize = 7;
const LISTED_RUNS: usize = 24;
const GAP: &str = "  ";
const BOARD_GAP: usize = 6;

impl Sheet {
    /// The live board, with its count of moves.
    pub fn board(&mut self, board: &Board) {
        self.lines.extend(self.board_lines(board));
    }

    pub fn board_lines(&self, Board { position, moves_made, is_won }: &Board) -> Vec<Line> {
        if self.fits_classic(position) {
            let mut lines =
                vec![Line::plain(format!("After {} moves:", number(moves_made))), Line::default()];
            lines.extend(classic(position));
            let cheer = Line::of(Role::Good, centred("!!! YAY !!!", 6 * position.disks() + 5));
            lines.extend(std::iter::repeat_n(cheer, if *is_won { 3 } else { 0 }));
            return lines;
        }
        let written = Some(position.to_string()).filter(|text| text.len() <= 40);
        let written = written.map(|text| format!(" Position: \"{text}\"")).unwrap_or_default();
        let status = Line::of(Role::Faint, format!("{} made.{written}", moves(moves_made)));
        [self.position_lines(position, self.screen.width), status.wrapped(self.screen.width)].concat()
    }

    /// A position alone, no wider than `width`.
    pub fn position_lines(&self, position: &Position, width: usize) -> Vec<Line> {
        let disks = position.disks();
        let fits =
            3 * column_width(disks) + 2 * GAP.len() <= width && disks + SPARE_ROWS <= self.screen.height;
        match self.style {
            Style::Classic if fits => classic(position),
            Style::Color if fits => picture(position, self.screen.has_color),
            Style::Words => Peg::ALL.iter().flat_map(|&peg| in_words(position, peg).wrapped(width)).collect(),
            _ => Peg::ALL.iter().flat_map(|&peg| compact(position, peg, width)).collect(),
        }
    }

    /// Small boards in a row, each under its caption.
    pub fn boards(&mut self, captioned: &[(&str, Position)]) {
        let mut columns = Vec::new();
        for (caption, position) in captioned {
            let board = self.position_lines(position, self.screen.width);
            columns.push([vec![Line::of(Role::Faint, caption)], board].concat());
        }
        // Boards close together would read as one board with six pegs.
        let share = (self.screen.width / columns.len()).saturating_sub(2);
        let pitch = (widest(&columns.concat()) + BOARD_GAP).min(share);
        for line in columns.iter_mut().flatten() {
            *line = std::mem::take(line).padded(pitch);
        }
        self.side_by_side(&columns);
    }

    fn fits_classic(&self, position: &Position) -> bool {
        let disks = position.disks();
        let fits = if self.screen.is_terminal {
            6 * disks + 5 <= self.screen.width
        } else {
            disks <= LARGEST_CLASSIC
        };
        self.style == Style::Classic && fits
    }
}

fn centred(text: &str, width: usize) -> String {
    format!("{text:^width$}")
}

/// What each peg holds at each height, from one row above the tallest possible tower.
fn rows(position: &Position) -> impl Iterator<Item = [Option<usize>; 3]> {
    let stacks = Peg::ALL.map(|peg| position.stack(peg).rev().collect::<Vec<_>>());
    (0..=position.disks()).rev().map(move |height| [0, 1, 2].map(|peg| stacks[peg].get(height).copied()))
}

/// The lecture's picture, trailing spaces included.
fn classic(position: &Position) -> Vec<Line> {
    let disks = position.disks();
    let cell = |disk: Option<usize>| {
        centred(&disk.map_or("|".into(), |disk| "x".repeat(2 * disk + 3)), 2 * disks + 1)
    };
    let lines = rows(position).map(|row| row.map(cell).join(" "));
    lines.chain(["-".repeat(6 * disks + 5)]).map(Line::plain).collect()
}

fn column_width(disks: usize) -> usize {
    (2 * disks + 1).max("peg 0".len())
}

fn picture(position: &Position, has_color: bool) -> Vec<Line> {
    let width = column_width(position.disks());
    let (pole, base) = if has_color { ("│", "━") } else { ("|", "-") };
    let cell = |disk: Option<usize>| {
        let shape = match disk {
            None => Line::of(Role::Faint, pole),
            Some(disk) if has_color => Line::of(Role::Disk(disk), format!("{disk:█^0$}", 2 * disk + 3)),
            Some(disk) => Line::of(Role::Disk(disk), format!("[{disk:=^0$}]", 2 * disk + 1)),
        };
        Line::default().padded((width - shape.width()) / 2).then(shape).padded(width + GAP.len())
    };
    let mut lines: Vec<Line> = rows(position)
        .map(|row| row.map(cell).into_iter().fold(Line::default(), Line::then).trimmed())
        .collect();
    lines.push(Line::of(Role::Faint, base.repeat(3 * width + 2 * GAP.len())));
    lines.push(Line::plain(Peg::ALL.map(|peg| centred(&format!("peg {peg}"), width)).join(GAP)).trimmed());
    lines
}

/// A peg's disks from the top, with long runs as ranges.
fn runs(position: &Position, peg: Peg, through: &str) -> Vec<String> {
    let runs = position.runs(peg);
    let written = runs.iter().take(LISTED_RUNS).flat_map(|&(first, last)| match last - first {
        0..=2 => (first..=last).map(|disk| disk.to_string()).collect(),
        _ => vec![format!("{first}{through}{last}")],
    });
    let hidden: usize = runs.iter().skip(LISTED_RUNS).map(|(first, last)| last - first + 1).sum();
    written.chain((hidden > 0).then(|| format!("{hidden} more"))).collect()
}

fn compact(position: &Position, peg: Peg, width: usize) -> Vec<Line> {
    let contents = match position.stack(peg).count() {
        0 => Line::of(Role::Faint, "empty"),
        count => Line::of(Role::Number, runs(position, peg, "-").join(", "))
            .with(Role::Faint, format!(" ({})", counted(count, "disk"))),
    };
    hanging(Line::plain(format!("peg {peg}: ")), &contents, width)
}

fn in_words(position: &Position, peg: Peg) -> Line {
    let disks = listed(runs(position, peg, " to "), "and");
    Line::plain(match position.stack(peg).count() {
        0 => format!("Peg {peg} is empty."),
        1 => format!("Peg {peg} has disk {disks}."),
        _ => format!("Peg {peg} has, from the top, disks {disks}."),
    })
}
