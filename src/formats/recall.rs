//! When a student got a task right or missed it, and so when it is due to be practised.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// In milliseconds, as all times here are.
const DAY: i64 = 24 * 60 * 60 * 1000;
/// The days of rest after each right answer in a row.
const RESTS: [i64; 6] = [2, 4, 8, 16, 32, 64];
/// What was learnt in the afternoon is due in the morning.
const EARLINESS: i64 = DAY / 2;
const MOST_KEPT: usize = 2 * RESTS.len();

/// Each is a time, and whether the student was right with no real help. Two copies merge by union.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recalls(BTreeSet<(i64, bool)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Missed,
    /// It was right, and its rest is over.
    Fading,
    Strong,
}

impl Recalls {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without any from a clock that was far ahead, which would put the task off for years.
    fn up_to(&self, now: i64) -> impl Iterator<Item = (i64, bool)> {
        self.0.iter().copied().filter(move |(time, _)| *time <= now.saturating_add(DAY))
    }

    pub fn memory(&self, now: i64) -> Option<Memory> {
        let (mut in_a_row, mut due) = (0, None);
        for (time, is_right) in self.up_to(now) {
            if !is_right {
                (in_a_row, due) = (0, Some(time));
            } else if in_a_row == 0 || Some(time) >= due {
                let rest = RESTS[in_a_row.min(RESTS.len() - 1)] * DAY - EARLINESS;
                (in_a_row, due) = (in_a_row + 1, Some(time.saturating_add(rest)));
            }
        }
        Some(match due? {
            _ if in_a_row == 0 => Memory::Missed,
            due if due <= now => Memory::Fading,
            _ => Memory::Strong,
        })
    }

    /// A right answer before the task is due shows nothing new, and nor does a second miss.
    pub fn note(&mut self, now: i64, is_right: bool) {
        if self.memory(now) == Some(if is_right { Memory::Strong } else { Memory::Missed }) {
            return;
        }
        let after_last = self.up_to(now).last().map_or(now, |(time, _)| time.saturating_add(1));
        self.merge(&Recalls(BTreeSet::from([(now.max(after_last), is_right)])));
    }

    pub fn merge(&mut self, other: &Recalls) {
        self.0.extend(&other.0);
        while self.0.len() > MOST_KEPT {
            self.0.pop_first();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_day_due(recalls: &Recalls, from: i64) -> i64 {
        (from..).find(|day| recalls.memory(day * DAY) != Some(Memory::Strong)).unwrap()
    }

    #[test]
    fn each_rest_is_twice_the_last_until_a_miss() {
        let (mut recalls, mut day, mut rests) = (Recalls::default(), 0, Vec::new());
        for _ in 0..14 {
            recalls.note(day * DAY, true);
            // Cramming earns nothing.
            recalls.note(day * DAY + 1000, true);
            rests.push(first_day_due(&recalls, day) - day);
            day += rests.last().unwrap();
        }
        assert_eq!(rests, [2, 4, 8, 16, 32, 64, 64, 64, 64, 64, 64, 64, 64, 64]);
        recalls.note(day * DAY, false);
        assert_eq!(recalls.memory(day * DAY), Some(Memory::Missed));
        recalls.note(day * DAY, true);
        assert_eq!(first_day_due(&recalls, day), day + 2);
    }

    #[test]
    fn two_machines_on_one_day_earn_one_rest() {
        let (mut one, mut other) = (Recalls::default(), Recalls::default());
        one.note(0, true);
        other.note(1000, true);
        one.merge(&other);
        assert_eq!(first_day_due(&one, 0), 2);
    }

    #[test]
    fn a_clock_that_was_years_ahead_puts_nothing_off() {
        let mut recalls = Recalls::default();
        recalls.note(3000 * DAY, true);
        assert_eq!(recalls.memory(DAY), None);
        recalls.note(DAY, true);
        assert_eq!(first_day_due(&recalls, 1), 3);
    }
}
