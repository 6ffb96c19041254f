//! A student's proof in words: what has been written, what is asked next, and the whole of it.

use super::sequences::{definition_line, exact, maths, statement_in};
use crate::base::markup::{Line, Role};
use crate::base::text::listed;
use crate::induction::claim::{CheckedCase, Relation, Statement};
use crate::induction::proof::{Link, Multiples, Proof, ProofPart, Reason};
use crate::render::BlockWriter;

const LABEL_WIDTH: usize = 12;

pub fn by(reason: Reason) -> &'static str {
    match reason {
        Reason::Algebra => "by algebra",
        Reason::Definition => "by the definition",
        Reason::Hypothesis => "by the hypothesis",
    }
}

fn labelled(writer: &mut BlockWriter, label: &str, body: Line) {
    let role = if label == "Hypothesis" { Role::Hypothesis } else { Role::Strong };
    writer.item(Line::of(role, label).padded(LABEL_WIDTH), body);
}

fn in_k(statement: &Statement) -> Line {
    statement_in(statement, 'k')
}

fn from_on(letter: char, least: i64) -> Line {
    maths(format!(r"{letter} \ge {least}"))
}

pub fn show_claim(writer: &mut BlockWriter, proof: &Proof) {
    let claim = proof.claim();
    for sequence in claim.statement.sequences() {
        labelled(writer, "Definition", definition_line(&sequence).with(Role::Plain, "."));
    }
    let statement = statement_in(&claim.statement, 'n').with(Role::Plain, ", for every whole ");
    labelled(writer, "Claim", statement.then(from_on('n', claim.from)).with(Role::Plain, "."));
}

fn show_bases(writer: &mut BlockWriter, proof: &Proof) {
    let relation = proof.claim().statement.relation;
    for CheckedCase { n, left, right, .. } in &proof.bases {
        let (left, right) = (exact(left), exact(right));
        let finding = match relation {
            Relation::Divides => format!("it is {right}, which is a multiple of {left}"),
            _ if left == right => format!("both sides are {left}"),
            _ => format!("the sides are {left} and {right}, and {left} {} {right}", relation.typed()),
        };
        labelled(
            writer,
            "Base case",
            Line::plain("For ").then(maths(format!("n = {n}"))).with(Role::Plain, format!(", {finding}.")),
        );
    }
}

/// With `names_witnesses`, a hypothesis of divisibility is put as an equation too.
fn show_hypothesis(writer: &mut BlockWriter, proof: &Proof, names_witnesses: bool) {
    let step = &proof.step;
    let mut line =
        Line::plain("Take any ").then(from_on('k', step.least_k())).with(Role::Plain, ", and suppose that ");
    line = line.then(Line::joined(step.supposed().map(|claim| in_k(&claim)), " and "));
    let letters: Vec<String> = step.witnesses().iter().map(|witness| witness.typed('k')).collect();
    if names_witnesses && !letters.is_empty() {
        let equations = Line::joined(step.hypotheses().iter().map(in_k), " and ");
        line = line
            .with(Role::Plain, ". So ")
            .then(equations)
            .with(Role::Plain, format!(", for some whole {}", listed(letters, "and")));
    }
    labelled(writer, "Hypothesis", line.with(Role::Plain, "."));
}

fn show_chain(writer: &mut BlockWriter, proof: &Proof, most: usize) {
    let hidden = proof.links.len().saturating_sub(most);
    let mut rows = vec![vec![Line::plain("  ").then(maths(proof.start().latex('k'))), Line::default()]];
    if hidden > 0 {
        rows.push(vec![Line::of(Role::Faint, "    ..."), Line::default()]);
    }
    rows.extend(proof.links[hidden..].iter().map(|link| {
        let line = maths(format!("{} {}", link.relation.latex(), link.expression.latex('k')));
        vec![Line::plain("    ").then(line), Line::of(Role::Faint, by(link.by))]
    }));
    writer.table(&[], rows);
}

pub fn show_step_so_far(writer: &mut BlockWriter, proof: &Proof, most_links: usize) {
    if proof.bases.len() == proof.step.depth {
        show_hypothesis(writer, proof, true);
    }
    if let Some(goal) = &proof.goal {
        labelled(writer, "Step", Line::plain("We must show that ").then(in_k(goal)).with(Role::Plain, "."));
        show_chain(writer, proof, most_links);
    }
}

/// All that has been written, for a front end that keeps it in view.
pub fn show_so_far(writer: &mut BlockWriter, proof: &Proof) {
    if proof.asks().is_none() {
        return show_whole(writer, proof);
    }
    show_claim(writer, proof);
    show_bases(writer, proof);
    show_step_so_far(writer, proof, usize::MAX);
}

pub fn question(proof: &Proof, part: ProofPart) -> Line {
    let relation = proof.claim().statement.relation;
    let text = match part {
        ProofPart::Base(n) => {
            let which = match (proof.step.depth, proof.bases.len() + 1) {
                (1, _) => "The base case".into(),
                (all, this) => format!("Base case {this} of {all}"),
            };
            match relation {
                Relation::Divides => {
                    format!("{which}: what is {} when n = {n}?", proof.claim().statement.right.typed('n'))
                }
                _ => format!("{which}: what is each side when n = {n}?"),
            }
        }
        ProofPart::Goal => "What must the step show? Write the claim for k + 1.".into(),
        ProofPart::Line if relation == Relation::Divides => {
            format!(
                "Next line? Go on until each part is plainly a multiple of {}.",
                proof.claim().statement.left.typed('k')
            )
        }
        ProofPart::Line => "Next line? Go on until you reach the other side.".into(),
    };
    Line::of(Role::Strong, text)
}

/// The signs with which a line may begin.
pub fn line_openings(proof: &Proof) -> Vec<Relation> {
    match proof.goal.as_ref().unwrap_or(&proof.claim().statement).relation.loosened() {
        Relation::AtLeast => vec![Relation::Equal, Relation::Greater, Relation::AtLeast],
        Relation::AtMost => vec![Relation::Equal, Relation::Less, Relation::AtMost],
        _ => vec![Relation::Equal],
    }
}

pub fn how_to_answer(proof: &Proof, part: ProofPart) -> String {
    match (part, proof.claim().statement.relation) {
        (ProofPart::Base(_), Relation::Divides) => "Type `answer` and its value.".into(),
        (ProofPart::Base(_), _) => "Type `answer LEFT, RIGHT`, or one number if they are equal.".into(),
        (ProofPart::Goal, _) => "Type `answer` and the whole claim, with both its sides.".into(),
        (ProofPart::Line, _) => {
            let openings = line_openings(proof).into_iter().map(|sign| format!("`{}`", sign.typed()));
            let has_definition = !proof.claim().statement.sequences().is_empty();
            let means = if has_definition { "the definition or the hypothesis" } else { "the hypothesis" };
            format!("Begin with {}. Use algebra, and {means}.", listed(openings, "or"))
        }
    }
}

fn show_multiples(
    writer: &mut BlockWriter,
    proof: &Proof,
    Multiples { by_hypothesis, always, quotient }: &Multiples,
) {
    let divisor = proof.claim().statement.left.typed('k');
    let mut reasons: Vec<Line> = by_hypothesis
        .iter()
        .map(|part| {
            maths(part.latex('k')).with(Role::Plain, format!(" is a multiple of {divisor} by the hypothesis"))
        })
        .collect();
    if let Some(rest) = always {
        let has_witness = rest.parts().iter().any(|part| proof.step.witnesses().contains(part));
        let reason = match quotient {
            Some(quotient) => Line::plain(format!(" is {divisor} times ")).then(maths(quotient.latex('k'))),
            None if has_witness => Line::plain(format!(" is {divisor} times a whole number")),
            None => Line::plain(" is one for every k, as trying a round of its repeating remainders shows"),
        };
        reasons.push(maths(rest.latex('k')).then(reason));
    }
    let whole = if reasons.len() > 1 { ". So the total is a multiple too." } else { "." };
    labelled(writer, "", Line::plain("Now ").then(Line::joined(reasons, ", and ")).with(Role::Plain, whole));
}

/// As it could be handed in.
pub fn show_whole(writer: &mut BlockWriter, proof: &Proof) {
    show_claim(writer, proof);
    labelled(writer, "Proof", Line::plain("By induction on n."));
    show_bases(writer, proof);
    let witnesses = proof.step.witnesses();
    let uses_witness = |link: &Link| link.expression.parts().into_iter().any(|part| witnesses.contains(part));
    show_hypothesis(writer, proof, proof.links.iter().any(uses_witness));
    if let Some(goal) = &proof.goal {
        labelled(writer, "Step", Line::plain("We must show that ").then(in_k(goal)).with(Role::Plain, "."));
    }
    show_chain(writer, proof, usize::MAX);
    if let Some(multiples) = &proof.multiples {
        show_multiples(writer, proof, multiples);
    }
    let bases = listed(proof.bases.iter().map(|base| base.n), "and");
    let (supposed, from) = (if proof.step.depth == 1 { "for k" } else { "up to k" }, proof.claim().from);
    let summing_up = format!(
        "The claim holds for n = {bases}, and whenever it holds {supposed} it holds for k + 1. So it holds for every "
    );
    labelled(
        writer,
        "Conclusion",
        Line::plain(summing_up).then(from_on('n', from)).with(Role::Plain, ". ").with(Role::Good, "Proved."),
    );
}
