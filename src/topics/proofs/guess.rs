//! `guess`: a formula for the current sequence, proved or refuted. The tower's is told in words about disks.

use std::rc::Rc;

use super::sequences::{exact, statement_in};
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, excerpt};
use crate::base::{Result, limits};
use crate::induction::algebra::Algebra;
use crate::induction::claim::Statement;
use crate::induction::conjecture::{Comparison, Conjecture};
use crate::induction::definition::Sequences;
use crate::induction::expression::{Expression, Operator, Sequence};
use crate::induction::number::{Arithmetic, NoValue};
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::vocabulary::Vocabulary;
use crate::syntax::{Args, expression};
use crate::topics::Shell;

const LABEL_WIDTH: usize = 11;

/// It may use any sequence but the current one.
pub fn read_formula(text: &str, sequences: &Sequences) -> Result<Expression> {
    if sequences.current().is_hanoi() {
        return expression::formula(text);
    }
    let others = sequences.without(&sequences.current().name);
    expression::after_name(text, |body| expression::in_vocabulary(body, &Vocabulary::new('n', &others)))
}

pub struct Guessed {
    /// As it was typed.
    text: String,
    formula: Expression,
    sequence: Rc<Sequence>,
    conjecture: Conjecture,
}

impl Report for Guessed {
    fn summary(&self) -> Summary {
        Summary::of("formula", self.text.as_str())
            .with("base", self.conjecture.base())
            .with("step", self.conjecture.step)
            .with("proved", self.conjecture.is_proved())
            .with("counterexample", self.conjecture.counterexample.as_ref().map(|found| found.n))
    }
}

pub fn guess(shell: &mut Shell, args: &mut Args) -> Result<Guessed> {
    if args.is_empty() {
        return Err(args.missing("a formula in n").hint("For example: `guess n^2 - n + 1`."));
    }
    let (text, formula) = args.parse_rest(|text| Ok((text, read_formula(text, shell.sequences())?)))?;
    let sequence = shell.sequences().current().clone();
    let conjecture = Conjecture::check(&formula, &sequence, &Arithmetic::default(), &Arithmetic::default());
    Ok(Guessed { text: text.to_string(), formula, sequence, conjecture })
}

impl View for Guessed {
    fn show(&self, writer: &mut BlockWriter) {
        writer.paragraph(
            Line::plain("Your formula: ")
                .with(Role::Strong, excerpt(&self.text))
                .with(Role::Plain, ". Call it f(n)."),
        );
        match self.sequence.is_hanoi() {
            true => show_for_tower(writer, &self.formula, &self.conjecture),
            false => show_conjecture(writer, &self.sequence.name, &self.conjecture),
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

fn show_conjecture(writer: &mut BlockWriter, name: &str, conjecture: &Conjecture) {
    let bases: Vec<String> = conjecture.bases.iter().map(|base| compared(name, base)).collect();
    finding(writer, "Base case", conjecture.base(), &bases.join(" "));
    finding(
        writer,
        "Step",
        conjecture.step,
        &format!("f must obey the rule of {name}, which asks that, for every n:"),
    );
    writer.item(Line::plain("  "), statement_in(&conjecture.obeyed, 'n'));
    match &conjecture.counterexample {
        _ if conjecture.is_proved() => {
            writer.verdict(Role::Good, "Proved.", format!("It starts as {name} does, and follows the same rule. So they agree for every n."))
        }
        Some(found) => {
            let fitted = conjecture.bases.first().map_or(0, |first| found.n - first.n);
            let lesson = lesson(conjecture.base(), conjecture.step, fitted as usize);
            writer.verdict(Role::Bad, "Wrong.", compared(name, found) + &lesson);
        }
        None => writer.lead(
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

fn finding(writer: &mut BlockWriter, label: &str, holds: Option<bool>, why: &str) {
    let (role, word) = match holds {
        Some(true) => (Role::Good, "holds. "),
        Some(false) => (Role::Bad, "fails. "),
        None => (Role::Warning, "undecided. "),
    };
    writer
        .item(Line::of(Role::Strong, label).padded(LABEL_WIDTH), Line::of(role, word).with(Role::Plain, why));
}

fn show_for_tower(writer: &mut BlockWriter, formula: &Expression, conjecture: &Conjecture) {
    let first = match conjecture.bases.first().map(|base| &base.guessed) {
        Some(Ok(value)) => format!("One disk takes 1 move, and f(1) = {}.", excerpt(&value.to_string())),
        Some(Err(NoValue::Undefined)) => "One disk takes 1 move, but f(1) has no value.".into(),
        _ => "f(1) cannot be worked out exactly.".into(),
    };
    finding(writer, "Base case", conjecture.base(), &first);
    let rule = "One more disk takes twice the moves and one more, so f(n+1) must equal 2 f(n) + 1.";
    finding(writer, "Step", conjecture.step, rule);
    for (side, whole) in working(formula, &conjecture.obeyed).unwrap_or_default() {
        let written = if whole.len() > 300 { excerpt(&whole).into_owned() } else { whole };
        writer.item(Line::plain(format!("{side:>21} = ")), Line::of(Role::Number, written));
    }
    conclude_for_tower(writer, conjecture);
}

/// The two sides of the step, if they multiply out to plain sums.
fn working(formula: &Expression, step: &Statement) -> Option<Vec<(&'static str, String)>> {
    let difference = Expression::binary(step.left.clone(), Operator::Subtract, step.right.clone());
    let rows =
        [("f(n)", formula), ("f(n+1)", &step.left), ("2 f(n) + 1", &step.right), ("difference", &difference)];
    let arithmetic = Arithmetic::default();
    let algebra = Algebra::new(1, &arithmetic);
    rows.into_iter().map(|(side, expression)| Some((side, algebra.as_sum(expression)?.to_string()))).collect()
}

fn conclude_for_tower(writer: &mut BlockWriter, conjecture: &Conjecture) {
    if conjecture.is_proved() {
        let why = "It is right for 1 disk, and whenever it is right for n disks it is right for n + 1. So it is right for every n.";
        return writer.verdict(Role::Good, "Proved.", why);
    }
    let Some(Comparison { n, term, guessed }) = &conjecture.counterexample else {
        let why = format!(
            "The algebra here cannot show the step. No wrong value turned up in a search that goes as far as n = {}, but checking cases proves nothing.",
            limits::SEARCHED_VALUES.max
        );
        return writer.lead(Role::Warning, "This cannot be decided here.", why);
    };
    let gives = match guessed {
        Ok(value) => format!("gives {},", excerpt(&value.to_string())),
        Err(_) => "has no value, and so is".into(),
    };
    let lesson = lesson(conjecture.base(), conjecture.step, (n - 1) as usize);
    writer.verdict(Role::Bad, "Wrong.", format!("At n = {n} it {gives} not {}.{lesson}", exact(term)));
}
