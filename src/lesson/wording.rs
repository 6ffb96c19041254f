//! Tells a question that has been touched up from another that has the same ids.

use std::borrow::Cow;

use super::Task;
use crate::base::text::fold;
use crate::formats::work::TaskWork;

const SIGNS: &str = "+-*/^<>=%";
/// The last is from "isn't".
const NEGATIONS: [&str; 5] = ["no", "not", "never", "except", "t"];

impl Task {
    /// Whether this is work on the same question. Work with no wording always is. Only a person can say whether an
    /// answer in words still fits, so for that any change makes another question.
    pub fn is_worded_as(&self, work: &TaskWork) -> bool {
        let has_same_goal = work.attempts.iter().all(|attempt| attempt.version == Some(self.version));
        work.wording.is_empty()
            || work.wording == self.wording
            || (self.sample.is_judged() && is_touch_up(&work.wording, &self.wording, has_same_goal))
    }

    /// Of all the work under its ids.
    pub fn own_part_of<'a>(&self, all: &'a TaskWork) -> Cow<'a, TaskWork> {
        TaskWork::joined(all.wordings().filter(|work| self.is_worded_as(work)).collect())
    }

    /// The rest of that work.
    pub fn others_in<'a>(&self, all: &'a TaskWork) -> impl Iterator<Item = &'a TaskWork> {
        all.wordings().filter(|work| !self.is_worded_as(work))
    }
}

/// Spelling and punctuation may be mended. If `may_grow`, words may be added or cut as well, but none replaced.
fn is_touch_up(one: &str, other: &str, may_grow: bool) -> bool {
    let (one, other) = (fold(one), fold(other));
    let mut both = [words(&one), words(&other)];
    both.sort_by_key(Vec::len);
    let [fewer, more] = both;
    let mut unmatched = fewer.into_iter().peekable();
    let added: Vec<&str> =
        more.into_iter().filter(|word| unmatched.next_if(|own| is_respelt(own, word)).is_none()).collect();
    let is_harmless = |word: &&str| may_grow && !NEGATIONS.contains(word) && !word.contains(char::is_numeric);
    unmatched.next().is_none() && added.iter().all(is_harmless)
}

/// One letter tells BFS from DFS, and one digit a number from another.
fn is_respelt(one: &str, other: &str) -> bool {
    let is_long_word = |word: &str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    let is_near = || one.len().abs_diff(other.len()) <= 1 && strsim::osa_distance(one, other) == 1;
    one == other || ((is_long_word(one) || is_long_word(other)) && is_near())
}

/// And the signs of arithmetic.
fn words(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|mark: char| !mark.is_alphanumeric());
    let word_and_mark = pieces
        .map(|piece| piece.split_at(piece.trim_end_matches(|mark: char| !mark.is_alphanumeric()).len()));
    let kept = word_and_mark.flat_map(|(word, mark)| [word, if SIGNS.contains(mark) { mark } else { "" }]);
    kept.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_is_the_same_question_and_another_subject_or_number_is_not() {
        for (before, after, with_same_goal, with_another) in [
            ("how mnay moves", "How many moves?", true, true),
            ("How many moves?", "How many **moves**, at the least? Show your working.", true, false),
            ("Is the number 7 prime?", "Is the number 9 prime?", false, false),
            ("How many for a tower?", "How many for a tower of 4?", false, false),
            ("How many for three disks?", "How many for four disks?", false, false),
            ("What is 2 + 3?", "What is 2 * 3?", false, false),
            ("Which is a tree?", "Which isn't a tree?", false, false),
            ("Which is a tree?", "Which is not a tree?", false, false),
            ("Does BFS always end?\nYes\nNo", "Does DFS always end?\nYes\nNo", false, false),
            ("Does it end?\nYes\nNo", "Does it end?\nNo\nYes", false, false),
        ] {
            for (one, other) in [(before, after), (after, before)] {
                let found = [true, false].map(|may_grow| is_touch_up(one, other, may_grow));
                assert_eq!(found, [with_same_goal, with_another], "{one}");
            }
        }
    }
}
