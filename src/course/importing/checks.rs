//! Reads `assert` lines and calls of checkers as what they want of a student's call or variable.

use super::python::{WrittenCall, divided, has_word, is_literal, on_one_line, variables, words_of};
use crate::syntax::python::{bracketed, tokens, whole_lines};

const CHECKER_WORDS: [&str; 8] =
    ["assert", "check", "test", "expect", "verify", "validate", "grade", "checker"];
/// A checker whose name has only these and the above is one that compares its two arguments.
const PLAIN_WORDS: [&str; 18] = [
    "answer", "answers", "ans", "result", "case", "solution", "value", "equal", "equals", "eq", "is", "list",
    "dict", "tuple", "set", "sequence", "array", "same",
];
const WANTED_NAMES: [&str; 7] = ["want", "wanted", "expected", "expect", "correct", "desired", "target"];

#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// As Python.
    pub got: String,
    /// `None` if the notebook does not say.
    pub wanted: Option<String>,
    pub in_any_order: bool,
    pub within: Option<f64>,
    /// The function that knows what is wanted.
    pub checker: Option<String>,
}

pub fn is_checkers_name(name: &str) -> bool {
    has_word(&words_of(name), &CHECKER_WORDS) || ["eq_", "ok_"].contains(&name)
}

/// Whether code has an `assert` or a line that calls a checker, at any depth.
pub fn has_check(code: &str, is_checker: &dyn Fn(&str) -> bool) -> bool {
    let calls_checker = |line: &str| {
        let line = on_one_line(line).unwrap_or_default();
        let called = line.strip_prefix("with ").map_or(&*line, |rest| rest.trim_end_matches(':'));
        WrittenCall::of(called).is_some_and(|call| is_checker(call.name))
    };
    tokens(code).any(|word| ["assert", "AssertionError"].contains(&word))
        || whole_lines(code).into_iter().any(calls_checker)
}

pub struct CheckReader<'a> {
    /// Whether a name is one that the student defines.
    pub is_students: &'a dyn Fn(&str) -> bool,
}

impl CheckReader<'_> {
    /// `None` unless all of the line is understood.
    pub fn read(&self, line: &str) -> Option<Vec<Expectation>> {
        if let Some(rest) = line.strip_prefix("assert").filter(|_| tokens(line).next() == Some("assert")) {
            // Our own feedback takes the place of its message.
            return self.condition(divided(rest, ",")[0]);
        }
        match WrittenCall::of(line) {
            Some(call) if call.name == "print" => {
                let shown: Vec<_> =
                    call.positional.iter().filter(|text| self.concerns_student(text)).collect();
                self.condition(shown.first().filter(|only| shown.len() == 1 && only.contains("=="))?)
            }
            Some(call) if is_checkers_name(call.name) && !(self.is_students)(call.name) => {
                self.checker(&call)
            }
            Some(call) if (self.is_students)(call.name) => None,
            // Any other value is only being shown.
            _ => self.condition(line).filter(|_| {
                tokens(line).any(|word| ["==", "is", "<", "<=", "isclose", "allclose"].contains(&word))
            }),
        }
    }

    fn concerns_student(&self, code: &str) -> bool {
        variables(code).iter().any(|name| (self.is_students)(name.text))
    }

    fn condition(&self, text: &str) -> Option<Vec<Expectation>> {
        let each =
            divided(unbracketed(text), "and").into_iter().map(|one| self.one_condition(unbracketed(one)));
        each.collect()
    }

    fn one_condition(&self, text: &str) -> Option<Expectation> {
        if ["or", "if", "in", "!="].iter().any(|word| divided(text, word).len() > 1) {
            return None;
        }
        match (&divided(text, "==")[..], &divided(text, "is")[..], &divided(text, "not")[..]) {
            (_, _, ["", negated]) if WrittenCall::of(negated).is_some() => self.equation(negated, "False"),
            (_, _, [_, _, ..]) => None,
            ([left, right], [_], _) | ([_], [left, right], _) => self.equation(left, right),
            ([_], [_], _) => self.nearness(text).or_else(|| self.equation(text, "True")),
            _ => None,
        }
    }

    /// `abs(a - b) < margin`, or `isclose(a, b)`.
    fn nearness(&self, text: &str) -> Option<Expectation> {
        if let Some(call) = WrittenCall::of(text).filter(|call| ["isclose", "allclose"].contains(&call.name))
        {
            let [left, right] = call.positional[..] else { return None };
            return near(self.equation(left, right)?, &call);
        }
        let sides = ["<", "<="].into_iter().map(|sign| divided(text, sign)).find(|sides| sides.len() == 2)?;
        let gap = WrittenCall::of(sides[0]).filter(|call| call.name == "abs")?;
        let [left, right] = divided(gap.positional.first()?, "-")[..] else { return None };
        let is_one_term = !right.is_empty() && divided(right, "+").len() == 1;
        Some(Expectation {
            within: Some(sides[1].parse().ok()?),
            ..self.equation(left, right).filter(|_| is_one_term)?
        })
    }

    fn equation(&self, left: &str, right: &str) -> Option<Expectation> {
        let (got, wanted) = match (self.concerns_student(left), self.concerns_student(right)) {
            (true, false) => (unbracketed(left), right),
            (false, true) => (unbracketed(right), left),
            _ => return None,
        };
        let plain = |got: &str, wanted: &str| Expectation {
            got: got.into(),
            wanted: Some(wanted.into()),
            ..Expectation::default()
        };
        if let Some(approx) = WrittenCall::of(wanted).filter(|call| call.name == "approx") {
            return near(plain(got, approx.positional.first()?), &approx);
        }
        let Some(call) = WrittenCall::of(got).filter(|call| call.named.is_empty()) else {
            return Some(plain(got, wanted));
        };
        match (call.name, &call.positional[..]) {
            _ if (self.is_students)(call.name) => Some(plain(got, wanted)),
            ("round", [inner, places]) => {
                Some(Expectation { within: half_of_last(places), ..plain(inner, wanted) })
            }
            ("sorted" | "set", [inner]) => {
                Some(Expectation { in_any_order: true, ..plain(inner, &as_list(wanted)) })
            }
            _ => None,
        }
    }

    fn checker(&self, call: &WrittenCall) -> Option<Vec<Expectation>> {
        let words = words_of(call.name);
        let has = |any: &[&str]| has_word(&words, any);
        let named_wanted = call.argument(&WANTED_NAMES);
        let given = call.positional.iter().copied().chain(call.named.iter().map(|&(_, value)| value));
        let (own, others): (Vec<&str>, Vec<&str>) = given.partition(|text| self.concerns_student(text));
        let got = if own.len() == 1 { own[0].to_string() } else { format!("[{}]", own.join(", ")) };
        let unsaid =
            Expectation { got: got.clone(), checker: Some(call.name.into()), ..Expectation::default() };
        // With a number in its name it is one question's own, and its other arguments may be anything.
        if call.name.contains(char::is_numeric) {
            return (!own.is_empty()).then(|| vec![unsaid]);
        }
        let is_known = |word: &String| {
            let kinds = ["true", "ok", "false", "none", "almost", "close", "allclose", "count"];
            [&CHECKER_WORDS[..], &PLAIN_WORDS, &kinds].concat().contains(&word.as_str())
        };
        if own.len() != 1 || !words.iter().all(is_known) {
            return None;
        }
        let is_first = call.positional.first() == own.first();
        let says_equal = has(&["equal", "equals", "eq", "same", "close", "allclose", "assert"]);
        let other = others.first().copied().filter(|other| says_equal || (is_first && !is_label(other)));
        let one = match named_wanted.or(other) {
            _ if has(&["true", "ok"]) => return self.condition(&got),
            _ if has(&["false"]) => self.equation(&got, "False")?,
            _ if has(&["none"]) => self.equation(&got, "None")?,
            Some(wanted) if has(&["almost"]) => {
                let places = call.argument(&["places", "decimal"]).or(others.get(1).copied()).unwrap_or("7");
                let within =
                    call.argument(&["delta"]).map_or(half_of_last(places), |delta| delta.parse().ok());
                Expectation { within: Some(within?), ..self.equation(&got, wanted)? }
            }
            Some(wanted) if has(&["close", "allclose"]) => near(self.equation(&got, wanted)?, call)?,
            Some(wanted) if has(&["count"]) => {
                Expectation { in_any_order: true, ..self.equation(&got, wanted)? }
            }
            Some(wanted) => self.equation(&got, wanted)?,
            None if got.contains("==") => return self.condition(&got),
            None => unsaid,
        };
        Some(vec![one])
    }
}

/// A lesson's margin is absolute, so a relative one is worked out from the value.
fn near(expectation: Expectation, call: &WrittenCall) -> Option<Expectation> {
    let size = expectation.wanted.as_ref()?.parse::<f64>().map_or(1.0, f64::abs);
    let margin =
        |names: &[&str], usual: f64| call.argument(names).map_or(Some(usual), |text| text.parse().ok());
    let absolute = margin(&["abs_tol", "atol", "abs"], 0.0)?;
    let relative = margin(&["rel_tol", "rtol", "rel"], if absolute > 0.0 { 0.0 } else { 1e-6 })?;
    Some(Expectation { within: Some(absolute.max(relative * size).max(1e-9)), ..expectation })
}

fn half_of_last(places: &str) -> Option<f64> {
    format!("5e-{}", places.parse::<u8>().ok()?.saturating_add(1)).parse().ok()
}

/// The items of a set, or of a call of `set` or `sorted`.
fn as_list(wanted: &str) -> String {
    match WrittenCall::of(wanted).filter(|call| ["set", "sorted"].contains(&call.name)) {
        Some(call) => call.positional.first().unwrap_or(&"[]").to_string(),
        None if let Some((items, "")) = bracketed(wanted) => format!("[{items}]"),
        None => wanted.into(),
    }
}

fn unbracketed(text: &str) -> &str {
    match bracketed(text).filter(|_| text.starts_with('(')) {
        Some((inside, "")) if divided(inside, ",").len() == 1 => inside.trim(),
        _ => text,
    }
}

/// Whether an argument is such as `"q1"` or `"2.3"`, and so may name the question.
fn is_label(argument: &str) -> bool {
    let is_text = is_literal(argument) && argument.starts_with(['"', '\'']);
    let words = words_of(argument);
    is_text
        && argument.contains(char::is_numeric)
        && words[0].starts_with(|c: char| c == 'q' || c.is_numeric())
}

/// The lines after `>>>`, each as a check if a value is shown under it.
pub fn from_doctest(text: &str) -> String {
    let mut code = String::new();
    let mut lines = text.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        let Some(typed) = line.strip_prefix(">>> ").or_else(|| line.strip_prefix("... ")) else { continue };
        code += &match lines
            .next_if(|shown| is_literal(shown) && !shown.is_empty() && !typed.starts_with("print"))
        {
            Some("True") => format!("assert {typed}\n"),
            Some(shown) => format!("assert ({typed}) == {shown}\n"),
            None => format!("{typed}\n"),
        };
    }
    code
}
