//! Moving a student's work to another name or another folder, and taking it off a machine.

use crate::base::storage::describe;
use crate::base::text::{excerpt, is_control, tidy};
use crate::base::{Error, Kind, Result, limits};
use crate::course::own_code::editor_files;
use crate::formats::Stored;
use crate::formats::hand_in::HandIn;
use crate::formats::progress::Progress;
use crate::formats::status::Score;
use crate::formats::time::Time;
use crate::formats::work::is_one_person;
use crate::lesson::progress::ProgressStore;
use crate::lesson::student_folder::Home;
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::session::Turn;

pub fn checked_name(typed: &str) -> Result<String> {
    let name = tidy(typed).trim().to_string();
    limits::NAME_BYTES.check(name.len())?;
    match name.is_empty() || name.contains(is_control) {
        true => Err(Kind::Syntax.error("A name has some letters, and is on one line.")),
        false => Ok(name),
    }
}

fn own_home(turn: &Turn) -> Result<Home> {
    let store =
        turn.session.progress.as_ref().ok_or_else(|| Kind::State.error("No progress is kept here."))?;
    Ok(store.home().clone())
}

/// With no `old` name, it is the guest's work that moves, and it may join work that `new` has already,
/// unless it was handed in as someone else's.
pub fn rename(turn: &mut Turn, old: Option<&str>, new: &str) -> Result<()> {
    let (home, new) = (own_home(turn)?, checked_name(new)?);
    let from = old.map(checked_name).transpose()?.map_or_else(|| home.of_guest(), |old| home.of(&old));
    if from.is(&home.of(&new)) {
        return Err(Kind::State.error("Those are one name already, since case and spacing do not count."));
    }
    let mut to = ProgressStore::new(home.of(&new));
    let (there, owner) = (to.read_strictly()?, ProgressStore::new(from.clone()).read_strictly()?.student);
    let is_anothers =
        owner.is_some_and(|owner| !is_one_person(&owner, there.student.as_ref().unwrap_or(&new)));
    if there.has_work() && (old.is_some() || is_anothers) {
        return Err(Kind::State.error(format!("{} has work here already.", excerpt(&new))).hint(
            "Choose another name. To join two students' work, hand in one and restore it as the other.",
        ));
    }
    let mut score = Score::default();
    take_away(turn, from, |work| {
        to.update(|progress| {
            progress.merge(Progress { student: None, ..work });
            score = progress.lessons.score();
        });
        to.unsaved().map_or(Ok(()), |_| Err(not_saved(&new)))
    })?;
    let text = format!("The work is now under `--student \"{new}\"`, with {score}.");
    turn.tell(&Notice::new(text, Summary::of("student", new).with("done", score.done)))
}

pub fn remove(turn: &mut Turn, name: &str) -> Result<()> {
    let home = own_home(turn)?.of(&checked_name(name)?);
    let path = home.unused_path("removed").map_err(|error| describe(&error, "written"))?;
    let time = turn.session.shell.context.clock.as_deref().map(Time::now);
    take_away(turn, home.clone(), |work| {
        let bytes = HandIn::new(name, None, time, work).to_bytes()?;
        home.storage.write(&path, &bytes).map_err(|error| describe(&error, "written").within(path.display()))
    })?;
    let (name, file) = (excerpt(name), path.display().to_string());
    let text = format!("{name} is removed. The work is in {file}, which you can restore or delete.");
    turn.tell(&Notice::new(text, Summary::of("student", &*name).with("file", file)))
}

/// Empties a student's progress, once `keep` has put it somewhere else.
fn take_away(turn: &mut Turn, home: Home, keep: impl FnOnce(Progress) -> Result<()>) -> Result<()> {
    let name = home.student().unwrap_or("no name").to_string();
    let mut store = ProgressStore::new(home);
    if !store.read_strictly()?.has_work() {
        return Err(Kind::UnknownName.error(format!("No work is kept here under {}.", excerpt(&name))));
    }
    // Its editor's files are read as a shell of its own would read them.
    let own = turn.session.progress.replace(store);
    let taken_in = editor_files::take_in(turn);
    store = std::mem::replace(&mut turn.session.progress, own).ok_or_else(|| not_saved(&name))?;
    taken_in?;

    let mut kept = Ok(());
    store.update(|progress| {
        kept = keep(progress.clone());
        if kept.is_ok() {
            *progress = Progress::default();
        }
    });
    kept.and(store.unsaved().map_or(Ok(()), |_| Err(not_saved(&name))))
}

fn not_saved(name: &str) -> Error {
    Kind::Io.error(format!("The progress under {} cannot be written. No work was lost.", excerpt(name)))
}

/// Keeps progress in another data folder from now on. The work so far goes along, unless the folder has someone else's.
#[cfg(feature = "terminal")]
pub fn move_home(turn: &mut Turn, root: std::path::PathBuf) -> Result<()> {
    let (old, place) = (own_home(turn)?, root.display().to_string());
    let mut store = ProgressStore::new(old.under(root));
    if store.home().is(&old) {
        return Ok(());
    }
    store.refresh();
    let Some(mut left) = turn.session.progress.replace(store) else { return Ok(()) };
    left.refresh();
    let (work, mut stays_with) = (left.progress().clone(), None);
    super::log::update_progress(turn, |progress| match (&progress.student, &work.student) {
        (Some(there), Some(here)) if !is_one_person(there, here) => stays_with = Some(here.clone()),
        _ => _ = progress.merge(work),
    })?;
    let earlier_work = match stays_with {
        Some(name) => {
            format!("That is another student's folder, so the work of {} stays behind.", excerpt(&name))
        }
        None => "Your work so far is there too.".into(),
    };
    turn.show(|writer| writer.say(format!("Progress is now kept in {place}. {earlier_work}")))
}
