//! Standard output and standard error as a console.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use terminal_size::{Height, Width};

use super::paint::render;
use crate::app::Console;
use crate::base::markup::Line;
use crate::base::text::commas;
use crate::base::{Cancel, Error, Kind, Result, limits};
use crate::view::{self, Output, Screen};

const BUFFER_BYTES: usize = 64 * 1024;
/// Narrower than this, text is laid out as if it were not, and the terminal folds it.
const NARROWEST: usize = 16;
/// How soon a pause notices Ctrl-C.
const NAP: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

pub struct Terminal {
    out: BufWriter<Stdout>,
    screen: Screen,
    error_screen: Screen,
    cancel: Cancel,
    is_interactive: bool,
    rows_used: usize,
    failure: Option<io::Error>,
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

fn screen_of(stream: &impl IsTerminal, choice: ColorChoice) -> Screen {
    let is_terminal = stream.is_terminal();
    let wants_no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let has_color = choice == ColorChoice::Always
        || (choice == ColorChoice::Auto && is_terminal && !is_dumb() && !wants_no_color);
    measured(Screen { is_terminal, can_animate: is_terminal && !is_dumb(), has_color, ..Screen::PLAIN })
}

fn measured(screen: Screen) -> Screen {
    match screen.is_terminal.then(terminal_size::terminal_size).flatten() {
        Some((Width(width), Height(height))) => {
            Screen { width: usize::from(width).max(NARROWEST), height: height.into(), ..screen }
        }
        None => screen,
    }
}

impl Terminal {
    pub fn new(choice: ColorChoice, cancel: &Cancel) -> Terminal {
        // colored would judge by stdout alone. Each stream is judged here, and it paints whenever asked.
        colored::control::set_override(true);
        #[cfg(windows)]
        let _ = colored::control::set_virtual_terminal(true);
        Terminal {
            out: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            screen: screen_of(&io::stdout(), choice),
            error_screen: screen_of(&io::stderr(), choice),
            cancel: cancel.clone(),
            is_interactive: false,
            rows_used: 0,
            failure: None,
        }
    }

    /// Says that the session will read commands from stdin. Returns whether a person is typing and watching.
    pub fn expect_input(&mut self) -> bool {
        self.is_interactive = self.screen.is_terminal && io::stdin().is_terminal();
        self.is_interactive
    }

    /// Flushes, and returns any failure to write. A reader that has gone away is none.
    pub fn finish(&mut self) -> Result<()> {
        self.flush();
        match &self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(error)),
            _ => Ok(()),
        }
    }

    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> Result<()> {
        if self.failure.is_none() {
            self.failure = write(&mut self.out).err();
        }
        self.failure.as_ref().map_or(Ok(()), |error| Err(unwritable(error)))
    }

    /// Counts rows on a terminal, and says once when it begins to hide them.
    fn has_room_for(&mut self, width: usize) -> bool {
        if self.is_full() {
            return false;
        }
        self.rows_used += width.max(1).div_ceil(self.screen.width);
        if self.is_full() {
            self.flush();
            let note = format!(
                "Output past {} lines is hidden. To get it all, send it to a file.",
                commas(limits::SCREEN_LINES.max)
            );
            self.write_errors(&view::error::warning(&note, self.error_screen));
        }
        !self.is_full()
    }

    fn write_errors(&self, lines: &[Line]) {
        let text: String =
            lines.iter().map(|line| render(line, self.error_screen.has_color) + "\n").collect();
        // There is nowhere left to report a failure to write an error.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

fn unwritable(error: &io::Error) -> Error {
    Kind::Io.error(format!("The output cannot be written: {error}."))
}

impl Output for Terminal {
    fn screen(&self) -> Screen {
        self.screen
    }

    fn is_full(&self) -> bool {
        self.screen.is_terminal && self.rows_used > limits::SCREEN_LINES.max
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        let (text, is_terminal) = (render(line, self.screen.has_color), self.screen.is_terminal);
        if is_terminal && !self.has_room_for(line.width()) {
            return Ok(());
        }
        self.attempt(|out| {
            writeln!(out, "{text}").and_then(|()| if is_terminal { out.flush() } else { Ok(()) })
        })
    }

    /// JSON and CSV come this way, so it is hidden only at the prompt.
    fn raw(&mut self, text: &str) -> Result<()> {
        let is_terminal = self.screen.is_terminal;
        if is_terminal && self.is_interactive && !self.has_room_for(text.lines().count() * self.screen.width)
        {
            return Ok(());
        }
        self.attempt(|out| {
            out.write_all(text.as_bytes()).and_then(|()| if is_terminal { out.flush() } else { Ok(()) })
        })
    }

    fn wipe_after(&mut self, pause: Duration, lines: usize) -> Result<()> {
        let end = Instant::now() + pause;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.cancel.check()?;
            std::thread::sleep(left.min(NAP));
        }
        self.rows_used = self.rows_used.saturating_sub(lines);
        // Up to the start of an earlier row, then clear from there down.
        self.attempt(|out| write!(out, "\x1b[{lines}F\x1b[J"))
    }
}

impl Console for Terminal {
    fn complain(&mut self, lines: &dyn Fn(Screen) -> Vec<Line>) {
        self.flush();
        let mut lines = lines(self.error_screen);
        if self.cancel.is_requested() && self.error_screen.is_terminal {
            // The terminal has echoed ^C where this would begin.
            lines.insert(0, Line::default());
        }
        // Errors are hidden later than results, so that the one which ends a long run is still seen.
        self.rows_used += lines.len();
        if !self.error_screen.is_terminal || self.rows_used <= 2 * limits::SCREEN_LINES.max {
            self.write_errors(&lines);
        }
    }

    fn flush(&mut self) {
        // A failure is remembered, and `is_closed` and `finish` report it.
        let _ = self.attempt(|out| out.flush());
    }

    fn start_screenful(&mut self) {
        (self.screen, self.error_screen, self.rows_used) =
            (measured(self.screen), measured(self.error_screen), 0);
    }

    fn rows_used(&self) -> Option<usize> {
        self.is_interactive.then_some(self.rows_used)
    }

    fn is_closed(&self) -> bool {
        self.failure.is_some()
    }
}
