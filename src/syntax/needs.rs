//! Which top-level parts of some code the others need.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{Part, names_in};

/// For each name that some parts define, the places of all those that may have a hand in its value.
pub struct Setters<'a>(BTreeMap<&'a str, Vec<usize>>);

impl<'a> Setters<'a> {
    pub fn of(parts: &[Part<'a>]) -> Setters<'a> {
        let mut setters: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        let mut variables = BTreeSet::new();
        let mut procedures: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (index, &part) in parts.iter().enumerate() {
            let bound = part.names_bound();
            let mut changed = part.names_changed();
            if let Some(name) = part.definition() {
                procedures.insert(name, if part.gives_result() { Vec::new() } else { changed });
                changed = Vec::new();
            } else if let Some(called) = part.called() {
                changed.extend(procedures.get(called).into_iter().flatten());
            } else if !part.is_import() {
                variables.extend(bound.iter().copied());
            }
            // The likes of `random.seed(1)` count, and `timed(f)` does not.
            changed.retain(|name| {
                variables.contains(name) || (part.called().is_none() && setters.contains_key(name))
            });
            for name in BTreeSet::from_iter(bound.into_iter().chain(changed)) {
                setters.entry(name).or_default().push(index);
            }
        }
        Setters(setters)
    }

    /// Each with the place that defines it.
    pub fn names(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.0.iter().map(|(name, places)| (*name, places[0]))
    }

    pub fn places(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], |places| places)
    }

    /// These places, and those of all that they may need, going by words alone.
    pub fn reach(&self, mut unread: Vec<usize>, parts: &[Part]) -> BTreeSet<usize> {
        let (mut reached, mut seen) = (BTreeSet::new(), BTreeSet::new());
        while let Some(index) = unread.pop() {
            if reached.insert(index) {
                let new = names_in(parts[index].text).chain(["*"]).filter(|name| seen.insert(*name));
                unread.extend(new.flat_map(|name| self.places(name)));
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::parts::parts;

    #[test]
    fn a_variable_is_set_by_all_that_may_fill_it_and_by_no_trial_of_a_function() {
        let fillers = ["T = []", "T[0] = 1", "for i in R: T.append(i)", "fill(3)", "shuffle(T)", "T += [1]"];
        let others = "def fill(n):\n  T.append(n)\ndef f(n):\n  T[n] = 1\n  return 1\nf(99)\nprint(T)\nU = T";
        let code = format!("{others}\n{}", fillers.join("\n"));
        let parts = parts(&code);
        let setters = Setters::of(&parts);
        assert_eq!(Vec::from_iter(setters.places("T").iter().map(|&at| parts[at].text.trim())), fillers);
    }
}
