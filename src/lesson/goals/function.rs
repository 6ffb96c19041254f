//! `function NAME [PROPERTY]`: the student writes a function in Python, which is judged by what it does.

use std::rc::Rc;

use crate::base::{Kind, Result};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, RoomOnPaper};
use crate::lesson::function::FunctionSpec;
use crate::lesson::goal::{AnswerKey, Answerer, Goal, GoalCommands, Judging, SolutionCommand, other_kind};
use crate::lesson::options::TaskOptions;
use crate::syntax::Args;
use crate::topics::{Shell, Verb};

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(FunctionSpec::parse(args)?))
}

impl Goal for FunctionSpec {
    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        self.check_cases()?;
        Ok(Rc::new(self.clone()))
    }

    fn function(&self) -> Option<&FunctionSpec> {
        Some(self)
    }
}

impl AnswerKey for FunctionSpec {
    fn describe(&self) -> Description {
        Description {
            form: Form::Code,
            verb: Verb::Submit,
            room: RoomOnPaper { prompt: "Your function", lines: 8 },
            ..Description::new("Write it with `def` or `edit`, try it with `call`, and then `submit`.")
        }
    }

    fn read_answer(&self, _: &mut Args, _: Answerer) -> Result<Evidence> {
        Err(Kind::State
            .error("This task wants a function.")
            .hint("Write it with `def` or `edit`, and then `submit`."))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Code(submission) = evidence else { return Err(other_kind()) };
        self.judge_record(submission)
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Err(Kind::BadFile
            .error("A function cannot be worked out.")
            .hint("Follow the task with a block marked `python solution`."))
    }
}
