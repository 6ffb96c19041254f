//! Writing Python over many lines at the prompt, for `def` and `edit`.
//!
//! `draft` and `indentation` are the rules, and `window` picks what is in view. This file connects them to rustyline,
//! which reads the keys and draws.

mod draft;
mod indentation;
mod window;

use rustyline::{Cmd, KeyCode, KeyEvent, Modifiers};

use self::draft::{CodeDraft, CodeKey};
use self::window::{CodeWindow, ends_at_edge};
use super::streams::measured;
use crate::engine::table::TABLE;
use crate::render::text::Screen;
use crate::syntax::code::{opens_block, starts_code};

/// What is known during one reading from the keyboard.
#[derive(Default)]
pub struct CodeEditor {
    open: Option<OpenCode>,
    may_open: bool,
    /// A paste may look like code from history, but Enter runs it as it is.
    has_paste: bool,
    is_searching_history: bool,
    /// What is to be in view, before the cursor and after it. A key's handler cannot change the text freely, but a
    /// completion can. So it leaves this here, and asks for one.
    pub redrawn: Option<(String, String)>,
    /// All the code, once it is finished. rustyline has only what was in view.
    pub finished: Option<String>,
}

struct OpenCode {
    draft: CodeDraft,
    window: CodeWindow,
    origin: CodeOrigin,
}

#[derive(PartialEq)]
enum CodeOrigin {
    Typed,
    /// With the code as it was there.
    History(String),
    File,
}

impl CodeEditor {
    /// It opens when a function is begun, or is brought back from history.
    pub fn for_commands() -> CodeEditor {
        CodeEditor { may_open: true, ..CodeEditor::default() }
    }

    /// With what is in view at first.
    pub fn for_file(code: &str, cursor: usize) -> (CodeEditor, (String, String)) {
        let mut open = OpenCode::new(code, cursor, CodeOrigin::File);
        let shown = open.window.show(&open.draft, screen());
        (CodeEditor { open: Some(open), ..CodeEditor::default() }, shown)
    }

    pub fn is_code(&self, shown: &str) -> bool {
        self.open.is_some() || self.recalled(shown).is_some()
    }

    /// In history, code begins with the line break that it is shown with.
    fn recalled<'a>(&self, shown: &'a str) -> Option<&'a str> {
        shown.strip_prefix('\n').filter(|_| self.may_open && !self.has_paste)
    }

    /// What goes under the code.
    pub fn footer(&self, shown: &str, cursor: usize) -> Option<String> {
        if !self.is_code(shown) {
            return None;
        }
        let (before, after) = shown.split_at(cursor);
        let (code, cursor) = match &self.open {
            Some(open) => open.window.whole(before, after),
            None => CodeWindow::default().whole(before, after),
        };
        let (line, lines) = (code[..cursor].split('\n').count(), code.split('\n').count());
        let start = if ends_at_edge(shown, screen()) { "" } else { "\n" };
        Some(format!(
            "{start}[line {line} of {lines}]  Ctrl-D or an empty last line finishes. Ctrl-C cancels."
        ))
    }

    /// `None` leaves the key to rustyline.
    pub fn press(&mut self, key: KeyEvent, shown: &str, cursor: usize) -> Option<Cmd> {
        self.redrawn = None;
        if self.is_searching_history {
            let is_typing = matches!(code_key(key), Some(CodeKey::Character(_) | CodeKey::Backspace));
            self.is_searching_history = is_typing || key == KeyEvent::ctrl('R') || key == KeyEvent::ctrl('S');
            // Enter in the middle of what was found would cut a line in two.
            return (self.is_code(shown) && code_key(key) == Some(CodeKey::Enter)).then_some(Cmd::Repaint);
        }
        match &mut self.open {
            Some(open) => {
                let (code, cursor) = open.window.whole(&shown[..cursor], &shown[cursor..]);
                open.draft.catch_up(code, cursor);
            }
            None => self.open = self.opened_by(key, shown, cursor),
        }
        let Some(open) = &mut self.open else {
            self.is_searching_history = key == KeyEvent::ctrl('R');
            self.has_paste |= key.0 == KeyCode::BracketedPasteStart || key == KeyEvent::ctrl('V');
            return None;
        };

        if let Some(code) = open.finished_by(key) {
            self.finished = Some(code);
            return Some(Cmd::AcceptLine);
        }
        if let Some(step) = open.step_in_history(key) {
            self.open = None;
            return Some(step);
        }
        match code_key(key) {
            Some(key) => open.draft.press(key),
            None => return would_lose_code(key).then_some(Cmd::Noop),
        }
        self.redrawn = Some(open.window.show(&open.draft, screen()));
        Some(Cmd::Complete)
    }

    fn opened_by(&self, key: KeyEvent, shown: &str, cursor: usize) -> Option<OpenCode> {
        if let Some(code) = self.recalled(shown) {
            return Some(OpenCode::new(code, cursor.saturating_sub(1), CodeOrigin::History(code.into())));
        }
        let line = shown.trim_start();
        let is_heading = code_key(key) == Some(CodeKey::Enter) && starts_code(line) && opens_block(line);
        (is_heading && self.may_open && !shown.contains('\n'))
            .then(|| OpenCode::new(line, line.len(), CodeOrigin::Typed))
    }
}

impl OpenCode {
    fn new(code: &str, cursor: usize, origin: CodeOrigin) -> OpenCode {
        OpenCode { draft: CodeDraft::new(code, cursor), window: CodeWindow::default(), origin }
    }

    fn finished_by(&self, key: KeyEvent) -> Option<String> {
        let is_enter = code_key(key) == Some(CodeKey::Enter);
        if key == KeyEvent::ctrl('D') || (is_enter && self.draft.is_on_empty_last_line()) {
            Some(self.draft.text.trim_end().into())
        } else if is_enter && self.origin != CodeOrigin::File {
            self.draft.ended_by_command(&|word| TABLE.has(word))
        } else {
            None
        }
    }

    /// The arrows go on through history only while that would lose no typing.
    fn step_in_history(&self, key: KeyEvent) -> Option<Cmd> {
        if !matches!(&self.origin, CodeOrigin::History(code) if *code == self.draft.text) {
            return None;
        }
        match code_key(key)? {
            CodeKey::Up if self.draft.is_on_first_line() => Some(Cmd::PreviousHistory),
            CodeKey::Down if self.draft.is_on_last_line() => Some(Cmd::NextHistory),
            _ => None,
        }
    }
}

fn code_key(key: KeyEvent) -> Option<CodeKey> {
    Some(match key {
        KeyEvent(KeyCode::Char(character), Modifiers::NONE) => CodeKey::Character(character),
        KeyEvent(KeyCode::Char(letter), Modifiers::CTRL) => match letter {
            'A' => CodeKey::Home,
            'E' => CodeKey::End,
            'H' => CodeKey::Backspace,
            'I' => CodeKey::Tab,
            'J' | 'M' => CodeKey::Enter,
            'N' => CodeKey::Down,
            'P' => CodeKey::Up,
            _ => return None,
        },
        KeyEvent(KeyCode::Enter, _) => CodeKey::Enter,
        KeyEvent(KeyCode::Tab, Modifiers::NONE) => CodeKey::Tab,
        KeyEvent(KeyCode::Tab | KeyCode::BackTab, _) => CodeKey::ShiftTab,
        KeyEvent(KeyCode::Backspace, Modifiers::NONE) => CodeKey::Backspace,
        KeyEvent(KeyCode::Delete, _) => CodeKey::Delete,
        KeyEvent(KeyCode::Left, Modifiers::NONE) => CodeKey::Left,
        KeyEvent(KeyCode::Right, Modifiers::NONE) => CodeKey::Right,
        KeyEvent(KeyCode::Up, _) => CodeKey::Up,
        KeyEvent(KeyCode::Down, _) => CodeKey::Down,
        KeyEvent(KeyCode::Home, _) => CodeKey::Home,
        KeyEvent(KeyCode::End, _) => CodeKey::End,
        _ => return None,
    })
}

/// rustyline's keys for history and for undoing, which would put other text in place of what is in view.
fn would_lose_code(key: KeyEvent) -> bool {
    matches!(
        key,
        KeyEvent(KeyCode::Char('R' | 'S' | 'X' | '_'), Modifiers::CTRL)
            | KeyEvent(KeyCode::Char('<' | '>'), Modifiers::ALT)
    )
}

fn screen() -> Screen {
    measured(Screen { is_terminal: true, ..Screen::PLAIN })
}
