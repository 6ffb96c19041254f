//! Settles which of a program's variables is the graph, or lists those to pick from.

use super::program::FollowedCode;
use super::variables::{CodePlace, Variable, VariableContent};
use crate::base::text::{counted, excerpt};
use crate::base::{Error, Kind, Result};
use crate::formats::graph::literal::{self, LocatedValue, holds_positions};
use crate::formats::graph::source::GraphText;
use crate::formats::graph::{GraphOptions, Loaded};
use crate::syntax::python::{self, PyValue};

const MOST_LISTED: usize = 50;

pub fn load(
    mut program: FollowedCode,
    file: GraphText,
    cells: &[GraphText],
    options: GraphOptions,
) -> Result<Loaded> {
    let all = &program.variables.all;
    let (sound, doubted): (Vec<usize>, Vec<usize>) =
        candidates(all).into_iter().partition(|&index| all[index].doubt.is_none());
    let chosen = match (options.pick, &sound[..]) {
        (Some(pick), _) => match picked(all, &sound, pick)[..] {
            [index] => index,
            [] => {
                return Err(listing(
                    &mut program,
                    &sound,
                    &format!("It has no graph `{}`.", excerpt(pick)),
                    file,
                    options,
                ));
            }
            _ => return Err(listing(&mut program, &sound, "Several graphs have that name.", file, options)),
        },
        (None, []) => return Err(no_graph(&program, &doubted, file)),
        (None, &[only]) => check_sole(&program, only, &doubted, cells, options).map(|()| only)?,
        (None, _) => return Err(listing(&mut program, &sound, "This holds several graphs.", file, options)),
    };
    let variable = &mut program.variables.all[chosen];
    let mut loaded = read(variable, options)?;
    let name = excerpt(variable.name);
    if let Some(CodePlace { source, offset, cell }) = program.other_code {
        let cell =
            if source.origin == file.origin { String::new() } else { format!(" of cell {}", cell + 1) };
        let line = source.line_at(offset);
        loaded.notes.insert(
            0,
            format!("Only the value of `{name}` was read. Other code, as on line {line}{cell}, was not run."),
        );
    }
    Ok(loaded)
}

fn could_be_graph(variable: &Variable) -> bool {
    match (&variable.content, &variable.doubt) {
        (VariableContent::Network(network), doubt) => !network.is_empty || doubt.is_some(),
        (VariableContent::Data(data), _) => match &data.literal {
            PyValue::Dict(entries) => entries.iter().any(|(_, value)| value.is_collection()),
            list => list.as_slice().is_some_and(|items| items.iter().any(PyValue::is_collection)),
        },
        // `queue = [start]` is not understood either, but a fault past the first line is most likely in a graph.
        (VariableContent::Unknown, doubt) => doubt.as_ref().is_some_and(|doubt| {
            let CodePlace { source, offset, cell } = variable.place;
            let before_fault =
                source.text.get(offset..doubt.place.offset).filter(|_| doubt.place.cell == cell);
            before_fault.is_some_and(|text| text.starts_with(['[', '{', '(']) && text.contains('\n'))
        }),
    }
}

/// The variables that could be meant. Positions, and values such as `[(start, 0)]`, count only if nothing else does.
fn candidates(all: &[Variable]) -> Vec<usize> {
    let is_unlikely = |variable: &Variable| {
        variable.is_derived
            || matches!(&variable.content, VariableContent::Data(data) if holds_positions(&data.literal))
    };
    let possible = (0..all.len()).filter(|&index| could_be_graph(&all[index]) && !all[index].is_used_up);
    let (unlikely, likely): (Vec<_>, Vec<_>) = possible.partition(|&index| is_unlikely(&all[index]));
    if likely.is_empty() { unlikely } else { likely }
}

/// The variables that `pick` could mean. A number counts along the listing.
fn picked(all: &[Variable], sound: &[usize], pick: &str) -> Vec<usize> {
    if let Ok(number) = pick.parse::<usize>() {
        return number.checked_sub(1).and_then(|place| sound.get(place)).copied().into_iter().collect();
    }
    let named = || (0..all.len()).filter(|&index| all[index].name == pick);
    let graphs: Vec<usize> = named().filter(|&index| could_be_graph(&all[index])).collect();
    if graphs.is_empty() { named().rev().take(1).collect() } else { graphs }
}

/// Refuses the only graph that can be read, where another may be the one that is meant.
fn check_sole(
    program: &FollowedCode,
    index: usize,
    doubted: &[usize],
    cells: &[GraphText],
    options: GraphOptions,
) -> Result<()> {
    let all = &program.variables.all;
    let Variable { name, place, content, .. } = &all[index];
    let advice = format!("To read `{0}` alone, add `pick {0}`.", excerpt(name));
    let is_edge_list = matches!(content, VariableContent::Data(data)
        if literal::may_be_edges(&LocatedValue::whole(place.source, place.offset, &data.literal)));
    // A copy that is made from neighbour lists, as for drawing them, is no rival to them.
    let is_copy = |other: &Variable| {
        !is_edge_list && other.doubt.as_ref().is_some_and(|doubt| doubt.read.contains(&index))
    };
    if let Some(rival) = doubted.iter().map(|&other| &all[other]).find(|other| !is_copy(other)) {
        let error = refusal(rival);
        let hint = format!("{} {advice}", error.hint.as_deref().unwrap_or_default());
        return Err(error.hint(hint));
    }
    if !is_edge_list || options.directed.is_some() {
        return Ok(());
    }
    let direction_word = cells.iter().find_map(|&source| {
        let word =
            python::tokens(source.text).find(|word| word.ends_with("DiGraph") || *word == "directed")?;
        Some((source, source.offset_of(word)))
    });
    let building =
        program.built_on.iter().find(|(used, _)| *used == index).map(|(_, at)| (at.source, at.offset));
    let Some((source, offset)) = building.or(direction_word) else { return Ok(()) };
    let message =
        format!("Code is not run, so it is not known what this makes of the edges in `{}`.", excerpt(name));
    Err(source.fault(offset, message).hint("To read those edges alone, add `directed` or `undirected`."))
}

fn read(variable: &mut Variable, options: GraphOptions) -> Result<Loaded> {
    if variable.doubt.is_some() {
        return Err(refusal(variable));
    }
    let CodePlace { source, offset, .. } = variable.place;
    match std::mem::replace(&mut variable.content, VariableContent::Unknown) {
        VariableContent::Network(network) => {
            options.refuse_format("a networkx graph").map_err(|error| source.locate(offset, error))?;
            Ok(network.finish())
        }
        VariableContent::Data(data) => {
            literal::read_value(&LocatedValue::whole(source, offset, &data.literal), options)
        }
        VariableContent::Unknown => Err(refusal(variable)),
    }
}

/// Why a variable cannot be read, and how to get at its value all the same.
fn refusal(variable: &Variable) -> Error {
    let (CodePlace { source, offset, .. }, name) = (variable.place, excerpt(variable.name));
    let unknown = || source.fault(offset, format!("Code is not run, so the value of `{name}` is not known."));
    let error = variable.doubt.as_ref().map_or_else(unknown, |doubt| doubt.error());
    let code = &source.text[offset..];
    if matches!(variable.content, VariableContent::Network(_)) || code.starts_with("nx.") {
        error.hint(format!("Run it in Python, add `nx.write_gml({name}, 'graph.gml')`, and load that file."))
    } else if error.hint.is_none()
        || python::tokens(code).take_while(|&token| token != "\n").any(|token| token == "for")
    {
        error.hint(format!("Run it in Python, and load what `print({name})` shows."))
    } else {
        error
    }
}

fn no_graph(program: &FollowedCode, doubted: &[usize], file: GraphText) -> Error {
    let all = &program.variables.all;
    let is_collection_in_doubt = |variable: &&Variable| match &variable.content {
        VariableContent::Data(data) => variable.doubt.is_some() && data.literal.is_collection(),
        _ => variable.doubt.is_some(),
    };
    match doubted.first().map(|&index| &all[index]).or_else(|| all.iter().find(is_collection_in_doubt)) {
        Some(variable) => refusal(variable),
        None if let Some(CodePlace { source, offset, .. }) = program.first_definition => source
            .fault(offset, "Functions and classes are not run, and there is no graph outside them.")
            .hint("Move the lines that make the graph, such as `G = nx.Graph()`, out of the one that starts here."),
        None => Kind::BadFile
            .error("This code holds no networkx graph, no dict of neighbours and no list of lists.")
            .hint("Include the line that makes the graph, such as `G = nx.Graph()`.")
            .within(file.origin),
    }
}

fn listing(
    program: &mut FollowedCode,
    sound: &[usize],
    message: &str,
    file: GraphText,
    options: GraphOptions,
) -> Error {
    let mut lines = vec!["Add one of these:".to_string()];
    for (number, &index) in (1..).zip(sound).take(MOST_LISTED) {
        let variable = &mut program.variables.all[index];
        let CodePlace { source, offset, cell } = variable.place;
        let place = match source.origin == file.origin {
            true => format!("on line {}", source.line_at(offset)),
            false => format!("in cell {}", cell + 1),
        };
        let size = read(variable, options).map(|loaded| {
            let kind = if loaded.graph.is_directed() { " and one-way edges" } else { "" };
            format!(", with {}{kind}", counted(loaded.graph.node_count(), "node"))
        });
        lines.push(format!(
            "`pick {number}` for {} {place}{}",
            excerpt(variable.name),
            size.unwrap_or_default()
        ));
    }
    if sound.len() > MOST_LISTED {
        lines.push(format!("and so on, up to `pick {}`", sound.len()));
    }
    let error = Kind::BadFile.error(message).within(file.origin);
    if sound.is_empty() { error } else { error.hint(lines.join("\n")) }
}
