//! Pegs and disks.

use super::canvas::{Canvas, GroupData, point};
use super::palette::{self, Font, INK, Look, Pen};
use crate::base::text::counted;
use crate::graph::Point;
use crate::hanoi::{Peg, Position};
use crate::render::figure::Board;
use crate::render::numbers::moves;

const THICKEST_DISK: f64 = 24.0;
const TALLEST_TOWER: f64 = 360.0;
const NARROWEST_DISK: f64 = 36.0;
const WIDEST_DISK: f64 = 250.0;
/// A thinner disk has no room for its number.
const NUMBERED_THICKNESS: f64 = 14.0;
const OUTLINED_THICKNESS: f64 = 4.0;
const BANDS: usize = 12;
const BOARD_GAP: f64 = 64.0;
/// The most characters in which a position, or the disks on one peg, are written out.
const WRITTEN_POSITION: usize = 40;
const WRITTEN_PEG: usize = 22;

/// The measurements of a board.
#[derive(Clone, Copy)]
pub struct Build {
    /// From one peg to the next.
    pitch: f64,
    thickness: f64,
    narrowest: f64,
    /// How much wider each disk is than the one before.
    growth: f64,
    /// The width of the pegs and the base.
    timber: f64,
    /// Whether its pegs and disks are marked for a page to find.
    is_playable: bool,
}

impl Build {
    /// Small enough to stand for a node, with up to three disks.
    pub const THUMBNAIL: Build =
        Build { pitch: 29.0, thickness: 8.5, narrowest: 11.0, growth: 8.0, timber: 1.5, is_playable: false };

    fn full_size(disks: usize) -> Build {
        let count = disks.max(1) as f64;
        let growth = ((WIDEST_DISK - NARROWEST_DISK) / count).min(24.0);
        let thickness = (TALLEST_TOWER / count).min(THICKEST_DISK);
        let pitch = NARROWEST_DISK + growth * (count - 1.0) + 18.0;
        Build {
            pitch: pitch.max(76.0),
            thickness,
            narrowest: NARROWEST_DISK,
            growth,
            timber: 6.0,
            is_playable: true,
        }
    }

    fn peg_height(self, disks: usize) -> f64 {
        self.thickness * disks as f64 + 2.5 * self.timber
    }

    fn foot(self, origin: Point, peg: Peg) -> Point {
        origin + point(self.pitch * (peg.index() as f64 - 1.0), 0.0)
    }

    fn look(self, disk: usize, disks: usize) -> Look {
        if self.thickness >= OUTLINED_THICKNESS {
            return Look {
                class: "disk",
                fill: palette::disk(disk),
                pen: Pen::solid(INK, self.thickness / 16.0),
            };
        }
        // Hundreds of stripes would blur into grey, so thin disks share their colours in wide bands.
        let fill = palette::disk(disk * BANDS / disks);
        Look { class: "disk", fill, pen: Pen::solid(fill, 1.0) }
    }

    /// `origin` is the foot of the middle peg.
    pub fn draw(self, canvas: &mut Canvas, origin: Point, position: &Position) {
        let timber = Pen::timber(self.timber);
        for peg in Peg::ALL {
            let foot = self.foot(origin, peg);
            self.part(canvas, GroupData { peg: Some(peg.index()), ..GroupData::default() }, |canvas| {
                canvas.line(&[foot, foot - point(0.0, self.peg_height(position.disks()))], timber);
                for (height, disk) in position.stack(peg).rev().enumerate() {
                    let centre = foot - point(0.0, self.thickness * (height as f64 + 0.5));
                    self.draw_disk(canvas, centre, disk, position.disks());
                }
            });
        }
        let (base, reach) = (origin + point(0.0, self.timber / 2.0), point(1.5 * self.pitch, 0.0));
        canvas.line(&[base - reach, base + reach], timber);
    }

    fn draw_disk(self, canvas: &mut Canvas, centre: Point, disk: usize, disks: usize) {
        self.part(canvas, GroupData { disk: Some(disk), ..GroupData::default() }, |canvas| {
            let size = point(self.narrowest + self.growth * disk as f64, self.thickness);
            canvas.rectangle(centre, size, self.thickness / 3.0, self.look(disk, disks));
            if self.thickness >= NUMBERED_THICKNESS {
                canvas.text(centre, &disk.to_string(), Font::NAME.sized(0.72 * self.thickness).bold());
            }
        });
    }

    fn part(self, canvas: &mut Canvas, data: GroupData, draw: impl FnOnce(&mut Canvas)) {
        if self.is_playable { canvas.group(data, None, draw) } else { draw(canvas) }
    }

    fn draw_labelled(self, canvas: &mut Canvas, origin: Point, position: &Position) {
        self.draw(canvas, origin, position);
        let written = position.to_string();
        for (peg, disks) in Peg::ALL.into_iter().zip(written.split(' ')) {
            let foot = self.foot(origin, peg);
            canvas.text(foot + point(0.0, 22.0), &format!("peg {peg}"), Font::NAME);
            let count = position.stack(peg).count();
            if self.thickness < NUMBERED_THICKNESS && count > 0 {
                let count = counted(count, "disk");
                let contents = if disks.len() <= WRITTEN_PEG { format!("{count}: {disks}") } else { count };
                canvas.text(foot + point(0.0, 44.0), &contents, Font::NOTE);
            }
        }
    }
}

pub fn board(Board { position, moves_made, .. }: &Board) -> Canvas {
    let mut canvas = Canvas::default();
    Build::full_size(position.disks()).draw_labelled(&mut canvas, Point::default(), position);
    let written = position.to_string();
    canvas.caption(&match written.len() {
        ..=WRITTEN_POSITION => format!("{} made. Position: \"{written}\"", moves(moves_made)),
        _ => format!("{} made.", moves(moves_made)),
    });
    canvas.titled(&format!("A board with {}: {written}", counted(position.disks(), "disk")))
}

/// Boards in a row, each under its caption.
pub fn boards(captioned: &[(&str, Position)]) -> Canvas {
    let (mut canvas, mut left) = (Canvas::default(), 0.0);
    for (caption, position) in captioned {
        let build = Build::full_size(position.disks());
        let origin = point(left + 1.5 * build.pitch, 0.0);
        build.draw_labelled(&mut canvas, origin, position);
        canvas.text(
            origin - point(0.0, build.peg_height(position.disks()) + 22.0),
            caption,
            Font::NAME.bold(),
        );
        left += 3.0 * build.pitch + BOARD_GAP;
    }
    let titles: Vec<_> =
        captioned.iter().map(|(caption, position)| format!("{caption}: {position}")).collect();
    canvas.titled(&titles.join("; "))
}
