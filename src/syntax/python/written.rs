//! Reads a value as the harness writes it: a literal of any size, which may hold `inf`, fractions and objects.

use std::iter::Peekable;

use num_bigint::BigInt;

use super::parser::parse;
use super::tokens::{PyToken, TokenKind, Tokenizer};
use super::value::{Numeral, PyValue};
use crate::induction::number::{Number, whole};

/// The harness goes no deeper, but a stored record may have been edited.
const DEEPEST: usize = 210;
const LARGEST_EXPONENT: u16 = 400;
const NOT_FINITE: [&str; 3] = ["inf", "-inf", "nan"];

/// Two are equal when Python's are. An object is a [`PyValue::Bare`], with one spelling for equal contents.
pub fn written_value(text: &str) -> Option<PyValue> {
    let mut reader = WrittenReader(Tokenizer::new(text).peekable());
    reader.value().filter(|_| reader.0.next().is_none())
}

/// Whether a case can state it, since no code of anybody's is needed to make it.
pub fn is_plain_data(value: &PyValue) -> bool {
    match value {
        PyValue::Bare(word) => NOT_FINITE.contains(&word.as_str()),
        _ => value.children().all(is_plain_data),
    }
}

/// Whether any part is only named, as `<function>` is, so that two which differ would look alike.
pub fn has_unseen_parts(text: &str) -> bool {
    Tokenizer::new(text).any(|token| token.text == "<")
}

struct WrittenReader<'a>(Peekable<Tokenizer<'a>>);

impl WrittenReader<'_> {
    fn take(&mut self, text: &str) -> bool {
        self.0.next_if(|token| token.text == text).is_some()
    }

    fn value(&mut self) -> Option<PyValue> {
        let PyToken { kind, text, depth, .. } = self.0.next()?;
        match (kind, text) {
            _ if depth > DEEPEST => None,
            (_, "[") => self.items("]", Self::value).map(PyValue::List),
            (_, "(") => self.items(")", Self::value).map(PyValue::Tuple),
            (_, "{") => self.set_or_dict(),
            (_, "-") if self.0.peek()?.text != "-" => negated(self.value()?),
            (_, "<") => Some(PyValue::Bare(format!("<{}>", self.0.next()?.text))).filter(|_| self.take(">")),
            (_, ".") if self.take(".") && self.take(".") => Some(PyValue::Bare("...".into())),
            (TokenKind::Number, _) if self.take("/") => {
                let bottom = number(self.0.next()?.text).filter(|bottom| *bottom != whole(0))?;
                Some(PyValue::number(number(text)? / bottom))
            }
            (TokenKind::Number, _) if text.bytes().all(|digit| digit.is_ascii_digit()) => {
                Some(PyValue::Number(Numeral(text.into())))
            }
            (TokenKind::Number, _) => number(text).map(PyValue::number),
            (TokenKind::String, _) => Some(parse(text).unwrap_or_else(|_| PyValue::Bare(text.into()))),
            (TokenKind::Name, _) if self.take("(") => self.made_by(text),
            (_, "None") => Some(PyValue::None),
            (_, "True" | "False") => Some(PyValue::Bool(text == "True")),
            (_, "inf" | "nan") => Some(PyValue::Bare(text.into())),
            _ => None,
        }
    }

    fn items<Item>(&mut self, closer: &str, item: fn(&mut Self) -> Option<Item>) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            items.push(item(self)?);
            if !self.take(",") && self.0.peek()?.text != closer {
                return None;
            }
        }
        Some(items)
    }

    fn set_or_dict(&mut self) -> Option<PyValue> {
        let entries = self.items("}", |reader| {
            let key = reader.value()?;
            Some((key, if reader.take(":") { Some(reader.value()?) } else { None }))
        })?;
        if entries.first().is_some_and(|(_, value)| value.is_none()) {
            return Some(PyValue::set(entries.into_iter().map(|(item, _)| item)));
        }
        entries.into_iter().map(|(key, value)| Some((key, value?))).collect::<Option<_>>().map(PyValue::Dict)
    }

    /// From after the opening bracket.
    fn made_by(&mut self, name: &str) -> Option<PyValue> {
        let fields = self.items(")", |reader| {
            let is_named = reader.0.clone().nth(1).is_some_and(|second| second.text == "=");
            let field =
                if is_named { [reader.0.next()?.text, reader.0.next()?.text].concat() } else { "".into() };
            Some((field, reader.value()?))
        })?;
        Some(match (name, &fields[..]) {
            ("set" | "frozenset", []) => PyValue::set([]),
            ("frozenset", [(_, set @ PyValue::Set(_))]) => set.clone(),
            ("float", [(_, PyValue::Text(word))]) if NOT_FINITE.contains(&&**word) => {
                PyValue::Bare(word.clone())
            }
            _ => {
                let fields: Vec<String> =
                    fields.iter().map(|(field, value)| format!("{field}{value}")).collect();
                PyValue::Bare(format!("{name}({})", fields.join(", ")))
            }
        })
    }
}

fn negated(value: PyValue) -> Option<PyValue> {
    match value {
        PyValue::Number(Numeral(digits)) if digits == "0" => Some(PyValue::Number(Numeral(digits))),
        PyValue::Number(Numeral(digits)) => Some(PyValue::Number(Numeral(format!("-{digits}")))),
        PyValue::Bare(word) if word == "inf" => Some(PyValue::Bare("-inf".into())),
        _ => None,
    }
}

/// Such as `2.5` or `1e-07`, exactly as it is written.
fn number(text: &str) -> Option<Number> {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent = exponent.parse::<i16>().ok().filter(|power| power.unsigned_abs() <= LARGEST_EXPONENT)?;
    let scale = whole(num_traits::pow(BigInt::from(10), exponent.unsigned_abs().into()));
    let number = Numeral(digits.into()).value()?;
    Some(if exponent < 0 { number / scale } else { number * scale })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::python::reading;

    #[test]
    fn a_literal_is_the_value_that_an_author_states() {
        for text in
            ["[1, -2.5, (3,), ()]", "{'b': {2, 1}, 'a': set()}", "-1/4", "2.0", "-0.0", "\"it's\\n\"", "{}"]
        {
            assert_eq!(written_value(text), reading::value(text).ok(), "{text}");
        }
    }

    #[test]
    fn equal_values_are_equal_however_they_are_spelt() {
        for (one, other) in [
            ("1e-07", "0.0000001"),
            ("1e+16", "10000000000000000"),
            ("[-inf]", "[float('-inf')]"),
            ("Node(next=None, seen={2, 1})", "Node(next=None, seen={1, 2.0})"),
        ] {
            assert_eq!(written_value(one).unwrap(), written_value(other).unwrap());
        }
        assert_ne!(written_value("Node(value=1)"), written_value("Node(value=2)"));
    }

    #[test]
    fn what_is_cut_short_or_far_too_deep_is_no_value() {
        for text in ["[1, 2", "1/0", "1 2", "x", &"[".repeat(100_000), &"-".repeat(100_000), "1e30000"] {
            assert_eq!(written_value(text), None);
        }
    }
}
