//! The file in which a student gives their work to an instructor.

use serde::{Deserialize, Serialize};

use super::lab::saved::{SavedCells, SavedLab};
use super::notebook::{Ipynb, is_notebook};
use super::programs::Programs;
use super::progress::Progress;
use super::time::Time;
use super::work::{Work, student_key};
use super::{Stored, single_file};
use crate::base::{Error, Kind, Result, limits};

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
    /// Those of a saved notebook, until its lesson has been given what they hold.
    #[serde(skip)]
    pub cells: Option<Box<SavedCells>>,
}

impl HandIn {
    pub fn new(student: &str, login: Option<&str>, time: Option<Time>, progress: Progress) -> HandIn {
        let Progress { lessons, programs, .. } = progress;
        let (student, login) = (student.to_string(), login.map(String::from));
        HandIn { student, login, time, lessons, programs: Some(programs), code: String::new(), cells: None }
    }

    /// Whether a file is worth reading as one, from its first kilobyte or more. Platforms rename files.
    pub fn may_be_in(name: &str, head: &[u8], size: u64) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(head);
        let (name, kind) = (name.to_ascii_lowercase(), format!("\"{}\"", HandIn::KIND));
        // An upload that failed can be cut short before it says what it is.
        let is_stump = format!("{{\"kind\":{kind}").starts_with(&*text);
        let is_too_large = limits::TEXT_BYTES.check(size).is_err();
        text.contains(&kind)
            || (name.ends_with(".json") && (is_stump || is_too_large))
            || name.ends_with(".ipynb")
            || is_notebook(head)
    }

    /// Reads what `handin` wrote, or a saved notebook. `None` for a notebook that `share` did not make.
    pub fn read(bytes: &[u8]) -> Result<Option<HandIn>> {
        if !is_notebook(bytes) {
            return HandIn::from_bytes(bytes).map(Some);
        }
        let of_saved = |SavedLab { student, time, work, cells }| HandIn {
            cells: Some(Box::new(cells)),
            ..HandIn::new(&student, None, time, Progress { lessons: work, ..Progress::default() })
        };
        Ok(SavedLab::of(&Ipynb::from_bytes(bytes)?)?.map(of_saved))
    }

    /// Whether it has work on a lesson, or is a notebook of it.
    pub fn is_on(&self, lesson: &str) -> bool {
        self.lessons.lessons_begun().any(|own| own == lesson)
            || self.cells.as_ref().is_some_and(|cells| cells.lesson.id == lesson)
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

/// For a notebook that was named as a hand-in, and is none.
pub fn not_a_lab() -> Error {
    Kind::BadFile
        .error("This notebook was not made by `hanoi share`, so it has no work to read.")
        .hint("`hanoi import` turns a lab of your own into a lesson, which can then be shared.")
}

impl Stored for HandIn {
    const KIND: &'static str = "hanoi-handin";
    const FORMAT: u64 = 3;
    const CALLED: &'static str = "a hand-in";
}
