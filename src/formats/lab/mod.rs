//! What a shared notebook carries: the lesson, in its first cell's source, and a record in each checked cell's output.
//! Both are plain text, since Colab and VS Code may drop metadata and media types that they do not know.

pub mod saved;

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::stored::damaged;
use super::time::Time;
use super::work::TaskWork;
use super::{Stored, gzip};
use crate::base::{Result, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CarriedLesson {
    pub id: String,
    /// By task, what the notebook asks. The instructor's file may have changed since.
    pub wordings: BTreeMap<String, String>,
    /// The fingerprints of the notebook's own cells of text.
    pub texts: BTreeSet<u32>,
    /// The students' copy, sealed in one file. `None` if the first cell has gone.
    pub copy: Option<String>,
}

impl Stored for CarriedLesson {
    const KIND: &'static str = "hanoi-lab";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a shared notebook";
}

/// All the work on one task, as it stood when its cell was last run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellRecord {
    /// Empty if no name had been typed.
    pub student: String,
    pub lesson: String,
    pub task: String,
    /// The fingerprint of the cell, if what it held was judged.
    pub cell: Option<u32>,
    pub time: Option<Time>,
    pub work: TaskWork,
}

impl Stored for CellRecord {
    const KIND: &'static str = "hanoi-cell";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a cell's record";
}

/// As one word: its kind, a colon, and its gzipped JSON in base64.
pub fn packed<T: Stored>(value: &T) -> Result<String> {
    let zipped = gzip::packed(&value.to_bytes()?, Compression::best())?;
    Ok(format!("{}:{}", T::KIND, BASE64_STANDARD.encode(zipped)))
}

/// Unpacks words, within one limit for them all.
#[derive(Default)]
pub struct Unpacker {
    bytes: usize,
}

impl Unpacker {
    /// Each of this kind that is in the text.
    pub fn all_in<T: Stored>(&mut self, text: &str) -> Vec<Result<T>> {
        let is_base64 = |mark: char| mark.is_ascii_alphanumeric() || "+/=".contains(mark);
        let opening = format!("{}:", T::KIND);
        let words =
            text.split(&opening).skip(1).filter_map(|after| after.split(|mark| !is_base64(mark)).next());
        // Every gzip begins so.
        words.filter(|word| word.starts_with("H4sI")).map(|word| self.unpack(word)).collect()
    }

    fn unpack<T: Stored>(&mut self, word: &str) -> Result<T> {
        let zipped = BASE64_STANDARD.decode(word).map_err(damaged)?;
        let (room, mut json) = (limits::TEXT_BYTES.max.saturating_sub(self.bytes), Vec::new());
        let read = gzip::unpack_into(&mut json, &zipped, room);
        self.bytes += json.len();
        limits::TEXT_BYTES.check(self.bytes)?;
        read.map_err(damaged)?;
        T::from_bytes(&json)
    }
}
