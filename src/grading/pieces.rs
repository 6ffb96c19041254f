//! Scraps of HTML that the report and its tables share.

use super::book::TaskResults;
use crate::formats::time::{Time, Zone};

pub fn each<T>(items: impl IntoIterator<Item = T>, to_html: impl FnMut(T) -> String) -> String {
    items.into_iter().map(to_html).collect()
}

/// To the minute.
pub fn when(time: Time, zone: Zone) -> String {
    let local = time.local(zone);
    local.rsplit_once(':').map_or("", |(minute, _)| minute).to_string()
}

/// The share of those who tried that were right first time.
pub fn rate(task: &TaskResults) -> String {
    let judged = task.first_try + task.stumbled();
    match (100 * task.first_try + judged / 2).checked_div(judged) {
        Some(percent) => {
            format!(r#"<meter max="100" value="{percent}" aria-hidden="true"></meter> <b>{percent}%</b>"#)
        }
        None => String::new(),
    }
}
