//! What an attempt at the open task comes to: a verdict, an entry in the log, and perhaps a fresh instance.

use std::rc::Rc;

use super::log::log;
use super::recall;
use super::unfinished::{keep_place, keep_place_in};
use super::worked::{Seen, note_shown, seen};
use crate::base::Result;
use crate::base::markup::Role;
use crate::course::player::Player;
use crate::formats::evidence::{Attempt, Evidence, MISSES_BEFORE_TWO_IN_A_ROW};
use crate::formats::save::Budget;
use crate::formats::status::Status;
use crate::lesson::Verdict;
use crate::lesson::goal::FinishedCommand;
use crate::render::figure::Board;
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::session::cursor::{OpenLesson, TextStart};
use crate::session::open_task::{OpenTask, PosedTask};
use crate::session::task_view::Worked;
use crate::session::{Session, Turn};
use crate::topics::Verb;
use crate::topics::command::Reply;

/// A fresh instance avoids the values of this many before it.
const RECENT_INSTANCES: usize = 5;

/// A command's reply, with what it meant for the task.
pub struct Judged {
    pub reply: Option<Rc<dyn Reply>>,
    pub task: String,
    pub outcome: TaskOutcome,
}

pub enum TaskOutcome {
    /// A quiz gives its own verdicts on the way.
    PartWay,
    /// Kept for the instructor.
    Written(Verdict),
    /// The task is done if this is right, and stays open if not.
    Verdict(Verdict),
    /// Under `mastery`, there is another instance to do.
    Again { verdict: Verdict, needs_two: bool, worked: Option<Worked>, next: Box<PosedTask> },
}

impl Judged {
    pub fn mistake(&self) -> Option<&str> {
        match &self.outcome {
            TaskOutcome::Verdict(verdict) | TaskOutcome::Again { verdict, .. } => verdict.mistake.as_deref(),
            TaskOutcome::PartWay | TaskOutcome::Written(_) => None,
        }
    }
}

impl Report for Judged {
    fn summary(&self) -> Summary {
        let mut summary = self.reply.as_ref().map(|reply| reply.summary()).unwrap_or_default();
        let said = |verdict: &Verdict| {
            Summary::of("correct", verdict.correct).with("feedback", verdict.feedback.as_str())
        };
        summary = summary.and(match &self.outcome {
            TaskOutcome::PartWay => Summary::default(),
            TaskOutcome::Written(verdict) => {
                said(verdict).with("correct", Value::Null).with("status", Status::Written.name())
            }
            TaskOutcome::Verdict(verdict) => said(verdict),
            TaskOutcome::Again { verdict, worked, next, .. } => {
                said(verdict).with("worked", worked.as_ref().map(Worked::to_string)).and(next.summary())
            }
        });
        let is_done = matches!(self.outcome, TaskOutcome::Verdict(Verdict { correct: true, .. }));
        summary.with("task", self.task.as_str()).with("task_done", is_done)
    }
}

impl View for Judged {
    fn show(&self, writer: &mut BlockWriter) {
        if let Some(reply) = &self.reply {
            reply.show(writer);
        }
        match &self.outcome {
            TaskOutcome::PartWay => {}
            TaskOutcome::Written(verdict) => writer.verdict(Role::Good, "Thank you.", &verdict.feedback),
            TaskOutcome::Verdict(verdict) => verdict.show(writer),
            TaskOutcome::Again { verdict, needs_two, worked, next } => {
                verdict.show(writer);
                if let Some(worked) = worked {
                    worked.show(writer);
                }
                let offer = if next.is_random() { "Try a fresh one." } else { "Try it again." };
                let remark = match (verdict.correct, needs_two) {
                    (true, _) => "That is one. Get the next right too, and the task is done.".into(),
                    (false, true) => format!("{offer} Two right in a row will finish the task."),
                    (false, false) => offer.into(),
                };
                writer.tell(Role::Faint, remark);
            }
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        self.reply.as_ref()?.pane()
    }
}

/// Takes a command as an attempt, if the task's goal finds one in it.
pub fn judge_after(
    turn: &mut Turn,
    verb: Option<Verb>,
    reply: Rc<dyn Reply>,
    board_before: &Board,
) -> Result<Rc<dyn Reply>> {
    if verb == Some(Verb::Keep) {
        keep_place(turn)?;
    }
    let command = FinishedCommand { verb, reply: &*reply, board_before, shell: &turn.session.shell };
    match turn.session.task.as_ref().and_then(|open| open.key.evidence_in(&command)) {
        Some(evidence) => attempt(turn, evidence, Some(reply)),
        None => Ok(reply),
    }
}

pub fn attempt(turn: &mut Turn, evidence: Evidence, reply: Option<Rc<dyn Reply>>) -> Result<Rc<dyn Reply>> {
    Ok(Rc::new(judged(turn, evidence, reply)?))
}

pub fn judged(turn: &mut Turn, evidence: Evidence, reply: Option<Rc<dyn Reply>>) -> Result<Judged> {
    let open = turn.session.task.clone().ok_or_else(|| turn.session.no_task())?;
    let verdict = open.judge(&evidence, &mut Budget::new(&turn.session.shell.context.cancel))?;
    let was_shown = match seen(turn, &open)? {
        Seen::Avoidably => return replaced_unjudged(turn, &open),
        seen => seen == Seen::Unavoidably,
    };
    let is_mastered_here = open.task.has_mastery && turn.session.replaces_instances();
    let misses = if is_mastered_here { misses_so_far(turn, &open)? } else { 0 };
    let attempt = Attempt { was_shown, ..open.attempt(evidence, verdict.correct, misses) };

    let mut fresh = None;
    let outcome = if !open.instance.is_judged() {
        TaskOutcome::Written(verdict)
    } else if is_mastered_here && !completes(turn, &open, &attempt)? {
        let (player, needs_two) = (Player::current(turn)?, misses + 1 >= MISSES_BEFORE_TWO_IN_A_ROW);
        let is_practice = turn.session.practice().is_some();
        // The instance is about to go, so this is the last chance to say what went wrong in it.
        let is_unexplained = verdict.mistake.is_none() && open.is_random();
        let needs_working = !verdict.correct && (needs_two || is_practice || is_unexplained);
        let worked = if needs_working { player.worked(&open, turn.session)? } else { None };
        let next = fresh.insert(fresh_instance(
            turn,
            &open,
            worked.as_ref().is_some_and(Worked::is_of_this_instance),
        )?);
        TaskOutcome::Again { verdict, needs_two, worked, next: Box::new(next.posed(&next.start)) }
    } else {
        TaskOutcome::Verdict(verdict)
    };

    note(turn, &open, attempt)?;
    if let TaskOutcome::Again { worked: Some(worked), .. } = &outcome {
        note_shown(turn, &open, worked)?;
    }
    match (&outcome, fresh, &mut turn.session.task) {
        (_, Some(fresh), _) => set_instead(turn, fresh)?,
        (TaskOutcome::Verdict(Verdict { correct: false, feedback, .. }), _, Some(open)) => {
            open.last_feedback.clone_from(feedback);
        }
        _ => close_task(turn.session),
    }
    Ok(Judged { reply, task: open.task.id.clone(), outcome })
}

fn replaced_unjudged(turn: &mut Turn, open: &OpenTask) -> Result<Judged> {
    let fresh = fresh_instance(turn, open, true)?;
    let verdict = Verdict::wrong("That one has been worked out for you, so an answer to it does not count.");
    let next = Box::new(fresh.posed(&fresh.start));
    set_instead(turn, fresh)?;
    let outcome = TaskOutcome::Again { verdict, needs_two: false, worked: None, next };
    Ok(Judged { reply: None, task: open.task.id.clone(), outcome })
}

/// In practice, each instance stands alone.
fn misses_so_far(turn: &Turn, open: &OpenTask) -> Result<u32> {
    let work =
        Player::current(turn)?.work(&open.task, turn.session).filter(|_| turn.session.practice().is_none());
    Ok(work.map_or(0, |work| work.misses(open.task.version)))
}

fn completes(turn: &Turn, open: &OpenTask, attempt: &Attempt) -> Result<bool> {
    let player = Player::current(turn)?;
    let work = player.work(&open.task, turn.session);
    let earlier = work.iter().flat_map(|work| work.right_attempts());
    Ok(attempt.correct
        && (attempt.completes(earlier) || player.status(&open.task, turn.session)? == Status::Done))
}

/// Logs an attempt, or in practice notes only how it went.
pub fn note(turn: &mut Turn, open: &OpenTask, attempt: Attempt) -> Result<()> {
    match attempt.correct {
        true => recall::note_right(turn, &open.task)?,
        false => recall::note_slip(turn)?,
    }
    let now = recall::now(turn.session);
    log(turn, &open.task, |work, stamp| {
        let time = if attempt.written().is_some() { stamp } else { attempt.time };
        let was_done = work.claims_done();
        work.log(Attempt { time, ..attempt });
        if !was_done && (work.claims_done() || work.has_stumbled()) {
            work.recalls.note(now, !work.has_stumbled());
        }
    })
}

pub fn fresh_instance(turn: &Turn, open: &OpenTask, is_being_shown: bool) -> Result<OpenTask> {
    let player = Player::current(turn)?;
    let work = player.work(&open.task, turn.session).unwrap_or_default();
    let recent: Vec<u32> =
        work.attempts.iter().rev().take(RECENT_INSTANCES).rev().map(|attempt| attempt.seed).collect();
    let mut shown = player.shown(&open.task, turn.session);
    shown.extend(is_being_shown.then(|| open.drawn()));
    let fresh = player.fresh(open, &recent, &shown, open.task.later_lettering())?;
    Ok(OpenTask { heading: open.heading.clone(), ..player.with_own_function(fresh, turn.session) })
}

/// The fresh instance opens after the present reply, once it has been shown.
pub fn set_instead(turn: &mut Turn, fresh: OpenTask) -> Result<()> {
    keep_place_in(turn, &fresh, &fresh.start)?;
    close_task(turn.session);
    if let Some(course) = turn.session.lesson.as_mut().and_then(OpenLesson::course) {
        course.upcoming = Some(fresh);
    }
    Ok(())
}

/// The lesson goes on after the present reply.
pub fn close_task(session: &mut Session) {
    let closed = session.task.take().filter(|_| session.settings.shows_cards);
    let Some(lesson) = &mut session.lesson else { return };
    lesson.judged = closed;
    if let Some(course) = lesson.course() {
        course.card = None;
        course.due = Some(TextStart::AfterOtherText);
    }
}
