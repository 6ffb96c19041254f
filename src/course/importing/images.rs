//! A notebook's images become files beside the lesson, so that its text stays small enough to edit.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Files, Kind, Result};
use crate::formats::notebook::{IpynbCell, MimeBundle};
use crate::render::html::ImageFile;

const SVG: &str = "image/svg+xml";

pub struct ImageStore<'a> {
    /// The notebook's folder.
    folder: Option<&'a Files>,
    stem: String,
    /// Each name depends on the bytes, so that no other image has it.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl<'a> ImageStore<'a> {
    pub fn new(stem: &str, folder: Option<&'a Files>) -> ImageStore<'a> {
        let stem = stem.replace(|mark: char| !mark.is_alphanumeric(), "-");
        ImageStore { folder, stem, files: BTreeMap::new() }
    }

    /// Gives the name of the copy.
    pub fn copy(&mut self, address: &str, cell: &IpynbCell) -> Result<String> {
        let Some(name) = address.strip_prefix("attachment:") else {
            return ImageFile::read(address, self.folder).map(|image| self.keep(image));
        };
        let mut attachments = cell.attachments.iter().flatten();
        let attached = attachments.find(|(own, _)| *own == name || **own == name.replace("%20", " "));
        let copied = attached.and_then(|(_, bundle)| self.copy_from(bundle));
        copied.unwrap_or_else(|| Err(Kind::BadFile.error("The notebook does not hold it.")))
    }

    /// `None` if it holds no image.
    pub fn copy_from(&mut self, bundle: &MimeBundle) -> Option<Result<String>> {
        let kind = bundle.0.keys().find(|kind| kind.starts_with("image/"))?;
        let text = bundle.text(kind)?;
        let is_plain = kind == SVG && text.contains('<');
        let image = if is_plain { ImageFile::of(text.into_bytes()) } else { ImageFile::decoded(&text) };
        Some(image.map(|image| self.keep(image)))
    }

    fn keep(&mut self, ImageFile { bytes, ending }: ImageFile) -> String {
        let name = format!("{}-{:08x}.{ending}", self.stem, xxh3_64(&bytes) as u32);
        self.files.insert(name.clone(), bytes);
        name
    }
}
