//! An expression as it looks on paper. Order, needless brackets and the arithmetic inside a term are forgotten, but
//! nothing is multiplied out or collected.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::induction::expression::{Expression, Operator};
use crate::induction::number::{self, Arithmetic, Number};
use crate::induction::rewriting::Linear;

/// A higher power is left as it was written.
const HIGHEST_POWER: i32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    Variable,
    /// It has two addends or more.
    Bracket(PaperForm),
    /// A number to a power that varies.
    Growing(Number, Linear),
    Factorial(Linear),
    /// Such as a term of a sequence.
    Opaque(Expression),
}

/// A number times factors, each to a power other than 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Addend {
    pub coefficient: Number,
    pub factors: BTreeMap<Factor, i32>,
}

/// What is added up, the greatest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PaperForm(Vec<Addend>);

impl Factor {
    pub fn raised(self, power: i32) -> Addend {
        Addend {
            coefficient: Number::one(),
            factors: BTreeMap::from_iter((power != 0).then_some((self, power))),
        }
    }

    pub fn to_expression(&self) -> Expression {
        match self {
            Factor::Variable => Expression::N,
            Factor::Bracket(inner) => Expression::Brackets(Box::new(inner.to_expression())),
            Factor::Growing(base, exponent) => Expression::binary(
                Expression::Number(base.clone()),
                Operator::Power,
                exponent.to_expression(),
            ),
            Factor::Factorial(index) => Expression::Factorial(Box::new(index.to_expression())),
            Factor::Opaque(expression) => expression.clone(),
        }
    }
}

impl Addend {
    pub fn constant(coefficient: Number) -> Addend {
        Addend { coefficient, factors: BTreeMap::new() }
    }

    pub fn is_constant(&self) -> bool {
        self.factors.is_empty()
    }

    /// Whether it is a number, or a number times k or times such a bracket as (2k+1).
    pub fn is_linear(&self) -> bool {
        match Vec::from_iter(&self.factors)[..] {
            [] | [(Factor::Variable, 1)] => true,
            [(Factor::Bracket(inner), 1)] => inner.is_linear(),
            _ => false,
        }
    }

    pub fn power_of(&self, factor: &Factor) -> i32 {
        self.factors.get(factor).copied().unwrap_or(0)
    }

    pub fn times(&self, other: &Addend) -> Addend {
        let mut factors = self.factors.clone();
        for (factor, power) in &other.factors {
            *factors.entry(factor.clone()).or_default() += power;
        }
        factors.retain(|_, power| *power != 0);
        Addend { coefficient: &self.coefficient * &other.coefficient, factors }
    }

    pub fn over(&self, other: &Addend) -> Addend {
        self.times(&other.raised(-1))
    }

    /// Zero stays zero, since a line that divides by it is refused before it is measured.
    pub fn raised(&self, power: i32) -> Addend {
        let factors = self.factors.iter().filter(|_| power != 0);
        Addend {
            coefficient: if self.coefficient.is_zero() && power != 0 {
                Number::zero()
            } else {
                self.coefficient.pow(power)
            },
            factors: factors.map(|(factor, own)| (factor.clone(), own * power)).collect(),
        }
    }

    pub fn negated(&self) -> Addend {
        Addend { coefficient: -&self.coefficient, factors: self.factors.clone() }
    }

    fn of(expression: &Expression) -> Addend {
        if let Some(linear) = Linear::of(expression).filter(|_| expression.unbracketed().summands().len() > 1)
        {
            return PaperForm::of(&linear.to_expression()).into_addend();
        }
        let varying = |index| Linear::of(index).filter(|index| index.slope != 0);
        let known = match expression {
            Expression::N => Some(Factor::Variable.raised(1)),
            Expression::Brackets(inner) => Some(Addend::of(inner)),
            Expression::Negate(inner) => Some(Addend::of(inner).negated()),
            Expression::Binary(_, Operator::Add | Operator::Subtract, _) => {
                Some(PaperForm::of(expression).into_addend())
            }
            Expression::Binary(left, Operator::Multiply, right) => {
                Some(Addend::of(left).times(&Addend::of(right)))
            }
            Expression::Binary(left, Operator::Divide, right) => {
                Some(Addend::of(left).over(&Addend::of(right)))
            }
            _ if !expression.varies() => value_of(expression).map(Addend::constant),
            Expression::Binary(base, Operator::Power, exponent) => match varying(exponent) {
                Some(exponent) => value_of(base).map(|base| Factor::Growing(base, exponent).raised(1)),
                None => value_of(exponent).and_then(|exponent| Addend::of(base).to_small_power(&exponent)),
            },
            Expression::Factorial(inner) => varying(inner).map(|index| Factor::Factorial(index).raised(1)),
            Expression::Term(sequence, index) => varying(index).map(|index| {
                Factor::Opaque(Expression::Term(sequence.clone(), Box::new(index.to_expression()))).raised(1)
            }),
            _ => None,
        };
        known.unwrap_or_else(|| Factor::Opaque(expression.clone()).raised(1))
    }

    fn to_small_power(&self, exponent: &Number) -> Option<Addend> {
        let highest = self.factors.values().map(|power| power.abs()).max().unwrap_or(1);
        let power = exponent.to_i32().filter(|_| exponent.is_integer())?;
        (power.checked_abs()?.checked_mul(highest)? <= HIGHEST_POWER).then(|| self.raised(power))
    }

    /// Without its sign.
    fn to_expression(&self) -> Expression {
        let side = |number: Number, sign: i32| {
            let power = |(factor, power): (&Factor, &i32)| match power * sign {
                ..=0 => None,
                1 => Some(factor.to_expression()),
                power => Some(Expression::binary(
                    factor.to_expression(),
                    Operator::Power,
                    Expression::whole(power.into()),
                )),
            };
            let number = (!number.is_one()).then_some(Expression::Number(number));
            let factors = number.into_iter().chain(self.factors.iter().filter_map(power));
            factors.reduce(|left, right| Expression::binary(left, Operator::Multiply, right))
        };
        let top = side(number::whole(self.coefficient.numer().abs()), 1).unwrap_or(Expression::whole(1));
        match side(number::whole(self.coefficient.denom().clone()), -1) {
            Some(bottom) => Expression::binary(top, Operator::Divide, bottom),
            None => top,
        }
    }
}

fn value_of(expression: &Expression) -> Option<Number> {
    expression.value_at(0, &Arithmetic::for_a_line()).ok().filter(|_| !expression.varies())
}

impl FromIterator<Addend> for PaperForm {
    fn from_iter<I: IntoIterator<Item = Addend>>(addends: I) -> PaperForm {
        let mut all = Vec::new();
        for addend in addends.into_iter().filter(|addend| !addend.coefficient.is_zero()) {
            match Vec::from_iter(&addend.factors)[..] {
                [(Factor::Bracket(inner), 1)] if addend.coefficient.abs().is_one() => {
                    all.extend(
                        inner.0.iter().map(|own| own.times(&Addend::constant(addend.coefficient.clone()))),
                    );
                }
                _ => all.push(addend),
            }
        }
        all.sort_by_cached_key(|Addend { coefficient, factors }| {
            Reverse((
                Vec::from_iter(factors.clone().into_iter().rev()),
                coefficient.abs(),
                coefficient.clone(),
            ))
        });
        PaperForm(all)
    }
}

impl PaperForm {
    pub fn of(expression: &Expression) -> PaperForm {
        let mut addends = Vec::new();
        for (is_taken, part) in expression.unbracketed().summands() {
            let own = match part.unbracketed().summands().len() {
                1 => vec![Addend::of(part)],
                _ => PaperForm::of(part).0,
            };
            addends.extend(own.into_iter().map(|addend| if is_taken { addend.negated() } else { addend }));
        }
        addends.into_iter().collect()
    }

    pub fn addends(&self) -> &[Addend] {
        &self.0
    }

    /// Those inside its brackets too.
    pub fn all_addends(&self) -> Vec<&Addend> {
        let mut all = Vec::from_iter(&self.0);
        for factor in self.0.iter().flat_map(|addend| addend.factors.keys()) {
            if let Factor::Bracket(inner) = factor {
                all.extend(inner.all_addends());
            }
        }
        all
    }

    pub fn is_linear(&self) -> bool {
        self.0.iter().all(Addend::is_linear)
    }

    /// With no other fraction inside it.
    pub fn is_one_fraction(&self) -> bool {
        let is_whole = |addend: &&Addend| {
            addend.coefficient.is_integer() && addend.factors.values().all(|power| *power > 0)
        };
        self.0.len() == 1 && self.all_addends()[1..].iter().all(is_whole)
    }

    /// In brackets, if it needs them.
    pub fn into_addend(mut self) -> Addend {
        match self.0.len() {
            0 | 1 => self.0.pop().unwrap_or(Addend::constant(Number::zero())),
            _ => Factor::Bracket(self).raised(1),
        }
    }

    pub fn plus(&self, other: &PaperForm) -> PaperForm {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    /// Each addend is multiplied.
    pub fn times(&self, by: &Addend) -> PaperForm {
        self.0.iter().map(|addend| addend.times(by)).collect()
    }

    pub fn negated(&self) -> PaperForm {
        self.0.iter().map(Addend::negated).collect()
    }

    /// Takes out of both what they both have, and returns that.
    pub fn take_shared(&mut self, other: &mut PaperForm) -> PaperForm {
        let is_shared = |own: &mut Addend| {
            other.0.iter().position(|addend| addend == own).map(|place| other.0.remove(place)).is_some()
        };
        self.0.extract_if(.., is_shared).collect()
    }

    /// To add a thing and take it away again is no working.
    pub fn without_opposites(&self) -> PaperForm {
        let mut rest = self.clone();
        rest.take_shared(&mut self.negated());
        rest
    }

    /// With each sum changed, from the innermost bracket outwards.
    pub fn with_each_sum(&self, change: &dyn Fn(PaperForm) -> PaperForm) -> PaperForm {
        let rebuilt = |addend: &Addend| {
            addend.factors.iter().fold(
                Addend::constant(addend.coefficient.clone()),
                |product, (factor, &power)| {
                    product.times(&match factor {
                        Factor::Bracket(inner) => inner.with_each_sum(change).into_addend().raised(power),
                        _ => factor.clone().raised(power),
                    })
                },
            )
        };
        change(self.0.iter().map(rebuilt).collect())
    }

    pub fn with_each_addend(&self, change: &dyn Fn(&Addend) -> Addend) -> PaperForm {
        self.with_each_sum(&|sum| sum.0.iter().map(change).collect())
    }

    pub fn to_expression(&self) -> Expression {
        let signed = |addend: &Addend| (addend.coefficient.is_negative(), addend.to_expression());
        Expression::neat_total(self.0.iter().map(signed).collect())
    }
}
