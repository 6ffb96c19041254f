//! Reads a Jupyter notebook (nbformat 4), as Jupyter, Colab and VS Code save one.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::stored::damaged;
use crate::base::text::{decode, tidy};
use crate::base::{Error, Kind, Result};

const FORMAT: u64 = 4;

#[derive(Debug, Deserialize)]
pub struct Ipynb {
    pub cells: Vec<IpynbCell>,
    #[serde(default)]
    pub metadata: Value,
}

#[derive(Debug, Deserialize)]
pub struct IpynbCell {
    #[serde(rename = "cell_type")]
    pub kind: CellKind,
    /// Tidy.
    #[serde(default, deserialize_with = "tidy_text")]
    pub source: String,
    #[serde(default)]
    pub metadata: Value,
    /// By the name that follows `attachment:` in the cell's Markdown.
    pub attachments: Option<BTreeMap<String, MimeBundle>>,
    #[serde(default)]
    pub outputs: Vec<SavedOutput>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CellKind {
    Code,
    Markdown,
    #[serde(other)]
    Raw,
}

#[derive(Debug, Deserialize)]
pub struct SavedOutput {
    /// What was printed, if this is a stream. Tidy.
    #[serde(default, deserialize_with = "tidy_text")]
    pub text: String,
    /// What was displayed.
    #[serde(default)]
    pub data: MimeBundle,
}

/// One thing in several forms, by media type.
#[derive(Debug, Default, Deserialize)]
pub struct MimeBundle(pub BTreeMap<String, Value>);

impl MimeBundle {
    /// The form of this type, if it is text. Most images are text in base64.
    pub fn text(&self, media_type: &str) -> Option<String> {
        joined(self.0.get(media_type)?)
    }
}

/// A text is stored whole, or as a list of its lines.
fn joined(text: &Value) -> Option<String> {
    match text {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect(),
        whole => whole.as_str().map(String::from),
    }
}

fn tidy_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = joined(&Value::deserialize(deserializer)?);
    text.map(|text| tidy(&text).into_owned()).ok_or_else(|| serde::de::Error::custom("expected text"))
}

impl Ipynb {
    pub fn from_bytes(bytes: &[u8]) -> Result<Ipynb> {
        Ipynb::parse(&decode(bytes)?)
    }

    pub fn parse(text: &str) -> Result<Ipynb> {
        #[derive(Deserialize)]
        struct Versioned {
            nbformat: u64,
        }
        match serde_json::from_str::<Versioned>(text) {
            Ok(Versioned { nbformat: FORMAT }) => serde_json::from_str(text).map_err(damaged),
            Ok(Versioned { nbformat }) => Err(Kind::BadFile
                .error(format!("This notebook has format {nbformat}, and hanoi reads format {FORMAT}."))
                .hint("Open it in Jupyter or Colab, and save it again.")),
            Err(_) if !is_notebook(text.as_bytes()) => Err(no_notebook()),
            Err(error) if error.is_eof() => Err(Kind::BadFile
                .error("This notebook is incomplete: it was cut short.")
                .hint("Download it again.")),
            Err(error) => Err(damaged(error)),
        }
    }
}

fn no_notebook() -> Error {
    Kind::BadFile.error("This is not a notebook.").hint("In Colab, choose File, Download, Download .ipynb.")
}

/// Whether a file looks like a notebook, even a damaged one. Only its two ends are read.
pub fn is_notebook(bytes: &[u8]) -> bool {
    const END_BYTES: usize = 2_000;
    // Leaving out all but visible ASCII drops a byte-order mark and UTF-16's zeros along with the spaces.
    let visible = |end: &[u8]| -> String {
        end.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect()
    };
    let head = visible(&bytes[..bytes.len().min(END_BYTES)]);
    let tail = visible(&bytes[bytes.len().saturating_sub(END_BYTES)..]);
    let has_version = |end: &str| {
        end.split(r#""nbformat":"#).skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    };
    let has_cell = head.contains(r#""cells":[{"#)
        && [r#""cell_type":"#, r#""attachments":"#].iter().any(|key| head.contains(key));
    head.starts_with('{') && (has_cell || has_version(&head) || has_version(&tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = r##"{"cells": [
        {"cell_type": "markdown", "source": ["# Lab\r\n", "![](attachment:a.png)"],
         "attachments": {"a.png": {"image/png": ["AAAA\n", "BBBB"]}}},
        {"cell_type": "code", "id": "c2", "metadata": {"tags": ["x"]}, "source": "print(1)",
         "outputs": [{"output_type": "stream", "text": ["1\n"]}, {"data": {"application/json": {"a": 1}}}]}
    ], "nbformat": 4}"##;

    #[test]
    fn text_may_be_whole_or_in_lines() {
        let cells = Ipynb::parse(SAVED).unwrap().cells;
        assert_eq!(cells[0].source, "# Lab\n![](attachment:a.png)");
        assert_eq!(cells[0].attachments.as_ref().unwrap()["a.png"].text("image/png").unwrap(), "AAAA\nBBBB");
        assert_eq!((cells[1].kind, &*cells[1].source), (CellKind::Code, "print(1)"));
        assert_eq!(cells[1].outputs[0].text, "1\n");
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_the_cause() {
        let cause = |text: &str| Ipynb::parse(text).unwrap_err().message;
        assert!(cause(&SAVED[..100]).contains("cut short"));
        assert!(cause(&SAVED.replace("\"id\":", "\"id\"")).contains("damaged"));
        assert!(cause(r#"{"nbformat": 3, "worksheets": []}"#).contains("format 3"));
        for other in ["", "# A lesson", r#"{"cells": ["a"], "nbformat": ["b"]}"#] {
            assert_eq!(cause(other), "This is not a notebook.");
        }
    }

    #[test]
    fn a_notebook_is_known_in_any_encoding() {
        let utf16: Vec<u8> = format!("\u{feff}{SAVED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(is_notebook(&utf16) && Ipynb::from_bytes(&utf16).is_ok());
    }
}
