//! Names that may be one student's, such as Annie and Ann Lee. They are only ever offered.

use super::account::Account;
use super::names::{Closeness, closeness, without_id, words};
use crate::grading::class::ClassMember;

/// A name that is near to more than this many says nothing.
const MOST_OFFERS: usize = 3;
/// A name may be cut down to this many letters, as Ann is.
const SHORTEST_STEM: usize = 3;

/// Each name that is in doubt, with one that it may stand for: one on the roster, or else a fuller one.
pub fn pairs(members: &[ClassMember], has_roster: bool) -> Vec<(String, String)> {
    let names: Vec<Vec<String>> = members.iter().map(|member| words(without_id(&member.name))).collect();
    let standing = |at: usize| (!members[at].is_off_roster, names[at].len(), members[at].name.len(), at);
    let mut pairs = Vec::new();
    for (at, member) in members.iter().enumerate().filter(|(_, member)| member.is_off_roster || !has_roster) {
        let may_be_meant = |&other: &usize| {
            standing(other) > standing(at)
                && are_near(&names[at], &names[other])
                && !are_known_apart(member, &members[other])
        };
        let meant: Vec<usize> = (0..members.len()).filter(may_be_meant).take(MOST_OFFERS + 1).collect();
        if meant.len() <= MOST_OFFERS {
            pairs.extend(meant.into_iter().map(|other| (member.name.clone(), members[other].name.clone())));
        }
    }
    pairs
}

/// By their accounts on a platform, or as namesakes, which have a note of their own.
fn are_known_apart(one: &ClassMember, other: &ClassMember) -> bool {
    let is_anothers = |own: Account| accounts(other).any(|account| own.is_same_as(&account) == Some(false));
    closeness(without_id(&one.name), without_id(&other.name)) != Closeness::Unlike
        || accounts(one).any(is_anothers)
}

fn accounts<'a>(member: &'a ClassMember) -> impl Iterator<Item = Account<'a>> {
    member.papers.iter().filter_map(|paper| Account::in_path(&paper.file, &paper.hand_in.student))
}

/// Whether each word of the one with fewer stands for a word of the other, and not all as initials.
fn are_near(one: &[String], other: &[String]) -> bool {
    let (fewer, more) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let is_initial =
        |word: &str, whole: &str| word.chars().count() == 1 && !is_numbered(word) && whole.starts_with(word);
    let mut unmatched: Vec<&String> = more.iter().collect();
    let mut has_whole_word = false;
    for word in fewer {
        let whole = unmatched.iter().position(|other| are_alike(word, other));
        let initial =
            || unmatched.iter().position(|other| is_initial(word, other) || is_initial(other, word));
        let Some(found) = whole.or_else(initial) else { return false };
        has_whole_word |= whole.is_some() && word.chars().count() > 1;
        unmatched.remove(found);
    }
    has_whole_word
}

/// The same word, or the same but for a slip or a pet name's ending.
fn are_alike(one: &str, other: &str) -> bool {
    let begins = |short: &str, long: &str| {
        let stem = short.strip_suffix("ie").or(short.strip_suffix('y')).unwrap_or(short);
        [short, stem].iter().any(|stem| stem.chars().count() >= SHORTEST_STEM && long.starts_with(stem))
    };
    let is_slip = || {
        one.len().max(other.len()) > SHORTEST_STEM + 1
            && one.len().abs_diff(other.len()) <= 1
            && strsim::osa_distance(one, other) == 1
    };
    one == other
        || (!is_numbered(one)
            && !is_numbered(other)
            && (begins(one, other) || begins(other, one) || is_slip()))
}

fn is_numbered(word: &str) -> bool {
    word.contains(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pet_name_a_slip_or_a_part_of_a_name_is_near_and_a_classmate_is_not() {
        let is_near = |one, other| are_near(&words(one), &words(other));
        for (one, other) in [
            ("Annie", "Ann Lee"),
            ("Lee, Anne", "Ann Lee"),
            ("Ann Marie Lee", "Ann Lee"),
            ("A. Lee", "Ann Lee"),
            ("Bo", "Bo De Luca"),
            ("Kimmy B", "Kimmone Brown"),
            ("Ben Okafro", "Benjamin Okafor"),
        ] {
            assert!(is_near(one, other) && is_near(other, one), "{one}");
        }
        for (one, other) in [
            ("Ben Lee", "Ann Lee"),
            ("Ann Wu", "Ann Lee"),
            ("A. L.", "Ann Lee"),
            ("Student 1", "Student 12"),
            ("Mike", "Mika Hall"),
            ("...", "Ann Lee"),
        ] {
            assert!(!is_near(one, other), "{one}");
        }
    }
}
