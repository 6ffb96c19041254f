//! `number N` and `number of COMMAND`: the student works out a count.

use std::rc::Rc;

use num_bigint::BigUint;

use super::answers::{NONE, is_move, means_none, typed};
use crate::base::Result;
use crate::formats::work::Evidence;
use crate::lesson::goal::{
    Answer, Command, CommandTable, Form, Goal, Judging, Key, Room, Verdict, other_kind,
};
use crate::lesson::options::Choice;
use crate::shell::{Powers, Quantity, Shell, Verb};
use crate::syntax::{Args, expression};

#[derive(Debug)]
enum NumberGoal {
    Stated(BigUint),
    OfCommand(String),
}

pub fn parse(args: &mut Args, _: &[Choice]) -> Result<Box<dyn Goal>> {
    Ok(Box::new(match args.keyword("of") {
        true => NumberGoal::OfCommand(args.take_verbatim().to_string()),
        false => NumberGoal::Stated(args.parse_rest(expression::count)?),
    }))
}

impl Goal for NumberGoal {
    fn prepare(&self, shell: &mut Shell, commands: &dyn CommandTable) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(NumberKey(match self {
            NumberGoal::Stated(value) => {
                Quantity { value: Some(value.clone()), is_distance: false, worked_out_by: Powers::empty() }
            }
            NumberGoal::OfCommand(command) => {
                commands.quantity(&mut shell.clone(), &mut Args::of(command))?
            }
        })))
    }
}

struct NumberKey(Quantity);

impl Key for NumberKey {
    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Number(text) = evidence else { return Err(other_kind()) };
        let given = if text == NONE { None } else { Some(expression::digits(text)?) };
        Ok(match (&given, &self.0.value) {
            (given, value) if given == value => Verdict::right(""),
            (None, _) => Verdict::wrong("There is such a number."),
            (_, None) => Verdict::wrong("No path has that length. Which nodes can the start reach?"),
            (Some(given), Some(value)) if self.0.is_distance && *given == value + 1u8 => {
                Verdict::wrong("That is too high. Did you count the nodes of a path, and not its steps?")
            }
            (Some(given), Some(value)) if given > value => Verdict::wrong("That is too high."),
            _ => Verdict::wrong("That is too low."),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        Ok(Command::alone(Verb::Answer, self.0.value.as_ref().map_or(NONE.into(), BigUint::to_string)))
    }

    fn refuses(&self) -> Powers {
        self.0.worked_out_by
    }

    fn form(&self) -> Form {
        Form::Text
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &'static str {
        match self.0.is_distance {
            true => "Type `answer NUMBER`, or `answer none` if there is no path.",
            false => "Type `answer NUMBER`.",
        }
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your working and answer", lines: 2 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        let text = typed(args)?;
        if means_none(text) {
            return Ok(Answer::Given(Evidence::Number(NONE.into())));
        }
        if text.contains('=') {
            // As in `n = 4` or `T(8) = 255`.
            args.take_while(|character| character != '=');
            args.symbol("=");
        }
        args.pop_if(|word| ["move", "moves", "step", "steps"].iter().any(|unit| word.is(unit)));
        Ok(Answer::Given(Evidence::Number(args.parse_rest(expression::count)?.to_string())))
    }

    fn takes_as_answer(&self, text: &str) -> bool {
        !is_move(text)
    }
}
