//! `learn`, and the commands that move about in a lesson.

use std::rc::Rc;

use super::attempt::close_task;
use super::catalogue::catalogue;
use super::log::{log, reload_progress};
use super::progression::{self, offer, open_task, written};
use super::{cards, recall};
use crate::base::error::forgiving;
use crate::base::text::{excerpt, near};
use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::course::present;
use crate::formats::status::Status;
use crate::lesson::listing::TaskList;
use crate::lesson::{Lesson, LessonBlock, Task};
use crate::render::summary::Notice;
use crate::render::{Summary, Transcript, Value, View};
use crate::session::cursor::OpenLesson;
use crate::session::open_task::PosedTask;
use crate::session::{Flow, Session, Stop, Turn, Voice};
use crate::syntax::{Args, Word};

pub fn learn(turn: &mut Turn, args: &mut Args) -> Flow {
    if args.is_empty() {
        return Ok(list_lessons(turn)?);
    }
    let name = args.take_rest();
    match progression::start(turn, name.text) {
        Err(error) if error.kind == Kind::UnknownName => Err(error.at(name.span).into()),
        result => Ok(result?),
    }
}

pub fn list_lessons(turn: &mut Turn) -> Result<()> {
    reload_progress(turn)?;
    if let Some(kept) = &turn.session.kept_lessons {
        kept.refresh();
    }
    let catalogue = Rc::new(catalogue(turn.session, turn.table, &mut Player::status)?);
    turn.session.shell.last = Some(catalogue.clone());
    turn.tell(&*catalogue)
}

pub fn skip(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let player = Player::current(turn)?;
    let Some(task) = turn.session.task.as_ref().map(|open| open.task.clone()) else {
        return skip_reading(turn);
    };
    if turn.session.practice().is_some() {
        recall::note_slip(turn)?;
        pass_task(turn.session);
        return Ok(Notice::new(
            "Skipped.",
            Summary::of("task", task.id.as_str()).with("status", Value::Null),
        ));
    }
    let is_presented = turn.session.lesson.as_ref().is_some_and(OpenLesson::is_presented);
    let status = match player.status(&task, turn.session)? {
        Status::Open if !is_presented => Status::Skipped,
        unchanged => unchanged,
    };
    log(turn, &task, |work, _| work.skipped = true)?;
    pass_task(turn.session);
    let summary = Summary::of("task", task.id.as_str()).with("status", status.name());
    Ok(Notice::new(format!("Skipped. `task {}` comes back to it.", task.id), summary))
}

/// There is no verdict to keep in view.
fn pass_task(session: &mut Session) {
    session.task = None;
    close_task(session);
}

/// With no task open, what is skipped is the reading before the next one.
fn skip_reading(turn: &mut Turn) -> Result<Notice> {
    let nothing = Notice::new("", Summary::of("task", Value::Null).with("status", Value::Null));
    if turn.session.course().is_some_and(|course| course.card.is_some()) {
        return cards::skip_text(turn).map(|()| nothing);
    }
    if let Some(open) = &mut turn.session.lesson {
        open.is_being_read = false;
        if let Some(course) = open.course()
            && course.upcoming.take().is_some()
        {
            course.next_block -= 1;
        }
    }
    close_task(turn.session);
    Ok(nothing)
}

pub fn tasks(turn: &mut Turn, args: &mut Args) -> Result<TaskList> {
    args.end()?;
    let player = Player::current(turn)?;
    reload_progress(turn)?;
    player.task_list(turn.session)
}

pub fn go_to_task(turn: &mut Turn, args: &mut Args) -> Result<PosedTask> {
    if !args.is_empty() {
        let player = Player::current(turn)?;
        let (block, task) = find_task(&player.lesson, &args.take_rest())?;
        match turn.session.lesson.as_ref().is_some_and(OpenLesson::is_presented) {
            true => present::go_to_task(turn, block)?,
            false => open_task(turn, &player, block, task)?,
        }
    }
    let session = &turn.session;
    session.task.as_ref().map(|open| open.posed(&session.shell)).ok_or_else(|| session.no_task())
}

/// By id or by number. Gives its place among the blocks too.
fn find_task<'a>(lesson: &'a Lesson, word: &Word) -> Result<(usize, &'a Rc<Task>)> {
    let by_id = lesson.tasks().find(|(_, task)| task.id.eq_ignore_ascii_case(word.text));
    let by_number = || lesson.tasks().nth(word.text.parse::<usize>().ok()?.checked_sub(1)?);
    by_id.or_else(by_number).ok_or_else(|| {
        let hint = match near(word.text, lesson.tasks().map(|(_, task)| task.id.as_str()), 1).pop() {
            Some(meant) => format!("Did you mean `task {meant}`?"),
            None => "`tasks` lists them.".into(),
        };
        let message = format!("This lesson has no task \"{}\".", excerpt(word.text));
        Kind::UnknownName.error(message).hint(hint).at(word.span.clone())
    })
}

pub fn next(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let session = &*turn.session;
    let result = match &session.lesson {
        Some(_) if session.is_reading() => Ok(cards::read_on(turn)?),
        Some(open) if open.is_presented() => present::next_slide(turn),
        _ if session.task.is_some() => {
            return Err(Kind::State
                .error("A task is open.")
                .hint("Do it, or type `skip` to leave it for later."));
        }
        Some(_) => Ok(turn.show(|writer| writer.say("That is the end of the lesson."))?),
        None => {
            return Err(Kind::State
                .error("No lesson is open.")
                .hint("To go forward in a trace, type `step`."));
        }
    };
    present::moved(turn, result)
}

pub fn leave(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let id = Player::current(turn)?.lesson.id.clone();
    let session = &mut *turn.session;
    let text = match session.practice() {
        Some(practice) => format!("That ends the practice. You got {} right.", practice.right),
        None => "The lesson is closed. `learn` with its name takes it up again.".into(),
    };
    session.task = None;
    if let Some(own) = session.lesson.take().and_then(|mut open| open.course()?.own.take()) {
        session.adopt(own);
    }
    Ok(Notice::new(text, Summary::of("lesson", id)))
}

pub fn reread(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let player = Player::current(turn)?;
    let open = turn.session.task.clone().ok_or_else(|| turn.session.no_task())?;
    let blocks = &player.lesson.blocks;
    let is_task = |block: &LessonBlock| matches!(block, LessonBlock::Task(_));
    let own = player.lesson.tasks().nth(open.number - 1).map_or(0, |(index, _)| index);
    // Tasks that follow each other share the text before the first.
    let end = blocks[..own].iter().rposition(|block| !is_task(block)).map_or(0, |index| index + 1);
    let start = blocks[..end].iter().rposition(is_task).map_or(0, |index| index + 1);

    let (mut demo, mut transcripts, mut prose) = (player.demo_shell_at(start)?, Vec::new(), String::new());
    for block in &blocks[start..end] {
        match block {
            LessonBlock::Prose(text) => {
                prose += text;
                transcripts.push(written(turn, |writer| writer.markdown(text))?);
            }
            LessonBlock::Demo(commands) => {
                let mut transcript = Transcript::new(turn.output.audience().looking_on());
                let shown = player.demo(commands, &mut demo, &mut transcript, Voice::Echoed);
                transcripts.extend(forgiving(shown.map_err(Stop::into_error))?.map(|()| transcript));
            }
            LessonBlock::Task(_) => {}
        }
    }
    transcripts.push(written(turn, |writer| open.posed(&turn.session.shell).show(writer))?);
    offer(turn, transcripts, false)?;
    Ok(Notice::new("", Summary::of("task", open.task.id.as_str()).with("text", prose.trim())))
}
