//! Reads an answer clause by clause, and has the proof mark each.

use std::rc::Rc;

use crate::base::{Error, Kind, Result, limits};
use crate::induction::claim::{Relation, Statement};
use crate::induction::expression::{Expression, Sequence};
use crate::induction::proof::{
    Chain, Effort, LatestAnswer, MarkedAnswer, Objection, Proof, ProofPart, Stance,
};
use crate::syntax::claim::{part, two_sides_needed, with_predicate};
use crate::syntax::proof_answer::{chains, has_relation, sides};
use crate::syntax::proof_wording::{LEFT_SIDE, ProofWording, RIGHT_SIDE, WordedClause};
use crate::syntax::vocabulary::Vocabulary;
use crate::syntax::{definition, expression};

/// Text that is no answer at all is an error.
pub fn marked(proof: &Proof, text: &str, effort: &Effort) -> Result<MarkedAnswer> {
    limits::ANSWER_BYTES.check(text.len())?;
    let mut proof = proof.clone();
    proof.latest = LatestAnswer::default();
    let wording = wording_of(&proof, text);
    let letter = wording
        .value_of_n
        .and_then(|value| value.chars().next())
        .filter(|first| first.is_ascii_lowercase() && !"nk".contains(*first));
    proof.step.own_letter = proof.step.own_letter.or(letter);
    proof.has_used_dots |= text.contains("+ ...") || text.contains("+...") || text.contains('…');
    if wording.denies {
        return Err(Kind::Syntax
            .error("A line of a proof says what is true, so it has no `not` in it.")
            .at(0..text.len()));
    }
    let reader = ClauseReader { text, wording: &wording, effort };
    let as_worded = reader.all(&proof);
    if let Some(ProofPart::Base(n)) = proof.asks() {
        return as_base(&proof, n, &reader, as_worded);
    }
    match as_worded {
        Ok(Ok(longer)) => Ok(Ok(longer)),
        // It spells `>=`, but more often it is an arrow.
        _ if text.contains("=>")
            && let Ok(Ok(longer)) = marked(&proof, &text.replace("<=>", "⟺").replace("=>", "⟹"), effort) =>
        {
            Ok(Ok(longer))
        }
        Ok(Err(leap)) if leap.is_leap() => Ok(reader.with_reasons_as_working(&proof).ok_or(leap)),
        refused => refused,
    }
}

/// Plain values come first, since a comma between them may mark thousands.
fn as_base(
    proof: &Proof,
    n: i64,
    reader: &ClauseReader,
    as_worded: Result<MarkedAnswer>,
) -> Result<MarkedAnswer> {
    let before_reason = match &reader.wording.clauses[..] {
        [only] => only.text,
        _ => reader.text,
    };
    let as_values = sides(reader.text).or_else(|error| sides(before_reason).map_err(|_| error));
    match (as_values.map(|readings| proof.with_base(n, &readings, reader.effort)), as_worded) {
        // As in `2 < 1`, whose values are right. Stored proofs were not held to their sign.
        (Ok(Ok(_)), Ok(Err(objection)))
            if has_relation(reader.text) && !reader.wording.has_words && !proof.has_one_chain =>
        {
            Ok(Err(objection))
        }
        (Ok(Ok(longer)), _) => Ok(Ok(longer)),
        (Ok(Err(objection)), _) if !has_relation(reader.text) => Ok(Err(objection)),
        (Err(error), Err(_)) if !has_relation(reader.text) => Err(error),
        (Ok(as_values), Err(_)) => Ok(as_values),
        (_, as_worded) => as_worded,
    }
}

pub fn wording_of<'a>(proof: &Proof, text: &'a str) -> ProofWording<'a> {
    ProofWording::of(text, &Vocabulary::new('k', &sequences_in(proof)))
}

/// The chain in an answer's first clause.
pub fn lone_chain(proof: &Proof, text: &str) -> Option<Chain> {
    let wording = wording_of(proof, text);
    let reader = ClauseReader { text, wording: &wording, effort: &Effort::default() };
    reader.chains_of(proof, wording.clauses.first()?.text, None).ok()?.pop()
}

fn sequences_in(proof: &Proof) -> Vec<Rc<Sequence>> {
    [proof.claim().statement.sequences(), proof.step.abbreviations.clone()].concat()
}

struct ClauseReader<'a> {
    text: &'a str,
    wording: &'a ProofWording<'a>,
    effort: &'a Effort,
}

impl ClauseReader<'_> {
    fn all(&self, proof: &Proof) -> Result<MarkedAnswer> {
        limits::PROOF_LINES.check(self.wording.clauses.len())?;
        let (mut proof, mut is_any_read, mut unread) = (proof.clone(), false, None);
        for clause in &self.wording.clauses {
            match part(self.text, clause.text, |_| self.one(proof.clone(), clause)) {
                Ok(Ok(longer)) => (proof, is_any_read) = (longer, true),
                Err(error) if clause.may_be_prose && error.kind == Kind::Syntax => {
                    unread = unread.or(Some(error))
                }
                refused => return refused,
            }
        }
        if let Some(objection) = self.fault_in_remark(&proof) {
            return Ok(Err(objection));
        }
        let says_done = self.wording.closes || (self.wording.affirms && !proof.reductions.is_empty());
        match (is_any_read, says_done && proof.goal.is_some()) {
            (true, true) => Ok(proof.with_qed(self.effort).or(Ok(proof))),
            (true, false) => Ok(Ok(proof)),
            (false, _) => self
                .in_words_alone(proof)
                .ok_or_else(|| unread.unwrap_or_else(|| no_mathematics().at(0..self.text.len()))),
        }
    }

    /// As in `= 4*4^k, which is odd`.
    fn fault_in_remark(&self, proof: &Proof) -> Option<Objection> {
        let remark = self.wording.remark?.split([',', '.']).next()?;
        let subject =
            proof.latest.lines.last().map_or_else(|| proof.reached(), |(line, _)| line.right.clone());
        let (_, predicate) = with_predicate(remark).ok().filter(|_| proof.length_so_far() > 0)?;
        proof.check_remark(&predicate?.of(&subject), self.effort).err()
    }

    /// `None` if the words say nothing that a proof can take.
    fn in_words_alone(&self, mut proof: Proof) -> Option<MarkedAnswer> {
        let ProofWording { supposes, affirms, closes, value_of_n, remark, .. } = *self.wording;
        let affirms = affirms || remark.is_some();
        let is_base = |n: i64| value_of_n.map_or(proof.goal.is_none(), |value| value == n.to_string());
        Some(match proof.asks() {
            Some(ProofPart::Hypothesis) if supposes => return None,
            _ if supposes => {
                proof.is_hypothesis_stated |= proof.missing_base().is_none();
                Ok(proof)
            }
            Some(ProofPart::Base(n)) if affirms && is_base(n) => proof.with_base_affirmed(n, self.effort),
            _ if closes || (affirms && proof.length_so_far() > 0) => proof.with_qed(self.effort),
            _ if affirms || value_of_n.is_some() => Ok(proof),
            _ => return None,
        })
    }

    /// `... > (k+1)^2, since (k-1)^2 > 2` has its working in its reason.
    fn with_reasons_as_working(&self, proof: &Proof) -> Option<Proof> {
        let mut longer = proof.clone();
        for reason in &self.wording.reasons {
            for chain in self.chains_of(&longer, reason, None).unwrap_or_default() {
                longer = longer.with_reason(&chain, self.effort).unwrap_or(longer);
            }
        }
        self.all(&longer).ok()?.ok().filter(|_| longer.asides.len() > proof.asides.len())
    }

    fn one(&self, mut proof: Proof, clause: &WordedClause) -> Result<MarkedAnswer> {
        if clause.may_name
            && let Some(sequence) = abbreviation(&proof, clause.text)
        {
            proof.step.abbreviations.push(Rc::new(sequence));
            limits::SEQUENCES.check(proof.step.abbreviations.len())?;
            return Ok(Ok(proof));
        }
        // The 3 of `multiply both sides by 3` is no line.
        let is_narrative = self.wording.has_unknown_words || self.wording.opens_with_reason;
        if is_narrative && clause.may_be_prose && !has_relation(clause.text) && proof.missing_base().is_none()
        {
            return Err(no_mathematics());
        }
        let is_supposing = clause.stance == Stance::Supposed || proof.asks() == Some(ProofPart::Hypothesis);
        if is_supposing && self.wording.generalises && proof.missing_base().is_none() {
            return Ok(Err(proof.supposed_for_all()));
        }
        if let Some(proof) = self.as_goal_with_own_letter(&proof, clause) {
            return Ok(Ok(proof));
        }
        if let Some(n) = proof.base_in_hand()
            && let Ok(chains) = self.chains_of(&proof, clause.text, Some(n))
            && chains.iter().all(|chain| is_about_a_base(chain, &proof))
        {
            let marked = |proof: Proof, chain| {
                let n = proof.base_in_hand().unwrap_or(n);
                proof.with_base_working(n, chain, self.effort)
            };
            return Ok(chains.iter().try_fold(proof, marked));
        }
        self.in_the_step(&proof, clause)
    }

    fn in_the_step(&self, proof: &Proof, clause: &WordedClause) -> Result<MarkedAnswer> {
        let mut objections = Vec::new();
        for (proof, chains) in self.readings(proof, clause.text)? {
            limits::PROOF_LINES
                .check(proof.length_so_far() + chains.iter().map(|chain| chain.links.len()).sum::<usize>())?;
            if let (Some(ProofPart::Goal), [Chain { links, first: Some(alone) }]) =
                (proof.asks(), &chains[..])
                && links.is_empty()
                && !proof.is_a_side(alone)
                && !proof.is_hypothesis_stated
            {
                return Err(with_goals_form(two_sides_needed(), &proof));
            }
            // With words before it, the claim at k is not mistaken for the goal.
            if let ([chain], Stance::Asserted, Some(ProofPart::Goal), true) =
                (&chains[..], clause.stance, proof.asks(), self.wording.has_words)
                && let Some(longer) = proof
                    .with_statement(chain, Stance::Supposed, self.effort)
                    .ok()
                    .filter(|longer| longer.step.ahead <= proof.step.ahead)
            {
                return Ok(Ok(longer));
            }
            match chains
                .iter()
                .try_fold(proof, |proof, chain| proof.with_statement(chain, clause.stance, self.effort))
            {
                Ok(longer) => return Ok(Ok(longer)),
                Err(objection) => objections.push(objection),
            }
        }
        Ok(Err(objections.remove(0)))
    }

    /// `8^(k+1) - 1 = 7p`, where p is new.
    fn as_goal_with_own_letter(&self, proof: &Proof, clause: &WordedClause) -> Option<Proof> {
        let is_wanted = proof.asks() == Some(ProofPart::Goal) || clause.stance == Stance::Wanted;
        let witness = proof.step.witnesses().first().filter(|_| is_wanted)?.typed('k');
        let letter = unknown_letter(&self.chains_of(proof, clause.text, None).err()?, clause.text)?;
        let (side, multiple) = clause.text.split_once('=')?;
        let chains =
            self.chains_of(proof, &format!("{side}={}", multiple.replace(letter, &witness)), None).ok()?;
        proof.with_goal_as_multiple(&chains.first()?.as_statement()?, self.effort)
    }

    /// A letter that is not known may be the student's own for a multiple. It could stand for any that is still unused.
    /// There is at least one reading.
    fn readings(&self, proof: &Proof, clause: &str) -> Result<Vec<(Proof, Vec<Chain>)>> {
        let error = match self.chains_of(proof, clause, None) {
            Ok(chains) => return Ok(vec![(proof.clone(), chains)]),
            Err(error) => error,
        };
        let renamed = unknown_letter(&error, clause)
            .map(|letter| proof.with_each_witness_as(letter))
            .unwrap_or_default();
        let readings =
            Vec::from_iter(renamed.iter().flat_map(|proof| self.readings(proof, clause).unwrap_or_default()));
        if readings.is_empty() { Err(error) } else { Ok(readings) }
    }

    /// At a base, LHS and RHS are the claim's sides at its `n`. Later they are the goal's.
    fn chains_of(&self, proof: &Proof, clause: &str, base: Option<i64>) -> Result<Vec<Chain>> {
        let Statement { left, relation, right } = match base {
            Some(n) => proof.claim().statement.with_each_side(|side| side.with_n_as(&Expression::whole(n))),
            None => proof.step.goal(),
        };
        let left = if relation == Relation::Divides { right.clone() } else { left };
        let named = |name: &str, meaning: &Expression| {
            (name.to_string(), Expression::Brackets(Box::new(meaning.clone())))
        };
        let mut names = Vec::from_iter(
            LEFT_SIDE
                .map(|name| named(name, &left))
                .into_iter()
                .chain(RIGHT_SIDE.map(|name| named(name, &right))),
        );

        let (sequences, witnesses) = (sequences_in(proof), proof.step.witnesses());
        let modulus = proof.step.modulus().and_then(|modulus| modulus.to_integer().try_into().ok());
        let vocabulary = Vocabulary { witnesses: &witnesses, modulus, ..Vocabulary::new('k', &sequences) };
        // As in `= 3p, where p = 4m + 1`.
        for (name, meaning) in self.wording.reasons.iter().filter_map(|reason| reason.split_once('=')) {
            let is_new = name
                .trim()
                .trim_end_matches('\'')
                .parse::<char>()
                .is_ok_and(|letter| letter.is_alphabetic() && !"nk".contains(letter));
            if is_new && let Ok(meaning) = expression::in_vocabulary(meaning, &vocabulary) {
                names.push(named(name.trim(), &meaning));
            }
        }
        names.extend(proof.step.own_letter.map(|letter| (letter.to_string(), Expression::N)));
        chains(clause, &Vocabulary { names: &names, ..vocabulary }).or_else(|error| {
            // A step that is written in n leaves k free for the multiple.
            let Some(witness) = witnesses.first().filter(|_| clause.contains('n')) else { return Err(error) };
            names.push(("k".into(), witness.clone()));
            chains(clause, &Vocabulary { names: &names, variable: 'n', ..vocabulary }).map_err(|_| error)
        })
    }
}

fn no_mathematics() -> Error {
    Kind::Syntax
        .error("That has words, but no line of mathematics.")
        .hint("Write the line itself, in symbols.")
}

/// The one letter at which a clause could not be read, if that is what stopped it.
fn unknown_letter(error: &Error, clause: &str) -> Option<char> {
    clause.get(error.span.clone()?)?.parse().ok().filter(char::is_ascii_alphabetic)
}

/// It has only numbers, or else works the claim's own formula out in them.
fn is_about_a_base(chain: &Chain, proof: &Proof) -> bool {
    let is_asked = proof.missing_base().is_some();
    let is_worked_out = chain.links.len() > 1 && chain.sides().filter(|side| !side.varies()).count() > 1;
    let goes_on_with_step = chain.first.is_none() && proof.asks() == Some(ProofPart::Line);
    (chain.sides().all(|side| !side.varies()) && !goes_on_with_step) || (is_asked && is_worked_out)
}

pub fn abbreviation(proof: &Proof, clause: &str) -> Option<Sequence> {
    let known = sequences_in(proof);
    let sequence = definition::sequence_among(clause, |_| known.clone())
        .ok()
        .filter(Sequence::is_abbreviation)?
        .starting_at(proof.claim().from);
    known.iter().all(|other| other.name != sequence.name).then_some(sequence)
}

fn with_goals_form(error: Error, proof: &Proof) -> Error {
    match &proof.claim().statement {
        Statement { relation: Relation::Divides, left, .. } => {
            error.hint(format!("Write the goal as `{} divides ...`.", left.typed('k')))
        }
        _ => error,
    }
}
