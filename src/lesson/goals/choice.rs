//! `choice LETTER` and `choices LETTERS`: the student picks one option, or all those that are right.

use std::rc::Rc;

use super::reading::{NONE, stored_graph, typed};
use crate::base::{Kind, Result};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, RoomOnPaper};
use crate::lesson::goal::{
    AnswerKey, Answerer, Goal, GoalCommands, GoalMarking, Judging, SolutionCommand, other_kind,
};
use crate::lesson::options::TaskOptions;
use crate::render::stage::OpenQuestion;
use crate::syntax::Args;
use crate::topics::search::NamedGraph;
use crate::topics::{Shell, Verb};

/// Picks no option, even where one of them reads "None".
const NOTHING: &str = "-";

#[derive(Clone, Debug)]
struct ChoiceGoal {
    /// In alphabetical order.
    right: String,
    takes_several: bool,
    options: TaskOptions,
    graph: Option<NamedGraph>,
}

pub fn parse_one(args: &mut Args, options: &TaskOptions) -> Result<Box<dyn Goal>> {
    let right = options.letters(args.take_verbatim())?;
    if right.len() > 1 {
        return Err(Kind::Syntax
            .error("A `choice` goal names one letter.")
            .hint("For several, use `choices`."));
    }
    Ok(Box::new(ChoiceGoal { right, takes_several: false, options: options.clone(), graph: None }))
}

pub fn parse_several(args: &mut Args, options: &TaskOptions) -> Result<Box<dyn Goal>> {
    let right = if !options.is_empty() && args.keyword(NONE) {
        String::new()
    } else {
        options.letters(args.take_verbatim())?
    };
    Ok(Box::new(ChoiceGoal {
        right: sorted(&right),
        takes_several: true,
        options: options.clone(),
        graph: None,
    }))
}

fn sorted(letters: &str) -> String {
    ('a'..='z').filter(|&letter| letters.contains(letter)).collect()
}

impl Goal for ChoiceGoal {
    fn marking(&self) -> GoalMarking {
        GoalMarking::Stated
    }

    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        Ok(Rc::new(ChoiceGoal { graph: stored_graph(shell), ..self.clone() }))
    }
}

impl ChoiceGoal {
    fn is_nothing(&self, text: &str) -> bool {
        let says_none = text.eq_ignore_ascii_case(NONE) && self.options.reading(text).is_none();
        self.takes_several && (says_none || text == NOTHING)
    }

    fn evidence(&self, letters: Result<String>, args: &Args) -> Result<Evidence> {
        let letters = letters.map_err(|error| error.at(args.span()).hint("`task` shows the task again."))?;
        if letters.len() > 1 && !self.takes_several {
            return Err(Kind::Syntax.error("Choose just one letter.").at(args.span()));
        }
        Ok(Evidence::Letters(sorted(&letters)))
    }

    fn diagnose(&self, given: &str) -> Verdict {
        let is_given = |letter: char| given.contains(letter);
        let is_right = |letter: char| self.right.contains(letter);
        if let Some(stray) = self
            .options
            .iter()
            .find(|choice| is_given(choice.written_letter) && !is_right(choice.written_letter))
        {
            let feedback = match (self.takes_several, stray.why.as_deref()) {
                (true, why) => {
                    format!("Option {} does not belong. {}", stray.letter, why.unwrap_or_default())
                }
                (false, why) => why.unwrap_or("Read the options again, or ask for a `hint`.").to_string(),
            };
            return Verdict::mistaken(format!("chose: {}", stray.unfilled), feedback.trim_end());
        }
        let missed = self
            .right
            .chars()
            .find(|&letter| !is_given(letter))
            .and_then(|letter| self.options.written(letter));
        let feedback = match given {
            "" => "At least one option is right.",
            _ => {
                "All that you chose is right, but so is something that you left out. Check each option by itself."
            }
        };
        Verdict::mistaken(format!("left out: {}", missed.map_or("", |choice| &choice.unfilled)), feedback)
    }
}

impl AnswerKey for ChoiceGoal {
    fn describe(&self) -> Description {
        let options = self.options.to_read();
        let (controls, instructions, prompt) = match self.takes_several {
            true => (
                OpenQuestion::SeveralOptions { options },
                "Type `answer` and every right letter.",
                "Every letter that is right",
            ),
            false => (OpenQuestion::OneOption { options }, "Type `answer LETTER`.", "Your letter"),
        };
        Description {
            form: Form::Controls(controls),
            has_parts: self.takes_several,
            two_pegs_may_answer: false,
            room: RoomOnPaper { prompt, lines: 1 },
            ..Description::new(instructions)
        }
    }

    fn read_answer(&self, args: &mut Args, by: Answerer) -> Result<Evidence> {
        let text = typed(args)?;
        if by == Answerer::Author
            && let Ok(letters) = self.options.letters(text)
            && (letters.len() == 1 || self.options.reading(text).is_none())
        {
            return self.evidence(Ok(letters), args);
        }
        // An option's words or a node's name may look like a letter. The right letter has always been right, though.
        if !self.options.are_shuffled()
            && self.options.letters(text).is_ok_and(|letters| sorted(&letters) == self.right)
        {
            return Ok(Evidence::Letters(self.right.clone()));
        }
        let is_node = self.graph.as_ref().is_some_and(|named| named.graph.find(text).is_some());
        let is_capital = text.len() == 1 && text != text.to_lowercase();
        if is_node && is_capital && self.options.reading(text).is_none() && self.options.speak_of(text) {
            return Err(Kind::Syntax
                .error(format!("{text} is a node here, so that could mean two things."))
                .hint("Find the option that says what you mean, and give its small letter.")
                .at(args.span()));
        }
        self.evidence(if self.is_nothing(text) { Ok(String::new()) } else { self.options.chosen(text) }, args)
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Letters(given) = evidence else { return Err(other_kind()) };
        if *given != self.right {
            return Ok(self.diagnose(given));
        }
        let only = given.chars().next().filter(|_| !self.takes_several);
        Ok(Verdict::right(
            only.and_then(|letter| self.options.written(letter)?.why.clone()).unwrap_or_default(),
        ))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let shown: String = self.right.chars().map(|letter| self.options.shown(letter)).collect();
        let letters: Vec<String> = sorted(&shown).chars().map(String::from).collect();
        let nothing = if self.is_nothing(NONE) { NONE } else { NOTHING };
        Ok(SolutionCommand::alone(
            Verb::Answer,
            if letters.is_empty() { nothing.into() } else { letters.join(" ") },
        ))
    }

    fn recognises(&self, text: &str) -> bool {
        self.options.reading(text).is_some() || self.options.letters(text).is_ok()
    }
}
