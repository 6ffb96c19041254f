//! The command table says what the commands do.

use super::{host, results};
use crate::engine::table::TABLE;

#[test]
fn every_example_runs_and_gives_the_listed_keys() {
    // These need a real Python, so `tests/shell/python.rs` runs them.
    let topics = TABLE.sections.iter().filter(|(topic, _)| *topic != "Your Python");
    for entry in topics.flat_map(|(_, entries)| entries) {
        for example in entry.examples {
            let results =
                results(host(&[("words.txt", "cold\ncord\n"), ("script.hanoi", "show\n")]), example);
            assert!(results.iter().all(|result| result["ok"] == true), "{example}: {results:?}");
            let has_keys = |result: &_| {
                entry.keys.split_whitespace().all(|key| serde_json::Value::get(result, key).is_some())
            };
            assert!(results.is_empty() || results.iter().any(has_keys), "{example}: {results:?}");
        }
    }
}

#[test]
fn no_two_entries_share_a_name() {
    for (index, entry) in TABLE.entries().enumerate() {
        assert!(TABLE.entries().take(index).all(|earlier| earlier.name != entry.name), "{}", entry.name);
    }
}
