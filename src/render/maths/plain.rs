//! A formula as it would be typed on one line, with brackets wherever layout did the grouping.

use super::parse::MathsNode;
use super::symbols::{MathsSign, SignClass};

/// A display keeps its rows on lines of their own.
pub fn write(nodes: &[MathsNode], is_display: bool) -> String {
    let text = row(nodes);
    let lines: Vec<String> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    lines.join(if is_display { "\n" } else { "; " }).replace("( ", "(").replace(" )", ")")
}

fn row(nodes: &[MathsNode]) -> String {
    let is_solid = |node: &&MathsNode| !matches!(node, MathsNode::Gap | MathsNode::Space(_));
    let mut text = String::new();
    for (index, node) in nodes.iter().enumerate() {
        let (before, after) =
            (nodes[..index].iter().rfind(is_solid), nodes[index + 1..].iter().find(is_solid));
        let touches_next = nodes.get(index + 1).is_some_and(starts_value);
        text += &match node {
            MathsNode::Fraction(_)
                if before.is_some_and(binds_to_next) || after.is_some_and(binds_to_last) =>
            {
                format!("({})", one(node))
            }
            MathsNode::Function(_) | MathsNode::Scripts { .. }
                if is_word(node) && text.ends_with(char::is_alphanumeric) =>
            {
                format!(" {}", one(node))
            }
            _ => one(node),
        };
        // Otherwise 2^n k would read as 2^nk, and log n as logn.
        let opens_argument = matches!(nodes.get(index + 1), Some(MathsNode::Sign(sign) | MathsNode::Tall(sign)) if sign.typed == "(");
        match node {
            MathsNode::Scripts { above: Some(_), .. } if touches_next => text.push(' '),
            MathsNode::Scripts { .. } | MathsNode::Function(_) if touches_next && !opens_argument => {
                text.push(' ')
            }
            _ => {}
        }
    }
    text
}

fn one(node: &MathsNode) -> String {
    match node {
        MathsNode::Number(text) | MathsNode::Function(text) => text.to_string(),
        MathsNode::Text(text) => text.replace('\n', " "),
        MathsNode::Sign(MathsSign { class: SignClass::Infix, typed, .. }) => format!(" {typed} "),
        MathsNode::Sign(MathsSign { class: SignClass::Large, typed, .. }) => format!("{typed} "),
        MathsNode::Sign(sign) | MathsNode::Tall(sign) => sign.typed.to_string(),
        MathsNode::Gap | MathsNode::Space(_) => " ".into(),
        MathsNode::Group(nodes) => row(nodes),
        MathsNode::Scripts { base, below, above } => scripts(base, below.as_deref(), above.as_deref()),
        MathsNode::Fraction(parts) => {
            let top = if is_product(&parts[0]) { trimmed(&parts[0]) } else { enclosed(&parts[0]) };
            let bottom = if is_power(&parts[1]) { trimmed(&parts[1]) } else { enclosed(&parts[1]) };
            format!("{top}/{bottom}")
        }
        MathsNode::Choose(parts) => format!("({} choose {})", enclosed(&parts[0]), enclosed(&parts[1])),
        MathsNode::Root { index: None, of } => format!("sqrt({})", trimmed(of)),
        MathsNode::Root { index: Some(index), of } => format!("({}^(1/{}))", enclosed(of), enclosed(index)),
        MathsNode::Table { rows, is_cases } => {
            let rows: Vec<String> =
                rows.iter().map(|cells| cells.iter().map(trimmed).collect::<Vec<_>>().join(" ")).collect();
            if *is_cases { format!("{{ {} }}", rows.join("; ")) } else { rows.join("\n") }
        }
    }
}

fn scripts(base: &MathsNode, below: Option<&MathsNode>, above: Option<&MathsNode>) -> String {
    if let MathsNode::Sign(MathsSign { class: SignClass::Large, typed, .. }) = base {
        let limits: Vec<String> = below.into_iter().chain(above).map(trimmed).collect();
        return format!("{typed}({}) ", limits.join(" to "));
    }
    let base =
        if matches!(base, MathsNode::Group(_) | MathsNode::Fraction(_)) { enclosed(base) } else { one(base) };
    let script = |mark, node: Option<&MathsNode>| match node.map(enclosed) {
        Some(text) if mark == '^' && text == "∘" => "°".into(),
        text => text.map_or(String::new(), |text| format!("{mark}{text}")),
    };
    base + &script('_', below) + &script('^', above)
}

fn trimmed(node: &MathsNode) -> String {
    one(node).trim().to_string()
}

/// In brackets, unless it is a single thing.
fn enclosed(node: &MathsNode) -> String {
    match parts(node)[..] {
        []
        | [
            MathsNode::Number(_)
            | MathsNode::Sign(_)
            | MathsNode::Text(_)
            | MathsNode::Function(_)
            | MathsNode::Root { .. }
            | MathsNode::Choose(_),
        ] => trimmed(node),
        _ => format!("({})", trimmed(node)),
    }
}

/// What a node is made of, leaving out spaces.
fn parts<'a>(node: &'a MathsNode<'a>) -> Vec<&'a MathsNode<'a>> {
    match node {
        MathsNode::Group(nodes) => nodes.iter().flat_map(parts).collect(),
        MathsNode::Gap | MathsNode::Space(_) => Vec::new(),
        _ => vec![node],
    }
}

fn is_power(node: &MathsNode) -> bool {
    matches!(parts(node)[..], [power @ MathsNode::Scripts { .. }] if !is_word(power))
}

/// Whether it is only values side by side, such as n(n+1), which need no brackets above a fraction's line.
fn is_product(node: &MathsNode) -> bool {
    let mut open = 0;
    parts(node).into_iter().all(|part| {
        let class = class(part);
        open += i32::from(class == Some(SignClass::Opening)) - i32::from(class == Some(SignClass::Closing));
        let is_factor =
            matches!(class, None | Some(SignClass::Letter | SignClass::Closing)) || is_sign(part, "!");
        open > 0 || is_factor && !is_word(part) && !matches!(part, MathsNode::Fraction(_))
    })
}

/// Of the sign that it is, or that its scripts are on.
fn class(node: &MathsNode) -> Option<SignClass> {
    match node {
        MathsNode::Sign(sign) | MathsNode::Tall(sign) => Some(sign.class),
        MathsNode::Scripts { base, .. } => class(base),
        _ => None,
    }
}

/// Whether it is written as a word that acts on what follows, such as log or sum.
fn is_word(node: &MathsNode) -> bool {
    match node {
        MathsNode::Scripts { base, .. } => is_word(base),
        _ => matches!(node, MathsNode::Function(_)) || class(node) == Some(SignClass::Large),
    }
}

fn is_sign(node: &MathsNode, typed: &str) -> bool {
    matches!(node, MathsNode::Sign(sign) if sign.typed == typed)
}

fn starts_value(node: &MathsNode) -> bool {
    match class(node) {
        Some(class) => matches!(class, SignClass::Letter | SignClass::Opening | SignClass::Large),
        None => !matches!(node, MathsNode::Gap | MathsNode::Space(_) | MathsNode::Text(_)),
    }
}

/// Whether it would take hold of the top of a fraction written after it.
fn binds_to_next(node: &MathsNode) -> bool {
    match class(node) {
        Some(class) => {
            matches!(class, SignClass::Letter | SignClass::Closing)
                || is_sign(node, "/")
                || is_sign(node, "÷")
        }
        None => !matches!(node, MathsNode::Text(_)),
    }
}

/// Whether it would take hold of the bottom of a fraction written before it.
fn binds_to_last(node: &MathsNode) -> bool {
    starts_value(node) || is_sign(node, "!")
}
