//! The course's screen: how far the student has got, what is strong, what is due, and where to go next.

use super::status::StatusFinder;
use crate::base::Result;
use crate::course::player::Player;
use crate::formats::recall::Memory;
use crate::formats::status::Status;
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
        lessons.push(ListedLesson { id, title, done, tasks, is_extra, ..ListedLesson::default() });
    }
    if let Some((.., next)) = unfinished.into_iter().min() {
        lessons[next].is_next = true;
    }

    let has_record = |built_in: &&BuiltInLesson| {
        session.progress.as_ref().is_some_and(|store| store.progress().lessons.0.contains_key(built_in.id))
    };
    for built_in in library::BUILT_IN.iter().filter(has_record) {
        count_memories(&player_of(built_in)?, session, &mut lessons);
    }
    Ok(Catalogue(lessons))
}

/// A task of the bank counts with the lesson that teaches it.
fn count_memories(player: &Player, session: &Session, lessons: &mut [ListedLesson]) {
    for (_, task) in player.tasks_to_practise() {
        let id = task.revise.as_ref().unwrap_or(&player.lesson.id);
        match (player.memory(task, session), lessons.iter_mut().find(|lesson| lesson.id == *id)) {
            (Some(Memory::Strong), Some(lesson)) => lesson.strong += 1,
            (Some(Memory::Missed | Memory::Fading), Some(lesson)) => lesson.due += 1,
            _ => {}
        }
    }
}
