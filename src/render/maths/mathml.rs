//! A formula as MathML, which browsers lay out with no script or style.

use maud::{Markup, html};

use super::parse::MathsNode;
use super::symbols::{MathsSign, SignClass};
use crate::render::html::text::Text;

pub fn write(nodes: &[MathsNode], is_display: bool) -> Markup {
    html! { math display=[is_display.then_some("block")] { (all(nodes)) } }
}

fn all(nodes: &[MathsNode]) -> Markup {
    let solid: Vec<&MathsNode> = nodes.iter().filter(|node| !matches!(node, MathsNode::Gap)).collect();
    html! {
        @for (index, node) in solid.iter().enumerate() {
            (between(solid[..index].last().copied(), node, solid.get(index + 1).copied()))
        }
    }
}

/// A node, spaced to suit its neighbours.
fn between(before: Option<&MathsNode>, node: &MathsNode, after: Option<&MathsNode>) -> Markup {
    let space_from = |other: Option<&MathsNode>| {
        html! { @if other.is_some_and(|other| !is_operator(other)) { (one(&MathsNode::Space(2))) } }
    };
    match node {
        // A browser takes it for subtraction, and spaces it so, unless it begins its row.
        MathsNode::Sign(MathsSign { typed: "-", .. }) if before.is_some_and(expects_value) => {
            html! { mo form="prefix" { "−" } }
        }
        _ if is_function(node) => html! { (space_from(before)) (one(node)) (space_from(after)) },
        _ => one(node),
    }
}

/// Always exactly one element, since scripts and fractions count their children.
fn one(node: &MathsNode) -> Markup {
    match node {
        MathsNode::Number(digits) => html! { mn { (digits) } },
        MathsNode::Sign(MathsSign { class: SignClass::Letter, printed, .. })
        | MathsNode::Function(printed) => {
            html! { mi { (Text(printed)) } }
        }
        MathsNode::Sign(MathsSign { class: SignClass::Large, printed, .. }) => {
            html! { mo movablelimits="true" { (printed) } }
        }
        MathsNode::Sign(MathsSign { printed: bar @ ("|" | "/"), .. }) => {
            html! { mo stretchy="false" lspace="0" rspace="0" { (bar) } }
        }
        MathsNode::Sign(sign) => html! { mo stretchy="false" { (Text(sign.printed)) } },
        MathsNode::Tall(sign) => html! { mo { (Text(sign.printed)) } },
        // An ordinary space at either end would be dropped.
        MathsNode::Text(text) => html! { mtext { (Text(&text.replace([' ', '\n'], "\u{a0}"))) } },
        MathsNode::Gap => html! { mrow {} },
        MathsNode::Space(tenths) => html! { mspace width={ (tenths / 10) "." (tenths % 10) "em" } {} },
        MathsNode::Group(nodes) => html! { mrow { (all(nodes)) } },
        MathsNode::Scripts { base, below, above } => scripts(base, below.as_deref(), above.as_deref()),
        MathsNode::Fraction(parts) => html! { mfrac { (one(&parts[0])) (one(&parts[1])) } },
        MathsNode::Choose(parts) => html! {
            mrow { mo { "(" } mfrac linethickness="0" { (one(&parts[0])) (one(&parts[1])) } mo { ")" } }
        },
        MathsNode::Root { index: None, of } => html! { msqrt { (one(of)) } },
        MathsNode::Root { index: Some(index), of } => html! { mroot { (one(of)) (one(index)) } },
        MathsNode::Table { rows, is_cases } => {
            let rows = html! { @for cells in rows { mtr { @for cell in cells { mtd { (one(cell)) } } } } };
            match is_cases {
                true => html! { mrow { mo { "{" } mtable.cases { (rows) } } },
                false => html! { mtable.aligned displaystyle="true" { (rows) } },
            }
        }
    }
}

/// Those of a large sign, such as a sum, are stacked under and over it.
fn scripts(base: &MathsNode, below: Option<&MathsNode>, above: Option<&MathsNode>) -> Markup {
    let is_large = matches!(base, MathsNode::Sign(MathsSign { class: SignClass::Large, .. }));
    let parts = html! { (one(base)) @for script in below.into_iter().chain(above) { (one(script)) } };
    match (is_large, below, above) {
        (false, Some(_), Some(_)) => html! { msubsup { (parts) } },
        (false, Some(_), None) => html! { msub { (parts) } },
        (false, None, _) => html! { msup { (parts) } },
        (true, Some(_), Some(_)) => html! { munderover { (parts) } },
        (true, Some(_), None) => html! { munder { (parts) } },
        (true, None, _) => html! { mover { (parts) } },
    }
}

fn is_function(node: &MathsNode) -> bool {
    match node {
        MathsNode::Scripts { base, .. } => is_function(base),
        _ => matches!(node, MathsNode::Function(_)),
    }
}

fn is_operator(node: &MathsNode) -> bool {
    matches!(node, MathsNode::Sign(sign) | MathsNode::Tall(sign) if sign.class != SignClass::Letter)
}

fn expects_value(node: &MathsNode) -> bool {
    matches!(node, MathsNode::Sign(sign) | MathsNode::Tall(sign)
        if matches!(sign.class, SignClass::Infix | SignClass::Opening) || "=<>,".contains(sign.typed))
}
