//! `practice`: first what was missed, then what is fading, and among them new tasks from the bank.

use std::rc::Rc;

use super::choosing::player_for_student;
use super::log::reload_progress;
use crate::base::markup::Role;
use crate::base::random::{Random, derive_seed};
use crate::base::text::counted;
use crate::base::{Kind, Result};
use crate::course::own_code;
use crate::course::player::Player;
use crate::formats::programs::{Place, Purpose};
use crate::formats::recall::Memory;
use crate::formats::status::Status;
use crate::lesson::Task;
use crate::lesson::library::{self, CoursePart};
use crate::session::cursor::{Course, Cursor, OpenLesson, Practice, TextStart};
use crate::session::open_task::OpenTask;
use crate::session::{Flow, Session, Turn};
use crate::syntax::Args;

/// So many other tasks come between a task and its return, if there are that many.
const TASKS_BETWEEN: usize = 2;
/// One task in so many is new, however many are due.
const NEW_IN_EVERY: usize = 4;
/// To find an instance that is not the last one again.
const MOST_DRAWS: usize = 20;

/// Why a task might be set, from the most pressing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Missed,
    Fading,
    New,
    Early,
    /// It has only one answer, and was not missed.
    Little,
}

struct PracticeTask {
    player: Player,
    block: usize,
    task: Rc<Task>,
    need: Need,
}

impl PracticeTask {
    fn name(&self) -> (String, String) {
        (self.player.lesson.id.clone(), self.task.id.clone())
    }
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
    let can_be_practised = |open: &&OpenLesson| open.lesson.has_tasks() && !open.lesson.is_test;
    let player = match (lesson, turn.session.lesson.as_ref().filter(can_be_practised)) {
        (None, Some(_)) => Player::current(turn)?,
        _ => player_for_student(lesson.unwrap_or(library::FIRST_WITH_TASKS), turn)?,
    };
    if player.lesson.is_test {
        return Err(Kind::State
            .error("A test cannot be practised.")
            .hint("`practice` alone has other tasks."));
    }
    let earlier_seed = turn.session.practice().map_or(turn.session.settings.seed, |earlier| earlier.seed);
    let practice = Practice {
        is_whole_course: lesson.is_none() && player.lesson.is_built_in(),
        lesson: player.lesson.is_built_in().then(|| player.lesson.id.clone()),
        seed: derive_seed(earlier_seed, &["practice"]),
        ..Practice::default()
    };
    let all = candidates(&player, &practice, turn)?;
    if all.is_empty() {
        return Err(Kind::State
            .error("That lesson has no tasks to practise here.")
            .hint("`learn` lists the lessons."));
    }

    let course =
        Course::new(0, player.demo_shell_at(0)?, turn.session.own_shell(), TextStart::AfterOtherText);
    let course = Course { practice: Some(practice), ..course };
    turn.session.lesson =
        Some(OpenLesson::new(player.lesson, player.style, Cursor::Course(Box::new(course))));
    turn.session.task = None;
    let plan = match count_due(&all) {
        0 => "Nothing is due, so these are for exercise.".into(),
        due => format!("You have {} due.", counted(due, "task")),
    };
    turn.show(|writer| {
        writer.lead(Role::Heading, "Practice.", format!("{plan} It is not graded, and `leave` ends it."))
    })
}

/// Makes another task the upcoming one, and its lesson the open one. If it fails, nothing changes.
pub fn draw(turn: &mut Turn, practice: &Practice) -> Result<()> {
    let all = candidates(&Player::current(turn)?, practice, turn)?;
    let mut random = Random::new(practice.seed);
    let chosen = pick(&all, &practice.recent, &mut random).ok_or_else(|| turn.session.no_task())?;
    let seeds = Vec::from_iter((0..MOST_DRAWS).map(|_| random.next_u64() as u32));
    let is_fresh = |seed: &&u32| chosen.task.values(**seed).as_ref() != Some(&practice.last_values);
    let seed = *seeds.iter().find(is_fresh).unwrap_or(&seeds[0]);
    let open = chosen.player.open(&chosen.task, seed, chosen.task.later_lettering())?;

    let due = count_due(&all);
    let heading = format!("Practice, {} right so far, {due} due", practice.right);
    let open = OpenTask { heading, ..chosen.player.with_own_function(open, turn.session) };
    let older = practice.recent.len().saturating_sub(TASKS_BETWEEN - 1);
    let practice = Practice {
        seed: random.seed(),
        recent: [&practice.recent[older..], &[chosen.name()]].concat(),
        last_values: open.instance.values.clone(),
        has_slipped: false,
        due,
        ..practice.clone()
    };
    if let Some(lesson) = &mut turn.session.lesson {
        lesson.change_lesson(chosen.player.lesson.clone());
        if let Some(course) = lesson.course() {
            (course.next_block, course.upcoming, course.practice) =
                (chosen.block + 1, Some(open), Some(practice));
        }
    }
    let (lesson, task) = chosen.name();
    own_code::go_back_to_starter(turn, &Place::Task { lesson, task, purpose: Purpose::Practice }).map(drop)
}

fn count_due(all: &[PracticeTask]) -> usize {
    all.iter().filter(|each| each.need <= Need::Fading).count()
}

fn pick<'a>(
    all: &'a [PracticeTask],
    recent: &[(String, String)],
    random: &mut Random,
) -> Option<&'a PracticeTask> {
    let is_time_for_new = !recent.is_empty() && random.below(NEW_IN_EVERY) == 0;
    // The least rank is picked, so a task that has just been set waits, however much it is needed.
    let rank = |each: &PracticeTask| {
        let recency = recent.iter().rposition(|name| *name == each.name());
        (each.need == Need::Little, recency, !(is_time_for_new && each.need == Need::New), each.need)
    };
    let best = all.iter().map(rank).min()?;
    let mut equals = Vec::from_iter(all.iter().filter(|each| rank(each) == best));
    // New tasks are in order of difficulty, for each lesson that they follow.
    if equals[0].need == Need::New {
        equals.dedup_by_key(|each| (each.player.lesson.id.as_str(), each.task.revise.as_deref()));
    }
    Some(equals[random.below(equals.len())])
}

/// `open` is for the lesson that is open.
fn candidates(open: &Player, practice: &Practice, turn: &Turn) -> Result<Vec<PracticeTask>> {
    let session = &*turn.session;
    let Some(named) = &practice.lesson else { return Ok(tasks_of(open, session)) };
    let (mut met, mut of_named, mut learnt) = (Vec::new(), Vec::new(), Vec::new());
    for built_in in library::BUILT_IN {
        let player = Player::named(built_in.id, turn)?;
        if is_mostly_done(&player, session) {
            learnt.push(built_in.id);
        }
        for each in tasks_of(&player, session) {
            let is_of_bank = built_in.part == CoursePart::Bank;
            let follows = |lesson: &str| is_of_bank && each.task.revise.as_deref() == Some(lesson);
            let is_met = player.memory(&each.task, session).is_some() || learnt.iter().any(|id| follows(id));
            if practice.is_whole_course && is_met {
                met.push(each);
            } else if built_in.id == named || (follows(named) && !practice.is_whole_course) {
                of_named.push(each);
            }
        }
    }
    // So few would only take turns.
    if met.iter().filter(|each| each.need != Need::Little).count() <= TASKS_BETWEEN {
        met.append(&mut of_named);
    }
    Ok(met)
}

/// Three quarters of it, which is enough to take on its part of the bank.
fn is_mostly_done(player: &Player, session: &Session) -> bool {
    let statuses =
        Vec::from_iter(player.lesson.tasks().map(|(_, task)| player.claimed_status(task, session)));
    4 * statuses.iter().filter(|&&status| status == Status::Done).count() >= 3 * statuses.len()
}

fn tasks_of(player: &Player, session: &Session) -> Vec<PracticeTask> {
    let candidate = |(block, task): (usize, &Rc<Task>)| {
        let need = match player.memory(task, session) {
            Some(Memory::Missed) => Need::Missed,
            Some(Memory::Fading) => Need::Fading,
            _ if !task.bears_repeating() => Need::Little,
            Some(Memory::Strong) => Need::Early,
            None => Need::New,
        };
        PracticeTask { player: player.clone(), block, task: task.clone(), need }
    };
    player.tasks_to_practise().into_iter().map(candidate).collect()
}
