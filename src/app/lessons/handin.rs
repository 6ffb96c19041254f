//! `hanoi handin` and `hanoi restore`: a student's work into one file, and back.

use super::log::update_progress;
use crate::app::command::Turn;
use crate::base::text::{counted, excerpt, is_control, tidy};
use crate::base::{Kind, Result, limits};
use crate::formats::Stored;
use crate::formats::hand_in::HandIn;
use crate::formats::time::Time;
use crate::formats::work::Progress;
use crate::lesson::progress::ProgressStore;
use crate::shell::Summary;
use crate::shell::summary::Notice;
use crate::syntax::merge::with_other_copy;

pub fn hand_in(turn: &mut Turn, name: &str, file: &str) -> Result<()> {
    let student = tidy(name).trim().to_string();
    limits::NAME_BYTES.check(student.len())?;
    if student.is_empty() || student.contains(is_control) {
        return Err(Kind::Syntax.error("A hand-in needs your name, on one line."));
    }
    let Progress { mut lessons, code, .. } = find_work(turn, name)?;

    let files = &turn.session.shell.context.files;
    // Another student's hand-in is another kind of file, as far as this one is concerned.
    let own = |old: &[u8]| HandIn::from_bytes(old).ok().filter(|old| old.is_by(&student));
    // On a machine that was wiped, the earlier hand-in is the only copy of its work.
    let earlier = files.read(file, limits::TEXT_BYTES).ok().and_then(|old| own(&old));
    let (mut code, mut kept) = (code.text, String::new());
    if let Some(earlier) = earlier {
        let tasks = lessons.merge(earlier.lessons);
        if tasks > 0 {
            kept = format!(" Your work on {} was kept from the file as it was.", counted(tasks, "task"));
        }
        // Otherwise the code here is a later state of the file's, and what it lacks was deleted.
        if tasks > 0 || code.is_empty() {
            code = with_other_copy(&code, &earlier.code);
        }
    }

    let done = lessons.done_count();
    let summary = Summary::of("file", file)
        .with("student", student.as_str())
        .with("done", done)
        .list("lessons", lessons.0.keys().cloned());
    let (tasks, lesson_count) = (counted(done, "task"), counted(lessons.0.len(), "lesson"));
    let text = format!("Wrote {file} for {student}: {tasks} done in {lesson_count}.{kept}");

    let time = turn.session.shell.context.clock.as_deref().map(Time::now);
    let bytes = HandIn { student: student.clone(), time, lessons, code }.to_bytes()?;
    files.write(file, &bytes, "your hand-in", |old| own(old).is_some())?;
    turn.tell(&Notice::new(text, summary))
}

pub fn restore(turn: &mut Turn, file: &str) -> Result<()> {
    let bytes = turn.session.shell.context.files.read(file, limits::TEXT_BYTES)?;
    let HandIn { student, lessons, code, .. } =
        HandIn::from_bytes(&bytes).map_err(|error| error.within(file))?;
    let (mut restored, mut done, mut of_code) = (0, 0, "");
    update_progress(turn, |progress| {
        restored = progress.lessons.merge(lessons);
        // Merging takes time that grows with the square of the length.
        let fits = progress.code.text.len() + code.len() <= 2 * limits::PYTHON_BYTES.max;
        match fits.then(|| with_other_copy(&progress.code.text, &code)) {
            Some(merged) if merged == progress.code.text => {}
            Some(merged) if merged.len() <= limits::PYTHON_BYTES.max => {
                of_code = " Its Python was added to your code.";
                progress.code.replace(merged);
            }
            _ => of_code = " Its Python was left out, as your code would be too long.",
        }
        done = progress.lessons.done_count();
    })?;

    let whose = excerpt(&student);
    let text = match restored {
        0 => format!("All the work of {whose} in {file} is here already."),
        tasks => format!("Restored the work of {whose} on {}.", counted(tasks, "task")),
    };
    let summary = Summary::of("file", file).with("student", student.as_str());
    let text = format!("{text}{of_code} You have {} done.", counted(done, "task"));
    turn.tell(&Notice::new(text, summary.with("restored", restored).with("done", done)))
}

fn find_work(turn: &mut Turn, name: &str) -> Result<Progress> {
    const ADVICE: &str = "If you used `--student NAME` when you learnt, give it here too.";
    let Some(store) = &turn.session.progress else { return Ok(Progress::default()) };
    let home = store.home().clone();
    if !home.is_named() {
        // Work saved under the name being handed in is the likeliest to be meant.
        let named_work = ProgressStore::new(home.of(name)).read_strictly()?;
        if !named_work.lessons.0.is_empty() {
            return Ok(named_work);
        }
    }
    let work = match store.unsaved() {
        Some(progress) => progress.clone(),
        None => store.read_strictly()?,
    };
    if work.lessons.0.is_empty() {
        turn.warn(format!("No work was found. {ADVICE}"));
    } else if home.has_named_students() {
        turn.warn(format!("This login is shared, and this work was done under no name. {ADVICE}"));
    }
    Ok(work)
}
