//! What grading found.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::Error;
use crate::base::markup::Line;
use crate::base::order::sorted_by;
use crate::base::text::counted;
use crate::formats::stamp::Stamp;
use crate::formats::status::{Score, Status};
use crate::formats::time::Time;
use crate::formats::work::{Engagement, HelpTaken};
use crate::lesson::{Lesson, Task};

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
    pub passed_over: Vec<String>,
    pub warnings: Vec<String>,
    /// Why some files were not graded.
    pub errors: Vec<Error>,
}

/// One hand-in.
pub struct GradedFile {
    pub student: String,
    pub receipt: Receipt,
    pub marks: Vec<TaskMark>,
}

#[derive(Clone)]
pub struct Receipt {
    pub file: String,
    pub time: Option<Time>,
    /// Of the tasks that count.
    pub score: Score,
}

#[derive(Clone, Copy)]
pub struct TaskMark {
    pub status: Status,
    pub attempts: u64,
    pub hints: u32,
    pub help: Option<HelpTaken>,
    /// Of the live answer, if it is in words.
    pub written_at: Stamp,
    pub engagement: Engagement,
    /// If not, the student had another task of its pool, or never did it before the course dropped it.
    pub is_set: bool,
}

/// All that one student handed in.
#[derive(Default)]
pub struct Student {
    pub name: String,
    pub is_off_roster: bool,
    /// Oldest first.
    pub receipts: Vec<Receipt>,
    /// When the last of the work that counts came in.
    pub handed_in: Option<Time>,
    /// One for each task.
    pub marks: Vec<TaskMark>,
    pub first_try: usize,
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

/// Each count is of students.
pub struct TaskResults {
    pub lesson: String,
    /// As most of the class was set it.
    pub task: Rc<Task>,
    /// Who had another text of it, from another release of the course.
    pub had_other_text: usize,
    /// Whether its lesson is one that few worked on, and that nobody said was set.
    pub is_stray: bool,
    pub is_in_test: bool,
    /// Who were set it, and handed in anything.
    pub students: usize,
    /// Who answered it, took a hint or skipped it.
    pub tried: usize,
    pub done: usize,
    pub first_try: usize,
    /// By the furthest help that they took.
    pub helped: BTreeMap<HelpTaken, usize>,
    pub wrong: RankedTexts,
    pub mistakes: RankedTexts,
    pub written: Vec<StudentText>,
    /// By the wording that they answer, which is not this task's.
    pub written_to_others: BTreeMap<String, Vec<StudentText>>,
    /// The commonest mistake first, and the right code last.
    pub code: Vec<CodeGroup>,
    pub sample: TaskSample,
}

/// The Python of the students whose attempts came to the same thing.
pub struct CodeGroup {
    pub outcome: CodeOutcome,
    /// Each student's latest such attempt.
    pub programs: Vec<StudentText>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum CodeOutcome {
    Mistake(String),
    UnnamedMistake,
    Right,
}

/// What goes with the question of a task's sample instance, so that a report can be read without the lesson.
#[derive(Default)]
pub struct TaskSample {
    /// Its board or graph, as text.
    pub material: String,
    /// As it would be typed, if that is one command.
    pub answer: Option<String>,
    pub varies: bool,
}

/// Texts, each with the number of students that it is true of, commonest first.
pub type RankedTexts = Vec<(String, usize)>;

pub struct StudentText {
    pub student: String,
    pub text: String,
}

impl TaskMark {
    pub const UNTOUCHED: TaskMark = TaskMark {
        status: Status::Open,
        attempts: 0,
        hints: 0,
        help: None,
        written_at: Stamp::UNKNOWN,
        engagement: Engagement::Untouched,
        is_set: true,
    };

    pub fn score(marks: &[TaskMark]) -> Score {
        Score::of(marks.iter().filter(|mark| mark.is_set).map(|mark| mark.status))
    }

    pub fn is_done(self) -> bool {
        self.status == Status::Done
    }

    pub fn was_tried(self) -> bool {
        self.attempts > 0 || self.hints > 0 || self.status != Status::Open
    }
}

impl Student {
    pub fn score(&self) -> Score {
        TaskMark::score(&self.marks)
    }

    /// How many tasks they were set.
    pub fn total(&self) -> usize {
        self.marks.iter().filter(|mark| mark.is_set).count()
    }

    /// For the one task of the column that they were set.
    pub fn mark_in(&self, column: &GradeColumn) -> Option<(usize, TaskMark)> {
        column.tasks.iter().map(|&task| (task, self.marks[task])).find(|(_, mark)| mark.is_set)
    }
}

impl TaskResults {
    /// Before any student is counted.
    pub fn new(lesson: &Lesson, task: &Rc<Task>) -> TaskResults {
        TaskResults {
            lesson: lesson.id.clone(),
            task: task.clone(),
            had_other_text: 0,
            is_stray: false,
            is_in_test: lesson.is_test,
            students: 0,
            tried: 0,
            done: 0,
            first_try: 0,
            helped: BTreeMap::new(),
            wrong: Vec::new(),
            mistakes: Vec::new(),
            written: Vec::new(),
            written_to_others: BTreeMap::new(),
            code: Vec::new(),
            sample: TaskSample::default(),
        }
    }

    pub fn id(&self) -> String {
        format!("{}/{}", self.lesson, self.task.id)
    }

    pub fn helped_by(&self, help: HelpTaken) -> usize {
        self.helped.get(&help).copied().unwrap_or(0)
    }

    /// Where no two gave the same answer, as in a varied task, a mistake that they share says more.
    pub fn commonest_wrong(&self) -> Option<&(String, usize)> {
        match (self.wrong.first(), self.mistakes.first()) {
            (Some((_, 1)), Some(mistake @ (_, 2..))) => Some(mistake),
            (answer, mistake) => answer.or(mistake),
        }
    }

    /// Who tried it, and were not right first time. There is no right answer to one that is answered in words.
    pub fn stumbled(&self) -> usize {
        if self.written.is_empty() { self.tried.saturating_sub(self.first_try) } else { 0 }
    }

    fn missed(&self) -> usize {
        self.students.saturating_sub(self.done + self.written.len())
    }
}

impl Gradebook {
    /// Unknown without both times.
    pub fn is_late(&self, student: &Student) -> Option<bool> {
        Some(student.handed_in? > self.due?)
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
        let written: usize = self.set_tasks().map(|task| task.written.len()).sum();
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
        if written > 0 {
            let answers = counted(written, "written answer");
            lines.push(Line::plain(format!("You have {answers} to read. Written is not counted as done.")));
        }
        lines
    }
}
