//! Judges an attempt by its properties, so that every right answer passes, and says what is wrong with the rest.
//! The live shell and `grade` both come here.

use num_bigint::BigUint;

use super::key::{Key, NONE};
use super::task::Choice;
use crate::base::text::{commas, counted, excerpt};
use crate::base::{Cancel, Kind, Result};
use crate::files::save::Budget;
use crate::files::work::Evidence;
use crate::hanoi::induction::guess::Guess;
use crate::hanoi::induction::recursion::Trial;
use crate::hanoi::plan::distance;
use crate::hanoi::{Game, Position, state_graph};
use crate::shell::graphs::lookup::{self, Nodes};
use crate::shell::graphs::route::Path;
use crate::shell::stepping::quiz;
use crate::shell::{Powers, Shell};
use crate::syntax::{Args, body, expression, position};

/// What checking one formula or recursion is charged, in operations of a replay.
const ALGEBRA_COST: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub correct: bool,
    pub feedback: String,
}

fn right(feedback: impl Into<String>) -> Verdict {
    Verdict { correct: true, feedback: feedback.into() }
}

fn wrong(feedback: impl Into<String>) -> Verdict {
    Verdict { correct: false, feedback: feedback.into() }
}

fn either(correct: bool, otherwise: &str) -> Verdict {
    if correct { right("") } else { wrong(otherwise) }
}

impl Key {
    /// `allowed` is what the task's `allow:` lets the student's commands do.
    pub fn judge(
        &self,
        evidence: &Evidence,
        allowed: Powers,
        budget: &mut Budget,
        cancel: &Cancel,
    ) -> Result<Verdict> {
        Ok(match (self, evidence) {
            (Key::Board { start, target, within }, Evidence::Game(save)) => {
                game(&save.replay(budget)?.0, start, target, within.as_ref(), allowed)
            }
            (Key::Path(shortest), Evidence::Path(names)) => {
                budget.spend(names.len())?;
                path(shortest, names)
            }
            (Key::Number { value, is_distance, .. }, Evidence::Number(text)) => {
                let given = if text == NONE { None } else { Some(expression::digits(text)?) };
                number(given.as_ref(), value.as_ref(), *is_distance)
            }
            (Key::Formula, Evidence::Formula(text)) => {
                budget.spend(ALGEBRA_COST)?;
                either(
                    Guess::check(&expression::formula(text)?, cancel)?.is_proved(),
                    "The task needs a formula that is proved.",
                )
            }
            (Key::Recursion(wanted), Evidence::Recursion(text)) => {
                budget.spend(ALGEBRA_COST)?;
                recursion(&Trial::run(&body::parse(text)?, cancel)?, wanted.as_ref())
            }
            (Key::Letters { accepted, options, is_order }, Evidence::Letters(given)) => {
                letters(given, accepted, options, *is_order)
            }
            (Key::Quiz(opened), Evidence::Quiz(answers)) => {
                let mut shell = Shell::clone(opened);
                for (index, answer) in answers.iter().enumerate() {
                    // Each answer copies the list of those before it.
                    budget.spend(answer.len() + index / 16)?;
                    quiz::answer(&mut shell, &mut Args::of(answer))?;
                }
                either(!shell.is_quizzing(), "The quiz is not finished.")
            }
            _ => return Err(Kind::State.error("That is an answer to another kind of task.")),
        })
    }
}

fn game(
    game: &Game,
    start: &Position,
    target: &Position,
    within: Option<&BigUint>,
    allowed: Powers,
) -> Verdict {
    let (made, fewest) = (game.moves_made(), distance(start, target));
    let reached = if target.is_solved() { "Solved" } else { "That is the position" };
    if game.start() != start {
        wrong(
            "That game did not begin from the task's board, so it does not count. `retry` brings the board back.",
        )
    } else if game.position() != target {
        wrong("The disks are not where the task wants them.")
    } else if (game.used_solver() && !allowed.contains(Powers::MOVES_BOARD))
        || (game.solutions_used().next().is_some() && !allowed.contains(Powers::REPLAYS_KEPT))
    {
        wrong("Not all of those moves were your own. `retry` starts again.")
    } else if let Some(within) = within.filter(|&within| made > within) {
        wrong(format!(
            "{reached}, but in {} where {} will do. `retry` starts again.",
            counted(made, "move"),
            commas(within)
        ))
    } else if *made > fewest && !target.is_solved() {
        right(format!("{reached}, in {}. The fewest is {}.", counted(made, "move"), commas(fewest)))
    } else {
        right("")
    }
}

fn recursion(trial: &Trial, wanted: Option<&BigUint>) -> Verdict {
    match (wanted, trial.counts.get(2)) {
        _ if !trial.works() => wrong("The task needs steps that work for every size."),
        (Some(wanted), taken) if taken.map(|&taken| BigUint::from(taken)).as_ref() != Some(wanted) => {
            wrong(format!(
                "That works, but this task wants the method that takes {} for 3 disks.",
                counted(wanted, "move")
            ))
        }
        _ => right(""),
    }
}

fn path(shortest: &Path, names: &[String]) -> Verdict {
    let (from, to) = (shortest.query.name(0), shortest.query.name(1));
    if names.is_empty() {
        return either(shortest.distance().is_none(), &format!("There is a path from {from} to {to}."));
    }
    let walked = match walk(&shortest.query.nodes, names) {
        Ok(walked) => walked,
        Err(fault) => return wrong(fault),
    };
    if from != to && (walked.first(), walked.last()) == (Some(&to), Some(&from)) {
        return wrong(format!("That runs from {to} to {from}. Turn it round."));
    }
    if walked.first() != Some(&from) {
        return wrong(format!("The path must begin at {from}. Write every node, both ends included."));
    }
    if walked.last() != Some(&to) {
        return wrong(format!("Those steps are real, but the path must end at {to}."));
    }
    match shortest.distance().map(|fewest| BigUint::from(walked.len() - 1) - fewest) {
        Some(extra) if extra == 1u8.into() => {
            wrong("That is a real path, but one step longer than the shortest.")
        }
        Some(extra) if extra > BigUint::ZERO => {
            wrong(format!("That is a real path, but {extra} steps longer than the shortest."))
        }
        _ => right(format!("That is a shortest path: {}.", counted(walked.len() - 1, "step"))),
    }
}

/// The exact names, if each is a node and has an edge to the next.
fn walk(graph_of: &Nodes, names: &[String]) -> Result<Vec<String>, String> {
    fn follow<N>(
        names: &[String],
        find: impl Fn(&str) -> Option<N>,
        has_edge: impl Fn(&N, &N) -> bool,
        name: impl Fn(&N) -> String,
    ) -> Result<Vec<String>, String> {
        let unknown = |name: &str| {
            format!("This task's graph has no node \"{}\". Put arrows (->) between the nodes.", excerpt(name))
        };
        let nodes: Vec<N> =
            names.iter().map(|name| find(name).ok_or_else(|| unknown(name))).collect::<Result<_, _>>()?;
        match nodes.windows(2).find(|pair| !has_edge(&pair[0], &pair[1])) {
            Some(pair) => Err(format!("There is no edge from {} to {}.", name(&pair[0]), name(&pair[1]))),
            None => Ok(nodes.iter().map(name).collect()),
        }
    }
    match graph_of {
        Nodes::Stored(named, _) => {
            let graph = &named.graph;
            follow(
                names,
                |name| lookup::node(graph, name),
                |a, b| graph.neighbors(*a).contains(b),
                |node| graph.name(*node).to_string(),
            )
        }
        Nodes::Positions(ends) => follow(
            names,
            |name| position::parse(name)?.ok().filter(|position| position.disks() == ends[0].disks()),
            |a, b| state_graph::neighbors(a).any(|next| next == *b),
            |position| position.to_string(),
        ),
    }
}

fn number(given: Option<&BigUint>, value: Option<&BigUint>, is_distance: bool) -> Verdict {
    match (given, value) {
        _ if given == value => right(""),
        (None, _) => wrong("There is such a number."),
        (_, None) => wrong("No path has that length. Which nodes can the start reach?"),
        (Some(given), Some(value)) if is_distance && *given == value + 1u8 => {
            wrong("That is too high. Did you count the nodes of a path, and not its steps?")
        }
        _ => wrong(if given > value { "That is too high." } else { "That is too low." }),
    }
}

fn letters(given: &str, accepted: &[String], options: &[Choice], is_order: bool) -> Verdict {
    let why = |letter: char| {
        options.iter().find(|option| option.letter == letter).and_then(|option| option.why.as_deref())
    };
    let why_chosen = given.chars().next().and_then(why).filter(|_| !is_order);
    if accepted.iter().any(|order| order == given) {
        return right(why_chosen.unwrap_or_default());
    }
    if !is_order {
        return wrong(why_chosen.unwrap_or("Read the options again, or type `hint`."));
    }
    if let Some(stray) = given.chars().find(|&letter| accepted.iter().all(|order| !order.contains(letter))) {
        return wrong(format!("Line {stray} does not belong. {}", why(stray).unwrap_or_default()).trim_end());
    }
    let agreeing = |order: &&String| order.chars().zip(given.chars()).take_while(|(a, b)| a == b).count();
    let Some(nearest) = accepted.iter().max_by_key(agreeing) else { return wrong("") };
    let missing = nearest.chars().filter(|&letter| !given.contains(letter)).count();
    match given.chars().nth(agreeing(&nearest)) {
        Some(early) if missing == 0 => {
            wrong(format!("Those are the right lines, but line {early} comes too soon."))
        }
        _ => wrong(format!("Those lines all belong, but you need {}.", counted(missing, "more line"))),
    }
}
