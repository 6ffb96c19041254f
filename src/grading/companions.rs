//! The lessons and the roster: those that were named, and those that lie among the hand-ins.
//!
//! A student could upload either. So nothing is taken from a zip of hand-ins or from a platform's path for a student,
//! two versions of a lesson are refused, what is taken is always named, and marks are never taken unasked.

use std::collections::HashSet;
use std::rc::Rc;

use super::arguments::Grading;
use super::book::GradingSources;
use super::csv;
use super::inbox::{Inbox, LooseFile, TABLE_ENDINGS};
use super::marks::table::MarksTable;
use super::name_matching::account::Account;
use super::name_matching::names::NameIndex;
use super::notes::about;
use super::roster::{self, Roster};
use crate::base::error::forgiving;
use crate::base::order::sorted_by;
use crate::base::text::has_ending;
use crate::base::{Error, Files, Kind, Result, limits};
use crate::course::player::Player;
use crate::lesson::Lesson;
use crate::lesson::library::{self, LessonSource};
use crate::lesson::packed::is_markdown;
use crate::session::Turn;

pub struct Companions {
    pub players: Vec<Player>,
    pub roster: Roster,
    pub sources: GradingSources,
    pub notes: Vec<String>,
}

impl Companions {
    pub fn named_in(grading: &Grading, turn: &Turn) -> Result<Companions> {
        let files = &turn.session.shell.context.files;
        let roster = grading.roster.as_deref().map(|file| read_roster(file, files)).transpose()?;
        Ok(Companions {
            players: grading.lessons.iter().map(|name| Player::named(name, turn)).collect::<Result<_>>()?,
            roster: roster.unwrap_or_default(),
            sources: GradingSources {
                lessons: grading.lessons.clone(),
                roster: grading.roster.clone(),
                ..GradingSources::default()
            },
            notes: Vec::new(),
        })
    }

    pub fn look_in(&mut self, inbox: &mut Inbox, grading: &Grading, turn: &Turn) -> Result<()> {
        let (files, page) = (&turn.session.shell.context.files, grading.page.clone().unwrap_or_default());
        let mut loose = std::mem::take(&mut inbox.loose);
        loose.retain(|file| file.is_named || Account::in_path(&file.name, "").is_none());
        let loose = sorted_by(loose, |file| file.name.matches('/').count());

        let may_find_lessons = grading.lessons.is_empty() && !page.are_lessons_chosen;
        let lessons = self.lessons_among(&loose, &page.written_lessons, inbox, files)?;
        self.take_lessons(
            lessons.into_iter().filter(|(file, _)| file.is_named || may_find_lessons),
            grading,
            turn,
        )?;
        if self.players.is_empty() && may_find_lessons {
            let unused = self.sources.found_lessons.clone();
            self.notes.extend(about(unused, |list| format!("No hand-in has work under the id of {list}.")));
        }

        let is_table =
            |file: &&LooseFile| has_ending(&file.name, &TABLE_ENDINGS) && !self.is_in_use(file, files);
        let tables = Vec::from_iter(loose.iter().filter(is_table));
        let rosters = self.rosters_among(&tables, grading, files);
        if grading.roster.is_none() && !page.is_roster_chosen {
            self.take_roster(rosters, inbox);
        }
        self.account_for(&loose, inbox, grading, files);
        Ok(())
    }

    /// Names what was taken unasked. What is in use was not passed over, and a named file of no use is an error.
    fn account_for(&mut self, loose: &[LooseFile], inbox: &mut Inbox, grading: &Grading, files: &Files) {
        for file in loose {
            // The page shows these two among its choices.
            let found = self.sources.role_of(&file.name).filter(|_| !file.is_named && grading.page.is_none());
            let was_named =
                grading.lessons.contains(&file.name) || grading.roster.as_ref() == Some(&file.name);
            self.notes.extend(
                found.filter(|_| !was_named).map(|role| format!("The {role} is taken from {}.", file.name)),
            );
            let is_marks = grading.marks.as_ref().is_some_and(|marks| is_same_file(marks, &file.name, files));
            if is_marks || self.is_in_use(file, files) || self.sources.has_marks_in(&file.name) {
                inbox
                    .passed_over
                    .retain(|name| *name != file.name && !name.starts_with(&format!("{}/", file.name)));
            } else if file.is_named {
                inbox.passed_over.retain(|name| *name != file.name);
                inbox.errors.push(Kind::BadFile.error("This is not a hand-in.").within(&file.name));
            }
        }
    }

    /// Those that were named, or that someone worked on. For each id, the likeliest is first.
    fn lessons_among(
        &mut self,
        loose: &[LooseFile],
        written: &[String],
        inbox: &Inbox,
        files: &Files,
    ) -> Result<Vec<(LooseFile, Lesson)>> {
        let was_worked_on = |lesson: &Lesson| {
            let ids = [Some(lesson.id.clone()), lesson.id_from_old_link()];
            inbox.hand_ins.iter().any(|(_, hand_in)| ids.iter().flatten().any(|id| hand_in.is_on(id)))
        };
        let is_wanted = |file: &LooseFile, lesson: &Lesson| {
            let is_own = library::ids().all(|id| id != lesson.id);
            lesson.has_tasks() && (file.is_named || (is_own && was_worked_on(lesson)))
        };
        let mut lessons = Vec::new();
        for file in loose.iter().filter(|file| is_markdown(&file.name) || file.is_zip()) {
            let Some(source) = forgiving(LessonSource::find(&file.name, files))? else { continue };
            let lesson = source.open();
            if lesson.as_ref().is_ok_and(|lesson| lesson.has_tasks()) {
                self.sources.found_lessons.push(file.name.clone());
            }
            match lesson {
                Ok(lesson) if is_wanted(file, &lesson) => lessons.push((file.clone(), lesson)),
                Err(error) if source.text.contains("```task") => self.notes.push(passed_over(&error)),
                _ => {}
            }
        }
        let mut ids_in_editor = HashSet::new();
        for name in written {
            let file = LooseFile { name: name.clone(), is_named: false };
            let lesson = forgiving(LessonSource::find(name, files).and_then(|source| source.open()))?;
            if let Some(lesson) =
                lesson.filter(|lesson| is_wanted(&file, lesson) && ids_in_editor.insert(lesson.id.clone()))
            {
                lessons.push((file, lesson));
            }
        }
        // Only the instructor's own has the hidden cases.
        Ok(sorted_by(lessons, |(_, lesson)| is_students_copy(lesson)))
    }

    fn take_lessons(
        &mut self,
        found: impl Iterator<Item = (LooseFile, Lesson)>,
        grading: &Grading,
        turn: &Turn,
    ) -> Result<()> {
        let mut taken: Vec<(LooseFile, Rc<Lesson>)> = Vec::new();
        for (file, lesson) in
            found.filter(|(_, lesson)| self.players.iter().all(|own| own.lesson.id != lesson.id))
        {
            match taken.iter().find(|(_, first)| first.id == lesson.id) {
                None => taken.push((file, Rc::new(lesson))),
                Some((rival, first))
                    if first.text != lesson.text && is_students_copy(first) == is_students_copy(&lesson) =>
                {
                    return Err(two_versions(&rival.name, &file.name, grading));
                }
                Some(_) => {}
            }
        }
        for (file, lesson) in taken {
            if is_students_copy(&lesson) {
                self.notes.push(format!("{} is the students' copy, which has no hidden cases.", file.name));
            }
            self.sources.lessons.push(file.name);
            self.players.push(Player::new(lesson, turn.session, turn.table));
        }
        Ok(())
    }

    /// Says why any other table is of no use, unless `grade` wrote it.
    fn rosters_among(
        &mut self,
        tables: &[&LooseFile],
        grading: &Grading,
        files: &Files,
    ) -> Vec<(LooseFile, Roster)> {
        let mut rosters = Vec::new();
        for &file in tables {
            let bytes = files.read(&file.name, limits::TEXT_BYTES).unwrap_or_default();
            if let Ok(table) = MarksTable::read(&bytes) {
                if grading.marks.is_none() && grading.page.is_none() && !table.rows.is_empty() {
                    self.notes.push(format!(
                        "The marks in {} count only if it is given with `--marks`.",
                        file.name
                    ));
                }
                self.sources.mark_tables.push((file.name.clone(), table.rows));
            } else if !csv::is_ours(&bytes) {
                match read_roster(&file.name, files) {
                    Ok(roster) => rosters.push((file.clone(), roster)),
                    Err(error) if grading.roster.is_none() => self.notes.push(passed_over(&error)),
                    Err(_) => {}
                }
            }
        }
        rosters
    }

    /// The one that has most of those who handed in. Any table of words can be read as a list of names.
    fn take_roster(&mut self, rosters: Vec<(LooseFile, Roster)>, inbox: &Inbox) {
        let matches = |roster: &Roster| {
            let mut names = NameIndex::default();
            for student in &roster.students {
                names.add(&student.name, 0);
            }
            inbox.hand_ins.iter().filter(|(_, hand_in)| names.find(hand_in.student.trim()).is_some()).count()
        };
        let likely = rosters.into_iter().filter(|(file, roster)| file.is_named || matches(roster) > 0);
        let Some((file, roster)) = likely.rev().max_by_key(|(file, roster)| (file.is_named, matches(roster)))
        else {
            return;
        };
        (self.roster, self.sources.roster) = (roster, Some(file.name));
    }

    /// As a lesson or the roster, or as a graph or picture that a lesson names.
    fn is_in_use(&self, file: &LooseFile, files: &Files) -> bool {
        let own_name = file.name.rsplit('/').next().unwrap_or_default();
        let mut used = self.sources.lessons.iter().chain(&self.sources.roster);
        used.any(|name| is_same_file(name, &file.name, files))
            || self
                .players
                .iter()
                .any(|player| !player.lesson.is_built_in() && player.lesson.text.contains(own_name))
    }
}

fn two_versions(one: &str, other: &str, grading: &Grading) -> Error {
    let is_in_editor =
        grading.page.as_ref().is_some_and(|page| page.written_lessons.iter().any(|own| own == other));
    let other = if is_in_editor { "the one in the editor" } else { other };
    let advice =
        if grading.page.is_some() { "Tick yours under Lessons." } else { "Name yours with `--lesson`." };
    Kind::BadFile.error(format!("{one} and {other} are two versions of one lesson.")).hint(advice)
}

fn is_students_copy(lesson: &Lesson) -> bool {
    lesson.carried.is_some()
}

fn is_same_file(one: &str, other: &str, files: &Files) -> bool {
    let real_path = |name: &str| files.storage().real_path(&files.locate(name));
    real_path(one) == real_path(other)
}

fn read_roster(file: &str, files: &Files) -> Result<Roster> {
    roster::read(&files.read(file, limits::TEXT_BYTES)?).map_err(|error| error.within(file))
}

fn passed_over(error: &Error) -> String {
    format!("Passed over {error}")
}
