//! Opens the instance that a stored attempt was made at, and judges it. A class shares most of its instances and most
//! of its answers, so both are remembered.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use super::player::Player;
use crate::base::error::forgiving;
use crate::base::{Kind, Result};
use crate::formats::evidence::{Evidence, Submission};
use crate::formats::save::Budget;
use crate::graph::WORDS_EDITION;
use crate::lesson::function::{Misbehaviour, Sitting, SittingPurpose};
use crate::lesson::{Task, Verdict};
use crate::session::open_task::OpenTask;
use crate::topics::python::Program;
use crate::topics::search::Network;

/// What one run of a task's setup is charged, in operations of a replay.
const SETUP_COST: usize = 2_000;
/// Past either of these, a task keeps only its latest instance.
const MOST_INSTANCES: usize = 2_000;
const MOST_NODES: usize = 200;

/// What an attempt comes to.
#[derive(Default)]
pub struct Finding {
    /// `None` if it cannot be replayed.
    pub verdict: Option<Verdict>,
    /// The answer, if it is wrong.
    pub spelled: Option<String>,
    /// The functions that ran, if it is Python.
    pub code: Option<Rc<str>>,
    pub misbehaviour: Option<Rc<Misbehaviour>>,
    /// It is charged again each time, so that no student's grade depends on who came before.
    cost: usize,
}

impl Finding {
    pub fn none() -> Rc<Finding> {
        Rc::default()
    }

    pub fn is_right(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.correct)
    }
}

pub struct Replay {
    open: OpenTask,
    findings: HashMap<Evidence, Rc<Finding>>,
    /// By the code that was run, with its edition and seed. `None` if it could not be.
    reruns: HashMap<(String, u32, u32), Option<Evidence>>,
}

/// By the task's id and version, and the edition of the word graph.
#[derive(Default)]
pub struct Replays(HashMap<(String, u32, u32), TaskReplays>);

#[derive(Default)]
struct TaskReplays {
    /// By the values of their variables.
    instances: HashMap<Rc<str>, Replay>,
    /// Those values, by the seed that draws them.
    values: HashMap<u32, Rc<str>>,
}

impl Replays {
    pub fn forget(&mut self, task: &Task) {
        self.0.retain(|(id, ..), _| *id != task.id);
    }

    pub fn open(
        &mut self,
        player: &Player,
        task: &Rc<Task>,
        (seed, edition): (u32, u32),
        budget: &mut Budget,
    ) -> Result<&mut Replay> {
        let TaskReplays { instances, values } =
            self.0.entry((task.id.clone(), task.version, edition.min(WORDS_EDITION))).or_default();
        let values =
            values.entry(seed).or_insert_with(|| task.values(seed).unwrap_or_default().into()).clone();
        let known = instances.get(&values).map(|replay| &replay.open);
        if known.is_none_or(OpenTask::is_random) {
            budget.spend(SETUP_COST)?;
        }
        let is_same = known.is_some_and(|open| open.seed == seed || !open.start.has_used_seed());
        if !is_same {
            instances.remove(&values);
            if instances.len() >= MOST_INSTANCES || instances.values().next().is_some_and(Replay::is_large) {
                instances.clear();
            }
        }
        Ok(match instances.entry(values) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Replay {
                open: player.reopen(task, seed, edition)?,
                findings: HashMap::new(),
                reruns: HashMap::new(),
            }),
        })
    }
}

impl Replay {
    /// Fails only if the budget runs out, which is the one fault that is not the attempt's own.
    pub fn judge(&mut self, evidence: &Evidence, budget: &mut Budget) -> Result<Rc<Finding>> {
        if let Some(finding) = self.findings.get(evidence) {
            budget.spend(finding.cost)?;
            return Ok(finding.clone());
        }
        let spent_before = budget.spent();
        let verdict = self.open.judge(evidence, budget).ok();
        budget.spend(0)?;
        let is_wrong = verdict.as_ref().is_some_and(|verdict| !verdict.correct);
        let spelled = if is_wrong { self.open.key.spelled(evidence) } else { None };
        let mut finding =
            Finding { verdict, spelled, cost: budget.spent() - spent_before, ..Finding::default() };
        if let (Evidence::Code(submission), Some(function)) = (evidence, self.open.instance.goal.function()) {
            finding.code = Some(submission.functions().into());
            finding.misbehaviour = is_wrong.then(|| function.misbehaviour(submission)).flatten().map(Rc::new);
        }
        let finding = Rc::new(finding);
        self.findings.insert(evidence.clone(), finding.clone());
        Ok(finding)
    }

    /// Runs the code on the inputs that the student had, and the hidden ones. Fails too if there is no Python, which is
    /// no fault of the student's either.
    pub fn run_and_judge(
        &mut self,
        submitted: &Submission,
        keeps_its_rules: bool,
        budget: &mut Budget,
    ) -> Result<Rc<Finding>> {
        let mut sitting =
            Sitting::new(&self.open.start.context.python, SittingPurpose::Grading, submitted.seed);
        sitting.retried.extend(submitted.trials.last().and_then(|trial| trial.draw()));
        if keeps_its_rules {
            sitting.edition = sitting.edition.min(submitted.edition);
        } else {
            sitting.add_common_draw();
        }
        let key = (submitted.source.clone(), sitting.edition, sitting.seed);
        if !self.reruns.contains_key(&key) {
            let mut shell = self.open.start.clone();
            shell.program = Program::of(&submitted.source);
            let examined = match self.open.function().and_then(|function| function.examine(&shell, &sitting))
            {
                Err(error) if error.is_unrun_python() || error.kind == Kind::BadFile => return Err(error),
                examined => forgiving(examined)?,
            };
            self.reruns
                .insert(key.clone(), examined.map(|examined| Evidence::Code(Box::new(examined.submission))));
        }
        match self.reruns[&key].clone() {
            Some(evidence) => self.judge(&evidence, budget),
            None => Ok(Finding::none()),
        }
    }

    fn is_large(&self) -> bool {
        matches!(self.open.start.graphs().chosen(), Some(Network::Stored(named)) if named.graph.node_count() > MOST_NODES)
    }
}
