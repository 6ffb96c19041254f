//! What Tab offers, and how a line is coloured.

use super::{SAMPLE_LESSON, enter, host, late_host, options};
use crate::base::markup::Role;
use crate::engine::Engine;
use crate::engine::colouring::roles;
use crate::engine::table::TABLE;

fn offered(line: &str) -> Vec<String> {
    let mut engine = Engine::new(host(&[("sample.md", SAMPLE_LESSON)]), options(false));
    enter(&mut engine, "learn sample.md");
    engine.complete(line).words
}

#[test]
fn tab_offers_what_fits_the_command() {
    assert_eq!(offered("sol"), ["solution", "solve"]);
    assert_eq!(offered("new 3; graph l"), ["ladder", "load"]);
    assert_eq!(offered("help trace b"), ["bfs"]);
    assert_eq!(offered("style c"), ["classic", "color"]);
    assert_eq!(offered("task tw"), ["two-disks"]);
    assert_eq!(offered("path cat jamaicans"), ["Jamaicans"]);
}

#[test]
fn a_huge_list_is_sampled() {
    assert!((2..=61).contains(&offered("path ").len()));
}

#[test]
fn no_words_are_offered_before_the_word_graph_arrives() {
    assert!(Engine::new(late_host(&[]), options(false)).complete("path ca").words.is_empty());
}

#[test]
fn a_line_is_coloured_by_its_parts() {
    let expected = [
        (0..4, Role::Command),
        (5..10, Role::Name),
        (12..13, Role::Number),
        (14..15, Role::Number),
        (16..20, Role::Faint),
    ];
    assert_eq!(roles("path \"a b\"; 0 1 # go", TABLE), expected);
}
