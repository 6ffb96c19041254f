//! The student's code, and where it comes from.

use crate::base::{Files, Result, limits};
use crate::syntax::borrowed;

#[derive(Clone, Default)]
pub struct Program {
    pub source: String,
    /// The file that it is read from before each run.
    pub file: Option<String>,
    /// What the next run takes from the student's other code.
    pub borrowed: String,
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

    /// With what it borrows.
    pub fn to_run(&self, files: &Files) -> Result<String> {
        let mut source = self.current_source(files)?;
        if !self.borrowed.is_empty() {
            source = borrowed::after(&source, &self.borrowed);
        }
        limits::PROGRAM_BYTES.check(source.len()).map(|_| source)
    }
}

pub fn read_code(files: &Files, file: &str) -> Result<String> {
    let source = files.read_text(file)?;
    limits::PYTHON_BYTES.check(source.len()).map(|_| source)
}
