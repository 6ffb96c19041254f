//! What a run takes from the student's other code, for the names that its own lacks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::base::Result;
use crate::base::text::printable;
use crate::formats::python::Outline;
use crate::shell::Shell;
use crate::syntax::merge;
use crate::syntax::parts::{Part, names_in, parts};

/// The harness gives these to every run.
const GIVEN: [&str; 4] = ["move", "hanoi", "Hanoi", "graph"];

/// Some code from which names may be taken.
pub struct Lender<'a> {
    /// As in "from free play".
    pub name: String,
    pub parts: Vec<Part<'a>>,
}

/// One lender's definition of a name.
pub struct Offer {
    pub lender: usize,
    /// Among the lender's parts.
    pub parts: Vec<usize>,
}

#[derive(Default)]
pub struct Offers<'a> {
    pub lenders: Vec<Lender<'a>>,
    /// For each name, the best come first.
    pub by_name: BTreeMap<&'a str, Vec<Offer>>,
}

impl<'a> Offers<'a> {
    fn texts(&self, offer: &Offer) -> impl Iterator<Item = &'a str> {
        offer.parts.iter().map(|&index| self.lenders[offer.lender].parts[index].text)
    }

    /// All that could be needed, going by words alone. Most often that is nothing, and Python need not be asked.
    fn within_reach(&self, own: &str, call: &str) -> BTreeSet<&'a str> {
        let mut seen: BTreeSet<&str> = parts(own).into_iter().map(|part| part.key).chain(GIVEN).collect();
        let (mut unread, mut reached) = (vec![own, call], BTreeSet::new());
        while let Some(text) = unread.pop() {
            let offers =
                names_in(text).filter(|name| seen.insert(name)).filter_map(|name| self.by_name.get(name));
            for text in offers.flatten().flat_map(|offer| self.texts(offer)).collect::<Vec<_>>() {
                if reached.insert(text) {
                    unread.push(text);
                }
            }
        }
        reached
    }

    /// The lenders and parts that give these names, and all that those need in turn.
    fn chosen<'o>(
        &self,
        wanted: impl Iterator<Item = &'o str>,
        mut settled: BTreeSet<&'o str>,
        outlines: &'o BTreeMap<&str, Outline>,
    ) -> BTreeSet<(usize, usize)> {
        let is_sound = |offer: &&Offer| {
            self.texts(offer).all(|text| outlines.get(text).is_some_and(|outline| outline.fault.is_none()))
        };
        let mut missing: VecDeque<(&str, Option<usize>)> = wanted.map(|name| (name, None)).collect();
        let mut chosen = BTreeSet::new();
        while let Some((name, user)) = missing.pop_front() {
            let Some(offers) = self.by_name.get(name).filter(|_| settled.insert(name)) else { continue };
            // A borrowed function keeps the helpers that it was written with.
            let beside_user = offers.iter().filter(|offer| Some(offer.lender) == user);
            let Some(offer) = beside_user.chain(offers).find(is_sound) else { continue };
            chosen.extend(offer.parts.iter().map(|&part| (offer.lender, part)));
            let reads = self.texts(offer).flat_map(|text| &outlines[text].reads);
            missing.extend(reads.map(|read| (read.as_str(), Some(offer.lender))));
        }
        chosen
    }

    fn written_out(&self, chosen: &BTreeSet<(usize, usize)>) -> String {
        let chosen = Vec::from_iter(chosen);
        let from_one_lender = |taken: &[&(usize, usize)]| {
            let lender = &self.lenders[taken[0].0];
            let parts: Vec<Part> = taken.iter().map(|(_, part)| lender.parts[*part]).collect();
            format!("# From {}:\n{}", printable(&lender.name), merge::joined(&parts))
        };
        chosen.chunk_by(|one, other| one.0 == other.0).map(from_one_lender).collect::<Vec<_>>().join("\n\n")
    }
}

impl Shell {
    /// The code to borrow for a run of `call`.
    pub fn borrowed(&self, call: &str, offers: &Offers) -> Result<String> {
        let own = self.source()?;
        let reached = offers.within_reach(&own, call);
        if reached.is_empty() {
            return Ok(String::new());
        }
        let sources: Vec<&str> = [own.as_str(), call.trim()].into_iter().chain(reached).collect();
        let outlines: BTreeMap<&str, Outline> =
            sources.iter().copied().zip(self.outlines(&sources)?).collect();
        let (of_own, of_call) = (&outlines[own.as_str()], &outlines[call.trim()]);
        if of_own.fault.is_some() {
            return Ok(String::new());
        }
        // Not all that follows a command is Python, as `moves from 1` is not.
        let words_of_call = names_in(call).filter(|_| of_call.fault.is_some());
        let wanted = of_call.reads.iter().chain(&of_own.reads).map(String::as_str).chain(words_of_call);
        let settled = of_own.sets.iter().map(String::as_str).chain(GIVEN).collect();
        Ok(offers.written_out(&offers.chosen(wanted, settled, &outlines)))
    }
}
