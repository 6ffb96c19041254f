//! `proof CLAIM`: the student writes a proof by induction.

use std::rc::Rc;

use crate::base::{Kind, Result};
use crate::formats::evidence::Evidence;
use crate::induction::proof::Effort;
use crate::lesson::goal::{Answer, Command, Form, Goal, GoalCommands, Judging, Material, Room, other_kind};
use crate::lesson::options::TaskOptions;
use crate::lesson::{Key, Verdict};
use crate::syntax::Args;
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::proofs::proving;
use crate::topics::{Powers, Shell, Verb};

#[derive(Debug)]
struct ProofGoal {
    claim: String,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    if args.is_empty() {
        return Err(args.missing("a claim"));
    }
    Ok(Box::new(ProofGoal { claim: args.take_verbatim().to_string() }))
}

impl Goal for ProofGoal {
    /// The proof is opened in the student's shell.
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(ProofKey { opened: proving::prove(shell, &mut Args::of(&self.claim))?.draft }))
    }
}

struct ProofKey {
    opened: Rc<ProofDraft>,
}

impl Key for ProofKey {
    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let (Evidence::Proof(answers) | Evidence::Quiz(answers)) = evidence else { return Err(other_kind()) };
        let mut draft = self.opened.clone();
        for answer in answers {
            let effort = Effort::default();
            let marked = match evidence {
                Evidence::Quiz(_) => draft.answered(&draft.as_once_read(answer, &effort), &effort),
                _ => draft.answered(answer, &effort),
            };
            judging.budget.spend(effort.operations())?;
            match marked? {
                Ok(longer) => draft = longer,
                Err(objection) => {
                    return Ok(Verdict {
                        mistake: objection.mistake.map(String::from),
                        ..Verdict::wrong(objection.why)
                    });
                }
            }
        }
        Ok(if draft.is_finished() {
            Verdict::right("")
        } else {
            Verdict::wrong("The proof is not finished.")
        })
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        let answers = self.opened.proof.model_answers(&Effort::default()).ok_or_else(|| {
            Kind::State
                .error("No proof of the usual kind was found for this claim.")
                .hint("Check that it is true with `prove`, and write its answers as `solution:` lines.")
        })?;
        Ok(answers.into_iter().map(|answer| vec![Command(Verb::Answer, answer)]).collect())
    }

    fn refuses(&self) -> Powers {
        Powers::empty()
    }

    fn form(&self) -> Form {
        Form::Proof
    }

    fn instructions(&self, shell: &Shell, _: Powers) -> &str {
        match shell.open_draft().is_some_and(|live| live.proof.claim() == self.opened.proof.claim()) {
            true => "You may leave out the word `answer`. `undo` takes a line back.",
            false => "Type `retry` to open this task's proof again.",
        }
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "Your base case, hypothesis and step", lines: 9 }
    }

    /// While the proof is open, it takes the answers itself.
    fn read_answer(&self, _: &mut Args) -> Result<Answer> {
        Err(Kind::State.error("This task's proof is no longer open.").hint("`retry` starts it again."))
    }

    /// The last answer.
    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let (Evidence::Proof(answers) | Evidence::Quiz(answers)) = evidence else { return None };
        Some(answers.last()?.split_whitespace().collect::<String>().replace("divides", " divides "))
    }

    fn needs(&self, verb: Verb) -> bool {
        matches!(verb, Verb::Answer | Verb::Prove)
    }

    fn live_hint(&self, shell: &Shell) -> Option<String> {
        shell.proof_hint().map(|notice| notice.text)
    }

    fn material(&self) -> Material<'_> {
        Material::Proof(&self.opened)
    }

    fn other_answers(&self) -> Option<String> {
        Some("Any other chain of justified lines is right too.".into())
    }
}
