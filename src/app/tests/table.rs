//! The command table says what the commands do.

use std::fs;

use super::results;
use crate::app::table::entries;

#[test]
fn every_example_runs_and_gives_the_listed_keys() {
    for entry in entries() {
        for example in entry.examples {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("words.txt"), "cold\ncord\n").unwrap();
            fs::write(folder.path().join("script.hanoi"), "show\n").unwrap();
            let results = results(folder.path(), example);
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
    for (index, entry) in entries().enumerate() {
        assert!(entries().take(index).all(|earlier| earlier.name != entry.name), "{}", entry.name);
    }
}
