//! What is known about words besides their neighbours: which name people, and which are unfit for a classroom.
//!
//! Unfit words are held only as hashes, made by `tools/word_graph/notes.py`.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::text::fold;

static GROUPS: &[&str] = &include!(concat!(env!("OUT_DIR"), "/group_words.rs"));
/// Slurs and obscenities.
static OFFENSIVE: &[u64] = &include!(concat!(env!("OUT_DIR"), "/offensive_words.rs"));
/// The other words that were left out of the graph.
static REMOVED: &[u64] = &include!(concat!(env!("OUT_DIR"), "/removed_words.rs"));

const HASH_BITS: u32 = 48;
/// No listed word is near to a longer one, so a huge name costs nothing.
const LONGEST: usize = 30;

/// Whether it is the word graph's name for a nation, a faith or another group of people, or for their country.
pub fn names_a_group(word: &str) -> bool {
    GROUPS.binary_search(&word).is_ok()
}

/// Whether the word was left out of the word graph as unfit.
pub fn is_unfit(typed: &str) -> bool {
    letters(typed).is_some_and(|word| has(OFFENSIVE, &word) || has(REMOVED, &word))
}

/// Whether at most this many slips of the finger would turn a slur or an obscenity into what was typed.
pub fn is_near_offence(typed: &str, edits: usize) -> bool {
    fn is_within(word: &[u8], edits: usize) -> bool {
        has(OFFENSIVE, word) || edits > 0 && one_edit_from(word).iter().any(|near| is_within(near, edits - 1))
    }
    letters(typed).is_some_and(|word| is_within(&word, edits))
}

fn has(hashes: &[u64], word: &[u8]) -> bool {
    hashes.binary_search(&(xxh3_64(word) % (1 << HASH_BITS))).is_ok()
}

/// The plain letters that a word stands for, however it is disguised. A number stands for none.
fn letters(typed: &str) -> Option<Vec<u8>> {
    if typed.chars().nth(LONGEST).is_some() || !typed.contains(char::is_alphabetic) {
        return None;
    }
    let undisguised = |byte| match byte {
        b'0' => b'o',
        b'1' => b'i',
        b'3' => b'e',
        b'4' | b'@' => b'a',
        b'5' | b'$' => b's',
        b'7' => b't',
        other => other,
    };
    Some(fold(typed).bytes().map(undisguised).filter(u8::is_ascii_lowercase).collect())
}

/// With a letter added, dropped or changed, or two swapped.
fn one_edit_from(word: &[u8]) -> Vec<Vec<u8>> {
    let mut edited = Vec::new();
    for place in 0..=word.len() {
        let (before, after) = word.split_at(place);
        edited.extend((b'a'..=b'z').map(|letter| [before, &[letter], after].concat()));
        if let [_, rest @ ..] = after {
            edited.push([before, rest].concat());
            edited.extend((b'a'..=b'z').map(|letter| [before, &[letter], rest].concat()));
        }
        if let [first, second, rest @ ..] = after {
            edited.push([before, &[*second, *first], rest].concat());
        }
    }
    edited
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfit_word_is_known_in_any_disguise() {
        for typed in ["shit", "SHIT", "sh1t", "$h1t", "s.h.i.t", "shït", "shitty", "naked"] {
            assert!(is_unfit(typed), "{typed}");
        }
        for typed in ["shirt", "Scunthorpe", "455", "", "東京"] {
            assert!(!is_unfit(typed), "{typed}");
        }
    }

    #[test]
    fn each_kind_of_slip_is_one_edit() {
        for typed in ["bollocks", "bolocks", "bollockks", "bollacks", "bolloksc", "b*llocks"] {
            assert!(is_near_offence(typed, 2), "{typed}");
        }
        for typed in ["bolocks", "bollockks", "bollacks", "bollokcs", "b*llocks"] {
            assert!(is_near_offence(typed, 1) && !is_near_offence(typed, 0), "{typed}");
        }
        assert!(!is_near_offence("Jamiaca", 2));
    }

    #[test]
    fn no_word_of_the_graph_is_unfit_and_every_group_word_is_in_it() {
        let graph = crate::graph::words();
        assert_eq!(graph.nodes().map(|node| graph.name(node)).find(|word| is_unfit(word)), None);
        assert_eq!(GROUPS.iter().find(|word| graph.find(word).is_none()), None);
        assert!(names_a_group("Jamaican") && !names_a_group("banana"));
    }
}
