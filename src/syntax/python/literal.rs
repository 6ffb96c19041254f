//! Python literals, as they are pasted from a notebook. JSON is a subset of what this reads.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::number::complete::recognize_float;
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};

use crate::base::limits::NESTING;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Text(String),
    /// As written.
    Number(String),
    Bool(bool),
    None,
    /// A list or a set.
    List(Vec<Literal>),
    Tuple(Vec<Literal>),
    Dict(Vec<(Literal, Literal)>),
}

impl Literal {
    pub fn integer(&self) -> Option<i64> {
        if let Literal::Number(digits) = self { digits.parse().ok() } else { None }
    }
}

/// Gives the parts of a value that are not written out. `None` leaves the part as a fault.
pub trait Scope {
    fn variable(&self, name: &str) -> Option<Literal>;
    fn range(&self, bounds: &[Literal]) -> Option<Literal>;
}

/// Reads one literal, with an optional `name =` before it.
pub fn parse(text: &str) -> Result<Literal> {
    let start = skip_blank(text);
    let value = assignment(start).map_or(start, |(_, value)| value);
    whole(value, Context::default()).map_err(|error| error.shifted(text.offset(value)))
}

/// Reads one value, in which variables and ranges may stand.
pub fn parse_in(text: &str, scope: &dyn Scope) -> Result<Literal> {
    whole(text, Context { depth: 0, scope: Some(scope) })
}

fn whole(text: &str, context: Context) -> Result<Literal> {
    match literal(text, context) {
        Ok((rest, literal)) => match skip_blank(rest.strip_prefix(';').unwrap_or(rest)) {
            "" => Ok(literal),
            extra => Err(Fault { at: extra, problem: Problem::Expected("nothing more") }.explain(text)),
        },
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => Err(fault.explain(text)),
        Err(nom::Err::Incomplete(_)) => Err(Fault { at: "", problem: VALUE }.explain(text)),
    }
}

/// Splits `name = value` or `name: type = value` into the name and the text from the value on.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let spaces = || take_while(|c: char| c.is_whitespace() && !is_line_end(c));
    let annotation = (char(':'), take_till(|c| matches!(c, '=' | '#' | '\'' | '"') || is_line_end(c)));
    let equals = (spaces(), opt(annotation), char('='), not(char('=')), spaces());
    let (value, name) = terminated(word, equals).parse(text).ok()?;
    Some((name, value))
}

/// Where item `index` starts, in the collection that `text` starts with. Literals carry no positions, so this
/// reads the text again; it is for error messages.
pub fn item_offset(text: &str, index: usize) -> Option<usize> {
    let (mut rest, _) = preceded(blank, one_of("[({")).parse(text).ok()?;
    for _ in 0..index {
        let item = |input| literal(input, Context::default());
        (rest, _) = (item, opt((symbol(':'), item)), symbol(',')).parse(rest).ok()?;
    }
    Some(text.offset(skip_blank(rest)))
}

/// Where the value starts, in the `key: value` that `text` starts with.
pub fn value_offset(text: &str) -> Option<usize> {
    let (value, _) = (|input| literal(input, Context::default()), symbol(':'), blank).parse(text).ok()?;
    Some(text.offset(value))
}

/// The string that `text` starts with, after what follows it.
pub(super) fn quoted_text(text: &str) -> Result<(&str, String)> {
    match string(text) {
        Ok((rest, Literal::Text(inside))) => Ok((rest, inside)),
        Err(nom::Err::Failure(fault)) => Err(fault.explain(text)),
        _ => Err(Fault { at: text, problem: Problem::UnclosedQuote }.explain(text)),
    }
}

/// Passes over white space and comments.
fn skip_blank(text: &str) -> &str {
    blank(text).map_or(text, |(rest, _)| rest)
}

#[derive(Clone, Copy, Default)]
struct Context<'s> {
    /// How many brackets are open.
    depth: usize,
    scope: Option<&'s dyn Scope>,
}

impl Context<'_> {
    fn deeper(self) -> Self {
        Context { depth: self.depth + 1, ..self }
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

/// A failure that is cheap to make; it is put into words only if it ends the parse.
struct Fault<'a> {
    at: &'a str,
    problem: Problem,
}

enum Problem {
    Expected(&'static str),
    ExpectedCommaOr(char),
    Unquoted,
    UnknownFunction(usize),
    UnclosedQuote,
    BadEscape,
    TooDeep,
}

const VALUE: Problem = Problem::Expected("a name in quotes, a number or a list");

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Fault { at, problem: VALUE }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl Fault<'_> {
    fn explain(self, text: &str) -> Error {
        let Some(first) = self.at.chars().next() else {
            let end = text.trim_end().len();
            let error =
                Kind::Syntax.error("This is incomplete: it ends before every bracket and quote is closed.");
            return error.hint("Check that all of it was copied.").at(end..end);
        };
        let token = word(self.at).map_or(&self.at[..first.len_utf8()], |(_, word)| word);
        let found = excerpt(token);
        let expected = |what: &str| {
            let error = Kind::Syntax.error(format!("Expected {what} here, but found `{found}`."));
            error.hint("Look for a missing comma, quote or bracket just before it.")
        };
        let error = match self.problem {
            Problem::Expected(what) => expected(what),
            Problem::ExpectedCommaOr(closer) => expected(&format!("a comma or `{closer}`")),
            Problem::Unquoted => Kind::Syntax
                .error(format!("`{found}` has no quotes around it."))
                .hint(format!("If it is a name, write '{found}'. Code is not run.")),
            Problem::UnknownFunction(length) => Kind::Syntax.error(format!(
                "Code is not run, so what `{}` gives is not known.",
                excerpt(&self.at[..length])
            )),
            Problem::UnclosedQuote => {
                Kind::Syntax.error("A quote is not closed on its line.").hint("Add the closing quote.")
            }
            Problem::BadEscape => Kind::Syntax
                .error("The code after this backslash stands for no character.")
                .hint("Write a backslash itself as two backslashes."),
            Problem::TooDeep => NESTING.exceeded(),
        };
        let start = text.len() - self.at.len();
        error.at(start..start + token.len())
    }
}

fn fail<T>(at: &str, problem: Problem) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Fault { at, problem }))
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn blank(input: &str) -> Parsed<'_, usize> {
    let comment = preceded(char('#'), take_till(is_line_end));
    many0_count(alt((take_while1(char::is_whitespace), comment))).parse(input)
}

fn symbol<'a>(symbol: char) -> impl Parser<&'a str, Output = char, Error = Fault<'a>> {
    preceded(blank, char(symbol))
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_alphanumeric() || c == '_').parse(input)
}

fn literal<'a>(input: &'a str, context: Context) -> Parsed<'a, Literal> {
    let input = skip_blank(input);
    let item = |input| literal(input, context.deeper());
    match input.chars().next() {
        Some('[' | '(' | '{') if context.depth >= NESTING.max => fail(input, Problem::TooDeep),
        Some('[') => items(&input[1..], ']', Vec::new(), item).map(|(rest, all)| (rest, Literal::List(all))),
        Some('(') => items(&input[1..], ')', Vec::new(), item).map(|(rest, all)| (rest, Literal::Tuple(all))),
        Some('{') => dict_or_set(&input[1..], context.deeper()),
        Some(c) if c.is_alphabetic() || c == '_' => named(input, context),
        _ => alt((string, recognize_float.map(|digits: &str| Literal::Number(digits.into())))).parse(input),
    }
}

/// The rest of a collection, of which the items in `all` have been read.
fn items<'a, T>(
    mut input: &'a str,
    closer: char,
    mut all: Vec<T>,
    item: impl Fn(&'a str) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    loop {
        let (rest, comma) =
            if all.is_empty() { (input, Some(',')) } else { opt(symbol(',')).parse(input)? };
        if let Ok((rest, _)) = symbol(closer).parse(rest) {
            // Spare room in millions of short lists would be most of the memory used.
            all.shrink_to_fit();
            return Ok((rest, all));
        }
        if comma.is_none() {
            return fail(skip_blank(rest), Problem::ExpectedCommaOr(closer));
        }
        let (rest, next) = item(rest)?;
        all.push(next);
        input = rest;
    }
}

/// The first item is read once and then decides, since trying both would double the work at each depth.
fn dict_or_set<'a>(input: &'a str, context: Context) -> Parsed<'a, Literal> {
    if let Ok((rest, _)) = symbol('}').parse(input) {
        return Ok((rest, Literal::Dict(Vec::new())));
    }
    let item = |input| literal(input, context);
    let value = |input| match symbol(':').parse(input) {
        Ok((rest, _)) => item(rest),
        Err(_) => fail(skip_blank(input), Problem::Expected("a colon")),
    };
    let (rest, first) = item(input)?;
    if symbol(':').parse(rest).is_err() {
        return items(rest, '}', vec![first], item).map(|(rest, all)| (rest, Literal::List(all)));
    }
    let (rest, first_value) = value(rest)?;
    let (rest, entries) = items(rest, '}', vec![(first, first_value)], |input| (item, value).parse(input))?;
    Ok((rest, Literal::Dict(entries)))
}

/// A value that starts with a word.
fn named<'a>(input: &'a str, context: Context) -> Parsed<'a, Literal> {
    match recognize((word, many0_count((char('.'), word)))).parse(input)? {
        (rest, "True" | "true") => Ok((rest, Literal::Bool(true))),
        (rest, "False" | "false") => Ok((rest, Literal::Bool(false))),
        (rest, "None" | "null") => Ok((rest, Literal::None)),
        (rest, "u") if rest.starts_with(['\'', '"']) => string(rest),
        (rest, _) if rest.starts_with('(') && context.depth >= NESTING.max => fail(input, Problem::TooDeep),
        (rest, function) if rest.starts_with('(') => match call(function, &rest[1..], context.deeper())? {
            (rest, Some(value)) => Ok((rest, value)),
            (_, None) => fail(input, Problem::UnknownFunction(function.len())),
        },
        (rest, name) => match context.scope.and_then(|scope| scope.variable(name)) {
            Some(value) => Ok(with_offset(value, rest)),
            None => fail(input, Problem::Unquoted),
        },
    }
}

/// Takes in the `+ 1` of `n + 1`.
fn with_offset(value: Literal, input: &str) -> (&str, Literal) {
    let offset: Parsed<_> = (preceded(blank, one_of("+-")), preceded(blank, digit1)).parse(input);
    let sum = offset.ok().and_then(|(rest, (sign, digits))| {
        let sum = value.integer()?.checked_add(format!("{sign}{digits}").parse().ok()?)?;
        Some((rest, Literal::Number(sum.to_string())))
    });
    sum.unwrap_or((input, value))
}

/// The value of a call, from its arguments on, if the function is one that only wraps a value, or `range`.
fn call<'a>(function: &str, input: &'a str, context: Context) -> Parsed<'a, Option<Literal>> {
    let function = function.rsplit('.').next().unwrap_or(function);
    let empty = match function {
        "set" | "frozenset" | "list" | "tuple" | "array" | "asarray" | "matrix" => Literal::List(Vec::new()),
        "dict" | "defaultdict" | "OrderedDict" => Literal::Dict(Vec::new()),
        "int32" | "int64" | "float64" | "str_" => Literal::None,
        "range" => {
            let (rest, bounds) = items(input, ')', Vec::new(), |input| literal(input, context))?;
            return Ok((rest, context.scope.and_then(|scope| scope.range(&bounds))));
        }
        _ => return Ok((input, None)),
    };
    let input = match function {
        "defaultdict" => (take_till(|c| matches!(c, ',' | ')')), opt(char(','))).parse(input)?.0,
        _ => input,
    };
    if let Ok((rest, _)) = symbol(')').parse(input) {
        return Ok((rest, Some(empty)));
    }
    let (rest, value) = literal(input, context)?;
    let element_type = (symbol(','), blank, tag("dtype"), take_till(|c| c == ')'));
    let (rest, _) = (opt(element_type), opt(symbol(',')), symbol(')')).parse(rest)?;
    let value = match (empty, value) {
        (Literal::List(_), Literal::List(all) | Literal::Tuple(all)) => Some(Literal::List(all)),
        (Literal::Dict(_), dict @ Literal::Dict(_)) => Some(dict),
        (Literal::None, single @ (Literal::Number(_) | Literal::Text(_))) => Some(single),
        _ => None,
    };
    Ok((rest, value))
}

fn string(input: &str) -> Parsed<'_, Literal> {
    let (mut rest, opener) = one_of("'\"‘’“”„").parse(input)?;
    let closers: &[char] = match opener {
        '\'' | '"' => &[opener],
        '‘' | '’' => &['’'],
        _ => &['”', '“'],
    };
    let mut text = String::new();
    loop {
        let (after, plain) =
            take_till(|c| c == '\\' || is_line_end(c) || closers.contains(&c)).parse(rest)?;
        text.push_str(plain);
        let mut following = after.chars();
        let character;
        (rest, character) = match following.next() {
            None => return fail(after, VALUE),
            Some('\\') => escape(after)?,
            Some('\n' | '\r') => return fail(input, Problem::UnclosedQuote),
            // A word processor uses one character for the apostrophe and the closing quote.
            Some('’') if following.as_str().starts_with(char::is_alphabetic) => (following.as_str(), '’'),
            Some(_) => return Ok((following.as_str(), Literal::Text(text))),
        };
        text.push(character);
    }
}

fn escape(input: &str) -> Parsed<'_, char> {
    let code = |prefix, digits| {
        let hex = take_while_m_n(digits, digits, |c: char| c.is_ascii_hexdigit());
        preceded(tag(prefix), hex).map_res(|hex| u32::from_str_radix(hex, 16))
    };
    // JSON writes a character past U+FFFF as two codes.
    let surrogates = (code("\\u", 4), code("\\u", 4)).map_opt(|(high, low)| {
        char::decode_utf16([high as u16, low as u16]).next()?.ok().filter(|c| c.len_utf16() == 2)
    });
    let coded = alt((code("\\x", 2), code("\\u", 4), code("\\U", 8))).map_opt(char::from_u32);
    let lettered = preceded(char('\\'), one_of("nrtbf\\/'\"")).map(|letter| match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        itself => itself,
    });
    let plain_backslash = terminated(char('\\'), not(one_of("xuU")));
    let escaped: nom::IResult<_, _, ()> = alt((surrogates, coded, lettered, plain_backslash)).parse(input);
    escaped.or_else(|_| fail(input, Problem::BadEscape))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn text(text: &str) -> Literal {
        Literal::Text(text.into())
    }

    #[test]
    fn every_kind_of_value_is_read() {
        let source =
            "# roads\ng: dict =\u{a0}{'A': {1, -2.5,}, # note\r\n \"B\": (True, null), 3: set(),};\n";
        let number = |digits: &str| Literal::Number(digits.into());
        let expected = Literal::Dict(vec![
            (text("A"), Literal::List(vec![number("1"), number("-2.5")])),
            (text("B"), Literal::Tuple(vec![Literal::Bool(true), Literal::None])),
            (number("3"), Literal::List(vec![])),
        ]);
        assert_eq!(parse(source).unwrap(), expected);
    }

    #[test]
    fn a_call_that_only_wraps_a_value_is_that_value() {
        for (wrapped, plain) in [
            ("np.array([[0., 1.]], dtype=np.int8)", "[[0., 1.]]"),
            ("defaultdict(<class 'list'>, {1: tuple([np.int64(2)])})", "{1: [2]}"),
            ("collections.defaultdict(lambda: [])", "{}"),
            ("dict()", "{}"),
        ] {
            assert_eq!(parse(wrapped).unwrap(), parse(plain).unwrap());
        }
    }

    #[test]
    fn quotes_and_escapes_are_undone() {
        assert_eq!(parse(r"'R\xedos \u00e9\ud83d\ude00 \'\\ \d#'").unwrap(), text("Ríos é😀 '\\ \\d#"));
        assert_eq!(parse("[‘St Ann’s’, “B”]").unwrap(), Literal::List(vec![text("St Ann’s"), text("B")]));
    }

    #[test]
    fn errors_point_at_the_fault() {
        for (source, token, words) in [
            ("g = ['A' 'B']", "'", "a comma or `]`"),
            ("g = [Kingston]", "Kingston", "no quotes"),
            ("[sorted([2, 1])]", "sorted", "what `sorted` gives"),
            ("{1: [], 2 []}", "[", "a colon"),
            ("[1] extra", "extra", "nothing more"),
            ("['A,\n'B']", "'", "not closed"),
            (r"'\ud83d'", "\\", "no character"),
            ("{'A': ['B", "", "incomplete"),
        ] {
            let error = parse(source).unwrap_err();
            assert!(error.message.contains(words), "{source}: {error}");
            assert_eq!(&source[error.span.unwrap()], token);
        }
    }

    #[test]
    fn nesting_is_capped() {
        assert!(parse(&("{".repeat(NESTING.max) + &"}".repeat(NESTING.max))).is_ok());
        for opener in ["[", "{", "(", "{1:", "set(", "defaultdict(list,"] {
            assert_eq!(parse(&opener.repeat(100_000)).unwrap_err().kind, Kind::Limit);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_a_value_or_a_span(source in r#"([\[\]{}(),:='"‘’#\\ \n1ué.e-]|set|None){0,20}"#) {
            if let Err(error) = parse(&source) {
                prop_assert!(source.get(error.span.unwrap()).is_some());
            }
        }

        #[test]
        fn json_strings_read_back(name in any::<String>()) {
            prop_assert_eq!(parse(&serde_json::to_string(&name).unwrap()).unwrap(), text(&name));
        }
    }
}
