//! The progress bar, on stderr and only if that is a terminal.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this needs no bar.
const PATIENCE: Duration = Duration::from_millis(200);

pub fn meter() -> Rc<dyn Fn(usize, usize)> {
    let running: RefCell<Option<(Instant, ProgressBar)>> = RefCell::default();
    Rc::new(move |done, total| {
        let mut running = running.borrow_mut();
        if done >= total {
            if let Some((_, bar)) = running.take() {
                bar.finish_and_clear();
            }
            return;
        }
        let (start, bar) = running.get_or_insert_with(|| (Instant::now(), new_bar()));
        if start.elapsed() > PATIENCE {
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            });
        }
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{percent:>3}% [{wide_bar}] Ctrl-C stops")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}
