//! A lesson as students get it: without its hidden cases, and with the files that it uses.

use std::collections::BTreeSet;
use std::path::Path;

use super::used_files::{UsedFiles, read_all};
use crate::base::Result;
use crate::base::carried::{CarriedFiles, portable_name, stays_inside};
use crate::course::player::Player;
use crate::formats::sealed::SealedLesson;
use crate::formats::zip;
use crate::lesson::library::LessonSource;
use crate::lesson::packed::is_markdown;
use crate::lesson::{Lesson, Lettering};
use crate::session::Turn;

/// In bytes, all together.
const SMALL_FILES: usize = 500_000;

pub struct StudentsCopy {
    /// Its id, and the versions and wordings of its tasks, are the original's, so work on it counts there.
    pub lesson: Lesson,
    /// How many were left out.
    pub hidden_cases: usize,
    pub files: CarriedFiles,
    /// The names of those that more than the solutions use.
    shown: BTreeSet<String>,
}

impl StudentsCopy {
    pub fn of(player: &Player, turn: &mut Turn) -> Result<StudentsCopy> {
        let original = &player.lesson;
        let hidden = Vec::from_iter(original.tasks().flat_map(|(_, task)| task.lines_of_hidden_cases()));
        let left_out: BTreeSet<usize> = hidden.iter().cloned().flatten().collect();
        let lines = (1..).zip(original.text.split_inclusive('\n'));
        let text = lines.filter(|(number, _)| !left_out.contains(number)).map(|(_, line)| line).collect();
        let lesson = LessonSource { text, ..LessonSource::of(original) }.open()?;

        let used = UsedFiles::of(player, turn.table)?;
        // `check` tries fewer draws, and may not have met a file that is missing.
        for (task, seed) in &used.draws {
            match player.open(task, *seed, Lettering::AsWritten) {
                Err(error) if !error.is_unrun_python() => return Err(error),
                _ => {}
            }
        }
        for warning in &used.warnings {
            turn.warn(format!("{}: {warning}", original.origin));
        }
        Ok(StudentsCopy {
            lesson,
            hidden_cases: hidden.len(),
            files: read_all(used.names(), &player.context.files)?,
            shown: used.by_lesson.iter().map(|name| portable_name(name)).collect(),
        })
    }

    /// Sealed Markdown with all the files inside it, which opens like any lesson.
    pub fn to_one_file(&self) -> Result<String> {
        self.sealed_with(self.files.clone())
    }

    /// The files lie beside the sealed lesson, but for those that would give an answer away, or land outside the folder.
    /// If they are small, the seal has them all too, for a student who unpacks the zip and takes only the lesson.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        let is_beside = |name: &str| stays_inside(name) && !is_markdown(name) && self.shown.contains(name);
        let (beside, inside): (Vec<_>, Vec<_>) = self.files.iter().partition(|(name, _)| is_beside(name));
        let is_small = self.files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= SMALL_FILES;
        let inside = if is_small { self.files.iter().collect() } else { inside };
        let sealed =
            self.sealed_with(inside.into_iter().map(|(name, bytes)| (name, bytes.clone())).collect())?;
        let stem = Path::new(&self.lesson.origin).file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem}.md");
        let beside = beside.into_iter().map(|(name, bytes)| (name, &**bytes));
        zip::packed([(name.as_str(), sealed.as_bytes())].into_iter().chain(beside))
    }

    fn sealed_with(&self, files: CarriedFiles) -> Result<String> {
        let Lesson { id, text, title, .. } = &self.lesson;
        SealedLesson { id: id.clone(), text: text.clone(), files }.to_markdown(title)
    }
}
