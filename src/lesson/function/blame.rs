//! Finds the innermost call that goes wrong, and so which part of the induction fails.

use super::calls::{CallVerdict, ComparedCalls};
use super::comparison::{Aspect, changed_argument};
use super::fault::Standard;
use crate::base::text::excerpt;
use crate::formats::evidence::{InductionPart, StoredBlame};
use crate::formats::python::Overrun;
use crate::formats::trials::{ComparedCall, Inquiry, Trial};
use crate::syntax::python::PyValue;

pub struct Blame {
    pub part: BlamedPart,
    /// Its place among all the calls of the case, from 0.
    pub number: usize,
    pub call: Answered,
    pub expected: String,
    /// What `returned` and `expected` are.
    pub product: JudgedOutput,
    /// Those that were right.
    pub smaller: Vec<Answered>,
    /// For a call at fault, the first that it leads to. Otherwise, those that the solution cannot answer.
    pub strays: Vec<String>,
    /// The student's other functions that it calls, and that were not compared.
    pub helpers: Vec<String>,
    /// The first and the last that are worth a look.
    pub lines: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlamedPart {
    Base,
    Step,
    Call(ChainEnd),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainEnd {
    ComesRound,
    GoesOn,
    Fails,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JudgedOutput {
    Result,
    Printout,
    /// With its index.
    Argument(usize),
    Moves,
}

pub struct Answered {
    pub call: String,
    /// `None` if it failed.
    pub returned: Option<String>,
}

impl Blame {
    pub fn stored(&self) -> StoredBlame {
        let part = match self.part {
            BlamedPart::Base => InductionPart::Base,
            BlamedPart::Step => InductionPart::Step,
            BlamedPart::Call(_) => InductionPart::Call,
        };
        StoredBlame { part, call: excerpt(&self.call.call).into_owned() }
    }
}

const STRAYS_SHOWN: usize = 3;

/// `overrun` is the limit that the case passed, if any.
pub fn find(inquiry: &Inquiry, standard: Standard, overrun: Option<Overrun>) -> Option<Blame> {
    let calls = ComparedCalls { inquiry, standard };
    let first = inquiry.calls.first().filter(|first| calls.is_comparable(first))?;
    let mut chain = vec![(0, first)];
    loop {
        let &(number, call) = chain.last()?;
        let smaller = calls.smaller(number);
        // After the first that is wrong, the rest may have been led astray.
        let suspect = smaller.iter().find(|(_, inner)| {
            let verdict = calls.verdict(inner);
            verdict != CallVerdict::Right && (verdict != CallVerdict::Unanswerable || !has_returned(inner))
        });
        let verdict = suspect.map(|(_, inner)| calls.verdict(inner));
        match (calls.verdict(call), suspect.zip(verdict)) {
            (
                CallVerdict::Wrong | CallVerdict::Unfinished,
                Some((&inner, CallVerdict::Wrong | CallVerdict::Unfinished)),
            ) => {
                chain.push(inner);
            }
            (CallVerdict::Wrong, Some((&(_, inner), CallVerdict::Unanswerable))) if !has_returned(call) => {
                return runaway(calls, number, inner, ChainEnd::Fails);
            }
            (CallVerdict::Wrong, None | Some((_, CallVerdict::Unanswerable))) => {
                return wrong_answer(calls, number);
            }
            (CallVerdict::Unfinished, _) => return endless_chain(calls, &chain, overrun),
            _ => return None,
        }
    }
}

fn has_returned(call: &ComparedCall) -> bool {
    call.trial.as_ref().is_some_and(|trial| trial.value.is_some())
}

/// For a call that has no wrong answer from a smaller one.
fn wrong_answer(calls: ComparedCalls, number: usize) -> Option<Blame> {
    let (call, smaller) = (&calls.inquiry.calls[number], calls.smaller(number));
    let is_unknown = |(_, inner): &(usize, &ComparedCall)| calls.verdict(inner) == CallVerdict::Unknown;
    let others: Vec<&ComparedCall> =
        calls.made_by(number).filter(|inner| !inner.is_recursive || !calls.is_comparable(inner)).collect();
    // A cache, or a helper that is not understood, may have stood in for the smaller calls.
    let has_unseen_calls = call.recurses_alone || others.iter().any(|inner| inner.is_recursive);
    if !call.is_recursive || smaller.iter().any(is_unknown) || (smaller.is_empty() && has_unseen_calls) {
        return None;
    }
    let mut blame =
        described(calls, number, if smaller.is_empty() { BlamedPart::Base } else { BlamedPart::Step })?;
    let strays = smaller.iter().filter(|(_, inner)| calls.verdict(inner) == CallVerdict::Unanswerable);
    blame.strays = strays.take(STRAYS_SHOWN).map(|(_, inner)| inner.text()).collect();
    blame.helpers = others
        .iter()
        .filter(|inner| !inner.function.starts_with('<'))
        .map(|inner| inner.function.clone())
        .collect();
    blame.helpers.sort();
    blame.helpers.dedup();
    let mut lines: Vec<usize> =
        calls.made_by(number).filter_map(|inner| inner.line).filter(|_| !smaller.is_empty()).collect();
    // An exception before any smaller call may come from a line that is no base case, but needs one before it.
    lines.extend(call.last_line.filter(|_| has_returned(call) || !smaller.is_empty()));
    blame.lines = lines.iter().copied().min().zip(lines.iter().copied().max());
    Some(blame)
}

/// `chain` has the calls that never ended, from the outermost, as far as the solution answers them.
fn endless_chain(
    calls: ComparedCalls,
    chain: &[(usize, &ComparedCall)],
    overrun: Option<Overrun>,
) -> Option<Blame> {
    let unfinished =
        |number: usize| calls.smaller(number).into_iter().find(|(_, inner)| inner.trial.is_none());
    let is_same = |one: &ComparedCall, other: &ComparedCall| {
        (&one.function, &one.arguments) == (&other.function, &other.arguments)
    };
    let comes_round = |&(number, call): &(usize, &ComparedCall)| {
        calls.inquiry.calls[number + 1..].iter().any(|later| later.trial.is_none() && is_same(later, call))
    };
    let leaves_the_task = |&(number, _): &(usize, &ComparedCall)| {
        unfinished(number).is_some_and(|(_, inner)| calls.verdict(inner) == CallVerdict::Unanswerable)
    };
    let candidates = || chain.iter().filter(|(_, call)| call.is_recursive);
    let (&(number, _), end) = match candidates().find(|link| comes_round(link)) {
        // Past the calls that were noted, one with no trial may have ended after all.
        Some(link) if calls.inquiry.is_whole || overrun == Some(Overrun::Depth) => {
            (link, ChainEnd::ComesRound)
        }
        _ if overrun != Some(Overrun::Depth) => return None,
        _ => {
            let should_stop =
                |link: &&(usize, &ComparedCall)| leaves_the_task(link) || !link.1.solution_recurses;
            (candidates().find(should_stop).or(candidates().next())?, ChainEnd::GoesOn)
        }
    };
    runaway(calls, number, unfinished(number)?.1, end)
}

/// For a call that goes on to `next`, from which nothing comes back.
fn runaway(calls: ComparedCalls, number: usize, next: &ComparedCall, end: ChainEnd) -> Option<Blame> {
    let mut blame = described(calls, number, BlamedPart::Call(end))?;
    let is_lost = |(_, inner): &(usize, &ComparedCall)| !has_returned(inner);
    let first = calls.smaller(number).into_iter().find(is_lost);
    let links = std::iter::successors(first, |&(number, _)| calls.smaller(number).into_iter().find(is_lost));
    for (_, link) in links.take(STRAYS_SHOWN) {
        blame.strays.push(link.text());
        if blame.strays.last() == Some(&blame.call.call) {
            break;
        }
    }
    blame.lines = next.line.map(|line| (line, line));
    Some(blame)
}

fn described(calls: ComparedCalls, number: usize, part: BlamedPart) -> Option<Blame> {
    let call = &calls.inquiry.calls[number];
    let (solution, comparison) = (call.solution.as_ref()?, calls.comparison(call));
    let own = call.trial.as_ref().filter(|_| has_returned(call));
    let aspect =
        own.and_then(|own| comparison.disagreement(own, solution)).or(comparison.aspects.first().copied());
    let product = match aspect {
        _ if calls.is_of_towers() => JudgedOutput::Moves,
        Some(Aspect::Printed) => JudgedOutput::Printout,
        Some(Aspect::Arguments) => {
            let index =
                own.and_then(|own| changed_argument(own, solution)).or(solution.changed.first().copied());
            JudgedOutput::Argument(index.unwrap_or_default())
        }
        _ => JudgedOutput::Result,
    };
    let answered = |call: &ComparedCall| Answered {
        call: call.text(),
        returned: call.trial.as_ref().and_then(|trial| product.of(trial)),
    };
    let right =
        calls.smaller(number).into_iter().filter(|(_, inner)| calls.verdict(inner) == CallVerdict::Right);
    Some(Blame {
        part,
        number,
        call: answered(call),
        expected: product.of(solution)?,
        product,
        smaller: right.map(|(_, inner)| answered(inner)).collect(),
        strays: Vec::new(),
        helpers: Vec::new(),
        lines: None,
    })
}

impl JudgedOutput {
    /// As a Python value, if the call returned.
    fn of(self, trial: &Trial) -> Option<String> {
        let value = trial.value.as_ref()?;
        Some(match self {
            JudgedOutput::Result => value.clone(),
            JudgedOutput::Printout => PyValue::Text(trial.printed.clone()).to_string(),
            JudgedOutput::Argument(index) => trial.arguments.get(index)?.clone(),
            JudgedOutput::Moves => {
                let pairs =
                    trial.moves.split_terminator(';').map(|pegs| format!("({})", pegs.replace(',', ", ")));
                format!("[{}]", pairs.collect::<Vec<_>>().join(", "))
            }
        })
    }
}
