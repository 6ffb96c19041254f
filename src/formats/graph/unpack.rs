//! From a file's bytes to its text: undoes gzip, and names the files that are something else.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::source::GraphText;
use crate::base::limits::{GRAPH_BYTES, GRAPH_LINES, Limit};
use crate::base::text::{decode, tidy};
use crate::base::{Cancel, Error, Kind, Result};

const BYTES_BETWEEN_POLLS: u64 = 1 << 22;

pub fn with_text<T>(
    bytes: &[u8],
    origin: &str,
    cancel: &Cancel,
    reader: impl Fn(GraphText) -> Result<T>,
) -> Result<T> {
    let name_file = |error: Error| if error.kind == Kind::Interrupted { error } else { error.within(origin) };
    let bytes = inflate(bytes, GRAPH_BYTES, cancel).map_err(name_file)?;
    refuse_other_kinds(&bytes).map_err(name_file)?;
    let decoded = decode(&bytes).map_err(name_file)?;
    // A page in UTF-16 shows itself only now.
    refuse_other_kinds(decoded.as_bytes()).map_err(name_file)?;
    let text = tidy(&decoded);
    if text.len() > GRAPH_LINES.max {
        GRAPH_LINES.check(text.bytes().filter(|&byte| byte == b'\n').count()).map_err(name_file)?;
    }
    let read = reader(GraphText::new(&text, origin, cancel));
    // Ctrl-C ends the lines early, so what was made of them means nothing.
    cancel.check().and(read)
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

pub fn inflate<'a>(bytes: &'a [u8], limit: Limit, cancel: &Cancel) -> Result<Cow<'a, [u8]>> {
    limit.check(bytes.len())?;
    if !is_gzip(bytes) {
        return Ok(Cow::Borrowed(bytes));
    }
    let (mut rest, mut inflated) = (bytes, Vec::new());
    // Tapes and some servers pad the last member with zeros.
    while rest.iter().any(|&byte| byte != 0) {
        let mut member = GzDecoder::new(rest);
        while member.by_ref().take(BYTES_BETWEEN_POLLS).read_to_end(&mut inflated).map_err(damaged)? > 0 {
            cancel.check()?;
            limit.check(inflated.len())?;
        }
        cancel.check()?;
        rest = member.into_inner();
    }
    Ok(Cow::Owned(inflated))
}

fn damaged(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => "This gzip file is incomplete: it was cut short.",
        _ => "This gzip file is damaged or incomplete.",
    };
    Kind::BadFile.error(message).hint("Download or copy it again.")
}

fn refuse_other_kinds(bytes: &[u8]) -> Result<()> {
    let start = bytes.trim_ascii_start();
    let opening = String::from_utf8_lossy(&start[..start.len().min(1_000)]).to_lowercase();
    let is_markup_with =
        |tags: &[&str]| opening.starts_with('<') && tags.iter().any(|tag| opening.contains(tag));
    let (kind, hint) = if is_markup_with(&["<!doctype html", "<html", "<head", "<body", "<meta", "<script"]) {
        (
            "a web page (HTML), not a graph",
            "A download link may have led to a sign-in page. Download it again.",
        )
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        ("a workbook, a document or a zip archive", "Save the sheet as CSV (UTF-8), or unzip the archive.")
    } else if bytes.starts_with(b"%PDF-") || bytes.starts_with(b"{\\rtf") {
        ("a formatted document", "Copy the graph into a plain text file.")
    } else if is_gzip(bytes) {
        ("a gzip file inside a gzip file", "Unpack it once and try again.")
    } else {
        return Ok(());
    };
    Err(Kind::BadFile.error(format!("This is {kind}.")).hint(hint))
}

#[cfg(test)]
mod tests {
    use super::super::export::gzip;
    use super::*;

    #[test]
    fn every_member_is_inflated_up_to_the_limit_and_padding_is_passed_over() {
        let cancel = Cancel::default();
        let members = [gzip(&[b' '; 1_000], &cancel).unwrap().repeat(3), vec![0; 512]].concat();
        let within = |max| inflate(&members, Limit { max, ..GRAPH_BYTES }, &cancel);
        assert_eq!(within(3_000).unwrap().len(), 3_000);
        assert_eq!(within(2_999).unwrap_err().kind, Kind::Limit);
    }
}
