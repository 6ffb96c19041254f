//! `order LETTERS [or LETTERS]...`: the student puts the lines of a proof in order, and leaves out the false ones.

use std::rc::Rc;

use super::answers::{is_move, typed_letters};
use crate::base::Result;
use crate::base::text::counted;
use crate::formats::work::Evidence;
use crate::lesson::goal::{
    Answer, Command, CommandTable, Form, Goal, Judging, Key, Room, Verdict, other_kind,
};
use crate::lesson::options::{Choice, letters, why};
use crate::shell::{Powers, Shell, Verb};
use crate::syntax::Args;

#[derive(Clone, Debug)]
struct LinesInOrder {
    /// Never empty.
    accepted: Vec<String>,
    options: Vec<Choice>,
}

pub fn parse(args: &mut Args, options: &[Choice]) -> Result<Box<dyn Goal>> {
    let text = args.take_verbatim().to_ascii_lowercase();
    let accepted = text.split(" or ").map(|order| letters(order, options)).collect::<Result<_>>()?;
    Ok(Box::new(LinesInOrder { accepted, options: options.to_vec() }))
}

impl Goal for LinesInOrder {
    fn prepare(&self, _: &mut Shell, _: &dyn CommandTable) -> Result<Rc<dyn Key>> {
        Ok(Rc::new(self.clone()))
    }
}

impl LinesInOrder {
    fn diagnose(&self, given: &str) -> String {
        let belongs = |letter: char| self.accepted.iter().any(|order| order.contains(letter));
        if let Some(stray) = given.chars().find(|&letter| !belongs(letter)) {
            let reason = why(&self.options, stray).unwrap_or_default();
            return format!("Line {stray} does not belong. {reason}").trim_end().to_string();
        }
        let shared_start =
            |order: &str| order.chars().zip(given.chars()).take_while(|(wanted, got)| wanted == got).count();
        let nearest =
            self.accepted.iter().max_by_key(|order| shared_start(order)).unwrap_or(&self.accepted[0]);
        let missing = nearest.chars().filter(|&letter| !given.contains(letter)).count();
        match given.chars().nth(shared_start(nearest)) {
            Some(early) if missing == 0 => {
                format!("Those are the right lines, but line {early} comes too soon.")
            }
            _ => format!("Those lines all belong, but you need {}.", counted(missing, "more line")),
        }
    }
}

impl Key for LinesInOrder {
    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Letters(given) = evidence else { return Err(other_kind()) };
        Ok(if self.accepted.contains(given) {
            Verdict::right("")
        } else {
            Verdict::wrong(self.diagnose(given))
        })
    }

    fn solution(&self) -> Result<Vec<Vec<Command>>> {
        let letters: Vec<String> = self.accepted[0].chars().map(String::from).collect();
        Ok(Command::alone(Verb::Answer, letters.join(" ")))
    }

    fn refuses(&self) -> Powers {
        Powers::empty()
    }

    fn form(&self) -> Form {
        Form::LettersInOrder
    }

    fn instructions(&self, _: &Shell, _: Powers) -> &'static str {
        "Type `answer` and the letters in order."
    }

    fn room_on_paper(&self) -> Room {
        Room { prompt: "The letters, in order", lines: 1 }
    }

    fn read_answer(&self, args: &mut Args) -> Result<Answer> {
        Ok(Answer::Given(Evidence::Letters(typed_letters(args, &self.options)?)))
    }

    fn takes_as_answer(&self, text: &str) -> bool {
        !is_move(text)
    }

    fn other_answers(&self) -> Option<String> {
        (self.accepted.len() > 1)
            .then(|| format!("These orders are all right: {}.", self.accepted.join(", ")))
    }
}
