//! A student's proof, for a front end that keeps it on screen.

use serde::Serialize;

use crate::induction::claim::{Relation, Statement};
use crate::induction::proof::{Proof, ProofPart};
use crate::render::html::{self, Formatter};
use crate::render::{Audience, Style, Transcript};
use crate::session::Session;
use crate::topics::proofs::layout;

#[derive(Serialize)]
pub struct ProofScene {
    /// All that has been written.
    written: String,
    /// `None` once it is finished.
    question: Option<String>,
    /// The form that the answer takes.
    example: String,
    /// How many answers have been taken.
    answers: usize,
    /// What the next answer may need that is slow to type on a phone.
    keys: Vec<String>,
    /// Whether it is the one that the open task sets.
    is_tasks: bool,
}

impl ProofScene {
    pub fn of(session: &Session) -> Option<ProofScene> {
        let draft = session.shell.draft()?;
        let proof = &draft.proof;
        let written =
            Transcript::of(Audience::File, Style::Color, |page| layout::show_so_far(page, proof)).ok()?;
        Some(ProofScene {
            written: Formatter::default().blocks(&written.blocks),
            question: proof.asks().map(|part| html::line(&layout::question(proof, part))),
            example: example(proof),
            answers: draft.answers.len(),
            keys: proof.asks().map(|part| keys(proof, part)).unwrap_or_default(),
            is_tasks: session.task.as_ref().is_some_and(|open| open.is_proof_of(&session.shell)),
        })
    }
}

fn example(proof: &Proof) -> String {
    let Statement { left, relation, .. } = &proof.claim().statement;
    match (proof.asks(), relation) {
        (Some(ProofPart::Base(_)), Relation::Divides) => "a number".into(),
        (Some(ProofPart::Base(_)), _) => "left, right".into(),
        (Some(ProofPart::Goal), Relation::Divides) => format!("{} divides ...", left.typed('k')),
        (Some(ProofPart::Goal), _) => format!("... {} ...", relation.typed()),
        _ => "= ...".into(),
    }
}

fn keys(proof: &Proof, part: ProofPart) -> Vec<String> {
    let statement = &proof.claim().statement;
    let relations = match part {
        ProofPart::Base(_) => return Vec::new(),
        ProofPart::Goal => vec![statement.relation],
        ProofPart::Line => layout::line_openings(proof),
    };
    let mut keys: Vec<String> = relations.iter().map(|relation| format!(" {} ", relation.typed())).collect();
    keys.extend(statement.sequences().iter().map(|sequence| sequence.name.clone()));
    keys.extend(["k", "(k+1)", "(", ")", "+", "-", "*", "/", "^"].map(String::from));
    keys.extend(statement.typed('n').contains('!').then(|| "!".into()));
    keys
}
