//! `define`, `values` and `guess`: the current sequence, and a formula for it.

use std::rc::Rc;

use crate::base::markup::{Line, Role};
use crate::base::text::{counted, excerpt, listed};
use crate::base::{Error, Kind, Result, limits};
use crate::induction::Values;
use crate::induction::claim::{Relation, Statement, rule_of};
use crate::induction::conjecture::{Comparison, Conjecture};
use crate::induction::definition::Sequences;
use crate::induction::expression::{Expression, Sequence};
use crate::induction::guess::{Counterexample, Guess, Working};
use crate::induction::number::{Arithmetic, NoValue, Number};
use crate::render::numbers::number;
use crate::render::{Page, Report, Summary, View};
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

const LABEL_WIDTH: usize = 11;

/// Its rule, and the values that it starts from.
pub fn definition_line(sequence: &Rc<Sequence>) -> Line {
    let given = (sequence.start..).zip(&sequence.given).filter(|(n, _)| *n >= sequence.first);
    let given: Vec<Line> = given
        .map(|(n, value)| {
            maths(format!("{}({n}) = {}", sequence.name, Expression::Number(value.clone()).latex('n')))
        })
        .collect();
    let rule = statement_in(&rule_of(sequence), 'n');
    if sequence.first > sequence.start {
        // A sum is known by its own words.
        Line::plain(&sequence.text).with(Role::Plain, ", so ").then(rule)
    } else if given.is_empty() {
        rule
    } else {
        rule.with(Role::Plain, ", with ").then(Line::joined(given, " and "))
    }
}

pub fn maths(latex: impl AsRef<str>) -> Line {
    Line::of(Role::Maths, latex)
}

/// In two pieces, since a browser breaks no line inside one.
pub fn statement_in(Statement { left, relation, right }: &Statement, letter: char) -> Line {
    let rest = match relation {
        Relation::Divides => Line::plain("divides ").then(maths(right.latex(letter))),
        _ => maths(format!("{} {}", relation.latex(), right.latex(letter))),
    };
    maths(left.latex(letter)).with(Role::Plain, " ").then(rest)
}

pub fn exact(value: &Number) -> String {
    match value.to_integer().to_biguint().filter(|_| value.is_integer()) {
        Some(whole) => number(&whole),
        None => excerpt(&value.to_string()).into_owned(),
    }
}

impl View for Defined {
    fn show(&self, page: &mut Page) {
        page.paragraph(definition_line(&self.sequence).with(Role::Plain, "."));
        if !self.dropped.is_empty() {
            let (names, own) = (listed(&self.dropped, "and"), &self.sequence.name);
            page.tell(
                Role::Warning,
                format!("That leaves out {names}, which used the old {own}. Define it again if you need it."),
            );
        }
        page.tell(
            Role::Faint,
            "`values` lists its terms, `guess` tests a formula, and `prove` has you prove one.",
        );
    }
}

impl View for Terms {
    fn show(&self, page: &mut Page) {
        let heading = format!("{}(n)", self.sequence.name);
        let row = |(n, value): (i64, &Number)| {
            vec![Line::plain(n.to_string()), Line::of(Role::Number, exact(value))]
        };
        page.table(&["n", &heading], (self.sequence.first..).zip(&self.values).map(row));
    }
}

impl View for Guessed {
    fn show(&self, page: &mut Page) {
        page.paragraph(
            Line::plain("Your formula: ")
                .with(Role::Strong, excerpt(&self.formula))
                .with(Role::Plain, ". Call it f(n)."),
        );
        match &self.checked {
            Checked::Hanoi(guess) => show_guess(page, guess),
            Checked::Other(sequence, conjecture) => show_conjecture(page, &sequence.name, conjecture),
        }
    }
}

fn compared(name: &str, Comparison { n, term, guessed }: &Comparison) -> String {
    let guessed = match guessed {
        Ok(value) => format!("= {}", exact(value)),
        Err(NoValue::Undefined) => "has no value".into(),
        Err(_) => "cannot be worked out exactly".into(),
    };
    format!("{name}({n}) = {}, and f({n}) {guessed}.", exact(term))
}

fn show_conjecture(page: &mut Page, name: &str, conjecture: &Conjecture) {
    let bases: Vec<String> = conjecture.bases.iter().map(|base| compared(name, base)).collect();
    finding(page, "Base case", conjecture.base(), &bases.join(" "));
    finding(
        page,
        "Step",
        conjecture.step,
        &format!("f must obey the rule of {name}, which asks that, for every n:"),
    );
    page.item(Line::plain("  "), statement_in(&conjecture.obeyed, 'n'));
    match &conjecture.counterexample {
        _ if conjecture.is_proved() => {
            page.lead(Role::Good, "Proved.", format!("It starts as {name} does, and follows the same rule. So they agree for every n."))
        }
        Some(found) => {
            let fitted = conjecture.bases.first().map_or(0, |first| found.n - first.n);
            let lesson = lesson(conjecture.base(), conjecture.step, fitted as usize);
            page.lead(Role::Bad, "Wrong.", compared(name, found) + &lesson);
        }
        None => page.lead(
            Role::Warning,
            "This cannot be decided here.",
            "No wrong value turned up, but checking cases proves nothing, and the algebra here cannot show the step.",
        ),
    }
}

/// What a wrong formula teaches, if it `fitted` that many cases.
fn lesson(base: Option<bool>, step: Option<bool>, fitted: usize) -> String {
    match (base, step) {
        (Some(false), Some(true)) => " A step with no base case proves nothing.".into(),
        _ if fitted > 1 => format!(
            " It fits the first {}, which is why checking cases is not a proof.",
            counted(fitted, "case")
        ),
        _ => String::new(),
    }
}

fn show_guess(page: &mut Page, guess: &Guess) {
    let first = match &guess.first_value {
        Ok(value) => format!("One disk takes 1 move, and f(1) = {}.", excerpt(&value.to_string())),
        Err(NoValue::Undefined) => "One disk takes 1 move, but f(1) has no value.".into(),
        Err(_) => "f(1) cannot be worked out exactly.".into(),
    };
    finding(page, "Base case", guess.base(), &first);
    finding(
        page,
        "Step",
        guess.step(),
        "One more disk takes twice the moves and one more, so f(n+1) must equal 2 f(n) + 1.",
    );
    if let Some(working) = &guess.working {
        show_working(page, working);
    }
    conclude(page, guess);
}

fn finding(page: &mut Page, label: &str, holds: Option<bool>, why: &str) {
    let (role, word) = match holds {
        Some(true) => (Role::Good, "holds. "),
        Some(false) => (Role::Bad, "fails. "),
        None => (Role::Warning, "undecided. "),
    };
    page.item(Line::of(Role::Strong, label).padded(LABEL_WIDTH), Line::of(role, word).with(Role::Plain, why));
}

fn show_working(page: &mut Page, working: &Working) {
    let rows = [
        ("f(n)", &working.formula),
        ("f(n+1)", &working.next),
        ("2 f(n) + 1", &working.doubled),
        ("difference", &working.difference),
    ];
    for (side, sum) in rows {
        let whole = sum.to_string();
        let written = if whole.len() > 300 { excerpt(&whole).into_owned() } else { whole };
        page.item(Line::plain(format!("{side:>21} = ")), Line::of(Role::Number, written));
    }
}

fn conclude(page: &mut Page, guess: &Guess) {
    if guess.is_proved() {
        let why = "It is right for 1 disk, and whenever it is right for n disks it is right for n + 1. So it is right for every n.";
        return page.lead(Role::Good, "Proved.", why);
    }
    let Some(Counterexample { n, value, moves: truth }) = &guess.counterexample else {
        let checked = format!(
            "No wrong value turned up in a search that goes as far as n = {}, but checking cases proves nothing.",
            limits::SEARCHED_VALUES.max
        );
        let class = "The algebra here covers sums of terms like 3 * n^2 * 2^n, and this formula is not one.";
        return page.lead(Role::Warning, "This cannot be decided here.", format!("{class} {checked}"));
    };
    let gives = value
        .as_ref()
        .map_or("has no value, and so is".into(), |value| format!("gives {},", excerpt(&value.to_string())));
    let lesson = lesson(guess.base(), guess.step(), n - 1);
    page.lead(Role::Bad, "Wrong.", format!("At n = {n} it {gives} not {}.{lesson}", number(truth)));
}
