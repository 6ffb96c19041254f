//! `answer` and `retry`: for a task, or for a run of questions such as a quiz or a proof.

use std::rc::Rc;

use super::arrange::arrange;
use super::attempt::{Judged, TaskOutcome, attempt, note};
use super::hint;
use super::unfinished::keep_place;
use crate::base::Result;
use crate::course::own_code;
use crate::lesson::goal::Answerer;
use crate::session::Turn;
use crate::session::line_reading::is_asking_for_help;
use crate::session::open_task::{OpenTask, PosedTask};
use crate::session::table::Handler;
use crate::syntax::Args;
use crate::topics::asking;
use crate::topics::command::Reply;
use crate::topics::proofs::proving;
use crate::topics::questioner::{AnswerEffect, MarkedReply, Questioner, no_question};
use crate::topics::stepping::quiz::QUIZ;
use crate::topics::towers::play;

pub fn answer(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let session = &*turn.session;
    if args.rest().starts_with(": ") {
        args.symbol(":");
    }
    if (session.task.is_some() || session.is_asking()) && is_asking_for_help(session, args.rest()) {
        return hint::for_the_lost(turn);
    }
    let is_all_that_is_open = session.task.is_none() && !session.is_asking() && !session.is_reading();
    if (is_all_that_is_open && session.shell.finished_proof().is_some())
        || proving::is_after_the_end(&session.shell, args.rest())
    {
        return Ok(Rc::new(proving::afterthought(&mut turn.session.shell, args)?));
    }
    // A task that is done opens with its proof, and an answer begins a new one.
    if session.task.as_ref().is_some_and(|open| open.has_finished_proof_in(&session.shell)) {
        retry(turn, &mut Args::of(""))?;
    }
    turn.session.shell.forget_last_proof();
    let session = &*turn.session;
    if let Some(questioner) = asking::questioner(&session.shell) {
        return answer_question(turn, questioner, args);
    }
    let Some(open) = &session.task else {
        return Err(if session.is_reading() { session.no_task() } else { no_question() });
    };
    if let Some(mixed) = open.offered_lines() {
        let open = open.clone();
        return Ok(Rc::new(arrange(turn, &open, &mixed, args)?));
    }
    if open.description.passes_answers_on
        && let Handler::OnShell(run) = turn.table.entry(open.description.verb).run
    {
        return run(&mut turn.session.shell, args);
    }
    // With no lesson open, it is a model solution that is being run.
    let is_authors = session.lesson.is_none() && !open.instance.options.are_shuffled();
    let evidence =
        open.key.read_answer(args, if is_authors { Answerer::Author } else { Answerer::Student })?;
    attempt(turn, evidence, None)
}

/// In a task, the end of the run is an attempt, and so is each slip on the way.
fn answer_question(turn: &mut Turn, questioner: &Questioner, args: &mut Args) -> Result<Rc<dyn Reply>> {
    let task = turn.session.task.clone().filter(|open| open.is_asking_in(&turn.session.shell));
    let MarkedReply { reply, effect } = (questioner.answer)(&mut turn.session.shell, args)?;
    let Some(open) = task else { return Ok(reply) };
    let mut answers = open.answers_in(&turn.session.shell).unwrap_or_default().to_vec();
    match effect {
        AnswerEffect::Finished => {
            let evidence = (questioner.evidence)(answers, &open.start, &turn.session.shell);
            return attempt(turn, evidence, Some(reply));
        }
        AnswerEffect::Slipped(wrong) => {
            answers.push(wrong);
            let evidence = (questioner.evidence)(answers, &open.start, &turn.session.shell);
            if open.task.has_mastery && turn.session.replaces_instances() {
                return attempt(turn, evidence, None);
            }
            note(turn, &open, open.attempt(evidence, false, 0))?;
        }
        AnswerEffect::UnderWay => keep_place(turn)?,
    }
    Ok(Rc::new(Judged { reply: Some(reply), task: open.task.id.clone(), outcome: TaskOutcome::PartWay }))
}

/// Where a quiz is asking for a move, making one is the natural way to answer.
pub fn make_move(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match turn.session.shell.activity() {
        Some(open) if open.is_open_quiz() && open.drives_board() => answer_question(turn, &QUIZ, args),
        _ => Ok(Rc::new(play::make_move(&mut turn.session.shell, args)?)),
    }
}

pub fn retry(turn: &mut Turn, args: &mut Args) -> Result<PosedTask> {
    args.end()?;
    let session = &mut *turn.session;
    let open = session.task.clone().ok_or_else(|| session.no_task())?;
    let questioner = open.description.questioner.filter(|_| open.answers_in(&session.shell).is_some());
    let mut fresh = open.start.clone();
    fresh.towers.add_solutions_of(&session.shell.towers);
    match questioner {
        Some(questioner) => (questioner.carry_over)(&mut fresh, &session.shell),
        None => fresh.keep_last_try(&session.shell),
    }
    session.adopt(fresh);
    session.task = Some(OpenTask { failed_case: None, ..open.clone() });
    if open.description.questioner.is_some() {
        keep_place(turn)?;
    } else if open.instance.function_name().is_some() {
        let place = session.code_place();
        if own_code::go_back_to_starter(turn, &place)? {
            turn.show(|writer| {
                writer.say_with_advice(
                    "This task's code starts again, and yours is kept as an earlier version.",
                    "`recover 1` brings it back.",
                )
            })?;
        }
    }
    Ok(open.posed(&turn.session.shell))
}
