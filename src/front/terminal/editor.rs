//! Connects completion, colouring and the code editor to rustyline.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::line_buffer::LineBuffer;
use rustyline::validate::Validator;
use rustyline::{
    Changeset, Cmd, ConditionalEventHandler, Context, Event, EventContext, Helper, KeyEvent, RepeatCount,
};

use super::code_editor::CodeEditor;
use super::paint::paint;
use crate::base::markup::Role;
use crate::base::text::is_control;
use crate::engine::Engine;
use crate::engine::colouring::{python_roles, roles};
use crate::engine::completion::Completion;
use crate::engine::table::TABLE;
use crate::syntax::code::{is_pasted_code, starts_code};
use crate::syntax::word::is_quote;

/// A longer line is a paste, which is not worth colouring at every key.
const LONGEST_COLOURED: usize = 2_000;
const MOST_FILES: usize = 200;
/// The quote inside which rustyline escapes nothing. On Windows it knows only the double one.
const PLAIN_QUOTE: char = if cfg!(windows) { '"' } else { '\'' };
/// Nobody presses two keys as close together as this.
const PASTING_PACE: Duration = Duration::from_millis(20);

/// rustyline wants a handler of keys that could be sent to another thread.
#[derive(Clone, Default)]
pub struct SharedCodeEditor(Arc<Mutex<CodeEditor>>);

impl SharedCodeEditor {
    pub fn lock(&self) -> MutexGuard<'_, CodeEditor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for SharedCodeEditor {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        self.lock().press(KeyEvent::normalize(*event.get(0)?), context.line(), context.pos())
    }
}

pub struct Assistant {
    engine: Option<Rc<RefCell<Engine>>>,
    code: SharedCodeEditor,
    files: FilenameCompleter,
    /// When the line last changed.
    edited: Cell<Instant>,
}

impl Assistant {
    pub fn new(engine: Option<Rc<RefCell<Engine>>>, code: SharedCodeEditor) -> Assistant {
        Assistant { engine, code, files: FilenameCompleter::default(), edited: Instant::now().into() }
    }

    /// A backslash is an ordinary character here, so names are asked for in quotes.
    fn file_names(&self, typed: &str) -> rustyline::Result<Vec<Pair>> {
        let path = typed.trim_start_matches(is_quote);
        let quoted = format!("{PLAIN_QUOTE}{path}");
        let (_, found) = self.files.complete_path(&quoted, quoted.len())?;
        let opening = &typed[..typed.len() - path.len()];
        let closed = |Pair { display, replacement }| {
            let closing = if replacement.ends_with(std::path::MAIN_SEPARATOR) { "" } else { opening };
            Pair { display, replacement: format!("{opening}{replacement}{closing}") }
        };
        Ok(found
            .into_iter()
            .filter(|pair| !pair.replacement.contains(is_control))
            .take(MOST_FILES)
            .map(closed)
            .collect())
    }
}

/// Some terminals do not mark a paste, whose tabs then arrive as presses of the key. `before` is the line so far.
fn is_pasted_tab(before: &str, word: &str, offers: &[Pair], is_quick: bool) -> bool {
    // A program that types half a word and then Tab is as quick as a paste, and does want it completed.
    let is_whole_word = offers.is_empty() || offers.iter().any(|offer| offer.display == word);
    let is_text = is_whole_word || before.trim().is_empty() || before.ends_with('\t');
    is_text && is_quick
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        if self.code.lock().redrawn.is_some() {
            // A lone offer goes straight to `update`.
            return Ok((cursor, vec![Pair { display: String::new(), replacement: String::new() }]));
        }
        let Some(engine) = self.engine.as_deref().map(RefCell::borrow) else {
            return Ok((cursor, Vec::new()));
        };
        let is_quick = self.edited.get().elapsed() < PASTING_PACE;
        let Completion { start, words, with_files } = engine.complete(&line[..cursor]);
        let mut pairs: Vec<Pair> =
            words.into_iter().map(|word| Pair { replacement: format!("{word} "), display: word }).collect();
        if with_files {
            pairs.extend(self.file_names(&line[start..cursor])?);
        }
        if engine.prompt().awaits.is_some()
            || is_pasted_tab(&line[..cursor], &line[start..cursor], &pairs, is_quick)
        {
            // Python refuses a mixture of tabs and spaces.
            let tab = if engine.is_in_code() { "    " } else { "\t" };
            return Ok((cursor, vec![Pair { display: String::new(), replacement: tab.into() }]));
        }
        Ok((start, pairs))
    }

    fn update(&self, line: &mut LineBuffer, start: usize, chosen: &str, changes: &mut Changeset) {
        match self.code.lock().redrawn.take() {
            Some((before, after)) => {
                line.replace(0..line.len(), &format!("{before}{after}"), changes);
                line.set_pos(before.len());
            }
            None => line.replace(start..line.pos(), chosen, changes),
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let roles = match line.len() {
            _ if self.code.lock().is_code(line) => python_roles(line),
            ..=LONGEST_COLOURED if is_pasted_code(line) || starts_code(line) => python_roles(line),
            ..=LONGEST_COLOURED => roles(line, TABLE),
            _ => return line.into(),
        };
        let (mut painted, mut done) = (String::new(), 0);
        for (span, role) in roles {
            if let Some(between) = line.get(done..span.start) {
                painted += between;
                painted += &paint(role, &line[span.clone()]);
                done = span.end;
            }
        }
        (painted + &line[done..]).into()
    }

    fn highlight_hint<'h>(&self, footer: &'h str) -> Cow<'h, str> {
        paint(Role::Faint, footer).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= LONGEST_COLOURED
    }
}

/// A hint that no key can make part of the text.
pub struct CodeFooter(String);

impl Hint for CodeFooter {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = CodeFooter;

    /// Called after every change, and before the first.
    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<CodeFooter> {
        self.edited.set(Instant::now());
        self.code.lock().footer(line, cursor).map(CodeFooter)
    }
}

impl Validator for Assistant {}

impl Helper for Assistant {}
