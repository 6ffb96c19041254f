//! The generated parts of `docs/` and `tests/fixtures/`. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use super::{host, options};
use crate::base::limits;
use crate::base::text::commas;
use crate::course::player::Player;
use crate::engine::Engine;
use crate::engine::table::TABLE;
use crate::lesson::Lettering;
use crate::lesson::library::{self, LessonSource};
use crate::session::table::{HelpSection, TableEntry};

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

fn section((name, entries): &HelpSection) -> String {
    let item = |entry: &TableEntry| {
        let aliases: String = entry.aliases.iter().map(|alias| format!(" Also `{alias}`.")).collect();
        format!("- `{}`: {}{aliases}\n", entry.usage(), entry.about)
    };
    format!("\n## {name}\n\n{}", entries.iter().map(item).collect::<String>())
}

/// Commands that have the same keys share a row.
fn table_of_keys() -> String {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for entry in TABLE.entries().filter(|entry| !entry.keys.is_empty()) {
        match groups.iter_mut().find(|(keys, _)| *keys == entry.keys) {
            Some((_, names)) => names.push(entry.name),
            None => groups.push((entry.keys, vec![entry.name])),
        }
    }
    let row = |(keys, names): &(&str, Vec<&str>)| {
        format!("| `{}` | `{}` |\n", names.join("`, `"), keys.replace(' ', "`, `"))
    };
    format!("| Commands | Keys |\n|---|---|\n{}", groups.iter().map(row).collect::<String>())
}

#[test]
fn the_command_reference_is_the_table() {
    let sections: String = TABLE.sections.iter().map(section).collect();
    let keys = format!(
        "\n## JSON keys\n\n[Scripts and JSON](scripting.md#json) explains these. In a search, the stepping commands \
         give the keys of `trace bfs` or `trace dfs`.\n\n{}",
        table_of_keys()
    );
    assert_ends_with_generated("docs/commands.md", &(sections + &keys));
}

#[test]
fn the_page_of_limits_lists_them_all() {
    let rows: String =
        limits::ALL.iter().map(|limit| format!("| {} | {} |\n", commas(limit.max), limit.of)).collect();
    assert_ends_with_generated("docs/limits.md", &format!("\n| Limit | Of |\n|--:|---|\n{rows}"));
}

/// The tests of each front end type these in, with the seed 1.
#[test]
fn the_fixture_of_answers_holds_the_courses_model_solutions() {
    let engine = Engine::new(host(&[]), options(false));
    let mut course = BTreeMap::new();
    for id in library::ids() {
        let lesson = LessonSource::find(id, &engine.session.shell.context.files).unwrap().open().unwrap();
        let player = Player::new(Rc::new(lesson), &engine.session, TABLE).as_printed(1, 0);
        let mut tasks = Vec::new();
        for (_, task) in player.lesson.tasks() {
            let open = player.open(task, player.seed_for(task, 1), Lettering::AsWritten).unwrap();
            let lines: Vec<String> =
                player.model_solution(&open).unwrap().into_iter().map(|line| line.text).collect();
            tasks.push(serde_json::json!({"task": task.id, "typed": lines.join("\n")}));
        }
        course.insert(id, tasks);
    }
    let generated = serde_json::to_string_pretty(&course).unwrap() + "\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/course-answers.json");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "run `UPDATE_DOCS=1 cargo test`");
}
