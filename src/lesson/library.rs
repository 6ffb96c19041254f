//! Finding a lesson: among those inside the binary, or in a file.

use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::document::Lesson;
use super::source_lines::Problem;
use super::task::Task;
use crate::base::text::{decode, excerpt, listed, near, tidy};
use crate::base::{Error, Files, Kind, Result, limits};

macro_rules! built_in {
    ($($id:literal in $file:literal,)*) => {
        &[$(BuiltInLesson { id: $id, file: concat!("lessons/", $file), text: include_str!(concat!("../../lessons/", $file)) }),*]
    };
}

struct BuiltInLesson {
    id: &'static str,
    file: &'static str,
    text: &'static str,
}

/// The tour, and then the course in order, so that a lesson's number is its place here.
const BUILT_IN: &[BuiltInLesson] = built_in! {
    "tour" in "tour.md",
    "game" in "1-game.md",
    "recursion" in "2-recursion.md",
    "writing" in "3-writing.md",
    "counting" in "4-counting.md",
    "proving" in "5-proving.md",
    "induction" in "6-induction.md",
    "bfs" in "8-bfs.md",
    "searching" in "9-searching.md",
    "puzzles" in "11-puzzles.md",
    "layers" in "12-layers.md",
    "words" in "13-words.md",
    "triangle" in "14-triangle.md",
};

pub const FIRST_WITH_TASKS: &str = BUILT_IN[1].id;

/// Each released task that has since been changed, oldest first, under a heading that is its lesson's id.
const RETIRED: &str = include_str!("../../lessons/retired/tasks.md");

/// The earlier versions of a built-in lesson's tasks, by which work done on them is judged.
pub fn retired(lesson: &Lesson) -> Vec<Rc<Task>> {
    let text = tidy(RETIRED);
    let section = text
        .split("\n## ")
        .find(|section| section.lines().next() == Some(&lesson.id))
        .filter(|_| is_of_course(lesson));
    let earlier = section.and_then(|section| Lesson::parse(section, &lesson.origin).ok());
    earlier.iter().flat_map(Lesson::tasks).map(|(_, task)| task.clone()).collect()
}

/// An exact copy of a built-in lesson is too.
pub fn is_of_course(lesson: &Lesson) -> bool {
    lesson.is_built_in() || built_in(&lesson.id).is_some_and(|own| tidy(own.text) == lesson.text)
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|lesson| lesson.id)
}

/// The built-in lesson that follows a built-in one.
pub fn after(lesson: &Lesson) -> Option<&'static str> {
    ids().skip_while(|id| *id != lesson.id).nth(1).filter(|_| lesson.is_built_in())
}

/// By id, by number or by the stem of its file.
fn built_in(name: &str) -> Option<&'static BuiltInLesson> {
    let is_named = |lesson: &&BuiltInLesson| {
        lesson.id.eq_ignore_ascii_case(name) || lesson.file == format!("lessons/{name}.md")
    };
    BUILT_IN.iter().find(is_named).or_else(|| BUILT_IN.get(name.parse::<usize>().ok()?))
}

/// Whether `hanoi run` should take this name for a lesson and not a script.
pub fn is_lesson(name: &str, files: &Files) -> bool {
    let lower = name.to_ascii_lowercase();
    lower.ends_with(".md")
        || lower.ends_with(".markdown")
        || (built_in(name).is_some() && !files.find(name).is_file())
}

/// A lesson's text before it is parsed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LessonSource {
    pub text: String,
    pub origin: String,
    pub folder: Option<PathBuf>,
}

impl LessonSource {
    pub fn of(lesson: &Lesson) -> LessonSource {
        LessonSource {
            text: lesson.text.clone(),
            origin: lesson.origin.clone(),
            folder: lesson.folder.clone(),
        }
    }

    pub fn find(name: &str, files: &Files) -> Result<LessonSource> {
        if let Some(lesson) = built_in(name) {
            return Ok(LessonSource {
                text: tidy(lesson.text).into_owned(),
                origin: lesson.file.into(),
                folder: None,
            });
        }
        let with_ending = format!("{name}.md");
        let file = if files.find(&with_ending).is_file() && !files.find(name).is_file() {
            &with_ending
        } else {
            name
        };
        if !files.find(file).exists() && !name.contains(['.', '/', '\\']) {
            return Err(unknown(name));
        }
        Ok(LessonSource {
            text: files.read_text(file)?,
            origin: file.to_string(),
            folder: files.locate(file).parent().map(Into::into),
        })
    }

    /// Changes the lines of its file, and keeps the file's line ends.
    pub fn rewrite(&self, files: &Files, change: impl FnOnce(&mut Vec<String>)) -> Result<()> {
        if self.folder.is_none() {
            return Err(Kind::Io
                .error("A built-in lesson cannot be rewritten.")
                .hint(format!("Name its file: {}.", self.origin)));
        }
        let bytes = files.read(&self.origin, limits::TEXT_BYTES)?;
        let original = decode(&bytes)?;
        let mut lines: Vec<String> =
            original.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect();
        change(&mut lines);
        let text = lines.join(if original.contains("\r\n") { "\r\n" } else { "\n" });
        files.write(&self.origin, text.as_bytes(), "the lesson that was checked", |now| now == bytes)
    }

    pub fn parse(&self) -> Result<Lesson, Vec<Problem>> {
        Ok(Lesson { folder: self.folder.clone(), ..Lesson::parse(&self.text, &self.origin)? })
    }

    /// Fails with the first problem, if the lesson has any.
    pub fn open(&self) -> Result<Lesson> {
        self.parse().map_err(|mut problems| problems.swap_remove(0).within(&self.origin))
    }
}

fn unknown(name: &str) -> Error {
    let hint = match near(name, ids(), 1).pop() {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The built-in lessons are {}.", listed(ids(), "and")),
    };
    Kind::UnknownName.error(format!("There is no lesson \"{}\".", excerpt(name))).hint(hint)
}
