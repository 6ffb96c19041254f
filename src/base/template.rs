//! Text in which `$name` stands for a value.

use super::{Result, limits};

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Replaces `$name` and `${name}`.
pub fn substitute(text: &str, name: &str, value: &str) -> Result<String> {
    substitute_with(text, name, |_, _| value)
}

/// `value` is given the text before and after each place.
pub fn substitute_with<'a>(text: &str, name: &str, value: impl Fn(&str, &str) -> &'a str) -> Result<String> {
    let braced = format!("{{{name}}}");
    let mut pieces = text.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let after_bare_name = piece.strip_prefix(name).filter(|rest| !rest.starts_with(is_name_character));
        match piece.strip_prefix(&braced).or(after_bare_name) {
            Some(rest) => filled.extend([value(&filled, rest), rest]),
            None => filled.extend(["$", piece]),
        }
        limits::TEXT_BYTES.check(filled.len())?;
    }
    Ok(filled)
}
