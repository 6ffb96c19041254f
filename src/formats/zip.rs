//! Zips: their files, unpacked in memory one at a time, and the packing of one.

use std::io::{Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use crate::base::order::sorted_by;
use crate::base::{Error, Kind, Result, limits};

/// A name can be 65,535 bytes long, and goes into messages.
const LONGEST_NAME: usize = 500;
/// The date of all that is packed, in seconds since 1970.
const YEAR_2000: i64 = 946_684_800;

pub struct Member<'a> {
    /// With its folders. It is a stranger's, and never names a file on a disk.
    pub name: String,
    /// Once unpacked. No more than this is ever unpacked, whatever the data holds.
    pub size: u64,
    packed: &'a [u8],
    method: CompressionMethod,
    checksum: u32,
}

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// Every file but the folders, by name.
pub fn members(zip: &[u8]) -> Result<Vec<Member<'_>>> {
    let archive = ZipArchive::from_slice(zip).map_err(|_| damaged())?;
    let (mut members, mut packed_bytes) = (Vec::new(), 0);
    for entry in archive.entries() {
        let entry = entry.map_err(|_| damaged())?;
        if entry.is_dir() {
            continue;
        }
        if entry.flags().is_encrypted() {
            return Err(Kind::BadFile
                .error("This zip has a password.")
                .hint("Unpack it, and use the folder."));
        }
        let (start, end) =
            archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?.compressed_data_range();
        let name = entry.file_path().as_bytes();
        members.push(Member {
            name: String::from_utf8_lossy(&name[name.len().saturating_sub(LONGEST_NAME)..])
                .replace('\\', "/"),
            size: entry.uncompressed_size_hint(),
            packed: zip.get(start as usize..end as usize).ok_or_else(damaged)?,
            method: entry.compression_method(),
            checksum: entry.crc32(),
        });
        limits::GRADED_FILES.check(members.len())?;
        // In one kind of bomb, many files share the same data.
        packed_bytes += end - start;
        if packed_bytes > zip.len() as u64 {
            return Err(damaged());
        }
    }
    Ok(sorted_by(members, |member| member.name.clone()))
}

impl Member<'_> {
    /// The file's first `most` bytes, unchecked.
    pub fn head(&self, most: u64) -> Result<Vec<u8>> {
        // The size that a zip states may be false.
        let mut bytes = Vec::with_capacity(most.min(self.size).min(limits::TEXT_BYTES.max as u64) as usize);
        let read = match self.method {
            CompressionMethod::STORE => self.packed.take(most).read_to_end(&mut bytes),
            CompressionMethod::DEFLATE => DeflateDecoder::new(self.packed).take(most).read_to_end(&mut bytes),
            _ => {
                return Err(Kind::BadFile
                    .error("This was packed in a way that hanoi cannot read.")
                    .hint("Unpack the zip, and use the folder."));
            }
        };
        read.map(|_| bytes).map_err(|_| damaged_member())
    }

    pub fn unpack(&self) -> Result<Vec<u8>> {
        let (bytes, mut checksum) = (self.head(self.size)?, Crc::new());
        checksum.update(&bytes);
        if checksum.sum() == self.checksum { Ok(bytes) } else { Err(damaged_member()) }
    }
}

/// The same files always give the same bytes.
pub fn packed<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>> {
    let pack = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in files {
            let (mut entry, config) = archive
                .new_file(name)
                .last_modified(UtcDateTime::from_unix(YEAR_2000))
                .compression_method(CompressionMethod::DEFLATE)
                .start()?;
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
            writer.write_all(bytes)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()
    };
    pack().map_err(|error| Kind::Io.error(format!("The zip cannot be made: {error}.")))
}

fn damaged() -> Error {
    Kind::BadFile.error("This zip is damaged, or was cut short.").hint("Download it again.")
}

fn damaged_member() -> Error {
    Kind::BadFile.error("This part of the zip is damaged.").hint("Download the zip again.")
}
