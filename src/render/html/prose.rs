//! A lesson's Markdown as HTML. Lessons come from anyone, so all that could act in a browser becomes text.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{
    Alignment, CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd, TextMergeStream, html,
};

use super::image::Image;
use super::{card, inline};
use crate::base::markup::{Piece, Role};
use crate::base::text::printable;
use crate::base::{Result, limits};
use crate::render::markdown::{Prose, shown_address, without_base64};
use crate::render::maths::typed::Formulas;
use crate::render::maths::{self, Latex};

const FOLLOWED_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Paper,
    /// Inside an application, which has headings of its own and allows no inline styles.
    Screen,
    /// The same, for someone who is tapping.
    Card(Formulas),
}

pub fn opens_with_heading(markdown: &str) -> bool {
    matches!(Prose::new(markdown).events().next(), Some(Event::Start(Tag::Heading { .. })))
}

pub fn to_html(
    markdown: &str,
    medium: Medium,
    find_image: &mut dyn FnMut(&str) -> Option<Image>,
) -> Result<Markup> {
    let mut image_bytes = 0;
    let mut find_within_limit = |address: &str| {
        let image = (image_bytes <= limits::HANDOUT_BYTES.max).then(|| find_image(address)).flatten()?;
        image_bytes += image.data_url.len();
        Some(image)
    };
    let html = render(disarmed(&Prose::new(markdown), medium, &mut find_within_limit));
    limits::HANDOUT_BYTES.check(image_bytes).map(|_| html)
}

/// For a task's `ask`, which has no images.
pub fn paragraph(markdown: &str, medium: Medium) -> Markup {
    render(disarmed(&Prose::new(markdown), medium, &mut |_| None))
}

/// For options and hints, in which backticks and dollars are the only markup, so that `2*n*n` keeps its stars.
pub fn sentence(text: &str) -> Markup {
    inline::line(&maths::sentence(text))
}

fn render(events: Vec<Event>) -> Markup {
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    PreEscaped(text)
}

fn disarmed<'a>(
    prose: &'a Prose,
    medium: Medium,
    find_image: &mut dyn FnMut(&str) -> Option<Image>,
) -> Vec<Event<'a>> {
    let mut events = Vec::new();
    // What ends each link or image that is open.
    let mut endings: Vec<Vec<Event>> = Vec::new();
    for event in prose.events() {
        match event {
            Event::Text(text) => events.push(Event::Text(spelled_out(&text))),
            Event::Html(text) | Event::InlineHtml(text) => {
                events.push(Event::Text(spelled_out(&without_base64(&text))))
            }
            Event::Code(text) => events.push(Event::Code(spelled_out(&text))),
            // So that a formula is still one where the author's line was full.
            Event::SoftBreak if matches!(medium, Medium::Card(_)) => events.push(Event::Text(" ".into())),
            // An image's description is an attribute, which cannot hold markup.
            Event::InlineMath(latex) | Event::DisplayMath(latex)
                if endings.iter().flatten().any(|ending| *ending == Event::End(TagEnd::Image)) =>
            {
                events.push(Event::Text(spelled_out(&Latex::inline(&latex).to_text())))
            }
            Event::InlineMath(latex) => {
                let mut maths = Latex::inline(&latex).to_html().into_string();
                maths.extend(matches!(medium, Medium::Card(_)).then_some(card::WORD_JOINER));
                events.push(Event::InlineHtml(maths.into()))
            }
            Event::DisplayMath(latex) => events.push(Event::InlineHtml(
                Latex { latex: &latex, is_display: true }.to_html().into_string().into(),
            )),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if &*language == "python" && matches!(medium, Medium::Card(_)) =>
            {
                events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))))
            }
            Event::Start(Tag::HtmlBlock | Tag::CodeBlock(_)) => {
                events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)))
            }
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::CodeBlock)),
            Event::Start(Tag::Link { link_type, dest_url, id, .. }) => {
                let is_own_address = matches!(link_type, LinkType::Autolink | LinkType::Email);
                // Paper cannot be clicked, and on a screen a stranger's link should show where it leads.
                let mut ending = Vec::from_iter((!is_own_address).then(|| aside(&dest_url)));
                if FOLLOWED_SCHEMES.iter().any(|scheme| dest_url.to_ascii_lowercase().starts_with(scheme)) {
                    events.push(Event::Start(Tag::Link { link_type, dest_url, title: "".into(), id }));
                    ending.insert(0, Event::End(TagEnd::Link));
                }
                endings.push(ending);
            }
            Event::Start(Tag::Image { link_type, dest_url, id, .. }) => match find_image(&dest_url) {
                Some(Image { data_url }) => {
                    let dest_url = data_url.into();
                    events.push(Event::Start(Tag::Image { link_type, dest_url, title: "".into(), id }));
                    endings.push(vec![Event::End(TagEnd::Image)]);
                }
                None => endings.push(vec![aside(&dest_url)]),
            },
            Event::End(TagEnd::Link | TagEnd::Image) => events.extend(endings.pop().unwrap_or_default()),
            other => events.push(other),
        }
    }
    match medium {
        Medium::Paper => events,
        Medium::Screen => events.into_iter().map(for_screen).collect(),
        Medium::Card(formulas) => for_card(events, formulas).into_iter().map(for_screen).collect(),
    }
}

fn for_card(events: Vec<Event>, formulas: Formulas) -> Vec<Event> {
    let markup = |html: Markup| Event::InlineHtml(html.into_string().into());
    let mut events = TextMergeStream::new(events.into_iter());
    let (mut reworded, mut is_verbatim) = (Vec::new(), false);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let text = |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None };
                reworded.push(markup(card::python(&events.by_ref().map_while(text).collect::<String>())));
            }
            Event::Text(text) if !is_verbatim => {
                reworded.push(markup(card::piece(
                    &Piece { role: Role::Plain, text: text.to_string() },
                    formulas,
                )));
            }
            Event::Code(text) if !is_verbatim => {
                reworded
                    .push(markup(card::piece(&Piece { role: Role::Code, text: text.to_string() }, formulas)));
            }
            other => {
                match other {
                    Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => is_verbatim = true,
                    Event::End(TagEnd::CodeBlock | TagEnd::Image) => is_verbatim = false,
                    _ => {}
                }
                reworded.push(other);
            }
        }
    }
    reworded
}

fn for_screen(event: Event) -> Event {
    let lower = |level: HeadingLevel| HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6);
    match event {
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: lower(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        // What scrolls sideways must be reachable by keyboard.
        Event::Start(Tag::CodeBlock(_)) => Event::Html(r#"<pre tabindex="0"><code>"#.into()),
        Event::TaskListMarker(is_ticked) => Event::Text(if is_ticked { "☑ " } else { "☐ " }.into()),
        other => other,
    }
}

fn aside(address: &str) -> Event<'static> {
    Event::Text(spelled_out(&format!(" ({})", shown_address(address))))
}

/// Spells out control characters, apart from those that lay out a block of code.
fn spelled_out(text: &str) -> CowStr<'static> {
    text.replace('\t', "    ").split('\n').map(printable).collect::<Vec<_>>().join("\n").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_backticks_are_markup_in_a_sentence() {
        assert_eq!(sentence("2*n*n < `a<b`").into_string(), "2*n*n &lt; <code>a&lt;b</code>");
        assert_eq!(sentence("one ` only").into_string(), "one ` only");
    }
}
