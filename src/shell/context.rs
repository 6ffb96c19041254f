//! What a shell is lent by whoever runs it.

use std::rc::Rc;

use super::files::Files;
use super::graphs::built_in::BuiltIn;
use crate::base::{Cancel, Threads};

#[derive(Clone)]
pub struct Context {
    pub files: Files,
    pub cancel: Cancel,
    pub threads: Threads,
    /// Told how much of a long job is done, out of how much. The job is over when the two are equal.
    pub meter: Rc<dyn Fn(usize, usize)>,
    pub built_in: Rc<BuiltIn>,
}
