//! A sealed lesson: Markdown that shows a title and how to open it, and holds the lesson itself as gzip in base64.
//! That keeps answers from the eye of whoever opens the file. It is not encryption.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::{Stored, gzip};
use crate::base::carried::CarriedFiles;
use crate::base::text::printable;
use crate::base::{Error, Kind, Result, limits};

/// A release that knows no seals refuses this lesson format, and says to update.
const FRONT_MATTER: &str = "---\nformat: 2\nsealed: yes\n---\n";
const OPENING: &str = "<!-- sealed";
const CLOSING: &str = "-->";
const LINE_LENGTH: usize = 76;

#[derive(PartialEq)]
pub struct SealedLesson {
    /// It is in here, since the file may be renamed.
    pub id: String,
    pub text: String,
    pub files: CarriedFiles,
}

#[derive(Serialize, Deserialize)]
struct InsideSeal {
    id: String,
    text: String,
    files: BTreeMap<String, FileInSeal>,
}

/// Text packs far better as it is than in base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum FileInSeal {
    Text(String),
    Base64(String),
}

impl Stored for InsideSeal {
    const KIND: &'static str = "hanoi-sealed";
    const FORMAT: u64 = 1;
    const CALLED: &'static str = "a sealed lesson";
}

/// `text` must be tidy.
pub fn is_sealed(text: &str) -> bool {
    text.trim_start().lines().take(FRONT_MATTER.lines().count()).map(str::trim).eq(FRONT_MATTER.lines())
}

impl SealedLesson {
    pub fn to_markdown(&self, title: &str) -> Result<String> {
        let files =
            self.files.iter().map(|(name, bytes)| (name.to_string(), FileInSeal::of(bytes))).collect();
        let inside = InsideSeal { id: self.id.clone(), text: self.text.clone(), files }.to_bytes()?;
        let packed = gzip::packed(&inside, Compression::default())?;
        let lines = packed.chunks(LINE_LENGTH / 4 * 3).map(|line| BASE64_STANDARD.encode(line) + "\n");
        let markdown = format!(
            "{FRONT_MATTER}\n# {}\n\nThis is a lesson for hanoi. Drop this file on hanoi's web page, with any files that \
             came with it,\nor type `hanoi learn` and its name.\n\n{OPENING}\n{}{CLOSING}\n",
            printable(&title.replace(['\n', '<'], " ")),
            String::from_iter(lines),
        );
        limits::TEXT_BYTES.check(markdown.len()).map(|_| markdown)
    }

    /// `text` must be tidy.
    pub fn from_markdown(text: &str) -> Result<SealedLesson> {
        let between = text.split_once(OPENING).and_then(|(_, rest)| rest.split_once(CLOSING));
        let letters: String = between.ok_or_else(broken)?.0.split_whitespace().collect();
        let (packed, mut bytes) = (BASE64_STANDARD.decode(letters).map_err(|_| broken())?, Vec::new());
        gzip::unpack_into(&mut bytes, &packed, limits::TEXT_BYTES.max).map_err(|_| broken())?;
        limits::TEXT_BYTES.check(bytes.len())?;

        let InsideSeal { id, text, files } = InsideSeal::from_bytes(&bytes)?;
        limits::SHARED_FILES.check(files.len())?;
        let files = files.into_iter().map(|(name, file)| Ok((name, file.into_bytes()?)));
        Ok(SealedLesson { id, text, files: files.collect::<Result<_>>()? })
    }
}

impl FileInSeal {
    fn of(bytes: &[u8]) -> FileInSeal {
        match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => FileInSeal::Text(text.into()),
            _ => FileInSeal::Base64(BASE64_STANDARD.encode(bytes)),
        }
    }

    fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            FileInSeal::Text(text) => Ok(text.into_bytes()),
            FileInSeal::Base64(letters) => BASE64_STANDARD.decode(letters).map_err(|_| broken()),
        }
    }
}

fn broken() -> Error {
    Kind::BadFile.error("This lesson was cut short or changed.").hint("Download it again.")
}
