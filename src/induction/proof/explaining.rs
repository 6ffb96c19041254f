//! A link in words: the idea behind it, why it holds, and what a leap leaves out.

use super::shape::look_alike;
use super::{Effort, Proof, Reason};
use crate::base::text::listed;
use crate::induction::claim::{Relation, Statement, rule_of};
use crate::induction::expression::Expression;
use crate::induction::rewriting::Linear;
use crate::induction::working::{Rewriting, changed_part};

/// What to do, and its name once it is done. The search undoes on the right what the student does on the left.
fn words_for(rewriting: Rewriting, line: &Statement) -> (&'static str, &'static str) {
    let has_more_parts = line.right.parts().len() > line.left.parts().len();
    match rewriting {
        Rewriting::Powers if line.typed('k').contains('!') => {
            ("Use that (k+1)! is (k+1) times k!.", "the rule for factorials")
        }
        Rewriting::Powers => {
            ("Use a law of powers: one more in the exponent is one more factor.", "a law of powers")
        }
        Rewriting::Collect | Rewriting::Split if has_more_parts => {
            ("Split a term in two, so that one part matches what you are heading for.", "splitting a term")
        }
        Rewriting::Collect | Rewriting::Split => {
            ("Collect the terms that are alike.", "collecting like terms")
        }
        Rewriting::CommonDenominator => ("Put the terms over a common denominator.", "a common denominator"),
        Rewriting::CommonFactor => {
            ("Take out the factor that the terms share.", "taking out a common factor")
        }
        Rewriting::ExpandLeft => ("Multiply out the brackets.", "multiplying out"),
        Rewriting::ExpandRight => ("Factorise: write it with brackets.", "factorising"),
    }
}

impl Proof {
    /// What to do for a line, without the line itself.
    pub(super) fn idea_for(&self, line: &Statement, by: Reason, effort: &Effort) -> String {
        let hypothesis = &self.hypotheses_as_turned()[0];
        let has_its_side =
            |side: &Expression| side.parts().iter().any(|part| look_alike(part, &hypothesis.left));
        let has_used_it = self.links.iter().any(|link| link.by == Reason::Hypothesis);
        match by {
            Reason::Definition if line.left.has_dots() => {
                "Show the term before the last one too, so that the hypothesis can be used.".into()
            }
            Reason::Definition if let Some((rule, case)) = self.rule_used(line) => {
                format!("Use the definition, `{}`, with {case} in place of every n.", rule.typed('n'))
            }
            Reason::Hypothesis => format!(
                "Your line has `{}` in it, and the hypothesis says `{}`. Put the one in place of the other, after the sign `{}`.",
                hypothesis.left.typed('k'),
                hypothesis.typed('k'),
                line.relation.typed()
            ),
            _ if !has_used_it && has_its_side(&line.right) && !has_its_side(&line.left) => {
                format!(
                    "The hypothesis is about `{}`, so rewrite your line until that appears in it.",
                    hypothesis.left.typed('k')
                )
            }
            _ if line.relation.sign().is_some() => format!(
                "Make just one part {}, by using that k is at least {}. The sign is `{}`.",
                if line.relation.loosened() == Relation::AtLeast { "smaller" } else { "larger" },
                self.step.least_k(),
                line.relation.typed()
            ),
            _ if let Relation::Congruent(modulus) = line.relation => {
                format!("Drop each part that is a multiple of {modulus}.")
            }
            _ => {
                let rewriting =
                    self.account_of(line, by, effort).and_then(|account| account.rewritings.first().copied());
                rewriting.map_or("Tidy the line.", |rewriting| words_for(rewriting, line).0).into()
            }
        }
    }

    /// For the latest term that the line has on one side only, with its index.
    fn rule_used(&self, line: &Statement) -> Option<(Statement, String)> {
        let changed = changed_part(line);
        let terms = changed.left.terms().chain(changed.right.terms());
        let (sequence, index) = terms
            .filter_map(|(sequence, index)| Some((sequence, Linear::of(index)?)))
            .max_by_key(|&(sequence, index)| (index, sequence))?;
        Some((rule_of(sequence), index.to_expression().typed('k')))
    }

    /// Why a line holds.
    pub fn explanation(&self, line: &Statement, by: Reason, effort: &Effort) -> String {
        let Some(account) = self.account_of(line, by, effort) else {
            return match self.working_for(line, effort) {
                Some(working) => format!("It takes several steps: `{}`.", working.typed()),
                None => format!(
                    "Multiplied out, the two sides show it for every k from {} on.",
                    self.step.least_k()
                ),
            };
        };
        let Statement { left, right, .. } = changed_part(line);
        let names = listed(account.rewritings.iter().map(|&rewriting| words_for(rewriting, line).1), "and");
        let then_algebra =
            if account.rewritings.is_empty() { String::new() } else { format!(" The rest is {names}.") };
        match by {
            Reason::Definition if line.left.has_dots() => {
                "It has the same terms, with one more of them shown.".into()
            }
            Reason::Definition if let Some((rule, case)) = self.rule_used(line) => format!(
                "The definition is `{}`. With {case} in place of n, it makes `{}` equal to `{}`.{then_algebra}",
                rule.typed('n'),
                left.typed('k'),
                right.typed('k')
            ),
            Reason::Hypothesis => {
                let used = listed(
                    self.hypotheses_as_turned().iter().map(|own| format!("`{}`", own.typed('k'))),
                    "and",
                );
                let effect = match line.relation.loosened() {
                    Relation::AtLeast => "can only make the whole smaller",
                    Relation::AtMost => "can only make the whole larger",
                    Relation::Congruent(_) => "leaves the remainder as it was",
                    _ => "changes no value",
                };
                format!(
                    "We suppose that {used}. So to put one side in place of the other {effect}.{then_algebra}"
                )
            }
            Reason::Earlier => format!("It uses what you showed above.{then_algebra}"),
            _ if line.relation.sign().is_some() => format!(
                "Set aside what the two sides share, and it says that `{}`. That holds for every k from {} on.",
                account.crux.typed('k'),
                self.step.least_k()
            ),
            _ if let Relation::Congruent(modulus) = line.relation => {
                format!("The two sides differ by a multiple of {modulus}.")
            }
            _ if account.rewritings.is_empty() => "It is the same, with its parts tidied.".into(),
            _ => format!("`{}` is `{}`, by {names}.", left.typed('k'), right.typed('k')),
        }
    }

    /// What kind of line belongs inside a leap.
    pub(super) fn what_is_missing(&self, leap: &Statement, by: Reason, effort: &Effort) -> String {
        let advice = match by {
            Reason::Hypothesis => "Give the hypothesis a line of its own, in which nothing else changes. Do the algebra on the lines before and after it.".into(),
            Reason::Definition => "Give the definition a line of its own, in which nothing else changes.".into(),
            _ if leap.relation.sign().is_some() => {
                return format!(
                    "That is true, but its two sides do not show why. Write the two in the same way, with like terms and the same powers. Then change one part on each line. You may use that k is at least {}.",
                    self.step.least_k()
                );
            }
            _ if leap.relation != Relation::Equal => "Rewrite the line until each part is plainly a multiple, or a remainder.".into(),
            _ => {
                let working = self.working_for(leap, effort);
                let first = working.as_ref().and_then(|working| working.lines().next());
                first.map_or("Do one kind of rewriting on each line.".into(), |(line, link)| {
                    format!("Write a line in between, which does only this: {}", self.idea_for(&line, link.by, effort))
                })
            }
        };
        format!("That is true, but it is several steps at once. {advice}")
    }
}
