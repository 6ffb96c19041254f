//! A shell's state as plain data. `import` is the way back.

use std::rc::Rc;

use super::proofs::draft::Proving;
use super::proofs::sequences::definitions;
use super::python::CallRun;
use super::replaced::{Replaceable, Replaced, Replacements, UndoPoint};
use super::search::query::{Path, Query, Way};
use super::search::run::Method;
use super::search::{NamedGraph, Network};
use super::shell::{Context, Shell};
use super::stepping::{Activity, Subject};
use crate::base::Result;
use crate::formats::save::Save;
use crate::formats::shell::{
    ActivityState, GraphState, PathState, PieceState, ProofState, QueryState, QuizState, ReplacedState,
    ShellState, SubjectState, ValueState, WayState,
};
use crate::hanoi::Game;
use crate::render::{Summary, Value};

/// Exports any number of shells, and numbers their graphs and runs so that one which they share is listed once.
pub struct Exporter<'a> {
    context: &'a Context,
    pub graphs: Vec<NamedGraph>,
    pub runs: Vec<Rc<CallRun>>,
}

impl<'a> Exporter<'a> {
    pub fn new(context: &'a Context) -> Exporter<'a> {
        Exporter { context, graphs: Vec::new(), runs: Vec::new() }
    }

    pub fn shell(&mut self, shell: &Shell) -> Result<ShellState> {
        let Replacements { undoable, redoable } = &shell.replacements;
        Ok(ShellState {
            style: shell.style.name().to_string(),
            last: shell.last.as_ref().map(|last| summary(&last.summary())),
            game: Save::of(&all_redone(&shell.game)?, shell.kept.values()),
            undone: shell.game.undone(),
            aim: shell.aim.as_ref().map(ToString::to_string),
            graph: shell.graphs.chosen().map(|network| self.graph(network)),
            last_path: shell.graphs.last_path().map(|path| self.path(path)),
            activity: shell.activity().map(|activity| self.activity(activity)),
            scramble_seed: shell.scrambles.seed(),
            graph_seed: shell.graphs.seeds.seed(),
            has_used_seed: shell.has_used_seed,
            code: shell.program.source.clone(),
            sequences: definitions(&shell.sequences),
            proof: shell.proving.as_ref().map(proof),
            undoable: undoable.iter().map(|each| self.replaced(each)).collect::<Result<_>>()?,
            redoable: redoable.iter().map(|each| self.replaced(each)).collect::<Result<_>>()?,
        })
    }

    fn replaced(&mut self, replaced: &Replaced) -> Result<ReplacedState> {
        let piece = match &replaced.piece {
            Replaceable::Game(game) => {
                PieceState::Game { game: Save::of(&all_redone(game)?, []), undone: game.undone() }
            }
            Replaceable::Graph(network) => {
                PieceState::Graph(network.as_ref().map(|network| self.graph(network)))
            }
            Replaceable::Proof(proving) => PieceState::Proof(proving.as_ref().map(proof)),
        };
        let UndoPoint { actions, answers } = replaced.moment;
        Ok(ReplacedState { piece, actions, answers })
    }

    fn graph(&mut self, network: &Network) -> GraphState {
        let built_in = &self.context.built_in;
        match network {
            Network::Hanoi { disks, .. } => GraphState::Hanoi(*disks),
            Network::Stored(named) if named.is_words => GraphState::Words,
            Network::Stored(named) if built_in.example.is(named) => GraphState::Example,
            Network::Stored(named) => {
                let known = self.graphs.iter().position(|listed| listed.is(named));
                GraphState::Packed(known.unwrap_or_else(|| {
                    self.graphs.push(named.clone());
                    self.graphs.len() - 1
                }))
            }
        }
    }

    fn query(&mut self, query: &Query) -> QueryState {
        QueryState { graph: self.graph(&query.network), names: query.names(), notes: query.notes.clone() }
    }

    fn path(&mut self, path: &Path) -> PathState {
        let way = match &path.way {
            Way::Nodes(named, nodes) => WayState::Nodes(named.names(nodes).map(String::from).collect()),
            Way::Solver(_) => WayState::Solver,
            Way::Unreachable { reached } => WayState::Unreachable { reached: *reached },
        };
        PathState { query: self.query(&path.query), way }
    }

    fn activity(&mut self, activity: &Activity) -> ActivityState {
        let subject = match &activity.subject {
            Subject::Solver(plan) => {
                SubjectState::Solver { start: plan.start().to_string(), target: plan.target().to_string() }
            }
            Subject::Call(run) => {
                let known = self.runs.iter().position(|listed| Rc::ptr_eq(listed, run));
                SubjectState::Call(known.unwrap_or_else(|| {
                    self.runs.push(run.clone());
                    self.runs.len() - 1
                }))
            }
            Subject::Search(search) => match search.method() {
                Method::Bfs => SubjectState::Bfs(self.query(&search.query)),
                Method::Dfs => SubjectState::Dfs(self.query(&search.query)),
            },
        };
        ActivityState {
            subject,
            at: activity.at.to_string(),
            leaps: activity.leaps.iter().map(|(from, to)| (from.to_string(), to.to_string())).collect(),
            quiz: activity.quiz.as_ref().map(|quiz| QuizState {
                answers: quiz.answers.clone(),
                mistakes: quiz.mistakes,
                asks_for_list: quiz.asks_for_list,
                is_brisk: quiz.is_brisk,
            }),
        }
    }
}

fn all_redone(game: &Game) -> Result<Game> {
    let mut whole = game.clone();
    whole.redo(game.undone())?;
    Ok(whole)
}

fn proof(Proving { draft, actions, is_closed }: &Proving) -> ProofState {
    ProofState {
        sequences: definitions(&draft.sequences),
        claim: draft.claim.clone(),
        answers: draft.answers.clone(),
        actions: *actions,
        is_closed: *is_closed,
    }
}

fn summary(summary: &Summary) -> Vec<(String, ValueState)> {
    summary.entries().map(|(key, entry)| (key.to_string(), value(entry))).collect()
}

fn value(original: &Value) -> ValueState {
    match original {
        Value::Null => ValueState::Null,
        Value::Bool(truth) => ValueState::Bool(*truth),
        Value::Number(number) => ValueState::Number(number.to_string()),
        Value::Text(text) => ValueState::Text(text.clone()),
        Value::List(items) => ValueState::List(items.iter().map(value).collect()),
        Value::Object(inner) => ValueState::Object(summary(inner)),
    }
}
