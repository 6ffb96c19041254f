//! The built-in word graph, used in place from the arrays that `build.rs` lays out.

use std::borrow::Cow;

use bytemuck::Pod;

use super::Graph;
use super::flat::{Adjacency, Names, Tables};

/// Goes up whenever the words or edges change, since paths may change with them.
pub const WORDS_EDITION: u32 = 2;

/// Bytes that start where a `u32` may.
#[repr(C, align(4))]
struct Aligned<Bytes: ?Sized>(Bytes);

macro_rules! embedded_numbers {
    ($file:literal) => {{
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $file)));
        numbers(&BYTES.0)
    }};
}

/// Copies only on a big-endian machine.
fn numbers<Numbers: Pod>(little_endian: &'static [u8]) -> Cow<'static, [Numbers]> {
    let mut stored = Cow::Borrowed(bytemuck::cast_slice(little_endian));
    if cfg!(target_endian = "big") {
        let numbers: &mut [u32] = bytemuck::cast_slice_mut(stored.to_mut());
        for number in numbers {
            *number = number.swap_bytes();
        }
    }
    stored
}

/// English words, each joined to those nearest in meaning.
pub fn words() -> Graph {
    Graph::new(Tables {
        names: Names {
            text: include_str!(concat!(env!("OUT_DIR"), "/name_text")).into(),
            starts: embedded_numbers!("name_starts"),
            slots: embedded_numbers!("name_slots"),
        },
        outgoing: Adjacency {
            starts: embedded_numbers!("arc_starts"),
            targets: embedded_numbers!("arc_targets"),
        },
        incoming: None,
    })
}
