//! `hint`: for the open task, or else for the open quiz or the game.

use std::rc::Rc;

use crate::app::Reply;
use crate::app::session::Session;
use crate::base::Result;
use crate::base::markup::Role;
use crate::lesson::Key;
use crate::shell::game::{self, NextMove};
use crate::shell::summary::Notice;
use crate::shell::{Report, Shell, Summary, Value};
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
pub(in crate::app) fn hint(session: &mut Session, args: &mut Args) -> Result<Rc<dyn Reply>> {
    args.end()?;
    if session.task.is_none() && !session.unread_lesson.is_empty() && !session.shell.is_quizzing() {
        return Err(session.no_task());
    }
    let shell = &mut session.shell;
    let Some(open) = session.task.as_mut().filter(|open| !shell.is_quizzing() || open.is_quiz_of(shell))
    else {
        return Ok(if shell.is_quizzing() {
            Rc::new(shell.quiz_hint()?)
        } else {
            Rc::new(game::hint(shell, args)?)
        });
    };
    let (task, given) = (open.task.clone(), open.hints_given);
    let (heading, text) = match (task.hints.get(given), live_hint(&open.key, shell)) {
        (Some(text), _) => (format!("Hint {} of {}:", given + 1, task.hints.len()), text.clone()),
        (None, Some(text)) => ("Hint:".to_string(), text),
        (None, None) => {
            let text = format!(
                "There are no more hints. {} `skip` moves on, and you can come back.",
                task.hints.join(" ")
            );
            return Ok(Rc::new(Notice::new(
                text,
                Summary::of("hint", Value::Null).with("task", task.id.as_str()),
            )));
        }
    };
    open.hints_given += 1;
    session.log(&task.id, |work| work.hints = work.hints.saturating_add(1));
    Ok(Rc::new(Hint { heading, text, task: task.id.clone() }))
}

fn live_hint(key: &Key, shell: &Shell) -> Option<String> {
    let Key::Board { start, target, within } = key else {
        return shell.quiz_hint().ok().map(|notice| notice.text);
    };
    let game = shell.game();
    if game.start() != start {
        return Some("This is not the task's board. `retry` brings it back.".into());
    }
    let NextMove { next, moves_left, .. } = NextMove::towards(game.position(), target);
    Some(
        match next.filter(|_| within.as_ref().is_none_or(|within| game.moves_made() + moves_left <= *within))
        {
            Some(next) => format!("From this board, try `move {} {}` ({next}).", next.from, next.to),
            None => {
                "From here it would take too many moves. Go back with `undo`, or start again with `retry`."
                    .into()
            }
        },
    )
}
