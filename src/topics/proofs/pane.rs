//! A student's proof on the stage.

use std::rc::Rc;

use super::draft::ProofDraft;
use super::write_up;
use crate::induction::claim::{Relation, Statement};
use crate::induction::expression::Sequence;
use crate::induction::proof::{Proof, ProofPart};
use crate::render::block_writer::blocks_of;
use crate::render::maths::typed::Formulas;
use crate::render::stage::{Content, DIGITS, OpenQuestion, Pane, key_rows};
use crate::render::{Audience, Style};

pub fn pane(draft: &ProofDraft) -> Pane {
    let written =
        blocks_of(Audience::File, Style::Color, |writer| write_up::show_so_far(writer, &draft.proof));
    Pane::Proof {
        written: Content::Blocks(written).typeset(Formulas::InSentences),
        is_finished: draft.is_finished(),
    }
}

/// `None` once the proof is finished.
pub fn question(draft: &ProofDraft, can_stop: bool) -> Option<OpenQuestion> {
    let (proof, part) = (&draft.proof, draft.proof.asks()?);
    let bearings = blocks_of(Audience::File, Style::Color, |writer| write_up::show_bearings(writer, proof));
    Some(OpenQuestion::ProofLine {
        question: Content::Line(write_up::question(proof, part)).typeset(Formulas::InSentences),
        example: example(proof),
        keys: key_rows(&[DIGITS]).into_iter().chain([signs(proof, part)]).collect(),
        bearings: Content::Blocks(bearings).typeset(Formulas::InSentences),
        answers: draft.answers.len(),
        may_end: part == ProofPart::Line && proof.length_so_far() > 0,
        can_stop,
    })
}

fn example(proof: &Proof) -> String {
    let Statement { left, relation, .. } = &proof.claim().statement;
    match (proof.asks(), relation) {
        (Some(ProofPart::Base(_)), Relation::Divides) => "a number".into(),
        (Some(ProofPart::Base(_)), _) => "left, right".into(),
        (Some(ProofPart::Hypothesis | ProofPart::Goal), Relation::Divides) => {
            format!("{} divides ...", left.typed('k'))
        }
        (Some(ProofPart::Hypothesis | ProofPart::Goal), _) => format!("... {} ...", relation.typed()),
        _ => "= ...".into(),
    }
}

fn signs(proof: &Proof, part: ProofPart) -> Vec<String> {
    let statement = &proof.claim().statement;
    let relations = match part {
        ProofPart::Base(_) => return [",", "-", "/"].map(String::from).into(),
        ProofPart::Hypothesis | ProofPart::Goal => vec![statement.relation],
        ProofPart::Line => write_up::line_openings(proof),
    };
    let mut keys: Vec<String> = relations.iter().map(|relation| format!(" {} ", relation.typed())).collect();
    let name = |sequence: &Rc<Sequence>| {
        if sequence.before_dots.is_some() { "...".into() } else { sequence.name.clone() }
    };
    keys.extend(statement.sequences().iter().map(name));
    keys.dedup();
    keys.extend(
        proof.step.witnesses().iter().filter(|_| part == ProofPart::Line).map(|witness| witness.typed('k')),
    );
    keys.extend(["k", "(k+1)", "(", ")", "+", "-", "*", "/", "^"].map(String::from));
    keys.extend(statement.typed('n').contains('!').then(|| "!".into()));
    keys
}
