//! The output of a notebook's cell. It carries its own styles and handlers, and has no ids, so that any number can
//! share a page and none needs an extension.

use std::sync::LazyLock;

use maud::{Markup, PreEscaped, html};

use crate::render::html::document::BLOCKS_SHEET;

const SLIDER_HANDLER: &str = include_str!("slider.js");
/// JupyterLab would take the arrow keys for itself.
const KEY_HANDLER: &str = "if (event.key.startsWith('Arrow')) event.stopPropagation()";

pub fn output(contents: &Markup) -> Markup {
    html! {
        @if !contents.0.is_empty() {
            // Jupyter would typeset whatever lies between two dollar signs, but for the last two classes.
            div.hanoi-output.tex2jax_ignore.mathjax_ignore { style { (PreEscaped(styles_for(&contents.0))) } (contents) }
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

/// The class is repeated to outweigh the notebook's own rules.
const SCOPE: &str = ".hanoi-output.hanoi-output.hanoi-output";

static RULES: LazyLock<String> = LazyLock::new(|| {
    compact(&[include_str!("notebook.css"), &BLOCKS_SHEET.replace(".output", "&")].concat())
});

/// The rules that could apply to this HTML. All are nested in one, so none of them can reach the notebook.
fn styles_for(html: &str) -> String {
    let could_apply = |rule: &&str| {
        let selectors = rule.split('{').next().unwrap_or_default();
        // What is in brackets, as after `:is` or `:not`, need not be there.
        let needs = selectors
            .split('&')
            .skip(1)
            .map(|selector| selector.split(['(', '[', ':']).next().unwrap_or_default());
        let is_there = |name: &str| html.contains(name);
        needs
            .map(|names| names.split([' ', '.', '>', '+', '~', '*', ',']))
            .any(|mut names| names.all(is_there))
    };
    format!("{SCOPE}{{{}}}", String::from_iter(RULES.split_inclusive('}').filter(could_apply)))
}

/// Without comments and spare spaces, since a notebook is saved with a copy in every cell.
fn compact(sheet: &str) -> String {
    let outside_comments =
        sheet.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    let words: Vec<&str> = outside_comments.flat_map(str::split_whitespace).collect();
    [(" {", "{"), ("{ ", "{"), ("; }", "}"), ("} ", "}"), ("; ", ";"), (": ", ":"), (", ", ",")]
        .iter()
        .fold(words.join(" "), |text, (spaced, tight)| text.replace(spaced, tight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_that_mean_something_are_kept() {
        let sheet =
            "/* Why. */\n& :is(a, b),\n& p\n  q {\n  margin: 0 1em; /* So. */\n  content: \"> \";\n}\n";
        assert_eq!(compact(sheet), r#"& :is(a,b),& p q{margin:0 1em;content:"> "}"#);
    }

    #[test]
    fn an_output_carries_only_the_rules_that_it_could_use() {
        let (plain, slider) = (styles_for("<p>Hi</p>"), styles_for(r#"<div class="controls"><input></div>"#));
        assert!(plain.contains("--faint:") && plain.contains(":where(p,") && !plain.contains(".controls"));
        assert!(slider.contains("& .controls input{") && !slider.contains("& .controls button{"));
    }

    #[test]
    fn every_rule_is_inside_the_scope_and_every_variable_is_set() {
        let rules = &*RULES;
        for rule in rules.split_terminator('}') {
            assert!(rule.starts_with('&') && rule.matches('{').count() == 1, "{rule}");
        }
        for used in rules.split("var(").skip(1) {
            let (name, _) = used.split_once(')').unwrap();
            assert!(rules.contains(&format!("{name}:")), "{name}");
        }
    }
}
