//! The file in which a student gives their work to an instructor.

use serde::{Deserialize, Serialize};

use super::programs::Programs;
use super::progress::Progress;
use super::time::Time;
use super::work::{Work, student_key};
use super::{Stored, single_file};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub student: String,
    /// The name that the work was kept under, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub login: Option<String>,
    /// By the student's own clock. Format 1 has none, and nor has a host without a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Time>,
    pub lessons: Work,
    /// All the student's Python, so that it can go with them to another machine. It is not graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    programs: Option<Programs>,
    /// Format 2 has this in place of `programs`. Grading has no use for it, so it is taken apart only when it is needed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    code: String,
}

impl HandIn {
    pub fn new(student: &str, login: Option<&str>, time: Option<Time>, progress: Progress) -> HandIn {
        let Progress { lessons, programs, .. } = progress;
        let (student, login) = (student.to_string(), login.map(String::from));
        HandIn { student, login, time, lessons, programs: Some(programs), code: String::new() }
    }

    pub fn is_by(&self, student: &str) -> bool {
        student_key(&self.student) == student_key(student)
    }

    pub fn into_progress(self) -> Progress {
        let HandIn { lessons, programs, code, time, .. } = self;
        let programs = programs.unwrap_or_else(|| single_file::of_hand_in(&code, time, &lessons));
        Progress { seed: None, student: None, lessons, programs }
    }
}

impl Stored for HandIn {
    const KIND: &'static str = "hanoi-handin";
    const FORMAT: u64 = 3;
    const CALLED: &'static str = "a hand-in";
}
