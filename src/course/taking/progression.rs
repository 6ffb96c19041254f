//! Moves a student through a lesson, as far as the next task each time.

use std::rc::Rc;

use super::choosing::player_for_student;
use super::log::reload_progress;
use super::other_work::take_up_work_from_old_link;
use super::practice;
use super::unfinished::open_for_student;
use crate::base::Result;
use crate::base::markup::Role;
use crate::course::player::Player;
use crate::formats::status::Status;
use crate::lesson::{LessonBlock, Task};
use crate::render::output::{Passage, PassageKind, Reading};
use crate::render::{self, BlockWriter, Transcript, View};
use crate::session::cursor::{Course, Cursor, OpenLesson, TextStart};
use crate::session::open_task::OpenTask;
use crate::session::{Session, Stop, Turn};
use crate::topics::Shell;

pub fn start(turn: &mut Turn, name: &str) -> Result<()> {
    reload_progress(turn)?;
    let player = player_for_student(name, turn)?;
    begin(turn, &player)
}

pub fn begin(turn: &mut Turn, player: &Player) -> Result<()> {
    take_up_work_from_old_link(turn, &player.lesson)?;
    let player = player.as_set(turn.session);
    let next_block = past_done_tasks(&player, turn.session, 0)?;
    let demo = player.demo_shell_at(next_block)?;

    let session = &mut *turn.session;
    let start = if next_block == 0 { TextStart::AtTheTop } else { TextStart::AfterOtherText };
    let course = Course::new(next_block, demo, session.own_shell(), start);
    session.lesson =
        Some(OpenLesson::new(player.lesson.clone(), player.style, Cursor::Course(Box::new(course))));
    session.task = None;

    if next_block > 0 {
        let remark = "(going on from where you stopped; `tasks` lists them all)";
        turn.show(|writer| writer.lead(Role::Heading, &player.lesson.title, remark))?;
    }
    Ok(())
}

/// The block after the tasks that come next and are finished, or were skipped for want of Python. Their text has been read.
fn past_done_tasks(player: &Player, session: &Session, from: usize) -> Result<usize> {
    let mut next_block = from;
    for (index, task) in player.lesson.tasks().skip_while(|(index, _)| *index < from) {
        let status = player.status(task, session)?;
        let is_passed = status.is_answered() || (status == Status::Skipped && !player.can_judge(task));
        if !is_passed {
            break;
        }
        next_block = index + 1;
    }
    Ok(next_block)
}

/// Moves the cursor to the next task not done, or to the end, and offers all that it passed.
pub fn go_on(turn: &mut Turn) -> Result<()> {
    let is_chosen = turn.session.course().is_some_and(|course| course.upcoming.is_some());
    if is_chosen || turn.session.practice().is_some() {
        return offer_task_alone(turn, is_chosen);
    }
    let player = Player::current(turn)?;
    let part = match LessonPart::lay_out(turn, &player) {
        Err(error) if error.request().is_some() => return Err(error),
        laid_out => laid_out,
    };
    let text_start = turn.session.lesson.as_mut().and_then(|open| open.course()?.due.take());
    let name = if player.lesson.is_built_in() { &player.lesson.id } else { &player.lesson.origin };
    let part = part.map_err(|error| error.hint(format!("`learn {name}` takes up the lesson again.")))?;

    let session = &mut *turn.session;
    session.forget_verdict();
    // An open quiz would take the Enter that reads on.
    session.shell.close_activity();
    if part.has_run_commands {
        session.adopt(part.demo.clone());
    }
    if let Some(course) = session.lesson.as_mut().and_then(OpenLesson::course) {
        course.next_block = part.next_block;
        course.demo = part.demo;
        course.upcoming = part.task;
        course.card = None;
    }

    offer(turn, part.transcripts, text_start == Some(TextStart::AfterOtherText))
}

/// A fresh instance, or a task for practice, comes with none of the lesson's text.
fn offer_task_alone(turn: &mut Turn, is_chosen: bool) -> Result<()> {
    let drawn = match turn.session.practice().cloned() {
        Some(practice) if !is_chosen => practice::draw(turn, &practice),
        _ => Ok(()),
    };
    if drawn.as_ref().is_err_and(|error| error.request().is_some()) {
        return drawn;
    }
    turn.session.forget_verdict();
    let Some(course) = turn.session.lesson.as_mut().and_then(OpenLesson::course) else { return drawn };
    course.due = None;
    let Some(open) = course.upcoming.clone() else { return drawn };
    turn.session.shell.close_activity();
    let transcript = written(turn, |writer| open.posed(&open.start).show(writer))?;
    offer(turn, vec![transcript], true)
}

/// Hands the front end some of the lesson, to show at its reader's pace.
pub fn offer(turn: &mut Turn, transcripts: Vec<Transcript>, is_after_other_text: bool) -> Result<()> {
    let mut parts = Vec::new();
    if turn.session.settings.voice.is_for_people() {
        for transcript in transcripts.into_iter().filter(|transcript| !transcript.text.is_empty()) {
            if is_after_other_text || !parts.is_empty() {
                parts.push(written(turn, |writer| writer.gap())?.blocks);
            }
            parts.push(transcript.blocks);
        }
    }
    let reading = turn.output.offer(Passage { kind: PassageKind::Lesson, parts })?;
    note_reading(turn.session, reading);
    Ok(())
}

pub fn read_on(turn: &mut Turn) -> Result<()> {
    let reading = turn.output.read_on()?;
    note_reading(turn.session, reading);
    Ok(())
}

/// A student who has caught up with the cursor gets its task, or at the end their own shell.
pub fn note_reading(session: &mut Session, reading: Reading) {
    let has_task = session.task.is_some();
    let Some(open) = &mut session.lesson else { return };
    open.is_being_read = reading == Reading::Unfinished;
    let block_count = open.lesson.blocks.len();
    let (Some(course), Reading::Finished) = (open.course(), reading) else { return };
    if let Some(task) = course.upcoming.take() {
        session.begin(task);
    } else if course.next_block == block_count
        && !has_task
        && let Some(own) = course.own.take()
    {
        session.adopt(own);
    }
}

/// Moves the cursor to a task, wherever that is.
pub fn open_task(turn: &mut Turn, player: &Player, block: usize, task: &Rc<Task>) -> Result<()> {
    let mut opened = open_for_student(turn, player, task)?;
    let demo = player.demo_shell_at(block + 1)?;
    let session = &mut *turn.session;
    let own_game = session.lesson.as_mut().and_then(OpenLesson::course);
    let left = own_game.and_then(|course| course.left_game.take_if(|left| left.task.id == task.id));
    session.set_game_aside();
    if let Some(open) = &mut session.lesson {
        open.is_being_read = false;
        if let Some(course) = open.course() {
            // It may be the open task itself that is asked for.
            opened = course.left_game.take_if(|left| left.task.id == task.id).or(left).unwrap_or(opened);
            course.next_block = block + 1;
            course.demo = demo;
            course.upcoming = None;
            course.practice = None;
            course.own.get_or_insert_with(|| session.shell.clone());
        }
    }
    session.begin(opened);
    Ok(())
}

/// The lesson from the cursor to its next stop. Laying it out changes nothing, so that it can wait and start again.
struct LessonPart {
    next_block: usize,
    demo: Shell,
    has_run_commands: bool,
    task: Option<OpenTask>,
    transcripts: Vec<Transcript>,
}

impl LessonPart {
    /// A block that fails is reported and passed over, so that a broken lesson never traps a student.
    fn lay_out(turn: &mut Turn, player: &Player) -> Result<LessonPart> {
        let mut part = LessonPart::starting_at_cursor(turn.session, player)?;
        while let (Some(block), None) = (player.lesson.blocks.get(part.next_block), &part.task) {
            match part.take(block, turn, player) {
                Ok(transcript) => part.transcripts.push(transcript),
                Err(error) if error.is_halt() => return Err(error),
                Err(error) => turn.warn(format!("Part of this lesson is passed over. {error}")),
            }
            part.next_block += 1;
        }
        if part.task.is_none() {
            let tasks = player.task_list(turn.session)?;
            let way_on = player.way_on(tasks.tasks.iter().map(|task| task.status), turn.session);
            part.transcripts.push(written(turn, |writer| tasks.show_ending(writer, &way_on))?);
        }
        Ok(part)
    }

    fn starting_at_cursor(session: &Session, player: &Player) -> Result<LessonPart> {
        let Some(OpenLesson { cursor: Cursor::Course(course), .. }) = &session.lesson else {
            return Err(session.no_task());
        };
        let next_block = past_done_tasks(player, session, course.next_block)?;
        let demo = match next_block == course.next_block {
            true => course.demo.clone(),
            false => player.demo_shell_at(next_block)?,
        };
        Ok(LessonPart { next_block, demo, has_run_commands: false, task: None, transcripts: Vec::new() })
    }

    fn take(&mut self, block: &LessonBlock, turn: &mut Turn, player: &Player) -> Result<Transcript> {
        match block {
            LessonBlock::Prose(text) => written(turn, |writer| writer.markdown(text)),
            LessonBlock::Demo(commands) => {
                let mut transcript = Transcript::new(turn.output.audience().looking_on());
                let voice = turn.session.settings.voice.in_lesson();
                self.has_run_commands = true;
                match player.demo(commands, &mut self.demo, &mut transcript, voice).map_err(Stop::into_error)
                {
                    Err(error) if error.is_unrun_python() => written(turn, |writer| {
                        writer.add(render::Block::Typed(commands.commands.text.clone()));
                        writer.tell(Role::Warning, error.to_string());
                    }),
                    result => result.map(|()| transcript),
                }
            }
            LessonBlock::Task(task) if player.status(task, turn.session)?.is_answered() => {
                let remark =
                    format!("You have already answered the task {0}. `task {0}` opens it again.", task.id);
                written(turn, |writer| writer.tell(Role::Faint, remark))
            }
            LessonBlock::Task(task) => {
                let open = self.task.insert(open_for_student(turn, player, task)?);
                written(turn, |writer| open.posed(open.first_shell()).show(writer))
            }
        }
    }
}

pub fn written(turn: &Turn, write: impl FnOnce(&mut BlockWriter)) -> Result<Transcript> {
    Transcript::of(turn.output.audience().looking_on(), turn.session.shell.style, write)
}
