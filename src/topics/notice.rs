//! Replies of one sentence, or none.

use super::expect::{Echo, Met};
use crate::base::markup::Line;
use crate::render::summary::Notice;
use crate::render::{Page, View, maths};

impl View for Notice {
    fn show(&self, page: &mut Page) {
        if !self.text.is_empty() {
            // It may repeat an author's hints.
            page.paragraph(maths::sentence(&self.text));
        }
    }
}

impl View for Echo {
    fn show(&self, page: &mut Page) {
        page.row(Line::plain(&self.0));
    }
}

impl View for Met {
    fn show(&self, _: &mut Page) {}
}
