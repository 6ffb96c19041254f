//! A `task` block, from which instances are drawn.

use std::ops::Range;
use std::rc::Rc;

use super::fields::{
    Field, Fields, GIVEN, JUDGE, MODEL_CODE, STARTER, WRONG_CODE, has_open_fence, markdown, sentence,
};
use super::function::FunctionSpec;
use super::instance::Instance;
use super::options::Lettering;
use super::source_lines::{Problem, Script};
use super::variables::{Variables, declares};
use crate::base::limits;
use crate::base::random::derive_seed;
use crate::base::text::{commas, listed};
use crate::formats::points::Points;
use crate::formats::status::Status;
use crate::formats::work::Drawn;
use crate::syntax::python::{tokens, whole_lines};

const SINGLE_KEYS: [&str; 12] = [
    "id",
    "ask",
    "goal",
    "show",
    "draft",
    "worked",
    "mastery",
    "leaps",
    "hypothesis",
    "pool",
    "revise",
    "points",
];
/// Those that decide which answers are right.
const JUDGED_KEYS: [&str; 10] =
    ["vary", "let", "setup", "option", "goal", "allow", "case", "must", "compare", "leaps"];
const WORDED_KEYS: [&str; 5] = ["ask", "option", "vary", "let", "setup"];
const TRIES_OF_ONE_WHO_KNOWS: u64 = 3;

#[derive(Debug)]
pub struct Task {
    pub id: String,
    pub id_line: usize,
    /// Changes whenever an answer's verdict could. It is stored with each attempt, so it must be worked out in the
    /// same way in every release.
    pub version: u32,
    /// What it asks, as it was written. It is stored with the work on an instructor's task.
    pub wording: String,
    pub has_mastery: bool,
    /// Of the tasks that share one, each student is set one.
    pub pool: Option<String>,
    /// The name of the lesson that teaches what it needs.
    pub revise: Option<String>,
    points: Option<Points>,
    /// The instance of seed 0.
    pub sample: Rc<Instance>,
    fields: Fields,
}

impl Task {
    pub fn points(&self) -> Points {
        self.points.unwrap_or(Points::ONE)
    }

    pub fn sets_points(&self) -> bool {
        self.points.is_some()
    }

    pub fn has_variables(&self) -> bool {
        self.fields.0.iter().any(declares)
    }

    pub fn has_varied_setup(&self) -> bool {
        self.fields.all("setup").any(|setup| setup.text.contains('$'))
    }

    /// Its `given` and its starter, unless they are other code for each student.
    pub fn fixed_code(&self) -> impl Iterator<Item = &str> {
        let code = [GIVEN, STARTER].into_iter().filter_map(|key| Some(self.fields.first(key)?.text.as_str()));
        code.filter(|code| !self.has_variables() || !code.contains('$'))
    }

    /// For any instance after a student's first.
    pub fn later_lettering(&self) -> Lettering {
        if self.has_mastery { Lettering::Shuffled } else { Lettering::AsWritten }
    }

    /// Whether it is worth doing again once it has been got right: it varies, or its answer has to be made.
    pub fn bears_repeating(&self) -> bool {
        let is_made = self.sample.function_name().is_some() || self.sample.goal.claim().is_some();
        self.has_variables() || self.has_mastery || is_made
    }

    /// The lesson to go back to, for a student who has not done the task, or only after many tries.
    pub fn to_revise(&self, status: Status, attempts: u64) -> Option<&str> {
        self.revise.as_deref().filter(|_| !status.is_answered() || attempts > TRIES_OF_ONE_WHO_KNOWS)
    }

    /// Whether it has Python that would give its answer away.
    pub fn has_secret_code(&self) -> bool {
        [MODEL_CODE, JUDGE, WRONG_CODE].into_iter().any(|key| self.fields.first(key).is_some())
    }

    /// Those of its lesson that each takes, counting from 1.
    pub fn lines_of_hidden_cases(&self) -> impl Iterator<Item = Range<usize>> {
        self.fields.all("hidden").map(|case| case.line..case.line + case.text.split('\n').count())
    }

    /// What `check` refuses, though a student can take the task.
    pub fn slips(&self) -> Vec<Problem> {
        self.sample.goal.function().map(|function| function.slips(&self.fields)).unwrap_or_default()
    }

    /// All else of it that may be run for a student, as it was written.
    pub fn runnable_text(&self) -> String {
        let line = |Field { key, value }: &Field| match *key {
            STARTER | GIVEN => Some(value.text.clone()),
            "vary" | "setup" => Some(format!("{key}: {}\n", value.text)),
            _ => None,
        };
        self.fields.0.iter().filter_map(line).collect()
    }

    /// What may be a slip in the use of its variables.
    pub fn doubts(&self) -> Vec<Problem> {
        let Ok(variables) = Variables::draw(&self.fields, 0) else { return Vec::new() };
        let doubt = |value: &Script| Some(Problem::new(value.line, variables.doubt(&value.text)?));
        self.fields.0.iter().filter_map(|field| doubt(&field.value)).collect()
    }

    /// Those that tell the instance with this seed from others, which is quicker than drawing the whole of it.
    pub fn values(&self, seed: u32) -> Option<String> {
        Some(Variables::draw_varied(&self.fields, seed).ok()?.listed())
    }

    pub fn drawn(&self, seed: u32) -> Drawn {
        Drawn { values: self.values(seed).unwrap_or_default(), seed }
    }

    /// Whether every instance has the same answer, or the same options for it, however the rest is dressed.
    pub fn has_one_answer(&self) -> bool {
        self.sample.states_its_answer() && self.fields.all("goal").all(|goal| !goal.text.contains('$'))
    }

    pub fn instance(&self, seed: u32, lettering: Lettering) -> Result<Rc<Instance>, Problem> {
        if !self.has_variables() && lettering == Lettering::AsWritten {
            return Ok(self.sample.clone());
        }
        Instance::draw(&self.fields, seed, lettering).map(Rc::new)
    }
}

/// `with_links` writes into a piece of Markdown the addresses that the rest of the lesson defines.
pub(super) fn parse(
    block: &Script,
    code: Vec<Field>,
    with_links: &dyn Fn(&str) -> String,
) -> Result<Task, Vec<Problem>> {
    let mut problems = Vec::new();
    let mut fields = Fields::read(block, &mut problems);
    for field in fields.0.iter_mut().filter(|field| matches!(field.key, "ask" | "worked")) {
        if field.value.text.contains(']') {
            field.value.text = with_links(&markdown(&field.value.text));
        }
    }
    fields.0.extend(code);
    for key in SINGLE_KEYS.into_iter().chain([STARTER, MODEL_CODE, GIVEN, JUDGE]) {
        if let Some(repeat) = fields.all(key).nth(1) {
            problems.push(Problem::new(repeat.line, format!("This task already has `{key}`.")));
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    of_fields(fields, block.line - 1).map_err(|problem| vec![problem])
}

fn of_fields(fields: Fields, fence_line: usize) -> Result<Task, Problem> {
    let required = ["id", "ask", "goal"];
    let [Some(id), Some(_), Some(_)] = required.map(|key| fields.first(key)) else {
        return Err(lacking(&fields, fence_line));
    };
    let sample = Instance::draw(&fields, 0, Lettering::AsWritten)?;
    if sample.solution.is_empty() && sample.model_code.is_none() && sample.is_judged() {
        return Err(lacking(&fields, fence_line));
    }
    let mut version = 0;
    for field in fields.0.iter().filter(|field| JUDGED_KEYS.contains(&field.key)) {
        version = derive_seed(version, &[field.key, &sentence(&field.value.text)]);
    }
    let rests_on_solution = sample.goal.function().is_none_or(FunctionSpec::rests_on_solution);
    for key in [GIVEN, JUDGE].into_iter().chain(rests_on_solution.then_some(MODEL_CODE)) {
        if let Some(code) = fields.first(key) {
            version = derive_seed(version, &[key, &bare_code(&code.text)]);
        }
    }
    // No verdict would show that an answer in words was about something else.
    let worded_keys = if sample.is_judged() { &WORDED_KEYS[..2] } else { &WORDED_KEYS };
    let lines = worded_keys.iter().flat_map(|key| fields.all(key)).map(|value| sentence(&value.text));
    Ok(Task {
        wording: lines.collect::<Vec<_>>().join("\n"),
        id: sentence(&id.text),
        id_line: id.line,
        version: version as u32,
        has_mastery: fields.is_yes("mastery")?,
        pool: fields.first("pool").map(|pool| sentence(&pool.text).to_lowercase()),
        revise: fields.first("revise").map(|lesson| sentence(&lesson.text)),
        points: fields.first("points").map(points_in).transpose()?,
        sample: Rc::new(sample),
        fields,
    })
}

fn points_in(value: &Script) -> Result<Points, Problem> {
    let most = commas(limits::POINTS.max);
    Points::parse(&value.text).ok_or_else(|| {
        Problem::new(value.line, format!("`points` must be a number from 0 to {most}, such as 2 or 0.25."))
    })
}

/// Without its comments, empty lines and spacing, which change no verdict.
fn bare_code(code: &str) -> String {
    let bare_line = |line: &str| {
        let words: Vec<&str> = tokens(line).filter(|&word| word != "\n").collect();
        let indentation = &line[..line.len() - line.trim_start().len()];
        (!words.is_empty()).then(|| format!("{indentation}{}\n", words.join(" ")))
    };
    whole_lines(code).into_iter().filter_map(bare_line).collect()
}

fn lacking(fields: &Fields, fence_line: usize) -> Problem {
    let missing = ["id", "ask", "goal", "solution"].into_iter().filter(|key| fields.first(key).is_none());
    let missing = listed(missing.map(|key| format!("`{key}`")), "and");
    let problem = Problem::new(fence_line, format!("This task needs {missing}."));
    match fields.0.last().filter(|last| has_open_fence(&last.value.text)) {
        Some(_) => {
            problem.hint("The fence that ends its code has ended the task too. Give the task four backticks.")
        }
        None => problem,
    }
}
