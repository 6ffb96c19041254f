//! Goes through a lab's cells in order, and gathers the lesson.

use std::collections::{BTreeMap, BTreeSet};

use super::answer_key::DefinitionsByName;
use super::cells::{CellRole, Lab, SourceCell};
use super::draft::{DraftGoal, DraftPart, DraftTask};
use super::images::ImageStore;
use super::markers::CellVersions;
use super::prose::{Asking, ProseBlock, ProseKind};
use super::revealing::Revealing;
use super::scope::NotebookScope;
use super::survey::LabSurvey;
use super::unanswered::UnansweredQuestion;
use crate::base::limits;
use crate::base::text::excerpt;
use crate::formats::notebook::CellKind;
use crate::render::markdown::without_base64;
use crate::syntax::parts::parts;

const MOST_STATEMENTS: usize = 500;

pub struct Drafter<'a> {
    pub lab: &'a Lab<'a>,
    pub survey: LabSurvey,
    pub images: ImageStore<'a>,
    pub parts: Vec<DraftPart>,
    pub scope: NotebookScope,
    /// All that the lab has defined so far, whatever became of it.
    pub defined: DefinitionsByName,
    /// The task that each of the student's functions and variables belongs to, by its place in `parts`.
    pub tasks: BTreeMap<String, usize>,
    /// The cells that only set up the notebook.
    pub left_out: BTreeSet<usize>,
    /// The last cell of prose, from which a task may yet take its question.
    pub pending: Vec<ProseBlock>,
    /// All the prose since the last task.
    pub story: String,
    /// What the cells since the last task define, if they do nothing else.
    pub fresh_helpers: Vec<String>,
    pub revealing: Revealing,
    pub unanswered: Option<UnansweredQuestion>,
    /// The number of the question that the prose has reached.
    pub label: Option<String>,
    /// How often each has been wanted.
    ids: BTreeMap<String, usize>,
    /// The tasks that each marked question's points are shared among.
    credited: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'a> Drafter<'a> {
    pub fn new(lab: &'a Lab<'a>, survey: LabSurvey, images: ImageStore<'a>) -> Drafter<'a> {
        Drafter {
            scope: survey.solutions_helpers(),
            left_out: lab.settings.iter().copied().collect(),
            lab,
            survey,
            images,
            parts: Vec::new(),
            defined: DefinitionsByName::default(),
            tasks: BTreeMap::new(),
            pending: Vec::new(),
            story: String::new(),
            fresh_helpers: Vec::new(),
            revealing: Revealing::Nothing,
            unanswered: None,
            label: None,
            ids: BTreeMap::new(),
            credited: BTreeMap::new(),
        }
    }

    pub fn take(&mut self, cell: &SourceCell) {
        match readable(cell) {
            Ok(versions) if cell.saved.kind == CellKind::Code => self.take_code(cell, &versions),
            Ok(versions) => self.take_prose(cell, &versions),
            Err(reason) => self.leave_to_do(cell, reason, &cell.text),
        }
        // Tests that could not be placed still say what their question is worth.
        if matches!(cell.role, CellRole::Tests | CellRole::HiddenTests)
            && cell.question.is_some_and(|question| !self.credited.contains_key(&question))
            && let Some(last) = self.parts.iter().rposition(|part| matches!(part, DraftPart::Task(_)))
        {
            self.credit(cell, last);
        }
    }

    pub fn finish(&mut self) {
        if let Some(last) = self.lab.cells.last() {
            self.close_question(last, None);
        }
        self.flush();
        for part in &mut self.parts {
            if let DraftPart::Task(DraftTask { goal: DraftGoal::Function(function), .. }) = part {
                function.gather_later_solutions(&self.scope);
            }
        }
        for (&question, tasks) in &self.credited {
            let Some(points) = self.lab.questions[question].worth() else { continue };
            for &place in tasks {
                if let DraftPart::Task(task) = &mut self.parts[place] {
                    let sum = task.points.unwrap_or_default() + points / tasks.len() as f64;
                    task.points = Some(sum.clamp(0.0, limits::POINTS.max as f64));
                }
            }
        }
    }

    pub fn flush(&mut self) {
        let paragraphs = self.pending.drain(..).map(|block| DraftPart::Prose(block.text));
        self.parts.extend(paragraphs);
    }

    pub fn show(&mut self, markdown: String) {
        self.flush();
        self.parts.push(DraftPart::Prose(markdown));
    }

    pub fn leave_to_do(&mut self, cell: &SourceCell, message: &str, text: &str) {
        self.flush();
        let text = without_base64(text);
        match self.parts.last_mut() {
            Some(DraftPart::ToDo { cell: number, message: same, text: above })
                if *number == cell.number && same == message =>
            {
                above.extend([if above.ends_with('\n') { "" } else { "\n" }, &text]);
            }
            _ => self.parts.push(DraftPart::ToDo { cell: cell.number, message: message.into(), text }),
        }
    }

    /// A task for an answer in words. `more` follows the question in the prose.
    pub fn add_written(&mut self, cell: &SourceCell, more: Vec<String>, model: &str) {
        let is_worth_its_own = cell.question.is_some_and(|own| {
            let has_last = |tasks: &BTreeSet<usize>| tasks.iter().any(|task| task + 1 == self.parts.len());
            self.lab.questions[own].worth().is_some()
                && self.credited.iter().any(|(&other, tasks)| other != own && has_last(tasks))
        });
        // A solution may follow its prompt, or take several cells.
        if let Some(DraftPart::Task(DraftTask { goal: DraftGoal::Text, model: earlier, .. })) =
            self.parts.last_mut()
            && self.pending.is_empty()
            && more.is_empty()
            && !is_worth_its_own
        {
            earlier.extend(["\n", &without_base64(model)]);
            return self.credit(cell, self.parts.len() - 1);
        }
        let mut asking = Asking::taken_from(&mut self.pending);
        asking.ask.extend(more);
        if let Some(heading) =
            self.pending.last().filter(|last| last.kind == ProseKind::Heading && asking.ask.is_empty())
        {
            asking
                .ask
                .extend(heading.text.lines().next().map(|words| words.trim_matches(['#', ' ']).to_string()));
        }
        self.add_task(cell, asking, DraftGoal::Text, model);
    }

    pub fn add_task(&mut self, cell: &SourceCell, asking: Asking, goal: DraftGoal, model: &str) {
        self.flush();
        let name = match &goal {
            DraftGoal::Function(function) => Some(&function.name),
            DraftGoal::Value { name, .. } => Some(name),
            DraftGoal::Text => None,
        };
        self.tasks.extend(name.map(|name| (name.clone(), self.parts.len())));
        let marked = cell.question.and_then(|question| self.lab.questions[question].name.clone());
        let own = name.filter(|_| matches!(goal, DraftGoal::Function(_))).cloned();
        let id = own.or(marked).or_else(|| Some(format!("q{}", self.label.as_ref()?)));
        let id = self.unused_id(&id.unwrap_or_else(|| format!("cell-{}", cell.number)));
        self.credit(cell, self.parts.len());
        self.parts.push(DraftPart::Task(DraftTask {
            cell: cell.number,
            id,
            asking,
            goal,
            model: without_base64(model),
            points: None,
        }));
        self.unanswered = None;
        self.story.clear();
        self.fresh_helpers.clear();
    }

    /// Those that would be the same are lettered.
    fn unused_id(&mut self, wanted: &str) -> String {
        let wanted = excerpt(wanted).replace(|mark: char| !mark.is_alphanumeric() && mark != '_', "-");
        let uses = self.ids.entry(wanted.to_lowercase()).or_default();
        *uses += 1;
        match ('a'..='z').nth(*uses - 1) {
            Some('a') => wanted,
            Some(letter) => format!("{wanted}.{letter}"),
            None => format!("{wanted}.{uses}"),
        }
    }

    pub fn credit(&mut self, cell: &SourceCell, task: usize) {
        if let Some(question) = cell.question {
            self.credited.entry(question).or_default().insert(task);
        }
    }

    pub fn goal_of(&mut self, name: &str) -> Option<&mut DraftGoal> {
        match &mut self.parts[*self.tasks.get(name)?] {
            DraftPart::Task(task) => Some(&mut task.goal),
            _ => None,
        }
    }
}

/// Or else why none of the cell is used.
fn readable(cell: &SourceCell) -> Result<CellVersions, &'static str> {
    let is_hidden = match cell.saved.kind {
        CellKind::Code => cell.role == CellRole::Removed,
        CellKind::Markdown => matches!(cell.role, CellRole::Removed | CellRole::Folded),
        CellKind::Raw => cell.role == CellRole::Ordinary,
    };
    let unpaired =
        "Its BEGIN and END markers do not pair up, so none of it is used. Mend them, and import again.";
    match cell.saved.kind {
        _ if is_hidden && !cell.text.trim().is_empty() => {
            Err("This cell is raw or hidden. Move to the prose any of it that students should read.")
        }
        CellKind::Code
            if cell.text.len() > limits::PYTHON_BYTES.max || parts(&cell.text).len() > MOST_STATEMENTS =>
        {
            Err("This is too much code for a task. Give each task the part that it needs.")
        }
        CellKind::Code => CellVersions::of_code(&cell.text).ok_or(unpaired),
        _ => CellVersions::of_prose(&cell.text).ok_or(unpaired),
    }
}
