//! What was wrong with an answer.

pub struct Slip {
    /// A few words that are the same for all who make this mistake, for an instructor to count.
    pub mistake: &'static str,
    /// For the student.
    pub why: String,
}

impl Slip {
    pub fn new(mistake: &'static str, why: impl Into<String>) -> Slip {
        Slip { mistake, why: why.into() }
    }
}
