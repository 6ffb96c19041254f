//! Help that looks at the line which a student has reached.

use super::shape::look_alike;
use super::slips::worked_out;
use super::{Effort, Proof, ProofPart, Reason};
use crate::induction::claim::{Relation, Statement, rule_of};
use crate::induction::expression::Expression;
use crate::induction::rewriting::Linear;

impl Proof {
    pub fn hint(&self, effort: &Effort) -> Option<String> {
        Some(match self.asks()? {
            ProofPart::Base(n) => self.base_hint(n),
            ProofPart::Goal => {
                let claim = self.claim().statement.typed('n');
                format!("Copy `{claim}`, with (k+1) in place of every n. Keep the brackets.")
            }
            ProofPart::Line if !self.is_within_reach(effort) => {
                "This claim is beyond the algebra here, so its step cannot be checked. `stop` closes the proof.".into()
            }
            ProofPart::Line => self.dead_end(effort).unwrap_or_else(|| self.line_hint(effort)),
        })
    }

    /// What is still to be shown, at its weakest. There is no such thing for divisibility.
    fn remaining(&self) -> Option<Statement> {
        let Statement { relation, right, .. } = self.wanted();
        let has_slack = self.links.iter().any(|link| link.relation.is_strict());
        let relation = if has_slack { relation.loosened() } else { relation };
        (relation != Relation::Divides).then(|| Statement { left: self.reached(), relation, right })
    }

    /// If no true lines can lead from here to the goal.
    pub fn dead_end(&self, effort: &Effort) -> Option<String> {
        let remaining = self.remaining().filter(|_| self.asks() == Some(ProofPart::Line))?;
        let (k, case) = self.first_failure(&remaining, true, effort)?;
        let facts = worked_out(&remaining, &case?);
        let is_claim_false = self.first_failure(&self.wanted(), true, effort).is_some_and(|(at, _)| at == k);
        Some(match is_claim_false {
            true => format!("This cannot be finished, as the claim is false at n = {}. {facts}", k + 1),
            false => format!("That gave too much away to reach the goal. {facts} `undo` takes a line back."),
        })
    }

    fn line_hint(&self, effort: &Effort) -> String {
        let (reached, hypotheses) = (self.reached(), self.hypotheses_as_turned());
        let appears =
            |hypothesis: &&Statement| reached.parts().iter().any(|part| look_alike(part, &hypothesis.left));
        let has_used_hypothesis = self.links.iter().any(|link| link.by == Reason::Hypothesis);
        let ending = self.remaining().and_then(|remaining| {
            let as_equation = Statement { relation: Relation::Equal, ..remaining.clone() };
            let mut lines = [as_equation, remaining].into_iter().filter(|line| self.check_form(line).is_ok());
            lines.find_map(|line| {
                Some((self.step.justify(&line, effort).filter(|&by| by != Reason::Hypothesis)?, line))
            })
        });

        if let Some((by, Statement { relation, right, .. })) = ending {
            let means = if by == Reason::Definition { "the definition" } else { "algebra" };
            format!(
                "Only {means} is left. Check it on paper, and end with `{} {}`.",
                relation.typed(),
                right.typed('k')
            )
        } else if let Some(hypothesis) = hypotheses.iter().find(appears) {
            format!(
                "Your line has `{}` in it, and the hypothesis says `{}`. Put the one in place of the other, and begin with `{}`.",
                hypothesis.left.typed('k'),
                hypothesis.typed('k'),
                hypothesis.relation.typed()
            )
        } else if let Some(rule) = rule_to_use(&reached).filter(|_| !has_used_hypothesis) {
            format!("Use the definition, `{}`, with k + 1 in place of every n.", rule.typed('n'))
        } else if has_used_hypothesis {
            match self.wanted() {
                Statement { relation: Relation::Divides, left, .. } => {
                    format!("Multiply out, and look for a factor of {} in every part.", left.typed('k'))
                }
                Statement { right, .. } if right.terms().next().is_some() => {
                    format!(
                        "Write `{}` out by the definition, and compare that with your line.",
                        right.typed('k')
                    )
                }
                Statement { right, .. } => {
                    format!("Multiply out both your line and `{}`, and compare them.", right.typed('k'))
                }
            }
        } else {
            let example = self.model_step(effort).filter(|model| look_alike(&model.start(), &self.start()));
            let example = example.and_then(|model| {
                Some(format!(" For example: `= {}`.", model.links.first()?.expression.typed('k')))
            });
            format!(
                "The hypothesis is about `{}`, so rewrite your line until that appears in it.{}",
                hypotheses[0].left.typed('k'),
                example.unwrap_or_default()
            )
        }
    }
}

fn rule_to_use(line: &Expression) -> Option<Statement> {
    let (sequence, _) = line.terms().find(|(_, index)| Linear::of(index) == Some(Linear::n_plus(1)))?;
    Some(rule_of(sequence))
}
