//! `vary` and `let`: the values that make one instance of a task differ from another.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::fields::{Field, Fields, one_line};
use super::source_lines::Problem;
use crate::base::random::{Random, derive_seed};
use crate::base::template::{is_name_character, substitute, substitute_with};
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result, limits};
use crate::syntax::python::PyValue;
use crate::syntax::word::is_quote;
use crate::syntax::{Args, expression};

const FORMS: &str = "For example: `vary: n = 4 to 9`, `vary: w = cat, dog` or `let: m = 2^$n - 1`.";

#[derive(Default)]
pub struct Variables(Vec<(String, String)>);

impl Variables {
    /// Each line may use the names before it. Stored work names its instance by seed, so what a seed draws must
    /// never change.
    pub fn draw(fields: &Fields, seed: u32) -> Result<Variables, Problem> {
        Variables::of(&fields.0, seed)
    }

    /// Leaves out the `let` lines after the last `vary`, whose values follow from the rest.
    pub fn draw_varied(fields: &Fields, seed: u32) -> Result<Variables, Problem> {
        let end = fields.0.iter().rposition(|field| field.key == "vary").map_or(0, |last| last + 1);
        Variables::of(&fields.0[..end], seed)
    }

    fn of(fields: &[Field], seed: u32) -> Result<Variables, Problem> {
        let mut variables = Variables::default();
        for field in fields.iter().filter(|field| declares(field)) {
            variables.declare(field, seed).map_err(|error| Problem { line: field.value.line, error })?;
        }
        Ok(variables)
    }

    fn declare(&mut self, field: &Field, seed: u32) -> Result<()> {
        let line = one_line(&field.value.text);
        let (names, source) = line.split_once('=').unwrap_or_default();
        let names: Vec<&str> = names
            .split([' ', ','])
            .map(|name| name.trim_start_matches('$'))
            .filter(|name| !name.is_empty())
            .collect();
        let is_name =
            |name: &&str| name.starts_with(char::is_alphabetic) && name.chars().all(is_name_character);
        if names.is_empty() || !names.iter().all(is_name) || source.trim().is_empty() {
            return Err(Kind::Syntax
                .error(format!("`{}` needs a name, `=` and a value.", field.key))
                .hint(FORMS));
        }

        let source = self.fill(source.trim())?;
        let drawn = match field.key {
            "let" => PyValue::number(expression::number(&source)?).to_string(),
            _ => choose(&source, &mut Random::new(derive_seed(seed.into(), &names)))?,
        };
        let values = match names.len() {
            1 => vec![drawn.as_str()],
            _ => Args::of(&drawn).map(|word| word.text).collect(),
        };
        if values.len() != names.len() {
            let message = format!(
                "\"{}\" must have {}, one for each name.",
                excerpt(&drawn),
                counted(names.len(), "value")
            );
            return Err(Kind::Syntax
                .error(message)
                .hint("Put quotes round a value that has spaces or commas in it."));
        }
        for (name, value) in names.into_iter().zip(values) {
            if self.0.iter().any(|(known, _)| known == name) {
                return Err(Kind::Syntax.error(format!("This task already has the name `{name}`.")));
            }
            self.0.push((name.to_string(), value.to_string()));
        }
        limits::VARIABLES.check(self.0.len()).map(drop)
    }

    fn fill(&self, text: &str) -> Result<String> {
        let mut filled = text.to_string();
        for (name, value) in self.0.iter().filter(|(name, _)| mentions(text, name)) {
            let bracketed = format!("({value})");
            filled = substitute_with(&filled, name, |before, after| {
                if needs_brackets(before, value, after) { &bracketed } else { value }
            })?;
        }
        Ok(filled)
    }

    /// With `n` for `$n`, so that it reads the same for every instance.
    pub fn named_in(&self, text: &str) -> String {
        let name_one =
            |text: String, (name, _): &(String, String)| substitute(&text, name, name).unwrap_or(text);
        self.0.iter().filter(|(name, _)| mentions(text, name)).fold(text.to_string(), name_one)
    }

    /// Something in this text that looks like a variable and is not one, or the other way round.
    pub fn doubt(&self, text: &str) -> Option<String> {
        let filled = self.fill(text).ok()?;
        for piece in filled.split('$').skip(1) {
            let word = piece.split(|c| !is_name_character(c)).next().unwrap_or_default();
            let is_maths = piece[word.len()..].is_empty() && filled.matches('$').count().is_multiple_of(2);
            if let Some((name, _)) =
                self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(word) && !is_maths)
            {
                return Some(format!("`${word}` is not replaced. Did you mean `${name}`?"));
            }
        }
        let closes_nothing = |(at, _): (usize, &str)| !filled[at + 1..].starts_with(char::is_alphanumeric);
        let lost_its_opening = filled.matches('$').count() % 2 == 1
            && filled.match_indices('$').next_back().is_some_and(closes_nothing);
        let (name, _) = self.0.iter().find(|(name, _)| {
            let is_enclosed = text.contains(&format!("${name}$")) && !text.contains(&format!("$${name}"));
            is_enclosed
                || (lost_its_opening && substitute(text, name, "").is_ok_and(|without| without != text))
        })?;
        Some(format!(
            "`${name}` is replaced by its value even where it opens maths. For the value in maths, write `$${name}$`; for the letter, `${{ {name} }}$`."
        ))
    }

    pub fn listed(&self) -> String {
        self.0.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    /// The same fields, with each name replaced by its value.
    pub fn fill_in(&self, fields: &Fields) -> Result<Fields, Problem> {
        let mut filled = fields.clone();
        for Field { value, .. } in &mut filled.0 {
            value.text = self.fill(&value.text).map_err(|error| Problem { line: value.line, error })?;
        }
        Ok(filled)
    }
}

pub fn declares(field: &Field) -> bool {
    matches!(field.key, "vary" | "let")
}

/// May be true of a longer name too. It only saves work.
fn mentions(text: &str, name: &str) -> bool {
    text.split('$').skip(1).any(|piece| piece.trim_start_matches('{').starts_with(name))
}

/// So that `$n^2` is the square of -3, and `1/$x` is one over 1/3.
fn needs_brackets(before: &str, value: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());
    let binds_first = after.starts_with('^') || after.starts_with("**");
    let is_split = match (value.starts_with('-'), value.contains('/')) {
        (_, true) => binds_first || before.ends_with(['/', '^']) || before.ends_with("**"),
        (is_negative, _) => is_negative && binds_first,
    };
    // Markdown's stars come in pairs, round the value.
    let is_bold = before.ends_with("**") && after.starts_with("**");
    is_split && !is_bold && expression::number(value).is_ok()
}

/// One of `4 to 9`, or of `cat, dog`.
fn choose(source: &str, random: &mut Random) -> Result<String> {
    if let Some((first, last)) = range(source) {
        let Some(count) = (&last - &first + 1u8).to_u32().filter(|&count| count > 0) else {
            return Err(Kind::Syntax.error("A range counts upwards, and has at most four billion numbers."));
        };
        return Ok((first + random.below(count as usize)).to_string());
    }
    let choices = separate(source);
    if choices.iter().any(|choice| choice.is_empty()) {
        return Err(Kind::Syntax.error("A value is missing between two commas.").hint(FORMS));
    }
    let has_range = choices.iter().any(|choice| range(choice).is_some());
    if has_range || (choices.len() == 1 && is_misspelt_range(source)) {
        return Err(Kind::Syntax
            .error("A range is written `4 to 9`, and has a `vary` line to itself.")
            .hint("If that is meant as text, put quotes round it."));
    }
    Ok(choices[random.below(choices.len())].to_string())
}

fn range(source: &str) -> Option<(BigInt, BigInt)> {
    let whole = |text: &str| Some(expression::number(text).ok().filter(|end| end.is_integer())?.to_integer());
    let (first, last) = source.split_once(" to ")?;
    Some((whole(first)?, whole(last)?))
}

/// Such as `4-9`, `4..9` or `range(4, 9)`.
fn is_misspelt_range(source: &str) -> bool {
    let numbers: Vec<&str> =
        source.split(['-', '–', '.', ':']).map(str::trim).filter(|part| !part.is_empty()).collect();
    let are_two = numbers.len() == 2 && numbers.iter().all(|part| part.parse::<u64>().is_ok());
    source.starts_with("range(") || (are_two && source.parse::<f64>().is_err())
}

/// Splits at the commas that are outside brackets and quotes.
fn separate(source: &str) -> Vec<&str> {
    let (mut choices, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let (mut quote, mut previous) = (None, ' ');
    for (at, character) in source.char_indices() {
        match (character, quote) {
            (_, Some(opener)) => quote = quote.filter(|_| !closes(opener, character)),
            (_, None) if is_quote(character) && !previous.is_alphanumeric() => quote = Some(character),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            (',', _) if depth == 0 => {
                choices.push(source[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        previous = character;
    }
    choices.extend(Some(source[start..].trim()).filter(|last| !last.is_empty()));
    choices
}

fn closes(opener: char, character: char) -> bool {
    if opener.is_ascii() { character == opener } else { !character.is_ascii() && is_quote(character) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::source_lines::Script;

    fn drawn(lines: &str, seed: u32) -> String {
        let fields = Fields::read(&Script { text: lines.into(), line: 1 }, &mut Vec::new());
        Variables::draw(&fields, seed).unwrap().fill("$n $w $m $other").unwrap()
    }

    #[test]
    fn what_a_seed_draws_never_changes() {
        let lines = "vary: n = 4 to 9\nvary: w = cat, dog, 'sea, lion'\nlet: m = 2^$n / 4";
        assert_eq!(
            [0, 1, 2].map(|seed| drawn(lines, seed)),
            ["5 cat 8 $other", "4 'sea, lion' 4 $other", "9 'sea, lion' 128 $other"]
        );
    }

    fn variables(lines: &str) -> Result<Variables, Problem> {
        Variables::draw(&Fields::read(&Script { text: lines.into(), line: 1 }, &mut Vec::new()), 0)
    }

    #[test]
    fn a_value_stays_whole_beside_a_sign_that_binds_tightly() {
        let known = variables("vary: n = -3\nlet: x = 1/3\nvary: p = 1/-/0").unwrap();
        let filled = known.fill("$n^2, 2$n, **$n**, 1/$x, $x + 1, /$p").unwrap();
        assert_eq!(filled, "(-3)^2, 2-3, **-3**, 1/(1/3), 1/3 + 1, /1/-/0");
    }

    #[test]
    fn a_misspelt_range_is_refused() {
        for source in ["4-9", "4..9", "range(4, 9)", "1 to 3, 5", "2 to 5, b = 1 to 3"] {
            assert!(variables(&format!("vary: n = {source}")).is_err(), "{source}");
        }
        assert!(
            ["4.5", "-4", "1-2, 2-3"].iter().all(|source| variables(&format!("vary: n = {source}")).is_ok())
        );
    }

    #[test]
    fn a_name_that_is_mistyped_or_that_opens_maths_is_doubted() {
        let known = variables("vary: n = 4 to 9").unwrap();
        for text in ["What is f($N)?", "With $n$ disks", "Solve $n = 2k$."] {
            assert!(known.doubt(text).is_some(), "{text}");
        }
        for text in ["$n disks cost $5", "$2^$n$ and $$n^2$ and $$n$", "$N$ is $n", "${ n }$"] {
            assert_eq!(known.doubt(text), None, "{text}");
        }
    }

    #[test]
    fn commas_in_quotes_and_brackets_do_not_separate() {
        assert_eq!(separate("[1, 2], 'a, b', O'Hare, “c, d”,"), ["[1, 2]", "'a, b'", "O'Hare", "“c, d”"]);
        assert_eq!(drawn("vary: n, w = 1 \"a, b\"", 0), "1 a, b $m $other");
    }
}
