//! A quiz's feedback, and its next question.

use super::activity::Subject;
use super::moment::Paused;
use super::question::Question;
use super::quiz::Asked;
use super::{call_frames, search_frames, solver_frames};
use crate::base::markup::Role;
use crate::base::text::counted;
use crate::render::stage::PaneKind;
use crate::render::{Page, View};
use crate::topics::puzzles::{figures, telling};
use crate::topics::python::call;
use crate::topics::search::bfs_dfs;

impl View for Asked {
    fn show(&self, page: &mut Page) {
        let activity = &self.now.activity;
        match &self.feedback {
            Some((true, remark)) => page.lead(Role::Good, "Right.", remark),
            Some((false, why)) => page.lead(Role::Bad, "Not quite.", why),
            None => {}
        }
        let Some(question) = activity.question() else { return show_end(page, &self.now) };
        let is_repeated = matches!(self.feedback, Some((false, _)));
        match &activity.subject {
            _ if is_repeated => {}
            Subject::Solver(plan) => {
                solver_frames::board_and_stack(page, &self.now, &plan.moment(&activity.at))
            }
            Subject::Call(run) => call_frames::setting(page, run, &self.now),
            Subject::Search(run) => {
                search_frames::setting(page, run, activity.index(), &question, self.feedback.is_none())
            }
        }
        page.tell(Role::Strong, wording(&question, activity.index() == 0));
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
        Question::Move => "Which move comes next? Type `answer FROM TO`.".into(),
        Question::Call { after, caller } => format!(
            "{caller} has moved disk {}. Which call does it make next? Type `answer DISKS FROM TO`.",
            after.disk
        ),
        Question::OwnCall => "Which call comes next? Type `answer` and the call, with its arguments.".into(),
        Question::Returned(call) => format!("What does {call} return? Type `answer` and the value."),
        Question::Node if is_first => "Which node does the search take first? Type `answer NODE`.".into(),
        Question::Node => "Which node is taken next? Type `answer NODE`.".into(),
        Question::Queue => {
            "What is the queue after this round, front first? Type `answer` and the nodes, or \
                            `answer -` if it is empty."
                .into()
        }
        Question::Newcomers => {
            "Take the front node. Which nodes join the queue? Type `answer` and the nodes, or `answer -` for none.".into()
        }
        Question::Stack => {
            "What is the stack now, from the start to the newest node? Type `answer` and the nodes.".into()
        }
    }
}

fn show_end(page: &mut Page, now: &Paused) {
    match &now.activity.subject {
        Subject::Solver(_) => page.board(&now.board),
        Subject::Call(run) => call::show_outcome(page, &run.recording),
        Subject::Search(run) => {
            telling::stage(page, figures::of_search(run, run.events(), false));
            bfs_dfs::outcome(page, run);
        }
    }
    let mistakes = now.activity.quiz.as_ref().map_or(0, |quiz| quiz.mistakes);
    let score = if mistakes == 0 {
        "You made no mistakes.".into()
    } else {
        format!("You put right {}.", counted(mistakes, "mistake"))
    };
    page.lead(Role::Good, "The quiz is finished.", score);
}
