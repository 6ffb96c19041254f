//! The student's code, for a front end that has an editor of its own.

use serde::{Deserialize, Serialize};

use super::Engine;
use super::table::TABLE;
use super::work::Outcome;
use crate::course::own_code;
use crate::course::own_code::versions::Versions;
use crate::formats::programs::Place;
use crate::render::Output;
use crate::session::Session;
use crate::session::open_task::OpenTask;
use crate::syntax::code;
use crate::topics::Verb;

#[derive(Serialize)]
pub struct CodeScene {
    /// Whose code it is, for an [`Edit`] to give back.
    place: Place,
    source: String,
    /// That of the task's function.
    line: Option<usize>,
    /// One to try.
    call: Option<String>,
    can_trace_case: bool,
}

impl CodeScene {
    pub(super) fn of(session: &Session) -> CodeScene {
        let (source, task) = (session.code_to_edit().to_string(), session.task.as_ref());
        let failed = task.and_then(|open| open.failed_case);
        CodeScene {
            line: task.and_then(|open| code::line_defining(&source, open.instance.function_name()?)),
            call: task.and_then(call_to_try),
            can_trace_case: failed.is_some_and(|failed| failed.can_be_traced()),
            place: session.code_place(),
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
        (failed, _) => open.instance.goal.function()?.example_call(failed.map(|failed| failed.index)),
    }
}

/// What has been typed into an editor. It is made by deserialising it.
#[derive(Deserialize)]
pub struct Edit {
    /// As the scene gave it, since another task may be open by now.
    place: Place,
    /// What the editor had before the typing. Changes that were made elsewhere since then are kept.
    base: String,
    text: String,
}

impl Engine {
    /// Saves the code in the scene as it has been edited, whether or not Python could read it.
    pub fn save_code(&mut self, source: &str, output: &mut dyn Output) -> Outcome {
        let (place, base) = (self.session.code_place(), self.session.code_to_edit().to_string());
        self.save_edit(&Edit { place, base, text: source.into() }, output)
    }

    /// The same, for an editor that is typed in while other work goes on.
    pub fn save_edit(&mut self, Edit { place, base, text }: &Edit, output: &mut dyn Output) -> Outcome {
        self.act(output, |turn| own_code::save_typed(turn, place, base, text))
    }

    /// What the command `versions` lists.
    pub fn versions(&self) -> Versions {
        Versions::of(&self.session)
    }

    /// The lines of a paste, each to be entered in turn. Python code stays whole, empty lines and all.
    pub fn lines_of<'a>(&self, paste: &'a str) -> Vec<&'a str> {
        let paste = paste.strip_suffix('\n').unwrap_or(paste);
        match code::split_paste(paste, &|word| TABLE.has(word)) {
            (source, commands) if self.prompt().awaits.is_none() && code::is_pasted_code(source) => {
                std::iter::once(source).chain(commands.lines()).collect()
            }
            _ => paste.split('\n').collect(),
        }
    }
}
