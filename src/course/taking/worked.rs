//! Working an instance out for a student, who can then no longer earn credit with it.

use std::collections::HashSet;

use super::fresh::seeds_after;
use super::log::log_even_in_practice;
use crate::base::Result;
use crate::base::error::forgiving;
use crate::course::player::Player;
use crate::formats::work::Drawn;
use crate::lesson::{Lettering, Task};
use crate::session::open_task::OpenTask;
use crate::session::task_view::Worked;
use crate::session::{Session, Turn};

/// Each is stored.
const MOST_SHOWN: usize = 100;
/// A longer solution is no help on a screen.
const LONGEST_ANSWER: usize = 300;

/// What a student may know of an instance's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    Nothing,
    /// They have been shown it, and another instance can take its place.
    Avoidably,
    Unavoidably,
}

impl Player {
    /// The instances that have been worked out for the student.
    pub fn shown(&self, task: &Task, session: &Session) -> Vec<Drawn> {
        self.work(task, session).map(|work| work.shown.iter().cloned().collect()).unwrap_or_default()
    }

    fn is_done(&self, task: &Task, session: &Session) -> bool {
        self.work(task, session).is_some_and(|work| work.claims_done_at(task.version))
    }

    /// This instance, or an earlier one again if the task has too few left.
    pub fn worked(&self, open: &OpenTask, session: &Session) -> Result<Option<Worked>> {
        self.worked_by(open, session, |chosen| self.working(chosen))
    }

    /// The same with its code, which a student sees only by asking.
    pub fn solution(&self, open: &OpenTask, session: &Session) -> Result<Option<Worked>> {
        self.worked_by(open, session, |chosen| Ok(Worked::as_written(&chosen.instance)))
    }

    fn worked_by(
        &self,
        open: &OpenTask,
        session: &Session,
        work_out: impl Fn(&OpenTask) -> Result<Option<Worked>>,
    ) -> Result<Option<Worked>> {
        if open.is_in_test {
            return Ok(None);
        }
        let shown = self.shown(&open.task, session);
        if self.is_done(&open.task, session) || can_be_spared(open, &shown) {
            return work_out(open);
        }
        let Some(earlier) = shown.iter().find(|drawn| open.task.drawn(drawn.seed) == **drawn) else {
            return Ok(None);
        };
        let earlier = self.open(&open.task, earlier.seed, Lettering::AsWritten)?;
        let earlier_question = Some(earlier.instance.question().to_string());
        Ok(work_out(&earlier)?.map(|worked| Worked { earlier_question, ..worked }))
    }

    /// For a student who keeps their instance, and so is never shown its answer.
    pub fn another_worked(&self, open: &OpenTask) -> Result<Option<Worked>> {
        let other = self.fresh(open, &[], &[open.drawn()], Lettering::AsWritten)?;
        let worked = if open.has_help_in_steps() {
            Worked::as_written(&other.instance)
        } else {
            self.working(&other)?
        };
        let earlier_question = Some(other.instance.question().to_string());
        Ok(worked.map(|worked| Worked { earlier_question, ..worked }))
    }

    /// `None` for any other kind of task.
    pub fn worked_proof(&self, open: &OpenTask) -> Result<Option<Worked>> {
        if open.instance.goal.claim().is_none() {
            return Ok(None);
        }
        let solved = forgiving(self.solve_unseen(open))?;
        let Some(proof) = solved.and_then(|shell| shell.draft().cloned()) else { return Ok(None) };
        let (working, answer) = (open.instance.worked.clone(), self.model_answer(open)?);
        Ok(Some(Worked { working, answer, code: None, proof: Some(proof), earlier_question: None }))
    }

    /// The answer is given only where the next instance has its own. Options mean the same however they are lettered.
    fn working(&self, open: &OpenTask) -> Result<Option<Worked>> {
        let may_tell =
            open.is_random() && open.instance.options.is_empty() && open.instance.model_code.is_none();
        if may_tell && let Some(worked) = self.worked_proof(open)? {
            return Ok(Some(worked));
        }
        let answer = if may_tell { self.model_answer(open)? } else { None };
        let answer = answer.filter(|answer| answer.len() <= LONGEST_ANSWER);
        let working =
            open.instance.worked.clone().or_else(|| open.description.working.clone().filter(|_| may_tell));
        Ok((working.is_some() || answer.is_some()).then_some(Worked {
            working,
            answer,
            code: None,
            proof: None,
            earlier_question: None,
        }))
    }
}

/// Whether enough instances would be left unseen to finish the task, which under `mastery` may take two. The first
/// can always be, so that there is one to learn from.
fn can_be_spared(open: &OpenTask, shown: &[Drawn]) -> bool {
    if !open.is_replaceable() || shown.is_empty() || open.is_among(shown) {
        return true;
    }
    let left = seeds_after(open, &[shown, &[open.drawn()]].concat());
    let left: Vec<Drawn> = left.into_iter().map(|seed| open.task.drawn(seed)).collect();
    let different: HashSet<_> = left.iter().map(|drawn| open.identity(drawn)).collect();
    shown.len() < MOST_SHOWN && different.len() >= if open.task.has_mastery { 2 } else { 1 }
}

/// Whether a student has yet to do the task.
pub fn is_for_credit(turn: &Turn, open: &OpenTask) -> Result<bool> {
    Ok(turn.session.course().is_some() && !Player::current(turn)?.is_done(&open.task, turn.session))
}

pub fn note_shown(turn: &mut Turn, open: &OpenTask, worked: &Worked) -> Result<()> {
    if !is_for_credit(turn, open)? || !worked.is_of_this_instance() {
        return Ok(());
    }
    log_even_in_practice(turn, &open.task, |work, _| _ = work.shown.insert(open.drawn()))
}

/// It may have been shown in another shell or tab.
pub fn seen(turn: &mut Turn, open: &OpenTask) -> Result<Seen> {
    if turn.session.course().is_none() || turn.session.practice().is_some() {
        return Ok(Seen::Nothing);
    }
    if let Some(store) = &mut turn.session.progress {
        store.refresh();
    }
    let shown = Player::current(turn)?.shown(&open.task, turn.session);
    Ok(match open.is_among(&shown) {
        true if open.is_replaceable() && !seeds_after(open, &shown).is_empty() => Seen::Avoidably,
        false if !shown.iter().any(|other| has_same_answer(open, other)) => Seen::Nothing,
        _ => Seen::Unavoidably,
    })
}

/// A function's instances may differ only in their cases.
fn has_same_answer(open: &OpenTask, other: &Drawn) -> bool {
    let Some(code) = &open.instance.model_code else { return open.task.has_one_answer() };
    let other = open.task.instance(other.seed, Lettering::AsWritten);
    other.is_ok_and(|other| other.model_code.as_ref().is_some_and(|other| other.text == code.text))
}
