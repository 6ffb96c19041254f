//! Judges the record of a submission afresh, with no Python. It comes from the student's machine, so it may have been edited.

use std::borrow::Cow;

use super::case::{FunctionCase, WantedResult};
use super::must;
use super::spec::FunctionSpec;
use crate::base::Result;
use crate::base::text::counted;
use crate::formats::evidence::Submission;
use crate::formats::stored::damaged;
use crate::formats::trials::{Habits, Trial};
use crate::lesson::verdict::Verdict;
use crate::syntax::parts::{names_in, parts};
use crate::syntax::python::tokens;

/// The case of each trial. One that is not among the task's own says what its call was.
pub fn cases_tried<'a, 't>(
    own: &mut impl Iterator<Item = Cow<'a, FunctionCase>>,
    trials: impl IntoIterator<Item = &'t Trial>,
) -> Option<Vec<Cow<'a, FunctionCase>>> {
    let case_of = |trial: &Trial| match (trial.origin, &trial.call) {
        (Some(_), call) => Some(Cow::Owned(FunctionCase::new(call.as_ref()?, WantedResult::Judged))),
        (None, call) => own.next().filter(|case| call.iter().all(|call| *call == case.call)),
    };
    trials.into_iter().map(case_of).collect()
}

impl FunctionSpec {
    pub fn judge_record(&self, submission: &Submission) -> Result<Verdict> {
        let Submission { source, trials, habits, mistake, advice, edition, seed, .. } = submission;
        let trials = &trials.read()?;
        let mut own = self.cases_of(*edition, *seed);
        let could_define_it = tokens(source).any(|word| word == self.name) || source.contains("import *");
        let Some(cases) =
            cases_tried(&mut own, trials).filter(|_| could_define_it && are_habits_of(habits, source))
        else {
            return Err(damaged("this record of a run is not of its task, or not of its code"));
        };
        let mut lacks_a_case = || {
            own.next().is_some()
                || (self.code.has_inputs() && trials.iter().all(|trial| trial.origin.is_none()))
        };
        let fault = cases.iter().zip(trials).find_map(|(case, trial)| self.standard(case).fault(trial));
        if let Some(fault) =
            fault.or_else(|| lacks_a_case().then(|| "The record of this run lacks a case.".into()))
        {
            let feedback = format!("{fault} {advice}").trim_end().to_string();
            return Ok(Verdict { correct: false, feedback, mistake: mistake.clone() });
        }
        if mistake.is_some() || !advice.is_empty() {
            return Err(damaged("this record of a run names a mistake, and shows none"));
        }
        let musts: Vec<_> = self.musts.iter().map(|(must, _)| must).collect();
        let right = || Verdict::right(format!("It was tried on {}.", counted(trials.len(), "case")));
        Ok(must::verdict_on(&musts, submission, trials).unwrap_or_else(right))
    }
}

fn are_habits_of(habits: &Habits, source: &str) -> bool {
    let lines: Vec<&str> = source.lines().collect();
    let text_of = |&(first, last): &(usize, usize)| Some(lines.get(first.checked_sub(1)?..last)?.join("\n"));
    let Some(functions) = habits.spans.iter().map(text_of).collect::<Option<Vec<String>>>() else {
        return false;
    };
    // The lines of a lambda may hold other code too.
    let has_loop = |text: &String| {
        tokens(text).next() == Some("def") && tokens(text).any(|word| word == "for" || word == "while")
    };
    // An early record has no spans.
    let could_any_recurse = || match &functions[..] {
        [] => could_recurse(source, source),
        all => all.iter().any(|text| could_recurse(text, source)),
    };
    (habits.has_loop || !functions.iter().any(has_loop)) && (!habits.recurses || could_any_recurse())
}

/// A function cannot, unless it names something that the source defines, or has a function inside it.
fn could_recurse(function: &str, source: &str) -> bool {
    let after_its_name = function.split_once('(').filter(|(start, _)| start.trim().starts_with("def "));
    let names: Vec<&str> = names_in(after_its_name.map_or(function, |(_, rest)| rest)).collect();
    let words: Vec<&str> = tokens(source).collect();
    words.windows(2).any(|pair| pair[0] == "def" && names.contains(&pair[1]))
        || names.contains(&"lambda")
        || parts(source).into_iter().flat_map(|part| part.names_bound()).any(|name| names.contains(&name))
}
