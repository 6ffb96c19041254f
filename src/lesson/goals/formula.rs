//! `formula`: the student finds a formula for the current sequence, which `guess` proves.

use std::rc::Rc;

use super::reading::text_given;
use crate::base::{Kind, Result};
use crate::formats::evidence::Evidence;
use crate::induction::algebra::Algebra;
use crate::induction::conjecture::Conjecture;
use crate::induction::definition::Sequences;
use crate::induction::number::Arithmetic;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, FinishedCommand, Goal, GoalCommands, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::render::stage::DIGITS;
use crate::syntax::Args;
use crate::topics::proofs::from_code::rereading::students_code;
use crate::topics::proofs::guess::read_formula;
use crate::topics::{Powers, Shell, Verb};

#[derive(Debug)]
struct FormulaGoal;

struct FormulaKey {
    /// As the setup left them.
    sequences: Sequences,
}

pub fn parse(_: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(FormulaGoal))
}

impl Goal for FormulaGoal {
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(FormulaKey { sequences: shell.sequences().clone() }))
    }
}

impl FormulaKey {
    fn evidence(&self, formula: String) -> Evidence {
        match students_code(&self.sequences) {
            code if code.is_empty() => Evidence::Formula(formula),
            code => Evidence::Induction { answers: vec![formula], code },
        }
    }
}

/// With the student's code that it is about, which may be empty.
fn formula_in(evidence: &Evidence) -> Option<(&str, &str)> {
    match evidence {
        Evidence::Formula(text) => Some((text, "")),
        Evidence::Induction { answers, code } if answers.len() == 1 => Some((&answers[0], code)),
        _ => None,
    }
}

impl AnswerKey for FormulaKey {
    fn describe(&self) -> Description {
        Description {
            verb: Verb::Guess,
            passes_answers_on: true,
            takes_own_code: true,
            advice: Some("Give a formula, using n.".into()),
            keys: &[DIGITS, "n + - * / ^ ( )"],
            refuses: if self.sequences.current().is_hanoi() {
                Powers::NAMES_FORMULA
            } else {
                Powers::empty()
            },
            room: RoomOnPaper { prompt: "Your formula, using n", lines: 2 },
            ..Description::new("Type `guess FORMULA`, using n.")
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        read_formula(args.rest(), &self.sequences).map(|_| self.evidence(args.rest().into()))
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let (text, code) = formula_in(evidence).ok_or_else(other_kind)?;
        let sequences = match judging.sequences_of(code, &self.sequences)? {
            Ok(sequences) => sequences,
            Err(verdict) => return Ok(verdict),
        };
        let formula = read_formula(text, &sequences)?;
        // The search only names the mistake, so wrong answers must not use up a hand-in's budget on it.
        let (algebra, search) = (Arithmetic::default(), Arithmetic::for_a_line());
        let guess = Conjecture::check(&formula, sequences.current(), &algebra, &search);
        judging.budget.spend(algebra.operations() + search.operations())?;
        let mistake = match (guess.base(), guess.step) {
            _ if guess.is_proved() => return Ok(Verdict::right("")),
            (Some(true), Some(false)) => "has the base case, but not the step",
            (Some(false), Some(true)) => "has the step, but not the base case",
            (Some(false), Some(false)) => "has neither the base case nor the step",
            _ => "gives a formula that the algebra cannot check",
        };
        Ok(Verdict::mistaken(mistake, "The task needs a formula that is proved."))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        match self.sequences.current().is_hanoi() {
            true => Ok(SolutionCommand::alone(Verb::Guess, "2^n - 1")),
            false => Err(Kind::State
                .error("A formula cannot be worked out for this sequence.")
                .hint("Write it: `solution: guess FORMULA`.")),
        }
    }

    /// Even a faulty formula, so that it gets a formula's error.
    fn recognises(&self, text: &str) -> bool {
        read_formula(text, &self.sequences).is_ok() || (text.contains(['^', '*', '+']) && !text.contains('['))
    }

    /// Multiplied out, so that equal formulas count together.
    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let (text, _) = formula_in(evidence)?;
        let sum = read_formula(text, &self.sequences)
            .ok()
            .and_then(|formula| Algebra::new(1, &Arithmetic::default()).as_sum(&formula));
        Some(sum.map_or_else(|| text.into(), |sum| sum.to_string()))
    }

    fn evidence_in(&self, command: &FinishedCommand) -> Option<Evidence> {
        text_given(command, Verb::Guess, "formula").map(|formula| self.evidence(formula))
    }
}
