//! `text`: the student writes words, which are kept for the instructor.

use std::rc::Rc;

use super::reading::typed;
use crate::base::{Result, limits};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, GoalMarking, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::syntax::Args;
use crate::topics::{Shell, Verb};

/// With no `answer` before them, fewer words than this are more likely a mistyped command.
const WORDS_IN_A_SENTENCE: usize = 3;

#[derive(Debug)]
struct TextGoal;

pub fn parse(_: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(TextGoal))
}

impl Goal for TextGoal {
    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(TextGoal))
    }

    fn marking(&self) -> GoalMarking {
        GoalMarking::ByTeacher
    }
}

impl AnswerKey for TextGoal {
    fn describe(&self) -> Description {
        Description {
            form: Form::Words,
            room: RoomOnPaper { prompt: "In your own words", lines: 4 },
            ..Description::new(
                "Type `answer` and your own words. For several lines, type `answer` alone first.",
            )
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let words = typed(args)?;
        limits::ANSWER_BYTES.check(words.len())?;
        Ok(Evidence::Written(words.to_string()))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Written(_) = evidence else { return Err(other_kind()) };
        Ok(Verdict::wrong("Your words are kept for your teacher to read."))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Ok(SolutionCommand::alone(Verb::Answer, "(in the student's own words)"))
    }

    fn recognises(&self, text: &str) -> bool {
        text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
            >= WORDS_IN_A_SENTENCE
    }
}
