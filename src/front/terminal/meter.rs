//! The progress bar, on stderr and only if that is a terminal.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::Meter;

/// Work that ends sooner than this needs no bar, and a bar need not change more often.
const PATIENCE: Duration = Duration::from_millis(200);

pub fn meter() -> Meter {
    let running: RefCell<Option<(Instant, ProgressBar)>> = RefCell::default();
    Rc::new(move |headway| {
        let mut running = running.borrow_mut();
        if headway.done >= headway.total {
            if let Some((_, bar)) = running.take() {
                bar.finish_and_clear();
            }
            return;
        }
        let (drawn, bar) = running.get_or_insert_with(|| (Instant::now(), new_bar()));
        if drawn.elapsed() > PATIENCE {
            *drawn = Instant::now();
            bar.update(|state| {
                state.set_len(headway.total as u64);
                state.set_pos(headway.done as u64);
            });
            bar.set_message((headway.findings)());
        }
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{percent:>3}% [{wide_bar}] {msg}; {eta} left; Ctrl-C stops")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}
