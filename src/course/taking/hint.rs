//! `hint`: for the open task, or else for the open quiz or proof, or the game.

use std::rc::Rc;

use super::attempt::{fresh_instance, set_instead};
use super::log::log;
use super::recall;
use super::unfinished::{keep_place, steps_of_help_taken};
use super::worked::{is_for_credit, note_shown};
use crate::base::Result;
use crate::base::markup::Role;
use crate::course::player::Player;
use crate::formats::work::HelpTaken;
use crate::lesson::mixed_lines::MixedLines;
use crate::render::stage::PaneKind;
use crate::render::summary::Notice;
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::session::Turn;
use crate::session::open_task::{OpenTask, PosedTask};
use crate::session::task_view::{Worked, hint_heading};
use crate::syntax::Args;
use crate::topics::asking;
use crate::topics::command::Reply;
use crate::topics::questioner::{HintReach, QuestionHint};
use crate::topics::towers::play;

struct TaskHint {
    task: String,
    /// For a student who has not understood what to type.
    instructions: Option<String>,
    help: HintKind,
    /// The instance that takes the place of one that was worked out, if the task has others.
    next: Option<PosedTask>,
    has_own_code: bool,
}

enum HintKind {
    Told {
        heading: String,
        text: String,
        help: HelpTaken,
    },
    Lines(MixedLines),
    Worked(Worked),
    /// All the written hints.
    UsedUp(String),
}

impl Report for TaskHint {
    fn summary(&self) -> Summary {
        let summary = match &self.help {
            HintKind::Told { text, .. } => Summary::of("hint", text.as_str()),
            HintKind::Lines(mixed) => {
                Summary::of("hint", mixed.advice()).list("lines", mixed.lines.iter().map(String::as_str))
            }
            HintKind::Worked(worked) => Summary::of("hint", worked.to_string())
                .and(worked.code.as_deref().map(|code| Summary::of("solution", code)).unwrap_or_default()),
            HintKind::UsedUp(_) => Summary::of("hint", Value::Null),
        };
        summary
            .and(self.next.as_ref().map(PosedTask::summary).unwrap_or_default())
            .with("task", self.task.as_str())
    }
}

impl View for TaskHint {
    fn show(&self, writer: &mut BlockWriter) {
        if let Some(instructions) = &self.instructions {
            writer.say_with_advice(
                "That does not count as a try.",
                format!("{instructions} `task` shows the question again."),
            );
        }
        match &self.help {
            HintKind::Told { heading, text, .. } => writer.lead(Role::Hypothesis, heading, text),
            HintKind::Lines(mixed) => {
                mixed.show(writer);
                writer.tell(Role::Faint, "Still stuck? One more `hint` shows the solution.");
            }
            HintKind::Worked(worked) => {
                worked.show(writer);
                writer.notes(self.what_next(worked).as_slice());
            }
            HintKind::UsedUp(all) => writer.say_with_advice(
                format!("There are no more hints. {all}").trim_end(),
                "`skip` moves on, and you can come back. `reread` shows the lesson's text again.",
            ),
        }
    }

    /// A fresh instance is offered straight after, and would leave the rest unread.
    fn is_long_read(&self) -> bool {
        match &self.help {
            HintKind::Lines(_) => true,
            HintKind::Worked(worked) => {
                (worked.code.is_some() || worked.proof.is_some()) && self.next.is_none()
            }
            HintKind::Told { .. } | HintKind::UsedUp(_) => false,
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        matches!(self.help, HintKind::Lines(_)).then_some(PaneKind::Task)
    }
}

impl TaskHint {
    fn what_next(&self, worked: &Worked) -> Option<String> {
        let advice = match self.next {
            Some(_) if self.has_own_code => {
                "Now try one of your own. Your code is as you left it, and `retry` starts it again."
            }
            Some(_) => "Now try one of your own.",
            None if worked.code.is_some() => "Now write it yourself, and `submit`.",
            None if worked.proof.is_some() => {
                "Now write it yourself, a line at a time. `task` shows where you had got to."
            }
            None => return None,
        };
        Some(advice.into())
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
    if let Some(open) = session.task.as_ref().filter(|open| open.is_in_test && !open.is_unguarded) {
        let text = "This is a test, so there are no hints. `skip` leaves the task for later.";
        return Ok(Rc::new(Notice::new(
            text,
            Summary::of("hint", Value::Null).with("task", open.task.id.as_str()),
        )));
    }
    if let Some(hint) = session.own_questioner().and_then(|questioner| (questioner.hint)(&mut session.shell))
    {
        return Ok(Rc::new(Notice::new(&hint.text, Summary::of("hint", hint.text.as_str()))));
    }
    let Some(open) = session.task.clone() else {
        if session.is_reading() {
            return Err(session.no_task());
        }
        return Ok(Rc::new(play::hint(&mut session.shell, &mut Args::of(""))?));
    };
    if open.has_finished_proof_in(&session.shell) {
        let text = format!("This proof is finished. {}", open.instructions(&session.shell));
        return Ok(Rc::new(Notice::new(&text, Summary::of("hint", Value::Null))));
    }
    let instructions = is_lost.then(|| open.instructions(&session.shell).to_string());

    let open = with_help_from_elsewhere(turn, open)?;

    let help = next_help(turn, &open)?;
    // This may have to wait for the word graph, so it comes before anything is counted.
    let fresh = match &help {
        HintKind::Worked(worked) if worked.is_of_this_instance() && can_be_replaced(turn, &open) => {
            Some(fresh_instance(turn, &open, true)?)
        }
        _ => None,
    };
    count(turn, &open, &help)?;
    // The lines take the place of a trace on the stage.
    if let HintKind::Lines(_) = help {
        turn.session.shell.close_activity();
    }
    if let HintKind::Worked(worked) = &help {
        note_shown(turn, &open, worked)?;
    }
    let has_own_code = open.has_help_in_steps() && turn.session.saved_code().is_some();
    let next = fresh.as_ref().map(|fresh| fresh.posed(&fresh.start));
    if let Some(fresh) = fresh {
        set_instead(turn, fresh)?;
    }
    Ok(Rc::new(TaskHint { task: open.task.id.clone(), instructions, help, next, has_own_code }))
}

/// Another shell or tab may have taken the student further.
fn with_help_from_elsewhere(turn: &mut Turn, mut open: OpenTask) -> Result<OpenTask> {
    if let Some(store) = &mut turn.session.progress {
        store.refresh();
    }
    if let Some(all) = turn.session.work_on_task() {
        open.hints_given = steps_of_help_taken(&open, &open.task.own_part_of(all));
    }
    turn.session.task = Some(open.clone());
    Ok(open)
}

/// The written hints come one at a time. After them comes one that looks at the present board or question, or a
/// function's lines to put in order, and last the task worked out.
fn next_help(turn: &mut Turn, open: &OpenTask) -> Result<HintKind> {
    let (hints, shell) = (&open.instance.hints, &turn.session.shell);
    if let Some(written) = hints.get(open.hints_given) {
        let text = open.key.live_hint(shell, Some(written)).unwrap_or_else(|| written.clone());
        return Ok(HintKind::Told {
            heading: hint_heading(open.hints_given, &open.instance),
            text,
            help: HelpTaken::Hints,
        });
    }
    if let Some(text) = open.key.live_hint(shell, None) {
        return Ok(HintKind::Told { heading: "Hint:".into(), text, help: HelpTaken::Hints });
    }
    let for_the_question =
        asking::questioner(shell).and_then(|questioner| (questioner.hint)(&mut turn.session.shell));
    if let Some(QuestionHint { text, reach }) = for_the_question {
        let worked = if reach == HintReach::NothingNew { worked_out(turn, open)? } else { None };
        let help = if reach == HintReach::Nudge { HelpTaken::Hints } else { HelpTaken::Lines };
        return Ok(worked.map_or(HintKind::Told { heading: "Hint:".into(), text, help }, HintKind::Worked));
    }
    if open.hints_given == hints.len()
        && let Some(mixed) = MixedLines::of(&open.instance, open.seed)
    {
        return Ok(HintKind::Lines(mixed));
    }
    Ok(worked_out(turn, open)?.map_or_else(|| HintKind::UsedUp(hints.join(" ")), HintKind::Worked))
}

fn worked_out(turn: &Turn, open: &OpenTask) -> Result<Option<Worked>> {
    match can_be_replaced(turn, open) {
        true if open.has_help_in_steps() => Player::current(turn)?.solution(open, turn.session),
        true => Player::current(turn)?.worked(open, turn.session),
        false if open.is_replaceable() && turn.session.settings.keeps_instances => {
            Player::current(turn)?.another_worked(open)
        }
        false if open.instance.goal.claim().is_some() => Player::current(turn)?.worked_proof(open),
        false => Ok(Worked::as_written(&open.instance)),
    }
}

/// Moves the task on to its next help, and notes this one for the gradebook.
fn count(turn: &mut Turn, open: &OpenTask, help: &HintKind) -> Result<()> {
    let taken = match help {
        HintKind::Told { help, .. } => *help,
        HintKind::Lines(_) => HelpTaken::Lines,
        HintKind::Worked(_) if has_seen_solution(open) => return Ok(()),
        HintKind::Worked(_) => HelpTaken::Solution,
        HintKind::UsedUp(_) => return Ok(()),
    };
    if let Some(still_open) = &mut turn.session.task {
        still_open.hints_given += 1;
    }
    if taken > HelpTaken::Hints {
        recall::note_slip(turn)?;
    }
    if open.has_help_in_steps() {
        keep_place(turn)?;
    }
    // To compare one's own answer with the lesson's afterwards is not to be helped.
    match is_for_credit(turn, open)? {
        true => log(turn, &open.task, |work, _| work.note_help(taken)),
        false if open.has_help_in_steps() => Ok(()),
        false => log(turn, &open.task, |work, _| work.note_help(HelpTaken::Hints)),
    }
}

fn has_seen_solution(open: &OpenTask) -> bool {
    let steps_before = open.instance.hints.len() + usize::from(open.offered_lines().is_some());
    open.steps_of_help() > steps_before
}

fn can_be_replaced(turn: &Turn, open: &OpenTask) -> bool {
    open.is_replaceable() && turn.session.replaces_instances()
}
