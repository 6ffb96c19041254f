//! Text tagged by role. Views say what text is; only a formatter decides how it looks.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::text::{backticked, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Heading,
    Strong,
    Faint,
    /// Something to type.
    Command,
    /// Something to type that a sentence mentions, and so must stand out from it.
    Code,
    /// LaTeX, which a formatter lays out.
    Maths,
    Number,
    /// A node, or a quoted name.
    Name,
    Good,
    Bad,
    Warning,
    /// The present line, call or position.
    Current,
    Hypothesis,
    Disk(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub role: Role,
    pub text: String,
}

/// A run of text with no line breaks. Control characters are spelled out on the way in, so no line can act on a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<Piece>);

impl Line {
    pub fn of(role: Role, text: impl AsRef<str>) -> Line {
        Line::default().with(role, text)
    }

    pub fn plain(text: impl AsRef<str>) -> Line {
        Line::of(Role::Plain, text)
    }

    /// One that opens with a word in its own role, such as "Right."
    pub fn led(role: Role, opening: &str, rest: Line) -> Line {
        Line::of(role, opening).with(Role::Plain, " ").then(rest)
    }

    /// A sentence in which backticks mark what to type.
    pub fn prose(role: Role, text: impl AsRef<str>) -> Line {
        let mut line = Line::default();
        for (part, is_code) in backticked(text.as_ref()) {
            if is_code {
                line.push_code(part);
            } else {
                line.push(role, part);
            }
        }
        line
    }

    /// Unlike other text, code is kept even if it is empty, and is never merged with the piece before it.
    pub fn push_code(&mut self, text: &str) {
        self.0.push(Piece { role: Role::Code, text: printable(text).into_owned() });
    }

    /// Lines one after another, with plain text between them.
    pub fn joined(lines: impl IntoIterator<Item = Line>, separator: &str) -> Line {
        let mut joined = Line::default();
        for (index, line) in lines.into_iter().enumerate() {
            if index > 0 {
                joined.push(Role::Plain, separator);
            }
            joined = joined.then(line);
        }
        joined
    }

    pub fn push(&mut self, role: Role, text: &str) {
        let text = printable(text);
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.role == role => last.text.push_str(&text),
            _ => self.0.push(Piece { role, text: text.into_owned() }),
        }
    }

    pub fn with(mut self, role: Role, text: impl AsRef<str>) -> Line {
        self.push(role, text.as_ref());
        self
    }

    pub fn then(mut self, other: Line) -> Line {
        self.0.extend(other.0);
        self
    }

    pub fn padded(self, width: usize) -> Line {
        let missing = width.saturating_sub(self.width());
        self.with(Role::Plain, " ".repeat(missing))
    }

    pub fn trimmed(mut self) -> Line {
        // The spaces of a coloured disk are the disk.
        while let Some(last) = self.0.last_mut().filter(|last| !matches!(last.role, Role::Disk(_))) {
            last.text.truncate(last.text.trim_end().len());
            if !last.text.is_empty() {
                break;
            }
            self.0.pop();
        }
        self
    }

    pub fn unindented(self) -> Line {
        let mut line = Line::default();
        for Piece { role, text } in self.0 {
            line.push(role, if line.is_empty() { text.trim_start() } else { &text });
        }
        line
    }

    /// Each keeps the space after it.
    pub fn sentences(&self) -> Vec<Line> {
        let mut sentences = vec![Line::default()];
        for Piece { role, text } in &self.0 {
            let is_prose = !matches!(role, Role::Code | Role::Command | Role::Maths);
            let parts: Vec<&str> = if is_prose { text.split_inclusive(". ").collect() } else { vec![text] };
            for part in parts {
                if let Some(sentence) = sentences.last_mut() {
                    sentence.0.push(Piece { role: *role, text: part.into() });
                }
                sentences.extend((is_prose && part.ends_with(". ")).then(Line::default));
            }
        }
        sentences
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|piece| piece.text.width()).sum()
    }

    /// Breaks at spaces. A word wider than the line stays whole.
    pub fn wrapped(&self, width: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let (mut line, mut used) = (Line::default(), 0);
        for word in self.words(width * 2 / 3) {
            if used > 0 && used + word.clone().trimmed().width() > width {
                lines.push(std::mem::take(&mut line).trimmed());
                used = 0;
            }
            used += word.width();
            for piece in &word.0 {
                line.push(piece.role, &piece.text);
            }
        }
        lines.push(line.trimmed());
        lines
    }

    /// A command, a name or a sum such as `2^n - 1` counts as one word, if it is no wider than `widest`.
    fn words(&self, widest: usize) -> Vec<Line> {
        let mut words: Vec<Line> = Vec::new();
        let (mut is_mid_word, mut follows_sign) = (false, false);
        for Piece { role, text } in &self.0 {
            let is_unbroken = matches!(role, Role::Command | Role::Name) && text.width() <= widest;
            for part in text.split_inclusive(|c| c == ' ' && !is_unbroken) {
                let is_sign = matches!(part, "+ " | "- ");
                let continues_sum =
                    |word: &Line| (is_sign || follows_sign) && word.width() + part.width() <= widest;
                match words.last_mut() {
                    Some(word) if is_mid_word || continues_sum(word) => word.push(*role, part),
                    _ => words.push(Line::of(*role, part)),
                }
                (is_mid_word, follows_sign) = (!part.ends_with(' '), is_sign);
            }
        }
        words
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| f.write_str(&piece.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_commands_and_long_words_whole() {
        let line = Line::plain("Now please type ")
            .with(Role::Command, "move 0 1")
            .with(Role::Plain, ". 12345678901234567890123");
        let lines: Vec<String> = line.wrapped(20).iter().map(Line::to_string).collect();
        assert_eq!(lines, ["Now please type", "move 0 1.", "12345678901234567890123"]);
    }

    #[test]
    fn wrapping_keeps_a_sum_whole() {
        let lines = Line::plain("It takes at least 2^n - 1 moves.").wrapped(23);
        assert_eq!(
            lines.iter().map(Line::to_string).collect::<Vec<_>>(),
            ["It takes at least", "2^n - 1 moves."]
        );
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(Line::plain("a\u{1b}[2J\u{9b}").to_string(), r"a\u{1b}[2J\u{9b}");
    }
}
