//! Reads a loosely typed value. What was left out is supplied from a value of the kind that is expected.

use super::parser::{Dialect, parse_loosely};
use super::value::{PyValue, is_bare_name};
use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::syntax::{expression, names};

/// With nothing expected. Whatever a [`PyValue`] prints is read back as that value.
pub fn value(text: &str) -> Result<PyValue> {
    AnswerReader::PLAIN.read(text, &PyValue::None)
}

/// As an author states one. Python that would have to be run is refused, and is never taken for words.
pub fn stated(text: &str) -> Result<PyValue> {
    if let Some(number) = number(text) {
        return Ok(number);
    }
    let (typed, _) = parse_loosely(text, Dialect::Stated)?;
    match bare_words(&typed).into_iter().find(|word| !is_bare_name(word)) {
        Some(word) => Err(Kind::Syntax.error(format!("`{}` is not a value.", excerpt(word)))),
        None => value(text),
    }
}

/// What Python prints like this, unless that is no literal.
pub fn from_repr(repr: &str) -> Option<PyValue> {
    value(repr).ok().filter(|_| is_literal(repr))
}

/// The texts in the `repr` of a list or tuple that holds nothing else.
pub fn names_in(repr: &str) -> Option<Vec<String>> {
    let (PyValue::List(items) | PyValue::Tuple(items)) = from_repr(repr)? else { return None };
    items.into_iter().map(|item| if let PyValue::Text(name) = item { Some(name) } else { None }).collect()
}

/// Whether the text is Python as it stands, with no bare words.
pub fn is_literal(text: &str) -> bool {
    parse_loosely(text, Dialect::Answer).is_ok_and(|(typed, _)| bare_words(&typed).is_empty())
}

fn bare_words(typed: &PyValue) -> Vec<&str> {
    match typed {
        PyValue::Bare(word) if !["True", "False", "None"].contains(&&**word) && number(word).is_none() => {
            vec![word]
        }
        _ => typed.children().flat_map(bare_words).collect(),
    }
}

/// A series as a sentence has it, `1, 2 and 3.`, with commas alone.
pub fn without_conjunctions(text: &str) -> String {
    let mut series = text.trim_end_matches('.').to_string();
    for word in ["and then", "then", "and", "or"] {
        series = series.replace(&format!(", {word} "), ", ").replace(&format!(" {word} "), ", ");
    }
    series
}

#[derive(Clone, Copy)]
pub struct AnswerReader<'a> {
    /// The name that a bare word stands for, if it is a node's.
    pub exact_name: &'a dyn Fn(&str) -> Option<String>,
    /// Whether the brackets that were typed give way to those that are expected.
    pub takes_any_brackets: bool,
}

impl AnswerReader<'_> {
    pub const PLAIN: AnswerReader<'static> =
        AnswerReader { exact_name: &|_| None, takes_any_brackets: false };

    pub fn read(&self, text: &str, like: &PyValue) -> Result<PyValue> {
        limits::ANSWER_BYTES.check(text.len())?;
        let text = if let PyValue::Tuple(_) = like { without_function(text) } else { text };
        match (like, parse_loosely(text, Dialect::Answer)) {
            (PyValue::Number(_), _) if let Ok(number) = expression::number(text) => {
                Ok(PyValue::number(number))
            }
            (PyValue::Text(_), Ok((quoted @ PyValue::Text(_), _))) => Ok(quoted),
            (PyValue::Text(_), _) if !is_literal(text) || is_sum_or_series(text) => Ok(self.text(text)),
            (_, Ok((single, _))) if !single.is_collection() && like.as_slice().is_some() => {
                Ok(match self.value(&single, &PyValue::None) {
                    PyValue::None => PyValue::None,
                    _ => self.group(None, &[single], like),
                })
            }
            (PyValue::Dict(_), _) if text.contains('=') && !text.contains([':', '\'', '"']) => {
                Ok(self.value(&parse_loosely(&text.replace('=', ":"), Dialect::Answer)?.0, like))
            }
            (_, Ok((PyValue::Tuple(series), true))) => Ok(self.group(None, &series, like)),
            (_, typed) => Ok(self.value(&typed?.0, like)),
        }
    }

    fn value(&self, typed: &PyValue, like: &PyValue) -> PyValue {
        match typed {
            // Python has no such value, so these can only be items.
            PyValue::Bare(words) if words.contains(' ') && like.as_slice().is_some() => {
                self.group(None, std::slice::from_ref(typed), like)
            }
            PyValue::Bare(word) => self.word(word, like),
            PyValue::Dict(entries) => {
                let sample = if let PyValue::Dict(entries) = like { entries.first() } else { None };
                let (like_key, like_value) = sample.unwrap_or(&(PyValue::None, PyValue::None));
                let entry = |(key, value): &(PyValue, PyValue)| {
                    (self.value(key, like_key), self.value(value, like_value))
                };
                PyValue::Dict(entries.iter().map(entry).collect())
            }
            _ if let Some(items) = typed.as_slice() => self.group(Some(typed), items, like),
            quoted => quoted.clone(),
        }
    }

    fn word(&self, word: &str, like: &PyValue) -> PyValue {
        let is_keyword = |keyword: &str| match like {
            PyValue::Text(_) => word == keyword,
            _ => word.eq_ignore_ascii_case(keyword),
        };
        match word {
            _ if is_keyword("True") => PyValue::Bool(true),
            _ if is_keyword("False") => PyValue::Bool(false),
            _ if is_keyword("None") => PyValue::None,
            _ => number(word).unwrap_or_else(|| self.text(word)),
        }
    }

    fn text(&self, word: &str) -> PyValue {
        PyValue::Text((self.exact_name)(word).unwrap_or_else(|| word.to_string()))
    }

    /// `typed` is the collection that holds the items, if they have brackets around them.
    fn group(&self, typed: Option<&PyValue>, items: &[PyValue], like: &PyValue) -> PyValue {
        let samples = like.items().unwrap_or_default();
        let sample = |index: usize| samples.get(index).or(samples.first()).copied().unwrap_or(&PyValue::None);
        let items: Vec<PyValue> = match items {
            [PyValue::Bare(words)] if samples.len() > 1 => {
                let words = separate(words, &samples);
                words.iter().enumerate().map(|(index, word)| self.word(word, sample(index))).collect()
            }
            _ => items.iter().enumerate().map(|(index, item)| self.value(item, sample(index))).collect(),
        };
        let is_as_deep = items.iter().all(|item| item.items().is_some() == sample(0).items().is_some());
        let gives_way = self.takes_any_brackets && is_as_deep && !samples.is_empty();
        match typed.filter(|_| !gives_way).unwrap_or(like) {
            PyValue::List(_) => PyValue::List(items),
            PyValue::Set(_) => PyValue::set(items),
            _ => PyValue::Tuple(items),
        }
    }
}

/// Items with no commas between them: `1 2 3`, `A -> B -> C`, or `ABC` where each is one letter.
fn separate(words: &str, samples: &[&PyValue]) -> Vec<String> {
    let is_letter = |text: &str| text.chars().count() == 1 && text.chars().all(char::is_alphabetic);
    let are_letters = samples.iter().all(|sample| matches!(sample, PyValue::Text(text) if is_letter(text)));
    let separated = if are_letters { names::read_path(words, &is_letter) } else { names::parse(words) };
    separated.unwrap_or_else(|_| vec![words.to_string()])
}

/// As in Python, a whole number has no leading zero, so `0110` is text.
fn number(word: &str) -> Option<PyValue> {
    let has_leading_zero = word.starts_with('0') && word[1..].starts_with(|next: char| next.is_ascii_digit());
    expression::number(word).ok().filter(|_| !has_leading_zero).map(PyValue::number)
}

/// Such as `1+2` or `3,2,1`, which is text if text is expected. One plain number is still a number.
fn is_sum_or_series(text: &str) -> bool {
    !text.starts_with(['[', '(', '{'])
        && text.trim_start_matches('-').contains(|c: char| !c.is_alphanumeric() && c != '.')
}

/// The arguments of `helper(3, 0, 2)`.
fn without_function(text: &str) -> &str {
    let arguments = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    if arguments.starts_with('(') { arguments } else { text }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::hanoi::testing::seeded;
    use crate::induction::number::Number;

    fn is_read_as(typed: &str, expected: &str) -> bool {
        let expected = value(expected).unwrap();
        AnswerReader::PLAIN.read(typed, &expected).is_ok_and(|read| read == expected)
    }

    #[test]
    fn quotes_and_outer_brackets_may_be_left_out() {
        for (expected, spellings) in [
            ("[1, 2, 3]", &["1 2 3", "1,2,3", "1; 2; 3", "list((1, 2, 3))", "[1 2 3]", "[1.0, 4/2, 3,]"][..]),
            ("['A', 'B']", &["A B", "AB", "A -> B", "A-B", "B <- A", "[A, B]", "“A” “B”"]),
            ("(3, 0, 2)", &["3 0 2", "helper(3, 0, 2)", "(3 0 2)"]),
            ("{(1, 0), (0, 1)}", &["(0, 1) (1, 0)", "1 0, 0 1"]),
            ("{'a': [1], 'b': []}", &["b: [], a: [1]"]),
            ("{'a': 0, 'b': 1}", &["a=0, b = 1"]),
            ("{1, 2}", &["set([2, 1])"]),
            ("[]", &["list()"]),
            ("[5]", &["5"]),
            ("1023", &["1,023", "2^10 - 1", "2 x 511 + 1"]),
            ("-0.5", &["-1/2", "-.5"]),
            ("'it, (too'", &["it, (too"]),
            ("'0110'", &["0110"]),
            ("'3-2-1'", &["3-2-1"]),
            ("'none'", &["none"]),
            ("True", &["true"]),
        ] {
            for typed in spellings {
                assert!(is_read_as(typed, expected), "{typed} for {expected}");
            }
        }
    }

    #[test]
    fn what_python_tells_apart_stays_apart() {
        for (expected, typed) in [
            ("[1, 2]", "(1, 2)"),
            ("[1, 2]", "2 1"),
            ("[1, 2]", "{1, 2}"),
            ("[[1], [2]]", "[1, 2]"),
            ("[[1, 2]]", "[1, 2]"),
            ("'12'", "12"),
            ("12", "'12'"),
            ("True", "1"),
            ("'None'", "None"),
            ("[None]", "None"),
            ("'Cat'", "cat"),
            ("set()", "{}"),
        ] {
            assert!(!is_read_as(typed, expected), "{typed} for {expected}");
        }
    }

    #[test]
    fn an_authors_expression_is_not_taken_for_words() {
        for text in ["[1, 2] # why", "list(range(3))", "'ab' * 3", "[1] | [2]", "'don't'", "n * 2"] {
            assert!(stated(text).is_err(), "{text}");
        }
        for (text, meant) in [("[A, 2 x 3]", "['A', 6]"), ("(1 + 2) * 3", "9"), ("don't", "\"don't\"")] {
            assert_eq!(stated(text).unwrap().to_string(), meant);
        }
    }

    fn values() -> impl Strategy<Value = PyValue> {
        let fraction = |(top, bottom): (i32, i32)| PyValue::number(Number::new(top.into(), bottom.into()));
        let single = prop_oneof![
            Just(PyValue::None),
            any::<bool>().prop_map(PyValue::Bool),
            (-2000..2000, 1..17).prop_map(fraction),
            any::<String>().prop_map(PyValue::Text),
        ];
        single.prop_recursive(3, 20, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(PyValue::List),
                prop::collection::vec(inner.clone(), 0..4).prop_map(PyValue::Tuple),
                prop::collection::btree_set(inner.clone(), 0..4).prop_map(PyValue::set),
                prop::collection::btree_map(inner.clone(), inner, 0..4)
                    .prop_map(|entries| PyValue::Dict(entries.into_iter().collect())),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn what_is_printed_reads_back(original in values(), like in values()) {
            prop_assert_eq!(&value(&original.to_string()).unwrap(), &original);
            prop_assert!(is_read_as(&original.to_string(), &original.to_string()));
            _ = AnswerReader::PLAIN.read(&original.to_string(), &like);
        }

        #[test]
        fn any_text_gives_a_value_or_a_span(text in r#"([\[\]{}(),:'"‘’\\ 01aé<>-]|set|None){0,16}"#, like in values()) {
            if let Err(error) = AnswerReader::PLAIN.read(&text, &like) {
                prop_assert!(error.span.is_none_or(|span| text.get(span).is_some()));
            }
        }
    }
}
