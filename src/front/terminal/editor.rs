//! Connects completion and colouring to rustyline.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::paint::paint;
use crate::base::text::is_control;
use crate::engine::Engine;
use crate::engine::colouring::roles;
use crate::engine::completion::Completion;
use crate::engine::table::TABLE;
use crate::syntax::word::is_quote;

/// A longer line is a paste, which is not worth colouring at every key.
const LONGEST_COLOURED: usize = 2_000;
const MOST_FILES: usize = 200;
/// The quote inside which rustyline escapes nothing. On Windows it knows only the double one.
const PLAIN_QUOTE: char = if cfg!(windows) { '"' } else { '\'' };
/// Nobody presses two keys as close together as this.
const PASTING_PACE: Duration = Duration::from_millis(20);

pub struct Assistant<'a> {
    engine: &'a RefCell<Engine>,
    files: FilenameCompleter,
    /// When the line last changed.
    edited: Cell<Instant>,
}

impl<'a> Assistant<'a> {
    pub fn new(engine: &'a RefCell<Engine>) -> Assistant<'a> {
        Assistant { engine, files: FilenameCompleter::default(), edited: Instant::now().into() }
    }

    /// Some terminals do not mark a paste, whose tabs then arrive as presses of the key. `before` is the line so far.
    fn is_pasted_tab(&self, before: &str, word: &str, offers: &[Pair], is_quick: bool) -> bool {
        if self.engine.borrow().prompt().awaits.is_some() {
            return true;
        }
        // A program that types half a word and then Tab is as quick as a paste, and does want it completed.
        let is_whole_word = offers.is_empty() || offers.iter().any(|offer| offer.display == word);
        let is_text = is_whole_word || before.trim().is_empty() || before.ends_with('\t');
        is_text && is_quick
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

impl Completer for Assistant<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let is_quick = self.edited.get().elapsed() < PASTING_PACE;
        let Completion { start, words, with_files } = self.engine.borrow().complete(&line[..cursor]);
        let mut pairs: Vec<Pair> =
            words.into_iter().map(|word| Pair { replacement: format!("{word} "), display: word }).collect();
        if with_files {
            pairs.extend(self.file_names(&line[start..cursor])?);
        }
        if self.is_pasted_tab(&line[..cursor], &line[start..cursor], &pairs, is_quick) {
            // Python refuses a mixture of tabs and spaces.
            let tab = if self.engine.borrow().is_in_code() { "    " } else { "\t" };
            return Ok((cursor, vec![Pair { display: String::new(), replacement: tab.into() }]));
        }
        Ok((start, pairs))
    }
}

impl Highlighter for Assistant<'_> {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_COLOURED {
            return line.into();
        }
        let (mut painted, mut done) = (String::new(), 0);
        for (span, role) in roles(line, TABLE) {
            if let Some(between) = line.get(done..span.start) {
                painted += between;
                painted += &paint(role, &line[span.clone()]);
                done = span.end;
            }
        }
        (painted + &line[done..]).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= LONGEST_COLOURED
    }
}

impl Hinter for Assistant<'_> {
    type Hint = String;

    /// Called after every change, and before the first.
    fn hint(&self, _: &str, _: usize, _: &Context) -> Option<String> {
        self.edited.set(Instant::now());
        None
    }
}

impl Validator for Assistant<'_> {}

impl Helper for Assistant<'_> {}
