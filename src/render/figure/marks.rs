//! What a search or a path has done to the nodes of a drawing.

use std::collections::HashMap;

use crate::graph::NodeId;

#[derive(Clone, Default)]
pub struct Marks {
    pub title: Option<String>,
    pub nodes: HashMap<NodeId, Mark>,
    /// May be empty.
    pub path: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub state: NodeState,
    pub number: Option<NodeNumber>,
    /// The node from which it was found.
    pub parent: Option<NodeId>,
}

/// Of a node in a search, or of a call in a tree of calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeState {
    /// In the queue, or yet to be called.
    Waiting,
    /// On the stack.
    Running,
    Current,
    Done,
    OnPath,
    /// Of a path that is yet to be found.
    Start,
    End,
    /// Where the board is.
    Live,
    /// Of a call that has been held against the solution.
    Right,
    Wrong,
}

#[derive(Clone, Copy)]
pub enum NodeNumber {
    /// From the start of BFS.
    Distance(usize),
    /// Its place among the nodes that a student's code has explored, from 1.
    Turn(usize),
    /// Along the path.
    Step(usize),
}

impl From<NodeState> for Mark {
    fn from(state: NodeState) -> Mark {
        Mark { state, number: None, parent: None }
    }
}

impl Mark {
    pub fn distance(self) -> Option<usize> {
        if let Some(NodeNumber::Distance(distance)) = self.number { Some(distance) } else { None }
    }

    /// A puzzle's cell has room for a sign or a number, and shows the number only once the search has left it.
    pub fn settled_number(self) -> Option<usize> {
        self.number
            .filter(|_| matches!(self.state, NodeState::Done | NodeState::OnPath))
            .map(NodeNumber::value)
    }
}

impl NodeNumber {
    pub fn value(self) -> usize {
        let (NodeNumber::Distance(value) | NodeNumber::Turn(value) | NodeNumber::Step(value)) = self;
        value
    }
}

impl Marks {
    pub fn of(nodes: impl IntoIterator<Item = (NodeId, impl Into<Mark>)>) -> Marks {
        Marks {
            nodes: nodes.into_iter().map(|(node, mark)| (node, mark.into())).collect(),
            ..Marks::default()
        }
    }

    pub fn get(&self, node: NodeId) -> Option<Mark> {
        self.nodes.get(&node).copied()
    }

    pub fn with_path(mut self, path: &[NodeId]) -> Marks {
        let on_path = |step| Mark { number: Some(NodeNumber::Step(step)), ..NodeState::OnPath.into() };
        self.nodes.extend(path.iter().enumerate().map(|(step, &node)| (node, on_path(step))));
        Marks { path: path.to_vec(), ..self }
    }

    /// Whether either was found from the other.
    pub fn joins(&self, one: NodeId, other: NodeId) -> bool {
        let parent = |node| self.get(node)?.parent;
        parent(one) == Some(other) || parent(other) == Some(one)
    }

    /// For a screen reader, such as "C, waiting, distance 2, from B".
    pub fn in_words<Name: AsRef<str>>(&self, node: NodeId, name: impl Fn(NodeId) -> Name) -> String {
        let mut words = name(node).as_ref().to_string();
        let Some(Mark { state, number, parent }) = self.get(node) else { return words };
        words += match state {
            NodeState::Waiting => ", waiting",
            NodeState::Running => ", on the stack",
            NodeState::Current => ", current",
            NodeState::Done => ", done",
            NodeState::Start => ", the start",
            NodeState::End => ", the end",
            NodeState::Live => ", where the board is",
            NodeState::OnPath | NodeState::Right | NodeState::Wrong => "",
        };
        words.extend(number.map(|number| match number {
            NodeNumber::Distance(distance) => format!(", distance {distance}"),
            NodeNumber::Turn(turn) => format!(", number {turn}"),
            NodeNumber::Step(step) => format!(", step {step} of the path"),
        }));
        words.extend(parent.map(|parent| format!(", from {}", name(parent).as_ref())));
        words
    }
}
