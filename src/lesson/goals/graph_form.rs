//! `graph as adjacency`, `as edges` and `as matrix`: the student writes down the graph in a picture.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::reading::{stored_graph, typed};
use super::written_graph;
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Evidence;
use crate::graph::NodeId;
use crate::induction::number::whole;
use crate::lesson::Verdict;
use crate::lesson::description::{Description, RoomOnPaper};
use crate::lesson::goal::{AnswerKey, Answerer, Goal, GoalCommands, Judging, SolutionCommand, other_kind};
use crate::syntax::Args;
use crate::syntax::python::{PyValue, reading};
use crate::topics::search::{NamedGraph, lookup};
use crate::topics::{Powers, Shell, Slip, Verb};

type Arcs = BTreeSet<(NodeId, NodeId)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WrittenForm {
    Adjacency,
    Edges,
    Matrix,
}

pub fn parse(args: &mut Args) -> Result<Box<dyn Goal>> {
    let forms = [
        ("adjacency", WrittenForm::Adjacency),
        ("edges", WrittenForm::Edges),
        ("matrix", WrittenForm::Matrix),
    ];
    match forms.into_iter().find(|(name, _)| args.keyword(name)) {
        Some((_, form)) => Ok(Box::new(form)),
        None => Err(Kind::Syntax.error("The forms are `adjacency`, `edges` and `matrix`.")),
    }
}

impl Goal for WrittenForm {
    fn prepare(&self, shell: &mut Shell, _: &dyn GoalCommands) -> Result<Rc<dyn AnswerKey>> {
        let named = stored_graph(shell).ok_or_else(|| {
            Kind::BadFile.error("This goal needs a `setup` that types, loads or makes a graph.")
        })?;
        limits::RANDOM_NODES.check(named.graph.node_count())?;
        // A picture has no first node, so the order must be one that anybody can tell.
        let mut order: Vec<NodeId> = named.graph.nodes().collect();
        order.sort_by_key(|&node| (named.graph.name(node).parse::<i64>().ok(), named.graph.name(node)));
        Ok(Rc::new(GraphFormKey { form: *self, named, order }))
    }
}

struct GraphFormKey {
    form: WrittenForm,
    named: NamedGraph,
    /// Of a matrix's rows and columns.
    order: Vec<NodeId>,
}

impl GraphFormKey {
    fn name(&self, node: NodeId) -> &str {
        self.named.graph.name(node)
    }

    fn arcs(&self) -> Arcs {
        let graph = &self.named.graph;
        graph.nodes().flat_map(|from| graph.neighbors(from).iter().map(move |&to| (from, to))).collect()
    }

    fn node(&self, value: &PyValue) -> Result<NodeId, Slip> {
        let name = value.name().ok_or_else(|| self.other_form())?;
        let why = || format!("The picture has {}.", self.named.no_node(&name));
        lookup::node(&self.named.graph, &name)
            .ok_or_else(|| Slip::new("names something that is no node", why()))
    }

    fn other_form(&self) -> Slip {
        let why = match self.form {
            WrittenForm::Adjacency => {
                "This task wants each node, and then the list of its neighbours.".into()
            }
            WrittenForm::Edges => "This task wants a list of edges, each as a pair of nodes.".into(),
            WrittenForm::Matrix => {
                let size = self.order.len();
                format!("This task wants a matrix: {} of {size} numbers, each 0 or 1.", counted(size, "row"))
            }
        };
        Slip::new("writes the graph in another form", why)
    }

    /// Whether a student has begun to type it as it is written on paper, a line at a time.
    fn is_first_line_only(&self, text: &str, value: &PyValue) -> bool {
        let has_more = self.order.len() > 2 && !text.contains(['{', '[']);
        has_more
            && match (self.form, value) {
                (WrittenForm::Adjacency, PyValue::Dict(entries)) => entries.len() == 1,
                (WrittenForm::Matrix, _) => text.matches(['0', '1']).count() == self.order.len(),
                _ => false,
            }
    }

    /// The arcs that an answer states, and the nodes that it names.
    fn understand(&self, value: &PyValue) -> Result<(Arcs, BTreeSet<NodeId>), Slip> {
        let items = |value| PyValue::items(value).ok_or_else(|| self.other_form());
        let (mut arcs, mut named) = (Arcs::new(), BTreeSet::from_iter(self.order.iter().copied()));
        match self.form {
            WrittenForm::Adjacency => {
                named.clear();
                for (from, list) in self.lists(value)? {
                    named.insert(from);
                    for to in items(list)? {
                        let to = self.node(to)?;
                        named.insert(to);
                        arcs.insert((from, to));
                    }
                }
            }
            WrittenForm::Edges => {
                for edge in items(value)? {
                    let [from, to] = items(edge)?[..] else { return Err(self.other_form()) };
                    let (from, to) = (self.node(from)?, self.node(to)?);
                    arcs.insert((from, to));
                    arcs.extend((!self.named.graph.is_directed()).then_some((to, from)));
                }
            }
            WrittenForm::Matrix => {
                let full = |value| {
                    items(value)
                        .ok()
                        .filter(|all| all.len() == self.order.len())
                        .ok_or_else(|| self.other_form())
                };
                for (&from, row) in self.order.iter().zip(full(value)?) {
                    for (&to, cell) in self.order.iter().zip(full(row)?) {
                        match cell.to_string().as_str() {
                            "1" | "True" => _ = arcs.insert((from, to)),
                            "0" | "False" => {}
                            _ => return Err(self.other_form()),
                        }
                    }
                }
            }
        }
        Ok((arcs, named))
    }

    /// A dict, or a list of lists where the nodes are 0, 1, 2 and so on.
    fn lists<'a>(&self, value: &'a PyValue) -> Result<Vec<(NodeId, &'a PyValue)>, Slip> {
        let is_numbered =
            self.order.iter().enumerate().all(|(index, &node)| self.name(node) == index.to_string());
        match value {
            PyValue::Dict(entries) => {
                entries.iter().map(|(node, list)| Ok((self.node(node)?, list))).collect()
            }
            PyValue::List(lists) if is_numbered && lists.len() == self.order.len() => {
                Ok(self.order.iter().copied().zip(lists).collect())
            }
            _ => Err(self.other_form()),
        }
    }

    fn diagnose(&self, given: &Arcs, named: &BTreeSet<NodeId>) -> Option<Slip> {
        let (right, is_directed) = (self.arcs(), self.named.graph.is_directed());
        if let Some(&(from, to)) = given.difference(&right).next() {
            let [from_name, to_name] = [from, to].map(|node| self.name(node));
            return Some(match right.contains(&(to, from)) {
                true => Slip::new(
                    "turns a one-way edge round",
                    format!("The arrow goes from {to_name} to {from_name}, and only that way."),
                ),
                false => Slip::new(
                    "adds an edge",
                    format!("No edge leads straight from {from_name} to {to_name}."),
                ),
            });
        }
        if let Some(&(from, to)) = right.difference(given).next() {
            let [from_name, to_name] = [from, to].map(|node| self.name(node));
            return Some(match given.contains(&(to, from)) && !is_directed {
                true => Slip::new(
                    "writes a two-way edge only one way",
                    format!(
                        "You have {to_name} to {from_name}. That edge goes both ways, so {from_name} has {to_name} too."
                    ),
                ),
                false => Slip::new("leaves out an edge", format!("An edge from {from_name} is missing.")),
            });
        }
        let alone = self.order.iter().find(|node| !named.contains(node))?;
        let why =
            format!("{} has no edges, but it is still a node. Give it an empty list.", self.name(*alone));
        Some(Slip::new("leaves out a node that has no edges", why))
    }

    /// These arcs in the task's form, in one order.
    fn written(&self, arcs: &Arcs) -> PyValue {
        let node = |node: NodeId| {
            let name = self.name(node);
            name.parse::<u32>()
                .ok()
                .filter(|number| number.to_string() == name)
                .map_or(PyValue::Text(name.into()), |number| PyValue::number(whole(number)))
        };
        let next_to = |from: NodeId| self.order.iter().copied().filter(move |&to| arcs.contains(&(from, to)));
        let (mut lists, mut edges, mut rows) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (index, &from) in self.order.iter().enumerate() {
            lists.insert(node(from), PyValue::List(next_to(from).map(node).collect()));
            let is_new = |to: &NodeId| self.named.graph.is_directed() || !self.order[..index].contains(to);
            edges.extend(next_to(from).filter(is_new).map(|to| PyValue::Tuple(vec![node(from), node(to)])));
            let cell = |&to: &NodeId| PyValue::number(whole(u8::from(arcs.contains(&(from, to)))));
            rows.push(PyValue::List(self.order.iter().map(cell).collect()));
        }
        match self.form {
            WrittenForm::Adjacency => PyValue::Dict(lists.into_iter().collect()),
            WrittenForm::Edges => PyValue::List(edges),
            WrittenForm::Matrix => PyValue::List(rows),
        }
    }
}

impl AnswerKey for GraphFormKey {
    fn describe(&self) -> Description {
        let (names, nodes) = (self.named.names(&self.order).collect::<Vec<_>>().join(" "), self.order.len());
        let (wanted, room) = match self.form {
            WrittenForm::Adjacency => (
                "each node's list, like `X: Y Z, Y: X` or a Python dict".into(),
                RoomOnPaper { prompt: "Each node, with its neighbours", lines: nodes.div_ceil(2) },
            ),
            WrittenForm::Edges => (
                "the edges, like `[(X, Y), (Y, Z)]` or `X-Y, Y-Z`".into(),
                RoomOnPaper { prompt: "The edges", lines: 2 },
            ),
            WrittenForm::Matrix => (
                format!("the rows, like `[[0, 1], [1, 0]]`, in the order {names}"),
                RoomOnPaper { prompt: "The matrix, with the nodes in order of name", lines: nodes },
            ),
        };
        Description {
            refuses: Powers::SEARCHES | Powers::LISTS_EDGES,
            advice: Some(format!("Give {wanted}.")),
            keys: &[": , - [ ]"],
            has_parts: true,
            room,
            other_answers: (self.form != WrittenForm::Matrix).then(|| "Any order is right.".into()),
            ..Description::new(format!("Type `answer` and {wanted}."))
        }
    }

    fn read_answer(&self, args: &mut Args, _: Answerer) -> Result<Evidence> {
        let text = typed(args)?;
        let read = written_graph::read(text, &|name| lookup::node(&self.named.graph, name).is_some());
        let value = read.map_err(|error| error.shifted(args.span().start).at(args.span()))?;
        if self.is_first_line_only(text, &value) {
            return Err(Kind::Syntax
                .error("That is only the beginning.")
                .hint("Give the whole graph on one line, with commas between its parts.")
                .at(args.span()));
        }
        Ok(Evidence::Value(value.to_string()))
    }

    fn judge(&self, evidence: &Evidence, _: &mut Judging) -> Result<Verdict> {
        let Evidence::Value(text) = evidence else { return Err(other_kind()) };
        let slip = self
            .understand(&reading::value(text)?)
            .map_or_else(Some, |(arcs, named)| self.diagnose(&arcs, &named));
        Ok(slip.map_or_else(|| Verdict::right(""), Verdict::from))
    }

    fn solution(&self) -> Result<Vec<Vec<SolutionCommand>>> {
        Ok(SolutionCommand::alone(Verb::Answer, self.written(&self.arcs()).to_string()))
    }

    fn recognises(&self, text: &str) -> bool {
        written_graph::read(text, &|_| true).is_ok() && text.contains(['[', '{', ':'])
    }

    fn spelled(&self, evidence: &Evidence) -> Option<String> {
        let Evidence::Value(text) = evidence else { return None };
        let understood = reading::value(text).ok().and_then(|value| self.understand(&value).ok());
        Some(understood.map_or_else(|| text.clone(), |(arcs, _)| self.written(&arcs).to_string()))
    }
}
