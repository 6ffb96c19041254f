//! `number N` and `number of COMMAND`: the student works out a number.

use std::rc::Rc;

use super::reading::{NONE, means_none, typed};
use crate::base::Result;
use crate::formats::evidence::Evidence;
use crate::induction::number::{Number, whole};
use crate::lesson::Verdict;
use crate::lesson::description::Description;
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, GoalMarking, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::render::stage::DIGITS;
use crate::syntax::python::PyValue;
use crate::syntax::{Args, expression};
use crate::topics::{Powers, Shell, Unit, Verb};

const UNITS: [&str; 14] = [
    "move",
    "step",
    "disk",
    "node",
    "edge",
    "path",
    "word",
    "position",
    "call",
    "way",
    "route",
    "layer",
    "time",
    "neighbour",
];

#[derive(Debug)]
enum NumberGoal {
    Stated(Number),
    OfCommand(String),
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(match args.keyword("of") {
        true => NumberGoal::OfCommand(args.take_verbatim().to_string()),
        false => NumberGoal::Stated(args.parse_rest(expression::number)?),
    }))
}

impl Goal for NumberGoal {
    fn marking(&self) -> GoalMarking {
        if let NumberGoal::Stated(_) = self { GoalMarking::Stated } else { GoalMarking::WorkedOut }
    }

    fn prepare(&self, shell: &mut Shell, commands: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(match self {
            NumberGoal::Stated(value) => {
                NumberKey { value: Some(value.clone()), unit: Unit::Things, worked_out_by: Powers::empty() }
            }
            NumberGoal::OfCommand(command) => {
                let mut command = Args::of(command);
                let found = commands.measure(&mut command)?(&mut shell.clone(), &mut command)?;
                NumberKey {
                    value: found.value.map(whole),
                    unit: found.unit,
                    worked_out_by: found.worked_out_by,
                }
            }
        }))
    }
}

struct NumberKey {
    /// `None` for the distance to a node that cannot be reached.
    value: Option<Number>,
    unit: Unit,
    worked_out_by: Powers,
}

impl NumberKey {
    /// It never says which way to go, since that would let the answer be found by halving.
    fn diagnose(&self, given: &Number, value: &Number) -> Verdict {
        let one = whole(1);
        match self.unit {
            Unit::Steps if *given == value + &one => Verdict::mistaken(
                "counts a path's nodes, not its steps",
                "Did you count the nodes of a path? Its length is its number of steps.",
            ),
            Unit::Moves if *given == value + &one => Verdict::mistaken(
                "gives 2^n, forgetting the - 1",
                "Test your method on one disk, and on two. Does it give 1 and 3?",
            ),
            Unit::Moves if *given == value * whole(2) + &one || given * whole(2) + &one == *value => {
                Verdict::mistaken(
                    "counts for one disk too many or too few",
                    "That is the count for a tower of another height. Check which one you worked out.",
                )
            }
            _ => Verdict::wrong("That is not it. Check your working."),
        }
    }
}

impl AnswerKey for NumberKey {
    fn describe(&self) -> Description {
        let (instructions, advice) = match self.unit {
            Unit::Steps => (
                "Type `answer NUMBER`, or `answer none` if there is no path.",
                Some("If there is no path, say `none`.".into()),
            ),
            _ => ("Type `answer NUMBER`.", None),
        };
        Description {
            refuses: self.worked_out_by,
            advice,
            keys: &[DIGITS, "+ - * / ^ ( )"],
            two_pegs_may_answer: false,
            ..Description::new(instructions)
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let text = typed(args)?;
        if means_none(text) || (self.unit == Unit::Steps && text == "-1") {
            return Ok(Evidence::Number(NONE.into()));
        }
        // As in `T(5) = 2 x 15 + 1 = 31`.
        while args.rest().contains('=') {
            args.take_while(|character| character != '=');
            args.symbol("=");
        }
        args.pop_if(|word| UNITS.iter().any(|unit| word.is(unit) || word.is(&format!("{unit}s"))));
        let number = args.parse_rest(|text| expression::number(text.trim_end_matches('.')))?;
        Ok(Evidence::Number(number.to_string()))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Number(text) = evidence else { return Err(other_kind()) };
        let given = if text == NONE { None } else { Some(expression::fraction(text)?) };
        Ok(match (&given, &self.value) {
            (given, value) if given == value => Verdict::right(""),
            (Some(given), Some(value)) => self.diagnose(given, value),
            (None, _) => Verdict::mistaken("says that there is none", "There is such a number."),
            (_, None) => Verdict::mistaken(
                "gives a length where there is no path",
                "No path has that length. Which nodes can the start reach?",
            ),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Ok(SolutionCommand::alone(Verb::Answer, self.value.as_ref().map_or(NONE.into(), Number::to_string)))
    }

    fn recognises(&self, text: &str) -> bool {
        means_none(text)
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let Evidence::Number(text) = evidence else { return None };
        Some(expression::fraction(text).map_or(PyValue::None, PyValue::number).to_string())
    }
}
