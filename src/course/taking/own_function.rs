//! A task about a function is about the student's own, wherever that has the recurrence of the task's.

use crate::base::{Kind, Result};
use crate::course::own_code::offers;
use crate::course::player::Player;
use crate::formats::programs::{Place, Purpose};
use crate::induction::origin::CodeAuthor;
use crate::lesson::description::Material;
use crate::lesson::library::{self, CoursePart};
use crate::session::Session;
use crate::session::open_task::OpenTask;
use crate::topics::proofs::from_code::functions::CodeInReach;
use crate::topics::proofs::from_code::recurrence::allowance;
use crate::topics::proofs::from_code::rereading::{about, about_kept, of_code, students_code};
use crate::topics::python::Program;

impl Player {
    /// `set` is the task as the lesson has it. If the student's newest code will not do, it stays so, and says why.
    pub fn with_own_function(&self, set: OpenTask, session: &Session) -> OpenTask {
        let has_function =
            set.instance.subject_code.is_some() && of_code(set.start.sequences()).next().is_some();
        let is_about_given_code = set.is_in_test || library::part_of(&self.lesson) == Some(CoursePart::Bank);
        if !has_function || !set.description.takes_own_code || is_about_given_code {
            return set;
        }
        let here = Place::Task {
            lesson: self.lesson.id.clone(),
            task: set.task.id.clone(),
            purpose: Purpose::Credit,
        };
        let own = session.programs().and_then(|programs| programs.text(&here)).unwrap_or_default();
        let code = offers::code_in_reach(session, &here, CodeInReach::new(CodeAuthor::Student, own));
        let sequences = about(&code, set.start.sequences(), &allowance());
        sequences.and_then(|sequences| self.about_code(&set, &students_code(&sequences))).unwrap_or_else(
            |error| {
                let cause = if error.kind == Kind::UnknownName { &error.message } else { &error.to_string() };
                let remark = format!("This task uses the lesson's code in place of yours. {cause}");
                let retry = format!(" Once yours is ready, `task {}` takes it up.", set.task.id);
                let retry = if session.practice().is_some() { "" } else { &retry };
                OpenTask { code_remark: Some(remark + retry), ..set }
            },
        )
    }

    /// For a proof that cannot go on with the student's newest code. `code` is what it was begun with.
    pub fn as_begun(&self, set: &OpenTask, code: &str) -> Option<OpenTask> {
        set.instance.subject_code.as_ref()?;
        let remark = format!(
            "Your proof goes on with the code that you began it with. For your newest, `retry` and then open the task again. `task {}` does that.",
            set.task.id
        );
        Some(OpenTask { code_remark: Some(remark), ..self.about_code(set, code).ok()? })
    }

    /// It is read from the same text that `grade` will have.
    pub fn about_code(&self, set: &OpenTask, code: &str) -> Result<OpenTask> {
        let mut start = set.start.clone();
        start.set_sequences(about_kept(code, set.start.sequences(), &allowance())?);
        // Otherwise the goal would read the lesson's function again.
        start.program = Program::default();
        let open = self.open_from(&set.task, set.instance.clone(), start, set.seed)?;

        let pairs = open.start.sequences().all().iter().zip(set.start.sequences().all());
        let shifted = pairs.into_iter().find(|(own, set)| own.start != set.start);
        let is_dead_end =
            || matches!(open.description.material, Material::Proof(_)) && open.key.solution().is_err();
        if let Some((own, _)) = shifted.filter(|_| is_dead_end()) {
            return Err(Kind::State
                .error(format!("Yours starts at n = {}, which does not suit the claim.", own.start)));
        }
        Ok(OpenTask { heading: set.heading.clone(), ..open })
    }
}
