//! `counterexample CLAIM`: the student finds an n for which a claim is false.

use std::rc::Rc;

use super::reading::typed;
use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::induction::Values;
use crate::induction::claim::{CheckedCase, Claim};
use crate::induction::number::{Arithmetic, NoValue};
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{AnswerKey, Answerer, Goal, GoalCommands, Judging, SolutionCommand, other_kind};
use crate::lesson::options::TaskOptions;
use crate::render::stage::DIGITS;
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
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(CounterexampleKey(claim::claim(
            &self.claim,
            &Vocabulary::new('n', shell.sequences().all()),
        )?)))
    }
}

struct CounterexampleKey(Claim);

impl CounterexampleKey {
    fn said_at(&self, CheckedCase { n, left, right, .. }: &CheckedCase) -> String {
        let [left, right] = [left, right].map(|side| excerpt(&side.to_string()).into_owned());
        format!("At n = {n} it says that {left} {}", self.0.statement.relation.before(right))
    }

    fn first_failure(&self) -> Option<CheckedCase> {
        self.0.cases(&mut Values::new(&Arithmetic::default())).find(|case| !case.holds)
    }
}

impl AnswerKey for CounterexampleKey {
    fn describe(&self) -> Description {
        Description {
            refuses: Powers::FINDS_COUNTEREXAMPLES,
            advice: Some("Give a value of n.".into()),
            keys: &[DIGITS],
            room: RoomOnPaper { prompt: "Your value of n, with both sides worked out", lines: 2 },
            working: self.first_failure().map(|case| format!("{}, which is false.", self.said_at(&case))),
            other_answers: Some("Any other n for which the claim is false is right too.".into()),
            ..Description::new("Type `answer` and a value of n.")
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        typed(args)?;
        let mut after_letter = args.clone();
        if (after_letter.symbol("n") || after_letter.symbol("N")) && after_letter.symbol("=") {
            *args = after_letter;
        }
        Ok(Evidence::Number(args.parse_rest(expression::number)?.to_string()))
    }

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

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let case = self.first_failure().ok_or_else(|| {
            Kind::State
                .error(format!(
                    "No counterexample was found among the first {} values of n.",
                    limits::SEARCHED_VALUES.max
                ))
                .hint("If there is a later one, give it as `solution: answer N`.")
        })?;
        Ok(SolutionCommand::alone(Verb::Answer, case.n.to_string()))
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        if let Evidence::Number(text) = evidence { Some(text.clone()) } else { None }
    }
}
