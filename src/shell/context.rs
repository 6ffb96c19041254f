//! What a shell is lent by whoever runs it.

use std::rc::Rc;

use super::files::Files;
use super::graphs::built_in::BuiltIn;
use crate::base::{Cancel, Meter, Threads};

#[derive(Clone)]
pub struct Context {
    pub files: Files,
    pub cancel: Cancel,
    pub threads: Threads,
    pub meter: Meter,
    pub built_in: Rc<BuiltIn>,
}
