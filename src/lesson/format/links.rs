//! Reference links. A lesson's prose is shown piece by piece, but `[label]: address` holds for the whole file.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag};

/// A parser of the whole lesson, which has found every definition.
pub struct LinkDefinitions<'a>(Parser<'a>);

impl<'a> LinkDefinitions<'a> {
    pub fn within(lesson: &'a str) -> LinkDefinitions<'a> {
        LinkDefinitions(Parser::new(lesson))
    }

    /// The piece, with the address written into each link and image that is defined somewhere else.
    pub fn applied_to(&self, piece: &str) -> String {
        let look_up = |link: BrokenLink| {
            let definition = self.0.reference_definitions().get(&link.reference)?;
            Some((definition.dest.to_string().into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(piece, Options::empty(), Some(look_up));
        let mut edits = Vec::new();
        for (event, span) in parser.into_offset_iter() {
            if let Event::Start(
                Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. },
            ) = event
            {
                edits.extend(reference(piece, span, link_type).map(|reference| (reference, dest_url)));
            }
        }
        edits.sort_by_key(|(reference, _)| reference.start);

        let (mut applied, mut from) = (String::new(), 0);
        for (reference, address) in edits {
            let address = address.replace('\\', r"\\").replace('<', r"\<").replace('>', r"\>");
            applied += &format!("{}(<{address}>)", &piece[from..reference.start.max(from)]);
            from = reference.end.max(from);
        }
        applied + &piece[from..]
    }
}

/// The part of a link that stands for its address: `[label]`, `[]`, or nothing at all.
fn reference(piece: &str, link: Range<usize>, kind: LinkType) -> Option<Range<usize>> {
    match kind {
        LinkType::CollapsedUnknown if piece[link.end..].starts_with("[]") => Some(link.end..link.end + 2),
        LinkType::ReferenceUnknown | LinkType::CollapsedUnknown => {
            Some(piece[..link.end].rfind('[')?..link.end)
        }
        LinkType::ShortcutUnknown => Some(link.end..link.end),
        _ => None,
    }
}
