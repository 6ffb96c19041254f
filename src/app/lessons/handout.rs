//! `hanoi handout`: a lesson as one printable page.

use crate::app::session::{Flow, Session};
use crate::base::Kind;

impl Session<'_> {
    pub fn hand_out(&mut self, _lesson: &str, _file: &str, _with_answers: bool) -> Flow {
        Err(Kind::State.error("Handouts are not built yet.").into())
    }
}
