//! What has been typed, in case `record` is asked for it.

use serde::{Deserialize, Serialize};

use crate::base::limits;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Typed {
    Command(String),
    Comment(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recorder(Vec<Typed>);

impl Recorder {
    /// One item past the limit is kept, to show that it was passed.
    pub fn note(&mut self, item: impl FnOnce() -> Typed) {
        if self.0.len() <= limits::RECORDED_COMMANDS.max {
            self.0.push(item());
        }
    }

    pub fn items(&self) -> &[Typed] {
        &self.0
    }
}
