//! Words for someone who is tapping. A command that a sentence names becomes what they see or press for it.

use maud::{Markup, html};

use super::inline;
use super::text::Text;
use crate::base::markup::{Line, Piece, Role};
use crate::render::maths::Latex;
use crate::render::maths::typed::{self, Formulas};

/// In characters of code, or of LaTeX. Anything longer might not fit across a phone, and so may break: code at a
/// space, and a formula before its `=`.
const LONGEST_UNBROKEN: usize = 32;
/// Keeps a full stop on the line of the formula before it.
pub const WORD_JOINER: char = '\u{2060}';

#[derive(Clone, Copy)]
enum Mention {
    /// Only what follows the command goes in a field.
    Value,
    Words(&'static str),
    /// The label of a button that the card has.
    Label(&'static str),
    /// A button in the sentence, which runs the command.
    Button(&'static str),
    /// The card has nothing for it.
    OnlyTyped,
}

/// In a pattern, `#` is a number, `_` a name, and `*` all the rest. In what is shown, each `{}` is the next of those.
/// An author's Python may have a variable with a command's name, so no word by itself is given another meaning.
const MENTIONS: &[(&str, Mention)] = &[
    ("answer qed", Mention::Label("Done")),
    ("answer *", Mention::Value),
    ("try *", Mention::Value),
    ("guess *", Mention::Value),
    ("call *", Mention::Value),
    ("hint", Mention::Label("Hint")),
    ("retry", Mention::Label("Retry")),
    ("skip", Mention::Label("Skip")),
    ("undo", Mention::Label("Undo")),
    ("why", Mention::Label("Why?")),
    ("keep", Mention::Label("Keep")),
    ("submit", Mention::Label("Submit")),
    ("trace call", Mention::Label("Step through")),
    ("trace case", Mention::Label("Step through")),
    ("trace call *", Mention::Button("Step through {}")),
    ("move # #", Mention::Words("move from peg {} to peg {}")),
    ("use # # #", Mention::Words("take a tower of {} from peg {} to peg {}")),
    ("new #", Mention::Button("{} disks")),
    ("values #", Mention::Button("the first {} terms")),
    ("proof #", Mention::Button("The proof for {} disks")),
    ("draw graph", Mention::Button("the graph")),
    ("neighbors _", Mention::Button("the neighbours of {}")),
    ("path _ _", Mention::Button("a path from {} to {}")),
    ("graph explore _ from *", Mention::Button("explore {} from {}")),
];

/// Our own advice ends where it names a command that begins so, as a card has nothing for those.
const ONLY_TYPED: &str =
    "answer try guess move use call task tasks reread recover edit def step help learn draw prove reset";

/// With the words that its pattern left open. Several commands, or a word in capitals that stands for a value, are
/// for typing.
fn mention_of(code: &str) -> Option<(Mention, Vec<&str>)> {
    let is_placeholder = |word: &str| word.len() > 3 && word.chars().all(|mark| mark.is_ascii_uppercase());
    if code.contains(';') || code.split(' ').any(is_placeholder) {
        return Some((Mention::OnlyTyped, Vec::new()));
    }
    let found = MENTIONS.iter().find_map(|(pattern, mention)| Some((*mention, matched(pattern, code)?)));
    let is_typed =
        code.split(' ').next().is_some_and(|first| ONLY_TYPED.split(' ').any(|name| name == first));
    found.or(is_typed.then_some((Mention::OnlyTyped, Vec::new())))
}

fn matched<'a>(pattern: &str, code: &'a str) -> Option<Vec<&'a str>> {
    let (mut open, mut rest) = (Vec::new(), code);
    for wanted in pattern.split(' ') {
        let (word, after) = rest.split_once(' ').filter(|_| wanted != "*").unwrap_or((rest, ""));
        let is_fitting = match wanted {
            "#" => word.parse::<u32>().is_ok(),
            "_" => {
                word.chars().all(|mark| mark.is_alphanumeric() || mark == '_')
                    && !OPERATOR_WORDS.contains(&word)
            }
            "*" => !begins_with_operator(word),
            _ => word == wanted,
        };
        if !is_fitting || word.is_empty() {
            return None;
        }
        open.extend((word != wanted).then_some(word));
        rest = after;
    }
    rest.is_empty().then_some(open)
}

const OPERATOR_WORDS: [&str; 6] = ["is", "in", "not", "and", "or", "if"];

/// As after the variable in `answer + 1` or `guess is None`.
fn begins_with_operator(text: &str) -> bool {
    let is_operator = |word: &str| {
        OPERATOR_WORDS.contains(&word)
            || !word.contains(|mark: char| mark.is_alphanumeric() || "([{'\"".contains(mark))
    };
    text.split_once(' ').is_some_and(|(first, _)| is_operator(first))
}

fn filled(template: &str, words: &[&str]) -> String {
    let mut words = words.iter();
    let part = |text: &str| {
        text.strip_suffix("{}").map_or(text.into(), |text| format!("{text}{}", words.next().unwrap_or(&"")))
    };
    template.split_inclusive("{}").map(part).collect()
}

/// What was given to a command that takes an answer.
pub fn value_in(command: &str) -> Option<&str> {
    match mention_of(command)? {
        (Mention::Value, words) => words.first().copied(),
        _ => None,
    }
}

pub fn line(line: &Line, formulas: Formulas) -> Markup {
    let pieces = line.pieces();
    let is_maths = |index: usize| pieces.get(index).is_some_and(|piece| piece.role == Role::Maths);
    // A space parts the two sides of a statement.
    let is_inside =
        |index: usize| pieces[index].text == " " && index > 0 && is_maths(index - 1) && is_maths(index + 1);
    let kept = Vec::from_iter((0..pieces.len()).filter(|&index| !is_inside(index)));
    html! {
        @for run in kept.chunk_by(|&one, &next| is_maths(one) && is_maths(next)) {
            @if is_maths(run[0]) {
                (maths(&Vec::from_iter(run.iter().map(|&index| format!("{} ", pieces[index].text)))))
            } @else {
                (piece(&pieces[run[0]], formulas))
            }
        }
    }
}

pub fn piece(piece: &Piece, formulas: Formulas) -> Markup {
    let Piece { role, text } = piece;
    match role {
        Role::Code => code(text, formulas),
        Role::Plain | Role::Faint | Role::Strong => html! {
            @for (part, is_formula) in typed::split(text) {
                @let words = inline::line(&Line::of(*role, part));
                @match (is_formula, formulas) {
                    (false, _) => (words),
                    (true, Formulas::AsTyped) => span data-whole[part.len() <= LONGEST_UNBROKEN] { (words) },
                    (true, _) => (formula(part)),
                }
            }
        },
        _ => inline::piece(piece),
    }
}

fn code(text: &str, formulas: Formulas) -> Markup {
    match mention_of(text) {
        Some((Mention::Value, words)) => verbatim(&words.concat()),
        Some((Mention::Words(template), words)) => html! { (Text(&filled(template, &words))) },
        Some((Mention::Label(label), _)) => html! { span.label { (label) } },
        Some((Mention::Button(template), words)) => html! {
            button.mention type="button" data-command=(text) { (Text(&filled(template, &words))) }
        },
        None if formulas == Formulas::InSentencesAndCode && typed::is_power_or_sequence(text) => {
            formula(text)
        }
        Some((Mention::OnlyTyped, _)) | None => verbatim(text),
    }
}

fn verbatim(text: &str) -> Markup {
    html! { code data-whole[text.len() <= LONGEST_UNBROKEN] { (Text(text)) } }
}

fn formula(typed: &str) -> Markup {
    let side = |(index, side)| format!("{}{side}", if index == 0 { "" } else { "{} = " });
    match typed::latex(typed) {
        Some(latex) => maths(&Vec::from_iter(latex.split(" = ").enumerate().map(side))),
        None => html! { (Text(typed)) },
    }
}

/// Each side but the first begins with its sign.
fn maths(sides: &[String]) -> Markup {
    let whole = [sides.concat()];
    let is_short = whole[0].replace([' ', '{', '}'], "").len() <= LONGEST_UNBROKEN;
    html! { @for part in if is_short { &whole } else { sides } { (Latex::inline(part).to_html()) } (WORD_JOINER) }
}

/// As far as its first piece of advice about typing. Advice is faint, which an author's words never are.
pub fn without_typing(line: &Line) -> Line {
    let is_typed = |piece: &Piece| {
        piece.role == Role::Code && matches!(mention_of(&piece.text), Some((Mention::OnlyTyped, _)))
    };
    let is_for_all = |sentence: &Line| {
        let pieces = sentence.pieces();
        !pieces.iter().any(|piece| piece.role == Role::Faint) || !pieces.iter().any(is_typed)
    };
    Line::joined(line.sentences().into_iter().take_while(is_for_all), "").trimmed()
}

/// Each line keeps its indentation as it wraps, and its comment may go under it.
pub fn python(source: &str) -> Markup {
    html! {
        div.python {
            @for line in source.lines() {
                @let code = line.trim_start();
                @let (code, comment) = code.find("  #").map_or((code, ""), |at| code.split_at(at));
                p {
                    span.indent { (Text(&line[..line.len() - line.trim_start().len()])) }
                    span { (Text(code)) " " span.faint { (Text(comment.trim_start())) } }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_card(role: Role, text: &str) -> String {
        let html = line(&without_typing(&Line::prose(role, text)), Formulas::AsTyped).into_string();
        html.replace(" data-whole", "")
    }

    #[test]
    fn a_command_becomes_what_is_seen_or_pressed_for_it() {
        for (text, expected) in [
            ("as in `answer 2 3 1` or `answer -`", "as in <code>2 3 1</code> or <code>-</code>"),
            ("You can `move 0 2`.", "You can move from peg 0 to peg 2."),
            ("`retry` starts again.", r#"<span class="label">Retry</span> starts again."#),
            ("`new 5`", r#"<button class="mention" type="button" data-command="new 5">5 disks</button>"#),
        ] {
            assert_eq!(on_card(Role::Plain, text), expected);
        }
    }

    #[test]
    fn python_and_a_second_command_stay_as_they_were_written() {
        let python =
            ["answer = 3", "answer + 1", "guess is None", "call", "path = []", "path in paths", "values"];
        for code in python.into_iter().chain(["move(a, b)", "def", "trace call f(1); save x"]) {
            assert_eq!(
                on_card(Role::Plain, &format!("No. `{code}` is.")),
                format!("No. <code>{code}</code> is.")
            );
        }
    }

    #[test]
    fn advice_ends_where_it_turns_to_typing() {
        let advice = on_card(Role::Faint, "Look. `task` shows it. Enter repeats.");
        assert_eq!(advice, r#"<span class="faint">Look.</span>"#);
    }
}
