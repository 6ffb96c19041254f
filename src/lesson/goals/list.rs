//! `list of COMMAND`: the student gives a search's order, the sizes of the layers, or a node's neighbours.

use std::rc::Rc;

use super::list_slips::{diagnose_layers, diagnose_neighbours, diagnose_order};
use super::reading::{NONE, exact_name, typed};
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::graph::NodeId;
use crate::induction::number::whole;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{AnswerKey, Answerer, Goal, GoalCommands, Judging, SolutionCommand, other_kind};
use crate::lesson::options::TaskOptions;
use crate::syntax::python::PyValue;
use crate::syntax::python::reading::{self, AnswerReader};
use crate::syntax::word::quote;
use crate::syntax::{Args, names};
use crate::topics::quantity::Listed;
use crate::topics::search::query::Query;
use crate::topics::search::run::{Search, Traversal};
use crate::topics::{Powers, Shell, Verb};

const MOST_NODES_WORKED: usize = 30;

#[derive(Debug)]
struct ListGoal {
    command: String,
}

pub fn parse(args: &mut Args, _: &TaskOptions) -> Result<Box<dyn Goal>> {
    if !args.keyword("of") {
        return Err(Kind::Syntax
            .error("This goal is `list of COMMAND`, as in `list of bfs A`.")
            .hint("For a list that you state yourself, use `value`."));
    }
    Ok(Box::new(ListGoal { command: args.take_verbatim().to_string() }))
}

impl Goal for ListGoal {
    fn prepare(&self, shell: &mut Shell, commands: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        let listed = commands.list(&mut shell.clone(), &mut Args::of(&self.command))?;
        let right = match &listed {
            Listed::Order(search) => search.named.names(search.order()).map(String::from).collect(),
            Listed::Layers(search) => layer_sizes(search).iter().map(usize::to_string).collect(),
            Listed::Neighbours(neighbours) => in_any_order(neighbours.names.clone()),
        };
        limits::QUIZ_ANSWERS.check(right.len())?;
        Ok(Rc::new(ListKey { listed, right }))
    }
}

fn layer_sizes(search: &Search) -> Vec<usize> {
    if let Traversal::Bfs(bfs) = &search.run { bfs.layer_sizes() } else { Vec::new() }
}

fn in_any_order(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names
}

struct ListKey {
    listed: Listed,
    right: Vec<String>,
}

impl ListKey {
    fn query(&self) -> &Query {
        match &self.listed {
            Listed::Order(search) | Listed::Layers(search) => &search.query,
            Listed::Neighbours(neighbours) => &neighbours.query,
        }
    }

    fn read(&self, text: &str) -> Result<PyValue> {
        limits::ANSWER_BYTES.check(text.len())?;
        if let Listed::Layers(_) = self.listed {
            let numbers = PyValue::List(vec![PyValue::number(whole(0)); 2]);
            let read = AnswerReader::PLAIN.read(&reading::without_conjunctions(text), &numbers)?;
            let sizes =
                read.items().filter(|items| items.iter().all(|item| matches!(item, PyValue::Number(_))));
            let not_numbers =
                || Kind::Syntax.error("Give numbers: how many nodes each layer has, from layer 0.");
            return Ok(PyValue::List(sizes.ok_or_else(not_numbers)?.into_iter().cloned().collect()));
        }
        let network = &self.query().network;
        let hint = match self.listed {
            Listed::Order(_) => {
                "Give the nodes in the order that the search takes them, with spaces between."
            }
            _ => "Put spaces between the names.",
        };
        let mut exact = Vec::new();
        for name in names::read(text, &|name| exact_name(network, name).is_some())? {
            let unknown =
                || Kind::UnknownName.error(format!("This task's graph has {}.", network.no_node(&name)));
            exact.push(exact_name(network, &name).ok_or_else(|| unknown().hint(hint))?);
        }
        Ok(PyValue::of_names(if let Listed::Neighbours(_) = self.listed {
            in_any_order(exact)
        } else {
            exact
        }))
    }
}

impl AnswerKey for ListKey {
    fn describe(&self) -> Description {
        let (wanted, prompt, working) = match &self.listed {
            Listed::Order(search) => ("the nodes in order", "The nodes, in order", working_of_order(search)),
            Listed::Layers(search) => {
                ("the sizes, from layer 0", "The size of each layer, from layer 0", working_of_layers(search))
            }
            Listed::Neighbours(_) => ("the nodes, in any order", "The neighbours", None),
        };
        Description {
            network: Some(self.query().network.clone()),
            refuses: match self.listed {
                Listed::Neighbours(_) => Powers::SEARCHES | Powers::LISTS_EDGES,
                _ => Powers::SEARCHES,
            },
            advice: Some(format!("Give {wanted}.")),
            has_parts: true,
            room: RoomOnPaper { prompt, lines: 2 },
            working,
            ..Description::new(format!("Type `answer` and {wanted}."))
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let value =
            self.read(typed(args)?).map_err(|error| error.shifted(args.span().start).at(args.span()))?;
        Ok(Evidence::Value(value.to_string()))
    }

    fn judge(&self, evidence: &Evidence, judging: &mut Judging) -> Result<Verdict> {
        let Evidence::Value(text) = evidence else { return Err(other_kind()) };
        let value = reading::value(text)?;
        let given: Vec<String> =
            value.items().ok_or_else(other_kind)?.into_iter().filter_map(PyValue::name).collect();
        if given == self.right {
            return Ok(Verdict::right(""));
        }
        Ok(Verdict::from(match &self.listed {
            Listed::Order(search) => diagnose_order(search, &given, judging)?,
            Listed::Layers(_) => diagnose_layers(&self.right, &given, &self.query().name(0)),
            Listed::Neighbours(neighbours) => diagnose_neighbours(neighbours, &given),
        }))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        let items: Vec<String> = self.right.iter().map(|item| quote(item)).collect();
        Ok(SolutionCommand::alone(Verb::Answer, if items.is_empty() { NONE.into() } else { items.join(" ") }))
    }

    fn recognises(&self, text: &str) -> bool {
        self.read(text).is_ok()
    }
}

fn spaced_names(search: &Search, nodes: &[NodeId]) -> String {
    search.named.names(nodes).map(quote).collect::<Vec<_>>().join(" ")
}

/// A small search, told in a sentence or two, for a worked instance.
fn working_of_order(search: &Search) -> Option<String> {
    let order = Some(search.order()).filter(|order| order.len() <= MOST_NODES_WORKED)?;
    let mut steps = Vec::new();
    for (index, &node) in order.iter().enumerate() {
        let name = search.name(node);
        steps.extend(match &search.run {
            Traversal::Bfs(bfs) => Some(bfs.round(index + 1).newly_seen)
                .filter(|newcomers| !newcomers.is_empty())
                .map(|newcomers| format!("{name} adds {}", spaced_names(search, newcomers))),
            Traversal::Dfs(dfs) => dfs.parent(node).map(|parent| match order[index - 1] == parent {
                true => format!("on to {name}"),
                false => format!("back to {}, and on to {name}", search.name(parent)),
            }),
        });
    }
    let ending = if let Traversal::Bfs(_) = search.run {
        " Nodes are taken in the order that they were added."
    } else {
        ""
    };
    (!steps.is_empty())
        .then(|| format!("Start at {}: {}.{ending}", search.name(search.start), steps.join("; ")))
}

fn working_of_layers(search: &Search) -> Option<String> {
    let Traversal::Bfs(bfs) = &search.run else { return None };
    let seen = Some(bfs.seen()).filter(|seen| seen.len() <= MOST_NODES_WORKED)?;
    let layers = seen.chunk_by(|&one, &next| bfs.distance(one) == bfs.distance(next));
    let layers: Vec<String> = layers.map(|layer| spaced_names(search, layer)).collect();
    Some(format!("From layer 0 outwards, the layers are {}.", layers.join(" | ")))
}
