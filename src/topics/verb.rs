//! The commands that other code has to know about. Only the command table knows what each is called.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move,
    Answer,
    Guess,
    Try,
    Prove,
    Keep,
    Help,
    Expect,
    /// Opens a trace.
    Trace,
    /// Opens a quiz.
    Quiz,
    Step,
    StepOver,
    StepBack,
    /// Takes a graph written as a Python literal.
    TypeGraph,
    /// Takes a graph from the lines that follow.
    PasteGraph,
    LoadGraph,
    /// Takes a maze from the lines that follow, if they are one.
    Maze,
    /// Takes Python code.
    Define,
    Call,
    Submit,
    /// Searches, if it is given two names.
    DrawPath,
}
