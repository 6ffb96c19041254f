//! What the page's Grade screen shows, and what it needs in order to take marks.

use serde::Serialize;

use super::book::{Gradebook, GradingSources, Student, TaskResults};
use super::marks::row_of;
use super::marks::table::MarkRow;
use super::question::question;
use super::report;
use crate::base::{Kind, Result};
use crate::formats::time::Zone;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradingView {
    /// Empty if nothing could be graded.
    report_html: String,
    sources: GradingSources,
    /// Each name that is in doubt, with one that it may stand for.
    near_names: Vec<(String, String)>,
    /// Each student who has been merged, with their other names.
    merged: Vec<(String, Vec<String>)>,
    /// Those with written answers come first.
    questions: Vec<QuestionToMark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct QuestionToMark {
    id: String,
    html: String,
    points: String,
    /// If so, its answers are those that were judged wrong, and a mark is only for the instructor who disagrees.
    is_judged: bool,
    answers: Vec<AnswerToMark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AnswerToMark {
    row: MarkRow,
    /// The stored row that it has its mark from, which may be under another of the student's names.
    stored: Option<MarkRow>,
    shown: String,
    /// Why it was judged wrong.
    verdict: String,
}

impl GradingView {
    pub fn of(book: &Gradebook, zone: Zone) -> GradingView {
        let questions = book.tasks.iter().enumerate().map(|(task, results)| QuestionToMark {
            id: results.id(),
            html: question(&results.task.sample, &results.sample.material).into_string(),
            points: results.task.points().to_string(),
            is_judged: results.task.sample.is_judged(),
            answers: book.students.iter().filter_map(|student| answer_of(student, task, results)).collect(),
        });
        let (judged, written): (Vec<_>, Vec<_>) = questions
            .filter(|question| !question.answers.is_empty())
            .partition(|question| question.is_judged);
        let merged = book.students.iter().filter(|student| !student.other_names.is_empty());
        GradingView {
            report_html: if book.files.is_empty() {
                String::new()
            } else {
                report::body(book, zone).into_string()
            },
            sources: book.sources.clone(),
            near_names: book.near_names.clone(),
            merged: merged.map(|student| (student.name.clone(), student.other_names.clone())).collect(),
            questions: written.into_iter().chain(judged).collect(),
        }
    }

    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|error| Kind::Io.error(error.to_string()))
    }
}

fn answer_of(student: &Student, task: usize, results: &TaskResults) -> Option<AnswerToMark> {
    let (mark, review, stored) = (student.marks[task], &student.reviews[task], student.mark_rows.get(&task));
    let miss =
        review.misses.last().filter(|_| review.right_code.is_none() && (!mark.is_done() || stored.is_some()));
    if !mark.is_set || (review.written.is_none() && miss.is_none() && stored.is_none()) {
        return None;
    }
    let wrong = miss.and_then(|miss| miss.code.as_deref().or(miss.answer.as_deref()));
    Some(AnswerToMark {
        row: row_of(student, task, results),
        stored: stored.cloned(),
        shown: review
            .written
            .as_deref()
            .or(wrong)
            .or(review.right_code.as_deref())
            .unwrap_or_default()
            .into(),
        verdict: miss.map(|miss| miss.feedback.replace('`', "")).unwrap_or_default(),
    })
}
