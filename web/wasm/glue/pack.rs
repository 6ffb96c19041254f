//! Compresses a file with xz, which makes the engine a fifth smaller than gzip does.

use std::fs::{self, File};
use std::io::Write;

use anyhow::{Result, bail};
use lzma_rust2::{XzOptions, XzWriter};

/// Higher ones only ask the page for more memory, since this one's dictionary already holds the whole engine.
const PRESET: u32 = 6;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [plain, packed] = &arguments[..] else { bail!("Give a file to read, and a file to write.") };
    let mut writer = XzWriter::new(File::create(packed)?, XzOptions::with_preset(PRESET))?;
    writer.write_all(&fs::read(plain)?)?;
    writer.finish()?;
    Ok(())
}
