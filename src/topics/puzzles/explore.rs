//! `graph explore`: the graph of all that a student's function reaches from one state.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::base::text::excerpt;
use crate::base::{Error, Headway, Kind, Result, Watch, limits};
use crate::formats::exploration::{Bound, Exploring, FoundGraph};
use crate::formats::harness::HarnessJob;
use crate::formats::python::{CallJob, CallOutcome, ExploreJob, Limits, Record, Source};
use crate::graph::puzzles::Puzzle;
use crate::graph::{Builder, Graph, NodeId};
use crate::syntax::Args;
use crate::syntax::python::is_name;
use crate::topics::python::call::{LIMITS, graph_if_named, lists};
use crate::topics::python::explaining;
use crate::topics::python::interpreter::{garbled, unreadable};
use crate::topics::python::overrun::{cause_of_silence, past_limit};
use crate::topics::python::program::syntax_error;
use crate::topics::search::choose::{Described, choose};
use crate::topics::search::{NamedGraph, Network};
use crate::topics::{Context, Shell};

pub fn explore(shell: &mut Shell, args: &mut Args) -> Result<Described> {
    let function = args.word("the name of your function")?;
    if !is_name(function.text) {
        return Err(Kind::Syntax
            .error("Give the function's name alone, with no brackets.")
            .at(function.span));
    }
    if !args.keyword("from") || args.is_empty() {
        return Err(args.missing("`from` and the first state"));
    }
    let (start_span, start) = (args.span(), args.take_verbatim());
    shell.context.python.python()?;
    let source = shell.program.to_run(&shell.context.files)?;

    let found = match run_exploration(shell, &source, function.text, start)? {
        Exploring::Found(found) => found,
        Exploring::Undefined => return Err(undefined(function.text).at(function.span)),
        Exploring::NoList { state, returned } => return Err(no_list(function.text, &state, &returned)),
        Exploring::Passed(bound) => return Err(past_bound(bound)),
        Exploring::Failed { state, outcome } => {
            let error = failed(&outcome, function.text, state.as_deref(), &source);
            let is_of_start = state.is_none() && outcome.raised.is_some_and(|raised| raised.line.is_none());
            return Err(if is_of_start { error.at(start_span) } else { error });
        }
        Exploring::Headway { .. } => return Err(unreadable()),
    };
    let named = NamedGraph::new(function.text, graph_of(&found)?).of_puzzle(Puzzle::Explored(found.words));
    Ok(choose(shell, Network::Stored(named), Vec::new()))
}

/// Shows the harness's headway, and gives its last word.
fn run_exploration(shell: &Shell, source: &str, function: &str, start: &str) -> Result<Exploring> {
    let graph = graph_if_named(shell, &[source, start])?;
    let seconds = limits::EXPLORE_SECONDS.max;
    let job = HarnessJob::Explore(ExploreJob {
        call: CallJob {
            source: Source::new(source, &shell.program.given),
            expression: start,
            arguments: None,
            disks: shell.game().position().disks(),
            graph: graph.as_ref().map(lists),
            record: Record::Nothing,
            limits: Limits { seconds, seconds_in_all: seconds, ..LIMITS },
        },
        function,
        most_states: limits::EXPLORED_STATES.max,
        most_moves: limits::EXPLORED_MOVES.max,
        longest_name: limits::NAME_BYTES.max,
    });

    let Context { python, cancel, meter, .. } = &shell.context;
    let show = |line: &str| {
        if let Some(Exploring::Headway { done, total, findings }) = Exploring::headway_in(line) {
            meter(&Headway { done, total, findings: &|| findings.clone() });
        }
    };
    // The harness stops itself in time, and says why. The host's clock is for when it cannot.
    let watch = Watch { cancel, seconds: seconds + limits::PYTHON_SECONDS.max, on_line: &show };
    let output = python.watched_output_of(&job, watch);
    meter(&Headway::OVER);
    match output? {
        output if output.is_whole() => {
            serde_json::from_str(output.text.trim_end().lines().next_back().unwrap_or_default())
                .map_err(garbled)
        }
        output if output.is_out_of_time => Err(limits::PYTHON_SECONDS
            .exceeded()
            .hint(format!("One call of {function} took all that time. Look for a loop that never ends."))),
        output => Err(past_limit(cause_of_silence(&output), None)),
    }
}

fn graph_of(found: &FoundGraph) -> Result<Graph> {
    let mut builder = Builder::default();
    for (index, name) in found.nodes.iter().enumerate() {
        if builder.node(name)? as usize != index {
            return Err(Kind::State
                .error(format!("Two different states are both written {}.", excerpt(name)))
                .hint("Use one plain kind of value for all the states, such as text or a tuple."));
        }
    }
    let bytes = BASE64_STANDARD.decode(&found.neighbours).map_err(|_| unreadable())?;
    let targets: Vec<NodeId> = bytes.as_chunks().0.iter().map(|&four| NodeId::from_le_bytes(four)).collect();
    let is_sound = found.lengths.len() == found.nodes.len()
        && !found.nodes.is_empty()
        && targets.iter().all(|&target| (target as usize) < found.nodes.len());
    if !is_sound {
        return Err(unreadable());
    }
    let mut rest = &targets[..];
    for (node, &length) in (0..).zip(&found.lengths) {
        builder.arcs(node, rest.split_off(..length).ok_or_else(unreadable)?)?;
    }
    Ok(builder.build())
}

fn undefined(function: &str) -> Error {
    Kind::UnknownName
        .error(format!("Your code has no function called {}.", excerpt(function)))
        .hint("Write it with `def` or `edit`, or load it with `python FILE`.")
}

fn no_list(function: &str, state: &str, returned: &str) -> Error {
    Kind::State
        .error(format!("{function}({state}) returns {returned}, which is not a list of states."))
        .hint("It must `return` the states that are one move away: `[]` if there are none.")
}

fn past_bound(bound: Bound) -> Error {
    const ENDLESS: &str = "Do the states go on for ever? Leave out any that are too large to be of use.";
    match bound {
        Bound::States => limits::EXPLORED_STATES.exceeded().hint(ENDLESS),
        Bound::Moves => limits::EXPLORED_MOVES.exceeded().hint(ENDLESS),
        Bound::Name => limits::NAME_BYTES.exceeded().hint("Does a state grow with every move?"),
        Bound::Seconds => limits::EXPLORE_SECONDS.exceeded().hint("Try a smaller puzzle."),
    }
}

/// `state` is the one that the function was given, if it got that far.
fn failed(outcome: &CallOutcome, function: &str, state: Option<&str>, source: &str) -> Error {
    let call = state.map(|state| format!("{function}({state})"));
    let raised = match (&outcome.raised, outcome.limit) {
        (Some(raised), _) => raised,
        (None, Some(overrun)) => {
            return past_limit(overrun, Some(&CallOutcome { last_call: call, ..outcome.clone() }));
        }
        (None, None) => return unreadable(),
    };
    let (kind, cause) = (&raised.kind, raised.message.trim_end_matches('.'));
    match (call, raised.line) {
        (None, Some(_)) if raised.is_of_syntax => syntax_error(raised, source),
        (None, Some(line)) => Kind::State.error(format!("{kind} on line {line}: {cause}.")),
        (None, None) => Kind::Syntax
            .error(format!("Python cannot read the first state: {cause}."))
            .hint("Write it as a Python value, such as `0`, `(0, 0)` or `'text'` with its quotes."),
        (Some(call), line) => {
            let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
            let why = explaining::of_exception(raised).map(|slip| format!(" {}", slip.why));
            Kind::State
                .error(format!("{call} raises {kind}{place}: {cause}.{}", why.unwrap_or_default()))
                .hint(format!("`trace call {}` steps through it.", call.replace('`', "'")))
        }
    }
}
