//! Python's errors, and its commonest traps, in words for a beginner.

use crate::base::text::{excerpt, listed, near};
use crate::formats::python::{FailedLookup, Pitfall, PitfallKind, Raised, StuckLoop};
use crate::syntax::python::tokens;
use crate::topics::Slip;

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
const MOST_VALUES: usize = 4;

/// What to do about a line that Python cannot read.
pub fn of_syntax(fault: &Raised, line: &str) -> Option<&'static str> {
    let says = |words: &str| fault.message.contains(words);
    let code = line.split('#').next().unwrap_or_default().trim();
    let first_word = code.split(|mark: char| !mark.is_alphabetic()).next().unwrap_or_default();
    let opens_block = ["def", "if", "elif", "else", "for", "while", "class"].contains(&first_word);
    Some(match fault.kind.as_str() {
        "TabError" => "It mixes tabs with spaces. Indent with four spaces for each level.",
        "IndentationError" if says("expected an indented") => {
            "After a line that ends in `:`, the next must be indented four spaces further."
        }
        "IndentationError" if says("unexpected") => {
            "It is indented further than the line above, which only a line after `:` may be. Line the two up."
        }
        "IndentationError" => {
            "Its indentation matches no line above. Line it up with the block that it belongs to."
        }
        _ if code.contains(CURLY_QUOTES) => {
            "It has a curly quote, as phones and word processors make. Python knows only straight ones: ' and \"."
        }
        _ if code.contains(['–', '—', '−']) => {
            "It has a long dash. A minus sign in Python is the short `-`."
        }
        _ if code.contains("...") => "The `...` stands for your own code, so delete its three dots.",
        _ if says("invalid decimal literal") || has_number_before_name(code) => {
            "Python needs a `*` to multiply, as in `3 * n`. Nor may a name begin with a digit."
        }
        _ if says("outside function") => "A `return` must be indented, so that it is inside its function.",
        _ if code.starts_with("else if") => "In Python, `else if` is written `elif`.",
        _ if says("never closed") || says("unexpected EOF") => "Each opening bracket needs a closing one.",
        _ if opens_block && !code.contains(':') => "It needs a `:` at its end.",
        _ if ["if", "elif", "while"].contains(&first_word) && code.contains(" = ") => {
            "To compare two values, write `==`. A single `=` gives a name its value."
        }
        _ if ["else", "elif"].contains(&first_word) => {
            "Line it up with its `if`, with nothing between that is less indented."
        }
        _ => return None,
    })
}

/// As in `2 n`, which algebra takes for a product.
fn has_number_before_name(code: &str) -> bool {
    let words = Vec::from_iter(tokens(code));
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && !["and", "or", "if", "else", "in", "not", "is", "for"].contains(&word)
    };
    words.windows(2).any(|pair| pair[0].parse::<u64>().is_ok() && is_name(pair[1]))
}

/// Why this exception came, if it is one that beginners meet.
pub fn of_exception(raised: &Raised) -> Option<Slip> {
    let quoted: Vec<&str> = raised.message.split(['\'', '"']).skip(1).step_by(2).collect();
    let says = |words: &str| raised.message.contains(words);
    match (raised.kind.as_str(), &raised.scene.lookup) {
        ("KeyError", Some(lookup)) => Some(missing_key(lookup)),
        ("IndexError", Some(lookup)) => Some(past_the_end(lookup)),
        ("IndexError", None) if says("empty") => {
            Some(Slip::new("index past the end", "It takes an item from something that has none left."))
        }
        ("TypeError", _) if says("unhashable") => unhashable(quoted.last()?),
        ("TypeError", _) if says("NoneType") => None,
        ("TypeError", _) if says("indices must be integers") => Some(Slip::new(
            "index not whole",
            match says("slice indices") || says("not float") {
                true => "A position must be a whole number. `/` never gives one, and `//` does.",
                false => {
                    "A position must be a whole number. `for x in items` gives the items, and `for i in range(len(items))` their positions."
                }
            },
        )),
        ("TypeError", _) if says("takes exactly one argument") && !says("(0 given)") => Some(Slip::new(
            "tuple without brackets",
            "To give several values as one tuple, put them in brackets of their own, as in `append((a, b))`.",
        )),
        ("AttributeError", _) if says("'dict' object has no attribute 'add'") => {
            Some(Slip::new("mixed kinds", "`{}` makes a dict. An empty set is `set()`."))
        }
        ("TypeError", _) if says("can only concatenate") => {
            let left = raised.message.rsplit(' ').next()?;
            mixed_kinds(left, quoted.first()?)
        }
        ("TypeError", _) if says("unsupported operand type(s) for +") => {
            mixed_kinds(quoted.first()?, quoted.get(1)?)
        }
        ("AttributeError", _) if says("'set' object has no attribute 'append'") => {
            Some(Slip::new("mixed kinds", "A set has `add`, where a list has `append`."))
        }
        ("NameError", _) => unknown_name(quoted.first()?, raised),
        ("AttributeError", _) if !says("NoneType") => misspelt(quoted.get(1)?, raised),
        ("UnboundLocalError", _) => Some(Slip::new(
            "name has no value yet",
            format!(
                "The function sets `{}` somewhere, so it has one of its own, and this line reads that before it is set. For one from outside, write `global` or `nonlocal` and its name first.",
                quoted.first()?
            ),
        )),
        _ => None,
    }
}

fn missing_key(FailedLookup { text, holder, key, is_updated, .. }: &FailedLookup) -> Slip {
    let index = text.strip_prefix(holder.as_str()).and_then(|rest| rest.strip_prefix('[')?.strip_suffix(']'));
    let index = index.unwrap_or(key);
    let why = match is_updated {
        true => format!(
            "`{holder}` has no key `{key}` yet, so `{text}` has no value to change. Give it a first value, or start from `{holder}.get({index}, 0)`."
        ),
        false => format!("`{holder}` has no key `{key}`. `{index} in {holder}` asks whether it has."),
    };
    Slip::new("missing key", why)
}

fn past_the_end(FailedLookup { text, holder, key, length, .. }: &FailedLookup) -> Slip {
    let why = match length.checked_sub(1) {
        None => format!("`{holder}` is empty, so there is no `{text}`."),
        Some(_) if key.starts_with('-') => {
            format!(
                "`{text}` asks for index {key}, which counts from the end, and `{holder}` has a length of only {length}."
            )
        }
        Some(last) => format!(
            "`{text}` asks for index {key}. Indices start at 0, and `{holder}` has a length of {length}, so its last is {last}."
        ),
    };
    Slip::new("index past the end", why)
}

fn unhashable(kind: &str) -> Option<Slip> {
    let remedy = match kind {
        "list" => {
            "If you mean its items, loop over it. If you mean it whole, a tuple can: write `(a, b)` for `[a, b]`, or `tuple(...)` round a list."
        }
        "set" => "`frozenset(...)` makes one that can.",
        "dict" => "`tuple(sorted(d.items()))` makes something that can.",
        _ => return None,
    };
    let why = format!("A {kind} can be changed, so it cannot go in a set or be the key of a dict. {remedy}");
    Some(Slip::new("unhashable value", why))
}

fn mixed_kinds(left: &str, right: &str) -> Option<Slip> {
    let in_words = |kind: &str| match kind {
        "str" => Some("text".to_string()),
        "int" | "float" => Some("a number".into()),
        "list" | "tuple" | "set" | "dict" => Some(format!("a {kind}")),
        _ => None,
    };
    let remedy = match [left, right] {
        ["set", "set"] => return Some(Slip::new("mixed kinds", "`+` does not join sets. `|` does.")),
        ["str", "list"] | ["list", "str"] => {
            " To add the text as one item, put it in `[...]`. To make the list into text, use `''.join(...)`."
        }
        ["list", "int" | "float"] | ["int" | "float", "list"] => {
            " To join one item to a list, put it in `[...]`."
        }
        ["str", _] | [_, "str"] => " `str(...)` makes text, and `int(...)` makes a number.",
        _ => "",
    };
    let why =
        format!("`+` has {} on its left and {} on its right.{remedy}", in_words(left)?, in_words(right)?);
    Some(Slip::new("mixed kinds", why))
}

fn unknown_name(name: &str, raised: &Raised) -> Option<Slip> {
    let known = ["True", "False", "None"].into_iter().find(|word| word.eq_ignore_ascii_case(name));
    let capital = known.map(|word| Slip::new("misspelt name", format!("Python writes it `{word}`.")));
    let why = format!("Nothing is called `{name}` there. If you meant it as text, put it in quotes.");
    capital.or_else(|| misspelt(name, raised)).or_else(|| Some(Slip::new("unknown name", why)))
}

fn misspelt(name: &str, raised: &Raised) -> Option<Slip> {
    let others = raised.scene.known_names.iter().map(String::as_str).filter(|other| *other != name);
    let meant = near(name, others, 2).into_iter().map(|other| format!("`{other}`")).collect::<Vec<_>>();
    let why = format!("Nothing there is called `{name}`. Did you mean {}?", listed(&meant, "or"));
    (!meant.is_empty()).then(|| Slip::new("misspelt name", why))
}

/// Of the variables on the line that raised.
pub fn values_at_hand(raised: &Raised) -> Option<String> {
    Some(format!("On that line, {}.", values_in_words(&raised.scene.values)?))
}

fn values_in_words(values: &[(String, String)]) -> Option<String> {
    let telling = values.iter().filter(|(name, value)| name != value).take(MOST_VALUES);
    let each = telling.map(|(name, value)| format!("`{name}` is `{}`", excerpt(value).replace('`', "'")));
    Some(listed(each, "and")).filter(|words| !words.is_empty())
}

pub fn of_loop(StuckLoop { line, values, is_unchanging }: &StuckLoop) -> String {
    let values = values_in_words(values).map(|words| format!(", where {words}")).unwrap_or_default();
    let cause = match is_unchanging {
        true => "Nothing in the loop changes what it tests.",
        false => "What should make it end?",
    };
    format!("It was still going round the loop on line {line}{values}. {cause}")
}

/// `meets_none` is whether the run returned `None`, or tripped on one.
pub fn of_pitfall(Pitfall { line, kind }: &Pitfall, meets_none: bool) -> Option<Slip> {
    Some(match kind {
        PitfallKind::GivesNone { .. } if !meets_none => return None,
        PitfallKind::GivesNone { text } => Slip::new(
            "method gives None",
            format!(
                "On line {line}, `{}` makes its change in place, and gives `None`. Put it on a line of its own, and then use what it changed.",
                excerpt(text)
            ),
        ),
        PitfallKind::EndsLoop { loop_line } => Slip::new(
            "early return",
            format!(
                "The `return` on line {line} ends the function in the first round of the loop on line {loop_line}. Should it come after the loop?"
            ),
        ),
        PitfallKind::CutsOff { lost_line } => Slip::new(
            "early return",
            format!("The `return` on line {line} ends the function, so line {lost_line} never runs."),
        ),
    })
}

pub fn trips_on_none(raised: Option<&Raised>) -> bool {
    raised.is_some_and(|raised| raised.message.contains("NoneType"))
}
