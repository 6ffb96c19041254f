//! Whether two expressions are written alike, which is stricter than their being equal.

use crate::induction::expression::{Expression, Operator};
use crate::induction::number::Number;
use crate::induction::rewriting::Linear;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Number(Number),
    Linear(Linear),
    Witness(char),
    /// Sorted, each with whether it is taken away.
    Sum(Vec<(bool, Shape)>),
    /// Sorted, each with whether it is divided by.
    Product(Vec<(bool, Shape)>),
    Power(Box<Shape>, Box<Shape>),
    Factorial(Box<Shape>),
    Term(String, Box<Shape>),
}

/// The order of terms and factors does not matter, and nor does the difference between (k + 1 + 1) and (k + 2).
pub fn look_alike(one: &Expression, other: &Expression) -> bool {
    shape(one) == shape(other)
}

fn shape(expression: &Expression) -> Shape {
    let sorted = |parts: Vec<(bool, &Expression)>, of: fn(&Expression) -> Shape| {
        let mut shapes: Vec<_> = parts.into_iter().map(|(is_undone, part)| (is_undone, of(part))).collect();
        shapes.sort();
        shapes
    };
    let inside = |inner: &Expression| Box::new(inner_shape(inner));
    match expression {
        Expression::Number(value) => Shape::Number(value.clone()),
        Expression::N => Shape::Linear(Linear::n_plus(0)),
        Expression::Witness(letter, _) => Shape::Witness(*letter),
        Expression::Brackets(inner) => shape(inner),
        Expression::Factorial(inner) => Shape::Factorial(inside(inner)),
        Expression::Term(sequence, index) => Shape::Term(sequence.name.clone(), inside(index)),
        Expression::Own(index) => Shape::Term(String::new(), inside(index)),
        Expression::Binary(base, Operator::Power, exponent) => Shape::Power(inside(base), inside(exponent)),
        Expression::Binary(_, Operator::Multiply | Operator::Divide, _) => {
            Shape::Product(sorted(expression.factors(), inner_shape))
        }
        Expression::Negate(_) | Expression::Binary(..) => {
            Shape::Sum(sorted(expression.summands(), inner_shape))
        }
    }
}

fn inner_shape(expression: &Expression) -> Shape {
    Linear::of(expression).map_or_else(|| shape(expression), Shape::Linear)
}
