//! `practice`: fresh instances without end, most often of the tasks that the student has missed.

use std::rc::Rc;

use super::log::reload_progress;
use crate::base::markup::Role;
use crate::base::random::{Random, derive_seed};
use crate::base::{Kind, Result};
use crate::course::own_code;
use crate::course::player::Player;
use crate::formats::programs::{Place, Purpose};
use crate::formats::work::TaskWork;
use crate::lesson::{Lettering, Task, library};
use crate::session::cursor::{Course, Cursor, OpenLesson, Practice, TextStart};
use crate::session::open_task::OpenTask;
use crate::session::{Flow, Session, Turn};
use crate::syntax::Args;

/// A task that never varies is set only if it was missed, or if this many draws find nothing better.
const MOST_DRAWS: usize = 20;

struct PracticeTask {
    player: Player,
    block: usize,
    task: Rc<Task>,
    is_missed: bool,
}

pub fn practice(turn: &mut Turn, args: &mut Args) -> Flow {
    let name = args.take_rest();
    match start(turn, Some(name.text).filter(|name| !name.is_empty())) {
        Err(error) if error.kind == Kind::UnknownName => Err(error.at(name.span).into()),
        result => Ok(result?),
    }
}

pub fn start(turn: &mut Turn, lesson: Option<&str>) -> Result<()> {
    reload_progress(turn)?;
    let open = turn.session.lesson.as_ref().filter(|open| open.lesson.tasks().next().is_some());
    let player = match (lesson, open) {
        (None, Some(_)) => Player::current(turn)?,
        _ => Player::named(lesson.unwrap_or(library::FIRST_WITH_TASKS), turn)?,
    };
    let is_whole_course = lesson.is_none() && player.lesson.is_built_in();
    let earlier_seed = turn.session.practice().map_or(turn.session.settings.seed, |earlier| earlier.seed);
    let seed = derive_seed(earlier_seed, &["practice"]);
    let practice = Practice { is_whole_course, seed, right: 0, missed: Vec::new(), last: None };
    if candidates(&player, &practice, turn)?.is_empty() {
        return Err(Kind::State
            .error("That lesson has no tasks to practise.")
            .hint("`learn` lists the lessons."));
    }

    let course =
        Course::new(0, player.demo_shell_at(0)?, turn.session.own_shell(), TextStart::AfterOtherText);
    let course = Course { practice: Some(practice), ..course };
    turn.session.lesson =
        Some(OpenLesson::new(player.lesson, player.style, Cursor::Course(Box::new(course))));
    turn.session.task = None;
    let remark = "What you have missed comes up most. Nothing here is graded, and `leave` ends it.";
    turn.show(|writer| writer.lead(Role::Heading, "Practice.", remark))
}

/// Makes another task the upcoming one, and its lesson the open one. If it fails, nothing changes.
pub fn draw(turn: &mut Turn, practice: &Practice) -> Result<()> {
    let all = candidates(&Player::current(turn)?, practice, turn)?;
    let mut random = Random::new(practice.seed);
    let (mut chosen, mut open) = pick(&all, &mut random)?;
    for _ in 1..MOST_DRAWS {
        let is_repeat =
            practice.last.as_ref() == Some(&(chosen.task.id.clone(), open.instance.values.clone()));
        let is_stale = is_repeat && !open.start.has_used_seed();
        if (chosen.is_missed || open.is_random()) && !is_stale {
            break;
        }
        (chosen, open) = pick(&all, &mut random)?;
    }

    open = chosen.player.with_own_function(open, turn.session);
    open.heading = format!("Practice, {} right so far", practice.right);
    let last = Some((chosen.task.id.clone(), open.instance.values.clone()));
    if let Some(lesson) = &mut turn.session.lesson {
        lesson.change_lesson(chosen.player.lesson.clone());
        if let Some(course) = lesson.course() {
            course.next_block = chosen.block + 1;
            course.upcoming = Some(open);
            course.practice = Some(Practice { seed: random.seed(), last, ..practice.clone() });
        }
    }
    let (lesson, task) = (chosen.player.lesson.id.clone(), chosen.task.id.clone());
    own_code::go_back_to_starter(turn, &Place::Task { lesson, task, purpose: Purpose::Practice }).map(drop)
}

/// Three times in four, one that was missed.
fn pick<'a>(all: &'a [PracticeTask], random: &mut Random) -> Result<(&'a PracticeTask, OpenTask)> {
    let only_missed = all.iter().any(|candidate| candidate.is_missed) && random.below(4) > 0;
    let pool: Vec<&PracticeTask> =
        all.iter().filter(|candidate| candidate.is_missed || !only_missed).collect();
    let chosen = pool[random.below(pool.len())];
    let lettering = if chosen.task.has_mastery { Lettering::Shuffled } else { Lettering::AsWritten };
    Ok((chosen, chosen.player.open(&chosen.task, random.next_u64() as u32, lettering)?))
}

/// In the whole course, those that the student has met. If there are none, those of `player`'s lesson.
fn candidates(player: &Player, practice: &Practice, turn: &Turn) -> Result<Vec<PracticeTask>> {
    let mut met = Vec::new();
    for id in library::ids().filter(|_| practice.is_whole_course) {
        let tasks = tasks_of(&Player::named(id, turn)?, practice, turn.session);
        met.extend(
            tasks.into_iter().filter(|each| {
                each.player.all_work(&each.task, turn.session).is_some_and(TaskWork::is_begun)
            }),
        );
    }
    // One or two tasks would only take turns.
    if met.len() <= 2 {
        met.retain(|each| each.player.lesson.id != player.lesson.id);
        met.extend(tasks_of(player, practice, turn.session));
    }
    Ok(met)
}

fn tasks_of(player: &Player, practice: &Practice, session: &Session) -> Vec<PracticeTask> {
    let candidate = |(block, task): (usize, &Rc<Task>)| {
        let was_hard = player
            .work(task, session)
            .is_some_and(|work| work.skipped || work.attempts.iter().any(|attempt| !attempt.correct));
        let is_missed = was_hard || practice.missed.contains(&(player.lesson.id.clone(), task.id.clone()));
        PracticeTask { player: player.clone(), block, task: task.clone(), is_missed }
    };
    player.lesson.tasks().filter(|(_, task)| task.sample.is_judged()).map(candidate).collect()
}
