//! An expression as a student would type it, or as LaTeX.

use num_traits::Signed;

use super::expression::{Expression, Operator, Sequence};
use super::rewriting::Linear;

/// How tightly an expression holds together, from loosest to tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Sum,
    Product,
    Power,
    Alone,
}

#[derive(Clone, Copy)]
struct ExpressionWriter {
    letter: char,
    is_latex: bool,
}

impl Expression {
    /// It parses back to an equal expression.
    pub fn typed(&self, letter: char) -> String {
        ExpressionWriter { letter, is_latex: false }.write(self)
    }

    pub fn latex(&self, letter: char) -> String {
        ExpressionWriter { letter, is_latex: true }.write(self)
    }

    fn is_negative_whole(&self) -> bool {
        matches!(self, Expression::Number(value) if value.is_negative() && value.is_integer())
    }

    fn grip(&self) -> Grip {
        match self {
            Expression::Number(value) if value.is_negative() => Grip::Sum,
            Expression::Number(value) if !value.is_integer() => Grip::Product,
            Expression::Negate(_) | Expression::Binary(_, Operator::Add | Operator::Subtract, _) => Grip::Sum,
            Expression::Binary(left, Operator::Multiply, _) if left.is_negative_whole() => Grip::Sum,
            Expression::Binary(_, Operator::Multiply | Operator::Divide, _) => Grip::Product,
            Expression::Binary(_, Operator::Power, _) | Expression::Factorial(_) => Grip::Power,
            Expression::Term(sequence, _) if sequence.before_dots.is_some() => Grip::Sum,
            _ => Grip::Alone,
        }
    }
}

impl ExpressionWriter {
    fn write(self, expression: &Expression) -> String {
        match expression {
            Expression::Number(value) if self.is_latex && !value.is_integer() => {
                format!(r"\frac{{{}}}{{{}}}", value.numer(), value.denom())
            }
            Expression::Number(value) => value.to_string(),
            Expression::N => self.letter.to_string(),
            Expression::Witness(letter, _) => letter.to_string(),
            Expression::Brackets(inner) => self.bracketed(inner),
            Expression::Negate(inner) => format!("-{}", self.held(inner, Grip::Product)),
            Expression::Factorial(inner) => format!("{}!", self.held(inner, Grip::Alone)),
            Expression::Term(sequence, index) => self
                .with_dots(sequence, index)
                .unwrap_or_else(|| self.name(sequence) + &self.bracketed(index)),
            Expression::Own(index) => self.bracketed(index),
            Expression::Binary(left, operator, right) => self.binary(left, *operator, right),
        }
    }

    fn name(self, sequence: &Sequence) -> String {
        match self.is_latex && !sequence.name.chars().all(char::is_alphabetic) {
            true => format!(r"\text{{{}}}", sequence.name),
            false => sequence.name.clone(),
        }
    }

    /// A sum or product that has no name, as far as `index`.
    fn with_dots(self, sequence: &Sequence, index: &Expression) -> Option<String> {
        let (opening, (operator, term)) = sequence.before_dots.as_ref().zip(sequence.as_series())?;
        let last = Linear::of(index).map_or_else(|| term.with_n_as(index), |index| term.at(index));
        Some(match (operator, self.is_latex) {
            (Operator::Add, false) => {
                format!("{} + ... + {}", self.write(opening), self.held(&last, Grip::Product))
            }
            (Operator::Add, true) => {
                format!(r"{} + \dots + {}", self.write(opening), self.held(&last, Grip::Product))
            }
            (_, false) => format!("{}*...*{}", self.write(opening), self.held(&last, Grip::Power)),
            (_, true) => format!(r"{} \cdots {}", self.write(opening), self.held(&last, Grip::Power)),
        })
    }

    fn binary(self, left: &Expression, operator: Operator, right: &Expression) -> String {
        match operator {
            Operator::Add => format!("{} + {}", self.write(left), self.held(right, Grip::Product)),
            Operator::Subtract => format!("{} - {}", self.write(left), self.held(right, Grip::Product)),
            Operator::Multiply => self.product(left, right),
            Operator::Divide if self.is_latex => {
                format!(r"\frac{{{}}}{{{}}}", self.compact(left), self.compact(right))
            }
            Operator::Divide => {
                format!("{}/{}", self.held(left, Grip::Product), self.held(right, Grip::Power))
            }
            Operator::Power if self.is_latex => {
                format!("{}^{{{}}}", self.held(left, Grip::Alone), self.compact(right))
            }
            Operator::Power => format!("{}^{}", self.held(left, Grip::Alone), self.held(right, Grip::Alone)),
        }
    }

    /// The sign is left out only where nobody could misread that.
    fn product(self, left: &Expression, right: &Expression) -> String {
        let first = match left {
            Expression::Negate(_) => self.write(left),
            _ if left.is_negative_whole() => self.write(left),
            _ => self.held(left, Grip::Product),
        };
        let second = self.held(right, Grip::Power);
        let ends_plainly = left.factors().iter().all(|(is_divisor, factor)| {
            let is_fraction = matches!(factor, Expression::Number(value) if !value.is_integer());
            !is_divisor && !is_fraction && factor.grip() != Grip::Power
        });
        let starts_plainly = second.starts_with('(')
            || (second.starts_with(char::is_alphabetic) && !first.ends_with(char::is_alphabetic));
        let sign = match ends_plainly && starts_plainly {
            true => "",
            false if self.is_latex => r" \cdot ",
            false => "*",
        };
        first + sign + &second
    }

    /// In brackets, if it would otherwise come apart.
    fn held(self, expression: &Expression, needed: Grip) -> String {
        if expression.grip() < needed { self.bracketed(expression) } else { self.write(expression) }
    }

    fn bracketed(self, inner: &Expression) -> String {
        let inside = self.compact(inner);
        match inside.contains(r"\frac") {
            true => format!(r"\left({inside}\right)"),
            false => format!("({inside})"),
        }
    }

    /// Without its own brackets, and without spaces if it is as short as `2k+1`.
    fn compact(self, inner: &Expression) -> String {
        let text = self.write(inner.unbracketed());
        let is_short = inner.unbracketed().summands().len() == 2 && !text.contains(['^', '(', '/', '\\']);
        if is_short { text.replace(' ', "") } else { text }
    }
}
