//! Compresses its input with xz, which makes the engine a fifth smaller than gzip does.

use std::io::{self, Read, Write};

use anyhow::Result;
use lzma_rust2::{XzOptions, XzWriter};

const PRESET: u32 = 6;
/// Python's snapshot repeats text from far before it. The page needs as much memory as this to unpack it.
const LARGEST_DICTIONARY: usize = 32 << 20;

fn main() -> Result<()> {
    let mut plain = Vec::new();
    io::stdin().read_to_end(&mut plain)?;
    let mut options = XzOptions::with_preset(PRESET);
    options.lzma_options.dict_size = plain.len().next_power_of_two().clamp(4096, LARGEST_DICTIONARY) as u32;
    let mut writer = XzWriter::new(io::stdout(), options)?;
    writer.write_all(&plain)?;
    Ok(writer.finish()?.flush()?)
}
