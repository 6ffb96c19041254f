//! The prompt, for a person at a terminal.

use std::io;

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use super::editor::Assistant;
use super::paint::render;
use crate::app::{Flow, Session, Stop};
use crate::base::markup::Role;
use crate::base::text::{is_control, tidy};
use crate::base::{Error, Kind};
use crate::files::{Home, history};

const LONGEST_REMEMBERED: usize = 2_000;

pub fn run(session: &mut Session, home: &Home) -> Flow {
    let has_color = session.console.screen().has_color;
    let mut editor = editor(has_color).map_err(unusable)?;
    for line in remembering(session, home, history::load(home)).unwrap_or_default() {
        editor.add_history_entry(line).map_err(unusable)?;
    }
    loop {
        editor.helper_mut().into_iter().for_each(|assistant| assistant.vocabulary = session.vocabulary());
        session.console.flush();
        let prompt = session.prompt();
        let input = editor.readline(&(prompt.to_string(), render(&prompt, has_color)));
        session.shell.context.cancel.clear();
        match input {
            Ok(text) => {
                // A paste arrives as one string with line breaks in it.
                let text = tidy(&text);
                for line in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
                    if is_worth_remembering(line) && editor.add_history_entry(line).map_err(unusable)? {
                        remembering(session, home, history::append(home, line));
                    }
                    match session.enter(line, None) {
                        Err(Stop::Quit) => return Ok(()),
                        Err(stop) if stop.is_interruption() => break,
                        _ => {}
                    }
                }
            }
            Err(ReadlineError::Interrupted) => {
                session.abandon_line();
                session.console.start_screenful();
                session.show(|page| page.tell(Role::Faint, "To leave, type `quit` or press Ctrl-D."))?;
            }
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                session
                    .console
                    .warn("That line was not UTF-8 text, so it was dropped. Set the terminal to UTF-8.");
            }
            Err(error) => return Err(unusable(error).into()),
        }
    }
}

fn editor(has_color: bool) -> rustyline::Result<Editor<Assistant, MemHistory>> {
    let config = Config::builder()
        .max_history_size(history::REMEMBERED_LINES)?
        .completion_type(CompletionType::List)
        .color_mode(if has_color { ColorMode::Forced } else { ColorMode::Disabled })
        .build();
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
    editor.set_helper(Some(Assistant::default()));
    Ok(editor)
}

fn is_worth_remembering(line: &str) -> bool {
    !line.trim().is_empty() && line.len() <= LONGEST_REMEMBERED && !line.contains(is_control)
}

/// History is a convenience, so a failure to keep it is one warning.
fn remembering<T>(session: &mut Session, home: &Home, result: io::Result<T>) -> Option<T> {
    result
        .inspect_err(|error| home.warning(error).iter().for_each(|warning| session.console.warn(warning)))
        .ok()
}

fn unusable(error: ReadlineError) -> Error {
    Kind::Io.error(format!("The terminal cannot be read: {error}."))
}
