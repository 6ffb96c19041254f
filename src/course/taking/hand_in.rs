//! `hanoi handin` and `hanoi restore`: a student's work into one file, and back.

use serde::Serialize;

use super::log::{reload_progress, update_progress};
use super::students::checked_name;
use crate::base::text::{counted, excerpt, listed};
use crate::base::{Kind, Result, limits};
use crate::course::lab::saved::take_in_to_restore;
use crate::course::own_code::editor_files;
use crate::formats::Stored;
use crate::formats::hand_in::{HandIn, not_a_lab};
use crate::formats::programs::Place;
use crate::formats::progress::{Added, Progress};
use crate::formats::status::Score;
use crate::formats::time::Time;
use crate::formats::work::{is_one_person, student_key};
use crate::lesson::progress::ProgressStore;
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::session::{Session, Turn};

pub fn hand_in(turn: &mut Turn, name: &str, file: &str) -> Result<()> {
    let student = checked_name(name).map_err(|error| error.hint("A hand-in needs your name."))?;
    editor_files::take_in(turn)?;
    let (mut work, login) = find_work(turn, name)?;
    let known_as = work.student.clone();
    let is_this_shells = work.has_work() && login.as_deref() == login_of(turn.session);

    let files = &turn.session.shell.context.files;
    // Another student's hand-in is another kind of file, as far as this one is concerned.
    let own = |old: &[u8]| HandIn::from_bytes(old).ok().filter(|old| old.is_by(&student));
    // The earlier hand-in may be the only copy of another machine's work.
    let mut kept = String::new();
    if let Some(earlier) = files.read(file, limits::TEXT_BYTES).ok().and_then(|old| own(&old)) {
        let earlier = earlier.into_progress();
        if let Some(what) = described(work.clone().merge(earlier.clone())) {
            kept = format!(" Your {what} was kept from the file as it was.");
        }
        // Of two written answers that have no times, the one that comes last is live.
        let here = std::mem::replace(&mut work, earlier);
        work.merge(here);
    }

    let score = work.lessons.score();
    let summary = Summary::of("file", file)
        .with("student", student.as_str())
        .with("done", score.done)
        .with("written", score.written)
        .list("lessons", work.lessons.lessons_begun());
    let lesson_count = counted(work.lessons.lessons_begun().count(), "lesson");
    let text = format!("Wrote {file} for {student}: {score} in {lesson_count}.{kept}");

    let time = turn.session.shell.context.clock.as_deref().map(Time::now);
    let bytes = HandIn::new(&student, login.as_deref(), time, work).to_bytes()?;
    files.write(file, &bytes, "your hand-in", |old| own(old).is_some())?;
    if let Some(other) = known_as.filter(|other| !is_one_person(other, &student)) {
        turn.warn(format!("Until now, this was the work of {}.", excerpt(&other)));
    }
    if is_this_shells {
        update_progress(turn, |progress| progress.student = Some(student))?;
    }
    turn.tell(&Notice::new(text, summary))
}

/// As in "your code was kept".
fn described(added: Added) -> Option<String> {
    let tasks = (added.tasks > 0).then(|| format!("work on {}", counted(added.tasks, "task")));
    tasks.or_else(|| added.has_code.then(|| "code".into()))
}

fn login_of(session: &Session) -> Option<&str> {
    session.progress.as_ref()?.home().student()
}

/// With the name that it is kept under.
fn find_work(turn: &mut Turn, name: &str) -> Result<(Progress, Option<String>)> {
    const ADVICE: &str = "If you used `--student NAME` when you learnt, give it here too.";
    let Some(store) = &turn.session.progress else { return Ok((Progress::default(), None)) };
    let home = store.home().clone();
    if home.student().is_none() {
        // Work saved under the name being handed in is the likeliest to be meant.
        let named_work = ProgressStore::new(home.of(name)).read_strictly()?;
        if named_work.has_work() {
            return Ok((named_work, Some(name.into())));
        }
    }
    let work = match store.unsaved() {
        Some(progress) => progress.clone(),
        None => store.read_strictly()?,
    };
    if !work.has_work() {
        turn.warn(format!("No work was found. {ADVICE}"));
    } else if home.has_named_students() {
        turn.warn(format!("This login is shared, and this work was done under no name. {ADVICE}"));
    }
    Ok((work, home.student().map(String::from)))
}

/// Why a hand-in may not belong with the work that is here. It is read by serialising it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RestoreDoubt {
    /// Whose the hand-in is.
    pub(crate) student: String,
    /// Whose the work here is, if that is known.
    owner: Option<String>,
    pub(crate) reason: String,
}

impl RestoreDoubt {
    #[cfg(any(feature = "terminal", feature = "page"))]
    pub(crate) fn about(file: &str, session: &Session) -> Result<Option<RestoreDoubt>> {
        Ok(RestoreDoubt::of(&read(file, session)?, session))
    }

    fn of(hand_in: &HandIn, session: &Session) -> Option<RestoreDoubt> {
        let (here, login) = (session.progress.as_ref()?.progress(), login_of(session));
        let student = name_or_none(&hand_in.student);
        let logins = [Some(student), hand_in.login.as_deref()];
        let is_same_login =
            |own: &str| logins.iter().flatten().any(|name| student_key(name) == student_key(own));
        let owner = here.student.as_deref().or(login);
        if login.is_some_and(is_same_login) || owner.is_some_and(|owner| is_one_person(owner, student)) {
            return None;
        }
        let whose = match owner {
            Some(owner) => format!("the work here is that of {}", excerpt(owner)),
            None if here.has_work() => "the work here was done under no name".into(),
            None => return None,
        };
        let reason = format!("This is the hand-in of {}, and {whose}.", excerpt(student));
        Some(RestoreDoubt { student: student.into(), owner: owner.map(String::from), reason })
    }
}

/// A notebook may have been saved with none.
fn name_or_none(student: &str) -> &str {
    if student.is_empty() { "an unnamed student" } else { student }
}

fn read(file: &str, session: &Session) -> Result<HandIn> {
    let bytes = session.shell.context.files.read(file, limits::TEXT_BYTES)?;
    HandIn::read(&bytes).and_then(|read| read.ok_or_else(not_a_lab)).map_err(|error| error.within(file))
}

/// Work that is known to be someone else's is added only if the student `has_agreed`.
pub fn restore(turn: &mut Turn, file: &str, has_agreed: bool) -> Result<()> {
    let mut hand_in = read(file, turn.session)?;
    reload_progress(turn)?;
    editor_files::take_in(turn)?;
    let as_anothers = RestoreDoubt::of(&hand_in, turn.session).filter(|doubt| doubt.owner.is_some());
    if let Some(doubt) = as_anothers.as_ref().filter(|_| !has_agreed) {
        return Err(Kind::State.error(format!("{} Nothing was added.", doubt.reason)).hint(
            "If both are yours, restore it with `--yes`, or in Python `yes=True`. `--student NAME` keeps it apart.",
        ));
    }

    let notes = take_in_to_restore(&mut hand_in, turn).map_err(|error| error.within(file))?;
    let student = hand_in.student.clone();
    let work = Progress {
        student: (as_anothers.is_none() && !student.is_empty()).then(|| student.clone()),
        ..hand_in.into_progress()
    };
    let (mut added, mut score, mut replaced) = (Added::default(), Score::default(), Vec::new());
    update_progress(turn, |progress| {
        let before = progress.programs.clone();
        added = progress.merge(work);
        replaced = before.replaced_in(&progress.programs).map(Place::name).collect();
        score = progress.lessons.score();
    })?;

    for note in notes {
        turn.warn(note);
    }
    let whose = excerpt(name_or_none(&student));
    let text = match added {
        _ if added.is_nothing() => format!("All the work of {whose} in {file} is here already."),
        Added { tasks: 0, .. } => format!("Restored the code of {whose}."),
        Added { tasks, .. } => format!("Restored the work of {whose} on {}.", counted(tasks, "task")),
    };
    let summary = Summary::of("file", file).with("student", student.as_str());
    let mut text = format!("{text} You have {score}.");
    if !replaced.is_empty() {
        let places = listed(replaced, "and");
        text += &format!(" It had newer code for {places}, where `versions` has what was here.");
    }
    turn.tell(&Notice::new(text, summary.with("restored", added.tasks).with("done", score.done)))
}
