//! `quiz` and `answer`: the student predicts each event, and a wrong answer is explained and does not advance.

use std::rc::Rc;

use num_bigint::BigUint;

use super::activity::{Activity, Quiz, Subject};
use super::moment::{Paused, paused, seek};
use super::question::{Question, QuizVerdict, Slip};
use super::{call_frames, call_quiz, search_frames, search_quiz, solver_frames, solver_quiz, trace};
use crate::base::markup::Role;
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::formats::python::Record;
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::puzzles::{figures, reply_extras};
use crate::topics::python::call::{self, run_call};
use crate::topics::questioner::{
    AnswerEffect, HintReach, MarkedReply, QuestionHint, Questioner, no_question,
};
use crate::topics::search::bfs_dfs;
use crate::topics::search::run::Method;
use crate::topics::{Shell, Verb};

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

pub const QUIZ: Questioner = Questioner {
    noun: "quiz",
    opened_by: Verb::Quiz,
    instructions: "You may leave out the word `answer`.",
    how_to_reopen: "Type `retry` to open the quiz again.",
    holds_up_reading: true,
    question: |shell| Some(Rc::new(asked_again(shell).ok()?)),
    is_asking: Shell::is_quizzing,
    answer: marked_reply,
    hint,
    answers_in,
    resume,
    carry_over: |fresh, last_try| count_mistakes(fresh, quiz_in(last_try).map_or(0, |quiz| quiz.mistakes)),
    evidence: |answers, _, _| Evidence::Quiz(answers),
};

fn quiz_in(shell: &Shell) -> Option<&Quiz> {
    shell.activity()?.quiz.as_ref()
}

fn answers_in<'a>(start: &Shell, live: &'a Shell) -> Option<&'a [String]> {
    let is_same_run = start.activity()?.subject.is_same_run(&live.activity()?.subject);
    let quiz = quiz_in(live)?;
    (is_same_run && quiz.is_brisk == quiz_in(start)?.is_brisk).then_some(&quiz.answers)
}

fn resume(shell: &mut Shell, answers: &[String], mistakes: usize) -> Result<()> {
    for text in answers {
        answer(shell, &mut Args::of(text))?;
    }
    count_mistakes(shell, mistakes);
    Ok(())
}

/// For a quiz that has been taken up again, so that its score is still true.
fn count_mistakes(shell: &mut Shell, mistakes: usize) {
    if let Some(quiz) = shell.activity.as_mut().and_then(|activity| activity.quiz.as_mut()) {
        quiz.mistakes += mistakes;
    }
}

fn open_question(shell: &Shell) -> Result<(Activity, Question)> {
    shell
        .activity()
        .and_then(|activity| Some((activity.clone(), activity.question()?)))
        .ok_or_else(no_question)
}

pub fn asked_again(shell: &Shell) -> Result<Asked> {
    Ok(Asked { now: paused(shell, open_question(shell)?.0), feedback: None, mistake: None })
}

/// What `answer` must be given to move the open quiz on.
pub fn model_answer(shell: &Shell) -> Result<String> {
    let (activity, question) = open_question(shell)?;
    Ok(match &activity.subject {
        Subject::Solver(plan) => solver_quiz::model(plan, &activity.at, &question),
        Subject::Call(run) => call_quiz::model(run, activity.index()),
        Subject::Search(search) => search_quiz::model(search, activity.index(), &question),
    })
}

/// The rule that decides the open question, and after that its answer.
fn hint(shell: &mut Shell) -> Option<QuestionHint> {
    let (activity, question) = open_question(shell).ok()?;
    let rule = match &activity.subject {
        Subject::Solver(plan) => solver_quiz::hint(plan, &activity.at, &question),
        Subject::Call(run) => call_quiz::hint(run, activity.index()),
        Subject::Search(search) => search_quiz::hint(search, activity.index(), &question),
    };
    if !std::mem::replace(&mut shell.activity.as_mut()?.quiz.as_mut()?.was_nudged, true) {
        return Some(QuestionHint { text: rule, reach: HintReach::Nudge });
    }
    let text = format!("{rule} Here that gives `answer {}`.", model_answer(shell).ok()?);
    Some(QuestionHint { text, reach: HintReach::Answer })
}

fn marked_reply(shell: &mut Shell, args: &mut Args) -> Result<MarkedReply> {
    let text = args.rest().to_string();
    let asked = answer(shell, args)?;
    let effect = match asked.feedback {
        _ if asked.now.activity.is_done() => AnswerEffect::Finished,
        Some((false, _)) => AnswerEffect::Slipped(text),
        _ => AnswerEffect::UnderWay,
    };
    Ok(MarkedReply { reply: Rc::new(asked), effect })
}

pub fn answer(shell: &mut Shell, args: &mut Args) -> Result<Asked> {
    let (mut activity, question) = open_question(shell)?;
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
            (quiz.asks_for_list, quiz.was_nudged) = (asks_for_list, false);
            ((true, remark), None, to)
        }
        QuizVerdict::Wrong(Slip { mistake, why }) => {
            quiz.mistakes += 1;
            ((false, why), Some(mistake), activity.at.clone())
        }
    };
    Ok(Asked { now: seek(shell, activity, to)?, feedback: Some(feedback), mistake })
}

impl View for Asked {
    fn show(&self, writer: &mut BlockWriter) {
        let activity = &self.now.activity;
        match &self.feedback {
            Some((true, remark)) => writer.verdict(Role::Good, "Right.", remark),
            Some((false, why)) => writer.verdict(Role::Bad, "Not quite.", why),
            None => {}
        }
        let Some(question) = activity.question() else { return show_end(writer, &self.now) };
        let is_repeated = matches!(self.feedback, Some((false, _)));
        writer.narrate(|writer| {
            match &activity.subject {
                _ if is_repeated => {}
                Subject::Solver(plan) => {
                    solver_frames::board_and_stack(writer, &self.now, &plan.moment(&activity.at))
                }
                Subject::Call(run) => call_frames::setting(writer, run, &self.now),
                Subject::Search(run) => {
                    search_frames::setting(writer, run, activity.index(), &question, self.feedback.is_none())
                }
            }
            let asked = wording(&question, activity.index() == 0);
            writer.tell(Role::Strong, format!("{asked} {}", how_to_answer(&question)));
        });
    }

    fn pane(&self) -> Option<PaneKind> {
        match self.now.activity.pane() {
            // With nothing left to predict, the student is back at their code.
            PaneKind::Call if self.now.activity.is_done() => Some(PaneKind::Code),
            pane => Some(pane),
        }
    }
}

pub fn wording(question: &Question, is_first: bool) -> String {
    match question {
        Question::Move => "Which move comes next?".into(),
        Question::Call { after, caller } => {
            format!("{caller} has moved disk {}. Which call does it make next?", after.disk)
        }
        Question::OwnCall => "Which call comes next?".into(),
        Question::Yielded(call) => format!("What does {call} yield next?"),
        Question::Returned(call) => format!("What does {call} return?"),
        Question::Node if is_first => "Which node does the search take first?".into(),
        Question::Node => "Which node is taken next?".into(),
        Question::Queue => "What is the queue after this round, front first?".into(),
        Question::Newcomers => "Take the front node. Which nodes join the queue?".into(),
        Question::Stack => "What is the stack now, from the start to the newest node?".into(),
    }
}

fn how_to_answer(question: &Question) -> &'static str {
    match question {
        Question::Move => "Type `answer FROM TO`.",
        Question::Call { .. } => "Type `answer DISKS FROM TO`.",
        Question::OwnCall => "Type `answer` and the call, with its arguments.",
        Question::Yielded(_) | Question::Returned(_) => "Type `answer` and the value.",
        Question::Node => "Type `answer NODE`.",
        Question::Queue => "Type `answer` and the nodes, or `answer -` if it is empty.",
        Question::Newcomers => "Type `answer` and the nodes, or `answer -` for none.",
        Question::Stack => "Type `answer` and the nodes.",
    }
}

fn show_end(writer: &mut BlockWriter, now: &Paused) {
    match &now.activity.subject {
        Subject::Solver(_) => writer.board(&now.board),
        Subject::Call(run) => call::show_outcome(writer, &run.recording),
        Subject::Search(run) => {
            reply_extras::stage(writer, figures::of_search(run, run.events(), false));
            bfs_dfs::outcome(writer, run);
        }
    }
    let mistakes = now.activity.quiz.as_ref().map_or(0, |quiz| quiz.mistakes);
    let score = if mistakes == 0 {
        "You made no mistakes.".into()
    } else {
        format!("You put right {}.", counted(mistakes, "mistake"))
    };
    writer.lead(Role::Good, "The quiz is finished.", score);
}
