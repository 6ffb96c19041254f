//! Finding a lesson: among those inside the binary, or in a file, a zip or a folder.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::document::Lesson;
use super::format::stem_of;
use super::packed::{is_markdown, lesson_in_folder, lesson_in_zip};
use super::source_lines::Problem;
use super::task::Task;
use crate::base::carried::CarriedFiles;
use crate::base::files::text_of;
use crate::base::text::{decode, excerpt, has_ending, listed, near, tidy};
use crate::base::{Error, Files, Kind, Result, limits};
use crate::formats::sealed::{SealedLesson, is_sealed};
use crate::formats::work::Work;
use crate::formats::zip::is_zip;

macro_rules! built_in {
    ($($part:ident $id:literal in $file:literal,)*) => {
        &[$(BuiltInLesson {
            id: $id,
            part: CoursePart::$part,
            file: concat!("lessons/", $file),
            text: include_str!(concat!("../../lessons/", $file)),
        }),*]
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CoursePart {
    Tour,
    Path,
    /// The path leads past it.
    Extra,
    /// Tasks for `practice`, which `learn` does not list.
    Bank,
}

pub struct BuiltInLesson {
    pub id: &'static str,
    pub part: CoursePart,
    file: &'static str,
    text: &'static str,
}

/// The tour, and then the course in order, so that a lesson's number is its place here.
pub const BUILT_IN: &[BuiltInLesson] = built_in! {
    Tour "tour" in "tour.md",
    Path "game" in "1-game.md",
    Path "recursion" in "2-recursion.md",
    Path "writing" in "3-writing.md",
    Path "counting" in "4-counting.md",
    Path "proving" in "5-proving.md",
    Path "induction" in "6-induction.md",
    Path "cost" in "7-cost.md",
    Path "bfs" in "8-bfs.md",
    Path "searching" in "9-searching.md",
    Path "deep" in "10-deep.md",
    Path "puzzles" in "11-puzzles.md",
    Extra "layers" in "12-layers.md",
    Extra "words" in "13-words.md",
    Extra "triangle" in "14-triangle.md",
    Path "final" in "15-final.md",
    Bank "bank-recursions" in "bank/recursions.md",
    Bank "bank-claims" in "bank/claims.md",
    Bank "bank-puzzles" in "bank/puzzles.md",
};

pub const FIRST_WITH_TASKS: &str = BUILT_IN[1].id;

/// Each released task that has since been changed or dropped, oldest first, under a heading that is its lesson's id.
const RETIRED: &str = include_str!("../../lessons/retired/tasks.md");

thread_local! {
    /// By id. The course's screen and each draw of practice look through the whole course.
    static PARSED: RefCell<HashMap<&'static str, Rc<Lesson>>> = RefCell::default();
    static PARSED_RETIRED: RefCell<HashMap<String, Vec<Rc<Task>>>> = RefCell::default();
}

impl BuiltInLesson {
    fn source(&self) -> LessonSource {
        LessonSource {
            text: tidy(self.text).into_owned(),
            origin: self.file.into(),
            ..LessonSource::default()
        }
    }

    pub fn open(&self) -> Result<Rc<Lesson>> {
        PARSED.with_borrow_mut(|parsed| match parsed.entry(self.id) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(unknown) => Ok(unknown.insert(Rc::new(self.source().open()?)).clone()),
        })
    }
}

/// The earlier versions of a built-in lesson's tasks, by which work done on them is judged.
pub fn retired(lesson: &Lesson) -> Vec<Rc<Task>> {
    if !is_of_course(lesson) {
        return Vec::new();
    }
    let parse = || {
        let text = tidy(RETIRED);
        let sections = text.split("\n## ").filter(|section| section.lines().next() == Some(&lesson.id));
        let earlier =
            Vec::from_iter(sections.filter_map(|section| Lesson::parse(section, &lesson.origin).ok()));
        earlier.iter().flat_map(Lesson::tasks).map(|(_, task)| task.clone()).collect()
    };
    PARSED_RETIRED.with_borrow_mut(|parsed| parsed.entry(lesson.id.clone()).or_insert_with(parse).clone())
}

/// The tasks that a built-in lesson has dropped, and that this work claims to have done. Each has its last text.
pub fn dropped_but_done(lesson: &Lesson, work: &Work) -> Vec<Rc<Task>> {
    let is_dropped = |id: &str| lesson.tasks().all(|(_, task)| task.id != id);
    let last_text = |id: &String| retired(lesson).into_iter().rfind(|task| task.id == *id);
    let tasks = work.0.get(&lesson.id).into_iter().flatten();
    tasks
        .filter(|(id, work)| is_dropped(id) && work.claims_done())
        .filter_map(|(id, _)| last_text(id))
        .collect()
}

/// An exact copy of a built-in lesson is too.
pub fn is_of_course(lesson: &Lesson) -> bool {
    lesson.is_built_in() || built_in(&lesson.id).is_some_and(|own| tidy(own.text) == lesson.text)
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|lesson| lesson.id)
}

/// Those that `learn` lists.
pub fn listed_lessons() -> impl Iterator<Item = &'static BuiltInLesson> {
    BUILT_IN.iter().filter(|lesson| lesson.part != CoursePart::Bank)
}

/// `None` for a lesson from a file.
pub fn part_of(lesson: &Lesson) -> Option<CoursePart> {
    Some(built_in(&lesson.id).filter(|_| lesson.is_built_in())?.part)
}

/// The lesson to take after a built-in one, and any extras that the path passes on the way there.
pub fn after(lesson: &Lesson) -> (Option<&'static str>, Vec<&'static str>) {
    let mut extras = Vec::new();
    for later in listed_lessons().skip_while(|own| own.id != lesson.id || !lesson.is_built_in()).skip(1) {
        if later.part == CoursePart::Path || part_of(lesson) == Some(CoursePart::Extra) {
            return (Some(later.id), extras);
        }
        extras.push(later.id);
    }
    (None, extras)
}

/// By id, by number or by the stem of its file.
pub fn built_in(name: &str) -> Option<&'static BuiltInLesson> {
    let is_named = |lesson: &&BuiltInLesson| {
        lesson.id.eq_ignore_ascii_case(name) || lesson.file == format!("lessons/{name}.md")
    };
    BUILT_IN.iter().find(is_named).or_else(|| listed_lessons().nth(name.parse().ok()?))
}

/// Whether `hanoi run` should take this name for a lesson and not a script.
pub fn is_lesson(name: &str, files: &Files) -> bool {
    is_markdown(name)
        || has_ending(name, &[".zip"])
        || (built_in(name).is_some() && !files.find(name).is_file())
}

/// A lesson's text before it is parsed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LessonSource {
    pub text: String,
    pub origin: String,
    pub folder: Option<PathBuf>,
    /// The id of a text that has none, if that is not the stem of `origin`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// `None` unless it came sealed, or in a zip. A checkpoint keeps these with its graphs.
    #[serde(skip)]
    pub carried: Option<CarriedFiles>,
}

impl LessonSource {
    pub fn of(lesson: &Lesson) -> LessonSource {
        LessonSource {
            text: lesson.text.clone(),
            origin: lesson.origin.clone(),
            folder: lesson.folder.clone(),
            id: Some(lesson.id.clone()),
            carried: lesson.carried.clone(),
        }
    }

    pub fn find(name: &str, files: &Files) -> Result<LessonSource> {
        if let Some(lesson) = built_in(name) {
            return Ok(lesson.source());
        }
        let spellings = [name.to_string(), format!("{name}.md"), format!("{name}.zip")];
        let file = match spellings.into_iter().find(|file| files.find(file).is_file()) {
            Some(file) => file,
            None if files.storage().list(&files.locate(name)).is_ok() => {
                lesson_in_folder(name, files).map_err(|error| error.within(excerpt(name)))?
            }
            None if !files.find(name).exists() && !name.contains(['.', '/', '\\']) => {
                return Err(unknown(name));
            }
            None => name.to_string(),
        };
        let source = LessonSource::from_bytes(&files.read(&file, limits::TEXT_BYTES)?, &file)?;
        Ok(LessonSource { folder: files.locate(&file).parent().map(Into::into), ..source })
    }

    /// From Markdown, sealed or not, or from a zip. Its folder is the working folder.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<LessonSource> {
        let placed = |error: Error| error.within(origin);
        let mut source =
            LessonSource { origin: origin.into(), folder: Some(PathBuf::new()), ..LessonSource::default() };
        if is_zip(bytes) {
            let (lesson, files) = lesson_in_zip(bytes).map_err(placed)?;
            (source.id, source.text, source.carried) =
                (Some(stem_of(&lesson.name)), lesson.text, Some(files));
        } else {
            source.text = text_of(bytes, origin)?;
        }
        if is_sealed(&source.text) {
            let SealedLesson { id, text, files } =
                SealedLesson::from_markdown(&source.text).map_err(placed)?;
            let files = files.joined(&source.carried.unwrap_or_default());
            (source.id, source.text, source.carried) = (Some(id), tidy(&text).into_owned(), Some(files));
        }
        Ok(source)
    }

    /// Changes the lines of its file, and keeps the file's line ends.
    pub fn rewrite(&self, files: &Files, change: impl FnOnce(&mut Vec<String>)) -> Result<()> {
        if self.folder.is_none() {
            return Err(Kind::Io
                .error("A built-in lesson cannot be rewritten.")
                .hint(format!("Name its file: {}.", self.origin)));
        }
        if self.carried.is_some() {
            return Err(Kind::Io
                .error("A zip or a students' copy cannot be rewritten.")
                .hint("Name the lesson's own file."));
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
        let id = self.id.clone().unwrap_or_else(|| stem_of(&self.origin));
        let lesson = Lesson::parse_as(&id, &self.text, &self.origin)?;
        Ok(Lesson { folder: self.folder.clone(), carried: self.carried.clone(), ..lesson })
    }

    /// Fails with the first problem, if the lesson has any.
    pub fn open(&self) -> Result<Lesson> {
        self.parse().map_err(|mut problems| problems.swap_remove(0).within(&self.origin))
    }
}

fn unknown(name: &str) -> Error {
    let hint = match near(name, ids(), 1).pop() {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => {
            format!("The built-in lessons are {}.", listed(listed_lessons().map(|lesson| lesson.id), "and"))
        }
    };
    Kind::UnknownName.error(format!("There is no lesson \"{}\".", excerpt(name))).hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_retired_task_is_read() {
        let read: usize = BUILT_IN.iter().map(|built_in| retired(&built_in.open().unwrap()).len()).sum();
        assert_eq!(read, RETIRED.matches("```task").count());
    }

    #[test]
    fn every_task_of_the_bank_and_the_test_names_a_lesson_of_the_path_before_it() {
        let path =
            Vec::from_iter(BUILT_IN.iter().filter(|own| own.part == CoursePart::Path && own.id != "final"));
        for built_in in BUILT_IN.iter().filter(|own| own.part == CoursePart::Bank || own.id == "final") {
            for (_, task) in built_in.open().unwrap().tasks() {
                assert!(path.iter().any(|own| Some(own.id) == task.revise.as_deref()), "{}", task.id);
            }
        }
    }
}
