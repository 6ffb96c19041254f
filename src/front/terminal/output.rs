//! The terminal as an engine's output: it wraps blocks, pages long text, and plays animations.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::pager::Pager;
use super::streams::{ColorChoice, Streams};
use crate::base::markup::{Line, Role};
use crate::base::{Cancel, Result};
use crate::render::block::Animation;
use crate::render::output::{Passage, PassageKind, Reading};
use crate::render::{Audience, Block, Complaint, Output, Shown, Style, text};

/// How soon a pause notices Ctrl-C.
const NAP: Duration = Duration::from_millis(20);

pub struct Terminal {
    pub streams: Streams,
    cancel: Cancel,
    /// A person is typing and watching.
    is_interactive: bool,
    pub unread_reply: Pager,
    unread_lesson: Pager,
    /// How many moves an animation had shown when Ctrl-C stopped it.
    stopped_after: Option<usize>,
}

impl Terminal {
    pub fn new(choice: ColorChoice, cancel: Cancel) -> Terminal {
        Terminal {
            streams: Streams::new(choice),
            cancel,
            is_interactive: false,
            unread_reply: Pager::default(),
            unread_lesson: Pager::default(),
            stopped_after: None,
        }
    }

    /// Says that commands will be read from stdin. Returns whether a person is typing and watching.
    pub fn expect_input(&mut self) -> bool {
        self.is_interactive = self.streams.screen.is_terminal && io::stdin().is_terminal();
        self.is_interactive
    }

    /// Says something of the terminal's own.
    pub fn remark(&mut self, text: &str) -> Result<()> {
        self.show(Shown { block: Block::Paragraph(Line::prose(Role::Faint, text)), style: Style::default() })
    }

    /// Shows each frame in place of the last, or gives `None` if this screen cannot. No frame is left half drawn.
    fn animate(&mut self, animation: &Animation, style: Style) -> Option<Result<()>> {
        let frames =
            text::frames(animation, style, self.streams.screen).filter(|_| self.streams.can_redraw())?;
        let mut rows = 0;
        let play = |(moves, lines): (usize, Vec<_>)| {
            if moves > 0 {
                self.pause(animation.pause).inspect_err(|_| self.stopped_after = Some(moves - 1))?;
                self.streams.take_back(rows)?;
            }
            rows = lines.iter().map(|line| self.streams.rows_of(line)).sum();
            self.streams.lines(&lines)
        };
        Some(frames.enumerate().try_for_each(play))
    }

    fn pause(&self, length: Duration) -> Result<()> {
        let end = Instant::now() + length;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.cancel.check()?;
            std::thread::sleep(left.min(NAP));
        }
        Ok(())
    }
}

impl Output for Terminal {
    fn audience(&self) -> Audience {
        match (self.is_interactive, self.streams.screen.is_terminal) {
            (true, _) => Audience::Typist,
            (false, true) => Audience::Watcher,
            (false, false) => Audience::File,
        }
    }

    fn show(&mut self, shown: Shown) -> Result<()> {
        match &shown.block {
            Block::Rows(text) => return self.write(text),
            Block::Animation(animation) if !self.streams.is_full() => {
                if let Some(played) = self.animate(animation, shown.style) {
                    return played;
                }
            }
            _ => {}
        }
        self.streams.lines(&text::lines(&shown, self.streams.screen))
    }

    /// JSON and CSV come this way, so it is hidden only at the prompt.
    fn write(&mut self, data: &str) -> Result<()> {
        if self.is_interactive && !self.streams.has_room_for(data.lines().count()) {
            return Ok(());
        }
        self.streams.write(data)
    }

    fn complain(&mut self, complaint: Complaint) {
        self.streams.complain(&complaint, self.cancel.is_requested());
    }

    fn begin_reply(&mut self) {
        self.streams.start_screenful();
    }

    fn offer(&mut self, passage: Passage) -> Result<Reading> {
        let pager = Pager::of(&passage.parts, self.streams.screen);
        if passage.kind == PassageKind::Reply {
            self.unread_reply = pager;
            return self.unread_reply.turn(&mut self.streams);
        }
        self.unread_lesson = pager;
        self.read_on()
    }

    fn read_on(&mut self) -> Result<Reading> {
        match self.is_interactive {
            true => self.unread_lesson.turn(&mut self.streams),
            false => self.unread_lesson.turn_all(&mut self.streams),
        }
    }

    fn take_moves_shown(&mut self) -> Option<usize> {
        self.stopped_after.take()
    }

    fn is_full(&self) -> bool {
        self.streams.is_full()
    }

    fn is_closed(&self) -> bool {
        self.streams.is_closed()
    }
}
