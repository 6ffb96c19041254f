//! The student's code, and where it comes from.

use super::modules::{modules_beside, read_code};
use crate::base::{Files, Result, limits};
use crate::syntax::borrowed;

#[derive(Clone, Default)]
pub struct Program {
    pub source: String,
    /// The file that it is read from before each run.
    pub file: Option<String>,
    /// What the next run takes from the student's other code.
    pub borrowed: String,
    /// And from its task.
    pub given: String,
}

impl Program {
    pub fn of(source: impl Into<String>) -> Program {
        Program { source: source.into(), ..Program::default() }
    }

    /// The code as it is now, which for a file is as it was last saved.
    pub fn current_source(&self, files: &Files) -> Result<String> {
        match &self.file {
            Some(file) => read_code(files, file),
            None => Ok(self.source.clone()),
        }
    }

    /// With what it borrows, and the modules beside its file.
    pub fn to_run(&self, files: &Files) -> Result<String> {
        let mut source = self.current_source(files)?;
        let modules = self.file.as_ref().map(|file| modules_beside(file, &source, files)).transpose()?;
        let mut sections = modules.unwrap_or_default();
        sections.extend(Some(self.borrowed.clone()).filter(|borrowed| !borrowed.is_empty()));
        if !sections.is_empty() {
            source = borrowed::after(&source, &sections.join("\n\n"));
        }
        limits::PROGRAM_BYTES.check(source.len()).map(|_| source)
    }
}
