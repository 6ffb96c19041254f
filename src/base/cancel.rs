//! The flag that long work polls, so that Ctrl-C can stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Kind, Result};

#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Kind::Interrupted.error("Stopped.")) } else { Ok(()) }
    }
}
