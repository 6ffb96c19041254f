//! Replies of one sentence, or none.

use crate::base::markup::Line;
use crate::shell::expect::{Echo, Met};
use crate::shell::summary::Notice;
use crate::view::{Page, View};

impl View for Notice {
    fn show(&self, page: &mut Page) {
        if !self.text.is_empty() {
            page.say(&self.text);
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
