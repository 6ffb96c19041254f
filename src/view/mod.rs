//! Replies as role-tagged text and as SVG.

pub mod board;
mod course;
pub mod error;
mod game;
mod graphs;
pub mod handout;
mod induction;
pub mod markdown;
mod names;
mod narration;
mod numbers;
pub mod page;
pub mod picture;
mod proof;
mod quiz;
mod route;
mod search;
mod solver;
pub mod svg;
pub mod table;
mod task;
mod trace;
mod trail;
pub mod tree;
mod triangle;

pub use page::{Output, Page, Screen};

use crate::base::markup::Line;
use crate::shell::expect::{Echo, Met};
use crate::shell::summary::Notice;

/// The part of a reply that people read.
pub trait View {
    fn show(&self, page: &mut Page);

    /// Whether a terminal should show it a screenful at a time.
    fn is_long_read(&self) -> bool {
        false
    }
}

impl View for Notice {
    fn show(&self, page: &mut Page) {
        if !self.text.is_empty() {
            page.say(&self.text);
        }
    }
}

impl View for Echo {
    fn show(&self, page: &mut Page) {
        page.line(Line::plain(&self.0));
    }
}

impl View for Met {
    fn show(&self, _: &mut Page) {}
}
