//! The lines of the code that are on the screen. rustyline cannot redraw more than fits, so it is given only those.

use unicode_width::UnicodeWidthChar;

use super::draft::CodeDraft;
use crate::render::text::Screen;

const TAB_STOP: usize = 8;
/// The prompt's, and the one that says how to finish. Either may wrap.
const OTHER_ROWS: usize = 4;

#[derive(Default)]
pub struct CodeWindow {
    above: String,
    below: String,
    /// Whether a space that is no part of the code follows the cursor.
    is_padded: bool,
}

impl CodeWindow {
    /// Scrolls no more than it must, and gives what is in view before the cursor and after it. That begins with a line
    /// break, so that the first line is not pushed along by the prompt.
    pub fn show(&mut self, draft: &CodeDraft, screen: Screen) -> (String, String) {
        let lines: Vec<&str> = draft.text.split('\n').collect();
        let room = screen.height.saturating_sub(OTHER_ROWS);
        let fits =
            |lines: &[&str]| lines.iter().map(|line| columns(line) / screen.width + 1).sum::<usize>() <= room;
        let current = draft.line_number();
        let mut first = self.above.matches('\n').count().clamp(current.saturating_sub(room), current);
        let mut last = current;
        while first < current && !fits(&lines[first..=last]) {
            first += 1;
        }
        while last + 1 < lines.len() && fits(&lines[first..=last + 1]) {
            last += 1;
        }
        while first > 0 && fits(&lines[first - 1..=last]) {
            first -= 1;
        }

        self.above = lines[..first].iter().flat_map(|line| [line, "\n"]).collect();
        self.below = lines[last + 1..].iter().flat_map(|line| ["\n", line]).collect();
        let before = &draft.text[self.above.len()..draft.cursor];
        let after = &draft.text[draft.cursor..draft.text.len() - self.below.len()];
        self.is_padded = after.starts_with('\n') && ends_at_edge(before, screen);
        (format!("\n{before}"), format!("{}{after}", if self.is_padded { " " } else { "" }))
    }

    /// All the code and the cursor's place in it, from what is in view before the cursor and after it.
    pub fn whole(&self, before: &str, after: &str) -> (String, usize) {
        let after = after.strip_prefix(' ').filter(|_| self.is_padded).unwrap_or(after);
        let shown = format!("{before}{after}");
        let code = shown.strip_prefix('\n').unwrap_or(&shown);
        let cursor = code.len().saturating_sub(after.len());
        (format!("{}{code}{}", self.above, self.below), self.above.len() + cursor)
    }
}

/// Whether the text stops just as it fills a row. rustyline counts a row too many if a line break comes next.
pub fn ends_at_edge(text: &str, screen: Screen) -> bool {
    let width = columns(text.rsplit('\n').next().unwrap_or_default());
    width > 0 && width.is_multiple_of(screen.width)
}

fn columns(line: &str) -> usize {
    line.chars().fold(0, |column, character| match character {
        '\t' => (column + 1).next_multiple_of(TAB_STOP),
        other => column + other.width().unwrap_or_default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Screen = Screen { width: 4, height: 3 + OTHER_ROWS, ..Screen::PLAIN };

    #[test]
    fn it_follows_the_cursor_and_loses_nothing() {
        let (code, mut window) = ("a\nb\nc\nd\nlong\nf", CodeWindow::default());
        for (cursor, shown) in [
            (0, "\n|a\nb\nc"),
            (6, "\nb\nc\n|d"),
            (4, "\nb\n|c\nd"),
            (12, "\nd\nlong| "),
            (14, "\nlong\nf|"),
            (12, "\nlong| \nf"),
            (2, "\n|b\nc\nd"),
        ] {
            let (before, after) = window.show(&CodeDraft::new(code, cursor), SMALL);
            assert_eq!(format!("{before}|{after}").trim_end(), shown.trim_end());
            assert_eq!(window.whole(&before, &after), (code.into(), cursor));
        }
    }
}
