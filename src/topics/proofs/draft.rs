//! A proof as it was typed, which can be continued, taken back and stored.

use std::rc::Rc;

use crate::base::{Kind, Result, limits};
use crate::induction::claim::{Relation, Statement};
use crate::induction::definition::Sequences;
use crate::induction::proof::{Chain, Effort, Link, MarkedAnswer, Objection, Proof, ProofPart};
use crate::syntax::claim;
use crate::syntax::vocabulary::Vocabulary;

#[derive(Clone)]
pub struct ProofDraft {
    pub proof: Proof,
    /// As it was typed.
    pub claim: String,
    /// As they were when it began.
    pub sequences: Sequences,
    /// Those that were taken.
    pub answers: Vec<String>,
    /// Without its last answer.
    pub earlier: Option<Rc<ProofDraft>>,
}

impl ProofDraft {
    pub fn new(text: &str, sequences: &Sequences, effort: &Effort) -> Result<ProofDraft> {
        let proof = Proof::new(claim::claim(text, &Vocabulary::new('n', sequences.all()))?, effort);
        Ok(ProofDraft {
            proof,
            claim: text.to_string(),
            sequences: sequences.clone(),
            answers: Vec::new(),
            earlier: None,
        })
    }

    /// Text that is no answer at all is an error.
    pub fn answered(
        self: &Rc<ProofDraft>,
        text: &str,
        effort: &Effort,
    ) -> Result<Result<Rc<ProofDraft>, Objection>> {
        Ok(self.mark(text, effort)?.map(|proof| {
            let answers = [&self.answers[..], &[text.to_string()]].concat();
            Rc::new(ProofDraft { proof, answers, earlier: Some(self.clone()), ..ProofDraft::clone(self) })
        }))
    }

    /// With all of these, each of which must be right. They may have been stored before format 3.
    pub fn continued(self: &Rc<ProofDraft>, answers: &[String]) -> Result<Rc<ProofDraft>> {
        let with_all = |reading: fn(&ProofDraft, &str, &Effort) -> String| {
            answers.iter().try_fold(self.clone(), |draft, answer| {
                let effort = Effort::default();
                let marked = draft.answered(&reading(&draft, answer, &effort), &effort)?;
                marked.map_err(|objection| Kind::State.error(objection.why))
            })
        };
        with_all(|_, answer, _| answer.to_string()).or_else(|_| with_all(ProofDraft::as_once_read))
    }

    /// What was recorded for an answer before format 3, by which it keeps its verdict.
    pub fn as_once_read(&self, text: &str, effort: &Effort) -> String {
        let chain = self.chain(text).ok().filter(|_| self.proof.asks() == Some(ProofPart::Line));
        chain.and_then(|chain| self.proof.line_as_once_read(&chain, effort)).unwrap_or_else(|| text.into())
    }

    fn chain(&self, text: &str) -> Result<Chain> {
        let (sequences, witnesses) = (self.proof.claim().statement.sequences(), self.proof.step.witnesses());
        let vocabulary = Vocabulary { witnesses: &witnesses, ..Vocabulary::new('k', &sequences) };
        claim::chain(claim::without_reason(text), &vocabulary)
    }

    fn mark(&self, text: &str, effort: &Effort) -> Result<MarkedAnswer> {
        let proof = &self.proof;
        let (sequences, text) = (proof.claim().statement.sequences(), claim::without_reason(text));
        let vocabulary = Vocabulary::new('k', &sequences);
        Ok(match proof.asks().ok_or_else(|| Kind::State.error("The proof is already finished."))? {
            ProofPart::Base(n) => match claim::sides(text) {
                Ok(readings) => proof.with_base(n, &readings, effort),
                Err(_) if claim::statement(text, &vocabulary).is_ok_and(|typed| typed.has_variable()) => {
                    Err(proof.base_skipped(n))
                }
                Err(error) => return Err(error),
            },
            ProofPart::Goal => match (claim::statement(text, &vocabulary), &proof.claim().statement) {
                (Ok(goal), _) => proof.with_goal(&goal, effort),
                (Err(error), Statement { relation: Relation::Divides, left, .. }) => {
                    return Err(error.hint(format!("Write the goal as `{} divides ...`.", left.typed('k'))));
                }
                (Err(error), _) => return Err(error),
            },
            ProofPart::Line => {
                let chain = self.chain(text)?;
                limits::PROOF_LINES.check(proof.links.len() + chain.links.len())?;
                proof.with_line(&chain, effort)
            }
        })
    }

    pub fn is_finished(&self) -> bool {
        self.proof.asks().is_none()
    }

    /// Those that its last answer added.
    pub fn newest_links(&self) -> &[Link] {
        &self.proof.links[self.proof.links.len() - self.proof.newest..]
    }

    /// Whether its last answer began from an earlier line, and took the place of those after that.
    pub fn has_gone_back(&self) -> bool {
        let kept = self.proof.links.len() - self.proof.newest;
        self.earlier.as_ref().is_some_and(|earlier| earlier.proof.links.len() > kept)
    }
}
