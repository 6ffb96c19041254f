//! Sorts marked hand-ins by student.

use std::borrow::Cow;

use super::names::Names;
use crate::app::lessons::marker::Paper;
use crate::base::order::sorted_by;
use crate::base::text::fold;
use crate::formats::time::Time;
use crate::formats::work::{Status, Work, student_key};
use crate::view::gradebook::Mark;

pub struct Member<'a> {
    /// As the roster spells it, or else their first hand-in.
    pub name: &'a str,
    pub is_off_roster: bool,
    /// Whether the roster has this very name again.
    pub has_namesake: bool,
    /// Oldest first.
    pub papers: Vec<&'a Paper>,
}

/// The roster in its own order, and then everyone else by name.
pub fn members<'a>(roster: &'a [String], papers: &'a [Paper]) -> Vec<Member<'a>> {
    let (mut members, mut names) = (Vec::<Member>::new(), Names::default());
    for name in roster {
        match names.find(name).filter(|&index| student_key(members[index].name) == student_key(name)) {
            Some(index) => members[index].has_namesake = true,
            None => {
                names.add(name, members.len());
                members.push(Member::new(name, false));
            }
        }
    }
    let listed = members.len();
    for paper in papers {
        let name = paper.hand_in.student.trim();
        let index = names.find(name).unwrap_or_else(|| {
            names.add(name, members.len());
            members.push(Member::new(name, listed > 0));
            members.len() - 1
        });
        let own = &mut members[index].papers;
        own.insert(own.partition_point(|other| other.hand_in.time <= paper.hand_in.time), paper);
    }
    let others = members.split_off(listed);
    members.extend(sorted_by(others, |member| fold(member.name)));
    members
}

impl<'a> Member<'a> {
    fn new(name: &'a str, is_off_roster: bool) -> Member<'a> {
        Member { name, is_off_roster, has_namesake: false, papers: Vec::new() }
    }

    pub fn work(&self) -> Cow<'_, Work> {
        if let [only] = self.papers[..] {
            return Cow::Borrowed(&only.hand_in.lessons);
        }
        let mut work = Work::default();
        for paper in &self.papers {
            work.merge(paper.hand_in.lessons.clone());
        }
        Cow::Owned(work)
    }

    /// The best that any of their hand-ins has for the task with this index.
    pub fn status(&self, task: usize) -> Status {
        let is_reached =
            |status: &Status| self.papers.iter().any(|paper| paper.marks[task].status == *status);
        [Status::Done, Status::Written, Status::Skipped].into_iter().find(is_reached).unwrap_or(Status::Open)
    }

    /// The time of the last hand-in that finished one of the first `tasks` or changed a written answer, or else of the
    /// first hand-in. So to send the same work again makes nobody late.
    pub fn handed_in(&self, tasks: usize) -> Option<Time> {
        let first_to_finish = |task: usize| {
            let marks = || self.papers.iter().map(|paper| paper.marks[task]);
            // An answer with no stamp is known by its count of attempts.
            let draft = |mark: Mark| {
                let attempts = mark.written_at.is_unknown().then_some(mark.attempts);
                (mark.status == Status::Written).then_some((mark.written_at, attempts))
            };
            let last_draft = marks().filter_map(draft).max();
            marks().position(|mark| mark.is_done() || (last_draft.is_some() && draft(mark) == last_draft))
        };
        self.papers.get((0..tasks).filter_map(first_to_finish).max().unwrap_or(0))?.hand_in.time
    }
}
