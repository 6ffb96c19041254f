//! `why`: explains the last thing that a proof took.

use crate::base::markup::Role;
use crate::base::{Kind, Result};
use crate::induction::proof::{Effort, Proof};
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::Shell;

pub struct Explained {
    /// Each line with both its sides, and why it holds. A base or a goal has only the words.
    lines: Vec<(Option<String>, String)>,
}

impl Report for Explained {
    fn summary(&self) -> Summary {
        let words: Vec<&str> = self.lines.iter().map(|(_, why)| why.as_str()).collect();
        Summary::of("line", self.lines.last().and_then(|(line, _)| line.as_deref()))
            .with("why", words.join(" "))
    }
}

impl View for Explained {
    fn show(&self, writer: &mut BlockWriter) {
        for (line, why) in &self.lines {
            if let Some(line) = line {
                writer.tell(Role::Faint, format!("`{line}`"));
            }
            writer.say(why);
        }
    }
}

pub fn why(shell: &mut Shell, args: &mut Args) -> Result<Explained> {
    args.end()?;
    let draft = shell.proofs.latest().ok_or_else(|| {
        Kind::State
            .error("`why` explains the last line of a proof, and none is open.")
            .hint("`hint` helps with anything else.")
    })?;
    let earlier = draft.earlier.as_ref().ok_or_else(|| {
        Kind::State
            .error("The proof has no line yet.")
            .hint("Give its first answer, and `why` will explain that.")
    })?;
    let (proof, effort) = (&draft.proof, Effort::default());
    if proof.latest.lines.is_empty() {
        return Ok(Explained { lines: vec![(None, purpose_of_part(&earlier.proof, proof))] });
    }
    let explained = proof
        .latest
        .lines
        .iter()
        .map(|(line, by)| (Some(line.typed('k')), proof.explanation(line, *by, &effort)));
    Ok(Explained { lines: explained.collect() })
}

/// For an answer that added no link.
fn purpose_of_part(before: &Proof, after: &Proof) -> String {
    let next = after.next_case();
    if let Some(wanted) = after.reductions.last().filter(|_| after.reductions.len() > before.reductions.len())
    {
        format!(
            "If `{}` is true, then so is the line before it. So it is all that is left to show, and the finished proof reads these lines from last to first.",
            wanted.typed('k')
        )
    } else if after.ending.is_some() {
        "The chain joins the two sides of the goal, and each link has its reason. So the step is shown."
            .into()
    } else if after.goal.is_some() {
        format!(
            "The goal is the claim with {next} in place of n. It is where the chain is going, so no line may use it."
        )
    } else if after.is_hypothesis_stated {
        format!(
            "The step only says that if the claim holds for one case, it holds for the next. So it may suppose that one case, and must show the case {next}."
        )
    } else {
        let n = after.bases.last().map_or(after.claim().from, |base| base.n);
        format!(
            "The step only hands the claim on from one case to the next, so it needs a case to start from. You have checked n = {n} by working it out."
        )
    }
}
