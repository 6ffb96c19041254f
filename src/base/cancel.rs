//! The question that long work keeps asking its host: should I stop?

use std::sync::Arc;

use super::{Kind, Result};

/// By default, work is never stopped.
#[derive(Clone, Default)]
pub struct Cancel(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Cancel {
    /// `should_stop` is called very often, and from any thread. Once true, it must stay so until the work ends.
    pub fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Cancel {
        Cancel(Some(Arc::new(should_stop)))
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.as_ref().is_some_and(|should_stop| should_stop())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Kind::Interrupted.error("Stopped.")) } else { Ok(()) }
    }
}
