//! What a wrong function did, in a form that can be held against what another student's did.

use super::record::cases_tried;
use super::spec::FunctionSpec;
use crate::base::random::derive_seed;
use crate::formats::evidence::{StoredBlame, Submission};
use crate::formats::trials::Trial;

#[derive(Debug)]
pub struct Misbehaviour {
    /// The smallest that fails.
    pub call: String,
    /// What is wrong with that call, as a sentence that names no line of the code.
    pub fault: String,
    /// How it ended, in words that are the same whichever call it was.
    pub ending: String,
    pub blame: Option<StoredBlame>,
    /// A hash of each call that was tried, with one of what it did if that was wrong.
    pub outcomes: Vec<(u64, Option<u64>)>,
}

impl FunctionSpec {
    /// `None` unless a case failed.
    pub fn misbehaviour(&self, submission: &Submission) -> Option<Misbehaviour> {
        let mut trials = submission.trials.read().ok()?;
        for raised in trials.iter_mut().filter_map(|trial| trial.raised.as_mut()) {
            raised.line = None;
        }
        let cases = cases_tried(&mut self.cases_of(submission.edition, submission.seed), &trials)?;
        let mut outcomes = Vec::new();
        for (case, trial) in cases.iter().zip(&trials) {
            let (key, fault) = (derive_seed(0, &[&case.call]), self.standard(case).fault(trial));
            outcomes.push((key, fault.is_some().then(|| wrong_outcome(trial))));
            if let Some(fault) = fault {
                let (call, blame) = (case.call.clone(), submission.blame.clone());
                return Some(Misbehaviour { call, fault, ending: ending(trial), blame, outcomes });
            }
        }
        None
    }
}

/// An exception's message is left out, as it has the student's own names in it.
fn wrong_outcome(trial: &Trial) -> u64 {
    let value = trial.value.as_deref().unwrap_or_default();
    derive_seed(0, &[&ending(trial), value, &trial.moves, &trial.printed, &trial.arguments.join(", ")])
}

fn ending(trial: &Trial) -> String {
    match (&trial.limit, &trial.raised, trial.value.as_deref()) {
        (Some(_), ..) => "does not finish".into(),
        (_, Some(raised), _) => format!("raises {}", raised.kind),
        (.., Some("None"))
            if trial.moves.is_empty() && trial.printed.is_empty() && trial.arguments.is_empty() =>
        {
            "returns None".into()
        }
        _ => "gets it wrong".into(),
    }
}
