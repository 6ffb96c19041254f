//! The generated parts of `docs/`. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::fs;
use std::path::Path;

use crate::app::table::{Entry, TOPICS};
use crate::base::limits;
use crate::base::text::commas;

const MARKER: &str =
    "<!-- Generated from the code by `UPDATE_DOCS=1 cargo test`. Edit only above this line. -->\n";

fn assert_ends_with_generated(page: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(page);
    let text = fs::read_to_string(&path).unwrap();
    let (written, found) = text.split_once(MARKER).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, [written, MARKER, generated].concat()).unwrap();
    }
    assert!(found == generated, "{page} is out of date: run `UPDATE_DOCS=1 cargo test`");
}

fn row(entry: &Entry) -> String {
    let code = |text: &str| format!("`{text}`");
    let aliases: String = entry.aliases.iter().map(|alias| format!(" Also `{alias}`.")).collect();
    let examples: Vec<String> = entry
        .examples
        .iter()
        .map(|example| example.lines().map(code).collect::<Vec<_>>().join("<br>"))
        .collect();
    let keys: Vec<String> = entry.keys.split_whitespace().map(code).collect();
    format!(
        "| `{}` | {}{aliases} | {} | {} |\n",
        entry.usage(),
        entry.about,
        examples.join("<br>"),
        keys.join(" ")
    )
}

#[test]
fn the_command_reference_is_the_table() {
    let topic = |(name, entries): &(&str, &[Entry])| {
        let rows: String = entries.iter().map(row).collect();
        format!("\n## {name}\n\n| Command | What it does | Examples | JSON keys |\n|---|---|---|---|\n{rows}")
    };
    assert_ends_with_generated("docs/commands.md", &TOPICS.iter().map(topic).collect::<String>());
}

#[test]
fn the_page_of_limits_lists_them_all() {
    let rows: String =
        limits::ALL.iter().map(|limit| format!("| {} | {} |\n", commas(limit.max), limit.of)).collect();
    assert_ends_with_generated("docs/limits.md", &format!("\n| Limit | Of |\n|--:|---|\n{rows}"));
}
