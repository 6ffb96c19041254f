//! Choosing how much of a reply to show, so that its first lines do not scroll away.

use super::page::Page;
use super::text::Screen;

/// Whether it fits a small terminal, between the command and the next prompt. A file has room for anything.
pub fn fits(page: &Page, write: impl FnOnce(&mut Page)) -> bool {
    let rows = || page.collect(write).iter().map(|block| block.to_text().lines().count()).sum::<usize>();
    !page.audience.is_person() || rows() + 2 <= Screen::PLAIN.height
}
