//! `choice LETTER`: the student picks one option.

use std::rc::Rc;

use super::answers::{is_move, typed_letters};
use crate::base::{Kind, Result};
use crate::formats::work::Evidence;
use crate::lesson::goal::{
    Answer, Command, CommandTable, Form, Goal, Judging, Key, Room, Verdict, other_kind,
};
use crate::lesson::options::{Choice, letters, why};
use crate::shell::{Powers, Shell, Verb};
use crate::syntax::Args;

#[derive(Clone, Debug)]
struct OneOption {
    letter: String,
    options: Vec<Choice>,
}

pub fn parse(args: &mut Args, options: &[Choice]) -> Result<Box<dyn Goal>> {
    let letter = letters(args.take_verbatim(), options)?;
    if letter.len() > 1 {
        return Err(Kind::Syntax.error("A `choice` goal names one letter."));
    }
    Ok(Box::new(OneOption { letter, options: options.to_vec() }))
}

impl Goal for OneOption {
    fn prepare(&self, _: &mut Shell, _: &dyn CommandTable) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(self.clone()))
    }
}

impl Key for OneOption {
    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Letters(given) = evidence else { return Err(other_kind()) };
        let reason = given.chars().next().and_then(|letter| why(&self.options, letter));
        Ok(match *given == self.letter {
            true => Verdict::right(reason.unwrap_or_default()),
            false => Verdict::wrong(reason.unwrap_or("Read the options again, or type `hint`.")),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        Ok(Command::alone(Verb::Answer, &self.letter))
    }

    fn refuses(&self) -> Powers {
        Powers::empty()
    }

    fn form(&self) -> Form {
        Form::Letter
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &'static str {
        "Type `answer LETTER`."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your letter", lines: 1 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        let given = typed_letters(args, &self.options)?;
        if given.len() > 1 {
            return Err(Kind::Syntax.error("Choose just one letter.").at(args.span()));
        }
        Ok(Answer::Given(Evidence::Letters(given)))
    }

    fn takes_as_answer(&self, text: &str) -> bool {
        !is_move(text)
    }
}
