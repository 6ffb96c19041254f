//! `$maths$` in an author's text: the LaTeX of school, as plain text or as MathML. What is not understood stays as typed.

mod mathml;
mod parse;
mod plain;
mod symbols;
#[cfg(test)]
mod tests;
pub mod typed;

use maud::{Markup, html};

use super::html::text::Text;
use crate::base::markup::{Line, Role};
use crate::base::text::backticked;

#[derive(Clone, Copy)]
pub struct Latex<'a> {
    /// Without its dollar signs.
    pub latex: &'a str,
    /// Between double dollars, and so set on a line of its own.
    pub is_display: bool,
}

impl<'a> Latex<'a> {
    /// The formula that `text` begins with, if it does. As on GitHub, the dollars must hug it. And a dollar that opens
    /// a price or a variable closes nothing, as in `$5-$6` and `$a/$b`.
    pub fn opening(text: &'a str) -> Option<Latex<'a>> {
        let is_display = text.starts_with("$$");
        let fence = if is_display { "$$" } else { "$" };
        let rest = text.strip_prefix(fence)?;
        let (end, _) = rest.match_indices('$').find(|&(at, _)| !rest[..at].ends_with('\\'))?;
        let (latex, after) = (&rest[..end], rest[end..].strip_prefix(fence)?);
        let is_whole = !latex.trim().is_empty() && !latex.contains('`') && !latex.contains("\n\n");
        let opens_another = match after.chars().next() {
            Some('0'..='9') => true,
            Some(next) => {
                next.is_alphabetic() && !latex.ends_with(|c: char| c.is_alphanumeric() || ")}".contains(c))
            }
            None => false,
        };
        (is_whole && (is_display || latex.trim() == latex && !opens_another && !is_two_prices(latex)))
            .then_some(Latex { latex, is_display })
    }

    pub fn as_typed(self) -> String {
        let fence = if self.is_display { "$$" } else { "$" };
        format!("{fence}{}{fence}", self.latex)
    }

    /// One line, or several for a display with rows.
    pub fn to_text(self) -> String {
        match parse::parse(self.latex) {
            Some(nodes) => plain::write(&nodes, self.is_display),
            None => self.as_typed().replace('\n', " "),
        }
    }

    pub fn to_html(self) -> Markup {
        match parse::parse(self.latex) {
            Some(nodes) => mathml::write(&nodes, self.is_display),
            None => html! { (Text(&self.to_text())) },
        }
    }

    /// The formula in a piece of a line whose role is [`Role::Maths`].
    pub fn inline(latex: &str) -> Latex<'_> {
        Latex { latex, is_display: false }
    }
}

/// As between the dollars of `$5 or 10$`.
fn is_two_prices(latex: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    latex.starts_with(|c: char| c.is_ascii_digit()) && !latex.contains('\\') && latex.split(' ').any(is_word)
}

/// An author's sentence, such as an option or a hint. Backticks and dollars are its only markup, so that `2*n*n` keeps
/// its stars.
pub fn sentence(text: &str) -> Line {
    let mut line = Line::default();
    for (part, is_code) in backticked(text) {
        if is_code {
            line.push_code(part);
            continue;
        }
        let mut from = 0;
        for (at, _) in part.match_indices('$') {
            if at < from {
                continue;
            }
            if let Some(before) = part[from..at].strip_suffix('\\') {
                line.push(Role::Plain, before);
                from = at;
            } else if let Some(formula) = Latex::opening(&part[at..]) {
                line = line.with(Role::Plain, &part[from..at]).then(Line::of(Role::Maths, formula.latex));
                from = at + formula.as_typed().len();
            }
        }
        line.push(Role::Plain, &part[from..]);
    }
    line
}

/// A sentence with no markup left in it, for a list.
pub fn flattened(text: &str) -> String {
    let flat = |role, text: &String| {
        if role == Role::Maths { Latex::inline(text).to_text() } else { text.replace('*', "") }
    };
    sentence(text).pieces().iter().map(|piece| flat(piece.role, &piece.text)).collect()
}
