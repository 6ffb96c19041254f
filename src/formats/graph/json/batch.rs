//! Neighbour lists on their way from the parser to the graph.

use std::borrow::Cow;

use crate::base::Result;
use crate::formats::graph::reading::Reading;

/// Enough that the threads seldom have to wake each other, and few enough to stay in the cache.
const NAMES: usize = 4_096;

pub struct Batch<'a> {
    /// Each list's key, then its neighbours.
    names: Vec<Cow<'a, str>>,
    list_starts: Vec<usize>,
}

impl<'a> Batch<'a> {
    pub fn new() -> Self {
        Batch { names: Vec::with_capacity(NAMES), list_starts: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.names.len() >= NAMES
    }

    pub fn start_list(&mut self, key: Cow<'a, str>) {
        self.list_starts.push(self.names.len());
        self.names.push(key);
    }

    #[inline]
    pub fn push(&mut self, neighbor: Cow<'a, str>) {
        self.names.push(neighbor);
    }

    pub fn add_to(&self, reading: &mut Reading) -> Result<()> {
        let nodes = reading.nodes(&self.names)?;
        let ends = self.list_starts.iter().copied().skip(1).chain([nodes.len()]);
        let mut lists = self.list_starts.iter().zip(ends);
        lists.try_for_each(|(&start, end)| reading.list(nodes[start], &nodes[start + 1..end]))
    }
}
