//! Words for someone who is tapping. A command that a sentence names becomes what they see or press for it.

use maud::{Markup, html};

use super::inline;
use super::text::Text;
use crate::base::markup::{Line, Piece, Role};
use crate::render::maths::Latex;
use crate::render::maths::typed::{self, Formulas};

/// Past this many characters, a formula may break before each `=`, as it would not fit across a phone.
const LONGEST_UNBROKEN: usize = 26;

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
const MENTIONS: [(&str, Mention); 37] = [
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

pub fn piece(piece: &Piece, formulas: Formulas) -> Markup {
    let Piece { role, text } = piece;
    match role {
        Role::Code => code(text, formulas),
        Role::Plain | Role::Faint | Role::Strong if formulas > Formulas::AsTyped => html! {
            @for (part, is_formula) in typed::split(text) {
                @if is_formula { (formula(part)) } @else { (inline::line(&Line::of(*role, part))) }
            }
        },
        _ => inline::piece(piece),
    }
}

fn code(text: &str, formulas: Formulas) -> Markup {
    match mention_of(text) {
        Some((Mention::Value, words)) => html! { code { (Text(&words.concat())) } },
        Some((Mention::Words(template), words)) => html! { (Text(&filled(template, &words))) },
        Some((Mention::Label(label), _)) => html! { span.label { (label) } },
        Some((Mention::Button(template), words)) => html! {
            button.mention type="button" data-command=(text) { (Text(&filled(template, &words))) }
        },
        None if formulas == Formulas::InCodeToo && typed::is_power(text) => formula(text),
        Some((Mention::OnlyTyped, _)) | None => html! { code { (Text(text)) } },
    }
}

fn formula(typed: &str) -> Markup {
    let sides: Vec<&str> =
        if typed.len() > LONGEST_UNBROKEN { typed.split(" = ").collect() } else { vec![typed] };
    html! {
        @for (index, side) in sides.iter().enumerate() {
            @let sign = if index == 0 { "" } else { "{} = " };
            (Latex::inline(&format!("{sign}{}", typed::latex(side))).to_html())
        }
    }
}

/// Without the sentences that only tell of something to type. Unless all of it is advice, the first is always kept.
pub fn without_typing(line: &Line, is_advice: bool) -> Line {
    let is_typed = |piece: &Piece| {
        piece.role == Role::Code && matches!(mention_of(&piece.text), Some((Mention::OnlyTyped, _)))
    };
    let is_kept = |(index, sentence): &(usize, Line)| {
        (*index == 0 && !is_advice) || !sentence.pieces().iter().any(is_typed)
    };
    Line::joined(line.sentences().into_iter().enumerate().filter(is_kept).map(|(_, sentence)| sentence), "")
        .trimmed()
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
        let line = without_typing(&Line::prose(Role::Plain, text), false);
        line.pieces().iter().map(|each| piece(each, Formulas::AsTyped).into_string()).collect()
    }

    #[test]
    fn a_command_becomes_what_is_seen_or_pressed_for_it() {
        for (text, expected) in [
            ("as in `answer 2 3 1`", "as in <code>2 3 1</code>"),
            ("Try `move 0 2`.", "Try one disk from peg 0 to peg 2."),
            ("`retry` starts again.", r#"<span class="label">Retry</span> starts again."#),
            ("Wrong. `task` shows it. Look.", "Wrong. Look."),
            ("`answer = 3` and `move(a, b)`", "<code>answer = 3</code> and <code>move(a, b)</code>"),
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
        assert_eq!(on_card("`trace call f(1); save x`"), "<code>trace call f(1); save x</code>");
    }
}
