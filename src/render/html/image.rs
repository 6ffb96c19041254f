//! An image file, carried inside the page.

use std::path::{Component, Path};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::base::{Files, Kind, Result, limits};

pub struct Image {
    pub data_url: String,
}

impl Image {
    /// Lessons get passed around, so one may include only the images that came with it. `files` are the lesson's,
    /// if it has a folder.
    pub fn read(address: &str, files: Option<&Files>) -> Result<Image> {
        let name = address.replace("%20", " ");
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_local =
            !name.contains(':') && !name.starts_with('~') && Path::new(&name).components().all(stays_inside);
        match files {
            Some(files) if is_local => Image::of(&files.read(&name, limits::IMAGE_BYTES)?),
            _ => Err(Kind::Locked.error("Only files in or below the lesson's folder are included.")),
        }
    }

    /// Goes by what the bytes are, so that no other kind of file ends up in a page.
    fn of(bytes: &[u8]) -> Result<Image> {
        let format = match bytes {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, 0xff, ..] => "jpeg",
            [b'G', b'I', b'F', b'8', ..] => "gif",
            // Shown as an image, an SVG can neither run scripts nor fetch anything.
            _ if is_svg(bytes) => "svg+xml",
            _ => return Err(Kind::BadFile.error("It is not a PNG, JPEG, GIF or SVG file.")),
        };
        Ok(Image { data_url: format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes)) })
    }
}

fn is_svg(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.trim_end().ends_with("</svg>"))
}
