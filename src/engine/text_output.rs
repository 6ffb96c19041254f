//! The simplest front end's output.

use crate::base::Result;
use crate::render::{Audience, Complaint, Output, Shown};

/// Collects what `hanoi` would write to its standard output and standard error, if those were files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextOutput {
    pub results: String,
    pub complaints: String,
}

impl Output for TextOutput {
    fn audience(&self) -> Audience {
        Audience::File
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.write(&block.to_text())
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.results.push_str(data);
        Ok(())
    }

    fn complain(&mut self, complaint: Complaint) {
        self.complaints.push_str(&complaint.to_text());
    }
}
