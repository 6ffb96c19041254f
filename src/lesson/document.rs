//! A lesson once it has been read: prose, commands and tasks, in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::source_lines::Script;
use super::task::Task;
use crate::base::Files;
use crate::base::carried::CarriedFiles;
use crate::base::error::LinePlace;
use crate::base::random::derive_seed;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// The name to give in `FILE:LINE`.
    pub origin: String,
    /// What its file names are relative to. `None` for a built-in lesson.
    pub folder: Option<PathBuf>,
    /// `None` unless it came sealed, or in a zip.
    pub carried: Option<CarriedFiles>,
    /// The seed of the shell that its `hanoi` blocks share, so that their output is the same for everyone.
    pub seed: u64,
    /// Such a lesson gives no hints, no worked instances and none of the student's earlier code.
    pub is_test: bool,
    pub blocks: Vec<LessonBlock>,
    /// The Markdown that it was read from.
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum LessonBlock {
    Prose(String),
    Demo(Demo),
    Task(Rc<Task>),
}

/// A `hanoi` block.
#[derive(Clone, Debug)]
pub struct Demo {
    pub commands: Script,
    pub kind: DemoKind,
    pub output: Option<Recorded>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DemoKind {
    Usual,
    /// Its errors are part of what it shows.
    KeepGoing,
    /// It shows only what its last command draws, and changes nothing for later blocks.
    Picture,
}

/// An `output` block.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub text: String,
    /// With both fences, counting from 1.
    pub lines: Range<usize>,
}

impl Lesson {
    /// Each task, with its place among the blocks.
    pub fn tasks(&self) -> impl Iterator<Item = (usize, &Rc<Task>)> {
        self.blocks.iter().enumerate().filter_map(|(index, block)| match block {
            LessonBlock::Task(task) => Some((index, task)),
            _ => None,
        })
    }

    pub fn has(&self, task: &Rc<Task>) -> bool {
        self.tasks().any(|(_, own)| Rc::ptr_eq(own, task))
    }

    /// The lesson with only those tasks of its pools that have these ids.
    pub fn with_from_pools(&self, ids: &[String]) -> Lesson {
        let is_left_out = |task: &Task| task.pool.is_some() && !ids.contains(&task.id);
        let mut lesson = self.clone();
        lesson.blocks.retain(|block| !matches!(block, LessonBlock::Task(task) if is_left_out(task)));
        lesson
    }

    /// The tasks of each pool.
    pub fn pools(&self) -> BTreeMap<&str, Vec<&Rc<Task>>> {
        let mut pools: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (_, task) in self.tasks() {
            if let Some(pool) = &task.pool {
                pools.entry(pool).or_default().push(task);
            }
        }
        pools
    }

    /// Its own access to files, from that of the person who runs it.
    pub fn files(&self, persons: &Files, may_write: bool) -> Files {
        let folder = self.folder.as_deref().unwrap_or(Path::new(""));
        persons.within(folder, self.carried.clone().unwrap_or_default(), may_write)
    }

    pub fn has_tasks(&self) -> bool {
        self.tasks().next().is_some()
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// The id that work from before format 3 has, if the lesson came by a link and that gave it another.
    pub fn id_from_old_link(&self) -> Option<String> {
        let is_kept = |mark: char| mark.is_alphanumeric() || " ._-".contains(mark);
        Some(self.id.replace(|mark| !is_kept(mark), "_")).filter(|old| *old != self.id)
    }

    /// Changes with its text, and with the code that it carries.
    pub fn fingerprint(&self) -> u64 {
        let code = self.carried.iter().flat_map(CarriedFiles::code);
        code.fold(derive_seed(0, &[&self.text]), |so_far, (name, code)| derive_seed(so_far, &[name, &code]))
    }

    pub fn place(&self, line: usize) -> LinePlace {
        LinePlace { origin: self.origin.as_str().into(), line }
    }
}
