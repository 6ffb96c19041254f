//! `formula`: the student finds a formula for the number of moves, which `guess` proves.

use std::rc::Rc;

use super::answers::text_given;
use crate::base::Result;
use crate::formats::work::Evidence;
use crate::induction::guess::Guess;
use crate::induction::number::Arithmetic;
use crate::lesson::goal::{
    Answer, Command, CommandTable, Done, Form, Goal, Judging, Key, Room, Verdict, other_kind,
};
use crate::lesson::options::Choice;
use crate::shell::{Powers, Shell, Verb};
use crate::syntax::{Args, expression};

#[derive(Debug)]
struct Formula;

pub fn parse(_: &mut Args, _: &[Choice]) -> Result<Box<dyn Goal>> {
    Ok(Box::new(Formula))
}

impl Goal for Formula {
    fn prepare(&self, _: &mut Shell, _: &dyn CommandTable) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(Formula))
    }
}

impl Key for Formula {
    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Formula(text) = evidence else { return Err(other_kind()) };
        let arithmetic = Arithmetic::default();
        let guess = Guess::prove(&expression::formula(text)?, &arithmetic);
        // Work that ran into a limit was still done.
        judging.budget.spend(arithmetic.operations())?;
        Ok(Verdict::right_if(guess?.is_proved(), "The task needs a formula that is proved."))
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        Ok(Command::alone(Verb::Guess, "2^n - 1"))
    }

    fn refuses(&self) -> Powers {
        Powers::NAMES_FORMULA
    }

    fn form(&self) -> Form {
        Form::Text
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &'static str {
        "Type `guess FORMULA`, using n."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your formula, using n", lines: 2 }
    }

    fn read_answer(&self, _: &mut Args) -> Result<Answer> {
        Ok(Answer::ForOwnCommand)
    }

    fn verb(&self) -> Verb {
        Verb::Guess
    }

    fn evidence_in(&self, done: &Done) -> Option<Evidence> {
        text_given(done, Verb::Guess, "formula").map(Evidence::Formula)
    }
}
