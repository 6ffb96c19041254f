//! `order LETTERS [or LETTERS]...`: the student puts the lines of a proof in order, and leaves out the false ones.

use std::rc::Rc;

use super::reading::typed;
use crate::base::Result;
use crate::base::text::counted;
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, GoalMarking, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::syntax::Args;
use crate::topics::{Shell, Verb};

#[derive(Clone, Debug)]
struct OrderGoal {
    /// Never empty.
    accepted: Vec<String>,
    options: TaskOptions,
}

pub fn parse(args: &mut Args, options: &TaskOptions) -> Result<Box<dyn Goal>> {
    let text = args.take_verbatim().to_ascii_lowercase();
    let accepted = text.split(" or ").map(|order| options.letters(order)).collect::<Result<_>>()?;
    Ok(Box::new(OrderGoal { accepted, options: options.clone() }))
}

impl Goal for OrderGoal {
    fn marking(&self) -> GoalMarking {
        GoalMarking::Stated
    }

    fn prepare(&self, _: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(self.clone()))
    }
}

impl OrderGoal {
    fn shown(&self, order: &str) -> String {
        order.chars().map(|letter| self.options.shown(letter).to_string()).collect::<Vec<_>>().join(" ")
    }

    fn diagnose(&self, given: &str) -> Verdict {
        let belongs = |letter: char| self.accepted.iter().any(|order| order.contains(letter));
        if let Some(stray) =
            given.chars().find(|&letter| !belongs(letter)).and_then(|letter| self.options.written(letter))
        {
            let feedback = format!(
                "Line {} does not belong. {}",
                stray.letter,
                stray.why.as_deref().unwrap_or_default()
            );
            return Verdict::mistaken(format!("used: {}", stray.unfilled), feedback.trim_end());
        }
        let shared_start =
            |order: &str| order.chars().zip(given.chars()).take_while(|(wanted, got)| wanted == got).count();
        let nearest =
            self.accepted.iter().max_by_key(|order| shared_start(order)).unwrap_or(&self.accepted[0]);
        let missing = nearest.chars().filter(|&letter| !given.contains(letter)).count();
        match given.chars().nth(shared_start(nearest)) {
            Some(early) if missing == 0 => Verdict::mistaken(
                "has the right lines in the wrong order",
                format!("Those are the right lines, but line {} comes too soon.", self.options.shown(early)),
            ),
            _ => Verdict::mistaken(
                "leaves out a line",
                format!("Those lines all belong, but you need {}.", counted(missing, "more line")),
            ),
        }
    }
}

impl AnswerKey for OrderGoal {
    fn describe(&self) -> Description {
        let orders: Vec<String> = self.accepted.iter().map(|order| self.shown(order)).collect();
        Description {
            form: Form::LettersInOrder,
            two_pegs_may_answer: false,
            room: RoomOnPaper { prompt: "The letters, in order", lines: 1 },
            other_answers: (orders.len() > 1)
                .then(|| format!("These orders are all right: {}.", orders.join(", "))),
            ..Description::new("Type `answer` and the letters in order.")
        }
    }

    fn read_answer(&self, args: &mut Args, by: Answerer) -> Result<Evidence> {
        let text = typed(args)?;
        if by == Answerer::Author {
            return Ok(Evidence::Letters(self.options.letters(text)?));
        }
        let letters = self.options.lettered(text).or_else(|_| self.options.chosen(text));
        let letters = letters.map_err(|error| error.at(args.span()).hint("`task` shows the task again."))?;
        Ok(Evidence::Letters(letters))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Letters(given) = evidence else { return Err(other_kind()) };
        Ok(if self.accepted.contains(given) { Verdict::right("") } else { self.diagnose(given) })
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Ok(SolutionCommand::alone(Verb::Answer, self.shown(&self.accepted[0])))
    }

    fn recognises(&self, text: &str) -> bool {
        self.options.letters(text).is_ok()
    }
}
