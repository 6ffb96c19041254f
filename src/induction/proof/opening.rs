//! Marks the parts before the chain: the bases, and the goal of the step.

use super::shape::look_alike;
use super::slips::shown;
use super::{Effort, MarkedAnswer, Objection, Proof};
use crate::induction::Values;
use crate::induction::claim::{CheckedCase, Relation, Statement};
use crate::induction::expression::{Expression, Operator};
use crate::induction::number::{NoValue, Number};

impl Proof {
    /// `readings` has each way in which the answer can be read, as one number or two.
    pub fn with_base(&self, n: i64, readings: &[Vec<Number>], effort: &Effort) -> MarkedAnswer {
        let statement = &self.claim().statement;
        let case = match effort.on(n, |algebra| statement.case(n, &mut Values::new(algebra.arithmetic))) {
            Ok(case) if case.holds => case,
            Ok(case) => return Err(self.false_base(&case, effort)),
            Err(NoValue::Undefined) => {
                let why =
                    format!("At n = {n} the claim has no value, so it is not true there. Start it later.");
                return Err(Objection::new("false base", why).at(n));
            }
            Err(_) => {
                return Err(Objection::undecided(format!(
                    "The claim cannot be worked out exactly at n = {n}."
                )));
            }
        };
        let is_divides = statement.relation == Relation::Divides;
        let is_right = |reading: &Vec<Number>| match &reading[..] {
            [both] => *both == case.right && (is_divides || *both == case.left),
            [left, right] => (left, right) == (&case.left, &case.right),
            _ => false,
        };
        if readings.iter().any(is_right) {
            return Ok(Proof { bases: [&self.bases[..], &[case]].concat(), ..self.clone() });
        }
        let is_one_side = readings
            .iter()
            .any(|reading| matches!(&reading[..], [one] if *one == case.left || *one == case.right));
        let is_swapped = readings
            .iter()
            .any(|reading| matches!(&reading[..], [one, other] if (other, one) == (&case.left, &case.right)));
        Err(if is_swapped {
            Objection::new(
                "sides swapped",
                "Those are the two sides, the other way round. Give the left side first.",
            )
        } else if is_one_side && !is_divides {
            Objection::new("one side only", "That is one side. Give both: the left, a comma, and the right.")
        } else {
            Objection::new("base worked out wrongly", self.base_hint(n))
        })
    }

    pub(super) fn base_hint(&self, n: i64) -> String {
        let Statement { left, relation, right } = &self.claim().statement;
        let at_n = |side: &Expression| {
            side.rewritten(&|part| (*part == Expression::N).then(|| Expression::whole(n))).typed('n')
        };
        match relation {
            Relation::Divides => format!("Put {n} in place of n, and work out `{}`.", at_n(right)),
            _ => format!("Put {n} in place of n, and work out `{}` and `{}`.", at_n(left), at_n(right)),
        }
    }

    fn false_base(&self, case: &CheckedCase, effort: &Effort) -> Objection {
        let (n, left, right) = (case.n, shown(&case.left), shown(&case.right));
        let fact = match self.claim().statement.relation {
            Relation::Divides => format!("At n = {n} it says that {left} divides {right}"),
            relation => format!("At n = {n} it says that {left} {} {right}", relation.typed()),
        };
        let lesson = if !self.bases.is_empty() {
            "One base would have missed that, which is why a rule that looks further back needs more.".into()
        } else if let Some(later) = self.holds_from(effort) {
            format!(
                "It may be true from n = {later} on: `prove` it again, with `for n >= {later}` at the end."
            )
        } else if self.model_step(effort).is_some() {
            "Its step is sound, but a step with no base proves nothing.".into()
        } else {
            "No step can mend that.".into()
        };
        Objection::new("false base", format!("The claim is false. {fact}. {lesson}")).at(n)
    }

    /// The n after the last failure, if that comes early among the cases tried.
    fn holds_from(&self, effort: &Effort) -> Option<i64> {
        effort.on(0, |algebra| {
            let cases: Vec<CheckedCase> = self.claim().cases(&mut Values::new(algebra.arithmetic)).collect();
            let last_failure = cases.iter().rposition(|case| !case.holds)?;
            (2 * last_failure + 2 < cases.len()).then(|| cases[last_failure].n + 1)
        })
    }

    /// For a student who goes on to the goal while a base is still wanted.
    pub fn base_skipped(&self, n: i64) -> Objection {
        if self.bases.is_empty() {
            return Objection::new("no base", format!("The base comes first. {}", self.base_hint(n)));
        }
        let depth = self.step.depth;
        let why =
            format!("The step looks back {depth} terms, so it needs {depth} bases. {}", self.base_hint(n));
        Objection::new("too few bases", why)
    }

    pub fn with_goal(&self, typed: &Statement, effort: &Effort) -> MarkedAnswer {
        let (now, next) = (&self.claim().statement, self.claim().statement.shifted(1));
        let agree = |one: &Expression, other: &Expression| {
            effort.on(self.step.least_k(), |algebra| match algebra.expand(other) {
                Ok(_) => algebra.are_equal(one, other),
                Err(_) => look_alike(one, other),
            })
        };
        let has_sides_of = |typed: &Statement, other: &Statement| {
            agree(&typed.left, &other.left) && agree(&typed.right, &other.right)
        };
        let readings = [typed.clone(), typed.reversed()];
        let readings = &readings[..if next.relation == Relation::Divides { 1 } else { 2 }];

        if readings.iter().any(|reading| reading.relation == next.relation && has_sides_of(reading, &next)) {
            return Ok(Proof { goal: Some(typed.clone()), ..self.clone() });
        }
        if let Some(reading) = readings.iter().find(|reading| has_sides_of(reading, &next)) {
            let is_turned = reading.relation.loosened() == next.relation.loosened().reversed();
            let why =
                format!("The sides are right, but the claim has `{}` between them.", next.relation.typed());
            return Err(Objection::new(
                if is_turned { "inequality turned round" } else { "wrong relation" },
                why,
            ));
        }
        if readings.iter().any(|reading| has_sides_of(reading, now)) {
            let why = "That is the hypothesis, the claim at k. The goal is the claim with k + 1 in place of every n.";
            return Err(Objection::new("hypothesis for goal", why));
        }
        let is_side_right =
            |reading: &&Statement| agree(&reading.left, &next.left) || agree(&reading.right, &next.right);
        let reading = readings.iter().find(is_side_right).unwrap_or(typed);
        Err(match agree(&reading.left, &next.left) {
            true => self.put_in_wrongly(&reading.right, &now.right, effort),
            false => self.put_in_wrongly(&reading.left, &now.left, effort),
        })
    }

    fn put_in_wrongly(&self, typed: &Expression, side: &Expression, effort: &Effort) -> Objection {
        let right = side.shifted(1);
        let one_more = Expression::binary(side.clone(), Operator::Add, Expression::whole(1));
        let advice = match effort.on(self.step.least_k(), |algebra| algebra.are_equal(typed, &one_more)) {
            true => "Adding 1 to the whole is not the same. Put (k+1), in brackets, in place of each n.",
            false => "Put (k+1), in brackets, in place of each n.",
        };
        let same = Statement { left: typed.clone(), relation: Relation::Equal, right };
        match self.first_failure(&same, false, effort) {
            Some((k, Some(case))) => {
                let (own, claims) = (shown(&case.left), shown(&case.right));
                let why = format!(
                    "At k = {k}, `{}` is {own}, but `{}` at n = {} is {claims}. {advice}",
                    typed.typed('k'),
                    side.typed('n'),
                    k + 1
                );
                Objection::new("k + 1 put in wrongly", why).at(k)
            }
            Some((k, None)) => {
                Objection::new("no value", format!("At k = {k} that has no value. {advice}")).at(k)
            }
            None => Objection::undecided(format!(
                "That may be equal to the goal, but it is more than a rewording. {advice}"
            )),
        }
    }
}
