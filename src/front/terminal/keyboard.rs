//! The one line editor, which the prompt and `edit` share. Keys that were typed ahead wait inside it.

use std::cell::RefCell;
use std::env;
use std::io::{self, IsTerminal};
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor, Event, EventHandler};

use super::code_editor::CodeEditor;
use super::editor::{Assistant, SharedCodeEditor};
use super::history;
use super::paint::render;
use super::streams::{ColorChoice, is_dumb, screen_of};
use crate::base::markup::Line;
use crate::base::{Error, Kind};
use crate::engine::Engine;

/// rustyline reads only plain lines from these.
const PLAIN_TERMINALS: [&str; 2] = ["cons25", "emacs"];

thread_local! {
    static IN_USE: RefCell<Option<Rc<Keyboard>>> = const { RefCell::new(None) };
}

pub struct Keyboard {
    editor: RefCell<Editor<Assistant, MemHistory>>,
    code: SharedCodeEditor,
    has_color: bool,
}

pub enum KeyboardInput {
    /// One line, or a paste of many.
    Lines(String),
    /// What was finished in the code editor.
    Code(String),
}

pub fn can_edit_code() -> bool {
    let is_plain = env::var("TERM").is_ok_and(|name| PLAIN_TERMINALS.contains(&&*name.to_lowercase()));
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb() && !is_plain
}

pub fn unusable(error: ReadlineError) -> Error {
    Kind::Io.error(format!("The terminal cannot be read: {error}."))
}

impl Keyboard {
    /// The engine is for completing names.
    pub fn open(engine: Option<Rc<RefCell<Engine>>>, has_color: bool) -> rustyline::Result<Rc<Keyboard>> {
        let config = Config::builder()
            .max_history_size(history::REMEMBERED_LINES)?
            .completion_type(CompletionType::List)
            .color_mode(if has_color { ColorMode::Forced } else { ColorMode::Disabled })
            .build();
        let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
        let code = SharedCodeEditor::default();
        editor.set_helper(Some(Assistant::new(engine, code.clone())));
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(code.clone())));
        let keyboard = Rc::new(Keyboard { editor: editor.into(), code, has_color });
        IN_USE.set(Some(keyboard.clone()));
        Ok(keyboard)
    }

    /// The prompt's, if there is a prompt.
    pub fn in_use() -> rustyline::Result<Rc<Keyboard>> {
        let has_color = screen_of(&io::stdout(), ColorChoice::Auto).has_color;
        IN_USE.with_borrow(Clone::clone).map_or_else(|| Keyboard::open(None, has_color), Ok)
    }

    /// Whether the entry is new.
    pub fn remember(&self, entry: &str) -> rustyline::Result<bool> {
        self.editor.borrow_mut().add_history_entry(entry)
    }

    /// Reads what may be a command, unless it is more of something that `is_continued`.
    pub fn read(&self, prompt: &Line, is_continued: bool) -> rustyline::Result<KeyboardInput> {
        let may_be_code = !is_continued && can_edit_code();
        let code = if may_be_code { CodeEditor::for_commands() } else { CodeEditor::default() };
        self.read_with(prompt, code, ("", ""))
    }

    pub fn edit(&self, heading: &Line, code: &str, cursor: usize) -> rustyline::Result<String> {
        let (editor, (before, after)) = CodeEditor::for_file(code, cursor);
        match self.read_with(heading, editor, (&before, &after))? {
            KeyboardInput::Code(code) => Ok(code),
            KeyboardInput::Lines(_) => Err(ReadlineError::Interrupted),
        }
    }

    fn read_with(
        &self,
        prompt: &Line,
        code: CodeEditor,
        shown: (&str, &str),
    ) -> rustyline::Result<KeyboardInput> {
        *self.code.lock() = code;
        let prompt = (prompt.to_string(), render(prompt, self.has_color));
        let lines = self.editor.borrow_mut().readline_with_initial(&prompt, shown)?;
        Ok(self.code.lock().finished.take().map_or(KeyboardInput::Lines(lines), KeyboardInput::Code))
    }
}
