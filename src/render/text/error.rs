//! An error, with a caret under the offending word.

use super::sheet::{Screen, hanging};
use crate::base::error::Span;
use crate::base::markup::{Line, Role};
use crate::render::block::Fault;

pub fn lines(Fault { error, source, place }: &Fault, screen: Screen) -> Vec<Line> {
    let width = screen.prose_width();
    let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
    // Pressing Ctrl-C is no mistake.
    let label = if error.is_interruption() { "" } else { "error: " };
    let message = Line::of(Role::Strong, place).with(Role::Bad, label).then(prose(&error.message, screen));
    let mut lines = fitted(message, screen);
    if let Some(marked) = error.span.clone().and_then(|span| caret(source, span, width.saturating_sub(8))) {
        lines.extend(marked);
    }
    for hint in error.hint.iter().flat_map(|hint| hint.lines()) {
        lines.extend(hanging(Line::plain("  "), &prose(hint, screen), width));
    }
    lines
}

pub fn warning(text: &str, screen: Screen) -> Vec<Line> {
    fitted(Line::of(Role::Warning, "warning: ").then(prose(text, screen)), screen)
}

fn prose(text: &str, screen: Screen) -> Line {
    screen.marked(&Line::prose(Role::Plain, text))
}

/// Off a terminal a message stays on one line, for editors and for grep.
fn fitted(message: Line, screen: Screen) -> Vec<Line> {
    if screen.is_terminal { message.wrapped(screen.prose_width()) } else { vec![message] }
}

/// The part of the line around the span that fits in `room`, and the marks under it.
fn caret(source: &str, span: Span, room: usize) -> Option<[Line; 2]> {
    let before = source.get(..span.start)?.rsplit('\n').next()?;
    let word = source.get(span.clone())?.split('\n').next()?;
    let after = source.get(span.start + word.len()..)?.split('\n').next()?;
    let hidden = before.chars().count().saturating_sub(room * 2 / 3);
    let before: String = before.chars().skip(hidden).collect();
    let margin =
        Line::plain(if hidden > 0 { "  ..." } else { "  " }).with(Role::Plain, before.replace('\t', " "));
    let room = room.saturating_sub(before.chars().count()).max(1);
    let word = Line::of(Role::Strong, word.chars().take(room).collect::<String>().replace('\t', " "));
    let after: String = after.chars().take(room.saturating_sub(word.width())).collect();
    let marks = Line::default().padded(margin.width()).with(Role::Bad, "^".repeat(word.width().max(1)));
    Some([margin.then(word).with(Role::Plain, after.replace('\t', " ")), marks])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Kind;

    fn shown(source: &str, span: Span) -> Vec<String> {
        let fault = Fault { error: Kind::Syntax.error("No.").at(span), source: source.into(), place: None };
        lines(&fault, Screen::PLAIN).iter().map(Line::to_string).collect()
    }

    #[test]
    fn the_caret_counts_columns_and_not_bytes() {
        assert_eq!(shown("path 東京 Ríoz", 12..17), ["error: No.", "  path 東京 Ríoz", "            ^^^^"]);
    }

    #[test]
    fn a_huge_line_is_cut_around_the_word() {
        let source = format!("{} oops {}", "x".repeat(5000), "y".repeat(5000));
        let lines = shown(&source, 5001..5005);
        assert!(lines.iter().all(|line| line.len() <= 80));
        assert_eq!(lines[1].find("oops"), lines[2].find("^^^^"));
    }
}
