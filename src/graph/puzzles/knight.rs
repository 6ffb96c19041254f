//! A knight alone on a chessboard.

use crate::base::Result;
use crate::graph::{Builder, Graph};

/// Each adds to the file and the rank. In this order, a square's neighbours are sorted by name.
const JUMPS: [(isize, isize); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

#[derive(Clone, Copy, Debug)]
pub struct Knight {
    /// At most 26, since each file has a letter.
    pub side: usize,
}

impl Knight {
    /// A file is a column, counted from 0 on the left.
    pub fn letter(file: usize) -> char {
        char::from(b'a' + file as u8)
    }

    /// A rank is a row, counted from 0 at the bottom.
    pub fn name(file: usize, rank: usize) -> String {
        format!("{}{}", Knight::letter(file), rank + 1)
    }

    pub fn graph(self) -> Result<Graph> {
        let shifted = |place: usize, by| place.checked_add_signed(by).filter(|&place| place < self.side);
        let mut builder = Builder::default();
        for file in 0..self.side {
            for rank in 0..self.side {
                let landing = |(right, up)| Some(Knight::name(shifted(file, right)?, shifted(rank, up)?));
                let landings: Vec<String> = JUMPS.into_iter().filter_map(landing).collect();
                builder.list(&Knight::name(file, rank), &landings)?;
            }
        }
        Ok(builder.build())
    }

    /// Such as "2 up, 1 right".
    pub(super) fn jump_in_words(from: &str, to: &str) -> Option<String> {
        let square = |name: &str| Some((*name.as_bytes().first()?, name.get(1..)?.parse::<u8>().ok()?));
        let ((file, rank), (new_file, new_rank)) = (square(from)?, square(to)?);
        let across = (file.abs_diff(new_file), if new_file > file { "right" } else { "left" });
        let along = (rank.abs_diff(new_rank), if new_rank > rank { "up" } else { "down" });
        let (long, short) = (across.max(along), across.min(along));
        Some(format!("{} {}, {} {}", long.0, long.1, short.0, short.1))
    }
}
