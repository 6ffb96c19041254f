//! What grading found.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::marks::table::{MarkRow, MarksTable};
use crate::base::Error;
use crate::base::markup::Line;
use crate::base::order::sorted_by;
use crate::base::text::counted;
use crate::course::examiner::Review;
use crate::formats::evidence::StoredBlame;
use crate::formats::points::Points;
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
    /// Whether it is done only by the student's own record of what their code did.
    pub is_on_record: bool,
    /// By the instructor. All of a task's points make it done, and any fewer do not.
    pub given: Option<Points>,
}

/// All that one student handed in.
#[derive(Default)]
pub struct Student {
    pub name: String,
    pub other_names: Vec<String>,
    pub is_off_roster: bool,
    /// Oldest first.
    pub receipts: Vec<Receipt>,
    /// When the last of the work that counts came in.
    pub handed_in: Option<Time>,
    /// One for each task.
    pub marks: Vec<TaskMark>,
    pub reviews: Vec<Review>,
    /// The instructor's, by the index of their task.
    pub mark_rows: BTreeMap<usize, MarkRow>,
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
    pub lesson_title: String,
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
    /// Whose answer in words has not been given all its points.
    pub only_written: usize,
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
    pub heading: String,
    pub mistake: Option<String>,
    /// Each student's latest that belongs here.
    pub programs: Vec<StudentProgram>,
    /// The right code has none.
    pub example: Option<CodeExample>,
}

pub struct StudentProgram {
    pub student: String,
    pub code: Rc<str>,
    pub feedback: String,
}

/// The program with the smallest failing call, and nothing that says whose it is.
pub struct CodeExample {
    pub code: String,
    /// `None` if its answers are right, and it breaks a rule.
    pub call: Option<String>,
    pub fault: String,
    pub blame: Option<StoredBlame>,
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
        is_on_record: false,
        given: None,
    };

    pub fn score(marks: &[TaskMark]) -> Score {
        Score::of(marks.iter().filter(|mark| mark.is_set).map(|mark| mark.status))
    }

    pub fn is_done(self) -> bool {
        self.status == Status::Done
    }

    pub fn earned(self, task: &Task) -> Points {
        self.given.unwrap_or(if self.is_done() { task.points() } else { Points::NONE })
    }

    pub fn awaits_marking(self) -> bool {
        self.status == Status::Written && self.given.is_none()
    }

    pub fn was_tried(self) -> bool {
        self.attempts > 0 || self.hints > 0 || self.status != Status::Open
    }
}

impl Student {
    pub fn score(&self) -> Score {
        TaskMark::score(&self.marks)
    }

    pub fn first_try(&self) -> usize {
        let tasks = self.marks.iter().zip(&self.reviews);
        tasks.filter(|(mark, review)| mark.is_set && mark.is_done() && review.is_first_try).count()
    }

    pub fn rests_on_record(&self) -> bool {
        self.marks.iter().any(|mark| mark.is_set && mark.is_on_record)
    }

    pub fn comment_on(&self, task: usize) -> Option<&str> {
        Some(&*self.mark_rows.get(&task)?.comment).filter(|comment| !comment.is_empty())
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
            lesson_title: lesson.title.clone(),
            task: task.clone(),
            had_other_text: 0,
            is_stray: false,
            is_in_test: lesson.is_test,
            students: 0,
            tried: 0,
            done: 0,
            only_written: 0,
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
    pub fn commonest_wrong(&self) -> Option<(&str, usize)> {
        let [answer, mistake] =
            [&self.wrong, &self.mistakes].map(|texts| texts.first().map(|(text, times)| (&**text, *times)));
        match (answer, mistake) {
            _ if let Some(group) = self.commonest_fault() => Some((&group.heading, group.programs.len())),
            (Some((_, 1)), Some((_, 2..))) => mistake,
            _ => answer.or(mistake),
        }
    }

    pub fn commonest_fault(&self) -> Option<&CodeGroup> {
        self.code.first().filter(|group| group.example.is_some())
    }

    /// Who tried it, and were not right first time. There is no right answer to one that is answered in words.
    pub fn stumbled(&self) -> usize {
        if self.written.is_empty() { self.tried.saturating_sub(self.first_try) } else { 0 }
    }

    fn missed(&self) -> usize {
        self.students.saturating_sub(self.done + self.only_written)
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
