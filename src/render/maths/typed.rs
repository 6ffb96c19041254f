//! Finds the formulas in text that was written as it would be typed, such as `2^(n+1) - 1`.

/// How much of a text may be taken for maths. In Python, `^` is no power.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Formulas {
    #[default]
    AsTyped,
    InSentences,
    /// Between backticks too, for text that is known to have no such Python.
    InSentencesAndCode,
}

const SIGNS: [&str; 11] = ["+", "-", "*", "/", "x", "=", "<", ">", "<=", ">=", "!="];
/// In bytes. It bounds the work on each word of a paragraph.
const LONGEST_FORMULA: usize = 120;
const PUNCTUATION: [char; 5] = ['.', ',', ';', ':', '?'];

/// The text in order, each part with whether it is a formula.
pub fn split(text: &str) -> Vec<(&str, bool)> {
    let (mut parts, mut plain_from, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        let rest = &text[at..];
        let length = formula_length(rest);
        if length > 0 {
            parts.extend([(&text[plain_from..at], false), (&rest[..length], true)]);
            plain_from = at + length;
        }
        at += length + rest[length..].find(' ').map_or(rest.len() - length, |space| space + 1);
    }
    parts.push((&text[plain_from..], false));
    parts
}

/// Whether all of it is a formula, and one with a power or a sequence in it.
pub fn is_power_or_sequence(text: &str) -> bool {
    let has_mark = text.contains(|mark: char| mark == '^' || mark.is_ascii_uppercase());
    has_mark && formula_length(text) == text.len()
}

/// Of the terms that the text begins with, and the signs between them.
fn formula_length(text: &str) -> usize {
    let (mut length, mut at) = (0, 0);
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next().filter(|word| at + word.len() <= LONGEST_FORMULA) {
        let is_dots = word == "..." && at > 0;
        let term = if is_dots { word } else { without_punctuation(word, &text[..at]) };
        if !is_term(term) && !is_dots {
            break;
        }
        let so_far = &text[..at + term.len()];
        // Numbers with only dashes between them may be a position of the disks.
        let is_sum = so_far.contains(|mark: char| !mark.is_ascii_digit() && !" -".contains(mark));
        if is_sum && is_balanced(so_far) && (at > 0 || stands_alone(term)) {
            length = so_far.len();
        }
        at += word.len() + 1;
        // As in `3 R(n-1)`.
        let is_factor = |next: &&str| {
            word.parse::<u64>().is_ok() && next.starts_with(char::is_alphabetic) && stands_alone(next)
        };
        match words.next_if(|sign| term == word && SIGNS.contains(sign)) {
            Some(sign) => at += sign.len() + 1,
            None if words.peek().is_some_and(is_factor) => {}
            None => break,
        }
    }
    length
}

/// A bracket that the formula did not open belongs to the sentence.
fn without_punctuation<'a>(word: &'a str, before: &str) -> &'a str {
    let term = word.trim_end_matches(PUNCTUATION);
    match term.strip_suffix(')') {
        Some(inside) if is_balanced(&format!("{before}{inside}")) => inside.trim_end_matches(PUNCTUATION),
        _ => term,
    }
}

/// A power, or the term of a sequence, is maths wherever it is.
fn stands_alone(term: &str) -> bool {
    term.contains('^') || matches!(term.as_bytes(), [b'A'..=b'Z', b'(', ..])
}

/// A name in a formula has one letter, or is two of them multiplied.
fn is_term(word: &str) -> bool {
    let is_allowed = |mark: char| mark.is_ascii_alphanumeric() || "()^+-*/!,.".contains(mark);
    let has_word = word.split(|mark: char| !mark.is_ascii_alphabetic()).any(|letters| letters.len() > 1);
    let has_value = word.contains(|mark: char| mark.is_ascii_alphanumeric());
    let is_odd_power = word.starts_with('^') || word.ends_with('^') || word.contains("**");
    word.chars().all(is_allowed) && has_value && !has_word && !is_odd_power
}

fn is_balanced(text: &str) -> bool {
    let depth = |open: usize, mark| match mark {
        '(' => Some(open + 1),
        ')' => open.checked_sub(1),
        _ => Some(open),
    };
    text.chars().try_fold(0, depth) == Some(0)
}

/// A formula that [`split`] found, as LaTeX, unless it has a power that could be read in two ways.
pub fn latex(formula: &str) -> Option<String> {
    let words: Vec<&str> = formula.split(' ').collect();
    let is_value = |index: usize| words.get(index).is_some_and(|word| !SIGNS.contains(word));
    let spelled = |(index, word): (usize, &&str)| match *word {
        "x" if index > 0 && is_value(index - 1) && is_value(index + 1) => r"\times".into(),
        "<=" => r"\le".into(),
        ">=" => r"\ge".into(),
        "!=" => r"\ne".into(),
        "..." => r"\dots".into(),
        _ => word.replace('*', r"\cdot ").replace(',', r"\text{,}"),
    };
    with_exponents_braced(&Vec::from_iter(words.iter().enumerate().map(spelled)).join(" "))
}

fn with_exponents_braced(text: &str) -> Option<String> {
    let Some((base, after)) = text.split_once('^') else { return Some(text.into()) };
    let (exponent, later) = after.split_at(exponent_length(after));
    let bare = exponent.strip_prefix('(').and_then(|inside| inside.strip_suffix(')')).unwrap_or(exponent);
    let is_clear = !later.starts_with('^') && !exponent.ends_with(['\\', '+', '-', '/', '!', '.']);
    is_clear.then_some(format!(
        "{base}^{{{}}}{}",
        with_exponents_braced(bare)?,
        with_exponents_braced(later)?
    ))
}

/// A bracket, a number or a letter, with its sign.
fn exponent_length(text: &str) -> usize {
    let sign = usize::from(text.starts_with('-'));
    let value = &text[sign..];
    let digits = value.chars().take_while(|&mark| mark.is_ascii_digit() || mark == '.').count();
    let bracket = (1..=value.len()).find(|&length| is_balanced(&value[..length])).unwrap_or(value.len());
    sign + digits.max(bracket)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_found_among_words() {
        for (text, formulas) in [
            ("It takes 2^n - 1 moves, or 3^n.", &["2^n - 1", "3^n"][..]),
            ("That makes 7 + 1 + 7 = 15 moves.", &["7 + 1 + 7 = 15"]),
            ("So S(n) = S(n-1) + (2n - 1). Next", &["S(n) = S(n-1) + (2n - 1)"]),
            ("2^30 - 1 = 1,073,741,823 moves", &["2^30 - 1 = 1,073,741,823"]),
            ("Is 1 + 2 + ... + n = 3 R(n-1), or S(4)?", &["1 + 2 + ... + n = 3 R(n-1)", "S(4)"]),
            ("(for k + 1.)", &["k + 1"]),
            ("A -> B, peg 0 - the first, disk 2, é ^ x", &[]),
            ("Position: \"0 - 1\", or 2 - 01 alone", &[]),
        ] {
            let parts = split(text);
            assert_eq!(parts.iter().map(|(part, _)| *part).collect::<String>(), text);
            let found: Vec<&str> =
                parts.iter().filter(|(_, is_formula)| *is_formula).map(|part| part.0).collect();
            assert_eq!(found, formulas, "{text}");
        }
    }

    #[test]
    fn a_formula_keeps_its_meaning_or_is_left_alone() {
        for (typed, expected) in [
            ("2^(n+1) - 2^10n", Some("2^{n+1} - 2^{10}n")),
            ("2 x 3^k >= 2^(2^n)", Some(r"2 \times 3^{k} \ge 2^{2^{n}}")),
            ("y = 2 + x + 2^0.5", Some("y = 2 + x + 2^{0.5}")),
            ("3^2^n", None),
        ] {
            assert_eq!(latex(typed).as_deref(), expected);
        }
        assert!(split("a**2 + 1").iter().all(|(_, is_formula)| !is_formula));
    }

    #[test]
    fn no_formula_is_past_the_limit() {
        let text = "1 + ".repeat(2_000) + &"2^(".repeat(900);
        assert!(split(&text).iter().all(|(part, is_formula)| !is_formula || part.len() <= LONGEST_FORMULA));
    }
}
