//! `recursion [taking N]`: the student writes a body for `helper`, which `try` runs.

use std::rc::Rc;

use num_bigint::BigUint;

use super::reading::text_given;
use crate::base::Result;
use crate::base::text::counted;
use crate::formats::evidence::Evidence;
use crate::induction::recursion::BodyTrial;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, FinishedCommand, Goal, GoalCommands, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::syntax::{Args, body, expression};
use crate::topics::{Powers, Shell, Verb};

/// A step of a body is quicker than an operation of a replay.
const STEPS_IN_AN_OPERATION: usize = 8;

#[derive(Clone, Debug)]
struct RecursionGoal {
    /// Given if the task wants a particular method.
    moves_for_three_disks: Option<BigUint>,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    let moves = if args.keyword("taking") { Some(args.parse_rest(expression::count)?) } else { None };
    Ok(Box::new(RecursionGoal { moves_for_three_disks: moves }))
}

impl Goal for RecursionGoal {
    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(self.clone()))
    }
}

impl AnswerKey for RecursionGoal {
    fn describe(&self) -> Description {
        Description {
            verb: Verb::Try,
            passes_answers_on: true,
            keys: &["helper( m-1 move(", "a b c , )"],
            refuses: Powers::REVEALS_SOLUTION,
            room: RoomOnPaper { prompt: "The steps of helper(m, a, b), with c the spare peg", lines: 3 },
            ..Description::new("Type `try` and your steps, with commas between.")
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        body::parse(args.rest()).map(|_| Evidence::Steps(args.rest().into()))
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let trial = match evidence {
            Evidence::Steps(text) => BodyTrial::run(&body::parse(text)?, judging.cancel)?,
            Evidence::Recursion(text) => BodyTrial::from_first_peg(&body::parse(text)?, judging.cancel)?,
            _ => return Err(other_kind()),
        };
        judging.budget.spend(trial.steps / STEPS_IN_AN_OPERATION)?;
        if !trial.works() {
            let mistake = trial.failure.map(|failure| failure.mistake().to_string());
            return Ok(Verdict {
                mistake,
                ..Verdict::wrong("The task needs steps that work for every size.")
            });
        }
        let taken = trial.counts.get(2).map(|&moves| BigUint::from(moves));
        Ok(match &self.moves_for_three_disks {
            Some(wanted) if taken.as_ref() != Some(wanted) => Verdict::mistaken(
                "uses another method",
                format!(
                    "That works, but this task wants the method that takes {} for 3 disks.",
                    counted(wanted, "move")
                ),
            ),
            _ if trial.is_proved() => Verdict::right(""),
            _ => Verdict::right(
                "It passed every test, which is all that this task asks. For a proof, look for a plainer body.",
            ),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Ok(SolutionCommand::alone(Verb::Try, "helper(m-1, a, c), move(a, b), helper(m-1, c, b)"))
    }

    fn recognises(&self, text: &str) -> bool {
        body::is_meant(text)
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let (Evidence::Steps(text) | Evidence::Recursion(text)) = evidence else { return None };
        body::parse(text).ok().map(|steps| body::written(&steps))
    }

    fn evidence_in(&self, command: &FinishedCommand) -> Option<Evidence> {
        text_given(command, Verb::Try, "body").map(Evidence::Steps)
    }
}
