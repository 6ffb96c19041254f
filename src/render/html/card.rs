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

/// In a pattern, `_` is a word and `*` is all the rest. In what is shown, each `{}` is the next of those.
const MENTIONS: &[(&str, Mention)] = &[
    ("answer qed", Mention::Label("Done")),
    ("answer *", Mention::Value),
    ("try *", Mention::Value),
    ("guess *", Mention::Value),
    ("call *", Mention::Value),
    ("answer", Mention::Words("answer")),
    ("hint", Mention::Label("Hint")),
    ("retry", Mention::Label("Retry")),
    ("reset", Mention::Label("Retry")),
    ("skip", Mention::Label("Skip")),
    ("undo", Mention::Label("Undo")),
    ("why", Mention::Label("Why?")),
    ("keep", Mention::Label("Keep")),
    ("call", Mention::Label("Try it")),
    ("submit", Mention::Label("Submit")),
    ("trace call", Mention::Label("Step through")),
    ("trace case", Mention::Label("Step through")),
    ("trace call *", Mention::Button("Step through {}")),
    ("move _ _", Mention::Words("one disk from peg {} to peg {}")),
    ("use _ _ _", Mention::Words("a tower of {} from peg {} to peg {}")),
    ("new _", Mention::Button("{} disks")),
    ("values", Mention::Button("the terms")),
    ("proof", Mention::Button("The whole proof")),
    ("draw graph", Mention::Button("the graph")),
    ("neighbors _", Mention::Button("the neighbours of {}")),
    ("path _ _", Mention::Button("a path from {} to {}")),
    ("graph explore _ from _", Mention::Button("explore {} from {}")),
    ("task", Mention::OnlyTyped),
    ("task _", Mention::OnlyTyped),
    ("tasks", Mention::OnlyTyped),
    ("reread", Mention::OnlyTyped),
    ("recover _", Mention::OnlyTyped),
    ("edit", Mention::OnlyTyped),
    ("step over", Mention::OnlyTyped),
    ("def", Mention::OnlyTyped),
    ("help *", Mention::OnlyTyped),
    ("learn *", Mention::OnlyTyped),
    ("draw *", Mention::OnlyTyped),
    ("prove", Mention::OnlyTyped),
];

/// With the words that its pattern left open. Several commands, or a word in capitals that stands for a value, are
/// for typing.
fn mention_of(code: &str) -> Option<(Mention, Vec<&str>)> {
    let (mention, words) =
        MENTIONS.iter().find_map(|(pattern, mention)| Some((*mention, matched(pattern, code)?)))?;
    let is_placeholder = |word: &str| {
        ["N", "FROM", "TO", "WORD", "NUMBER", "FORMULA", "ANSWER", "STEPS", "CALL"].contains(&word)
    };
    let is_for_typing = code.contains(';') || code.split(' ').any(is_placeholder);
    Some((if is_for_typing { Mention::OnlyTyped } else { mention }, words))
}

fn matched<'a>(pattern: &str, code: &'a str) -> Option<Vec<&'a str>> {
    let (mut open, mut rest) = (Vec::new(), code);
    for wanted in pattern.split(' ') {
        let (word, after) = rest.split_once(' ').filter(|_| wanted != "*").unwrap_or((rest, ""));
        match wanted {
            // In `answer = 3`, the first word is a Python variable.
            "_" | "*" if !word.is_empty() && !word.starts_with("= ") => open.push(word),
            _ if wanted != word => return None,
            _ => {}
        }
        rest = after;
    }
    rest.is_empty().then_some(open)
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
        None if formulas == Formulas::InCodeToo && typed::is_no_python(text) => formula(text),
        Some((Mention::OnlyTyped, _)) | None => verbatim(text),
    }
}

fn verbatim(text: &str) -> Markup {
    html! { code data-whole[text.len() <= LONGEST_UNBROKEN] { (Text(text)) } }
}

fn formula(typed: &str) -> Markup {
    let side = |(index, side)| format!("{}{}", if index == 0 { "" } else { "{} = " }, typed::latex(side));
    maths(&Vec::from_iter(typed.split(" = ").enumerate().map(side)))
}

/// Each side but the first begins with its sign.
fn maths(sides: &[String]) -> Markup {
    let whole = [sides.concat()];
    let is_short = whole[0].replace([' ', '{', '}'], "").len() <= LONGEST_UNBROKEN;
    html! { @for part in if is_short { &whole } else { sides } { (Latex::inline(part).to_html()) } (WORD_JOINER) }
}

/// Without the sentences that tell of something to type. Advice ends at the first of them, and anything else keeps its opening.
pub fn without_typing(line: &Line, is_advice: bool) -> Line {
    let is_typed = |piece: &Piece| {
        piece.role == Role::Code && matches!(mention_of(&piece.text), Some((Mention::OnlyTyped, _)))
    };
    let is_for_all = |sentence: &Line| !sentence.pieces().iter().any(is_typed);
    let mut sentences = line.sentences().into_iter();
    let kept: Vec<Line> = match is_advice {
        true => sentences.take_while(is_for_all).collect(),
        false => sentences.next().into_iter().chain(sentences.filter(is_for_all)).collect(),
    };
    Line::joined(kept, "").trimmed()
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

    fn on_card(text: &str) -> String {
        line(&without_typing(&Line::prose(Role::Plain, text), false), Formulas::AsTyped).into_string()
    }

    #[test]
    fn a_command_becomes_what_is_seen_or_pressed_for_it() {
        for (text, expected) in [
            ("as in `answer 2 3 1`", "as in <code data-whole>2 3 1</code>"),
            ("Try `move 0 2`.", "Try one disk from peg 0 to peg 2."),
            ("`retry` starts again.", r#"<span class="label">Retry</span> starts again."#),
            ("Wrong. `task` shows it. Look.", "Wrong. Look."),
            (
                "`answer = 3` and `move(a, b)`",
                "<code data-whole>answer = 3</code> and <code data-whole>move(a, b)</code>",
            ),
            (
                "`neighbors \"<b>\"`",
                r#"<button class="mention" type="button" data-command="neighbors &quot;&lt;b&gt;&quot;">the neighbours of &quot;&lt;b&gt;&quot;</button>"#,
            ),
        ] {
            assert_eq!(on_card(text), expected);
        }
    }

    #[test]
    fn a_button_never_runs_a_second_command() {
        assert_eq!(on_card("`trace call f(1); save x`"), "<code data-whole>trace call f(1); save x</code>");
    }
}
