//! The output of a notebook's cell. It carries its own styles and handlers, and has no ids, so that any number can
//! share a page and none needs an extension.

use maud::{Markup, PreEscaped, html};

use super::styles::STYLES;

const SLIDER_HANDLER: &str = include_str!("slider.js");
/// JupyterLab would take the arrow keys for itself.
const KEY_HANDLER: &str = "if (event.key.startsWith('Arrow')) event.stopPropagation()";

pub fn output(contents: &Markup) -> Markup {
    html! {
        @if !contents.0.is_empty() {
            // Jupyter would typeset whatever lies between two dollar signs, but for the last two classes.
            div.hanoi-output.tex2jax_ignore.mathjax_ignore { style { (PreEscaped(&*STYLES)) } (contents) }
        }
    }
}

pub struct Slider {
    pub frames: Vec<Markup>,
    /// The frame that is seen first, and the only one where a notebook runs no scripts.
    pub shown: usize,
    /// Between frames, when it plays.
    pub pause_ms: u128,
}

impl Slider {
    pub fn to_html(&self) -> Markup {
        let Slider { frames, shown, pause_ms } = self;
        if let [only] = &frames[..] {
            return only.clone();
        }
        html! {
            div.slider {
                div.controls onclick=(SLIDER_HANDLER) oninput="this.onclick(event)" onkeydown=(KEY_HANDLER) {
                    button type="button" data-by="-1" { "Back" }
                    input type="range" aria-label="Step" min="0" max=(frames.len() - 1) value=(shown);
                    button type="button" data-by="1" { "Step" }
                    button type="button" data-pause=(pause_ms) { "Play" }
                }
                div aria-live="polite" {
                    @for (index, frame) in frames.iter().enumerate() { div.frame hidden[index != *shown] { (frame) } }
                }
            }
        }
    }
}
