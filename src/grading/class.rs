//! Sorts marked hand-ins by student.

use std::borrow::Cow;

use super::book::TaskMark;
use super::marker::MarkedPaper;
use super::name_matching::names::NameIndex;
use super::name_matching::namesakes::{self, Person};
use super::roster::Enrolled;
use crate::base::order::sorted_by;
use crate::base::text::fold;
use crate::formats::status::Status;
use crate::formats::time::Time;
use crate::formats::work::{Work, student_key};

pub struct ClassMember<'a> {
    /// As the roster spells it, or else their first hand-in. Where two would be the same, each ends with an id.
    pub name: String,
    pub is_off_roster: bool,
    pub namesake: Namesake,
    /// Those that `--same` has joined to this one.
    pub other_names: Vec<String>,
    /// Oldest first.
    pub papers: Vec<&'a MarkedPaper>,
}

/// Whether a member's name matches another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Namesake {
    None,
    /// As Li Wei's does Wei Li's.
    SpelledOtherwise,
    SpelledAlike,
    /// The roster has the name again, with nothing to show that it is another student's.
    ListedAgain,
}

/// Those whose names match.
#[derive(Default)]
struct NameGroup<'a> {
    /// Indices in the roster.
    rows: Vec<usize>,
    papers: Vec<&'a MarkedPaper>,
}

/// The roster in its own order, and then everyone else by name.
pub fn members<'a>(roster: &'a [Enrolled], papers: &'a [MarkedPaper]) -> Vec<ClassMember<'a>> {
    let (mut groups, mut names) = (Vec::<NameGroup>::new(), NameIndex::default());
    let mut group_of = |name: &str, groups: &mut Vec<NameGroup>| {
        let group = names.group_of(name, groups.len());
        groups.resize_with(groups.len().max(group + 1), NameGroup::default);
        group
    };
    for (row, student) in roster.iter().enumerate() {
        let group = group_of(&student.name, &mut groups);
        groups[group].rows.push(row);
    }
    for paper in papers {
        let group = group_of(paper.hand_in.student.trim(), &mut groups);
        groups[group].papers.push(paper);
    }
    let members = groups.iter().flat_map(|group| group.members(roster));
    let members = sorted_by(members, |(row, member)| (row.unwrap_or(roster.len()), fold(&member.name)));
    members.into_iter().map(|(_, member)| member).collect()
}

impl<'a> NameGroup<'a> {
    /// Each with their row of the roster.
    fn members(&self, roster: &'a [Enrolled]) -> Vec<(Option<usize>, ClassMember<'a>)> {
        let enrolled: Vec<&Enrolled> = self.rows.iter().map(|&row| &roster[row]).collect();
        let people = namesakes::people(&enrolled, &self.papers);
        let is_alone = people.len() == 1;
        // A late namesake takes the next number, and nobody else's.
        let first_time = |person: &Person| person.papers.iter().map(|paper| paper.hand_in.time).min();
        let people = sorted_by(people, |person| {
            (student_key(person.name), person.papers.is_empty(), first_time(person))
        });
        let mut members = Vec::new();
        for alike in people.chunk_by(|one, other| student_key(one.name) == student_key(other.name)) {
            let is_mere_repeat = |person: &Person| {
                person.papers.is_empty() && person.seat.is_some_and(|seat| enrolled[seat].ids.is_empty())
            };
            let kept: Vec<&Person> =
                alike[..1].iter().chain(alike[1..].iter().filter(|person| !is_mere_repeat(person))).collect();
            let namesake = match (kept.len(), alike.len()) {
                _ if is_alone => Namesake::None,
                (1, 1) => Namesake::SpelledOtherwise,
                (1, _) => Namesake::ListedAgain,
                _ => Namesake::SpelledAlike,
            };
            for (person, name) in kept.iter().zip(distinct_names(&kept)) {
                let is_off_roster = person.is_stranger && !roster.is_empty();
                let papers = sorted_by(person.papers.iter().copied(), |paper| paper.hand_in.time);
                members.push((
                    person.seat.map(|seat| self.rows[seat]),
                    ClassMember { name, is_off_roster, namesake, other_names: Vec::new(), papers },
                ));
            }
        }
        members
    }
}

/// For people whose names are spelled alike: `Ann Lee (101)`, or `Ann Lee (#2)` for one with no id of their own.
fn distinct_names(people: &[&Person]) -> Vec<String> {
    let is_own = |id: &&str| people.iter().filter(|person| person.id == Some(id)).count() == 1;
    let named = |(number, person): (usize, &&Person)| match person.id.filter(is_own) {
        _ if people.len() == 1 => person.name.to_string(),
        Some(id) => format!("{} ({id})", person.name),
        None => format!("{} (#{number})", person.name),
    };
    (1..).zip(people).map(named).collect()
}

impl ClassMember<'_> {
    pub fn sent(&self, paper: &MarkedPaper) -> bool {
        self.papers.iter().any(|own| std::ptr::eq(*own, paper))
    }

    /// Whether the name in one of their hand-ins could be taken for someone else's.
    pub fn needs_naming(&self) -> bool {
        matches!(self.namesake, Namesake::SpelledOtherwise | Namesake::SpelledAlike)
            || !self.other_names.is_empty()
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

    /// Their hand-ins, if nothing shows which of several came last. A notebook has the time of its last check, or none.
    pub fn papers_of_unknown_order(&self) -> Vec<&MarkedPaper> {
        let latest = self.papers.last().and_then(|paper| paper.hand_in.time);
        let is_rival = |paper: &&MarkedPaper| {
            paper.is_notebook && (paper.hand_in.time == latest || paper.hand_in.time.is_none())
        };
        let rivals = Vec::from_iter(self.papers.iter().copied().filter(is_rival));
        if rivals.len() > 1 { rivals } else { Vec::new() }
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
            let draft = |mark: TaskMark| {
                let attempts = mark.written_at.is_unknown().then_some(mark.attempts);
                (mark.status == Status::Written).then_some((mark.written_at, attempts))
            };
            let last_draft = marks().filter_map(draft).max();
            marks().position(|mark| mark.is_done() || (last_draft.is_some() && draft(mark) == last_draft))
        };
        self.papers.get((0..tasks).filter_map(first_to_finish).max().unwrap_or(0))?.hand_in.time
    }
}
