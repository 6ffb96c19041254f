//! The lesson in a zip or a folder, however that has been unpacked and packed again on its way to a student.

use std::path::Path;

use super::Lesson;
use crate::base::carried::{CarriedFiles, portable_name, stays_inside};
use crate::base::files::text_of;
use crate::base::text::{excerpt, has_ending, listed};
use crate::base::{Files, Kind, Result, limits};
use crate::formats::sealed::is_sealed;
use crate::formats::zip::{self, Member};

/// Unpacking a zip often makes a folder in a folder.
const FOLDER_DEPTH: usize = 3;
const NAMES_SHOWN: usize = 3;

pub struct LessonFile {
    /// With its folders.
    pub name: String,
    pub text: String,
}

pub fn is_markdown(name: &str) -> bool {
    has_ending(name, &[".md", ".markdown"])
}

/// With the files that are in or below its folder there.
pub fn lesson_in_zip(bytes: &[u8]) -> Result<(LessonFile, CarriedFiles)> {
    unzipped(bytes, 1)
}

fn unzipped(bytes: &[u8], depth: usize) -> Result<(LessonFile, CarriedFiles)> {
    limits::ZIP_DEPTH.check(depth)?;
    let named = zip::members(bytes)?.into_iter().map(|member| (portable_name(&member.name), member));
    let members: Vec<(String, Member)> =
        named.filter(|(name, _)| stays_inside(name) && !is_litter(name)).collect();
    limits::SHARED_FILES.check(members.len())?;
    limits::TEXT_BYTES
        .check(members.iter().fold(0u64, |sum, (_, member)| sum.saturating_add(member.size)))?;
    let marked = Vec::from_iter(members.iter().filter(|(name, _)| is_markdown(name)));
    let is_zip = |(_, member): &&(String, Member)| member.head(4).is_ok_and(|head| zip::is_zip(&head));
    if marked.is_empty()
        && let [(_, only)] = Vec::from_iter(members.iter().filter(is_zip))[..]
    {
        return unzipped(&only.unpack()?, depth + 1);
    }

    let read = |(name, member): &(String, Member)| {
        Ok(LessonFile { name: name.clone(), text: text_of(&member.unpack()?, name)? })
    };
    let lesson = only_lesson(marked.into_iter().map(read), "zip")?;
    let folder = &lesson.name[..lesson.name.rfind('/').map_or(0, |slash| slash + 1)];
    let others = members.iter().filter(|(name, _)| *name != lesson.name);
    let files = others.filter_map(|(name, member)| Some((name.strip_prefix(folder)?, member)));
    let files = files.map(|(name, member)| Ok((name, member.unpack()?))).collect::<Result<_>>()?;
    Ok((lesson, files))
}

/// The name of its file.
pub fn lesson_in_folder(folder: &str, files: &Files) -> Result<String> {
    let mut folder = Path::new(folder).to_path_buf();
    let mut names: Vec<String> = Vec::new();
    for _ in 0..FOLDER_DEPTH {
        let paths = files.storage().list(&files.locate(&folder.to_string_lossy())).unwrap_or_default();
        let own_names =
            paths.iter().filter_map(|path| path.file_name()?.to_str()).filter(|name| !is_litter(name));
        names = own_names.map(|name| folder.join(name).to_string_lossy().into_owned()).collect();
        match &names[..] {
            [only] if !files.find(only).is_file() => folder = only.into(),
            _ => break,
        }
    }
    let zips = Vec::from_iter(names.iter().filter(|name| has_ending(name, &[".zip"])));
    if let [only] = zips[..]
        && !names.iter().any(|name| is_markdown(name))
    {
        return Ok(only.clone());
    }
    let read = |name: String| Ok(LessonFile { text: files.read_text(&name)?, name });
    Ok(only_lesson(names.into_iter().filter(|name| is_markdown(name)).map(read), "folder")?.name)
}

/// What a Mac or Windows adds unasked.
pub fn is_litter(name: &str) -> bool {
    let is_added = |part: &str| {
        part.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&part)
    };
    name.split('/').any(is_added)
}

/// A sealed lesson comes before any other, and one with tasks before mere notes. Only beside a sealed one is a file
/// that cannot be read sure not to be the lesson.
fn only_lesson(read: impl Iterator<Item = Result<LessonFile>>, container: &str) -> Result<LessonFile> {
    let has_tasks =
        |file: &LessonFile| Lesson::parse(&file.text, &file.name).map_or(true, |lesson| lesson.has_tasks());
    let (sealed, others): (Vec<_>, Vec<_>) =
        read.partition(|file| file.as_ref().is_ok_and(|file| is_sealed(&file.text)));
    let is_open_text = sealed.is_empty();
    let mut texts = if is_open_text { others } else { sealed }.into_iter().collect::<Result<Vec<_>>>()?;
    if is_open_text && texts.iter().any(has_tasks) {
        texts.retain(has_tasks);
    }
    if texts.iter().any(|file| file.text != texts[0].text) {
        let names = listed(texts.iter().take(NAMES_SHOWN).map(|file| excerpt(&file.name)), "and");
        let advice =
            if container == "zip" { "Unpack it, and open one of them." } else { "Open one of them." };
        return Err(Kind::BadFile
            .error(format!("This {container} has several lessons, such as {names}."))
            .hint(advice));
    }
    texts.into_iter().next().ok_or_else(|| {
        Kind::BadFile
            .error(format!("This {container} has no lesson in it."))
            .hint("A lesson's name ends with .md.")
    })
}
