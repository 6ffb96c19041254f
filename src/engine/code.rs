//! The student's code, for a front end that has an editor of its own.

use serde::Serialize;

use super::door::Engine;
use super::work::Outcome;
use crate::app::lessons::open_task::OpenTask;
use crate::app::table::TABLE;
use crate::app::{Session, Turn, own_code};
use crate::shell::Verb;
use crate::syntax::code;
use crate::view::Output;

#[derive(Serialize)]
pub struct CodeScene {
    /// With the open task's starter, if that is still needed.
    source: String,
    /// That of the task's function.
    line: Option<usize>,
    /// One to try.
    call: Option<String>,
    can_trace_case: bool,
}

impl CodeScene {
    pub(super) fn of(session: &Session) -> CodeScene {
        let (source, task) = (session.code_with_starter(), session.task.as_ref());
        let failed = task.and_then(|open| open.failed_case);
        CodeScene {
            line: task.and_then(|open| code::line_defining(&source, open.instance.goal.function_name()?)),
            call: task.and_then(call_to_try),
            can_trace_case: failed.is_some_and(|failed| failed.can_be_traced()),
            source,
        }
    }
}

/// The one that failed, or else one that the question offers.
fn call_to_try(open: &OpenTask) -> Option<String> {
    let command = format!("{} ", TABLE.entry(Verb::Call).name);
    let offered = open.instance.question().split('`').find_map(|quoted| quoted.strip_prefix(&command));
    match (open.failed_case, offered) {
        (None, Some(call)) => Some(call.into()),
        (failed, _) => open.key.example_call(failed.map(|failed| failed.index)),
    }
}

impl Engine {
    /// Saves what has been typed into the editor, whether or not Python could read it.
    pub fn save_code(&mut self, source: &str, output: &mut dyn Output) -> Outcome {
        let mut turn = Turn { session: &mut self.session, output, table: TABLE };
        match own_code::save_typed(&mut turn, source) {
            Ok(()) => Outcome::Done,
            Err(error) => self.report(error, output),
        }
    }

    /// The lines of a paste, each to be entered in turn. Python code stays whole, empty lines and all.
    pub fn lines_of<'a>(&self, paste: &'a str) -> Vec<&'a str> {
        let paste = paste.strip_suffix('\n').unwrap_or(paste);
        match code::split_paste(paste) {
            (source, commands) if self.prompt().awaits.is_none() && code::is_pasted_code(source) => {
                std::iter::once(source).chain(commands.lines()).collect()
            }
            _ => paste.split('\n').collect(),
        }
    }
}
