//! What an attempt comes to.

use crate::topics::Slip;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub correct: bool,
    pub feedback: String,
    /// The same words for all who make this mistake, if it has a name.
    pub mistake: Option<String>,
}

impl Verdict {
    pub fn right(feedback: impl Into<String>) -> Verdict {
        Verdict { correct: true, feedback: feedback.into(), mistake: None }
    }

    pub fn wrong(feedback: impl Into<String>) -> Verdict {
        Verdict { correct: false, feedback: feedback.into(), mistake: None }
    }

    pub fn mistaken(mistake: impl Into<String>, feedback: impl Into<String>) -> Verdict {
        Verdict { mistake: Some(mistake.into()), ..Verdict::wrong(feedback) }
    }
}

impl From<Slip> for Verdict {
    fn from(slip: Slip) -> Verdict {
        Verdict::mistaken(slip.mistake, slip.why)
    }
}
