//! An image file, carried inside the page.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::base::{Kind, Result};

pub struct Image {
    pub(super) data_url: String,
}

impl Image {
    /// Goes by what the bytes are, so that no other kind of file ends up in a page.
    pub fn of(bytes: &[u8]) -> Result<Image> {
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
