//! Builds a value from tokens, whether it is pasted from a notebook or loosely typed. JSON is read too.

use nom::Offset;
use nom::number::complete::recognize_float;

use super::statements::assignment;
use super::tokens::{PyToken, TokenKind, Tokenizer, string_parts};
use super::value::{DictEntries, Numeral, PyValue};
use crate::base::limits::NESTING;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};
use crate::syntax::word::is_quote;

/// Python's own ways to make an empty collection, or to turn one kind into another. Each has its kind's bracket.
const MAKERS: [(&str, char); 4] = [("set", '{'), ("frozenset", '{'), ("list", '['), ("tuple", '(')];
const A_VALUE: &str = "a name in quotes, a number or a list";

/// Gives the parts of a value that are not written out. `None` leaves the part as a fault.
pub trait KnownValues {
    fn variable(&self, name: &str) -> Option<PyValue>;
    fn range(&self, bounds: &[PyValue]) -> Option<PyValue>;
}

/// In all but `Python`, quotes and the outer brackets may be left out, and `;` is as good as a comma.
#[derive(Clone, Copy)]
pub(super) enum Dialect<'k> {
    /// A bare name is a variable.
    Python(Option<&'k dyn KnownValues>),
    /// A student's, which needs no commas.
    Answer,
    /// An author's. Without commas, `'ab' * 3` would be two items.
    Stated,
    /// Given to a command. It may have comments, and needs a comma wherever it could be code without one.
    Command,
}

/// Reads one Python literal, with an optional `name =` before it.
pub fn parse(text: &str) -> Result<PyValue> {
    ValueParser::after_name(text, Dialect::Python(None), ValueParser::literal)
}

/// Reads one Python literal, in which variables and ranges may stand.
pub fn parse_in(text: &str, known: &dyn KnownValues) -> Result<PyValue> {
    ValueParser::new(text, Dialect::Python(Some(known))).literal().map_err(|error| *error)
}

/// Reads what is typed after a command as loosely as an answer, with an optional `name =` before it.
pub fn parse_typed(text: &str) -> Result<PyValue> {
    ValueParser::after_name(text, Dialect::Command, |parser| Ok(parser.group(None)?.into_value(None)))
}

/// The value, and whether it is a series that has no brackets around it.
pub(super) fn parse_loosely(text: &str, dialect: Dialect) -> Result<(PyValue, bool)> {
    let group = ValueParser::new(text, dialect).group(None).map_err(|error| *error)?;
    let is_series = group.entries.is_empty() && !group.is_lone_item();
    Ok((group.into_value(None), is_series))
}

/// Where item `index` starts in the collection that `text` starts with, or where its value does in a dict. Values
/// carry no positions, so this reads the text again; it is for error messages.
pub fn item_offset(text: &str, index: usize, is_after_key: bool) -> Option<usize> {
    let mut tokens = Tokenizer::new(text).without_comments().filter(|token| token.kind != TokenKind::LineEnd);
    tokens.next().filter(|first| first.kind == TokenKind::OpeningBracket)?;
    let mut own = tokens.take_while(|token| token.depth > 0).filter(|token| token.depth == 1);
    for mark in std::iter::repeat_n(",", index).chain(is_after_key.then_some(":")) {
        own.find(|token| token.text == mark)?;
    }
    Some(own.next()?.start)
}

/// An error is boxed, since a large one would slow the return of each of a million items.
type ParseResult<T> = Result<T, Box<Error>>;

/// What is between one pair of brackets. Only one of its lists has anything in it.
#[derive(Default)]
struct BracketContents {
    items: Vec<PyValue>,
    entries: Vec<(PyValue, PyValue)>,
    has_comma: bool,
}

impl BracketContents {
    fn is_lone_item(&self) -> bool {
        self.items.len() == 1 && !self.has_comma
    }

    fn into_value(mut self, opener: Option<char>) -> PyValue {
        // Spare room in millions of short lists would be most of the memory used.
        self.items.shrink_to_fit();
        self.entries.shrink_to_fit();
        match opener {
            _ if !self.entries.is_empty() => PyValue::Dict(DictEntries(self.entries)),
            Some('{') if self.items.is_empty() => PyValue::Dict(DictEntries::default()),
            None if self.is_lone_item() => self.items.remove(0),
            _ => collection(opener.unwrap_or('('), self.items),
        }
    }
}

fn collection(opener: char, items: Vec<PyValue>) -> PyValue {
    match opener {
        '[' => PyValue::List(items),
        '{' => PyValue::Set(items),
        _ => PyValue::Tuple(items),
    }
}

struct ValueParser<'a, 'k> {
    text: &'a str,
    tokens: Tokenizer<'a>,
    dialect: Dialect<'k>,
}

/// What every dialect shares.
impl<'a, 'k> ValueParser<'a, 'k> {
    fn new(text: &'a str, dialect: Dialect<'k>) -> Self {
        ValueParser { text, tokens: Tokenizer::new(text), dialect }
    }

    fn after_name(
        text: &'a str,
        dialect: Dialect<'k>,
        read: impl FnOnce(&mut Self) -> ParseResult<PyValue>,
    ) -> Result<PyValue> {
        let mut start = ValueParser::new(text, dialect);
        start.peek();
        let value = assignment(start.tokens.rest()).map_or(text, |(_, value)| value);
        read(&mut ValueParser::new(value, dialect)).map_err(|error| error.shifted(text.offset(value)))
    }

    fn is_python(&self) -> bool {
        matches!(self.dialect, Dialect::Python(_))
    }

    /// The first character of the next token that counts.
    fn peek(&mut self) -> Option<char> {
        loop {
            match self.tokens.peek() {
                Some('#') if matches!(self.dialect, Dialect::Python(_) | Dialect::Command) => {
                    self.tokens.next();
                }
                next => return next,
            }
        }
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        if is_next {
            self.tokens.take_character();
        }
        is_next
    }

    /// Takes the bracket that comes next.
    fn open(&mut self) -> ParseResult<()> {
        if self.tokens.depth >= NESTING.max {
            return Err(self.here(NESTING.exceeded()));
        }
        self.tokens.take_character();
        Ok(())
    }

    /// A pair of brackets and what is in them, or with no opener, the whole text.
    fn group(&mut self, opener: Option<char>) -> ParseResult<BracketContents> {
        let closer = opener.map(closer_of);
        if opener.is_some() {
            self.open()?;
        }
        let mut group = BracketContents::default();
        while self.peek() != closer {
            let item = self.item(closer)?;
            let mut end = self.tokens.offset();
            let may_be_key = !self.is_python() || (opener == Some('{') && group.items.is_empty());
            if may_be_key && self.take(':') {
                group.entries.push((item, self.item(closer)?));
                end = self.tokens.offset();
            } else if self.is_python() && !group.entries.is_empty() {
                return Err(self.expected("a colon"));
            } else {
                group.items.push(item);
            }
            if self.take(',') || (!self.is_python() && self.take(';')) {
                group.has_comma = true;
            } else if self.peek() != closer {
                self.do_without_comma(end, closer)?;
            }
        }
        if !group.entries.is_empty() && (!group.items.is_empty() || matches!(opener, Some('(' | '['))) {
            let message = "A dict goes in curly brackets, and each of its keys has a colon and a value.";
            return Err(self.fault(message));
        }
        self.tokens.take_character();
        Ok(group)
    }

    /// Says whether the item that ends at `end` may have no comma after it.
    fn do_without_comma(&mut self, end: usize, closer: Option<char>) -> ParseResult<()> {
        let (before, gap) = (&self.text[..end], &self.text[end..self.tokens.offset()]);
        let is_closed = before.ends_with([')', ']', '}']) || before.ends_with(is_quote);
        match (self.dialect, self.peek()) {
            (Dialect::Python(_), _) => Err(self.expected(&format!("a comma or `{}`", closer.unwrap_or(')')))),
            // What is wrong with these is said when they are taken for the next item.
            (Dialect::Answer, _) | (_, None) | (Dialect::Command, Some(')' | ']' | '}')) => Ok(()),
            (Dialect::Command, _) if gap.contains('\n') || (is_closed && !gap.is_empty()) => Ok(()),
            _ => Err(self.fault("Only a comma or a closing bracket can come here.")),
        }
    }

    fn item(&mut self, closer: Option<char>) -> ParseResult<PyValue> {
        match self.peek() {
            next if self.is_python() => self.python_item(next),
            next => self.loose_item(next, closer),
        }
    }

    fn string(&mut self, token: PyToken) -> ParseResult<PyValue> {
        let opener = token.start..token.start + token.text.chars().next().map_or(0, char::len_utf8);
        if token.kind == TokenKind::UnclosedString && token.span().end < self.text.len() {
            let error = Kind::Syntax.error("A quote is not closed on its line.");
            return Err(error.hint("Add the closing quote.").at(opener).into());
        }
        if token.kind != TokenKind::String {
            return Err(self.incomplete());
        }
        let text = match string_parts(token.text) {
            ("" | "u" | "U", inside) => unescaped(inside).map_err(|backslash| {
                let start = self.text.offset(backslash);
                let error = Kind::Syntax.error("The code after this backslash stands for no character.");
                error.hint("Write a backslash itself as two backslashes.").at(start..start + 1)
            })?,
            ("r" | "R", inside) => inside.to_string(),
            (prefix, _) => {
                let message = format!("Code is not run, so text with `{prefix}` before it is not read.");
                return Err(Kind::Syntax.error(message).at(opener).into());
            }
        };
        Ok(PyValue::Text(text))
    }

    /// The next word, or else the next character.
    fn upcoming(&self) -> &'a str {
        let rest = self.tokens.rest();
        match self.tokens.clone().next() {
            Some(token) if matches!(token.kind, TokenKind::Name | TokenKind::Number) => token.text,
            _ => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
        }
    }

    fn here(&self, error: Error) -> Box<Error> {
        let start = self.tokens.offset();
        error.at(start..start + self.upcoming().len()).into()
    }

    fn fault(&self, message: impl Into<String>) -> Box<Error> {
        self.here(Kind::Syntax.error(message))
    }

    fn expected(&mut self, what: &str) -> Box<Error> {
        if self.peek().is_none() {
            return self.incomplete();
        }
        let error =
            Kind::Syntax.error(format!("Expected {what} here, but found `{}`.", excerpt(self.upcoming())));
        self.here(error.hint("Look for a missing comma, quote or bracket just before it."))
    }

    fn incomplete(&self) -> Box<Error> {
        let end = self.text.trim_end().len();
        let error =
            Kind::Syntax.error("This is incomplete: it ends before every bracket and quote is closed.");
        error.hint("Check that all of it was copied.").at(end..end).into()
    }
}

/// The items of what is loosely typed.
impl ValueParser<'_, '_> {
    fn loose_item(&mut self, next: Option<char>, closer: Option<char>) -> ParseResult<PyValue> {
        match (next, closer) {
            (None, Some(closer)) => Err(self.fault(format!("A closing `{closer}` is missing."))),
            (Some('('), _) => self.round_brackets(),
            (Some('[' | '{'), _) => Ok(self.group(next)?.into_value(next)),
            (Some(')' | ']' | '}'), _) => {
                Err(self.fault("This bracket does not match, or a value is missing before it."))
            }
            (None | Some(',' | ':' | ';'), _) => Err(self.fault("A value is missing here.")),
            (Some(first), _)
                if is_quote(first)
                    && let Some(token) = self.tokens.next() =>
            {
                self.string(token)
            }
            _ => {
                let ends_with_line = matches!(self.dialect, Dialect::Command);
                let words = self
                    .tokens
                    .take_words(|c| ",:;()[]{}".contains(c) || (ends_with_line && "#\n".contains(c)));
                match MAKERS.iter().find(|(maker, _)| *maker == words && self.tokens.rest().starts_with('('))
                {
                    None => Ok(PyValue::Bare(words.into())),
                    Some(&(_, opener)) => match self.round_brackets()?.as_slice() {
                        Some(items) => Ok(collection(opener, items.to_vec())),
                        None => Err(self.fault("Write the items out, in brackets.")),
                    },
                }
            }
        }
    }

    /// `(1)` is 1, but `(1 2)` is a tuple.
    fn round_brackets(&mut self) -> ParseResult<PyValue> {
        let group = self.group(Some('('))?;
        let has_several_words = matches!(&group.items[..], [PyValue::Bare(words)] if words.contains(' '));
        Ok(group.into_value(has_several_words.then_some('(')))
    }
}

/// The items of Python as it stands.
impl ValueParser<'_, '_> {
    fn literal(&mut self) -> ParseResult<PyValue> {
        let value = self.item(None)?;
        self.take(';');
        if self.peek().is_some() { Err(self.expected("nothing more")) } else { Ok(value) }
    }

    fn python_item(&mut self, next: Option<char>) -> ParseResult<PyValue> {
        // `(1)` stays a tuple: whoever lists one neighbour so has only left out the comma.
        if let Some('(' | '[' | '{') = next {
            return Ok(self.group(next)?.into_value(next));
        }
        let before = self.tokens.clone();
        if let Some('+' | '-') = next {
            self.tokens.take_character();
        }
        let token = self.tokens.next();
        let spelling = &self.text[before.offset()..self.tokens.offset()];
        match token.map(|token| (token.kind, token)) {
            Some((TokenKind::Number, _)) if is_number(spelling) => {
                Ok(PyValue::Number(Numeral(spelling.into())))
            }
            Some((TokenKind::Name, name)) if name.start == before.offset() => self.named(name),
            Some((TokenKind::String | TokenKind::UnclosedString | TokenKind::UnclosedLongString, string))
                if string.start == before.offset() =>
            {
                self.string(string)
            }
            _ => {
                self.tokens = before;
                Err(self.expected(A_VALUE))
            }
        }
    }

    /// A value that starts with a name.
    fn named(&mut self, first: PyToken) -> ParseResult<PyValue> {
        let mut last = first;
        while self.tokens.rest().starts_with('.')
            && let Some(attribute) = self.tokens.clone().nth(1).filter(|token| token.kind == TokenKind::Name)
        {
            self.tokens.nth(1);
            last = attribute;
        }
        let name = &self.text[first.start..last.span().end];
        match name {
            "True" | "true" => Ok(PyValue::Bool(true)),
            "False" | "false" => Ok(PyValue::Bool(false)),
            "None" | "null" => Ok(PyValue::None),
            _ if self.tokens.rest().starts_with('(') => self.call(last.text)?.ok_or_else(|| {
                let message = format!("Code is not run, so what `{}` gives is not known.", excerpt(name));
                Kind::Syntax.error(message).at(first.span()).into()
            }),
            _ if let Some(value) = self.known().and_then(|known| known.variable(name)) => {
                Ok(self.with_sum(&value).unwrap_or(value))
            }
            _ => {
                let found = excerpt(first.text);
                let error = Kind::Syntax.error(format!("`{found}` has no quotes around it."));
                let hint = format!("If it is a name, write '{found}'. Code is not run.");
                Err(error.hint(hint).at(first.span()).into())
            }
        }
    }

    fn known(&self) -> Option<&dyn KnownValues> {
        if let Dialect::Python(known) = self.dialect { known } else { None }
    }

    /// Takes in the `+ 1` of `n + 1`.
    fn with_sum(&mut self, value: &PyValue) -> Option<PyValue> {
        let mut ahead = self.tokens.clone();
        let sign = ahead.next().filter(|sign| matches!(sign.text, "+" | "-"))?;
        let sum = value.integer()?.checked_add([sign.text, ahead.next()?.text].concat().parse().ok()?)?;
        self.tokens = ahead;
        Some(PyValue::Number(Numeral(sum.to_string())))
    }

    /// The value of a call, from its opening bracket on, if the function only wraps a value or is `range`.
    fn call(&mut self, function: &str) -> ParseResult<Option<PyValue>> {
        let empty = match function {
            _ if let Some(&(_, opener)) = MAKERS.iter().find(|(maker, _)| *maker == function) => {
                collection(opener, Vec::new())
            }
            "array" | "asarray" | "matrix" => PyValue::List(Vec::new()),
            "dict" | "defaultdict" | "OrderedDict" => PyValue::Dict(DictEntries::default()),
            "int32" | "int64" | "float64" | "str_" => PyValue::None,
            "range" => {
                let bounds = self.group(Some('('))?.items;
                return Ok(self.known().and_then(|known| known.range(&bounds)));
            }
            _ => return Ok(None),
        };
        self.open()?;
        if function == "defaultdict" {
            self.skip_argument();
        }
        if self.take(')') {
            return Ok(Some(empty));
        }
        let value = self.item(Some(')'))?;
        if self.take(',') && self.peek().is_some() && self.upcoming() == "dtype" {
            self.skip_argument();
        }
        if !self.take(')') {
            return Err(self.expected("`)`"));
        }
        Ok(match (empty, value) {
            (PyValue::Dict(_), dict @ PyValue::Dict(_)) => Some(dict),
            (PyValue::None, single @ (PyValue::Number(_) | PyValue::Text(_))) => Some(single),
            (mut made, PyValue::List(items) | PyValue::Tuple(items) | PyValue::Set(items)) => {
                made.items_mut().map(|own| *own = items).map(|()| made)
            }
            _ => None,
        })
    }

    /// With the comma after it.
    fn skip_argument(&mut self) {
        let depth = self.tokens.depth;
        while let Some(token) = self.tokens.clone().next().filter(|token| token.depth >= depth) {
            self.tokens.next();
            if token.depth == depth && token.text == "," {
                break;
            }
        }
    }
}

fn closer_of(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// Whether it is a whole number or a decimal, as both Python and JSON write them.
pub fn is_number(spelling: &str) -> bool {
    matches!(recognize_float::<_, ()>(spelling), Ok(("", _)))
}

/// The error is the text from a backslash that stands for no character.
fn unescaped(mut text: &str) -> Result<String, &str> {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        plain.push_str(before);
        let (character, length) = escape(after).ok_or(&text[before.len()..])?;
        plain.extend(character);
        text = &after[length..];
    }
    plain.push_str(text);
    Ok(plain)
}

/// What a backslash before `text` stands for, and how much of `text` goes with it.
fn escape(text: &str) -> Option<(Option<char>, usize)> {
    let code = |from: usize, digits: usize| {
        let hex =
            text.get(from..from + digits).filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        u32::from_str_radix(hex?, 16).ok()
    };
    let (character, length) = match text.chars().next()? {
        '\n' => return Some((None, 1)),
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        'b' => ('\u{8}', 1),
        'f' => ('\u{c}', 1),
        itself @ ('\\' | '/' | '\'' | '"') => (itself, 1),
        'x' => (char::from_u32(code(1, 2)?)?, 3),
        'U' => (char::from_u32(code(1, 8)?)?, 9),
        'u' if let Some(character) = code(1, 4).and_then(char::from_u32) => (character, 5),
        // JSON writes a character past U+FFFF as two codes.
        'u' => {
            let codes = [code(1, 4)?, code(7, 4).filter(|_| text[5..].starts_with("\\u"))?];
            (char::decode_utf16(codes.map(|code| code as u16)).next()?.ok()?, 11)
        }
        _ => ('\\', 0),
    };
    Some((Some(character), length))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn text(text: &str) -> PyValue {
        PyValue::Text(text.into())
    }

    #[test]
    fn every_kind_of_value_is_read() {
        let source =
            "# roads\ng: dict =\u{a0}{'A': {1, -2.5,}, # note\r\n \"B\": (True, null), 3: set(),};\n";
        let number = |digits: &str| PyValue::Number(Numeral(digits.into()));
        let expected = PyValue::Dict(DictEntries(vec![
            (text("A"), PyValue::Set(vec![number("1"), number("-2.5")])),
            (text("B"), PyValue::Tuple(vec![PyValue::Bool(true), PyValue::None])),
            (number("3"), PyValue::Set(vec![])),
        ]));
        assert_eq!(parse(source).unwrap(), expected);
    }

    #[test]
    fn a_call_that_only_wraps_a_value_is_that_value() {
        for (wrapped, plain) in [
            ("np.array([[0., 1.]], dtype=np.int8)", "[[0., 1.]]"),
            ("defaultdict(<class 'list'>, {1: tuple([np.int64(2)])})", "{1: (2,)}"),
            ("collections.defaultdict(lambda: [])", "{}"),
            ("dict()", "{}"),
        ] {
            assert_eq!(parse(wrapped).unwrap(), parse(plain).unwrap());
        }
    }

    #[test]
    fn quotes_and_escapes_are_undone() {
        assert_eq!(parse(r"'R\xedos \u00e9\ud83d\ude00 \'\\ \d#'").unwrap(), text("Ríos é😀 '\\ \\d#"));
        assert_eq!(parse(r#"[r'\n', """a"b"""]"#).unwrap(), PyValue::of_names(["\\n", "a\"b"]));
        assert_eq!(parse("[‘St Ann’s’, “B”]").unwrap(), PyValue::List(vec![text("St Ann’s"), text("B")]));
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
            ("[f'{a}']", "f", "not run"),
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
            for error in [parse(&source), parse_typed(&source)].into_iter().filter_map(Result::err) {
                prop_assert!(source.get(error.span.unwrap()).is_some());
            }
        }

        #[test]
        fn json_strings_read_back(name in any::<String>()) {
            prop_assert_eq!(parse(&serde_json::to_string(&name).unwrap()).unwrap(), text(&name));
        }
    }
}
