//! `answer` and `retry`, and what a line means while something is being asked.

use std::rc::Rc;

use super::attempt::{Judged, TaskOutcome, attempt, note};
use super::hint;
use super::unfinished::keep_place;
use crate::base::Result;
use crate::course::own_code;
use crate::formats::evidence::Evidence;
use crate::lesson::goal::Answerer;
use crate::session::Turn;
use crate::session::command::Handler;
use crate::session::meaning::is_asking_for_help;
use crate::session::open_task::{OpenTask, Posed};
use crate::syntax::Args;
use crate::topics::command::Reply;
use crate::topics::proofs::proving::{self, Happening};
use crate::topics::stepping::quiz;
use crate::topics::towers::play;
use crate::topics::undo::keep_last_try;

pub fn answer(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let session = &*turn.session;
    if args.rest().starts_with(": ") {
        args.symbol(":");
    }
    if (session.task.is_some() || session.shell.is_asking()) && is_asking_for_help(session, args.rest()) {
        return hint::for_the_lost(turn);
    }
    let open = match &session.task {
        _ if session.shell.is_quizzing() => return answer_quiz(turn, args),
        _ if session.shell.is_asking() => return answer_proof(turn, args),
        None if session.is_reading() => return Err(session.no_task()),
        None => return answer_quiz(turn, args),
        Some(open) => open,
    };
    // A goal that is met by a command such as `guess` finds the attempt in that command's reply.
    if let Handler::OnShell(run) = turn.table.entry(open.description.verb).run {
        return run(&mut turn.session.shell, args);
    }
    // With no lesson open, it is a model solution that is being run.
    let is_authors = session.lesson.is_none() && !open.instance.options.are_shuffled();
    let evidence =
        open.key.read_answer(args, if is_authors { Answerer::Author } else { Answerer::Student })?;
    attempt(turn, evidence, None)
}

fn answer_quiz(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let text = args.rest().to_string();
    let asked = Rc::new(quiz::answer(&mut turn.session.shell, args)?);
    let Some(open) = turn.session.task.clone().filter(|open| open.is_quiz_of(&turn.session.shell)) else {
        return Ok(asked);
    };
    let mut answers = asked.now.activity.quiz.clone().unwrap_or_default().answers;
    let stage = match &asked.feedback {
        _ if asked.now.activity.is_done() => Stage::Finished,
        Some((false, _)) => {
            answers.push(text);
            Stage::Slipped
        }
        _ => Stage::UnderWay,
    };
    after_one_of_many(turn, &open, asked, Evidence::Quiz(answers), stage)
}

fn answer_proof(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let text = args.clone().take_rest().text.to_string();
    let progress = Rc::new(proving::answer(&mut turn.session.shell, args)?);
    let Some(open) = turn.session.task.clone().filter(|open| open.is_proof_of(&turn.session.shell)) else {
        return Ok(progress);
    };
    let mut answers = progress.draft.answers.clone();
    let stage = match &progress.happening {
        _ if progress.draft.is_finished() => Stage::Finished,
        // A line that could not be decided is no fault of the student's.
        Happening::Refused(objection) if objection.mistake.is_some() => {
            answers.push(text);
            Stage::Slipped
        }
        _ => Stage::UnderWay,
    };
    after_one_of_many(turn, &open, progress, Evidence::Proof(answers), stage)
}

/// Where an answer leaves a task's quiz or proof.
enum Stage {
    UnderWay,
    Slipped,
    Finished,
}

/// `evidence` has the right answers so far, and then the wrong one if the student has slipped.
fn after_one_of_many(
    turn: &mut Turn,
    open: &OpenTask,
    reply: Rc<dyn Reply>,
    evidence: Evidence,
    stage: Stage,
) -> Result<Rc<dyn Reply>> {
    match stage {
        Stage::Finished => return attempt(turn, evidence, Some(reply)),
        Stage::Slipped if open.task.has_mastery && turn.session.course().is_some() => {
            return attempt(turn, evidence, None);
        }
        Stage::Slipped => note(turn, open, open.attempt(evidence, false, 0))?,
        Stage::UnderWay => keep_place(turn)?,
    }
    Ok(Rc::new(Judged { reply: Some(reply), task: open.task.id.clone(), outcome: TaskOutcome::PartWay }))
}

/// Where a quiz is asking for a move, making one is the natural way to answer.
pub fn make_move(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match turn.session.shell.activity() {
        Some(open) if open.is_open_quiz() && open.drives_board() => answer_quiz(turn, args),
        _ => Ok(Rc::new(play::make_move(&mut turn.session.shell, args)?)),
    }
}

pub fn retry(turn: &mut Turn, args: &mut Args) -> Result<Posed> {
    args.end()?;
    let session = &mut *turn.session;
    let open = session.task.clone().ok_or_else(|| session.no_task())?;
    let quiz =
        session.shell.activity().filter(|_| open.is_quiz_of(&session.shell)).and_then(|set| set.quiz.clone());
    let mut fresh = open.start.clone();
    fresh.towers.add_solutions_of(&session.shell.towers);
    if quiz.is_none() {
        keep_last_try(&mut fresh, &session.shell);
    }
    session.adopt(fresh);
    session.task = Some(OpenTask { failed_case: None, ..open.clone() });
    if let Some(quiz) = quiz {
        session.shell.count_earlier_mistakes(quiz.mistakes);
        keep_place(turn)?;
    } else if open.is_proof_of(&session.shell) {
        keep_place(turn)?;
    } else if open.instance.function_name().is_some() {
        let place = session.code_place();
        if own_code::go_back_to_starter(turn, &place)? {
            turn.show(|page| {
                page.say("This task's code starts again. Yours is kept, and `recover 1` brings it back.")
            })?;
        }
    }
    Ok(open.posed(&turn.session.shell))
}
