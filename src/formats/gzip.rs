//! Gzip, in memory.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::base::{Kind, Result};

pub fn packed(bytes: &[u8], level: Compression) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .map_err(|error| Kind::Io.error(error.to_string()))
}

/// It stops one byte past `most`, so that a bomb is cheap to refuse. What was unpacked before a fault is kept too.
pub fn unpack_into(bytes: &mut Vec<u8>, packed: &[u8], most: usize) -> io::Result<()> {
    GzDecoder::new(packed).take(most as u64 + 1).read_to_end(bytes).map(drop)
}
