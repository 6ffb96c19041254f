//! A task that has been set up, and how it is put to the student.

use std::rc::Rc;

use crate::formats::work::{Attempt, Evidence};
use crate::lesson::goal::Material;
use crate::lesson::{Key, Task};
use crate::shell::{Powers, Report, Shell, Summary};
use crate::view::replies::task::TaskView;
use crate::view::{Page, View};

#[derive(Clone)]
pub struct OpenTask {
    pub task: Rc<Task>,
    /// Its place among the lesson's tasks, from 1.
    pub number: usize,
    pub task_count: usize,
    pub key: Rc<dyn Key>,
    pub rules: Rules,
    pub start: Shell,
    pub seed: u32,
    pub hints_given: usize,
    pub last_feedback: String,
    /// An instructor may type anything.
    pub is_unguarded: bool,
}

/// Which commands may run while a task is open.
#[derive(Clone)]
pub struct Rules {
    pub refused: Powers,
    /// The commands that `allow:` names, whatever their powers.
    pub exempt: Vec<&'static str>,
    /// What those commands can do, which then counts towards the goal.
    pub allowed: Powers,
}

impl OpenTask {
    /// Of the word graph.
    pub fn edition(&self) -> u32 {
        self.start.context.built_in.edition
    }

    pub fn attempt(&self, evidence: Evidence, correct: bool) -> Attempt {
        Attempt { seed: self.seed, edition: self.edition(), correct, evidence }
    }

    /// Whether the shell's open or just finished quiz is the one that this task sets.
    pub fn is_quiz_of(&self, shell: &Shell) -> bool {
        match (self.key.material(), shell.activity()) {
            (Material::Quiz(set), Some(live)) => {
                live.quiz.is_some() && set.subject.is_same_run(&live.subject)
            }
            _ => false,
        }
    }

    /// The task as it is put to a student whose shell is `shell`.
    pub fn posed(&self, shell: &Shell) -> Posed {
        let mut shell = shell.clone();
        // Otherwise each reply would keep alive the one before it.
        shell.last = None;
        Posed { open: self.clone(), shell }
    }
}

pub struct Posed {
    open: OpenTask,
    shell: Shell,
}

impl Report for Posed {
    fn summary(&self) -> Summary {
        let task = &self.open.task;
        Summary::of("task", task.id.as_str())
            .with("ask", task.ask.as_str())
            .list("options", task.options.iter().map(|option| option.text.as_str()))
    }
}

impl View for Posed {
    fn show(&self, page: &mut Page) {
        let OpenTask { task, number, task_count, key, rules, .. } = &self.open;
        let (number, task_count) = (*number, *task_count);
        TaskView { task, number, task_count, key: &**key, allowed: rules.allowed, shell: &self.shell }
            .show(page);
    }
}
