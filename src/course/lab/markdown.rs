//! Prose and replies as the Markdown of a notebook's cell, with the pictures inside it.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::html;
use pulldown_cmark::{Event, Tag};

use super::wording::as_in_a_cell;
use crate::base::markup::{Line, Piece, Role};
use crate::base::text::excerpt;
use crate::course::player::Player;
use crate::render::figure::{Drawing, Figure};
use crate::render::html::Image;
use crate::render::markdown::Prose;
use crate::render::{Block, Shown, svg};

/// As in a cell's output.
const PICTURE_SCALE: f64 = 0.72;

/// Without its comments, and with its images. HTML is text, as it is wherever else a lesson is shown.
pub fn prose_in_cell(markdown: &str, player: &Player, faults: &mut Vec<String>) -> String {
    let files = (!player.lesson.is_built_in()).then_some(&player.context.files);
    rewritten(&without_commands(markdown), |event, text| match event {
        Event::Html(_) | Event::InlineHtml(_) => Some(text.replace('<', "&lt;")),
        Event::Start(Tag::Image { dest_url, .. }) if !dest_url.starts_with("http") => {
            let caption =
                text[2..].rsplit_once("](").or(text[2..].split_once(']')).map_or("", |(caption, _)| caption);
            Some(match Image::read(dest_url, files) {
                Ok(Image { data_url }) if data_url.starts_with("data:image/svg") => {
                    faults.push(format!(
                        "Colab will not show \"{}\", as it is an SVG. Use a PNG.",
                        excerpt(dest_url)
                    ));
                    html! { img src=(data_url) alt=(caption); }.0
                }
                Ok(Image { data_url }) => format!("![{caption}]({data_url})"),
                Err(error) => {
                    faults.push(format!("The image \"{}\" is left out. {error}", excerpt(dest_url)));
                    caption.into()
                }
            })
        }
        _ => None,
    })
}

/// With `answer 7` as just `7`.
pub fn without_commands(markdown: &str) -> String {
    rewritten(markdown, |event, _| match event {
        Event::Code(code) => Some(as_in_a_cell(code)).filter(|value| *value != &**code).map(code_span),
        _ => None,
    })
}

/// `change` is given each part with its text.
fn rewritten(markdown: &str, mut change: impl FnMut(&Event, &str) -> Option<String>) -> String {
    let prose = Prose::new(markdown);
    let (text, mut new, mut copied_to) = (prose.text(), String::new(), 0);
    for (event, span) in prose.events().into_offset_iter() {
        if span.start >= copied_to
            && let Some(changed) = change(&event, &text[span.clone()])
        {
            new.extend([&text[copied_to..span.start], &changed]);
            copied_to = span.end;
        }
    }
    new + &text[copied_to..]
}

/// Blocks that are only text are set as a terminal would show them.
pub fn of_blocks(blocks: &[Shown]) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for run in blocks.chunk_by(|one, next| is_terminal_text(one) && is_terminal_text(next)) {
        match &run[0].block {
            _ if is_terminal_text(&run[0]) => {
                let text: String = run.iter().map(Shown::to_text).collect();
                paragraphs.extend((!text.trim().is_empty()).then(|| fenced("text", &text)));
            }
            Block::Markdown(text) => paragraphs.push(text.trim_end().into()),
            Block::Paragraph(line) => paragraphs.push(of_line(line)),
            Block::Item { label, body } => {
                paragraphs.push(format!(
                    "{} {}",
                    of_line(&label.clone().unindented().trimmed()),
                    of_line(body)
                ));
            }
            Block::Board(board) => paragraphs.push(picture(&Drawing::Board(board.clone()).into(), &run[0])),
            Block::Figure(figure, _) => paragraphs.push(picture(figure, &run[0])),
            Block::TaskDetails(inner) | Block::OnStage(inner) | Block::Narration(inner) => {
                paragraphs.extend(of_blocks(inner));
            }
            _ => {}
        }
    }
    paragraphs
}

fn is_terminal_text(shown: &Shown) -> bool {
    use Block::{Board, Figure, Item, Markdown, Narration, OnStage, Paragraph, TaskDetails};
    !matches!(
        shown.block,
        Markdown(_)
            | Paragraph(_)
            | Item { .. }
            | Board(_)
            | Figure(..)
            | TaskDetails(_)
            | OnStage(_)
            | Narration(_)
    )
}

pub fn of_line(line: &Line) -> String {
    let escaped = |text: &str| -> String {
        let escape = |mark: char| match mark {
            '<' => "&lt;".into(),
            '&' => "&amp;".into(),
            '[' => "&#91;".into(),
            _ if "\\`*_#|~$>".contains(mark) => format!("\\{mark}"),
            _ => mark.to_string(),
        };
        text.chars().map(escape).collect()
    };
    let piece = |Piece { role, text }: &Piece| match role {
        Role::Code | Role::Command => code_span(as_in_a_cell(text)),
        Role::Maths => format!("${}$", text.replace('<', "\\lt ")),
        Role::Strong | Role::Heading if text.trim() == text => format!("**{}**", escaped(text)),
        _ => escaped(text),
    };
    line.clone().unindented().pieces().iter().map(piece).collect()
}

fn code_span(code: &str) -> String {
    if code.contains('`') { format!("`` {code} ``") } else { format!("`{code}`") }
}

fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|mark| mark != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_matches('\n'))
}

/// As a tag, since VS Code takes no SVG in Markdown's own form. Colab takes none at all, so it is given in text too.
fn picture(figure: &Figure, shown: &Shown) -> String {
    let (drawn, text) = (svg::draw(figure), shown.to_text());
    let source = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&drawn.markup.0));
    let image = html! { img src=(source) alt=(drawn.title) width=((drawn.size.x * PICTURE_SCALE).round()); };
    match text.trim() {
        "" => image.0,
        _ => format!(
            "{}\n\n<details><summary>No picture? See it in text.</summary>\n\n{}\n\n</details>",
            image.0,
            fenced("text", &text)
        ),
    }
}
