//! The kinds of rewriting that school algebra has, each done to the two sides of a line.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::form::{Addend, Factor, PaperForm};
use crate::induction::claim::Relation;
use crate::induction::number::{self, Arithmetic, Number};
use crate::induction::rewriting::Linear;

/// Nothing longer is multiplied out.
const MOST_ADDENDS: usize = 60;
/// No factorial is written out further than this.
const MOST_FACTORS: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewriting {
    /// As 3^(k+1) is 3*3^k, and (k+1)! is (k+1)k!.
    Powers,
    Collect,
    CommonDenominator,
    CommonFactor,
    ExpandLeft,
    ExpandRight,
    /// As 2k^2 is k^2 + k^2, to compare with another k^2.
    Split,
}

impl Rewriting {
    /// In the order that gives the neatest working.
    const ALL: [Rewriting; 7] = [
        Rewriting::Powers,
        Rewriting::Collect,
        Rewriting::CommonDenominator,
        Rewriting::CommonFactor,
        Rewriting::ExpandLeft,
        Rewriting::ExpandRight,
        Rewriting::Split,
    ];

    pub(super) fn all_for(relation: Relation) -> impl Iterator<Item = Rewriting> {
        Rewriting::ALL.into_iter().filter(move |&each| each != Rewriting::Split || relation.sign().is_some())
    }
}

/// The parts in which two sides differ.
#[derive(Clone)]
pub struct Discrepancy {
    pub left: PaperForm,
    pub right: PaperForm,
    /// Each side is `shared` plus `scale` times its part, for each of these from the last to the first.
    around: Vec<Surround>,
}

#[derive(Clone)]
struct Surround {
    shared: PaperForm,
    scale: Addend,
}

impl Discrepancy {
    pub fn between(left: PaperForm, right: PaperForm) -> Discrepancy {
        Discrepancy { left, right, around: Vec::new() }.narrowed()
    }

    pub fn is_gone(&self) -> bool {
        self.left.addends().is_empty() && self.right.addends().is_empty()
    }

    pub fn addends(&self) -> impl Iterator<Item = &Addend> {
        self.left.addends().iter().chain(self.right.addends())
    }

    /// What the parts are multiplied by, in the whole line.
    pub fn scale(&self) -> Addend {
        self.around.iter().fold(Addend::constant(Number::one()), |product, each| product.times(&each.scale))
    }

    /// The whole of a side that has this part.
    pub fn whole(&self, part: &PaperForm) -> PaperForm {
        self.around.iter().rev().fold(part.clone(), |inner, Surround { shared, scale }| {
            shared.plus(&PaperForm::from_iter([inner.into_addend().times(scale)]))
        })
    }

    pub fn with_parts(&self, left: PaperForm, right: PaperForm) -> Discrepancy {
        Discrepancy { left, right, around: self.around.clone() }.narrowed()
    }

    /// `A - B = 0` as `A = B`. Otherwise to multiply out one side would do the work of both.
    pub fn balanced(self) -> Discrepancy {
        if !self.left.addends().is_empty() && !self.right.addends().is_empty() {
            return self;
        }
        let gap = self.left.plus(&self.right.negated());
        let positive = |form: &PaperForm| {
            form.addends().iter().filter(|addend| addend.coefficient.is_positive()).cloned().collect()
        };
        self.with_parts(positive(&gap), positive(&gap.negated()))
    }

    fn with_each_part(&self, change: impl Fn(&PaperForm) -> PaperForm) -> Discrepancy {
        self.with_parts(change(&self.left), change(&self.right))
    }

    /// Looks past all that is written alike on both sides, which a reader does at a glance.
    fn narrowed(mut self) -> Discrepancy {
        loop {
            let shared = self.left.take_shared(&mut self.right);
            let scale = match (self.left.addends(), self.right.addends()) {
                ([left], [right]) => common_factor(left, right),
                _ => Addend::constant(Number::one()),
            };
            let is_narrowest = scale.is_constant() && scale.coefficient.is_one();
            (self.left, self.right) =
                (self.left.times(&scale.raised(-1)), self.right.times(&scale.raised(-1)));
            self.around.push(Surround { shared, scale });
            if is_narrowest {
                return self;
            }
        }
    }

    fn inside(&self, scale: Addend, left: PaperForm, right: PaperForm) -> Discrepancy {
        let around = [&self.around[..], &[Surround { shared: PaperForm::default(), scale }]].concat();
        Discrepancy { left, right, around }.narrowed()
    }

    /// `None` if that changes nothing. Powers are matched with those `in_view` too.
    pub fn rewritten(&self, rewriting: Rewriting, in_view: &[&PaperForm]) -> Option<Discrepancy> {
        let changed = match rewriting {
            Rewriting::Powers => {
                let lowest = LowestPowers::among([&self.left, &self.right].iter().chain(in_view).copied());
                self.with_each_part(|part| part.with_each_addend(&|addend| lowest.used_in(addend)))
            }
            Rewriting::Collect => self.with_each_part(|part| part.with_each_sum(&collected)),
            Rewriting::CommonDenominator => {
                let [left, right] =
                    [&self.left, &self.right].map(|part| part.with_each_addend(&with_brackets_as_fractions));
                let denominator = common_denominator(left.addends().iter().chain(right.addends()));
                self.inside(denominator.raised(-1), left.times(&denominator), right.times(&denominator))
            }
            Rewriting::CommonFactor => self.without_common_factors(),
            // To share a denominator out among the terms is a rewriting of its own.
            Rewriting::ExpandLeft | Rewriting::ExpandRight
                if [&self.left, &self.right].into_iter().any(has_fraction) =>
            {
                return None;
            }
            Rewriting::ExpandLeft => self.with_parts(expanded(&self.left)?, self.right.clone()),
            Rewriting::ExpandRight => self.with_parts(self.left.clone(), expanded(&self.right)?),
            Rewriting::Split => {
                let (left, right) = (collected(self.left.clone()), collected(self.right.clone()));
                self.with_parts(split(&left, &right), split(&right, &left))
            }
        };
        ((&changed.left, &changed.right) != (&self.left, &self.right)).then_some(changed)
    }

    fn without_common_factors(&self) -> Discrepancy {
        let (mut left, mut right, mut scale) =
            (self.left.clone(), self.right.clone(), Addend::constant(Number::one()));
        for (factor, &power) in self.addends().flat_map(|addend| &addend.factors) {
            for _ in 0..power {
                let Some(both) = divided(&left, factor).zip(divided(&right, factor)) else { break };
                ((left, right), scale) = (both, scale.times(&factor.clone().raised(1)));
            }
        }
        self.inside(scale, left, right)
    }
}

fn has_fraction(form: &PaperForm) -> bool {
    form.all_addends().iter().any(|addend| !addend.coefficient.is_integer())
}

fn common_denominator<'a>(addends: impl IntoIterator<Item = &'a Addend>) -> Addend {
    let mut denominator = Addend::constant(Number::one());
    for addend in addends {
        let cleared = addend.times(&denominator);
        let below = cleared.factors.into_iter().filter(|(_, power)| *power < 0);
        let coefficient = number::whole(cleared.coefficient.denom().clone());
        let factors = below.map(|(factor, power)| (factor, -power)).collect();
        denominator = denominator.times(&Addend { coefficient, factors });
    }
    denominator
}

/// As (1 - 1/k) becomes (k - 1)/k.
fn with_brackets_as_fractions(addend: &Addend) -> Addend {
    addend.factors.iter().fold(addend.clone(), |product, (factor, &power)| {
        let Factor::Bracket(inner) = factor else { return product };
        let denominator = common_denominator(inner.addends());
        let fraction = inner.times(&denominator).into_addend().over(&denominator);
        product.times(&fraction.over(&factor.clone().raised(1)).raised(power))
    })
}

fn common_factor(one: &Addend, other: &Addend) -> Addend {
    // A fraction in its lowest terms has lost just what its top and bottom share.
    let shared = |one: &BigInt, other: &BigInt| (one / Number::new(one.clone(), other.clone()).numer()).abs();
    let (own, others) = (&one.coefficient, &other.coefficient);
    let coefficient = Number::new(shared(own.numer(), others.numer()), shared(own.denom(), others.denom()));
    let in_both = |(factor, &own): (&Factor, &i32)| {
        let others = other.power_of(factor);
        (own.signum() == others.signum())
            .then(|| (factor.clone(), own.signum() * own.abs().min(others.abs())))
    };
    Addend { coefficient, factors: one.factors.iter().filter_map(in_both).collect() }
}

/// The addends that lack a bracket may together be that bracket, as in `k(k+1) + k + 1`.
fn divided(form: &PaperForm, factor: &Factor) -> Option<PaperForm> {
    let (with, without): (Vec<_>, Vec<_>) =
        form.addends().iter().cloned().partition(|addend| addend.power_of(factor) > 0);
    let quotient = PaperForm::from_iter(with.iter().map(|addend| addend.times(&factor.clone().raised(-1))));
    let Some(leading) = without.first() else { return Some(quotient) };
    let Factor::Bracket(inner) = factor else { return None };
    let multiple = leading.over(&inner.addends()[0]);
    (inner.times(&multiple).addends() == without).then(|| quotient.plus(&PaperForm::from_iter([multiple])))
}

pub fn collected(sum: PaperForm) -> PaperForm {
    let mut totals = BTreeMap::<_, Number>::new();
    for Addend { coefficient, factors } in sum.addends() {
        *totals.entry(factors.clone()).or_default() += coefficient;
    }
    totals.into_iter().map(|(factors, coefficient)| Addend { coefficient, factors }).collect()
}

/// With the linear addends of each sum made one, as 2(k+1) - 1 becomes 2k + 1 in anyone's head.
pub fn tidied(form: &PaperForm) -> PaperForm {
    form.with_each_sum(&|sum| {
        let (linear, others): (Vec<_>, Vec<_>) = sum.addends().iter().cloned().partition(Addend::is_linear);
        let merged = expanded(&PaperForm::from_iter(linear)).map(collected);
        merged.map_or(sum, |merged| merged.plus(&PaperForm::from_iter(others)))
    })
}

/// Like terms are collected within each product, but not between one product and the next.
pub fn expanded(form: &PaperForm) -> Option<PaperForm> {
    let mut total = PaperForm::default();
    for addend in form.addends() {
        let mut product = PaperForm::from_iter([Addend::constant(addend.coefficient.clone())]);
        for (factor, &power) in &addend.factors {
            let (Factor::Bracket(inner), 1..) = (factor, power) else {
                product = product.times(&factor.clone().raised(power));
                continue;
            };
            let inner = expanded(inner)?;
            for _ in 0..power {
                let each =
                    inner.addends().iter().flat_map(|by| product.addends().iter().map(|own| own.times(by)));
                product = Some(collected(each.collect()))
                    .filter(|product| product.addends().len() <= MOST_ADDENDS)?;
            }
        }
        total = total.plus(&product);
    }
    Some(total)
}

/// Each addend that is a larger multiple of one of `other`'s becomes that one, and the rest.
fn split(form: &PaperForm, other: &PaperForm) -> PaperForm {
    let halves = |addend: &Addend| {
        let is_smaller = |like: &&Addend| {
            like.factors == addend.factors && &addend.coefficient / &like.coefficient > Number::one()
        };
        match other.addends().iter().find(is_smaller) {
            Some(like) => vec![
                like.clone(),
                Addend { coefficient: &addend.coefficient - &like.coefficient, ..addend.clone() },
            ],
            None => vec![addend.clone()],
        }
    };
    form.addends().iter().flat_map(halves).collect()
}

/// For each rate of growth, the powers in which all the others are written.
#[derive(Default)]
struct LowestPowers {
    growing: BTreeMap<Number, Growth>,
    /// The least offset, by the slope.
    factorials: BTreeMap<i64, i64>,
}

/// The factors of an addend whose exponents vary.
struct Growth {
    factors: Addend,
    rate: Number,
    at_zero: Number,
}

impl Growth {
    fn of(addend: &Addend) -> Option<Growth> {
        let (arithmetic, one) = (Arithmetic::for_a_line(), Number::one());
        let mut growth = Growth { factors: Addend::constant(one.clone()), rate: one.clone(), at_zero: one };
        for (factor, &power) in &addend.factors {
            let Factor::Growing(base, Linear { slope, offset }) = factor else { continue };
            let raised =
                |exponent: i64| arithmetic.power(base, &number::whole(exponent * i64::from(power))).ok();
            growth.rate *= raised(*slope)?;
            growth.at_zero *= raised(*offset)?;
            growth.factors = growth.factors.times(&factor.clone().raised(power));
        }
        Some(growth)
    }

    fn rank(&self) -> (i32, Number) {
        (self.factors.factors.values().map(|power| power.abs()).sum(), self.at_zero.abs())
    }
}

impl LowestPowers {
    fn among<'a>(forms: impl Iterator<Item = &'a PaperForm>) -> LowestPowers {
        let mut lowest = LowestPowers::default();
        for addend in forms.flat_map(PaperForm::all_addends) {
            if let Some(growth) = Growth::of(addend)
                && lowest.growing.get(&growth.rate).is_none_or(|known| growth.rank() < known.rank())
            {
                lowest.growing.insert(growth.rate.clone(), growth);
            }
            for factor in addend.factors.keys() {
                if let &Factor::Factorial(Linear { slope, offset }) = factor {
                    lowest
                        .factorials
                        .entry(slope)
                        .and_modify(|least| *least = offset.min(*least))
                        .or_insert(offset);
                }
            }
        }
        lowest
    }

    fn used_in(&self, addend: &Addend) -> Addend {
        let mut rewritten = addend.clone();
        if let Some(own) = Growth::of(addend)
            && let Some(lowest) = self.growing.get(&own.rate)
        {
            let ratio = Addend::constant(own.at_zero).over(&Addend::constant(lowest.at_zero.clone()));
            rewritten = rewritten.over(&own.factors).times(&lowest.factors).times(&ratio);
        }
        for (factor, &power) in &addend.factors {
            let &Factor::Factorial(Linear { slope, offset }) = factor else { continue };
            let least = self.factorials.get(&slope).copied().unwrap_or(offset).max(offset - MOST_FACTORS);
            let next = |offset| PaperForm::of(&Linear { slope, offset }.to_expression()).into_addend();
            let lowest = Factor::Factorial(Linear { slope, offset: least }).raised(1);
            let written_out =
                (least + 1..=offset).fold(lowest, |product, offset| product.times(&next(offset)));
            rewritten = rewritten.times(&factor.clone().raised(-power)).times(&written_out.raised(power));
        }
        rewritten
    }
}
