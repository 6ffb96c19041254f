//! `define`, `values` and `guess`: the current sequence, and a formula for it.

use std::rc::Rc;

use crate::base::{Error, Kind, Result, limits};
use crate::induction::Values;
use crate::induction::conjecture::Conjecture;
use crate::induction::definition::Sequences;
use crate::induction::expression::{Expression, Sequence};
use crate::induction::guess::Guess;
use crate::induction::number::{Arithmetic, NoValue, Number};
use crate::render::{Report, Summary};
use crate::syntax::vocabulary::Vocabulary;
use crate::syntax::{Args, definition, expression};
use crate::topics::Shell;

const USUAL_TERMS: usize = 10;

impl Shell {
    pub fn sequences(&self) -> &Sequences {
        &self.sequences
    }
}

/// As `define` takes each of them, oldest first.
pub fn definitions(sequences: &Sequences) -> Vec<String> {
    let text =
        |sequence: &Rc<Sequence>| if sequence.is_hanoi() { "hanoi".into() } else { sequence.text.clone() };
    sequences.all().iter().map(text).collect()
}

pub fn from_definitions(texts: &[String]) -> Result<Sequences> {
    let mut sequences = Sequences::default();
    for text in texts {
        sequences = sequences.with(definition::sequence(text, &sequences)?)?;
    }
    Ok(sequences)
}

pub struct Defined {
    pub sequence: Rc<Sequence>,
    /// The names of those that were built on an earlier sequence of this name.
    pub dropped: Vec<String>,
}

impl Report for Defined {
    fn summary(&self) -> Summary {
        let Sequence { name, text, first, .. } = &*self.sequence;
        Summary::of("name", name.as_str()).with("definition", text.as_str()).with("first", *first)
    }
}

pub fn define(shell: &mut Shell, args: &mut Args) -> Result<Defined> {
    if args.is_empty() {
        return Ok(Defined { sequence: shell.sequences.current().clone(), dropped: Vec::new() });
    }
    let sequences =
        shell.sequences.with(args.parse_rest(|text| definition::sequence(text, &shell.sequences))?)?;
    let is_gone = |old: &&Rc<Sequence>| sequences.all().iter().all(|sequence| sequence.name != old.name);
    let dropped = shell.sequences.all().iter().filter(is_gone).map(|old| old.name.clone()).collect();
    shell.sequences = sequences;
    Ok(Defined { sequence: shell.sequences.current().clone(), dropped })
}

pub struct Terms {
    pub sequence: Rc<Sequence>,
    /// From its first.
    pub values: Vec<Number>,
}

impl Report for Terms {
    fn summary(&self) -> Summary {
        Summary::of("name", self.sequence.name.as_str())
            .with("first", self.sequence.first)
            .list("values", &self.values)
    }
}

pub fn values(shell: &mut Shell, args: &mut Args) -> Result<Terms> {
    let count =
        if args.is_empty() { USUAL_TERMS } else { args.count_up_to("a number of terms", limits::VALUES)? };
    args.end()?;
    let (sequence, arithmetic) = (shell.sequences.current().clone(), Arithmetic::default());
    let mut known = Values::new(&arithmetic);
    let term = |n| known.term(&sequence, n).map_err(|cause| without_value(&sequence, n, cause));
    let values = (sequence.first..).take(count).map(term).collect::<Result<_>>()?;
    Ok(Terms { sequence, values })
}

fn without_value(sequence: &Sequence, n: i64, cause: NoValue) -> Error {
    let name = &sequence.name;
    let error = match cause {
        NoValue::Undefined => {
            Kind::State.error(format!("{name}({n}) has no value: check for a division by zero."))
        }
        NoValue::Inexact => Kind::State.error(format!("{name}({n}) cannot be worked out exactly.")),
        NoValue::TooBig(limit) => limit.exceeded(),
    };
    match n - sequence.first {
        0 => error,
        before => error.hint(format!("`values {before}` shows the terms before {name}({n}).")),
    }
}

/// A formula, checked against a sequence.
pub enum Checked {
    Hanoi(Box<Guess>),
    Other(Rc<Sequence>, Box<Conjecture>),
}

impl Checked {
    pub fn base(&self) -> Option<bool> {
        match self {
            Checked::Hanoi(guess) => guess.base(),
            Checked::Other(_, conjecture) => conjecture.base(),
        }
    }

    pub fn step(&self) -> Option<bool> {
        match self {
            Checked::Hanoi(guess) => guess.step(),
            Checked::Other(_, conjecture) => conjecture.step,
        }
    }

    pub fn is_proved(&self) -> bool {
        self.base() == Some(true) && self.step() == Some(true)
    }
}

/// It may use any sequence but the current one.
pub fn read_formula(text: &str, sequences: &Sequences) -> Result<Expression> {
    if sequences.current().is_hanoi() {
        return expression::formula(text);
    }
    let others = sequences.without(&sequences.current().name);
    expression::after_name(text, |body| expression::in_vocabulary(body, &Vocabulary::new('n', &others)))
}

pub fn conjecture(formula: &Expression, sequence: &Rc<Sequence>, arithmetic: &Arithmetic) -> Checked {
    Checked::Other(sequence.clone(), Box::new(Conjecture::check(formula, sequence, arithmetic)))
}

pub struct Guessed {
    pub formula: String,
    pub checked: Checked,
}

impl Report for Guessed {
    fn summary(&self) -> Summary {
        let counterexample = match &self.checked {
            Checked::Hanoi(guess) => guess.counterexample.as_ref().map(|found| found.n as i64),
            Checked::Other(_, conjecture) => conjecture.counterexample.as_ref().map(|found| found.n),
        };
        Summary::of("formula", self.formula.as_str())
            .with("base", self.checked.base())
            .with("step", self.checked.step())
            .with("proved", self.checked.is_proved())
            .with("counterexample", counterexample)
    }
}

pub fn guess(shell: &mut Shell, args: &mut Args) -> Result<Guessed> {
    if args.is_empty() {
        return Err(args.missing("a formula in n").hint("For example: `guess n^2 - n + 1`."));
    }
    let (text, formula) = args.parse_rest(|text| Ok((text, read_formula(text, &shell.sequences)?)))?;
    let checked = match shell.sequences.current() {
        sequence if sequence.is_hanoi() => {
            Checked::Hanoi(Guess::check(&formula, &shell.context.cancel)?.into())
        }
        sequence => conjecture(&formula, sequence, &Arithmetic::default()),
    };
    Ok(Guessed { formula: text.to_string(), checked })
}
