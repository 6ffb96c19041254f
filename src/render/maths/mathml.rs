//! A formula as MathML, which browsers lay out with no script or style.

use super::parse::MathsNode;
use super::symbols::{Class, MathsSign};
use crate::render::escape::escaped;

pub fn write(nodes: &[MathsNode], is_display: bool) -> String {
    let display = if is_display { r#" display="block""# } else { "" };
    format!("<math{display}>{}</math>", all(nodes))
}

fn all(nodes: &[MathsNode]) -> String {
    let solid: Vec<&MathsNode> = nodes.iter().filter(|node| !matches!(node, MathsNode::Gap)).collect();
    let mut html = String::new();
    for (index, &node) in solid.iter().enumerate() {
        let (before, after) = (solid[..index].last().copied(), solid.get(index + 1).copied());
        html += &match node {
            // A browser takes it for subtraction, and spaces it so, unless it begins its row.
            MathsNode::Sign(MathsSign { typed: "-", .. }) if before.is_some_and(expects_value) => {
                r#"<mo form="prefix">−</mo>"#.into()
            }
            _ if is_function(node) => {
                let is_apart = |other: Option<&MathsNode>| other.is_some_and(|other| !is_operator(other));
                let [left, right] = [before, after]
                    .map(|other| if is_apart(other) { one(&MathsNode::Space(2)) } else { String::new() });
                left + &one(node) + &right
            }
            _ => one(node),
        };
    }
    html
}

/// Always exactly one element, since scripts and fractions count their children.
fn one(node: &MathsNode) -> String {
    match node {
        MathsNode::Number(digits) => element("mn", digits),
        MathsNode::Sign(MathsSign { class: Class::Letter, printed, .. }) | MathsNode::Function(printed) => {
            element("mi", &escaped(printed))
        }
        MathsNode::Sign(MathsSign { class: Class::Large, printed, .. }) => {
            format!(r#"<mo movablelimits="true">{printed}</mo>"#)
        }
        MathsNode::Sign(MathsSign { printed: bar @ ("|" | "/"), .. }) => {
            format!(r#"<mo stretchy="false" lspace="0" rspace="0">{bar}</mo>"#)
        }
        MathsNode::Sign(sign) => format!(r#"<mo stretchy="false">{}</mo>"#, escaped(sign.printed)),
        MathsNode::Tall(sign) => element("mo", &escaped(sign.printed)),
        // An ordinary space at either end would be dropped.
        MathsNode::Text(text) => element("mtext", &escaped(&text.replace([' ', '\n'], "\u{a0}"))),
        MathsNode::Gap => element("mrow", ""),
        MathsNode::Space(tenths) => format!(r#"<mspace width="{}.{}em"></mspace>"#, tenths / 10, tenths % 10),
        MathsNode::Group(nodes) => element("mrow", &all(nodes)),
        MathsNode::Scripts { base, below, above } => {
            let is_large = matches!(**base, MathsNode::Sign(MathsSign { class: Class::Large, .. }));
            let [beside, stacked] = match (below, above) {
                (Some(_), Some(_)) => ["msubsup", "munderover"],
                (Some(_), None) => ["msub", "munder"],
                (None, _) => ["msup", "mover"],
            };
            let parts: String = [base].into_iter().chain(below).chain(above).map(|part| one(part)).collect();
            element(if is_large { stacked } else { beside }, &parts)
        }
        MathsNode::Fraction(parts) => element("mfrac", &(one(&parts[0]) + &one(&parts[1]))),
        MathsNode::Choose(parts) => format!(
            r#"<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>"#,
            one(&parts[0]),
            one(&parts[1])
        ),
        MathsNode::Root { index: None, of } => element("msqrt", &one(of)),
        MathsNode::Root { index: Some(index), of } => element("mroot", &(one(of) + &one(index))),
        MathsNode::Table { rows, is_cases } => {
            let row = |cells: &Vec<MathsNode>| {
                element("mtr", &cells.iter().map(|cell| element("mtd", &one(cell))).collect::<String>())
            };
            let rows: String = rows.iter().map(row).collect();
            match is_cases {
                true => format!(r#"<mrow><mo>{{</mo><mtable class="cases">{rows}</mtable></mrow>"#),
                false => format!(r#"<mtable class="aligned" displaystyle="true">{rows}</mtable>"#),
            }
        }
    }
}

fn element(name: &str, inside: &str) -> String {
    format!("<{name}>{inside}</{name}>")
}

fn is_function(node: &MathsNode) -> bool {
    match node {
        MathsNode::Scripts { base, .. } => is_function(base),
        _ => matches!(node, MathsNode::Function(_)),
    }
}

fn is_operator(node: &MathsNode) -> bool {
    matches!(node, MathsNode::Sign(sign) | MathsNode::Tall(sign) if sign.class != Class::Letter)
}

fn expects_value(node: &MathsNode) -> bool {
    matches!(node, MathsNode::Sign(sign) | MathsNode::Tall(sign)
        if matches!(sign.class, Class::Infix | Class::Opening) || "=<>,".contains(sign.typed))
}
