//! Whether work may be shared between threads. The answers are the same either way.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threads {
    /// Everything runs on the caller's thread.
    One,
    #[default]
    All,
}

impl Threads {
    /// Never on wasm, where spawning a thread traps. The compiler then drops the threaded code.
    pub(crate) fn can_spawn(self) -> bool {
        self == Threads::All && !cfg!(target_family = "wasm")
    }
}
