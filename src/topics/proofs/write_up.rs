//! A student's proof in words: what has been written, what is asked next, and the whole of it.

use super::sequences::{definition_line, exact, link_in, maths, statement_in};
use crate::base::markup::{Line, Role};
use crate::base::text::listed;
use crate::induction::claim::{CheckedCase, Relation, Statement};
use crate::induction::expression::Expression;
use crate::induction::proof::{Effort, Ending, Link, Multiples, Proof, ProofPart, Reason, Strand};
use crate::induction::rewriting::Linear;
use crate::render::BlockWriter;

const LABEL_WIDTH: usize = 12;

pub fn by(reason: Reason) -> &'static str {
    match reason {
        Reason::Algebra => "by algebra",
        Reason::Definition => "by the definition",
        Reason::Hypothesis => "by the hypothesis",
        Reason::Earlier => "from the lines above",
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
    let named = claim.statement.sequences().into_iter().filter(|sequence| sequence.before_dots.is_none());
    for sequence in named.chain(proof.step.abbreviations.iter().cloned()) {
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
            _ if proof.claim().statement.says_odd() => format!("it is {left}, which is odd"),
            _ if left == right => format!("both sides are {left}"),
            _ => format!("the sides are {left} and {right}, and {left} {}", relation.before(&right)),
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

/// A link that is longer than this, as typed, leaves no room for a column of reasons.
const WIDEST_IN_COLUMNS: usize = 44;

fn reason_for(line: &Statement, link: &Link) -> Line {
    let reason = if line.left.has_dots() && link.by == Reason::Definition {
        "by splitting off a term"
    } else {
        by(link.by)
    };
    Line::of(Role::Faint, if link.is_supplied { format!("{reason} (added)") } else { reason.into() })
}

/// Only its last `most` links. `opening` sets it off from any strand above it.
fn show_strand(writer: &mut BlockWriter, opening: &str, strand: &Strand, most: usize) {
    let hidden = strand.links.len().saturating_sub(most);
    let mut rows = vec![("  ", Line::plain(opening).then(maths(strand.first.latex('k'))), Line::default())];
    if hidden > 0 {
        rows.push(("    ", Line::of(Role::Faint, "..."), Line::default()));
    }
    for (line, link) in strand.lines().skip(hidden) {
        rows.push(("    ", link_in(link.relation, &link.expression, 'k'), reason_for(&line, link)));
    }
    if strand.links[hidden..].iter().all(|link| link.typed().len() <= WIDEST_IN_COLUMNS) {
        return writer.table(
            &[],
            rows.into_iter().map(|(margin, line, reason)| vec![Line::plain(margin).then(line), reason]),
        );
    }
    for (margin, line, reason) in rows {
        writer.item(Line::plain(margin), line.with(Role::Plain, "  ").then(reason));
    }
}

/// An aside of one link is read as one statement.
fn show_asides(writer: &mut BlockWriter, asides: &[Strand], most_links: usize) {
    for run in asides.chunk_by(|one, next| one.links.len() == 1 && next.links.len() == 1) {
        if let [longer] = run
            && longer.links.len() != 1
        {
            show_strand(writer, "Note that ", longer, most_links);
            continue;
        }
        let row = |(line, link): (Statement, &Link)| {
            vec![Line::plain("  ").then(in_k(&line)), reason_for(&line, link)]
        };
        writer.table(&[], run.iter().flat_map(Strand::lines).map(row));
    }
}

fn show_goal(writer: &mut BlockWriter, goal: &Statement) {
    labelled(writer, "Step", Line::plain("We must show that ").then(in_k(goal)).with(Role::Plain, "."));
}

/// Of each kind of work it shows about `most_links` links, which are the latest.
pub fn show_step_so_far(writer: &mut BlockWriter, proof: &Proof, most_links: usize) {
    if proof.goal.is_some() || proof.asks() == Some(ProofPart::Goal) {
        show_hypothesis(writer, proof, true);
    }
    let Some(goal) = &proof.goal else { return };
    show_goal(writer, goal);
    let most_others = most_links / 2;
    show_asides(writer, &proof.asides[proof.asides.len().saturating_sub(most_others)..], most_others);
    if !proof.far_links.is_empty() {
        show_strand(writer, "On one side, ", &proof.far_chain(), most_others);
    }
    let is_alone = proof.asides.is_empty() && proof.far_links.is_empty();
    show_strand(writer, if is_alone { "" } else { "Now " }, &proof.chain(), most_links);
    for reduction in &proof.reductions[proof.reductions.len().saturating_sub(most_others)..] {
        labelled(writer, "", Line::plain("It is enough that ").then(in_k(reduction)).with(Role::Plain, "."));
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

/// What the next answer starts from and aims at, in as few words as will do.
pub fn show_bearings(writer: &mut BlockWriter, proof: &Proof) {
    let statement = &proof.claim().statement;
    let mut row = |label: &str, body: Line| writer.item(Line::of(Role::Strong, label), body);
    for sequence in statement.sequences().iter().filter(|sequence| sequence.before_dots.is_none()) {
        row("Definition", definition_line(sequence));
    }
    let Some(goal) = &proof.goal else { return row("Claim", statement_in(statement, 'n')) };
    row("Hypothesis", Line::joined(proof.step.hypotheses().iter().map(in_k), " and "));
    row("Goal", in_k(goal));
    let chain = proof.chain();
    let last = chain.links.last().map(|link| link_in(link.relation, &link.expression, 'k'));
    let reduced = proof.reductions.last().map(in_k);
    row("So far", reduced.unwrap_or_else(|| maths(chain.first.latex('k')).then(last.unwrap_or_default())));
}

pub fn question(proof: &Proof, part: ProofPart) -> Line {
    let relation = proof.claim().statement.relation;
    let text = match part {
        ProofPart::Base(n) => {
            let which = match (proof.step.bases, proof.bases.len() + 1) {
                (1, _) => "The base case".into(),
                (all, this) => format!("Base case {this} of {all}"),
            };
            match relation {
                Relation::Divides => {
                    format!("{which}: what is {} when n = {n}?", proof.claim().statement.right.typed('n'))
                }
                _ if proof.claim().statement.says_odd() => {
                    format!("{which}: what is {} when n = {n}?", proof.claim().statement.left.typed('n'))
                }
                _ => format!("{which}: what is each side when n = {n}?"),
            }
        }
        ProofPart::Hypothesis => "What may the step suppose? Write the claim for k.".into(),
        ProofPart::Goal => format!("What must the step show? Write the claim for {}.", proof.next_case()),
        ProofPart::Line if !proof.reductions.is_empty() => {
            "Next line? Go on until what is left is plain to see.".into()
        }
        ProofPart::Line if proof.claim().statement.says_odd() => {
            "Next line? Go on until it is plainly odd.".into()
        }
        ProofPart::Line if !proof.far_links.is_empty() => "Next line? Go on until the two sides meet.".into(),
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
        congruent @ Relation::Congruent(_) => vec![Relation::Equal, congruent],
        _ => vec![Relation::Equal],
    }
}

pub fn how_to_answer(proof: &Proof, part: ProofPart) -> String {
    match (part, proof.claim().statement.relation) {
        (ProofPart::Base(_), Relation::Divides) => "Type `answer` and its value.".into(),
        (ProofPart::Base(_), _) if proof.claim().statement.says_odd() => {
            "Type `answer` and its value.".into()
        }
        (ProofPart::Base(_), _) => "Type `answer LEFT, RIGHT`, or one number if they are equal.".into(),
        (ProofPart::Hypothesis | ProofPart::Goal, _) => {
            "Type `answer` and the whole claim, with both its sides.".into()
        }
        (ProofPart::Line, _) if !proof.reductions.is_empty() => {
            "Write both sides, or `qed` if nothing is left to do.".into()
        }
        (ProofPart::Line, _) => {
            let openings = line_openings(proof).into_iter().map(|sign| format!("`{}`", sign.typed()));
            let has_definition =
                proof.claim().statement.sequences().iter().any(|sequence| sequence.before_dots.is_none());
            let means = if has_definition { "the definition or the hypothesis" } else { "the hypothesis" };
            format!("Begin with {}. Use algebra, and {means}.", listed(openings, "or"))
        }
    }
}

fn show_multiples(
    writer: &mut BlockWriter,
    proof: &Proof,
    Multiples { by_hypothesis, always, quotient, .. }: &Multiples,
) {
    let divisor = proof.claim().statement.left.typed('k');
    let mut reasons: Vec<Line> = by_hypothesis
        .iter()
        .map(|part| {
            maths(part.latex('k')).with(Role::Plain, format!(" is a multiple of {divisor} by the hypothesis"))
        })
        .collect();
    if let Some(rest) =
        always.as_ref().filter(|rest| !by_hypothesis.is_empty() || **rest != Expression::whole(0))
    {
        let has_witness = rest.parts().iter().any(|part| proof.step.witnesses().contains(part));
        let reason = match quotient {
            Some(quotient) => {
                Line::plain(format!(" is {divisor} times ")).then(maths(in_brackets(quotient).latex('k')))
            }
            None if has_witness => Line::plain(format!(" is {divisor} times a whole number")),
            None => Line::plain(" is one for every k, as trying a round of its repeating remainders shows"),
        };
        reasons.push(maths(rest.latex('k')).then(reason));
    }
    if reasons.is_empty() {
        return;
    }
    let whole = if reasons.len() > 1 { ". So the total is a multiple too." } else { "." };
    labelled(writer, "", Line::plain("Now ").then(Line::joined(reasons, ", and ")).with(Role::Plain, whole));
}

fn in_brackets(factor: &Expression) -> Expression {
    if factor.summands().len() > 1 { Expression::Brackets(Box::new(factor.clone())) } else { factor.clone() }
}

/// As it could be handed in.
pub fn show_whole(writer: &mut BlockWriter, proof: &Proof) {
    let Some(Ending { goal, asides, chain, multiples }) = proof.ending_with_working(&Effort::default())
    else {
        return;
    };
    show_claim(writer, proof);
    labelled(writer, "Proof", Line::plain("By induction on n."));
    show_bases(writer, proof);
    let witnesses = proof.step.witnesses();
    let mut parts = asides.iter().chain([&chain]).flat_map(Strand::sides).flat_map(Expression::parts);
    show_hypothesis(writer, proof, parts.any(|part| witnesses.contains(part)));
    show_goal(writer, &goal);
    show_asides(writer, &asides, usize::MAX);
    show_strand(writer, if asides.is_empty() { "" } else { "So " }, &chain, usize::MAX);
    if let Some(multiples) = &multiples {
        show_multiples(writer, proof, multiples);
    }
    let bases = listed(proof.bases.iter().map(|base| base.n), "and");
    let (next, from) = (proof.next_case(), proof.claim().from);
    let last_supposed = Linear::n_plus(proof.step.ahead - 1).to_expression().typed('k');
    let supposed = format!("{} {last_supposed}", if proof.step.depth == 1 { "for" } else { "up to" });
    let summing_up = format!(
        "The claim holds for n = {bases}, and whenever it holds {supposed} it holds for {next}. So it holds for every "
    );
    labelled(
        writer,
        "Conclusion",
        Line::plain(summing_up).then(from_on('n', from)).with(Role::Plain, ". ").with(Role::Good, "Proved."),
    );
}
