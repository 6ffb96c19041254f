//! The flags of `hanoi grade`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::grading::{GradesBy, Grading};

#[derive(Args, Clone)]
pub struct GradeFlags {
    /// A lesson that was set; may be repeated. With none, any that lie among the hand-ins, or else the built-in ones
    #[arg(long = "lesson", value_name = "FILE|NAME")]
    lessons: Vec<String>,
    /// Give a row for each student, for each task, or for each written answer
    #[arg(long, value_parser = PossibleValuesParser::new(["student", "task", "answer"]).map(|name| grades_by(&name)))]
    by: Option<GradesBy>,
    /// A CSV file of the students' names
    #[arg(long, value_name = "FILE")]
    roster: Option<String>,
    /// When the work was due, such as 2026-10-05 or "2026-10-05 17:00"
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
    /// The table of `--by answer`, with your points and comments
    #[arg(long, value_name = "FILE.csv")]
    marks: Option<String>,
    /// Write a page for each student to this folder, or to FILE.zip
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<String>,
    /// Two names that are one student's, such as "Annie=Ann Lee"; may be repeated
    #[arg(long, value_name = "NAME=NAME")]
    same: Vec<String>,
    /// Write the table to FILE.csv, or a report to FILE.html
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// Hand-ins, and folders and zip files of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
}

fn grades_by(name: &str) -> GradesBy {
    match name {
        "task" => GradesBy::Task,
        "answer" => GradesBy::Answer,
        _ => GradesBy::Student,
    }
}

impl From<GradeFlags> for Grading {
    fn from(flags: GradeFlags) -> Grading {
        let GradeFlags { lessons, by, roster, due, marks, feedback, same, output, paths } = flags;
        Grading { lessons, paths, by, roster, due, marks, feedback, same, output, page: None }
    }
}
