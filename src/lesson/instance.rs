//! A task as one student is set it, with every variable given its value.

use super::fields::{Field, Fields, GIVEN, MODEL_CODE, STARTER, markdown, one_line, sentence};
use super::goal::{Goal, GoalMarking};
use super::goals;
use super::options::{Choice, Lettering, TaskOptions};
use super::source_lines::{Problem, Script};
use super::variables::Variables;
use crate::base::limits;
use crate::base::text::first_sentence;
use crate::syntax::code::has_code;

const GIVEN_OPENING: &str = "\n\nThis is given to you:";

#[derive(Debug)]
pub struct Instance {
    /// Such as "n = 4, w = cat".
    pub values: String,
    pub ask: String,
    pub setup: Vec<Script>,
    pub showing: Showing,
    /// An answer to be mended, which a field begins with.
    pub draft: Option<String>,
    pub goal: Box<dyn Goal>,
    pub goal_line: usize,
    pub options: TaskOptions,
    pub hints: Vec<String>,
    /// How this instance is solved, in Markdown.
    pub worked: Option<String>,
    pub foreseen: Vec<Foreseen>,
    pub solution: Vec<Script>,
    /// Python, for a `function` goal.
    pub starter: Option<String>,
    pub model_code: Option<Script>,
    /// With any other goal, the `python solution` is what the task is about. It is read, and never run.
    pub subject_code: Option<String>,
    pub allow: Vec<Script>,
    pub refuse: Vec<Script>,
}

/// What is shown of the setup's board or graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// Whatever suits the goal.
    Usual,
    Board,
    Picture,
    Lists,
    Nothing,
}

/// A wrong answer that the author expects.
#[derive(Debug)]
pub struct Foreseen {
    pub answer: Script,
    pub why: Option<String>,
    /// The same for every instance.
    pub mistake: String,
}

impl Instance {
    /// `written` has an `ask` and a `goal`.
    pub(super) fn draw(written: &Fields, seed: u32, lettering: Lettering) -> Result<Instance, Problem> {
        let variables = Variables::draw(written, seed)?;
        let fields = variables.fill_in(written)?;
        let [ask, goal] = ["ask", "goal"].map(|key| fields.first(key).cloned().unwrap_or_default());
        let (choices, foreseen) = explained(&fields, written, &variables)?;
        let options = TaskOptions::new(choices, lettering, seed);
        let goal_line = goal.line;
        let goal = Script { text: one_line(&goal.text), line: goal_line };
        let goal = goals::parse(&goal, &options, &fields)?;
        let given = fields
            .first(GIVEN)
            .filter(|code| has_code(&code.text))
            .map(|code| format!("{GIVEN_OPENING}{}", fenced(code.text.trim_end())));
        let starter = fields.first(STARTER).map(|code| code.text.trim_end().to_string());
        let shown_starter = starter.iter().map(|code| fenced(code));
        let (code, wants_code) = (fields.first(MODEL_CODE), goal.function().is_some());
        Ok(Instance {
            values: variables.listed(),
            ask: markdown(&ask.text) + &given.unwrap_or_default() + &shown_starter.collect::<String>(),
            setup: fields.commands("setup"),
            showing: fields.first("show").map_or(Ok(Showing::Usual), showing)?,
            draft: fields.first("draft").map(|draft| one_line(&draft.text)),
            goal,
            goal_line,
            options,
            hints: fields.all("hint").map(|hint| sentence(&hint.text)).collect(),
            worked: fields.first("worked").map(|worked| markdown(&worked.text)),
            foreseen,
            solution: fields.commands("solution"),
            starter,
            model_code: code.filter(|_| wants_code).cloned(),
            subject_code: code.filter(|_| !wants_code).map(|code| code.text.clone()),
            allow: fields.commands("allow"),
            refuse: fields.commands("refuse"),
        })
    }

    /// If not, any answer closes the task, and is kept for a person to read.
    pub fn is_judged(&self) -> bool {
        self.goal.marking() != GoalMarking::ByTeacher
    }

    /// Whether its goal gives only the answer, so that the question is all in its wording.
    pub fn states_its_answer(&self) -> bool {
        self.goal.marking() == GoalMarking::Stated
    }

    /// That of the function which the student must write.
    pub fn function_name(&self) -> Option<&str> {
        Some(&self.goal.function()?.name)
    }

    /// `ask` without the starter code, for a front end that has that in its editor.
    pub fn question(&self) -> &str {
        self.starter.as_ref().and_then(|code| self.ask.strip_suffix(&fenced(code))).unwrap_or(&self.ask)
    }

    /// Without the code that is given, too.
    pub fn question_alone(&self) -> &str {
        let has_given = self.goal.function().is_some_and(|function| has_code(&function.code.given));
        self.question()
            .rsplit_once(GIVEN_OPENING)
            .filter(|_| has_given)
            .map_or(self.question(), |(alone, _)| alone)
    }

    /// A written solution names the options as they were written, so it is no use once they are shuffled.
    pub fn is_solved_automatically(&self) -> bool {
        self.options.are_shuffled()
            || self.solution.iter().all(|script| script.text.eq_ignore_ascii_case("auto"))
    }

    pub fn solution_line(&self) -> usize {
        self.solution.first().or(self.model_code.as_ref()).map_or(self.goal_line, |script| script.line)
    }
}

fn fenced(code: &str) -> String {
    format!("\n\n~~~~python\n{code}\n~~~~")
}

fn showing(value: &Script) -> Result<Showing, Problem> {
    match value.text.to_ascii_lowercase().as_str() {
        "board" => Ok(Showing::Board),
        "picture" => Ok(Showing::Picture),
        "lists" => Ok(Showing::Lists),
        "nothing" => Ok(Showing::Nothing),
        _ => Err(Problem::new(value.line, "`show` must be `board`, `picture`, `lists` or `nothing`.")),
    }
}

/// The options and the wrong answers, each with the `why` that follows it.
fn explained(
    fields: &Fields,
    written: &Fields,
    variables: &Variables,
) -> Result<(Vec<Choice>, Vec<Foreseen>), Problem> {
    let (mut choices, mut foreseen, mut latest) = (Vec::<Choice>::new(), Vec::<Foreseen>::new(), "");
    for (Field { key, value }, unfilled) in fields.0.iter().zip(&written.0) {
        let (text, unfilled) = (sentence(&value.text), variables.named_in(&sentence(&unfilled.value.text)));
        match (*key, latest, choices.last_mut(), foreseen.last_mut()) {
            ("option", ..) => {
                let letter = ('a'..='z').nth(choices.len());
                let letter = letter.ok_or(Problem { line: value.line, error: limits::OPTIONS.exceeded() })?;
                choices.push(Choice { letter, written_letter: letter, text, unfilled, why: None });
            }
            ("wrong", ..) => {
                let answer = Script { text: one_line(&value.text), line: value.line };
                foreseen.push(Foreseen { answer, why: None, mistake: unfilled });
            }
            ("why", "option", Some(choice), _) => choice.why = Some(text),
            ("why", "wrong", _, Some(wrong)) => {
                wrong.why = Some(text);
                wrong.mistake = first_sentence(&unfilled).to_string();
            }
            ("why", ..) => {
                return Err(Problem::new(value.line, "Each `why` must follow its own `option` or `wrong`."));
            }
            _ => continue,
        }
        latest = key;
    }
    Ok((choices, foreseen))
}
