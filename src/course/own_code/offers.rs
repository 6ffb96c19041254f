//! Which code a run may borrow from, and in what order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::order::sorted_by;
use crate::formats::programs::{Place, PlaceCode};
use crate::formats::stamp::Stamp;
use crate::lesson::library::is_of_course;
use crate::lesson::{DemoKind, LessonBlock};
use crate::session::Session;
use crate::syntax::borrowed::{LESSON, STARTER};
use crate::syntax::merge::Contents;
use crate::syntax::parts::Setters;
use crate::syntax::parts::{Part, parts};
use crate::topics::proofs::from_code::functions::CodeInReach;
use crate::topics::python::borrowing::{Lender, Offers};

/// How far back to look for a version that Python can read, when a definition has since been broken.
const EARLIER_VERSIONS: usize = 20;

/// The better come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// What the task has, and the file that is being run lacks.
    OwnCode,
    Starter,
    Elsewhere(Reverse<Stamp>),
    EarlierVersion(Reverse<Stamp>),
    /// By the block that showed it.
    Lesson(Reverse<usize>),
}

#[derive(Default)]
struct Gathering<'a> {
    lenders: Vec<Lender<'a>>,
    ranked: BTreeMap<&'a str, Vec<(Rank, usize)>>,
}

impl<'a> Gathering<'a> {
    /// Only the parts that have a rank are offered.
    fn add(&mut self, name: String, code: &'a str, rank: impl Fn(Part) -> Option<Rank>) {
        let (lender, parts) = (self.lenders.len(), parts(code));
        let (setters, mut is_this_tasks, mut is_lessons) = (Setters::of(&parts), false, false);
        for (name, place) in setters.names() {
            let Some(rank) = rank(parts[place]) else { continue };
            is_this_tasks = rank <= Rank::Starter;
            is_lessons = matches!(rank, Rank::Starter | Rank::Lesson(_));
            self.ranked.entry(name).or_default().push((rank, lender));
        }
        self.lenders.push(Lender { name, parts, setters, is_this_tasks, is_lessons });
    }

    /// What a teacher's lesson has shown so far, as a notebook's earlier cells would have run. The course's blocks are
    /// left out, since its tasks ask for what they show.
    fn add_from_lesson(&mut self, session: &'a Session) {
        let Some(lesson) = session.lesson.as_ref().map(|open| &*open.lesson) else { return };
        let own_block = lesson
            .tasks()
            .find(|(_, task)| session.task.as_ref().is_some_and(|open| open.task.id == task.id));
        let end = own_block.map(|(block, _)| block).or(session.course().map(|course| course.next_block));
        for (index, block) in
            lesson.blocks.iter().enumerate().take(end.filter(|_| !is_of_course(lesson)).unwrap_or(0))
        {
            let (shown, unwritten) = match block {
                LessonBlock::Demo(demo) if demo.kind != DemoKind::Picture => {
                    (vec![demo.commands.text.as_str()], None)
                }
                LessonBlock::Task(task) => (task.fixed_code().collect(), task.sample.function_name()),
                _ => continue,
            };
            let is_helper = |part: Part| !part.key.is_empty() && Some(part.key) != unwritten;
            for code in shown {
                self.add(LESSON.into(), code, |part| is_helper(part).then_some(Rank::Lesson(Reverse(index))));
            }
        }
    }

    fn add_from_elsewhere(&mut self, place: &Place, code: &'a PlaceCode) {
        let text = code.text().unwrap_or_default();
        self.add(place.name(), text, |part| Some(Rank::Elsewhere(Reverse(code.time_of(part.identity())))));
        // What was deleted stays deleted, but to start a task again takes nothing from the others.
        let live = Contents::of(text);
        let is_still_wanted =
            |part: Part| code.text().is_none() || (!part.key.is_empty() && live.has(part.key));
        for version in code.earlier().iter().take(EARLIER_VERSIONS) {
            let rank = Rank::EarlierVersion(Reverse(version.time));
            self.add(place.name(), &version.text, |part| is_still_wanted(part).then_some(rank));
        }
    }
}

/// For the lesson's Python.
#[derive(Clone, Copy)]
pub enum Leave {
    Given,
    Refused,
}

pub fn in_reach_of(session: &Session, leave: Leave) -> Offers<'_> {
    if session.progress.is_none() {
        return Offers::default();
    }
    let mut gathering = Gathering::default();
    if session.shell.program.file.is_some() {
        let saved = session.saved_code().unwrap_or_default();
        gathering.add(session.code_place().name(), saved, |_| Some(Rank::OwnCode));
    }
    let rank = match leave {
        Leave::Given => Rank::Starter,
        Leave::Refused => Rank::Lesson(Reverse(usize::MAX)),
    };
    gathering.add(STARTER.into(), session.starter(), |_| Some(rank));
    gathering.add_from_lesson(session);
    for (place, code) in elsewhere(session) {
        gathering.add_from_elsewhere(place, code);
    }

    let judged = session.judged_function();
    let function = session.task.as_ref().and_then(|open| open.instance.goal.function());
    let given = function.map(|function| function.code.given_names()).unwrap_or_default();
    let mut offers = Offers { lenders: gathering.lenders, by_name: BTreeMap::new(), judged, given };
    for (name, ranked) in gathering.ranked {
        let best_first = sorted_by(ranked, |(rank, _)| *rank).into_iter().map(|(_, lender)| lender);
        offers.by_name.insert(name, best_first.collect());
    }
    offers
}

/// Adds to the code of one place the newest of each function that the student has written in the others.
pub fn code_in_reach(session: &Session, here: &Place, mut code: CodeInReach) -> CodeInReach {
    let mut gathering = Gathering::default();
    for (place, code) in other_than(here.clone(), session) {
        gathering.add_from_elsewhere(place, code);
    }
    let mut lent: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for (name, ranked) in gathering.ranked {
        let has_function = |&(_, lender): &(Rank, usize)| {
            let Lender { parts, setters, .. } = &gathering.lenders[lender];
            setters.places(name).iter().any(|&place| parts[place].function() == Some(name))
        };
        if let Some((_, lender)) = ranked.into_iter().filter(has_function).min() {
            lent.entry(lender).or_default().push(name);
        }
    }
    for (lender, functions) in lent {
        code.add(&String::from_iter(gathering.lenders[lender].parts.iter().map(|part| part.text)), functions);
    }
    code
}

pub fn elsewhere(session: &Session) -> impl Iterator<Item = (&Place, &PlaceCode)> {
    other_than(session.code_place(), session)
}

/// Practice neither borrows nor lends, and a test does not borrow.
fn other_than(here: Place, session: &Session) -> impl Iterator<Item = (&Place, &PlaceCode)> {
    let all = session.programs().into_iter().flat_map(|programs| programs.iter());
    let is_alone = here.is_practice() || session.task.as_ref().is_some_and(|open| open.is_in_test);
    all.filter(move |(place, _)| **place != here && !place.is_practice() && !is_alone)
}

/// If the open task has no code yet, and its function has been written somewhere else, says how to fetch that.
pub fn written_elsewhere(session: &Session) -> Option<String> {
    let name = session.judged_function().filter(|_| session.saved_code().is_none())?;
    let (place, _) =
        elsewhere(session).find(|(_, code)| Contents::of(code.text().unwrap_or_default()).has(name))?;
    if let Some(file) = session.code_files.get(place).and_then(|program| program.file.as_ref()) {
        return Some(format!(
            "Each task has its own code. `python {file}` reads that file for this one too."
        ));
    }
    Some(format!(
        "Each task has its own code. `versions` shows your `{name}` from {}, to bring here.",
        place.name()
    ))
}

/// The functions that `own` lacks, and could call.
pub fn other_functions(session: &Session, own: &str) -> Vec<String> {
    let own = Contents::of(own);
    let all = elsewhere(session).flat_map(|(_, code)| parts(code.text().unwrap_or_default()));
    let names: BTreeSet<&str> = all.filter_map(Part::function).collect();
    let is_lacking = |name: &&str| !own.has(name) && Some(*name) != session.judged_function();
    names.into_iter().filter(is_lacking).map(String::from).collect()
}
