//! How boards are drawn.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Color,
    Classic,
    Words,
}

impl Style {
    pub(crate) const NAMES: [&str; 3] = ["color", "classic", "words"];

    pub fn named(name: &str) -> Option<Style> {
        match name.to_ascii_lowercase().as_str() {
            "color" | "colour" => Some(Style::Color),
            "classic" => Some(Style::Classic),
            "words" => Some(Style::Words),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        Style::NAMES[self as usize]
    }
}
