//! Judges stored work on one lesson afresh, for `learn` and `grade` alike.

use std::borrow::Cow;
use std::rc::Rc;

use super::player::Player;
use super::replays::{Finding, Replays};
use crate::base::Result;
use crate::base::error::forgiving;
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::save::Budget;
use crate::formats::status::Status;
use crate::formats::work::TaskWork;
use crate::graph::WORDS_EDITION;
use crate::lesson::function::Misbehaviour;
use crate::lesson::{Task, Verdict, library};

/// What one student's work on one task tells an instructor, beyond its status.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Whether the task is done, and neither a wrong attempt nor its worked answer came first.
    pub is_first_try: bool,
    /// The wrong attempts, in order.
    pub misses: Vec<Miss>,
    /// The functions of the first right attempt, if it was Python.
    pub right_code: Option<Rc<str>>,
    /// The latest answer to a `text` goal.
    pub written: Option<String>,
    /// Those that it replaced.
    pub written_earlier: Vec<String>,
    /// Of the instance that was last attempted.
    pub seed: u32,
    /// Each other wording that has had one under the task's ids, with the latest.
    pub written_to_others: Vec<(String, String)>,
    /// The task as the student first met it, if the course has since replaced it.
    pub retired: Option<Rc<Task>>,
}

#[derive(Clone, Debug, Default)]
pub struct Miss {
    /// Of its instance.
    pub seed: u32,
    /// In one spelling for each value, as Python would print it. A game has none.
    pub answer: Option<String>,
    /// The same words for all who made this mistake, whichever instance they had.
    pub mistake: Option<String>,
    pub feedback: String,
    /// The functions that ran, if it was Python.
    pub code: Option<Rc<str>>,
    pub misbehaviour: Option<Rc<Misbehaviour>>,
}

pub struct Examiner {
    pub player: Player,
    replays: Replays,
    /// Whether submitted code is run, and its record ignored.
    pub runs_code: bool,
}

impl Examiner {
    /// Opens every task now, so that a fault in a lesson is never blamed on a student.
    pub fn new(player: Player, runs_code: bool) -> Result<Examiner> {
        let mut examiner = Examiner { runs_code, ..Examiner::lazy(player) };
        for (_, task) in examiner.player.lesson.clone().tasks() {
            let budget = &mut Budget::unlimited(&examiner.player.context.cancel);
            examiner.replays.open(&examiner.player, task, (0, WORDS_EDITION), budget)?;
        }
        Ok(examiner)
    }

    pub fn lazy(player: Player) -> Examiner {
        Examiner { player, replays: Replays::default(), runs_code: false }
    }

    /// Of all the work under a task's ids, that on its own wording, and any that does it whatever the wording.
    pub fn work_on<'a>(
        &mut self,
        task: &Rc<Task>,
        all: &'a TaskWork,
        budget: &mut Budget,
    ) -> Result<Cow<'a, TaskWork>> {
        let needs_no_wording = |attempt: &Attempt| {
            let has_same_goal = attempt.version == Some(task.version) && !task.sample.states_its_answer();
            has_same_goal || !attempt.evidence.is_bare_answer()
        };
        let mut own = Vec::new();
        for work in all.wordings() {
            budget.spend(work.wording.len())?;
            if task.is_worded_as(work)
                || (work.attempts.iter().all(needs_no_wording)
                    && self.status(task, work, budget)? == Status::Done)
            {
                own.push(work);
            }
        }
        Ok(TaskWork::joined(own))
    }

    /// Attempts that were logged as wrong are replayed too, in case the task has since been corrected.
    /// Fails if the budget runs out, or the task does not open.
    pub fn status(&mut self, task: &Rc<Task>, work: &TaskWork, budget: &mut Budget) -> Result<Status> {
        let mut attempts: Vec<&Attempt> =
            work.attempts.iter().filter(|each| each.written().is_none()).collect();
        attempts.sort_by_key(|attempt| (!attempt.correct, attempt.edition, attempt.seed));
        let mut right = Vec::new();
        for attempt in attempts {
            if self.judge(task, attempt, budget)?.is_right() {
                if attempt.completes(right.iter().copied()) {
                    return Ok(Status::Done);
                }
                right.push(attempt);
            }
        }
        Ok(match work.status(false) {
            // The task has since been given a goal that is judged.
            Status::Written if task.sample.is_judged() => Status::Open,
            status => status,
        })
    }

    /// Once the budget has run out, the remaining attempts are passed over.
    pub fn review(
        &mut self,
        task: &Rc<Task>,
        work: &TaskWork,
        status: Status,
        budget: &mut Budget,
    ) -> Result<Review> {
        if !task.sample.is_judged() {
            let (written, seed) = (work.written(), work.newest_written().map_or(0, |newest| newest.seed));
            let earlier =
                work.attempts.iter().filter_map(Attempt::written).filter(|&text| Some(text) != written);
            let (written, written_earlier) = (written.map(String::from), earlier.map(String::from).collect());
            return Ok(Review { written, written_earlier, seed, ..Review::default() });
        }
        let as_set = work.attempts.first().map(|first| self.as_it_was_set(task, first.version));
        let mut review = Review {
            retired: as_set.filter(|old| !Rc::ptr_eq(old, task)),
            seed: work.attempts.last().map_or(0, |last| last.seed),
            ..Review::default()
        };
        for (index, attempt) in work.attempts.iter().enumerate() {
            let Some(finding) = forgiving(self.judge(task, attempt, budget))? else { break };
            match &finding.verdict {
                Some(Verdict { correct: true, .. }) => {
                    review.is_first_try |= index == 0 && status == Status::Done && !attempt.was_shown;
                    review.right_code = review.right_code.or(finding.code.clone());
                }
                Some(Verdict { mistake, feedback, .. }) => review.misses.push(Miss {
                    seed: attempt.seed,
                    answer: finding.spelled.clone(),
                    mistake: mistake.clone(),
                    feedback: feedback.clone(),
                    code: finding.code.clone(),
                    misbehaviour: finding.misbehaviour.clone(),
                }),
                None => {}
            }
        }
        Ok(review)
    }

    /// Frees what it remembers of a task.
    pub fn forget(&mut self, task: &Task) {
        self.replays.forget(task);
    }

    /// Runs the code of an attempt, if it has any, and remembers what that did.
    pub fn run_ahead(&mut self, task: &Rc<Task>, attempt: &Attempt, budget: &mut Budget) -> Result<()> {
        match attempt.evidence {
            Evidence::Code(_) => self.judge(task, attempt, budget).map(drop),
            _ => Ok(()),
        }
    }

    /// What is now said of the first attempt that was logged as right.
    pub fn fault_in_claim(
        &mut self,
        task: &Rc<Task>,
        work: &TaskWork,
        budget: &mut Budget,
    ) -> Result<Option<String>> {
        let Some(claim) = work.right_attempts().next() else { return Ok(None) };
        Ok(self.judge(task, claim, budget)?.verdict.as_ref().map(|verdict| verdict.feedback.clone()))
    }

    fn judge(&mut self, task: &Rc<Task>, attempt: &Attempt, budget: &mut Budget) -> Result<Rc<Finding>> {
        budget.spend(attempt.evidence.text_length() + 1)?;
        let task = self.as_it_was_set(task, attempt.version);
        let replay = self.replays.open(&self.player, &task, (attempt.seed, attempt.edition), budget)?;
        match &attempt.evidence {
            Evidence::Code(submission) if self.runs_code => {
                replay.run_and_judge(submission, library::is_of_course(&self.player.lesson), budget)
            }
            // A record says nothing of other cases than its own, and must agree with the verdict that it got.
            Evidence::Code(_) if attempt.version != Some(task.version) => Ok(Finding::none()),
            // An old proof that was refused stays so, though its layout may now be taken.
            Evidence::Code(_) | Evidence::Proof(_) | Evidence::Quiz(_)
                if attempt.version == Some(task.version) =>
            {
                let finding = replay.judge(&attempt.evidence, budget)?;
                Ok(if finding.is_right() && !attempt.correct { Finding::none() } else { finding })
            }
            evidence => replay.judge(evidence, budget),
        }
    }

    /// Work on the built-in course is judged by the text that the student saw.
    fn as_it_was_set(&self, task: &Rc<Task>, version: Option<u32>) -> Rc<Task> {
        if version == Some(task.version) {
            return task.clone();
        }
        let retired = library::retired(&self.player.lesson);
        let was_set =
            |old: &&Rc<Task>| old.id == task.id && version.is_none_or(|version| version == old.version);
        retired.iter().find(was_set).unwrap_or(task).clone()
    }
}
