//! `hint`: for the open task, or else for the open quiz or proof, or the game.

use std::rc::Rc;

use super::attempt::{fresh_instance, set_instead};
use super::log::log;
use super::worked::note_shown;
use crate::base::Result;
use crate::base::markup::Role;
use crate::course::player::Player;
use crate::render::summary::Notice;
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::session::Turn;
use crate::session::open_task::{OpenTask, PosedTask};
use crate::session::task_view::Worked;
use crate::syntax::Args;
use crate::topics::asking;
use crate::topics::command::Reply;
use crate::topics::towers::play;

struct TaskHint {
    task: String,
    /// For a student who has not understood what to type.
    instructions: Option<String>,
    help: HintKind,
}

enum HintKind {
    Told {
        heading: String,
        text: String,
    },
    /// With the instance that takes its place, if the task has others.
    Worked(Worked, Option<Box<PosedTask>>),
    /// All the written hints.
    UsedUp(String),
}

impl Report for TaskHint {
    fn summary(&self) -> Summary {
        let summary = match &self.help {
            HintKind::Told { text, .. } => Summary::of("hint", text.as_str()),
            HintKind::Worked(worked, next) => Summary::of("hint", worked.to_string())
                .and(next.as_ref().map(|next| next.summary()).unwrap_or_default()),
            HintKind::UsedUp(_) => Summary::of("hint", Value::Null),
        };
        summary.with("task", self.task.as_str())
    }
}

impl View for TaskHint {
    fn show(&self, writer: &mut BlockWriter) {
        if let Some(instructions) = &self.instructions {
            writer.say(format!(
                "That does not count as a try. {instructions} `task` shows the question again."
            ));
        }
        match &self.help {
            HintKind::Told { heading, text } => writer.lead(Role::Hypothesis, heading, text),
            HintKind::Worked(worked, next) => {
                worked.show(writer);
                if next.is_some() {
                    writer.tell(Role::Faint, "Now try one of your own.");
                }
            }
            HintKind::UsedUp(all) => writer.lead(
                Role::Plain,
                "There are no more hints.",
                format!(
                    "{all} `reread` shows the lesson's text again. `skip` moves on, and you can come back."
                ),
            ),
        }
    }
}

pub fn hint(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    args.end()?;
    give(turn, false)
}

/// The reply to `idk` and the like.
pub fn for_the_lost(turn: &mut Turn) -> Result<Rc<dyn Reply>> {
    give(turn, true)
}

fn give(turn: &mut Turn, is_lost: bool) -> Result<Rc<dyn Reply>> {
    let session = &mut *turn.session;
    if let Some(hint) = session.own_questioner().and_then(|questioner| (questioner.hint)(&session.shell)) {
        return Ok(Rc::new(Notice::new(&hint, Summary::of("hint", hint.as_str()))));
    }
    let Some(open) = session.task.clone() else {
        if session.is_reading() {
            return Err(session.no_task());
        }
        return Ok(Rc::new(play::hint(&mut session.shell, &mut Args::of(""))?));
    };
    let instructions = is_lost.then(|| open.instructions(&session.shell).to_string());

    let help = next_help(turn, &open)?;
    if !matches!(help, HintKind::UsedUp(_)) {
        if let Some(still_open) = &mut turn.session.task {
            still_open.hints_given += 1;
        }
        log(turn, &open.task, |work, _| work.hints = work.hints.saturating_add(1))?;
    }
    if let HintKind::Worked(worked, _) = &help {
        note_shown(turn, &open, worked)?;
    }
    Ok(Rc::new(TaskHint { task: open.task.id.clone(), instructions, help }))
}

/// The written hints come one at a time. After them comes one that looks at the present board or question, or else
/// the task worked out.
fn next_help(turn: &mut Turn, open: &OpenTask) -> Result<HintKind> {
    let (hints, shell) = (&open.instance.hints, &turn.session.shell);
    if let Some(written) = hints.get(open.hints_given) {
        let heading = format!("Hint {} of {}:", open.hints_given + 1, hints.len());
        let text = open.key.live_hint(shell, Some(written)).unwrap_or_else(|| written.clone());
        return Ok(HintKind::Told { heading, text });
    }
    let for_the_question = || (asking::questioner(shell)?.hint)(shell);
    if let Some(text) = open.key.live_hint(shell, None).or_else(for_the_question) {
        return Ok(HintKind::Told { heading: "Hint:".into(), text });
    }
    if open.is_replaceable() && turn.session.course().is_some() {
        let Some(worked) = Player::current(turn)?.worked(open, turn.session)? else {
            return Ok(HintKind::UsedUp(hints.join(" ")));
        };
        if !worked.is_of_this_instance() {
            return Ok(HintKind::Worked(worked, None));
        }
        let fresh = fresh_instance(turn, open, true)?;
        let posed = Box::new(fresh.posed(&fresh.start));
        set_instead(turn, fresh)?;
        return Ok(HintKind::Worked(worked, Some(posed)));
    }
    Ok(match open.instance.worked.clone() {
        Some(working) => {
            HintKind::Worked(Worked { working: Some(working), answer: None, earlier_question: None }, None)
        }
        None => HintKind::UsedUp(hints.join(" ")),
    })
}
