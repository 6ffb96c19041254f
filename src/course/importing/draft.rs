//! The lesson as it is gathered, and its text.

use super::function_task::DraftFunction;
use super::prose::Asking;
use super::scope::NotebookScope;
use crate::base::text::excerpt;
use crate::course::checking::check::fenced;
use crate::lesson::to_do::{TO_DO_OPTION, to_do_line};

pub enum DraftPart {
    Prose(String),
    Task(DraftTask),
    ToDo { cell: usize, message: String, text: String },
}

pub struct DraftTask {
    pub cell: usize,
    pub id: String,
    pub asking: Asking,
    pub goal: DraftGoal,
    /// What the instructor wrote, where that is no function and no plain value.
    pub model: String,
    pub points: Option<f64>,
}

pub enum DraftGoal {
    Function(Box<DraftFunction>),
    Value { name: String, wanted: Option<String>, tests: ValueTests },
    Text,
}

#[derive(Default)]
pub struct ValueTests {
    /// Whether one of them wants exactly this value, so that the others change nothing.
    pub is_exact: bool,
    /// The first that wants no one value, or another.
    pub other: Option<String>,
}

impl DraftGoal {
    pub fn is_unsolved(&self) -> bool {
        match self {
            DraftGoal::Function(function) => function.solution.is_none(),
            DraftGoal::Value { wanted, .. } => wanted.is_none(),
            DraftGoal::Text => false,
        }
    }
}

impl DraftPart {
    pub fn to_markdown(&self, scope: &NotebookScope) -> String {
        match self {
            DraftPart::Prose(text) => format!("{}\n", text.trim_end()),
            DraftPart::Task(task) => task.to_markdown(scope),
            DraftPart::ToDo { cell, message, text } => {
                let kept = if text.trim().is_empty() {
                    String::new()
                } else {
                    format!("{}\n", text.trim_matches('\n').trim_end())
                };
                fenced(&format!("hanoi {TO_DO_OPTION}"), &format!("{}\n{kept}", to_do_line(*cell, message)))
            }
        }
    }
}

impl DraftTask {
    fn to_markdown(&self, scope: &NotebookScope) -> String {
        let mut lines = vec![format!("id: {}", self.id), self.ask()];
        lines.extend(self.points.map(|points| format!("points: {}", (points * 100.0).round() / 100.0)));
        lines.extend(self.asking.hints.iter().map(|hint| format!("hint: {hint}")));
        let mut code = String::new();
        match &self.goal {
            DraftGoal::Function(function) => {
                lines.extend(function.lines(self.cell, &self.asking.ask, scope));
                code = function.blocks(self.cell, scope);
            }
            DraftGoal::Value { wanted: Some(wanted), tests, .. } => {
                if let Some(test) = tests.other.as_ref().filter(|_| !tests.is_exact) {
                    let message = format!(
                        "Only this value is taken as right, but the notebook tested `{}`. Change the goal if others should pass.",
                        excerpt(test)
                    );
                    lines.push(to_do_line(self.cell, &message));
                }
                lines.extend([format!("goal: value {wanted}"), "solution: auto".into()]);
            }
            DraftGoal::Value { name, wanted: None, .. } => {
                let message = format!(
                    "The notebook does not say what `{name}` should be. Write it after `value`, or make the goal `text`."
                );
                lines.extend([
                    to_do_line(self.cell, &message),
                    "goal: value".into(),
                    "solution: auto".into(),
                ]);
            }
            DraftGoal::Text => lines.push("goal: text".into()),
        }
        let model = self.model.trim_matches('\n').trim_end();
        lines.extend((!model.is_empty()).then(|| "# A model answer:".into()));
        lines.extend(model.lines().map(|line| format!("#   {line}").trim_end().into()));
        fenced("task", &(lines.join("\n") + "\n")) + &code
    }

    fn ask(&self) -> String {
        let usual = match &self.goal {
            DraftGoal::Function(function) => format!("Write `{}`.", function.name),
            _ => "Answer the question above.".into(),
        };
        let ask = if self.asking.ask.is_empty() { usual } else { self.asking.ask.join("\n\n") };
        let indented = |line: &str| if line.trim().is_empty() { String::new() } else { format!("  {line}") };
        let text = ask.lines().map(indented).collect::<Vec<_>>().join("\n");
        if ask.starts_with(['`', '~']) && ask.contains('\n') {
            format!("ask:\n{text}")
        } else {
            format!("ask: {}", text.trim_start())
        }
    }
}
