//! How commands become attempts at the open task.

use std::rc::Rc;

use super::cursor::{Onset, OpenLesson};
use super::log::log;
use super::open_task::Posed;
use crate::app::command::{Reply, Run, Turn};
use crate::app::session::Session;
use crate::base::Result;
use crate::formats::save::Budget;
use crate::formats::work::Evidence;
use crate::lesson::Verdict;
use crate::lesson::goal::{Answer, Done, Judging};
use crate::shell::game::{self, Board};
use crate::shell::stepping::quiz;
use crate::shell::{Report, Summary, Verb};
use crate::syntax::Args;
use crate::view::{Page, View};

/// A command's reply, with what it meant for the task.
struct Judged {
    reply: Option<Rc<dyn Reply>>,
    task: String,
    /// `None` part way through a quiz, which gives its own.
    verdict: Option<Verdict>,
}

impl Report for Judged {
    fn summary(&self) -> Summary {
        let mut summary = self.reply.as_ref().map(|reply| reply.summary()).unwrap_or_default();
        if let Some(verdict) = &self.verdict {
            summary = summary.with("correct", verdict.correct).with("feedback", verdict.feedback.as_str());
        }
        let is_done = self.verdict.as_ref().is_some_and(|verdict| verdict.correct);
        summary.with("task", self.task.as_str()).with("task_done", is_done)
    }
}

impl View for Judged {
    fn show(&self, page: &mut Page) {
        if let Some(reply) = &self.reply {
            reply.show(page);
        }
        if let Some(verdict) = &self.verdict {
            verdict.show(page);
        }
    }
}

/// Takes a command as an attempt, if the task's goal finds one in it.
pub fn judge_after(
    turn: &mut Turn,
    verb: Option<Verb>,
    reply: Rc<dyn Reply>,
    board_before: &Board,
) -> Result<Rc<dyn Reply>> {
    let done = Done { verb, reply: &*reply, board_before, shell: &turn.session.shell };
    match turn.session.task.as_ref().and_then(|open| open.key.evidence_in(&done)) {
        Some(evidence) => attempt(turn, evidence, Some(reply)),
        None => Ok(reply),
    }
}

fn attempt(turn: &mut Turn, evidence: Evidence, reply: Option<Rc<dyn Reply>>) -> Result<Rc<dyn Reply>> {
    let Some(open) = &mut turn.session.task else { return Err(turn.session.no_task()) };
    let cancel = &turn.session.shell.context.cancel;
    let mut judging = Judging { allowed: open.rules.allowed, budget: &mut Budget::new(cancel), cancel };
    let verdict = open.key.judge(&evidence, &mut judging)?;
    open.last_feedback.clone_from(&verdict.feedback);

    let (task, attempt) = (open.task.id.clone(), open.attempt(evidence, verdict.correct));
    log(turn, &task, |work| work.log(attempt))?;
    if verdict.correct {
        close_task(turn.session);
    }
    Ok(Rc::new(Judged { reply, task, verdict: Some(verdict) }))
}

/// The lesson goes on after the present reply.
pub fn close_task(session: &mut Session) {
    session.task = None;
    if let Some(course) = session.lesson.as_mut().and_then(OpenLesson::course) {
        course.due = Some(Onset::AfterOtherText);
    }
}

fn answer_quiz(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let text = args.rest().to_string();
    let asked = Rc::new(quiz::answer(&mut turn.session.shell, args)?);
    let Some(open) = turn.session.task.as_ref().filter(|open| open.is_quiz_of(&turn.session.shell)) else {
        return Ok(asked);
    };
    let task = open.task.id.clone();
    let mut answers = asked.now.activity.quiz.clone().unwrap_or_default().answers;
    if asked.now.activity.is_done() {
        return attempt(turn, Evidence::Quiz(answers), Some(asked));
    }
    if let Some((false, _)) = asked.feedback {
        answers.push(text);
        let attempt = open.attempt(Evidence::Quiz(answers), false);
        log(turn, &task, |work| work.log(attempt))?;
    }
    Ok(Rc::new(Judged { reply: Some(asked), task, verdict: None }))
}

pub fn answer(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let session = &*turn.session;
    let key = match &session.task {
        _ if session.shell.is_quizzing() => return answer_quiz(turn, args),
        None if session.is_reading() => return Err(session.no_task()),
        None => return answer_quiz(turn, args),
        Some(open) => open.key.clone(),
    };
    match (key.read_answer(args)?, turn.table.entry(key.verb()).run) {
        (Answer::Given(evidence), _) => attempt(turn, evidence, None),
        (Answer::ForOwnCommand, Run::OnShell(run)) => run(&mut turn.session.shell, args),
        (Answer::ForOwnCommand, _) => unreachable!("a goal passes answers on only to a command of the shell"),
    }
}

/// Where a quiz is asking for a move, making one is the natural way to answer.
pub fn make_move(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match turn.session.shell.activity() {
        Some(open) if open.is_open_quiz() && open.plan().is_some() => answer_quiz(turn, args),
        _ => Ok(Rc::new(game::make_move(&mut turn.session.shell, args)?)),
    }
}

pub fn retry(turn: &mut Turn, args: &mut Args) -> Result<Posed> {
    args.end()?;
    let session = &mut *turn.session;
    let open = session.task.clone().ok_or_else(|| session.no_task())?;
    session.adopt(open.start.clone().with_solutions_of(&session.shell));
    Ok(open.posed(&session.shell))
}
