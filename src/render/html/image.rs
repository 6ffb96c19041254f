//! An image file, carried inside the page.

use std::path::{Component, Path};

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};

use crate::base::{Files, Kind, Result, limits};
use crate::render::markdown::EMBEDDED;

pub struct Image {
    pub data_url: String,
}

impl Image {
    pub fn read(address: &str, files: Option<&Files>) -> Result<Image> {
        let ImageFile { bytes, ending } = ImageFile::read(address, files)?;
        let format = if ending == "svg" { "svg+xml" } else { ending };
        Ok(Image { data_url: format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes)) })
    }
}

pub struct ImageFile {
    pub bytes: Vec<u8>,
    /// That which its name should have.
    pub ending: &'static str,
}

impl ImageFile {
    /// Lessons get passed around, so one may include only the images that came with it. `files` are the lesson's,
    /// if it has a folder.
    pub fn read(address: &str, files: Option<&Files>) -> Result<ImageFile> {
        if let Some(data) = address.strip_prefix(EMBEDDED) {
            let (kind, content) = data.split_once(',').unwrap_or_default();
            return if kind.ends_with(";base64") {
                ImageFile::decoded(content)
            } else {
                ImageFile::of(content.into())
            };
        }
        let name = address.replace("%20", " ");
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_local =
            !name.contains(':') && !name.starts_with('~') && Path::new(&name).components().all(stays_inside);
        match files {
            Some(files) if is_local => ImageFile::of(files.read(&name, limits::IMAGE_BYTES)?),
            _ => Err(Kind::Locked.error("Only files in or below the lesson's folder are included.")),
        }
    }

    /// From base64, which may be in lines.
    pub fn decoded(base64: &str) -> Result<ImageFile> {
        let digits = base64.replace(|c: char| c.is_ascii_whitespace() || c == '=', "");
        let bytes = BASE64_STANDARD_NO_PAD.decode(digits);
        ImageFile::of(bytes.map_err(|_| Kind::BadFile.error("Its data is damaged."))?)
    }

    /// Goes by what the bytes are, so that no other kind of file ends up in a page.
    pub fn of(bytes: Vec<u8>) -> Result<ImageFile> {
        limits::IMAGE_BYTES.check(bytes.len())?;
        let ending = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, 0xff, ..] => "jpeg",
            [b'G', b'I', b'F', b'8', ..] => "gif",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
            // Shown as an image, an SVG can neither run scripts nor fetch anything.
            _ if is_svg(&bytes) => "svg",
            _ => return Err(Kind::BadFile.error("It is not a PNG, JPEG, GIF, WebP or SVG file.")),
        };
        Ok(ImageFile { bytes, ending })
    }
}

fn is_svg(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.trim_end().ends_with("</svg>"))
}
