//! Node names, end to end in one string, with a hash index.
//!
//! The index is a plain array under a hash that is the same on every platform, which is what lets it be built on
//! one machine and embedded in a binary for another. No library's table can be.

use std::borrow::Cow;
use std::hint::black_box;

use xxhash_rust::xxh3::xxh3_128;

use super::NodeId;

/// A name's [`NameKey`], then its node. Reading a file looks up a name for every arc, and with the key at hand most
/// look-ups touch no other memory.
pub type Slot = [u32; 4];

/// No key is all ones, since its last byte is at most [`HASHED`].
const VACANT: Slot = [u32::MAX; 4];

/// A short name's bytes or a long name's hash, in eleven bytes, then one byte to say which.
type NameKey = [u32; 3];

const LONGEST_WHOLE: usize = 11;

/// The last byte of a long name's key. That of a short name's is its length.
const HASHED: u32 = LONGEST_WHOLE as u32 + 1;

/// The most names that [`Names::find_together`] takes.
pub const FOUND_TOGETHER: usize = 256;

#[derive(Debug)]
pub struct Names {
    pub text: Cow<'static, str>,
    /// Node `n`'s name is `text[starts[n]..starts[n + 1]]`.
    pub starts: Cow<'static, [u32]>,
    /// Open addressing with linear probing: a power of two long, and at most five eighths full.
    pub slots: Cow<'static, [Slot]>,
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
        &self.text[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.probe(key_of(name.as_bytes()), |node| name.len() <= LONGEST_WHOLE || self.of(node) == name)
    }

    /// `find` for each name, and `None` past the last.
    ///
    /// In a large graph, `find` waits for memory once, or three times for a long name. Here each of those reads
    /// has a loop of its own with nothing to decide, so that the processor makes them side by side.
    pub fn find_together(&self, names: &[impl AsRef<str>]) -> [Option<NodeId>; FOUND_TOGETHER] {
        let (mut keys, mut homes) = ([NameKey::default(); FOUND_TOGETHER], [0; FOUND_TOGETHER]);
        let (mut long, mut long_count) = ([0; FOUND_TOGETHER], 0);
        for (index, name) in names.iter().map(AsRef::as_ref).enumerate() {
            keys[index] = key_of(name.as_bytes());
            homes[index] = home(keys[index], self.slots.len());
            long[long_count] = index;
            long_count += usize::from(name.len() > LONGEST_WHOLE);
        }
        let long = &long[..long_count];

        // A probe often runs on for a slot or two, which may be into the next cache line.
        let slot = |place: usize| self.slots[place & (self.slots.len() - 1)][0];
        prefetch(homes[..names.len()].iter().map(|&place| slot(place) ^ slot(place + 2)));
        let mut found = [None; FOUND_TOGETHER];
        for (found, &key) in found.iter_mut().zip(&keys[..names.len()]) {
            *found = self.probe(key, |_| true);
        }

        // A long name's key is only a hash, so its text has still to be compared.
        let starts = long.iter().filter_map(|&index| found[index]).map(|node| self.starts[node as usize]);
        prefetch(starts.clone());
        prefetch(starts.map(|start| self.text.as_bytes()[start as usize].into()));
        for &index in long {
            let name = names[index].as_ref();
            if found[index].is_some_and(|node| self.of(node) != name) {
                found[index] = self.find(name);
            }
        }
        found
    }

    /// The first node with this key that `is_wanted` accepts.
    #[inline]
    fn probe(&self, key: NameKey, is_wanted: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut place = home(key, self.slots.len());
        loop {
            let slot @ [a, b, c, node] = self.slots[place];
            if [a, b, c] == key && is_wanted(node) {
                return Some(node);
            } else if slot == VACANT {
                return None;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Adds a name that is not here yet.
    pub fn push(&mut self, name: &str) -> NodeId {
        let node = self.count() as NodeId;
        self.text.to_mut().push_str(name);
        self.starts.to_mut().push(self.text.len() as u32);
        if self.count() * 8 > self.slots.len() * 5 {
            let mut larger = vec![VACANT; self.slots.len() * 2];
            self.slots.iter().filter(|&&slot| slot != VACANT).for_each(|&slot| insert(&mut larger, slot));
            self.slots = larger.into();
        }
        let [a, b, c] = key_of(name.as_bytes());
        insert(self.slots.to_mut(), [a, b, c, node]);
        node
    }

    /// The same names in a new order. `old_ids` and `new_ids` map each way between the two.
    pub fn reordered(mut self, old_ids: &[NodeId], new_ids: &[NodeId]) -> Names {
        let (mut text, mut starts) = (String::with_capacity(self.text.len()), vec![0]);
        for &node in old_ids {
            text.push_str(self.of(node));
            starts.push(text.len() as u32);
        }
        for [.., node] in self.slots.to_mut().iter_mut().filter(|slot| **slot != VACANT) {
            *node = new_ids[*node as usize];
        }
        Names { text: text.into(), starts: starts.into(), slots: self.slots }
    }
}

/// Makes reads only for the sake of bringing what they read into the cache.
#[inline]
fn prefetch(reads: impl Iterator<Item = u32>) {
    black_box(reads.fold(0, |all, read| all ^ read));
}

fn insert(slots: &mut [Slot], slot @ [a, b, c, _]: Slot) {
    let mut place = home([a, b, c], slots.len());
    while slots[place] != VACANT {
        place = (place + 1) & (slots.len() - 1);
    }
    slots[place] = slot;
}

/// Reads overlap where they must, which covers every byte without a loop whose length could not be predicted.
#[inline(always)] // A key that is returned through memory stalls the read that follows.
fn key_of(name: &[u8]) -> NameKey {
    let length = name.len();
    let four_at = |at: usize| name[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    let ([a, b, c], last_byte) = match length {
        0 => ([0; 3], 0),
        1..4 => ([0, length / 2, length - 1].map(|at| u32::from(name[at]) << 8), length as u32),
        4..=LONGEST_WHOLE => ([four_at(0), four_at(4.min(length - 4)), four_at(length - 4)], length as u32),
        _ => {
            let hash = xxh3_128(name);
            ([hash as u32, (hash >> 32) as u32, (hash >> 64) as u32], HASHED)
        }
    };
    [a, b, (c >> 8) | (last_byte << 24)]
}

/// Where the search for a key begins.
#[inline]
fn home([a, b, c]: NameKey, slot_count: usize) -> usize {
    let mix = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(mix((u64::from(a) << 32) | u64::from(b)) ^ u64::from(c)) as usize & (slot_count - 1)
}
