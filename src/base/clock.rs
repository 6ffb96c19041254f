//! The time, and the user's time zone, as the host knows them.

/// A moment is a number of seconds since the start of 1970 in UTC.
pub trait Clock {
    fn now(&self) -> i64;

    /// The same, a thousand times finer. It orders a student's changes.
    fn now_in_milliseconds(&self) -> i64 {
        self.now().saturating_mul(1000)
    }

    /// By how many seconds the user's clocks are ahead of UTC at a moment. Summer time changes it.
    fn offset_at(&self, moment: i64) -> i32;
}
