//! A proof as an exported shell holds it, and the way back.

use std::rc::Rc;

use super::draft::ProofDraft;
use super::sequences::{definitions, from_definitions};
use super::state::Proving;
use crate::base::Result;
use crate::formats::shell::ProofState;
use crate::induction::proof::Effort;

pub fn export(Proving { draft, actions, is_closed }: &Proving) -> ProofState {
    ProofState {
        sequences: definitions(&draft.sequences),
        claim: draft.claim.clone(),
        answers: draft.answers.clone(),
        actions: *actions,
        is_closed: *is_closed,
    }
}

/// Each answer is marked again.
pub fn import(ProofState { sequences, claim, answers, actions, is_closed }: &ProofState) -> Result<Proving> {
    let opened = Rc::new(ProofDraft::new(claim, &from_definitions(sequences)?, &Effort::default())?);
    Ok(Proving { draft: opened.continued(answers)?, actions: *actions, is_closed: *is_closed })
}
