//! Arithmetic as it was typed: a count, or a formula in n.

use super::number::{self, Arithmetic, NoValue, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Number(Number),
    N,
    Negate(Box<Expression>),
    Factorial(Box<Expression>),
    Binary(Box<Expression>, Operator, Box<Expression>),
}

impl Expression {
    pub fn binary(left: Expression, operator: Operator, right: Expression) -> Expression {
        Expression::Binary(Box::new(left), operator, Box::new(right))
    }

    pub fn value_at(&self, n: usize, arithmetic: &Arithmetic) -> Result<Number, NoValue> {
        match self {
            Expression::Number(value) => Ok(value.clone()),
            Expression::N => Ok(number::whole(n)),
            Expression::Negate(inner) => Ok(-inner.value_at(n, arithmetic)?),
            Expression::Factorial(inner) => arithmetic.factorial(&inner.value_at(n, arithmetic)?),
            Expression::Binary(left, operator, right) => {
                let (left, right) = (left.value_at(n, arithmetic)?, right.value_at(n, arithmetic)?);
                match operator {
                    Operator::Add => arithmetic.add(&left, &right),
                    Operator::Subtract => arithmetic.add(&left, &-right),
                    Operator::Multiply => arithmetic.multiply(&left, &right),
                    Operator::Divide => arithmetic.divide(&left, &right),
                    Operator::Power => arithmetic.power(&left, &right),
                }
            }
        }
    }
}
