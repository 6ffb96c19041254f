//! The browser's time and time zone.

use std::cell::Cell;

use hanoi_shell::Clock;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Date;

    #[wasm_bindgen(constructor)]
    fn new(milliseconds: f64) -> Date;

    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

#[derive(Default)]
pub struct BrowserClock {
    /// When the present request was made. A request that is played again then has just the same effect.
    pub now: Cell<i64>,
}

impl Clock for BrowserClock {
    fn now_in_milliseconds(&self) -> i64 {
        self.now.get()
    }

    fn offset_at(&self, moment: i64) -> i32 {
        (Date::new(moment as f64 * 1000.0).minutes_behind_utc() * -60.0) as i32
    }
}
