//! What `grade` is asked to do.

use serde::{Deserialize, Serialize};

use super::marks::table::MarkRow;
use crate::base::{Kind, Result};

/// The arguments of `hanoi grade`. Each is the flag with the same name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct Grading {
    pub lessons: Vec<String>,
    /// Hand-ins, folders and zips.
    #[serde(alias = "files")]
    pub paths: Vec<String>,
    pub by: Option<GradesBy>,
    pub roster: Option<String>,
    pub due: Option<String>,
    pub marks: Option<String>,
    pub feedback: Option<String>,
    /// Each is `NAME=NAME`.
    pub same: Vec<String>,
    pub output: Option<String>,
    pub(crate) page: Option<Box<PageGrading>>,
}

/// What the page has in place of flags. Its paths are whatever was dropped, and with a report it is sent a `GradingView`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageGrading {
    /// Until the instructor has chosen them, they are looked for.
    pub are_lessons_chosen: bool,
    pub is_roster_chosen: bool,
    /// The files of the editor's lessons, for work that no dropped lesson accounts for. The likeliest is first.
    pub written_lessons: Vec<String>,
    /// These two are all that this browser has stored, for any class.
    pub marks: Vec<MarkRow>,
    pub same: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GradesBy {
    Student,
    Task,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GradesFormat {
    /// A row for each hand-in and task. It also has the built-in lessons that were worked on and not named.
    Plain,
    Table(GradesBy),
    Report,
}

impl GradesFormat {
    pub fn of(grading: &Grading) -> Result<GradesFormat> {
        let name = grading.output.as_deref().map(str::to_ascii_lowercase);
        match name.as_deref().map(|name| name.rsplit_once('.').map_or("", |(_, ending)| ending)) {
            None | Some("csv") => Ok(grading.by.map_or(GradesFormat::Plain, GradesFormat::Table)),
            Some("html" | "htm") => Ok(GradesFormat::Report),
            Some(_) => {
                Err(Kind::Syntax
                    .error("The file's name must end with .csv for a table, or .html for a report."))
            }
        }
    }
}
