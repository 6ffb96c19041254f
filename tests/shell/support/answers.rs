//! The course's model answers, for a student whose seed is 1.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::fixture;

#[derive(Deserialize)]
pub struct ModelAnswer {
    pub task: String,
    pub typed: String,
}

impl ModelAnswer {
    /// If the task asks for a function.
    pub fn code(&self) -> Option<&str> {
        self.typed.strip_suffix("submit")
    }
}

/// By lesson.
pub fn course_answers() -> BTreeMap<String, Vec<ModelAnswer>> {
    serde_json::from_slice(&fixture("course-answers.json")).unwrap()
}

pub fn model_answer(lesson: &str, task: &str) -> ModelAnswer {
    course_answers().remove(lesson).unwrap().into_iter().find(|answer| answer.task == task).unwrap()
}
