//! How a class did at one task.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::formats::evidence::StoredBlame;
use crate::formats::work::HelpTaken;
use crate::lesson::{Lesson, Task};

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
        if self.task.sample.is_judged() { self.tried.saturating_sub(self.first_try) } else { 0 }
    }

    pub(super) fn missed(&self) -> usize {
        self.students.saturating_sub(self.done + self.only_written)
    }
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
