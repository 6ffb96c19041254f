//! The output of a notebook's cell. It carries its own styles and handlers, and has no ids, so that any number can
//! share a page and none needs an extension.

use super::styles::STYLES;
use crate::render::escape::escaped_attribute;

const SLIDER_HANDLER: &str = include_str!("slider.js");
/// JupyterLab would take the arrow keys for itself.
const KEY_HANDLER: &str = "if (event.key.startsWith('Arrow')) event.stopPropagation()";

/// Jupyter would typeset whatever lies between two dollar signs, but for the last two classes.
const CLASSES: &str = "hanoi-output tex2jax_ignore mathjax_ignore";

pub const DIVIDER: &str = "<hr>";

pub fn output(html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    format!(r#"<div class="{CLASSES}"><style>{}</style>{html}</div>"#, *STYLES)
}

pub struct Slider {
    /// As HTML.
    pub frames: Vec<String>,
    /// The frame that is seen first, and the only one where a notebook runs no scripts.
    pub shown: usize,
    /// Between frames, when it plays.
    pub pause_ms: u128,
}

impl Slider {
    pub fn to_html(&self) -> String {
        let Slider { frames, shown, pause_ms } = self;
        if frames.len() < 2 {
            return frames.concat();
        }
        let frame = |(index, html)| {
            let hidden = if index == *shown { "" } else { " hidden" };
            format!(r#"<div class="frame"{hidden}>{html}</div>"#)
        };
        let (handler, last) = (html_escape::encode_double_quoted_attribute(SLIDER_HANDLER), frames.len() - 1);
        [
            r#"<div class="slider">"#,
            &format!(r#"<div class="controls" onclick="{handler}" oninput="this.onclick(event)" onkeydown="{KEY_HANDLER}">"#),
            r#"<button type="button" data-by="-1">Back</button>"#,
            &format!(r#"<input type="range" aria-label="Step" min="0" max="{last}" value="{shown}">"#),
            r#"<button type="button" data-by="1">Step</button>"#,
            &format!(r#"<button type="button" data-pause="{pause_ms}">Play</button>"#),
            r#"</div><div aria-live="polite">"#,
            &frames.iter().enumerate().map(frame).collect::<String>(),
            "</div></div>",
        ]
        .concat()
    }
}

pub fn with_picture(html: &str, svg: &str) -> String {
    format!(r#"<div class="beside"><div class="words">{html}</div><figure>{svg}</figure></div>"#)
}

/// What a search has done with a node.
#[derive(Clone, Copy)]
pub enum Mark {
    Waiting,
    Current,
    Done,
}

/// A picture of a graph, with the styles' marks on some of its nodes.
pub fn marked<'a>(svg: &str, marks: impl Iterator<Item = (&'a str, Mark)>) -> String {
    let mut svg = svg.to_string();
    for (name, mark) in marks {
        let mark = match mark {
            Mark::Waiting => "waiting",
            Mark::Current => "current",
            Mark::Done => "done",
        };
        let node = format!(r#"data-node="{}""#, escaped_attribute(name));
        svg = svg.replacen(&format!("<g {node}"), &format!(r#"<g data-mark="{mark}" {node}"#), 1);
    }
    svg
}
