//! The system's time and time zone.

use chrono::{DateTime, Local, Utc};

use crate::base::Clock;

pub struct SystemClock;

impl Clock for SystemClock {
    fn now_in_milliseconds(&self) -> i64 {
        Utc::now().timestamp_millis()
    }

    fn offset_at(&self, moment: i64) -> i32 {
        let moment = DateTime::from_timestamp(moment, 0).unwrap_or_default();
        moment.with_timezone(&Local).offset().local_minus_utc()
    }
}
