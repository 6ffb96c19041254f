//! `text`: the student writes words, which are kept for the instructor.

use std::rc::Rc;

use super::answers::typed;
use crate::base::{Result, limits};
use crate::formats::evidence::Evidence;
use crate::lesson::goal::{Answer, Command, Form, Goal, GoalCommands, Judging, Room, other_kind};
use crate::lesson::options::TaskOptions;
use crate::lesson::{Key, Verdict};
use crate::syntax::Args;
use crate::topics::{Powers, Shell, Verb};

/// With no `answer` before them, fewer words than this are more likely a mistyped command.
const WORDS_IN_A_SENTENCE: usize = 3;

#[derive(Debug)]
struct OwnWords;

pub fn parse(_: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(OwnWords))
}

impl Goal for OwnWords {
    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(OwnWords))
    }

    fn is_judged(&self) -> bool {
        false
    }
}

impl Key for OwnWords {
    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Written(_) = evidence else { return Err(other_kind()) };
        Ok(Verdict::wrong("Your words are kept for your teacher to read."))
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        Ok(Command::alone(Verb::Answer, "(in the student's own words)"))
    }

    fn refuses(&self) -> Powers {
        Powers::empty()
    }

    fn form(&self) -> Form {
        Form::Words
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &str {
        "Type `answer` and your own words, on one line."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "In your own words", lines: 4 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        let words = typed(args)?;
        limits::ANSWER_BYTES.check(words.len())?;
        Ok(Answer::Given(Evidence::Written(words.to_string())))
    }

    fn takes_as_answer(&self, _: &str) -> bool {
        false
    }

    fn recognises(&self, text: &str) -> bool {
        text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
            >= WORDS_IN_A_SENTENCE
    }
}
