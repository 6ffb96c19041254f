//! The file in which a student gives their work to an instructor.

use serde::{Deserialize, Serialize};

use super::Stored;
use super::time::Time;
use super::work::{Work, student_key};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub student: String,
    /// By the student's own clock. Format 1 has none, and nor has a host without a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Time>,
    pub lessons: Work,
    /// All the student's Python, so that it can go with them to another machine. It is not graded.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
}

impl HandIn {
    pub fn is_by(&self, student: &str) -> bool {
        student_key(&self.student) == student_key(student)
    }
}

impl Stored for HandIn {
    const KIND: &'static str = "hanoi-handin";
    const FORMAT: u64 = 2;
    const CALLED: &'static str = "a hand-in";
}
