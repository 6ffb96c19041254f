//! `quiz ...`: the student predicts every step of the solver or of a search.

use std::rc::Rc;

use super::reading::exact_name;
use crate::base::{Result, limits};
use crate::formats::evidence::Evidence;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, Form, Material, RoomOnPaper};
use crate::lesson::goal::{AnswerKey, Answerer, Goal, GoalCommands, Judging, SolutionCommand, other_kind};
use crate::lesson::options::TaskOptions;
use crate::syntax::{Args, names};
use crate::topics::stepping::quiz::{self, QUIZ};
use crate::topics::stepping::{Activity, Subject};
use crate::topics::{Powers, Shell, Slip, Verb};

#[derive(Debug)]
struct QuizGoal {
    command: String,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    Ok(Box::new(QuizGoal { command: args.take_verbatim().to_string() }))
}

impl Goal for QuizGoal {
    /// The quiz is opened in the student's shell.
    fn prepare(&self, shell: &mut Shell, commands: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        commands.open_quiz(shell, &mut Args::of(&self.command))?;
        let quiz = quiz::asked_again(shell)?.now.activity;
        Ok(Rc::new(QuizKey { opened: shell.clone(), quiz }))
    }
}

struct QuizKey {
    /// A shell with the quiz just opened.
    opened: Shell,
    quiz: Activity,
}

impl AnswerKey for QuizKey {
    fn describe(&self) -> Description {
        let moves = self.quiz.plan().map(|plan| plan.length()).unwrap_or_default();
        Description {
            form: Form::Quiz,
            material: Material::Quiz(self.quiz.clone()),
            refuses: match self.quiz.subject {
                Subject::Solver(_) => Powers::MOVES_BOARD | Powers::REVEALS_SOLUTION,
                Subject::Search(_) => Powers::SEARCHES,
                Subject::Call(_) => Powers::MOVES_BOARD | Powers::SEARCHES,
            },
            // A search gets a table of its rounds instead.
            room: RoomOnPaper::for_moves("The solver's moves, each as two pegs", moves),
            ..Description::of_questions(&QUIZ)
        }
    }

    /// While the quiz is open, it takes the answers itself.
    fn read_answer(&self, _: &mut Args, _: Answerer) -> Result<Evidence> {
        Err(QUIZ.closed())
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Quiz(answers) = evidence else { return Err(other_kind()) };
        let (mut shell, mut slip) = (self.opened.clone(), None);
        for (index, answer) in answers.iter().enumerate() {
            // Each answer copies the list of those before it.
            judging.budget.spend(index / 16)?;
            let asked = quiz::answer(&mut shell, &mut Args::of(answer))?;
            slip = asked.mistake.zip(asked.feedback).map(|(mistake, (_, why))| Slip { mistake, why });
        }
        Ok(match shell.is_quizzing() {
            true => slip.map_or_else(|| Verdict::wrong("The quiz is not finished."), Verdict::from),
            false => Verdict::right(""),
        })
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let (mut shell, mut lines) = (self.opened.clone(), Vec::new());
        while shell.is_quizzing() {
            let model = quiz::model_answer(&shell)?;
            limits::AUTO_MOVES.check(lines.len() + 1)?;
            quiz::answer(&mut shell, &mut Args::of(&model))?;
            lines.push(vec![SolutionCommand(Verb::Answer, model)]);
        }
        Ok(lines)
    }

    /// The last answer, with the number of its question.
    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let Evidence::Quiz(answers) = evidence else { return None };
        let (last, network) = (answers.last()?, self.quiz.search().map(|search| &search.query.network));
        let exact = |name: &str| exact_name(network?, name);
        let items = names::read(last, &|name| exact(name).is_some()).ok()?;
        let items: Vec<String> = items.into_iter().map(|item| exact(&item).unwrap_or(item)).collect();
        Some(format!(
            "{} (question {})",
            if items.is_empty() { "-".into() } else { items.join(" ") },
            answers.len()
        ))
    }
}
