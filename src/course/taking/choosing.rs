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
use crate::session::{Session, Turn};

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
        Some(kept) => match in_a_file(name, &kept, turn.session)? {
            Some(lesson) => Player::new(Rc::new(lesson), turn.session, turn.table),
            None => return Ok(Player::new(kept.lesson.clone(), turn.session, turn.table)),
        },
    };
    keep(&player, turn)?;
    Ok(player)
}

/// What is to be opened in the place of a kept lesson: news that lies here under the name, or else its own file.
fn in_a_file(name: &str, kept: &KeptLesson, session: &Session) -> Result<Option<Lesson>> {
    if !session.settings.has_editable_files {
        return Ok(None);
    }
    let files = &session.shell.context.files;
    let is_news = |source: &LessonSource| {
        let is_same_copy = source.carried.is_some() && source.text == kept.lesson.text;
        // A folder of that name may hold only the student's notes.
        let is_meant = source.carried.is_some() || source.origin == format!("{name}.md");
        is_meant && !is_same_copy && !kept.has_replaced(&source.text)
    };
    if let Some(source) = LessonSource::find(name, files).ok().filter(is_news) {
        return source.open().map(Some);
    }
    let Ok(source) = LessonSource::find(&kept.file, files) else { return Ok(None) };
    // Another download may have taken the file's name.
    let lesson = Some(source.open()?).filter(|lesson| lesson.id == kept.lesson.id);
    Ok(lesson.map(|lesson| with_lost_files(lesson, kept, files)))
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
