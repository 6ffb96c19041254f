//! `counterexample CLAIM`: the student finds an n for which a claim is false.

use std::rc::Rc;

use super::answers::typed;
use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::induction::Values;
use crate::induction::claim::{CheckedCase, Claim};
use crate::induction::number::{Arithmetic, NoValue};
use crate::lesson::goal::{Answer, Command, Form, Goal, GoalCommands, Judging, Room, other_kind};
use crate::lesson::options::TaskOptions;
use crate::lesson::{Key, Verdict};
use crate::syntax::vocabulary::Vocabulary;
use crate::syntax::{Args, claim, expression};
use crate::topics::{Powers, Shell, Verb};

#[derive(Debug)]
struct CounterexampleGoal {
    claim: String,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    if args.is_empty() {
        return Err(args.missing("a claim"));
    }
    Ok(Box::new(CounterexampleGoal { claim: args.take_verbatim().to_string() }))
}

impl Goal for CounterexampleGoal {
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(FalseClaim(claim::claim(&self.claim, &Vocabulary::new('n', shell.sequences().all()))?)))
    }
}

struct FalseClaim(Claim);

impl FalseClaim {
    fn said_at(&self, CheckedCase { n, left, right, .. }: &CheckedCase) -> String {
        let [left, right] = [left, right].map(|side| excerpt(&side.to_string()).into_owned());
        format!("At n = {n} it says that {left} {} {right}", self.0.statement.relation.typed())
    }

    fn first_failure(&self) -> Option<CheckedCase> {
        self.0.cases(&mut Values::new(&Arithmetic::default())).find(|case| !case.holds)
    }
}

impl Key for FalseClaim {
    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Number(text) = evidence else { return Err(other_kind()) };
        let (given, from) = (expression::fraction(text)?, self.0.from);
        if !given.is_integer() || *given.numer() < from.into() {
            return Ok(Verdict::mistaken(
                "outside the claim",
                format!("The claim is only about whole numbers from {from} on."),
            ));
        }
        let too_large = || Kind::Limit.error("That is too large to try.").hint("Look for a smaller one.");
        let (n, arithmetic) = (i64::try_from(given.numer()).map_err(|_| too_large())?, Arithmetic::default());
        let case = self.0.statement.case(n, &mut Values::new(&arithmetic));
        judging.budget.spend(arithmetic.operations())?;
        Ok(match case {
            Ok(case) if case.holds => {
                Verdict::mistaken("the claim holds there", format!("{}, which is true.", self.said_at(&case)))
            }
            Ok(case) => Verdict::right(format!("{}, which is false.", self.said_at(&case))),
            Err(NoValue::Undefined) => {
                Verdict::right(format!("At n = {n} it has no value, and so is not true."))
            }
            Err(NoValue::Inexact) => {
                return Err(Kind::State.error("That case cannot be worked out exactly. Try another."));
            }
            Err(NoValue::TooBig(_)) => return Err(too_large()),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        let case = self.first_failure().ok_or_else(|| {
            Kind::State
                .error(format!(
                    "No counterexample was found among the first {} values of n.",
                    limits::SEARCHED_VALUES.max
                ))
                .hint("If there is a later one, give it as `solution: answer N`.")
        })?;
        Ok(Command::alone(Verb::Answer, case.n.to_string()))
    }

    fn refuses(&self) -> Powers {
        Powers::FINDS_COUNTEREXAMPLES
    }

    fn form(&self) -> Form {
        Form::Text
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &str {
        "Type `answer` and a value of n."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your value of n, with both sides worked out", lines: 2 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        typed(args)?;
        let mut after_letter = args.clone();
        if (after_letter.symbol("n") || after_letter.symbol("N")) && after_letter.symbol("=") {
            *args = after_letter;
        }
        Ok(Answer::Given(Evidence::Number(args.parse_rest(expression::number)?.to_string())))
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        if let Evidence::Number(text) = evidence { Some(text.clone()) } else { None }
    }

    fn working(&self) -> Option<String> {
        Some(format!("{}, which is false.", self.said_at(&self.first_failure()?)))
    }

    fn other_answers(&self) -> Option<String> {
        Some("Any other n for which the claim is false is right too.".into())
    }
}
