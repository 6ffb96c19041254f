//! Blame in the words of an induction, and as a picture of the call with its smaller ones.

use std::rc::Rc;

use super::blame::{Answered, Blame, BlamedPart, ChainEnd, JudgedOutput};
use super::difference::{quoted, value_in_words};
use crate::base::text::{counted, excerpt, listed};
use crate::render::figure::tree::{Branch, StandsFor, TreeDrawing};
use crate::render::figure::{Drawing, NodeState};
use crate::render::{BlockWriter, Report, Summary, View};

const NAMED_CALLS: usize = 3;
const DRAWN_CALLS: usize = 6;

impl Report for Blame {
    fn summary(&self) -> Summary {
        let answered = |Answered { call, returned }: &Answered| {
            Summary::of("call", call.as_str()).with("returned", returned.as_deref())
        };
        Summary::of("part", self.stored().part.name())
            .and(answered(&self.call))
            .with("expected", self.expected.as_str())
            .list("smaller", self.smaller.iter().map(answered))
    }
}

impl View for Blame {
    fn show(&self, writer: &mut BlockWriter) {
        writer.say(self.in_words());
        if self.part != BlamedPart::Base {
            writer.figure(Drawing::Tree(Rc::new(TreeDrawing {
                roots: vec![self.branch()],
                is_crowded: false,
            })));
        }
    }
}

impl Blame {
    pub fn in_words(&self) -> String {
        let (call, should) = (quoted(&self.call.call), self.product.should(&self.expected));
        let did = self
            .call
            .returned
            .as_ref()
            .map_or("failed".into(), |returned| self.product.did(returned, "made"));
        let sentences = match self.part {
            BlamedPart::Base => {
                let did = self
                    .call
                    .returned
                    .as_ref()
                    .map_or("failed".into(), |returned| self.product.did(returned, "gave"));
                let place = self.place();
                let advice = match self.call.returned.as_deref() {
                    None => format!("So look at what it ran{place}."),
                    Some("None") => {
                        format!("So look at what it ran{place}. A base case may be missing, or a `return`.")
                    }
                    Some(_) => format!("So look at the base case{place}, and at when it is used."),
                };
                format!("With no smaller call, {call} {did}, and should {should}. {advice}")
            }
            BlamedPart::Step => {
                let from = match self.smaller.len() {
                    0 => "",
                    1 => "From that, ",
                    _ => "From those, ",
                };
                let strays = listed(self.strays.iter().map(|call| quoted(call)), "and");
                let (strays, or_base) = if strays.is_empty() {
                    (strays, "")
                } else {
                    (
                        format!(" It called {strays}, which the task does not allow for."),
                        ", or have a base case stop sooner",
                    )
                };
                format!(
                    "{}{from}{call} {did}, and should {should}.{strays} So look at the step{}{or_base}.",
                    self.right_calls(),
                    self.place()
                )
            }
            BlamedPart::Call(end) => {
                let chain =
                    self.strays.iter().map(|call| quoted(call)).collect::<Vec<_>>().join(", which calls ");
                let fate = match end {
                    ChainEnd::ComesRound if self.strays.last() == Some(&self.call.call) => " again",
                    ChainEnd::ComesRound => ", and so on round to itself",
                    ChainEnd::GoesOn => ", and so on, deeper and deeper",
                    ChainEnd::Fails => ", and that ends in the error",
                };
                format!(
                    "{call} should {should}, but it calls {chain}{fate}. So look at the call{}: is it smaller or new, and is there a base case to stop it?",
                    self.place()
                )
            }
        };
        match listed(self.helpers.iter().map(|name| quoted(name)), "and") {
            helpers if helpers.is_empty() => sentences,
            helpers => format!("{sentences} It uses {helpers}, so look there too."),
        }
    }

    fn right_calls(&self) -> String {
        let each = |inner: &Answered| {
            format!(
                "{} {}",
                quoted(&inner.call),
                self.product.did(inner.returned.as_deref().unwrap_or_default(), "gave")
            )
        };
        let mut calls: Vec<String> = self.smaller.iter().take(NAMED_CALLS).map(each).collect();
        let more = self.smaller.len() - calls.len();
        calls.extend((more > 0).then(|| format!("{more} more")));
        let opening = match (self.smaller.len(), self.strays.is_empty()) {
            (0, _) => return String::new(),
            (1, true) => "Your smaller call was right",
            (_, true) => "Your smaller calls were right",
            (1, false) => "This smaller call was right",
            (_, false) => "These smaller calls were right",
        };
        let last = calls.pop().unwrap_or_default();
        let earlier: String = calls.iter().map(|call| format!("{call}, ")).collect();
        format!("{opening}: {earlier}{}{last}. ", if calls.is_empty() { "" } else { "and " })
    }

    fn place(&self) -> String {
        match self.lines {
            Some((first, last)) if first == last => format!(", on line {first}"),
            Some((first, last)) => format!(", on lines {first} to {last}"),
            None => String::new(),
        }
    }

    fn branch(&self) -> Branch {
        let leaf = |label: &str, note: String, state| Branch {
            label: excerpt(label).into_owned(),
            note,
            state,
            stands_for: StandsFor::Nothing,
            children: Vec::new(),
        };
        let note = |answered: &Answered| {
            answered.returned.as_deref().map(|value| self.product.note(value)).unwrap_or_default()
        };
        let mut children: Vec<Branch> = self
            .smaller
            .iter()
            .take(DRAWN_CALLS)
            .map(|inner| leaf(&inner.call, note(inner), NodeState::Right))
            .collect();
        let more = self.smaller.len() - children.len();
        children.extend(
            (more > 0).then(|| {
                leaf(&format!("... {}", counted(more, "more call")), String::new(), NodeState::Right)
            }),
        );
        let strays = self.strays.iter().map(|call| leaf(call, String::new(), NodeState::Waiting));
        match self.part {
            BlamedPart::Call(end) => {
                let last = (end != ChainEnd::Fails).then(|| leaf("...", String::new(), NodeState::Waiting));
                children.extend(
                    strays
                        .rev()
                        .fold(last, |inner, link| Some(Branch { children: Vec::from_iter(inner), ..link })),
                );
            }
            _ => children.extend(strays),
        }
        Branch { children, ..leaf(&self.call.call, note(&self.call), NodeState::Wrong) }
    }
}

impl JudgedOutput {
    /// `verb` is the one for a result.
    fn did(self, value: &str, verb: &str) -> String {
        match (self, value) {
            (JudgedOutput::Result, _) => format!("{verb} {}", value_in_words(value)),
            (JudgedOutput::Printout, "''") => "printed nothing".into(),
            (JudgedOutput::Printout, _) => format!("printed {}", quoted(value)),
            (JudgedOutput::Argument(_), _) => format!("left {}", quoted(value)),
            (JudgedOutput::Moves, "[]") => "made no move".into(),
            (JudgedOutput::Moves, _) => format!("moved {}", quoted(value)),
        }
    }

    fn should(self, value: &str) -> String {
        match (self, value) {
            (JudgedOutput::Result, _) => format!("make {}", value_in_words(value)),
            (JudgedOutput::Printout, "''") => "print nothing".into(),
            (JudgedOutput::Printout, _) => format!("print {}", quoted(value)),
            (JudgedOutput::Argument(_), _) => format!("leave {}", quoted(value)),
            (JudgedOutput::Moves, "[]") => "make no move".into(),
            (JudgedOutput::Moves, _) => format!("move its tower, as {} does", quoted(value)),
        }
    }

    fn note(self, value: &str) -> String {
        match self {
            JudgedOutput::Result => format!("= {}", excerpt(value)),
            JudgedOutput::Printout => format!("prints {}", excerpt(value)),
            JudgedOutput::Argument(_) => format!("leaves {}", excerpt(value)),
            JudgedOutput::Moves => counted(value.matches('(').count(), "move"),
        }
    }
}
