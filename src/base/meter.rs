//! How long work tells its host how far it has got.

use std::rc::Rc;

pub type Meter = Rc<dyn Fn(&Headway)>;

#[non_exhaustive]
pub struct Headway<'a> {
    pub done: usize,
    /// The work is over when this much is done.
    pub total: usize,
    /// What is known so far, as a short phrase. Working it out takes time, so ask only in order to show it.
    pub findings: &'a dyn Fn() -> String,
}

impl Headway<'_> {
    pub(crate) const OVER: Headway<'static> = Headway { done: 1, total: 1, findings: &String::new };
}
