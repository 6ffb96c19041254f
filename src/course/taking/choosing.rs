//! Which lesson a student means by a name, and keeping a teacher's for next time.

use std::path::Path;
use std::rc::Rc;

use crate::base::carried::{CarriedFiles, portable_name, stays_inside};
use crate::base::error::forgiving;
use crate::base::text::near;
use crate::base::{Files, Kind, Result};
use crate::course::player::Player;
use crate::course::sharing::used_files::{UsedFiles, read_all};
use crate::lesson::Lesson;
use crate::lesson::kept::KeptLesson;
use crate::lesson::library::{self, LessonSource};
use crate::session::Turn;

/// As [`Player::named`], but the name may be that of a kept lesson, and any other from a file is kept.
pub fn player_for_student(name: &str, turn: &mut Turn) -> Result<Player> {
    let Some(store) = turn.session.kept_lessons.as_ref().filter(|_| library::built_in(name).is_none()) else {
        return Player::named(name, turn);
    };
    store.refresh();
    let files = &turn.session.shell.context.files;
    let player = match store.named(name).filter(|_| !files.find(name).is_file()) {
        None => Player::named(name, turn).map_err(|error| {
            let all = store.all();
            match near(name, all.iter().map(|kept| kept.name()), 1).pop() {
                Some(meant) if error.kind == Kind::UnknownName => {
                    error.hint(format!("Did you mean `{meant}`?"))
                }
                _ => error,
            }
        })?,
        Some(kept) => match in_a_file(name, &kept, turn)? {
            Some(lesson) => Player::new(Rc::new(lesson), turn.session, turn.table),
            None => return Ok(Player::new(kept.lesson.clone(), turn.session, turn.table)),
        },
    };
    keep(&player, turn)?;
    Ok(player)
}

/// What is to be opened in the place of a kept lesson: an author's `NAME.md` that lies here, or else its own file.
fn in_a_file(name: &str, kept: &KeptLesson, turn: &mut Turn) -> Result<Option<Lesson>> {
    if !turn.session.settings.has_editable_files {
        return Ok(None);
    }
    let files = turn.session.shell.context.files.clone();
    let here = LessonSource::find(name, &files).ok();
    if let Some(source) =
        here.as_ref().filter(|own| own.carried.is_none() && own.origin == format!("{name}.md"))
    {
        // With no tasks, it may be the student's notes.
        let lesson = source.open()?;
        if lesson.has_tasks() || !kept.lesson.has_tasks() {
            return Ok(Some(lesson));
        }
    }
    // Another download may have taken the file's name.
    let own = LessonSource::find(&kept.file, &files).ok().map(|source| source.open()).transpose()?;
    let own =
        own.filter(|lesson| lesson.id == kept.lesson.id).map(|lesson| with_lost_files(lesson, kept, &files));
    // Nothing shows which of two copies is the newer.
    if let Some(other) = here.filter(|copy| is_another_copy(copy, own.as_ref().unwrap_or(&kept.lesson))) {
        turn.warn(format!(
            "This is the copy that was opened last. {} is different: give that name to open it.",
            other.origin
        ));
    }
    Ok(own)
}

fn is_another_copy(copy: &LessonSource, lesson: &Lesson) -> bool {
    let Some(files) = &copy.carried else { return false };
    let differs =
        |own: &CarriedFiles| files.iter().any(|(name, bytes)| own.get(name).is_some_and(|own| own != bytes));
    lesson.carried.as_ref().is_some_and(|own| copy.text != lesson.text || differs(own))
}

/// Those that were beside it, and have been moved or deleted.
fn with_lost_files(mut lesson: Lesson, kept: &KeptLesson, files: &Files) -> Lesson {
    let (present, had) = (lesson.files(files, false), kept.lesson.carried.clone().unwrap_or_default());
    let lost = Vec::from_iter(had.iter().filter(|(name, _)| !present.find(name).exists()));
    if !lost.is_empty() && lesson.text == kept.lesson.text {
        let lost: CarriedFiles = lost.into_iter().map(|(name, bytes)| (name, bytes.clone())).collect();
        lesson.carried = Some(lost.joined(&lesson.carried.unwrap_or_default()));
    }
    lesson
}

/// Files that are past the limit, or outside its folder, are left where they are.
pub fn keep(player: &Player, turn: &mut Turn) -> Result<()> {
    let (lesson, persons) = (&player.lesson, &turn.session.shell.context.files);
    let Some(store) = turn.session.kept_lessons.as_ref().filter(|_| !library::is_of_course(lesson)) else {
        return Ok(());
    };
    let (used, own) =
        (forgiving(UsedFiles::of(player, turn.table))?.unwrap_or_default(), lesson.files(persons, false));
    let inside = used.names().filter(|name| stays_inside(&portable_name(name)));
    let beside =
        read_all(inside, &own).ok().filter(|_| own.read_outside_folder().is_none()).unwrap_or_default();
    let files = lesson.carried.clone().unwrap_or_default().joined(&beside);

    let folder = persons.storage().real_path(lesson.folder.as_deref().unwrap_or(Path::new("")));
    let file = folder.join(Path::new(&lesson.origin).file_name().unwrap_or_default());
    if let Some(warning) = store.keep(lesson, files, file.to_string_lossy().into_owned()) {
        turn.warn(warning);
    }
    Ok(())
}
