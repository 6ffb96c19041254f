//! `learn`, and the commands that move about in a lesson.

use std::rc::Rc;

use super::player::Player;
use super::task::Posed;
use crate::app::pager::Pager;
use crate::app::session::{Flow, Session, Stop};
use crate::base::text::{excerpt, near};
use crate::base::{Error, Kind, Result};
use crate::files::work::Status;
use crate::lesson::library;
use crate::lesson::progress::{Catalogue, Listing, TaskList};
use crate::shell::Summary;
use crate::shell::summary::Notice;
use crate::syntax::Args;

pub fn learn(session: &mut Session, args: &mut Args) -> Flow {
    if args.is_empty() {
        return session.list_lessons();
    }
    let name = args.take_rest();
    session.start_lesson(name.text).map_err(|stop| match stop {
        Stop::Error(error) if error.kind == Kind::UnknownName => error.at(name.span).into(),
        other => other,
    })
}

impl Session<'_> {
    pub fn list_lessons(&mut self) -> Flow {
        self.update_progress(|_| ())?;
        let mut listings = Vec::new();
        for id in library::ids() {
            let player = self.open_lesson(id)?;
            let lesson = &player.lesson;
            let done = lesson.tasks().filter(|(_, task)| self.status(&player, task) == Status::Done).count();
            listings.push(Listing {
                tasks: lesson.tasks().count(),
                done,
                id: lesson.id.clone(),
                title: lesson.title.clone(),
            });
        }
        let catalogue = Rc::new(Catalogue(listings));
        self.shell.last = Some(catalogue.clone());
        Ok(self.tell(&*catalogue)?)
    }

    fn current_player(&self) -> Result<Player> {
        let presented = self.presentation.as_ref().map(|presentation| &presentation.player);
        self.course.as_ref().map(|course| &course.player).or(presented).cloned().ok_or_else(no_lesson)
    }
}

fn no_lesson() -> Error {
    Kind::State.error("No lesson is open.").hint("`learn` lists them.")
}

pub fn skip(session: &mut Session, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let player = session.current_player()?;
    let Some(task) = session.task.as_ref().map(|open| open.task.clone()) else {
        // With no task open, what is skipped is the reading before the next one.
        session.unread_lesson = Pager::default();
        let upcoming = session.course.as_mut().and_then(|course| course.upcoming.take());
        session.course.iter_mut().for_each(|course| {
            course.next_block -= usize::from(upcoming.is_some());
            course.is_due = true;
        });
        return Ok(Notice::new("", Summary::of("task", None::<&str>).with("status", None::<&str>)));
    };
    session.log(&task.id, |work| work.skipped = true);
    session.close_task();
    let summary = Summary::of("task", task.id.as_str()).with("status", session.status(&player, &task).name());
    Ok(Notice::new(format!("Skipped. `task {}` comes back to it.", task.id), summary))
}

pub fn tasks(session: &mut Session, args: &mut Args) -> Result<TaskList> {
    args.end()?;
    let player = session.current_player()?;
    session.update_progress(|_| ())?;
    Ok(session.task_list(&player))
}

fn posed(session: &Session) -> Result<Posed> {
    session.task.as_ref().map(|open| open.posed(&session.shell)).ok_or_else(|| session.no_task())
}

pub fn go_to_task(session: &mut Session, args: &mut Args) -> Result<Posed> {
    if args.is_empty() {
        return posed(session);
    }
    let (player, word) = (session.current_player()?, args.take_rest());
    let by_number = || player.lesson.tasks().nth(word.text.parse::<usize>().ok()?.checked_sub(1)?);
    let found =
        player.lesson.tasks().find(|(_, task)| task.id.eq_ignore_ascii_case(word.text)).or_else(by_number);
    let (block, task) = found.ok_or_else(|| {
        let meant = near(word.text, player.lesson.tasks().map(|(_, task)| task.id.as_str()), 1).pop();
        Kind::UnknownName
            .error(format!("This lesson has no task \"{}\".", excerpt(word.text)))
            .hint(meant.map_or("`tasks` lists them.".into(), |meant| format!("Did you mean `task {meant}`?")))
            .at(word.span)
    })?;
    if session.presentation.is_some() {
        session.present_task(block)?;
        return posed(session);
    }
    let open = player.open(task, session.seed_for(&player, task)?)?;
    let course = session.course.as_mut().ok_or_else(no_lesson)?;
    course.seek(block + 1)?;
    course.upcoming = None;
    course.own.get_or_insert_with(|| session.shell.clone());
    session.unread_lesson = Pager::default();
    session.begin(open.clone());
    Ok(open.posed(&session.shell))
}

pub fn leave(session: &mut Session, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let presented = session.presentation.take().map(|presentation| presentation.lesson().id.clone());
    let course = session.course.take();
    let id = course.as_ref().map(|course| course.lesson().id.clone()).or(presented).ok_or_else(no_lesson)?;
    (session.task, session.unread_lesson) = (None, Pager::default());
    course.and_then(|course| course.own).into_iter().for_each(|own| session.adopt(own));
    Ok(Notice::new(
        "The lesson is closed. `learn` with its name takes it up again.",
        Summary::of("lesson", id),
    ))
}
