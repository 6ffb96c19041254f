//! A page for each student, with their points, their mistakes and the instructor's comments.
//!
//! A page is made from one `Student` and the lessons. It has no note, no file's name and no figure about the class.

use std::collections::HashSet;

use maud::{Markup, html};

use super::book::{Gradebook, Student, TaskMark, TaskResults};
use super::notes::about;
use super::question::{lines, question};
use crate::base::storage::describe;
use crate::base::text::{counted, fold, has_ending, is_control, listed};
use crate::base::{Files, Kind, Result, limits};
use crate::course::examiner::{Miss, Review};
use crate::formats::points::Points;
use crate::formats::status::Status;
use crate::formats::zip;
use crate::lesson::Lettering;
use crate::render::html::document::DocumentKind;
use crate::render::html::{Text, prose};

const FEEDBACK: DocumentKind =
    DocumentKind { generator: "hanoi feedback", sheet: include_str!("report.css") };
const CALLED: &str = "a page of feedback";
/// A file's name can have 255 bytes, and a character takes up to four.
const LONGEST_NAME: usize = 55;
/// The last few are shown.
const MOST_MISSES: usize = 5;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub struct FeedbackPages<'a> {
    /// Or a zip.
    folder: &'a str,
    /// Each with its file's name.
    pages: Vec<(String, String)>,
}

/// Fails if a file is in the way, so that none is written.
pub fn prepare<'a>(book: &Gradebook, folder: &'a str, files: &Files) -> Result<FeedbackPages<'a>> {
    let mut taken = HashSet::new();
    let pages =
        book.students.iter().map(|student| (file_name(&student.name, &mut taken), page(book, student)));
    let pages = FeedbackPages { folder, pages: pages.collect() };
    if pages.are_zipped() {
        return Ok(pages);
    }
    if files.find(folder).is_file() {
        return Err(Kind::Io.error(format!("{folder} is a file, and `--feedback` needs a folder.")));
    }
    for (name, _) in &pages.pages {
        files.check_replaceable(&pages.path_of(name), CALLED, |old| FEEDBACK.is_ours(old))?;
    }
    Ok(pages)
}

impl FeedbackPages<'_> {
    /// Gives a note, if the folder still has pages from an earlier run.
    pub fn write(&self, files: &Files) -> Result<Option<String>> {
        if self.are_zipped() {
            let is_page = |member: &zip::Member| member.unpack().is_ok_and(|page| FEEDBACK.is_ours(&page));
            let is_ours = |old: &[u8]| zip::members(old).is_ok_and(|members| members.iter().all(is_page));
            let packed = zip::packed(self.pages.iter().map(|(name, page)| (name.as_str(), page.as_bytes())))?;
            return files.write(self.folder, &packed, "a zip of feedback", is_ours).map(|()| None);
        }
        let (storage, folder) = (files.storage(), files.locate(self.folder));
        storage.make_folder(&folder).map_err(|error| describe(&error, "made").within(self.folder))?;
        for (name, page) in &self.pages {
            files.write(&self.path_of(name), page.as_bytes(), CALLED, |old| FEEDBACK.is_ours(old))?;
        }
        let names = storage.list(&folder).unwrap_or_default();
        let names = names.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_string()));
        let is_stale = |name: &String| {
            self.pages.iter().all(|(own, _)| fold(own) != fold(name))
                && files.read(&self.path_of(name), limits::TEXT_BYTES).is_ok_and(|old| FEEDBACK.is_ours(&old))
        };
        Ok(about(names.filter(is_stale).collect(), |list| {
            format!("{} still has {list} from an earlier run.", self.folder)
        }))
    }

    fn are_zipped(&self) -> bool {
        has_ending(self.folder, &[".zip"])
    }

    fn path_of(&self, name: &str) -> String {
        format!("{}/{name}", self.folder.trim_end_matches(['/', '\\']))
    }
}

/// One that any system allows, and that is not `taken` even where case and accents are ignored.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |mark: char| if is_control(mark) || r#"<>:"/\|?*."#.contains(mark) { ' ' } else { mark };
    let name: String = student.chars().take(LONGEST_NAME).map(safe).collect();
    let mut stem = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if stem.is_empty() || WINDOWS_DEVICES.contains(&stem.to_lowercase().trim_end_matches(char::is_numeric)) {
        stem.insert_str(0, "student ");
    }
    let mut names = (1..)
        .map(|copy| if copy == 1 { format!("{}.html", stem.trim()) } else { format!("{stem} {copy}.html") });
    names.find(|name| taken.insert(fold(name))).unwrap_or_default()
}

fn page(book: &Gradebook, student: &Student) -> String {
    let (points, most) = book.points(student);
    let set = Vec::from_iter((0..book.tasks.len()).filter(|&task| student.marks[task].is_set));
    let unmarked = set.iter().filter(|&&task| student.marks[task].awaits_marking()).count();
    let revise = listed(book.to_revise(student), "and");
    let body = html! {
        div.report.feedback {
            h1 { (Text(&student.name)) }
            p.total { b { (points) } " of " (most) @if most == Points::ONE { " point" } @else { " points" } }
            @if student.receipts.is_empty() { p { "No work came in under your name. If you sent some, tell your teacher." } }
            @if unmarked > 0 { p { "Not marked yet: " (counted(unmarked, "written answer")) "." } }
            @if !revise.is_empty() { p { "Lessons to go back to: " (Text(&revise)) "." } }
            @for tasks in set.chunk_by(|&one, &other| book.tasks[one].lesson == book.tasks[other].lesson) {
                h2 { (Text(&book.tasks[tasks[0]].lesson_title)) }
                @for &task in tasks {
                    (task_card(&book.tasks[task], student.marks[task], &student.reviews[task], student.comment_on(task)))
                }
            }
        }
    };
    FEEDBACK.page(&format!("Feedback for {}", student.name), body)
}

/// One line, unless there is something to say.
fn task_card(results: &TaskResults, mark: TaskMark, review: &Review, comment: Option<&str>) -> Markup {
    let task = review.retired.as_ref().unwrap_or(&results.task);
    let outcome = match mark.status {
        _ if mark.given.is_some() => "marked by your teacher",
        Status::Done if review.is_first_try => "right first time",
        Status::Done => "right in the end",
        Status::Written => "not marked yet",
        Status::Skipped => "skipped",
        Status::Open if mark.attempts > 0 => "not right yet",
        Status::Open => "not done",
    };
    let is_telling = review.written.is_some() || !review.misses.is_empty() || comment.is_some();
    let seed = review.misses.last().map_or(review.seed, |last| last.seed);
    let instance = is_telling.then(|| task.instance(seed, Lettering::AsWritten).ok()).flatten();
    html! {
        article {
            h3 {
                span { (Text(&task.id)) } " " span.faint { (outcome) } " "
                b class={ "is-" (mark.status.name()) } {
                    @if mark.awaits_marking() { "?" } @else { (mark.earned(task)) } " of " (task.points())
                }
            }
            @if let Some(instance) = &instance { div.posed { (question(instance, "")) } }
            @if let Some(answer) = &review.written { h4 { "Your answer" } p.written { (lines(answer)) } }
            (mistakes(&review.misses, |other| task.values(other) != task.values(seed)))
            @if let Some(comment) = comment { h4 { "Your teacher says" } p.comment { (lines(comment)) } }
        }
    }
}

/// `is_other_instance` is given a seed.
fn mistakes(misses: &[Miss], is_other_instance: impl Fn(u32) -> bool) -> Markup {
    let mut misses = Vec::from_iter(misses);
    misses.dedup_by(|one, other| (&one.answer, &one.feedback) == (&other.answer, &other.feedback));
    let shown = &misses[misses.len().saturating_sub(MOST_MISSES)..];
    html! {
        @if !shown.is_empty() {
            h4 { "What went wrong" @if shown.len() < misses.len() { ", the last " (MOST_MISSES) " times" } }
            @for miss in shown {
                @if let Some(code) = &miss.code { pre.example { (lines(code)) } }
                p {
                    @if is_other_instance(miss.seed) { "On an earlier version of this question: " }
                    @if let Some(answer) = &miss.answer { "You answered " code { (Text(answer)) } ". " }
                    (prose::sentence(&miss.feedback))
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_student_has_a_file_of_their_own_inside_the_folder() {
        let mut taken = HashSet::new();
        let names = ["Ann Lee", "ann lee", "Ann/Lee", "../..", "CON", "Zoé (#2)"]
            .map(|name| file_name(name, &mut taken));
        assert_eq!(
            names,
            [
                "Ann Lee.html",
                "ann lee 2.html",
                "Ann Lee 3.html",
                "student.html",
                "student CON.html",
                "Zoé (#2).html"
            ]
        );
    }
}
