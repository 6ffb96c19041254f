//! Deciding the stage: the task, the pane in view, and the controls for what is being asked.

use serde_json::json;

use super::table::TABLE;
use crate::base::markup::{Line, Role};
use crate::hanoi::Kept;
use crate::lesson::Showing;
use crate::lesson::description::Form;
use crate::render::block_writer::blocks_of;
use crate::render::maths::typed::Formulas;
use crate::render::stage::{
    CodePane, CommandButton, Content, LinesToArrange, OpenQuestion, Pane, PaneKind, Stage, TaskCard, key_rows,
};
use crate::render::{Audience, Block, Style};
use crate::session::exhibit::Exhibit;
use crate::session::open_task::OpenTask;
use crate::session::{Session, panes};
use crate::syntax::code;
use crate::topics::stepping;
use crate::topics::{Powers, Shell, Verb, proofs};

pub fn stage(session: &Session) -> Stage {
    let (shell, task, focus) = (&session.shell, session.task.as_ref(), panes::focus(session));
    let pane = match focus {
        PaneKind::Code => Pane::Code(code_pane(session)),
        kind => panes::contents(kind, shell, task).unwrap_or_else(|| panes::board_pane(shell, task)),
    };
    Stage {
        task: task.map(|open| task_card(open, session)),
        tabs: if panes::subject(session) == Some(focus) { Vec::new() } else { panes::present(session) },
        focus,
        pane,
        question: question(session),
        question_key: question_key(session),
        stepper: shell
            .activity()
            .filter(|open| open.quiz.is_none() && open.pane() == focus)
            .map(stepping::pane::stepper),
        buttons: quiz_buttons(session),
    }
}

/// Only the built-in lessons are known to mean a power by every `^` between backticks.
pub fn formulas(session: &Session, task: Option<&OpenTask>) -> Formulas {
    match session.lesson.as_ref().map(|open| open.lesson.is_built_in()) {
        _ if task.is_some_and(OpenTask::is_about_code) => Formulas::AsTyped,
        Some(true) => Formulas::InSentencesAndCode,
        _ => Formulas::InSentences,
    }
}

fn task_card(open: &OpenTask, session: &Session) -> TaskCard {
    let (lesson, lost) = (session.lesson.as_ref(), open.lost_exhibit(&session.shell));
    let formulas = formulas(session, Some(open));
    let notes =
        blocks_of(Audience::Watcher, Style::Color, |writer| open.view(&session.shell).show_notes(writer));
    TaskCard {
        key: json!([lesson.map(|lesson| &lesson.lesson.id), open.task.id, open.seed]).to_string(),
        ask: Content::Markdown(open.instance.question().into()).typeset(formulas),
        notes: Content::Blocks(notes),
        asked_board: if let Some(Exhibit::Board(board)) = &lost {
            Some(board.position.stacks())
        } else {
            None
        },
        asked_graph: if let Some(Exhibit::Graph(named)) = lost {
            Some(Block::Neighbours(named.graph).into())
        } else {
            None
        },
    }
}

/// A quiz comes before a proof, and both before the task, as they do for `answer`.
fn question(session: &Session) -> Option<OpenQuestion> {
    let (shell, command) = (&session.shell, TABLE.entry(Verb::Answer).name);
    let of_quiz = shell.activity().and_then(|open| stepping::pane::question(open, command));
    of_quiz
        .or_else(|| proofs::pane::question(shell.draft()?, session.own_questioner().is_some()))
        .or_else(|| task_question(session.task.as_ref()?, session))
}

fn task_question(open: &OpenTask, session: &Session) -> Option<OpenQuestion> {
    let typed = OpenQuestion::Typed {
        command: TABLE.entry(open.description.verb).name,
        question: None,
        advice: open
            .description
            .advice
            .as_ref()
            .map(|advice| Content::Line(Line::prose(Role::Plain, advice))),
        keys: key_rows(open.description.keys),
        draft: open.instance.draft.clone(),
    };
    Some(match &open.description.form {
        Form::Text => typed,
        // With no picture to press, a path is typed.
        Form::Path if open.instance.showing != Showing::Usual => typed,
        Form::Path => panes::route(open).map(|_| OpenQuestion::Path)?,
        Form::Words => OpenQuestion::Words { written: session.written_answer().unwrap_or_default() },
        Form::Controls(controls) => with_options_typeset(controls.clone(), formulas(session, Some(open))),
        Form::Moves if open.rules.allowed.contains(Powers::REPLAYS_KEPT) => towers(open, &session.shell),
        // Their panes have all the controls that they need.
        Form::Moves | Form::Code | Form::Quiz | Form::Proof => return None,
    })
}

fn with_options_typeset(mut question: OpenQuestion, formulas: Formulas) -> OpenQuestion {
    use OpenQuestion::{OneOption, OptionsInOrder, SeveralOptions};

    if let OneOption { options } | SeveralOptions { options } | OptionsInOrder { options } = &mut question {
        *options = options.drain(..).map(|option| option.typeset(formulas)).collect();
    }
    question
}

fn towers(open: &OpenTask, shell: &Shell) -> OpenQuestion {
    let (disks, kept) = (shell.game().position().disks(), open.view(shell).kept_sizes);
    OpenQuestion::Towers {
        can_keep: !kept.contains(&disks) && Kept::new(shell.game()).is_ok(),
        kept: kept.into_iter().filter(|size| (2..disks).contains(size)).collect(),
        disks,
        wanted: open.start.game().position().disks(),
    }
}

/// It is stored, so its form must stay.
fn question_key(session: &Session) -> String {
    let (lesson, task) = (session.lesson.as_ref(), session.task.as_ref());
    let of_quiz = session.shell.activity().and_then(|open| {
        Some(json!([
            open.subject.name(),
            open.subject.events().to_string(),
            open.at.to_string(),
            open.question()?.name()
        ]))
    });
    let of_proof =
        session.shell.draft().filter(|draft| !draft.is_finished()).map(|draft| draft.answers.len());
    let (id, seed) = task.map(|open| (&open.task.id, open.seed)).unzip();
    json!([lesson.map(|open| &open.lesson.id), id, seed, of_quiz, of_proof]).to_string()
}

/// A task's own quiz has those of the lesson.
fn quiz_buttons(session: &Session) -> Vec<CommandButton> {
    let button = |label, command| CommandButton { label, command };
    let is_tasks = session.task.as_ref().is_some_and(|open| {
        matches!(open.description.form, Form::Quiz) && open.answers_in(&session.shell).is_some()
    });
    match session.shell.activity().filter(|open| open.quiz.is_some() && !is_tasks) {
        Some(quiz) if quiz.is_done() => vec![button("Close the quiz", "stop")],
        Some(_) => vec![button("Hint", "hint"), button("End the quiz", "stop")],
        None => Vec::new(),
    }
}

pub fn code_pane(session: &Session) -> CodePane {
    let (source, task, game) =
        (session.code_to_edit().to_string(), session.task.as_ref(), session.shell.game());
    let can_submit = task.is_some_and(|open| matches!(open.description.form, Form::Code));
    CodePane {
        place: session.code_place(),
        practice_seed: session.practice().and(task).map(|open| open.seed),
        line: task.and_then(|open| code::line_defining(&source, open.instance.function_name()?)),
        call: task.and_then(call_to_try),
        can_trace_case: task
            .and_then(|open| open.failed_case.as_ref())
            .is_some_and(|failed| failed.can_be_traced()),
        can_submit,
        board: (can_submit && !game.actions().is_empty()).then(|| game.position().stacks()),
        to_arrange: task
            .and_then(OpenTask::offered_lines)
            .map(|mixed| LinesToArrange { advice: mixed.advice(), lines: mixed.lines }),
        source,
    }
}

/// The one that failed, or else one that the question offers.
fn call_to_try(open: &OpenTask) -> Option<String> {
    let command = format!("{} ", TABLE.entry(Verb::Call).name);
    let offered = open.instance.question().split('`').find_map(|quoted| quoted.strip_prefix(&command));
    match (&open.failed_case, offered) {
        (None, Some(call)) => Some(call.into()),
        (failed, _) => open.instance.goal.function()?.example_call(failed.as_ref()),
    }
}
