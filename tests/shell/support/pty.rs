//! `hanoi` in a pseudo-terminal, with the screen that a person would see.

use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{HANOI, Lab};

/// Only a hang takes this long, so nothing here depends on the machine's speed.
const PATIENCE: Duration = Duration::from_secs(120);

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const END: &str = "\x1b[F";
pub const BACKSPACE: &str = "\x7f";
pub const LEFT: &str = "\x1b[D";

pub struct Pty {
    master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// All that was written, escape codes included.
    pub raw: Vec<u8>,
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// Rows and columns. A window that reports no size is 80 by 24 all the same.
fn shown_size((cols, rows): (u16, u16)) -> (NonZero<u16>, NonZero<u16>) {
    let or = |given, usual| NonZero::new(given).or(NonZero::new(usual)).unwrap();
    (or(rows, 24), or(cols, 80))
}

impl Lab {
    /// An 80 by 24 terminal, at the first prompt.
    pub fn terminal(&self, arguments: &[&str]) -> Pty {
        self.terminal_with(arguments, (80, 24), &[])
    }

    pub fn terminal_with(&self, arguments: &[&str], window: (u16, u16), variables: &[(&str, &str)]) -> Pty {
        let mut pty = self.open_terminal(HANOI, arguments, window, variables);
        pty.wait_for_prompt();
        pty
    }

    pub fn open_terminal(
        &self,
        program: &str,
        arguments: &[&str],
        window: (u16, u16),
        variables: &[(&str, &str)],
    ) -> Pty {
        let pair = native_pty_system().openpty(size(window)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(self.path(""));
        for (name, value) in self.variables() {
            command.env(name, value);
        }
        command.env("TERM", "xterm");
        for name in ["NO_COLOR", "VISUAL", "EDITOR"] {
            command.env_remove(name);
        }
        for (name, value) in variables {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let (rows, cols) = shown_size(window);
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(rows, cols, 0);
        Pty { master: pair.master, child, keyboard, output, parser, raw: Vec::new() }
    }
}

impl Pty {
    pub fn screen(&self) -> String {
        let screen = self.parser.screen();
        let rows: Vec<String> =
            screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().into()).collect();
        rows.join("\n").trim_end().to_string()
    }

    /// The row of the cursor, up to the cursor.
    pub fn line(&self) -> String {
        let screen = self.parser.screen();
        let (row, column) = screen.cursor_position();
        format!("{:1$}", screen.contents_between(row, 0, row, column), column.into())
    }

    pub fn press(&mut self, keys: &str) -> &mut Pty {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line, and waits for the next prompt.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Pty {
        self.press_for_prompt(&format!("{line}\r"))
    }

    /// Presses keys that end a line or a command, and waits for the next prompt.
    #[track_caller]
    pub fn press_for_prompt(&mut self, keys: &str) -> &mut Pty {
        let before = self.raw.len();
        self.press(keys).wait_until(|pty| pty.raw[before..].contains(&b'\n') && pty.is_at_prompt())
    }

    fn is_at_prompt(&self) -> bool {
        let line = self.line();
        (line.ends_with("hanoi> ") || line.ends_with("...> ")) && self.is_editing()
    }

    /// The line editor turns bracketed paste on while it reads, unless the terminal is too dumb for it.
    fn is_editing(&self) -> bool {
        self.parser.screen().bracketed_paste() || !self.raw.contains(&0x1b)
    }

    #[track_caller]
    pub fn wait_for_prompt(&mut self) -> &mut Pty {
        self.wait_until(Pty::is_at_prompt)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Pty {
        self.wait_until(|pty| pty.screen().contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&Pty) -> bool) -> &mut Pty {
        let deadline = Instant::now() + PATIENCE;
        while !is_ready(self) {
            let Ok(bytes) = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            else {
                panic!("the screen stayed as:\n{}", self.screen());
            };
            self.parser.process(&bytes);
            self.raw.extend(bytes);
        }
        self
    }

    pub fn resize(&mut self, window: (u16, u16)) {
        self.master.resize(size(window)).unwrap();
        let (rows, cols) = shown_size(window);
        self.parser.screen_mut().set_size(rows, cols);
    }

    pub fn exit_status(&mut self) -> u32 {
        self.child.wait().unwrap().exit_code()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        let id = self.child.process_id().unwrap().to_string();
        let kill = std::process::Command::new("sh").args(["-c", "kill -9 $0", &id]).status();
        assert!(kill.unwrap().success());
        self.exit_status();
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
