//! `recursion [taking N]`: the student writes a body for `helper`, which `try` runs.

use std::rc::Rc;

use num_bigint::BigUint;

use super::answers::text_given;
use crate::base::Result;
use crate::base::text::counted;
use crate::formats::evidence::Evidence;
use crate::induction::recursion::BodyTrial;
use crate::lesson::goal::{Answer, Command, Done, Form, Goal, GoalCommands, Judging, Room, other_kind};
use crate::lesson::options::TaskOptions;
use crate::lesson::{Key, Verdict};
use crate::syntax::{Args, body, expression};
use crate::topics::{Powers, Shell, Verb};

/// A step of a body is quicker than an operation of a replay.
const STEPS_IN_AN_OPERATION: usize = 8;

#[derive(Clone, Debug)]
struct Recursion {
    /// Given if the task wants a particular method.
    moves_for_three_disks: Option<BigUint>,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    let moves = if args.keyword("taking") { Some(args.parse_rest(expression::count)?) } else { None };
    Ok(Box::new(Recursion { moves_for_three_disks: moves }))
}

impl Goal for Recursion {
    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(self.clone()))
    }
}

impl Key for Recursion {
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

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        Ok(Command::alone(Verb::Try, "helper(m-1, a, c), move(a, b), helper(m-1, c, b)"))
    }

    fn refuses(&self) -> Powers {
        Powers::REVEALS_SOLUTION
    }

    fn form(&self) -> Form {
        Form::Text
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &str {
        "Type `try` and your steps, with commas between."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "The steps of helper(m, a, b), with c the spare peg", lines: 3 }
    }

    fn read_answer(&self, _: &mut Args) -> Result<Answer> {
        Ok(Answer::ForOwnCommand)
    }

    fn read_as_written(&self, args: &mut Args) -> Result<Answer> {
        body::parse(args.rest()).map(|_| Answer::Given(Evidence::Steps(args.rest().into())))
    }

    fn recognises(&self, text: &str) -> bool {
        body::is_meant(text)
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let (Evidence::Steps(text) | Evidence::Recursion(text)) = evidence else { return None };
        body::parse(text).ok().map(|steps| body::written(&steps))
    }

    fn verb(&self) -> Verb {
        Verb::Try
    }

    fn evidence_in(&self, done: &Done) -> Option<Evidence> {
        text_given(done, Verb::Try, "body").map(Evidence::Steps)
    }
}
