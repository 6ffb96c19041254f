//! When a student made something, so that the newer of two versions is known.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::time::Time;
use crate::base::order::sorted_by;
use crate::base::{Clock, limits};

/// Any JSON tool keeps a number exact up to here.
const LATEST: u64 = 1 << 53;
/// Lower stamps only count changes. They come from hosts with no clock, and from formats with no times.
const FIRST_BY_A_CLOCK: u64 = 1_000_000_000_000;
/// What a version is counted as at least, so that their number is bounded too.
const LEAST_BYTES: usize = 500;

/// Milliseconds since 1970, but always after all that its maker had seen. So a slow clock cannot make a change older
/// than what it changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp(pub(super) u64);

impl Stamp {
    /// Older than any other.
    pub const UNKNOWN: Stamp = Stamp(0);

    pub fn next(self, clock: Option<&dyn Clock>) -> Stamp {
        let now = clock.and_then(|clock| u64::try_from(clock.now_in_milliseconds()).ok());
        Stamp(self.0.saturating_add(1).max(now.unwrap_or(0)).min(LATEST))
    }

    pub fn is_unknown(&self) -> bool {
        *self == Stamp::UNKNOWN
    }

    pub fn time(self) -> Option<Time> {
        (self.0 >= FIRST_BY_A_CLOCK).then(|| Time::at((self.0.min(LATEST) / 1000) as i64))
    }
}

impl From<Time> for Stamp {
    fn from(time: Time) -> Stamp {
        Stamp(u64::try_from(time.seconds()).unwrap_or(0).saturating_mul(1000).min(LATEST))
    }
}

/// Of the versions of one thing, the newest that fit in the limit, newest first. `measure` gives a stamp and a length.
pub fn newest_that_fit<T>(versions: Vec<T>, measure: impl Fn(&T) -> (Stamp, usize)) -> Vec<T> {
    let mut newest = sorted_by(versions.into_iter().rev(), |version| Reverse(measure(version).0));
    let mut bytes = 0;
    let fits = |version: &&T| {
        bytes += measure(version).1.max(LEAST_BYTES);
        bytes <= limits::VERSION_BYTES.max
    };
    let count = newest.iter().take_while(fits).count();
    newest.truncate(count.max(1));
    newest
}
