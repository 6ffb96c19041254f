//! `prove`: the student writes a proof, and each answer is marked. A wrong one is explained, and does not advance.

use std::rc::Rc;

use super::addressing::is_afterthought;
use super::draft::ProofDraft;
use super::from_code::rereading::students_code;
use super::state::Proving;
use super::write_up::{by, how_to_answer, question, show_claim, show_step_so_far, show_whole};
use crate::base::markup::Role;
use crate::base::{Error, Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::induction::proof::{Effort, HintRung, LatestAnswer, Link, Objection, Proof, ProofPart, Strand};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::questioner::{AnswerEffect, HintReach, MarkedReply, QuestionHint, Questioner};
use crate::topics::undo_stack::Replaceable;
use crate::topics::{Shell, Verb};

pub enum Happening {
    Opened {
        is_within_reach: bool,
    },
    /// With a warning, if the proof cannot be finished from there.
    Taken(Option<String>),
    /// A true line, when the proof was already complete.
    Afterthought,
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
            Happening::Taken(warning) => taken(proof, warning.as_deref().unwrap_or_default()),
            Happening::Afterthought => taken(proof, ALREADY_COMPLETE),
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
            .with("bases", proof.step.bases)
            .list("lines", lines(proof))
            .with("asks", proof.asks().map(ProofPart::name))
            .with("proved", self.draft.is_finished())
    }
}

const ALREADY_COMPLETE: &str = "That is true too. The proof was already complete.";

fn taken(proof: &Proof, feedback: &str) -> Summary {
    Summary::of("correct", true)
        .with("by", proof.latest.lines.last().map(|(_, by)| by.name()))
        .with("feedback", feedback)
}

/// The chain's links come last, without their left sides.
fn lines(proof: &Proof) -> Vec<String> {
    let far_chain = Some(proof.far_chain()).filter(|chain| !chain.links.is_empty());
    let (others, chain) = match &proof.ending {
        Some(ending) => (ending.asides.clone(), ending.chain.clone()),
        None => (proof.asides.iter().cloned().chain(far_chain).collect(), proof.chain()),
    };
    let wanted = proof.reductions.iter().filter(|_| proof.ending.is_none()).map(|wanted| wanted.typed('k'));
    others.iter().map(Strand::typed).chain(wanted).chain(chain.links.iter().map(Link::typed)).collect()
}

pub const PROOF: Questioner = Questioner {
    noun: "proof",
    opened_by: Verb::Prove,
    instructions: "You may leave out the word `answer`. `undo` takes a line back, and `why` explains it.",
    how_to_reopen: "Type `retry` to write this task's proof from the start.",
    holds_up_reading: false,
    question: |shell| Some(Rc::new(proof_so_far(shell)?)),
    is_asking: |shell| shell.open_draft().is_some(),
    answer,
    hint,
    answers_in,
    resume,
    // So that `undo` can bring it back.
    carry_over: Shell::keep_last_try,
    evidence,
};

/// A proof that was begun before tasks asked for working is stored as those were.
fn evidence(answers: Vec<String>, start: &Shell, live: &Shell) -> Evidence {
    let asks_for_working = |shell: &Shell| shell.draft().is_some_and(|draft| draft.proof.demands.working);
    match asks_for_working(start) && !asks_for_working(live) {
        true => Evidence::Proof(answers),
        false => Evidence::Induction { answers, code: students_code(start.sequences()) },
    }
}

fn hint(shell: &mut Shell) -> Option<QuestionHint> {
    let draft = shell.open_draft()?.clone();
    let given = &mut shell.proofs.proving.as_mut()?.hints_given;
    let (rung, reach) = match HintRung::ALL.get(*given) {
        Some(HintRung::LineExplained) => (HintRung::LineExplained, HintReach::Answer),
        Some(&rung) => (rung, HintReach::Nudge),
        None => (HintRung::LineExplained, HintReach::NothingNew),
    };
    *given = given.saturating_add(1);
    Some(QuestionHint { text: draft.proof.hint(rung, &Effort::default())?, reach })
}

fn answers_in<'a>(start: &Shell, live: &'a Shell) -> Option<&'a [String]> {
    let (set, live) = (start.draft()?, live.draft()?);
    let (asked, claimed) = (set.proof.claim(), live.proof.claim());
    let has_its_start = claimed.from == asked.from || (asked.may_begin_at_zero && claimed.from == 0);
    (claimed.statement == asked.statement && has_its_start).then_some(&live.answers)
}

fn resume(shell: &mut Shell, answers: &[String], _mistakes: usize) -> Result<()> {
    let draft = shell.open_draft().ok_or_else(no_proof)?.continued(answers)?;
    set_draft(shell, draft, Happening::Nothing);
    Ok(())
}

fn set_draft(shell: &mut Shell, draft: Rc<ProofDraft>, happening: Happening) -> ProofProgress {
    let actions = shell.game().actions().len();
    // The hints start again with each line that is taken.
    let unchanged = shell.proofs.proving.as_ref().filter(|old| Rc::ptr_eq(&old.draft, &draft));
    let hints_given = unchanged.map_or(0, |old| old.hints_given);
    shell.proofs.proving = Some(Proving { draft: draft.clone(), actions, is_closed: false, hints_given });
    ProofProgress { draft, happening }
}

pub fn proof_so_far(shell: &Shell) -> Option<ProofProgress> {
    Some(ProofProgress { draft: shell.draft()?.clone(), happening: Happening::Nothing })
}

/// Whether `undo` is meant for the proof, and not for the board.
pub fn was_proving_last(shell: &Shell) -> bool {
    let is_latest = |proving: &Proving| proving.actions >= shell.game().actions().len();
    shell.open_draft().is_some() && shell.proofs.proving.as_ref().is_some_and(is_latest)
}

fn no_proof() -> Error {
    Kind::State
        .error("No proof is open.")
        .hint("Begin one, such as `prove 2^n > n` or `prove 6 divides n^3 - n`.")
}

pub fn prove(shell: &mut Shell, args: &mut Args) -> Result<ProofProgress> {
    if args.is_empty() {
        shell.proofs.proving.as_mut().ok_or_else(no_proof)?.is_closed = false;
        return proof_so_far(shell).ok_or_else(no_proof);
    }
    let effort = Effort::default();
    let draft = args.parse_rest(|text| ProofDraft::new(text, &shell.proofs.sequences, &effort))?;
    let is_within_reach = draft.proof.is_within_reach(&effort);
    shell.close_activity();
    shell.replace(Replaceable::Proof(None));
    shell.forget_last_proof();
    Ok(set_draft(
        shell,
        draft.demanding(shell.proofs.demands, &effort),
        Happening::Opened { is_within_reach },
    ))
}

fn answer(shell: &mut Shell, args: &mut Args) -> Result<MarkedReply> {
    let (draft, effort) = (shell.open_draft().ok_or_else(no_proof)?.clone(), Effort::default());
    if args.is_empty() {
        return Err(args.missing("your answer"));
    }
    let text = args.clone().take_rest().text.to_string();
    let (draft, happening) = match args.parse_rest(|text| draft.answered(text, &effort))? {
        Ok(longer) => {
            let warning =
                (!longer.proof.latest.lines.is_empty()).then(|| longer.proof.dead_end(&effort)).flatten();
            (longer, Happening::Taken(warning))
        }
        Err(objection) => (draft, Happening::Refused(objection)),
    };
    let effect = match &happening {
        _ if draft.is_finished() => AnswerEffect::Finished,
        Happening::Refused(objection) if objection.is_a_slip() => AnswerEffect::Slipped(text),
        _ => AnswerEffect::UnderWay,
    };
    Ok(MarkedReply { reply: Rc::new(set_draft(shell, draft, happening)), effect })
}

/// Whether this is one more line of the proof that has just been finished.
pub fn is_after_the_end(shell: &Shell, text: &str) -> bool {
    shell.finished_proof().is_some_and(|draft| is_afterthought(&draft.proof, text))
}

/// Marks such a line.
pub fn afterthought(shell: &mut Shell, args: &mut Args) -> Result<ProofProgress> {
    let finished = shell.finished_proof().ok_or_else(no_proof)?.clone();
    let draft = match args.parse_rest(|text| finished.answered(text, &Effort::default()))? {
        Ok(draft) => draft,
        Err(objection) => {
            return Ok(ProofProgress { draft: finished, happening: Happening::Refused(objection) });
        }
    };
    match shell.proofs.proving.as_mut().filter(|own| Rc::ptr_eq(&own.draft, &finished)) {
        Some(own) => own.draft = draft.clone(),
        None => shell.proofs.just_proved = Some(draft.clone()),
    }
    Ok(ProofProgress { draft, happening: Happening::Afterthought })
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
    Ok(set_draft(shell, draft, Happening::Undone))
}

/// A terminal has room for this many lines of a chain, under the question of a task.
const RECENT_LINKS: usize = 6;

impl View for ProofProgress {
    fn show(&self, writer: &mut BlockWriter) {
        let proof = &self.draft.proof;
        match &self.happening {
            Happening::Taken(warning) => {
                writer.verdict(Role::Good, "Right.", justification(&proof.latest));
                if let Some(remark) = proof.latest.remark.as_ref().filter(|_| proof.ending.is_none()) {
                    writer.tell(Role::Faint, remark);
                }
                if let Some(warning) = warning {
                    writer.tell(Role::Warning, warning);
                }
            }
            Happening::Afterthought => return writer.verdict(Role::Good, "Right.", ALREADY_COMPLETE),
            Happening::Refused(objection) if proof.ending.is_some() => {
                return writer.lead(Role::Warning, "Your proof stands without that line.", &objection.why);
            }
            Happening::Refused(objection) if objection.is_leap() => {
                return writer.verdict(Role::Warning, "Show the working.", &objection.why);
            }
            Happening::Refused(objection) if objection.mistake.is_none() => {
                return writer.verdict(Role::Warning, "Undecided.", &objection.why);
            }
            Happening::Refused(objection) => return writer.verdict(Role::Bad, "Not quite.", &objection.why),
            Happening::Opened { is_within_reach: false } => writer.tell(
                Role::Warning,
                "Part of this claim is outside the algebra here, or may have no value for some n. Expect its step to be undecided.",
            ),
            Happening::Undone => writer.narrate(|writer| writer.say("Taken back.")),
            Happening::Opened { .. } | Happening::Nothing => {}
        }
        let Some(part) = proof.asks() else {
            writer.gap();
            return writer.on_stage(|writer| show_whole(writer, proof));
        };
        let is_first_sight = matches!(self.happening, Happening::Opened { .. } | Happening::Nothing);
        writer.on_stage(|writer| {
            if is_first_sight {
                show_claim(writer, proof);
            }
            show_step_so_far(writer, proof, RECENT_LINKS);
            writer.paragraph(question(proof, part));
            writer.tell(Role::Faint, how_to_answer(proof, part));
        });
    }

    /// After its end, the shell may have gone on to another.
    fn pane(&self) -> Option<PaneKind> {
        let is_after_end = self.draft.is_finished()
            && matches!(self.happening, Happening::Afterthought | Happening::Refused(_));
        (!is_after_end).then_some(PaneKind::Proof)
    }
}

fn justification(latest: &LatestAnswer) -> String {
    let mut reasons: Vec<&str> = latest.lines.iter().map(|(_, reason)| by(*reason)).collect();
    reasons.dedup();
    if reasons.is_empty() { String::new() } else { format!("That follows {}.", reasons.join(", then ")) }
}
