//! What every stored JSON format shares: a `kind`, a `format` version, and the messages for a bad file.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::text::decode;
use crate::base::{Error, Kind, Result, limits};

#[derive(Deserialize)]
struct Header {
    kind: String,
    format: u64,
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    kind: &'static str,
    format: u64,
    #[serde(flatten)]
    body: &'a T,
}

pub trait Stored: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// The newest version. A release must go on reading every earlier one.
    const FORMAT: u64;
    /// As in "this is not a saved game".
    const CALLED: &'static str;

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let envelope = Envelope { kind: Self::KIND, format: Self::FORMAT, body: self };
        let mut bytes = serde_json::to_vec(&envelope).map_err(|error| Kind::Io.error(error.to_string()))?;
        bytes.push(b'\n');
        limits::TEXT_BYTES.check(bytes.len()).map(|_| bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes)?;
        match header::<Self>(&text)?.format {
            format if format > Self::FORMAT => Err(Kind::BadFile
                .error(format!("This is {} from a newer version of hanoi (format {format}).", Self::CALLED))
                .hint("Update hanoi to open it.")),
            0 => Err(damaged("there is no format 0")),
            _ => serde_json::from_str(&text).map_err(damaged),
        }
    }

    /// The format version of a file of this kind, whether or not the rest of it can be read.
    fn format_of(bytes: &[u8]) -> Option<u64> {
        Some(header::<Self>(&decode(bytes).ok()?).ok()?.format)
    }

    /// Whether a file begins as one of this kind, even if it is damaged further on.
    #[cfg(feature = "page")]
    fn is_marked(bytes: &[u8]) -> bool {
        let quoted = format!("\"{}\"", Self::KIND);
        Self::format_of(bytes).is_some()
            || String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).contains(&quoted)
    }

    fn is_replaceable(bytes: &[u8]) -> bool {
        Self::format_of(bytes).is_some_and(|format| format <= Self::FORMAT)
    }
}

fn header<T: Stored>(text: &str) -> Result<Header> {
    match serde_json::from_str::<Header>(text) {
        Ok(header) if header.kind == T::KIND => Ok(header),
        Err(error) if error.is_eof() => {
            Err(Kind::BadFile.error("This file is incomplete: it was cut short."))
        }
        Err(error) if text.contains(T::KIND) => Err(damaged(error)),
        _ => Err(Kind::BadFile.error(format!("This is not {}.", T::CALLED))),
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Kind::BadFile.error(format!("This file is damaged or was edited: {}.", cause.trim_end_matches('.')))
}
