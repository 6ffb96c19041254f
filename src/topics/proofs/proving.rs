//! `prove`: the student writes a proof, and each answer is marked. A wrong one is explained, and does not advance.

use std::rc::Rc;

use super::draft::{ProofDraft, Proving};
use crate::base::{Error, Kind, Result, limits};
use crate::induction::proof::{Effort, Link, Objection, ProofPart};
use crate::render::summary::Notice;
use crate::render::{Report, Summary};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

pub enum Happening {
    Opened {
        is_within_reach: bool,
    },
    /// With a warning, if the proof cannot be finished from there.
    Taken(Option<String>),
    Refused(Objection),
    Undone,
    Nothing,
}

pub struct ProofProgress {
    pub draft: Rc<ProofDraft>,
    pub happening: Happening,
}

impl Report for ProofProgress {
    fn summary(&self) -> Summary {
        let proof = &self.draft.proof;
        let marked = match &self.happening {
            Happening::Taken(warning) => Summary::of("correct", true)
                .with("by", self.draft.newest_links().last().map(|link| link.by.name()))
                .with("feedback", warning.as_deref().unwrap_or_default()),
            Happening::Refused(Objection { mistake, why, fails_at }) => Summary::of("correct", false)
                .with("by", None::<&str>)
                .with("feedback", why.as_str())
                .with("mistake", *mistake)
                .with("undecided", mistake.is_none())
                .with("counterexample", *fails_at),
            Happening::Opened { is_within_reach } => Summary::of("in_reach", *is_within_reach),
            Happening::Undone | Happening::Nothing => Summary::default(),
        };
        marked
            .with("claim", proof.claim().statement.typed('n'))
            .with("from", proof.claim().from)
            .with("bases", proof.step.depth)
            .list("lines", proof.links.iter().map(Link::typed))
            .with("asks", proof.asks().map(ProofPart::name))
            .with("proved", self.draft.is_finished())
    }
}

impl Shell {
    /// It stays once it is finished, to be read.
    pub fn draft(&self) -> Option<&Rc<ProofDraft>> {
        self.proving.as_ref().filter(|proving| !proving.is_closed).map(|proving| &proving.draft)
    }

    /// The proof that answers go to. A quiz comes first.
    pub fn open_draft(&self) -> Option<&Rc<ProofDraft>> {
        self.draft().filter(|draft| !draft.is_finished() && !self.is_quizzing())
    }

    /// Whether a quiz or a proof is waiting for an answer.
    pub fn is_asking(&self) -> bool {
        self.is_quizzing() || self.open_draft().is_some()
    }

    pub fn set_draft(&mut self, draft: Rc<ProofDraft>, happening: Happening) -> ProofProgress {
        self.proving =
            Some(Proving { draft: draft.clone(), actions: self.game().actions().len(), is_closed: false });
        ProofProgress { draft, happening }
    }

    pub fn proof_so_far(&self) -> Option<ProofProgress> {
        Some(ProofProgress { draft: self.draft()?.clone(), happening: Happening::Nothing })
    }

    pub fn proof_hint(&self) -> Option<Notice> {
        let hint = self.open_draft()?.proof.hint(&Effort::default())?;
        Some(Notice::new(&hint, Summary::of("hint", hint.as_str())))
    }

    /// Whether `undo` is meant for the proof, and not for the board.
    pub fn was_proving_last(&self) -> bool {
        let is_latest = |proving: &Proving| proving.actions >= self.game().actions().len();
        self.open_draft().is_some() && self.proving.as_ref().is_some_and(is_latest)
    }
}

fn no_proof() -> Error {
    Kind::State
        .error("No proof is open.")
        .hint("Begin one, such as `prove 2^n > n` or `prove 6 divides n^3 - n`.")
}

pub fn prove(shell: &mut Shell, args: &mut Args) -> Result<ProofProgress> {
    if args.is_empty() {
        shell.proving.as_mut().ok_or_else(no_proof)?.is_closed = false;
        return shell.proof_so_far().ok_or_else(no_proof);
    }
    let effort = Effort::default();
    let draft = args.parse_rest(|text| ProofDraft::new(text, &shell.sequences, &effort))?;
    let is_within_reach = draft.proof.is_within_reach(&effort);
    shell.close_activity();
    shell.replace(Replaceable::Proof(None));
    Ok(shell.set_draft(Rc::new(draft), Happening::Opened { is_within_reach }))
}

pub fn answer(shell: &mut Shell, args: &mut Args) -> Result<ProofProgress> {
    let (draft, effort) = (shell.open_draft().ok_or_else(no_proof)?.clone(), Effort::default());
    if args.is_empty() {
        return Err(args.missing("your answer"));
    }
    Ok(match args.parse_rest(|text| draft.answered(text, &effort))? {
        Ok(longer) => {
            let warning =
                (!longer.newest_links().is_empty()).then(|| longer.proof.dead_end(&effort)).flatten();
            shell.set_draft(longer, Happening::Taken(warning))
        }
        Err(objection) => shell.set_draft(draft, Happening::Refused(objection)),
    })
}

pub fn undo(shell: &mut Shell, args: &mut Args) -> Result<ProofProgress> {
    let mut draft = shell.open_draft().ok_or_else(no_proof)?.clone();
    let count = if args.is_empty() { 1 } else { args.count_up_to("a number of lines", limits::PROOF_LINES)? };
    args.end()?;
    let too_few =
        Kind::State.error("The proof does not have that much to take back.").hint("`stop` closes it.");
    for _ in 0..count {
        draft = draft.earlier.clone().ok_or_else(|| too_few.clone())?;
    }
    Ok(shell.set_draft(draft, Happening::Undone))
}
