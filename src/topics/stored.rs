//! A shell as plain data, and the way back. Each topic converts its own part, and checks it on the way in.

use std::rc::Rc;

use super::proofs::sequences::{definitions, from_definitions};
use super::proofs::state::Proofs;
use super::python::{CallRun, Program};
use super::search::NamedGraph;
use super::search::stored::{GraphExporter, GraphImporter};
use super::shell::{Context, Shell};
use super::towers::state::{Towers, export_game, import_game};
use super::undo_stack::{Replaceable, Replaced, UndoPoint, UndoStack};
use super::{proofs, stepping};
use crate::base::Result;
use crate::formats::shell::{PieceState, ReplacedState, ShellState, ValueState};
use crate::formats::stored::damaged;
use crate::render::{Style, Summary, Value};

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
        let graphs = &mut GraphExporter { built_in: &self.context.built_in, graphs: &mut self.graphs };
        let Shell { towers, undo_stack, .. } = shell;
        Ok(ShellState {
            style: shell.style.name().to_string(),
            last: shell.last.as_ref().map(|last| export_summary(&last.summary())),
            game: export_game(&towers.game, towers.kept_solutions())?,
            undone: towers.game.undone(),
            aim: towers.aim.as_ref().map(ToString::to_string),
            graph: shell.graphs.chosen().map(|network| graphs.network(network)),
            last_path: shell.graphs.last_path().map(|path| graphs.path(path)),
            flooded_from: shell.graphs.flooded_from.as_ref().map(|start| graphs.query(start)),
            activity: shell.activity().map(|open| stepping::stored::export(open, graphs, &mut self.runs)),
            scramble_seed: towers.scrambles.seed(),
            graph_seed: shell.graphs.seeds.seed(),
            has_used_seed: shell.has_used_seed,
            code: shell.program.source.clone(),
            sequences: definitions(&shell.proofs.sequences),
            proof: shell.proofs.proving.as_ref().map(proofs::stored::export),
            just_proved: shell.proofs.just_proved.as_deref().map(proofs::stored::export_draft),
            proof_demands: proofs::stored::export_demands(shell.proofs.demands),
            undoable: undo_stack
                .undoable
                .iter()
                .map(|each| export_replaced(each, graphs))
                .collect::<Result<_>>()?,
            redoable: undo_stack
                .redoable
                .iter()
                .map(|each| export_replaced(each, graphs))
                .collect::<Result<_>>()?,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Importer<'a> {
    pub context: &'a Context,
    /// In the order that the exporter listed them.
    pub graphs: &'a [NamedGraph],
    pub runs: &'a [Rc<CallRun>],
}

impl Importer<'_> {
    pub fn shell(&self, state: &ShellState) -> Result<Shell> {
        let graphs = &GraphImporter { context: self.context, graphs: self.graphs };
        let all = |states: &[ReplacedState]| {
            states.iter().map(|each| import_replaced(each, graphs)).collect::<Result<_>>()
        };
        let mut shell = Shell {
            style: Style::named(&state.style).unwrap_or_default(),
            towers: Towers::import(state, &self.context.cancel)?,
            graphs: graphs.state(state)?,
            program: Program::of(&state.code),
            proofs: Proofs {
                sequences: from_definitions(&state.sequences)?,
                proving: state.proof.as_ref().map(proofs::stored::import).transpose()?,
                demands: proofs::stored::import_demands(state.proof_demands),
                just_proved: state
                    .just_proved
                    .as_ref()
                    .map(proofs::stored::import)
                    .transpose()?
                    .map(|proved| proved.draft),
            },
            undo_stack: UndoStack { undoable: all(&state.undoable)?, redoable: all(&state.redoable)? },
            has_used_seed: state.has_used_seed,
            ..Shell::new(self.context.clone(), state.graph_seed)
        };
        if let Some(activity) = &state.activity {
            shell.activity = stepping::stored::import(activity, graphs, self.runs)?;
        }
        if let Some(last) = &state.last {
            shell.last = Some(Rc::new(import_summary(last)?));
        }
        Ok(shell)
    }
}

fn export_replaced(replaced: &Replaced, graphs: &mut GraphExporter) -> Result<ReplacedState> {
    let piece = match &replaced.piece {
        Replaceable::Game(game) => PieceState::Game { game: export_game(game, [])?, undone: game.undone() },
        Replaceable::Graph(network) => {
            PieceState::Graph(network.as_ref().map(|network| graphs.network(network)))
        }
        Replaceable::Proof(proving) => PieceState::Proof(proving.as_ref().map(proofs::stored::export)),
    };
    let UndoPoint { actions, answers } = replaced.moment;
    Ok(ReplacedState { piece, actions, answers })
}

fn import_replaced(state: &ReplacedState, graphs: &GraphImporter) -> Result<Rc<Replaced>> {
    let piece = match &state.piece {
        PieceState::Game { game, undone } => {
            Replaceable::Game(import_game(game, *undone, &graphs.context.cancel)?.0)
        }
        PieceState::Graph(graph) => {
            Replaceable::Graph(graph.as_ref().map(|graph| graphs.network(graph)).transpose()?)
        }
        PieceState::Proof(proof) => {
            Replaceable::Proof(proof.as_ref().map(proofs::stored::import).transpose()?)
        }
    };
    Ok(Rc::new(Replaced { piece, moment: UndoPoint { actions: state.actions, answers: state.answers } }))
}

fn export_summary(summary: &Summary) -> Vec<(String, ValueState)> {
    summary.entries().map(|(key, entry)| (key.to_string(), export_value(entry))).collect()
}

fn export_value(original: &Value) -> ValueState {
    match original {
        Value::Null => ValueState::Null,
        Value::Bool(truth) => ValueState::Bool(*truth),
        Value::Number(number) => ValueState::Number(number.to_string()),
        Value::Points(points) => ValueState::Text(points.to_string()),
        Value::Text(text) => ValueState::Text(text.clone()),
        Value::List(items) => ValueState::List(items.iter().map(export_value).collect()),
        Value::Object(inner) => ValueState::Object(export_summary(inner)),
    }
}

fn import_summary(entries: &[(String, ValueState)]) -> Result<Summary> {
    let mut summary = Summary::default();
    for (key, state) in entries {
        summary = summary.with(key.clone(), import_value(state)?);
    }
    Ok(summary)
}

fn import_value(state: &ValueState) -> Result<Value> {
    Ok(match state {
        ValueState::Null => Value::Null,
        ValueState::Bool(truth) => Value::Bool(*truth),
        ValueState::Number(number) => Value::Number(number.parse().map_err(damaged)?),
        ValueState::Text(text) => Value::Text(text.clone()),
        ValueState::List(items) => Value::List(items.iter().map(import_value).collect::<Result<_>>()?),
        ValueState::Object(entries) => Value::Object(import_summary(entries)?),
    })
}
