//! Finding a person by name, whatever its case, accents, spacing or order.

use std::collections::HashMap;

use crate::base::order::sorted_by;
use crate::base::text::fold;
use crate::formats::work::student_key;

/// Letters that have no separate accent to drop, and how they are typed on a keyboard without them.
const PLAIN_LETTERS: [(char, &str); 7] =
    [('ß', "ss"), ('æ', "ae"), ('œ', "oe"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i")];
/// A surname is looked for after at most this many words.
const MOST_GIVEN_NAMES: usize = 8;

#[derive(Default)]
pub struct NameIndex(HashMap<String, usize>);

impl NameIndex {
    pub fn add(&mut self, name: &str, person: usize) {
        for key in keys(name) {
            self.0.entry(key).or_insert(person);
        }
    }

    /// That of a name which matches, or else `new`. The name joins it.
    pub fn group_of(&mut self, name: &str, new: usize) -> usize {
        let group = self.find(name).unwrap_or(new);
        self.add(name, group);
        group
    }

    /// The closest match wins.
    pub fn find(&self, name: &str) -> Option<usize> {
        keys(name).iter().find_map(|key| self.0.get(key).copied())
    }
}

/// How well two names match, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// But for case and spaces.
    Same,
    /// But for accents and punctuation too.
    InOrder,
    Reordered,
    Unlike,
}

pub fn closeness(one: &str, other: &str) -> Closeness {
    let others = keys(other);
    match keys(one).iter().position(|key| others.contains(key)) {
        Some(0) => Closeness::Same,
        Some(1) => Closeness::InOrder,
        Some(_) => Closeness::Reordered,
        None => Closeness::Unlike,
    }
}

/// "Lee, Ann" is Ann Lee before it is Lee Ann.
pub fn in_order(name: &str) -> Vec<String> {
    name.rsplit(',').flat_map(words).collect()
}

/// From the strictest. The mark before each keeps the kinds apart.
fn keys(name: &str) -> Vec<String> {
    let mut keys = vec![format!("={}", student_key(name))];
    let mut words = in_order(name);
    if words.is_empty() {
        return keys;
    }
    keys.extend([format!(">{}", words.join(" ")), format!("~{}", sorted(words.clone()))]);
    // "DeLuca Bo" is Bo De Luca.
    for _ in 0..words.len().min(MOST_GIVEN_NAMES) {
        keys.push(format!("+{}", words.concat()));
        words.rotate_left(1);
    }
    keys
}

pub fn words(name: &str) -> Vec<String> {
    let plain = PLAIN_LETTERS.iter().fold(fold(name), |name, (letter, plain)| name.replace(*letter, plain));
    let is_gap = |mark: char| mark.is_whitespace() || ",-_.".contains(mark);
    plain.replace('\'', "").split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn sorted(words: Vec<String>) -> String {
    sorted_by(words, String::clone).join(" ")
}

/// Of a row such as `Ann Lee (101)`.
pub fn without_id(name: &str) -> &str {
    name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).map_or(name, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: [&str; 6] = ["Ann Lee", "José O'Neil-Ríos", "Bo De Luca", "Li Wei", "Wei Li", "Søren Groß"];

    #[test]
    fn a_name_is_found_however_it_is_written() {
        let mut names = NameIndex::default();
        for (person, name) in CLASS.iter().enumerate() {
            names.add(name, person);
        }
        let typed = ["LEE,  ann", "oneil rios jose", "DeLuca Bo", "li wei", "Li, Wei", "Soren Gross"];
        assert_eq!(typed.map(|name| names.find(name)), [0, 1, 2, 3, 4, 5].map(Some));
        assert_eq!(["Ann", "Anna Lee", "Nel Ean", "..."].map(|name| names.find(name)), [None; 4]);
    }
}
