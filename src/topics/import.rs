//! A shell rebuilt from what `export` made of it. Games are replayed and searches run again, so all is checked.

use std::rc::Rc;

use super::proofs::draft::{ProofDraft, Proving};
use super::proofs::sequences::from_definitions;
use super::python::CallRun;
use super::replaced::{Replaceable, Replaced, Replacements, UndoPoint};
use super::search::query::{Nodes, Path, Query, Way};
use super::search::run::{Method, Search};
use super::search::{NamedGraph, Network};
use super::shell::{Context, Shell};
use super::stepping::activity::Quiz;
use super::stepping::{Activity, Subject};
use crate::base::random::Random;
use crate::base::{Result, limits};
use crate::formats::save::{Budget, Save, read_position};
use crate::formats::shell::{
    ActivityState, GraphState, PathState, PieceState, ProofState, QueryState, ReplacedState, ShellState,
    SubjectState, ValueState, WayState,
};
use crate::formats::stored::damaged;
use crate::graph::NodeId;
use crate::hanoi::{Game, Kept, Plan, Position};
use crate::induction::proof::Effort;
use crate::render::{Style, Summary, Value};
use crate::syntax::expression::digits;

#[derive(Clone, Copy)]
pub struct Importer<'a> {
    pub context: &'a Context,
    /// In the order that the exporter listed them.
    pub graphs: &'a [NamedGraph],
    pub runs: &'a [Rc<CallRun>],
}

impl Importer<'_> {
    pub fn shell(&self, state: &ShellState) -> Result<Shell> {
        let mut shell = Shell::new(self.context.clone(), state.graph_seed);
        shell.style = Style::named(&state.style).unwrap_or_default();
        shell.scrambles = Random::new(state.scramble_seed);
        shell.has_used_seed = state.has_used_seed;
        shell.program.source.clone_from(&state.code);

        let (game, kept) = self.game(&state.game, state.undone)?;
        shell.game = game;
        shell.keep_solutions(kept);
        shell.aim = state.aim.as_deref().map(read_position).transpose()?;

        if let Some(last) = &state.last {
            shell.last = Some(Rc::new(summary(last)?));
        }
        if let Some(graph) = &state.graph {
            shell.graphs.chosen = Some(self.network(graph)?);
        }
        // An earlier release may have kept a path or a search that this one does not show.
        if let Some(path) = &state.last_path {
            shell.graphs.last_path = Some(self.path(path)?).filter(Path::is_fit).map(Rc::new);
        }
        if let Some(activity) = &state.activity {
            shell.activity = Some(self.activity(activity)?)
                .filter(|open| open.search().is_none_or(|search| search.is_fit_up_to(open.index())));
        }
        shell.sequences = from_definitions(&state.sequences)?;
        shell.proving = state.proof.as_ref().map(proof).transpose()?;
        let all =
            |states: &[ReplacedState]| states.iter().map(|each| self.replaced(each)).collect::<Result<_>>();
        shell.replacements =
            Replacements { undoable: all(&state.undoable)?, redoable: all(&state.redoable)? };
        Ok(shell)
    }

    fn game(&self, save: &Save, undone: usize) -> Result<(Game, Vec<Rc<Kept>>)> {
        let (mut game, kept) = save.replay(&mut Budget::unlimited(&self.context.cancel))?;
        game.undo(undone)?;
        Ok((game, kept))
    }

    fn replaced(&self, ReplacedState { piece, actions, answers }: &ReplacedState) -> Result<Rc<Replaced>> {
        let piece = match piece {
            PieceState::Game { game, undone } => Replaceable::Game(self.game(game, *undone)?.0),
            PieceState::Graph(graph) => {
                Replaceable::Graph(graph.as_ref().map(|graph| self.network(graph)).transpose()?)
            }
            PieceState::Proof(state) => Replaceable::Proof(state.as_ref().map(proof).transpose()?),
        };
        Ok(Rc::new(Replaced { piece, moment: UndoPoint { actions: *actions, answers: *answers } }))
    }

    fn network(&self, state: &GraphState) -> Result<Network> {
        let named = match *state {
            GraphState::Hanoi(disks) => return Ok(Network::hanoi(limits::DISKS.check(disks)?)),
            GraphState::Words => self.context.built_in.words()?,
            GraphState::Example => &self.context.built_in.example,
            GraphState::Packed(index) => {
                self.graphs.get(index).ok_or_else(|| damaged("a graph is missing"))?
            }
        };
        Ok(Network::Stored(named.clone()))
    }

    fn query(&self, state: &QueryState) -> Result<Query> {
        if state.names.is_empty() {
            return Err(damaged("a search has no start"));
        }
        let network = self.network(&state.graph)?;
        let nodes = match &network {
            Network::Stored(named) => Nodes::Stored(named.clone(), nodes(named, &state.names)?),
            Network::Hanoi { disks, .. } => Nodes::Positions(
                state.names.iter().map(|name| position(name, *disks)).collect::<Result<_>>()?,
            ),
        };
        Ok(Query { network, nodes, notes: state.notes.clone() })
    }

    fn path(&self, state: &PathState) -> Result<Path> {
        let query = self.query(&state.query)?;
        let way = match (&state.way, &query.nodes) {
            _ if state.query.names.len() != 2 => return Err(damaged("a path lacks an end")),
            (WayState::Unreachable { reached }, _) => Way::Unreachable { reached: *reached },
            (WayState::Solver, Nodes::Positions(ends)) => Way::Solver(Plan::new(&ends[0], &ends[1])),
            (WayState::Nodes(names), _) if !names.is_empty() => {
                let named = query.network.in_memory(&self.context.cancel)?;
                let nodes = nodes(&named, names)?;
                Way::Nodes(named, nodes)
            }
            _ => return Err(damaged("a path does not fit its graph")),
        };
        Ok(Path { query, way })
    }

    fn activity(&self, state: &ActivityState) -> Result<Activity> {
        let search = |query, method| -> Result<Subject> {
            Ok(Subject::Search(Rc::new(Search::new(self.query(query)?, method, &self.context.cancel)?)))
        };
        let subject = match &state.subject {
            SubjectState::Solver { start, target } => {
                let start = read_position(start)?;
                Subject::Solver(Rc::new(Plan::new(&start, &position(target, start.disks())?)))
            }
            SubjectState::Call(index) => {
                Subject::Call(self.runs.get(*index).ok_or_else(|| damaged("a run is missing"))?.clone())
            }
            SubjectState::Bfs(query) => search(query, Method::Bfs)?,
            SubjectState::Dfs(query) => search(query, Method::Dfs)?,
        };
        let at = digits(&state.at)?;
        let mut leaps = Vec::new();
        for (from, to) in &state.leaps {
            leaps.push((digits(from)?, digits(to)?));
        }
        let events = subject.events();
        if !leaps.iter().flat_map(|(from, to)| [from, to]).chain([&at, &events]).is_sorted() {
            return Err(damaged("a trace is past its end"));
        }
        let quiz = state.quiz.as_ref().map(|quiz| Quiz {
            answers: quiz.answers.clone(),
            mistakes: quiz.mistakes,
            asks_for_list: quiz.asks_for_list,
            is_brisk: quiz.is_brisk,
        });
        Ok(Activity { subject, at, leaps, quiz })
    }
}

fn proof(ProofState { sequences, claim, answers, actions, is_closed }: &ProofState) -> Result<Proving> {
    let opened = Rc::new(ProofDraft::new(claim, &from_definitions(sequences)?, &Effort::default())?);
    Ok(Proving { draft: opened.continued(answers)?, actions: *actions, is_closed: *is_closed })
}

fn nodes(named: &NamedGraph, names: &[String]) -> Result<Vec<NodeId>> {
    names.iter().map(|name| named.graph.find(name).ok_or_else(|| damaged("a node is missing"))).collect()
}

fn position(text: &str, disks: usize) -> Result<Position> {
    let position = read_position(text)?;
    if position.disks() == disks { Ok(position) } else { Err(damaged("a position has the wrong disks")) }
}

fn summary(entries: &[(String, ValueState)]) -> Result<Summary> {
    let mut summary = Summary::default();
    for (key, state) in entries {
        summary = summary.with(key.clone(), value(state)?);
    }
    Ok(summary)
}

fn value(state: &ValueState) -> Result<Value> {
    Ok(match state {
        ValueState::Null => Value::Null,
        ValueState::Bool(truth) => Value::Bool(*truth),
        ValueState::Number(number) => Value::Number(number.parse().map_err(damaged)?),
        ValueState::Text(text) => Value::Text(text.clone()),
        ValueState::List(items) => Value::List(items.iter().map(value).collect::<Result<_>>()?),
        ValueState::Object(entries) => Value::Object(summary(entries)?),
    })
}
