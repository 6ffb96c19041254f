//! `hanoi handin`: a student's work in one file.

use crate::app::session::{Flow, Session};
use crate::base::text::{counted, is_control, tidy};
use crate::base::{Kind, Result, limits};
use crate::files::progress::ProgressStore;
use crate::files::work::{HandIn, Work};
use crate::files::{Home, Stored};
use crate::shell::Summary;
use crate::shell::summary::Notice;

impl Session<'_> {
    /// Hands in the work in the first of `homes` that has any.
    pub fn hand_in(&mut self, name: &str, file: &str, homes: &[Home]) -> Flow {
        let student = tidy(name).trim().to_string();
        limits::NAME_BYTES.check(student.len())?;
        if student.is_empty() || student.contains(is_control) {
            return Err(Kind::Syntax.error("A hand-in needs your name, on one line.").into());
        }
        let mut lessons = self.find_work(homes)?;
        // Another student's hand-in is another kind of file, as far as this one is concerned.
        let own = |old: &[u8]| HandIn::from_bytes(old).ok().filter(|old| old.is_by(&student));
        // On a machine that was wiped, the earlier hand-in is the only copy of its work.
        let earlier = self.shell.context.files.read(file, limits::TEXT_BYTES).ok().and_then(|old| own(&old));
        let kept = match earlier.map_or(0, |earlier| lessons.absorb(earlier.lessons)) {
            0 => String::new(),
            tasks => format!(" Your work on {} was kept from the file as it was.", counted(tasks, "task")),
        };
        let done =
            lessons.0.values().flat_map(|tasks| tasks.values()).filter(|task| task.claims_done()).count();
        let summary = Summary::of("file", file)
            .with("student", student.as_str())
            .with("done", done)
            .list("lessons", lessons.0.keys().cloned());
        let text = format!(
            "Wrote {file} for {student}: {} done in {}.{kept}",
            counted(done, "task"),
            counted(lessons.0.len(), "lesson")
        );
        let bytes = HandIn { student: student.clone(), lessons }.to_bytes()?;
        self.shell.context.files.write(file, &bytes, "your hand-in", |old| own(old).is_some())?;
        Ok(self.tell(&Notice::new(text, summary))?)
    }

    fn find_work(&mut self, homes: &[Home]) -> Result<Work> {
        const ADVICE: &str = "If you used `--student NAME` when you learnt, give it here too.";
        for home in homes {
            let work = ProgressStore::new(home.clone()).read_strictly()?.lessons;
            if !work.0.is_empty() {
                if home.has_named_students() {
                    self.console.warn(&format!(
                        "This login is shared, and this work was done under no name. {ADVICE}"
                    ));
                }
                return Ok(work);
            }
        }
        self.console.warn(&format!("No work was found. {ADVICE}"));
        Ok(Work::default())
    }
}
