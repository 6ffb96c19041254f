//! The course's screen: how far the student has got, what is strong, what is due, and where to go next.

use super::status::StatusFinder;
use crate::base::Result;
use crate::course::player::Player;
use crate::formats::status::Status;
use crate::lesson::kept::{KeptLesson, KeptLessons};
use crate::lesson::library::{self, BuiltInLesson, CoursePart};
use crate::lesson::listing::{Catalogue, ListedLesson};
use crate::session::{CommandTable, Session};

pub fn catalogue(session: &Session, table: CommandTable, status_of: StatusFinder) -> Result<Catalogue> {
    let player_of =
        |built_in: &BuiltInLesson| built_in.open().map(|lesson| Player::new(lesson, session, table));
    let (mut lessons, mut unfinished) = (Vec::new(), Vec::new());
    for built_in in library::listed_lessons() {
        let player = player_of(built_in)?.as_set(session);
        let statuses = player.statuses(session, status_of)?;
        let count = |wanted| statuses.iter().filter(|(_, status)| *status == wanted).count();
        let (done, is_extra) = (count(Status::Done), built_in.part == CoursePart::Extra);
        if done < statuses.len() {
            // What was skipped holds nobody back.
            unfinished.push((count(Status::Open) == 0, is_extra, lessons.len()));
        }
        let (id, title, tasks) = (player.lesson.id.clone(), player.lesson.title.clone(), statuses.len());
        lessons.push(ListedLesson {
            name: id.clone(),
            id,
            title,
            done,
            tasks,
            is_extra,
            ..ListedLesson::default()
        });
    }
    if let Some((.., next)) = unfinished.into_iter().min() {
        lessons[next].is_next = true;
    }

    for built_in in library::BUILT_IN.iter().filter(|built_in| has_record(built_in.id, session)) {
        count_memories(&player_of(built_in)?, session, &mut lessons);
    }
    let kept = session.kept_lessons.iter().flat_map(KeptLessons::all);
    let teachers = kept.map(|kept| listed_from_teacher(&kept, session, table)).collect();
    Ok(Catalogue { course: lessons, teachers })
}

fn has_record(id: &str, session: &Session) -> bool {
    session.progress.as_ref().is_some_and(|store| store.progress().lessons.0.contains_key(id))
}

/// It goes by the student's own record, since to judge that again would run the commands of a lesson that is not open.
fn listed_from_teacher(kept: &KeptLesson, session: &Session, table: CommandTable) -> ListedLesson {
    let player = Player::new(kept.lesson.clone(), session, table).as_set(session);
    let count = |wanted| {
        player.lesson.tasks().filter(|(_, task)| player.claimed_status(task, session) == wanted).count()
    };
    let mut listed = ListedLesson {
        id: player.lesson.id.clone(),
        name: kept.name().into(),
        title: player.lesson.title.clone(),
        done: count(Status::Done),
        written: count(Status::Written),
        tasks: player.lesson.tasks().count(),
        ..ListedLesson::default()
    };
    if has_record(&listed.id, session) {
        for (_, task) in player.tasks_to_practise() {
            listed.count(player.memory(task, session));
        }
    }
    listed
}

/// A task of the bank counts with the lesson that teaches it.
fn count_memories(player: &Player, session: &Session, lessons: &mut [ListedLesson]) {
    for (_, task) in player.tasks_to_practise() {
        let id = task.revise.as_ref().unwrap_or(&player.lesson.id);
        if let Some(lesson) = lessons.iter_mut().find(|lesson| lesson.id == *id) {
            lesson.count(player.memory(task, session));
        }
    }
}
