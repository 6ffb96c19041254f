//! A task's question, and what students wrote for it, in HTML.

use maud::{Markup, html};

use crate::lesson::Instance;
use crate::render::html::Text;
use crate::render::html::prose::{self, Medium};

/// `material` is its board or graph, as text. An empty starter tells a reader nothing.
pub fn question(instance: &Instance, material: &str) -> Markup {
    html! {
        (prose::paragraph(instance.question(), Medium::Screen))
        @if !material.is_empty() { pre.material tabindex="0" { (lines(material)) } }
        @if !instance.options.is_empty() {
            ol type="a" { @for option in instance.options.iter() { li { (prose::sentence(&option.text)) } } }
        }
    }
}

/// For an element that keeps its line breaks, so that they and tabs are not spelled out.
pub fn lines(text: &str) -> Markup {
    html! {
        @for (index, line) in text.lines().enumerate() {
            @if index > 0 { "\n" }
            (Text(&line.replace('\t', "    ")))
        }
    }
}
