//! Keeping a half-done task with the student's progress, and taking it up again.

use std::rc::Rc;

use super::log::{log, update_progress};
use super::other_work::set_aside_other_work;
use crate::base::Result;
use crate::base::error::forgiving;
use crate::course::player::Player;
use crate::formats::evidence::Evidence;
use crate::formats::save::{Budget, Save};
use crate::formats::stamp::Stamp;
use crate::formats::work::{LOGGED_BYTES, TaskWork, Unfinished};
use crate::hanoi::Game;
use crate::lesson::{Lettering, Task};
use crate::session::Turn;
use crate::session::open_task::OpenTask;
use crate::topics::Shell;
use crate::topics::proofs::from_code::rereading::students_code;
use crate::topics::proofs::proving::PROOF;

/// Opens a task as this student left it, or else at their first instance.
pub fn open_for_student(turn: &mut Turn, player: &Player, task: &Rc<Task>) -> Result<OpenTask> {
    // The student's seed is drawn once and stored, unless `--seed` or `--student` settles it.
    if turn.session.settings.task_seed.is_none() {
        let drawn = turn.session.settings.seed as u32;
        update_progress(turn, |progress| _ = progress.seed.get_or_insert(drawn))?;
    }
    let first_seed = player.seed_for(task, turn.session.students_seed());

    let work = player.work(task, turn.session).unwrap_or_default().into_owned();
    if let Some(open) = with_finished_proof(player, task, &work)? {
        return Ok(OpenTask { remarks: set_aside_other_work(turn, player, task)?, ..open });
    }
    // Work that was begun under another name goes on, but another `--seed` asks for another instance.
    let is_seed_given = turn.session.settings.is_seed_given;
    let still_holds = |left: &&Unfinished| {
        left.version == task.version && (!is_seed_given || left.first_seed == first_seed)
    };
    let mut left = work.unfinished.as_ref().filter(still_holds);
    let mut open = match left {
        Some(Unfinished { seed, is_shuffled: true, .. }) => player.open(task, *seed, Lettering::Shuffled)?,
        _ => player.open(task, left.map_or(first_seed, |left| left.seed), Lettering::AsWritten)?,
    };
    // The student has the answers to those that were worked out, and to one that has begun a run of two.
    let mut known = player.shown(task, turn.session);
    let run =
        work.right_attempts().filter(|right| right.version == Some(task.version) && !work.claims_done());
    known.extend(run.map(|right| task.drawn(right.seed)));
    if open.is_replaceable() && open.is_among(&known) {
        (open, left) = (player.fresh(&open, &[], &known, task.later_lettering())?, None);
    }
    let (set, mut open) = (open.clone(), player.with_own_function(open, turn.session));
    // Work that no longer fits its task is let go, but a proof outlasts a change to the code that it is about.
    let mut resumed = forgiving(resume(&open, left, &work))?;
    if let Some(begun) = left.filter(|_| resumed.is_none()).and_then(|left| player.as_begun(&set, &left.code))
        && let Some(shell) = forgiving(resume(&begun, left, &work))?
    {
        (open, resumed) = (begun, Some(shell));
    }
    let hints_given = steps_of_help_taken(&open, &work);
    let open = OpenTask { resumed, hints_given, remarks: set_aside_other_work(turn, player, task)?, ..open };
    // From here on it is the one that the student was set.
    if task.pool.is_some() && !work.is_begun() {
        keep_place_in(turn, &open, &open.start)?;
    }
    Ok(open)
}

/// A proof task that is done, with the student's newest proof in its shell.
fn with_finished_proof(player: &Player, task: &Rc<Task>, work: &TaskWork) -> Result<Option<OpenTask>> {
    let is_done_proof = task.sample.goal.claim().is_some() && work.claims_done_at(task.version);
    let newest =
        work.right_attempts().filter(|right| is_done_proof && right.version == Some(task.version)).last();
    let Some((attempt, answers)) = newest.and_then(|attempt| Some((attempt, attempt.evidence.answers()?)))
    else {
        return Ok(None);
    };
    let set = player.open(task, attempt.seed, Lettering::AsWritten)?;
    let open = match &attempt.evidence {
        Evidence::Induction { code, .. } if !code.is_empty() => {
            forgiving(player.about_code(&set, code))?.unwrap_or(set)
        }
        _ => set,
    };
    let mut shell = open.start.clone();
    forgiving((PROOF.resume)(&mut shell, answers, 0))?;
    Ok(open.has_finished_proof_in(&shell).then(|| OpenTask { resumed: Some(shell), ..open }))
}

/// With any that were taken on an earlier visit, or in another tab.
pub fn steps_of_help_taken(open: &OpenTask, work: &TaskWork) -> usize {
    let left = work.unfinished.as_ref().filter(|left| left.is_of(open.task.version, open.seed));
    left.map_or(0, |left| left.steps_of_help).max(open.hints_given)
}

fn resume(open: &OpenTask, left: Option<&Unfinished>, work: &TaskWork) -> Result<Shell> {
    let mut shell = open.start.clone();
    if let Some(kept) = left.and_then(|left| left.kept.as_ref()) {
        shell.towers.keep_solutions(kept.replay(&mut Budget::new(&open.start.context.cancel))?.1);
    }
    if let Some(questioner) = open.description.questioner {
        let since_last_right = work.attempts.iter().rev().take_while(|attempt| !attempt.correct);
        let mistakes = since_last_right.filter(|attempt| attempt.seed == open.seed || !open.is_random());
        (questioner.resume)(&mut shell, left.map_or(&[], |left| &left.answers), mistakes.count())?;
    }
    Ok(shell)
}

/// Notes the open task's instance, the answers to its quiz or proof, the help taken, and the kept solutions.
pub fn keep_place(turn: &mut Turn) -> Result<()> {
    let (Some(open), Some(_)) = (turn.session.task.clone(), &turn.session.lesson) else { return Ok(()) };
    let shell = turn.session.shell.clone();
    keep_place_in(turn, &open, &shell)
}

pub fn keep_place_in(turn: &mut Turn, open: &OpenTask, shell: &Shell) -> Result<()> {
    let no_game = Game::new(open.start.game().position().clone());
    let kept =
        shell.towers.kept_solutions().next().map(|_| Save::of(&no_game, shell.towers.kept_solutions()));
    let left = Unfinished {
        time: Stamp::UNKNOWN,
        version: open.task.version,
        first_seed: Player::current(turn)?.seed_for(&open.task, turn.session.students_seed()),
        seed: open.seed,
        is_shuffled: open.instance.options.are_shuffled(),
        answers: open.answers_in(shell).unwrap_or_default().to_vec(),
        code: students_code(open.start.sequences()),
        steps_of_help: open.steps_of_help(),
        kept: kept.filter(|kept| kept.size() <= LOGGED_BYTES),
    };
    log(turn, &open.task, |work, time| work.leave(Unfinished { time, ..left }))
}
