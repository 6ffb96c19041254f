//! A formula as it would be typed on one line, with brackets wherever layout did the grouping.

use super::parse::Node;
use super::symbols::{Class, Sign};

/// A display keeps its rows on lines of their own.
pub fn write(nodes: &[Node], is_display: bool) -> String {
    let text = row(nodes);
    let lines: Vec<String> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    lines.join(if is_display { "\n" } else { "; " }).replace("( ", "(").replace(" )", ")")
}

fn row(nodes: &[Node]) -> String {
    let is_solid = |node: &&Node| !matches!(node, Node::Gap | Node::Space(_));
    let mut text = String::new();
    for (index, node) in nodes.iter().enumerate() {
        let (before, after) =
            (nodes[..index].iter().rfind(is_solid), nodes[index + 1..].iter().find(is_solid));
        let touches_next = nodes.get(index + 1).is_some_and(starts_value);
        text += &match node {
            Node::Fraction(_) if before.is_some_and(binds_to_next) || after.is_some_and(binds_to_last) => {
                format!("({})", one(node))
            }
            Node::Function(_) | Node::Scripts { .. }
                if is_word(node) && text.ends_with(char::is_alphanumeric) =>
            {
                format!(" {}", one(node))
            }
            _ => one(node),
        };
        // Otherwise 2^n k would read as 2^nk, and log n as logn.
        let opens_argument =
            matches!(nodes.get(index + 1), Some(Node::Sign(sign) | Node::Tall(sign)) if sign.typed == "(");
        match node {
            Node::Scripts { above: Some(_), .. } if touches_next => text.push(' '),
            Node::Scripts { .. } | Node::Function(_) if touches_next && !opens_argument => text.push(' '),
            _ => {}
        }
    }
    text
}

fn one(node: &Node) -> String {
    match node {
        Node::Number(text) | Node::Function(text) => text.to_string(),
        Node::Text(text) => text.replace('\n', " "),
        Node::Sign(Sign { class: Class::Infix, typed, .. }) => format!(" {typed} "),
        Node::Sign(Sign { class: Class::Large, typed, .. }) => format!("{typed} "),
        Node::Sign(sign) | Node::Tall(sign) => sign.typed.to_string(),
        Node::Gap | Node::Space(_) => " ".into(),
        Node::Group(nodes) => row(nodes),
        Node::Scripts { base, below, above } => scripts(base, below.as_deref(), above.as_deref()),
        Node::Fraction(parts) => {
            let top = if is_product(&parts[0]) { trimmed(&parts[0]) } else { enclosed(&parts[0]) };
            let bottom = if is_power(&parts[1]) { trimmed(&parts[1]) } else { enclosed(&parts[1]) };
            format!("{top}/{bottom}")
        }
        Node::Choose(parts) => format!("({} choose {})", enclosed(&parts[0]), enclosed(&parts[1])),
        Node::Root { index: None, of } => format!("sqrt({})", trimmed(of)),
        Node::Root { index: Some(index), of } => format!("({}^(1/{}))", enclosed(of), enclosed(index)),
        Node::Table { rows, is_cases } => {
            let rows: Vec<String> =
                rows.iter().map(|cells| cells.iter().map(trimmed).collect::<Vec<_>>().join(" ")).collect();
            if *is_cases { format!("{{ {} }}", rows.join("; ")) } else { rows.join("\n") }
        }
    }
}

fn scripts(base: &Node, below: Option<&Node>, above: Option<&Node>) -> String {
    if let Node::Sign(Sign { class: Class::Large, typed, .. }) = base {
        let limits: Vec<String> = below.into_iter().chain(above).map(trimmed).collect();
        return format!("{typed}({}) ", limits.join(" to "));
    }
    let base = if matches!(base, Node::Group(_) | Node::Fraction(_)) { enclosed(base) } else { one(base) };
    let script = |mark, node: Option<&Node>| match node.map(enclosed) {
        Some(text) if mark == '^' && text == "∘" => "°".into(),
        text => text.map_or(String::new(), |text| format!("{mark}{text}")),
    };
    base + &script('_', below) + &script('^', above)
}

fn trimmed(node: &Node) -> String {
    one(node).trim().to_string()
}

/// In brackets, unless it is a single thing.
fn enclosed(node: &Node) -> String {
    match parts(node)[..] {
        []
        | [
            Node::Number(_)
            | Node::Sign(_)
            | Node::Text(_)
            | Node::Function(_)
            | Node::Root { .. }
            | Node::Choose(_),
        ] => trimmed(node),
        _ => format!("({})", trimmed(node)),
    }
}

/// What a node is made of, leaving out spaces.
fn parts<'a>(node: &'a Node<'a>) -> Vec<&'a Node<'a>> {
    match node {
        Node::Group(nodes) => nodes.iter().flat_map(parts).collect(),
        Node::Gap | Node::Space(_) => Vec::new(),
        _ => vec![node],
    }
}

fn is_power(node: &Node) -> bool {
    matches!(parts(node)[..], [power @ Node::Scripts { .. }] if !is_word(power))
}

/// Whether it is only values side by side, such as n(n+1), which need no brackets above a fraction's line.
fn is_product(node: &Node) -> bool {
    let mut open = 0;
    parts(node).into_iter().all(|part| {
        let class = class(part);
        open += i32::from(class == Some(Class::Opening)) - i32::from(class == Some(Class::Closing));
        let is_factor = matches!(class, None | Some(Class::Letter | Class::Closing)) || is_sign(part, "!");
        open > 0 || is_factor && !is_word(part) && !matches!(part, Node::Fraction(_))
    })
}

/// Of the sign that it is, or that its scripts are on.
fn class(node: &Node) -> Option<Class> {
    match node {
        Node::Sign(sign) | Node::Tall(sign) => Some(sign.class),
        Node::Scripts { base, .. } => class(base),
        _ => None,
    }
}

/// Whether it is written as a word that acts on what follows, such as log or sum.
fn is_word(node: &Node) -> bool {
    match node {
        Node::Scripts { base, .. } => is_word(base),
        _ => matches!(node, Node::Function(_)) || class(node) == Some(Class::Large),
    }
}

fn is_sign(node: &Node, typed: &str) -> bool {
    matches!(node, Node::Sign(sign) if sign.typed == typed)
}

fn starts_value(node: &Node) -> bool {
    match class(node) {
        Some(class) => matches!(class, Class::Letter | Class::Opening | Class::Large),
        None => !matches!(node, Node::Gap | Node::Space(_) | Node::Text(_)),
    }
}

/// Whether it would take hold of the top of a fraction written after it.
fn binds_to_next(node: &Node) -> bool {
    match class(node) {
        Some(class) => {
            matches!(class, Class::Letter | Class::Closing) || is_sign(node, "/") || is_sign(node, "÷")
        }
        None => !matches!(node, Node::Text(_)),
    }
}

/// Whether it would take hold of the bottom of a fraction written before it.
fn binds_to_last(node: &Node) -> bool {
    starts_value(node) || is_sign(node, "!")
}
