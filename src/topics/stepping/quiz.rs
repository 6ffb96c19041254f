//! `quiz` and `answer`: the student predicts each event, and a wrong answer is explained and does not advance.

use std::rc::Rc;

use num_bigint::BigUint;

use super::activity::{Activity, Quiz, Subject};
use super::moment::Paused;
use super::moment::paused;
use super::moment::seek;
use super::question::{Question, QuizVerdict, Slip};
use super::{call_quiz, search_quiz, solver_quiz, trace};
use crate::base::{Kind, Result, limits};
use crate::formats::python::Record;
use crate::render::summary::Notice;
use crate::render::{Report, Summary};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::python::call::run_call;
use crate::topics::search::run::Method;

impl Activity {
    pub fn question(&self) -> Option<Question> {
        let quiz = self.quiz.as_ref().filter(|_| !self.is_done())?;
        Some(match &self.subject {
            Subject::Solver(plan) => solver_quiz::question(plan, &self.at),
            Subject::Call(run) => call_quiz::question(run, self.index()),
            Subject::Search(_) if quiz.is_brisk => Question::Newcomers,
            Subject::Search(_) if !quiz.asks_for_list => Question::Node,
            Subject::Search(search) if search.method() == Method::Bfs => Question::Queue,
            Subject::Search(_) => Question::Stack,
        })
    }
}

pub struct Asked {
    pub now: Paused,
    /// Whether the answer just given was right, and why. `None` when the quiz has just opened.
    pub feedback: Option<(bool, String)>,
    /// The short name of what was wrong with it.
    pub mistake: Option<&'static str>,
}

impl Report for Asked {
    fn summary(&self) -> Summary {
        let activity = &self.now.activity;
        let asks = activity.question().map(|question| question.name());
        let marked = match &self.feedback {
            Some((correct, why)) => Summary::of("correct", *correct).with("feedback", why.as_str()),
            None => Summary::default(),
        };
        let state = if activity.is_secret() { Summary::of("done", false) } else { self.now.summary() };
        marked.and(state).with("asks", asks)
    }
}

fn open(shell: &mut Shell, mut activity: Activity, quiz: Quiz) -> Result<Asked> {
    if activity.is_done() {
        return Err(Kind::State
            .error("The disks are already there, so there is nothing to predict.")
            .hint("Try `reset` first."));
    }
    activity.quiz = Some(quiz);
    Ok(Asked { now: seek(shell, activity, BigUint::ZERO)?, feedback: None, mistake: None })
}

pub fn quiz_solve(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    open(shell, trace::solver(shell, args)?, Quiz::default())
}

pub fn quiz_bfs(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    open(shell, trace::search(shell, args, Method::Bfs)?, Quiz::default())
}

pub fn quiz_brisk(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    open(shell, trace::search(shell, args, Method::Bfs)?, Quiz { is_brisk: true, ..Quiz::default() })
}

pub fn quiz_dfs(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    open(shell, trace::search(shell, args, Method::Dfs)?, Quiz::default())
}

pub fn quiz_call(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    let run = run_call(shell, args, Record::All)?;
    let first = call_quiz::next_stop(&run, 0);
    if first == run.events().len() {
        return Err(Kind::State
            .error("That call has no inner calls, moves or values to predict.")
            .hint("`call` shows what it does."));
    }
    let activity = Activity { quiz: Some(Quiz::default()), ..Activity::new(Subject::Call(Rc::new(run))) };
    Ok(Asked { now: seek(shell, activity, first.into())?, feedback: None, mistake: None })
}

impl Shell {
    pub fn is_quizzing(&self) -> bool {
        self.activity.as_ref().is_some_and(Activity::is_open_quiz)
    }

    /// For a quiz that has been taken up again, so that its score is still true.
    pub fn count_earlier_mistakes(&mut self, mistakes: usize) {
        if let Some(quiz) = self.activity.as_mut().and_then(|activity| activity.quiz.as_mut()) {
            quiz.mistakes += mistakes;
        }
    }

    fn open_quiz(&self) -> Result<(Activity, Question)> {
        let open = self.activity.as_ref().and_then(|activity| Some((activity.clone(), activity.question()?)));
        open.ok_or_else(|| {
            Kind::State
                .error("There is no question to answer.")
                .hint("Try `quiz solve`, `quiz bfs A H` or `learn`.")
        })
    }

    /// The open question again.
    pub fn question(&self) -> Result<Asked> {
        Ok(Asked { now: paused(self, self.open_quiz()?.0), feedback: None, mistake: None })
    }

    /// What `answer` must be given to move the open quiz on.
    pub fn model_answer(&self) -> Result<String> {
        let (activity, question) = self.open_quiz()?;
        Ok(match &activity.subject {
            Subject::Solver(plan) => solver_quiz::model(plan, &activity.at, &question),
            Subject::Call(run) => call_quiz::model(run, activity.index()),
            Subject::Search(search) => search_quiz::model(search, activity.index(), &question),
        })
    }

    /// The rule that decides the open question, without the answer.
    pub fn quiz_hint(&self) -> Result<Notice> {
        let (activity, question) = self.open_quiz()?;
        let hint = match &activity.subject {
            Subject::Solver(plan) => solver_quiz::hint(plan, &activity.at, &question),
            Subject::Call(run) => call_quiz::hint(run, activity.index()),
            Subject::Search(search) => search_quiz::hint(search, activity.index(), &question),
        };
        Ok(Notice::new(&hint, Summary::of("hint", hint.as_str())))
    }
}

pub fn answer(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    let (mut activity, question) = shell.open_quiz()?;
    if args.is_empty() {
        return Err(args.missing("your answer"));
    }
    let text = args.rest();
    let marked = match &activity.subject {
        Subject::Solver(plan) => solver_quiz::mark(plan, &activity.at, &question, args)?,
        Subject::Call(run) => call_quiz::mark(run, activity.index(), args)?,
        Subject::Search(search) => search_quiz::mark(search, activity.index(), &question, args)?,
    };
    let quiz = activity.quiz.get_or_insert_default();
    let (feedback, mistake, to) = match marked {
        QuizVerdict::Right { remark, to, asks_for_list } => {
            limits::QUIZ_ANSWERS.check(quiz.answers.len() + 1)?;
            quiz.answers.push(text.to_string());
            quiz.asks_for_list = asks_for_list;
            ((true, remark), None, to)
        }
        QuizVerdict::Wrong(Slip { mistake, why }) => {
            quiz.mistakes += 1;
            ((false, why), Some(mistake), activity.at.clone())
        }
    };
    Ok(Asked { now: seek(shell, activity, to)?, feedback: Some(feedback), mistake })
}
