//! `must`: conditions on how a function is written.

use super::difference::quoted;
use crate::base::text::{commas, listed, near};
use crate::base::{Kind, Result};
use crate::formats::evidence::Submission;
use crate::formats::trials::Trial;
use crate::lesson::verdict::Verdict;
use crate::syntax::python::is_name;

/// A fast function takes at most this many times the solution's steps. Any function may, past the usual limit.
pub const LEEWAY: usize = 20;
/// Before this edition, `recursion` and `slicing` were only names to avoid, and any recursion would do.
const STRICTER_EDITION: u32 = 3;
/// The words that `avoid` knows, and the names that it is most often given.
const AVOIDED: &str = "loops recursion slicing abs all any append bisect collections combinations count Counter deque dict \
    divmod enumerate eval extend factorial filter find functools heapq index insert int itertools join len list map math max \
    min permutations pop pow print product range reduce remove replace reverse reversed round set sort sorted split sqrt str \
    sum tuple zip";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Must {
    Recurse,
    BeFast,
    Use(String),
    AvoidLoops,
    AvoidRecursion,
    AvoidSlicing,
    /// A function, method or module.
    Avoid(String),
}

pub fn parse(text: &str) -> Result<Vec<Must>> {
    let words: Vec<&str> =
        text.split([' ', ',', '`', '(', ')']).filter(|word| !["", "and"].contains(word)).collect();
    let are_names = |names: &[&str]| !names.is_empty() && names.iter().all(|name| is_name(name));
    let avoided = |&name: &&str| match name {
        "loops" => Must::AvoidLoops,
        "recursion" => Must::AvoidRecursion,
        "slicing" => Must::AvoidSlicing,
        _ => Must::Avoid(name.into()),
    };
    let used = |&name: &&str| if name == "recursion" { Must::Recurse } else { Must::Use(name.into()) };
    match words[..] {
        ["recurse"] => Ok(vec![Must::Recurse]),
        ["be", "fast"] => Ok(vec![Must::BeFast]),
        ["use", ref names @ ..] if are_names(names) => Ok(names.iter().map(used).collect()),
        ["avoid", ref names @ ..] if are_names(names) => Ok(names.iter().map(avoided).collect()),
        _ => Err(Kind::Syntax.error(
            "This is `must: recurse`, `must: be fast`, `must: use NAME`, or `must: avoid` with `loops`, `recursion`, `slicing` or Python's names.",
        )),
    }
}

/// For a submission whose answers are all right.
pub fn verdict_on(musts: &[&Must], submission: &Submission, trials: &[Trial]) -> Option<Verdict> {
    let broken: Vec<(String, String)> =
        musts.iter().filter_map(|must| must.broken_by(submission, trials)).collect();
    let (mistake, _) = broken.first()?;
    let faults = broken.iter().map(|(_, fault)| fault.as_str()).collect::<Vec<_>>().join(" And ");
    Some(Verdict::mistaken(mistake, format!("It gives the right answers, but {faults}")))
}

impl Must {
    /// The mistake's name, and a sentence.
    fn broken_by(
        &self,
        Submission { habits, edition, .. }: &Submission,
        trials: &[Trial],
    ) -> Option<(String, String)> {
        let is_strict = *edition >= STRICTER_EDITION;
        let (mistake, fault): (&str, &str) = match self {
            Must::Recurse if !habits.recurses => {
                ("no recursion", "this task wants a function that calls itself.")
            }
            Must::Recurse if habits.recurses_idly && is_strict => (
                "no recursion",
                "nothing comes of its calls of itself. This task wants the answer built from a smaller one.",
            ),
            Must::AvoidLoops if habits.has_loop => {
                ("uses a loop", "this task wants no `for` or `while`, even in a comprehension.")
            }
            Must::AvoidRecursion if habits.recurses && is_strict => {
                ("uses recursion", "it recurses, and this task wants no recursion.")
            }
            Must::AvoidSlicing if habits.has_slice && is_strict => {
                ("uses slicing", "this task wants no slicing, such as `items[1:]`.")
            }
            Must::Avoid(name) if habits.names.contains(name) => {
                return Some((format!("uses {name}"), format!("this task wants no use of `{name}`.")));
            }
            Must::Use(name) if !habits.called.contains(name) => {
                return Some((
                    format!("does not use {name}"),
                    format!("this task wants it to call `{name}`."),
                ));
            }
            Must::BeFast => return Some(("too slow".into(), slowness(trials)?)),
            _ => return None,
        };
        Some((mistake.into(), fault.into()))
    }

    /// Why this rule could never be broken, if it looks like a slip. `is_in_task` says whether the task's code has a name.
    pub fn misspelling(&self, is_in_task: impl Fn(&str) -> bool) -> Option<String> {
        let Must::Avoid(name) = self else { return None };
        let meant = match name.as_str() {
            "for" | "while" | "iteration" | "comprehensions" | "looping" => vec!["loops"],
            "recurse" | "recursive" | "recursing" => vec!["recursion"],
            "slices" => vec!["slicing"],
            _ if name.len() < 4 || is_in_task(name) || AVOIDED.split(' ').any(|word| word == name) => {
                return None;
            }
            _ => near(name, AVOIDED.split(' ').filter(|word| strsim::osa_distance(word, name) == 1), 1),
        };
        let meant = listed(meant.iter().map(|word| format!("`{word}`")), "or");
        (!meant.is_empty())
            .then(|| format!("`{name}` is near {meant}, and as it stands it rules nothing out."))
    }
}

/// On the input that is the most work for the solution.
pub fn heaviest(trials: &[Trial]) -> Option<&Trial> {
    trials.iter().filter(|trial| trial.solution.is_some()).max_by_key(|trial| solutions_steps(trial))
}

fn solutions_steps(trial: &Trial) -> usize {
    trial.solution.as_ref().and_then(|solution| solution.steps).unwrap_or_default()
}

fn slowness(trials: &[Trial]) -> Option<String> {
    let Some(trial) = heaviest(trials) else { return Some("its speed is not on record.".into()) };
    let (steps, enough) = (trial.steps.unwrap_or(usize::MAX), solutions_steps(trial));
    (steps > enough.saturating_mul(LEEWAY)).then(|| {
        format!(
            "this task wants it fast. {} takes {} steps, where {} are enough. Is the same work done more than once?",
            trial.call.as_deref().map_or("The largest case".into(), quoted),
            commas(steps),
            commas(enough)
        )
    })
}
