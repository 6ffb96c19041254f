//! What a run takes from the student's other code, or from the lesson, for the names that its own lacks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::program::outlines;
use crate::base::Result;
use crate::base::text::printable;
use crate::formats::python::Outline;
use crate::syntax::parts::Setters;
use crate::syntax::parts::{Part, names_in, parts};
use crate::syntax::{borrowed, merge};
use crate::topics::Shell;

/// The harness gives these to every run.
const GIVEN: [&str; 4] = ["move", "hanoi", "Hanoi", "graph"];
/// Stands for whatever `from a import *` gives.
const ANY_NAME: &str = "*";

type OutlinesBySource<'a> = BTreeMap<&'a str, Outline>;

/// Some code from which names may be taken. What is taken keeps the helpers and data that it was written with.
pub struct Lender<'a> {
    /// As in "from free play".
    pub name: String,
    pub parts: Vec<Part<'a>>,
    pub setters: Setters<'a>,
    /// Then it is the code being run that has the last word on any name.
    pub is_this_tasks: bool,
    /// Then it needs leave to run.
    pub is_lessons: bool,
}

#[derive(Default)]
pub struct Borrowed {
    pub code: String,
    pub has_lessons_code: bool,
}

#[derive(Default)]
pub struct Offers<'a> {
    pub lenders: Vec<Lender<'a>>,
    /// For each name, the best lenders come first.
    pub by_name: BTreeMap<&'a str, Vec<usize>>,
    /// It is never borrowed, even as a helper.
    pub judged: Option<&'a str>,
    /// The names that the task gives.
    pub given: Vec<&'a str>,
}

/// What is taken from one lender.
#[derive(Default)]
struct Loan<'a> {
    gives: Vec<&'a str>,
    parts: BTreeSet<usize>,
    /// The names that it has for itself.
    has: BTreeSet<&'a str>,
}

impl<'a> Offers<'a> {
    fn lenders_of(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// All that could be needed, going by words alone. Most often that is nothing, and Python need not be asked.
    fn within_reach(&self, own: &str, call: &str) -> BTreeSet<&'a str> {
        let settled: BTreeSet<&str> =
            parts(own).into_iter().map(|part| part.key).chain(GIVEN).chain(self.given.clone()).collect();
        let wanted = names_in(own).chain(names_in(call)).filter(|name| !settled.contains(name));
        let mut unread: Vec<&str> = wanted.chain([ANY_NAME]).collect();
        let (mut seen, mut reached) = (BTreeSet::new(), BTreeSet::new());
        while let Some(name) = unread.pop() {
            if !seen.insert(name) || self.judged == Some(name) {
                continue;
            }
            for lender in &self.lenders {
                for &place in lender.setters.places(name) {
                    if reached.insert(lender.parts[place].text) {
                        unread.extend(names_in(lender.parts[place].text));
                    }
                }
            }
        }
        reached
    }

    /// By lender, the parts that give these names, and all that those need in turn.
    fn loans<'o>(
        &self,
        wanted: Vec<&'o str>,
        own: &'o Outline,
        outlines: &'o OutlinesBySource,
    ) -> BTreeMap<usize, Loan<'o>> {
        let own_names: BTreeSet<&str> = own.sets.iter().map(String::as_str).collect();
        let mut settled: BTreeSet<&str> =
            own_names.iter().chain(&self.given).copied().chain(GIVEN).chain(self.judged).collect();
        let (mut missing, mut loans) = (VecDeque::from(wanted), BTreeMap::<usize, Loan>::new());
        while let Some(name) = missing.pop_front() {
            if !settled.insert(name) {
                continue;
            }
            let Some(index) =
                self.lenders_of(name).find(|&index| self.lenders[index].can_give(name, outlines))
            else {
                missing.push_back(ANY_NAME);
                continue;
            };
            let (lender, loan) = (&self.lenders[index], loans.entry(index).or_default());
            let is_ours =
                |name: &str| self.judged == Some(name) || (lender.is_this_tasks && own_names.contains(name));
            loan.gives.push(name);
            missing.extend(lender.lend(name, loan, is_ours, outlines));
        }
        loans
    }

    fn written_out(&self, (lender, loan): (usize, Loan)) -> String {
        let Lender { name, parts, .. } = &self.lenders[lender];
        let taken: Vec<Part> = loan.parts.iter().map(|&place| parts[place]).collect();
        borrowed::section(&printable(name), &loan.gives, &merge::joined(&taken))
    }
}

impl Lender<'_> {
    fn outline<'o>(&self, place: usize, outlines: &'o OutlinesBySource) -> Option<&'o Outline> {
        outlines.get(self.parts[place].text).filter(|outline| outline.fault.is_none())
    }

    /// Whether Python can read its definition of this name.
    fn can_give(&self, name: &str, outlines: &OutlinesBySource) -> bool {
        self.setters.places(name).first().is_some_and(|&place| self.outline(place, outlines).is_some())
    }

    /// Adds a name to a loan, with all of this lender's that it needs. Returns the names that are still lacking.
    fn lend<'o>(
        &self,
        name: &'o str,
        loan: &mut Loan<'o>,
        is_left_to_borrower: impl Fn(&str) -> bool,
        outlines: &'o OutlinesBySource,
    ) -> Vec<&'o str> {
        let (mut unread, mut lacking) = (vec![name, ANY_NAME], Vec::new());
        while let Some(name) = unread.pop() {
            if is_left_to_borrower(name) || !self.can_give(name, outlines) || !loan.has.insert(name) {
                continue;
            }
            for &place in self.setters.places(name) {
                let Some(outline) = self.outline(place, outlines).filter(|_| loan.parts.insert(place)) else {
                    continue;
                };
                unread.extend(outline.reads.iter().map(String::as_str));
                lacking.extend(outline.lacks.iter().map(String::as_str));
            }
        }
        lacking.retain(|name| !loan.has.contains(name));
        lacking
    }
}

/// The code to borrow for a run of `call`.
pub fn code_to_borrow(shell: &Shell, call: &str, offers: &Offers) -> Result<Borrowed> {
    let own = shell.program.current_source(&shell.context.files)?;
    let reached = offers.within_reach(&own, call);
    if reached.is_empty() {
        return Ok(Borrowed::default());
    }
    let sources: Vec<&str> = [own.as_str(), call.trim()].into_iter().chain(reached).collect();
    let outlines: OutlinesBySource =
        sources.iter().copied().zip(outlines(&shell.context, &sources)?).collect();
    let (of_own, of_call) = (&outlines[own.as_str()], &outlines[call.trim()]);
    if of_own.fault.is_some() {
        return Ok(Borrowed::default());
    }
    // Not all that follows a command is Python, as `moves from 1` is not.
    let words_of_call = names_in(call).filter(|_| of_call.fault.is_some());
    let wanted = of_call.lacks.iter().chain(&of_own.lacks).map(String::as_str).chain(words_of_call);
    let loans = offers.loans(wanted.collect(), of_own, &outlines);
    let has_lessons_code = loans.keys().any(|&lender| offers.lenders[lender].is_lessons);
    let code = Vec::from_iter(loans.into_iter().map(|loan| offers.written_out(loan))).join("\n\n");
    Ok(Borrowed { code, has_lessons_code })
}
