//! The student's code, and where it comes from.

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
}
