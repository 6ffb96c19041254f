//! Node names, end to end in one string, with a hash index.
//!
//! The index is a plain array under a hash that is the same on every platform, which is what lets it be built on
//! one machine and embedded in a binary for another. No library's table can be.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::NodeId;

const VACANT: NodeId = NodeId::MAX;

#[derive(Debug)]
pub struct Names {
    pub text: Cow<'static, str>,
    /// Node `n`'s name is `text[starts[n]..starts[n + 1]]`.
    pub starts: Cow<'static, [u32]>,
    /// Open addressing with linear probing: a power of two long, and at most half full.
    pub slots: Cow<'static, [NodeId]>,
}

impl Default for Names {
    fn default() -> Self {
        Names { text: Cow::Borrowed(""), starts: Cow::Borrowed(&[0]), slots: Cow::Borrowed(&[VACANT]) }
    }
}

impl Names {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: NodeId) -> &str {
        &self.text[self.span(node)]
    }

    #[inline]
    fn span(&self, node: NodeId) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<NodeId> {
        Some(self.slots[self.slot_for(name)]).filter(|&node| node != VACANT)
    }

    /// Adds a name that is not here yet.
    pub fn push(&mut self, name: &str) -> NodeId {
        let node = self.count() as NodeId;
        self.text.to_mut().push_str(name);
        self.starts.to_mut().push(self.text.len() as u32);
        if self.count() * 2 > self.slots.len() {
            self.slots = vec![VACANT; self.slots.len() * 2].into();
            (0..node).for_each(|earlier| self.index(earlier));
        }
        self.index(node);
        node
    }

    fn index(&mut self, node: NodeId) {
        let slot = self.slot_for(self.of(node));
        self.slots.to_mut()[slot] = node;
    }

    /// The slot that holds `name`, or else the vacant one where it belongs.
    #[inline]
    fn slot_for(&self, name: &str) -> usize {
        let (name, text, mask) = (name.as_bytes(), self.text.as_bytes(), self.slots.len() - 1);
        let mut slot = xxh3_64(name) as usize & mask;
        while self.slots[slot] != VACANT && text[self.span(self.slots[slot])] != *name {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
