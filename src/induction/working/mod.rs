//! How large a step a true line takes, and the lines that belong inside a large one.
//!
//! Nothing here decides whether a line is true. The algebra has done that, and it checks each line that is found here.

mod facts;
mod form;
mod plain;
mod rewritings;

use std::collections::{BTreeSet, VecDeque};

use num_traits::Signed;

use self::facts::KnownFact;
use self::form::{Addend, Factor, PaperForm};
use self::plain::{is_plainly_greater, is_plainly_multiple};
use self::rewritings::{Discrepancy, collected, expanded, tidied};
use super::algebra::Algebra;
use super::claim::{Relation, Statement};
use super::expression::Expression;
use super::number::{self, Number};
pub use rewritings::Rewriting;

/// A search gives up after this many ways of writing a line.
const MOST_SEARCHED: usize = 400;
/// To rewrite one addend in every way takes about as long as this many operations of arithmetic.
const OPERATIONS_PER_ADDEND: usize = 20;
const MOST_FACTS_USED: usize = 3;
/// Working is no longer than this many rewritings.
const LONGEST_WORKING: usize = 14;

/// What one line may do.
#[derive(Clone, Copy, Default)]
pub struct Allowance<'a> {
    pub rewritings: usize,
    /// To put one side of these in place of the other is not counted.
    pub facts: &'a [Statement],
    pub must_use_fact: bool,
    /// Whether an inequality among the facts may leave a linear one still to be seen, and not only numbers.
    pub may_leave_linear: bool,
}

/// How a reader follows a line.
pub struct LineAccount {
    /// The fewest that will do.
    pub rewritings: Vec<Rewriting>,
    /// What is left to see after them.
    pub crux: Statement,
}

#[derive(Clone)]
struct Approach {
    discrepancy: Discrepancy,
    rewritings: Vec<Rewriting>,
    /// By their places. None is used twice, or it could be put in and taken out again.
    facts_used: Vec<usize>,
    has_used_inequality: bool,
}

impl Allowance<'_> {
    pub fn of(rewritings: usize) -> Self {
        Allowance { rewritings, ..Allowance::default() }
    }

    pub fn covers(&self, line: &Statement, algebra: &Algebra) -> bool {
        self.account_of(line, algebra).is_some()
    }

    /// `None` if the line does more than is allowed.
    pub fn account_of(&self, line: &Statement, algebra: &Algebra) -> Option<LineAccount> {
        let facts: Vec<KnownFact> = self.facts.iter().map(KnownFact::of).collect();
        let in_view: Vec<&PaperForm> = facts.iter().flat_map(KnownFact::sides).collect();
        let mut kinds = Vec::from_iter(Rewriting::all_for(line.relation));
        // It does not say which way it goes, so multiplying out and factorising make the better account.
        kinds.sort_by_key(|&kind| kind == Rewriting::CommonFactor);
        let (mut waiting, mut seen) = (VecDeque::from(first_approaches(line)), BTreeSet::new());
        while let Some(approach) = waiting.pop_front() {
            let Approach { discrepancy, rewritings, facts_used, has_used_inequality } = &approach;
            if !seen.insert((
                discrepancy.left.clone(),
                discrepancy.right.clone(),
                rewritings.len(),
                !facts_used.is_empty(),
            )) {
                continue;
            }
            algebra.arithmetic.count(OPERATIONS_PER_ADDEND * discrepancy.addends().count()).ok()?;
            if (!facts_used.is_empty() || !self.must_use_fact)
                && approach.is_plain(line.relation, self.may_leave_linear, algebra)
            {
                let crux = Statement::new(
                    &discrepancy.left.to_expression(),
                    line.relation,
                    &discrepancy.right.to_expression(),
                );
                return Some(LineAccount { rewritings: approach.rewritings, crux });
            }
            if seen.len() + waiting.len() > MOST_SEARCHED {
                continue;
            }
            let is_free = |(place, _): &(usize, &KnownFact)| {
                facts_used.len() < MOST_FACTS_USED && !facts_used.contains(place)
            };
            for (place, fact) in facts.iter().enumerate().filter(is_free) {
                waiting.extend(fact.used_on(discrepancy).into_iter().map(|discrepancy| Approach {
                    discrepancy,
                    rewritings: rewritings.clone(),
                    facts_used: [&facts_used[..], &[place]].concat(),
                    has_used_inequality: *has_used_inequality || fact.is_inequality,
                }));
            }
            for &rewriting in kinds.iter().filter(|_| rewritings.len() < self.rewritings) {
                waiting.extend(discrepancy.rewritten(rewriting, &in_view).map(|discrepancy| Approach {
                    discrepancy,
                    rewritings: [&rewritings[..], &[rewriting]].concat(),
                    ..approach.clone()
                }));
            }
        }
        None
    }
}

/// Each side as it is written, and tidied. Two lone fractions are compared by their tops, too.
fn first_approaches(line: &Statement) -> Vec<Approach> {
    let [lefts, rights] = [&line.left, &line.right].map(|side| {
        let form = PaperForm::of(side).without_opposites();
        [form.clone(), tidied(&form)]
    });
    let mut discrepancies = Vec::new();
    for left in &lefts {
        for right in &rights {
            let discrepancy = Discrepancy::between(left.clone(), right.clone());
            let discrepancy =
                if line.relation == Relation::Equal { discrepancy.balanced() } else { discrepancy };
            let are_lone = left.is_one_fraction() && right.is_one_fraction();
            let by_tops = discrepancy.rewritten(Rewriting::CommonDenominator, &[]).filter(|_| are_lone);
            discrepancies.extend([discrepancy].into_iter().chain(by_tops));
        }
    }
    let approach = |discrepancy| Approach {
        discrepancy,
        rewritings: Vec::new(),
        facts_used: Vec::new(),
        has_used_inequality: false,
    };
    discrepancies.into_iter().map(approach).collect()
}

impl Approach {
    /// An inequality has one reason to a line. With another, or with a law of powers, it needs two lines.
    fn is_plain(&self, relation: Relation, may_leave_linear: bool, algebra: &Algebra) -> bool {
        match relation.sign() {
            Some(_) if self.has_used_inequality => {
                let is_slight = if may_leave_linear { Addend::is_linear } else { Addend::is_constant };
                let is_all_slight =
                    self.discrepancy.addends().all(is_slight) && self.discrepancy.scale().is_constant();
                is_all_slight || self.discrepancy.is_gone()
            }
            Some(_) if self.rewritings.contains(&Rewriting::Powers) => self.discrepancy.is_gone(),
            _ => is_plain(&self.discrepancy, relation, algebra),
        }
    }
}

fn is_plain(discrepancy: &Discrepancy, relation: Relation, algebra: &Algebra) -> bool {
    let Discrepancy { left, right, .. } = discrepancy;
    match relation.loosened() {
        Relation::Congruent(modulus) => {
            let gap = collected(left.plus(&right.negated())).times(&discrepancy.scale());
            is_plainly_multiple(&gap, &number::whole(modulus), algebra)
        }
        Relation::AtLeast => is_plainly_greater(left, right, algebra),
        Relation::AtMost => is_plainly_greater(right, left, algebra),
        _ => discrepancy.is_gone(),
    }
}

/// Whether each part of it is a multiple that takes no working to see.
pub fn has_only_multiples(expression: &Expression, divisor: &Number, algebra: &Algebra) -> bool {
    is_plainly_multiple(&PaperForm::of(expression), divisor, algebra)
}

/// With no brackets left, and its like terms collected.
pub fn multiplied_out(expression: &Expression) -> Option<Expression> {
    Some(collected(expanded(&PaperForm::of(expression))?).to_expression())
}

/// A line without all that its two sides have alike.
pub fn changed_part(line: &Statement) -> Statement {
    let Discrepancy { left, right, .. } =
        Discrepancy::between(PaperForm::of(&line.left), PaperForm::of(&line.right));
    Statement::new(&left.to_expression(), line.relation, &right.to_expression())
}

/// What to write between the two sides of a line of algebra, so that each line takes one rewriting.
pub fn lines_between(line: &Statement, algebra: &Algebra) -> Option<Vec<Expression>> {
    let mut discrepancy = Discrepancy::between(PaperForm::of(&line.left), PaperForm::of(&line.right));
    let (mut lefts, mut rights) = (Vec::new(), Vec::new());
    for _ in 0..=LONGEST_WORKING {
        lefts.push(discrepancy.whole(&discrepancy.left));
        rights.insert(0, discrepancy.whole(&discrepancy.right));
        if is_plain(&discrepancy, line.relation, algebra) {
            let mut forms = [lefts, rights].concat();
            forms.dedup();
            return Some(
                forms
                    .get(1..forms.len() - 1)
                    .unwrap_or_default()
                    .iter()
                    .map(PaperForm::to_expression)
                    .collect(),
            );
        }
        let rewritten =
            Rewriting::all_for(line.relation).find_map(|rewriting| discrepancy.rewritten(rewriting, &[]));
        discrepancy = rewritten.or_else(|| with_least_k(&discrepancy, line.relation, algebra.from))?;
    }
    None
}

/// The greater side's highest term gives up one k for the least that k can be, as k^2 >= 5k.
fn with_least_k(discrepancy: &Discrepancy, relation: Relation, least: i64) -> Option<Discrepancy> {
    let lowered = |greater: &PaperForm| {
        let (highest, others) = greater.addends().split_first()?;
        let exchange = Addend::constant(number::whole(least)).over(&Factor::Variable.raised(1));
        (highest.power_of(&Factor::Variable) > 0 && highest.coefficient.is_positive())
            .then(|| others.iter().cloned().chain([highest.times(&exchange)]).collect())
    };
    let Discrepancy { left, right, .. } = discrepancy;
    match relation.loosened() {
        Relation::AtLeast => Some(discrepancy.with_parts(lowered(left)?, right.clone())),
        Relation::AtMost => Some(discrepancy.with_parts(left.clone(), lowered(right)?)),
        _ => None,
    }
}
