//! A goal made exact against the shell that its task's setup left. It holds all that judging needs, so
//! nothing that the student does to their own shell can change it.

use std::rc::Rc;

use num_bigint::BigUint;

use super::Task;
use super::goal::{Goal, letters};
use super::task::Choice;
use crate::base::{Kind, Result, limits};
use crate::files::work::Evidence;
use crate::hanoi::{Plan, Position};
use crate::shell::graphs::lookup::Wanted;
use crate::shell::graphs::route::Path;
use crate::shell::graphs::{measure, route};
use crate::shell::stepping::quiz;
use crate::shell::{Powers, Report, Shell, Value, induction};
use crate::syntax::word::quote;
use crate::syntax::{Args, expression, names};

/// The answer where there is no path, and so no distance.
pub const NONE: &str = "none";

#[derive(Clone)]
pub enum Key {
    Board {
        start: Position,
        target: Position,
        within: Option<BigUint>,
    },
    Path(Rc<Path>),
    Number {
        value: Option<BigUint>,
        is_distance: bool,
        worked_out_by: Powers,
    },
    Formula,
    Recursion(Option<BigUint>),
    Letters {
        accepted: Vec<String>,
        options: Vec<Choice>,
        is_order: bool,
    },
    /// A shell with the quiz just opened.
    Quiz(Rc<Shell>),
}

impl Key {
    /// Also readies the shell: its board becomes the start of the game, or its quiz is opened.
    pub fn prepare(task: &Task, shell: &mut Shell) -> Result<Key> {
        let options = task.options.clone();
        Ok(match &task.goal {
            Goal::Board { target, within } => {
                shell.restart_here();
                board(shell.game().position(), target.as_ref(), within.clone())?
            }
            Goal::Path(names) => Key::Path(Rc::new(
                shell.shortest_path(shell.graphs().query(&mut Args::of(names), Wanted::Two)?)?,
            )),
            Goal::Number(value) => {
                Key::Number { value: Some(value.clone()), is_distance: false, worked_out_by: Powers::empty() }
            }
            Goal::NumberOf(command) => number_of(&mut shell.clone(), &mut Args::of(command))?,
            Goal::Formula => Key::Formula,
            Goal::Recursion(moves) => Key::Recursion(moves.clone()),
            Goal::Choice(letter) => {
                Key::Letters { accepted: vec![letter.to_string()], options, is_order: false }
            }
            Goal::Order(orders) => Key::Letters { accepted: orders.clone(), options, is_order: true },
            Goal::Quiz(command) => {
                open_quiz(shell, &mut Args::of(command))?;
                Key::Quiz(Rc::new(shell.clone()))
            }
        })
    }

    /// What would do this task's work.
    pub fn refuses(&self) -> Powers {
        let solving = Powers::MOVES_BOARD | Powers::REVEALS_SOLUTION;
        match self {
            Key::Board { .. } => solving | Powers::REPLAYS_KEPT,
            Key::Path(path) if path.query.network.has_positions() => solving | Powers::SEARCHES,
            Key::Path(_) => Powers::SEARCHES,
            Key::Number { worked_out_by, .. } => *worked_out_by,
            Key::Formula => Powers::NAMES_FORMULA,
            Key::Recursion(_) => Powers::REVEALS_SOLUTION,
            Key::Letters { .. } => Powers::empty(),
            Key::Quiz(shell) if shell.activity().is_some_and(|quiz| quiz.plan().is_some()) => solving,
            Key::Quiz(_) => Powers::SEARCHES,
        }
    }

    /// The command by which the task is done, which is never refused.
    pub fn command(&self) -> &'static str {
        match self {
            Key::Board { .. } => "move",
            Key::Formula => "guess",
            Key::Recursion(_) => "try",
            _ => "answer",
        }
    }

    /// What `answer` was given. Text that is no answer at all is an error, and so costs no attempt.
    pub fn read_answer(&self, args: &mut Args) -> Result<Evidence> {
        let span = args.span();
        let text = args.rest();
        let is_none = [NONE, "no", "no path", "-", "null"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let elsewhere = |how: &str| Err(Kind::State.error("This task does not take `answer`.").hint(how));
        match self {
            Key::Board { .. } => elsewhere("Move the disks with `move FROM TO`."),
            Key::Quiz(_) => {
                Err(Kind::State.error("This task's quiz is no longer open.").hint("`retry` starts it again."))
            }
            Key::Formula | Key::Recursion(_) => elsewhere(&format!("Use `{}`.", self.command())),
            _ if text.is_empty() => Err(args.missing("your answer")),
            Key::Path(_) if is_none => Ok(Evidence::Path(Vec::new())),
            Key::Path(_) => names::parse(text).map(Evidence::Path).map_err(|error| error.at(span)),
            Key::Number { .. } if is_none => Ok(Evidence::Number(NONE.into())),
            Key::Number { .. } => {
                if text.contains('=') {
                    // As in `n = 4` or `T(8) = 255`.
                    args.take_while(|c| c != '=');
                    args.symbol("=");
                }
                args.pop_if(|word| ["move", "moves", "step", "steps"].iter().any(|unit| word.is(unit)));
                Ok(Evidence::Number(args.parse_rest(expression::count)?.to_string()))
            }
            Key::Letters { options, is_order, .. } => {
                match letters(text, options)
                    .map_err(|error| error.at(span.clone()).hint("Enter shows the task again."))?
                {
                    given if given.len() > 1 && !is_order => {
                        Err(Kind::Syntax.error("Choose just one letter.").at(span))
                    }
                    given => Ok(Evidence::Letters(given)),
                }
            }
        }
    }

    /// The commands of `solution: auto`.
    pub fn solution(&self) -> Result<Vec<String>> {
        let answer = |text: String| vec![format!("answer {text}")];
        Ok(match self {
            Key::Board { start, target, .. } => {
                let plan = Plan::new(start, target);
                limits::AUTO_MOVES.check(plan.length())?;
                vec![
                    plan.moves()
                        .map(|made| format!("move {} {}", made.from, made.to))
                        .collect::<Vec<_>>()
                        .join("; "),
                ]
            }
            Key::Path(path) => {
                limits::AUTO_MOVES.check(path.distance().unwrap_or_default())?;
                answer(path.names().map_or(NONE.into(), |names| {
                    names.map(|name| quote(&name)).collect::<Vec<_>>().join(" -> ")
                }))
            }
            Key::Number { value, .. } => answer(value.as_ref().map_or(NONE.into(), BigUint::to_string)),
            Key::Formula => vec!["guess 2^n - 1".into()],
            Key::Recursion(_) => vec!["try helper(m-1, a, c), move(a, b), helper(m-1, c, b)".into()],
            Key::Letters { accepted, .. } => {
                answer(accepted[0].chars().map(String::from).collect::<Vec<_>>().join(" "))
            }
            Key::Quiz(opened) => {
                let (mut shell, mut commands) = (Shell::clone(opened), Vec::new());
                while shell.is_quizzing() {
                    let model = shell.model_answer()?;
                    limits::AUTO_MOVES.check(commands.len() + 1)?;
                    quiz::answer(&mut shell, &mut Args::of(&model))?;
                    commands.extend(answer(model));
                }
                commands
            }
        })
    }
}

fn board(start: &Position, target: Option<&Position>, within: Option<BigUint>) -> Result<Key> {
    let target = target.cloned().unwrap_or_else(|| start.solved());
    if target.disks() != start.disks() {
        let message =
            format!("The goal has {} disks, but the setup leaves {}.", target.disks(), start.disks());
        return Err(Kind::BadFile.error(message));
    }
    if target == *start {
        return Err(Kind::BadFile.error("This task starts solved: its setup leaves the board at the goal."));
    }
    Ok(Key::Board { start: start.clone(), target, within })
}

fn number_of(shell: &mut Shell, args: &mut Args) -> Result<Key> {
    let command = args.word("a command")?.text.to_ascii_lowercase();
    let (summary, key) = match command.as_str() {
        "count" => (induction::count(shell, args)?.summary(), "moves_needed"),
        "distance" => (route::distance(shell, args)?.summary(), "distance"),
        "paths" => (route::paths(shell, args)?.summary(), "count"),
        "diameter" => (measure::diameter(shell, args)?.summary(), "diameter"),
        "components" => (measure::components(shell, args)?.summary(), "count"),
        _ => {
            return Err(Kind::Syntax
                .error("`number of` takes `distance`, `count`, `diameter`, `paths` or `components`."));
        }
    };
    let worked_out_by = match summary.get("graph") {
        None => Powers::SOLVES,
        Some(Value::Text(graph)) if graph.starts_with("hanoi ") => Powers::SEARCHES | Powers::SOLVES,
        Some(_) => Powers::SEARCHES,
    };
    let value = if let Some(Value::Number(value)) = summary.get(key) { Some(value.clone()) } else { None };
    Ok(Key::Number { value, is_distance: matches!(key, "distance" | "diameter"), worked_out_by })
}

fn open_quiz(shell: &mut Shell, args: &mut Args) -> Result<quiz::Asked> {
    match args.word("`solve`, `bfs` or `dfs`")?.text.to_ascii_lowercase().as_str() {
        "solve" => quiz::quiz_solve(shell, args),
        "bfs" => quiz::quiz_bfs(shell, args),
        "dfs" => quiz::quiz_dfs(shell, args),
        _ => Err(Kind::Syntax.error("The quizzes are `solve`, `bfs` and `dfs`.")),
    }
}
