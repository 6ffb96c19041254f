//! Standard output and standard error: their sizes, their colours, and the rows used on them.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::LazyLock;

use terminal_size::{Height, Width};

use super::paint::render;
use crate::base::markup::Line;
use crate::base::text::commas;
use crate::base::{Error, Kind, Result, limits};
use crate::render::Complaint;
use crate::render::text::{Screen, complaint_lines};

const BUFFER_BYTES: usize = 64 * 1024;
/// Narrower than this, text is laid out as if it were not, and the terminal folds it.
const NARROWEST: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

pub struct Streams {
    out: BufWriter<Stdout>,
    pub screen: Screen,
    error_screen: Screen,
    /// Since the screenful began.
    pub rows_used: usize,
    failure: Option<io::Error>,
}

/// Whether escape codes would show as text. On Windows they are switched on for the whole console, and so for
/// standard error too, wherever standard output goes.
pub fn is_dumb() -> bool {
    static TAKES_CODES: LazyLock<bool> = LazyLock::new(|| enable_ansi_support::enable_ansi_support().is_ok());
    !*TAKES_CODES || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub fn screen_of(stream: &impl IsTerminal, choice: ColorChoice) -> Screen {
    let is_terminal = stream.is_terminal();
    let wants_no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let takes_codes = is_terminal && !is_dumb();
    let has_color =
        choice == ColorChoice::Always || (choice == ColorChoice::Auto && takes_codes && !wants_no_color);
    measured(Screen { is_terminal, has_color, ..Screen::PLAIN })
}

pub fn measured(screen: Screen) -> Screen {
    match screen.is_terminal.then(terminal_size::terminal_size).flatten() {
        Some((Width(width), Height(height))) => {
            Screen { width: usize::from(width).max(NARROWEST), height: height.into(), ..screen }
        }
        None => screen,
    }
}

impl Streams {
    pub fn new(choice: ColorChoice) -> Streams {
        // colored would judge by stdout alone. Each stream is judged here, and it paints whenever asked.
        colored::control::set_override(true);
        Streams {
            out: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            screen: screen_of(&io::stdout(), choice),
            error_screen: screen_of(&io::stderr(), choice),
            rows_used: 0,
            failure: None,
        }
    }

    /// Whether rows can be taken back.
    pub fn can_redraw(&self) -> bool {
        self.screen.is_terminal && !is_dumb()
    }

    /// Rows are counted from here, on a screen that is measured afresh.
    pub fn start_screenful(&mut self) {
        self.screen = measured(self.screen);
        self.error_screen = measured(self.error_screen);
        self.rows_used = 0;
    }

    pub fn rows_of(&self, line: &Line) -> usize {
        line.width().max(1).div_ceil(self.screen.width)
    }

    pub fn is_full(&self) -> bool {
        self.screen.is_terminal && self.rows_used > limits::SCREEN_LINES.max
    }

    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn lines(&mut self, lines: &[Line]) -> Result<()> {
        for line in lines {
            if self.has_room_for(self.rows_of(line)) {
                self.write(&(render(line, self.screen.has_color) + "\n"))?;
            }
        }
        Ok(())
    }

    /// Counts rows on a terminal, and says once when it begins to hide them.
    pub fn has_room_for(&mut self, rows: usize) -> bool {
        if !self.screen.is_terminal || self.is_full() {
            return !self.is_full();
        }
        self.rows_used += rows;
        if self.is_full() {
            self.flush();
            let most = commas(limits::SCREEN_LINES.max);
            let note = format!("Output past {most} lines is hidden. To get it all, send it to a file.");
            self.write_errors(&complaint_lines(&Complaint::warning(note), self.error_screen));
        }
        !self.is_full()
    }

    /// Writes text whose rows have been counted, or need not be.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let is_terminal = self.screen.is_terminal;
        self.attempt(|out| {
            out.write_all(text.as_bytes())?;
            if is_terminal { out.flush() } else { Ok(()) }
        })
    }

    pub fn take_back(&mut self, rows: usize) -> Result<()> {
        self.rows_used = self.rows_used.saturating_sub(rows);
        // Up to the start of an earlier row, then clear from there down.
        self.attempt(|out| write!(out, "\x1b[{rows}F\x1b[J"))
    }

    pub fn complain(&mut self, complaint: &Complaint, follows_ctrl_c: bool) {
        self.flush();
        let mut lines = complaint_lines(complaint, self.error_screen);
        if follows_ctrl_c && self.error_screen.is_terminal {
            // The terminal has echoed ^C where this would begin.
            lines.insert(0, Line::default());
        }
        // Errors are hidden later than results, so that the one which ends a long run is still seen.
        self.rows_used += lines.len();
        if !self.error_screen.is_terminal || self.rows_used <= 2 * limits::SCREEN_LINES.max {
            self.write_errors(&lines);
        }
    }

    pub fn flush(&mut self) {
        // A failure is remembered, and `is_closed` and `finish` report it.
        let _ = self.attempt(|out| out.flush());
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
