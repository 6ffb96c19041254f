//! The prompt, for a person at a terminal.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use rustyline::error::ReadlineError;

use super::history;
use super::keyboard::{Keyboard, KeyboardInput, unusable};
use super::output::Terminal;
use super::pager::Pager;
use super::signal::Interrupts;
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::base::text::tidy;
use crate::engine::prompt::Prompt;
use crate::engine::{Engine, Outcome};
use crate::lesson::student_folder::Home;
use crate::render::text::PROMPT;
use crate::render::{Complaint, Output};
use crate::syntax::code::starts_code;

/// The line editor looks into the engine while it reads, in order to complete names.
pub fn run(
    engine: &Rc<RefCell<Engine>>,
    terminal: &mut Terminal,
    interrupts: &Interrupts,
    home: &Home,
) -> Result<()> {
    let keyboard =
        Keyboard::open(Some(engine.clone()), terminal.streams.screen.has_color).map_err(unusable)?;
    for entry in remembering(history::load(home), home, terminal).unwrap_or_default() {
        keyboard.remember(&entry).map_err(unusable)?;
    }
    loop {
        terminal.streams.flush();
        let prompt = engine.borrow().prompt();
        let input = keyboard.read(&prompt_line(&prompt, terminal), prompt.awaits.is_some());
        interrupts.clear();
        match input.map(text_of) {
            Ok(text) => {
                // A paste arrives as one string with line breaks in it.
                let text = tidy(&text);
                let lines = engine.borrow().lines_of(&text);
                for line in lines {
                    if let Some(entry) = history::entry_for(line)
                        && keyboard.remember(&entry).map_err(unusable)?
                    {
                        remembering(history::append(home, &entry), home, terminal);
                    }
                    match enter(line, &mut engine.borrow_mut(), terminal)? {
                        Outcome::Quit => return Ok(()),
                        Outcome::Failed(error) if error.is_interruption() => break,
                        _ => {}
                    }
                }
            }
            Err(ReadlineError::Interrupted) => {
                let mut engine = engine.borrow_mut();
                engine.abandon();
                terminal.unread_reply = Pager::default();
                terminal.streams.start_screenful();
                if engine.session.settings.voice.is_for_people() {
                    terminal.remark("To leave, type `quit` or press Ctrl-D.")?;
                }
            }
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                let warning = "That line was not UTF-8 text, so it was dropped. Set the terminal to UTF-8.";
                terminal.complain(Complaint::warning(warning));
            }
            Err(error) => return Err(unusable(error)),
        }
    }
}

fn text_of(input: KeyboardInput) -> String {
    match input {
        KeyboardInput::Lines(lines) => lines,
        // With a line break, even a heading alone is taken as whole.
        KeyboardInput::Code(code) if starts_code(&code) => format!("\n{code}"),
        KeyboardInput::Code(other) => other,
    }
}

fn enter(line: &str, engine: &mut Engine, terminal: &mut Terminal) -> Result<Outcome> {
    let prompt = engine.prompt();
    let is_enter_alone = line.trim().is_empty() && prompt.awaits.is_none();
    let turns_reply = is_enter_alone && !terminal.unread_reply.is_empty();
    terminal.streams.start_screenful();

    // The text runs on where the prompt that asked for Enter was.
    if (turns_reply || (is_enter_alone && prompt.enter_reads_on)) && terminal.streams.can_redraw() {
        let rows = prompt_line(&prompt, terminal).width() / terminal.streams.screen.width + 1;
        terminal.streams.take_back(rows)?;
    }
    if turns_reply {
        terminal.unread_reply.turn(&mut terminal.streams)?;
        return Ok(Outcome::Done);
    }

    terminal.unread_reply = Pager::default();
    Ok(engine.enter(line, terminal))
}

fn prompt_line(prompt: &Prompt, terminal: &Terminal) -> Line {
    if let Some(awaited) = prompt.awaits {
        return Line::of(Role::Faint, format!("[{awaited}] ...> "));
    }
    let mut modes = prompt.modes.clone();
    if prompt.has_more || !terminal.unread_reply.is_empty() {
        modes.push("Enter for more".into());
    }
    let modes = if modes.is_empty() { String::new() } else { format!("[{}] ", modes.join(", ")) };
    Line::of(Role::Warning, modes).with(Role::Strong, PROMPT)
}

/// History is a convenience, so a failure to keep it is one warning.
fn remembering<T>(result: io::Result<T>, home: &Home, terminal: &mut Terminal) -> Option<T> {
    if let Some(warning) = result.as_ref().err().and_then(|error| home.warning(error)) {
        terminal.complain(Complaint::warning(warning));
    }
    result.ok()
}
