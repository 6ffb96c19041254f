//! `hanoi handin`: a student's work in one file.

use crate::app::session::{Flow, Session};
use crate::base::text::{counted, is_control, tidy};
use crate::base::{Kind, limits};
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
        let mut lessons = Work::default();
        for home in homes {
            if lessons.0.is_empty() {
                lessons = ProgressStore::new(home.clone()).read_strictly()?.lessons;
            }
        }
        let done =
            lessons.0.values().flat_map(|tasks| tasks.values()).filter(|task| task.claims_done()).count();
        let summary = Summary::of("file", file)
            .with("student", student.as_str())
            .with("done", done)
            .list("lessons", lessons.0.keys().cloned());
        let text = format!(
            "Wrote {file} for {student}: {} done in {}.",
            counted(done, "task"),
            counted(lessons.0.len(), "lesson")
        );
        if lessons.0.is_empty() {
            self.console
                .warn("No work was found. If you used `--student NAME` when you learnt, give it here too.");
        }
        // Another student's hand-in is another kind of file, as far as this one is concerned.
        let is_own = |old: &[u8]| HandIn::from_bytes(old).is_ok_and(|old| old.is_by(&student));
        let bytes = HandIn { student: student.clone(), lessons }.to_bytes()?;
        self.shell.context.files.write(file, &bytes, "your hand-in", is_own)?;
        Ok(self.tell(&Notice::new(text, summary))?)
    }
}
