//! Times, as hand-ins store them and as instructors type and read them.

use chrono::format::{Parsed, StrftimeItems, parse_and_remainder};
use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::base::text::{excerpt, tidy};
use crate::base::{Clock, Kind, Result};

/// `5/10/2026` is not among them, because it is in May for some and in October for others.
const DATES: [&str; 5] = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%B %d %Y"];
const TIMES: [&str; 5] = ["%I:%M:%S %p", "%I:%M %p", "%I %p", "%H:%M:%S%.f", "%H:%M"];

/// A second in history. It is stored as `2026-10-05T16:30:00Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Time(i64);

/// The user's time zone. Without a clock, it is UTC.
#[derive(Clone, Copy)]
pub struct Zone<'a>(pub Option<&'a dyn Clock>);

impl Time {
    pub fn now(clock: &dyn Clock) -> Time {
        Time(clock.now_in_milliseconds().div_euclid(1000))
    }

    pub fn at(seconds: i64) -> Time {
        Time(seconds)
    }

    pub fn seconds(self) -> i64 {
        self.0
    }

    /// The last second of the day or minute that is typed, so that work due at 23:59 may come at 23:59:30.
    pub fn deadline(typed: &str, zone: Zone) -> Result<Time> {
        read(&tidy(typed).replace(',', " "), zone).ok_or_else(|| {
            Kind::Syntax.error(format!("\"{}\" cannot be read as a date.", excerpt(typed))).hint(
                "Put the year first, as in `2026-10-05`, `2026-10-05 17:00` or `2026-10-05T17:00-04:00`.",
            )
        })
    }

    /// As `2026-10-05 12:30:00`, which a spreadsheet takes for a time.
    pub fn local(self, zone: Zone) -> String {
        on_calendar(self.0 + zone.offset_at(self.0)).to_string()
    }
}

impl Zone<'_> {
    fn offset_at(self, moment: i64) -> i64 {
        self.0.map_or(0, |clock| clock.offset_at(moment).into())
    }
}

impl From<Time> for String {
    fn from(time: Time) -> String {
        time.local(Zone(None)).replace(' ', "T") + "Z"
    }
}

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Time, Self::Error> {
        read(&text, Zone(None)).ok_or("its time cannot be read")
    }
}

fn on_calendar(moment: i64) -> NaiveDateTime {
    DateTime::from_timestamp(moment, 0).unwrap_or_default().naive_utc()
}

fn read(text: &str, zone: Zone) -> Option<Time> {
    let (date, rest) = read_date(text)?;
    let (time, rest) = read_time(rest).or_else(|| Some((NaiveTime::from_hms_opt(23, 59, 59)?, rest)))?;
    let on_the_wall = date.and_time(time).and_utc().timestamp();
    let offset = match rest.trim() {
        // The first offset may be from the wrong side of a change to summer time.
        "" => zone.offset_at(on_the_wall - zone.offset_at(on_the_wall)),
        stated => read_offset(stated)?.into(),
    };
    Some(Time(on_the_wall - offset))
}

/// The fields at the start of `text`, and what follows them.
fn fields<'a>(text: &'a str, format: &str) -> Option<(Parsed, &'a str)> {
    let mut parsed = Parsed::new();
    let rest = parse_and_remainder(&mut parsed, text.trim_start(), StrftimeItems::new(format)).ok()?;
    Some((parsed, rest))
}

fn read_date(text: &str) -> Option<(NaiveDate, &str)> {
    DATES.into_iter().find_map(|format| {
        let (parsed, rest) = fields(text, format)?;
        let date = NaiveDate::from_ymd_opt(parsed.year()?, parsed.month()?, parsed.day()?)?;
        (1000..=9999).contains(&date.year()).then_some((date, rest))
    })
}

fn read_time(text: &str) -> Option<(NaiveTime, &str)> {
    let text = ["T", "t", "at "].iter().find_map(|word| text.trim_start().strip_prefix(word)).unwrap_or(text);
    let (parsed, rest) = TIMES.into_iter().find_map(|format| fields(text, format))?;
    let hour = parsed.hour_div_12()? * 12 + parsed.hour_mod_12()?;
    Some((NaiveTime::from_hms_opt(hour, parsed.minute().unwrap_or(0), parsed.second().unwrap_or(59))?, rest))
}

fn read_offset(text: &str) -> Option<i32> {
    let text = text.to_ascii_uppercase();
    match text.trim_start_matches("UTC").trim_start_matches("GMT") {
        "" => Some(0),
        number => fields(number, "%#z").filter(|(_, rest)| rest.is_empty())?.0.offset(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four hours behind UTC until 06:00 UTC on 1 November 2026, and then five.
    struct NewYork;

    impl Clock for NewYork {
        fn now_in_milliseconds(&self) -> i64 {
            1_793_512_800_000
        }

        fn offset_at(&self, moment: i64) -> i32 {
            if moment * 1000 < self.now_in_milliseconds() { -4 * 3600 } else { -5 * 3600 }
        }
    }

    fn deadline(typed: &str) -> Result<String> {
        Time::deadline(typed, Zone(Some(&NewYork))).map(String::from)
    }

    #[test]
    fn a_deadline_is_read_as_instructors_type_it() {
        for (expected, spellings) in [
            ("2026-10-06T03:59:59Z", &["2026-10-05", "2026/10/5", "5.10.2026", "5 October 2026"][..]),
            ("2026-10-06T03:59:59Z", &["Oct 5, 2026 at 11:59pm", "2026-10-05 23:59", " 2026-10-05T23:59 "]),
            ("2026-10-05T21:00:59Z", &["2026-10-05 5pm", "2026-10-05 21:00 UTC", "2026-10-05T23:00+02:00"]),
            ("2026-10-05T21:00:00Z", &["2026-10-05T21:00:00.000Z", "2026-10-05 16:00:00 -0500"]),
            ("2026-10-05T23:59:59Z", &["2026-10-05Z", "2026-10-05 +00:00"]),
        ] {
            for typed in spellings {
                assert_eq!(deadline(typed).unwrap(), expected, "{typed}");
            }
        }
    }

    #[test]
    fn the_offset_is_that_of_the_day_in_question() {
        assert_eq!(deadline("2026-11-01 00:30:00").unwrap(), "2026-11-01T04:30:00Z");
        assert_eq!(deadline("2026-11-01 03:00:00").unwrap(), "2026-11-01T08:00:00Z");
        assert_eq!(Time::now(&NewYork).local(Zone(Some(&NewYork))), "2026-11-01 01:00:00");
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for typed in
            ["5/10/2026", "05/10/26", "2026-02-30", "2026-10-05 25:00", "2026-10-05 9:00 CST", "", "Oct 5"]
        {
            assert_eq!(deadline(typed).unwrap_err().kind, Kind::Syntax, "{typed}");
        }
    }
}
