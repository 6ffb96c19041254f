//! How far a student has got, as `learn` and `tasks` report it.

use serde::Serialize;

use super::library;
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::formats::recall::Memory;
use crate::formats::status::{Score, Status};
use crate::render::block::TaskRow;
use crate::render::{Block, BlockWriter, Report, Summary, View, maths};
use crate::syntax::word::quote;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedLesson {
    pub id: String,
    /// What `learn` takes.
    pub name: String,
    pub title: String,
    pub done: usize,
    /// How many more have an answer for the teacher to read.
    pub written: usize,
    pub tasks: usize,
    /// How many of its tasks were last got right unaided, and are not yet due again.
    pub strong: usize,
    /// How many `practice` would bring back now.
    pub due: usize,
    pub is_extra: bool,
    pub is_next: bool,
}

impl ListedLesson {
    pub fn count(&mut self, memory: Option<Memory>) {
        self.strong += usize::from(matches!(memory, Some(Memory::Strong)));
        self.due += usize::from(matches!(memory, Some(Memory::Missed | Memory::Fading)));
    }
}

#[derive(Default)]
pub struct Catalogue {
    pub course: Vec<ListedLesson>,
    pub teachers: Vec<ListedLesson>,
}

impl Report for Catalogue {
    fn summary(&self) -> Summary {
        let summary = |lesson: &ListedLesson| {
            Summary::of("id", lesson.id.as_str())
                .with("title", lesson.title.as_str())
                .with("done", lesson.done)
                .with("tasks", lesson.tasks)
                .with("strong", lesson.strong)
                .with("due", lesson.due)
                .with("extra", lesson.is_extra)
        };
        let of_teacher =
            |lesson| summary(lesson).with("name", lesson.name.as_str()).with("written", lesson.written);
        Summary::default()
            .list("lessons", self.course.iter().map(summary).chain(self.teachers.iter().map(of_teacher)))
    }
}

/// Where a student can go from the end of a lesson.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WayOn {
    pub is_test: bool,
    pub next: Option<&'static str>,
    /// The lessons that may be taken before that one.
    pub extras: Vec<&'static str>,
    /// The lessons to go back to.
    pub revise: Vec<String>,
}

pub struct TaskList {
    pub lesson: String,
    pub open: Option<String>,
    pub tasks: Vec<ListedTask>,
}

pub struct ListedTask {
    pub id: String,
    pub status: Status,
    pub ask: String,
}

impl Report for TaskList {
    fn summary(&self) -> Summary {
        let tasks = self.tasks.iter().map(|task| {
            Summary::of("id", task.id.as_str())
                .with("status", task.status.name())
                .with("ask", task.ask.as_str())
        });
        Summary::of("lesson", self.lesson.as_str()).with("task", self.open.clone()).list("tasks", tasks)
    }
}

impl View for Catalogue {
    fn show(&self, writer: &mut BlockWriter) {
        let row = |number: String, lesson: &ListedLesson| {
            let ListedLesson { name, title, done, written, tasks, .. } = lesson;
            let progress = match tasks {
                0 => Line::of(Role::Faint, "no tasks"),
                _ => Line::of(
                    if done + written == *tasks { Role::Good } else { Role::Plain },
                    format!("{} of {tasks} done", done + written),
                ),
            };
            let title = Line::plain(title).with(Role::Faint, if lesson.is_extra { " (extra)" } else { "" });
            let count = |role, count: usize| {
                if count == 0 { Line::default() } else { Line::of(role, count.to_string()) }
            };
            let (strong, due) = (count(Role::Good, lesson.strong), count(Role::Warning, lesson.due));
            vec![Line::plain(number), Line::of(Role::Command, name), title, progress, strong, due]
        };
        let course = self.course.iter().enumerate().map(|(number, lesson)| row(number.to_string(), lesson));
        let teachers = self.teachers.iter().map(|lesson| row("*".into(), lesson));
        writer.table(&["", "name", "lesson", "progress", "strong", "due"], course.chain(teachers));
        writer.gap();
        if let Some(ListedLesson { name, .. }) = self.teachers.first() {
            writer.say(format!("* is from your teacher, and opens by its name: `learn {}`.", quote(name)));
        }
        if let Some(ListedLesson { id, .. }) = self.course.iter().find(|lesson| lesson.is_next) {
            writer.say(format!(
                "Next for you: `learn {id}` at the hanoi prompt, or `hanoi learn {id}` outside it."
            ));
        }
        match self.course.iter().map(|lesson| lesson.due).sum() {
            0 => writer.tell(
                Role::Faint,
                "What you get right is strong for some days, and then due for `practice`.",
            ),
            due => writer.say(format!(
                "`practice` brings back the {} due: missed, or learnt some days ago.",
                counted(due, "task")
            )),
        }
    }
}

impl View for TaskList {
    fn show(&self, writer: &mut BlockWriter) {
        if self.tasks.is_empty() {
            return writer.say("This lesson has no tasks.");
        }
        let rows = self.tasks.iter().map(|task| TaskRow {
            id: task.id.clone(),
            is_open: self.open.as_ref() == Some(&task.id),
            status: task.status,
            ask: first_paragraph(&task.ask),
        });
        writer.add(Block::Tasks(rows.collect()));
        writer.tell(Role::Faint, "`task ID` goes to any of them, and `leave` closes the lesson.");
    }
}

impl TaskList {
    pub fn show_ending(&self, writer: &mut BlockWriter, way_on: &WayOn) {
        let left: Vec<String> = self
            .tasks
            .iter()
            .filter(|task| !task.status.is_answered())
            .map(|task| format!("`task {}`", task.id))
            .collect();
        let rest = if left.is_empty() {
            String::new()
        } else {
            format!("To try the rest, type {}. ", listed(left, "or"))
        };
        let score =
            score_in_words(self.tasks.iter().map(|task| task.status)).map(|score| format!("{score} {rest}"));
        let next = way_on.next.map(|id| format!("Next is `learn {id}`.")).unwrap_or_default();
        let opening =
            if way_on.is_test { "That is the end of the test." } else { "That is the end of the lesson." };
        writer.lead(Role::Good, opening, score.unwrap_or_default() + &next);
        way_on.show(writer);
        if !way_on.revise.is_empty() && library::built_in(&self.lesson).is_some() {
            writer.say(format!("After that, `learn {}` brings you back here.", self.lesson));
        }
    }
}

impl View for WayOn {
    fn show(&self, writer: &mut BlockWriter) {
        if !self.extras.is_empty() {
            let extras = listed(self.extras.iter().map(|id| format!("`learn {id}`")), "and");
            writer.say(format!("Before or after it, there are extras: {extras}."));
        }
        for name in &self.revise {
            writer.say(match library::built_in(name).and_then(|built_in| built_in.open().ok()) {
                Some(lesson) => {
                    format!("Go back to \"{}\": `learn {name}`, and then `practice {name}`.", lesson.title)
                }
                None => format!("Go back to {name}."),
            });
        }
    }
}

/// From the status of each of a lesson's tasks, if it has any.
pub fn score_in_words(statuses: impl ExactSizeIterator<Item = Status>) -> Option<String> {
    let (all, score) = (statuses.len(), Score::of(statuses));
    Some(match score {
        _ if all == 0 => return None,
        Score { done, .. } if done == all => format!("You have finished every task: {all} of {all}."),
        Score { done, written: 0 } => format!("You have finished {done} of {}.", counted(all, "task")),
        _ => format!("You have {} for your teacher to read.", score.out_of(all)),
    })
}

fn first_paragraph(ask: &str) -> String {
    let paragraph = ask.split("\n\n").next().unwrap_or_default();
    maths::flattened(&paragraph.replace('\n', " ")).replace('`', "")
}
