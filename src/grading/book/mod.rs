//! What grading found.

mod student;
mod task;

use std::cmp::Reverse;

use super::marks::table::{MarkRow, MarksTable};
use crate::base::Error;
use crate::base::markup::Line;
use crate::base::order::sorted_by;
use crate::base::text::counted;
use crate::formats::points::Points;
use crate::formats::time::Time;
pub use student::{Receipt, Student, TaskMark};
pub use task::{CodeExample, CodeGroup, RankedTexts, StudentProgram, StudentText, TaskResults, TaskSample};

/// How many tasks are singled out.
const HARDEST: usize = 5;

#[derive(Default)]
pub struct Gradebook {
    /// Of the lessons that count.
    pub titles: Vec<String>,
    pub tasks: Vec<TaskResults>,
    pub students: Vec<Student>,
    /// The lesson and task of each of a file's marks: those of `tasks`, and then any of lessons that do not count.
    pub marked: Vec<(String, String)>,
    pub files: Vec<GradedFile>,
    pub due: Option<Time>,
    pub sources: GradingSources,
    pub given_marks: Option<MarksTable>,
    /// Those of its rows that are about no work here, or about an answer that has since changed.
    pub unused_marks: Vec<MarkRow>,
    /// Each name that is in doubt, with one that it may stand for.
    pub near_names: Vec<(String, String)>,
    pub passed_over: Vec<String>,
    pub warnings: Vec<String>,
    /// Why some files were not graded.
    pub errors: Vec<Error>,
}

/// The files, other than hand-ins, that were used or could be.
#[derive(Clone, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradingSources {
    /// Built-in names too.
    pub lessons: Vec<String>,
    pub roster: Option<String>,
    /// All that lie among the hand-ins.
    pub found_lessons: Vec<String>,
    pub mark_tables: Vec<(String, Vec<MarkRow>)>,
}

impl GradingSources {
    pub fn role_of(&self, file: &str) -> Option<&'static str> {
        let roster = (self.roster.as_deref() == Some(file)).then_some("roster");
        roster.or(self.lessons.iter().any(|own| own == file).then_some("lesson"))
    }

    pub fn has_marks_in(&self, file: &str) -> bool {
        self.mark_tables.iter().any(|(own, _)| own == file)
    }
}

/// One hand-in.
pub struct GradedFile {
    pub student: String,
    pub receipt: Receipt,
    pub marks: Vec<TaskMark>,
}

/// A task, or a pool of them.
pub struct GradeColumn {
    pub lesson: String,
    /// The task's id, or the pool's name.
    pub name: String,
    /// Their indices.
    pub tasks: Vec<usize>,
}

impl GradeColumn {
    pub fn id(&self) -> String {
        format!("{}/{}", self.lesson, self.name)
    }
}

impl Gradebook {
    /// Unknown without both times.
    pub fn is_late(&self, student: &Student) -> Option<bool> {
        Some(student.handed_in? > self.due?)
    }

    /// If not, every task is worth 1, and the count of those done says it all.
    pub fn has_points(&self) -> bool {
        let has_marks = self.students.iter().any(|student| !student.mark_rows.is_empty());
        has_marks
            || self.given_marks.as_ref().is_some_and(|table| table.file.is_some())
            || self.tasks.iter().any(|results| results.task.sets_points())
    }

    /// What a student has earned, and what they could have.
    pub fn points(&self, student: &Student) -> (Points, Points) {
        let set = || self.tasks.iter().zip(&student.marks).filter(|(_, mark)| mark.is_set);
        (
            set().map(|(results, mark)| mark.earned(&results.task)).sum(),
            set().map(|(results, _)| results.task.points()).sum(),
        )
    }

    pub fn written_answers(&self) -> usize {
        self.tasks.iter().map(|task| task.written.len()).sum()
    }

    pub fn unmarked_answers(&self) -> usize {
        let marks = self.students.iter().flat_map(|student| &student.marks);
        marks.filter(|mark| mark.is_set && mark.awaits_marking()).count()
    }

    pub fn columns(&self) -> Vec<GradeColumn> {
        let mut columns: Vec<GradeColumn> = Vec::new();
        for (index, TaskResults { lesson, task, .. }) in self.tasks.iter().enumerate() {
            let is_its_pool = |column: &&mut GradeColumn| {
                column.lesson == *lesson
                    && task.pool.is_some()
                    && self.tasks[column.tasks[0]].task.pool == task.pool
            };
            match columns.iter_mut().find(is_its_pool) {
                Some(column) => column.tasks.push(index),
                None => {
                    let name = task.pool.as_ref().unwrap_or(&task.id).clone();
                    columns.push(GradeColumn { lesson: lesson.clone(), name, tasks: vec![index] });
                }
            }
        }
        columns
    }

    /// The lessons that a student's tests send them back to. One that they have not begun says nothing.
    pub fn to_revise(&self, student: &Student) -> Vec<&str> {
        let marks =
            || self.tasks.iter().zip(&student.marks).filter(|(task, mark)| task.is_in_test && mark.is_set);
        let mut lessons = Vec::new();
        for (results, mark) in marks() {
            let is_begun = marks().any(|(other, mark)| other.lesson == results.lesson && mark.was_tried());
            let lesson = results.task.to_revise(mark.status, mark.attempts);
            lessons.extend(lesson.filter(|lesson| is_begun && !lessons.contains(lesson)));
        }
        lessons
    }

    fn set_tasks(&self) -> impl Iterator<Item = &TaskResults> {
        self.tasks.iter().filter(|task| !task.is_stray)
    }

    /// The tasks on which most students stumbled. One that few reached is no sign of a misunderstanding.
    pub fn to_reteach(&self) -> Vec<&TaskResults> {
        let tasks = self.set_tasks().filter(|task| task.stumbled() > 0);
        let mut tasks = sorted_by(tasks, |task| (Reverse(task.stumbled()), task.done));
        tasks.truncate(HARDEST);
        tasks
    }

    pub fn most_missed(&self) -> Vec<Line> {
        let tasks = self.set_tasks().filter(|task| task.missed() > 0);
        let tasks = sorted_by(tasks, |task| (Reverse(task.missed()), task.id()));
        let written: usize = self.set_tasks().map(|task| task.only_written).sum();
        let verb = if written > 0 { "answered" } else { "did" };
        let mut lines = vec![Line::plain(match tasks[..] {
            _ if self.files.is_empty() || self.tasks.is_empty() => "There was no work to grade.".into(),
            [] if self.students.iter().any(|student| student.receipts.is_empty()) => {
                format!("Everyone who handed in {verb} every task.")
            }
            [] => format!("Every student {verb} every task."),
            _ => "Most missed tasks:".into(),
        })];
        for task in tasks.into_iter().take(HARDEST) {
            let students = counted(task.students, "student");
            lines.push(Line::plain(format!("  {}: not done by {} of {students}", task.id(), task.missed())));
        }
        if self.unmarked_answers() > 0 {
            let answers = counted(self.unmarked_answers(), "written answer");
            lines.push(Line::plain(format!(
                "You have {answers} to mark. `--by answer` makes the table, and `--marks` reads it."
            )));
        }
        lines
    }
}
