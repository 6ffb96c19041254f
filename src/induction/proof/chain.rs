//! Judges a line as it was typed, and finds its place in the chain. Its left side says where that is.

use super::shape::look_alike;
use super::{Effort, Link, MarkedAnswer, Objection, Proof, Reason};
use crate::induction::claim::{Relation, Statement};
use crate::induction::expression::Expression;

/// What was typed as a line, such as `= b`, or `a = b > c`.
pub struct Chain {
    pub first: Option<Expression>,
    pub links: Vec<(Relation, Expression)>,
}

impl Chain {
    /// The same line, from right to left.
    fn turned(&self) -> Option<Chain> {
        let (mut first, mut links) = (self.first.clone()?, Vec::new());
        for (relation, expression) in &self.links {
            links.insert(0, (relation.reversed(), std::mem::replace(&mut first, expression.clone())));
        }
        Some(Chain { first: Some(first), links })
    }
}

impl Proof {
    pub fn with_line(&self, chain: &Chain, effort: &Effort) -> MarkedAnswer {
        let proof = Proof { newest: 0, ..self.clone() };
        let (Some(first), Some(((relation, next), rest))) = (&chain.first, chain.links.split_first()) else {
            return proof.with_links(&chain.links, effort)?.concluded(effort);
        };
        let place = self.place_of(first, effort);
        if let Some(turned) = chain.turned().filter(|turned| self.reads_better(turned, place.is_some())) {
            return self.with_line(&turned, effort);
        }
        let Some(place) = place else { return proof.started_from_the_right(chain, first, effort) };
        let opening = Statement { left: first.clone(), relation: *relation, right: next.clone() };
        let proof = match place == self.links.len() {
            true => proof.with_statement(&opening, effort)?,
            false => proof.with_statement_from(place, &opening, effort)?,
        };
        proof.with_links(rest, effort)?.concluded(effort)
    }

    /// The line as work from before format 3 was judged: a left side that equals the start or the last line is dropped,
    /// and one that equals the goal's other side stands for that.
    pub fn line_as_once_read(&self, chain: &Chain, effort: &Effort) -> Option<String> {
        let first = chain.first.as_ref()?;
        let links =
            chain.links.iter().map(|(relation, to)| format!("{} {}", relation.typed(), to.typed('k')));
        let links = links.collect::<Vec<_>>().join(" ");
        if self.is_equal(first, &self.reached(), effort) || self.is_equal(first, &self.start(), effort) {
            return Some(links);
        }
        let other_side = self.wanted().right;
        self.is_equal(first, &other_side, effort).then(|| format!("{} {links}", other_side.typed('k')))
    }

    fn is_equal(&self, one: &Expression, other: &Expression, effort: &Effort) -> bool {
        look_alike(one, other) || effort.on(self.step.least_k(), |algebra| algebra.are_equal(one, other))
    }

    /// After how many links the chain last has this, written alike if it ever is, and otherwise equal.
    fn place_of(&self, first: &Expression, effort: &Effort) -> Option<usize> {
        let mut lines = vec![self.start()];
        lines.extend(self.links.iter().map(|link| link.expression.clone()));
        let alike = lines.iter().rposition(|line| look_alike(first, line));
        let mut ends = [self.links.len(), 0].into_iter();
        alike.or_else(|| ends.find(|&place| self.is_equal(first, &lines[place], effort)))
    }

    /// Whether a line that has been turned round joins the chain, where as it was typed it would not.
    fn reads_better(&self, turned: &Chain, had_place: bool) -> bool {
        let wanted = self.wanted().relation.loosened();
        let signs =
            || turned.links.iter().map(|(relation, _)| *relation).filter(|each| *each != Relation::Equal);
        let is_in_chain = |first: &Expression| {
            look_alike(first, &self.start())
                || self.links.iter().any(|link| look_alike(first, &link.expression))
        };
        !self.links.is_empty()
            && turned.first.as_ref().is_some_and(is_in_chain)
            && signs().all(|sign| sign.sign().is_some() && sign.loosened() == wanted)
            && (!had_place || signs().next().is_some())
    }

    /// Only the first line may begin from the goal's other side.
    fn started_from_the_right(self, chain: &Chain, first: &Expression, effort: &Effort) -> MarkedAnswer {
        let wanted = self.wanted();
        let may_turn = self.links.is_empty() && wanted.relation != Relation::Divides;
        if !may_turn || !self.is_equal(first, &wanted.right, effort) {
            let opening = chain.links.first().map(|(relation, right)| Statement {
                left: first.clone(),
                relation: *relation,
                right: right.clone(),
            });
            let is_true = opening.is_some_and(|line| self.step.justify(&line, effort).is_some());
            return Err(self.broken_chain(first, is_true));
        }
        // Read from the left, a line that ends at that side would only come back to where the chain starts.
        let ends_there = chain.links.last().is_some_and(|(_, last)| look_alike(last, &wanted.right));
        let turned = chain.turned().filter(|_| ends_there);
        Proof { goal: Some(wanted.reversed()), ..self }.with_line(turned.as_ref().unwrap_or(chain), effort)
    }

    fn with_links(self, links: &[(Relation, Expression)], effort: &Effort) -> MarkedAnswer {
        links.iter().try_fold(self, |proof, (relation, next)| proof.with_link(*relation, next, effort))
    }

    fn with_link(self, relation: Relation, next: &Expression, effort: &Effort) -> MarkedAnswer {
        let line = Statement { left: self.reached(), relation, right: next.clone() };
        self.check_form(&line)?;
        let by = self.step.justify(&line, effort).ok_or_else(|| self.diagnose(&line, effort))?;
        Ok(self.pushed(relation, next, by))
    }

    fn pushed(mut self, relation: Relation, next: &Expression, by: Reason) -> Proof {
        self.links.push(Link { relation, expression: next.clone(), by });
        self.newest += 1;
        self
    }

    /// Its left side equals the last line. If it is written in another way, it gets a line of its own.
    fn with_statement(
        self,
        Statement { left, relation, right }: &Statement,
        effort: &Effort,
    ) -> MarkedAnswer {
        let proof = match look_alike(left, &self.reached()) {
            true => self,
            false => self.pushed(Relation::Equal, left, Reason::Algebra),
        };
        proof.with_link(*relation, right, effort)
    }

    /// Its left side is the chain after `place` links. It may sum up the links since then and one more, or else
    /// take the chain back there.
    fn with_statement_from(self, place: usize, typed: &Statement, effort: &Effort) -> MarkedAnswer {
        let relations = self.relations_that_would_show(place, typed.relation);
        if relations.contains(&Relation::Equal) && look_alike(&typed.right, &self.reached()) {
            return Ok(self);
        }
        let link = |relation| Statement { left: self.reached(), relation, right: typed.right.clone() };
        for line in relations.iter().copied().map(link).filter(|line| self.check_form(line).is_ok()) {
            if let Some(by) = self.step.justify(&line, effort) {
                return Ok(self.pushed(line.relation, &line.right, by));
            }
        }
        let earlier = Proof { links: self.links[..place].to_vec(), ..self.clone() };
        let objection = match earlier.with_statement(typed, effort) {
            Ok(proof) => return Ok(proof),
            Err(objection) => objection,
        };
        let Some(next) = relations.first().copied().map(link) else { return Err(objection) };
        self.check_form(&next)?;
        if self.first_failure(typed, true, effort).is_some() {
            Err(self.diagnose(typed, effort))
        } else if self.first_failure(&next, true, effort).is_some() {
            let reached = next.left.typed('k');
            Err(Objection::undecided(format!(
                "It may be true, but it does not follow from `{reached}`, your last line."
            )))
        } else {
            Err(self.diagnose(&next, effort))
        }
    }

    /// Those that one more link could have, for the chain from `place` to show `claimed`.
    fn relations_that_would_show(&self, place: usize, claimed: Relation) -> Vec<Relation> {
        let so_far: Vec<Relation> = self.links[place..].iter().map(|link| link.relation).collect();
        if !so_far.iter().all(|each| *each == Relation::Equal || each.loosened() == claimed.loosened()) {
            return Vec::new();
        }
        match claimed.is_strict() {
            true if so_far.contains(&claimed) => vec![claimed, Relation::Equal, claimed.loosened()],
            false if claimed != Relation::Equal => vec![claimed, Relation::Equal],
            _ => vec![claimed],
        }
    }
}
