//! Tells apart the people whose names match: which hand-ins are one person's, and who they are on the roster.

use super::account::Account;
use super::names::{Closeness, closeness};
use crate::base::order::sorted_by;
use crate::formats::work::TaskWork;
use crate::grading::marker::MarkedPaper;
use crate::grading::roster::Enrolled;

/// One person, as far as can be told.
pub struct Person<'a> {
    pub name: &'a str,
    /// What sets them apart, if anything is known to.
    pub id: Option<&'a str>,
    /// Which of the roster's namesakes they are, or stand in for.
    pub seat: Option<usize>,
    /// Whether they are surely none of the roster's namesakes.
    pub is_stranger: bool,
    pub papers: Vec<&'a MarkedPaper>,
}

/// Everyone among `enrolled` and `papers`, all of whose names match.
pub fn people<'a>(enrolled: &[&'a Enrolled], papers: &[&'a MarkedPaper]) -> Vec<Person<'a>> {
    let mut senders: Vec<Sender> = papers.iter().map(|paper| Sender::of(paper, enrolled)).collect();
    let with_accounts: Vec<&Sender> =
        senders.iter().filter(|sender| sender.accounts().next().is_some()).collect();
    if enrolled.len() <= 1 && !have_rivals(&with_accounts) {
        let seat = enrolled.first();
        let name =
            seat.map(|student| &*student.name).or(papers.first().map(|paper| paper.hand_in.student.trim()));
        let person = |name| Person {
            name,
            id: None,
            seat: seat.map(|_| 0),
            is_stranger: seat.is_none(),
            papers: papers.to_vec(),
        };
        return name.map(person).into_iter().collect();
    }
    for sign in SIGNS {
        senders = joined(senders, sign);
    }
    seated(sorted_by(senders, |sender| sender.claim.strength), enrolled)
}

/// Hand-ins that are known to be from one person.
struct Sender<'a> {
    name: &'a str,
    uploads: Vec<(&'a MarkedPaper, Option<Account<'a>>)>,
    claim: NameClaim,
}

/// To be one of the roster's namesakes.
struct NameClaim {
    /// The least is the strongest.
    strength: (ClaimBasis, Closeness),
    /// Those that fit equally well.
    seats: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ClaimBasis {
    Id,
    PlatformsName,
    TypedName,
}

impl<'a> Sender<'a> {
    fn of(paper: &'a MarkedPaper, enrolled: &[&Enrolled]) -> Sender<'a> {
        let typed = paper.hand_in.student.trim();
        let account = Account::in_path(&paper.file, typed);
        let owner = account
            .as_ref()
            .and_then(Account::owner)
            .filter(|owner| closeness(owner, typed) != Closeness::Unlike);
        let (name, ground) =
            owner.map_or((typed, ClaimBasis::TypedName), |owner| (owner, ClaimBasis::PlatformsName));
        let strength_for = |student: &&Enrolled| match &account {
            Some(account) if account.is_among(&student.ids) => (ClaimBasis::Id, Closeness::Same),
            _ => (ground, closeness(name, &student.name)),
        };
        let strengths: Vec<_> = enrolled.iter().map(strength_for).collect();
        let strength = strengths.iter().copied().min().unwrap_or((ground, Closeness::Unlike));
        let seats = (0..enrolled.len()).filter(|&seat| strengths[seat] == strength).collect();
        Sender { name, uploads: vec![(paper, account)], claim: NameClaim { strength, seats } }
    }

    fn accounts(&self) -> impl Iterator<Item = &Account<'a>> {
        self.uploads.iter().filter_map(|(_, account)| account.as_ref())
    }

    fn papers(&self) -> impl Iterator<Item = &'a MarkedPaper> {
        self.uploads.iter().map(|(paper, _)| *paper)
    }

    fn compares(&self, other: &Sender, is_same: bool) -> bool {
        self.accounts().any(|own| other.accounts().any(|account| own.is_same_as(account) == Some(is_same)))
    }

    /// Whether the two are surely different people.
    fn is_rival_of(&self, other: &Sender) -> bool {
        let (seats, others) = (&self.claim.seats, &other.claim.seats);
        let claims_another_seat = !seats.is_empty() && !seats.iter().any(|seat| others.contains(seat));
        self.compares(other, false) || (claims_another_seat && !self.compares(other, true))
    }

    /// Whether the roster has nobody else whom the name fits as well.
    fn has_own_name(&self) -> bool {
        self.claim.seats.len() <= 1
    }

    fn with(mut self, other: Sender<'a>) -> Sender<'a> {
        self.uploads.extend(other.uploads);
        if other.claim.strength < self.claim.strength {
            (self.name, self.claim) = (other.name, other.claim);
        }
        self
    }
}

/// That two senders are one person.
type IdentitySign = fn(&Sender, &Sender) -> bool;

/// From the surest.
const SIGNS: [IdentitySign; 4] = [
    |one, other| one.compares(other, true),
    |one, other| one.papers().any(|own| other.papers().any(|paper| share_an_attempt(own, paper))),
    |one, other| {
        one.has_own_name() && other.has_own_name() && closeness(one.name, other.name) <= Closeness::InOrder
    },
    |one, other| one.has_own_name() && other.has_own_name(),
];

/// A hand-in holds all of a student's work so far, and each attempt has a seed that was drawn for them.
fn share_an_attempt(one: &MarkedPaper, other: &MarkedPaper) -> bool {
    one.hand_in.lessons.0.iter().any(|(lesson, tasks)| {
        tasks.iter().any(|(task, work)| {
            let others = || other.hand_in.lessons.task(lesson, task).into_iter().flat_map(TaskWork::wordings);
            let mut firsts = work.wordings().filter_map(|work| work.attempts.first());
            firsts.any(|first| others().any(|work| work.attempts.contains(first)))
        })
    })
}

fn have_rivals(senders: &[&Sender]) -> bool {
    senders.iter().enumerate().any(|(at, one)| senders[..at].iter().any(|other| one.is_rival_of(other)))
}

/// Joins those that a sign links, unless it links rivals too: then it is not known who goes with whom.
fn joined(mut rest: Vec<Sender>, sign: IdentitySign) -> Vec<Sender> {
    let mut senders = Vec::new();
    while !rest.is_empty() {
        let (mut linked, mut followed) = (vec![rest.remove(0)], 0);
        while let Some(one) = linked.get(followed) {
            let found: Vec<Sender> =
                rest.extract_if(.., |other| !one.is_rival_of(other) && sign(one, other)).collect();
            linked.extend(found);
            followed += 1;
        }
        if have_rivals(&linked.iter().collect::<Vec<_>>()) {
            senders.extend(linked);
        } else {
            senders.extend(linked.into_iter().reduce(Sender::with));
        }
    }
    senders
}

/// `senders` have the strongest claims first. Where it is not known who has a seat, nobody gets the roster's id for it.
fn seated<'a>(senders: Vec<Sender<'a>>, enrolled: &[&'a Enrolled]) -> Vec<Person<'a>> {
    let (mut is_taken, mut is_in_doubt) = (vec![false; enrolled.len()], vec![false; enrolled.len()]);
    let id_of = |seat: usize| enrolled[seat].ids.first().map(String::as_str);
    let mut people = Vec::new();
    for (at, sender) in senders.iter().enumerate() {
        let NameClaim { strength, seats } = &sender.claim;
        let free: Vec<usize> = seats.iter().copied().filter(|&seat| !is_taken[seat]).collect();
        let is_as_strong = |other: &Sender| other.claim.strength == *strength && other.claim.seats == *seats;
        if free.len() > 1 || senders[at + 1..].iter().any(is_as_strong) {
            for &seat in &free {
                is_in_doubt[seat] = true;
            }
        }
        let (seat, account) = (free.first().copied(), sender.accounts().next());
        let is_stranger = seat.is_none()
            && !seats.iter().any(|&seat| is_in_doubt[seat])
            && (account.is_some() || seats.is_empty());
        let spelling = seat.or(seats.first().copied()).filter(|_| !is_stranger);
        people.push(Person {
            name: spelling.map_or(sender.name, |seat| &enrolled[seat].name),
            id: seat.filter(|&seat| !is_in_doubt[seat]).and_then(id_of).or(account.map(|account| account.id)),
            seat,
            is_stranger,
            papers: sender.papers().collect(),
        });
        if let Some(seat) = seat {
            is_taken[seat] = true;
        }
    }
    people.extend((0..enrolled.len()).filter(|&seat| !is_taken[seat]).map(|seat| Person {
        name: &enrolled[seat].name,
        id: id_of(seat).filter(|_| !is_in_doubt[seat]),
        seat: Some(seat),
        is_stranger: false,
        papers: Vec::new(),
    }));
    people
}
