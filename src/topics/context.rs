//! What a shell is lent by whoever runs it.

use std::rc::Rc;

use super::python::Interpreter;
use super::search::built_in::BuiltIn;
use crate::base::{Cancel, Clock, Files, Meter, Threads};

#[derive(Clone)]
pub struct Context {
    pub files: Files,
    pub cancel: Cancel,
    pub threads: Threads,
    pub meter: Meter,
    pub clock: Option<Rc<dyn Clock>>,
    pub python: Interpreter,
    pub built_in: Rc<BuiltIn>,
}
