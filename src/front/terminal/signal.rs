//! Ctrl-C. While a command runs it asks that command to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::Cancel;

/// By custom, 128 plus the number of the signal.
const INTERRUPTED: i32 = 130;

#[derive(Clone, Default)]
pub struct Interrupts {
    is_pressed: Arc<AtomicBool>,
    /// Blocked on input, where no flag would be polled.
    is_waiting: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn install() -> Interrupts {
        let interrupts = Interrupts::default();
        let Interrupts { is_pressed, is_waiting } = interrupts.clone();
        // Without a handler Ctrl-C ends the process, which loses nothing that was saved.
        let _ = ctrlc::set_handler(move || {
            if is_waiting.load(Ordering::Relaxed) {
                // A blocked read cannot be told to return.
                std::process::exit(INTERRUPTED);
            }
            is_pressed.store(true, Ordering::Relaxed);
        });
        interrupts
    }

    pub fn cancel(&self) -> Cancel {
        let is_pressed = self.is_pressed.clone();
        Cancel::when(move || is_pressed.load(Ordering::Relaxed))
    }

    /// Lets the next command run.
    pub fn clear(&self) {
        self.is_pressed.store(false, Ordering::Relaxed);
    }

    /// Runs a read during which Ctrl-C ends the program.
    pub fn while_waiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.is_waiting.store(true, Ordering::Relaxed);
        let result = read();
        self.is_waiting.store(false, Ordering::Relaxed);
        result
    }
}
