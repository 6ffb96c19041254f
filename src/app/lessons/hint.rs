//! `hint`: for the open task, or else for the open quiz or the game.

use std::rc::Rc;

use super::log::log;
use crate::app::command::{Reply, Turn};
use crate::base::Result;
use crate::base::markup::Role;
use crate::shell::game;
use crate::shell::summary::Notice;
use crate::shell::{Report, Summary, Value};
use crate::syntax::Args;
use crate::view::{Page, View};

struct Hint {
    heading: String,
    text: String,
    task: String,
}

impl Report for Hint {
    fn summary(&self) -> Summary {
        Summary::of("hint", self.text.as_str()).with("task", self.task.as_str())
    }
}

impl View for Hint {
    fn show(&self, page: &mut Page) {
        page.lead(Role::Hypothesis, &self.heading, &self.text);
    }
}

/// A task's written hints come one at a time. After them comes one that looks at the present board or question.
pub fn hint(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    args.end()?;
    let session = &mut *turn.session;
    if session.has_own_quiz() {
        return Ok(Rc::new(session.shell.quiz_hint()?));
    }
    let Some(open) = &mut session.task else {
        if session.is_reading() {
            return Err(session.no_task());
        }
        return Ok(Rc::new(game::hint(&mut session.shell, args)?));
    };

    let (task, given) = (open.task.clone(), open.hints_given);
    let (heading, text) = if let Some(written) = task.hints.get(given) {
        (format!("Hint {} of {}:", given + 1, task.hints.len()), written.clone())
    } else if let Some(live) = open.key.live_hint(&session.shell) {
        ("Hint:".to_string(), live)
    } else {
        let all = task.hints.join(" ");
        let text = format!("There are no more hints. {all} `skip` moves on, and you can come back.");
        return Ok(Rc::new(Notice::new(
            text,
            Summary::of("hint", Value::Null).with("task", task.id.as_str()),
        )));
    };
    open.hints_given += 1;
    log(turn, &task.id, |work| work.hints = work.hints.saturating_add(1))?;
    Ok(Rc::new(Hint { heading, text, task: task.id.clone() }))
}
